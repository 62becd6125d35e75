use experiment_kit::Budget;

use super::{Cube, CubeSolver, Metric, Solution, TwoPhase};
use crate::GaveUp;

/// No cube needs more quarter turns.
const MAX_OPTIMAL_LENGTH: usize = 26;

/// A solver, with [`TwoPhase`] for the cubes on which it gives up. If it takes more than the 26
/// quarter turns that suffice for any cube, the shorter of the two answers is returned.
#[derive(Clone, Copy, Debug, Default)]
pub struct OrTwoPhase<S>(pub S);

impl<S: CubeSolver> OrTwoPhase<S> {
    pub(super) fn find_solution(&self, cube: &Cube, budget: &Budget) -> Solution {
        let length = |solution: &Solution| solution.moves().length(Metric::QuarterTurn);
        match self.0.solve(cube, budget) {
            Ok(found) if length(&found) <= MAX_OPTIMAL_LENGTH => found,
            Ok(found) => std::cmp::min_by_key(found, TwoPhase::solve_without_budget(cube), length),
            Err(_) => TwoPhase::solve_without_budget(cube),
        }
    }
}

impl<S: CubeSolver> CubeSolver for OrTwoPhase<S> {
    fn solve(&self, cube: &Cube, budget: &Budget) -> Result<Solution, GaveUp> {
        Ok(self.find_solution(cube, budget))
    }
}
