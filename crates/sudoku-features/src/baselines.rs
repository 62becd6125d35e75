//! Simple raters to compare others with.

use experiment_kit::Budget;
use sudoku_core::Grid;

use crate::budget::limit_steps;
use crate::simulation::{Blanks, Scan};
use crate::{RateError, Rater};

/// The number of empty cells, which is how many books grade their puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmptyCells;

impl Rater for EmptyCells {
    fn name(&self) -> &str {
        "empty_cells"
    }

    fn version(&self) -> u32 {
        1
    }

    fn rate_with_solution(&self, puzzle: &Grid, _solution: &Grid) -> Result<f64, RateError> {
        Ok((puzzle.shape().cell_count() - puzzle.clue_count()) as f64)
    }
}

/// How scarce the singles are. Nothing in it is fitted, and digits play no part.
///
/// At each step, every cell that can be filled goes in the first class that fits: full house,
/// hidden single in a box, hidden single in a line, naked single. The step costs
///
/// ```text
/// share of the grid that is empty / (0.25 + 2 full houses + box singles + 0.5 line singles + 0.25 naked singles)
/// ```
///
/// and fills a random cell of the first class that has any. A [`Stall`](crate::Stall) is one step.
/// The rating is the mean total of 64 seeded runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScanCost;

impl Rater for ScanCost {
    fn name(&self) -> &str {
        "scan_cost"
    }

    fn version(&self) -> u32 {
        1
    }

    fn rate_with_solution(&self, puzzle: &Grid, solution: &Grid) -> Result<f64, RateError> {
        self.rate_with_solution_within(puzzle, solution, &Budget::unlimited())
    }

    fn rate_with_solution_within(
        &self,
        puzzle: &Grid,
        solution: &Grid,
        budget: &Budget,
    ) -> Result<f64, RateError> {
        let blanks = Blanks::new(puzzle, solution)?;
        Ok(Scan::easiest_first(blanks, &mut limit_steps(budget).start())?.cost)
    }
}
