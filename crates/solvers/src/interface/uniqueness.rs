use sudoku_core::Grid;

use super::outcome::GaveUp;
use super::solution_count::SolutionCount;

/// Whether a puzzle has no solution, one, or more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Uniqueness {
    /// It is proved that there is no solution. Clashing clues give this too.
    Unsolvable,
    /// The only solution.
    Unique(Grid),
    /// One of at least two solutions.
    Multiple(Grid),
    /// Nothing is known.
    GaveUp(GaveUp),
}

impl Uniqueness {
    /// The solution, if it is the only one.
    #[inline]
    #[must_use]
    pub fn unique(self) -> Option<Grid> {
        match self {
            Self::Unique(solution) => Some(solution),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn from_count(result: Result<SolutionCount, GaveUp>) -> Self {
        match result {
            Ok(SolutionCount { first: None, .. }) => Self::Unsolvable,
            Ok(SolutionCount { first: Some(solution), count: 1 }) => Self::Unique(solution),
            Ok(SolutionCount { first: Some(solution), .. }) => Self::Multiple(solution),
            Err(reason) => Self::GaveUp(reason),
        }
    }
}
