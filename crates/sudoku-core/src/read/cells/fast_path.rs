//! Fast paths for text that is one grid. The general parsers read or explain what they decline.

use memchr::memchr;

use super::notation::Notation;
use super::tokenizer::Split;
use crate::{Alphabet, Grid, Shape};

/// Reads a plain 9×9 grid from a line without any parser state.
#[derive(Clone, Copy)]
pub(crate) enum FastPath {
    /// The line is the grid alone.
    BareLine,
    /// The line starts with the grid, and the caller does not need the rest.
    LineWithComment,
    /// The grid is the field at `column` of a row without quotes.
    CsvRow { delimiter: u8, column: usize },
}

impl FastPath {
    #[inline]
    pub(crate) fn parse(self, line: &[u8]) -> Option<Grid> {
        let mut field = line;
        if let Self::CsvRow { delimiter, column } = self {
            for _ in 0..column {
                field = &field[memchr(delimiter, field)? + 1..];
            }
        }
        let (cells, rest) = field.split_first_chunk()?;
        if line.len() == cells.len() {
            return parse_9x9(cells);
        }
        let is_plain = match self {
            Self::BareLine => false,
            Self::LineWithComment => is_plain_comment(rest),
            Self::CsvRow { delimiter, .. } => {
                rest.first().is_none_or(|&next| next == delimiter) && memchr(b'"', line).is_none()
            }
        };
        // A full grid may be the solution of a puzzle elsewhere on the line.
        (is_plain && cells.iter().any(|&symbol| symbol <= b'0')).then(|| parse_9x9(cells))?
    }
}

/// Whether `rest`, which follows a grid, holds neither a directive nor a second puzzle.
#[inline]
fn is_plain_comment(rest: &[u8]) -> bool {
    let is_boundary = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t' | b',' | b';' | b':'));
    let is_full =
        |cells: &[u8; 81]| cells.iter().fold(0, |max, byte| max.max(byte.wrapping_sub(b'1'))) < 9;
    let comment = match rest.split_last_chunk() {
        Some((comment, solution)) if is_boundary(comment.last()) && is_full(solution) => comment,
        _ => rest,
    };
    is_boundary(rest.first()) && comment.len() <= 40 && !comment.contains(&b'#')
}

/// The value of each byte: its digit, 0 for a dot, and `u8::MAX` for the rest.
const fn build_value_table(alphabet: Alphabet) -> [u8; 256] {
    let (mut values, symbols, mut index) = ([u8::MAX; 256], alphabet.symbols(), 0);
    values[b'.' as usize] = 0;
    while index < symbols.len() {
        values[symbols[index] as usize] = index as u8 + 1;
        values[symbols[index].to_ascii_lowercase() as usize] = index as u8 + 1;
        index += 1;
    }
    values
}

/// Parses 81 digits and dots without a branch for each.
#[inline]
pub(crate) fn parse_9x9(text: &[u8; 81]) -> Option<Grid> {
    let mut values = [0; 81];
    for (value, &symbol) in values.iter_mut().zip(text) {
        // Every other byte maps to a value above 9.
        *value = if symbol == b'.' { 0 } else { symbol ^ b'0' };
    }
    Grid::try_nine(values)
}

/// Parses symbols and dots, or numbers separated by single spaces, at any size.
pub(crate) fn parse_any_size(text: &[u8], notation: Notation) -> Option<Grid> {
    if notation.is_plain_9x9() {
        return parse_9x9(text.try_into().ok()?);
    }
    let table = match (notation.split, notation.alphabet) {
        (Split::Spaced, Alphabet::Decimal) => return parse_numbers(text, notation.shape),
        (Split::Packed, Alphabet::FromOne) => &const { build_value_table(Alphabet::FromOne) },
        (Split::Packed, Alphabet::FromZero) => &const { build_value_table(Alphabet::FromZero) },
        (Split::Packed, Alphabet::Letters) => &const { build_value_table(Alphabet::Letters) },
        _ => return None,
    };
    if text.len() != notation.shape.cell_count() {
        return None;
    }
    let (mut grid, mut max_value) = (Grid::empty(notation.shape), 0);
    for (value, &symbol) in grid.values_mut().iter_mut().zip(text) {
        *value = table[usize::from(symbol)];
        max_value = max_value.max(*value);
    }
    (usize::from(max_value) <= notation.shape.side()).then_some(grid)
}

/// Parses numbers separated by single spaces. Each byte rewrites the current cell and a space
/// advances the index, so the lengths of the numbers cause no branch misprediction.
pub(crate) fn parse_numbers(text: &[u8], shape: Shape) -> Option<Grid> {
    let mut grid = Grid::empty(shape);
    let values = grid.values_mut();
    let (mut index, mut number, mut max_value) = (0, 0_u32, 0);
    let (mut follows_space, mut is_invalid) = (true, false);
    for &byte in text {
        let (digit, is_space) = (byte.wrapping_sub(b'0'), byte == b' ');
        is_invalid |= if is_space { follows_space } else { digit > 9 };
        follows_space = is_space;
        index += usize::from(is_space);
        number = number.wrapping_mul(10).wrapping_add(digit.into()) * u32::from(!is_space);
        max_value = max_value.max(number);
        *values.get_mut(index)? = number as u8;
    }
    let is_complete = index + 1 == values.len() && !follows_space && !is_invalid;
    (is_complete && shape.side() > 9 && max_value as usize <= shape.side()).then_some(grid)
}
