//! Hashes of the inputs of a run: the instance, the solver's command, and the files that they name.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use experiment_kit::Seed;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::program::find_executable;

/// FNV-1a with a final mix. Logs store its output, so unlike `DefaultHasher` it must never change.
struct StableHasher(u64);

impl StableHasher {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn update(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn finish(self) -> String {
        format!("{:016x}", Seed(self.0).child(0).0)
    }
}

impl Write for StableHasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn hash_bytes(bytes: &[u8]) -> String {
    let mut hasher = StableHasher::new();
    hasher.update(bytes);
    hasher.finish()
}

/// The hash of the contents of `path`, or `None` if it is not a readable regular file.
fn hash_file(path: &Path) -> Option<String> {
    // `/dev/stdin` and its aliases resolve to a different file in each process.
    if path.starts_with("/dev/fd")
        || path.starts_with("/proc")
        || path.parent() == Some("/dev".as_ref())
        || !path.is_file()
    {
        return None;
    }
    let mut hasher = StableHasher::new();
    io::copy(&mut File::open(path).ok()?, &mut hasher).ok()?;
    Some(hasher.finish())
}

/// The state of a solver's command, or of the files that an instance names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    /// The hash of the program's name and arguments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) command: Option<String>,
    /// Each file's hash by its path as written. `None` marks a file that the solver writes.
    pub(super) files: BTreeMap<String, Option<String>>,
}

impl Fingerprint {
    /// Covers the words of `command`, its executable, and each file that is an argument or follows
    /// an argument's `=`.
    pub(super) fn from_command(command: &[OsString]) -> Self {
        let words: Vec<&[u8]> = command.iter().map(|word| word.as_encoded_bytes()).collect();
        let mut fingerprint =
            Self { command: Some(hash_bytes(&words.join(&0))), ..Self::default() };
        let Some((program, arguments)) = command.split_first() else { return fingerprint };
        for argument in arguments {
            let text = argument.to_string_lossy();
            fingerprint.add_file(&text, argument.as_ref());
            if let Some((_, value)) = text.split_once('=') {
                fingerprint.add_file(value, value.as_ref());
            }
        }
        if let Ok(executable) = find_executable(program) {
            fingerprint.add_file(&program.to_string_lossy(), &executable);
        }
        fingerprint
    }

    /// Covers each file whose path is a string in the instance's `json`.
    pub(super) fn from_instance(json: &str) -> Self {
        let mut fingerprint = Self::default();
        let mut pending = Vec::from_iter(serde_json::from_str::<Value>(json));
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => fingerprint.add_file(&text, text.as_ref()),
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => pending.extend(fields.into_values()),
                _ => {}
            }
        }
        fingerprint
    }

    fn add_file(&mut self, key: &str, path: &Path) {
        if let Some(hash) = hash_file(path) {
            self.files.insert(key.to_owned(), Some(hash));
        }
    }

    /// Marks as an output each file that a run created or modified. `after_run` is the state that
    /// the run left.
    pub(super) fn mark_outputs(&mut self, after_run: Self) {
        for (path, hash) in after_run.files {
            if self.files.get(&path) != Some(&hash) {
                self.files.insert(path, None);
            }
        }
    }
}
