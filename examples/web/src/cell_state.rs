use serde::{Deserialize, Serialize};
use sudoku_core::{Digit, DigitSet};

/// What a player has written in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CellState {
    #[default]
    Blank,
    Digit(Digit),
    /// Pencil marks begun by hand. Many players note only some candidates, so hints ignore these.
    Notes(DigitSet),
    /// Pencil marks that began as every candidate. Hints take a missing one as ruled out.
    Candidates(DigitSet),
}

impl CellState {
    pub(crate) fn from_candidates(marks: DigitSet) -> Self {
        if marks.is_empty() { Self::Blank } else { Self::Candidates(marks) }
    }

    pub(crate) fn digit(self) -> Option<Digit> {
        if let Self::Digit(digit) = self { Some(digit) } else { None }
    }

    pub(crate) fn marks(self) -> DigitSet {
        if let Self::Notes(marks) | Self::Candidates(marks) = self {
            marks
        } else {
            DigitSet::EMPTY
        }
    }

    pub(crate) fn candidates(self) -> DigitSet {
        if let Self::Candidates(marks) = self { marks } else { DigitSet::EMPTY }
    }

    /// The square with a pencil mark added or removed. A digit takes no marks.
    pub(crate) fn with_mark(self, digit: Digit, present: bool) -> Self {
        let mark = DigitSet::from(digit);
        let marks = if present { self.marks() | mark } else { self.marks() - mark };
        match self {
            Self::Digit(_) => self,
            _ if marks.is_empty() => Self::Blank,
            Self::Candidates(_) => Self::Candidates(marks),
            Self::Blank | Self::Notes(_) => Self::Notes(marks),
        }
    }
}
