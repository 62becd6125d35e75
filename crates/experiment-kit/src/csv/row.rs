use std::sync::Arc;

use super::error::CsvError;
use super::header::Header;
use super::number::{Number, NumberFormat, is_missing, parse_number};
use super::splitter::Record;

/// What all rows of a table share.
#[derive(Debug)]
pub(super) struct Schema {
    pub(super) header: Header,
    pub(super) number_formats: Vec<NumberFormat>,
}

/// One row of a table.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) schema: Arc<Schema>,
    pub(super) line: u64,
    pub(super) record: Record,
}

impl Row {
    /// The first line of the row, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The field in `column`, or an empty string past the end of the row.
    #[must_use]
    pub fn text(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default()
    }

    /// The fields, without empty ones past the last column of the header.
    pub fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        self.record.iter().take(self.field_count())
    }

    /// The number of [`fields`](Self::fields).
    #[must_use]
    pub fn field_count(&self) -> usize {
        self.record.len().min(self.schema.header.names().len()).max(self.record.trimmed_len())
    }

    /// The number in `column`, or `None` if the field [`is_missing`](super::is_missing).
    ///
    /// `312.5`, `312,5`, `1,042.5` and `1.042,5` are unambiguous. `1.042` and `1,042` are read as
    /// decimals only if that is the table's decimal separator. It is inferred from the other
    /// numbers in the first 1,000 lines, or else from the delimiter. They are read as thousands
    /// only if their column also has a number with both separators.
    ///
    /// # Errors
    /// If the field in `column` is not a number, or is ambiguous.
    pub fn parse_number(&self, column: usize) -> Result<Option<f64>, CsvError> {
        let text = self.text(column);
        if is_missing(text) {
            return Ok(None);
        }
        match parse_number(text).ok_or_else(|| self.field_error(column, "a number"))? {
            Number::Exact(value, _) => Ok(Some(value)),
            Number::Ambiguous(value, separator) => {
                let format = self.schema.number_formats.get(column);
                format.and_then(|format| format.resolve(value, separator)).map(Some).ok_or_else(
                    || {
                        let (column, value) = (self.column_name(column), text.to_owned());
                        CsvError::AmbiguousNumber { line: self.line, column, value }
                    },
                )
            }
        }
    }

    /// The Boolean in `column`: `true`, `yes`, `t`, `y`, `1` or their opposites, in any case.
    ///
    /// # Errors
    /// If the field in `column` is anything else.
    pub fn parse_bool(&self, column: usize) -> Result<bool, CsvError> {
        match self.text(column).to_ascii_lowercase().as_str() {
            "1" | "1.0" | "true" | "yes" | "y" | "t" => Ok(true),
            "0" | "0.0" | "false" | "no" | "n" | "f" => Ok(false),
            _ => Err(self.field_error(column, "true or false, yes or no, or 1 or 0")),
        }
    }

    /// The error for a field in `column` that is not `expected`, such as "a positive number".
    #[must_use]
    pub fn field_error(&self, column: usize, expected: &'static str) -> CsvError {
        let (value, column) = (self.text(column).to_owned(), self.column_name(column));
        CsvError::Field { line: self.line, column, value, expected }
    }

    fn column_name(&self, column: usize) -> String {
        let name = self.schema.header.names().get(column);
        name.cloned().unwrap_or_else(|| column.saturating_add(1).to_string())
    }
}
