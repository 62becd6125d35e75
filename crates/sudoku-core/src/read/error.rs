use std::{fmt, io};

use super::record::VariantRecord;
use crate::{Alphabet, Cell, ParseVariantError, Shape, ShapeError};

/// The longest line that [`Reader`](crate::Reader) accepts: 8 MiB, which holds every candidate of
/// the largest grid.
pub const MAX_LINE_BYTES: usize = 8 << 20;

/// A line is split into at most one token more than this, which bounds its memory.
pub(super) const MAX_TOKENS: usize = 1 << 16;

/// A record, or the error in its position.
pub(super) type ReadResult = Result<super::record::Record, ReadError>;

/// A record or a file that cannot be read: where, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: u64,
    column: Option<usize>,
    field: Option<String>,
    problem: Problem,
    /// The record behind [`Problem::Variant`].
    variant: Option<VariantRecord>,
}

impl ReadError {
    pub(super) fn new(line: u64, problem: impl Into<Problem>) -> Self {
        let problem = problem.into();
        Self(Box::new(Details { line, column: None, field: None, problem, variant: None }))
    }

    /// The error that stands for `record` wherever a classic grid is expected.
    pub(super) fn from_variant(record: VariantRecord) -> Self {
        let mut error = Self::new(record.line(), Problem::Variant);
        error.0.variant = Some(record);
        error
    }

    pub(super) fn variant_mut(&mut self) -> &mut Option<VariantRecord> {
        &mut self.0.variant
    }

    /// Whether the record is a variant, which may be unsupported or malformed.
    pub(super) fn is_variant(&self) -> bool {
        use Problem::{InvalidVariant, UnsupportedRule, Variant};
        matches!(self.problem(), Variant | UnsupportedRule(_) | InvalidVariant(_))
    }

    pub(super) fn with_column(mut self, column: usize) -> Self {
        self.0.column = Some(column);
        self
    }

    pub(super) fn with_field(mut self, name: &str) -> Self {
        self.0.field = Some(truncate_text(name));
        self
    }

    /// The variant that [`Problem::Variant`] stands for.
    ///
    /// # Errors
    /// Returns `self` for any other problem.
    pub fn into_variant(mut self) -> Result<VariantRecord, Self> {
        self.0.variant.take().ok_or(self)
    }

