//! The puzzles and their labels, read from a file or generated.

use std::collections::HashSet;
use std::fmt::Display;
use std::process::ExitCode;

use anyhow::{anyhow, ensure};
use puzzlekit::{Input, note, progress_bar};
use rayon::prelude::*;
use sudoku_core::{Grid, Record};
use sudoku_gen::{Budget, Grade, Seed, Split, UniquePuzzles};

use crate::labels::{LabelArgs, collect_classes};

pub(crate) struct LabelledPuzzles {
    pub(crate) puzzles: Vec<Puzzle>,
    pub(crate) classes: Vec<String>,
    /// Failure if any record was invalid.
    pub(crate) exit_code: ExitCode,
    source: String,
}

pub(crate) struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) label: String,
    /// The value of the `split` column, if there is one.
    pub(crate) split: Option<Split>,
    pub(crate) line: u64,
}

impl LabelledPuzzles {
    pub(crate) fn read(input: &Input, labels: &LabelArgs) -> anyhow::Result<Self> {
        let mut entries = input.open_with_columns("")?;
        let records: Vec<Record> = entries.by_ref().filter_map(|entry| entry.record).collect();
        let mut labelled = Self::new(entries.name());
        labelled.exit_code = entries.finish()?;
        let first = records.first().ok_or(anyhow!("{}: no valid puzzle", labelled.source))?;
        let column = labels.find_column(first)?;
        let is_split_the_label = column.is_some_and(|name| name.eq_ignore_ascii_case("split"));
        let read_puzzle = |record: &Record| {
            let (shape, expected) = (record.grid().shape(), first.grid().shape());
            ensure!(shape == expected, "this puzzle is {shape}, but the first is {expected}");
            let label = match column {
                Some(column) => labels.read_label(record, column)?,
                None => labels.compute_label(record.grid())?,
            };
            let split = record.column("split").filter(|_| !is_split_the_label);
            let split = split.map(str::parse).transpose()?;
            Ok(Puzzle { grid: record.grid().clone(), label, split, line: record.line() })
        };
        let results: Vec<_> = records.par_iter().map(read_puzzle).collect();
        for (record, result) in records.iter().zip(results) {
            match result {
                Ok(puzzle) => labelled.puzzles.push(puzzle),
                Err(error) => labelled.report_error(record.line(), error),
            }
        }
        labelled.finish(&labels.describe_source(column))
    }

    pub(crate) fn generate(count: u32, labels: &LabelArgs) -> anyhow::Result<Self> {
        let (mut labelled, bar) = (Self::new("new puzzles"), progress_bar(Some(count.into())));
        for (index, grade) in (0..).zip(Grade::ALL) {
            let generator = UniquePuzzles::builder().grade(grade).build()?;
            let indices = 0..(u64::from(count) + index) / 4;
            for puzzle in
                sudoku_gen::puzzles(&generator, Seed(index), indices, &Budget::unlimited())
            {
                let (grid, line) = (puzzle?.clues, labelled.puzzles.len() as u64 + 1);
                let label = labels.compute_label(&grid)?;
                labelled.puzzles.push(Puzzle { grid, label, split: None, line });
                bar.inc(1);
            }
        }
        drop(bar);
        labelled.finish(&labels.describe_source(None))
    }

    pub(crate) fn report_error(&mut self, line: u64, error: impl Display) {
        self.print_note(format_args!("line {line}: {error}"));
        self.exit_code = ExitCode::FAILURE;
    }

    pub(crate) fn print_note(&self, message: impl Display) {
        note(format_args!("{}: {message}", self.source));
    }

    fn new(source: &str) -> Self {
        let (puzzles, classes) = (Vec::new(), Vec::new());
        Self { puzzles, classes, exit_code: ExitCode::SUCCESS, source: source.into() }
    }

    fn finish(mut self, label_source: &str) -> anyhow::Result<Self> {
        let (mut seen, total_count) = (HashSet::new(), self.puzzles.len());
        self.puzzles.retain(|puzzle| seen.insert(puzzle.grid.clone()));
        let count = self.puzzles.len();
        if count < total_count {
            self.print_note(format_args!("dropped {} duplicate puzzles", total_count - count));
        }
        self.print_note(format_args!("{count} puzzles, labelled by {label_source}"));
        self.classes = collect_classes(self.puzzles.iter().map(|puzzle| &puzzle.label))?;
        for class in &self.classes {
            let mut members = self.puzzles.iter().filter(|puzzle| puzzle.label == *class);
            if let (Some(Puzzle { line, .. }), None) = (members.next(), members.nth(1)) {
                self.print_note(format_args!(
                    "line {line}: fewer than 3 puzzles have the label {class:?}"
                ));
            }
        }
        Ok(self)
    }
}
