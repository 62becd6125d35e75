//! The writer of every format.

mod cells;

use std::io::{self, Write};

use cells::{CellTexts, append, append_slots, has_default_boxes};
pub(crate) use cells::{format_boxes, format_line};
use experiment_kit::csv;

use crate::{Alphabet, Candidates, Cnf, Format, Grid, Reader, Record, Shape, Variant};

/// A MiniZinc model for the data that [`Format::MiniZinc`] writes. It prints the solution as one
/// line of numbers, in reading order.
pub const MINIZINC_MODEL: &str = include_str!("sudoku.mzn");

/// Writes puzzles in one [`Format`], so that [`Reader`] gives them back.
///
/// Where a reader could not tell the boxes or the alphabet, a comment such as `# boxes 3x2` comes
/// first. Each puzzle is one write, so give a file a [`BufWriter`](io::BufWriter).
///
/// ```
/// use sudoku_core::{Format, Grid, Writer};
///
/// let puzzle: Grid = "..3..2.44...21..".parse()?;
/// let mut writer = Writer::new(Vec::new(), Format::Csv);
/// writer.write(&puzzle)?;
/// assert_eq!(writer.finish()?, b"index,side,puzzle\n0,4,..3..2.44...21..\n");
/// assert_eq!(puzzle.to_text(Format::Block), "..3.\n.2.4\n4...\n21..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    alphabet: Option<Alphabet>,
    /// How many records have been written or skipped.
    index: u64,
    has_puzzle: bool,
    /// The shape and alphabet of the last classic puzzle, and whether it had pencil marks.
    context: Option<(Shape, Alphabet, bool)>,
    /// Whether the CSV header has a `boxes` column; `None` before it is written.
    has_boxes_column: Option<bool>,
    buffer: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Puzzle<'a> {
    Grid(&'a Grid),
    Candidates(&'a Candidates),
}

impl Puzzle<'_> {
    fn shape(self) -> Shape {
        match self {
            Self::Grid(grid) => grid.shape(),
            Self::Candidates(candidates) => candidates.shape(),
        }
    }
}

impl<W: Write> Writer<W> {
    /// A writer that writes digits as `1-9A-Z`, or as numbers past side 35.
    pub fn new(output: W, format: Format) -> Self {
        let buffer = Vec::new();
        Self {
            output,
            format,
            alphabet: None,
            index: 0,
            has_puzzle: false,
            context: None,
            has_boxes_column: None,
            buffer,
        }
    }

    /// Sets the alphabet of lines, blocks and pencil marks, for the grids that it covers.
    #[must_use]
    pub fn alphabet(mut self, alphabet: impl Into<Option<Alphabet>>) -> Self {
        self.alphabet = alphabet.into();
        self
    }

    /// Writes a grid. [`Format::Candidates`] gets the candidates that its clues leave.
    ///
    /// # Errors
    /// If the output fails; and with [`io::ErrorKind::InvalidInput`] if the format cannot hold
    /// `grid`: it is only read, or it is [`Format::Dimacs`] and already has a puzzle.
    pub fn write(&mut self, grid: &Grid) -> io::Result<()> {
        self.write_puzzle(Puzzle::Grid(grid), None)
    }

    /// Writes pencil marks: on one line for [`Format::Line`] and [`Format::Csv`] (729 characters
    /// at 9×9), as a grid for the block formats, and as clauses for [`Format::Dimacs`].
    ///
    /// # Errors
    /// As [`write`](Self::write); and for [`Format::MiniZinc`], which cannot hold them.
    pub fn write_candidates(&mut self, candidates: &Candidates) -> io::Result<()> {
        self.write_puzzle(Puzzle::Candidates(candidates), None)
    }

    /// Writes a record's grid or pencil marks, in the alphabet that was read unless one is set.
    ///
    /// # Errors
    /// As [`write_candidates`](Self::write_candidates).
    pub fn write_record(&mut self, record: &Record) -> io::Result<()> {
        let puzzle = record.candidates().map_or(Puzzle::Grid(record.grid()), Puzzle::Candidates);
        self.write_puzzle(puzzle, Some(record.alphabet()))
    }

