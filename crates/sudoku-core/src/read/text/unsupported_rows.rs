//! Recognizes grids in symbols that are not read, so that they are errors and not titles.

use crate::read::cells::tokenizer::{is_blank_mark, is_separator, strip_comment};
use crate::read::line_buffer::Input;

/// Follows the digit of an emoji such as the keycap 3.
const KEYCAP: char = '\u{20e3}';
const VARIATION_SELECTOR: char = '\u{fe0f}';
/// Fewer consecutive rows of letters may be titles.
const MIN_LETTER_ROW_COUNT: usize = 3;

/// The last line number of the grid that starts with `text`, if its cells are non-ASCII digits, or
/// letters at a side up to 9.
pub(crate) fn find_unsupported_grid(
    line_number: u64,
    text: &str,
    input: &mut Input<'_>,
) -> Option<u64> {
    let (has_digits, side) = (has_non_ascii_digits(text), split_symbols(text).count());
    if !has_digits && !is_letter_row(text) {
        return None;
    }
    let (mut last_line_number, mut row_count) = (line_number, 1);
    input.peek_lines(&mut |line_number, line| {
        let line = strip_comment(line);
        let is_row = side <= 25
            && split_symbols(line).count() == side
            && (has_non_ascii_digits(line)
                || is_letter_row(line)
                || !line.contains(char::is_alphanumeric) && !line.contains('-'));
        if is_row {
            (last_line_number, row_count) = (line_number, row_count + 1);
        }
        row_count < side && (is_row || split_symbols(line).all(|symbol| symbol == '-'))
    });
    (has_digits || row_count >= MIN_LETTER_ROW_COUNT).then_some(last_line_number)
}

fn split_symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_separator(c) && c != KEYCAP && c != VARIATION_SELECTOR)
}

/// Whether `text` is a row with non-ASCII digits, or has more of them than a date does.
fn has_non_ascii_digits(text: &str) -> bool {
    let digit_count =
        text.matches(|c: char| c == KEYCAP || c.is_numeric() && !c.is_ascii()).count();
    let is_row = || split_symbols(text).count() >= 4 && !text.contains(char::is_alphabetic);
    digit_count > 14 || digit_count > 0 && is_row()
}

fn is_letter_row(text: &str) -> bool {
    let side = split_symbols(text).count();
    let is_in_range = |c: char| c.to_digit(36).is_some_and(|rank| (rank as usize) < 10 + side);
    let is_cell = |symbol: char| {
        is_blank_mark(symbol)
            || symbol == '0'
            || symbol.is_alphabetic() && (is_in_range(symbol) || text.contains(['.', '_']))
    };
    (4..=9).contains(&side)
        && text.contains(char::is_lowercase) != text.contains(char::is_uppercase)
        && split_symbols(text).all(is_cell)
}
