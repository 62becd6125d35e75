//! A validated request, in the form that the search reads.

use experiment_kit::{Meter, SeededRng};
use solvers::{GaveUp, Problem};
use sudoku_core::{Cell, Grid, Shape};

use crate::full_grid::search_grid;
use crate::target::Target;

/// The step limit of one uniqueness proof on a board other than 9×9, after which the clue is kept.
/// Proofs for the last clues of a large board take hours, and give puzzles too hard for people.
const PROOF_STEP_LIMIT: u64 = 60;

#[derive(Clone, Debug)]
pub(crate) struct Specification {
    pub(crate) shape: Shape,
    /// The sets of cells that are given or blanked together.
    pub(crate) orbits: Vec<Vec<Cell>>,
    /// The cells of the clues in row-major order, if they are fixed.
    pub(crate) pattern: Option<Vec<Cell>>,
    pub(crate) target: Target,
}

impl Specification {
    pub(crate) fn generate_solution(
        &self,
        rng: &mut SeededRng,
        meter: &Meter,
    ) -> Result<Grid, GaveUp> {
        search_grid(self.shape, rng, &meter.nested())
    }

    /// Whether clue removal keeps only the clues that uniqueness requires.
    pub(crate) fn removal_implies_minimal(&self) -> bool {
        self.is_asymmetric() && self.pattern.is_none() && !self.target.has_upper_bound()
    }

    /// Whether each orbit is a single cell.
    pub(crate) fn is_asymmetric(&self) -> bool {
        self.orbits.len() == self.shape.cell_count()
    }

    /// Whether `problem` is proved to have fewer than `limit` solutions.
    pub(crate) fn has_fewer_solutions(
        &self,
        problem: Problem<'_>,
        limit: u64,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        let is_exact = self.target.minimal || self.shape == Shape::NINE;
        let budget = if is_exact { meter.nested() } else { meter.nested().steps(PROOF_STEP_LIMIT) };
        match solvers::within(&budget).count(problem, limit) {
            Ok(count) => Ok(count < limit),
            Err(reason) if is_exact => Err(reason),
            // `meter` shares the deadline and the cancel flag, so it reports those two causes.
            Err(_) => Ok(meter.spend(0).map(|()| false)?),
        }
    }
}
