//! The parser of move notation.

use std::ops::Range;
use std::str::FromStr;

use super::scramble::{LayerTurn, Scramble};
use super::{CubeError, Face, Moves};

/// Word processors and phones replace the apostrophe.
pub(super) const PRIMES: [char; 6] = ['\'', '’', '‘', '′', '`', '´'];
const REPEAT_OPERATORS: [char; 5] = ['x', 'X', '×', '*', '^'];
const OPENING_BRACKETS: [char; 2] = ['(', '['];
const MAX_COUNT_DIGITS: usize = 6;
const MAX_LENGTH_SUFFIX_BYTES: usize = 48;
const LENGTH_UNITS: [&str; 13] =
    ["", "f", "h", "q", "s", "ftm", "htm", "qtm", "stm", "etm", "move", "moves", "turns"];

const REPEAT_OR_ROTATION: &str =
    "write `(R U)2` to repeat moves, or `x'` or `x x` to rotate the cube";

impl Moves {
    /// The maximum number of moves that a text may expand to.
    pub const MAX_PARSED: usize = 1_000_000;
    /// The maximum nesting depth of brackets in a text.
    pub const MAX_NESTING: usize = 256;
}

impl FromStr for Moves {
    type Err = CubeError;

    /// Parses standard notation.
    ///
    /// - `U R F D L B` turn a face clockwise. A count may follow, then `'` for anticlockwise:
    ///   `R2`, `R'`, `R2'`. Curly apostrophes and `′` count as `'`.
    /// - `Rw`, `2Rw` or `r` turns two layers; `M E S` turn a middle layer; `x y z` rotate the cube.
    ///   They become face turns, named as the cube was held at the start.
    /// - `[A, B]` is the commutator `A B A' B'`, and `[A: B]` the conjugate `A B A'`.
    /// - A group is inverted as `(R U)'`, and repeated as `(R U)3`, `(R U)x3`, `(R U)*3` or `3(R U)`.
    /// - A final length such as `(19f)` or `(24 QTM)` must be the sequence's length in some metric.
    /// - Spaces and commas between moves are optional, ` . ` is a pause, and `//` begins a comment.
    ///
    /// Text with two conventional meanings is an error: `(R U) x2`, `R U x6`, `2R` and `[r]`.
    fn from_str(text: &str) -> Result<Self, CubeError> {
        Ok(parse_scramble(text, &mut { Self::MAX_PARSED })?.to_moves())
    }
}

/// Parses `text`, and subtracts each turn that it writes or inverts from `turn_budget`.
pub(super) fn parse_scramble(text: &str, turn_budget: &mut usize) -> Result<Scramble, CubeError> {
    let mut parser =
        Parser { text, rest: text, scramble: Scramble::default(), groups: Vec::new(), turn_budget };
    parser.parse_tokens()?;
    Ok(parser.scramble)
}

/// An open bracket. `start`, `colon` and `comma` are indices of turns.
struct Group {
    offset: usize,
    is_square: bool,
    prefix_count: usize,
    start: usize,
    colon: Option<usize>,
    comma: Option<usize>,
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    scramble: Scramble,
    groups: Vec<Group>,
    turn_budget: &'a mut usize,
}

