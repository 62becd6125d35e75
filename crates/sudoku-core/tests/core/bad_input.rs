//! Garbage, damage and size.

use std::fs;
use std::io::{self, Read};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sudoku_core::{
    Alphabet, Format, MAX_LINE_BYTES, Problem, ReadError, Reader, Record, Shape, Writer,
};

use crate::arbitrary::{A, B, config, grid, puzzle, shapes};
use crate::samples::{get_sample_directory, read_table};

/// Returns a few bytes at a time, as a pipe may.
struct ChunkedReader<'a>(&'a [u8], usize);

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// Reads to the end, and checks what holds of any input.
fn assert_invariants(bytes: &[u8], settings: Settings) {
    let (format, alphabet, shape, chunk) = settings;
    let open = |chunk| {
        Reader::new(ChunkedReader(bytes, chunk)).format(format).alphabet(alphabet).shape(shape)
    };
    let read: Vec<_> = open(usize::MAX).collect();
    let lines = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64 + 1;
    for record in &read {
        let line = record.as_ref().map_or_else(ReadError::line, Record::line);
        assert!((1..=lines).contains(&line), "line {line} of {lines}");
        match record {
            Ok(record) => {
                let grid = record.grid();
                assert!(
                    grid.values().iter().all(|&value| usize::from(value) <= grid.shape().side())
                );
                _ = record.validate().map_err(|fault| fault.to_string());
            }
            Err(error) => assert!(error.to_string().contains(&format!("line {line}"))),
        }
    }
    // Dropping the columns turns the fast paths on.
    let strip_columns = |record: Result<Record, ReadError>| {
        record.map(|record| (record.line(), record.into_grid())).map_err(|error| error.to_string())
    };
    let without_columns: Vec<_> = open(chunk).without_columns().map(strip_columns).collect();
    assert_eq!(without_columns, read.into_iter().map(strip_columns).collect::<Vec<_>>());
}

type Settings = (Option<Format>, Option<Alphabet>, Option<Shape>, usize);

fn settings() -> impl Strategy<Value = Settings> {
    use proptest::option::weighted;
    let alphabets = [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters, Alphabet::Decimal];
    (
        weighted(0.15, select(Format::ALL.to_vec())),
        weighted(0.15, select(alphabets.to_vec())),
        weighted(0.15, select(shapes(16))),
        1..200_usize,
    )
}

fn pieces() -> impl Strategy<Value = &'static str> {
    select(vec![
        "\n",
        "\n",
        "\n",
        "\r",
        " ",
        "\t",
        ",",
        ";",
        "\"",
        "|",
        "#",
        "-1",
        "0",
        "1",
        "3",
        "12",
        "G",
        ".",
        "-",
        "…",
        "é",
        "║",
        "/",
        "()",
        "%",
        "/*",
        "[|",
        "|]",
        "]",
        "n = 4;",
        "array2d(1..n,1..n,[",
        "puzzle",
        "side",
        "boxes",
        "solution",
        "18446744073709551615",
        "4294967296",
        A,
        "..3.",
        "\n# boxes 2x3\n",
        " # boxes 8x16",
        "\n# alphabet 0-F\n",
        "\u{feff}",
        "[",
        "[[",
        "{",
        "}",
        "(",
        "'",
        ":",
        "{\"puzzle\":",
        "null",
        "5.0",
        "https://",
        "3x3:",
        ":0000:x:",
        ".AntiKing",
        "[State]",
    ])
}

fn samples() -> impl Strategy<Value = Vec<u8>> {
    let read = |row: &Vec<String>| fs::read(get_sample_directory().join(&row[0])).unwrap();
    let inputs = fs::read_dir(get_sample_directory().join("../inputs")).unwrap();
    let mut paths: Vec<_> =
        inputs.map(|entry| entry.unwrap().path()).filter(|p| p.is_file()).collect();
    paths.sort();
    let inputs = paths.iter().map(|path| fs::read(path).unwrap());
    select(read_table("manifest.tsv").iter().map(read).chain(inputs).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn arbitrary_bytes(bytes in vec(any::<u8>(), 0..400), settings in settings()) {
        assert_invariants(&bytes, settings);
    }

    #[test]
    fn arbitrary_syntax(pieces in vec(pieces(), 0..60), settings in settings()) {
        assert_invariants(pieces.concat().as_bytes(), settings);
    }

    #[test]
    fn damaged_samples(
        mut bytes in samples(),
        edits in vec((any::<Index>(), 0..3_usize, pieces()), 1..5),
        settings in settings(),
    ) {
        for (at, length, piece) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), piece.bytes());
        }
        assert_invariants(&bytes, settings);
    }
}

