//! The feature sets, the difficulty rating and Wang's method, through the public API.

mod corpora;
mod difficulty;
mod sets;
mod study;

use sudoku_core::Grid;
use sudoku_features::Grade;

fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

/// Every `step`th of 4,000 minimal puzzles that QQWing made and graded.
fn load_graded_puzzles(step: usize) -> Vec<(Grid, Grade)> {
    let lines = include_str!("../data/qqwing_grades.txt").lines().step_by(step);
    let pairs = lines.map(|line| line.split_once(' ').unwrap());
    pairs.map(|(puzzle, grade)| (grid(puzzle), grade.parse().unwrap())).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
