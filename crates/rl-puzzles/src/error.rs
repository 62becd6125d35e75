use experiment_kit::RangeError;

use crate::IllegalAction;

/// Why a setting or a step was rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting, count or reward is out of range.
    #[error("{}", RangeError::format_message(name, value, allowed))]
    OutOfRange {
        /// The parameter's name.
        name: &'static str,
        /// Its value.
        value: String,
        /// What is allowed.
        allowed: String,
    },
    /// An action is out of range, or against the rules.
    #[error(transparent)]
    IllegalAction(#[from] IllegalAction),
    /// A network rejected its data, or its training diverged. The source is a [`neuro_evo::Error`].
    #[cfg(feature = "networks")]
    #[error("the network rejected its data or diverged")]
    Network(#[source] NetworkError),
    /// A step was asked of an episode that has ended.
    #[error("the episode is over; call `reset` before the next `step`")]
    EpisodeOver,
    /// Any of the other errors, with the member of a batch that it concerns.
    #[error("episode {index} of the batch: {cause}")]
    InBatch {
        /// The episode, counting from 0.
        index: usize,
        /// What went wrong.
        #[source]
        cause: Box<Error>,
    },
}

impl From<RangeError> for Error {
    fn from(RangeError { name, value, range }: RangeError) -> Self {
        Self::OutOfRange { name, value, allowed: range }
    }
}

#[cfg(feature = "networks")]
pub use network::NetworkError;

#[cfg(feature = "networks")]
mod network {
    use std::sync::Arc;
    use std::{fmt, ops};

    /// A shared [`neuro_evo::Error`], which keeps [`Error`](super::Error) cloneable and comparable.
    /// Two are equal if their messages are.
    #[derive(Clone, Debug)]
    pub struct NetworkError(Arc<neuro_evo::Error>);

    impl ops::Deref for NetworkError {
        type Target = neuro_evo::Error;

        fn deref(&self) -> &neuro_evo::Error {
            &self.0
        }
    }

    impl fmt::Display for NetworkError {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.fmt(f)
        }
    }

    impl PartialEq for NetworkError {
        fn eq(&self, other: &Self) -> bool {
            self.to_string() == other.to_string()
        }
    }

    impl Eq for NetworkError {}

    impl From<neuro_evo::Error> for super::Error {
        fn from(error: neuro_evo::Error) -> Self {
            Self::Network(NetworkError(Arc::new(error)))
        }
    }
}

pub(crate) fn check_equal(
    name: &'static str,
    value: usize,
    expected: usize,
) -> Result<(), RangeError> {
    if value == expected { Ok(()) } else { Err(RangeError::new(name, value, expected)) }
}
