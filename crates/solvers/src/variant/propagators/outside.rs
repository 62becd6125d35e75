//! Sandwich and skyscraper clues. Their `cells` are a whole row or column.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x16, u16x16};

use super::cage::{SumTable, find_supports};
use crate::variant::board::{Board, Conflict, LANES, Pruned, union_lanes};
use crate::variant::cell_set::CellIndex;
use crate::variant::mask::{Bits, Mask, above_lowest, below_highest, keep_if, up_to};

/// Tries each pair of positions for the least and the greatest digit, with a cage between them.
#[inline(always)]
pub(super) fn propagate_sandwich<S: Simd>(
    simd: S,
    board: &mut Board,
    cells: &[CellIndex],
    sum: i64,
    table: &SumTable,
) -> Pruned {
    let (least, greatest) = (1, 1 << (cells.len() - 1));
    let (mut masks, mut supports) = ([0; LANES], [0; LANES]);
    // Sets of positions: those that can hold either end, and those that can hold nothing else.
    let (mut can_be_least, mut can_be_greatest, mut must_be_end) = (0, 0, 0);
    for (position, &cell) in cells.iter().enumerate() {
        masks[position] = board[cell] & !(least | greatest);
        can_be_least |= keep_if(board[cell] & least != 0, 1 << position);
        can_be_greatest |= keep_if(board[cell] & greatest != 0, 1 << position);
        must_be_end |= keep_if(masks[position] == 0, 1 << position);
    }
    // Bit `n` is set if `sum` is within the bounds of `n` digits other than the two ends.
    let side = cells.len() as i64;
    let is_possible =
        |&len: &i64| (len * (len + 3) / 2..=len * (2 * side - len - 1) / 2).contains(&sum);
    let lengths: Mask =
        (0..side - 1).filter(is_possible).fold(0, |lengths, len| lengths | 1 << len);
    // `suffixes[i]` is the union of the masks from position `i` on.
    let (mut prefix, mut prefix_end, mut suffixes) = (0, 0, [0; LANES + 1]);
    (0..cells.len())
        .rev()
        .for_each(|position| suffixes[position] = suffixes[position + 1] | masks[position]);
    let middle_digits = (greatest - 1) & !least;
    for start in Bits((can_be_least | can_be_greatest).into()) {
        prefix = masks[std::mem::replace(&mut prefix_end, start)..start]
            .iter()
            .fold(prefix, |union, mask| union | mask);
        let rising = keep_if(can_be_least >> start & 1 == 1, can_be_greatest);
        let falling = keep_if(can_be_greatest >> start & 1 == 1, can_be_least);
        for end in Bits(((rising | falling) & (lengths << start << 1)).into()) {
            if must_be_end & !(1 << start | 1 << end) != 0 {
                continue;
            }
            let (inner, needed) =
                (&masks[start + 1..end], middle_digits & !(prefix | suffixes[end + 1]));
            let found = match inner.len() {
                0 if needed == 0 => Ok(([0; LANES], 0)),
                len => find_supports(simd, inner, table.sets(len, sum), 0, needed),
            };
            let Ok((inner_supports, required)) = found else { continue };
            for (position, support) in supports.iter_mut().enumerate() {
                *support |=
                    keep_if(position < start || position > end, !(required | least | greatest));
            }
            for (support, inner) in supports[start + 1..end].iter_mut().zip(inner_supports) {
                *support |= inner;
            }
            let (rises, falls) = (rising >> end & 1 == 1, falling >> end & 1 == 1);
            supports[start] |= keep_if(rises, least) | keep_if(falls, greatest);
            supports[end] |= keep_if(rises, greatest) | keep_if(falls, least);
        }
    }
    restrict_line(board, cells, &supports)
}

/// A dynamic program over the position, the visible count and the greatest digit so far. Lane `n`
/// of a vector is the set of greatest digits with which `n + 1` are visible.
#[inline(always)]
pub(super) fn propagate_skyscraper<S: Simd>(
    simd: S,
    board: &mut Board,
    cells: &[CellIndex],
    count: usize,
) -> Pruned {
    let zero = u16x16::splat(simd, 0);
    let select_lane =
        |lane: usize| mask16x16::from_bitmask(simd, 1 << lane).to_vector().cast_unsigned();
    // For each position, the greatest digits after it if its own digit is hidden, and if it is visible.
    let mut maxima = [(zero, zero); LANES];
    maxima[0].1 = select_lane(0) & board[cells[0]];
    for position in 1..cells.len() {
        let (mask, previous) =
            (board[cells[position]], maxima[position - 1].0 | maxima[position - 1].1);
        let greater = (previous ^ (zero - previous)).shift_elements_right::<1>(0);
        // The greatest of `position + 1` distinct digits is at least that large.
        let possible = !up_to(position);
        maxima[position] =
            (previous & (above_lowest(mask) & possible), greater & (mask & possible));
    }
    let (mut supports, mut reachable) = ([0; LANES], select_lane(count - 1));
    for position in (0..cells.len()).rev() {
        let (hidden, visible) = (maxima[position].0 & reachable, maxima[position].1 & reachable);
        supports[position] = below_highest(union_lanes(hidden)) | union_lanes(visible);
        let mut less = visible >> 1;
        for shift in [1, 2, 4, 8] {
            less |= less >> shift;
        }
        reachable = hidden | less.shift_elements_left::<1>(0);
    }
    restrict_line(board, cells, &supports)
}

#[inline(always)]
fn restrict_line(board: &mut Board, cells: &[CellIndex], supports: &[Mask; LANES]) -> Pruned {
    let pairs = cells.iter().zip(supports);
    let removed = pairs.fold(0, |removed, (&cell, &mask)| removed | board.restrict(cell, mask));
    if board[cells[0]] == 0 { Err(Conflict) } else { Ok(removed != 0) }
}
