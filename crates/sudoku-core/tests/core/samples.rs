//! The sample files, against their tables of right answers.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use sudoku_core::{Alphabet, Format, Grid, ReadError, Reader, Record, Writer};

pub(crate) fn get_sample_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/formats")
}

fn open(name: &str) -> Reader<File> {
    Reader::new(File::open(get_sample_directory().join(name)).unwrap())
}

fn records(name: &str) -> Vec<Record> {
    open(name).collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{name}: {error}"))
}

pub(crate) fn read_table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(get_sample_directory().join(name)).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

fn join_items(items: impl Iterator<Item = impl ToString>, gap: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(gap)
}

#[test]
fn every_sample_has_its_cells_and_boxes() {
    let expected = read_table("expected.tsv");
    for row in read_table("manifest.tsv") {
        let (name, shape) = (&row[0], row[1].parse().unwrap());
        let cells: Vec<_> =
            expected.iter().filter(|r| r[0] == *name).map(|r| r[3].clone()).collect();
        for reader in [open(name), open(name).without_columns(), open(name).shape(Some(shape))] {
            let read: Vec<_> =
                reader.map(|r| r.unwrap_or_else(|e| panic!("{name}: {e}"))).collect();
            let values: Vec<_> =
                read.iter().map(|r| join_items(r.grid().values().iter(), ",")).collect();
            assert_eq!(values, cells, "{name}");
            assert!(
                read.iter().all(|r| r.grid().shape() == shape && r.validate().is_ok()),
                "{name}"
            );
        }
    }
}

#[test]
fn pencil_marks_are_kept() {
    for row in read_table("expected_candidates.tsv") {
        let record = open(&row[0]).single().unwrap();
        let sets = record.candidates().unwrap().sets().iter();
        assert_eq!(
            join_items(sets.map(|set| join_items(set.iter(), "")), ","),
            row[3],
            "{}",
            row[0]
        );
    }
}

#[test]
fn detected_format_can_be_stated() {
    for (name, expected) in [
        ("line_comments.txt", "line format, 9x9, symbols 1-9"),
        ("euler96.txt", "block format, 9x9, symbols 1-9"),
        ("boxed_16_0f.txt", "boxed format, 16x16, symbols 0-9A-F"),
        ("block_16_AP.txt", "block format, 16x16, symbols A-P"),
        ("line_12.txt", "line format, 12x12, symbols 1-9A-C"),
        ("numbers_25.txt", "numbers format, 25x25, symbols 1-25"),
        ("pencil_grid.txt", "candidates format, 9x9, symbols 1-9"),
        ("sukaku_729.txt", "candidates format, 9x9, symbols 1-9"),
        ("cells_9.csv", "csv format, 9x9, symbols 1-9"),
        ("kaggle_1m.csv", "csv format, 9x9, symbols 1-9"),
        ("lloyd_amos_9.txt", "numbers format"),
        ("matrix_9.dzn", "minizinc format"),
    ] {
        let detected = open(name).detected().unwrap();
        assert_eq!(detected.to_string(), expected);
        let stated = open(name).format(detected.format).alphabet(detected.alphabet);
        assert_eq!(stated.collect::<Result<Vec<_>, _>>().unwrap(), records(name), "{name}");
    }
}

#[test]
fn letters_are_written_back_in_their_alphabet() {
    for name in ["line_12.txt", "line_16_0F.txt", "line_16_1G.txt", "line_25_ay.txt"] {
        let mut writer = Writer::new(Vec::new(), Format::Line);
        writer.write_record(&records(name)[0]).unwrap();
        let original = fs::read(get_sample_directory().join(name)).unwrap().to_ascii_uppercase();
        assert_eq!(writer.finish().unwrap(), original, "{name}");
    }
}

#[test]
fn adjacent_fields_are_kept() {
    let row = &records("sudoku_extreme.csv")[1];
    assert_eq!((row.line(), row.column("Rating")), (3, Some("7")));
    let bank = &records("line_exchange_bank.txt")[0];
    assert_eq!(bank.columns().collect::<Vec<_>>(), [("id", "2c76232f5f73"), ("comment", "2.3")]);
    let answer = &records("line_tdoku_answers.txt")[0];
    assert_eq!(answer.column("count"), Some("1"));
    assert!(answer.solution().unwrap().unwrap().is_full());
}

