//! Finds the delimiter and the header of a table in a sample of lines.

use std::sync::Arc;

use super::columns::{PuzzleColumns, find_cell_columns, is_float, select_puzzle_columns};
use super::sample::{SampleRow, holds_grid, split_rows};
use crate::read::column_names::{NameKind, classify_name};
use crate::read::error::{Problem, truncate_text};
use crate::read::options::Options;
use crate::read::text::classification::{LineKind, classify_line};
use crate::read::text::titles::is_status_line;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How many lines of titles may precede a header.
const MAX_TITLE_LINES: usize = 40;

pub(super) struct Header {
    pub(super) delimiter: u8,
    /// Lines up to this one are the header and the titles above it.
    pub(super) last_line_number: u64,
    pub(super) names: Arc<[String]>,
    pub(super) puzzle_columns: PuzzleColumns,
}

/// The header and the rows under it, if `sample` starts a table.
///
/// # Errors
/// If `sample` is a table with no puzzles.
pub(super) fn find_header(
    sample: &[(u64, String)],
    options: Options,
) -> Result<Option<(Header, Vec<SampleRow>)>, Problem> {
    // With a grid first, the lines read the same as free text, which allows any comment.
    let Some((_, first)) = sample.first() else { return Ok(None) };
    if !first.starts_with('#')
        && first.split([',', ';', '\t']).next().is_some_and(|field| {
            field.len() > 36 && holds_grid(field) || field.len() == first.len() && holds_grid(field)
        })
    {
        return Ok(None);
    }
    let is_used = |&delimiter: &u8| {
        delimiter == b',' || sample.iter().any(|(_, line)| line.as_bytes().contains(&delimiter))
    };
    let tables = DELIMITERS.into_iter().rev().filter(is_used).filter_map(|delimiter| {
        let mut rows = split_rows(sample, delimiter);
        let header = find_with_delimiter(&rows, delimiter, options)?;
        rows.retain(|row| row.line_number > header.last_line_number);
        Some((header, rows))
    });
    match tables.max_by_key(|(header, _)| (header.last_line_number > 0, header.names.len())) {
        None => find_unrelated_header(sample)
            .map_or(Ok(None), |names| Err(Problem::NoPuzzleColumn(names))),
        table => Ok(table),
    }
}

fn find_with_delimiter(rows: &[SampleRow], delimiter: u8, options: Options) -> Option<Header> {
    let build = |header: &SampleRow, puzzle_columns| Header {
        delimiter,
        last_line_number: header.line_number,
        names: header.fields[..].into(),
        puzzle_columns,
    };
    let first_grid = rows.iter().position(|row| row.has_grid);
    let top = &rows[..first_grid.unwrap_or(rows.len()).min(MAX_TITLE_LINES)];
    for (index, row) in top.iter().enumerate() {
        if let Some(columns) = find_cell_columns(&row.fields, &rows[index + 1..]) {
            let mut header = build(row, columns);
            if row.fields[0].is_empty() {
                // A data frame leaves its index unnamed.
                header.names = ["id".to_owned()].iter().chain(&row.fields[1..]).cloned().collect();
            }
            return Some(header);
        }
    }
    let is_code = |row: &SampleRow| {
        row.text.trim_start().starts_with('{') || row.text.contains("[[") && !row.text.contains('"')
    };
    if has_blocks(rows, options) || rows.iter().any(is_code) {
        return None;
    }
    let Some(index) = find_header_row(rows, top.len(), first_grid) else {
        return find_headerless(rows, first_grid?, delimiter, options);
    };
    let index = rows.iter().position(|row| row.fields == rows[index].fields)?;
    let columns = select_puzzle_columns(&rows[index].fields, &rows[index + 1..], options)?;
    Some(build(&rows[index], columns))
}

/// Whether the sample has grids with one row a line, which make it free text.
fn has_blocks(rows: &[SampleRow], options: Options) -> bool {
    let get_width = |row: &SampleRow| match classify_line(&row.text, options).1 {
        LineKind::Cells(stats) if !stats.is_whole_grid() && stats.ambiguous_mark.is_none() => {
            Some(stats.cell_count).filter(|&count| count >= 4 && !row.text.contains('"'))
        }
        _ => None,
    };
    let width = rows.iter().find(|row| row.has_grid).map_or(0, |row| row.fields.len());
    let is_table_row = |row: &&SampleRow| width > 1 && row.fields.len() == width;
    let widths: Vec<_> =
        rows.iter().filter(|row| !is_table_row(row)).filter_map(get_width).collect();
    let has_float = rows.iter().any(|row| row.fields.iter().any(|field| is_float(field)));
    widths.windows(4).any(|run| run.iter().all(|&width| width == run[0])) && !has_float
}

