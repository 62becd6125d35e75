//! Classifies one line without regard to its neighbours.

use std::borrow::Cow;

use super::span::{Span, find_packed_grids, find_word_span};
use crate::read::cells::inference::estimate_side;
use crate::read::cells::normalization::{isolate_slice, normalize_line};
use crate::read::cells::tokenizer::{
    Split, get_offset, is_blank_mark, is_code_fence, is_separator, is_short_cell, is_small_cell,
    is_space, split_words, strip_comment, trim_field,
};
use crate::read::options::Options;
use crate::{Alphabet, Shape};

#[derive(Clone, Copy)]
pub(crate) enum LineKind {
    /// White space or a comment.
    Blank,
    /// A horizontal rule.
    Frame,
    /// Words that could not be cells.
    Text,
    Cells(LineStats),
}

/// The most plausible reading of a line of cells.
#[derive(Clone, Copy)]
pub(crate) struct LineStats {
    pub(crate) split: Split,
    /// The number of cells under `split`, without an id or a comment.
    pub(crate) cell_count: usize,
    /// Whether some values are too large for a whole grid of `cell_count` cells, as in a row.
    pub(crate) has_high_values: bool,
    /// The only symbol of a line that may be either a row of blanks or a separator. A row of empty
    /// fields has [`EMPTY_FIELD`].
    pub(crate) ambiguous_mark: Option<char>,
}

/// Stands for an empty field among blank marks.
pub(crate) const EMPTY_FIELD: char = ',';

impl LineStats {
    /// Whether the line is longer than any row.
    pub(crate) fn exceeds_any_row(self) -> bool {
        self.cell_count > if self.split == Split::Packed { 36 } else { Shape::MAX_SIDE }
    }

    /// Whether the line has the length of a whole grid, within one cell.
    pub(crate) fn has_grid_length(self) -> bool {
        self.exceeds_any_row()
            || self.cell_count.abs_diff(estimate_side(self.cell_count).pow(2)) < 2
    }

    pub(crate) fn is_whole_grid(self) -> bool {
        !self.has_high_values && self.has_grid_length() && self.ambiguous_mark.is_none()
    }
}

/// The kind of `line`, and its text with any dialect rewritten as plain cells.
pub(crate) fn classify_line(line: &str, options: Options) -> (Cow<'_, str>, LineKind) {
    let text = normalize_line(line);
    match classify_normalized(strip_comment(&text), options) {
        LineKind::Text => match find_annotated_row(strip_comment(&text)) {
            Some(row) => {
                let text = isolate_slice(&text, row);
                let kind = classify_normalized(&text, options);
                (text.into(), kind)
            }
            None => (text, LineKind::Text),
        },
        kind => (text, kind),
    }
}

/// The statistics of `text` if it is meant as one whole grid.
pub(crate) fn measure_grid(text: &str) -> Option<LineStats> {
    match (text.len() >= 14).then(|| classify_line(text, Options::default()).1)? {
        LineKind::Cells(stats) if stats.is_whole_grid() => Some(stats),
        _ => None,
    }
}

/// Whether `bytes` start with a JSON object, or with arrays around one.
pub(crate) fn starts_json(bytes: &[u8]) -> bool {
    let mut symbols = bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
    symbols.find(|&&byte| byte != b'[') == Some(&b'{')
        && symbols.next() == Some(&b'"')
        && symbols.any(|&byte| byte == b'"')
        && symbols.next() == Some(&b':')
}

fn classify_normalized(text: &str, options: Options) -> LineKind {
    if let Some(split) = find_field_split(text) {
        return measure_span(Span { cells: text, split }, options);
    }
    if text.chars().all(is_space) {
        return LineKind::Blank;
    }
    let is_word_symbol = |symbol: char| symbol.is_alphanumeric() || symbol == '(';
    if is_code_fence(text) || !text.contains(is_word_symbol) && is_frame(text) {
        return LineKind::Frame;
    }
    if is_date(text.trim()) || is_rating(text) {
        return LineKind::Text;
    }

    let word_count = split_words(text).count();
    let symbol_count = text.chars().filter(|&symbol| !is_separator(symbol)).count();
    let fits = |count| options.side().is_some_and(|side| count == side || count == side * side);
    let span = |split| Span { cells: text, split };
    if fits(word_count) {
        return measure_span(span(Split::Spaced), options);
    }
    if let Some(&grid) = find_packed_grids(text).first()
        && (grid.cells.len() >= symbol_count || !is_long_number(grid.cells))
    {
        return measure_span(grid, options);
    }
    if word_count == 1 || fits(symbol_count) || is_packed_row(text, word_count, symbol_count) {
        measure_span(span(Split::Packed), options)
    } else {
        measure_span(find_word_span(text), options)
    }
}

