//! The constraint string of Interactive Sudoku Solver (ISS): items that start with `.`, each a
//! type and fields separated by `~`.

mod encoding;
mod expansion;
mod fields;
mod items;
mod named_items;
mod read;
mod regex;
mod write;

pub(super) use read::parse;
pub(super) use write::write;

/// Whether `line` starts like an ISS string, and unlike a row of cells with `.` for blanks.
pub(super) fn is_string(line: &str) -> bool {
    let rest = line.trim_start_matches('.');
    let (name, fields) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_type = name.starts_with(|first: char| first.is_ascii_uppercase());
    let is_word = name.len() >= 6 && name.bytes().any(|byte| byte.is_ascii_lowercase());
    rest.len() < line.len()
        && match fields.trim_ascii_start().as_bytes() {
            [b'~', b'R' | b'r', ..] if name.is_empty() => true,
            [b'~', ..] => is_type,
            [] | [b'.', ..] => is_type && (is_word || matches!(name, "Or" | "And")),
            _ => false,
        }
}

/// Decides which lines of a file belong to one ISS string.
#[derive(Default)]
pub(crate) struct IssLines {
    open_group_count: isize,
    has_shape: bool,
    /// Whether a line held only a `Shape` item.
    has_shape_line: bool,
    /// Whether the run of single-item lines has an item other than givens.
    has_other_item: bool,
    last_is_single_item: bool,
}

impl IssLines {
    /// Records `line` as the last line of the string.
    pub(crate) fn push_line(&mut self, line: &str) {
        let line = line.trim();
        for name in split_item_types(line) {
            match name {
                "Or" | "And" | "Replicate" => self.open_group_count += 1,
                "End" => self.open_group_count -= 1,
                _ => {}
            }
        }
        self.last_is_single_item = is_single_item(line);
        self.has_shape |= has_shape(line);
        self.has_shape_line |= self.last_is_single_item && has_shape(line);
        self.has_other_item |= line.starts_with('.') && !is_givens(line);
    }

    /// Whether the string holds only givens, so that later lines decide whether more givens join it.
    pub(crate) fn needs_lookahead(&self) -> bool {
        self.last_is_single_item && !self.has_other_item
    }

    /// Records an upcoming `line` without appending it. Returns whether the next one is needed too.
    pub(crate) fn peek_line(&mut self, line: &str) -> bool {
        let line = line.trim();
        let is_fragment = is_string(line) && is_single_item(line);
        self.has_other_item |= is_fragment && !is_givens(line);
        !self.has_other_item && (is_fragment || line.starts_with(['#', '~']))
    }

    /// Whether `line` continues the string, and does not start another puzzle.
    pub(crate) fn is_continuation(&self, line: &str) -> bool {
        let (line, is_in_group) = (line.trim(), self.open_group_count > 0);
        if (self.has_shape || is_in_group) && has_shape(line) {
            return false;
        }
        let are_fragments = self.last_is_single_item && is_single_item(line) && self.has_other_item;
        let is_item = is_string(line) || line.starts_with(".End");
        line.starts_with('~') || is_item && (is_in_group || self.has_shape_line || are_fragments)
    }
}

fn split_item_types(line: &str) -> impl Iterator<Item = &str> {
    line.split('.').skip(1).map(|item| item.split('~').next().unwrap_or_default().trim())
}

fn has_shape(line: &str) -> bool {
    split_item_types(line).any(|name| name == "Shape")
}

fn is_givens(line: &str) -> bool {
    line.starts_with(".~") || line.starts_with(".Given~")
}

fn is_single_item(line: &str) -> bool {
    !line.as_bytes().get(1..).is_some_and(|rest| rest.contains(&b'.'))
}
