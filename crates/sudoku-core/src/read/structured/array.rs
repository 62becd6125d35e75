//! Array literals, as JSON, Python, NumPy, C, Java and Rust write them.
//!
//! An innermost list is a row, a flat grid, or a list of strings. The list around rows is a grid,
//! or a list of flat grids. Line breaks are insignificant, except between the rows of a flat grid.

use std::mem;

use super::array_grid::{parse_flat_grid, parse_nested_grid};
use super::tagged::parse_tagged;
use crate::read::cells::cell_list::Token;
use crate::read::cells::inference::{Context, estimate_side, find_most_frequent, get_exact_side};
use crate::read::cells::normalization::normalize_number;
use crate::read::cells::tokenizer::{is_short_cell, is_small_cell, is_space, strip_comment};
use crate::read::column_names::is_solution_name;
use crate::read::error::{MAX_TOKENS, Problem, ReadError, ReadResult, truncate_text};
use crate::read::line_buffer::Input;
use crate::read::record_queue::RecordQueue;
use crate::read::text::classification::measure_grid;
use crate::read::text::layout::SampleLine;
use crate::read::text::line::LineParser;
use crate::read::text::multiline::parse_multiline;
use crate::{Format, Shape};

/// A list of strings this long is emitted in parts.
const MAX_BUFFERED_STRINGS: usize = 1 << 10;

pub(crate) struct ArrayParser {
    line_number: u64,
    /// The open brackets. A function call's parenthesis is a space.
    brackets: Vec<char>,
    /// Whether no list has closed since the last one opened.
    is_innermost: bool,
    tokens: Vec<Token>,
    /// The innermost lists since the last grid.
    rows: Vec<Vec<Token>>,
    /// Whether the rows have been found to be whole grids.
    has_flat_grids: bool,
    /// Whether the next grid is under a key such as `solution`.
    is_solution: bool,
    line_parser: LineParser,
}

