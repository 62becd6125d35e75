use std::sync::Arc;

use super::words::CUBE_KEYS;
use crate::cube::detection::Description;
use crate::cube::{Cube, CubeError, Moves};

/// A document may expand to this many moves, plus `TURNS_PER_BYTE` for each byte of its cubes.
const BASE_TURN_BUDGET: usize = 16 * Moves::MAX_PARSED;
const TURNS_PER_BYTE: usize = 64;

/// One entry of a document.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The line on which the cube starts, or on which the error is, counting from 1.
    pub line: u64,
    /// The cube, or the reason that the entry is not one.
    pub cube: Result<Cube, RecordError>,
}

/// Why an entry of a document is not a cube.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum RecordError {
    #[error(transparent)]
    Cube(#[from] CubeError),
    #[error("the record has no scramble or facelets")]
    Empty,
    #[error("the record is for the puzzle {0:?}, not the 3×3×3 cube")]
    OtherPuzzle(String),
    #[error("`{0}` is either a label or a move; write `{0}:` for a label, or `({0})` for a move")]
    AmbiguousLabel(String),
    #[error("the word is either a title or moves; put `#` before a title, or spaces between moves")]
    AmbiguousTitle,
    #[error(
        "the moves are either one scramble or several; separate scrambles by line breaks and \
         moves by spaces, or name the column or key `scramble`"
    )]
    AmbiguousFields,
    #[error(
        "the stickers from here to line {last_line} are not the 54 of a cube, as six faces in the \
         order U R F D L B or as a net (found {sticker_count}); if they are moves, separate them by \
         spaces and enclose each scramble in parentheses"
    )]
    StickerLayout { last_line: u64, sticker_count: usize },
    #[error("the net has two valid readings; indent the U and D faces to align them with F")]
    AmbiguousNet,
    #[error(
        "the line is either a solving step of the scramble above or another cube; comment it \
         `// step` for a step, or label it `Scramble:` for a cube"
    )]
    AmbiguousStep,
    #[error(
        "a solving step has no scramble above it; if it is a cube, remove the label or comment"
    )]
    StepWithoutScramble,
    #[error("the steps below this scramble already solve it; remove them to solve the scramble")]
    CompleteReconstruction,
    #[error("column {column} has no cube")]
    MissingField { column: usize },
    #[error("the row has {found} fields, but the header has {expected}")]
    FieldCount { found: usize, expected: usize },
    #[error("a quote is not closed")]
    UnclosedQuote,
    #[error("invalid JSON")]
    Json(#[source] Arc<serde_json::Error>),
    #[error(
        "the JSON value has no cube; expected a string, an array of strings, or one of the keys {}",
        CUBE_KEYS.join(", ")
    )]
    JsonWithoutCube,
    #[error("the JSON value is nested more than {max_depth} deep")]
    JsonTooDeep { max_depth: usize },
    #[error(
        "the document expands to more than {BASE_TURN_BUDGET} moves plus {TURNS_PER_BYTE} for each \
         byte; split it into smaller files"
    )]
    ExpansionLimit,
}

/// The records of a document so far, and its remaining expansion budget.
pub(super) struct Records {
    records: Vec<Record>,
    turn_budget: usize,
}

impl Default for Records {
    fn default() -> Self {
        Self { records: Vec::new(), turn_budget: BASE_TURN_BUDGET }
    }
}

impl Records {
    pub(super) fn push(&mut self, line: u64, cube: Result<Cube, RecordError>) {
        self.records.push(Record { line, cube });
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    pub(super) fn into_vec(self) -> Vec<Record> {
        self.records
    }

    /// Parses the text of one cube, and charges its expansion to the document.
    pub(super) fn parse_description(&mut self, text: &str) -> Result<Description, RecordError> {
        self.turn_budget =
            self.turn_budget.saturating_add(TURNS_PER_BYTE.saturating_mul(text.len()));
        let limit = self.turn_budget.min(Moves::MAX_PARSED);
        let mut remaining = limit;
        let description = Description::parse(text, &mut remaining);
        self.turn_budget -= limit - remaining;
        match description {
            Err(CubeError::TooManyMoves { .. }) if limit < Moves::MAX_PARSED => {
                Err(RecordError::ExpansionLimit)
            }
            // `(0f)` is a solver's scramble of the solved cube.
            Ok(Description::Scramble(scramble))
                if scramble.turns.is_empty() && !text.contains("(0") =>
            {
                Err(RecordError::Empty)
            }
            description => Ok(description?),
        }
    }

    pub(super) fn parse_cube(&mut self, text: &str) -> Result<Cube, RecordError> {
        Ok(self.parse_description(text)?.to_cube())
    }
}
