//! Reading and writing CSV tables.
//!
//! ```
//! use experiment_kit::csv::{Reader, Writer};
//!
//! let reader = Reader::new("Results\n\nName;Seconds\n=a;1,5\nb;NA\n".as_bytes())?;
//! let seconds = reader.header().require_column("seconds")?;
//! let mut output = Vec::new();
//! let mut writer = Writer::new(&mut output, ["name", "seconds"]);
//! for row in reader {
//!     let row = row?;
//!     writer.text(row.text(0)).optional(row.parse_number(seconds)?).end_row()?;
//! }
//! writer.finish()?;
//! assert_eq!(output, b"name,seconds\n'=a,1.5\nb,\n");
//! # Ok::<(), experiment_kit::csv::CsvError>(())
//! ```
//!
//! [`Reader`] accepts:
//!
//! - UTF-8, and UTF-16 with a byte order mark; LF, CRLF and CR line terminators;
//! - commas, semicolons or tabs as the delimiter, and whitespace around fields;
//! - title rows above the header, empty rows, empty trailing columns and repeats of the header;
//! - `#` comment lines and Markdown code fences, if their field count differs from the header's;
//! - decimal commas and digit grouping: see [`Row::parse_number`].
//!
//! [`Writer`] puts `'` before text that a spreadsheet would evaluate as a formula, or that starts
//! or ends with whitespace. [`Reader`] removes it again.

mod detection;
mod error;
mod escape;
mod header;
mod lines;
mod number;
mod reader;
mod row;
mod splitter;
mod writer;

pub use detection::DELIMITERS;
pub use error::{CsvError, MAX_RECORD_BYTES};
pub use header::{Header, names_match};
pub use lines::decode_text;
pub use number::is_missing;
pub use reader::Reader;
pub use row::Row;
pub use splitter::{Record, Splitter};
pub use writer::{Writer, to_bytes};
