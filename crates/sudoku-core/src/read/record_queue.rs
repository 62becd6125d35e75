//! Parsed records on their way to the caller. Some checks compare neighbouring records, so the
//! queue delays those that need one.

use std::collections::VecDeque;
use std::{fmt, mem};

use super::error::{Problem, ReadError, ReadResult};
use super::record::{PendingCheck, Record};
use crate::{Alphabet, Format, Grid, Shape};

/// How many records decide the orientation of rectangular boxes.
const ORIENTATION_SAMPLE_COUNT: usize = 256;

/// The format of the first puzzle that a [`Reader`](crate::Reader) found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detected {
    /// The layout.
    pub format: Format,
    /// The symbols.
    pub alphabet: Alphabet,
    /// The side. `None` in a format where each puzzle states its own.
    pub side: Option<usize>,
}

impl fmt::Display for Detected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} format", self.format)?;
        self.side.map_or(Ok(()), |side| {
            write!(f, ", {side}x{side}, symbols {}", self.alphabet.range(side))
        })
    }
}

#[derive(Default)]
pub(super) struct RecordQueue {
    pub(super) detected: Option<Detected>,
    /// Turns the check of the box orientation off, for a caller that parses one grid.
    pub(super) assumes_default_boxes: bool,
    /// Passes records through, for a parser whose results go to another queue.
    is_unchecked: bool,
    /// Keeps the last record in the queue, since a labelled solution may follow it.
    pub(super) retains_last_record: bool,
    /// Whether the next record has a label such as `Solution:`.
    pub(super) follows_solution_label: bool,
    /// Whether a labelled solution becomes a column of its puzzle.
    pub(super) keeps_columns: bool,
    has_output: bool,
    ready: VecDeque<ReadResult>,
    /// Records that wait for `pending_check`, and those that follow them.
    delayed: Vec<ReadResult>,
    pending_check: PendingCheck,
    /// The last default shape that was checked, and whether the file transposes it.
    orientation: Option<(Shape, bool)>,
}

impl RecordQueue {
    pub(super) fn unchecked() -> Self {
        Self { is_unchecked: true, ..Self::default() }
    }

    pub(super) fn extend(&mut self, results: Vec<ReadResult>) {
        for result in results {
            let has_candidates = result.as_ref().is_ok_and(|record| record.candidates().is_some());
            self.push(if has_candidates { Format::Candidates } else { Format::Line }, result);
        }
    }

    pub(super) fn pop(&mut self) -> Option<ReadResult> {
        if self.retains_last_record && self.len() == 1 {
            return None;
        }
        self.ready.pop_front()
    }

    pub(super) fn len(&self) -> usize {
        self.ready.len() + self.delayed.len()
    }

    /// Whether anything has been pushed.
    pub(super) fn has_output(&self) -> bool {
        self.has_output
    }

    /// Sets the detected format to one whose puzzles state their own size, unless it is set.
    pub(super) fn set_format(&mut self, format: Format) {
        self.detected.get_or_insert(Detected { format, alphabet: Alphabet::Decimal, side: None });
    }

    pub(super) fn push_error(&mut self, error: ReadError) {
        self.push(Format::Line, Err(error));
    }

    pub(super) fn push(&mut self, format: Format, mut result: ReadResult) {
        if mem::take(&mut self.follows_solution_label) && self.merge_solution(&result) {
            return;
        }
        self.has_output = true;
        let mut check = PendingCheck::None;
        match &mut result {
            Ok(record) => {
                let (alphabet, side) = (record.alphabet(), Some(record.grid().shape().side()));
                self.detected.get_or_insert(Detected { format, alphabet, side });
                check = record.pending_check;
            }
            Err(error) if *error.problem() == Problem::Variant => self.set_format(format),
            Err(_) => {}
        }
        if self.pending_check == PendingCheck::Clipboard {
            self.merge_clipboard(&result);
        }
        if self.pending_check == PendingCheck::None && !self.is_unchecked {
            self.pending_check = check;
        }
        let is_decided = |(shape, _)| result.as_ref().is_ok_and(|r| r.grid().shape() == shape);
        if self.pending_check == PendingCheck::None {
            self.ready.push_back(result);
        } else {
            let is_decided = self.delayed.is_empty() && self.orientation.is_some_and(is_decided);
            self.delayed.push(result);
            if is_decided || self.delayed.len() >= ORIENTATION_SAMPLE_COUNT {
                self.flush();
            }
        }
    }

    /// Makes `next` the solution of the last record if it completes that, and returns whether it did.
    fn merge_solution(&mut self, next: &ReadResult) -> bool {
        let previous = self.delayed.last_mut().or(self.ready.back_mut());
        let (Ok(solution), Some(Ok(puzzle))) = (next, previous) else { return false };
        let is_solution =
            solution.grid().is_full() && !puzzle.grid().is_full() && solution.extends(puzzle);
        if is_solution && self.keeps_columns {
            puzzle.add_solution(solution.grid());
        }
        is_solution
    }

    /// Simple Sudoku copies the givens, the position and the pencil marks of one puzzle. Only the
    /// pencil marks are kept, since they include the rest.
    fn merge_clipboard(&mut self, next: &ReadResult) {
        let previous = self.delayed.last().and_then(|result| result.as_ref().ok());
        let pair = next.as_ref().ok().zip(previous);
        match pair.filter(|(next, previous)| next.extends(previous)) {
            Some((next, _)) if next.candidates().is_some() => self.delayed.clear(),
            Some((next, _))
                if next.pending_check == PendingCheck::Clipboard && self.delayed.len() == 1 =>
            {
                return;
            }
            _ => {}
        }
        self.flush();
    }

    /// Releases the delayed records.
    pub(super) fn flush(&mut self) {
        self.pending_check = PendingCheck::None;
        let delayed = mem::take(&mut self.delayed);
        let needs_check = |record: &Record| record.pending_check == PendingCheck::BoxOrientation;
        for result in &delayed {
            let mut result = result.clone();
            if let Ok(record) = &result
                && needs_check(record)
                && !self.assumes_default_boxes
            {
                let default = record.grid().shape();
                if self.orientation.is_none_or(|(shape, _)| shape != default) {
                    let sample = delayed.iter().flatten().filter(|record| needs_check(record));
                    self.orientation = Some((default, is_transposed(default, sample)));
                }
                if self.orientation == Some((default, true)) {
                    let problem =
                        Problem::TransposedBoxes { default, transposed: transpose(default) };
                    result = Err(ReadError::new(record.line(), problem));
                }
            }
            if let Ok(record) = &mut result {
                record.pending_check = PendingCheck::None;
            }
            self.ready.push_back(result);
        }
    }
}

fn transpose(shape: Shape) -> Shape {
    Shape::new(shape.box_columns(), shape.box_rows()).unwrap_or(shape)
}

/// Whether more of the `records` fit the transpose of `default` than fit `default`.
fn is_transposed<'a>(default: Shape, records: impl Iterator<Item = &'a Record>) -> bool {
    let score = |record: &Record| {
        let fits = |shape| {
            Grid::from_values(shape, record.grid().values()).is_ok_and(|g| g.validate().is_ok())
        };
        i32::from(fits(transpose(default))) - i32::from(fits(default))
    };
    records.map(score).sum::<i32>() > 0
}