#[test]
fn the_fast_path_takes_only_the_symbols_that_the_general_one_does() {
    for byte in (0..=255).filter(|byte| !b"\r\n".contains(byte)) {
        let mut text = format!("{A}\n{B}\n{A}\n").into_bytes();
        text[82 + 40] = byte;
        let read = Reader::new(&text[..]).nth(1).unwrap().ok().map(|r| r.grid().values()[40]);
        let expected = match byte {
            b'0'..=b'9' => Some(byte - b'0'),
            _ => b"._*-?xX".contains(&byte).then_some(0),
        };
        assert_eq!(read, expected, "{byte}");
    }
}

#[test]
fn large_lines_read_the_same_with_a_comment_that_forces_the_general_path() {
    let large = puzzle(Shape::new(4, 4).unwrap(), 0.5, 1);
    for alphabet in [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters, Alphabet::Decimal] {
        let mut writer = Writer::new(Vec::new(), Format::Line).alphabet(alphabet);
        writer.write(&large).unwrap();
        let good = writer.finish().unwrap();
        for (at, byte) in
            (0..128).filter(|byte| !b"\r\n".contains(byte)).flat_map(|b| [(0, b), (9, b)])
        {
            let mut line = good.trim_ascii().to_vec();
            line[at] = byte;
            let read = |end: &[u8]| {
                let text = [&good, &good, &line, end].concat();
                Reader::new(&text[..]).nth(2).and_then(Result::ok).map(Record::into_grid)
            };
            assert_eq!(read(b""), read(b" # note"), "{alphabet} {at} {byte}");
        }
    }
}

#[test]
fn an_endless_line_is_refused_after_a_bounded_read() {
    let mut source = io::repeat(b'1').take(u64::MAX);
    let read: Vec<_> = Reader::new(&mut source).map(|r| r.unwrap_err().problem().clone()).collect();
    assert_eq!(read, [Problem::LongLine { stopped: true }]);
    assert!(u64::MAX - source.limit() < 100 << 20);
}

#[test]
fn records_after_a_line_that_is_too_long_still_load() {
    let long = "1".repeat(MAX_LINE_BYTES + 1);
    let text = format!("{long}\n{A}\n{long}\n{B}");
    let read = Reader::new(text.as_bytes()).map(|r| r.map(Record::into_grid).map_err(|e| e.line()));
    assert_eq!(read.collect::<Vec<_>>(), [Err(1), Ok(grid(A)), Err(3), Ok(grid(B))]);
}

#[test]
fn a_side_past_the_limit_is_refused() {
    let row = (1..=144).map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n";
    for text in [
        row.repeat(144),
        "0 ".repeat(144 * 144),
        format!("12\n1\n{row}"),
        "n = 144; x = array2d(1..n, 1..n, [1]);".to_owned(),
    ] {
        let error = Reader::new(text.as_bytes()).single().unwrap_err().to_string();
        assert!(error.contains("side 144 is past the limit of 128"), "{error}");
    }
}

#[test]
fn a_failing_source_is_reported_once_after_the_whole_records() {
    struct FailingReader;
    impl Read for FailingReader {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let text = format!("{A}\n{B}");
    let read = Reader::new(text.as_bytes().chain(FailingReader));
    let read: Vec<_> = read.map(|r| r.map(Record::into_grid).map_err(|e| e.to_string())).collect();
    assert_eq!(read, [Ok(grid(A)), Err("line 2: the disk is gone".to_owned())]);
}

#[test]
fn parse_rejects_a_second_puzzle() {
    let error = format!("{A}\n{B}").parse::<sudoku_core::Grid>().unwrap_err();
    assert_eq!((error.line(), error.problem()), (2, &Problem::SecondPuzzle));
}

#[test]
fn boxes_wider_than_the_grid_are_an_error() {
    let text = &include_bytes!("../data/wide_boxes.bin")[..];
    assert!(sudoku_core::Reader::new(text).any(|record| record.is_err()));
}
