//! Tests of the public API.

mod arbitrary;
mod bad_input;
mod canonical;
mod cnf;
mod documents;
mod layouts;
mod program_formats;
mod round_trip;
mod samples;
#[cfg(feature = "serde")]
mod serialization;
mod svg;
mod symmetry;
mod types;
mod variants;
