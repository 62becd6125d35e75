use std::fmt::Display;

use experiment_kit::saved::SavedError;
use experiment_kit::statistics::StatisticsError;
use experiment_kit::{RangeError, Stop};

/// Why data, a network or a run was rejected. Rows and columns are indexed from 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The data has no row, or no column.
    #[error("the data must have at least 1 row and 1 column")]
    EmptyData,
    /// A row's length differs from that of row 0.
    #[error("row {row} has {found} values, but row 0 has {expected}")]
    Ragged {
        /// The row's index.
        row: usize,
        /// The length of row 0.
        expected: usize,
        /// The length of this row.
        found: usize,
    },
    /// A value is NaN, infinite, or too large for an `f32`.
    #[error("{table} row {row}, column {column} is {value}; values must be finite as an f32")]
    NotFinite {
        /// `"input"`, `"target"`, `"output"`, `"parameter"`, `"scaling"` or `"peak"`.
        table: &'static str,
        /// The row's index.
        row: usize,
        /// The column's index.
        column: usize,
        /// The value.
        value: f32,
    },
    /// Two counts that must be equal differ.
    #[error("expected {expected} {what}, got {found}")]
    Mismatch {
        /// What was counted.
        what: &'static str,
        /// The required count.
        expected: usize,
        /// The actual count.
        found: usize,
    },
    /// Every training row has the same label.
    #[error("`data` must have at least 2 classes, but every row has class {0}")]
    OneClass(usize),
    /// A setting, label, weight or index is out of range.
    #[error("{}", RangeError::format_message(name, value, range))]
    OutOfRange {
        /// The parameter's name.
        name: String,
        /// Its value.
        value: String,
        /// The valid values.
        range: String,
    },
    /// Training reached NaN or infinity.
    #[error("training diverged at step {step}; lower `learning_rate`, or scale the data")]
    Diverged {
        /// The mini-batch at which it was detected, counting from 1.
        step: u64,
    },
    /// A run was resumed with different settings or data.
    #[error("the run was started with `{setting}` {saved}, got {given}")]
    OtherRun {
        /// The first setting that differs.
        setting: String,
        /// Its value in the run.
        saved: String,
        /// Its value now.
        given: String,
    },
    /// The budget was exhausted before there was any result.
    #[error("stopped before there was a result: {0}")]
    Stopped(Stop),
    /// A checkpoint could not be read or written.
    #[error(transparent)]
    Saved(#[from] SavedError),
    /// A statistic of the data could not be computed.
    #[error(transparent)]
    Statistics(#[from] StatisticsError),
}

impl From<RangeError> for Error {
    fn from(RangeError { name, value, range }: RangeError) -> Self {
        Self::OutOfRange { name: name.into(), value, range }
    }
}

/// `check_range` for a condition that is not an interval, or a `name` that has an index.
pub(crate) fn check_condition(
    is_valid: bool,
    name: &dyn Display,
    value: &dyn Display,
    range: &dyn Display,
) -> Result<(), Error> {
    if is_valid {
        return Ok(());
    }
    let [name, value, range] = [name, value, range].map(ToString::to_string);
    Err(Error::OutOfRange { name, value, range })
}

pub(crate) fn check_equal(what: &'static str, expected: usize, found: usize) -> Result<(), Error> {
    if expected == found { Ok(()) } else { Err(Error::Mismatch { what, expected, found }) }
}

/// `values` are the rows of `table` from `first_row` on.
pub(crate) fn check_finite(
    table: &'static str,
    values: &[f32],
    first_row: usize,
    column_count: usize,
) -> Result<(), Error> {
    // Without an early exit the loop vectorizes.
    if values.iter().fold(true, |is_finite, value| is_finite & value.is_finite()) {
        return Ok(());
    }
    let index = values.iter().take_while(|value| value.is_finite()).count();
    let (row, column) = (first_row + index / column_count, index % column_count);
    Err(Error::NotFinite { table, row, column, value: values[index] })
}
