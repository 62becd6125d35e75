//! Converts tokens to digits and candidates.

use super::tokenizer::{Split, get_column, get_offset, is_blank_mark};
use crate::read::error::{Problem, ReadError, truncate_text};
use crate::read::record::{PendingCheck, Record};
use crate::{Alphabet, Candidates, Cell, Digit, DigitSet, Grid, Shape};

/// Stands for a cell with no candidates, since a blank mark stands for all of them.
pub(crate) const NO_CANDIDATES: &str = "()";

/// How a record writes its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Notation {
    pub(crate) shape: Shape,
    pub(crate) alphabet: Alphabet,
    pub(crate) split: Split,
    /// Whether the caller, a directive or a frame gave the boxes.
    pub(crate) is_shape_stated: bool,
    pub(crate) is_alphabet_stated: bool,
}

pub(crate) enum CellValue {
    /// A digit, or 0 for a blank.
    Value(u8),
    Candidates(DigitSet),
}

/// Why a token is not a cell.
pub(crate) enum TokenError<'a> {
    /// The slice starts with the invalid character.
    Symbol(&'a str),
    OutOfRange,
}

/// Cells in reading order.
#[derive(Default)]
pub(crate) struct CellBuffer {
    values: Vec<u8>,
    /// The index and candidates of each cell that was written as pencil marks.
    candidates: Vec<(usize, DigitSet)>,
}

impl Notation {
    /// The notation of numbers in a format that states its shape.
    pub(crate) fn decimal(shape: Shape) -> Self {
        let (alphabet, split) = (Alphabet::Decimal, Split::Spaced);
        Self { shape, alphabet, split, is_shape_stated: true, is_alphabet_stated: true }
    }

    /// Whether `parse_9x9` reads a grid as this notation does.
    pub(crate) fn is_plain_9x9(self) -> bool {
        (self.shape, self.alphabet, self.split) == (Shape::NINE, Alphabet::FromOne, Split::Packed)
    }

    /// The digit that `symbol` stands for, or 0 for a blank.
    #[inline]
    pub(crate) fn parse_symbol(self, symbol: char) -> Option<u8> {
        let digit = symbol.to_digit(36).map(|rank| match self.alphabet {
            Alphabet::FromOne => rank,
            Alphabet::FromZero => rank + 1,
            Alphabet::Letters => rank.saturating_sub(9),
            Alphabet::Decimal => rank * u32::from(rank < 10),
        });
        match digit {
            Some(digit @ 1..) if digit as usize <= self.shape.side() => Some(digit as u8),
            _ => (is_blank_mark(symbol) || matches!(symbol, '0' | 'x' | 'X')).then_some(0),
        }
    }