impl Parser<'_> {
    fn parse_tokens(&mut self) -> Result<(), CubeError> {
        while let Some(found) = self.rest.chars().next() {
            let (token, offset) = (self.rest, self.get_offset());
            self.rest = &token[found.len_utf8()..];
            match found {
                '(' | '[' => match split_length_suffix(token).filter(|_| self.groups.is_empty()) {
                    Some(lengths) => return self.check_lengths(&lengths, offset),
                    None => self.open_group(token, 1)?,
                },
                ')' | ']' => self.close_group(found == ']', offset)?,
                ',' | ':' => self.split_group(found, offset)?,
                '/' if self.rest.starts_with('/') => {
                    self.rest = self.rest.split_once('\n').map_or("", |(_, next_line)| next_line);
                }
                '.' if self.follows_space(offset) && is_token_end(self.rest) => {}
                _ if found.is_whitespace() => {}
                _ => match split_repeat_prefix(token) {
                    Some((count, bracket)) => self.open_group(bracket, count)?,
                    None => self.parse_turn(token, found)?,
                },
            }
        }
        match self.groups.last() {
            Some(group) => Err(CubeError::Bracket { position: self.get_position(group.offset) }),
            None => Ok(()),
        }
    }

    fn parse_turn(&mut self, token: &str, found: char) -> Result<(), CubeError> {
        let offset = self.text.len() - token.len();
        let (layer_count, after_prefix) = split_count(token).unzip();
        let letter = after_prefix.unwrap_or(token).chars().next();
        let Some((face, mut layers)) = letter.and_then(find_layers).filter(|(_, layers)| {
            // Only a face has a layer count, which is never adjacent to another turn.
            layer_count.is_none() || (layers[0] > layers[2] && self.starts_token(offset))
        }) else {
            return Err(CubeError::NotAMove { position: self.get_position(offset), found });
        };
        self.rest = &self.text[self.text.len() - after_prefix.unwrap_or(token).len() + 1..];
        if let Some(rest) = self.rest.strip_prefix('w').filter(|_| layers == [1, 0, 0]) {
            (self.rest, layers[1]) = (rest, 1);
        }
        let (count, is_inverted) = self.parse_suffix();
        match (layer_count, layers) {
            (Some(1), _) => layers[1] = 0,
            (Some(2), [_, 0, _]) => {
                return Err(
                    self.report_ambiguity(offset, "write `Rw` for two layers, or `M'` for a slice")
                );
            }
            (Some(layer_count @ 3..), _) => {
                return Err(CubeError::LayerCount {
                    position: self.get_position(offset),
                    layer_count,
                });
            }
            _ => {}
        }
        if letter == Some('x') && count.is_some_and(|count| count > 2) {
            return Err(self.report_ambiguity(offset, REPEAT_OR_ROTATION));
        }
        self.charge_turns(1, offset)?;
        let turn = LayerTurn { face, layers, quarters: (count.unwrap_or(1) % 4) as i8 };
        self.scramble.turns.push(if is_inverted { turn.invert() } else { turn });
        Ok(())
    }

    /// A count, and whether a prime precedes or follows it.
    fn parse_suffix(&mut self) -> (Option<usize>, bool) {
        let after_prime = self.rest.strip_prefix(PRIMES);
        let rest = after_prime.unwrap_or(self.rest);
        let (count, rest) = split_count(rest).map_or((None, rest), |(n, rest)| (Some(n), rest));
        let after_late_prime = rest.strip_prefix(PRIMES).filter(|_| after_prime.is_none());
        self.rest = after_late_prime.unwrap_or(rest);
        (count, after_prime.or(after_late_prime).is_some())
    }

    /// `bracket` is the text from the opening bracket on.
    fn open_group(&mut self, bracket: &str, prefix_count: usize) -> Result<(), CubeError> {
        let offset = self.text.len() - bracket.len();
        if self.groups.len() == Moves::MAX_NESTING {
            return Err(CubeError::NestingTooDeep { position: self.get_position(offset) });
        }
        let (is_square, start) = (bracket.starts_with('['), self.scramble.turns.len());
        self.groups.push(Group {
            offset,
            is_square,
            prefix_count,
            start,
            colon: None,
            comma: None,
        });
        self.rest = &self.text[offset + 1..];
        Ok(())
    }

    /// Records the `separator` of a commutator or conjugate. `[A: B, C]` is `[A: [B, C]]`.
    fn split_group(&mut self, separator: char, offset: usize) -> Result<(), CubeError> {
        let index = self.scramble.turns.len();
        let slot = match self.groups.last_mut().filter(|group| group.is_square) {
            None if separator == ',' => return Ok(()),
            Some(group) if group.comma.is_none() && index > group.colon.unwrap_or(group.start) => {
                Some(if separator == ',' { &mut group.comma } else { &mut group.colon })
            }
            _ => None,
        };
        match slot {
            Some(slot @ None) => *slot = Some(index),
            _ => return Err(CubeError::Commutator { position: self.get_position(offset) }),
        }
        Ok(())
    }

    fn close_group(&mut self, is_square: bool, offset: usize) -> Result<(), CubeError> {
        let Some(group) = self.groups.pop_if(|group| group.is_square == is_square) else {
            return Err(CubeError::Bracket { position: self.get_position(offset) });
        };
        let (start, end) = (group.start, self.scramble.turns.len());
        match (group.comma.or(group.colon), &self.scramble.turns[start..]) {
            (Some(index), _) if index == end => {
                return Err(CubeError::Commutator { position: self.get_position(offset) });
            }
            (None, [_]) if start > 0 && self.text[group.offset + 1..offset] == *"x2" => {
                return Err(self.report_ambiguity(group.offset, REPEAT_OR_ROTATION));
            }
            (None, [turn]) if is_square && !turn.is_rotation() => {
                let advice =
                    "write `x`, `y` or `z` for a rotation, or omit the brackets for a turn";
                return Err(self.report_ambiguity(group.offset, advice));
            }
            _ => {}
        }
        if let Some(comma) = group.comma {
            self.append_inverse(group.colon.unwrap_or(start)..comma, offset)?;
            self.append_inverse(comma..end, offset)?;
        }
        self.append_inverse(start..group.colon.unwrap_or(start), offset)?;

        // In `(R U)3x`, the `x` is the operator and not a rotation.
        let has_operator = split_count(self.rest)
            .and_then(|(_, rest)| rest.strip_prefix(REPEAT_OPERATORS))
            .is_some_and(is_token_end);
        let (count, is_inverted) = if has_operator { (None, false) } else { self.parse_suffix() };
        let count = count.map_or_else(|| self.parse_repeat_operator(), Ok)?;
        let length = self.scramble.turns.len() - start;
        let copy_count = count.saturating_mul(group.prefix_count) - 1;
        let pass_count = copy_count.saturating_add(usize::from(is_inverted));
        self.charge_turns(length.saturating_mul(pass_count), offset)?;
        let turns = &mut self.scramble.turns;
        if is_inverted {
            turns[start..].reverse();
            turns[start..].iter_mut().for_each(|turn| *turn = turn.invert());
        }
        (0..length * copy_count).for_each(|index| turns.push(turns[start + index]));
        Ok(())
    }

    /// The count in `x3`, `* 3`, `3x` or ` 3` after a group, or else 1.
    fn parse_repeat_operator(&mut self) -> Result<usize, CubeError> {
        let token = trim_spaces(self.rest);
        let (offset, is_spaced) = (self.text.len() - token.len(), token.len() < self.rest.len());
        let operand = token.strip_prefix(REPEAT_OPERATORS).map(trim_spaces);
        let Some((count, rest)) = split_count(operand.unwrap_or(token)) else { return Ok(1) };
        let (is_ambiguous, rest) = match operand {
            Some(_) if token.starts_with('x') && count <= 2 => {
                let is_primed = rest.starts_with(PRIMES);
                if is_spaced && is_primed {
                    return Ok(1);
                }
                (is_spaced || is_primed, rest)
            }
            Some(_) => (false, rest),
            None => {
                let rest = rest.strip_prefix(REPEAT_OPERATORS).unwrap_or(rest);
                if !is_token_end(rest) {
                    return Ok(1);
                }
                // In `(R) 2x (U)`, the count could belong to either group.
                (is_spaced && split_repeat_prefix(token).is_some(), rest)
            }
        };
        self.rest = rest;
        if is_ambiguous {
            Err(self.report_ambiguity(offset, REPEAT_OR_ROTATION))
        } else {
            Ok(count)
        }
    }

    fn append_inverse(&mut self, range: Range<usize>, offset: usize) -> Result<(), CubeError> {
        self.charge_turns(range.len(), offset)?;
        let turns = &mut self.scramble.turns;
        range.rev().for_each(|index| turns.push(turns[index].invert()));
        Ok(())
    }

    fn charge_turns(&mut self, turn_count: usize, offset: usize) -> Result<(), CubeError> {
        let remaining = self.turn_budget.checked_sub(turn_count);
        *self.turn_budget = remaining
            .ok_or_else(|| CubeError::TooManyMoves { position: self.get_position(offset) })?;
        Ok(())
    }

    /// A stated length that fits no metric means that moves were lost or added.
    fn check_lengths(&self, stated_lengths: &[usize], offset: usize) -> Result<(), CubeError> {
        let lengths = self.scramble.compute_lengths();
        match stated_lengths.iter().find(|stated| !lengths.contains(stated)) {
            Some(&stated) => {
                let position = self.get_position(offset);
                Err(CubeError::LengthSuffix { position, stated, found: lengths[0] })
            }
            None => Ok(()),
        }
    }

    /// The error for the text from `offset` to the cursor.
    fn report_ambiguity(&self, offset: usize, advice: &'static str) -> CubeError {
        let token = self.text[offset..self.get_offset()].chars().take(20).collect();
        CubeError::Ambiguous { position: self.get_position(offset), token, advice }
    }

    fn follows_space(&self, offset: usize) -> bool {
        self.text[..offset].ends_with(char::is_whitespace)
    }

    fn starts_token(&self, offset: usize) -> bool {
        offset == 0
            || self.follows_space(offset)
            || self.text[..offset].ends_with(['(', '[', ',', ':'])
    }

    fn get_offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// Converts a byte offset to a character position from 1.
    fn get_position(&self, offset: usize) -> usize {
        self.text[..offset].chars().count() + 1
    }
}

