//! Results as CSV or as text.

use std::io::{BufWriter, StdoutLock, Write};

use puzzlekit::{Csv, Entry};
use sudoku_core::{Format, Record, Writer};

use crate::row::Row;

pub(crate) struct Output {
    csv: Option<Csv>,
    text: BufWriter<StdoutLock<'static>>,
    has_candidates: bool,
    has_conflict: bool,
}

impl Output {
    pub(crate) fn new(is_csv: bool, has_candidates: bool, has_conflict: bool) -> Self {
        let mut header = vec!["index", "status", "solution"];
        header.extend(has_candidates.then_some("candidates"));
        header.extend(has_conflict.then_some("conflict"));
        let csv = is_csv.then(|| Csv::stdout(header));
        Self { csv, text: puzzlekit::stdout(), has_candidates, has_conflict }
    }

    #[inline]
    pub(crate) fn write_row(
        &mut self,
        entry: &Entry,
        status: &str,
        row: Option<&Row>,
    ) -> anyhow::Result<()> {
        let (solution, candidates, conflict) = match row {
            Some(Row::Solved { solution, candidates, .. }) => {
                (Some(solution), candidates.as_deref(), None)
            }
            Some(Row::Unsolvable { conflict }) => (None, None, conflict.as_deref()),
            _ => (None, None, None),
        };
        if let Some(csv) = &mut self.csv {
            csv.number(entry.index).text(status).grid(solution);
            if self.has_candidates {
                // Any earlier line is a comment that names the box shape.
                let text = candidates.map(|candidates| candidates.to_text(Format::Line));
                csv.optional(text.as_ref().and_then(|text| text.lines().last()));
            }
            if self.has_conflict {
                csv.optional(conflict);
            }
            return Ok(csv.end_row()?);
        }
        writeln!(self.text, "# puzzle {}: {}", entry.index, status.replace('_', " "))?;
        for line in conflict.into_iter().flat_map(str::lines) {
            writeln!(self.text, "# conflict: {line}")?;
        }
        let alphabet = entry.record.as_ref().map(Record::alphabet);
        // A variant's regions need not be boxes.
        let grid_format = if entry.variant().is_some() { Format::Block } else { Format::Boxed };
        if let Some(candidates) = candidates {
            Writer::new(&mut self.text, Format::Candidates)
                .alphabet(alphabet)
                .write_candidates(candidates)?;
        } else if let Some(solution) = solution {
            Writer::new(&mut self.text, grid_format).alphabet(alphabet).write(solution)?;
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        self.csv.map(Csv::finish).transpose()?;
        Ok(self.text.flush()?)
    }
}
