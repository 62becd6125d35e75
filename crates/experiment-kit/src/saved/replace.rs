use std::ffi::OsString;
use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes `contents` to `path` through a [`Replacement`].
///
/// # Errors
/// If the directory of `path` is not writable, or `path` exists and is not a regular file.
pub fn replace_file(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let replacement = Replacement::begin(path)?;
    replacement.file().write_all(contents.as_ref())?;
    replacement.commit()
}

/// A temporary file that is renamed to its destination on commit, so that a crash leaves the old
/// file or the new one, never a mixture. It is removed when dropped without a commit. If the
/// process is killed, the next replacement of the same destination removes it.
///
/// An existing file keeps its permissions, and a symbolic link keeps pointing to it.
#[derive(Debug)]
pub struct Replacement {
    /// Locked while it is open, which distinguishes it from the file of a killed process.
    file: File,
    temporary_path: PathBuf,
    target: PathBuf,
    is_committed: bool,
}

impl Replacement {
    /// Starts an empty file that is to become `path`.
    ///
    /// # Errors
    /// If the directory of `path` is not writable, or `path` exists and is not a regular file.
    pub fn begin(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::create(path.as_ref())
    }

    fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let has_trailing_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        let target = match &existing {
            Some(metadata) if metadata.is_file() => fs::canonicalize(path)?,
            None if path.file_name().is_some() && !has_trailing_separator => path.to_owned(),
            _ => return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a regular file")),
        };
        let (temporary_path, file) = create_temporary_file(&target)?;
        let replacement = Self { file, temporary_path, target, is_committed: false };
        if let Some(metadata) = existing {
            replacement.file.set_permissions(metadata.permissions())?;
        }
        Ok(replacement)
    }

    /// The file to write to.
    #[must_use]
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Renames the file to its destination.
    ///
    /// # Errors
    /// If it cannot be synced to disk or renamed. The old file is then unchanged.
    pub fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        // Some network file systems keep locks per host, so another host can take it for stale.
        if !is_linked_at(&self.file, &self.temporary_path) {
            return Err(io::Error::other("another process removed the temporary file"));
        }
        fs::rename(&self.temporary_path, &self.target)?;
        self.is_committed = true;
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        if !self.is_committed && is_linked_at(&self.file, &self.temporary_path) {
            // After a failure, the next replacement removes the file.
            _ = fs::remove_file(&self.temporary_path);
        }
    }
}

/// Creates and locks a hidden file in the directory of `target`, because renaming is atomic only
/// within one file system.
fn create_temporary_file(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut index = 0_u64;
    loop {
        let mut name = OsString::from(".");
        name.push(target.file_name().unwrap_or_default());
        name.push(format!(".{index}.puzzlekit-tmp"));
        let path = target.with_file_name(name);
        remove_if_stale(&path);
        match File::create_new(&path) {
            Ok(file) => {
                // Another process can take the file for stale before it is locked. Where locking
                // is unsupported, no process takes any file for stale.
                let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
                if !is_taken && is_linked_at(&file, &path) {
                    return Ok((path, file));
                }
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
        index += 1;
    }
}

/// Removes the temporary file at `path` unless a running process holds its lock.
fn remove_if_stale(path: &Path) {
    if path.is_file()
        && let Ok(file) = File::options().write(true).open(path)
        && file.try_lock().is_ok()
        && is_linked_at(&file, path)
    {
        _ = fs::remove_file(path);
    }
}

/// Whether `path` still refers to the open `file`.
fn is_linked_at(file: &File, path: &Path) -> bool {
    let metadata = file.metadata().ok().zip(fs::symlink_metadata(path).ok());
    metadata.is_some_and(|(open, linked)| has_same_inode(&open, &linked).unwrap_or(true))
}

/// `None` on platforms without inode numbers.
pub(crate) fn has_same_inode(left: &Metadata, right: &Metadata) -> Option<bool> {
    #[cfg(unix)]
    let is_same = {
        use std::os::unix::fs::MetadataExt;
        Some((left.dev(), left.ino()) == (right.dev(), right.ino()))
    };
    #[cfg(not(unix))]
    let (is_same, _) = (None, (left, right));
    is_same
}
