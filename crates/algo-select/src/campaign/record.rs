use std::fmt;

use serde::{Deserialize, Serialize};

/// A solver's answer for an instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim<S> {
    /// A solution, which will be verified.
    Solution(S),
    /// There is no solution. This is accepted unless another solver or the
    /// [`unsolvable_verifier`](super::Portfolio::unsolvable_verifier) refutes it.
    Unsolvable,
    /// The solver stopped without an answer, for this reason.
    GaveUp(String),
    /// The solver failed, for this reason.
    Failed(String),
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// With a solution that was verified. For a feature step, with its values.
    Solved,
    /// With the claim that there is no solution, which has not been refuted.
    Unsolvable,
    /// At the time limit.
    Timeout,
    /// Before the limit, without an answer.
    GaveUp,
    /// With an answer that is false.
    Wrong,
    /// In a panic, an abort or another failure.
    Crashed,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 6] =
        [Self::Solved, Self::Unsolvable, Self::Timeout, Self::GaveUp, Self::Wrong, Self::Crashed];

    /// Whether this is `Solved` or `Unsolvable`.
    #[must_use]
    pub fn is_success(self) -> bool {
        matches!(self, Self::Solved | Self::Unsolvable)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Timeout => "timeout",
            Self::GaveUp => "gave up",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
        })
    }
}

/// The result of one run of a solver or a feature step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measurement {
    /// How it ended.
    pub verdict: Verdict,
    /// CPU time, of all its threads and the programs that it ran.
    pub seconds: f64,
    /// The cause of a failure, or an empty string.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// A feature step's values, with `None` for one that is not finite.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Option<f64>>,
}

impl Measurement {
    pub(super) fn new(verdict: Verdict, seconds: f64, note: impl Into<String>) -> Self {
        Self { verdict, seconds, note: note.into(), values: Vec::new() }
    }
}

/// The solver or feature step of a run, by name. Logs store the variant names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Subject {
    #[serde(rename = "solver")]
    Solver(String),
    #[serde(rename = "step")]
    Step(String),
}
