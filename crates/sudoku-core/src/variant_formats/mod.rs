//! The file formats of variant puzzles.

mod cnf;
mod codec;
mod error;
#[cfg(feature = "json")]
mod fpuzzles;
mod iss;
#[cfg(feature = "json")]
mod json;
mod link;
#[cfg(feature = "json")]
mod lz_string;
mod normalize;
mod one_line;
mod relation;
mod solo;
#[cfg(feature = "json")]
mod sudoku_maker;

use std::fmt;
use std::str::FromStr;

pub use cnf::VariantCnf;
pub use error::{ParseVariantError, WriteVariantError};
pub(crate) use iss::IssLines;
pub(crate) use solo::decode_grid as decode_solo_grid;

use crate::{Format, Variant};
use error::{check_limit, excerpt};
use link::{Link, find_link};

/// The format of a trimmed line or field that holds a variant. A bare jigsaw layout is not
/// detected, because it looks like a filled grid.
pub(crate) fn detect_line(line: &str) -> Option<Format> {
    if iss::is_string(line) {
        Some(Format::Iss)
    } else if one_line::is_killer(line) {
        Some(Format::Killer)
    } else if solo::is_variant_id(line) {
        Some(Format::Solo)
    } else if one_line::is_jigsaw_with_givens(line) {
        Some(Format::Jigsaw)
    } else {
        find_link(line).map(|link| link.format())
    }
}

/// The format of a JSON object that f-puzzles or SudokuMaker wrote.
#[cfg(feature = "json")]
pub(crate) fn detect_json(value: &serde_json::Value) -> Option<Format> {
    if value["puzzle"]["constraints"].is_array() {
        Some(Format::SudokuMaker)
    } else {
        value["grid"][0][0].is_object().then_some(Format::FPuzzles)
    }
}

#[cfg(feature = "json")]
pub(crate) fn parse_json(
    value: &serde_json::Value,
    format: Format,
) -> Result<Variant, ParseVariantError> {
    match detect_json(value).unwrap_or(format) {
        Format::FPuzzles => fpuzzles::parse(value),
        Format::SudokuMaker => sudoku_maker::parse(value),
        other => Err(ParseVariantError::Format(other)),
    }
}

impl Variant {
    /// The limit on the bytes of the text of one variant.
    pub const MAX_TEXT_BYTES: usize = 16 << 20;

    /// Reads one puzzle in `format`. Only a bare jigsaw layout and a classic Solo id need this;
    /// `FromStr` detects the other formats.
    ///
    /// ```
    /// use sudoku_core::{Format, Regions, Variant};
    ///
    /// let jigsaw = Variant::parse_as("AAAB CABB CCDB CDDD", Format::Jigsaw)?;
    /// assert!(matches!(jigsaw.rules().regions(), Regions::Jigsaw(regions) if regions.len() == 4));
    ///
    /// let error = ".AntiKnight.DutchFlatmates".parse::<Variant>().unwrap_err();
    /// assert_eq!(error.unsupported_rule(), Some("DutchFlatmates"));
    /// # Ok::<(), sudoku_core::ParseVariantError>(())
    /// ```
    ///
    /// # Errors
    /// If `format` holds no variants, or `text` is malformed, exceeds a limit, has a rule that this
    /// crate lacks, or stores a solution that its constraints reject.
    pub fn parse_as(text: &str, format: Format) -> Result<Self, ParseVariantError> {
        check_limit("the size of a variant in bytes", text.len(), Self::MAX_TEXT_BYTES)?;
        let text = skip_leading_comments(text);
        match format {
            Format::Iss if text.starts_with('.') => iss::parse(text),
            Format::Iss | Format::FPuzzles | Format::SudokuMaker => match find_link(text) {
                Some(Link::Iss(data)) => iss::parse(&codec::decode_percent(data.as_bytes())),
                Some(Link::Unsupported(_, name)) => Err(ParseVariantError::unsupported(name)),
                None if format == Format::Iss => iss::parse(text),
                #[cfg(feature = "json")]
                Some(Link::Compressed(format, data)) => {
                    let text = lz_string::decompress(&codec::decode_percent(data.as_bytes()))?;
                    parse_json(&json::parse_text(&text, "decompressed link")?, format)
                }
                #[cfg(feature = "json")]
                None => parse_json(&json::parse_text(text, format.name())?, format),
                #[cfg(not(feature = "json"))]
                link => Err(ParseVariantError::Format(link.map_or(format, |link| link.format()))),
            },
            Format::Solo => solo::parse(text),
            Format::Killer => one_line::parse_killer(text),
            Format::Jigsaw => one_line::parse_jigsaw(text),
            _ => Err(ParseVariantError::Format(format)),
        }
    }

    /// Writes the puzzle as an ISS string ([`Format::Iss`]), an f-puzzles link
    /// ([`Format::FPuzzles`]) or a [`VariantCnf`] ([`Format::Dimacs`]). Only the last ends with a
    /// line break.
    ///
    /// A constraint that the format has no name for is written as equivalent ones, where there are
    /// any. Only f-puzzles keeps the title, author, prose rules and stored solution.
    ///
    /// # Errors
    /// If `format` is none of these, or cannot express one of the constraints.
    pub fn to_text(&self, format: Format) -> Result<String, WriteVariantError> {
        match format {
            Format::Iss => match iss::write(self) {
                (text, None) => Ok(text),
                (_, Some(error)) => Err(error),
            },
            #[cfg(feature = "json")]
            Format::FPuzzles => {
                let data = lz_string::compress(&fpuzzles::write(self)?.to_string());
                Ok(format!("https://www.f-puzzles.com/?load={data}"))
            }
            Format::Dimacs => Ok(VariantCnf::new(self)?.to_string()),
            _ => Err(WriteVariantError::Format(format)),
        }
    }
}

/// Trims `text`, a byte order mark, and the lines at its start that begin with `#`.
fn skip_leading_comments(text: &str) -> &str {
    let mut text = text.trim_start_matches('\u{feff}').trim();
    while text.starts_with('#') {
        text = text.split_once(['\n', '\r']).map_or("", |(_, rest)| rest.trim_start());
    }
    text
}

/// Reads one puzzle in any variant format except a bare jigsaw layout.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, ParseVariantError> {
        let text = skip_leading_comments(text);
        let format = detect_line(text).or(text.starts_with('{').then_some(Format::FPuzzles));
        Self::parse_as(text, format.ok_or_else(|| ParseVariantError::UnknownFormat(excerpt(text)))?)
    }
}

/// The ISS string. A constraint that ISS cannot express, such as a custom one, becomes an item that
/// ISS refuses; [`Variant::to_text`] returns an error instead.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&iss::write(self).0)
    }
}
