use experiment_kit::impl_name_traits;
use serde::{Deserialize, Serialize};

use crate::Error;

/// How a run ended, in ASlib's terms. It prints and parses as ASlib spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunStatus {
    /// The solver gave a right answer.
    Ok,
    /// It was stopped at the time limit.
    Timeout,
    /// It ran out of memory.
    Memout,
    /// It cannot be run on this instance.
    NotApplicable,
    /// It crashed.
    Crash,
    /// Anything else, such as a wrong answer.
    Other,
}

impl RunStatus {
    pub(super) const ALL: [Self; 6] =
        [Self::Ok, Self::Timeout, Self::Memout, Self::NotApplicable, Self::Crash, Self::Other];

    pub(super) fn name(self) -> &'static str {
        ["ok", "timeout", "memout", "not_applicable", "crash", "other"][self as usize]
    }
}

impl_name_traits!(RunStatus, Error, |name: String| {
    Error::unknown("run status", &name, &RunStatus::ALL.map(RunStatus::name))
});

/// How the computation of an instance's features ended, in ASlib's terms. It prints and parses as
/// ASlib spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FeatureStatus {
    /// It finished normally.
    Ok,
    /// It was stopped at its time limit.
    Timeout,
    /// It ran out of memory.
    Memout,
    /// It solved the instance, so a selector that computes features needs no solver.
    Presolved,
    /// It crashed.
    Crash,
    /// It failed in another way.
    Other,
    /// It was not run.
    Unknown,
}

impl FeatureStatus {
    pub(super) const ALL: [Self; 7] = {
        use FeatureStatus::*;
        [Ok, Timeout, Memout, Presolved, Crash, Other, Unknown]
    };

    pub(super) fn name(self) -> &'static str {
        ["ok", "timeout", "memout", "presolved", "crash", "other", "unknown"][self as usize]
    }

    /// The status of `features` when none was recorded. ASlib requires a status that explains each
    /// missing value.
    pub(crate) fn infer(features: &[f64]) -> Self {
        if features.iter().any(|value| value.is_nan()) { Self::Other } else { Self::Ok }
    }
}

impl_name_traits!(FeatureStatus, Error, |name: String| {
    Error::unknown("feature status", &name, &FeatureStatus::ALL.map(FeatureStatus::name))
});

/// One solver's run on one instance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The seconds that it took.
    pub time: f64,
    /// How it ended.
    pub status: RunStatus,
}

impl Run {
    /// A run that answered after `time` seconds.
    #[must_use]
    pub const fn ok(time: f64) -> Self {
        Self { time, status: RunStatus::Ok }
    }

    /// A run that was stopped after `time` seconds.
    #[must_use]
    pub const fn timeout(time: f64) -> Self {
        Self { time, status: RunStatus::Timeout }
    }

    /// Whether it answered within `cutoff` seconds.
    #[must_use]
    pub fn solved(self, cutoff: f64) -> bool {
        self.status == RunStatus::Ok && self.time <= cutoff
    }

    /// Its time if it answered within `cutoff` seconds, and otherwise ten times the cutoff.
    #[must_use]
    pub fn par10(self, cutoff: f64) -> f64 {
        if self.solved(cutoff) { self.time } else { 10.0 * cutoff }
    }
}
