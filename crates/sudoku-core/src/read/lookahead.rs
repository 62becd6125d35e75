//! The samples of upcoming lines that the parser of free text takes.

use super::line_buffer::Input;
use super::options::Options;
use super::structured::array::find_array_start;
use super::text::classification::{LineKind, classify_line};
use super::text::layout::{SAMPLE_LINE_COUNT, SampleLine};
use super::text::titles::{has_solution_label, parse_ordinal};

/// How many lines decide the side and the alphabet of a file's grids.
const GRID_SAMPLE_COUNT: usize = 160;

/// `first` and the lines of cells after it, up to the next text or whole grid.
pub(super) fn peek_record(
    first: SampleLine,
    input: &mut Input<'_>,
    options: Options,
) -> Vec<SampleLine> {
    let mut sample = vec![first];
    if sample[0].stats.exceeds_any_row() && sample[0].stats.ambiguous_mark.is_none() {
        return sample;
    }
    let mut line_count = 0;
    input.peek_lines(&mut |line_number, line| {
        line_count += 1;
        if Options::parse_directive(line).is_some() || find_array_start(line).is_some() {
            return false;
        }
        match classify_line(line, options) {
            (_, LineKind::Text) => false,
            (text, LineKind::Cells(stats)) => {
                sample.push(SampleLine { line_number, text: text.into_owned(), stats });
                sample.len() < SAMPLE_LINE_COUNT
                    && (!stats.exceeds_any_row() || stats.ambiguous_mark.is_some())
            }
            _ => line_count < 4 * SAMPLE_LINE_COUNT,
        }
    });
    sample
}

/// `first` and the lines of cells after it, across titles, up to the next directive.
pub(super) fn peek_grids(
    first: SampleLine,
    input: &mut Input<'_>,
    options: Options,
) -> Vec<SampleLine> {
    let mut sample = vec![first];
    input.peek_lines(&mut |line_number, line| {
        sample.extend(SampleLine::new(line_number, line, options));
        sample.len() < GRID_SAMPLE_COUNT && Options::parse_directive(line).is_none()
    });
    sample
}

/// The next line that is certainly cells, if one comes soon.
pub(super) fn peek_next_cells(input: &mut Input<'_>, options: Options) -> Option<SampleLine> {
    let (mut next, mut line_count) = (None, 0);
    input.peek_lines(&mut |line_number, line| {
        line_count += 1;
        next = SampleLine::new(line_number, line, options);
        next.take_if(|line| line.stats.ambiguous_mark.is_some());
        next.is_none() && line_count < 12
    });
    next
}

/// Whether `number` is the count of the lines that follow, as far as the lookahead shows, and
/// whether it is an ordinal: one line follows, and then the next number.
pub(super) fn counts_following_lines(number: usize, input: &mut Input<'_>) -> (bool, bool) {
    let (mut line_count, mut is_ordinal) = (0, false);
    let has_ended = input.peek_lines(&mut |_, line| {
        if !line.trim().is_empty() && !line.starts_with('#') {
            line_count += 1;
            is_ordinal |= line_count == 2 && parse_ordinal(line) == Some(number + 1);
        }
        line_count < GRID_SAMPLE_COUNT && !is_ordinal
    });
    (!is_ordinal && (number == line_count || !has_ended && number > line_count), is_ordinal)
}

/// Whether one of the next lines has a label such as `Solution:`.
pub(super) fn peek_solution_label(input: &mut Input<'_>) -> bool {
    let (mut has_label, mut line_count) = (false, 0);
    input.peek_lines(&mut |_, line| {
        line_count += 1;
        has_label = has_solution_label(line);
        !has_label && line_count < GRID_SAMPLE_COUNT
    });
    has_label
}
