use std::io;
use std::path::{Path, PathBuf};

use experiment_kit::statistics::StatisticsError;
use experiment_kit::{RangeError, Stop, format_unknown_name};

/// Why data could not be read, or a model fitted or used. Rows count from 0, and
/// lines from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An I/O operation failed.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// The error of the operating system.
        #[source]
        cause: io::Error,
    },
    /// A file has invalid content.
    #[error("{}{}: {reason}", path.display(), line.map_or(String::new(), |n| format!(", line {n}")))]
    File {
        /// The file.
        path: PathBuf,
        /// The line, if the fault is on one.
        line: Option<usize>,
        /// What is wrong.
        reason: String,
    },
    /// An instance is invalid for its scenario.
    #[error("instance {name:?}: {reason}")]
    Instance {
        /// The instance.
        name: String,
        /// What is wrong.
        reason: String,
    },
    /// A name is empty or used twice.
    #[error("the {what} name {name:?} is {}", if name.is_empty() { "empty" } else { "used twice" })]
    Name {
        /// What it names.
        what: &'static str,
        /// The name.
        name: String,
    },
    /// A name is unknown.
    #[error("{}", format_unknown_name(what, name, known))]
    Unknown {
        /// What it should name.
        what: &'static str,
        /// The name.
        name: String,
        /// The valid names.
        known: Vec<String>,
    },
    /// The columns are not the features that the model was fitted to.
    #[error("the columns are not the model's features: missing {missing:?}, unknown {unknown:?}")]
    Columns {
        /// Features that have no column.
        missing: Vec<String>,
        /// Columns that are not features.
        unknown: Vec<String>,
    },
    /// Two lengths that must agree do not.
    #[error("expected {expected} {what}, found {found}")]
    Length {
        /// What was counted.
        what: String,
        /// The number needed.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// There is too little data.
    #[error("the number of {what} must be at least {needed}, got {found}")]
    TooFew {
        /// What was counted.
        what: &'static str,
        /// The minimum.
        needed: usize,
        /// The number given.
        found: usize,
    },
    /// A target is out of range.
    #[error("`targets[{row}]` is {value:e}: {reason}")]
    Target {
        /// Its row.
        row: usize,
        /// Its value.
        value: f64,
        /// The valid range.
        reason: &'static str,
    },
    /// A parameter is out of range.
    #[error("{}", RangeError::format_message(name, value, range))]
    Setting {
        /// The name of the parameter.
        name: &'static str,
        /// Its value.
        value: f64,
        /// The values allowed.
        range: &'static str,
    },
    /// The budget ran out before the work was done.
    #[error("stopped early: {0}")]
    Stopped(Stop),
    /// A model gave an invalid result, or failed with only a message.
    #[error("the model failed: {0}")]
    Model(String),
    /// An estimator from another crate returned this error.
    #[error("the estimator failed: {0}")]
    Estimator(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// A neural network could not be trained or evaluated.
    #[error("the network failed: {0}")]
    Network(#[from] neuro_evo::Error),
    /// An output path is unwritable, or holds a file that must not be replaced.
    #[error(transparent)]
    Output(#[from] experiment_kit::output::OutputError),
    /// A statistic could not be computed.
    #[error(transparent)]
    Statistics(#[from] StatisticsError),
    /// A plot could not be drawn.
    #[cfg(feature = "plots")]
    #[error(transparent)]
    Plot(#[from] experiment_kit::plots::PlotError),
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn file(path: &Path, line: Option<usize>, reason: impl ToString) -> Self {
        Self::File { path: path.to_owned(), line, reason: reason.to_string() }
    }

    pub(crate) fn unknown(what: &'static str, name: &str, known: &[impl AsRef<str>]) -> Self {
        let known = known.iter().map(|name| name.as_ref().to_owned()).collect();
        Self::Unknown { what, name: name.to_owned(), known }
    }

    pub(crate) fn check_length(what: &str, expected: usize, found: usize) -> Result<(), Self> {
        if expected == found {
            return Ok(());
        }
        Err(Self::Length { what: what.to_owned(), expected, found })
    }

    pub(crate) fn check_count(what: &'static str, needed: usize, found: usize) -> Result<(), Self> {
        if found >= needed { Ok(()) } else { Err(Self::TooFew { what, needed, found }) }
    }

    /// `range` completes "`name` must be", and `is_valid` says whether `value` is in it.
    pub(crate) fn check_setting(
        name: &'static str,
        value: f64,
        is_valid: bool,
        range: &'static str,
    ) -> Result<(), Self> {
        if is_valid { Ok(()) } else { Err(Self::Setting { name, value, range }) }
    }

    /// Checks a parameter that is a count.
    pub(crate) fn check_size(name: &'static str, value: usize) -> Result<(), Self> {
        Self::check_setting(name, value as f64, (1..=100_000).contains(&value), "in 1..=100000")
    }

    pub(crate) fn check_non_negative(name: &'static str, value: f64) -> Result<(), Self> {
        Self::check_setting(name, value, (0.0..f64::MAX).contains(&value), "finite and at least 0")
    }

    pub(crate) fn check_positive(name: &'static str, value: f64) -> Result<(), Self> {
        Self::check_setting(name, value, (1e-100..=1e100).contains(&value), "in 1e-100..=1e100")
    }

    pub(crate) fn check_solver_index(solver: usize, solver_count: usize) -> Result<usize, Self> {
        if solver < solver_count {
            return Ok(solver);
        }
        Err(Self::Model(format!("the solver index must be in 0..{solver_count}, got {solver}")))
    }
}

/// The result of [`Saved::check`](crate::Saved::check) for one invariant.
pub(crate) fn check_invariant(holds: bool, message: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message.to_owned()) }
}
