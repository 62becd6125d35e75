use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudoku_core::{Digit, Shape};

use super::*;

/// Puzzles made and graded by qqwing 1.3.4, a thousand of each grade.
fn load_graded_puzzles() -> impl Iterator<Item = (Grid, Grade)> {
    include_str!("../../tests/data/qqwing_grades.txt").lines().map(|line| {
        let (puzzle, grade) = line.split_once(' ').unwrap();
        (puzzle.parse().unwrap(), grade.parse().unwrap())
    })
}

#[test]
fn kernel_and_oracle_match_qqwing() {
    assert_eq!(load_graded_puzzles().count(), 4000);
    for (puzzle, grade) in load_graded_puzzles() {
        assert_eq!(Grade::of(&puzzle), Ok(grade), "{puzzle}");
        assert_eq!(grade_with_technique_solver(&puzzle), grade, "{puzzle}");
        assert_eq!(simd_9x9::grade_at(Level::baseline(), puzzle.as_nine().unwrap()), grade);
    }
}

#[test]
fn grade_rejects_non_unique_puzzle() {
    let grade = |text: &str| Grade::of(&format!("{text:.<81}").parse().unwrap());
    let four = "895.....7..79...6...65..3.....34.6.9.....81...2.....4..7...5.....8......9..6....5";
    let none = "17...9..43..6......46......42....9....3.84.....893.7..28...........7........5.673";
    assert_eq!(grade(four), Err(RateError::ManySolutions));
    assert_eq!(grade(none), Err(RateError::NoSolution));
    assert!(matches!(grade("11"), Err(RateError::Clash(_))));
    assert!(matches!(grade(&"123456789".repeat(9)), Err(RateError::Clash(_))));
    assert_eq!(Qqwing.rate(&".....1..1.43.31.".parse().unwrap()), Err(RateError::ManySolutions));
}

#[test]
fn grade_parses_from_name() {
    assert_eq!("Intermediate".parse(), Ok(Grade::Intermediate));
    assert!("hard".parse::<Grade>().unwrap_err().to_string().contains("\"hard\""));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    /// Edits make puzzles with clashes, with no solution and with several.
    #[test]
    fn kernel_matches_oracle_on_any_grid(
        line in 0..4000usize,
        edits in prop::collection::vec((0..81usize, 0..10u8), 1..4),
    ) {
        let (mut puzzle, _) = load_graded_puzzles().nth(line).unwrap();
        for (cell, value) in edits {
            puzzle.set(Shape::NINE.cell(cell), Digit::new(value)).unwrap();
        }
        prop_assert_eq!(Grade::of_unique(&puzzle), grade_with_technique_solver(&puzzle));
    }
}
