//! Detection of the delimiter and the header row from the first lines of a table.

use super::error::CsvError;
use super::header::Header;
use super::lines::{Line, NumberedRecord, read_record};
use super::number::is_number;
use super::splitter::{Record, Splitter};

/// The delimiters that [`Reader`](super::Reader) detects.
pub const DELIMITERS: [u8; 3] = *b",;\t";

/// The maximum number of records above the header.
const MAX_TITLE_COUNT: usize = 100;

pub(super) type HeaderPredicate<'a> = &'a dyn Fn(&Header) -> bool;

/// A header and the sampled records below it.
pub(super) struct Layout {
    pub(super) header: Header,
    pub(super) last_header_line: u64,
    pub(super) rows: Vec<Record>,
    /// How many sampled records have the field count of the header, the header included.
    consistent_count: usize,
}

/// The layout under the delimiter that splits `sample` most consistently. In a tie the later of
/// [`DELIMITERS`] wins, because commas also occur in text and in numbers.
pub(super) fn detect_layout(
    sample: &[Line],
    is_header: Option<HeaderPredicate>,
) -> Result<Layout, CsvError> {
    let layouts =
        DELIMITERS.into_iter().filter_map(|delimiter| find_header(sample, delimiter, is_header));
    let best = layouts.max_by_key(|layout| {
        let column_count = layout.header.names().len();
        let is_supported = layout.consistent_count * 2 > layout.rows.len();
        (column_count > 1 && is_supported, column_count > 1, layout.consistent_count, column_count)
    });
    // A header that cannot be parsed is reported with its cause.
    let mut lines = sample.iter().cloned().map(Ok);
    let first_error = read_record(&mut lines, &mut Splitter::new(b',')).err();
    match (best, first_error) {
        (Some(layout), None) => Ok(layout),
        (Some(layout), Some(_)) if is_header.is_some() => Ok(layout),
        (_, error) => Err(error.unwrap_or(CsvError::NoHeader)),
    }
}

fn find_header(
    sample: &[Line],
    delimiter: u8,
    is_header: Option<HeaderPredicate>,
) -> Option<Layout> {
    let (mut lines, mut splitter) = (sample.iter().cloned().map(Ok), Splitter::new(delimiter));
    let results = std::iter::from_fn(|| read_record(&mut lines, &mut splitter).transpose());
    let (mut records, mut first_error_line) = (Vec::new(), u64::MAX);
    for result in results {
        match result {
            Ok(record) => records.push(record),
            Err(error) => first_error_line = first_error_line.min(error.line().unwrap_or(0)),
        }
    }
    let to_header = |row: &NumberedRecord| Header::new(&row.record, row.first_line, delimiter);
    let mut candidates = 0..records.len().min(MAX_TITLE_COUNT + 1);
    let index = match is_header {
        Some(is_header) => candidates.find(|&index| is_header(&to_header(&records[index])))?,
        None => candidates
            .find(|&index| !is_title(&records[index].record, records.get(index + 1)))
            .or_else(|| records.iter().position(|row| !row.record.has_comment_prefix()))
            // The unreadable line could be the header, and this one a data row.
            .filter(|&index| records[index].first_line < first_error_line)?,
    };
    let (header, last_header_line) = (to_header(&records[index]), records[index].last_line);
    let field_count = records[index].record.len();
    let rows: Vec<_> = records.into_iter().skip(index + 1).map(|row| row.record).collect();
    let consistent_count = 1 + rows.iter().filter(|row| row.len() == field_count).count();
    Some(Layout { header, last_header_line, rows, consistent_count })
}

/// A title has one field, or precedes a wider row without numbers. So does a comment, which may
/// also have any field count other than that of the `next` row.
fn is_title(record: &Record, next: Option<&NumberedRecord>) -> bool {
    let width = record.trimmed_len();
    width < 2
        || next.is_some_and(|NumberedRecord { record: next, .. }| {
            let could_be_header = !next.iter().any(is_number);
            if record.has_comment_prefix() {
                could_be_header || record.len() != next.len()
            } else {
                could_be_header && width < next.trimmed_len()
            }
        })
}
