//! The one-call functions on boards too large for a complete search alone.

use std::fs::File;
use std::path::PathBuf;

use solvers::{Budget, Outcome, Stop, Uniqueness};
use sudoku_core::{Candidates, Cell, DigitSet, Grid, Reader, Shape};

fn create_empty_grid(box_rows: usize, box_columns: usize) -> Grid {
    Grid::empty(Shape::new(box_rows, box_columns).unwrap())
}

#[test]
fn empty_81x81_has_multiple_solutions_and_is_deterministic() {
    let board = create_empty_grid(9, 9);
    let budget = Budget::unlimited().steps(5000);
    let solution = solvers::within(&budget).solve(&board).solution().unwrap();
    assert_eq!(board.check_solution(&solution), Ok(()));
    assert_eq!(solvers::within(&budget).uniqueness(&board), Uniqueness::Multiple(solution));
    assert_eq!(solvers::within(&budget).count(&board, 50), Ok(50));
}

#[test]
fn exhausted_budget_is_not_unsolvable() {
    let outcome = solvers::within(&Budget::unlimited().steps(3)).solve(&create_empty_grid(7, 8));
    assert_eq!(outcome, Outcome::GaveUp(Stop::Steps.into()));
}

/// Five cells that share two digits, each seeing the next round a ring. No unit is overfull.
#[test]
fn search_refutes_odd_cycle_that_propagation_misses() {
    let mut board = Candidates::from(&create_empty_grid(6, 6));
    for (row, column) in [(0, 0), (1, 1), (1, 10), (10, 10), (10, 0)] {
        board.set(Cell::new(row, column), DigitSet::from_bits(0b11)).unwrap();
    }
    assert!(solvers::propagate(&mut board.clone(), solvers::Strength::Matching).is_ok());
    assert_eq!(solvers::solve(&board), Outcome::Unsolvable);
}

#[test]
#[ignore = "reads PUZZLEKIT_DATA"]
fn published_boards_are_solved() {
    let data_directory = PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").unwrap()).join("large");
    let classes = [(25, 45), (36, 50), (49, 50), (64, 50), (64, 60), (81, 40), (81, 50)];
    for (side, percent) in classes {
        for index in 0..5 {
            let name = format!("inst{side}x{side}_{percent}_{index}.txt");
            let mut records = Reader::new(File::open(data_directory.join(&name)).unwrap());
            let puzzle = records.next().unwrap().unwrap().into_grid();
            let solution = solvers::solve(&puzzle).solution().expect(&name);
            assert_eq!(puzzle.check_solution(&solution), Ok(()));
        }
    }
}
