//! Detects the layout of the record that starts at a line of cells.

use super::classification::{LineKind, LineStats, classify_line};
use super::labels::{is_counting, split_label};
use crate::Format;
use crate::read::cells::inference::{get_exact_side, is_side};
use crate::read::cells::tokenizer::{Split, is_separator, split_words, strip_comment};
use crate::read::options::Options;

/// How many lines of cells detection examines.
pub(crate) const SAMPLE_LINE_COUNT: usize = 40;

/// A normalized line of cells.
#[derive(Clone)]
pub(crate) struct SampleLine {
    pub(crate) line_number: u64,
    pub(crate) text: String,
    pub(crate) stats: LineStats,
}

impl SampleLine {
    /// `None` unless `line` could be cells.
    pub(crate) fn new(line_number: u64, line: &str, options: Options) -> Option<Self> {
        let (text, LineKind::Cells(stats)) = classify_line(line, options) else { return None };
        Some(Self { line_number, text: text.into_owned(), stats })
    }

    pub(crate) fn content(&self) -> &str {
        strip_comment(&self.text)
    }

    fn may_be_frame(&self) -> bool {
        self.stats.ambiguous_mark.is_some()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// The first line holds whole grids.
    Line,
    /// The first line is a row.
    Block(BlockLayout),
    /// The first line labels the columns of a block.
    Heading(BlockLayout),
    /// The first line is a horizontal rule.
    Frame,
    /// All lines are rows whose blanks are spaces, with no frame to fix their columns.
    SpacesAsBlanks,
    /// The first line agrees with none of its neighbours.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BlockLayout {
    pub(crate) side: usize,
    pub(crate) split: Split,
    pub(crate) has_labels: bool,
}

impl BlockLayout {
    /// How to split `content`, a row without a label, in this layout.
    pub(super) fn get_row_split(self, content: &str) -> Split {
        // A row of pencil marks may follow one that has only single digits.
        let is_spaced = || self.side <= 9 && split_words(content).count() == self.side;
        if self.split == Split::Packed && is_spaced() { Split::Spaced } else { self.split }
    }

