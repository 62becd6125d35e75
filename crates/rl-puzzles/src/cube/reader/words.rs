//! The vocabulary around cubes: column names, puzzle names, solving steps, faces and titles.

use experiment_kit::csv::names_match;

use crate::cube::Face;
use crate::cube::notation::{PRIMES, parse_scramble};

/// The names of a column or JSON key that holds cubes, preferred name first.
pub(super) const CUBE_KEYS: [&str; 12] = [
    "scramble",
    "scrambles",
    "facelets",
    "facelet",
    "cube",
    "cubes",
    "state",
    "states",
    "setup",
    "alg",
    "algorithm",
    "moves",
];
/// The names of a column or JSON key that identifies the puzzle.
pub(super) const PUZZLE_KEYS: [&str; 7] =
    ["puzzle", "puzzle_type", "event", "event_id", "cube_type", "scramble_type", "scrType"];

/// Names and WCA or csTimer identifiers, other than `444` and the like.
const OTHER_PUZZLE_PREFIXES: [&str; 18] = [
    "pyram", "pyrso", "pyro", "pyrm", "mpyr", "skewb", "skb", "megaminx", "minx", "mgm",
    "kilominx", "klm", "sq1", "sqr", "square1", "clk", "fto", "redim",
];
/// Identifiers that are also ordinary words, and so do not count in a title.
const OTHER_PUZZLE_IDS: [&str; 3] = ["pyra", "mega", "clock"];
const COLOUR_NAMES: [&str; 6] = ["white", "yellow", "green", "blue", "red", "orange"];
/// A word of this many characters could be stickers or unspaced moves, and is never in a title.
const MIN_DATA_WORD_LENGTH: usize = 30;

/// What a label or comment says about the moves beside it, weakest evidence first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// A set of algorithms, which names either a solving step or a case in a list.
    AlgorithmSet,
    Step,
    Solution,
    Scramble,
}

pub(super) fn find_role(text: &str) -> Option<Role> {
    split_words(text).filter_map(|word| find_word_role(&word)).max()
}

/// The role of `text` if it is only a keyword and one more word, as `step 2` is.
pub(super) fn find_leading_role(text: &str) -> Option<Role> {
    match &split_words(text).take(3).collect::<Vec<_>>()[..] {
        [_, second] if second == "skip" => None,
        [first] | [first, _] => find_word_role(first),
        _ => None,
    }
}

fn find_word_role(word: &str) -> Option<Role> {
    Some(match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "scramble" | "setup" => Role::Scramble,
        "solution" | "solve" | "reconstruction" | "skeleton" | "inverse" => Role::Solution,
        "step" | "stage" | "phase" | "inspection" | "cross" | "xcross" | "xxcross" | "pair"
        | "pairs" | "slot" | "block" | "auf" | "eo" | "eoline" | "eocross" | "dr" | "htr"
        | "fb" | "sb" | "finish" | "premoves" => Role::Step,
        "f2l" | "ll" | "oll" | "pll" | "coll" | "epll" | "ollcp" | "zbll" | "zbls" | "cmll"
        | "lse" | "eolr" | "edges" | "corners" | "parity" => Role::AlgorithmSet,
        _ => return None,
    })
}

fn split_words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

/// The index of the best of `keys` that one of `names` matches.
pub(super) fn find_key<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    keys: &[&str],
) -> Option<usize> {
    keys.iter().find_map(|key| names.clone().position(|name| names_match(name, key)))
}

/// The face that a letter or a name such as `Top` or `front face` denotes.
pub(super) fn find_face(name: &str) -> Option<Face> {
    let name = name.trim().to_ascii_lowercase();
    Some(match name.strip_suffix("face").unwrap_or(&name).trim_end() {
        "u" | "up" | "top" | "upper" => Face::U,
        "r" | "right" => Face::R,
        "f" | "front" => Face::F,
        "d" | "down" | "bottom" => Face::D,
        "l" | "left" => Face::L,
        "b" | "back" => Face::B,
        _ => return None,
    })
}

