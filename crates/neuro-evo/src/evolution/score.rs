use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// A fitness with a total order: higher is better, and NaN is worse than everything else.
///
/// ```
/// use neuro_evo::Score;
///
/// assert!(Score(f64::NAN) < Score(f64::NEG_INFINITY) && Score(1.0) < Score(2.0));
/// ```
// It is saved as text, since JSON's numbers include neither NaN nor infinity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Score(pub f64);

impl Score {
    fn compare(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or_else(|| other.0.is_nan().cmp(&self.0.is_nan()))
    }
}

/// Implements `Ord` and its supertraits by the method `compare`, for types that hold floats.
macro_rules! impl_ord {
    ($type:ty) => {
        impl Ord for $type {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                self.compare(other)
            }
        }

        impl PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $type {}
    };
}
pub(crate) use impl_ord;

impl_ord!(Score);

impl From<Score> for String {
    fn from(score: Score) -> Self {
        format!("{:?}", score.0)
    }
}

impl TryFrom<String> for Score {
    type Error = std::num::ParseFloatError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

/// The indices of `scores`, best first. The sort is stable.
pub(super) fn rank_scores(scores: &[Score]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..scores.len()).collect();
    indices.sort_by_key(|&index| std::cmp::Reverse(scores[index]));
    indices
}
