//! SadMan Sudoku's sections. `[Puzzle]` holds the clues, and the others a player's progress.

use crate::read::cells::tokenizer::is_space;

const PROGRESS_SECTIONS: [&str; 8] = [
    "State",
    "PencilMarks",
    "Colours",
    "Colors",
    "PencilMarkColours",
    "PencilMarkColors",
    "Solution",
    "Checkpoint",
];

#[derive(Default)]
pub(crate) struct SadManSections {
    follows_puzzle: bool,
    /// How many more lines belong to a section that holds progress.
    remaining_row_count: usize,
}

impl SadManSections {
    /// Notes the title `line`. `side` is that of the grid above it.
    pub(crate) fn enter_section(&mut self, line: &str, side: Option<usize>) {
        let name = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let Some(name) = name else { return };
        if name.eq_ignore_ascii_case("Puzzle") {
            self.follows_puzzle = true;
        } else if self.follows_puzzle
            && PROGRESS_SECTIONS.iter().any(|s| name.eq_ignore_ascii_case(s))
        {
            self.remaining_row_count = side.unwrap_or(9);
        }
    }

    /// Whether `line` is a row of a section that holds progress.
    pub(crate) fn skip_line(&mut self, line: &str) -> bool {
        if self.remaining_row_count == 0 || line.chars().all(is_space) {
            return false;
        }
        let is_row = !line.trim_start().starts_with('[');
        let is_whole_grid = line.len() >= 81 && !line.contains(',');
        self.remaining_row_count =
            if is_row && !is_whole_grid { self.remaining_row_count - 1 } else { 0 };
        is_row
    }
}
