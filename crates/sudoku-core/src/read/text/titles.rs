//! Tells titles from text that stands in the position of a puzzle.

use crate::read::column_names::is_solution_name;

/// What solvers print instead of a grid, in lower case.
const STATUS_LINES: [&str; 24] = [
    "puzzle has no solution",
    "puzzle is not possible",
    "no solution",
    "no solutions",
    "no solution found",
    "no solution exists",
    "multiple solutions",
    "not possible",
    "not a puzzle",
    "not solved",
    "unsolvable",
    "unsatisfiable",
    "unsat",
    "invalid",
    "invalid puzzle",
    "error",
    "failed",
    "timeout",
    "gave up",
    "gave_up",
    "none",
    "null",
    "nan",
    "n/a",
];

/// Lower-case words that start a title.
const TITLE_WORDS: [&str; 13] = [
    "puzzle",
    "grid",
    "sudoku",
    "board",
    "level",
    "no",
    "simple",
    "easy",
    "medium",
    "hard",
    "expert",
    "evil",
    "intermediate",
];

pub(crate) fn is_status_line(text: &str) -> bool {
    let text = text.trim_matches(|symbol: char| !symbol.is_alphanumeric());
    STATUS_LINES.iter().any(|status| text.eq_ignore_ascii_case(status))
}

/// Whether `text` is marked as a title: by a capital, a colon, decoration or its first word. Other
/// text among one-line puzzles may be a damaged record.
pub(crate) fn is_marked_title(text: &str) -> bool {
    let text = text.trim();
    let first_word = text.split(|symbol: char| !symbol.is_alphabetic()).next().unwrap_or_default();
    !text.starts_with(char::is_lowercase)
        || text.ends_with(':')
        || text.contains(": ")
        || TITLE_WORDS.contains(&first_word)
}

/// Whether `text` is a number too short for a row, such as `12`, `3.`, `(4)`, `2.5` or `1/20`.
pub(crate) fn is_numeric_title(text: &str) -> bool {
    let number = text.trim().trim_matches(['(', ')', '[', ']', ':', '-', '*', ' ']);
    number.len() <= 5
        && number.starts_with(char::is_numeric)
        && number.matches(char::is_numeric).count() <= 4
        && number.matches(|symbol: char| !symbol.is_numeric()).count() <= 1
        && number.chars().all(|symbol| symbol.is_numeric() || matches!(symbol, '.' | '/'))
}

/// The value of a line that is only a count or an ordinal, such as `12` or `12.`.
pub(crate) fn parse_ordinal(text: &str) -> Option<usize> {
    let text = text.trim().trim_end_matches(['.', ':']);
    text.parse().ok().filter(|_| text.len() < 10 && text.starts_with(|c| matches!(c, '1'..='9')))
}

/// Whether `line` starts with a word such as `Solution` or `Answer`.
pub(crate) fn has_solution_label(line: &str) -> bool {
    let text = line.trim_start_matches([' ', '\t', '*', '=', '-', '[']);
    text.split(|symbol: char| !symbol.is_alphabetic()).next().is_some_and(is_solution_name)
}
