use experiment_kit::format_unknown_name;

use super::Method;
use crate::{Error, Stop};

/// Why a board or a request was rejected. A square is (column, row), counting from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueensError {
    /// The board is too large for what was asked.
    #[error("{what} accepts at most {most} {unit}, got {found}")]
    TooLarge {
        /// What has the limit.
        what: &'static str,
        /// What it counts.
        unit: &'static str,
        /// The limit.
        most: usize,
        /// The number given.
        found: usize,
    },
    /// A queen lies outside the board.
    #[error("the queen at {square:?} is off a board of side {n}; columns and rows count from 0")]
    OffBoard {
        /// The queen.
        square: (usize, usize),
        /// The side of the board.
        n: usize,
    },
    /// Two queens share a column, a row or a diagonal.
    #[error("the queens at {first:?} and {second:?} attack each other")]
    Attack {
        /// The queen given earlier.
        first: (usize, usize),
        /// The queen given later.
        second: (usize, usize),
    },
    /// No method has this name.
    #[error("{}", format_unknown_name("method", .0, Method::ALL))]
    UnknownMethod(String),
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] Error),
    /// The budget ended before training did.
    #[error("training did not finish: {0}")]
    Stopped(#[from] Stop),
}

impl QueensError {
    pub(super) fn check_limit(
        what: &'static str,
        unit: &'static str,
        most: usize,
        found: usize,
    ) -> Result<(), Self> {
        if found <= most { Ok(()) } else { Err(Self::TooLarge { what, unit, most, found }) }
    }
}