/// The index of the header among the first `top_count` rows.
fn find_header_row(
    rows: &[SampleRow],
    top_count: usize,
    first_grid: Option<usize>,
) -> Option<usize> {
    let fits_rows_below = |index: usize| {
        let (row, next) = (&rows[index], rows.get(index + 1));
        let widths =
            rows[index + 1..].iter().filter(|row| !row.is_comment() && row.count_filled() > 0);
        let widths: Vec<_> = widths.map(|row| row.fields.len()).collect();
        let first_width =
            rows.get(first_grid.unwrap_or(index + 1)).map_or(0, |row| row.fields.len());
        let is_table = widths.iter().filter(|&&width| width > 1).count() * 2 > widths.len();
        let width = if is_table { first_width.max(2) } else { first_width };
        let is_puzzle_name = row.get_best_name() == NameKind::Puzzle;
        let fits = match (row.fields.len(), first_grid) {
            // One word is a header only above grids or what a spreadsheet made of them.
            (1, _) => {
                let below = || rows[index + 1..].iter().filter(|row| !row.is_comment());
                let has_titles = below().any(|other| {
                    other.text != row.text
                        && !other.has_grid
                        && other
                            .text
                            .trim_start()
                            .starts_with(|c: char| !c.is_lowercase() && !c.is_numeric() && c != '.')
                });
                let is_above_float =
                    next.is_some_and(|next| next.fields.iter().any(|f| is_float(f)));
                let is_word = row.text.chars().all(|c| c.is_alphabetic() || " _\"".contains(c));
                is_puzzle_name && is_word && (is_above_float || first_grid.is_some() && !has_titles)
            }
            (field_count, Some(_)) if width > 1 => {
                is_puzzle_name || is_table && width.abs_diff(field_count) <= 1
            }
            (_, Some(_)) => {
                is_puzzle_name
                    && row.fields.iter().all(|name| classify_name(name) != NameKind::Other)
            }
            (field_count, None) => {
                let has_exact_name = row.fields.iter().any(|name| {
                    matches!(classify_name(name), NameKind::Puzzle | NameKind::Solution)
                });
                has_exact_name && (width == 0 || width.abs_diff(field_count) <= 1 && width > 1)
            }
        };
        fits && (!row.is_comment() || row.fields.len() == width) && !is_status_line(&row.text)
    };
    let named = (0..top_count).filter(|&index| rows[index].get_best_name() > NameKind::Other);
    let named = named.filter(|&index| fits_rows_below(index));
    named
        .max_by_key(|&index| (rows[index].count_filled() > 1, rows[index].get_best_name()))
        .or_else(|| {
            // Whatever its names, a row of words as wide as the first puzzle's row is a header.
            let (index, width) = (top_count.checked_sub(1)?, rows[first_grid?].fields.len());
            let is_name = |field: &String| {
                field.is_empty() || field.len() < 40 && field.contains(char::is_alphabetic)
            };
            let row = &rows[index];
            let fits = width > 1 && row.fields.len() == width && row.fields.iter().all(is_name);
            (fits && !row.is_comment() && !is_status_line(&row.text)).then_some(index)
        })
}

/// A table with no header, whose rows have other fields before the grid.
fn find_headerless(
    rows: &[SampleRow],
    first_grid: usize,
    delimiter: u8,
    options: Options,
) -> Option<Header> {
    let first = &rows[first_grid].fields;
    let mut names: Vec<_> = (1..=first.len()).map(|column| column.to_string()).collect();
    let data = &rows[first_grid..];
    let puzzle_columns = select_puzzle_columns(&names, data, options)?;
    let PuzzleColumns::Fields(indexes) = &puzzle_columns else { return None };
    let is_regular =
        |row: &&SampleRow| row.has_grid && row.fields.len() == first.len() || row.is_comment();
    let is_free_line = |row: &SampleRow| {
        row.fields.len() == 1 && !row.is_comment() && row.text.contains(char::is_alphabetic)
    };
    // With no header, bars are a frame.
    if delimiter == b'|'
        || first.iter().take(indexes[0]).all(String::is_empty)
        || first[..indexes[0]].iter().any(|field| field.len() > 64)
        || data.iter().filter(is_regular).count() * 2 < data.len()
        || data.iter().any(is_free_line)
    {
        return None;
    }
    if (indexes[0], first.len()) == (1, 4) {
        names = ["id", "puzzle", "solution", "grade"].map(String::from).into();
    }
    // A damaged record has its delimiters or its digits, and a title or `sep=;` has neither.
    let is_title = |row: &&SampleRow| {
        let count = |predicate: fn(char) -> bool| row.text.matches(predicate).count();
        row.count_filled() == 1
            && row.fields.len() < first.len()
            && row.text.len() < 80
            && count(char::is_alphabetic) > count(char::is_numeric)
            && !is_status_line(&row.text)
    };
    let titles = rows[..first_grid].iter().take_while(|row| row.is_comment() || is_title(row));
    let last_line_number = titles.filter(is_title).last().map_or(0, |row| row.line_number);
    Some(Header { delimiter, last_line_number, names: names.into(), puzzle_columns })
}

/// The names of a table that holds no cells at all.
fn find_unrelated_header(sample: &[(u64, String)]) -> Option<Vec<String>> {
    DELIMITERS.into_iter().find_map(|delimiter| {
        let has_delimiter = sample[0].1.as_bytes().contains(&delimiter);
        let rows = has_delimiter.then(|| split_rows(sample, delimiter))?;
        let names = &rows[0].fields;
        let is_table = rows.len() > 1
            && matches!(classify_line(&rows[0].text, Options::default()).1, LineKind::Text)
            && names.iter().filter(|name| name.contains(char::is_alphabetic)).count() * 2
                > names.len()
            && rows.iter().all(|row| !row.has_grid && row.fields.len() == names.len())
            && (names.len() < 4
                || rows.iter().any(|row| row.fields[1..].iter().any(|f| f.len() > 3))
                    && !has_blocks(&rows, Options::default()))
            && !rows[0].text.contains(['[', '{']);
        is_table.then(|| names.iter().take(40).map(|name| truncate_text(name)).collect())
    })
}
