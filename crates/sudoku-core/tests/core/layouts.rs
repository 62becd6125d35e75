//! Files of the samples' kinds, as other people and programs save them.

use sudoku_core::{Candidates, Format, Grid, Reader, Shape};

use crate::arbitrary::{A, A_SOLVED, B, grid, puzzle};

/// Checks each record of `text`: a grid's line form, or a part of an error's message.
#[track_caller]
pub(crate) fn assert_records(text: &str, expected: &[&str]) {
    for reader in [Reader::new(text.as_bytes()), Reader::new(text.as_bytes()).without_columns()] {
        let read: Vec<_> = reader.map(|record| record.map(|r| r.grid().to_string())).collect();
        let same = read.len() == expected.len()
            && read.iter().zip(expected).all(|(read, expected)| match read {
                Ok(grid) => grid == expected,
                Err(error) => error.to_string().contains(expected),
            });
        let read: Vec<_> = read.into_iter().map(|r| r.unwrap_or_else(|e| e.to_string())).collect();
        assert!(same, "{text}\nread {read:#?}\nexpected {expected:#?}");
    }
}

/// The rows of a 9×9 line, with `gap` between cells and `bar` between boxes.
pub(crate) fn format_rows(line: &str, gap: &str, bar: &str) -> Vec<String> {
    let cells: Vec<String> = line.chars().map(String::from).collect();
    let row = |row: &[String]| row.chunks(3).map(|b| b.join(gap)).collect::<Vec<_>>().join(bar);
    cells.chunks(9).map(row).collect()
}

pub(crate) fn format_block(line: &str, gap: &str, bar: &str, rule: &str) -> String {
    let bands: Vec<_> =
        format_rows(line, gap, bar).chunks(3).map(|band| band.join("\n") + "\n").collect();
    bands.join(rule)
}

#[test]
fn line_variations_are_read() {
    let spaced = format_rows(A, " ", " ").join(" ");
    for line in [
        A.replace('.', "*"),
        A.replace('.', "x"),
        A.replace('.', "·"),
        format!("\"{A}\""),
        format!("17 {A}"),
        format!("Puzzle 1: {A}"),
        format!("{A} {A_SOLVED}"),
        format!("{A},{A_SOLVED}"),
        format!("{A} a comment, with 2.5 words; and more of them than a row has cells 1 2"),
        format!("2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881 {A}"),
        format!("https://example.org/play?bd={A}"),
        format_rows(A, "", "").join(" "),
        format_rows(A, "", "").join("|"),
        format_rows(A, ",", ",").join(","),
        format_rows(A, ",", ",").join(",").replace('.', ""),
        format!("[[{}]]", format_rows(A, ", ", ", ").join("], [").replace('.', "0")),
        format!("{spaced} easy"),
        spaced,
    ] {
        assert_records(&line, &[A]);
        assert_records(&format!("{line}\r{line}\r\n\n{line}\n"), &[A, A, A]);
    }
    assert_records(
        &format!("{A}\nNumber of Givens: 24\nDifficulty: Easy\n1. Round: 1 - Mark given\n{B}\n"),
        &[A, B],
    );
    assert_records(&format!("{A}\n\u{feff}{B}\n\u{1a}"), &[A, B]);
}

#[test]
fn bad_line_is_one_error_at_any_position() {
    for length in (1..81).chain([82, 162]) {
        let bad = &format!("{A}{B}")[..length];
        assert_records(&format!("{bad}\n{A}\n{B}\n"), &["line 1", A, B]);
        assert_records(&format!("{A}\n{bad}:1:{A_SOLVED}\n{B}\n"), &[A, "line 2", B]);
    }
    assert_records(&format!("hello\n{A}\nnot a puzzle\n"), &["line 1, column 1", A, "line 3"]);
    assert_records(&format!("{} {}\n{B}\n", &A[..40], &A[41..]), &["line 1", B]);
    assert_records(
        &format!("{A}\n..3..2.44...21..\n# boxes 2x2\n..3..2.44...21..\n"),
        &[A, "put the line \"# boxes 2x2\" first", "..3..2.44...21.."],
    );
}

