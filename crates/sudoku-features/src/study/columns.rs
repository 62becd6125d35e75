//! Column names and field types that both kinds of table share.

use std::io::Read;

use experiment_kit::csv::{CsvError, Reader, Row};

use super::error::{StudyError, is_positive};

/// The accepted names of one column, in order of preference.
pub(super) type Aliases = &'static [&'static str];

/// Opens the table whose header has each of the `required` columns, which `description` lists.
pub(super) fn open_table<'a>(
    input: &'a mut dyn Read,
    required: &[&[&str]],
    description: &'static str,
) -> Result<Reader<'a>, StudyError> {
    Reader::with_header(input, |header| required.iter().all(|aliases| header.has_alias(aliases)))
        .map_err(|error| match error {
            CsvError::NoHeader => StudyError::NoHeader(description),
            other => other.into(),
        })
}

/// The positive number in `column`, or `None` if it is missing.
pub(super) fn parse_positive(row: &Row, column: usize) -> Result<Option<f64>, CsvError> {
    match row.parse_number(column)? {
        Some(value) if !is_positive(value) => Err(row.field_error(column, "a positive number")),
        value => Ok(value),
    }
}