/// The split of a line that has one cell in each field.
fn find_field_split(text: &str) -> Option<Split> {
    let splits_cells = |&delimiter: &char| {
        text.matches(delimiter).nth(2).is_some()
            && text.split(delimiter).all(|field| is_short_cell(trim_field(field)))
    };
    let delimiter = [',', ';', '\t'].into_iter().find(splits_cells)?;
    Some(Split::Fields { delimiter, has_trailing_delimiter: false })
}

/// Whether `text`, which has no letter or digit, cannot be a row of blanks.
fn is_frame(text: &str) -> bool {
    let mut symbols = text.chars().filter(|&symbol| !is_separator(symbol));
    let Some(first) = symbols.next() else { return true };
    let is_mostly_dots = text.matches('.').count() * 2 > text.len() && !text.contains('-');
    let is_uniform = is_blank_mark(first) && symbols.all(|symbol| symbol == first || symbol == '/');
    !is_mostly_dots && (!is_uniform || text.contains(['+', '─', '━', '═']))
}

/// Whether `text` is a date such as `2027-01-02` or `02.01.2027`, with an optional time.
fn is_date(text: &str) -> bool {
    let (date, time) = text.split_once([' ', 'T']).unwrap_or((text, ""));
    let is_in = |part: &str, max| part.parse().is_ok_and(|value: u16| (1..=max).contains(&value));
    let is_year = |part: &str| part.len() == 4 && matches!(part.parse(), Ok(1900..2200_u16));
    let mut parts = date.split(['-', '.', '/']);
    let (Some(first), Some(middle), Some(last), None) =
        (parts.next(), parts.next(), parts.next(), parts.next())
    else {
        return false;
    };
    (is_year(first) && is_in(last, 31) || is_year(last) && is_in(first, 31))
        && is_in(middle, 31)
        && (time.is_empty() || time.len() < 20 && time.contains(':'))
}

/// Whether `text` is a short line that ends with Sudoku Explainer's rating, as `ED=7.1/1.2/1.2` does.
fn is_rating(text: &str) -> bool {
    let rating = text.trim_end().rsplit([' ', '=']).next().unwrap_or_default();
    let is_number =
        |part: &str| part.len() > 2 && part.contains('.') && part.parse::<f32>().is_ok();
    text.len() < 28 && rating.split('/').count() == 3 && rating.split('/').all(is_number)
}

/// Whether a word among others is a seed or a timestamp, and not a small grid.
fn is_long_number(word: &str) -> bool {
    let side = word.len().isqrt();
    let is_small_grid = side * side == word.len() && word.bytes().all(|b| b <= b'0' + side as u8);
    let mark_count = word.matches(is_blank_mark).count();
    word.len() <= 36 && !is_small_grid && mark_count * 4 < word.len()
}

/// Whether the words are the boxes of a row, as in `.7. ..9 ..4`, and not numbers or pencil marks.
fn is_packed_row(text: &str, word_count: usize, symbol_count: usize) -> bool {
    let words = || split_words(text);
    let width = symbol_count / word_count.max(1);
    let has_marks = || words().any(|word| word.len() > 1 && word.contains(['.', '_', '*']));
    let has_letters = text.contains(|symbol: char| symbol.is_ascii_alphabetic());
    let is_even = width > 1
        && words().all(|word| word.chars().count() == width)
        && words().any(|word| word != "-1");
    symbol_count <= 36
        && (word_count < 4 || has_marks() || is_even && (symbol_count <= 9 || has_letters))
}

