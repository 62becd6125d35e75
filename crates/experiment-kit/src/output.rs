//! Validation of output paths, before any work is done.
//!
//! ```
//! use experiment_kit::output::{OutputCheck, OutputError, Overwrite};
//!
//! let directory = tempfile::tempdir()?;
//! let input = directory.path().join("times.csv");
//! std::fs::write(&input, "puzzle,seconds\n")?;
//!
//! let mut outputs = OutputCheck::new([&input]);
//! outputs.check_file(directory.path().join("model.json"), Overwrite::SavedKind("model"))?;
//! let result = outputs.check_file(&input, Overwrite::StartsWith("puzzle,"));
//! assert!(matches!(result, Err(OutputError::IsInput { .. })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::saved::{Replacement, has_same_inode};

/// How many bytes of an existing file [`Overwrite`] inspects.
const PREFIX_BYTES: u64 = 4096;

/// How to recognise a program's own earlier output, which it may overwrite.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Overwrite<'a> {
    /// Nothing is overwritten.
    Never,
    /// A saved file of this kind, in any version.
    SavedKind(&'a str),
    /// A file that starts with this text, such as a CSV header.
    StartsWith(&'a str),
    /// A file with this text in its first 4 KiB.
    Contains(&'a str),
    /// A file or directory whose path satisfies this predicate.
    If(&'a dyn Fn(&Path) -> bool),
}

impl Overwrite<'_> {
    /// Whether the existing file at `path` may be overwritten.
    #[must_use]
    pub fn allows_file(self, path: &Path) -> bool {
        let read_prefix = |limit: u64| {
            let mut prefix = Vec::new();
            // An unreadable file has an empty prefix, which matches nothing.
            _ = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut prefix));
            String::from_utf8_lossy(&prefix).into_owned()
        };
        match self {
            Self::Never => false,
            Self::SavedKind(kind) => {
                Overwrite::StartsWith(&format!("{{\"kind\":{kind:?},")).allows_file(path)
            }
            Self::StartsWith(text) => read_prefix(text.len() as u64) == text,
            Self::Contains(text) => read_prefix(PREFIX_BYTES).contains(text),
            Self::If(predicate) => predicate(path),
        }
    }
}

/// Why a path cannot be used as an output.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// The output is also an input.
    #[error("output {path:?} would overwrite the input {input:?}; choose another path")]
    IsInput {
        /// The output path.
        path: PathBuf,
        /// The input path that refers to the same file or directory.
        input: PathBuf,
    },
    /// Two outputs have the same path.
    #[error("{path:?} is given for two outputs; choose another path for one")]
    Duplicate {
        /// The output path.
        path: PathBuf,
    },
    /// The file exists, and [`Overwrite`] does not allow replacing it.
    #[error("output {path:?} already exists; delete it or choose another path")]
    FileExists {
        /// The output path.
        path: PathBuf,
    },
    /// The directory has an entry that [`Overwrite`] does not allow replacing.
    #[error("output directory {path:?} already contains {entry:?}; choose an empty directory")]
    DirectoryNotEmpty {
        /// The output path.
        path: PathBuf,
        /// The name of one such entry.
        entry: PathBuf,
    },
    /// The path cannot be written.
    #[error("cannot write output {path:?}")]
    Unwritable {
        /// The output path.
        path: PathBuf,
        /// The operating system's error.
        source: io::Error,
    },
}

/// Checks the output paths of one run against its inputs, each other and the file system. It
/// creates and changes nothing.
#[derive(Clone, Debug, Default)]
pub struct OutputCheck {
    inputs: Vec<PathBuf>,
    /// The resolved paths of the outputs that have passed.
    files: Vec<PathBuf>,
    directories: Vec<PathBuf>,
}