    #[inline]
    pub(crate) fn parse_token(self, token: &str) -> Result<CellValue, TokenError<'_>> {
        let mut symbols = token.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => Ok(CellValue::Value(0)),
            (Some(symbol), None) => {
                self.parse_symbol(symbol).map(CellValue::Value).ok_or(TokenError::Symbol(token))
            }
            _ if token == "-1" || token.chars().all(is_blank_mark) => Ok(CellValue::Value(0)),
            _ if token == NO_CANDIDATES => Ok(CellValue::Candidates(DigitSet::EMPTY)),
            _ if self.alphabet == Alphabet::Decimal && self.shape.side() > 9 => {
                self.parse_decimal(token)
            }
            (Some('0' | '-'), _) if self.alphabet != Alphabet::FromZero => {
                self.parse_decimal(token)
            }
            _ => self.parse_candidates(token),
        }
    }

    /// Parses a decimal number, or candidates such as `1/12/13`.
    fn parse_decimal(self, token: &str) -> Result<CellValue, TokenError<'_>> {
        let parse_number = |part: &str| {
            if let Some(index) = part.find(|symbol: char| !symbol.is_ascii_digit() && symbol != '-')
            {
                return Err(TokenError::Symbol(&token[get_offset(token, part) + index..]));
            }
            let is_in_range = |value: &u8| usize::from(*value) <= self.shape.side();
            part.parse().ok().filter(is_in_range).ok_or(TokenError::OutOfRange)
        };
        if !token.contains('/') {
            return parse_number(token).map(CellValue::Value);
        }
        let parse_digit = |part| Digit::new(parse_number(part)?).ok_or(TokenError::OutOfRange);
        token.split('/').map(parse_digit).collect::<Result<_, _>>().map(CellValue::Candidates)
    }

    /// Parses candidates of one character each, in any order.
    fn parse_candidates(self, token: &str) -> Result<CellValue, TokenError<'_>> {
        let mut candidates = DigitSet::EMPTY;
        for (index, symbol) in token.char_indices() {
            let digit = self.parse_symbol(symbol).and_then(Digit::new);
            if !digit.is_some_and(|digit| candidates.insert(digit)) {
                return Err(if token.bytes().all(|byte| byte.is_ascii_digit()) {
                    TokenError::OutOfRange
                } else {
                    TokenError::Symbol(&token[index..])
                });
            }
        }
        Ok(CellValue::Candidates(candidates))
    }

    /// Appends `tokens`, which are slices of `line`, to `cells`. There must be `expected` of them.
    pub(crate) fn parse_tokens(
        self,
        (line_number, line): (u64, &str),
        tokens: &[&str],
        expected: usize,
        cells: &mut CellBuffer,
    ) -> Result<(), ReadError> {
        let error = |(part, problem): (&str, Problem)| {
            ReadError::new(line_number, problem).with_column(get_column(line, part))
        };
        if let Some(conflict) = self.find_ambiguous_zero(tokens) {
            return Err(error(conflict));
        }
        cells.values.reserve(self.shape.cell_count().saturating_sub(cells.values.len()));
        for &token in tokens.iter().take(expected + 1) {
            match self.parse_token(token) {
                Ok(value) => cells.push(value),
                // With cells missing, a value's position is unknown, and the count says more.
                Err(TokenError::OutOfRange) if tokens.len() != expected => break,
                Err(cause) => {
                    let cell = self.shape.cell(cells.values.len());
                    return Err(error(self.describe_error(cause, token, cell)));
                }
            }
        }
        if tokens.len() == expected {
            return Ok(());
        }
        let end = tokens.last().map_or(line, |last| &last[last.len()..]);
        let problem = Problem::Cells { found: tokens.len(), expected };
        Err(error((tokens.get(expected).unwrap_or(&end), problem)))
    }

    /// The invalid part of `token`, and the problem to report.
    pub(crate) fn describe_error<'a>(
        self,
        cause: TokenError<'a>,
        token: &'a str,
        cell: Cell,
    ) -> (&'a str, Problem) {
        let (alphabet, side) = (self.alphabet, self.shape.side());
        match cause {
            TokenError::OutOfRange => {
                (token, Problem::Value { cell, value: truncate_text(token), side })
            }
            TokenError::Symbol(part) => {
                let found = part.chars().next().unwrap_or_default();
                (part, Problem::Symbol { found, alphabet, side })
            }
        }
    }

    /// Finds a `0` that an inferred alphabet cannot interpret: one beside another blank mark where
    /// it would be a blank, or beside the last symbol of `1-Z` where it would be a digit.
    fn find_ambiguous_zero<'a>(self, tokens: &[&'a str]) -> Option<(&'a str, Problem)> {
        let has_digits = matches!(self.alphabet, Alphabet::FromOne | Alphabet::FromZero);
        if self.is_alphabet_stated || !has_digits || self.shape.side() <= 9 {
            return None;
        }
        let zero = *tokens.iter().find(|&&token| token == "0")?;
        let mut symbols = tokens.iter().filter_map(|token| token.parse::<char>().ok());
        let blank = symbols.clone().find(|&symbol| is_blank_mark(symbol))?;
        let last = symbols.find(|symbol| symbol.to_digit(36) == Some(self.shape.side() as u32));
        let is_ambiguous = last.is_some() || self.alphabet == Alphabet::FromOne;
        is_ambiguous.then_some((zero, Problem::MixedAlphabets { last, blank }))
    }

    /// The record of `grid`. A full grid of unstated shape takes the boxes that it satisfies, so
    /// that a solution written as a bare field reads back.
    pub(crate) fn build_record(self, line_number: u64, grid: Grid) -> Record {
        let side = self.shape.side();
        if self.is_shape_stated || side == 9 {
            return Record::new(line_number, grid, self.alphabet);
        }
        if !grid.is_full() {
            return self.request_box_check(Record::new(line_number, grid, self.alphabet));
        }
        let shapes = (2..side).filter_map(|rows| Shape::new(rows, side / rows).ok());
        let mut grids = [self.shape].into_iter().chain(shapes).filter_map(|shape| {
            Grid::from_values(shape, grid.values()).ok().filter(|grid| grid.validate().is_ok())
        });
        let valid_grid = grids.next();
        Record::new(line_number, valid_grid.unwrap_or(grid), self.alphabet)
    }

    fn request_box_check(self, mut record: Record) -> Record {
        if !self.is_shape_stated && self.shape.box_rows() != self.shape.box_columns() {
            record.pending_check = PendingCheck::BoxOrientation;
        }
        record
    }
}

impl CellBuffer {
    #[inline]
    pub(crate) fn push(&mut self, value: CellValue) {
        match value {
            CellValue::Value(value) => self.values.push(value),
            CellValue::Candidates(candidates) => {
                self.candidates.push((self.values.len(), candidates));
                self.values.push(0);
            }
        }
    }

    /// The record of these cells, which the caller has counted. Among pencil marks, a blank may
    /// hold any digit.
    pub(crate) fn into_record(self, line_number: u64, notation: Notation) -> Record {
        if self.candidates.is_empty() {
            let mut grid = Grid::empty(notation.shape);
            grid.values_mut().copy_from_slice(&self.values);
            return notation.build_record(line_number, grid);
        }
        let mut candidates = Candidates::all(notation.shape);
        let clues = self.values.iter().enumerate();
        let clues = clues.filter_map(|(index, &value)| Some((index, Digit::new(value)?.into())));
        for (index, set) in clues.chain(self.candidates) {
            candidates.sets_mut()[index] = set;
        }
        let record = Record::from_candidates(line_number, candidates, notation.alphabet);
        notation.request_box_check(record)
    }
}
