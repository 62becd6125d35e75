use std::io::{self, Read};

use experiment_kit::csv::{CsvError, Reader, Splitter, to_bytes};
use proptest::collection::vec;
use proptest::prelude::*;

/// The header and then each row, as `line:field|field`, or the error's message.
fn read_table(bytes: &[u8]) -> Vec<String> {
    let reader = Reader::new(bytes).unwrap();
    let header = format!("{}:{}", reader.header().line(), reader.header().names().join("|"));
    let rows = reader.map(|row| match row {
        Ok(row) => format!("{}:{}", row.line(), Vec::from_iter(row.fields()).join("|")),
        Err(error) => error.to_string(),
    });
    [header].into_iter().chain(rows).collect()
}

fn read_numbers(text: &str) -> Result<Vec<Option<f64>>, CsvError> {
    Reader::new(text.as_bytes())?.map(|row| row?.parse_number(1)).collect()
}

#[test]
fn reader_detects_delimiter_and_header() {
    for (text, expected) in [
        ("a,b\n1,2", ["1:a|b", "2:1|2"]),
        ("\u{feff}a\tb\r\n\r\n 1 \t2\r\n", ["1:a|b", "3:1|2"]),
        ("a,b\r\r1,2\r", ["1:a|b", "3:1|2"]),
        ("sep=;\na;b\nx;1,5\n", ["2:a|b", "3:x|1,5"]),
        ("Results, March\na;b\nx;1,5\n", ["2:a|b", "3:x|1,5"]),
        ("Title,,\n,,\na,b,\n,,\n1,2,\n", ["3:a|b", "5:1|2"]),
        ("Exported,2024,\na,b,c\n1,2,3\n", ["2:a|b|c", "3:1|2|3"]),
        ("# by x, y\na,b\n# note\n#1,2\n", ["2:a|b", "4:#1|2"]),
        ("#,b\n1,2\n#,b\n", ["1:#|b", "2:1|2"]),
        (",a\n0,1\n\u{feff},a\n", ["1:|a", "2:0|1"]),
        ("```csv\na,b\n1,2\n```\n", ["2:a|b", "3:1|2"]),
        ("a\nx\n", ["1:a", "2:x"]),
        ("\"a\nb\",c\n\"1,\"\"\n\n\",\"x\ny\"\n", ["1:a\nb|c", "3:1,\"|x\ny"]),
    ] {
        assert_eq!(read_table(text.as_bytes()), expected, "{text:?}");
    }
    let utf16 = "\u{feff}é\tb\r\n1\t2\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(read_table(&Vec::from_iter(utf16)), ["1:é|b", "2:1|2"]);
}

#[test]
fn reader_reports_invalid_rows_and_continues() {
    let expected = [
        "1:a|b",
        "2:1|2",
        "line 3: expected 2 fields as in the header, got 1",
        "line 4: invalid UTF-8; save the file as CSV UTF-8",
        "5:3|4",
        "line 6: a quoted field has no closing quote",
    ];
    assert_eq!(read_table(b"a,b\n1,2\n1\n\xe9,2\n3,4\n\"5,6\n7,8\n"), expected);
    assert!(matches!(Reader::new(&b"\xe9,b\n1,2\n"[..]), Err(CsvError::Encoding { line: 1 })));
    assert!(matches!(Reader::new(&b"\n"[..]), Err(CsvError::NoHeader)));
    assert!(matches!(Reader::new(io::repeat(b'x')), Err(CsvError::RecordTooLong { line: 1 })));
}

#[test]
fn reader_streams_unbounded_input() {
    let rows = "1,2\n".repeat(5000);
    let input = b"a,b\n".chain(rows.as_bytes()).chain(io::repeat(b'\n'));
    assert_eq!(Reader::new(input).unwrap().nth(4999).unwrap().unwrap().line(), 5001);
}

