//! Parses grids that have one row a line.
//!
//! Rows are buffered until it is clear where each grid ends. Blank lines and doubled rules are
//! breaks. A piece between breaks that is shorter than a grid is a band, and waits for the rest.

use std::mem;
use std::ops::Range;

use super::ambiguous_rows::{remove_rules, remove_spacers};
use super::labels::{split_label, starts_counting};
use super::layout::{BlockLayout, SampleLine};
use super::rows::{Gap, Row, get_format, has_clash, parse_rows};
use super::segmentation::Run;
use crate::read::cells::inference::Context;
use crate::read::cells::tokenizer::Split;
use crate::read::error::{MAX_LINE_BYTES, Problem, ReadError};
use crate::read::record::PendingCheck;
use crate::read::record_queue::RecordQueue;
use crate::{Format, Shape};

/// The most rows that are buffered. A longer run is released in parts.
const MAX_BUFFERED_ROWS: usize = 1 << 16;

pub(crate) struct BlockParser {
    pub(crate) layout: BlockLayout,
    rows: Vec<Row>,
    buffered_bytes: usize,
    /// The index of the first row after the last break.
    piece_start: usize,
    /// The strongest break between the buffered rows.
    max_break: u8,
    /// What has come since the last row.
    gap: Gap,
    /// The first line of a run whose start has been released before its length was known.
    released_from: Option<u64>,
}

impl BlockParser {
    /// A parser for rows that follow `gap`.
    pub(crate) fn new(layout: BlockLayout, gap: Gap) -> Self {
        let (rows, buffered_bytes, piece_start, max_break, released_from) = Default::default();
        Self { layout, rows, buffered_bytes, piece_start, max_break, gap, released_from }
    }

    pub(crate) fn is_between_grids(&self) -> bool {
        self.rows.len().is_multiple_of(self.layout.side)
    }

    /// Whether `line` continues this layout without another detection.
    pub(crate) fn accepts(&self, line: &SampleLine) -> bool {
        let is_typical = line.stats.cell_count == self.layout.side
            || line.stats.split == self.layout.split && line.stats.split != Split::Packed;
        if self.is_between_grids()
            && (self.layout.has_labels || !is_typical || starts_counting(&line.text))
        {
            return false;
        }
        self.layout.has_labels
            && !line.stats.exceeds_any_row()
            && line.stats.ambiguous_mark.is_none()
            || self.layout.accepts(line)
    }

    /// The fast path: pushes `line` if it is a rule, or a row of digits and dots up to side 9.
    pub(crate) fn push_plain_line(
        &mut self,
        (line_number, line): (u64, &str),
        context: &mut Context,
        queue: &mut RecordQueue,
    ) -> bool {
        if line.starts_with("+-") && line.bytes().all(|byte| matches!(byte, b'+' | b'-')) {
            self.push_separator(Some(line), context, queue);
            return true;
        }
        let (mut symbol_count, mut word_count, mut is_in_word) = (0, 0, false);
        for byte in line.bytes() {
            let is_cell = matches!(byte, b'.' | b'0'..=b'9');
            if !is_cell && !matches!(byte, b' ' | b'|') {
                return false;
            }
            symbol_count += usize::from(is_cell);
            word_count += usize::from(is_cell && !mem::replace(&mut is_in_word, true));
            is_in_word &= is_cell;
        }
        let BlockLayout { side, split, has_labels } = self.layout;
        let is_row = (symbol_count == side && side <= 9 && !has_labels)
            && (split == Split::Packed || split == Split::Spaced && word_count == side)
            && (!self.is_between_grids() || side % word_count == 0 && !starts_counting(line));
        if is_row {
            self.push_text(line_number, line.to_owned(), None, context, queue);
        }
        is_row
    }

    /// Pushes `line` as a row, whatever its length.
    pub(crate) fn push_row(
        &mut self,
        line: &SampleLine,
        context: &mut Context,
        queue: &mut RecordQueue,
    ) {
        let uses_other_blank =
            |row: &Row, mark| row.text.contains(['.', '0']) && !row.text.contains(mark);
        if let Some((row, mark @ ('-' | '*' | '_'))) =
            self.rows.last().zip(line.stats.ambiguous_mark)
            && !self.is_between_grids()
            && uses_other_blank(row, mark)
        {
            return self.push_separator(Some(&line.text), context, queue);
        }
        let labelled =
            self.layout.has_labels.then(|| split_label(line.content(), self.layout.split));
        let text = labelled.flatten().map_or_else(|| line.content().to_owned(), |(_, row)| row);
        self.push_text(line.line_number, text, line.stats.ambiguous_mark, context, queue);
    }

    fn push_text(
        &mut self,
        line_number: u64,
        text: String,
        ambiguous_mark: Option<char>,
        context: &mut Context,
        queue: &mut RecordQueue,
    ) {
        let gap_above = mem::take(&mut self.gap);
        if !self.rows.is_empty() {
            self.max_break = self.max_break.max(gap_above.break_strength);
        }
        self.buffered_bytes += text.len();
        self.rows.push(Row { line_number, text, gap_above, ambiguous_mark });
        if self.rows.len() >= MAX_BUFFERED_ROWS || self.buffered_bytes > 4 * MAX_LINE_BYTES {
            self.release_incomplete_run(context, queue);
        }
    }