    /// Whether `line`, without a label, has one cell for each column.
    pub(crate) fn accepts(self, line: &SampleLine) -> bool {
        let content = line.content();
        let is_same_kind = match (self.split, line.stats.split) {
            (Split::Fields { .. }, _) => true,
            (_, Split::Fields { .. }) => line.stats.cell_count == self.side,
            (Split::Packed, Split::Spaced) => self.side <= 9 || line.stats.cell_count != self.side,
            _ => true,
        };
        is_same_kind && self.get_row_split(content).split_cells(content).len() == self.side
    }
}

/// The layout of the record that starts at `sample[0]`. The other lines of `sample` follow it with
/// no text between. `previous_line` is the last one-line record, if no block has followed it.
pub(crate) fn detect_layout(
    sample: &[SampleLine],
    previous_line: Option<&SampleLine>,
    options: Options,
) -> Layout {
    let first = &sample[0];
    let requires_rows = matches!(options.format, Some(Format::Block | Format::Boxed));
    if first.may_be_frame() {
        return detect_blank_row(sample, previous_line, options);
    }
    if options.format == Some(Format::Line) || first.stats.exceeds_any_row() && !requires_rows {
        return Layout::Line;
    }
    if let Some(layout) = detect_heading(sample, options) {
        return Layout::Heading(layout);
    }
    if let Some(layout) = detect_labels(sample, false, options) {
        return Layout::Block(layout);
    }
    if !requires_rows && is_one_line_grid(sample, previous_line, options) {
        return Layout::Line;
    }
    if has_spaces_as_blanks(sample) {
        return Layout::SpacesAsBlanks;
    }
    let is_damaged_first_row = |layout: BlockLayout| {
        let second = sample.get(1).filter(|line| line.line_number == first.line_number + 1);
        second.is_some_and(|line| layout.accepts(line))
    };
    match detect_rows(sample, options) {
        Some(layout) if layout.accepts(first) || is_damaged_first_row(layout) => {
            Layout::Block(layout)
        }
        _ => Layout::Unknown,
    }
}

/// Decides between a grid and a row for lengths that both can have: 16, 36, 64, 81 and 100.
fn is_one_line_grid(
    sample: &[SampleLine],
    previous_line: Option<&SampleLine>,
    options: Options,
) -> bool {
    let cell_count = sample[0].stats.cell_count;
    if let Some(side) = options.side() {
        return cell_count >= side * side / 2 && cell_count > side + 1;
    }
    let lines = sample.iter().take(cell_count);
    let peers: Vec<_> = lines.filter(|line| line.stats.cell_count == cell_count).collect();
    let high_count = peers.iter().filter(|line| line.stats.has_high_values).count();
    let is_full_sample = peers.len() >= cell_count.min(SAMPLE_LINE_COUNT);
    let continues_lines = previous_line.is_some_and(|line| line.stats.cell_count == cell_count);
    let are_rows = match is_full_sample {
        true => high_count * 8 > peers.len(),
        false => high_count * 2 > peers.len() && !continues_lines,
    };
    sample[0].stats.has_grid_length() && !are_rows
}

/// The layout that fits the most rows, among those that the first three lines suggest.
fn detect_rows(sample: &[SampleLine], options: Options) -> Option<BlockLayout> {
    let score = |layout: BlockLayout| {
        let rows = sample.iter().map(|line| (layout.accepts(line), line.may_be_frame()));
        let rows = rows.filter(|&(is_accepted, may_be_frame)| is_accepted || !may_be_frame);
        let row_count = layout.side.min(16);
        let fit_count = rows.take(row_count).filter(|&(is_accepted, _)| is_accepted).count();
        (fit_count * 3 >= layout.side.min(9)).then_some((fit_count * 720 / row_count, layout))
    };
    let lines = sample.iter().filter(|line| !line.may_be_frame()).take(3);
    let layouts = lines.flat_map(|line| suggest_layouts(line, sample, options)).flatten();
    let layouts: Vec<_> = layouts.filter(|layout| layout.side >= 4).filter_map(score).collect();
    layouts.into_iter().rev().max_by_key(|&(score, _)| score).map(|(_, layout)| layout)
}

fn suggest_layouts(
    line: &SampleLine,
    sample: &[SampleLine],
    options: Options,
) -> [Option<BlockLayout>; 2] {
    let LineStats { mut split, mut cell_count, .. } = line.stats;
    if let Split::Fields { delimiter, has_trailing_delimiter } = &mut split {
        *has_trailing_delimiter = ends_with_delimiter(sample, *delimiter, cell_count, options);
        cell_count -= usize::from(*has_trailing_delimiter);
    }
    let layout = |side, split| {
        Some(BlockLayout { side: options.side().unwrap_or(side), split, has_labels: false })
    };
    // `12 34 12 34` is a packed row of eight cells, or a row of pencil marks.
    let word_count = split_words(line.content()).count();
    let is_candidate = |c: char| c.to_digit(10).is_some_and(|d| d > 0 && d as usize <= word_count);
    let may_be_candidates = split == Split::Packed
        && line.content().chars().all(|c| is_separator(c) || is_candidate(c));
    [layout(cell_count, split), layout(word_count, Split::Spaced).filter(|_| may_be_candidates)]
}

/// Tells a trailing delimiter from an empty last column, by the number of rows.
fn ends_with_delimiter(
    sample: &[SampleLine],
    delimiter: char,
    field_count: usize,
    options: Options,
) -> bool {
    let has_same_width = |line: &&SampleLine| line.stats.cell_count == field_count;
    let rows: Vec<_> = sample.iter().filter(has_same_width).collect();
    let ends_empty = |line: &&SampleLine| line.content().trim_end_matches(' ').ends_with(delimiter);
    if !rows.iter().take(field_count - 1).all(ends_empty) || !is_side(field_count - 1) {
        return false;
    }
    match options.side() {
        Some(side) => side == field_count - 1,
        None if field_count.isqrt().pow(2) == field_count => rows.len() == field_count - 1,
        None => rows.len() != field_count || !is_side(field_count),
    }
}

/// Classifies a first line such as `---------`: a rule, a row of blanks, or an empty grid.
fn detect_blank_row(
    sample: &[SampleLine],
    previous_line: Option<&SampleLine>,
    options: Options,
) -> Layout {
    let LineStats { split, cell_count, ambiguous_mark, .. } = sample[0].stats;
    if let Some(layout) = detect_rows(sample, options).filter(|layout| layout.accepts(&sample[0]))
        && sample.iter().any(|line| !line.may_be_frame() && !line.stats.is_whole_grid())
    {
        return Layout::Block(layout);
    }
    let is_like_first =
        |line: &SampleLine| line.may_be_frame() && line.stats.cell_count == cell_count;
    if sample.len() == cell_count && cell_count >= 4 && sample.iter().all(is_like_first) {
        return Layout::Block(BlockLayout { side: cell_count, split, has_labels: false });
    }
    let uses_mark = |line: &SampleLine| {
        !line.may_be_frame()
            && line.stats.cell_count == cell_count
            && ambiguous_mark.is_some_and(|mark| line.content().matches(mark).count() > 3)
    };
    let is_empty_grid = get_exact_side(cell_count).is_some()
        && previous_line.into_iter().chain(sample.get(1)).any(uses_mark);
    if is_empty_grid { Layout::Line } else { Layout::Frame }
}

/// The layout of the block under `sample[0]`, if that line numbers its columns.
fn detect_heading(sample: &[SampleLine], options: Options) -> Option<BlockLayout> {
    let (first, rows) = sample.split_first().filter(|(_, rows)| rows.len() >= 4)?;
    let names = get_heading_names(first)?;
    let layout = detect_labels(rows, true, options).or_else(|| {
        // Without row labels, only the number of rows tells a heading from a first row.
        let layout = detect_rows(rows, options)?;
        let row_count = rows.iter().filter(|line| !line.may_be_frame());
        let row_count = row_count.take_while(|line| layout.accepts(line)).count();
        let is_set_apart = names[0] != "1"
            || rows[0].may_be_frame()
            || rows[0].line_number > first.line_number + 1;
        let repeats = rows.get(layout.side).is_some_and(|line| line.text == first.text);
        (is_set_apart && (row_count == layout.side || repeats)).then_some(layout)
    });
    layout.filter(|layout| layout.side == names.len())
}

/// The column names in `line`, if it could be a heading.
pub(crate) fn get_heading_names(line: &SampleLine) -> Option<Vec<&str>> {
    let mut names = line.stats.split.split_cells(line.content());
    if matches!(line.stats.split, Split::Fields { .. })
        && !matches!(names.first(), Some(&("0" | "1" | "A")))
    {
        names.remove(0);
    }
    (matches!(names.first(), Some(&("0" | "1" | "A" | "a"))) && is_counting(&names))
        .then_some(names)
}

/// The layout of a block whose rows start with labels that count up.
fn detect_labels(
    sample: &[SampleLine],
    has_heading: bool,
    options: Options,
) -> Option<BlockLayout> {
    let split = sample[0].stats.split;
    let lines = sample.iter().filter(|line| !line.may_be_frame());
    let mut labels: Vec<&str> = Vec::new();
    let mut rows = Vec::new();
    for line in lines {
        let Some((label, row)) = split_label(line.content(), split) else { break };
        if labels.last().is_some_and(|&last| !is_counting(&[last, label])) {
            break;
        }
        labels.push(label);
        rows.push((line.line_number, row));
    }
    let first_label = labels.first()?.trim_start_matches(['r', 'R']);
    if labels.len() < 4 || !matches!(first_label, "0" | "1" | "A" | "a" | "00" | "01") {
        return None;
    }
    let rows = rows.iter().filter_map(|(number, row)| SampleLine::new(*number, row, options));
    let rows: Vec<_> = rows.collect();
    let layout = detect_rows(&rows, options)?;
    // Eight rows of nine cells are a grid that lacks one, whatever their first column is.
    let ends_empty = |row: &SampleLine| split.split_cells(row.content()).last() == Some(&"");
    let is_unambiguous = has_heading
        || first_label.starts_with(char::is_alphabetic)
        || (layout.side + 1).isqrt().pow(2) != layout.side + 1 && !rows.iter().all(ends_empty);
    (labels.len() == layout.side && is_side(layout.side) && is_unambiguous)
        .then_some(BlockLayout { has_labels: true, ..layout })
}

/// Whether the lines are short, hold only digits and spaces, and disagree on their length.
fn has_spaces_as_blanks(sample: &[SampleLine]) -> bool {
    let is_sparse_row = |line: &SampleLine| {
        let content = line.content();
        content.chars().all(|c| matches!(c, '1'..='9' | ' ' | '|'))
            && content.len() < 26
            && content.matches(char::is_numeric).count() <= 9
    };
    let count_digits = |line: &SampleLine| line.content().matches(char::is_numeric).count();
    let counts: Vec<_> = sample.iter().map(count_digits).collect();
    let word_count = split_words(sample[0].content()).count();
    let is_rare =
        |count: &usize| counts.iter().filter(|c| *c == count).count() * 3 < counts.len() * 2;
    sample.len() > 4
        && sample.iter().all(is_sparse_row)
        && counts.iter().all(is_rare)
        && sample.iter().any(|line| split_words(line.content()).count() != word_count)
}
