use std::fmt::Display;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressDrawTarget};
use sudoku_core::{
    Alphabet, Detected, Format, Grid, Problem, ReadError, Reader, Record, Shape, VariantRecord,
};

use crate::source::Source;
use crate::{note, progress_bar};

/// The arguments that name a file of puzzles and say how to read it.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Input {
    /// A file of puzzles, or - for standard input [default: built-in puzzles]
    pub file: Option<PathBuf>,
    /// The input's format, such as line, block, numbers, csv, minizinc or jigsaw [default: detect]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// The input's symbols, such as 1-G, 0-F, A-P or decimal [default: detect]
    #[arg(long)]
    alphabet: Option<Alphabet>,
    /// The height and width of a box, such as 3x2 [default: detect]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    boxes: Option<Shape>,
}

/// One record of the input.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its position in the input, from 0.
    pub index: u64,
    /// The classic puzzle. `None` for a [`variant`](Self::variant), and for a record that is
    /// unreadable, unsupported or has clashing clues, which has been reported.
    pub record: Option<Record>,
    variant: Option<Box<VariantRecord>>,
    is_unsupported: bool,
}

impl Entry {
    /// The record's grid.
    #[inline]
    #[must_use]
    pub fn grid(&self) -> Option<&Grid> {
        self.record.as_ref().map(Record::grid)
    }

    /// The variant puzzle, if the entry is one and [`Puzzles::with_variants`] was called.
    #[inline]
    #[must_use]
    pub fn variant(&self) -> Option<&VariantRecord> {
        self.variant.as_deref()
    }

    /// Whether the entry was reported for a rule that the program does not support.
    #[inline]
    #[must_use]
    pub fn is_unsupported(&self) -> bool {
        self.is_unsupported
    }
}

/// The entries of an input, in order. Bad records are reported on standard error as they pass.
#[derive(Debug)]
pub struct Puzzles {
    reader: Reader<Box<dyn Read>>,
    name: String,
    entry_count: u64,
    has_bad_record: bool,
    validates_clues: bool,
    accepts_variants: bool,
    bar: ProgressBar,
}

impl Input {
    /// The input's path, for `experiment_kit::output::OutputCheck::new`. It is `-` for standard
    /// input, and `None` for built-in puzzles.
    #[must_use]
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Opens the file, standard input, or with no file the text `built_in`.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(&self, built_in: &'static str) -> anyhow::Result<Puzzles> {
        self.open_reader(built_in, Reader::without_columns)
    }

    /// As [`open`](Self::open), but records keep their other columns, and one whose solution
    /// column is wrong is bad.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open_with_columns(&self, built_in: &'static str) -> anyhow::Result<Puzzles> {
        self.open_reader(built_in, |reader| reader)
    }

    fn open_reader(
        &self,
        built_in: &'static str,
        configure: impl FnOnce(Reader<Box<dyn Read>>) -> Reader<Box<dyn Read>>,
    ) -> anyhow::Result<Puzzles> {
        let Source { name, bytes: source, length } = Source::open(self.file.as_deref(), built_in)?;
        // The reader takes 64 KiB at a time, too coarse a measure for a small file.
        let bar = progress_bar(length.filter(|&length| length > 1 << 20));
        bar.set_draw_target(ProgressDrawTarget::hidden());
        let reader = Reader::new(Box::new(bar.wrap_read(source)) as Box<dyn Read>);
        let reader = configure(reader.format(self.from).alphabet(self.alphabet).shape(self.boxes));
        // Rows printed to a terminal already show progress, and a bar would interleave with them.
        if io::stderr().is_terminal() && !io::stdout().is_terminal() {
            show_after_delay(&bar);
        }
        Ok(Puzzles {
            reader,
            name,
            entry_count: 0,
            has_bad_record: false,
            validates_clues: true,
            accepts_variants: false,
            bar,
        })
    }
}

impl Puzzles {
    /// Lets records with clashing clues through, for a caller that finds clashes in its own work
    /// and passes them to [`report`](Self::report).
    #[must_use]
    pub fn unchecked(mut self) -> Self {
        self.validates_clues = false;
        self
    }

    /// Returns variant puzzles through [`Entry::variant`]. Otherwise they are reported as
    /// unsupported.
    #[must_use]
    pub fn with_variants(mut self) -> Self {
        self.accepts_variants = true;
        self
    }

    /// The file's name, `stdin` or `built-in puzzles`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format of the first puzzle.
    pub fn detected(&mut self) -> Option<Detected> {
        self.reader.detected()
    }

    /// Replaces `batch` with up to `size` more entries, fewer if their grids are large, and says
    /// whether there were any.
    pub fn next_batch(&mut self, batch: &mut Vec<Entry>, size: usize) -> bool {
        batch.clear();
        let mut remaining_cell_count = 1_usize << 23;
        while batch.len() < size
            && remaining_cell_count > 0
            && let Some(entry) = self.next()
        {
            let cell_count = entry.grid().map_or(0, |grid| grid.shape().cell_count());
            remaining_cell_count = remaining_cell_count.saturating_sub(cell_count);
            batch.push(entry);
        }
        !batch.is_empty()
    }

