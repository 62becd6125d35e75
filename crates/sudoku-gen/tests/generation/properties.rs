use std::ops::Bound::{Included, Unbounded};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use sudoku_core::Symmetry;
use sudoku_gen::{
    Budget, ClueSymmetry, GenerateError, Generator, Grade, Seed, parse_range, symmetry_hash,
};

use crate::{create_builder, is_unique, shape};

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn generated_puzzle_meets_request_or_reports_closest(
        (rows, columns) in select(&[(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]),
        symmetry in select(&ClueSymmetry::ALL),
        grade in proptest::option::of(select(&Grade::ALL)),
        min_clue_percent in 0..50_usize,
        seed: u64,
        index: u64,
    ) {
        let shape = shape(rows, columns);
        let min_clue_count = shape.cell_count() * min_clue_percent / 100;
        let builder = create_builder().shape(shape).symmetry(symmetry).clues(min_clue_count..);
        let generator = grade.into_iter().fold(builder, sudoku_gen::Builder::grade).build().unwrap();
        let budget = Budget::unlimited().steps(2000);
        let result = generator.generate(Seed(seed), index, &budget);
        prop_assert_eq!(&result, &generator.generate_block(Seed(seed), index..index + 1, &budget)[0]);
        let (puzzle, is_success) = match result {
            Ok(puzzle) => (puzzle, true),
            Err(GenerateError::Unreached { closest, .. }) => (*closest, false),
            Err(error) => panic!("{error}"),
        };
        prop_assert!(is_unique(&puzzle.clues));
        prop_assert_eq!(puzzle.clues.check_solution(&puzzle.solution), Ok(()));
        let meets_request = puzzle.clues.clue_count() >= min_clue_count
            && grade.is_none_or(|grade| Grade::of(&puzzle.clues) == Ok(grade));
        prop_assert_eq!(meets_request, is_success);

        let transformed = Symmetry::random(shape, &mut Seed(seed).rng()).apply(&puzzle.clues).unwrap();
        prop_assert_eq!(symmetry_hash(&transformed), symmetry_hash(&puzzle.clues));
    }

    #[test]
    fn parse_range_reads_formatted_bounds(low in 0.0..9.0_f64, high in 0.0..9.0_f64) {
        prop_assert_eq!(parse_range(&format!("{low}..{high}")), Ok((Included(low), Included(high))));
        prop_assert_eq!(parse_range(&format!("..={high}")), Ok((Unbounded, Included(high))));
        prop_assert_eq!(parse_range(&format!("{low}")), Ok((Included(low), Included(low))));
        let ambiguous = format!("{low}...5");
        prop_assert!(parse_range::<f64>(&ambiguous).is_err());
    }
}
