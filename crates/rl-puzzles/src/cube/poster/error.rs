use experiment_kit::RangeError;

use crate::boosting::BoostingError;

/// Why an experiment failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PosterError {
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] crate::Error),
    /// The budget ended before there was a result.
    #[error("the budget ended within the first epoch")]
    NoEpoch,
    /// A network does not fit the cube, or diverged.
    #[error(transparent)]
    Network(#[from] neuro_evo::Error),
    /// Boosting, or an ensemble, failed.
    #[error(transparent)]
    Boosting(#[from] BoostingError),
}

impl From<RangeError> for PosterError {
    fn from(error: RangeError) -> Self {
        Self::Setting(error.into())
    }
}