fn find_layers(letter: char) -> Option<(Face, [i8; 3])> {
    Some(match letter {
        'M' => (Face::L, [0, 1, 0]),
        'E' => (Face::D, [0, 1, 0]),
        'S' => (Face::F, [0, 1, 0]),
        'x' => (Face::R, [1, 1, 1]),
        'y' => (Face::U, [1, 1, 1]),
        'z' => (Face::F, [1, 1, 1]),
        _ => {
            (Face::from_letter(letter.to_ascii_uppercase())?, [1, letter.is_lowercase().into(), 0])
        }
    })
}

/// A leading positive integer of at most `MAX_COUNT_DIGITS` digits, and the text after it.
pub(super) fn split_count(text: &str) -> Option<(usize, &str)> {
    let digit_count = text.bytes().take(MAX_COUNT_DIGITS).take_while(u8::is_ascii_digit).count();
    let count = text[..digit_count].parse().ok().filter(|_| !text.starts_with('0'))?;
    Some((count, &text[digit_count..]))
}

/// The count in `3(`, `3x(` or `3 * (`, and the text from the bracket on.
pub(super) fn split_repeat_prefix(text: &str) -> Option<(usize, &str)> {
    let (count, rest) = split_count(text)?;
    let rest = trim_spaces(rest).strip_prefix(REPEAT_OPERATORS).map_or(rest, trim_spaces);
    rest.starts_with(OPENING_BRACKETS).then_some((count, rest))
}

/// The numbers in `(19f)`, `(20f*)` or `(18 HTM, 24 QTM)`, if only comments follow.
fn split_length_suffix(text: &str) -> Option<Vec<usize>> {
    let end = text.bytes().take(MAX_LENGTH_SUFFIX_BYTES).position(|byte| b")]".contains(&byte))?;
    let parse_length = |item: &str| {
        let item = item.trim().trim_end_matches('*');
        let unit = item.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_unit = LENGTH_UNITS.iter().any(|name| name.eq_ignore_ascii_case(unit.trim()));
        item[..item.len() - unit.len()].parse().ok().filter(|_| is_unit)
    };
    let lengths = text[1..end].split([',', '/']).map(parse_length).collect::<Option<_>>()?;
    let is_comment = |line: &str| line.is_empty() || line.starts_with("//");
    text[end + 1..].split('\n').map(str::trim_start).all(is_comment).then_some(lengths)
}

fn trim_spaces(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() && c != '\n')
}

fn is_token_end(rest: &str) -> bool {
    rest.chars().next().is_none_or(|c| c.is_whitespace() || "),:]".contains(c))
}
