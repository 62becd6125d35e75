//! Splits a line of free text into labels, content and comment.
//!
//! ```text
//! 12.   Scramble:   (20.10)   R U R' U'   // comment
//! index label       time      content
//! ```

use super::words::{Role, count_move_words, find_face, find_role, is_frame, is_prose};
use crate::cube::Face;
use crate::cube::notation::{PRIMES, split_repeat_prefix};

/// A sequence of at least this many words is a whole scramble rather than a solving step.
pub(super) const MIN_SCRAMBLE_WORDS: usize = 15;
const MAX_LABEL_BYTES: usize = 80;
/// Labels that need no colon. The longer of two words with a common prefix is first.
const LABEL_WORDS: [&str; 5] = ["scramble", "setup", "extra", "ex", "cube"];
const HEADING_WORDS: [&str; 4] = ["group", "round", "set", "session"];

/// A line that is not a frame.
#[derive(Clone, Default)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    /// The line without its comment.
    pub(super) text: &'a str,
    /// Whether it directly follows a line that is not a frame.
    pub(super) is_contiguous: bool,
    pub(super) is_indexed: bool,
    pub(super) label: Option<&'a str>,
    /// A first word that could be a label or a move.
    pub(super) ambiguous_label: Option<&'a str>,
    pub(super) face: Option<Face>,
    pub(super) has_time: bool,
    /// A slice of `text`.
    pub(super) content: &'a str,
    /// The text after `//`, or after a `#` that begins the line or names a solving step.
    pub(super) comment: Option<&'a str>,
}

impl Line<'_> {
    /// The number of characters before the content.
    pub(super) fn get_indent(&self) -> usize {
        let offset = self.content.as_ptr().addr() - self.text.as_ptr().addr();
        self.text[..offset].chars().count()
    }

    /// Whether the line cannot be a record or part of one.
    pub(super) fn is_title(&self) -> bool {
        if self.is_indexed || (self.has_time && self.label.is_none()) {
            return self.content.is_empty() && !(self.is_indexed && self.has_time);
        }
        // In `Group: B`, the letter is not a move.
        let is_heading_label =
            |label: &str| HEADING_WORDS.iter().any(|word| label.eq_ignore_ascii_case(word));
        let has_moves = self.label.is_some_and(|label| {
            find_role(label) > Some(Role::Step)
                || (!is_heading_label(label) && count_move_words(self.content) > 0)
        });
        self.content.is_empty() || is_prose(if has_moves { self.content } else { self.text })
    }
}

/// Whether `E2` or a bare number is a label depends on the labels before it.
#[derive(Default)]
pub(super) struct LineSplitter {
    previous_number: Option<u64>,
    /// The index of the last line with content, if it had one.
    previous_index: Option<u64>,
    /// The letter and number of the last label such as `S1`.
    previous_group_label: Option<(char, u64)>,
}

