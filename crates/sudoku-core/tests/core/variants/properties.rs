//! Properties of random puzzles, with the checker as the oracle of the writers and readers.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudoku_core::{Format, Grid, Variant, WriteVariantError};

use super::arbitrary::{Generator, KIND_COUNT};
use super::parse_variant;
use super::sat::SatSolver;

/// Calls `check` with random puzzles of each kind, and random grids with the checker's verdicts.
fn for_each_case(sides: &[usize], mut check: impl FnMut(&Variant, &[(Grid, bool)])) {
    let mut outcomes = BTreeSet::new();
    for (seed, &side) in (0..).zip(sides) {
        let mut generator = Generator::new(seed, side);
        for kind in 0..KIND_COUNT {
            let Some(puzzle) = generator.generate_variant(kind) else { continue };
            let grids = (0..40).map(|_| generator.generate_grid(puzzle.rules().shape()));
            let mut cases: Vec<_> = grids.map(|grid| (grid, false)).collect();
            // Random grids almost never satisfy a constraint on the whole grid.
            cases.extend(
                (side <= 6).then(|| SatSolver::new(&puzzle).next()).flatten().map(|g| (g, true)),
            );
            for (grid, is_solution) in &mut cases {
                *is_solution = puzzle.check_solution(grid).is_ok();
                outcomes.insert((kind, *is_solution));
            }
            check(&puzzle, &cases);
        }
    }
    assert_eq!(outcomes.len(), 2 * KIND_COUNT, "each kind must both hold and fail: {outcomes:?}");
}

const SIDES: [usize; 24] =
    [4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6, 7, 9, 9, 9, 12, 16];

fn assert_same_verdicts(copy: &Variant, cases: &[(Grid, bool)], context: &dyn std::fmt::Debug) {
    for (grid, is_solution) in cases {
        assert_eq!(copy.check_solution(grid).is_ok(), *is_solution, "{grid} in {context:?}");
    }
}

#[test]
fn cnf_accepts_the_grids_that_the_checker_accepts() {
    for_each_case(&SIDES, |puzzle, cases| {
        let mut solver = SatSolver::new(puzzle);
        for (grid, is_solution) in cases {
            assert_eq!(solver.accepts(grid), *is_solution, "{grid} in {puzzle:?}");
        }
    });
}

#[test]
fn iss_round_trip_keeps_the_solutions() {
    for_each_case(&SIDES, |puzzle, cases| match puzzle.to_text(Format::Iss) {
        Ok(text) => {
            assert_eq!(text, puzzle.to_string());
            assert_same_verdicts(&parse_variant(&text), cases, &(&text, puzzle));
        }
        Err(WriteVariantError::Constraint { name, .. }) => {
            let has_no_separator = name == "automaton" && puzzle.rules().side() == 16;
            assert!(name == "divisible sum" || has_no_separator, "{name}");
            let error = puzzle.to_string().parse::<Variant>().unwrap_err();
            assert_eq!(error.unsupported_rule(), Some("Custom"));
        }
        Err(error) => panic!("{error}"),
    });
}

#[test]
#[cfg(feature = "json")]
fn fpuzzles_round_trip_keeps_the_solutions() {
    let mut written_names = BTreeSet::new();
    for_each_case(&SIDES, |puzzle, cases| {
        if let Ok(link) = puzzle.to_text(Format::FPuzzles) {
            assert_same_verdicts(&parse_variant(&link), cases, puzzle);
            written_names.insert(puzzle.rules().constraints()[0].name().to_owned());
        }
    });
    assert!(written_names.len() >= 43, "{written_names:?}");
}

#[test]
#[cfg(feature = "serde")]
fn serde_round_trip_is_the_identity() {
    for_each_case(&SIDES, |puzzle, _| match serde_json::to_string(puzzle) {
        Ok(json) => assert_eq!(&serde_json::from_str::<Variant>(&json).unwrap(), puzzle),
        Err(error) => assert!(error.to_string().contains("Custom"), "{error}"),
    });
}

#[test]
fn validate_accepts_any_part_of_a_solution() {
    for_each_case(&SIDES, |puzzle, cases| {
        let mut generator = Generator::new(1, puzzle.rules().side());
        for (grid, is_solution) in cases {
            let mut givens = grid.clone();
            let validate = |givens: &Grid| puzzle.clone().with_givens(givens).unwrap().validate();
            assert_eq!(validate(&givens).is_ok(), *is_solution, "{givens} in {puzzle:?}");
            for _ in (0..12).filter(|_| *is_solution) {
                givens.set(generator.pick_cell(), None).unwrap();
                assert_eq!(validate(&givens), Ok(()), "{givens} in {puzzle:?}");
            }
        }
    });
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edited_iss_strings_are_refused_or_round_trip(
        seed: u64,
        kind in 0..KIND_COUNT,
        position: prop::sample::Index,
        removed_count in 0..3usize,
        inserted in "[.~_RC0-9a-]{0,2}",
    ) {
        let Some(puzzle) = Generator::new(seed, 6).generate_variant(kind) else { return Ok(()) };
        let mut text = puzzle.to_string();
        let start = position.index(text.len());
        text.replace_range(start..text.len().min(start + removed_count), &inserted);
        if let Ok(edited) = text.parse::<Variant>() {
            prop_assert_eq!(parse_variant(&edited.to_string()).validate().is_ok(), edited.validate().is_ok());
        }
    }
}
