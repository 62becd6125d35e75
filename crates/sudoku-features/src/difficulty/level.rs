use std::ops::Range;

use experiment_kit::{format_unknown_name, impl_name_traits};

/// A named band of [`Rating::difficulty`](crate::Rating::difficulty).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Below 0.5: a pass or two through the digits.
    Beginner,
    /// From 0.5.
    Easy,
    /// From 0.8: about a regular player's usual time.
    Medium,
    /// From 1.2: long searches, and often a stall.
    Hard,
    /// From 1.8: needs fish, wings or chains.
    Expert,
    /// From 4: many chains, or very long ones.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 6] =
        [Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The level of a difficulty, whether predicted or measured as D_TO.
    #[must_use]
    pub fn of(difficulty: f64) -> Self {
        Self::ALL
            .into_iter()
            .rfind(|level| difficulty >= level.range().start)
            .unwrap_or(Self::Beginner)
    }

    /// The difficulties of this level.
    #[must_use]
    pub const fn range(self) -> Range<f64> {
        const THRESHOLDS: [f64; 7] = [0.0, 0.5, 0.8, 1.2, 1.8, 4.0, f64::INFINITY];
        THRESHOLDS[self as usize]..THRESHOLDS[self as usize + 1]
    }

    /// The name in lower case. A level parses from it, in any case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["beginner", "easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

/// A name that no [`Level`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name("level", .0, Level::ALL))]
pub struct UnknownLevel(pub String);

impl_name_traits!(Level, UnknownLevel, UnknownLevel);
