//! Buffered input with line numbers and bounded lookahead.

use std::io::{self, Read};

use memchr::{memchr2, memchr2_iter};

use super::error::{MAX_LINE_BYTES, Problem, ReadError};

/// How far to search for the end of an overlong line before abandoning the input.
const MAX_SKIPPED_BYTES: usize = 8 * MAX_LINE_BYTES;
/// The buffer starts small, for short texts, and doubles up to this size as it is refilled.
const CHUNK_BYTES: usize = 64 << 10;
/// Lookahead ends after this many bytes, once it has covered `MIN_LOOKAHEAD_LINES`.
const LOOKAHEAD_BYTES: usize = 24 << 10;
const MIN_LOOKAHEAD_LINES: u64 = 12;

/// The parsers take the source as `dyn Read`, so that they are compiled once.
pub(super) type Input<'a> = LineBuffer<dyn Read + 'a>;

pub(super) struct LineBuffer<R: ?Sized> {
    /// `buffer[start..end]` has been read but not consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The number of the line that holds `buffer[start]`, from 1.
    line_number: u64,
    /// Whether [`consume_bytes`](Self::consume_bytes) stopped between a CR and a possible LF.
    follows_carriage_return: bool,
    is_exhausted: bool,
    failure: Option<io::Error>,
    source: R,
}

/// Offsets from the first unconsumed byte.
#[derive(Clone, Copy)]
pub(super) enum LineExtent {
    Line { end: usize, next: usize },
    TooLong,
    EndOfInput,
}

impl<R: Read> LineBuffer<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            buffer: vec![0; 1 << 10],
            start: 0,
            end: 0,
            line_number: 1,
            follows_carriage_return: false,
            is_exhausted: false,
            failure: None,
            source,
        }
    }
}

impl<R: Read + ?Sized> LineBuffer<R> {
    #[inline]
    pub(super) fn line_number(&self) -> u64 {
        self.line_number
    }

    /// The bytes that have been read but not consumed.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Finds the end of the line that starts at `offset`. Terminators are LF, CRLF and CR.
    #[inline]
    pub(super) fn find_line(&mut self, offset: usize) -> LineExtent {
        let mut end = offset;
        loop {
            let unread = self.buffered();
            end = memchr2(b'\n', b'\r', &unread[end..]).map_or(unread.len(), |index| end + index);
            if end - offset > MAX_LINE_BYTES {
                return LineExtent::TooLong;
            }
            let line = |terminator_length| LineExtent::Line { end, next: end + terminator_length };
            match unread[end..] {
                [b'\r', b'\n', ..] => return line(2),
                [b'\n', ..] | [b'\r', _, ..] => return line(1),
                _ if !self.is_exhausted => self.refill(),
                [b'\r'] => return line(1),
                // A line truncated by a failing source is not a record.
                _ if end > offset && self.failure.is_none() => return line(0),
                _ => return LineExtent::EndOfInput,
            }
        }
    }

    /// Consumes the first line, whose extent has `next` as its offset.
    #[inline]
    pub(super) fn consume_line(&mut self, next: usize) {
        self.start += next;
        self.line_number += 1;
    }

    /// Consumes the next line, and stores it in `line` without its terminator.
    pub(super) fn read_line(&mut self, line: &mut String) -> Option<Result<u64, ReadError>> {
        match self.find_line(0) {
            LineExtent::Line { end, next } => {
                let bytes = &self.buffered()[..end];
                line.clear();
                match str::from_utf8(bytes) {
                    Ok(text) => line.push_str(text),
                    Err(_) => line.push_str(&String::from_utf8_lossy(bytes)),
                }
                self.consume_line(next);
                Some(Ok(self.line_number - 1))
            }
            LineExtent::TooLong => Some(Err(self.skip_long_line())),
            LineExtent::EndOfInput => self.take_failure().map(Err),
        }
    }

    /// The source's error, if it failed. The rest of the input is then discarded.
    pub(super) fn take_failure(&mut self) -> Option<ReadError> {
        let failure = self.failure.take()?;
        self.stop();
        let problem = Problem::Io { kind: failure.kind(), message: failure.to_string() };
        Some(ReadError::new(self.line_number, problem))
    }

    /// Passes the next lines and their numbers to `visit` without consuming them, until it returns
    /// false or the lookahead limit is reached. Returns whether the input ended.
    pub(super) fn peek_lines(&mut self, visit: &mut dyn FnMut(u64, &str) -> bool) -> bool {
        let (mut offset, mut count) = (0, 0);
        while offset < LOOKAHEAD_BYTES || count < MIN_LOOKAHEAD_LINES && offset < MAX_LINE_BYTES {
            let (end, next) = match self.find_line(offset) {
                LineExtent::Line { end, next } => (end, next),
                LineExtent::TooLong => break,
                LineExtent::EndOfInput => return true,
            };
            let line = String::from_utf8_lossy(&self.buffered()[offset..end]);
            if !visit(self.line_number + count, &line) {
                break;
            }
            (offset, count) = (next, count + 1);
        }
        false
    }

    /// The buffered bytes, which number at least `length` unless the input ends first.
    pub(super) fn peek_bytes(&mut self, length: usize) -> &[u8] {
        while self.buffered().len() < length && !self.is_exhausted {
            self.refill();
        }
        self.buffered()
    }

    /// Consumes `length` buffered bytes, which may hold line terminators.
    pub(super) fn consume_bytes(&mut self, length: usize) {
        let bytes = &self.buffer[self.start..self.start + length];
        let is_split_terminator = self.follows_carriage_return && bytes.first() == Some(&b'\n');
        self.line_number += find_line_ends(bytes).count() as u64 - u64::from(is_split_terminator);
        self.follows_carriage_return = bytes.last() == Some(&b'\r');
        self.start += length;
    }

    /// Leaves the rest of the input unread.
    pub(super) fn stop(&mut self) {
        (self.start, self.is_exhausted) = (self.end, true);
    }

    #[cold]
    fn refill(&mut self) {
        if self.end == self.buffer.len() {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            if self.buffer.len() < CHUNK_BYTES || self.end > self.buffer.len() / 2 {
                self.buffer.resize(self.buffer.len() * 2, 0);
            }
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.is_exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => (self.is_exhausted, self.failure) = (true, Some(error)),
        }
    }

    #[cold]
    fn skip_long_line(&mut self) -> ReadError {
        let line_number = self.line_number;
        for _ in 0..MAX_SKIPPED_BYTES / MAX_LINE_BYTES {
            match self.find_line(0) {
                LineExtent::TooLong => {
                    self.start += MAX_LINE_BYTES;
                    continue;
                }
                LineExtent::Line { next, .. } => self.consume_line(next),
                LineExtent::EndOfInput => {}
            }
            return ReadError::new(line_number, Problem::LongLine { stopped: false });
        }
        self.stop();
        ReadError::new(line_number, Problem::LongLine { stopped: true })
    }
}

/// The offset of each line terminator in `bytes`.
pub(super) fn find_line_ends(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let is_crlf_tail = |index: usize| index > 0 && bytes[index - 1..=index] == *b"\r\n";
    memchr2_iter(b'\n', b'\r', bytes).filter(move |&index| !is_crlf_tail(index))
}
