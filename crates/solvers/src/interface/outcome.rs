//! The result types of a solver.

use std::fmt;

use experiment_kit::{Budget, Meter, Stop};
use sudoku_core::Grid;

/// The result of a search for one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// A solution. There may be others.
    Solved(Grid),
    /// It is proved that there is no solution. Clashing clues give this too.
    Unsolvable,
    /// Nothing is known.
    GaveUp(GaveUp),
}

impl Outcome {
    /// The solution, if one was found.
    #[inline]
    #[must_use]
    pub fn solution(self) -> Option<Grid> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

impl<E: Into<GaveUp>> From<Result<Option<Grid>, E>> for Outcome {
    /// Reads `Ok(None)` as proof that there is no solution.
    #[inline]
    fn from(found: Result<Option<Grid>, E>) -> Self {
        match found {
            Ok(Some(solution)) => Self::Solved(solution),
            Ok(None) => Self::Unsolvable,
            Err(reason) => Self::GaveUp(reason.into()),
        }
    }
}

/// Why a method ended without an answer. This never means that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// The budget ended.
    #[error(transparent)]
    Budget(#[from] Stop),
    /// An incomplete method has nothing left to try.
    #[error("the method has no further move")]
    Stuck,
    /// The method's model of this puzzle would take too much memory, so it was not built.
    #[error("the model needs {size} {what}, which exceeds this solver's limit of {limit}")]
    TooLarge {
        /// What was counted, such as `"variables"`.
        what: &'static str,
        /// How many the model needs.
        size: u64,
        /// How many are allowed.
        limit: u64,
    },
    /// An external program could not be run, or a solver returned an invalid answer.
    #[error("{0}")]
    Failed(Box<str>),
    /// The problem needs a capability that the method lacks.
    #[error("this solver does not support {0}")]
    Unsupported(Capability),
}

/// Something beyond classic clues that a [`Problem`](crate::Problem) can require of a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Capability {
    /// Restricting each cell to its candidates.
    PencilMarks,
    /// Regions or constraints other than the classic rows, columns and boxes.
    VariantRules,
}

impl fmt::Display for Capability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::PencilMarks => "pencil marks",
            Self::VariantRules => "variant rules",
        })
    }
}

/// The work that a run took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Steps charged to the budget. Each solver says what its step is.
    pub steps: u64,
}

/// An outcome, with the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    /// The result.
    pub outcome: Outcome,
    /// The work that it took.
    pub statistics: Statistics,
}

impl Report {
    /// The report of a run that took `steps` steps.
    #[inline]
    pub fn new(outcome: impl Into<Outcome>, steps: u64) -> Self {
        Self { outcome: outcome.into(), statistics: Statistics { steps } }
    }

    /// Runs `search` under `budget`, and reports its result with the steps that it spent.
    pub(crate) fn measure(
        budget: &Budget,
        search: impl FnOnce(&mut Meter) -> Result<Option<Grid>, GaveUp>,
    ) -> Self {
        let mut meter = budget.start();
        Self::new(search(&mut meter), meter.spent())
    }
}