#[test]
fn header_matches_any_letter_case() {
    let text = "x,y\nFeature_Cost,n,N,dup,dup\n";
    let reader = Reader::with_header(text.as_bytes(), |header| header.has_alias(&["n"])).unwrap();
    assert_eq!(reader.titles(), [(1, "x,y".to_owned())]);
    let header = reader.header();
    assert_eq!(header.require_column("feature_cost").unwrap(), 0);
    assert_eq!(header.require_column("N").unwrap(), 2);
    assert_eq!(header.find_column("feature cost").unwrap(), None);
    assert_eq!(header.require_alias(&["cost", "feature cost"]).unwrap(), 0);
    assert!(matches!(header.find_column("dup"), Err(CsvError::RepeatedColumn(_))));
    assert!(matches!(header.require_alias(&["z"]), Err(CsvError::MissingColumn(_))));
}

#[test]
fn parse_number_infers_decimal_separator() {
    for (text, expected) in [
        ("a,b\nx,1.042\nx,389", [1.042, 389.0]),
        ("a;b\nx;1,042\nx;389", [1.042, 389.0]),
        ("a;b\nx;1.042\nx;0.125", [1.042, 0.125]),
        ("a;b\nx;1.042,5\nx;−1,5e2", [1042.5, -150.0]),
        ("a;b\nx;1.042.000\nx;1 042,5", [1_042_000.0, 1042.5]),
        ("a,b\nx,\"1,042.5\"\nx,inf", [1042.5, f64::INFINITY]),
        ("a;b\nx;1.042,5\nx;2.300", [1042.5, 2300.0]),
        ("a\tb\nx\t1.042\nx\t389.000", [1.042, 389.0]),
    ] {
        assert_eq!(read_numbers(text).unwrap(), expected.map(Some), "{text:?}");
    }
    assert_eq!(read_numbers("a,b\nx,\nx,n/a\nx,?\nx,NaN").unwrap(), [None; 4]);
    for text in ["a;b\nx;389\nx;1.042", "a\tb\nx\t389\nx\t1.042", "a,b\nx,389\nx,\"1,042\""] {
        let error = read_numbers(text).unwrap_err();
        assert!(matches!(error, CsvError::AmbiguousNumber { line: 3, .. }), "{text:?}");
        assert!(
            error.reason().starts_with("\"1") && error.reason().contains("042\" in column \"b\"")
        );
    }
    for field in ["1.2.3", "12,34,5", "5:30", "1 2", "−−1", "12%"] {
        let result = read_numbers(&format!("a;b\nx;{field}"));
        assert!(matches!(result, Err(CsvError::Field { line: 2, .. })), "{field}");
    }
}

#[test]
fn writer_escapes_formulas_but_not_numbers_or_grids() {
    let row = ["-1.5", "..3.", "1e-7", "@a", "-1+1", "\t=1", "a;=1", "'a", "'=1", "\"", ""];
    let expected = "'=1+1\n-1.5,..3.,1e-7,'@a,'-1+1,\"'\t=1\",\"a;=1\",'a,''=1,\"\"\"\",\n";
    assert_eq!(String::from_utf8(to_bytes(["=1+1"], [row])).unwrap(), expected);
}

proptest! {
    #![proptest_config(crate::create_config())]

    #[test]
    fn written_table_reads_back_exactly(rows in vec(vec("[-=+@'\",;#\t\r\n a1.é]{0,6}", 3), 0..6)) {
        let rows: Vec<_> = rows.into_iter().filter(|row| !row.concat().is_empty()).collect();
        let bytes = to_bytes(["x", "y", "z"], &rows);
        let read_fields = |row: Result<experiment_kit::csv::Row, _>| {
            Vec::from_iter(row.unwrap().fields().map(str::to_owned))
        };
        let found: Vec<_> = Reader::new(&bytes[..]).unwrap().map(read_fields).collect();
        prop_assert_eq!(found, rows);
    }

    #[test]
    fn splitter_matches_csv_crate(lines in vec("[a,\" ]{1,10}", 1..5)) {
        let mut splitter = Splitter::new(b',');
        for line in lines {
            let text = format!("{line}\nnext\n");
            let mut builder = csv::ReaderBuilder::new();
            let parser = builder.has_headers(false).flexible(true).from_reader(text.as_bytes());
            let records: Vec<_> = parser.into_records().map(Result::unwrap).collect();
            let expected = (records.len() == 2).then(|| Vec::from_iter(records[0].iter().map(str::trim)));
            prop_assert_eq!(splitter.split(&line).map(|record| Vec::from_iter(record.iter())), expected);
        }
    }
}
