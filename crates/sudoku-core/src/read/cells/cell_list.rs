//! Tokens collected before the size of their grid is known.

use super::notation::{CellBuffer, CellValue, Notation, TokenError};
use crate::Shape;
use crate::read::error::{Problem, ReadError, ReadResult, truncate_text};

/// The cells of one grid. Past the size of the largest grid they are only counted.
#[derive(Default)]
pub(crate) struct CellList {
    tokens: Vec<Token>,
    cell_count: usize,
    /// The line number and length of each row that has been ended.
    rows: Vec<(u64, usize)>,
    row_start: usize,
}

pub(crate) struct Token {
    pub(crate) line_number: u64,
    pub(crate) column: usize,
    pub(crate) text: String,
    /// Whether several digits are candidates, as in a string, rather than a number.
    pub(crate) allows_candidates: bool,
}

impl Token {
    pub(crate) fn new(line_number: u64, column: usize, text: &str) -> Self {
        Self { line_number, column, text: truncate_text(text), allows_candidates: false }
    }
}

impl CellList {
    pub(crate) fn push(&mut self, token: Token) {
        self.cell_count += 1;
        if self.cell_count <= Shape::MAX_SIDE.pow(2) {
            self.tokens.push(token);
        }
    }

    /// Ends a row, unless it is empty.
    pub(crate) fn end_row(&mut self, line_number: u64) {
        if self.cell_count > self.row_start && self.rows.len() <= Shape::MAX_SIDE {
            self.rows.push((line_number, self.cell_count - self.row_start));
        }
        self.row_start = self.cell_count;
    }

    pub(crate) fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count
    }

    pub(crate) fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The record, if the cells fill the shape that the text `size` stated. If most rows are as
    /// long as the side, all must be.
    pub(crate) fn parse(&self, line_number: u64, notation: Notation, size: &str) -> ReadResult {
        let (side, expected) = (notation.shape.side(), notation.shape.cell_count());
        let mut bad_rows = self.rows.iter().filter(|&&(_, length)| length != side);
        if bad_rows.clone().count() * 2 <= self.rows.len()
            && let Some(&(line_number, found)) = bad_rows.next()
        {
            return Err(ReadError::new(line_number, Problem::Cells { found, expected: side }));
        }
        if self.cell_count != expected {
            let problem =
                Problem::StatedSize { size: size.into(), expected, found: self.cell_count };
            return Err(ReadError::new(line_number, problem));
        }
        let mut cells = CellBuffer::default();
        for (cell, token) in notation.shape.cells().zip(&self.tokens) {
            let cause = match notation.parse_token(&token.text) {
                Ok(CellValue::Candidates(_)) if !token.allows_candidates => TokenError::OutOfRange,
                Ok(value) => {
                    cells.push(value);
                    continue;
                }
                Err(cause) => cause,
            };
            let (_, problem) = notation.describe_error(cause, &token.text, cell);
            return Err(ReadError::new(token.line_number, problem).with_column(token.column));
        }
        Ok(cells.into_record(line_number, notation))
    }
}
