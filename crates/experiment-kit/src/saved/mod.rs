//! Atomic file replacement and, with the feature `saved`, versioned files for models and
//! checkpoints.
//!
//! A versioned file is one JSON object, `{"kind": …, "version": …, "content": …}`. Floats come back
//! bit for bit. JSON has no NaN or infinity, so a value that holds one is refused when it is saved.

#[cfg(feature = "saved")]
mod error;
#[cfg(feature = "saved")]
mod finite;
mod replace;
#[cfg(feature = "saved")]
mod versioned;

#[cfg(feature = "saved")]
pub use error::SavedError;
pub(crate) use replace::has_same_inode;
pub use replace::{Replacement, replace_file};
#[cfg(feature = "saved")]
pub use serde_json::Value;
#[cfg(feature = "saved")]
pub use versioned::{Saved, check_header};

#[cfg(all(test, feature = "saved"))]
mod tests;