    /// Reports a record that the program cannot use, and makes the exit status 1. The message
    /// should start with the record's line.
    #[cold]
    pub fn report(&mut self, message: impl Display) {
        self.has_bad_record = true;
        self.bar.suspend(|| note(format_args!("{}: {message}", self.name)));
    }

    /// The entry for `error`, which is reported unless it stands for a valid, requested variant.
    #[cold]
    fn build_failed_entry(&mut self, index: u64, error: ReadError) -> Entry {
        let mut entry = Entry { index, record: None, variant: None, is_unsupported: false };
        let variant = if self.accepts_variants { error.into_variant() } else { Err(error) };
        match variant {
            Ok(record) => match record.variant().validate() {
                Ok(()) => entry.variant = Some(record.into()),
                Err(violation) => self.report(format_args!("line {}: {violation}", record.line())),
            },
            Err(error) => {
                entry.is_unsupported =
                    matches!(error.problem(), Problem::Variant | Problem::UnsupportedRule(_));
                match error.problem() {
                    Problem::TransposedBoxes { transposed, .. } => {
                        let (rows, columns) = (transposed.box_rows(), transposed.box_columns());
                        self.report(format_args!("{error} or with --boxes {rows}x{columns}"));
                    }
                    _ if entry.is_unsupported => {
                        self.report(format_args!("{error} (status: unsupported)"))
                    }
                    _ => self.report(error),
                }
            }
        }
        entry
    }

    /// The program's exit status: 1 if any record was bad.
    ///
    /// # Errors
    /// If the input held no record at all.
    pub fn finish(self) -> anyhow::Result<ExitCode> {
        self.bar.finish_and_clear();
        ensure!(self.entry_count > 0, "{}: no puzzle found", self.name);
        Ok(if self.has_bad_record { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

impl Iterator for Puzzles {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let (result, index) = (self.reader.next()?, self.entry_count);
        self.entry_count += 1;
        if index < 1024 || index.is_multiple_of(1024) {
            self.bar.set_message(format!("({} read)", self.entry_count));
        }
        let record = match result {
            Ok(record) if !self.validates_clues => Some(record),
            Ok(record) => {
                record.validate().map_err(|error| self.report(error)).ok().map(|()| record)
            }
            Err(error) => return Some(self.build_failed_entry(index, error)),
        };
        Some(Entry { index, record, variant: None, is_unsupported: false })
    }
}

/// Shows a hidden bar once the work has lasted long enough to need one.
fn show_after_delay(bar: &ProgressBar) {
    let bar = bar.downgrade();
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(300));
        if let Some(bar) = bar.upgrade().filter(|bar| !bar.is_finished()) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD_SHORT_CLASH: &str = "..3..2.44...21..\n..3..2.44...21.\n33..............\n";

    #[test]
    fn bad_records_keep_their_index_and_set_exit_status() {
        let open = || Input::default().open(GOOD_SHORT_CLASH).unwrap();
        let get_status = |entry: Entry| (entry.index, entry.record.is_some());
        let mut puzzles = open();
        assert!(puzzles.by_ref().map(get_status).eq([(0, true), (1, false), (2, false)]));
        assert_eq!(puzzles.finish().unwrap(), ExitCode::FAILURE);
        assert!(open().unchecked().map(get_status).eq([(0, true), (1, false), (2, true)]));
    }

    #[test]
    fn variants_are_unsupported_unless_requested() {
        let open = || {
            Input::default()
                .open(".AntiKnight.~R1C1_5\n.AntiKing.DutchFlatmates\n.AntiKing.~R3C3_5~R4C4_5")
                .unwrap()
        };
        let get_status = |entry: Entry| {
            assert!(entry.record.is_none());
            (entry.variant().is_some(), entry.is_unsupported())
        };
        let mut puzzles = open();
        assert!(puzzles.by_ref().map(get_status).eq([(false, true); 3]));
        assert_eq!(puzzles.finish().unwrap(), ExitCode::FAILURE);
        let expected = [(true, false), (false, true), (false, false)];
        assert!(open().with_variants().map(get_status).eq(expected));
    }

    #[test]
    fn batches_cover_the_input() {
        let (mut puzzles, mut batch) =
            (Input::default().open(GOOD_SHORT_CLASH).unwrap(), Vec::new());
        let sizes = std::iter::from_fn(|| puzzles.next_batch(&mut batch, 2).then_some(batch.len()));
        assert!(sizes.eq([2, 1]));
    }

    #[test]
    fn missing_or_empty_input_is_an_error() {
        let missing = Input { file: Some("no such file".into()), ..Input::default() };
        assert_eq!(missing.open("").unwrap_err().to_string(), "cannot open no such file");
        let mut empty = Input::default().open("# nothing\n").unwrap();
        assert!(empty.next().is_none());
        assert_eq!(empty.finish().unwrap_err().to_string(), "built-in puzzles: no puzzle found");
    }
}