/// Whether an event identifier such as `333oh` or `pyram` is for the 3×3×3 cube, if it is known.
pub(super) fn is_supported_event(event: &str) -> Option<bool> {
    let event = event.trim().to_lowercase().replace(['-', ' '], "").replace('×', "x");
    match event.as_bytes() {
        [a, b, c, ..] if a == b && b == c && (b'2'..=b'9').contains(a) => Some(*a == b'3'),
        [a, b'x', b, ..] if a == b && (b'2'..=b'9').contains(a) => Some(*a == b'3'),
        _ => {
            let is_other = OTHER_PUZZLE_IDS.contains(&event.as_str())
                || OTHER_PUZZLE_PREFIXES.iter().any(|prefix| event.starts_with(prefix));
            is_other.then_some(false)
        }
    }
}

/// The puzzle that `title` names, and whether it is the 3×3×3 cube, which has precedence.
pub(super) fn find_titled_puzzle(title: &str) -> Option<(&str, bool)> {
    let is_name = |word: &&str| {
        !word.starts_with(|c: char| c.is_ascii_digit()) || word.contains(['x', 'X', '×'])
    };
    let words = title.split(|c: char| !c.is_alphanumeric() && !"-×".contains(c)).filter(is_name);
    let words = words.filter(|word| !OTHER_PUZZLE_IDS.contains(&word.to_lowercase().as_str()));
    words.filter_map(|word| Some((word, is_supported_event(word)?))).max_by_key(|found| found.1)
}

/// The number of words that are moves. Words such as `by` and `full` parse, but are not counted.
pub(super) fn count_move_words(text: &str) -> usize {
    let is_move_word = |word: &&str| {
        let is_plain_word =
            word.chars().all(char::is_alphabetic) && word.contains(char::is_lowercase);
        parse_scramble(word, &mut { word.len() }).is_ok_and(|scramble| {
            scramble.turns.len() == 1 || !(is_plain_word || scramble.turns.is_empty())
        })
    };
    text.split(|c: char| c.is_whitespace() || ",;:|\"()[]".contains(c)).filter(is_move_word).count()
}

/// Whether `text` cannot be a cube or part of one, even with a typing error.
pub(super) fn is_prose(text: &str) -> bool {
    let is_prose_word = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic());
        let other_count =
            letters.clone().filter(|c| !"URFDLBMESWYGOurfdlbxyzwgo".contains(*c)).count();
        let is_cased_as_word = word.chars().skip(1).all(|c| !c.is_uppercase()) || !word.is_ascii();
        (letters.count() >= 3 || !word.is_ascii()) && other_count > usize::from(!is_cased_as_word)
    };
    let is_data_word = |word: &str| {
        let part_lengths = word.split([',', ';']).map(|part| part.chars().count());
        part_lengths.max() >= Some(MIN_DATA_WORD_LENGTH) || word.matches(PRIMES).count() > 2
    };
    let digit_count = text.chars().filter(char::is_ascii_digit).count();
    let is_number = text.trim_start().starts_with(|c: char| c.is_ascii_digit())
        && digit_count < 20
        && !text.contains(char::is_uppercase);
    let mut symbols: Vec<char> = text.chars().filter(|c| c.is_alphanumeric()).collect();
    let symbol_count = symbols.len();
    symbols.sort_unstable();
    symbols.dedup();
    // Six colours and a typing error.
    let is_stickers = symbol_count >= 18 && symbols.len() <= 7;
    !is_stickers
        && !text.split_whitespace().any(is_data_word)
        && count_move_words(text) <= usize::from(!is_number)
        && split_words(text).filter(|word| COLOUR_NAMES.contains(&word.as_str())).count() < 3
        && (is_number || text.split_whitespace().any(is_prose_word))
}

/// Whether `text` is blank, a rule or frame, a spreadsheet's empty row, or a Markdown fence.
pub(super) fn is_frame(text: &str) -> bool {
    let is_frame_symbol =
        |c: char| c.is_whitespace() || "-+|=_*~:,;\"".contains(c) || ('─'..='╿').contains(&c);
    let language = text.trim().strip_prefix("```");
    text.chars().all(is_frame_symbol)
        || language.is_some_and(|name| name.chars().all(char::is_lowercase))
}
