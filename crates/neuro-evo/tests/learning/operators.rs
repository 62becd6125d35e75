use neuro_evo::{
    BestSurvive, BitString, Blueprint, BlueprintSpace, Elitism, Evolution, Genome, Migration,
    Mutation, MutationChance, Origin, PairWinners, RealVector, Ring, Score, Seed, Selection,
    Tournament, WorstQuarterMigrates,
};

use crate::{UNLIMITED, one_max};

const SAMPLE_COUNT: usize = 40_000;

/// Within four standard deviations of the binomial mean.
fn assert_frequency(count: usize, sample_count: usize, probability: f64) {
    let (mean, variance) = (
        sample_count as f64 * probability,
        sample_count as f64 * probability * (1.0 - probability),
    );
    assert!((count as f64 - mean).abs() <= 4.0 * variance.sqrt(), "{count}, not about {mean}");
}

fn flatten_origins(islands: Vec<Vec<Origin>>) -> Vec<Vec<(usize, usize)>> {
    islands.iter().map(|list| list.iter().map(|o| (o.island, o.place)).collect()).collect()
}

#[test]
fn tournaments_choose_by_rank() {
    let scores = [3.0, f64::NAN, 1e9, -1.0, f64::NEG_INFINITY].map(Score);
    for entrants in 1..=4 {
        let parents =
            Tournament::new(entrants).unwrap().parents(&scores, SAMPLE_COUNT, &mut Seed(1).rng());
        for (index, rank) in [4.0, 1.0, 5.0, 3.0, 2.0_f64].into_iter().enumerate() {
            let at_most = |rank: f64| (rank / 5.0).powi(entrants as i32);
            let count = parents.as_flattened().iter().filter(|&&parent| parent == index).count();
            assert_frequency(count, 2 * SAMPLE_COUNT, at_most(rank) - at_most(rank - 1.0));
        }
    }
}

#[test]
fn tournaments_break_ties_uniformly() {
    let parents =
        Tournament::new(3).unwrap().parents(&[Score(1.0); 4], SAMPLE_COUNT, &mut Seed(1).rng());
    assert_frequency(parents.iter().filter(|pair| pair[0] == 3).count(), SAMPLE_COUNT, 0.25);
}

#[test]
fn crossover_is_uniform() {
    let parents = [false, true].map(|bit| BitString(vec![bit; SAMPLE_COUNT]));
    let child = parents[0].cross(&parents[1], &mut Seed(1).rng());
    assert_frequency(child.count_ones(), SAMPLE_COUNT, 0.5);
    assert_frequency(
        child.windows(2).filter(|pair| pair[0] == pair[1]).count(),
        SAMPLE_COUNT - 1,
        0.5,
    );
}

#[test]
fn mutation_rate_matches_chance() {
    let (mutation, mut rng) = (MutationChance::new(0.1).unwrap(), Seed(1).rng());
    let mutated = (0..SAMPLE_COUNT).filter(|_| {
        let mut child = BitString(vec![false; 1000]);
        mutation.mutate(&mut child, &1000, &mut rng);
        child.contains(&true)
    });
    assert_frequency(mutated.count(), SAMPLE_COUNT, 0.1);
}

#[test]
fn built_in_genomes_stay_in_their_space() {
    fn check_operators<G: Genome>(space: &G::Space) {
        let mut rng = Seed(1).rng();
        let mut changes = 0;
        for _ in 0..1000 {
            let child = G::random(space, &mut rng).cross(&G::random(space, &mut rng), &mut rng);
            let mut mutant = child.clone();
            mutant.mutate(space, &mut rng);
            assert!(child.is_in(space) && mutant.is_in(space));
            changes += usize::from(mutant != child);
        }
        assert!(changes > 500);
    }
    check_operators::<BitString>(&9);
    check_operators::<RealVector>(&vec![0.0..=f64::MAX, -1e-9..=0.0, 3.0..=3.0]);
    check_operators::<Blueprint>(&BlueprintSpace::default());
    check_operators::<Blueprint>(&BlueprintSpace::paper());
}

#[test]
fn elitism_keeps_the_best_and_at_least_one_child() {
    let scores = [1.0, f64::NAN, 3.0, 2.0].map(Score);
    assert_eq!(BestSurvive(2).survivors(&scores, 4), [2, 3]);
    assert_eq!(BestSurvive(9).survivors(&scores, 4), [2, 3, 0]);
}

#[test]
fn a_ring_replaces_the_worst_with_the_last_islands_best() {
    let scores = [[1.0, 2.0], [4.0, 3.0], [5.0, f64::NAN]].map(|island| island.map(Score).to_vec());
    let after = flatten_origins(Ring(1).migrate(&scores, &mut Seed(0).rng()));
    assert_eq!(after, [[(0, 1), (2, 0)], [(1, 0), (0, 1)], [(2, 0), (1, 0)]]);
}

#[test]
fn mullins_operators_follow_the_appendix() {
    let rng = &mut Seed(0).rng();
    let scores = [5.0, 1.0, 2.0, 2.0, 0.0, 7.0, 6.0, 3.0].map(Score);
    assert_eq!(PairWinners.survivors(&scores, 8), [0, 3, 5, 6]);
    assert_eq!(PairWinners.parents(&scores, 4, rng), [[0, 3], [3, 5], [5, 6], [6, 0]]);

    let after = flatten_origins(WorstQuarterMigrates.migrate(&[scores; 3].map(Vec::from), rng));
    assert_eq!(after[0], [(0, 5), (0, 6), (1, 4), (1, 1)]);
    assert_eq!(after[2], [(2, 5), (2, 6), (0, 4), (0, 1)]);
    assert_eq!(PairWinners.survivors(&scores[..4], 8), [0, 1, 2, 3]);
    assert_eq!(PairWinners.parents(&scores[..4], 4, rng), [[0, 1], [1, 2], [2, 3], [3, 0]]);
}

#[test]
fn every_small_population_keeps_its_size() {
    for (islands, size) in (1..=3).flat_map(|islands| (1..=9).map(move |size| (islands, size))) {
        let build_evolution = || Evolution::new(9).islands(islands).population(size).generations(7);
        let mullin = build_evolution()
            .elitism(PairWinners)
            .selection(PairWinners)
            .migration(WorstQuarterMigrates);
        for evolution in [build_evolution().migration(Ring(3)), mullin] {
            let run = evolution.run(&one_max, UNLIMITED).unwrap().run;
            assert_eq!(run.islands().iter().map(Vec::len).collect::<Vec<_>>(), vec![size; islands]);
        }
    }
}
