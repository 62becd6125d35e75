use experiment_kit::Budget;
use sudoku_core::{Clash, Grid, Shape};

use crate::RateError;

/// A fixed list of named numbers that describe a puzzle.
///
/// ```
/// use sudoku_core::{Grid, Shape};
/// use sudoku_features::{FeatureError, FeatureSet};
///
/// struct Clues;
///
/// impl FeatureSet for Clues {
///     fn names(&self) -> Vec<String> {
///         vec!["clues".into()]
///     }
///
///     fn extract(&self, puzzle: &Grid) -> Result<Vec<f64>, FeatureError> {
///         Ok(vec![puzzle.clue_count() as f64])
///     }
/// }
///
/// assert_eq!(Clues.extract(&Grid::empty(Shape::NINE))?, [0.0]);
/// # Ok::<(), FeatureError>(())
/// ```
pub trait FeatureSet: Send + Sync {
    /// The name of each feature. No two are alike.
    fn names(&self) -> Vec<String>;

    /// One finite value for each name, always the same for the same puzzle.
    ///
    /// # Errors
    /// If the set is not defined for `puzzle`. Each set says what it needs.
    fn extract(&self, puzzle: &Grid) -> Result<Vec<f64>, FeatureError>;

    /// [`extract`](Self::extract) under a budget. A set that searches or simulates overrides this:
    /// its parts share the time, and each gets all the steps. Other sets are quick at any size.
    ///
    /// # Errors
    /// As for [`extract`](Self::extract), or if `budget` is exhausted first.
    fn extract_within(&self, puzzle: &Grid, _budget: &Budget) -> Result<Vec<f64>, FeatureError> {
        self.extract(puzzle)
    }
}

/// The features of each set in turn.
impl FeatureSet for Vec<Box<dyn FeatureSet>> {
    fn names(&self) -> Vec<String> {
        self.iter().flat_map(|set| set.names()).collect()
    }

    fn extract(&self, puzzle: &Grid) -> Result<Vec<f64>, FeatureError> {
        self.extract_within(puzzle, &Budget::unlimited())
    }

    fn extract_within(&self, puzzle: &Grid, budget: &Budget) -> Result<Vec<f64>, FeatureError> {
        let (mut values, meter) = (Vec::new(), budget.start());
        for set in self {
            values.extend(set.extract_within(puzzle, &meter.remaining_time_budget())?);
        }
        Ok(values)
    }
}

/// Why a puzzle has no features in some set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FeatureError {
    /// The set has a column for each row or digit, and was made for another side.
    #[error("`puzzle` must have side {expected} for this feature set, got {found}")]
    Side {
        /// The puzzle's shape.
        found: Shape,
        /// The side that the set was made for.
        expected: usize,
    },
    /// The set needs clues that do not clash, or exactly one solution.
    #[error(transparent)]
    Puzzle(#[from] RateError),
}

impl From<Clash> for FeatureError {
    fn from(clash: Clash) -> Self {
        Self::Puzzle(clash.into())
    }
}
