//! Finds the cells of a line between an id and a comment.

use crate::read::cells::inference::get_exact_side;
use crate::read::cells::tokenizer::{
    Split, get_offset, is_blank_mark, is_small_cell, is_space, split_words, strip_comment,
};

/// The length of a 9×9 grid written with a slot for each candidate.
pub(super) const SLOT_COUNT: usize = 729;

/// A field this long is a grid, possibly truncated, and not a row of a small block.
const MIN_GRID_LENGTH: usize = 14;
/// A packed grid longer than this has a side above 9, so it may hold letters.
const MAX_SMALL_GRID_LENGTH: usize = 95;

/// The slice of a line that holds one grid's cells.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) cells: &'a str,
    pub(super) split: Split,
}

/// The puzzles of `line` that are written as one word each. Ids and solutions are left out.
pub(super) fn find_packed_grids(line: &str) -> Vec<Span<'_>> {
    let text = strip_comment(line);
    let fields = text.split(is_field_boundary).filter(|field| !field.is_empty());
    let mut grids: Vec<&str> = fields.clone().filter(|field| is_packed_grid(field)).collect();
    let Some(&first) = grids.first() else { return Vec::new() };
    if is_grouped_grid(text) || is_candidate_list(first) && fields.clone().nth(9).is_some() {
        return Vec::new();
    }

    // A shorter run of digits beside a grid is an id.
    let get_size = |field: &str| {
        let length = field.chars().count();
        if length.abs_diff(SLOT_COUNT) < 81 { 81 } else { length }
    };
    let max_size = grids.iter().map(|field| get_size(field)).max().unwrap_or(0);
    grids.retain(|field| get_size(field) * 2 > max_size);
    if grids.iter().any(|field| has_blanks(field)) {
        grids.retain(|field| has_blanks(field));
    } else {
        // A full grid after a truncated puzzle is that puzzle's solution.
        let mut earlier = fields.take_while(|field| !std::ptr::eq(*field, grids[0]));
        match earlier.find(|field| is_truncated_puzzle(field)) {
            Some(field) => grids = vec![field],
            None => grids.dedup(),
        }
    }
    grids.into_iter().map(|cells| Span { cells, split: Split::Packed }).collect()
}

/// The words of `line` after a label that ends in `:`, and before a comment. The comment starts
/// with `#` or, after a grid's worth of words, with one that is not a cell.
pub(super) fn find_word_span(line: &str) -> Span<'_> {
    let mut text = strip_comment(line);
    if let Some((label, rest)) = text.split_once(':')
        && label.contains(char::is_lowercase)
        && label.matches(is_small_cell).count() < 12
        && (split_words(rest).nth(15).is_some() || is_grouped_grid(rest))
    {
        text = rest;
    }
    if is_grouped_grid(text) {
        return Span { cells: text, split: Split::Packed };
    }
    let is_cell = |word: &str| {
        word.chars().count() == 1
            || word.chars().all(|symbol| is_blank_mark(symbol) || "()".contains(symbol))
            || word.chars().all(|c| c.is_ascii_digit() || "-/".contains(c))
            || word.chars().all(|c| c.is_ascii_digit() || c.is_ascii_uppercase())
    };
    let comment = split_words(text).skip(16).find(|word| !is_cell(word));
    let cells = comment.map_or(text, |word| &text[..get_offset(text, word)]);
    Span { cells, split: Split::Spaced }
}

pub(super) fn is_field_boundary(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | ':' | '#' | '=' | '|' | '"' | '\'' | '[' | ']' | '{' | '}')
        || matches!(symbol, '(' | ')')
        || is_space(symbol)
}

fn is_packed_grid(field: &str) -> bool {
    if field.len() < MIN_GRID_LENGTH {
        return false;
    }
    let length = field.chars().count();
    let is_cell = |&symbol: &char| {
        is_small_cell(symbol)
            || matches!(symbol, '/' | '+')
            || length > MAX_SMALL_GRID_LENGTH && symbol.is_alphabetic()
    };
    let is_rule = !field.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '.')
        || !field.contains(char::is_alphanumeric) && field.contains('-');
    length >= MIN_GRID_LENGTH && field.chars().filter(is_cell).count() * 8 >= length * 7 && !is_rule
}

/// Whether `field` is the candidates of one cell of a large grid, where no symbol repeats.
fn is_candidate_list(field: &str) -> bool {
    !field.contains(is_blank_mark)
        && (field.contains('/') || field.char_indices().all(|(i, c)| field.find(c) == Some(i)))
}

fn has_blanks(field: &str) -> bool {
    if field.len() <= MAX_SMALL_GRID_LENGTH {
        return field.contains(|symbol| is_blank_mark(symbol) || matches!(symbol, '0' | 'x' | 'X'));
    }
    // In `0-F`, a full grid has one `0` in each row.
    field.contains(is_blank_mark)
        || field.matches(['0', 'x', 'X']).count() > 2 * field.len().isqrt()
}

fn is_truncated_puzzle(field: &str) -> bool {
    let is_number = field.starts_with(char::is_numeric) && field.parse::<f32>().is_ok();
    field.chars().all(is_small_cell)
        && (field.contains(is_blank_mark) && !(is_number && field.len() < 6)
            || field.contains('0') && field.len() > 20)
}

/// Whether `text` is one grid with blanks, packed into words of one length such as its rows.
fn is_grouped_grid(text: &str) -> bool {
    let mut words = split_words(text);
    let width = words.next().map_or(0, str::len);
    if width < 3 || !words.clone().all(|word| word.len() == width) {
        return false;
    }
    let word_count = words.count() + 1;
    let is_bands = width == 27 && word_count == 3;
    let is_rows = word_count >= width.max(4) && get_exact_side(width).is_none_or(|_| width < 37);
    (is_bands || is_rows)
        && (text.contains(is_blank_mark) || text.contains('0') && (width <= 9 || is_bands))
        && split_words(text).flat_map(str::chars).all(|c| c.is_alphanumeric() || is_blank_mark(c))
}
