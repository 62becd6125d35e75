//! One cross-validation of a selector, with feature importance and run-time predictions.

#[cfg(feature = "plots")]
mod files;
mod results;

pub use results::Report;
