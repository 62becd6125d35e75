use std::io;
use std::path::{Path, PathBuf};

use experiment_kit::{Shard, Stop};

/// Why a campaign could not continue. The failure of a single run is never one of these: it is a
/// [`Verdict`](super::Verdict).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CampaignError {
    /// An argument of [`Campaign::new`](super::Campaign::new) is invalid.
    #[error("{0}")]
    Plan(String),
    /// A file could not be read or written.
    #[error("cannot access {}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// The operating system's error.
        #[source]
        cause: io::Error,
    },
    /// A complete line of a log is not a valid record.
    #[error("{}: line {line} is damaged, and can be deleted to repeat its run: {reason}", path.display())]
    Damaged {
        /// The log.
        path: PathBuf,
        /// The line number, from 1.
        line: usize,
        /// The parser's message.
        reason: String,
    },
    /// A log has another time limit, or other commands, instances or features under the same names.
    #[error("{} belongs to another campaign: {reason}", path.display())]
    OtherCampaign {
        /// The log.
        path: PathBuf,
        /// What differs.
        reason: String,
    },
    /// Another process is running the same shard.
    #[error("another process is running shard {shard} in {}", folder.display())]
    Busy {
        /// The log directory.
        folder: PathBuf,
        /// The shard.
        shard: Shard,
    },
    /// The worker process could not be started.
    #[error("the campaign's worker did not start: {reason}")]
    Worker {
        /// The cause, with the worker's standard error.
        reason: String,
    },
    /// A solver's program could not be started. No run is logged for the attempt.
    #[error("solver {solver:?} cannot start its program {program:?}")]
    Program {
        /// The solver's name.
        solver: String,
        /// The first word of its command.
        program: PathBuf,
        /// The operating system's error, or the exit status and output of a wrapper script.
        #[source]
        cause: io::Error,
    },
    /// Slurm's environment variables do not determine a shard.
    #[error("the Slurm job array does not determine a shard: {0}")]
    Slurm(String),
    /// The campaign's own budget was exhausted. The finished runs are in the log.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A scenario was requested before every run was finished.
    #[error("{missing} runs have not been made yet")]
    Unfinished {
        /// The number of missing runs.
        missing: usize,
    },
    /// The scenario could not be built or written.
    #[error(transparent)]
    Scenario(#[from] crate::Error),
}

impl CampaignError {
    pub(super) fn from_io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.into(), cause }
    }
}
