use std::io;

use experiment_kit::RangeError;
use experiment_kit::csv::CsvError;
use experiment_kit::statistics::StatisticsError;
use sudoku_core::ReadError;

use crate::RateError;

/// Why people's times could not be read or used. Lines count from 1, and puzzles from 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// The input could not be read as text.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// No line names the columns that are needed.
    #[error("no header line has {0}")]
    NoHeader(&'static str),
    /// There is no puzzle.
    #[error("the data has no puzzles with a value")]
    NoPuzzles,
    /// Two columns have the same meaning.
    #[error("the header has more than one column {0:?}")]
    RepeatedColumn(String),
    /// A row is not as wide as the header.
    #[error("line {line}: expected {expected} fields as in the header, got {found}")]
    Width {
        /// The line.
        line: u64,
        /// Its fields.
        found: usize,
        /// The header's fields.
        expected: usize,
    },
    /// A field does not hold what its column should.
    #[error("line {line}: column {column:?} must be {expected}, got {value:?}")]
    Field {
        /// The line.
        line: u64,
        /// The column's name.
        column: String,
        /// The field.
        value: String,
        /// What is allowed.
        expected: &'static str,
    },
    /// A field is not a puzzle.
    #[error("line {line}: {value:?} is not a puzzle")]
    Puzzle {
        /// The line.
        line: u64,
        /// The field.
        value: String,
        /// What is wrong with it.
        #[source]
        cause: ReadError,
    },
    /// Any other fault in the table, such as an ambiguous number.
    #[error(transparent)]
    Csv(CsvError),
    /// A row has no value for a metric.
    #[error("line {line}: column {column:?} has no value")]
    MissingValue {
        /// The line.
        line: u64,
        /// The column's name.
        column: String,
    },
    /// A puzzle does not have exactly one solution.
    #[error("{}cannot rate {puzzle:?}", line.map_or(String::new(), |line| format!("line {line}: ")))]
    Unratable {
        /// The line, unless the puzzle is from a play log.
        line: Option<u64>,
        /// The text of the puzzle.
        puzzle: String,
        /// The cause.
        source: RateError,
    },
    /// A log names its puzzles by something other than their grids.
    #[error("puzzle {0:?} is not a grid; raters need a log whose puzzle column holds the clues")]
    NotAGrid(String),
    /// A time or a metric is zero, negative or not finite.
    #[error(
        "item {index}: {}",
        RangeError::format_message(name, value, "finite and greater than 0")
    )]
    NotPositive {
        /// The index of the record or puzzle.
        index: usize,
        /// What the number is.
        name: &'static str,
        /// The number.
        value: f64,
    },
    /// A puzzle has no rating.
    #[error("cannot rate puzzle {index}")]
    Rate {
        /// Its index in the data.
        index: usize,
        /// Why not.
        #[source]
        cause: RateError,
    },
    /// The thresholds leave no puzzle.
    #[error(
        "no puzzle has {needed} valid records (`puzzle_threshold`) from the {valid_players} players \
         who reach `player_threshold`; lower the thresholds or collect more games"
    )]
    NoQualifiedPuzzle {
        /// The threshold for a puzzle.
        needed: usize,
        /// How many players passed theirs.
        valid_players: usize,
    },
    /// The best fit is not a usable model.
    #[error("the fitted model is invalid: {0}")]
    Unfit(String),
    /// A statistic is not defined on this data.
    #[error(transparent)]
    Statistics(#[from] StatisticsError),
}

impl From<CsvError> for StudyError {
    fn from(error: CsvError) -> Self {
        match error {
            CsvError::Io(error) => Self::Io(error),
            CsvError::RepeatedColumn(name) => Self::RepeatedColumn(name),
            CsvError::Width { line, found, expected } => Self::Width { line, found, expected },
            CsvError::Field { line, column, value, expected } => {
                Self::Field { line, column, value, expected }
            }
            other => Self::Csv(other),
        }
    }
}

impl StudyError {
    pub(super) fn check_positive(index: usize, name: &'static str, value: f64) -> Result<(), Self> {
        if is_positive(value) { Ok(()) } else { Err(Self::NotPositive { index, name, value }) }
    }
}

pub(super) fn is_positive(value: f64) -> bool {
    value > 0.0 && value.is_finite()
}
