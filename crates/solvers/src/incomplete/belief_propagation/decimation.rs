//! Random decimation of boards that have very few clues.
//!
//! A sweep costs as much as there are candidates. A board with many to a cell has so many
//! solutions that a third of it can be filled at random, and nearly always leave some.

use experiment_kit::SeededRng;
use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_core::{Candidates, Cell, DigitSet};

/// Visits the cells in random order, and assigns a random candidate to each that still has more
/// than `max_candidates`. The assignments do not conflict, but are not yet propagated.
pub(super) fn assign_random_cells(
    board: &mut Candidates,
    max_candidates: usize,
    rng: &mut SeededRng,
) {
    let shape = board.shape();
    let mut assigned = vec![DigitSet::EMPTY; 3 * shape.side()];
    let mut cells: Vec<Cell> = shape.cells().collect();
    cells.shuffle(rng);
    for cell in cells {
        let units = shape.units_of(cell).map(|unit| shape.unit_index(unit));
        let mut left = units.iter().fold(board.get(cell), |left, &unit| left - assigned[unit]);
        if left.len() > max_candidates
            && let Some(digit) = left.iter().nth(rng.random_range(0..left.len() as u32) as usize)
        {
            left = digit.into();
            units.iter().for_each(|&unit| assigned[unit] |= left);
            board.set(cell, left).expect("a candidate of this board");
        }
    }
}
