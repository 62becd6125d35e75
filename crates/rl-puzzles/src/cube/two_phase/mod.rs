//! Kociemba's two-phase algorithm.
//!
//! Phase 1 orients all pieces and moves four edges into the slice between U and D. Phase 2 solves
//! the rest with turns of U and D and half turns of the other faces.

mod coordinate;
mod phase;
mod search;

use experiment_kit::Budget;

use super::{Cube, CubeSolver, Solution};
use crate::GaveUp;

/// Kociemba's two-phase algorithm: at most 21 half turns, in about a millisecond. The first call
/// builds 4 MB of tables on the heap, which is not charged to the budget.
///
/// A step of the budget is one search node. Without a time limit, every machine finds the same
/// moves.
///
/// ```
/// use rl_puzzles::cube::{Cube, CubeSolver, TwoPhase};
/// use rl_puzzles::{Budget, Seed};
///
/// let cube = Cube::random(Seed(1));
/// let solution = TwoPhase.solve(&cube, &Budget::unlimited())?;
/// assert!(solution.moves().len() <= 21 && cube.after(solution.moves()).is_solved());
/// # Ok::<(), rl_puzzles::GaveUp>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct TwoPhase;

impl TwoPhase {
    /// What its solutions give as their [`method`](Solution::method).
    pub const METHOD: &'static str = "two-phase";

    pub(super) fn solve_without_budget(cube: &Cube) -> Solution {
        Self.solve(cube, &Budget::unlimited()).expect("every cube has a solution of 21 half turns")
    }
}

impl CubeSolver for TwoPhase {
    fn solve(&self, cube: &Cube, budget: &Budget) -> Result<Solution, GaveUp> {
        let moves = search::find_solution(cube, budget)?;
        let solution = moves.and_then(|moves| Solution::replayed(cube, &moves, Self::METHOD));
        solution.ok_or(GaveUp::TooDeep(search::MAX_LENGTH.into()))
    }
}
