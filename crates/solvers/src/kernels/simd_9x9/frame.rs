//! One puzzle's words, and their conversion to and from cells.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64, u32x4, u32x16};
use sudoku_core::{Candidates, Cell, Digit, DigitSet, Grid, Shape};

use super::word::{FIRST_BOX, build_array};
use crate::Problem;
use crate::interface::problem::ClassicProblem;

/// The candidates of one puzzle: a vector for each row of a box, laid out as
///
/// ```text
/// lane    0  1  2  3     4  5  6  7     8  9 10 11    12 .. 15
/// column  0  1  2  -     0  1  2  -     0  1  2  -    unused
/// group   digits 1-3     digits 4-6     digits 7-9
/// ```
///
/// Unused lanes may hold anything.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame(pub(super) [[u32; 16]; 3]);

/// The lanes of a [`Frame`] that hold words.
pub(super) const USED_LANES: u64 = 0x777;

/// Which of a value's three bits in each group it sets: one for a clue, all for a blank.
const VALUE_BITS: [u8; 64] = {
    let mut bits = [0; 64];
    let mut digit = 0;
    while digit < 9 {
        bits[digit / 3 * 16] = 0b111;
        bits[digit / 3 * 16 + digit + 1] = 1 << (digit % 3);
        digit += 1;
    }
    bits
};

impl Frame {
    pub(super) const EMPTY: Self = Self([[0; 16]; 3]);

    /// The frame of a puzzle, if it is 9×9.
    #[inline(never)]
    pub(super) fn from_problem(level: Level, puzzle: &Problem<'_>) -> Option<Self> {
        dispatch!(level, simd => Self::from_problem_simd(simd, puzzle))
    }

    #[inline(always)]
    pub(super) fn from_problem_simd<S: Simd>(simd: S, puzzle: &Problem<'_>) -> Option<Self> {
        let (grid, excluded) = match puzzle.to_classic().ok()? {
            ClassicProblem::Grid(grid) => (grid, None),
            ClassicProblem::Excluding(grid, cell, digit) => (grid, Some((cell, digit))),
            ClassicProblem::Candidates(candidates) => return Self::from_candidates(candidates),
            ClassicProblem::Variant(variant) if variant.has_candidate_restrictions() => {
                return Self::from_candidates(&variant.to_candidates());
            }
            ClassicProblem::Variant(variant) => (variant.givens(), None),
        };
        let mut frame = Self::from_values(simd, grid.as_nine()?);
        if let Some((cell, digit)) = excluded
            && Shape::NINE.contains(cell)
            && Shape::NINE.digits().contains(digit)
        {
            let (row, lane, bit) = locate_candidate(cell, digit);
            frame.0[row][lane] &= !bit;
        }
        Some(frame)
    }

    /// Clues are not yet removed from their peers: the first sweep does that.
    #[inline(always)]
    fn from_values<S: Simd>(simd: S, values: &[u8; 81]) -> Self {
        Self([
            encode_rows(simd, values, 0),
            encode_rows(simd, values, 1),
            encode_rows(simd, values, 2),
        ])
    }

    fn from_candidates(candidates: &Candidates) -> Option<Self> {
        if candidates.shape() != Shape::NINE {
            return None;
        }
        let mut frame = Self::EMPTY;
        for (cell, set) in Shape::NINE.cells().zip(candidates.sets()) {
            for group in 0..3 {
                let digits = (set.bits() >> (3 * group)) as u32 & 0b111;
                // Three copies, 8 bits apart, put digit i at bit 9i.
                let spread = (digits * 0x01_01_01) & FIRST_BOX;
                frame.0[cell.row() % 3][4 * group + cell.column() % 3] |= spread << box_bit(cell);
            }
        }
        Some(frame)
    }

