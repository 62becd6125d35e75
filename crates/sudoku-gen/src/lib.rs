//! Seeded generators of Sudoku grids, puzzles with constraints, data sets and booklets.
//!
//! A daily puzzle, the same for every player on every platform:
//!
//! ```
//! use sudoku_gen::{Budget, ClueSymmetry, Generator, Level, Seed, UniquePuzzles};
//!
//! let daily = UniquePuzzles::builder().level(Level::Medium).symmetry(ClueSymmetry::Rotate180).build()?;
//! let (year, month, day) = (2027, 1, 2);
//! let puzzle = daily.generate(Seed(42), year * 10_000 + month * 100 + day, &Budget::unlimited())?;
//! assert_eq!(sudoku_features::rate(&puzzle.clues)?.level(), Level::Medium);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To make | Use |
//! |---|---|
//! | Puzzles with one solution, under constraints | [`Builder`], [`Request`] |
//! | Many from any [`Generator`], quickly | [`puzzles`] |
//! | Labelled rows, CSV or NumPy arrays | [`DataSet`] |
//! | Pages to print | [`Booklet`] |
//! | A full grid | [`full_grid()`] |
//! | The papers' puzzles | [`Wang`], [`Lewis`], [`LewisSuite`] |
//!
//! # Stability
//!
//! Puzzle `i` of a seed depends on the request, the seed and `i`, and not on threads, SIMD width or
//! the puzzles made before it. Golden tests pin this, and a release that changes it says so in the
//! changelog. A time limit can turn a puzzle into an error, but never into another puzzle.
//!
//! # Features
//!
//! `parallel` (default) makes runs and data sets on rayon's threads. `clap` derives command-line
//! options for [`Request`], and compiles clap. No ML library is compiled.
//!
//! # Papers
//!
//! - Sheng-Wei Wang, *A Dataset of Sudoku Puzzles With Difficulty Metrics Experienced by Human
//!   Players*: [`Wang`] is its generator, in one pass.
//! - Rajwardhan Kumar, *Algorithm Selection using Machine Learning for Sudoku Puzzles* (diploma
//!   thesis, TU Wien, 2021): [`LewisSuite`] is its set of boards, from the generator [`Lewis`].

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod batch;
mod booklet;
mod builder;
mod clue_removal;
mod clue_symmetry;
mod cycle_swap;
mod data_set;
mod full_grid;
mod generator;
mod lewis;
mod local_search;
mod request;
mod search_state;
mod specification;
mod symmetry_hash;
mod target;
mod target_distance;
mod unique;
mod unsolvable;
mod wang;

pub use batch::{puzzles, stop_if_unreachable};
pub use booklet::{Booklet, Paper, UnknownPaper};
pub use builder::{BuildError, Builder};
pub use clue_symmetry::{ClueSymmetry, UnknownSymmetry};
pub use data_set::{DataSet, DataSetError, Row, Split, Summary, UnknownSplit};
pub use experiment_kit::{Budget, Seed, Shard};
pub use full_grid::full_grid;
pub use generator::{GenerateError, Generator, Puzzle};
pub use lewis::{Board, Lewis, LewisSuite};
pub use request::{ParseRangeError, Request, parse_range};
pub use solvers::human::Technique;
pub use sudoku_features::{Grade, Level};
pub use symmetry_hash::symmetry_hash;
pub use unique::UniquePuzzles;
pub use wang::Wang;
