//! Any bytes, read as a file of grids.

#![no_main]

use sudoku_core::{Alphabet, AnyRecord, Format, Grid, ReadError, Reader, Record, Shape, Writer};

const ALPHABETS: [Alphabet; 4] =
    [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters, Alphabet::Decimal];

const INPUT_FORMATS: [Format; 3] = [Format::Json, Format::OpenSudoku, Format::Jigsaw];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Three bytes after 0xC0, which no text holds, state the format, the alphabet and the side.
    let (stated, bytes) = match bytes {
        [0xc0, format, alphabet, side, rest @ ..] => ([*format, *alphabet, *side], rest),
        _ => ([u8::MAX; 3], bytes),
    };
    let [format, alphabet, side] = stated.map(usize::from);
    let open_reader = || {
        Reader::new(bytes)
            .format(Format::ALL.into_iter().chain(INPUT_FORMATS).nth(format))
            .alphabet(ALPHABETS.get(alphabet).copied())
            .shape(Shape::from_side(side).ok())
    };
    let records: Vec<_> = open_reader().collect();
    for record in &records {
        match record {
            Ok(record) => _ = record.validate().map_err(|fault| fault.to_string()),
            Err(error) => assert!(error.to_string().contains(&format!("line {}", error.line()))),
        }
    }
    if let Some(record) = records.iter().flatten().next() {
        assert_reads_back(record.grid(), Format::ALL[bytes.len() % 4]);
    }

    // A variant is an error in the same position, unless it is requested.
    let is_classic = |record| matches!(record, Ok(AnyRecord::Classic(_)));
    assert!(open_reader().with_variants().map(is_classic).eq(records.iter().map(Result::is_ok)));

    // Without columns the reader takes its fast paths, and `parse` has more of its own.
    let strip_columns = |record: Result<Record, ReadError>| {
        record.map(|r| (r.line(), r.into_grid())).map_err(|error| error.to_string())
    };
    let without_columns: Vec<_> = open_reader().without_columns().map(strip_columns).collect();
    assert_eq!(without_columns, Vec::from_iter(records.into_iter().map(strip_columns)));
    if let Ok(text) = str::from_utf8(bytes)
        && matches!(without_columns[..], [Ok(_)])
        && stated == [u8::MAX; 3]
    {
        assert_eq!(
            text.parse::<Grid>().ok().as_ref(),
            without_columns[0].as_ref().ok().map(|(_, grid)| grid)
        );
    }
});

fn assert_reads_back(grid: &Grid, format: Format) {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(grid).unwrap();
    let text = writer.finish().unwrap();
    assert_eq!(Reader::new(&text[..]).single().unwrap().grid(), grid, "{format}");
}
