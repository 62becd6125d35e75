//! Reads documents of many cubes.
//!
//! This module sends each line to the parser of its format: `json`, `table`, or for free text
//! `stickers` (cubes that span lines) and then `text` (cubes on one line, and reconstructions).

mod cursor;
mod json;
mod line;
mod record;
mod stickers;
mod table;
mod text;
mod words;

use std::io::{self, Read};

use experiment_kit::csv::decode_text;

use self::cursor::Cursor;
use self::line::LineSplitter;
use self::record::Records;
pub use self::record::{Record, RecordError};
use self::stickers::StickerParser;
use self::table::Table;

/// About 15 million scrambles.
const MAX_BYTES: u64 = 1 << 30;

/// Reads every cube of a document, in order. An unreadable or ambiguous record is a [`Record`] with
/// an error, and the others still load.
///
/// ```
/// use rl_puzzles::cube::{Cube, read_cubes};
///
/// let text = "Round 1\n1. (R U)x3\n2. R Q\nE1 [R, U] // an extra scramble\n";
/// let records = read_cubes(text.as_bytes())?;
/// assert_eq!(records[0].cube.clone()?, "R U R U R U".parse::<Cube>()?);
/// assert!(records[1].line == 3 && records[1].cube.is_err());
/// assert_eq!(records[2].cube.clone()?, "R U R' U'".parse::<Cube>()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// | Format | Accepted |
/// |---|---|
/// | One cube a line | Anything that parses as a [`Cube`](super::Cube), after a label (`1.`, `E1`, `Scramble:`) and a time, in quotes or not |
/// | Stickers on several lines | Faces in the order U R F D L B, faces labelled in any order, or a net with U above and D below a row of four faces |
/// | Reconstruction | A scramble, then lines whose `//` comment or label names a solving step. The record is the cube after the last step |
/// | Table | Fields separated by commas, semicolons, tabs or bars, with a column such as `scramble` or `facelets` |
/// | JSON, JSON Lines | Arrays of cubes, objects with those keys at any depth, and csTimer's sessions |
///
/// Formats may be mixed. Every line is part of a record, a comment (`#`, `//`), a frame, a title
/// that cannot be a cube, or an error. A scramble that a title, column or session assigns to
/// another puzzle is an error.
///
/// # Errors
/// If reading `input` fails, or it is not text, or it is larger than 1 GiB.
pub fn read_cubes(mut input: impl Read) -> io::Result<Vec<Record>> {
    read_document(&mut input)
}

fn read_document(input: &mut dyn Read) -> io::Result<Vec<Record>> {
    let (mut input, mut text) = (input.take(MAX_BYTES + 1), String::new());
    let result = decode_text(&mut input).read_to_string(&mut text);
    if input.limit() == 0 {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "the input is larger than 1 GiB"));
    }
    result?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }

    let (mut cursor, mut records) = (Cursor::new(&text), Records::default());
    let (mut splitter, mut free_text) = (LineSplitter::default(), StickerParser::default());
    while let Some((number, text)) = cursor.peek_line() {
        if let Some(value) = json::take_value(&mut cursor) {
            free_text.finish(&mut records);
            json::read_value(value, number, &mut records);
        } else if let Some(table) = Table::take_header(&mut cursor) {
            free_text.finish(&mut records);
            table.read_rows(&mut cursor, &mut records);
        } else {
            cursor.next();
            if let Some(line) = splitter.split_line(number, text) {
                free_text.push_line(line, &mut records);
            }
        }
    }
    free_text.finish(&mut records);
    Ok(records.into_vec())
}
