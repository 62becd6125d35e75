//! The default for every shape but 9×9: interleaves a complete and an incomplete search.
//!
//! Up to 16×16 the complete search runs alone. On larger boards it shares the budget with belief
//! propagation, which finds solutions far sooner but proves nothing. The split is measured in
//! *work*, an estimate of time computed from counts alone, so results are deterministic. One unit
//! is the cost of one candidate in a sweep: about 10 ns.

mod cycle_swap;
mod incomplete_search;
#[cfg(test)]
mod tests;

use experiment_kit::{Meter, Stop};
use sudoku_core::Grid;

use crate::interface::problem::ClassicProblem;
use crate::interface::resumable::{Resumable, SliceEnd};
use crate::{Strength, complete, propagate};
use incomplete_search::IncompleteSearch;

/// The work since the last solution after which a search gives up, if its budget limits neither
/// steps nor time.
const DEFAULT_WORK_LIMIT: u64 = 10_000_000_000;
/// Up to this side the complete search runs alone.
const MAX_COMPLETE_ONLY_SIDE: usize = 16;
/// The steps in one slice of the complete search.
const SLICE_STEPS: u64 = 256;
/// The work of one step of the complete search, divided by the side.
const STEP_WORK_PER_SIDE: u64 = 25;

/// The solutions of a board, each once.
#[derive(Debug)]
pub(crate) struct Schedule {
    complete: complete::Enumerator,
    incomplete: Option<Box<IncompleteSearch>>,
    /// Set if singles solve a large board. Holds the solution until it is returned.
    propagated_solution: Option<Option<Grid>>,
    step_work: u64,
    work_limit: u64,
}

impl Schedule {
    #[inline]
    pub(crate) fn new(problem: ClassicProblem<'_>) -> Self {
        let side = problem.shape().side();
        let mut propagated_solution = None;
        let (complete, incomplete) = if side <= MAX_COMPLETE_ONLY_SIDE {
            (complete::Enumerator::new(problem), None)
        } else {
            let mut board = problem.to_candidates().into_owned();
            // If there is a contradiction, the complete search finds it again and reports it.
            let mut is_consistent = propagate(&mut board, Strength::Singles).is_ok();
            if is_consistent && board.sets().iter().all(|set| set.len() == 1) {
                propagated_solution = Some(Some(board.to_grid()));
            } else {
                is_consistent = is_consistent && propagate(&mut board, Strength::Matching).is_ok();
            }
            (
                complete::Enumerator::new((&board).into()),
                is_consistent.then_some(board).and_then(IncompleteSearch::new),
            )
        };
        Self {
            complete,
            incomplete,
            propagated_solution,
            step_work: STEP_WORK_PER_SIDE * side as u64,
            work_limit: DEFAULT_WORK_LIMIT,
        }
    }

    /// The next solution, or `None` when it is proved that there are no more.
    pub(crate) fn next_solution(&mut self, meter: &mut Meter) -> Result<Option<Grid>, Stop> {
        if let Some(solution) = &mut self.propagated_solution {
            meter.spend(0)?;
            return Ok(solution.take());
        }
        let has_limit = meter.steps_left().is_some() || meter.time_left().is_some();
        let (mut complete_work, mut incomplete_work) = (0_u64, 0_u64);
        while has_limit || complete_work + incomplete_work <= self.work_limit {
            let found = if let Some(incomplete) = &mut self.incomplete
                && incomplete.is_due(incomplete_work, complete_work)
            {
                incomplete.run_slice(meter, &mut incomplete_work)?
            } else {
                let before = meter.spent();
                let slice = self.complete.advance(SLICE_STEPS, meter)?;
                complete_work += (meter.spent() - before).max(1) * self.step_work;
                match (slice, &mut self.incomplete) {
                    (SliceEnd::Exhausted, _) => return Ok(None),
                    (SliceEnd::Paused, _) => None,
                    (SliceEnd::Solution(solution), None) => Some(solution),
                    (SliceEnd::Solution(solution), Some(incomplete)) => {
                        incomplete.filter_complete_solution(solution)
                    }
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Err(Stop::Steps)
    }
}
