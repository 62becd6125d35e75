//! A naive reference solver and seeded boards, against which the complete methods are tested.

use experiment_kit::{Budget, Seed, Stop};
use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_core::{Candidates, Digit, DigitSet, Grid, Shape};

use crate::interface::resumable::{Resumable, SliceEnd};

/// Every solution in order, by trying each digit in the cell with the fewest.
pub(crate) fn enumerate_solutions(candidates: &Candidates) -> Vec<Grid> {
    fn extend(candidates: &Candidates, grid: &mut Grid, found: &mut Vec<Grid>) {
        let seen = Candidates::from_grid(grid);
        let options = |cell| seen.get(cell) & candidates.get(cell);
        let blanks = grid.shape().cells().filter(|&cell| grid.get(cell).is_none());
        let Some(cell) = blanks.min_by_key(|&cell| options(cell).len()) else {
            return found.push(grid.clone());
        };
        for digit in options(cell) {
            grid.set(cell, digit).unwrap();
            extend(candidates, grid, found);
        }
        grid.set(cell, None).unwrap();
    }
    let mut found = Vec::new();
    let mut grid = candidates.to_grid();
    if grid.validate().is_ok() {
        extend(candidates, &mut grid, &mut found);
    }
    found.sort();
    found
}

/// A full grid with shuffled digits, of which each cell is kept with probability `density`.
pub(crate) fn generate_puzzle(shape: Shape, density: f64, seed: u64) -> Grid {
    let mut rng = Seed(seed).rng();
    let mut digits: Vec<u8> = (1..=shape.side() as u8).collect();
    digits.shuffle(&mut rng);
    let values = shape.cells().map(|cell| {
        let shift = cell.row() * shape.box_columns() + cell.row() / shape.box_rows();
        if rng.random_bool(density) { digits[(shift + cell.column()) % shape.side()] } else { 0 }
    });
    Grid::from_values(shape, &values.collect::<Vec<_>>()).unwrap()
}

/// Boards of many shapes with no solution, one, or up to some thousands. Some have a candidate
/// removed, and some a wrong clue.
pub(crate) fn generate_boards() -> impl Iterator<Item = Candidates> {
    let kinds = [
        (2, 2, 0.2, 30),
        (2, 3, 0.35, 30),
        (3, 2, 0.35, 30),
        (2, 4, 0.45, 20),
        (3, 3, 0.42, 30),
        (5, 2, 0.52, 10),
        (3, 4, 0.55, 10),
        (2, 8, 0.68, 6),
        (4, 4, 0.58, 10),
        (4, 5, 0.66, 3),
        (5, 7, 0.8, 3),
        (6, 11, 0.95, 2),
    ];
    kinds.into_iter().flat_map(|(rows, columns, density, count)| {
        let shape = Shape::new(rows, columns).unwrap();
        (0..count).map(move |seed| {
            let mut board = Candidates::from_grid(&generate_puzzle(shape, density, seed));
            let mut rng = Seed(seed).child(1).rng();
            for _ in 0..seed % 4 {
                let cell = shape.cell(rng.random_range(0..shape.cell_count()));
                let digit = Digit::from_index(rng.random_range(0..shape.side())).unwrap();
                let set = if seed % 8 == 1 {
                    digit.into()
                } else {
                    board.get(cell) - DigitSet::from(digit)
                };
                board.set(cell, set).unwrap();
            }
            board
        })
    })
}

/// Asserts that a method enumerates exactly the oracle's solutions, under frequent pauses and
/// budget stops.
pub(crate) fn assert_matches_oracle<R: Resumable>(
    create_enumerator: impl Fn(&Candidates) -> Option<R>,
) {
    let mut kinds = [0; 3];
    for board in generate_boards() {
        let Some(mut method) = create_enumerator(&board) else { continue };
        let mut found = Vec::new();
        for round in 0.. {
            let budget = Budget::unlimited().steps(if round % 8 == 7 { 10_000 } else { round % 8 });
            match method.advance(1 + round % 5, &mut budget.start()) {
                Ok(SliceEnd::Solution(solution)) => found.push(solution),
                Ok(SliceEnd::Exhausted) => break,
                Ok(SliceEnd::Paused) => {}
                Err(stop) => assert_eq!(stop, Stop::Steps),
            }
        }
        assert_eq!(method.next_solution(&mut Budget::unlimited().start()), Ok(None));
        found.sort();
        assert_eq!(found, enumerate_solutions(&board), "{:?}", board.to_grid());
        kinds[found.len().min(2)] += 1;
    }
    assert!(kinds.iter().all(|&count| count >= 5), "none, one, several: {kinds:?}");
}
