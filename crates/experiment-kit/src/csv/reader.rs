use std::io::Read;
use std::iter::Chain;
use std::sync::Arc;
use std::{fmt, vec};

use super::detection::{HeaderPredicate, detect_layout};
use super::error::{CsvError, MAX_RECORD_BYTES};
use super::header::Header;
use super::lines::{Line, Lines, NumberedRecord, read_record};
use super::number::infer_number_formats;
use super::row::{Row, Schema};
use super::splitter::Splitter;

/// The number of lines from which the delimiter, header and decimal separators are inferred.
const SAMPLE_LINE_COUNT: usize = 1000;

/// Streams the rows of a table in constant memory. The [module](super) lists what it accepts.
///
/// An invalid row is an `Err` item, and iteration continues with the next row.
pub struct Reader<'a> {
    lines: Chain<vec::IntoIter<Result<Line, CsvError>>, Lines<'a>>,
    splitter: Splitter,
    schema: Arc<Schema>,
    titles: Vec<(u64, String)>,
    allows_ragged_rows: bool,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    /// Opens a table whose column names are not known in advance. The header is the first row
    /// with several fields, unless a wider row without numbers follows it.
    ///
    /// # Errors
    /// If `input` fails, is empty, or has an unreadable header.
    pub fn new(input: impl Read + 'a) -> Result<Self, CsvError> {
        Self::open(Box::new(input), None)
    }

    /// Opens a table whose header is the first row that satisfies `is_header`.
    ///
    /// # Errors
    /// If `input` fails, or `is_header` rejects each of its first 101 rows.
    pub fn with_header(
        input: impl Read + 'a,
        is_header: impl Fn(&Header) -> bool,
    ) -> Result<Self, CsvError> {
        Self::open(Box::new(input), Some(&is_header))
    }

    fn open(
        input: Box<dyn Read + 'a>,
        is_header: Option<HeaderPredicate>,
    ) -> Result<Self, CsvError> {
        let (mut lines, mut sample, mut sample_bytes) = (Lines::new(input), Vec::new(), 0);
        while sample.len() < SAMPLE_LINE_COUNT
            && sample_bytes < MAX_RECORD_BYTES
            && let Some(line) = lines.next().transpose()?
        {
            sample_bytes += line.content().len();
            sample.push(line);
        }
        let layout = detect_layout(&sample, is_header)?;
        let header = layout.header;
        let titles = sample.iter().take_while(|line| line.number < header.line());
        let titles = titles.filter(|line| !line.content().trim().is_empty());
        let titles = titles.map(|line| (line.number, line.content().to_owned())).collect();
        sample.retain(|line| line.number > layout.last_header_line);
        let number_formats =
            infer_number_formats(&layout.rows, header.names().len(), header.delimiter());
        Ok(Self {
            lines: Vec::from_iter(sample.into_iter().map(Ok)).into_iter().chain(lines),
            splitter: Splitter::new(header.delimiter()),
            schema: Arc::new(Schema { header, number_formats }),
            titles,
            allows_ragged_rows: false,
            has_ended: false,
        })
    }

    /// Yields rows of any field count, comment lines included, instead of [`CsvError::Width`].
    #[must_use]
    pub fn allow_ragged_rows(self) -> Self {
        Self { allows_ragged_rows: true, ..self }
    }

    /// The header.
    #[must_use]
    pub fn header(&self) -> &Header {
        &self.schema.header
    }

    /// The number and text of each non-blank line above the header.
    #[must_use]
    pub fn titles(&self) -> &[(u64, String)] {
        &self.titles
    }

    fn read_row(&mut self) -> Result<Option<Row>, CsvError> {
        let names = self.schema.header.names();
        while let Some(NumberedRecord { first_line: line, record, .. }) =
            read_record(&mut self.lines, &mut self.splitter)?
        {
            let row = Row { schema: self.schema.clone(), line, record };
            let (found, expected) = (row.field_count(), names.len());
            if row.fields().eq(names) {
                continue;
            } else if found == expected || self.allows_ragged_rows {
                return Ok(Some(row));
            } else if !row.record.has_comment_prefix() {
                return Err(CsvError::Width { line, found, expected });
            }
        }
        Ok(None)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Row, CsvError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let row = self.read_row();
        // The reader may be inside a quoted field, where it cannot find the next record.
        self.has_ended = matches!(row, Err(CsvError::RecordTooLong { .. }));
        row.transpose()
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("header", self.header()).finish_non_exhaustive()
    }
}