    /// Writes a variant: as an ISS string for [`Format::Iss`] and [`Format::Csv`], as a link for
    /// [`Format::FPuzzles`], and as clauses for [`Format::Dimacs`].
    ///
    /// # Errors
    /// As [`write`](Self::write); and with [`io::ErrorKind::InvalidInput`] if the format would lose
    /// a rule of `variant`.
    pub fn write_variant(&mut self, variant: &Variant) -> io::Result<()> {
        let format = match self.format {
            Format::Dimacs if self.has_puzzle => return Err(refuse(SECOND_CNF)),
            Format::Csv => Format::Iss,
            format @ (Format::Iss | Format::FPuzzles | Format::Dimacs) => format,
            _ if variant.is_classic() && variant.has_candidate_restrictions() => {
                return self.write_candidates(&variant.to_candidates());
            }
            _ if variant.is_classic() => return self.write(variant.givens()),
            format => {
                let formats = "iss, fpuzzles, csv or dimacs";
                return Err(refuse(format!(
                    "the format {format} would lose the variant's rules; use {formats}"
                )));
            }
        };
        let text = variant.to_text(format).map_err(refuse)?;
        self.buffer.clear();
        if self.format == Format::Csv {
            let side = variant.givens().shape().side().to_string();
            let fields = [&*self.index.to_string(), &side, &text, ""];
            let field_count = 3 + usize::from(self.append_csv_header(false));
            self.buffer.extend(csv::to_bytes(&fields[..field_count], [[""; 0]; 0]));
        } else {
            // Adjacent lines of one item each would read back as one multi-line string.
            let is_one_item = format == Format::Iss && text.matches('.').count() < 2;
            let separator = if is_one_item && self.has_puzzle { "\n" } else { "" };
            // A line with only a `Shape` item continues up to a blank line.
            let terminator = if is_one_item && text.starts_with(".Shape~") { "\n\n" } else { "\n" };
            append(&mut self.buffer, format_args!("{separator}{}{terminator}", text.trim_end()));
        }
        self.write_buffer()
    }

    /// Keeps the index of a bad record: a row with only its index in CSV, and a comment elsewhere.
    ///
    /// # Errors
    /// If the output fails.
    pub fn skip(&mut self) -> io::Result<()> {
        self.buffer.clear();
        let index = self.index;
        let comment_prefix = match self.format {
            Format::Csv => None,
            Format::MiniZinc => Some('%'),
            Format::Dimacs => Some('c'),
            _ => Some('#'),
        };
        if let Some(prefix) = comment_prefix {
            append(&mut self.buffer, format_args!("{prefix} record {index} is left out\n"));
        } else {
            let last = if self.append_csv_header(false) { "," } else { "" };
            append(&mut self.buffer, format_args!("{index},,{last}\n"));
        }
        self.index += 1;
        self.output.write_all(&self.buffer)
    }