    pub(super) fn to_candidates(self) -> Candidates {
        let holds = |cell, digit| {
            let (row, lane, bit) = locate_candidate(cell, digit);
            self.0[row][lane] & bit != 0
        };
        let set = |cell| -> DigitSet {
            Shape::NINE.digits().iter().filter(|&digit| holds(cell, digit)).collect()
        };
        Candidates::from_sets(Shape::NINE, Shape::NINE.cells().map(set).collect())
            .expect("81 sets of digits up to 9")
    }

    /// The grid of a frame that has one candidate in each cell.
    #[inline(always)]
    pub(super) fn to_solution<S: Simd>(self, simd: S) -> Grid {
        // Regrouped, so that lane 4 × row + column holds that position's word.
        let groups = build_array!(g < 3 => {
            let [a, b, c] = build_array!(r < 3 => u32x4::from_slice(simd, &self.0[r][4 * g..][..4]));
            a.combine(b).combine(c.combine(c))
        });
        let mut planes = [u32x16::splat(simd, 0); 4];
        for (bit, plane) in planes.iter_mut().enumerate() {
            for digit in 0..9 {
                if (digit + 1) >> bit & 1 == 1 {
                    *plane |= groups[digit / 3] >> (9 * (digit as u32 % 3));
                }
            }
        }
        let reading_order =
            u8x16::simd_from(simd, [0, 4, 8, 1, 5, 9, 2, 6, 10, 0, 0, 0, 0, 0, 0, 0]);
        let mut values = [0; 88];
        for band in 0..3 {
            // Byte s of each lane gathers the value in stack s.
            let mut bytes = u32x16::splat(simd, 0);
            for (bit, &plane) in planes.iter().enumerate() {
                let stacks = (plane >> (3 * band as u32)) & 0b111;
                bytes |= ((stacks | stacks << 7 | stacks << 14) & 0x01_01_01) << bit as u32;
            }
            let rows =
                bytes.to_bytes().swizzle_dyn_within_blocks(u8x64::block_splat(reading_order));
            let (low, high): (u8x32<S>, u8x32<S>) = rows.split();
            for (r, row) in [low.split().0, low.split().1, high.split().0].into_iter().enumerate() {
                row.store_slice(&mut values[27 * band + 9 * r..][..16]);
            }
        }
        let values = values.first_chunk().expect("88 bytes hold 81");
        Grid::from_nine(*values).expect("each cell has one digit")
    }
}

/// The words of rows `r`, `r + 3` and `r + 6`.
#[inline(always)]
fn encode_rows<S: Simd>(simd: S, values: &[u8; 81], r: usize) -> [u32; 16] {
    let value_bits = u8x64::simd_from(simd, VALUE_BITS);
    let columns = u8x16::simd_from(simd, [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 0, 0, 0, 0]);
    let mut words = u32x16::splat(simd, 0);
    for band in 0..3 {
        // The last row is read from further back, so that sixteen bytes stay inside the grid.
        let row = 27 * band + 9 * r;
        let start = row.min(81 - 16);
        let cells = u8x64::block_splat(u8x16::from_slice(simd, &values[start..][..16]));
        let bits = value_bits.swizzle_dyn_within_blocks(cells);
        for stack in 0..3 {
            let pick = u8x64::block_splat(columns + (row - start + 3 * stack) as u8);
            // A copy of the three bits in each byte puts digit i at bit 9i.
            let copies = u32x16::from_bytes(bits.swizzle_dyn_within_blocks(pick));
            words |= (copies & FIRST_BOX) << (3 * band + stack) as u32;
        }
    }
    words.to_array()
}

#[inline]
fn box_bit(cell: Cell) -> usize {
    cell.row() / 3 * 3 + cell.column() / 3
}

/// The vector, the lane and the bit of a candidate.
#[inline]
fn locate_candidate(cell: Cell, digit: Digit) -> (usize, usize, u32) {
    let lane = digit.index() / 3 * 4 + cell.column() % 3;
    (cell.row() % 3, lane, 1 << (digit.index() % 3 * 9 + box_bit(cell)))
}
