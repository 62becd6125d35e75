//! The streaming reader.
//!
//! ```text
//! line_buffer -> detection -> csv, structured or text parser -> record_queue -> Reader
//! ```
//!
//! `detection` selects a parser from the start of the input. The parser of free text then detects
//! the layout of each record. Every parser accounts for every line: it is part of a record, a
//! comment, a frame, a title that could not be cells, or an error.

mod cells;
mod column_names;
mod csv;
mod detection;
mod error;
mod field;
mod free_text;
mod json;
mod line_buffer;
mod line_sink;
mod lookahead;
mod options;
mod parser;
mod record;
mod record_queue;
mod solution;
mod structured;
mod text;

use std::fmt;
use std::io::Read;

pub(crate) use cells::fast_path::{parse_9x9, parse_numbers};
pub(crate) use cells::notation::NO_CANDIDATES;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
pub use error::{MAX_LINE_BYTES, Problem, ReadError};
use line_buffer::{LineBuffer, LineExtent};
use parser::Parser;
pub use record::{AnyRecord, Record, VariantRecord};
pub use record_queue::Detected;
pub use solution::RecordError;

use crate::{Alphabet, Format, Shape};

/// An iterator over the puzzles of a file in any [`Format`], in memory that does not grow with it.
///
/// A bad record is an `Err` in its position, and those after it still load. Clashing clues are no
/// error here: [`Record::validate`] is a second step. A variant puzzle is an error unless it is
/// requested through [`with_variants`](Self::with_variants). The reader does its own buffering.
///
/// ```
/// use sudoku_core::{Format, Reader};
///
/// let file = "level;puzzle\neasy;..3..2.44...21..\nhard;..3..2.44...21.\n";
/// let mut reader = Reader::new(file.as_bytes());
/// assert_eq!(reader.detected().unwrap().format, Format::Csv);
///
/// let first = reader.next().unwrap()?;
/// assert_eq!((first.grid().clue_count(), first.column("level")), (6, Some("easy")));
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 3, column puzzle, character 16: 15 cells, 16 expected");
/// # Ok::<(), sudoku_core::ReadError>(())
/// ```
///
/// # Accepted input
///
/// - UTF-8, or UTF-16 with a byte-order mark; LF, CRLF or CR; blank lines and `#` comments.
/// - `.`, `_`, `*`, `-`, `?` or `·` for a blank; `0` and `X` where they are not digits; `-1`,
///   `null`, `None` or `nan` among numbers; an empty field; a space inside a frame. Letters in
///   either case, and whole numbers printed as floats.
/// - On a line: one or more grids, an id before them, `/` between rows, and a comment after them.
///   Also a URL, a HoDoKu library line or a Solo game id.
/// - In a block: ASCII or Unicode frames, which set the box shape; blank lines between bands; row
///   and column labels; SadMan's sections; a forum's markers on pencil marks.
/// - An array literal in Python, NumPy, C, Java or Rust.
/// - In CSV: commas, semicolons, tabs or bars; titles above the header; quoted fields; empty rows.
/// - JSON, JSON Lines, ipuz, OpenSudoku, MiniZinc data and Lloyd–Amos instances.
///
/// In free text the layout is detected for each record, so layouts can be mixed, with titles
/// between them. Text that could be cells is never skipped, and no cell is dropped, borrowed or
/// shifted. A line such as `# boxes 3x2` or `# boxes 4x4 alphabet 0-F` applies to what follows.
pub struct Reader<R> {
    parser: Parser,
    input: LineBuffer<DecodeReaderBytes<R, Vec<u8>>>,
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything. For text in memory, pass `text.as_bytes()`.
    pub fn new(source: R) -> Self {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { parser: Parser::new(), input: LineBuffer::new(decoder) }
    }

    /// States the format. Like the other settings, it applies only before the first record.
    #[must_use]
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.parser.options.format = format.into();
        self
    }

    /// States the alphabet.
    #[must_use]
    pub fn alphabet(mut self, alphabet: impl Into<Option<Alphabet>>) -> Self {
        self.parser.options.alphabet = alphabet.into();
        self
    }

    /// States the box shape, which overrides any frame in the file.
    #[must_use]
    pub fn shape(mut self, shape: impl Into<Option<Shape>>) -> Self {
        self.parser.options.shape = shape.into();
        self
    }

    /// Leaves [`Record::columns`] empty. A 9×9 line or CSV row then needs no allocation.
    #[must_use]
    pub fn without_columns(mut self) -> Self {
        self.parser.options.keeps_columns = false;
        self
    }

    /// The remaining records, variants included.
    ///
    /// ```
    /// use sudoku_core::{AnyRecord, Problem, Reader};
    ///
    /// let file = ".AntiKnight.~R1C1_5\n".as_bytes();
    /// assert_eq!(Reader::new(file).single().unwrap_err().problem(), &Problem::Variant);
    ///
    /// let record = Reader::new(file).with_variants().next().unwrap()?;
    /// let AnyRecord::Variant(record) = record else { panic!("a variant is expected") };
    /// assert_eq!(record.variant().givens().clue_count(), 1);
    /// # Ok::<(), sudoku_core::ReadError>(())
    /// ```
    pub fn with_variants(self) -> impl Iterator<Item = Result<AnyRecord, ReadError>> {
        self.map(|result| match result {
            Ok(record) => Ok(AnyRecord::Classic(record)),
            Err(error) => error.into_variant().map(AnyRecord::Variant),
        })
    }

    /// The format of the first readable puzzle, reading ahead if necessary. `None` if there is no
    /// such puzzle near the start.
    pub fn detected(&mut self) -> Option<Detected> {
        self.parser.detect_format(&mut self.input)
    }

    /// The input's only record.
    ///
    /// # Errors
    /// If there is none, or it is bad, or another follows.
    pub fn single(mut self) -> Result<Record, ReadError> {
        self.parser.read_single(&mut self.input)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(fast_path) = self.parser.fast_path
            && let LineExtent::Line { end, next } = self.input.find_line(0)
            && let Some(grid) = fast_path.parse(&self.input.buffered()[..end])
        {
            let record = Record::new(self.input.line_number(), grid, Alphabet::FromOne);
            self.input.consume_line(next);
            return Some(Ok(record));
        }
        self.parser.read_next(&mut self.input)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let detected = self.parser.queue.detected;
        f.debug_struct("Reader").field("detected", &detected).finish_non_exhaustive()
    }
}
