use experiment_kit::{RangeError, Stop};

/// Why boosting failed. Steps, rows and actions count from 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BoostingError {
    /// A setting, label, input or confidence is out of range.
    #[error("{}", RangeError::format_message(name, value, range))]
    OutOfRange {
        /// The parameter's name, with its index if it has one.
        name: String,
        /// Its value.
        value: f64,
        /// What is allowed.
        range: String,
    },
    /// No round gave a hypothesis better than chance.
    #[error("the weak learner never did better than chance")]
    NoEdge,
    /// The budget ended before there was any hypothesis.
    #[error("stopped before there was a result: {0}")]
    Stopped(#[source] Stop),
    /// A network rejected its data, or diverged.
    #[cfg(feature = "networks")]
    #[error(transparent)]
    Network(#[from] neuro_evo::Error),
    /// A weak learner or hypothesis from outside this crate failed.
    #[error(transparent)]
    Learner(Box<dyn std::error::Error + Send + Sync>),
}

impl From<RangeError> for BoostingError {
    fn from(RangeError { name, value, range }: RangeError) -> Self {
        Self::OutOfRange { name: name.to_owned(), value: value.parse().unwrap_or(f64::NAN), range }
    }
}