#[test]
fn bad_files_report_position_and_cause() {
    let cases: [(&str, &[&str]); 26] = [
        ("empty.txt", &["no puzzle found"]),
        ("short_line.txt", &["line 2", "80 cells, 81 expected"]),
        ("long_line.txt", &["line 1", "82 cells, 81 expected"]),
        ("letter_o.txt", &["line 1, column 8", "character 'O'", "allowed symbols are 1-9"]),
        ("ellipsis.txt", &["line 1, column 3", "U+2026", "three dots"]),
        ("short_row.sdk", &["line 5", "8 cells, 9 expected"]),
        ("short_then_long_row.sdk", &["line 3", "8 cells, 9 expected"]),
        ("eight_rows.sdk", &["grid starting at line 1", "8 rows, 9 expected"]),
        ("euler_missing_row.txt", &["grid starting at line 2", "8 rows"]),
        ("spaces_as_blanks.txt", &["line 1", "too few cells", ". or 0"]),
        ("spreadsheet_float.csv", &["line 2, column quizzes", "7.00090E+79", "spreadsheet"]),
        ("leading_zeros_lost.csv", &["line 2, column quizzes", "80 cells, 81", "leading zeros"]),
        ("no_puzzle_column.csv", &["no puzzle column", "id", "rating"]),
        ("lfs_pointer.csv", &["no puzzle found", "version https://git-lfs.github.com/spec/v1"]),
        ("value_17_in_16.txt", &["line 2", "r2c3", "value 17", "range 1-16"]),
        ("hex_mixed_0_and_G.txt", &["line 1", "'0', 'G' and '.' all occur", "state the alphabet"]),
        ("side_7.txt", &["side 7 has no box shape", "4, 6, 8, 9"]),
        ("lloyd_amos_wrong_order.txt", &["order 4 needs 256 cells; 81 found"]),
        ("wrong_n.dzn", &["n = 16 needs 256 cells; 81 found"]),
        ("sukaku_wrong_slot.txt", &["line 1, column 10", "r1c2", "'5' in the slot of 1"]),
        ("sukaku_empty_cell.txt", &["r1c3 has no candidates"]),
        ("duplicate_row.txt", &["digit 9", "r1c1 and r1c6", "same row"]),
        ("duplicate_column.txt", &["digit 2", "r1c1 and r7c1", "same column"]),
        ("duplicate_box.txt", &["digit 6", "r1c1 and r3c3", "same box"]),
        ("solution_mismatch.csv", &["line 2", "solution contradicts the clue at r1c2"]),
        ("no_solution.txt", &[]),
    ];
    for row in read_table("bad/expected_errors.tsv") {
        let (name, stage) = (row[0].as_str(), row[1].as_str());
        let message = match open(&format!("bad/{name}")).single() {
            Err(error) if stage == "parse" => error.to_string(),
            Ok(record) if stage == "validate" => record.validate().unwrap_err().to_string(),
            Ok(record) if stage == "solve" && record.validate().is_ok() => continue,
            other => panic!("{name} should fail to {stage}: {other:?}"),
        };
        let (_, parts) = cases.iter().find(|case| case.0 == name).unwrap();
        assert!(parts.iter().all(|part| message.contains(part)), "{name}: {message}");
    }
}

#[test]
fn records_around_a_bad_one_still_load() {
    let lines =
        |name| open(name).map(|r| r.map(|r| r.line()).map_err(|e| e.line())).collect::<Vec<_>>();
    assert_eq!(lines("bad/short_line.txt"), [Ok(1), Err(2), Ok(3)]);
    assert_eq!(lines("bad/euler_missing_row.txt"), [Err(2), Ok(11)]);
    assert_eq!(lines("bad/short_then_long_row.sdk"), [Err(3)]);
    assert_eq!(lines("bad/empty.txt"), []);
}

#[test]
fn stated_alphabet_resolves_zero() {
    let record = open("bad/hex_mixed_0_and_G.txt").alphabet(Alphabet::FromOne).single().unwrap();
    assert_eq!(record.grid().values()[..4], [16, 4, 0, 14]);
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn public_corpora_read_completely() {
    let data = PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is set"));
    for kind in ["nine", "large", "human", "grades"] {
        for path in fs::read_dir(data.join(kind)).unwrap().map(|entry| entry.unwrap().path()) {
            let (name, text) = (path.display().to_string(), fs::read_to_string(&path).unwrap());
            let read: Result<Vec<Record>, ReadError> = Reader::new(text.as_bytes()).collect();
            let read = read.unwrap_or_else(|error| panic!("{name}: {error}"));
            let lines = text.lines().count() - usize::from(name.ends_with(".csv"));
            assert_eq!(read.len(), if name.contains("/inst") { 1 } else { lines }, "{name}");
            assert!(read.iter().all(|record| record.validate().is_ok()), "{name}");
            let without_columns = Reader::new(text.as_bytes()).without_columns();
            let without_columns: Vec<Grid> =
                without_columns.map(|record| record.unwrap().into_grid()).collect();
            assert!(without_columns.iter().eq(read.iter().map(Record::grid)), "{name}");
        }
    }
}