    /// Pushes a horizontal rule, or for `None` a blank line.
    pub(crate) fn push_separator(
        &mut self,
        rule: Option<&str>,
        context: &mut Context,
        queue: &mut RecordQueue,
    ) {
        self.gap.push(rule);
        if self.gap.break_strength > 0 {
            self.end_piece(context, queue);
            if self.gap.break_strength > self.max_break && self.is_between_grids() {
                self.release_run(self.rows.len(), context, queue);
            }
        }
    }

    pub(crate) fn finish(&mut self, context: &mut Context, queue: &mut RecordQueue) {
        self.end_piece(context, queue);
        self.release_run(self.rows.len(), context, queue);
    }

    /// A piece at least as long as a grid is a run of its own, unless it holds a band of the grid
    /// before or after it.
    fn end_piece(&mut self, context: &mut Context, queue: &mut RecordQueue) {
        self.remove_separator_rows(*context, true);
        let (side, length) = (self.layout.side, self.rows.len() - self.piece_start);
        let has_outer_band = length % side != 0
            && [length, self.piece_start].iter().all(|count| count % self.get_band_height() == 0);
        if length >= side && !has_outer_band {
            self.release_run(self.piece_start, context, queue);
            self.release_run(self.rows.len(), context, queue);
        }
        self.piece_start = self.rows.len();
    }

    fn get_band_height(&self) -> usize {
        Shape::from_side(self.layout.side).map_or(self.layout.side, Shape::box_rows)
    }

    /// Turns the ambiguous rows of the last piece that are not rows of blanks into gaps.
    fn remove_separator_rows(&mut self, context: Context, is_complete: bool) {
        let (layout, start) = (self.layout, self.piece_start);
        if !self.rows[start..].iter().any(Row::is_ambiguous) {
            return;
        }
        let recent_rows = &self.rows[start.saturating_sub(layout.side)..];
        let mut piece = remove_rules(&self.rows[start..], recent_rows, layout);
        if is_complete && let Some(rows) = remove_spacers(&piece, layout, context) {
            piece = rows;
        }
        self.rows.splice(start.., piece);
    }

    /// Divides the first `row_count` rows into groups with `split`.
    fn find_groups(
        &self,
        row_count: usize,
        context: Context,
        split: &dyn Fn(&Run<'_>, &mut Vec<Range<usize>>),
    ) -> Vec<Range<usize>> {
        let (rows, side) = (&self.rows[..row_count], self.layout.side);
        let breaks: Vec<_> = rows.iter().map(|row| row.gap_above.break_strength).collect();
        let has_clash_at =
            |start: usize| has_clash(&rows[start..start + side], self.layout, context);
        let mut groups = Vec::new();
        split(
            &Run {
                side,
                band_height: self.get_band_height(),
                breaks: &breaks,
                has_clash: &has_clash_at,
            },
            &mut groups,
        );
        groups
    }

    /// Emits the first `row_count` rows, which are a whole run.
    fn release_run(&mut self, row_count: usize, context: &mut Context, queue: &mut RecordQueue) {
        if row_count == 0 {
            return;
        }
        let side = self.layout.side;
        let groups =
            self.find_groups(row_count, *context, &|run, out| run.split(0..row_count, out));
        if let Some(from) = self.released_from.take().filter(|_| groups[0].len() != side) {
            let problem = Problem::UnevenRun { from, side };
            queue.push_error(ReadError::new(self.rows[0].line_number, problem));
            return self.emit_groups(&groups[1..], row_count, context, queue);
        }
        self.emit_groups(&groups, row_count, context, queue);
    }

    #[cold]
    fn release_incomplete_run(&mut self, context: &mut Context, queue: &mut RecordQueue) {
        self.remove_separator_rows(*context, false);
        let (side, row_count) = (self.layout.side, self.rows.len());
        let mut spacers = self.rows.iter().skip(side).step_by(side + 1);
        if row_count < 8 * side {
            return self.finish(context, queue);
        }
        let (groups, end) = if spacers.all(Row::is_ambiguous) {
            let end = row_count / (side + 1) * (side + 1);
            ((0..end).step_by(side + 1).map(|start| start..start + side).collect(), end)
        } else {
            self.released_from.get_or_insert(self.rows[0].line_number);
            let groups =
                self.find_groups(row_count, *context, &|run, out| run.split_incomplete(out));
            let end = groups.last().map_or(row_count, |group| group.end);
            (groups, end)
        };
        self.emit_groups(&groups, end, context, queue);
    }

    /// Emits a record for each of `groups`, and removes the first `row_count` rows.
    fn emit_groups(
        &mut self,
        groups: &[Range<usize>],
        row_count: usize,
        context: &mut Context,
        queue: &mut RecordQueue,
    ) {
        for group in groups {
            let rows = &self.rows[group.clone()];
            let mut result = parse_rows(rows, self.layout, context);
            let mut format = Format::Block;
            if let Ok(record) = &mut result {
                if rows[0].gap_above.ends_with_clipboard_frame && record.candidates().is_none() {
                    record.pending_check = PendingCheck::Clipboard;
                }
                if queue.detected.is_none() {
                    format = get_format(rows, self.layout.split, record);
                }
            }
            queue.push(format, result);
        }
        self.buffered_bytes = self.rows[row_count..].iter().map(|row| row.text.len()).sum();
        self.rows.drain(..row_count);
        self.piece_start = self.piece_start.saturating_sub(row_count);
        self.max_break = if self.rows.is_empty() { 0 } else { self.max_break };
    }
}
