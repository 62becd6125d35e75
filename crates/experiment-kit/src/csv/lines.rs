//! Bytes to numbered lines, and lines to records.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{CsvError, MAX_RECORD_BYTES};
use super::splitter::{Record, Splitter};

/// Transcodes `input` to UTF-8 if it starts with a UTF-16 byte order mark, and removes any byte
/// order mark. All other bytes pass through unchanged.
pub fn decode_text(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

#[derive(Clone)]
pub(super) struct Line {
    pub(super) number: u64,
    /// Includes the terminator, which is data inside a quoted field.
    text: String,
    is_utf8: bool,
}

impl Line {
    /// The text without the terminator.
    pub(super) fn content(&self) -> &str {
        self.text.trim_end_matches(['\r', '\n'])
    }
}

/// The lines of an input. It ends after its first error.
pub(super) struct Lines<'a> {
    input: Option<BufReader<Box<dyn Read + 'a>>>,
    line_count: u64,
}

impl<'a> Lines<'a> {
    pub(super) fn new(input: Box<dyn Read + 'a>) -> Self {
        let input = BufReader::with_capacity(1 << 16, Box::new(decode_text(input)) as _);
        Self { input: Some(input), line_count: 0 }
    }

    fn read_line(&mut self) -> Result<Option<Line>, CsvError> {
        let Some(input) = &mut self.input else { return Ok(None) };
        self.line_count += 1;
        let mut bytes = Vec::new();
        while bytes.last() != Some(&b'\n') {
            let available = match input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            if available.is_empty() || bytes.last() == Some(&b'\r') && available[0] != b'\n' {
                break;
            }
            let terminator = memchr::memchr2(b'\n', b'\r', available);
            let length = terminator.map_or(available.len(), |index| index + 1);
            bytes.extend_from_slice(&available[..length]);
            input.consume(length);
            if bytes.len() > MAX_RECORD_BYTES {
                return Err(CsvError::RecordTooLong { line: self.line_count });
            }
        }
        let (text, is_utf8) = match String::from_utf8(bytes) {
            Ok(text) => (text, true),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), false),
        };
        Ok((!text.is_empty()).then_some(Line { number: self.line_count, text, is_utf8 }))
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, CsvError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line().transpose();
        if !matches!(line, Some(Ok(_))) {
            self.input = None;
        }
        line
    }
}

/// A record with the numbers of its first and last lines.
pub(super) struct NumberedRecord {
    pub(super) first_line: u64,
    pub(super) last_line: u64,
    pub(super) record: Record,
}

/// Reads the next record that has a non-empty field.
pub(super) fn read_record(
    lines: &mut dyn Iterator<Item = Result<Line, CsvError>>,
    splitter: &mut Splitter,
) -> Result<Option<NumberedRecord>, CsvError> {
    while let Some(mut line) = lines.next().transpose()? {
        let (first_line, mut last_line) = (line.number, line.number);
        let record = loop {
            if let Some(record) = splitter.split(line.content()) {
                break record.clone();
            }
            last_line = append_continuation(&mut line, lines, splitter)?;
        };
        if !line.is_utf8 {
            return Err(CsvError::Encoding { line: first_line });
        } else if record.trimmed_len() > 0 {
            return Ok(Some(NumberedRecord { first_line, last_line, record }));
        }
    }
    Ok(None)
}

/// Appends lines to `start`, which ends inside a quoted field, up to the end of the record.
/// Returns the number of the last one.
fn append_continuation(
    start: &mut Line,
    lines: &mut dyn Iterator<Item = Result<Line, CsvError>>,
    splitter: &mut Splitter,
) -> Result<u64, CsvError> {
    for line in lines {
        let line = line?;
        start.text += &line.text;
        start.is_utf8 &= line.is_utf8;
        if start.text.len() > MAX_RECORD_BYTES {
            return Err(CsvError::RecordTooLong { line: start.number });
        }
        // A leading quote restores the parser's state, so earlier lines are not parsed again.
        if splitter.split(&format!("\"{}", line.content())).is_some() {
            return Ok(line.number);
        }
    }
    Err(CsvError::UnclosedQuote { line: start.number })
}