/// Measures `span`, which is text if too many of its symbols cannot be cells.
fn measure_span(Span { cells: text, split }: Span<'_>, options: Options) -> LineKind {
    let cells = split.split_cells(text);
    let cell_count = cells.len();
    let symbols = || cells.iter().flat_map(|cell| cell.chars());
    let allows_letters =
        (cell_count > 9 || options.alphabet == Some(Alphabet::Letters)) && !is_prose(text, &cells);
    let is_letter_cell = |symbol: char| {
        allows_letters && symbol.to_digit(36).is_some_and(|rank| (rank as usize) < 10 + cell_count)
    };
    let is_valid = |&c: &char| is_small_cell(c) || is_letter_cell(c) || "/()".contains(c);
    let invalid = || symbols().filter(|symbol| !is_valid(symbol));
    let (symbol_count, invalid_count) = (symbols().count(), invalid().count());
    // One unknown symbol, however often it occurs, may be a typo or an unknown blank mark.
    let has_one_unknown = || {
        let first = invalid().next().filter(|&symbol| !"=~<>".contains(symbol));
        symbol_count >= if invalid_count == 1 { 4 } else { 6 }
            && symbols().any(is_small_cell)
            && invalid().all(|symbol| Some(symbol) == first)
    };
    if invalid_count * 8 > symbol_count && !has_one_unknown() {
        return LineKind::Text;
    }

    // A typo in a 6×6 line must not make it a row of 36.
    let is_packed = split == Split::Packed;
    let max_low = if is_packed && cell_count > 20 { 9 } else { estimate_side(cell_count) };
    let (mut high_count, mut overflow_count) = (0, 0);
    for &cell in cells.iter().take(Shape::MAX_SIDE) {
        let value = match cell.parse::<char>() {
            Ok('x' | 'X') => 0,
            Ok(symbol) => symbol.to_digit(36).map_or(0, |rank| cell_count.min(rank as usize)),
            Err(_) if cell.contains('/') => cell_count,
            Err(_) => cell.parse().unwrap_or(0),
        };
        high_count += usize::from((max_low + 1..=cell_count).contains(&value));
        overflow_count += usize::from(value > cell_count);
    }
    let ambiguous_mark = match symbols().next() {
        None => Some(EMPTY_FIELD),
        Some(mark @ ('-' | '*' | '_')) => symbols().all(|symbol| symbol == mark).then_some(mark),
        Some(_) => None,
    };
    let stats = LineStats { split, cell_count, has_high_values: false, ambiguous_mark };
    let has_high_values = high_count > overflow_count && !stats.exceeds_any_row();
    LineKind::Cells(LineStats { has_high_values, ..stats })
}

/// Whether the letters of `text` spell words, although each could be a digit of a large grid.
fn is_prose(text: &str, cells: &[&str]) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let has_both_cases = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    if cells.iter().any(|cell| cell.len() > 1) {
        let is_lowercase_word = |word: &&&str| is_word(word) && word.contains(char::is_lowercase);
        cells.iter().filter(is_lowercase_word).count() * 2 > cells.len()
    } else {
        // The boxes of a packed row have one length.
        let first_length = split_words(text).next().map_or(0, str::len);
        let is_uneven = split_words(text).any(|word| word.len() != first_length);
        (has_both_cases || is_uneven) && split_words(text).any(|word| is_word(&word))
    }
}

/// The words of `text` that could be a row of cells, between a label and a comment.
fn find_annotated_row(text: &str) -> Option<&str> {
    let labelled = text.split_once(':').filter(|(label, _)| label.contains(char::is_alphabetic));
    let (label, text) = labelled.unwrap_or(("", text));
    let words: Vec<_> = split_words(text).take(1 << 10).collect();
    let is_cells = |word: &str| word.chars().all(is_small_cell);
    let runs = words.chunk_by(|a, b| is_cells(a) == is_cells(b));
    runs.filter(|run| is_cells(run[0])).find_map(|run| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let row = &text[get_offset(text, first)..get_offset(text, last) + last.len()];
        let symbol_count = row.matches(is_small_cell).count();
        let has_dots = row.matches(['.', '_']).count() >= 2;
        let starts_row = get_offset(text, first) == get_offset(text, words[0])
            && (label.is_empty() || label.trim_start().starts_with(['r', 'R']));
        let is_row = if symbol_count == run.len() {
            symbol_count >= 9 || symbol_count >= 4 && has_dots
        } else {
            starts_row && symbol_count == 9 && (has_dots || row.contains('0'))
                || run.len() == 9 && starts_row
                || (9..=16).contains(&symbol_count) && row.matches('.').count() >= 4
        };
        (is_row && row.contains(char::is_numeric) && !is_date(row)).then_some(row)
    })
}
