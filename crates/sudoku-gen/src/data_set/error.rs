use std::io;
use std::path::PathBuf;

use experiment_kit::{RangeError, Shard};
use sudoku_features::{FeatureError, RateError};

use super::row::Summary;
use crate::generator::GenerateError;

pub(super) const MAX_VARIANTS: u32 = 10_000;

/// Why a [`DataSet`](crate::DataSet) could not be made or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DataSetError {
    /// The list of generators is empty.
    #[error("`generators` must not be empty")]
    NoGenerator,
    /// The number of variants is out of range.
    #[error("{}", RangeError::format_message("variants", .0, format_args!("in 1..={MAX_VARIANTS}")))]
    Variants(u32),
    /// The shares to hold out are negative, or more than the whole.
    #[error(
        "`validation` and `test` must be at least 0 and sum to at most 1, got {validation} and {test}"
    )]
    Shares {
        /// The share for validation.
        validation: f64,
        /// The share for testing.
        test: f64,
    },
    /// Two columns have the same name.
    #[error("column names must be unique, got {0:?} twice")]
    ColumnName(String),
    /// A puzzle could not be made.
    #[error("puzzle {index} could not be generated")]
    Generate {
        /// The index of the puzzle.
        index: u64,
        /// The cause.
        source: GenerateError,
    },
    /// A puzzle could not be labelled.
    #[error("puzzle {index} could not be labelled")]
    Label {
        /// The index of the puzzle.
        index: u64,
        /// The cause.
        source: RateError,
    },
    /// A puzzle has no features.
    #[error("puzzle {index} has no features")]
    Features {
        /// The index of the puzzle.
        index: u64,
        /// The cause.
        source: FeatureError,
    },
    /// A feature set gave another number of values than it has names.
    #[error("puzzle {index} has {found} features, {expected} expected")]
    FeatureCount {
        /// The index of the puzzle.
        index: u64,
        /// How many values there were.
        found: usize,
        /// How many names there are.
        expected: usize,
    },
    /// Grids that must share a shape do not.
    #[error("puzzle {index} has a grid of another shape than those before it")]
    MixedShapes {
        /// The index of the puzzle.
        index: u64,
    },
    /// Some puzzles failed. The rows of all the others were written.
    #[error("{} puzzles failed; {} rows of the others were written", summary.failures, summary.rows)]
    Incomplete {
        /// What was written.
        summary: Summary,
        /// The errors of the first 100 puzzles that failed.
        errors: Vec<DataSetError>,
    },
    /// The path holds another shard, or another process is writing to it. It is left unchanged.
    #[error(
        "{path:?} is the output of another shard or running job; give shard {shard} its own path"
    )]
    OtherShard {
        /// The file or directory.
        path: PathBuf,
        /// The shard that was not written.
        shard: Shard,
    },
    /// A write to the output failed.
    #[error("cannot write the rows")]
    Io(#[from] io::Error),
    /// A file could not be written. What was at that path is still there.
    #[error("cannot write {}", path.display())]
    File {
        /// The file or directory.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
}

impl DataSetError {
    /// Adds `path` to an I/O error.
    pub(super) fn with_path(self, path: &std::path::Path) -> Self {
        match self {
            Self::Io(source) => Self::File { path: path.to_owned(), source },
            other => other,
        }
    }
}
