use std::str::FromStr;

use experiment_kit::{find_by_name, format_unknown_name};

use crate::generator::Puzzle;

/// One example of a [`DataSet`](crate::DataSet).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The puzzle's index in the whole set, which its variants share.
    pub index: u64,
    /// 0 for the puzzle as it was made.
    pub variant: u32,
    /// What it is for.
    pub split: Split,
    /// The clues and their solution.
    pub puzzle: Puzzle,
    /// A value for each of [`label_names`](crate::DataSet::label_names).
    pub labels: Vec<f64>,
    /// A value for each of [`feature_names`](crate::DataSet::feature_names).
    pub features: Vec<f64>,
}

/// What a row is for. In `.npy` files these are 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Split {
    /// Fitting a model.
    Train,
    /// Choosing between models.
    Validation,
    /// Judging the one chosen.
    Test,
}

impl Split {
    /// The name in CSV files, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Train => "train",
            Self::Validation => "validation",
            Self::Test => "test",
        }
    }

    /// The split at a point from 0 to 1. Test comes first, so that a change to the validation
    /// share leaves the test set as it is.
    pub(super) fn from_fraction(point: f64, (validation, test): (f64, f64)) -> Self {
        if point < test {
            Self::Test
        } else if point < test + validation {
            Self::Validation
        } else {
            Self::Train
        }
    }
}

/// A name that no [`Split`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name("split", .0, ["train", "validation", "test"]))]
pub struct UnknownSplit(pub String);

/// Parses a [`name`](Self::name), `training`, `valid`, `val`, `dev` or `testing`, in any case.
impl FromStr for Split {
    type Err = UnknownSplit;

    fn from_str(text: &str) -> Result<Self, UnknownSplit> {
        let train = ["train", "training"].map(|name| (name, Self::Train));
        let validation = ["validation", "valid", "val", "dev"].map(|name| (name, Self::Validation));
        let test = ["test", "testing"].map(|name| (name, Self::Test));
        let found = find_by_name(text, [&train[..], &validation, &test].concat(), |entry| entry.0);
        found.map(|(_, split)| split).ok_or_else(|| UnknownSplit(text.to_owned()))
    }
}

/// What was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Rows, variants included.
    pub rows: u64,
    /// Puzzles dropped as duplicates.
    pub duplicates: u64,
    /// Puzzles that could not be generated or labelled.
    pub failures: u64,
}
