//! What running and judging any method needs.
//!
//! ```
//! use experiment_kit::{Budget, Stop};
//!
//! let mut meter = Budget::unlimited().steps(100).start();
//! assert_eq!(meter.spend(100), Ok(()));
//! assert_eq!(meter.spend(1), Err(Stop::Steps));
//! ```
//!
//! | To | Use | Feature | It compiles |
//! |---|---|---|---|
//! | limit a run, or watch it | [`Budget`] | | |
//! | repeat a run, or share it among machines | [`Seed`], [`Shard`] | | |
//! | validate a parameter, or parse a name | [`check_range`], [`find_by_name`] | | |
//! | validate output paths, and replace a file atomically | [`output`], [`saved::replace_file`] | | |
//! | read and write tables | `csv` | `csv` | csv, encoding_rs |
//! | keep a model in a versioned file | `saved` | `saved` | serde, serde_json |
//! | split data, and judge predictions | `statistics` | `statistics` | serde |
//! | draw charts as SVG | `plots` | `plots` | plotters |
//! | run another program within a budget | `process` | `process` | |
//! | read an installed solver's status lines and exit code | `program` | `process` | |
//!
//! No feature is on by default.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod budget;
#[cfg(feature = "csv")]
pub mod csv;
mod names;
pub mod output;
#[cfg(feature = "plots")]
pub mod plots;
#[cfg(feature = "process")]
pub mod process;
#[cfg(feature = "process")]
pub mod program;
mod range;
pub mod saved;
mod seed;
mod shard;
#[cfg(feature = "statistics")]
pub mod statistics;

pub use budget::{BatchedMeter, Budget, Meter, Progress, SharedMeter, Stop};
pub use names::{find_by_name, format_unknown_name};
pub use range::{RangeError, check_positive, check_range};
pub use seed::{Seed, SeededRng};
pub use shard::{BadShard, Shard};
