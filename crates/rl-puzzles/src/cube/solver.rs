use experiment_kit::Budget;
use rayon::prelude::*;

use super::{Cube, Moves};
use crate::GaveUp;

/// A method of solving cubes.
///
/// ```
/// use rl_puzzles::cube::{Cube, CubeSolver, Metric, NearGoal, OrTwoPhase, Solution};
/// use rl_puzzles::{Budget, GaveUp};
///
/// struct LookUp(NearGoal);
///
/// impl CubeSolver for LookUp {
///     fn solve(&self, cube: &Cube, _: &Budget) -> Result<Solution, GaveUp> {
///         let moves = self.0.solution(cube).ok_or(GaveUp::TooDeep(3))?;
///         Solution::replayed(cube, &moves, "look-up").ok_or(GaveUp::DeadEnd)
///     }
/// }
///
/// let solver = OrTwoPhase(LookUp(NearGoal::new(Metric::HalfTurn, 3)));
/// assert_eq!(solver.solve(&"R U2".parse()?, &Budget::unlimited())?.method(), "look-up");
/// assert_eq!(solver.solve(&"R U F D".parse()?, &Budget::unlimited())?.method(), "two-phase");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait CubeSolver: Sync {
    /// Solves one cube.
    ///
    /// # Errors
    /// If `budget` ends or the search fails before it finds a solution. Every [`Cube`] has a solution.
    fn solve(&self, cube: &Cube, budget: &Budget) -> Result<Solution, GaveUp>;

    /// Solves the cubes on rayon's threads, each within its own copy of `budget`.
    fn solve_batch(&self, cubes: &[Cube], budget: &Budget) -> Vec<Result<Solution, GaveUp>> {
        cubes.par_iter().with_max_len(1).map(|cube| self.solve(cube, budget)).collect()
    }
}

/// Moves that have been replayed and do solve their cube, and the method that found them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Moves,
    method: &'static str,
}

impl Solution {
    /// The [simplified](Moves::simplified) moves, or `None` if they do not solve `cube`.
    #[must_use]
    pub fn replayed(cube: &Cube, moves: &Moves, method: &'static str) -> Option<Self> {
        let moves = moves.simplified();
        cube.after(&moves).is_solved().then_some(Self { moves, method })
    }

    /// The moves. A solved cube needs none.
    #[must_use]
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The name of the solver that found them, such as [`TwoPhase::METHOD`](super::TwoPhase::METHOD).
    #[must_use]
    pub fn method(&self) -> &'static str {
        self.method
    }
}
