//! Parses a string that must hold exactly one puzzle: a CSV field or a JSON string.

use super::cells::inference::Context;
use super::cells::tokenizer::{Split, is_space};
use super::error::{Problem, ReadError, ReadResult, truncate_text};
use super::options::Options;
use super::record_queue::RecordQueue;
use super::structured::array::{ArrayParser, find_array_start};
use super::structured::tagged::parse_tagged;
use super::text::classification::LineStats;
use super::text::layout::SampleLine;
use super::text::line::LineParser;
use super::text::multiline::parse_multiline;

#[derive(Clone, Copy)]
pub(super) struct FieldParser {
    pub(super) context: Context,
    pub(super) line_parser: LineParser,
}

impl FieldParser {
    pub(super) fn new(options: Options) -> Self {
        let context = Context::new(Options { keeps_columns: false, ..options });
        Self { context, line_parser: LineParser::default() }
    }

    /// Infers the side and the alphabet from several `fields`.
    pub(super) fn sample(&mut self, fields: &[&str]) {
        let options = self.context.options;
        let lines = fields.iter().filter_map(|field| SampleLine::new(0, field, options));
        self.line_parser.sample(&mut self.context, &lines.collect::<Vec<_>>());
    }

    pub(super) fn parse(&mut self, line_number: u64, text: &str) -> ReadResult {
        if let Some(record) = self.line_parser.parse_plain(line_number, text) {
            return Ok(record);
        }
        let options = self.context.options;
        if let Some((_, result)) = parse_tagged(line_number, text.trim(), options) {
            return result;
        }
        let mut queue = RecordQueue::unchecked();
        if let Some(start) = find_array_start(text) {
            ArrayParser::parse_all(line_number, &text[start..], &mut self.context, &mut queue);
        } else if text.trim().contains('\n') {
            let lines: Vec<_> = text.lines().map(|line| (line_number, line)).collect();
            parse_multiline(&lines, &mut self.context, &mut queue);
        } else if let Some(line) = SampleLine::new(line_number, text, options) {
            queue.extend(self.line_parser.parse(&mut self.context, &line));
        } else if text.chars().all(is_space) {
            let (split, has_high_values, ambiguous_mark) = (Split::Packed, false, None);
            let stats = LineStats { split, cell_count: 0, has_high_values, ambiguous_mark };
            let line = SampleLine { line_number, text: String::new(), stats };
            queue.extend(self.line_parser.parse(&mut self.context, &line));
        }
        let no_puzzle = || ReadError::new(line_number, Problem::NoPuzzle(truncate_text(text)));
        let record = queue.pop().ok_or_else(no_puzzle)??;
        match queue.pop() {
            None => Ok(record),
            Some(second) => Err(ReadError::new(second?.line(), Problem::SecondPuzzle)),
        }
    }
}
