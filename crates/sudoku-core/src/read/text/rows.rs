//! The rows of one block, and the boxes that its frame shows.

use super::layout::BlockLayout;
use crate::read::cells::inference::{Context, RecordLayout};
use crate::read::cells::notation::CellBuffer;
use crate::read::cells::tokenizer::{Split, get_offset, is_separator, is_space};
use crate::read::error::{Problem, ReadError, ReadResult};
use crate::read::record::Record;
use crate::{Alphabet, Format, Shape};

#[derive(Clone)]
pub(super) struct Row {
    pub(super) line_number: u64,
    pub(super) text: String,
    pub(super) gap_above: Gap,
    pub(super) ambiguous_mark: Option<char>,
}

impl Row {
    /// Whether the row may be a separator instead of a row of blanks.
    pub(super) fn is_ambiguous(&self) -> bool {
        self.ambiguous_mark.is_some()
    }
}

/// The lines between two rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gap {
    /// Equal for equal lines, and 0 for none.
    hash: u64,
    /// 0 for no break, and otherwise the most consecutive blank lines, from 1 to 3.
    pub(super) break_strength: u8,
    blank_line_count: u8,
    ends_with_rule: bool,
    pub(super) ends_with_clipboard_frame: bool,
}

impl Gap {
    /// Adds a horizontal rule, or for `None` a blank line.
    pub(crate) fn push(&mut self, rule: Option<&str>) {
        let text = rule.unwrap_or_default().trim();
        self.hash = hash_text(self.hash + 1, text).max(1);
        self.blank_line_count = if rule.is_some() { 0 } else { 3.min(self.blank_line_count + 1) };
        let is_doubled_rule = rule.is_some() && self.ends_with_rule;
        self.break_strength =
            self.break_strength.max(self.blank_line_count).max(is_doubled_rule.into());
        self.ends_with_rule = rule.is_some();
        self.ends_with_clipboard_frame = text == "*-----------*";
    }
}

/// Parses `rows` as one grid. A frame sets the boxes, unless they are stated.
pub(super) fn parse_rows(rows: &[Row], layout: BlockLayout, context: &mut Context) -> ReadResult {
    let (side, line_number) = (layout.side, rows[0].line_number);
    let height_error =
        || ReadError::new(line_number, Problem::Rows { found: rows.len(), expected: side });
    if rows.len() >= 2 * side {
        return Err(height_error());
    }
    let has_choice = context.options.shape.is_none() && side != 9 && rows.len() == side;
    let shape = has_choice.then(|| find_framed_shape(rows, layout)).flatten();
    let lines: Vec<_> = rows.iter().map(|row| row.text.as_str()).collect();
    let record_layout = RecordLayout { line_number, side, shape, split: layout.split };
    context.parse_record(record_layout, &lines, &|notation| {
        let mut cells = CellBuffer::default();
        for Row { line_number, text, .. } in rows {
            let tokens = layout.get_row_split(text).split_cells(text);
            notation.parse_tokens((*line_number, text), &tokens, side, &mut cells)?;
        }
        if rows.len() == side {
            Ok(cells.into_record(line_number, notation))
        } else {
            Err(height_error())
        }
    })
}

pub(super) fn has_clash(rows: &[Row], layout: BlockLayout, mut context: Context) -> bool {
    let record = parse_rows(rows, layout, &mut context);
    record.is_ok_and(|record| record.grid().validate().is_err())
}

/// The boxes that the bars or wider spaces of the first row show, or else the gaps between rows.
fn find_framed_shape(rows: &[Row], layout: BlockLayout) -> Option<Shape> {
    let (side, text) = (layout.side, rows[0].text.as_str());
    let cells = layout.get_row_split(text).split_cells(text);
    // Spaces that align numbers of different lengths say nothing about boxes.
    let has_even_cells = side <= 9 && cells.iter().all(|cell| cell.chars().count() == 1);
    let hash_between = |pair: &[&str]| {
        let between = &text[get_offset(text, pair[0]) + pair[0].len()..get_offset(text, pair[1])];
        hash_text(0, if has_even_cells { between } else { between.trim() })
    };
    let column_gaps: Vec<_> = cells.windows(2).map(hash_between).collect();
    let row_gaps: Vec<_> = rows[1..].iter().map(|row| row.gap_above.hash).collect();
    let width = find_period(&column_gaps).filter(|_| cells.len() == side);
    let height = width.map(|width| side / width).or_else(|| find_period(&row_gaps))?;
    Shape::new(height, side / height).ok()
}

/// The `period` for which every `period`th gap is of one kind, and no other gap is.
fn find_period(gaps: &[u64]) -> Option<usize> {
    let side = gaps.len() + 1;
    (2..=side / 2).filter(|&period| side.is_multiple_of(period)).find(|&period| {
        let mut numbered = (1..side).zip(gaps);
        numbered.all(|(index, &gap)| (gap == gaps[period - 1]) == index.is_multiple_of(period))
    })
}

fn hash_text(seed: u64, text: &str) -> u64 {
    text.chars().fold(seed, |hash, symbol| hash.wrapping_mul(131).wrapping_add(symbol.into()) >> 1)
}

/// The name that [`Detected`](crate::Detected) gives to the layout of `rows`.
pub(super) fn get_format(rows: &[Row], split: Split, record: &Record) -> Format {
    let cells = || rows.iter().flat_map(|row| split.split_cells(&row.text));
    let is_bar = |symbol| is_separator(symbol) && !is_space(symbol);
    let is_numeric = record.alphabet() == Alphabet::Decimal
        || rows.len() <= 9 && cells().any(|cell| cell == "0" || cell == "-1");
    match split {
        Split::Fields { delimiter: ',' | ';', .. } => Format::Csv,
        Split::Fields { .. } if cells().any(str::is_empty) => Format::Csv,
        _ if record.candidates().is_some() => Format::Candidates,
        _ if rows.iter().any(|row| row.text.contains(is_bar)) => Format::Boxed,
        Split::Spaced | Split::Fields { .. } if is_numeric => Format::Numbers,
        _ => Format::Block,
    }
}