impl OutputCheck {
    /// A check for a run that reads the files or directories `inputs`. `-` is standard input.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        inputs.into_iter().fold(Self::default(), Self::input)
    }

    /// Adds an input.
    #[must_use]
    pub fn input(mut self, path: impl AsRef<Path>) -> Self {
        self.inputs.push(path.as_ref().to_owned());
        self
    }

    /// Checks an output file. Its directory must exist, or have passed
    /// [`check_directory`](Self::check_directory).
    ///
    /// # Errors
    /// If `path` is an input or another output, cannot be written, or is a non-empty file that
    /// `overwrite` does not allow.
    pub fn check_file(
        &mut self,
        path: impl AsRef<Path>,
        overwrite: Overwrite,
    ) -> Result<(), OutputError> {
        self.check_file_path(path.as_ref(), overwrite)
    }

    /// Checks an output directory, which may be missing, as may its parents. [`Overwrite::If`] is
    /// applied to the directory, and the other rules to each entry that is not hidden.
    ///
    /// # Errors
    /// If `path` is an input or an output file, cannot be written, or has entries that `overwrite`
    /// does not allow.
    pub fn check_directory(
        &mut self,
        path: impl AsRef<Path>,
        overwrite: Overwrite,
    ) -> Result<(), OutputError> {
        self.check_directory_path(path.as_ref(), overwrite)
    }

    fn check_file_path(&mut self, path: &Path, overwrite: Overwrite) -> Result<(), OutputError> {
        let unwritable = |source| OutputError::Unwritable { path: path.to_owned(), source };
        let resolved = resolve_path(path).map_err(unwritable)?;
        self.check_distinct(path, &resolved)?;
        if self.directories.iter().any(|directory| directory.starts_with(&resolved)) {
            return Err(OutputError::Duplicate { path: path.to_owned() });
        }
        if let Ok(metadata) = fs::metadata(&resolved) {
            if metadata.is_file() && metadata.len() > 0 && !overwrite.allows_file(&resolved) {
                return Err(OutputError::FileExists { path: path.to_owned() });
            } else if metadata.permissions().readonly() {
                return Err(unwritable(io::ErrorKind::PermissionDenied.into()));
            }
        }
        let is_pending = |parent: &Path| {
            !parent.exists() && self.directories.iter().any(|other| other.starts_with(parent))
        };
        if !resolved.parent().is_some_and(is_pending) {
            Replacement::begin(path).map_err(unwritable)?;
        }
        self.files.push(resolved);
        Ok(())
    }

    fn check_directory_path(
        &mut self,
        path: &Path,
        overwrite: Overwrite,
    ) -> Result<(), OutputError> {
        let unwritable = |source| OutputError::Unwritable { path: path.to_owned(), source };
        let resolved = resolve_path(path).map_err(unwritable)?;
        self.check_distinct(path, &resolved)?;
        if resolved.exists()
            && let Some(entry) = find_foreign_entry(&resolved, overwrite).map_err(unwritable)?
        {
            return Err(OutputError::DirectoryNotEmpty { path: path.to_owned(), entry });
        }
        let existing = resolved.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(path);
        Replacement::begin(existing.join(".write-probe")).map_err(unwritable)?;
        self.directories.push(resolved);
        Ok(())
    }

    fn check_distinct(&self, path: &Path, resolved: &Path) -> Result<(), OutputError> {
        if let Some(input) = self.inputs.iter().find(|input| is_same_file(input, resolved)) {
            return Err(OutputError::IsInput { path: path.to_owned(), input: input.clone() });
        } else if self.files.iter().any(|file| resolved.starts_with(file)) {
            return Err(OutputError::Duplicate { path: path.to_owned() });
        }
        Ok(())
    }
}

/// The name of the first entry of `directory` that `overwrite` does not allow.
fn find_foreign_entry(directory: &Path, overwrite: Overwrite) -> io::Result<Option<PathBuf>> {
    let entries = fs::read_dir(directory)?.map(|entry| Ok(PathBuf::from(entry?.file_name())));
    let mut names = entries.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.to_string_lossy().starts_with('.'));
    names.sort();
    let is_allowed = |path: PathBuf| path.is_file() && overwrite.allows_file(&path);
    Ok(match overwrite {
        Overwrite::If(predicate) => names.into_iter().next().filter(|_| !predicate(directory)),
        _ => names.into_iter().find(|name| !is_allowed(directory.join(name))),
    })
}

fn is_same_file(input: &Path, resolved_output: &Path) -> bool {
    let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
    let metadata = fs::metadata(input).ok().zip(fs::metadata(resolved_output).ok());
    metadata.and_then(|(input, output)| has_same_inode(&input, &output)).unwrap_or(false)
        || resolve_path(input).is_ok_and(|input| input == resolved_output)
}

/// As [`fs::canonicalize`], for a `path` whose last components may not exist.
fn resolve_path(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            Component::Normal(name) => {
                resolved.push(name);
                resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
            }
            root => resolved.push(root),
        }
    }
    Ok(resolved)
}
