//! Delimited tables with a header: CSV, TSV, Markdown, and the exports of timers.

use experiment_kit::csv::Splitter;

use super::cursor::Cursor;
use super::line::LineSplitter;
use super::record::{RecordError, Records};
use super::words::{
    CUBE_KEYS, PUZZLE_KEYS, count_move_words, find_key, is_frame, is_supported_event,
};
use crate::cube::Cube;

pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";
/// A quoted field that is still open after this many lines is an error on its first line.
const MAX_ROW_LINES: usize = 100;
/// The lines after a header in which its first row must be.
const MAX_HEADER_GAP: usize = 100;

pub(super) struct Table {
    delimiter: u8,
    names: Vec<String>,
    cube_column: usize,
    puzzle_column: Option<usize>,
}

impl Table {
    /// Consumes the next line if it is a header with a column of cubes and a row follows. A column
    /// name alone is a title of free text.
    pub(super) fn take_header(cursor: &mut Cursor) -> Option<Self> {
        let mut body = cursor.clone();
        let (_, header) = body.next()?;
        if header.starts_with("//") || header.starts_with("# ") {
            return None;
        }
        let (header_delimiter, names, cube_column) =
            DELIMITERS.into_iter().find_map(|delimiter| {
                let names = split_fields(header, delimiter).filter(|names| names.len() > 1)?;
                // `Scramble (3x3)` is the column `scramble`.
                let keys = names.iter().map(|name| name.split('(').next().unwrap_or(name));
                let cube_column = find_key(keys, &CUBE_KEYS)?;
                names.iter().all(|name| count_move_words(name) < 2).then_some((
                    delimiter,
                    names,
                    cube_column,
                ))
            })?;
        let mut lines = body.clone().take(MAX_HEADER_GAP).map(|(_, line)| line);
        let first_row = lines.find(|line| !is_frame(line) && !line.starts_with("# "))?;
        // Twisty Timer's header has commas, and its rows have semicolons.
        let has_header_width = |&delimiter: &u8| {
            split_fields(first_row, delimiter).is_some_and(|row| row.len() == names.len())
        };
        let delimiter = [header_delimiter].into_iter().chain(DELIMITERS).find(has_header_width);
        let delimiter = delimiter
            .or(first_row.contains(char::from(header_delimiter)).then_some(header_delimiter))?;
        // A column named `puzzle` may hold identifiers such as 222 instead of events.
        let first_fields = split_fields(first_row, delimiter).unwrap_or_default();
        let puzzle_column =
            find_key(names.iter().map(String::as_str), &PUZZLE_KEYS).filter(|&column| {
                first_fields.get(column).is_some_and(|value| {
                    is_supported_event(value).is_some() || value.parse::<u64>().is_err()
                })
            });
        *cursor = body;
        Some(Self { delimiter, names, cube_column, puzzle_column })
    }

    /// Reads rows up to another header, or up to a blank line that other text follows.
    pub(super) fn read_rows(&self, cursor: &mut Cursor, records: &mut Records) {
        let (mut splitter, mut follows_blank) = (Splitter::new(self.delimiter), false);
        while let Some((number, line)) = cursor.peek_line() {
            if is_frame(line) {
                follows_blank = true;
                cursor.next();
                continue;
            }
            if Self::take_header(&mut cursor.clone()).is_some() {
                return;
            }
            let row_start = cursor.clone();
            let fields = take_row(cursor, &mut splitter);
            // A field such as `#7` does not make a row with a cube a comment.
            let is_comment = line.trim_start_matches([' ', '"']).starts_with(['#', '/'])
                && fields
                    .as_ref()
                    .is_none_or(|fields| self.cube_column == 0 || fields.len() != self.names.len());
            match fields {
                _ if is_comment => continue,
                Some(fields) if fields == self.names => continue,
                Some(fields)
                    if follows_blank
                        && fields.len() != self.names.len()
                        && !self.has_cube_field(&fields) =>
                {
                    return *cursor = row_start;
                }
                Some(fields) => {
                    let cube = self.parse_row(&fields, records);
                    records.push(number, cube);
                }
                None => records.push(number, Err(RecordError::UnclosedQuote)),
            }
            follows_blank = false;
        }
    }

    fn has_cube_field(&self, fields: &[String]) -> bool {
        fields.len() > self.cube_column.max(1) && fields.len() < self.names.len()
    }

    fn parse_row(&self, fields: &[String], records: &mut Records) -> Result<Cube, RecordError> {
        let found = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        // An unquoted delimiter in the cube's own field would truncate the cube.
        let has_split_cube =
            fields.get(self.cube_column + 1).is_some_and(|next| count_move_words(next) > 0);
        if found > self.names.len() && (has_split_cube || self.cube_column > 0) {
            return Err(RecordError::FieldCount { found, expected: self.names.len() });
        }
        if let Some(event) = self.puzzle_column.and_then(|column| fields.get(column))
            && is_supported_event(event) == Some(false)
        {
            return Err(RecordError::OtherPuzzle(event.clone()));
        }
        let field = fields.get(self.cube_column).filter(|field| !field.is_empty());
        let field = field.ok_or(RecordError::MissingField { column: self.cube_column + 1 })?;
        records.parse_cube(field).or_else(|error| {
            let line = LineSplitter::default().split_line(1, field).filter(|line| line.is_indexed);
            line.map_or(Err(error), |line| records.parse_cube(line.content))
        })
    }
}

fn split_fields(line: &str, delimiter: u8) -> Option<Vec<String>> {
    line.contains(char::from(delimiter)).then_some(())?;
    Some(
        Splitter::new(delimiter).split(line)?.iter().map(|field| field.trim().to_owned()).collect(),
    )
}

/// Consumes one row, which spans lines while a quote is open. If the quote is never closed, only
/// the first line is consumed and the result is `None`.
fn take_row(cursor: &mut Cursor, splitter: &mut Splitter) -> Option<Vec<String>> {
    let (mut lines, mut text) = (cursor.clone(), String::new());
    cursor.next();
    for _ in 0..MAX_ROW_LINES {
        let (_, line) = lines.next()?;
        let may_close_quote = text.is_empty() || line.contains('"');
        text.push_str(line);
        if may_close_quote && let Some(row) = splitter.split(&text) {
            *cursor = lines;
            return Some(row.iter().map(|field| field.trim().to_owned()).collect());
        }
        text.push('\n');
    }
    None
}