impl LineSplitter {
    /// `None` for a blank line or a frame.
    pub(super) fn split_line<'a>(&mut self, number: u64, text: &'a str) -> Option<Line<'a>> {
        if is_frame(text) {
            return None;
        }
        let is_contiguous = self.previous_number.replace(number) == Some(number - 1);
        let (text, comment) = split_comment(text);
        let content = strip_quotes(text);
        let mut line = Line { number, text, is_contiguous, content, comment, ..Line::default() };
        if let Some(rest) = content.strip_prefix(['-', '*', '•', '>']).and_then(strip_space) {
            line.content = rest;
        }
        let index = self.strip_index(&mut line);
        if index.is_none() {
            self.strip_group_label(&mut line);
        }
        strip_label(&mut line);
        if let Some(rest) = strip_time(line.content) {
            (line.content, line.has_time) = (rest, true);
        }
        line.content = strip_quotes(line.content);
        line.is_indexed = index.is_some();
        if line.is_indexed || !line.is_title() {
            self.previous_index = index;
        }
        Some(line)
    }

    /// Removes `1.`, `1)`, `(1)`, `#1`, `1 ` or the WCA's `E1`, and returns the number.
    fn strip_index(&self, line: &mut Line) -> Option<u64> {
        let text = line.content;
        let (prefix, digits) = text.split_at(usize::from(text.starts_with(['#', '(', 'E'])));
        let after_digits = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let index: u64 = digits[..digits.len() - after_digits.len()].parse().ok()?;
        let after_mark = match prefix {
            "(" => Some(after_digits.strip_prefix(')')?),
            _ => after_digits.strip_prefix(['.', ')', ':']),
        };
        let after_delimiter = after_digits.strip_prefix([',', ';', '\t']);
        let rest =
            after_mark.or(after_delimiter).or_else(|| strip_space(after_digits))?.trim_start();
        let rest = rest.strip_prefix(['-', '–']).and_then(strip_space).unwrap_or(rest);
        let is_index = match prefix {
            _ if strip_time(text).is_some() && after_digits.starts_with(['.', ':']) => false,
            _ if after_mark.is_some() || prefix == "#" => true,
            "E" if after_digits.starts_with([';', '\t']) && rest.contains(' ') => true,
            "E" => {
                // `E1` is a slice turn in the notation `U1 U2 U3`, and `E2` in any notation.
                let words = rest.split_whitespace();
                let is_label = match index {
                    2 => self.previous_index.is_some(),
                    _ => !rest.is_empty() && !words.clone().any(|word| word.ends_with(['1', '3'])),
                };
                let is_face_scramble = words.count() >= MIN_SCRAMBLE_WORDS
                    && !rest.contains(['M', 'E', 'S', 'x', 'y', 'z']);
                if !is_label && (is_face_scramble || index != 2) {
                    line.ambiguous_label = Some(&text[..text.len() - after_digits.len()]);
                }
                is_label
            }
            // A number before a group could be its count, and one before digits could be a sticker.
            _ if rest.starts_with(['(', '[']) || split_repeat_prefix(text).is_some() => {
                index == 1 || self.previous_index == index.checked_sub(1)
            }
            _ => rest.contains(char::is_alphabetic) && !is_prose(rest),
        };
        is_index.then(|| line.content = rest).map(|()| index)
    }

    /// Removes `S1:`, or an `S2:` that continues its numbering. Without the colon such a label is
    /// also a move, so it becomes `line.ambiguous_label`.
    fn strip_group_label(&mut self, line: &mut Line) {
        let text = line.content;
        let Some(letter) = text.chars().next().filter(char::is_ascii_uppercase) else { return };
        let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let label = &text[..text.len() - rest.len()];
        let Ok(index) = label[1..].parse::<u64>() else { return };
        let after_colon = rest.strip_prefix(':');
        // In `B1 R U'`, only the first word is in the notation `U1 U2 U3`.
        let has_other_notation = rest.contains(PRIMES)
            && !rest.split_whitespace().any(|word| word.ends_with(['1', '3']));
        let is_first = index == 1 && (after_colon.is_some() || has_other_notation);
        let is_continuation = self
            .previous_group_label
            .is_some_and(|previous| previous.0 == letter && previous.1 < index);
        let has_separator = after_colon.or_else(|| strip_space(rest)).is_some();
        if !(has_separator && (is_first || is_continuation)) {
            return;
        }
        self.previous_group_label = Some((letter, index));
        match after_colon {
            Some(content) => (line.label, line.content) = (Some(label), content.trim_start()),
            None => line.ambiguous_label = Some(label),
        }
    }
}

/// The text before a comment or csTimer's `@date`, and the comment.
fn split_comment(text: &str) -> (&str, Option<&str>) {
    let trimmed = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    if let Some(comment) = trimmed.strip_prefix('#') {
        // `#1 R U` is an indexed scramble.
        let rest = comment.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.len() == comment.len() || rest.is_empty() || is_prose(rest) {
            return (&text[..0], Some(comment));
        }
    }
    let slashes = text.match_indices("//").find(|(offset, _)| !text[..*offset].ends_with(':'));
    let (text, comment) =
        slashes.map_or((text, None), |(offset, _)| (&text[..offset], Some(&text[offset + 2..])));
    let marker = text.match_indices(['#', '@']).find(|&(offset, marker)| {
        let is_index =
            marker == "#" && text[offset + 1..].starts_with(|c: char| c.is_ascii_digit());
        text[..offset].ends_with(char::is_whitespace) && !is_index
    });
    marker.map_or((text, comment), |(offset, _)| {
        (
            &text[..offset],
            Some(&text[offset + 1..]).filter(|remark| find_role(remark) == Some(Role::Step)),
        )
    })
}