    /// Flushes the output and returns it. A CSV file with no rows still gets its header.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Csv {
            self.buffer.clear();
            self.append_csv_header(false);
            self.output.write_all(&self.buffer)?;
        }
        self.output.flush()?;
        Ok(self.output)
    }

    fn write_puzzle(
        &mut self,
        puzzle: Puzzle<'_>,
        input_alphabet: Option<Alphabet>,
    ) -> io::Result<()> {
        let shape = puzzle.shape();
        let alphabet = self.select_alphabet(shape, input_alphabet);
        let context = (shape, alphabet, matches!(puzzle, Puzzle::Candidates(_)));
        self.buffer.clear();
        match (self.format, puzzle) {
            (Format::Dimacs, _) if self.has_puzzle => return Err(refuse(SECOND_CNF)),
            (Format::Dimacs, Puzzle::Grid(grid)) => {
                Cnf::from(grid).write_dimacs(&mut self.output)?
            }
            (Format::Dimacs, Puzzle::Candidates(candidates)) => {
                Cnf::from(candidates).write_dimacs(&mut self.output)?;
            }
            (Format::MiniZinc, Puzzle::Candidates(_)) => {
                return Err(refuse("the format minizinc holds clues, not pencil marks"));
            }
            (Format::MiniZinc, Puzzle::Grid(grid)) => self.append_minizinc(grid),
            (Format::Csv, _) => self.append_csv_row(puzzle, alphabet),
            (Format::Iss | Format::FPuzzles, _) => {
                let variant = match puzzle {
                    Puzzle::Grid(grid) => Variant::try_from(grid),
                    Puzzle::Candidates(candidates) => Variant::try_from(candidates),
                };
                return self.write_variant(&variant.map_err(refuse)?);
            }
            (format, _) if !Format::ALL.contains(&format) => {
                return Err(refuse(format!("the format {format} can be read but not written")));
            }
            (format, _) => {
                append_cells(puzzle, format, alphabet, &mut self.buffer);
                if self.has_puzzle && format != Format::Line {
                    self.output.write_all(b"\n")?;
                }
                if self.context.map_or_else(|| !self.is_detectable(context), |last| last != context)
                {
                    self.write_directive(shape, alphabet)?;
                }
            }
        }
        self.context = Some(context);
        self.write_buffer()
    }

    fn write_buffer(&mut self) -> io::Result<()> {
        (self.has_puzzle, self.index) = (true, self.index + 1);
        self.output.write_all(&self.buffer)
    }

    fn select_alphabet(&self, shape: Shape, input_alphabet: Option<Alphabet>) -> Alphabet {
        let mut choices =
            self.alphabet.into_iter().chain(input_alphabet).chain([Alphabet::FromOne]);
        let alphabet = choices.find(|alphabet| alphabet.covers(shape.side()));
        match alphabet.filter(|_| !matches!(self.format, Format::Numbers | Format::Csv)) {
            None | Some(Alphabet::Decimal) if shape.side() > 9 => Alphabet::Decimal,
            None | Some(Alphabet::Decimal) => Alphabet::FromOne,
            Some(alphabet) => alphabet,
        }
    }

    fn write_directive(&mut self, shape: Shape, alphabet: Alphabet) -> io::Result<()> {
        write!(self.output, "# boxes {}", format_boxes(shape))?;
        match alphabet {
            Alphabet::FromOne if shape.side() <= 9 => writeln!(self.output),
            Alphabet::Decimal => writeln!(self.output, " alphabet {alphabet}"),
            _ => writeln!(self.output, " alphabet {}", alphabet.range(shape.side())),
        }
    }

    /// Whether a reader with no settings detects the shape and alphabet of the buffered text.
    fn is_detectable(&self, context: (Shape, Alphabet, bool)) -> bool {
        let (shape, alphabet, has_candidates) = context;
        let is_framed = has_candidates || matches!(self.format, Format::Boxed | Format::Candidates);
        context == (Shape::NINE, Alphabet::FromOne, false) && self.format != Format::Candidates
            || (is_framed || has_default_boxes(shape)) && reads_back(&self.buffer, shape, alphabet)
    }

    /// Appends the header if it has not been written, and returns whether it has a `boxes` column.
    fn append_csv_header(&mut self, with_boxes: bool) -> bool {
        *self.has_boxes_column.get_or_insert_with(|| {
            let last = if with_boxes { ",boxes" } else { "" };
            append(&mut self.buffer, format_args!("index,side,puzzle{last}\n"));
            with_boxes
        })
    }

    /// Numbers and grids need no quoting or escaping, so they are copied into the buffer.
    fn append_csv_row(&mut self, puzzle: Puzzle<'_>, alphabet: Alphabet) {
        let shape = puzzle.shape();
        let is_default = shape == Shape::NINE || has_default_boxes(shape);
        let has_boxes_column = self.append_csv_header(!is_default);
        append(&mut self.buffer, format_args!("{},{},", self.index, shape.side()));
        append_cells(puzzle, Format::Line, alphabet, &mut self.buffer);
        if has_boxes_column || !is_default {
            let separator = if has_boxes_column { "," } else { " # boxes " };
            self.buffer.pop();
            append(&mut self.buffer, format_args!("{separator}{}\n", format_boxes(shape)));
        }
    }

    /// Names must differ within a file, so those after the first puzzle's carry its index.
    fn append_minizinc(&mut self, grid: &Grid) {
        let (shape, output) = (grid.shape(), &mut self.buffer);
        let suffix = if self.has_puzzle { format!("_{}", self.index) } else { String::new() };
        append(output, format_args!("n{suffix} = {};\n", shape.side()));
        append(output, format_args!("box_rows{suffix} = {};\n", shape.box_rows()));
        append(output, format_args!("box_columns{suffix} = {};\n", shape.box_columns()));
        append(output, format_args!("puzzle{suffix} = array2d(1..n{suffix}, 1..n{suffix}, ["));
        let width = get_number_width(shape);
        for (index, value) in grid.values().iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            let gap = if index % shape.side() == 0 { "\n  " } else { " " };
            append(output, format_args!("{comma}{gap}{value:width$}"));
        }
        output.extend(b"\n]);\n");
    }
}

