//! Runs the parser that detection selected.

use super::cells::fast_path::FastPath;
use super::detection::{FormatParser, select_parser};
use super::error::{Problem, ReadError, ReadResult};
use super::line_buffer::Input;
use super::line_sink::feed_line;
use super::options::Options;
use super::record_queue::{Detected, RecordQueue};

/// [`Parser::detect_format`] gives up after this many bad records.
const MAX_LEADING_ERRORS: usize = 160;

pub(super) struct Parser {
    pub(super) options: Options,
    /// Set while the next line may be a plain 9×9 record that needs no parser state.
    pub(super) fast_path: Option<FastPath>,
    pub(super) queue: RecordQueue,
    /// `None` until detection has run.
    format_parser: Option<FormatParser>,
    line: String,
}

impl Parser {
    pub(super) fn new() -> Self {
        Self {
            options: Options { keeps_columns: true, ..Options::default() },
            fast_path: None,
            queue: RecordQueue::default(),
            format_parser: None,
            line: String::new(),
        }
    }

    pub(super) fn read_next(&mut self, input: &mut Input<'_>) -> Option<ReadResult> {
        let result = loop {
            if let Some(result) = self.queue.pop() {
                break Some(result);
            }
            if !self.advance(input) {
                break self.queue.pop();
            }
        };
        self.fast_path = match &self.format_parser {
            _ if self.queue.len() > 0 => None,
            Some(FormatParser::FreeText(parser)) => parser.get_fast_path(),
            Some(FormatParser::Table(parser)) => parser.get_fast_path(),
            _ => None,
        };
        result
    }

    pub(super) fn read_single(&mut self, input: &mut Input<'_>) -> ReadResult {
        self.queue.assumes_default_boxes = true;
        let first = self.read_next(input).ok_or_else(|| ReadError::new(1, Problem::Empty))??;
        match self.read_next(input) {
            None => Ok(first),
            Some(second) => Err(ReadError::new(second?.line(), Problem::SecondPuzzle)),
        }
    }

    pub(super) fn detect_format(&mut self, input: &mut Input<'_>) -> Option<Detected> {
        while self.queue.detected.is_none()
            && self.queue.len() < MAX_LEADING_ERRORS
            && self.advance(input)
        {}
        self.queue.detected
    }

    /// Parses one line or one structured value. Returns false at the end of the input.
    fn advance(&mut self, input: &mut Input<'_>) -> bool {
        let (options, queue, line) = (self.options, &mut self.queue, &mut self.line);
        let parser = self.format_parser.get_or_insert_with(|| select_parser(input, options, queue));
        let has_more = match parser {
            FormatParser::FreeText(parser) => parser.advance(input, line, queue),
            #[cfg(feature = "xml")]
            FormatParser::OpenSudoku(parser) => parser.advance(input, queue),
            FormatParser::Table(parser) => feed_line(&mut **parser, input, line, queue),
            FormatParser::MiniZinc(parser) => feed_line(parser, input, line, queue),
            FormatParser::LloydAmos(parser) => feed_line(parser, input, line, queue),
            FormatParser::Refused => false,
        };
        if !has_more {
            queue.flush();
        }
        has_more
    }
}
