//! MiniZinc data: each `array2d(…, […])` or `[| … |]` is a grid.

use std::collections::VecDeque;

use crate::read::cells::cell_list::{CellList, Token};
use crate::read::cells::notation::Notation;
use crate::read::error::{Problem, ReadError, ReadResult, truncate_text};
use crate::read::line_sink::LineSink;
use crate::read::record_queue::RecordQueue;
use crate::{Format, Shape};

/// Enough to hold the head of any array, and the sizes set around it.
const HISTORY_LENGTH: usize = 64;

pub(crate) struct MiniZincParser {
    stated_shape: Option<Shape>,
    /// What ends the comment or string that the last line ended in.
    terminator: Option<&'static str>,
    /// The last tokens of the statement, outside its array.
    statement: VecDeque<String>,
    integers: VecDeque<(String, usize)>,
    /// Held until the next array or the end, since its size may be set after it.
    array: Option<Array>,
}

struct Array {
    line: u64,
    name: String,
    /// The `n` of `1..n`: a name or a number.
    bound: Option<String>,
    cells: CellList,
    is_open: bool,
}

impl MiniZincParser {
    pub(crate) fn new(stated_shape: Option<Shape>) -> Self {
        let (statement, integers) = (VecDeque::new(), VecDeque::new());
        Self { stated_shape, terminator: None, statement, integers, array: None }
    }

    fn push_token(&mut self, line: u64, column: usize, token: &str, queue: &mut RecordQueue) {
        if let Some(array) = self.array.as_mut().filter(|array| array.is_open) {
            match token {
                "," => {}
                "|" => array.cells.end_row(line),
                "]" => array.is_open = false,
                ";" => self.finish(queue),
                "<>" => array.cells.push(Token::new(line, column, "_")),
                _ => array.cells.push(Token::new(line, column, token)),
            }
            return;
        }
        match token {
            ";" => self.end_statement(),
            "[|" => self.open_array(line, queue),
            "[" if self.statement.iter().any(|word| word == "array2d") => {
                self.open_array(line, queue)
            }
            _ => push_bounded(&mut self.statement, truncate_text(token)),
        }
    }

    fn end_statement(&mut self) {
        if let [.., name, equals, value] = self.statement.make_contiguous()
            && let ("=", Ok(value)) = (equals.as_str(), value.parse())
        {
            push_bounded(&mut self.integers, (name.clone(), value));
        }
        self.statement.clear();
    }

    fn open_array(&mut self, line: u64, queue: &mut RecordQueue) {
        let head: Vec<String> = self.statement.drain(..).collect();
        let head: Vec<&str> = head.iter().map(String::as_str).collect();
        self.finish(queue);
        let name = head.windows(2).find(|pair| pair[1] == "=").map_or("", |pair| pair[0]).into();
        let bound = head.windows(7).find_map(|tokens| match tokens {
            ["array2d", "(", "1", ".", ".", bound, ","] => Some((*bound).to_owned()),
            _ => None,
        });
        self.array = Some(Array { line, name, bound, cells: CellList::default(), is_open: true });
    }

    fn get_integer(&self, name: &str) -> Option<usize> {
        self.integers.iter().rev().find(|(found, _)| found == name).map(|&(_, value)| value)
    }

    fn parse_array(&self, array: &Array) -> ReadResult {
        let &Array { line, ref name, ref bound, ref cells, is_open } = array;
        if is_open {
            return Err(ReadError::new(line, Problem::Unclosed('[')));
        }
        let bound = bound.as_deref().unwrap_or_default();
        let (side, size) = match self.get_integer(bound) {
            Some(side) => (side, format!("{bound} = {side}")),
            None => {
                let nearest_side = (cells.cell_count() + cells.cell_count().isqrt()).isqrt();
                let side = bound.parse().unwrap_or(nearest_side);
                (side, format!("side {side}"))
            }
        };
        // The writer names its grids `puzzle`, `puzzle_2` and so on, and their boxes to match.
        let suffix = name.strip_prefix("puzzle").unwrap_or_default();
        let get_size = |name| self.get_integer(&format!("{name}{suffix}"));
        let boxes = || Shape::new(get_size("box_rows")?, get_size("box_columns")?).ok();
        let shape = self.stated_shape.or_else(boxes).filter(|shape| shape.side() == side);
        let shape = shape.map_or_else(|| Shape::from_side(side), Ok);
        let shape = shape.map_err(|cause| ReadError::new(line, cause))?;
        cells.parse(line, Notation::decimal(shape), &size)
    }
}

impl LineSink for MiniZincParser {
    fn push_line(&mut self, line_number: u64, line: &str, queue: &mut RecordQueue) {
        let (mut rest, mut column) = (line, 1);
        while let Some(first) = rest.chars().next() {
            let is_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
            let length = if let Some(end) = self.terminator {
                let Some(index) = rest.find(end) else { break };
                self.terminator = None;
                index + end.len()
            } else if first == '%' {
                break;
            } else if rest.starts_with("/*") {
                self.terminator = Some("*/");
                2
            } else if first == '"' {
                self.terminator = Some("\"");
                1
            } else {
                let start = first.len_utf8();
                let length = match first {
                    '[' if rest.starts_with("[|") => 2,
                    '<' if rest.starts_with("<>") => 2,
                    _ if first == '-' || is_word(first) => rest[start..]
                        .find(|c| !is_word(c))
                        .map_or(rest.len(), |index| start + index),
                    _ => start,
                };
                if !first.is_whitespace() {
                    self.push_token(line_number, column, &rest[..length], queue);
                }
                length
            };
            column += rest[..length].chars().count();
            rest = &rest[length..];
        }
        // A string cannot run over a line end.
        self.terminator.take_if(|end| *end == "\"");
    }

    fn finish(&mut self, queue: &mut RecordQueue) {
        self.end_statement();
        if let Some(array) = self.array.take() {
            queue.push(Format::MiniZinc, self.parse_array(&array));
        }
    }
}

fn push_bounded<T>(history: &mut VecDeque<T>, item: T) {
    if history.len() == HISTORY_LENGTH {
        history.pop_front();
    }
    history.push_back(item);
}
