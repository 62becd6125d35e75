//! Files as other programs write them.

use std::fs;
use std::path::Path;

use sudoku_core::{AnyRecord, Candidates, Format, Grid, Problem, Reader, Shape, Variant, Writer};

use crate::arbitrary::{A, A_SOLVED, B, grid, puzzle};
use crate::layouts::{assert_records, format_block, format_rows};

fn format_nested(line: &str) -> String {
    format!("[[{}]]", format_rows(line, ",", ",").join("],[").replace('.', "0"))
}

#[test]
fn input_files_match_their_expected_records() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/inputs");
    let paths = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path());
    let mut file_count = 0;
    for path in paths.filter(|path| path.is_file()) {
        let (bytes, stem) = (fs::read(&path).unwrap(), path.file_stem().unwrap().to_str().unwrap());
        for reader in [Reader::new(&bytes[..]), Reader::new(&bytes[..]).without_columns()] {
            let mut writer = Writer::new(Vec::new(), Format::Line);
            let result = { reader }.try_for_each(|record| {
                let record = record?;
                record.validate().unwrap();
                writer.write_record(&record).unwrap();
                Ok::<_, sudoku_core::ReadError>(())
            });
            let text = String::from_utf8(writer.finish().unwrap()).unwrap();
            match result.as_ref().map_err(|error| error.problem()) {
                Err(Problem::UnsupportedFormat { name, .. }) => {
                    assert!(name.to_lowercase().contains(stem), "{stem}: {name}");
                }
                Err(Problem::MissingFeature { .. })
                    if !cfg!(all(feature = "json", feature = "xml")) => {}
                _ => {
                    let expected =
                        fs::read_to_string(directory.join(format!("expected/{stem}.txt")));
                    assert_eq!((result, text), (Ok(()), expected.unwrap()), "{stem}");
                }
            }
        }
        file_count += 1;
    }
    assert!(file_count > 30);
}

