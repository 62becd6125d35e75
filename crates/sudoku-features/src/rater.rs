use solvers::{Budget, GaveUp, Stop, Uniqueness};
use sudoku_core::{Clash, Grid, Invalid};

/// A way to give a puzzle one number, higher for harder. Any rater can be scored against people
/// or steer a generator.
///
/// ```
/// use sudoku_core::{Grid, Shape};
/// use sudoku_features::{RateError, Rater};
///
/// struct Blanks;
///
/// impl Rater for Blanks {
///     fn name(&self) -> &str {
///         "blanks"
///     }
///
///     fn version(&self) -> u32 {
///         1
///     }
///
///     fn rate_with_solution(&self, puzzle: &Grid, _solution: &Grid) -> Result<f64, RateError> {
///         Ok((puzzle.shape().cell_count() - puzzle.clue_count()) as f64)
///     }
/// }
///
/// assert_eq!(Blanks.rate(&"1.3..4.22.4..3.1".parse()?), Ok(8.0));
/// assert_eq!(Blanks.rate(&Grid::empty(Shape::NINE)), Err(RateError::ManySolutions));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Rater: Send + Sync {
    /// A short name for tables and saved labels.
    fn name(&self) -> &str;

    /// A number that changes whenever any puzzle's rating does. Saved labels carry it.
    fn version(&self) -> u32;

    /// The rating, for a caller that already knows that `solution` is the puzzle's only one.
    /// That is not proved again: if it is false the result means nothing, but nothing panics.
    ///
    /// # Errors
    /// If the rater gave up, or detected that `solution` does not solve `puzzle`.
    fn rate_with_solution(&self, puzzle: &Grid, solution: &Grid) -> Result<f64, RateError>;

    /// [`rate_with_solution`](Self::rate_with_solution) under `budget`. Generators and data sets
    /// call this with their deadline and cancel flag. The default checks `budget` once, before
    /// rating, so a slow rater should override it.
    ///
    /// # Errors
    /// As for [`rate_with_solution`](Self::rate_with_solution), or if `budget` is exhausted.
    fn rate_with_solution_within(
        &self,
        puzzle: &Grid,
        solution: &Grid,
        budget: &Budget,
    ) -> Result<f64, RateError> {
        budget.start().spend(0)?;
        self.rate_with_solution(puzzle, solution)
    }

    /// The rating. The same puzzle always gets the same number.
    ///
    /// # Errors
    /// If `puzzle` does not have exactly one solution, or the rater gave up.
    fn rate(&self, puzzle: &Grid) -> Result<f64, RateError> {
        self.rate_with_solution(puzzle, &unique_solution(puzzle)?)
    }
}

/// Why a puzzle has no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RateError {
    /// Two clues clash.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// No clues clash, but there is no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// There are at least two solutions.
    #[error("the puzzle has more than one solution")]
    ManySolutions,
    /// The solution that the caller gave is not this puzzle's.
    #[error(transparent)]
    WrongSolution(#[from] Invalid),
    /// The work was past a limit.
    #[error("gave up: {0}")]
    GaveUp(GaveUp),
}

/// The puzzle's only solution: what [`Rater::rate_with_solution`] takes, so that several raters
/// can share one search.
///
/// # Errors
/// If `puzzle` does not have exactly one solution, or is a large board too hard to settle.
pub fn unique_solution(puzzle: &Grid) -> Result<Grid, RateError> {
    unique_solution_within(puzzle, &Budget::unlimited())
}

pub(crate) fn unique_solution_within(puzzle: &Grid, budget: &Budget) -> Result<Grid, RateError> {
    require_unique(solvers::within(budget).uniqueness(puzzle), puzzle)
}

/// The only solution in `uniqueness`, which is the result of a search on `puzzle`.
pub(crate) fn require_unique(uniqueness: Uniqueness, puzzle: &Grid) -> Result<Grid, RateError> {
    match uniqueness {
        Uniqueness::Unique(solution) => Ok(solution),
        Uniqueness::Multiple(_) => Err(RateError::ManySolutions),
        Uniqueness::Unsolvable => {
            Err(puzzle.validate().map_or_else(RateError::from, |()| RateError::NoSolution))
        }
        Uniqueness::GaveUp(reason) => Err(reason.into()),
    }
}

impl From<GaveUp> for RateError {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

impl From<Stop> for RateError {
    fn from(stop: Stop) -> Self {
        Self::GaveUp(stop.into())
    }
}
