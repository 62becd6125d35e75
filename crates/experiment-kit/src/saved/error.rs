use std::io;
use std::path::{Path, PathBuf};

/// Why a value could not be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SavedError {
    /// Any of the other errors, with the file it concerns.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: Box<SavedError>,
    },
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is empty or ends too soon.
    #[error("the saved file is cut short")]
    Truncated,
    /// The file is not in this format at all.
    #[error("not a saved {expected} file: {reason}")]
    Foreign {
        /// The kind asked for.
        expected: &'static str,
        /// Where reading failed.
        reason: String,
    },
    /// The file holds something else.
    #[error("expected a saved {expected:?}, found a saved {found:?}")]
    WrongKind {
        /// The kind asked for.
        expected: &'static str,
        /// The kind in the file.
        found: String,
    },
    /// The file was written by another release.
    #[error(
        "the file has format version {found}, {} than version {supported}, which this build reads",
        if found > supported { "newer" } else { "older" }
    )]
    WrongVersion {
        /// The version in the file.
        found: u32,
        /// The version that this build reads.
        supported: u32,
    },
    /// The kind and version are right, but the content is not.
    #[error("the saved content is damaged: {reason}")]
    Damaged {
        /// What is wrong, and where.
        reason: String,
    },
    /// The value could not be loaded again, so nothing was written.
    #[error("cannot save this value: {reason}")]
    Unsavable {
        /// What is wrong, and where.
        reason: String,
    },
}

impl SavedError {
    /// The error without the [`File`](Self::File) around it.
    #[must_use]
    pub fn cause(&self) -> &Self {
        match self {
            Self::File { cause, .. } => cause,
            other => other,
        }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self::File { path: path.to_owned(), cause: Box::new(self) }
    }
}
