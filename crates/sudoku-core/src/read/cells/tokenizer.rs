//! Splits a line into the tokens that are its cells.

use crate::read::error::MAX_TOKENS;

/// What separates one cell from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Split {
    /// Each character is a cell. Spaces, frames and slashes between rows are skipped.
    Packed,
    /// Each word is a cell.
    Spaced,
    /// Each field is a cell, and an empty one is a blank.
    Fields { delimiter: char, has_trailing_delimiter: bool },
}

impl Split {
    /// The cells of `text`, each a slice of it.
    pub(crate) fn split_cells(self, text: &str) -> Vec<&str> {
        let (mut cells, limit) = (Vec::with_capacity(text.len().min(1 << 10)), MAX_TOKENS + 1);
        match self {
            Self::Packed => {
                let has_slashes = has_slashed_rows(text);
                let is_cell = |symbol| !(is_separator(symbol) || has_slashes && symbol == '/');
                let symbols = text.char_indices().filter(|&(_, symbol)| is_cell(symbol));
                let slice =
                    |(start, symbol): (usize, char)| &text[start..start + symbol.len_utf8()];
                cells.extend(symbols.take(limit).map(slice));
            }
            Self::Spaced => cells.extend(split_words(text).take(limit)),
            Self::Fields { delimiter, has_trailing_delimiter } => {
                cells.extend(text.split(delimiter).take(limit).map(trim_field));
                cells.pop_if(|last| has_trailing_delimiter && last.is_empty());
            }
        }
        cells
    }
}

/// Whether slashes separate the rows of a grid. One or two are typos, since `/` is next to `.`.
pub(crate) fn has_slashed_rows(text: &str) -> bool {
    text.bytes().filter(|&byte| byte == b'/').nth(2).is_some()
}

/// The substrings of `text` between separators.
pub(crate) fn split_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|&word| !word.is_empty() && word != "/")
}

/// `field` without the spaces, quotes and brackets around it.
pub(crate) fn trim_field(field: &str) -> &str {
    field.trim_matches(|c| is_space(c) || matches!(c, '"' | '\'' | '[' | ']' | '{' | '}'))
}

/// Whether `line` opens or closes a code block in Markdown.
pub(crate) fn is_code_fence(line: &str) -> bool {
    let is_language = |name: &str| name.len() < 16 && !name.contains([',', ';', '.']);
    line.trim_end().strip_prefix("```").is_some_and(is_language)
}

/// White space, and the invisible characters that pasting and concatenating files leave.
#[inline]
pub(crate) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A space, a frame character, or the punctuation of a list.
#[inline]
pub(crate) fn is_separator(symbol: char) -> bool {
    const IS_ASCII_SEPARATOR: [bool; 128] = {
        let (mut table, mut index) = ([false; 128], 0);
        let separators = b"|!+:,;[]{}\"' \t\n\x0b\x0c\r\x1a";
        while index < separators.len() {
            table[separators[index] as usize] = true;
            index += 1;
        }
        table
    };
    match IS_ASCII_SEPARATOR.get(symbol as usize) {
        Some(&is_separator) => is_separator,
        None => matches!(symbol, '¦' | '\u{2500}'..='\u{257f}') || is_space(symbol),
    }
}

/// A mark that is a blank in every alphabet. `0` and `X` are blanks only where they are no digit.
#[inline]
pub(crate) fn is_blank_mark(symbol: char) -> bool {
    matches!(symbol, '.' | '_' | '*' | '-' | '?' | '·')
}

/// A decimal digit or any blank: the symbols of a grid up to side 9.
#[inline]
pub(crate) fn is_small_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank_mark(symbol) || matches!(symbol, 'x' | 'X')
}

/// Whether `field` is no longer than a value of the largest grid, and has no punctuation.
pub(crate) fn is_short_cell(field: &str) -> bool {
    field.len() <= 3 && field.chars().all(|c| c.is_ascii_alphanumeric() || is_blank_mark(c))
}

/// The part of `line` before a `#` comment.
pub(crate) fn strip_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}

/// The byte offset of `part`, a slice of `line`.
pub(crate) fn get_offset(line: &str, part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

/// The column of `part`, a slice of `line`, in characters from 1.
pub(crate) fn get_column(line: &str, part: &str) -> usize {
    line[..get_offset(line, part)].chars().count() + 1
}
