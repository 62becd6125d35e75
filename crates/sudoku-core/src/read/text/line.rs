//! Parses a line that holds whole grids.

use std::sync::{Arc, LazyLock};

use super::labels::{is_counting, split_label};
use super::layout::SampleLine;
use super::span::{SLOT_COUNT, Span, find_packed_grids, find_word_span, is_field_boundary};
use crate::read::cells::fast_path::parse_any_size;
use crate::read::cells::inference::{Context, RecordLayout, estimate_side, get_exact_side};
use crate::read::cells::notation::{CellBuffer, CellValue, Notation};
use crate::read::cells::tokenizer::{
    Split, get_column, get_offset, has_slashed_rows, is_separator, is_short_cell, split_words,
};
use crate::read::error::{Problem, ReadError, ReadResult};
use crate::read::options::Options;
use crate::read::record::{Columns, Record};
use crate::{Alphabet, Digit, DigitSet, Shape, ShapeError};

static COLUMN_NAMES: LazyLock<Arc<[String]>> =
    LazyLock::new(|| ["id", "comment", "count", "solution"].map(String::from).into());

#[derive(Clone, Copy, Default)]
pub(crate) struct LineParser {
    /// The side of the file's grids. A shorter line may be a truncated one.
    pub(crate) expected_side: Option<usize>,
    /// The notation of the last record, if it was a plain grid.
    pub(crate) notation: Option<Notation>,
    /// Whether the first number of each line is an id, although it could be a cell.
    has_numeric_ids: bool,
}

impl LineParser {
    /// Infers the side, the alphabet and the ids from the lines of several records.
    pub(crate) fn sample(&mut self, context: &mut Context, lines: &[SampleLine]) {
        let grids: Vec<_> = lines.iter().filter(|line| line.stats.has_grid_length()).collect();
        let get_side = |line: &SampleLine| match find_spans(line)[0] {
            span if is_slot_form(span, line.stats.cell_count) => 9,
            _ => estimate_side(line.stats.cell_count),
        };
        let sides: Vec<_> = grids.iter().map(|line| get_side(line)).collect();
        let weight =
            |side: &usize| sides.iter().filter(|s| *s == side).count() * 9.min(*side).pow(2);
        let sampled_side = sides.iter().copied().rev().max_by_key(weight);
        self.expected_side = self.expected_side.or(context.options.side()).or(sampled_side);

        let side = context.options.side().or(sides.first().copied()).unwrap_or(9);
        let peers = grids.iter().zip(&sides).filter(|&(_, &other)| other == side);
        let spans: Vec<_> = peers.map(|(line, _)| find_spans(line)[0]).collect();
        if let Some(&Span { split, .. }) = spans.first().filter(|_| context.needs_alphabet(side)) {
            let peers = spans.iter().filter(|span| span.split == split);
            context.sample_alphabet(side, split, &peers.map(|span| span.cells).collect::<Vec<_>>());
        }

        let has_extra_cell = |line: &&&SampleLine| line.stats.cell_count == side * side + 1;
        let labels = grids.iter().filter(has_extra_cell).filter(|l| l.stats.split != Split::Packed);
        let ids = labels.filter_map(|line| Some(split_label(line.content(), line.stats.split)?.0));
        let ids: Vec<_> = ids.collect();
        self.has_numeric_ids |= ids.len() >= 3 && is_counting(&ids);
    }

    /// Parses `text` if it is a grid in the last record's notation and nothing else.
    pub(crate) fn parse_plain(&self, line_number: u64, text: &str) -> Option<Record> {
        let notation = self.notation?;
        Some(notation.build_record(line_number, parse_any_size(text.as_bytes(), notation)?))
    }

    /// The records of `line`: one for each puzzle on it.
    pub(crate) fn parse(&mut self, context: &mut Context, line: &SampleLine) -> Vec<ReadResult> {
        let mut spans = find_spans(line);
        if let [span] = &mut spans[..] {
            self.remove_id(span);
        }
        let mut results = Vec::with_capacity(spans.len());
        for &span in &spans {
            let mut result = self.parse_span(context, line, span);
            if let Ok(record) = &mut result
                && context.options.keeps_columns
                && spans.len() == 1
            {
                record.columns = get_columns(&line.text, span.cells);
            }
            results.push(result);
        }
        if results.iter().all(Result::is_err) {
            results.truncate(1);
        }
        results
    }

