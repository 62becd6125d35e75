//! Finds the puzzle in the address of a setting tool.

use super::codec::decode_percent;
use crate::Format;

/// What an address holds.
pub(super) enum Link<'a> {
    /// A percent-encoded ISS string.
    Iss(&'a str),
    /// JSON that is compressed with lz-string and percent-encoded.
    #[cfg_attr(not(feature = "json"), expect(dead_code, reason = "only decoded with `json`"))]
    Compressed(Format, &'a str),
    /// Something that cannot be read, and its description.
    Unsupported(Format, &'static str),
}

impl Link<'_> {
    pub(super) fn format(&self) -> Format {
        match *self {
            Self::Iss(_) => Format::Iss,
            Self::Compressed(format, _) | Self::Unsupported(format, _) => format,
        }
    }
}

/// The start of every compressed JSON object whose first key starts with a letter.
const COMPRESSED_PREFIX: &str = "N4I";
const MIN_COMPRESSED_BYTES: usize = 100;

const SCRIPT: &str = "ISS script (scripts are never run)";
const SHORT_LINK: &str = "short link, which needs its server; use the link that holds the puzzle";
const SUDOKUPAD: &str = "SudokuPad drawing or short id; use the f-puzzles or SudokuMaker link";
const PENPA: &str = "Penpa+ drawing; use the f-puzzles or SudokuMaker link";

/// Recognizes an address, or the compressed data of one, at the start of `text`.
pub(super) fn find_link(text: &str) -> Option<Link<'_>> {
    let text = text.trim_start_matches(['<', '"']).trim_end_matches(['>', '"']);
    let bare = strip_fpuzzles_prefix(text).unwrap_or(text);
    // Unlike a line of cells, compressed data has no `.` and uses both letter cases.
    if bare.starts_with(COMPRESSED_PREFIX)
        && bare.len() >= MIN_COMPRESSED_BYTES
        && bare.as_bytes()[..20].iter().any(u8::is_ascii_lowercase)
        && !bare.contains('.')
    {
        return Some(Link::Compressed(Format::FPuzzles, bare));
    }
    let address = ["https://", "http://"].iter().find_map(|scheme| text.strip_prefix(scheme));
    let (host, rest) = address.unwrap_or(text).split_at(address.unwrap_or(text).find(['/', '?'])?);
    if !host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte)) {
        return None;
    }
    let (path, query) = rest.split_once(['?', '#']).unwrap_or((rest, ""));
    let find_parameter = |key: &str| {
        query.split(['&', '#']).find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    };
    let is_host = |domain: &str| host.to_ascii_lowercase().ends_with(domain);
    Some(if is_host("f-puzzles.com") {
        find_parameter("load").map_or(Link::Unsupported(Format::FPuzzles, SHORT_LINK), |data| {
            Link::Compressed(Format::FPuzzles, data)
        })
    } else if is_host("sudokumaker.app") {
        Link::Compressed(Format::SudokuMaker, find_parameter("puzzle")?)
    } else if is_host("sudokupad.app") || is_host("crackingthecryptic.com") {
        let path = path.strip_prefix("/sudoku/").unwrap_or(path).trim_start_matches('/');
        let id = Some(find_parameter("puzzleid").unwrap_or(path)).filter(|id| !id.is_empty())?;
        strip_fpuzzles_prefix(id).map_or(Link::Unsupported(Format::FPuzzles, SUDOKUPAD), |data| {
            Link::Compressed(Format::FPuzzles, data)
        })
    } else if path.contains("penpa") && find_parameter("p").is_some() {
        Link::Unsupported(Format::FPuzzles, PENPA)
    } else if path.contains("Interactive-Sudoku-Solver") && find_parameter("code").is_some() {
        Link::Unsupported(Format::Iss, SCRIPT)
    } else {
        let is_iss = |data: &&str| super::iss::is_string(&decode_percent(data.as_bytes()));
        Link::Iss(find_parameter("q").filter(is_iss)?)
    })
}

fn strip_fpuzzles_prefix(id: &str) -> Option<&str> {
    id.strip_prefix("fpuzzles").or_else(|| id.strip_prefix("fpuz"))
}
