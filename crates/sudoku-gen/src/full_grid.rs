use experiment_kit::{Budget, Seed, SeededRng};
use rand::RngExt;
use rand::seq::SliceRandom;
use solvers::{GaveUp, Outcome, Solver, SwapSearch};
use sudoku_core::{Grid, Shape};

use crate::cycle_swap::swap_cycle;
use crate::generator::GenerateError;

/// A random full grid of any shape.
///
/// A randomized search fills the empty board, and random cycle swaps then reduce the search's bias.
/// The distribution is close to uniform, but not exactly so. A step is one step of the search.
///
/// ```
/// use sudoku_core::Shape;
/// use sudoku_gen::{Budget, Seed, full_grid};
///
/// let grid = full_grid(Shape::new(3, 4)?, Seed(1), &Budget::unlimited())?;
/// assert!(grid.is_full() && grid.validate().is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `budget` is exhausted first.
pub fn full_grid(shape: Shape, seed: Seed, budget: &Budget) -> Result<Grid, GenerateError> {
    Ok(search_grid(shape, &mut seed.rng(), budget)?)
}

pub(crate) fn search_grid(
    shape: Shape,
    rng: &mut SeededRng,
    budget: &Budget,
) -> Result<Grid, GaveUp> {
    if shape == Shape::NINE {
        let mut meter = budget.start();
        loop {
            meter.spend(1)?;
            if let Some(mut values) = try_fill_9x9(rng) {
                return Ok(randomize_grid(Shape::NINE, &mut values, rng));
            }
        }
    }
    match SwapSearch::default().seed(Seed(rng.random())).solve(&Grid::empty(shape), budget).outcome
    {
        Outcome::Solved(grid) => Ok(randomize_grid(shape, &mut grid.values().to_vec(), rng)),
        Outcome::GaveUp(reason) => Err(reason),
        Outcome::Unsolvable => Err(GaveUp::Stuck),
    }
}

#[inline(always)]
fn randomize_grid(shape: Shape, values: &mut [u8], rng: &mut SeededRng) -> Grid {
    for _ in 0..2 * shape.side() {
        swap_cycle(shape, values, rng);
    }
    Grid::from_values(shape, values).expect("a cycle swap only permutes values")
}

/// Each cell's peers, as bits in reading order.
const PEERS: [u128; 81] = {
    let mut peers = [0; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a / 9 == b / 9 || a % 9 == b % 9 || same_box {
            peers[a] |= 1 << b;
        }
        pair += 1;
    }
    peers
};

/// A 9×9 grid being filled. Cells are bits in reading order.
struct PartialGrid {
    values: [u8; 81],
    empty: u128,
    /// The cells that each digit may take.
    positions: [u128; 9],
    /// The digits in each row, column and box, as bits.
    used: [u16; 27],
}

impl PartialGrid {
    #[inline(always)]
    fn units(cell: usize) -> [usize; 3] {
        const UNITS: [[u8; 3]; 81] = {
            let (mut units, mut cell) = ([[0; 3]; 81], 0);
            while cell < 81 {
                units[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
                cell += 1;
            }
            units
        };
        UNITS[cell].map(usize::from)
    }

    #[inline(always)]
    fn candidates(&self, cell: usize) -> u32 {
        Self::units(cell).iter().fold(0x1ff, |free, &unit| free & !u32::from(self.used[unit]))
    }

    #[inline(always)]
    fn assign_digit(&mut self, cell: usize, digit: usize) {
        self.values[cell] = digit as u8 + 1;
        self.positions[digit] &= !PEERS[cell];
        self.empty &= !(1 << cell);
        Self::units(cell).into_iter().for_each(|unit| self.used[unit] |= 1 << digit);
    }
}

/// One attempt at a 9×9 grid without backtracking. Each guess is a random digit in a cell with few
/// candidates.
fn try_fill_9x9(rng: &mut SeededRng) -> Option<[u8; 81]> {
    let all = (1 << 81) - 1;
    let mut grid = PartialGrid { values: [0; 81], empty: all, positions: [all; 9], used: [0; 27] };

    // The boxes on the diagonal do not see one another, so they need no search.
    let mut digits: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    for corner in [0, 30, 60] {
        digits.shuffle(rng);
        for (i, digit) in digits.into_iter().enumerate() {
            grid.assign_digit(corner + i / 3 * 9 + i % 3, digit.into());
        }
    }
    while grid.empty != 0 {
        let (mut once, mut twice, mut thrice) = (0u128, 0u128, 0u128);
        for cells in grid.positions {
            (once, twice, thrice) =
                (once | cells, twice | (once & cells), thrice | (twice & cells));
        }
        let (mut forced, pairs) = (grid.empty & !twice, grid.empty & !thrice);
        if forced == 0 {
            let cell = if pairs == 0 { grid.empty } else { pairs }.trailing_zeros() as usize;
            let mut candidates = grid.candidates(cell);
            (0..rng.random_range(0..candidates.count_ones()))
                .for_each(|_| candidates &= candidates - 1);
            grid.assign_digit(cell, candidates.trailing_zeros() as usize);
        }
        while forced != 0 {
            let cell = forced.trailing_zeros() as usize;
            let candidate = std::num::NonZero::new(grid.candidates(cell))?;
            grid.assign_digit(cell, candidate.trailing_zeros() as usize);
            forced &= forced - 1;
        }
    }
    Some(grid.values)
}
