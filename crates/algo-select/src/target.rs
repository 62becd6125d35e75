//! The two target types, and their validation.

use crate::Error;
use crate::imputer::MAX_MAGNITUDE;

/// What is predicted: a class (`usize`) or a value (`f64`).
pub trait Target: Copy + Send + Sync + sealed::Number + 'static {}

impl Target for usize {}
impl Target for f64 {}

pub(crate) mod sealed {
    pub trait Number {
        const IS_CLASS: bool;
        fn to_f64(self) -> f64;
        fn from_f64(value: f64) -> Self;
    }

    impl Number for usize {
        const IS_CLASS: bool = true;

        fn to_f64(self) -> f64 {
            self as f64
        }

        fn from_f64(value: f64) -> Self {
            value as Self
        }
    }

    impl Number for f64 {
        const IS_CLASS: bool = false;

        fn to_f64(self) -> f64 {
            self
        }

        fn from_f64(value: f64) -> Self {
            value
        }
    }
}

/// Checks that `targets` has `row_count` entries that an `f32` leaf can hold, and converts them.
pub(crate) fn convert_targets<Y: Target>(
    row_count: usize,
    targets: &[Y],
) -> Result<Vec<f64>, Error> {
    Error::check_length("targets", row_count, targets.len())?;
    let (limit, reason) = if Y::IS_CLASS {
        (f64::from(1 << 24), "a class must be in 0..=2^24")
    } else {
        (MAX_MAGNITUDE, "a value must be in -1e30..=1e30")
    };
    let convert_target = |(row, target): (usize, &Y)| match target.to_f64() {
        value if value.abs() <= limit => Ok(value),
        value => Err(Error::Target { row, value, reason }),
    };
    targets.iter().enumerate().map(convert_target).collect()
}
