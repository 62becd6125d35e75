use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::seq::SliceRandom;
use solvers::{Seed, Stop};
use sudoku_core::{Grid, Shape};
use sudoku_features::*;

use crate::{grid, load_graded_puzzles};

/// The puzzle with clues added at random up to `clues`.
pub(crate) fn add_random_clues(puzzle: &Grid, clues: usize, seed: Seed) -> Grid {
    let (solution, mut filled) = (unique_solution(puzzle).unwrap(), puzzle.clone());
    let mut blanks =
        Vec::from_iter(puzzle.shape().cells().filter(|&cell| puzzle.get(cell).is_none()));
    blanks.shuffle(&mut seed.rng());
    for &cell in &blanks[..clues - puzzle.clue_count()] {
        filled.set(cell, solution.get(cell)).unwrap();
    }
    filled
}

/// A change to these needs a new version of the rater.
#[test]
fn ratings_are_pinned() {
    let ratings = Vec::from_iter(
        load_graded_puzzles(1000).iter().map(|(puzzle, _)| rate(puzzle).unwrap().difficulty()),
    );
    assert_eq!(
        (Difficulty::default().version(), ratings),
        (1, vec![0.9749488910431938, 1.0259687620622546, 1.3982994594434457, 2.06124482754421])
    );
}

#[test]
fn rating_orders_chains_pairs_and_60_clues() {
    let (mut with_chains, mut without) = (Vec::new(), Vec::new());
    for (index, (puzzle, grade)) in (0..).zip(load_graded_puzzles(2)) {
        let rating = rate(&puzzle).unwrap();
        let chains = rating.reasoning() >= Reasoning::Chains;
        assert_eq!(rating.reasoning() == Reasoning::Singles, grade <= Grade::Easy);
        assert!(!chains || grade == Grade::Expert);
        assert_eq!(rating.level() >= Level::Expert, chains);
        (if chains { &mut with_chains } else { &mut without }).push(rating.difficulty());
        let easy = rate(&add_random_clues(&puzzle, 60, Seed(index))).unwrap();
        assert!(easy.reasoning() > Reasoning::Singles || easy.level() == Level::Beginner, "{easy}");
        assert!(easy.difficulty() < rating.difficulty());
    }
    assert!(with_chains.len() > 400);
    assert!(with_chains.into_iter().reduce(f64::min) > without.into_iter().reduce(f64::max));
}

#[test]
fn reasons_list_stall_first() {
    let reasons =
        |line| Vec::from_iter(rate(&grid(line)).unwrap().reasons().iter().map(Reason::to_string));
    assert_eq!(reasons("1234341221434321"), ["The grid is already full."]);
    let inkala =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    assert!(reasons(inkala)[0].ends_with("where it takes chains within chains."));
    assert_eq!(rate(&grid(inkala)).unwrap().level(), "EXTREME".parse().unwrap());
}

#[test]
fn rate_rejects_non_unique_puzzle() {
    assert_eq!(rate(&Grid::empty(Shape::NINE)), Err(RateError::ManySolutions));
    assert_eq!(rate(&grid("123....4........")), Err(RateError::NoSolution));
    assert!(matches!(rate(&grid("11..............")), Err(RateError::Clash(_))));
    for wrong in
        [grid("2143341212344321"), grid("1..............."), load_graded_puzzles(4000).remove(0).0]
    {
        let result = Difficulty::default().rate_with_solution(&grid("1.3..4.22.4..3.1"), &wrong);
        assert!(matches!(result, Err(RateError::WrongSolution(_))));
    }
}

#[test]
fn every_rater_obeys_budget() {
    let puzzle = load_graded_puzzles(4000).remove(0).0;
    let solution = unique_solution(&puzzle).unwrap();
    let raters: [&dyn Rater; 5] =
        [&Difficulty::default(), &ScanCost, &TechniqueRating, &Qqwing, &EmptyCells];
    for (index, rater) in raters.into_iter().enumerate() {
        let rate = |budget| rater.rate_with_solution_within(&puzzle, &solution, &budget);
        assert_eq!(rate(Budget::unlimited()), rater.rate(&puzzle));
        assert_eq!(rate(Budget::unlimited().time(Duration::ZERO)), Err(Stop::Time.into()));
        // The first three poll the budget while they run.
        assert_eq!(rate(Budget::unlimited().steps(1)).is_err(), index < 3);
    }
}

#[test]
fn load_validates_model() {
    let text = Difficulty::default().to_saved_string().unwrap();
    assert_eq!(Difficulty::from_saved_str(&text).unwrap(), Difficulty::default());
    let negative = Difficulty::from_saved_str(&text.replace("[0.", "[-0."));
    assert!(negative.unwrap_err().to_string().contains("`visits` must be in 0..=5, got -0."));
    assert!(Difficulty::from_saved_str(&text.replace("[0.", "[1.")).unwrap().version() >= 1 << 31);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn wrong_solution_never_panics(cells in prop::collection::vec((1..=6u8, any::<bool>()), 36)) {
        let make = |values: Vec<u8>| Grid::from_values(Shape::new(2, 3).unwrap(), &values).unwrap();
        let solution = make(cells.iter().map(|&(value, _)| value).collect());
        let puzzle = make(cells.iter().map(|&(value, kept)| value * u8::from(kept)).collect());
        let raters: [&dyn Rater; 2] = [&Difficulty::default(), &ScanCost];
        for rater in raters {
            match rater.rate_with_solution(&puzzle, &solution) {
                Ok(rating) => prop_assert!(rating.is_finite()),
                Err(error) => prop_assert!(matches!(error, RateError::WrongSolution(_))),
            }
        }
    }
}
