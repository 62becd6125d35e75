//! Labels around the cells, as data frames save them and books print them.
//!
//! ```text
//!  ,0,1,2,3     a heading
//! 0,0,0,3,0     and a label before each row
//! 1,0,2,0,4
//! ```
//!
//! Labels look like cells, so they are recognized only where they count up.

use crate::read::cells::normalization::isolate_slice;
use crate::read::cells::tokenizer::{Split, get_offset, split_words, trim_field};

/// The first word or field of `text`, and `text` with it replaced by spaces.
pub(super) fn split_label(text: &str, split: Split) -> Option<(&str, String)> {
    let (label, rest) = match split {
        Split::Fields { delimiter, .. } => {
            text.split_once(delimiter).map(|(label, rest)| (trim_field(label), rest))?
        }
        Split::Spaced | Split::Packed => {
            let label = split_words(text).next()?;
            (label, &text[get_offset(text, label) + label.len()..])
        }
    };
    let is_label = label.contains(char::is_alphanumeric) && !rest.trim().is_empty();
    is_label.then(|| (label, isolate_slice(text, rest)))
}

/// Whether each name follows the last, as in `0 1 2`, `A B C` or `r1 r2 r3`. Letters may skip `I`.
pub(crate) fn is_counting(names: &[&str]) -> bool {
    let get_rank = |name: &str| match *name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u64::from(letter)),
        _ => name.trim_start_matches(char::is_alphabetic).parse::<u64>().ok(),
    };
    let follows = |pair: &[&str]| Some(get_rank(pair[0])?.checked_add(1)? == get_rank(pair[1])?);
    names.windows(2).all(|pair| follows(pair) == Some(true) || pair == ["H", "J"])
}

/// Whether the first three symbols of `text` count up, as in a heading.
pub(super) fn starts_counting(text: &str) -> bool {
    let mut symbols = text.bytes().filter(u8::is_ascii_alphanumeric);
    matches!(
        (symbols.next(), symbols.next(), symbols.next()),
        (Some(first @ (b'0' | b'1' | b'A' | b'a')), Some(second), Some(third))
            if second == first + 1 && third == first + 2
    )
}
