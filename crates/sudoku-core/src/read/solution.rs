//! A record's solution column, and its validation.

use super::cells::fast_path::parse_9x9;
use super::column_names::is_solution_name;
use super::error::ReadError;
use super::field::FieldParser;
use super::options::Options;
use super::record::{Columns, Record};
use crate::{Alphabet, Grid, Invalid, Shape};

/// A record that was read, but that [`Record::validate`] refuses.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The puzzle breaks a rule, or the solution beside it is wrong.
    #[error("line {line}: {fault}")]
    Invalid {
        /// The record's line.
        line: u64,
        /// The violation.
        fault: Invalid,
    },
    /// The solution beside the puzzle cannot be read.
    #[error(transparent)]
    Solution(#[from] ReadError),
}

impl Record {
    /// The grid in a column named like `solution` or `answer`, if there is one. A remark such as
    /// `none` or `NaN` counts as no solution given.
    ///
    /// # Errors
    /// If that column does not hold a grid of the puzzle's size.
    pub fn solution(&self) -> Result<Option<Grid>, ReadError> {
        let is_remark = |text: &str| text.len() < 32 && !text.contains(char::is_numeric);
        let mut columns = self.columns().filter(|(_, text)| !is_remark(text));
        let Some((name, text)) = columns.find(|(name, _)| is_solution_name(name)) else {
            return Ok(None);
        };
        let (shape, alphabet) = (self.grid().shape(), self.alphabet());
        if (shape, alphabet) == (Shape::NINE, Alphabet::FromOne)
            && let Some(solution) = text.as_bytes().try_into().ok().and_then(parse_9x9)
        {
            return Ok(Some(solution));
        }
        let options =
            Options { shape: Some(shape), alphabet: Some(alphabet), ..Options::default() };
        let solution = FieldParser::new(options).parse(self.line(), text);
        Ok(Some(solution.map_err(|error| error.with_field(name))?.into_grid()))
    }

    /// Appends the full grid `solution` as a column, in the record's alphabet.
    pub(super) fn add_solution(&mut self, solution: &Grid) {
        let symbols = self.alphabet().symbols();
        let get_symbol = |&value: &u8| symbols.get(usize::from(value) - 1).copied().map(char::from);
        let text: Option<String> = solution.values().iter().map(get_symbol).collect();
        let text = text.filter(|_| self.alphabet() != Alphabet::Decimal);
        let text = text.unwrap_or_else(|| solution.to_string());
        let columns = self.columns().chain([("solution", text.as_str())]);
        let (names, values): (Vec<_>, Vec<_>) =
            columns.map(|(name, value)| (name.to_owned(), value)).unzip();
        self.columns = Columns::new(&names.into(), values.into_iter());
    }

    /// Checks that no clues clash, that each cell has a candidate, and that the
    /// [`solution`](Self::solution), if there is one, solves the puzzle.
    ///
    /// # Errors
    /// The first violation found, with the record's line.
    #[inline]
    pub fn validate(&self) -> Result<(), RecordError> {
        let invalid = |fault| RecordError::Invalid { line: self.line(), fault };
        match self.candidates() {
            Some(candidates) => candidates.validate().map_err(invalid)?,
            None => self.grid().validate().map_err(|clash| invalid(clash.into()))?,
        }
        if !self.columns.is_empty()
            && let Some(solution) = self.solution()?
        {
            match self.candidates() {
                Some(candidates) => candidates.check_solution(&solution).map_err(invalid)?,
                None => self.grid().check_solution(&solution).map_err(invalid)?,
            }
        }
        Ok(())
    }
}
