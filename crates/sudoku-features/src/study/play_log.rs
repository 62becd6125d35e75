use std::io::Read;

use experiment_kit::csv::{CsvError, Row, is_missing};
use sudoku_core::Grid;

use super::StudyError;
use super::columns::{Aliases, open_table, parse_positive};
use super::error::is_positive;

const PLAYER: Aliases = &["player", "playerid", "recordplayer", "user", "userid"];
const PUZZLE: Aliases = &["sudokupuzzle", "grid", "puzzle", "puzzleid", "recordsudoku", "gameno"];
const SECONDS: Aliases = &["seconds", "recordtime"];
const COMPLETED: Aliases = &["completed", "solved"];
const PAUSE: Aliases = &["longestpause"];
const VALID: Aliases = &["valid", "isvalid"];
const FINISHED: Aliases = &["finishedat", "recordcompletetime", "timestamp"];

/// One attempt by one player at one puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayRecord {
    /// Any name that tells players apart.
    pub player: String,
    /// Any name that tells puzzles apart. Scoring and fitting raters need the grid as a line.
    pub puzzle: String,
    /// The time to solve it, or `None` if the player gave up or the time is missing.
    pub seconds: Option<f64>,
    /// The longest gap between two actions, in seconds; 0 if it is not known.
    pub longest_pause: f64,
    /// False if the game itself distrusts the time.
    pub valid: bool,
}

impl PlayRecord {
    /// An attempt with no pause, solved in `seconds` or given up.
    pub fn new(player: impl Into<String>, puzzle: impl Into<String>, seconds: Option<f64>) -> Self {
        Self {
            player: player.into(),
            puzzle: puzzle.into(),
            seconds,
            longest_pause: 0.0,
            valid: true,
        }
    }
}

/// A game's record of attempts, oldest first. [`Wang`](crate::Wang) measures difficulty from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayLog {
    pub(super) records: Vec<PlayRecord>,
    /// One flag for each record. A completed game may lack a time.
    pub(super) is_completed: Vec<bool>,
}

impl PlayLog {
    /// A log of these records, which are in the order played.
    ///
    /// # Errors
    /// If the `seconds` of a record is not positive, or its `longest_pause` is negative or not
    /// finite.
    pub fn new(records: Vec<PlayRecord>) -> Result<Self, StudyError> {
        for (index, record) in records.iter().enumerate() {
            StudyError::check_positive(index, "seconds", record.seconds.unwrap_or(1.0))?;
            if record.longest_pause != 0.0 {
                StudyError::check_positive(index, "longest_pause", record.longest_pause)?;
            }
        }
        let is_completed = records.iter().map(|record| record.seconds.is_some()).collect();
        Ok(Self { records, is_completed })
    }

    /// Reads CSV with a row for each attempt, as leniently as
    /// [`HumanData::read`](crate::HumanData::read). The names of Wang's database also serve.
    ///
    /// | Column | Holds |
    /// |---|---|
    /// | `player` | any name, compared exactly except that a no-break space is a space |
    /// | `puzzle` | the grid as a line, or any name |
    /// | `seconds` | the time, or nothing if the player gave up |
    /// | `completed`, optional | false if the player gave up, whatever the time. If true with no time, the game counts only towards the completion rate and the warm-up |
    /// | `longest_pause`, optional | seconds |
    /// | `valid`, optional | false if the time is not to be trusted |
    /// | `finished_at`, optional | a number, or `2024-04-15 09:30:00` in one time zone; without it, rows are in the order played |
    ///
    /// # Errors
    /// If `input` lacks a required column, or has an invalid field.
    pub fn read(mut input: impl Read) -> Result<Self, StudyError> {
        Self::read_rows(&mut input)
    }

    fn read_rows(input: &mut dyn Read) -> Result<Self, StudyError> {
        let reader = open_table(
            input,
            &[PLAYER, PUZZLE, SECONDS],
            "the columns player, puzzle and seconds",
        )?;
        let header = reader.header();
        let [player, puzzle, seconds] =
            [PLAYER, PUZZLE, SECONDS].map(|aliases| header.require_alias(aliases));
        let (player, puzzle, seconds) = (player?, puzzle?, seconds?);
        let (completed, pause) = (header.find_alias(COMPLETED)?, header.find_alias(PAUSE)?);
        let (valid, finished) = (header.find_alias(VALID)?, header.find_alias(FINISHED)?);
        let (mut entries, mut timestamp) = (Vec::new(), Timestamp::default());
        for row in reader {
            let row = row?;
            let if_present =
                |column: Option<usize>| column.filter(|&column| !is_missing(row.text(column)));
            let parse_name = |column| match row.text(column) {
                "" => Err(row.field_error(column, "a name")),
                name => Ok(name.replace('\u{a0}', " ")),
            };
            let has_time = !is_missing(row.text(seconds));
            let is_completed =
                if_present(completed).map_or(Ok(has_time), |column| row.parse_bool(column))?;
            let record = PlayRecord {
                player: parse_name(player)?,
                // One grid may be written with dots in one row and zeros in another.
                puzzle: match row.text(puzzle).parse::<Grid>() {
                    Ok(grid) => grid.to_string(),
                    Err(_) => parse_name(puzzle)?,
                },
                seconds: if is_completed { parse_positive(&row, seconds)? } else { None },
                longest_pause: pause.map_or(Ok(0.0), |column| parse_pause(&row, column))?,
                valid: if_present(valid).map_or(Ok(true), |column| row.parse_bool(column))?,
            };
            // Only completed games need a timestamp, for the warm-up.
            if let Some(column) = finished.filter(|_| is_completed) {
                timestamp = Timestamp::parse(&row, column)?;
            }
            entries.push((timestamp.clone(), (record, is_completed)));
        }
        entries.sort_by(|(a, _), (b, _)| {
            a.number.total_cmp(&b.number).then_with(|| a.fields.cmp(&b.fields))
        });
        let (records, is_completed) = entries.into_iter().map(|(_, entry)| entry).unzip();
        Ok(Self { records, is_completed })
    }

    /// The attempts, oldest first.
    #[must_use]
    pub fn records(&self) -> &[PlayRecord] {
        &self.records
    }
}

fn parse_pause(row: &Row, column: usize) -> Result<f64, CsvError> {
    let seconds = row.parse_number(column)?.unwrap_or(0.0);
    let is_valid = seconds == 0.0 || is_positive(seconds);
    is_valid.then_some(seconds).ok_or_else(|| row.field_error(column, "a number, at least 0"))
}

/// A sort key: a number, or the fields of a date that starts with its year.
#[derive(Clone, Default)]
struct Timestamp {
    number: f64,
    fields: Vec<u32>,
}

impl Timestamp {
    fn parse(row: &Row, column: usize) -> Result<Self, CsvError> {
        match row.parse_number(column) {
            Ok(Some(number)) => return Ok(Self { number, fields: Vec::new() }),
            Err(error @ CsvError::AmbiguousNumber { .. }) => return Err(error),
            _ => {}
        }
        let text = row.text(column);
        let fields = text.trim_end_matches('Z').split(['-', '/', 'T', ' ', ':', '.', '+']);
        let has_am_or_pm = text.ends_with(['m', 'M']);
        match fields.take(6).map(str::parse).collect::<Result<Vec<u32>, _>>() {
            Ok(fields) if fields.len() >= 3 && fields[0] >= 1000 && !has_am_or_pm => {
                Ok(Self { number: 0.0, fields })
            }
            _ => Err(row.field_error(column, "a number, or a time such as 2024-04-15 21:30:00")),
        }
    }
}
