//! Parses a [`Method`] and runs its search.

use experiment_kit::{Budget, Seed, impl_name_traits};

use super::branching::{self, select_most_constrained};
use super::free_squares::FreeSquares;
use super::search::{Instance, SearchContext, SearchResult};
use super::{
    Attempt, Board, Method, PaperLearner, QueensError, SquareValues, backtracking, min_conflicts,
    paper, portfolio, restarts,
};

/// The largest side for the methods that go column by column.
const MAX_SIDE_BY_COLUMNS: usize = 10_000;

impl Method {
    /// Completes `board`. A step of the budget is a placement.
    ///
    /// # Errors
    /// If `board` exceeds the method's limit. `Auto` and `MinConflicts` take any board. The
    /// learner and `MostConstrained` take 2,000 missing queens, `Paper` a side of 300, and the
    /// others a side of 10,000.
    pub fn solve(self, board: &Board, seed: Seed, budget: &Budget) -> Result<Attempt, QueensError> {
        let missing = board.count_missing_queens();
        let side =
            |max_side| QueensError::check_limit(self.name(), "columns", max_side, board.side());
        let by_columns = || side(MAX_SIDE_BY_COLUMNS);
        let search: fn(&Instance, &mut SearchContext) -> SearchResult = match self {
            Self::Untrained => return SquareValues::UNTRAINED.solve(board, seed, budget),
            Self::Learned => return SquareValues::shipped().solve(board, seed, budget),
            Self::Auto => portfolio::search,
            Self::MinConflicts => min_conflicts::search,
            Self::Paper => side(PaperLearner::MAX_SIDE).map(|()| paper::search)?,
            Self::RandomRestarts => by_columns().map(|()| restarts::search)?,
            Self::Backtracking => by_columns().map(|()| backtracking::search::<0>)?,
            Self::MonteCarlo => by_columns().map(|()| backtracking::search::<1>)?,
            Self::RandomOrder => by_columns().map(|()| backtracking::search::<{ usize::MAX }>)?,
            Self::MostConstrained => {
                QueensError::check_limit(
                    self.name(),
                    "missing queens",
                    FreeSquares::MAX_MISSING,
                    missing,
                )?;
                |instance, context| branching::search(instance, context, select_most_constrained)
            }
        };
        // The feasibility check would only repeat the search in these cases.
        if self == Self::Auto || (self == Self::MinConflicts && missing > FreeSquares::MAX_MISSING)
        {
            let instance = Instance::new(board);
            return Ok(instance.run_search(board, SearchContext::new(seed, budget), |context| {
                search(&instance, context)
            }));
        }
        let is_complete = !matches!(self, Self::Paper | Self::RandomRestarts | Self::MinConflicts);
        Ok(portfolio::run_if_feasible(board, seed, budget, is_complete, &mut { search }))
    }
}

impl_name_traits!(Method, QueensError, QueensError::UnknownMethod);