    /// Removes an id from the start of cells that are separated.
    fn remove_id(&self, span: &mut Span<'_>) {
        if span.split == Split::Packed {
            return;
        }
        let cells = span.split.split_cells(span.cells);
        let is_number = |cell: &str| cell.parse::<u8>().is_ok();
        let is_id = |cell: &str| {
            let has_short_cells = cells[1..].iter().all(|cell| is_short_cell(cell));
            self.has_numeric_ids || !is_short_cell(cell) && !is_number(cell) && has_short_cells
        };
        if cells.len() > 16 && get_exact_side(cells.len() - 1).is_some() && is_id(cells[0]) {
            span.cells = &span.cells[get_offset(span.cells, cells[1])..];
        }
    }

    fn parse_span(
        &mut self,
        context: &mut Context,
        line: &SampleLine,
        span: Span<'_>,
    ) -> ReadResult {
        let (line_number, text) = (line.line_number, line.text.as_str());
        let mut tokens = span.split.split_cells(span.cells);
        if tokens.last() == Some(&"") && get_exact_side(tokens.len() - 1).is_some() {
            tokens.pop();
        }
        // A directive such as `# boxes 3x2` after the cells applies to this line alone.
        let directive = text.find('#').and_then(|start| Options::parse_directive(&text[start..]));
        let shape = directive.and_then(|directive| directive.shape);
        let shape = shape.filter(|shape| context.options.side() != Some(shape.side()));
        let stated_side = shape.map(Shape::side).or(context.options.side());
        let expected_side = stated_side.or(self.expected_side);
        self.notation = None;

        let found = tokens.len();
        let may_be_slots = stated_side.is_none_or(|side| side == 9)
            && expected_side.is_none_or(|side| side * side != found);
        if may_be_slots && is_slot_form(span, found) {
            return parse_slots(line, &tokens);
        }
        let side = get_exact_side(found).or(expected_side).unwrap_or_else(|| estimate_side(found));
        let size_error = expected_side.filter(|&expected| expected != side).map(|expected| {
            let other = Shape::from_side(side).unwrap_or(Shape::NINE);
            let problem = Problem::OtherSize { found, expected: expected * expected, other };
            (ReadError::new(line_number, problem), side < expected.min(9))
        });
        if let Some((error, may_be_truncated)) = &size_error
            && (*may_be_truncated || stated_side.is_some())
        {
            return Err(error.clone());
        }
        if found != side * side && has_spaces_as_blanks(text) {
            return Err(ReadError::new(line_number, Problem::SpacesAsBlanks));
        }
        check_slashed_rows(line, span, side)?;

        let layout = RecordLayout { line_number, side, shape, split: span.split };
        let result = context.parse_record(layout, &[span.cells], &|notation| {
            let mut cells = CellBuffer::default();
            notation.parse_tokens((line_number, text), &tokens, side * side, &mut cells)?;
            Ok(cells.into_record(line_number, notation))
        });
        let is_valid = || result.as_ref().is_ok_and(|record| record.grid().validate().is_ok());
        if let Some((error, _)) = size_error.filter(|_| !is_valid()) {
            return Err(error);
        }
        let is_high = |token: &&&str| token.parse().is_ok_and(|n| (side + 1..=found).contains(&n));
        if result.is_err() && found > Shape::MAX_SIDE && tokens.iter().filter(is_high).count() > 8 {
            // The line is a row of a grid past the limit.
            return Err(ReadError::new(line_number, ShapeError::TooLarge(found)));
        }
        let record = result?;
        if shape.is_none() {
            self.expected_side = Some(side);
            let notation = context.get_notation(layout, &[]).ok();
            self.notation = notation.filter(|notation| notation.alphabet == record.alphabet());
        }
        Ok(record)
    }
}