#[test]
fn unsupported_formats_are_refused_by_name() {
    let mut tar = vec![b' '; 257];
    tar.extend(b"ustar");
    for (bytes, name) in [
        (&b"PK\x03\x04\x14\0[Content_Types].xml"[..], ".xlsx"),
        (b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet", ".ods"),
        (b"PK\x03\x04\x14\0puzzles.txt", "zip"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x93NUMPY\x01", ".npy"),
        (b"<!DOCTYPE html><table>", "HTML"),
        (b"<?xml version=\"1.0\"?>\n<ksudoku>", "KSudoku"),
        (b"% mine\n\\documentclass{article}\n", "LaTeX"),
        (b"c a formula\np cnf 729 3\n", "DIMACS"),
        (b".\x007\0.\0.\0", "UTF-16 without"),
        (&tar, "tar"),
    ] {
        let errors: Vec<_> = Reader::new(bytes).map(|r| r.unwrap_err().to_string()).collect();
        assert!(matches!(&errors[..], [error] if error.contains(name)), "{name}: {errors:?}");
    }
}

#[cfg(feature = "json")]
#[test]
fn json_puzzles_are_found_by_content() {
    let (a, b, solved) = (format_nested(A), format_nested(B), format_nested(A_SOLVED));
    let (mask, empty) =
        (a.replace(|c| matches!(c, '2'..='9'), "1"), format_nested(&".".repeat(81)));
    let rows = |line| format!("{:?}", format_rows(line, "", ""));
    let format_object = |symbol: char| match symbol {
        '0' => r#"{"value": 5, "fixed": false}"#.to_owned(),
        '1'..='9' => format!(r#"{{"value": {symbol}, "fixed": true}}"#),
        _ => symbol.to_string(),
    };
    let format_objects = |array: &str| array.chars().map(format_object).collect::<String>();
    let later = format!("8{}", &A[1..]);
    for text in [
        format!(r#"{{"puzzles": ["{A}", "{B}"], "count": 2}}"#),
        format!(r#"{{"solutions": [{solved}, {solved}], "data": [{a}, {b}]}}"#),
        format!(r#"{{"easy": "{A}", "hard": "{B}", "id": "0000000000000001"}}"#),
        format!(r#"{{"x": {{"0": "{A_SOLVED}"}}, "y": {{"0": "{A}", "1": "{B}"}}}}"#),
        format!(r#"[{{"output": {solved}, "input": {a}}}, {{"input": {b}, "tags": ["x", "y"]}}]"#),
        format!(r#"[{{"mask": {mask}, "v": {a}, "entries": {empty}}}, {{"v": {b}}}]"#),
        format!(
            "{{\"current\": \"{later}\", \"start\": \"{A}\"}}\n{{\"puzzle\": 7, \"g\": \"{B}\"}}"
        ),
        format!("{{\"board\": {}}}\n{{\"board\": {}}}\n", rows(A), rows(B)),
        format!(r#"{{"puzzle": "{A_SOLVED}", "solution": "{A}"}} {{"puzzle": "{B}"}}"#),
        format!(r#"{{"board": {}}} {{"grid": {}}}"#, format_objects(&a), format_objects(&b)),
        format!(r#"{{"level": {{"easy": [{{"grid": {a}}}], "hard": [{{"grid": {b}}}]}}}}"#),
        [A, B]
            .map(|line| {
                format!(
                    "{{\"prompt\": {:?}}}\n",
                    format!("Solve it:\n{}", format_block(line, " ", " ", ""))
                )
            })
            .concat(),
    ] {
        assert_records(&text, &[A, B]);
    }
    let text = format!(r#"{{"id": 7, "puzzle": {a}, "solution": {solved}, "level": "easy"}}"#);
    let record = Reader::new(text.as_bytes()).single().unwrap();
    assert_eq!((record.column("id"), record.column("level")), (Some("7"), Some("easy")));
    assert_eq!(record.solution(), Ok(Some(grid(A_SOLVED))));
}

#[cfg(feature = "json")]
#[test]
fn bad_json_records_keep_their_index_and_line() {
    let good = format!(r#"{{"puzzle": "{B}"}}"#);
    for (bad, message) in [
        (format!(r#"{{"puzzle": "{}", "solution": "{A_SOLVED}"}}"#, &A[1..]), "80 cells, 81"),
        (format!(r#"{{"puzzle": null, "solution": "{A_SOLVED}"}}"#), "no Sudoku grid"),
        (format!(r#"{{"puzzle": "", "solution": "{A_SOLVED}"}}"#), "0 cells"),
        (r#"{"id": 3}"#.to_owned(), "no Sudoku grid"),
        (format!(r#"{{"puzzle": "{A}", "cages": [[1, 2]]}}"#), "\"cages\" is not supported"),
        (
            format!(r#"{{"puzzle": {}}}"#, format_nested(A).replacen("],[3,", ",3],[", 1)),
            "10 cells",
        ),
    ] {
        for (text, line) in [
            (format!("{good}\n{bad}\n{good}\n"), "line 2"),
            (format!("[\n{good},\n{bad},\n{good}\n]"), "line 3"),
            (format!("{{\"all\": [\n\n{good},\n{bad},\n{good}\n]}}"), "line 4"),
        ] {
            assert_records(&text, &[B, message, B]);
            assert_records(&text, &[B, line, B]);
        }
    }
    assert_records(
        &format!("{good}\n{{\"puzzle\": \"{}\n{good}\n", &A[..30]),
        &[B, "line 2: invalid JSON", B],
    );
    assert_records(&format!("[{good},\n{good}"), &[B, B, "'[' is never closed"]);
    assert_records(
        &format!("{}1{}", "{\"a\":".repeat(500), "}".repeat(500)),
        &["nested more than"],
    );
}

#[cfg(feature = "json")]
#[test]
fn json_lists_may_exceed_the_line_limit() {
    let count = sudoku_core::MAX_LINE_BYTES / 80;
    let text = format!("[{}]", vec![format!("\"{A}\""); count].join(", "));
    let records = Reader::new(text.as_bytes()).map(|record| record.unwrap().into_grid());
    assert!(records.eq(vec![grid(A); count]));
}

#[cfg(feature = "json")]
#[test]
fn ipuz_charsets_are_read_and_its_variants_refused() {
    let ipuz =
        |kind: &str, rest: &str| format!(r#"{{"kind": ["http://ipuz.org/{kind}#1"], {rest}}}"#);
    let letters = r#""charset": "WORD", "puzzle": [[0,0,"R",0],[0,"O",null,{"given":"D"}],["D",0,0,0],["O","W",0,0]]"#;
    assert_records(&format!("ipuz({})", ipuz("sudoku", letters)), &["..3..2.44...21.."]);
    let cells = format!(r#""puzzle": {}"#, format_nested(A));
    assert_records(
        &ipuz("sudoku/diagonalsudoku", &cells),
        &["\"diagonalsudoku\" is not supported"],
    );
    assert_records(&ipuz("crossword", &cells), &["got \"crossword\""]);
}

#[cfg(feature = "xml")]
#[test]
fn opensudoku_games_keep_their_index_and_only_their_givens() {
    let format_cell =
        |symbol| if symbol == '.' { "5|12|0|1|".to_owned() } else { format!("{symbol}|0|0|0|") };
    let (saved, plain): (String, _) = (A.chars().map(format_cell).collect(), B.replace('.', "0"));
    let games = format!(
        "<opensudoku>\n<!-- <game data='1'/> -->\n<game data='version: 4&#10;{saved}'/>\n\
         <game data=\"123\"></game>\n<game\n data=\"{plain}\"/>\n"
    );
    assert_records(&format!("{games}</opensudoku>"), &[A, "line 4: 3 cells", B]);
    assert_records(&games, &[A, "line 4", B, "ends inside an element"]);
}

#[test]
fn array_literals_are_read_without_shifting_cells() {
    let (a, b) = (format_nested(A), format_nested(B));
    let flat = |line| format_rows(line, ", ", ", ").join(", ").replace('.', "0");
    for text in [
        format!("[{a}, {b}]"),
        format!("[[{}],\n [{}]]", flat(A), flat(B)),
        format!("{a}\n{b}").replace('0', "None"),
        format!("{a}\n{b}").replace('0', "np.int64(0)"),
        format!("int main() {{\n  int a[9][9] = {a};\n  int b[9][9] = {b};\n  return 0;\n}}"),
        format!("let a = {a};\nlet b = {b};").replace('[', "vec!["),
        format!("{a}\n{b}").replace('[', "(").replace(']', ")"),
        format!("array([{a},\n\n {b}], dtype=float32)").replace(",", "., ").replace("].,", "],"),
        format!("x = np.array([{}])\ny = [{}]", flat(A), flat(B)),
        format!("{:?}\n{:#?}", format_rows(A, "", ""), format_rows(B, "", "")),
        format!("{{'puzzle': {a}, 'solution': {}}}\n{b}", format_nested(A_SOLVED)),
        format!("[('{A}', '{A_SOLVED}'),\n ('{B}', 'hard')]"),
        format!(
            "[{}]\n[{}]",
            format_rows(A, " ", " ").join("; "),
            format_rows(B, " ", " ").join(";\n")
        )
        .replace('.', "0"),
    ] {
        assert_records(&text, &[A, B]);
    }
    assert_records(
        &format!("{}\n{b}", a.replacen("],[3,", ",3],[", 1)),
        &["10 cells, 9 expected", B],
    );
    assert_records(&format!("[\"{A}\", \"oops\", \"{B}\"]"), &[A, "oops", B]);
    assert_records(&format!("[{a},\n ...,\n {b}]"), &[A, "omitted values", B]);
    assert_records(&format!("{}\n{B}", &a[..40]), &["never closed", B]);
}

#[test]
fn forum_markers_remove_no_candidate() {
    let expected = Candidates::from_grid(&grid(A));
    for marked in ["*158", "158*", "#158", "a158", "15-8", "(158)", "[158]", "1+58"] {
        let text = expected.to_string().replacen("158", marked, 1);
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn links_and_ids_are_read_or_refused() {
    let zeros = A.replace('.', "0");
    for text in [
        format!("https://example.org/#{zeros}"),
        format!("Today: https://example.org/p?solution={A_SOLVED}&grid={}", A.replace('.', "%2E")),
        format!("example.org/play/{zeros}"),
        format!("{A} https://example.org/source"),
        format!("Source: https://example.org/top95\n{A}"),
    ] {
        assert_records(&text, &[A]);
    }
    assert_records(&format!("https://example.org/SudokuX.aspx?bd={zeros}"), &["not supported"]);
    assert_records(
        &format!("https://example.org/sudoku?bd=S9B{}\n{B}", "0a".repeat(81)),
        &["line 1", B],
    );
    assert_records("2x2:b3b2a4_4c2_1b", &["..3..2.44...21.."]);
    assert_eq!(grid("3x2dt:1zi").shape(), Shape::new(3, 2).unwrap());
    assert_records("3x3:1e9\n3x3#1234", &["Solo", "random seed"]);
    assert_records(&format!(":0000:x:{A}:61x:::"), &["got \"61x\""]);
}

#[test]
fn status_lines_keep_their_index() {
    let status = "Puzzle has no solution.";
    assert_records(&format!("{status}\n{A_SOLVED}\n{status}\n"), &["line 1", A_SOLVED, "line 3"]);
    assert_records(&format!("{status}\n{}", format_block(A, " ", " | ", "")), &[status, A]);
    assert_records(&format!("Solution,\n{status},\n{A_SOLVED},\n"), &["line 2", A_SOLVED]);
}

#[test]
fn puzzle_columns_are_selected_by_content() {
    let later = format!("8{}", &A[1..]);
    for text in [
        format!("puzzle,x\n{A_SOLVED},{A}\n{A_SOLVED},{B}\n"),
        format!("question,cells\nSolve it,{A}\nSolve it,{B}\n"),
        format!("now,start\n{later},{A}\n{B},{B}\n"),
        format!("first,second\n{A},{B}\n"),
        format!("1,{A_SOLVED},{A}\n2,{A_SOLVED},{B}\n"),
        format!("{B},x\n{A_SOLVED},{A}\n{B},x").split_once('\n').unwrap().1.to_owned(),
        format!("id,board\n1,\"{}\"\n2,\"{}\"\n", format_nested(A), format_nested(B)),
        format!(
            "id,board\n1,\"{}\"\n2,\"{}\"\n",
            format_block(A, " ", " ", ""),
            format_block(B, "", "", "")
        ),
    ] {
        assert_records(&text, &[A, B]);
    }
    assert_records(&format!("puzzle,solution\n{B},\n{B},\n{A_SOLVED},{A}\n"), &[B, B, A]);
    assert_records(&format!("a,b\n{},{A_SOLVED}\n", &A[3..]), &["78 cells"]);
}

#[test]
fn transposed_boxes_are_reported_for_the_whole_file() {
    let tall = Shape::new(3, 2).unwrap();
    let grids = [0.1, 0.6, 0.1, 0.6].map(|density| puzzle(tall, density, 4));
    let mut text = Vec::new();
    for grid in &grids {
        grid.write_field(&mut text);
        text.push(b'\n');
    }
    let problem = Problem::TransposedBoxes { default: Shape::new(2, 3).unwrap(), transposed: tall };
    assert!(Reader::new(&text[..]).map(|r| r.unwrap_err().problem().clone()).eq(vec![problem; 4]));
    assert!(Reader::new(&text[..]).shape(tall).map(|r| r.unwrap().into_grid()).eq(grids));
}

#[test]
fn unmarked_cells_are_never_skipped_as_text() {
    let annotate = |prefix: &str, suffix: &str| -> String {
        format_rows(A, " ", " ").iter().map(|row| format!("{prefix}{row}{suffix}\n")).collect()
    };
    assert_records(&format!("{B}\n{}", annotate("Row one: ", "")), &[B, A]);
    assert_records(&format!("{B}\n{}", annotate("", "  <- look here")), &[B, A]);
    assert_records(&format!("{B}\nHere is the one from the Times of last week: {A}"), &[B, A]);
    assert_records(
        &format!("{B}\n\n{}", format_block(A, "", "", "").replace('.', "o")),
        &[B, "character 'o'"],
    );
    assert_records(&format!("{}\n\n{}", &A[..30], format_block(B, "", "", "")), &["line 1", B]);
    assert_records(&format_block(A, " ", " | ", "------+-------+------\n").replace('.', " "), &[A]);
    assert_records(&format!("{}SE 7.1/1.2/1.2\n{B}", format_block(A, "", "", "")), &[A, B]);
    assert_records(&format!("1\n{A}\n2\n{B}\n"), &[A, B]);
}

#[test]
fn variants_are_never_classic_records() {
    let (first, second) = (".AntiKnight.~R1C1_5", ".AntiKing.~R2C2_3");
    let mut texts = vec![
        format!("{first}\n{A}\n{second}\n"),
        format!(".AntiKnight\n# given\n.~R1C1_5\n\n{A}\n.AntiKing\n.~R2C2_3\n"),
        format!("\t.AntiKnight\n\t.~R1C1_5\n\t{A}\n\t.AntiKing\n\t.~R2C2_3\n"),
        format!("id,puzzle\n1,{first}\n2,{A}\n3,{second}\n"),
    ];
    if cfg!(feature = "json") {
        texts.push(format!("{{\"grid\": \"{B}\", \"iss\": \"{first}\"}}\n{{\"grid\": \"{A}\"}}\n{{\"x\": \"{second}\"}}"));
    }
    for text in texts {
        assert_records(&text, &["variant rules", A, "variant rules"]);
        let records = Reader::new(text.as_bytes()).with_variants().map(Result::unwrap);
        let variants = records.filter_map(|record| match record {
            AnyRecord::Variant(record) => Some(record.into_variant()),
            AnyRecord::Classic(_) => None,
        });
        assert!(
            variants.eq([first, second].map(|text| text.parse::<Variant>().unwrap())),
            "{text}"
        );
    }
    assert_eq!(first.parse::<Grid>().unwrap_err().problem(), &Problem::Variant);
    let error = Reader::new(&b".DutchFlatmates.~R1C1_5"[..]).single().unwrap_err();
    assert_eq!(error.problem(), &Problem::UnsupportedRule("DutchFlatmates".into()));
    assert_eq!(grid(".~R1C1_5").clue_count(), 1);
    let jigsaw = Reader::new(&b"AAABCABBCCDBCDDD\n"[..]).format(Format::Jigsaw).single();
    assert_eq!(jigsaw.unwrap_err().problem(), &Problem::Variant);
}

#[cfg(feature = "json")]
#[test]
fn pretty_printed_fpuzzles_json_is_one_variant() {
    let rows = vec![vec![serde_json::json!({}); 4]; 4];
    let text = format!("{:#}", serde_json::json!({"size": 4, "grid": rows, "antiking": true}));
    assert_records(&text, &["line 1: the puzzle has variant rules"]);
}

#[test]
fn variants_are_written_only_where_no_rule_is_lost() {
    let variants = [".AntiKnight", ".AntiKing", ".Shape~7x7.~R1C1_5"]
        .map(|text| text.parse::<Variant>().unwrap());
    let formats = [Format::Iss, Format::Csv, Format::FPuzzles];
    for format in formats.into_iter().take(if cfg!(feature = "json") { 3 } else { 2 }) {
        let mut writer = Writer::new(Vec::new(), format);
        variants.iter().for_each(|variant| writer.write_variant(variant).unwrap());
        writer.write(&grid(A)).unwrap();
        let text = writer.finish().unwrap();
        let records: Vec<_> = Reader::new(&text[..]).with_variants().map(Result::unwrap).collect();
        assert_eq!(records.len(), 4, "{format}");
        for (record, variant) in records.iter().zip(&variants) {
            assert!(
                matches!(record, AnyRecord::Variant(r) if r.variant().to_string() == variant.to_string()),
                "{format}"
            );
        }
        assert!(matches!(&records[3], AnyRecord::Classic(record) if *record.grid() == grid(A)));
    }
    for format in [Format::Line, Format::Boxed, Format::MiniZinc, Format::Killer] {
        let error = Writer::new(Vec::new(), format).write_variant(&variants[0]).unwrap_err();
        assert!(error.to_string().contains("would lose"), "{format}");
    }
}

#[test]
fn second_puzzle_in_a_row_or_link_is_an_error() {
    assert_records(&format!("id,puzzle\n1,{A}\n2,{A},{B}\n"), &[A, A, "line 3: invalid CSV row"]);
    assert_records(&format!("https://example.org/?a={A}&b={B}"), &["line 1: a second puzzle"]);
    let position = format!("{}{}", &A_SOLVED[..9], &A[9..]);
    assert_records(&format!("https://example.org/?a={A}&b={position}"), &[A]);
}

#[cfg(feature = "xml")]
#[test]
fn text_after_the_xml_root_is_an_error() {
    let text = format!("<opensudoku><game data=\"{A}\"/></opensudoku>\n{B}\n");
    assert_records(&text, &[A, "line 2: invalid OpenSudoku XML"]);
}

#[cfg(feature = "json")]
#[test]
fn json_keys_lose_no_puzzle() {
    assert_records(&format!(r#"{{"puzzle": "{A}", "id" : 1 , "puzzle": "{B}"}}"#), &[A, B]);
    assert_records(&format!(r#"{{"{A}": "{A_SOLVED}"}}"#), &["is a puzzle"]);
}

#[cfg(feature = "json")]
#[test]
fn json_link_beside_its_puzzle_is_not_a_record() {
    let link = format!(r#""url": "https://example.org/?bd={A}""#);
    assert_records(&format!(r#"{{{link}, "cells": "{A}"}}"#), &[A]);
    assert_records(&format!(r#"{{"cells": "{A}", {link}}}"#), &[A]);
}
