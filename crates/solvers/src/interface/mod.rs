//! The traits that every method implements, and their input and output types.

pub mod conformance;
pub(crate) mod outcome;
pub(crate) mod parallel;
pub(crate) mod problem;
pub(crate) mod resumable;
pub(crate) mod solution_count;
pub(crate) mod solver;
pub(crate) mod uniqueness;
