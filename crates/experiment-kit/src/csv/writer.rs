use std::fmt::Display;
use std::io::{self, Write};

use super::escape::{ESCAPE, needs_escape};

const FLUSH_BYTES: usize = 1 << 16;

/// Writes a comma-separated table, one field at a time, through its own buffer.
#[derive(Debug)]
pub struct Writer<W: Write> {
    output: W,
    /// Each field is followed by a comma, and the last comma of a row becomes its terminator.
    buffer: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// Starts a table with the column names in `header`.
    pub fn new(output: W, header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut buffer = Vec::with_capacity(2 * FLUSH_BYTES);
        push_row(&mut buffer, header);
        Self { output, buffer }
    }

    /// Adds an integer.
    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.buffer.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.empty()
    }

    /// Adds `text`, escaped and quoted as needed.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        push_text(&mut self.buffer, text);
        self
    }

    /// Adds the [`text`](Self::text) of `value`, such as `format_args!("{share:.4}")`.
    pub fn field(&mut self, value: impl Display) -> &mut Self {
        self.text(&value.to_string())
    }

    /// Adds a [`field`](Self::field), which is empty for `None`.
    pub fn optional(&mut self, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.field(value),
            None => self.empty(),
        }
    }

    /// Adds the bytes that `append` appends to the buffer, unchecked. They must need no quoting or
    /// escaping, as is true of a number or a grid.
    #[inline]
    pub fn unquoted(&mut self, append: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        append(&mut self.buffer);
        self.empty()
    }

    /// Adds an empty field.
    #[inline]
    pub fn empty(&mut self) -> &mut Self {
        self.buffer.push(b',');
        self
    }

    /// Ends the row.
    ///
    /// # Errors
    /// If the output fails.
    #[inline]
    pub fn end_row(&mut self) -> io::Result<()> {
        terminate_row(&mut self.buffer);
        if self.buffer.len() < FLUSH_BYTES { Ok(()) } else { self.flush() }
    }

    /// Adds each of `fields` as [`text`](Self::text), and ends the row.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_row(
        &mut self,
        fields: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> io::Result<()> {
        fields.into_iter().for_each(|field| push_text(&mut self.buffer, field.as_ref()));
        self.end_row()
    }

    /// Writes the buffered rows to the output.
    ///
    /// # Errors
    /// If the output fails.
    pub fn flush(&mut self) -> io::Result<()> {
        let result = self.output.write_all(&self.buffer);
        self.buffer.clear();
        result.and_then(|()| self.output.flush())
    }

    /// Flushes and closes the table. Dropping it flushes too, but cannot report a failure.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        _ = self.flush();
    }
}

/// A whole table in memory, as [`Writer`] writes it.
pub fn to_bytes(
    header: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> Vec<u8> {
    let mut buffer = Vec::new();
    push_row(&mut buffer, header);
    rows.into_iter().for_each(|row| push_row(&mut buffer, row));
    buffer
}

fn push_row(buffer: &mut Vec<u8>, fields: impl IntoIterator<Item = impl AsRef<str>>) {
    fields.into_iter().for_each(|field| push_text(buffer, field.as_ref()));
    terminate_row(buffer);
}

#[inline]
fn terminate_row(buffer: &mut Vec<u8>) {
    buffer.pop_if(|last| *last == b',');
    buffer.push(b'\n');
}

#[inline]
fn push_text(buffer: &mut Vec<u8>, text: &str) {
    // Fast path for status words: no byte in this range requires quoting or escaping.
    if text.bytes().all(|byte| (b'A'..=b'z').contains(&byte)) {
        buffer.extend_from_slice(text.as_bytes());
    } else {
        push_special_text(buffer, text);
    }
    buffer.push(b',');
}

fn push_special_text(buffer: &mut Vec<u8>, text: &str) {
    let escaped = needs_escape(text).then(|| format!("{ESCAPE}{text}"));
    let text = escaped.as_deref().unwrap_or(text);
    // A spreadsheet in another locale splits on `;` or tab, and would evaluate what follows.
    if !text.contains([',', ';', '\t', '"', '\n', '\r']) {
        return buffer.extend_from_slice(text.as_bytes());
    }
    let mut builder = csv::WriterBuilder::new();
    builder.quote_style(csv::QuoteStyle::Always).buffer_capacity(256);
    builder.from_writer(&mut *buffer).write_record([text]).expect("writing to a Vec cannot fail");
    // Remove the record terminator.
    buffer.pop();
}