#[test]
fn block_variations_are_read() {
    let unicode = |line| {
        let rows: Vec<_> =
            format_rows(line, " │ ", " ║ ").iter().map(|row| format!("║ {row} ║\n")).collect();
        let bands: Vec<_> = rows.chunks(3).map(|band| band.join("╟───┼───╫───╢\n")).collect();
        format!("╔═══╤═══╦═══╗\n{}╚═══╧═══╩═══╝\n", bands.join("╠═══╪═══╬═══╣\n"))
    };
    let formatters: [&dyn Fn(&'static str) -> String; 12] = [
        &unicode,
        &|line| format_block(line, "", "", ""),
        &|line| format_block(line, "", " ", "\n"),
        &|line| format_block(line, "", "!", "---!---!---\n"),
        &|line| format_block(line, " ", " | ", "------+-------+------\n").replace('.', "-"),
        &|line| format_block(line, " ", " | ", "*********************\n"),
        &|line| format_block(line, " ", " | ", ":-------.-------:\n"),
        &|line| format_block(line, "", "", "").replace('.', "*"),
        &|line| format_block(line, "\t", "\t", "").replace('.', ""),
        &|line| format_block(line, ";", ";", "").replace('\n', ";\n").replace('.', "0"),
        &|line| format_block(line, "", "", "").replace('\n', "\n\n"),
        &|line| format!("[[{}]]\n", format_rows(line, ", ", ", ").join("],\n [").replace('.', "0")),
    ];
    for format_grid in formatters {
        for title in ["", "\n", "Puzzle 12\n", "12\n", "2027-01-02\n", "\nNo. 123456789\n\n"] {
            assert_records(&format!("{title}{}{title}{}", format_grid(A), format_grid(B)), &[A, B]);
        }
    }
    let empty_row = format!("{}.........", &A[..72]);
    assert_records(
        &format_block(&empty_row.replace('.', "-"), "", "", "-----------\n"),
        &[&empty_row],
    );
    let cells = |line| format_block(line, ",", ",", "").replace('.', "");
    assert_records(&format!("{},,,,,,,,\n{}", cells(&empty_row), cells(B)), &[&empty_row, B]);
    assert_records(&format!("My puzzle,,,,,,,,\n,,,,,,,,\n{}", cells(A)), &[A]);
    assert_records(&format_block(A, ",", ",", ",,,,,,,,\n").replace('.', ""), &[A]);
    let floats = cells(A)
        .chars()
        .map(|c| format!("{c}{}", if c.is_numeric() { ".0" } else { "" }))
        .collect::<String>();
    assert_records(&floats, &[A]);
}

#[test]
fn missing_or_repeated_row_does_not_shift_the_next_grid() {
    for (rule, between) in [("", "\n"), ("\n", "\n"), ("---\n", "\n"), ("---\n", "---\n---\n")] {
        let lines: Vec<_> =
            format_block(A, "", "", rule).lines().map(|row| format!("{row}\n")).collect();
        for row in (0..lines.len()).filter(|&row| lines[row].len() == 10) {
            let rest = format!("{between}{}", format_block(B, "", "", rule));
            let without = [&lines[..row], &lines[row + 1..]].concat().concat();
            assert_records(&(without + &rest), &["8 rows, 9 expected", B]);
            let twice = [&lines[..=row], &lines[row..]].concat().concat();
            assert_records(&(twice + &rest), &["10 rows, 9 expected", B]);
        }
    }
    let run = format_block(A, "", "", "").repeat(3);
    assert_records(&run[10..], &["26 rows, 9 expected"]);
    assert_records(&run.repeat(100), &[A; 300]);
    let broken = format_block(A, "", "", "").replacen('.', "o", 1);
    assert_records(
        &(broken + &format_block(B, "", "", "")),
        &["line 1, column 1: character 'o'", B],
    );
}

#[test]
fn long_rules_and_sparse_rows_do_not_make_a_table() {
    let marks = Candidates::from_grid(&grid(A));
    for (left, middle) in [("|", "+"), (":", "+"), ("*", "-"), (".", ".")] {
        let rule =
            |line: &str| format!("{left}{}{left}\n", line[1..line.len() - 1].replace('+', middle));
        let format_grid =
            |line: &str| if line.starts_with('+') { rule(line) } else { format!("{line}\n") };
        let text: String = marks.to_string().lines().map(format_grid).collect();
        for title in ["", "Sudoku\n", "[Puzzle]\n"] {
            assert_eq!(format!("{title}{text}").parse().as_ref(), Ok(&marks), "{text}");
        }
    }
    let mut values = puzzle(Shape::new(4, 4).unwrap(), 0.4, 5).values().to_vec();
    values[..16].fill(0);
    let large = Grid::from_values(Shape::new(4, 4).unwrap(), &values).unwrap();
    for format in [Format::Block, Format::Boxed, Format::Numbers] {
        assert_records(&format!("[Puzzle]\n{}", large.to_text(format)), &[&large.to_string()]);
    }
}

#[test]
fn frames_and_gaps_set_the_boxes() {
    let rows = [".6 42 5.", "4. 5. .6", ".. 16 ..", "2. .. 6.", "3. .4 25", "64 .5 3."];
    let packed = rows.map(|row| row.replace(' ', ""));
    let ruled = format!("{}\n------\n{}", packed[..3].join("\n"), packed[3..].join("\n"));
    for text in [rows.join("\n"), rows.join("\n").replace(' ', "│"), ruled] {
        assert_eq!(grid(&text).shape(), Shape::new(3, 2).unwrap(), "{text}");
        let stated = Reader::new(text.as_bytes()).shape(Shape::new(2, 3).ok()).single().unwrap();
        assert_eq!(stated.grid().shape().box_rows(), 2);
    }
    assert_eq!(grid(&packed.join("\n")).shape(), Shape::new(2, 3).unwrap());
}

#[test]
fn table_variations_are_read() {
    for table in [
        format!("id;Sudoku Puzzle;time\n1;{A};1,5\n2;{B};2,5\n"),
        format!("Puzzle\tNote\n{A}\tone, two\n{B}\t\n"),
        format!(
            "My Sudoku puzzles\nExported 2027-01-02,,\n\nid,puzzle,note\n1,{A},x\n,,\n2,{B},y\n"
        ),
        format!("sep=;\npuzzle_id;solution;puzzle\n1;{A_SOLVED};{A}\n2;;{B}\n"),
        format!("\"note\",\"puzzle\"\n\"a, \"\"b\"\"\n\nc\",\"{A}\"\n\"\", \"{B}\"\n"),
        format!("puzzle,note\n{A},\"two\nlines\"\n{B},6\" tall\n"),
        format!("puzzle\n'{A}\n\"=\"\"{B}\"\"\"\n"),
        format!(
            "puzzle,n\n\"{}\",1\npuzzle,n\n# the second\n{B},2\n",
            format_rows(A, "", "").join("\n")
        ),
        format!("#,start,level\n1,{A},easy\n2,{B},hard\n"),
        format!("```csv\nid,puzzle\n1,{A}\n2,{B}\n```\n"),
        format!("nr,Rätsel\n1,{A}\n2,{B}\n"),
        format!("1;{A};{A_SOLVED};Easy\n2;{B};;Hard\n"),
        format!("sep=;\n1;{A};{A_SOLVED};Easy\n2;{B};;Hard\n"),
        format!("My puzzles, 2027\n# graded\n\n1;{A};{A_SOLVED};Easy\n2;{B};;Hard\n"),
        format!("| id | puzzle |\n|---:|---|\n| 1 | {A} |\n| 2 | {B} |\n"),
        format!("| id | puzzle |\n| -- | {} |\n| 1 | {A} |\n| 2 | {B} |\n", "-".repeat(81)),
        format!("| id | puzzle |\n| 1 | {A} |\n| 2 | {B} |\n"),
    ] {
        assert_records(&table, &[A, B]);
    }
    let names = (1..=81).map(|cell| format!("c{cell}")).collect::<Vec<_>>().join(",");
    assert_records(&format!("{names}\n{}\n", format_rows(A, ",", ",").join(",")), &[A]);

    let mullin = format!("1;{A};{A_SOLVED};Easy\n");
    let record = Reader::new(mullin.as_bytes()).single().unwrap();
    assert_eq!(
        (record.column("grade"), record.solution()),
        (Some("Easy"), Ok(Some(grid(A_SOLVED))))
    );
}

#[test]
fn bad_table_row_is_one_error() {
    let short = &A[1..];
    assert_records(
        &format!("puzzle,solution\n{short},{A_SOLVED}\n{B},\n"),
        &["line 2, column puzzle", B],
    );
    assert_records(&format!("puzzle,solution\n,{A_SOLVED}\n{B},\n"), &["0 cells, 81 expected", B]);
    assert_records(&format!("id,puzzle\n1,oops\n2\n3,{B}\n"), &["line 2", "line 3", B]);
    assert_records(
        &format!("id,puzzle\n\"1,{A}\n2,{B}\n3,\"{A}\"\n"),
        &["line 2: '\"' is never", B, A],
    );
    assert_records(&format!("1;{short};{A_SOLVED};Easy\n2;{B};;Hard\n"), &["line 1", B]);
    assert_records(&format!("7;;;\n2;{B};;Hard\n"), &["line 1", B]);
    assert_records(&format!("1\n2;{B};;Hard\n"), &["line 1", B]);
    assert_records(&format!("1;oops;{A_SOLVED};Easy\n2;{B};{A_SOLVED};Hard\n"), &["line 1", B]);
}

#[test]
fn several_instances_share_a_file() {
    let (small, large) = (grid(A), puzzle(Shape::new(4, 4).unwrap(), 0.5, 1));
    let body = |grid: &Grid| grid.to_text(Format::Numbers).replace(" 0", " -1");
    let (first, second) = (body(&small), body(&large));
    let short = &first[..first.trim_end().rfind('\n').unwrap() + 1];
    assert_records(&format!("3\n1\n{first}4\n1\n{second}"), &[A, &large.to_string()]);
    assert_records(
        &format!("3\n1\n{short}3\n1\n{first}"),
        &["order 3 needs 81 cells; 72 found", A],
    );
    assert_records(&format!("3 1 {}", first.replace('\n', " ")), &[A]);
    assert_records(&format!("3\n1\n{}", first.replace(' ', "\n")), &[A]);

    let matrix =
        |line| format!("[|{}|]", format_rows(line, ",", ",").join("|\n").replace('.', "_"));
    let shifted = matrix(B).replacen("|\n_,", ",_|\n", 1);
    let data = format!("a = {}; /* b = [| 1 |]; \n*/ b = {shifted};\nc = {}", matrix(A), matrix(B));
    assert_records(&data, &[A, "10 cells, 9 expected", B]);
}

#[test]
fn sixteen_symbols_are_a_row_only_with_one_above_four() {
    assert_records(
        "..3..2.44...21..\n..3..2.44...21..\n",
        &["..3..2.44...21..", "..3..2.44...21.."],
    );
    assert_records("..3..2.54...21..\n", &["1 row, 16 expected"]);
    let large = puzzle(Shape::new(4, 4).unwrap(), 0.4, 5);
    let block = large.to_text(Format::Block);
    for blank in [".", "0", "X", "-"] {
        assert_records(&format!("Grid 01\n{}", block.replace('.', blank)), &[&large.to_string()]);
    }
}

#[test]
fn sparse_rows_of_a_spreadsheet_are_no_lloyd_amos_header() {
    let sparse =
        ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...";
    for delimiter in [",", ";", "\t"] {
        assert_records(
            &format_rows(sparse, delimiter, delimiter).join("\n").replace('.', ""),
            &[sparse],
        );
        let denser = sparse.replacen(".2.", "92.", 1);
        assert_records(
            &format_rows(&denser, delimiter, delimiter).join("\n").replace('.', ""),
            &[&denser],
        );
    }
}

#[test]
fn a_first_line_may_count_the_puzzles() {
    assert_records(&format!("2\n{A}\n{B}\n"), &[A, B]);
    assert_records(&format!("500\n{}", format!("{A}\n").repeat(500)), &[A; 500]);
    assert_records(&format!("12345\n{A}\n{B}\n"), &["5 cells, 81 expected", A, B]);
}

#[test]
fn a_nested_list_may_start_on_the_line_of_its_name() {
    let list = |line| format!("board = [[{}]]\n", format_rows(line, ", ", ", ").join("],\n  ["));
    assert_records(&list(A).replace('.', "0"), &[A]);
    assert_records(&(list(A) + &list(B)).replace('.', "0"), &[A, B]);
}

#[test]
fn damaged_run_gives_no_shifted_grid() {
    for (side, density) in [(9, 0.21), (9, 0.45), (6, 0.35), (16, 0.4)] {
        let shape = Shape::from_side(side).unwrap();
        let grids: Vec<_> = (0..6000 / side).map(|i| puzzle(shape, density, i as u64)).collect();
        let text: String = grids.iter().map(|grid| grid.to_text(Format::Block)).collect();
        let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
        for row in [3, 1000, 1030, 1200, 2040] {
            for (end, start) in [(row, row + 1), (row + 1, row)] {
                let text = [&lines[..end], &lines[start..]].concat().join("\n");
                let read: Vec<_> = Reader::new(text.as_bytes()).collect();
                let position = format!("side {side}, row {row}");
                assert_eq!(read.iter().filter(|record| record.is_err()).count(), 1, "{position}");
                assert!(read.iter().flatten().all(|r| grids.contains(r.grid())), "{position}");
                assert_eq!(read.last().unwrap().as_ref().unwrap().grid(), grids.last().unwrap());
            }
        }
    }
    let mut clashing = A.to_owned();
    clashing.replace_range(..2, "11");
    assert_records(&format_block(&clashing, "", "", "").repeat(300), &[clashing.as_str(); 300]);
}

#[test]
fn titles_are_skipped_and_other_text_is_reported() {
    for title in
        ["My puzzles\n", "Top 95, 2027-01-02\n======\n\n", "hard ones:\n", "数独\n", "Two\n2\n"]
    {
        assert_records(&format!("{title}{A}\n{B}\n"), &[A, B]);
    }
    assert_records(
        &format!("{A}\nHard\n{B}\noops\n{B}\n"),
        &[A, B, "line 4, column 1: \"oops\" is text, not a puzzle", B],
    );
    assert_records(&format!("unsolvable\n{A}\n"), &["in the position of a puzzle", A]);
    assert_records(&format!("Puzzle 1: {}\nPuzzle 2: {B}\n", &A[..30]), &["line 1", B]);
}

#[test]
fn arrays_of_programs_are_read() {
    let cells = |between: &str| format_rows(A, ", ", ", ").join(between).replace('.', "0");
    for code in [
        format!("int board[9][9] = {{\n  {{{}}}\n}};\n", cells("},\n  {")),
        format!("int[][] board = {{{{{}}}}};\n", cells("}, // a row\n  {")),
        format!("int board[9][9] = {{{{{}}}}};\n", cells("}, {")),
        format!("board = [[{}]]\n", cells("], [")),
        format!("board = np.array([[{}]])\n", cells("],\n  [")),
        format!("array([[{}]])\n", cells("],\n  [")),
    ] {
        assert_records(&code, &[A]);
        assert_records(&code.repeat(2), &[A, A]);
    }
}

#[test]
fn slashes_separate_rows_without_shifting_cells() {
    for (gap, slash) in [("", "/"), ("", " / "), (" ", " / ")] {
        let line = |grid| format_rows(grid, gap, gap).join(slash);
        assert_records(&format!("{}\n{}\n", line(A), line(B)), &[A, B]);
    }
    assert_records("..3./.2.4/4.../21..", &["..3..2.44...21.."]);
    let slashed = format_rows(A, "", "").join("/");
    let shifted = format!("{}/{}{}", &slashed[..8], &slashed[8..9], &slashed[10..]);
    assert_records(&format!("{shifted}\n{B}\n"), &["line 1, column 1: 8 cells, 9 expected", B]);
    assert_records(&format!("{}\n{B}\n", A.replacen('.', "/", 1)), &["character '/'", B]);
}

#[test]
fn an_id_may_come_before_a_field_for_each_cell() {
    let names = |name: fn(usize) -> String| (0..81).map(name).collect::<Vec<_>>().join(",");
    let [a, b] = [A, B].map(|line| format_rows(line, ",", ",").join(",").replace('.', "0"));
    for table in [
        format!(",{}\n0,{a}\n1,{b}\n7,{a}\n", names(|cell| cell.to_string())),
        format!("Id,{}\n9,{a}\n1,{b}\n4,{a}\n", names(|cell| format!("cell_{cell}"))),
        format!("0,{a}\n1,{b}\n2,{a}\n"),
        format!("first,{a}\n1000,{b}\nthird,{a}\n"),
    ] {
        assert_records(&table, &[A, B, A]);
        assert_records(&table.replace(',', ";"), &[A, B, A]);
        assert!(Reader::new(table.as_bytes()).all(|r| r.unwrap().column("id").is_some()));
    }
    // A label after the cells is no id before them.
    let graded = format!("{},grade\n{a},1\n{b},2\n", names(|cell| format!("c{cell}")));
    assert_records(&graded, &[A, B]);
}

#[test]
fn rows_and_columns_may_be_labelled() {
    let labelled = |labels: &str, between: &str, rows: Vec<String>| -> String {
        labels.chars().zip(rows).map(|(label, row)| format!("{label}{between}{row}\n")).collect()
    };
    let frame = labelled("012345678", ",", format_rows(A, ",", ","));
    let printed = labelled("012345678", "  ", format_rows(A, "  ", "  ")).replace('.', "0");
    let book = labelled("ABCDEFGHI", " | ", format_rows(A, " ", " | "));
    for text in [
        format!(",0,1,2,3,4,5,6,7,8\n{}", frame.replace('.', "0")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", frame.replace('.', "")),
        frame.replace('.', "0"),
        format!("   0  1  2  3  4  5  6  7  8\n{printed}"),
        format!("    1 2 3   4 5 6   7 8 9\n  +-------+-------+-------\n{book}"),
        format!("  ABC DEF GHI\n{}", labelled("123456789", " ", format_rows(A, "", " "))),
    ] {
        assert_records(&text, &[A]);
        assert_records(&format!("{text}\n{text}"), &[A, A]);
    }
    assert_records(
        &format!("0,1,2,3,4,5,6,7,8\n{}", format_block(A, ",", ",", "").replace('.', "0")),
        &[A],
    );
    let typo = format!(",0,1,2,3,4,5,6,7,8\n{}", frame.replacen('.', "o", 1));
    assert_records(&typo, &["line 2, column 3: character 'o'"]);

    // A first column that counts up is still clues.
    let counting: String = (1..=9).map(|digit| format!("{digit}........")).collect();
    for end in ["\n", ",\n"] {
        assert_records(
            &(format_rows(&counting, ",", ",").join(end) + end).replace('.', "0"),
            &[&counting],
        );
    }
    assert_records(&format_rows(&counting, " ", " ")[..8].join("\n"), &["8 rows, 9 expected"]);
}

#[test]
fn damaged_run_without_clashes_is_one_error() {
    let text = format_block(&format!("5{}", ".".repeat(80)), "", "", "").repeat(300);
    assert_records(&text[10..], &["2699 rows, 9 expected"]);
}

#[test]
fn run_longer_than_the_buffer_gives_no_shifted_grid() {
    let grids: Vec<_> = (0..16_000).map(|seed| puzzle(Shape::NINE, 0.22, seed)).collect();
    let text: String = grids.iter().map(|grid| grid.to_text(Format::Block)).collect();
    assert!(Reader::new(text.as_bytes()).map(|r| r.unwrap().into_grid()).eq(grids.clone()));
    let originals: std::collections::HashSet<_> = grids.iter().collect();
    for row in [5, 40_000, 65_530, 143_990] {
        let damaged = [&text[..row * 10], &text[row * 10 + 10..]].concat();
        let records: Vec<_> = Reader::new(damaged.as_bytes()).collect();
        assert!(records.iter().flatten().all(|record| originals.contains(record.grid())), "{row}");
        assert!(records.iter().any(Result::is_err), "{row}");
        assert!(records.iter().flatten().count() > 8000, "{row}");
    }
}

#[test]
fn a_line_that_starts_like_a_fence_but_holds_a_grid_is_not_dropped() {
    assert_records(&format!("id,puzzle\n```1,{A}\n2,{B}\n"), &[A, B]);
    assert_records(&format!("```text\n```{A}```\n{B}\n```\n"), &["line 2", B]);
}

#[test]
fn grids_in_unsupported_symbols_are_errors() {
    let block = format_block(B, "", "", "");
    let translate = |text: &str, zero: char, blank: char| -> String {
        let get_digit = |value| char::from_u32(u32::from(zero) + value).unwrap();
        text.replace('.', &blank.to_string())
            .chars()
            .map(|symbol| symbol.to_digit(10).map_or(symbol, get_digit))
            .collect()
    };
    let format_emoji = |symbol| match symbol {
        '.' => "⬜".to_owned(),
        '\n' => "\n".to_owned(),
        digit => format!("{digit}\u{fe0f}\u{20e3}"),
    };
    for text in [
        translate(&block, '０', '0'),
        translate(B, '０', '0'),
        translate(&block, '\u{660}', '0'),
        translate(&block, '@', '.'),
        block.chars().map(format_emoji).collect(),
    ] {
        assert_records(&format!("{A}\n\n{text}\n{A}\n"), &[A, "line 3", A]);
    }
    assert_records(&format!("第１２問\n{A}\nQ.E.D.\n{B}\n"), &[A, B]);
}

#[test]
fn labelled_solution_belongs_to_the_previous_puzzle() {
    let [block, solved] = [A, A_SOLVED].map(|line| format_block(line, "", "", ""));
    for text in [
        format!("Puzzle: {A}\nSolution: {A_SOLVED}\n"),
        format!("{A}\nAnswer:\n{A_SOLVED}\n"),
        format!("Puzzle\n{block}Solution\n{solved}"),
        format!("{block}\nSolution:\n\n{solved}\n"),
    ] {
        assert_records(&format!("{B}\n{B}\n{text}{text}{B}\n"), &[B, B, A, A, B]);
        let record = Reader::new(text.as_bytes()).single().unwrap();
        assert_eq!(record.solution(), Ok(Some(grid(A_SOLVED))), "{text}");
    }
    assert_records(&format!("{B}\nSolution: {A_SOLVED}\n"), &[B, A_SOLVED]);
    assert_records(&format!("{A}\n{A_SOLVED}\n"), &[A, A_SOLVED]);
}

#[test]
fn numbered_title_above_a_line_is_skipped() {
    assert_records(&format!("12.\n{A}\n40:\n{B}\n"), &[A, B]);
}

#[test]
fn cells_in_scientific_notation_are_read() {
    let format_row = |row: &String| row.replace('.', "0").replace(',', "E+00,") + "E+00\n";
    let text: String = format_rows(A, ",", ",").iter().map(format_row).collect();
    assert_records(&text, &[A]);
    assert_records(&text.replace(',', " "), &[A]);
}

#[test]
fn markdown_column_headings_are_skipped() {
    let rows = format_rows(A, " | ", " | ").join(" |\n| ");
    for names in ["123456789", "ABCDEFGHI"] {
        let heading = &format_rows(names, " | ", " | ")[0];
        assert_records(&format!("| {heading} |\n{}|\n| {rows} |\n", "|---".repeat(9)), &[A]);
    }
}
