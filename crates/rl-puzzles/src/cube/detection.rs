//! Decides whether the text of one cube is facelets, piece notation or a scramble.

use std::str::FromStr;

use super::geometry::{FACELET_COUNT, GEOMETRY, PIECE_NAMES, PIECE_ORDER, get_first_sticker};
use super::notation::{PRIMES, parse_scramble};
use super::scramble::Scramble;
use super::{Cube, CubeError, Face, Moves};

/// Text of this many stickers is a facelet string with at most one face missing or added.
pub(super) const NEAR_FACELET_COUNT: std::ops::RangeInclusive<usize> =
    FACELET_COUNT - 9..=FACELET_COUNT + 9;
/// Unspaced text of at least this many stickers is a facelet string, whatever its length.
const MIN_UNSPACED_COUNT: usize = 20;
const MIN_PIECE_COUNT: usize = 16;

/// The parsed text of one cube.
pub(super) enum Description {
    State(Cube),
    Scramble(Scramble),
}

impl Description {
    pub(super) fn parse(text: &str, turn_budget: &mut usize) -> Result<Self, CubeError> {
        match parse_state(text) {
            Some(state) => state.map(Self::State),
            None => parse_scramble(text, turn_budget).map(Self::Scramble),
        }
    }

    pub(super) fn to_cube(&self) -> Cube {
        match self {
            Self::State(cube) => *cube,
            Self::Scramble(scramble) => scramble.to_cube(),
        }
    }
}

impl FromStr for Cube {
    type Err = CubeError;

    /// Parses a [facelet string](Cube::from_facelets), piece notation (`UF UR UB … DBR`), or a
    /// [scramble](Moves::from_str) of a solved cube. If the scramble rotates the cube, the result is
    /// the cube as it is held at the end.
    ///
    /// Stickers may be separated by spaces, commas, bars or slashes. Text without primes or counts
    /// is parsed as facelets if it has 45 to 63 symbols, a multiple of 54, or 20 or more in words of
    /// three or more. So a facelet string that lacks a sticker is an error, not a scramble.
    fn from_str(text: &str) -> Result<Self, CubeError> {
        Ok(Description::parse(text, &mut { Moves::MAX_PARSED })?.to_cube())
    }
}

/// Whether `symbol` separates stickers, or draws the frame around them.
pub(super) fn is_sticker_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|/[]\"".contains(symbol) || ('─'..='╿').contains(&symbol)
}

/// `None` if `text` can only be a scramble.
fn parse_state(text: &str) -> Option<Result<Cube, CubeError>> {
    // Any six symbols may be colours, separators and primes included.
    if text.chars().filter(|c| !c.is_whitespace()).take(FACELET_COUNT + 1).count() == FACELET_COUNT
        && let Ok(cube) = Cube::from_facelets(text)
    {
        return Some(Ok(cube));
    }
    let words = text
        .lines()
        .map(|line| line.split_once("//").map_or(line, |(content, _comment)| content))
        .flat_map(|line| line.split(is_sticker_separator))
        .map(|word| word.strip_circumfix('\'', '\'').unwrap_or(word))
        .filter(|word| !word.is_empty());
    let symbols = words.clone().flat_map(str::chars);
    if symbols.clone().any(|symbol| PRIMES.contains(&symbol) || "():".contains(symbol)) {
        return None;
    }
    let symbol_count = symbols.clone().count();
    if symbol_count != FACELET_COUNT && is_piece_list(words.clone()) {
        return Some(parse_pieces(&words.collect::<Vec<_>>()));
    }
    // Digits are colours in text without letters, and counts or typing errors in text with them.
    let has_letters = symbols.clone().any(char::is_alphabetic);
    let count_digits = symbols.clone().filter(|c| has_letters && c.is_ascii_digit()).count();
    let is_unspaced = words.clone().all(|word| word.chars().count() >= 3);
    let is_facelets = (NEAR_FACELET_COUNT.contains(&symbol_count) && count_digits <= 2)
        || (symbol_count >= MIN_UNSPACED_COUNT
            && count_digits == 0
            && (is_unspaced || symbol_count.is_multiple_of(FACELET_COUNT)));
    is_facelets.then(|| Cube::from_facelets(&symbols.collect::<String>()))
}

fn is_piece_list<'a>(mut words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_piece = |word: &str| {
        matches!(word.len(), 2 | 3) && word.chars().all(|c| Face::from_letter(c).is_some())
    };
    words.clone().all(is_piece)
        && words.clone().count() >= MIN_PIECE_COUNT
        && words.clone().any(|word| word.len() == 2)
        && words.any(|word| word.len() == 3)
}

/// Each of `pieces` has the colours on the faces that its entry in `PIECE_ORDER` names.
fn parse_pieces(pieces: &[&str]) -> Result<Cube, CubeError> {
    if !pieces.iter().map(|piece| piece.len()).eq(PIECE_ORDER.map(str::len)) {
        return Err(CubeError::PieceOrder);
    }
    let mut facelets = Cube::SOLVED.facelets().map(Face::letter);
    for (index, name) in PIECE_NAMES.into_iter().enumerate() {
        let is_same_position = |(position, _): &(&str, _)| {
            position.len() == name.len() && position.chars().all(|face| name.contains(face))
        };
        for (position, piece) in PIECE_ORDER.into_iter().zip(pieces).filter(is_same_position) {
            for (face, colour) in position.chars().zip(piece.chars()) {
                let sticker = usize::from(get_first_sticker(index)) + name.find(face).unwrap_or(0);
                facelets[usize::from(GEOMETRY.facelets[sticker])] = colour;
            }
        }
    }
    Cube::from_facelets(&String::from_iter(facelets))
}
