use experiment_kit::Budget;
use sudoku_core::Grid;

use crate::RateError;
use crate::simulation::{Blanks, Effort, Reasoning, Stall, Sweep};

/// One number for each of [`Difficulty::TERMS`](super::Difficulty::TERMS).
pub(super) type Terms = [f64; 6];

/// Chains count in full where this share of the grid is empty (40 clues of 81), and not at all
/// at the second (60 clues), where few cells are left to search and a guess is quickly checked.
const FULL_WEIGHT_BLANK_FRACTION: f64 = 41.0 / 81.0;
const ZERO_WEIGHT_BLANK_FRACTION: f64 = 21.0 / 81.0;

/// What the model knows of a puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    /// Logarithms of counts. All but the depth of chains are scaled to a 9×9 grid, so that a
    /// large puzzle is not hard merely for being large.
    pub(super) terms: Terms,
    /// If the puzzle needs chains, how much they count, from 0 to 1.
    pub(super) chains: Option<f64>,
}

impl Profile {
    /// Simulates the players.
    pub(super) fn measure(
        puzzle: &Grid,
        solution: &Grid,
        budget: &Budget,
    ) -> Result<(Self, Effort, Vec<Stall>), RateError> {
        let blanks = Blanks::new(puzzle, solution)?;
        let (side, cells) = (puzzle.shape().side() as f64, puzzle.shape().cell_count() as f64);
        let chain_scale = ((blanks.len() as f64 / cells - ZERO_WEIGHT_BLANK_FRACTION)
            / (FULL_WEIGHT_BLANK_FRACTION - ZERO_WEIGHT_BLANK_FRACTION))
            .clamp(0.0, 1.0);
        let (effort, stalls) = Sweep::effort(blanks, &mut budget.start())?;
        let chains = stalls.iter().filter(|stall| stall.reasoning >= Reasoning::Chains);
        let chain_depth: u32 = chains.map(|stall| stall.depth).sum();
        let counts = [
            effort.visits * 9.0 / side,
            effort.boxes_searched * 81.0 / cells,
            effort.finds * 81.0 / cells,
            (effort.line_singles + effort.naked_singles) * 81.0 / cells,
            stalls.iter().map(|stall| stall.blanks).sum::<usize>() as f64 / cells,
            f64::from(chain_depth) * chain_scale,
        ];
        let profile = Self {
            terms: counts.map(libm::log1p),
            chains: (chain_depth > 0).then_some(chain_scale),
        };
        Ok((profile, effort, stalls))
    }
}
