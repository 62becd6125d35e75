//! Infers the side and the alphabet of records that state neither.

use super::notation::Notation;
use super::tokenizer::{Split, is_blank_mark, split_words};
use crate::read::error::{Problem, ReadError, ReadResult};
use crate::read::options::Options;
use crate::{Alphabet, Shape};

/// The options, and the alphabet that the file has used so far.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) options: Options,
    /// A side above 9 and its alphabet. One record may be too sparse to identify it.
    alphabet: Option<(usize, Alphabet)>,
}

/// What is known about a record before its alphabet is.
#[derive(Clone, Copy)]
pub(crate) struct RecordLayout {
    pub(crate) line_number: u64,
    pub(crate) side: usize,
    /// The boxes, if the record states or draws them.
    pub(crate) shape: Option<Shape>,
    pub(crate) split: Split,
}

impl Context {
    pub(crate) fn new(options: Options) -> Self {
        Self { options, alphabet: None }
    }

    /// Whether [`sample_alphabet`](Self::sample_alphabet) has yet to run for `side`.
    pub(crate) fn needs_alphabet(&self, side: usize) -> bool {
        side > 9
            && self.options.alphabet.is_none()
            && self.alphabet.is_none_or(|(known_side, _)| known_side != side)
    }

    /// Infers the file's alphabet at `side` from the `lines` of several records.
    pub(crate) fn sample_alphabet(&mut self, side: usize, split: Split, lines: &[&str]) {
        self.alphabet = Some((side, infer_alphabet(side, split, lines)));
    }

    /// The notation of a record whose cells are in `lines`.
    pub(crate) fn get_notation(
        &mut self,
        layout: RecordLayout,
        lines: &[&str],
    ) -> Result<Notation, ReadError> {
        let RecordLayout { line_number, side, shape, split } = layout;
        let stated_shape = shape.or(self.options.shape).filter(|shape| shape.side() == side);
        let shape = stated_shape.map_or_else(|| Shape::from_side(side), Ok);
        let shape = shape.map_err(|cause| ReadError::new(line_number, cause))?;
        if self.needs_alphabet(side) {
            self.sample_alphabet(side, split, lines);
        }
        let alphabet = match (self.options.alphabet, self.alphabet) {
            (Some(stated), _) => stated,
            (None, Some((_, Alphabet::Decimal))) if side > 9 && split != Split::Packed => {
                Alphabet::Decimal
            }
            // Under another alphabet, the number 12 would be two candidates.
            (None, Some((_, known))) if side > 9 => {
                let is_numeric = split != Split::Packed && has_only_numbers(lines);
                if is_numeric || known == Alphabet::Decimal {
                    infer_alphabet(side, split, lines)
                } else {
                    known
                }
            }
            _ => Alphabet::FromOne,
        };
        if !alphabet.covers(side) {
            return Err(ReadError::new(line_number, Problem::SmallAlphabet { alphabet, side }));
        }
        let is_alphabet_stated = self.options.alphabet.is_some();
        let is_shape_stated = stated_shape.is_some();
        Ok(Notation { shape, alphabet, split, is_shape_stated, is_alphabet_stated })
    }

    /// Calls `parse` with the file's alphabet. If that fails, the record's own alphabet is used,
    /// provided that the result has no clash.
    pub(crate) fn parse_record(
        &mut self,
        layout: RecordLayout,
        lines: &[&str],
        parse: &dyn Fn(Notation) -> ReadResult,
    ) -> ReadResult {
        let notation = self.get_notation(layout, lines)?;
        parse(notation).or_else(|error| {
            let alphabet = infer_alphabet(layout.side, layout.split, lines);
            if notation.is_alphabet_stated || alphabet == notation.alphabet {
                return Err(error);
            }
            let record = parse(Notation { alphabet, ..notation }).ok();
            let is_valid = record.as_ref().is_some_and(|record| record.grid().validate().is_ok());
            record.filter(|_| is_valid && alphabet.covers(layout.side)).ok_or(error)
        })
    }
}

/// Whether `lines` have no letter, and a number of several digits.
fn has_only_numbers(lines: &[&str]) -> bool {
    !lines.iter().any(|line| line.contains(|symbol: char| symbol.is_ascii_alphabetic()))
        && lines.iter().flat_map(|line| split_words(line)).any(|word| word.len() > 1)
}

/// The side of the grid that has about `cell_count` cells, biased toward 9.
pub(crate) fn estimate_side(cell_count: usize) -> usize {
    let root = cell_count.isqrt();
    if root > Shape::MAX_SIDE || root * root == cell_count && cell_count > 49 {
        return root;
    }
    if (39..99).contains(&cell_count) {
        return 9;
    }
    let sides = (root.saturating_sub(1)..root + 3).filter(|&side| is_side(side));
    sides.min_by_key(|side| cell_count.abs_diff(side * side)).unwrap_or(4)
}

pub(crate) fn is_side(count: usize) -> bool {
    Shape::from_side(count).is_ok()
}

/// The side of the grid that has exactly `cell_count` cells.
pub(crate) fn get_exact_side(cell_count: usize) -> Option<usize> {
    Some(cell_count.isqrt()).filter(|&side| side * side == cell_count && is_side(side))
}

/// The most frequent of `values`, and the first in a tie.
pub(crate) fn find_most_frequent(values: &[usize]) -> Option<usize> {
    let count = |value: &usize| values.iter().filter(|other| *other == value).count();
    values.iter().copied().rev().max_by_key(count)
}

/// The alphabet that explains the most symbols of `lines`.
fn infer_alphabet(side: usize, split: Split, lines: &[&str]) -> Alphabet {
    const RANK_OF_X: usize = 33;
    if side <= 9 {
        return Alphabet::FromOne;
    }
    let mut rank_counts = [0_usize; 36];
    let (mut blank_count, mut has_long_cells) = (0, false);
    for cell in lines.iter().flat_map(|line| split.split_cells(line)) {
        has_long_cells |= cell.len() > 1;
        blank_count += usize::from(cell.chars().all(is_blank_mark));
        for rank in cell.chars().filter_map(|symbol| symbol.to_digit(36)) {
            rank_counts[rank as usize] += 1;
        }
    }
    let sum = |counts: &[usize]| counts.iter().sum::<usize>();
    let (zero_count, digit_count) = (rank_counts[0], sum(&rank_counts[1..10]));
    let letter_count = sum(&rank_counts[10..]) - rank_counts[RANK_OF_X];
    let last_symbol_count = rank_counts.get(side).copied().unwrap_or(0);
    // A `0` is a digit beside another blank mark, or at one digit's frequency in full grids.
    let is_zero_a_digit = if blank_count > 0 || side < RANK_OF_X && rank_counts[RANK_OF_X] > 1 {
        zero_count > last_symbol_count
    } else {
        last_symbol_count == 0
            && zero_count > 0
            && (has_long_cells || zero_count * side <= sum(&rank_counts))
    };
    let has_one_symbol_per_digit =
        letter_count * 16 > digit_count || side == 10 && is_zero_a_digit && !has_long_cells;
    if split != Split::Packed && !has_one_symbol_per_digit {
        Alphabet::Decimal
    } else if digit_count * 16 < letter_count && Alphabet::Letters.covers(side) {
        Alphabet::Letters
    } else if is_zero_a_digit || side == 36 {
        Alphabet::FromZero
    } else {
        Alphabet::FromOne
    }
}
