//! What the example programs share: their input, their CSV output, and how they end. Applications
//! depend on the crates under `crates/` instead.
//!
//! ```
//! use std::process::ExitCode;
//!
//! use clap::Parser;
//! use puzzlekit::{Csv, Input};
//!
//! #[derive(Parser)]
//! struct Args {
//!     #[command(flatten)]
//!     input: Input,
//! }
//!
//! let status = puzzlekit::run(|| {
//!     let mut puzzles = Args::parse_from(["count"]).input.open("..3..2.44...21..")?;
//!     let mut csv = Csv::stdout(["index", "clues"]);
//!     for entry in &mut puzzles {
//!         csv.number(entry.index).optional(entry.grid().map(|grid| grid.clue_count())).end_row()?;
//!     }
//!     csv.finish()?;
//!     puzzles.finish()
//! });
//! assert_eq!(status, ExitCode::SUCCESS);
//! ```

#[cfg(all(doctest, feature = "generation"))]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(feature = "selection")]
mod campaign;
mod csv;
#[cfg(feature = "puzzles")]
mod cubes;
mod input;
mod process;
mod solver_names;
mod source;
mod threads;
mod timeout;

pub use self::csv::Csv;
#[cfg(feature = "selection")]
pub use campaign::run_campaign;
#[cfg(feature = "puzzles")]
pub use cubes::read_cubes;
pub use input::{Entry, Input, Puzzles};
pub use process::{note, progress_bar, run, stdout};
pub use solver_names::solver_by_name;
pub use threads::Threads;
pub use timeout::{Timeout, seconds};
