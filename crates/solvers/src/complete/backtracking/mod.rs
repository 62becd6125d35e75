//! Backtracking with propagation, at every shape.

mod depth_first;

use experiment_kit::{Budget, Meter, Stop};
use sudoku_core::Grid;

use crate::interface::problem::ClassicProblem;
use crate::interface::resumable::{Resumable, SliceEnd};
use crate::kernels::simd_16x16;
use crate::{Counter, GaveUp, Problem, Report, Solver};
pub(crate) use depth_first::DepthFirst;

/// Backtracking with propagation, at every shape. A step is one node of the search tree.
///
/// It propagates singles and locked candidates, in SIMD lanes up to 16×16, and branches on cells
/// with few candidates and many recent conflicts. When it thrashes it restarts, with all-different
/// matching at every node. It learns no clauses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search;

impl Solver for Search {
    fn name(&self) -> &str {
        "search"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        Report::measure(budget, |meter| {
            Ok(Enumerator::new(problem.to_classic()?).next_solution(meter)?)
        })
    }
}

impl Counter for Search {
    fn count(&self, puzzle: &Grid, limit: u64, budget: &Budget) -> Result<u64, GaveUp> {
        self.count_problem(puzzle.into(), limit, budget)
    }

    fn count_problem(
        &self,
        problem: Problem<'_>,
        limit: u64,
        budget: &Budget,
    ) -> Result<u64, GaveUp> {
        Ok(Enumerator::new(problem.to_classic()?).visit_solutions(
            limit,
            &mut budget.start(),
            drop,
        )?)
    }
}

/// The state of a [`Search`], in the narrowest words that hold the side.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "small boards are solved without allocating")]
enum Enumerator {
    Small(simd_16x16::Enumerator<DepthFirst<u32>>),
    Bits32(DepthFirst<u32>),
    Bits64(DepthFirst<u64>),
    Bits128(DepthFirst<u128>),
}

impl Enumerator {
    fn new(problem: ClassicProblem<'_>) -> Self {
        match problem.shape().side() {
            ..=simd_16x16::MAX_SIDE => Self::Small(simd_16x16::Enumerator::new(problem)),
            17..=32 => Self::Bits32(DepthFirst::from(&*problem.to_candidates())),
            33..=64 => Self::Bits64(DepthFirst::from(&*problem.to_candidates())),
            _ => Self::Bits128(DepthFirst::from(&*problem.to_candidates())),
        }
    }
}

impl Resumable for Enumerator {
    fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<SliceEnd, Stop> {
        match self {
            Self::Small(search) => search.advance(steps, meter),
            Self::Bits32(search) => search.advance(steps, meter),
            Self::Bits64(search) => search.advance(steps, meter),
            Self::Bits128(search) => search.advance(steps, meter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    #[test]
    fn enumeration_matches_oracle() {
        oracle::assert_matches_oracle(|board| Some(Enumerator::new(board.into())));
        oracle::assert_matches_oracle(|board| Some(DepthFirst::<u128>::from(board)));
    }
}