/// The offset in `line` of a bracket that starts a nested, multi-line or string array. A flat list
/// of cells is left to the parsers of rows and lines.
pub(crate) fn find_array_start(line: &str) -> Option<usize> {
    let code = strip_comment(line);
    let start = code.find(['[', '{']).or_else(|| code.find("(("))?;
    let (mut depth, mut max_depth) = (0_usize, 0);
    let is_tuple = code[start..].starts_with('(');
    for symbol in code[start..].chars() {
        match symbol {
            '[' | '{' => depth += 1,
            '(' if is_tuple || depth > 0 => depth += 1,
            ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        max_depth = max_depth.max(depth);
    }
    let has_strings = || {
        let mut strings = code[start..].split(['"', '\'']).skip(1).step_by(2);
        strings.next().is_some_and(|text| text.len() >= 4) && !code[start..].contains(':')
    };
    let is_array = depth > 0
        || max_depth > 1
        || has_strings()
        || code[start..].contains(';') && !is_tuple && code[start..].matches(';').count() > 2;
    (is_array && code[..start].matches(is_small_cell).count() < 12).then_some(start)
}

impl ArrayParser {
    pub(crate) fn new(line_number: u64) -> Self {
        let (brackets, tokens, rows, line_parser) = Default::default();
        Self {
            line_number,
            brackets,
            is_innermost: false,
            tokens,
            rows,
            has_flat_grids: false,
            is_solution: false,
            line_parser,
        }
    }

    /// Whether the first value of the array that `text` opens, there or in `input`, is cells.
    pub(crate) fn has_cells(text: &str, input: &mut Input<'_>) -> bool {
        let starts_with_cells = |text: &str| {
            let text = text.split_once('=').map_or(text, |(_, value)| value);
            // The grids of a dictionary follow its keys.
            let text = text.find(": [").map_or(text, |start| &text[start + 1..]);
            let mut words = text.split(|c| is_space(c) || "[]{}(),;\"'".contains(c));
            let word = words.find(|word| !word.is_empty() && !is_wrapper(word))?;
            let is_cell = word.chars().all(is_small_cell) || word.len() == 1;
            Some(is_cell || normalize_number(word).is_some() || measure_grid(word).is_some())
        };
        let (mut result, mut line_count) = (starts_with_cells(strip_comment(text)), 0);
        if result.is_none() {
            input.peek_lines(&mut |_, line| {
                // A brace above an assignment opens a block of code.
                let is_statement = line.contains('=');
                result =
                    if is_statement { Some(false) } else { starts_with_cells(strip_comment(line)) };
                line_count += 1;
                result.is_none() && line_count < 8
            });
        }
        result == Some(true)
    }

    /// Parses all of `text`, which starts on line `line_number`.
    pub(crate) fn parse_all(
        line_number: u64,
        text: &str,
        context: &mut Context,
        queue: &mut RecordQueue,
    ) {
        let mut parser = Self::new(line_number);
        for (line_number, line) in (line_number..).zip(text.lines()) {
            parser.scan(line_number, line, 0, context, queue);
        }
        parser.finish(context, queue);
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.brackets.is_empty()
    }

    /// Parses `line` from the offset `start`. Returns false, and parses nothing, if the line cannot
    /// belong to an array.
    pub(crate) fn push_line(
        &mut self,
        line_number: u64,
        line: &str,
        start: usize,
        context: &mut Context,
        queue: &mut RecordQueue,
    ) -> bool {
        let code = strip_comment(line).split("//").next().unwrap_or_default();
        let is_value = |word: &str| is_short_cell(word) || normalize_number(word).is_some();
        let is_accepted = code.contains(['[', ']', '{', '}', '(', ')', ',', ';', '"', '\''])
            || code.split_whitespace().all(is_value);
        if is_accepted {
            self.scan(line_number, line, start, context, queue);
        }
        is_accepted
    }

    pub(crate) fn finish(mut self, context: &mut Context, queue: &mut RecordQueue) {
        if let Some(&bracket) = self.brackets.iter().find(|&&bracket| bracket != ' ') {
            if self.has_strings() {
                self.emit_strings(context, queue);
            }
            queue.push_error(ReadError::new(self.line_number, Problem::Unclosed(bracket)));
        }
    }

    fn scan(
        &mut self,
        line_number: u64,
        line: &str,
        start: usize,
        context: &mut Context,
        queue: &mut RecordQueue,
    ) {
        let (mut rest, mut column) = (&line[start..], line[..start].chars().count() + 1);
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            let mut value = None;
            match first {
                '#' => break,
                '/' if rest.starts_with("//") => break,
                '[' | '{' | '(' => self.open_list(first, context, queue),
                ']' | '}' | ')' => self.close_list(context, queue),
                // MATLAB ends a row with a semicolon.
                ';' if self.brackets.len() == 1 && !self.tokens.is_empty() => {
                    self.end_row(context, queue)
                }
                '"' | '\'' => {
                    let end = rest[1..].find(first).map_or(rest.len(), |index| index + 1);
                    (value, length) = (Some((&rest[1..end], true)), rest.len().min(end + 1));
                }
                _ if is_space(first) || matches!(first, ',' | ';') => {}
                _ => {
                    let is_boundary = |c| is_space(c) || "[]{}(),;\"'".contains(c);
                    length = rest.find(is_boundary).unwrap_or(rest.len());
                    if rest[length..].starts_with('(') {
                        self.brackets.push(' ');
                        length += 1;
                    } else if !is_wrapper(&rest[..length]) {
                        value = Some((&rest[..length], false));
                    }
                }
            }
            if let Some((text, is_quoted)) = value {
                self.push_token(
                    Token {
                        line_number,
                        column,
                        text: normalize_value(text),
                        allows_candidates: is_quoted,
                    },
                    context,
                    queue,
                );
            }
            column += rest[..length].chars().count();
            rest = &rest[length..];
        }
    }

    fn push_token(&mut self, token: Token, context: &mut Context, queue: &mut RecordQueue) {
        if self.tokens.len() <= MAX_TOKENS {
            self.tokens.push(token);
        }
        let is_outside = self.brackets.is_empty();
        if is_outside || self.tokens.len() == MAX_BUFFERED_STRINGS && self.has_strings() {
            if is_outside {
                self.discard_metadata(context, queue)
            } else {
                self.emit_strings(context, queue)
            }
        }
    }

    fn open_list(&mut self, bracket: char, context: &mut Context, queue: &mut RecordQueue) {
        self.discard_metadata(context, queue);
        if self.is_innermost {
            // Two brackets open, so a new grid starts, whether or not the last one was closed.
            self.emit_rows(context, queue);
        }
        if self.brackets.len() <= MAX_TOKENS {
            self.brackets.push(bracket);
        }
        self.is_innermost = true;
    }

    fn close_list(&mut self, context: &mut Context, queue: &mut RecordQueue) {
        if self.brackets.pop().is_none_or(|bracket| bracket == ' ') {
            return;
        }
        let is_outermost = self.brackets.iter().all(|&bracket| bracket == ' ');
        let is_row = mem::take(&mut self.is_innermost)
            && (self.tokens.len() >= 4 || !is_outermost || self.has_strings());
        if is_row {
            self.end_row(context, queue);
        } else {
            self.discard_metadata(context, queue);
        }
        if !is_row || is_outermost {
            self.emit_rows(context, queue);
        }
    }

    /// Drops names and options beside lists, such as `dtype=int8`. Anything more is reported.
    fn discard_metadata(&mut self, context: &mut Context, queue: &mut RecordQueue) {
        let tokens = mem::take(&mut self.tokens);
        let is_cell = |token: &&Token| token.text.chars().all(is_small_cell);
        self.is_solution |= tokens.iter().any(|token| is_solution_name(&token.text));
        let is_truncated = tokens.iter().any(|token| token.text == "...");
        if is_truncated || tokens.iter().filter(is_cell).count() >= 4 {
            let message = match is_truncated {
                true => "`...` stands for omitted values; print the whole array",
                false => "cells and lists are mixed in one list",
            };
            let problem = Problem::Syntax { format: "array", message: message.into() };
            return queue.push_error(ReadError::new(tokens[0].line_number, problem));
        }
        for token in tokens.iter().filter(|token| measure_grid(&token.text).is_some()) {
            queue.push(Format::Line, self.parse_string(token, context));
        }
    }

    fn end_row(&mut self, context: &mut Context, queue: &mut RecordQueue) {
        if self.has_strings() {
            return self.emit_strings(context, queue);
        }
        if !self.tokens.is_empty() {
            self.rows.push(mem::take(&mut self.tokens));
        }
        if self.rows.len() > Shape::MAX_SIDE {
            self.has_flat_grids = true;
            self.emit_rows(context, queue);
            self.has_flat_grids = true;
        }
    }

    /// Whether the tokens are rows or grids, and not cells.
    fn has_strings(&self) -> bool {
        let is_long = |token: &&Token| {
            let has_blank = token.text.contains(['.', '0', '_', ' ', '-']);
            token.text.len() > 9 || token.text.len() >= 4 && has_blank && token.allows_candidates
        };
        let long_count = self.tokens.iter().filter(is_long).count();
        long_count * 2 > self.tokens.len()
            || self.tokens.len() < 16 && self.tokens.iter().any(|token| token.text.len() > 36)
    }

    fn emit_strings(&mut self, context: &mut Context, queue: &mut RecordQueue) {
        let tokens = mem::take(&mut self.tokens);
        let is_grid = |token: &&Token| token.text.len() > 36 && measure_grid(&token.text).is_some();
        let is_square = tokens.len() >= 4
            && !tokens.iter().any(|token| is_grid(&token) || token.text.contains([':', '~']));
        if is_square
            && tokens.iter().all(|token| SampleLine::new(0, &token.text, context.options).is_some())
        {
            let lines: Vec<_> =
                tokens.iter().map(|token| (token.line_number, token.text.as_str())).collect();
            return parse_multiline(&lines, context, queue);
        }
        let mut results: Vec<_> =
            tokens.iter().map(|token| self.parse_string(token, context)).collect();
        // A short list with one puzzle is a record, with its solution, id or rating.
        let is_puzzle =
            |result: &ReadResult| result.as_ref().is_ok_and(|record| !record.grid().is_full());
        if tokens.len() <= 8 && results.iter().filter(|result| is_puzzle(result)).count() == 1 {
            let puzzle =
                results.iter().find(|result| is_puzzle(result)).cloned().and_then(Result::ok);
            let mut tokens = tokens.iter();
            results.retain(|result| match (result, tokens.next(), &puzzle) {
                (Ok(record), _, Some(puzzle)) => {
                    !record.grid().is_full() || !record.extends(puzzle)
                }
                (_, token, _) => {
                    token.is_some_and(|token| token.text.matches(is_small_cell).count() > 12)
                }
            });
        }
        queue.extend(results);
    }

    fn parse_string(&mut self, token: &Token, context: &mut Context) -> ReadResult {
        let (line_number, options) = (token.line_number, context.options);
        if let Some((_, result)) = parse_tagged(line_number, &token.text, options) {
            return result;
        }
        let mut results = RecordQueue::unchecked();
        if token.text.contains("\\n") {
            let lines: Vec<_> = token.text.split("\\n").map(|line| (line_number, line)).collect();
            parse_multiline(&lines, context, &mut results);
        } else if let Some(line) = SampleLine::new(line_number, &token.text, options) {
            results.extend(self.line_parser.parse(context, &line));
        }
        let error = |problem| Err(ReadError::new(line_number, problem).with_column(token.column));
        match (results.pop(), results.pop()) {
            (Some(result), None) => result,
            (Some(_), Some(_)) => error(Problem::SecondPuzzle),
            (None, _) => error(Problem::NoPuzzle(truncate_text(&token.text))),
        }
    }

    fn emit_rows(&mut self, context: &mut Context, queue: &mut RecordQueue) {
        let rows = mem::take(&mut self.rows);
        let widths: Vec<_> = rows.iter().map(Vec::len).collect();
        let Some(width) = find_most_frequent(&widths) else { return };
        let flat_side = get_exact_side(width).or((rows.len() == 1).then(|| estimate_side(width)));
        let is_high = |token: &Token| {
            let value =
                token.text.parse().ok().or_else(|| usize::from_str_radix(&token.text, 36).ok());
            value.is_some_and(|value| {
                Some(value) > flat_side && token.text != "x" && token.text != "X"
            })
        };
        let high_count = rows.iter().filter(|row| row.iter().any(is_high)).count();
        let is_flat = mem::take(&mut self.has_flat_grids)
            || rows.len() == 1
            || high_count * 2 <= rows.len()
                && (rows.len(), width) != (16, 16)
                && context.options.side() != Some(width);
        match flat_side.filter(|_| is_flat) {
            Some(side) => rows
                .into_iter()
                .for_each(|row| queue.push(Format::Line, parse_flat_grid(row, side, context))),
            None => {
                let result = parse_nested_grid(rows, width, context);
                let is_full = result.as_ref().is_ok_and(|record| record.grid().is_full());
                if !(mem::take(&mut self.is_solution) && is_full) {
                    queue.push(Format::Numbers, result);
                }
            }
        }
    }
}

/// Whether `word` is part of a declaration or a constructor, as in `new int[] {` or `vec![`.
fn is_wrapper(word: &str) -> bool {
    const WRAPPERS: [&str; 12] = [
        "new", "int", "char", "vec!", "=", "&", "array", "np.array", "np.int64", "Some", "tensor",
        "String",
    ];
    WRAPPERS.contains(&word)
}

fn normalize_value(text: &str) -> String {
    let text = text.trim();
    normalize_number(text).unwrap_or_else(|| if text.is_empty() { "." } else { text }.to_owned())
}
