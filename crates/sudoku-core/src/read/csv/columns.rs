//! Selects the columns that hold puzzles. Content decides, and names break ties.

use std::ops::Range;

use super::sample::{SampleRow, holds_grid};
use crate::read::cells::inference::get_exact_side;
use crate::read::cells::normalization::normalize_number;
use crate::read::cells::tokenizer::{is_short_cell, is_small_cell};
use crate::read::column_names::{NameKind, classify_name};
use crate::read::error::Problem;
use crate::read::field::FieldParser;
use crate::read::options::Options;
use crate::read::record::Record;
use crate::read::text::labels::is_counting;

/// How many rows show a column's content.
const SAMPLE_ROW_COUNT: usize = 16;

pub(super) enum PuzzleColumns {
    /// Each of these columns holds a whole puzzle.
    Fields(Vec<usize>),
    /// Each of these columns holds one cell.
    Cells(Range<usize>),
}

/// What a column holds, in ascending order of precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// A solver's output in which no sampled puzzle was solved.
    SolutionName,
    FullGrids,
    PuzzleName,
    DamagedPuzzles,
    Puzzles,
    /// The clues in another column must not become a classic record.
    Variants,
}

/// Whether `field` is a grid that a spreadsheet has turned into a floating-point number.
pub(super) fn is_float(field: &str) -> bool {
    field.len() < 32
        && field.contains(['e', 'E'])
        && field.replace(',', ".").parse::<f64>().is_ok_and(|number| number >= 1e9)
}

pub(super) fn select_puzzle_columns(
    names: &[String],
    rows: &[SampleRow],
    options: Options,
) -> Option<PuzzleColumns> {
    let start = rows.iter().position(|row| row.has_grid).unwrap_or(0);
    let rows = &rows[start..rows.len().min(start + SAMPLE_ROW_COUNT)];
    let get_fields = |column: usize| {
        rows.iter().filter_map(move |row| row.fields.get(column)).filter(|field| holds_grid(field))
    };
    let parse = |field: &String| FieldParser::new(options).parse(0, field);
    let results: Vec<Vec<_>> =
        (0..names.len()).map(|column| get_fields(column).map(parse).collect()).collect();
    let get_cell_count = |record: &Record| record.grid().shape().cell_count();
    let max_cell_count = results.iter().flatten().flatten().map(get_cell_count).max().unwrap_or(0);

    let rank = |column: usize| {
        let name = classify_name(&names[column]);
        // A run of digits much shorter than the grids is an id.
        let is_grid = |record: &&Record| get_cell_count(record) * 2 > max_cell_count;
        let records = || results[column].iter().flatten().filter(is_grid);
        let mut errors = results[column].iter().filter_map(|result| result.as_ref().err());
        let is_damaged = |field: &String| {
            field.matches(is_small_cell).count() * 2 > max_cell_count && field.contains(['.', '0'])
        };
        let is_link = get_fields(column).all(|field| field.starts_with("http"));
        let content =
            if errors.any(|e| *e.problem() == Problem::Variant || e.is_variant() && !is_link) {
                Content::Variants
            } else if records().any(|record| !record.grid().is_full()) {
                Content::Puzzles
            } else if records().next().is_some() {
                Content::FullGrids
            } else if get_fields(column).any(is_damaged) {
                Content::DamagedPuzzles
            } else if name == NameKind::Puzzle {
                Content::PuzzleName
            } else if name == NameKind::Solution {
                Content::SolutionName
            } else {
                return None;
            };
        Some((content, name, records().all(|record| record.grid().validate().is_ok())))
    };
    let ranks: Vec<_> = (0..names.len()).map(rank).collect();
    let best = ranks.iter().copied().max()??;
    let mut columns: Vec<_> =
        (0..names.len()).filter(|&column| ranks[column] == Some(best)).collect();

    // Equally plausible columns are all puzzles, unless one is a later position of another.
    let get_first = |column: usize| results[column].iter().flatten().next();
    let candidates = columns.clone();
    columns.retain(|&column| {
        !candidates.iter().any(|&other| match (get_first(column), get_first(other)) {
            (Some(record), Some(origin)) if best.0 == Content::Puzzles => {
                record.extends(origin) && (other < column || !origin.extends(record))
            }
            _ => other < column,
        })
    });
    Some(PuzzleColumns::Fields(if columns.is_empty() { candidates } else { columns }))
}

/// The columns of `names` such as `r1c1` to `r9c9`, if they hold one cell each. Of a puzzle and
/// its solution, the one with blanks is selected.
pub(super) fn find_cell_columns(names: &[String], rows: &[SampleRow]) -> Option<PuzzleColumns> {
    let first = &rows.first().filter(|_| names.len() >= 36)?.fields;
    let get_stem = |name: &String| {
        let stem: String = name.chars().filter(|symbol| !symbol.is_numeric()).collect();
        (stem.len() < name.len())
            .then(|| if stem.len() > 1 { stem } else { "c".repeat(stem.len()) })
    };
    let mut start = 0;
    let mut ranges = Vec::new();
    for run in names.chunk_by(|a, b| get_stem(a) == get_stem(b)) {
        let is_header = get_stem(&run[0]).is_some_and(|stem| {
            !stem.is_empty() && run[0].contains(char::is_alphabetic)
                || is_counting(&run.iter().map(String::as_str).collect::<Vec<_>>())
        });
        // The run may be two grids, or a grid and a label.
        let lengths = [run.len(), run.len() / 2, run.len() - 1];
        let length =
            lengths.into_iter().find(|&length| length >= 36 && get_exact_side(length).is_some());
        if let Some(length) = length.filter(|_| is_header) {
            ranges.extend(
                (0..run.len() / length)
                    .map(|index| start + index * length..start + (index + 1) * length),
            );
        }
        start += run.len();
    }
    let is_cell = |field: &String| is_short_cell(field) || normalize_number(field).is_some();
    ranges.retain(|range| first.get(range.start).is_some_and(is_cell));
    let has_blank = |range: &&Range<usize>| {
        let is_blank = |field: &String| !field.parse::<f32>().is_ok_and(|value| value > 0.0);
        first.iter().skip(range.start).take(range.len()).any(is_blank)
    };
    ranges.iter().find(has_blank).or(ranges.first()).cloned().map(PuzzleColumns::Cells)
}