    /// The line, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The character of the line, or of the [`field`](Self::field), counted from 1. `None` when
    /// the error has no single position, as with a missing row.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The name of the CSV column or JSON member that holds the error.
    #[must_use]
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// The cause.
    #[must_use]
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if matches!(self.problem(), Problem::Rows { .. }) {
            f.write_str("grid starting at ")?;
        }
        write!(f, "line {}", self.line())?;
        match (self.field(), self.column()) {
            (Some(field), Some(column)) => {
                write!(f, ", column {}, character {column}", field.escape_debug())
            }
            (Some(field), None) => write!(f, ", column {}", field.escape_debug()),
            (None, Some(column)) => write!(f, ", column {column}"),
            (None, None) => Ok(()),
        }?;
        write!(f, ": {}", self.problem())
    }
}

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Problem {
    /// The input is empty, or holds only comments.
    #[error("no puzzle found")]
    Empty,
    /// The input is in no known format. Holds the start of its first line.
    #[error("no puzzle found; the input begins {0:?}")]
    NoPuzzle(String),
    /// One puzzle was asked for.
    #[error("a second puzzle starts here, but only one is expected")]
    SecondPuzzle,
    /// A table has none of its columns named or filled like puzzles. Holds the headers.
    #[error("no puzzle column among the headers {0:?}; name one \"puzzle\"")]
    NoPuzzleColumn(Vec<String>),
    /// A line or a row is of the wrong length.
    #[error("{}{found} cells, {expected} expected", if *found > MAX_TOKENS { "at least " } else { "" })]
    Cells { found: usize, expected: usize },
    /// A line has the length of another size than the file's.
    #[error(
        "{found} cells, {expected} expected; to change size within a file, put the line \
         \"# boxes {}x{}\" first", other.box_rows(), other.box_columns()
    )]
    OtherSize { found: usize, expected: usize, other: Shape },
    /// A field of digits alone is too short.
    #[error(
        "{found} cells, {expected} expected; leading zeros may have been lost in a spreadsheet"
    )]
    LeadingZeros { found: usize, expected: usize },
    /// A field holds a floating-point number.
    #[error("{0:?} is not a puzzle: a spreadsheet turned it into a number; save it as text")]
    Float(String),
    /// A grid has too few or too many rows.
    #[error("{found} row{}, {expected} expected", if *found == 1 { "" } else { "s" })]
    Rows { found: usize, expected: usize },
    /// A run of grids with no separators, too long to buffer, is not a whole number of grids.
    #[error(
        "the rows from line {from} on are not a multiple of {side}, so grids read from them may be \
         shifted; put a blank line between grids to find the row that is missing or extra"
    )]
    UnevenRun { from: u64, side: usize },
    /// A line among one-line puzzles is text. Holds its start.
    #[error("{0:?} is text, not a puzzle; put # before a title or a note")]
    Text(String),
    /// A stated size, such as `order 4` or `n = 16`, disagrees with the cells.
    #[error("{size} needs {expected} cells; {found} found")]
    StatedSize { size: String, expected: usize, found: usize },
    /// Blanks were left as spaces, so that the columns cannot be told.
    #[error("too few cells; write . or 0 for each blank, not a space")]
    SpacesAsBlanks,
    /// A character is neither a digit nor a blank.
    #[error(
        "character {found:?} (U+{:04X}) is not a cell; {}", u32::from(*found),
        format_symbol_hint(*found, *alphabet, *side)
    )]
    Symbol { found: char, alphabet: Alphabet, side: usize },
    /// A number is out of range.
    #[error("{cell} has value {value}, outside the range 1-{side}")]
    Value { cell: Cell, value: String, side: usize },
    /// `0` may be a blank or a digit.
    #[error(
        "{} occur, so '0' is neither clearly a blank nor a digit; state the alphabet",
        match last {
            Some(last) => format!("'0', {last:?} and {blank:?} all"),
            None => format!("'0' and {blank:?} both"),
        }
    )]
    MixedAlphabets { last: Option<char>, blank: char },
    /// The alphabet has too few symbols.
    #[error("alphabet {alphabet} is too small for side {side}; use decimal numbers")]
    SmallAlphabet { alphabet: Alphabet, side: usize },
    /// In the 729-character form, a digit is in another digit's slot.
    #[error("{cell} has {found:?} in the slot of {slot}")]
    Slot { cell: Cell, found: char, slot: usize },
    /// There is no grid of this side.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A quote or a bracket has no end.
    #[error("{0:?} is never closed")]
    Unclosed(char),
    /// A line is past [`MAX_LINE_BYTES`]. If no line end follows soon,
    /// the rest of the input is left unread.
    #[error(
        "the line is longer than the limit of {} bytes{}", MAX_LINE_BYTES,
        if *stopped { "; reading stopped" } else { "" }
    )]
    LongLine { stopped: bool },
    /// A program printed a status, such as `Puzzle has no solution.`, instead of a grid.
    #[error("{0:?} stands in the position of a puzzle")]
    StatusLine(String),
    /// The file's clues clash under the `default` boxes and fit the `transposed` ones.
    #[error(
        "clues in this file clash under the default {0}x{1} boxes and fit {2}x{3} boxes; state \
         the boxes, as with the line \"# boxes {2}x{3}\"",
        default.box_rows(), default.box_columns(), transposed.box_rows(), transposed.box_columns()
    )]
    TransposedBoxes { default: Shape, transposed: Shape },
    /// The input is in a recognized format that is not read.
    #[error("the input is {name}, which is not supported; {remedy}")]
    UnsupportedFormat { name: &'static str, remedy: &'static str },
    /// The input's format needs a Cargo feature that is disabled.
    #[error("the input is {name}, which needs the feature `{feature}` of sudoku-core")]
    MissingFeature { name: &'static str, feature: &'static str },
    /// The text violates the grammar of its format.
    #[error("invalid {format}: {message}")]
    Syntax { format: &'static str, message: String },
    /// The record is a variant, which only
    /// [`Reader::with_variants`](crate::Reader::with_variants) returns.
    #[error("the puzzle has variant rules, but only classic Sudoku is supported here")]
    Variant,
    /// The record is a variant with a rule that is not implemented. Holds the rule's name.
    #[error("the rule {0:?} is not supported")]
    UnsupportedRule(String),
    /// The record is a malformed variant.
    #[error(transparent)]
    InvalidVariant(ParseVariantError),
    /// The source failed, and reading stopped.
    #[error("{message}")]
    Io { kind: io::ErrorKind, message: String },
}

fn format_symbol_hint(found: char, alphabet: Alphabet, side: usize) -> String {
    if found == '…' {
        return "an editor may have made it from three dots, so type them again".to_owned();
    }
    let range = alphabet.range(side);
    let zero = if alphabet == Alphabet::FromZero { "" } else { " 0" };
    format!("allowed symbols are {range}, and .{zero} _ * - for a blank")
}

/// The start of a text, short enough to quote in a message.
pub(super) fn truncate_text(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
