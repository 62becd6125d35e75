use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::sync::Mutex;

use neuro_evo::{
    BitString, Budget, Ending, Error, Evolution, RealVector, Ring, Run, Score, Seed, Stop,
    random_search,
};

use crate::{UNLIMITED, one_max, run_on_threads};

fn rastrigin(point: &RealVector) -> f64 {
    -point.iter().map(|x| 10.0 + x * x - 10.0 * (TAU * x).cos()).sum::<f64>()
}

#[test]
fn one_max_is_solved() {
    for seed in 0..5 {
        let outcome =
            Evolution::new(100).target(100.0).seed(seed).run(&one_max, UNLIMITED).unwrap();
        assert_eq!((outcome.ending, outcome.best.genome.count_ones()), (Ending::Target, 100));
    }
}

#[test]
fn rastrigin_is_solved_where_random_search_fails() {
    let space = vec![-5.12..=5.12; 10];
    for seed in 0..3 {
        let evolution = Evolution::new(space.clone()).generations(1000).target(-0.01).seed(seed);
        let outcome = evolution.run(&rastrigin, UNLIMITED).unwrap();
        assert_eq!(outcome.ending, Ending::Target);
        let count = outcome.run.evaluations() as usize;
        let random = random_search(&space, &rastrigin, count, Seed(seed), UNLIMITED).unwrap();
        assert!(random.len() == count && random[0].score < Score(-20.0));
    }
}

#[test]
fn threads_do_not_change_the_result() {
    let evolution = Evolution::new(vec![-5.12..=5.12; 4]).generations(20);
    for budget in [Budget::unlimited(), Budget::unlimited().steps(333)] {
        let run = |threads| run_on_threads(threads, || evolution.run(&rastrigin, &budget).unwrap());
        assert_eq!(run(1), run(5));
    }
}

/// A change here changes every user's seeded runs.
#[test]
fn a_seeded_run_is_pinned() {
    let outcome = Evolution::new(40).generations(7).seed(1).run(&one_max, UNLIMITED).unwrap();
    let bits = outcome.best.genome.iter().fold(0_u64, |word, &bit| word << 1 | u64::from(bit));
    assert_eq!((bits, outcome.run.evaluations()), (545_125_301_951, 418));
}

#[test]
fn no_genome_is_scored_twice() {
    let seen = Mutex::new(BTreeSet::new());
    let once = |bits: &BitString| {
        assert!(seen.lock().unwrap().insert(bits.clone()));
        one_max(bits)
    };
    let outcome = Evolution::new(6).run(&once, UNLIMITED).unwrap();
    assert_eq!(outcome.run.evaluations(), seen.lock().unwrap().len() as u64);
    seen.lock().unwrap().clear();
    assert_eq!(random_search(&6, &once, 100, Seed(0), UNLIMITED).unwrap().len(), 64);
}

#[test]
fn disabling_the_score_cache_only_adds_evaluations() {
    let run = |remember| Evolution::new(8).remember(remember).run(&one_max, UNLIMITED).unwrap().run;
    assert_eq!(run(true).history(), run(false).history());
    assert!(run(true).evaluations() < run(false).evaluations());
}

#[test]
fn nan_ranks_last() {
    let partial = |bits: &BitString| if bits[0] { f64::NAN } else { one_max(bits) - 100.0 };
    let outcome = Evolution::new(20).run(&partial, UNLIMITED).unwrap();
    assert_eq!(outcome.best.score, Score(-81.0));
    let all_nan = Evolution::new(20).target(0.0).run(&|_: &BitString| f64::NAN, UNLIMITED).unwrap();
    assert!(all_nan.best.score.0.is_nan() && all_nan.ending == Ending::Generations);
}

#[test]
fn an_islands_best_never_gets_worse() {
    let run = Evolution::new(vec![-5.12..=5.12; 4]).run(&rastrigin, UNLIMITED).unwrap().run;
    for pair in run.history().windows(2) {
        assert!(pair[0].iter().zip(&pair[1]).all(|(old, new)| new.best.score >= old.best.score));
    }
}

#[test]
fn islands_are_isolated_until_migration() {
    let history = |migrants| {
        let evolution = Evolution::new(200).generations(4).migration_interval(3);
        evolution.migration(Ring(migrants)).run(&one_max, UNLIMITED).unwrap().run.history().to_vec()
    };
    let (isolated, linked) = (history(0), history(2));
    assert_eq!(isolated[..3], linked[..3]);
    assert!(isolated[3] != linked[3]);
    assert!((0..4).all(|from| linked[3][(from + 1) % 4].best.score >= linked[2][from].best.score));
}

#[test]
fn interrupted_steps_equal_one_run() {
    let (evolution, mut run) = (Evolution::new(30).generations(6), Run::new());
    let mut stops = 0;
    while run.generations() < 6 {
        match evolution.step(&mut run, &one_max, &mut Budget::unlimited().steps(25).start()) {
            Err(Error::Stopped(Stop::Steps)) => stops += 1,
            result => result.unwrap(),
        }
    }
    assert!(stops >= 6);
    assert_eq!(run, evolution.run(&one_max, UNLIMITED).unwrap().run);
}

#[test]
fn budget_is_never_exceeded() {
    let outcome = Evolution::new(99).run(&one_max, &Budget::unlimited().steps(150)).unwrap();
    assert_eq!((outcome.ending, outcome.run.evaluations()), (Ending::Stopped(Stop::Steps), 150));
    let no_time = Budget::unlimited().time(std::time::Duration::ZERO);
    assert!(matches!(Evolution::new(9).run(&one_max, &no_time), Err(Error::Stopped(Stop::Time))));
}