fn get_number_width(shape: Shape) -> usize {
    shape.side().ilog10() as usize + 1
}

/// Appends a puzzle in one of the formats that are plain rows of cells.
fn append_cells(puzzle: Puzzle<'_>, format: Format, alphabet: Alphabet, output: &mut Vec<u8>) {
    let shape = puzzle.shape();
    let (is_decimal, is_default) = (alphabet == Alphabet::Decimal, alphabet == Alphabet::FromOne);
    match (puzzle, format) {
        (Puzzle::Candidates(candidates), Format::Line) if shape == Shape::NINE && is_default => {
            append_slots(candidates, output);
            output.push(b'\n');
        }
        (Puzzle::Candidates(candidates), Format::Line) => {
            CellTexts::from_candidates(candidates, alphabet).append_lines(
                shape.cell_count(),
                " ",
                0,
                output,
            );
        }
        (Puzzle::Candidates(candidates), _) => {
            CellTexts::from_candidates(candidates, alphabet).append_framed(false, output)
        }
        (Puzzle::Grid(grid), Format::Candidates) => {
            CellTexts::from_candidates(&grid.into(), alphabet).append_framed(false, output);
        }
        (Puzzle::Grid(grid), Format::Line) if is_decimal || is_default && shape.side() <= 9 => {
            grid.write_field(output);
            output.push(b'\n');
        }
        (Puzzle::Grid(grid), Format::Boxed) => {
            CellTexts::from_grid(grid, alphabet, b'.').append_framed(true, output)
        }
        (Puzzle::Grid(grid), _) if is_decimal || format == Format::Numbers => {
            CellTexts::from_grid(grid, alphabet, b'0').append_lines(
                shape.side(),
                " ",
                get_number_width(shape),
                output,
            );
        }
        (Puzzle::Grid(grid), _) => {
            let row_length = if format == Format::Line { shape.cell_count() } else { shape.side() };
            CellTexts::from_grid(grid, alphabet, b'.').append_lines(row_length, "", 0, output);
        }
    }
}

const SECOND_CNF: &str = "the format dimacs holds one puzzle";

/// The error for a puzzle that the format cannot hold.
fn refuse(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}

fn reads_back(text: &[u8], shape: Shape, alphabet: Alphabet) -> bool {
    let mut records = Reader::new(text);
    let is_same = |record: Record| (record.grid().shape(), record.alphabet()) == (shape, alphabet);
    records.next().is_some_and(|record| record.is_ok_and(is_same)) && records.next().is_none()
}

fn to_text(puzzle: Puzzle<'_>, format: Format) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    match writer.write_puzzle(puzzle, None) {
        Ok(()) => String::from_utf8_lossy(&writer.output).into_owned(),
        // A line holds every puzzle.
        Err(_) => to_text(puzzle, Format::Line),
    }
}

impl Grid {
    /// The text of a file that holds this grid alone. If `format` cannot hold it, the text is in
    /// [`Format::Line`]; [`Writer`] returns an error instead, and has more settings.
    #[must_use]
    pub fn to_text(&self, format: Format) -> String {
        to_text(Puzzle::Grid(self), format)
    }
}

impl Candidates {
    /// The text of a file that holds these pencil marks alone. [`Format::MiniZinc`] keeps only
    /// the filled cells.
    #[must_use]
    pub fn to_text(&self, format: Format) -> String {
        match format {
            Format::MiniZinc => self.to_grid().to_text(format),
            _ => to_text(Puzzle::Candidates(self), format),
        }
    }
}
