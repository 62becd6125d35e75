//! Seeded puzzles, and the checks that any explanation must pass.

use rand::seq::SliceRandom;
use solvers::human::{Explanation, Position, Refutation, Step};
use solvers::{Seed, Uniqueness};
use sudoku_core::{Cell, Grid, Shape};

pub(crate) fn shape(box_rows: usize, box_columns: usize) -> Shape {
    Shape::new(box_rows, box_columns).unwrap()
}

pub(crate) fn find_unique_solution(puzzle: &Grid) -> Grid {
    match solvers::uniqueness(puzzle) {
        Uniqueness::Unique(solution) => solution,
        other => panic!("{puzzle} is {other:?}"),
    }
}

/// A puzzle from which no clue can go, with its solution.
pub(crate) fn generate_minimal(shape: Shape, seed: u64) -> (Grid, Grid) {
    let mut rng = Seed(seed).rng();
    let mut cells: Vec<Cell> = shape.cells().collect();
    let solution = loop {
        cells.shuffle(&mut rng);
        let mut start = Grid::empty(shape);
        cells.iter().zip(shape.digits()).for_each(|(&cell, digit)| start.set(cell, digit).unwrap());
        if let Some(solution) = solvers::solve(&start).solution() {
            break solution;
        }
    };
    let mut puzzle = solution.clone();
    for cell in cells {
        puzzle.set(cell, None).unwrap();
        if solvers::count(&puzzle, 2) != Ok(1) {
            puzzle.set(cell, solution.get(cell)).unwrap();
        }
    }
    (puzzle, solution)
}

/// The step makes a move, all of which is open and agrees with `solution`.
pub(crate) fn check_step(step: &Step, position: &Position, solution: &Grid) {
    let moves = || step.placements().iter().chain(step.eliminations());
    let pattern = step.groups().flatten();
    let sound = moves().count() > 0
        && moves().chain(pattern).all(|&candidate| position.has(candidate))
        && step.placements().iter().all(|c| solution.get(c.cell) == Some(c.digit))
        && step.eliminations().iter().all(|c| solution.get(c.cell) != Some(c.digit));
    assert!(sound, "{}: {step}\n{position:?}", step.name());
    if let Some(proof) = step.refutation() {
        assert_eq!(step.eliminations(), [proof.assumed]);
        check_proof(proof, position.clone());
    }
}

/// Plays a refutation out, as its documentation says that anyone can.
fn check_proof(proof: &Refutation, mut position: Position) {
    assert!(position.place(proof.assumed), "{proof:?}");
    for &(forced, requirement) in &proof.forced {
        assert_eq!(position.options_for(requirement), [forced], "{proof:?}");
        position.place(forced);
    }
    let met = match proof.exhausted {
        solvers::human::Requirement::Cell(cell) => position.grid().get(cell).is_some(),
        solvers::human::Requirement::Unit(unit, digit) => {
            position.shape().cells_of(unit).any(|cell| position.grid().get(cell) == Some(digit))
        }
    };
    assert!(!met, "{proof:?}");
    for option in position.options_for(proof.exhausted) {
        let case = proof.cases.iter().find(|case| case.assumed == option);
        check_proof(case.expect("a case for each option"), position.clone());
    }
}

pub(crate) fn check_explanation(explanation: &Explanation, solution: &Grid) {
    for (position, step) in explanation.replay() {
        check_step(step, &position, solution);
    }
    assert!(explanation.is_solved(), "{}: {:?}", explanation.ending(), explanation.end());
    assert_eq!(explanation.end().grid(), solution);
}