/// The grids of `line`. There is at least one.
fn find_spans(line: &SampleLine) -> Vec<Span<'_>> {
    let content = line.content();
    let spans = match line.stats.split {
        Split::Packed => find_packed_grids(content),
        Split::Spaced => vec![Span { split: Split::Spaced, ..find_word_span(content) }],
        split @ Split::Fields { .. } => vec![Span { cells: content, split }],
    };
    if !spans.is_empty() {
        return spans;
    }
    vec![Span { split: Split::Packed, ..find_word_span(content) }]
}

/// Whether `span` has about one character for each candidate of a 9×9 grid.
fn is_slot_form(span: Span<'_>, cell_count: usize) -> bool {
    span.split == Split::Packed
        && cell_count.abs_diff(SLOT_COUNT) < 81
        && span.cells.matches(|c: char| c.is_alphabetic() && c != 'x' && c != 'X').count() < 4
}

fn has_spaces_as_blanks(text: &str) -> bool {
    (60..=81).contains(&text.len())
        && text.chars().all(|symbol| matches!(symbol, '1'..='9' | ' '))
        && split_words(text).count() > 4
}

/// Slashes mark where rows end, so a long row does not compensate for a short one.
fn check_slashed_rows(line: &SampleLine, span: Span<'_>, side: usize) -> Result<(), ReadError> {
    if span.split != Split::Packed || !has_slashed_rows(span.cells) {
        return Ok(());
    }
    let count_cells = |row: &str| row.chars().filter(|&symbol| !is_separator(symbol)).count();
    let bad_row = span.cells.split('/').find(|row| !count_cells(row).is_multiple_of(side));
    bad_row.map_or(Ok(()), |row| {
        let problem = Problem::Cells { found: count_cells(row), expected: side };
        Err(ReadError::new(line.line_number, problem).with_column(get_column(&line.text, row)))
    })
}

fn parse_slots(line: &SampleLine, slots: &[&str]) -> ReadResult {
    if slots.len() != SLOT_COUNT {
        let problem = Problem::Cells { found: slots.len(), expected: SLOT_COUNT };
        return Err(ReadError::new(line.line_number, problem));
    }
    let notation = Notation { alphabet: Alphabet::FromOne, ..Notation::decimal(Shape::NINE) };
    let mut cells = CellBuffer::default();
    for (cell, slots) in Shape::NINE.cells().zip(slots.chunks(9)) {
        let mut candidates = DigitSet::EMPTY;
        for (slot, &token) in (1..).zip(slots) {
            let found = token.chars().next().unwrap_or_default();
            match notation.parse_symbol(found) {
                Some(value) if value == 0 || usize::from(value) == slot => {
                    candidates |= Digit::new(value).map_or(DigitSet::EMPTY, DigitSet::from);
                }
                _ => {
                    let error =
                        ReadError::new(line.line_number, Problem::Slot { cell, found, slot });
                    return Err(error.with_column(get_column(&line.text, token)));
                }
            }
        }
        cells.push(CellValue::Candidates(candidates));
    }
    Ok(cells.into_record(line.line_number, notation))
}

/// The id before `cells`, a slice of `text`, and the comment or tdoku's answer after it.
fn get_columns(text: &str, cells: &str) -> Columns {
    let start = get_offset(text, cells);
    let (id, rest) = (text[..start].trim_matches(is_field_boundary), &text[start + cells.len()..]);
    let comment = rest.trim_start_matches(|c| c != '(' && is_field_boundary(c));
    let comment = comment.trim_end_matches(is_separator);
    let is_count = |count: &str| count.parse::<u64>().is_ok();
    let (comment, count, solution) = match comment.split_once(':') {
        Some((count, solution)) if is_count(count) && solution.len() == cells.len() => {
            ("", count, solution)
        }
        _ if rest.starts_with(':') && is_count(comment) => ("", comment, ""),
        _ => (comment, "", ""),
    };
    match [id, comment, count, solution] {
        ["", "", "", ""] => Columns::default(),
        values => Columns::new(&COLUMN_NAMES, values.into_iter()),
    }
}
