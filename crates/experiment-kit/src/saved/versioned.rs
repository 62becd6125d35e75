use std::fs;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::SavedError;
use super::finite;
use super::replace::replace_file;

/// A value that can be kept in a versioned file.
///
/// ```
/// use experiment_kit::saved::{Saved, SavedError};
///
/// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Line {
///     slope: f64,
/// }
///
/// impl Saved for Line {
///     const KIND: &'static str = "line";
///     const VERSION: u32 = 1;
/// }
///
/// let text = Line { slope: 0.1 }.to_saved_string()?;
/// assert_eq!(Line::from_saved_str(&text)?, Line { slope: 0.1 });
/// assert!(matches!(Line::from_saved_str(&text[..20]), Err(SavedError::Truncated)));
/// # Ok::<(), SavedError>(())
/// ```
pub trait Saved: Serialize + DeserializeOwned {
    /// What the file holds. Files of another kind are refused.
    const KIND: &'static str;
    /// The version of the layout that is written. Newer files are refused.
    const VERSION: u32;
    /// The oldest version that [`migrate`](Self::migrate) upgrades. Older files are refused.
    const OLDEST_VERSION: u32 = Self::VERSION;

    /// Upgrades the `content` of a file from `version` to `version + 1`. Loading calls it for each
    /// version from the file's up to [`VERSION`](Self::VERSION).
    ///
    /// ```
    /// use experiment_kit::saved::{Saved, Value};
    ///
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Line {
    ///     slope: f64,
    ///     intercept: f64,
    /// }
    ///
    /// impl Saved for Line {
    ///     const KIND: &'static str = "line";
    ///     const VERSION: u32 = 2;
    ///     const OLDEST_VERSION: u32 = 1;
    ///
    ///     fn migrate(_version: u32, content: &mut Value) -> Result<(), String> {
    ///         let fields = content.as_object_mut().ok_or("`content` must be an object")?;
    ///         fields.insert("intercept".into(), 0.0.into());
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let line = Line::from_saved_str(r#"{"kind":"line","version":1,"content":{"slope":0.5}}"#)?;
    /// assert_eq!((line.slope, line.intercept), (0.5, 0.0));
    /// # Ok::<(), experiment_kit::saved::SavedError>(())
    /// ```
    ///
    /// # Errors
    /// If `content` is not valid for `version`. The default rejects every version.
    fn migrate(version: u32, content: &mut Value) -> Result<(), String> {
        _ = content;
        Err(format!("no migration from version {version}"))
    }

    /// Checks what the type system cannot, such as lengths that must agree. It runs on every
    /// value that is saved or loaded, so an edited file cannot cause a panic later.
    ///
    /// # Errors
    /// What is wrong with the value.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    /// The text that [`save`](Self::save) writes.
    ///
    /// # Errors
    /// [`SavedError::Unsavable`] if the value could not be loaded again.
    fn to_saved_string(&self) -> Result<String, SavedError> {
        let unsavable = |reason: String| SavedError::Unsavable { reason };
        finite::check_finite(self).map_err(|error| unsavable(error.to_string()))?;
        let envelope = Envelope { kind: Self::KIND, version: Self::VERSION, content: self };
        let text = serde_json::to_string(&envelope).map_err(|e| unsavable(e.to_string()))? + "\n";
        // The reader has limits that the writer lacks, such as depth. Meet them now, while the
        // value still exists and the last good file has not been replaced.
        Self::from_saved_str(&text).map_err(|error| unsavable(error.to_string()))?;
        Ok(text)
    }

    /// Reads the text of a saved file, such as a model shipped with `include_str!`.
    ///
    /// # Errors
    /// If `text` is truncated, of another kind or version, or damaged.
    fn from_saved_str(text: &str) -> Result<Self, SavedError> {
        decode(text.as_bytes())
    }

    /// Writes the value to `path`. A crash leaves the old file or the new one, never a mixture.
    ///
    /// # Errors
    /// [`SavedError::File`], with `path` and the cause.
    fn save(&self, path: impl AsRef<Path>) -> Result<(), SavedError> {
        let path = path.as_ref();
        let write = || Ok(replace_file(path, self.to_saved_string()?)?);
        write().map_err(|cause: SavedError| cause.in_file(path))
    }

    /// Reads the file at `path`.
    ///
    /// # Errors
    /// [`SavedError::File`], with `path` and the cause.
    fn load(path: impl AsRef<Path>) -> Result<Self, SavedError> {
        let path = path.as_ref();
        let read = || decode(&fs::read(path)?);
        read().map_err(|cause| cause.in_file(path))
    }
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    kind: &'a str,
    version: u32,
    content: &'a T,
}

#[derive(Deserialize)]
struct Header {
    kind: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Body<T> {
    content: T,
}

/// Checks the `kind` and `version` of a JSON object, whatever else it holds. It is for files that
/// cannot be [`Saved`] whole, such as a log whose first line is its header.
///
/// # Errors
/// If `json` is truncated, lacks those fields, or they differ from `kind` and `version`.
pub fn check_header(json: &[u8], kind: &'static str, version: u32) -> Result<(), SavedError> {
    read_version(json, kind, version..=version).map(drop)
}

fn read_version(
    json: &[u8],
    kind: &'static str,
    supported: RangeInclusive<u32>,
) -> Result<u32, SavedError> {
    let header: Header = serde_json::from_slice(json).map_err(|error| {
        // While skipping, serde_json calls a number that is cut short invalid. Reading the values
        // tells the two apart.
        match serde_json::from_slice::<Value>(json) {
            Err(error) if error.is_eof() => SavedError::Truncated,
            _ => SavedError::Foreign { expected: kind, reason: error.to_string() },
        }
    })?;
    if header.kind != kind {
        return Err(SavedError::WrongKind { expected: kind, found: header.kind });
    }
    if !supported.contains(&header.version) {
        let (found, supported) = (header.version, *supported.end());
        return Err(SavedError::WrongVersion { found, supported });
    }
    Ok(header.version)
}

/// Reads the header first, so that a file of another kind or version is not reported as damaged.
fn decode<T: Saved>(json: &[u8]) -> Result<T, SavedError> {
    let version = read_version(json, T::KIND, T::OLDEST_VERSION..=T::VERSION)?;
    let damaged = |reason| SavedError::Damaged { reason };
    let migrated =
        (version < T::VERSION).then(|| run_migrations(json, version..T::VERSION, T::migrate));
    let migrated = migrated.transpose().map_err(damaged)?;
    let body: Body<T> = serde_json::from_slice(migrated.as_deref().unwrap_or(json))
        .map_err(|error| damaged(format!("{error} (or it was saved from another type)")))?;
    body.content.check().map_err(damaged)?;
    Ok(body.content)
}

/// Returns text, not a `Value`: deserializing an `f32` from a `Value` rounds twice, and would
/// instantiate every `Deserialize` implementation a second time.
fn run_migrations(
    json: &[u8],
    versions: Range<u32>,
    migrate: fn(u32, &mut Value) -> Result<(), String>,
) -> Result<Vec<u8>, String> {
    let mut body: Body<Value> = serde_json::from_slice(json).map_err(|error| error.to_string())?;
    for version in versions {
        migrate(version, &mut body.content)?;
    }
    serde_json::to_vec(&body).map_err(|error| error.to_string())
}
