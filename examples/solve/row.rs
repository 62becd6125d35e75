//! The result for one record, and its status.

use puzzlekit::{Entry, Puzzles, note};
use solvers::{Capability, GaveUp, Outcome, Uniqueness};
use sudoku_core::{Candidates, Grid, Record, VariantRecord};

pub(crate) enum Row {
    Solved { status: &'static str, solution: Grid, candidates: Option<Box<Candidates>> },
    Unsolvable { conflict: Option<String> },
    GaveUp(GaveUp),
}

impl From<Outcome> for Row {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved(solution) => {
                Self::Solved { status: "solved", solution, candidates: None }
            }
            Outcome::Unsolvable => Self::Unsolvable { conflict: None },
            Outcome::GaveUp(reason) => Self::GaveUp(reason),
        }
    }
}

impl From<Uniqueness> for Row {
    fn from(uniqueness: Uniqueness) -> Self {
        match uniqueness {
            Uniqueness::Unique(solution) => {
                Self::Solved { status: "unique", solution, candidates: None }
            }
            Uniqueness::Multiple(solution) => {
                Self::Solved { status: "multiple", solution, candidates: None }
            }
            Uniqueness::Unsolvable => Self::Unsolvable { conflict: None },
            Uniqueness::GaveUp(reason) => Self::GaveUp(reason),
        }
    }
}

/// Returns the status of `entry`, and reports its cause on standard error where there is one. `row`
/// is `None` for a record that could not be read.
#[inline]
pub(crate) fn report_status(
    entry: &Entry,
    row: Option<&Row>,
    puzzles: &mut Puzzles,
) -> &'static str {
    match row {
        Some(Row::Solved { status, .. }) => {
            if let Some(record) = entry.variant()
                && record.variant().metadata().may_omit_rules()
                && *status != "unique"
            {
                let message = "rules that are only in its prose or drawings were not applied";
                note(format_args!("{}: line {}: {message}", puzzles.name(), record.line()));
            }
            status
        }
        Some(row) => report_unsolved(entry, row, puzzles),
        None if entry.is_unsupported() => "unsupported",
        None => "invalid",
    }
}

fn report_unsolved(entry: &Entry, row: &Row, puzzles: &mut Puzzles) -> &'static str {
    if let Some(Err(error)) = entry.record.as_ref().map(Record::validate) {
        puzzles.report(error);
        return "invalid";
    }
    let Row::GaveUp(reason) = row else { return "unsolvable" };
    let line = entry.record.as_ref().map(Record::line).or(entry.variant().map(VariantRecord::line));
    let line = line.unwrap_or_default();
    if matches!(reason, GaveUp::Failed(_) | GaveUp::Unsupported(_)) {
        puzzles.report(format_args!("line {line}: {reason}"));
    } else {
        note(format_args!("{}: line {line}: gave up: {reason}", puzzles.name()));
    }
    if *reason == GaveUp::Unsupported(Capability::VariantRules) { "unsupported" } else { "gave_up" }
}
