use std::io;

/// The maximum size of one record: 16 MiB.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

/// Why a table or one of its rows cannot be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CsvError {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is empty, or none of its first rows is the expected header.
    #[error("no header row found")]
    NoHeader,
    /// The header has no column with this name.
    #[error("the header has no column {0:?}")]
    MissingColumn(String),
    /// The header has several columns with this name.
    #[error("the header has more than one column {0:?}")]
    RepeatedColumn(String),
    /// A line is not valid UTF-8.
    #[error("line {line}: invalid UTF-8; save the file as CSV UTF-8")]
    Encoding {
        /// The line.
        line: u64,
    },
    /// A quoted field has no closing quote.
    #[error("line {line}: a quoted field has no closing quote")]
    UnclosedQuote {
        /// The first line of the record.
        line: u64,
    },
    /// A record exceeds [`MAX_RECORD_BYTES`]. The rest of the input is not read.
    #[error("line {line}: the record exceeds {} MiB", MAX_RECORD_BYTES >> 20)]
    RecordTooLong {
        /// The first line of the record.
        line: u64,
    },
    /// A row's field count differs from the header's.
    #[error("line {line}: expected {expected} fields as in the header, got {found}")]
    Width {
        /// The first line of the row.
        line: u64,
        /// The field count of the row.
        found: usize,
        /// The field count of the header.
        expected: usize,
    },
    /// A field holds an invalid value.
    #[error("line {line}: column {column:?} must be {expected}, got {value:?}")]
    Field {
        /// The first line of the row.
        line: u64,
        /// The name of the column.
        column: String,
        /// The text of the field.
        value: String,
        /// The valid values.
        expected: &'static str,
    },
    /// The separator in a number such as `1.042` could be a decimal or a thousands separator.
    #[error(
        "line {line}: {value:?} in column {column:?} is ambiguous: the separator could mark \
         decimals or thousands; save the numbers without thousands separators, in a \
         comma-separated file with decimal points"
    )]
    AmbiguousNumber {
        /// The first line of the row.
        line: u64,
        /// The name of the column.
        column: String,
        /// The text of the field.
        value: String,
    },
}

impl CsvError {
    /// The line of the error, if it concerns one row.
    #[must_use]
    pub fn line(&self) -> Option<u64> {
        match *self {
            Self::Io(_) | Self::NoHeader | Self::MissingColumn(_) | Self::RepeatedColumn(_) => None,
            Self::Encoding { line }
            | Self::UnclosedQuote { line }
            | Self::RecordTooLong { line }
            | Self::Width { line, .. }
            | Self::Field { line, .. }
            | Self::AmbiguousNumber { line, .. } => Some(line),
        }
    }

    /// The message without its line number, for an error type that stores the line separately.
    #[must_use]
    pub fn reason(&self) -> String {
        let message = self.to_string();
        let reason = self.line().and(message.split_once(": "));
        reason.map_or(message.as_str(), |(_, reason)| reason).to_owned()
    }
}
