use crate::RangeError;

/// Why a statistic cannot be computed. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StatisticsError {
    /// There is too little data.
    #[error("expected at least {needed} items, got {found}")]
    TooFew {
        /// How many were given.
        found: usize,
        /// The minimum.
        needed: usize,
    },
    /// Two lists that should pair up do not.
    #[error("paired lists must have the same length, got {0} and {1}")]
    Unpaired(usize, usize),
    /// A row is wider or narrower than the others.
    #[error("row {row} has {found} columns, {expected} expected")]
    Width {
        /// The row.
        row: usize,
        /// Its width.
        found: usize,
        /// The width of the first row, or of the data that a model was fitted to.
        expected: usize,
    },
    /// A value is NaN or infinite.
    #[error("row {row}, column {column} is {value}; values must be finite")]
    NotFinite {
        /// The row, or the index in a plain list.
        row: usize,
        /// The column; 0 in a plain list.
        column: usize,
        /// The value.
        value: f64,
    },
    /// All the values of one list are equal, so nothing correlates with it.
    #[error("the values are all equal, so their correlation is undefined")]
    Constant,
    /// The values are finite, but their sum or their squares are not.
    #[error("the sum of the values or of their squares overflows")]
    Overflow,
    /// Columns depend on each other and no penalty decides between them.
    #[error("the columns are linearly dependent; use a larger `penalty`")]
    Singular,
    /// A label is not one of the classes.
    #[error("row {row} has label {label}, but there are only {classes} classes")]
    Label {
        /// The row.
        row: usize,
        /// Its label.
        label: usize,
        /// How many classes there are.
        classes: usize,
    },
    /// A setting is out of range.
    #[error("{}", RangeError::format_message(name, value, range))]
    Setting {
        /// The setting.
        name: &'static str,
        /// Its value.
        value: f64,
        /// What is allowed.
        range: &'static str,
    },
}

impl StatisticsError {
    pub(super) fn check_count(found: usize, needed: usize) -> Result<(), Self> {
        if found >= needed { Ok(()) } else { Err(Self::TooFew { found, needed }) }
    }

    pub(super) fn check_paired(left: usize, right: usize) -> Result<(), Self> {
        if left == right { Ok(()) } else { Err(Self::Unpaired(left, right)) }
    }

    pub(super) fn check_values(values: &[f64], needed: usize) -> Result<(), Self> {
        Self::check_count(values.len(), needed)?;
        let mut rows = values.iter().enumerate();
        rows.try_for_each(|(row, &value)| Self::check_row(row, &[value], 1))
    }

    pub(super) fn check_row<T>(row: usize, values: &[T], expected: usize) -> Result<(), Self>
    where
        T: Copy + Into<f64>,
    {
        if values.len() != expected {
            return Err(Self::Width { row, found: values.len(), expected });
        }
        let mut columns = values.iter().map(|&value| value.into()).enumerate();
        let bad = columns.find(|(_, value)| !value.is_finite());
        bad.map_or(Ok(()), |(column, value)| Err(Self::NotFinite { row, column, value }))
    }

    pub(super) fn check_result(value: f64) -> Result<f64, Self> {
        if value.is_finite() { Ok(value) } else { Err(Self::Overflow) }
    }

    pub(super) fn check_fraction(name: &'static str, value: f64) -> Result<(), Self> {
        let inside = value > 0.0 && value < 1.0;
        inside.then_some(()).ok_or(Self::Setting {
            name,
            value,
            range: "greater than 0 and less than 1",
        })
    }
}
