//! The error for a parameter outside its range.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

/// A parameter is outside its range.
///
/// ```
/// let error = experiment_kit::check_range("min_leaf", 0, 1..=100_000).unwrap_err();
/// assert_eq!(error.to_string(), "`min_leaf` must be in 1..=100000, got 0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Self::format_message(name, value, range))]
pub struct RangeError {
    /// The name of the parameter.
    pub name: &'static str,
    /// Its value.
    pub value: String,
    /// The valid values, as the phrase that follows "must be": `in 1..=9`, `at least 1`.
    pub range: String,
}

impl RangeError {
    /// The error for a parameter `name` whose `value` is not `range`.
    #[cold]
    pub fn new(name: &'static str, value: impl Display, range: impl Display) -> Self {
        Self { name, value: value.to_string(), range: range.to_string() }
    }

    /// The text of this error, for an error enum that stores the three fields in a variant.
    pub fn format_message(name: impl Display, value: impl Display, range: impl Display) -> String {
        format!("`{name}` must be {range}, got {value}")
    }
}

/// Checks the `value` of the parameter `name`.
///
/// # Errors
/// If `value` is outside `range`. NaN is outside every range that has a bound.
#[inline]
pub fn check_range<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: impl RangeBounds<T>,
) -> Result<(), RangeError> {
    if range.contains(&value) {
        return Ok(());
    }
    let start = range.start_bound().map(|bound| bound as &dyn Display);
    let end = range.end_bound().map(|bound| bound as &dyn Display);
    Err(RangeError::new(name, &value as &dyn Display, format_bounds(start, end)))
}

/// Checks the `value` of the parameter `name`.
///
/// # Errors
/// If `value` is zero, negative, infinite or NaN.
pub fn check_positive(name: &'static str, value: f64) -> Result<(), RangeError> {
    let is_valid = value > 0.0 && value.is_finite();
    if is_valid { Ok(()) } else { Err(RangeError::new(name, value, "finite and greater than 0")) }
}

#[cold]
fn format_bounds(start: Bound<&dyn Display>, end: Bound<&dyn Display>) -> String {
    use Bound::{Excluded, Included, Unbounded};
    match (start, end) {
        (Included(start), Included(end)) => format!("in {start}..={end}"),
        (Included(start), Excluded(end)) => format!("in {start}..{end}"),
        (Included(start), Unbounded) => format!("at least {start}"),
        (Excluded(start), Unbounded) => format!("greater than {start}"),
        (Excluded(start), end) => {
            format!("greater than {start} and {}", format_bounds(Unbounded, end))
        }
        (Unbounded, Included(end)) => format!("at most {end}"),
        (Unbounded, Excluded(end)) => format!("less than {end}"),
        (Unbounded, Unbounded) => "any value".to_owned(),
    }
}
