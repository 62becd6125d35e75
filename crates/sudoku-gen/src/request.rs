//! Constraints as plain data, for command lines and settings.

use std::ops::Bound;
use std::str::FromStr;

use solvers::human::Technique;
use sudoku_core::{Shape, ShapeError};
use sudoku_features::{Grade, Level};

use crate::builder::Builder;
use crate::clue_symmetry::ClueSymmetry;

type Bounds<T> = (Bound<T>, Bound<T>);

/// The optional settings of a [`Builder`] as fields. With the feature `clap` they are also
/// command-line options.
///
/// ```
/// let mut request = sudoku_gen::Request::default();
/// request.side = Some(6);
/// request.clues = Some(sudoku_gen::parse_range("12..14")?);
/// assert_eq!(request.to_builder()?.build()?.shape().side(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Request {
    /// The number of rows; 9 by default
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub side: Option<usize>,
    /// The height and width of a box, such as 3x2, instead of the usual ones for the side
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROWSxCOLUMNS", conflicts_with = "side"))]
    pub boxes: Option<Shape>,
    /// QQWing's grade: simple, easy, intermediate or expert
    #[cfg_attr(feature = "clap", arg(long))]
    pub grade: Option<Grade>,
    /// A range of human difficulty, such as 0.8..1.2 or 2..
    #[cfg_attr(feature = "clap", arg(long, value_name = "LO..HI", value_parser = parse_range::<f64>))]
    pub difficulty: Option<Bounds<f64>>,
    /// A level of human difficulty: beginner, easy, medium, hard, expert or extreme
    #[cfg_attr(feature = "clap", arg(long))]
    pub level: Option<Level>,
    /// A symmetry of the clues, such as rotate180; an unknown name lists them all
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub symmetry: Option<ClueSymmetry>,
    /// A number of clues, or an inclusive range such as 28..32
    #[cfg_attr(feature = "clap", arg(long, value_name = "LO..HI", value_parser = parse_range::<usize>))]
    pub clues: Option<Bounds<usize>>,
    /// Leave no redundant clue
    #[cfg_attr(feature = "clap", arg(long))]
    pub minimal: bool,
    /// A technique that solving must require, such as x-wing
    #[cfg_attr(feature = "clap", arg(long, value_name = "TECHNIQUE"))]
    pub needs: Option<Technique>,
    /// The hardest technique allowed
    #[cfg_attr(feature = "clap", arg(long, value_name = "TECHNIQUE"))]
    pub hardest: Option<Technique>,
}

impl Request {
    /// `boxes` if it is set, or else the usual shape for `side`.
    ///
    /// # Errors
    /// If `side` has no box shape.
    pub fn shape(&self) -> Result<Shape, ShapeError> {
        self.boxes.map_or_else(|| Shape::from_side(self.side.unwrap_or(9)), Ok)
    }

    /// A builder with every field that is set.
    ///
    /// # Errors
    /// If `side` has no box shape.
    pub fn to_builder(&self) -> Result<Builder, ShapeError> {
        let mut builder = Builder::default().shape(self.shape()?).minimal(self.minimal);
        builder = self.grade.into_iter().fold(builder, Builder::grade);
        builder = self.difficulty.into_iter().fold(builder, Builder::difficulty);
        builder = self.level.into_iter().fold(builder, Builder::level);
        builder = self.symmetry.into_iter().fold(builder, Builder::symmetry);
        builder = self.clues.into_iter().fold(builder, Builder::clues);
        builder = self.needs.into_iter().fold(builder, Builder::needs);
        Ok(self.hardest.into_iter().fold(builder, Builder::hardest))
    }
}

/// Text that [`parse_range`] rejects.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number or LO..HI with either end optional, got {0:?}")]
pub struct ParseRangeError(String);

/// Parses `LO..HI`, `LO..=HI`, `LO..`, `..HI` or a single value. Both ends are inclusive.
///
/// # Errors
/// If an end of `text` does not parse as `T`.
pub fn parse_range<T: FromStr>(text: &str) -> Result<(Bound<T>, Bound<T>), ParseRangeError> {
    let parse_bound = |bound: &str| match bound.trim() {
        "" => Some(Bound::Unbounded),
        value => value.parse().ok().map(Bound::Included),
    };
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    // `1...5` could end at 5 or at 0.5.
    let bounds = parse_bound(low).zip(parse_bound(high.strip_prefix('=').unwrap_or(high)));
    bounds.filter(|_| !text.contains("...")).ok_or_else(|| ParseRangeError(text.to_owned()))
}