/// Removes `Scramble 3:`, `Extra 1`, `T-perm:` or a face's name.
fn strip_label(line: &mut Line) {
    let text = line.content;
    let end = text.bytes().take(MAX_LABEL_BYTES).position(|byte| b":=[".contains(&byte));
    let (first_word, after_word) =
        text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let (label, rest) = match end.filter(|&end| !text[end..].starts_with('[')) {
        _ if strip_time(text).is_some() => return,
        Some(end) if text[end + 1..].starts_with("//") => return,
        Some(end) => (&text[..end], &text[end + 1..]),
        None if find_face(text).is_some() && text.len() > 1 => text.split_at(text.len()),
        // A lone letter is a move, unless nine unspaced stickers follow it.
        None if find_face(first_word).is_some()
            && (first_word.len() > 1 || is_unspaced_face(after_word.trim())) =>
        {
            (first_word, after_word)
        }
        None => {
            let strip_word = |word: &str| {
                text.get(..word.len())?.eq_ignore_ascii_case(word).then(|| &text[word.len()..])
            };
            let Some(rest) = LABEL_WORDS.into_iter().find_map(strip_word) else { return };
            let rest = rest
                .trim_start_matches([' ', '#'])
                .trim_start_matches(|c: char| c.is_ascii_digit());
            let rest = rest.strip_prefix(['.', ')']).unwrap_or(rest);
            let label = &text[..text.len() - rest.len()];
            if !label.ends_with(' ') && strip_space(rest).is_none() {
                return;
            }
            (label, rest)
        }
    };
    line.face = find_face(label);
    // Moves before a colon are the setup of a conjugate.
    if line.face.is_some() || is_prose(label) || count_move_words(label) == 0 {
        (line.label, line.content) = (Some(label), rest.trim_start_matches('*').trim_start());
    }
}

fn is_unspaced_face(text: &str) -> bool {
    text.chars().count() == 9 && text.chars().all(char::is_alphabetic)
}

/// The text after a timer's result: `20.10`, `(1:02.34+)`, `DNF(9.80)` or `12.34[comment]`.
fn strip_time(text: &str) -> Option<&str> {
    let body = text.strip_prefix('(').unwrap_or(text);
    let body = body.strip_prefix("DNF").or_else(|| body.strip_prefix("DNS")).unwrap_or(body);
    let rest = body.trim_start_matches(|c: char| c.is_ascii_digit() || ".:+=()".contains(c));
    let time = &text[..text.len() - rest.len()];
    let is_decimal = |window: &[u8]| matches!(window, [b'0'..=b'9', b'.' | b':', b'0'..=b'9']);
    if !time.contains("DN") && !time.as_bytes().windows(3).any(is_decimal) {
        return None;
    }
    let rest = match rest.strip_prefix('[') {
        Some(comment) => comment.split_once(']')?.1.trim_start_matches(')'),
        None => rest,
    };
    if rest.is_empty() { Some(rest) } else { strip_space(rest) }
}

fn strip_space(text: &str) -> Option<&str> {
    text.starts_with(char::is_whitespace).then(|| text.trim_start())
}

/// Removes spaces, a spreadsheet's empty fields, and enclosing quotes or Markdown's backticks.
fn strip_quotes(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    let strip_pair = |(open, close): (char, char)| {
        text.strip_circumfix(open, close).filter(|inner| !inner.contains(open))
    };
    [('"', '"'), ('“', '”'), ('`', '`')].into_iter().find_map(strip_pair).map_or(text, str::trim)
}
