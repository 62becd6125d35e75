//! Sudoku grids of any box shape, from 4×4 to 128×128, and the files that people keep them in.
//!
//! ```
//! use sudoku_core::{Cell, Digit, Format, Grid};
//!
//! let mut grid: Grid = "
//!     . . | 3 .
//!     . 2 | . 4
//!     ----+----
//!     4 . | . .
//!     2 1 | . ."
//!     .parse()?;
//! assert_eq!(grid.to_string(), "..3..2.44...21..");
//! assert_eq!(grid.to_text(Format::Numbers), "0 0 3 0\n0 2 0 4\n4 0 0 0\n2 1 0 0\n");
//!
//! grid.set(Cell::new(0, 0), Digit::new(3))?;
//! let clash = grid.validate().unwrap_err();
//! assert_eq!(clash.to_string(), "digit 3 is in both r1c1 and r1c3, in the same row");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Hold a puzzle or pencil marks | [`Grid`], [`Candidates`] |
//! | Name their parts | [`Shape`], [`Cell`], [`Unit`], [`Digit`], [`DigitSet`] |
//! | Check the rules | [`Grid::validate`], [`Grid::clashes`], [`Grid::check_solution`] |
//! | Hold a variant: killer, jigsaw, thermometers and more | [`Variant`], [`Rules`], [`Constraint`] |
//! | Read one puzzle, or a file of them | [`str::parse`], [`Reader`] |
//! | Write them | [`Grid::to_text`], [`Writer`], [`Cnf`] |
//! | Apply a symmetry, or compare puzzles up to symmetry | [`Symmetry`], [`Grid::canonical`] |
//! | Draw a puzzle or a hint | [`Svg`] |
//!
//! Solving is in the `sudoku-solvers` crate.
//!
//! # Features
//!
//! - `json` (default) reads JSON, JSON Lines, ipuz, f-puzzles and SudokuMaker, through serde_json.
//! - `xml` (default) reads OpenSudoku files, through quick-xml.
//! - `serde` implements that crate's traits for grids, candidates, their parts, variants and
//!   [`Symmetry`]. A grid is its one-line text.
//!
//! Without its feature, a format is refused by name.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod alphabet;
mod candidates;
mod canonical;
mod cell;
mod cnf;
mod digit;
mod digit_set;
mod escaped;
mod format;
mod grid;
mod read;
mod rules;
#[cfg(feature = "serde")]
mod serialization;
mod shape;
mod svg;
mod symmetry;
mod text;
mod unit;
mod validation;
mod variant_formats;
mod write;

pub use alphabet::Alphabet;
pub use candidates::Candidates;
pub use canonical::CanonicalError;
pub use cell::Cell;
pub use cnf::Cnf;
pub use digit::Digit;
pub use digit_set::{DigitSet, Digits};
pub use escaped::Escaped;
pub use format::{Format, UnknownName};
pub use grid::{Grid, GridError};
pub use read::{
    AnyRecord, Detected, MAX_LINE_BYTES, Problem, ReadError, Reader, Record, RecordError,
    VariantRecord,
};
pub use rules::{
    Automaton, Constraint, CustomConstraint, Direction, Edge, IndexingKind, Metadata, PairTable,
    Regions, Rules, RulesBuilder, RulesError, RulesErrorKind, Transition, Variant, Violation,
};
pub use shape::{Shape, ShapeError};
pub use svg::{Link, Role, Svg};
pub use symmetry::{ShapeMismatch, Symmetry};
pub use unit::Unit;
pub use validation::{Clash, Invalid};
pub use variant_formats::{ParseVariantError, VariantCnf, WriteVariantError};
pub use write::{MINIZINC_MODEL, Writer};
