use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};

use super::escape::unescape_field;

/// The fields of one record, trimmed and unescaped.
#[derive(Clone, Debug, Default)]
pub struct Record(StringRecord);

impl Record {
    /// The field at `index`.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<&str> {
        self.0.get(index).map(unescape_field)
    }

    /// The fields in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.0.iter().map(unescape_field)
    }

    /// The number of fields.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no field.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of fields up to the last non-empty one.
    pub(super) fn trimmed_len(&self) -> usize {
        self.len() - self.iter().rev().take_while(|field| field.is_empty()).count()
    }

    /// Whether the record starts like a comment or a Markdown code fence.
    pub(super) fn has_comment_prefix(&self) -> bool {
        self.get(0).is_some_and(|field| field.starts_with('#') || field.starts_with("```"))
    }
}

/// Splits the text of one record into fields, for a parser that reads its own lines.
///
/// ```
/// let mut splitter = experiment_kit::csv::Splitter::new(b';');
/// assert_eq!(splitter.split(r#"a; b;"c;d""#).unwrap().get(2), Some("c;d"));
/// assert!(splitter.split(r#"a;"b"#).is_none());
/// ```
#[derive(Debug)]
pub struct Splitter {
    delimiter: u8,
    /// Built at the first quote, because building its state machine costs more than a short file.
    parser: Option<Box<csv::Reader<Cursor<Vec<u8>>>>>,
    record: Record,
}

impl Splitter {
    /// A splitter for the ASCII character `delimiter`.
    #[must_use]
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, parser: None, record: Record::default() }
    }

    /// The fields of `text`, which is one record without its line terminator. `None` means that a
    /// quoted field is still open, so the record continues on the next line.
    pub fn split(&mut self, text: &str) -> Option<&Record> {
        let record = &mut self.record.0;
        if !text.contains('"') {
            record.clear();
            record.extend(text.split(char::from(self.delimiter)));
            return Some(&self.record);
        }
        let parser = self.parser.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(self.delimiter);
            Box::new(builder.from_reader(Cursor::default()))
        });
        // Seeking resets the parser. Only an open quote consumes the second terminator.
        parser.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        let input = parser.get_mut().get_mut();
        input.clear();
        input.extend_from_slice(text.as_bytes());
        input.extend_from_slice(b"\n\n");
        parser.read_record(record).ok()?;
        (parser.position().byte() <= text.len() as u64 + 1).then_some(&self.record)
    }
}
