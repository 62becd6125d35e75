//! Property tests on random documents that mix every layout, with titles and comments.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sudoku_core::{Candidates, Format, Grid, Reader, Shape};

use crate::arbitrary::{config, puzzle};
use crate::layouts::{format_block, format_rows};

const LAYOUT_COUNT: usize = 22;

const SEPARATORS: [&str; 17] = [
    "\n",
    "\n\n",
    "Puzzle 12\n",
    "\nGrid 07\n",
    "\nEasy\n\n",
    "# a comment with 2.5 numbers ... and dots\n",
    "\n# 123456789\n\n",
    "=== Week 3 ===\n",
    "Sudoku of 2027-01-02, rated 7.1\n",
    "\n2027-01-02\n",
    "hard ones:\n",
    "puzzle 4\n",
    "// exported 2021-05-06\n",
    "\nDifficulty: *****\nNumber of Givens: 24\n",
    "\n------------------------------\n\n",
    "Puzzle\n======\n",
    "Top 95, part 2 (by A. Setter)\n",
];

/// A 9×9 grid in one of the layouts. The first eight have one row a line.
fn format_layout(grid: &Grid, layout: usize, blank: &str) -> String {
    let line = grid.to_string();
    let nested = |between| format_rows(&line, ", ", ", ").join(between).replace('.', "0");
    let text = match layout {
        0 => format_block(&line, "", "", ""),
        1 => format_block(&line, " ", " ", ""),
        2 => grid.to_text(Format::Boxed),
        3 => format_block(&line, " ", " | ", "------+-------+------\n"),
        4 => format_block(&line, "", "|", "---+---+---\n"),
        5 => format_block(&line, "", " ", "\n"),
        6 => format_block(&line, ",", ",", ""),
        7 => format_block(&line, "\t", "\t", ""),
        8..=10 => line.clone() + "\n",
        11 => format!("{line} # rated 2\n"),
        12 => format!("17 {line} easy\n"),
        13 => format_rows(&line, " ", " ").join(" ") + "\n",
        14 => format_rows(&line, "", "").join("/") + "\n",
        15 => return grid.to_text(Format::Numbers),
        16 => return format!("[[{}]]\n", nested("],\n [")),
        17 => return format!("board = [[{}]]\n", nested("], [")),
        18 => return format!("https://example.org/play?s={line}&d=3\n"),
        19 => return format!(":0000:x:{line}:::\n"),
        20 if cfg!(feature = "json") => return format!("{{\"id\": 3, \"puzzle\": \"{line}\"}}\n"),
        _ => return grid.to_text(Format::Boxed).replace('.', " "),
    };
    text.replace('.', blank)
}

fn read_all(text: &str) -> Vec<Result<Grid, String>> {
    let read = |reader: Reader<&[u8]>| -> Vec<_> {
        reader.map(|record| record.map(|r| r.into_grid()).map_err(|e| e.to_string())).collect()
    };
    let records = read(Reader::new(text.as_bytes()));
    assert_eq!(records, read(Reader::new(text.as_bytes()).without_columns()), "{text}");
    records
}

/// A grid, its layout, its blank mark, and the text before it.
fn entries(
    layout_count: usize,
) -> impl Strategy<Value = (Grid, usize, &'static str, &'static str)> {
    let grids =
        (0.2..0.6, any::<u64>()).prop_map(|(density, seed)| puzzle(Shape::NINE, density, seed));
    let blanks = select(vec![".", ".", "0", "0", "_", "-", "*", "x"]);
    (grids, 0..layout_count, blanks, select(SEPARATORS.to_vec()))
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn mixed_documents_read_back_exactly(
        entries in vec((entries(LAYOUT_COUNT), prop::bool::weighted(0.8)), 1..8),
        newline in select(vec!["\n", "\r\n"]),
    ) {
        let mut text = String::new();
        for ((grid, layout, blank, separator), has_separator) in &entries {
            text += if *has_separator { separator } else { "" };
            text += &format_layout(grid, *layout, blank);
        }
        let expected: Vec<_> = entries.into_iter().map(|((grid, ..), _)| Ok(grid)).collect();
        prop_assert_eq!(read_all(&text.replace('\n', newline)), expected, "\n{}", text);
    }

    #[test]
    fn blocks_of_mixed_sizes_and_pencil_marks_read_back_exactly(
        entries in vec((
            select(vec![4, 6, 8, 9, 12, 16, 25]),
            select(vec![Format::Block, Format::Boxed, Format::Numbers, Format::Candidates]),
            any::<u64>(),
            select(SEPARATORS.to_vec()),
        ), 1..5),
    ) {
        let (mut text, mut expected) = (String::new(), Vec::new());
        for (side, format, seed, separator) in entries {
            let grid = puzzle(Shape::from_side(side).unwrap(), 0.5, seed);
            let block = grid.to_text(format);
            // A directive applies to the rest of a file.
            prop_assume!(!block.contains('#'));
            text.extend([separator, &block]);
            let has_candidates = format == Format::Candidates;
            expected.push(Ok(if has_candidates { Candidates::from_grid(&grid).to_grid() } else { grid }));
        }
        prop_assert_eq!(read_all(&text), expected, "\n{}", text);
    }

    #[test]
    fn damaged_documents_report_an_error_and_invent_no_grid(
        entries in vec(entries(15), 1..6),
        damage in 0..3,
        position in any::<Index>(),
    ) {
        let mut lines = Vec::new();
        for (grid, layout, blank, separator) in &entries {
            lines.extend(separator.lines().map(|line| (line.to_owned(), false)));
            let text = format_layout(grid, *layout, blank);
            lines.extend(text.lines().map(|line| (line.to_owned(), line.contains(char::is_numeric))));
        }
        let cell_lines: Vec<_> = (0..lines.len()).filter(|&index| lines[index].1).collect();
        let index = *position.get(&cell_lines);
        let line = lines[index].0.clone();
        match damage {
            0 if line.len() < 40 => drop(lines.remove(index)),
            1 if line.len() < 40 => lines.insert(index, (line, true)),
            // Removes one cell.
            _ => {
                let start = if line.starts_with("17 ") && line.len() > 81 { 3 } else { 0 };
                let offset = start + line[start..].find(char::is_numeric).unwrap();
                let length = if line[offset + 1..].starts_with([',', '\t']) { 2 } else { 1 };
                prop_assume!(!line[..offset].ends_with([',', '\t']) || length == 2);
                lines[index].0.replace_range(offset..offset + length, "");
            }
        }
        let text: String = lines.into_iter().map(|(line, _)| line + "\n").collect();
        let records = read_all(&text);
        prop_assert!(records.iter().any(Result::is_err), "\n{}", text);
        for grid in records.iter().flatten() {
            prop_assert!(entries.iter().any(|entry| entry.0 == *grid), "{}\n{}", grid, text);
        }
    }
}
