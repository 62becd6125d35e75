//! Constraints on how often digits occur. The cells of each list are distinct.

use super::cage::SumTable;
use crate::variant::board::{Board, Conflict, Pruned};
use crate::variant::cell_set::CellIndex;
use crate::variant::mask::{Mask, is_single, keep_if, min_digit, split_digits, up_to};

/// The number of `cells` that hold `digit`, and the number that can.
#[inline(always)]
fn count_digit(board: &Board, cells: &[CellIndex], digit: Mask) -> (usize, usize) {
    cells.iter().map(|&cell| board[cell]).fold((0, 0), |(placed, possible), mask| {
        (placed + usize::from(mask == digit), possible + usize::from(mask & digit != 0))
    })
}

/// The digits that `cells` hold, and those that they can.
#[inline(always)]
fn find_digits(board: &Board, cells: &[CellIndex]) -> (Mask, Mask) {
    cells.iter().map(|&cell| board[cell]).fold((0, 0), |(placed, possible), mask| {
        (placed | keep_if(is_single(mask), mask), possible | mask)
    })
}

/// Enforces that `digit` occurs `min..=max` times in `cells`.
fn restrict_count(
    board: &mut Board,
    cells: &[CellIndex],
    digit: Mask,
    min: usize,
    max: usize,
) -> Pruned {
    let (placed, possible) = count_digit(board, cells, digit);
    if placed > max || possible < min || min > max {
        return Err(Conflict);
    } else if placed == possible || (placed < max && possible > min) {
        return Ok(false);
    }
    for &cell in cells {
        if board[cell] & digit != 0 && board[cell] != digit {
            board[cell] &= if placed == max { !digit } else { digit };
        }
    }
    Ok(true)
}

/// Each digit of `counts` occurs at least, or exactly, that often.
#[derive(Clone, Debug)]
pub(in crate::variant) struct Contains {
    pub(in crate::variant) cells: Vec<CellIndex>,
    pub(in crate::variant) counts: Vec<(Mask, usize)>,
    pub(in crate::variant) is_exact: bool,
}

impl Contains {
    /// Also returns the digits that must occur in `cells`.
    pub(super) fn propagate(&self, board: &mut Board) -> Result<(bool, Mask), Conflict> {
        let (mut is_pruned, mut required, mut missing, mut missing_count) = (false, 0, 0, 0);
        for &(digit, count) in &self.counts {
            let max = if self.is_exact { count } else { usize::MAX };
            is_pruned |= restrict_count(board, &self.cells, digit, count, max)?;
        }
        for &(digit, count) in &self.counts {
            let placed = count_digit(board, &self.cells, digit).0;
            required |= keep_if(placed == 0, digit);
            missing |= keep_if(placed < count, digit);
            missing_count += count.saturating_sub(placed);
        }
        let is_usable = |mask: Mask| !is_single(mask) && mask & missing != 0;
        let usable_count = self.cells.iter().filter(|&&cell| is_usable(board[cell])).count();
        if usable_count < missing_count {
            return Err(Conflict);
        } else if usable_count == missing_count {
            for &cell in &self.cells {
                is_pruned |= is_usable(board[cell]) && board.restrict(cell, missing) != 0;
            }
        }
        Ok((is_pruned, required))
    }
}

/// Both `sets` hold the same multiset. Also returns the digits that each holds and the other
/// has yet to place.
#[inline(always)]
pub(super) fn propagate_same_values(
    board: &mut Board,
    sets: &[Vec<CellIndex>; 2],
) -> Result<(bool, [Mask; 2]), Conflict> {
    let [first, second] = [find_digits(board, &sets[0]), find_digits(board, &sets[1])];
    let (placed, common) = (first.0 | second.0, first.1 & second.1);
    if placed & !common != 0 || common == 0 {
        return Err(Conflict);
    }
    let mut is_pruned = false;
    if first.1 != second.1 {
        is_pruned =
            board.restrict_all(&sets[0], common) | board.restrict_all(&sets[1], common) != 0;
    }
    for digit in split_digits(placed) {
        let counts = [count_digit(board, &sets[0], digit), count_digit(board, &sets[1], digit)];
        let (min, max) = (counts[0].0.max(counts[1].0), counts[0].1.min(counts[1].1));
        for (cells, (placed, possible)) in sets.iter().zip(counts) {
            if min > max || (placed < possible && (placed == max || possible == min)) {
                is_pruned |= restrict_count(board, cells, digit, min, max)?;
            }
        }
    }
    Ok((is_pruned, [second.0 & !first.0, first.0 & !second.0]))
}

/// Each digit `d` in `cells` occurs there `d` times. `groups` partition `cells` into lists of cells
/// that differ, so a digit occurs at most once in each.
pub(super) fn propagate_counting_circles(
    board: &mut Board,
    cells: &[CellIndex],
    groups: &[Vec<CellIndex>],
    side: usize,
) -> Pruned {
    let (placed, mut possible) = find_digits(board, cells);
    // `in_at_least[n]` is the set of digits that more than `n` groups can hold.
    let mut in_at_least = [0; 16];
    for group in groups {
        let digits = find_digits(board, group).1;
        (1..side).rev().for_each(|n| in_at_least[n] |= in_at_least[n - 1] & digits);
        in_at_least[0] |= digits;
    }
    possible &= (0..side).fold(0, |digits, n| digits | in_at_least[n] & 1 << n);
    let (mut allowed, mut required) = (0, Mask::MAX);
    for size in 1..=side {
        for &set in SumTable::for_side(side).sets(size, cells.len() as i64).as_flattened() {
            if set != 0 && set & !possible == 0 && placed & !set == 0 {
                (allowed, required) = (allowed | set, required & set);
            }
        }
    }
    if allowed == 0 {
        return Err(Conflict);
    }
    let mut is_pruned = board.restrict_all(cells, allowed) != 0;
    for digit in split_digits(required) {
        let count = min_digit(digit) as usize;
        is_pruned |= restrict_count(board, cells, digit, count, count)?;
    }
    Ok(is_pruned)
}

/// `control` holds the number of different digits in `cells`, which is at least `min_count`.
pub(super) fn propagate_count_distinct(
    board: &mut Board,
    control: CellIndex,
    cells: &[CellIndex],
    min_count: usize,
) -> Pruned {
    let (placed, possible) = find_digits(board, cells);
    let placed_count = placed.count_ones() as usize;
    // Cells whose candidates are disjoint from all digits counted before each add one digit.
    let (mut counted, mut min, mut extensible_count) = (placed, placed_count, 0);
    for mask in cells.iter().map(|&cell| board[cell]) {
        min += usize::from(mask & counted == 0);
        counted |= keep_if(mask & counted == 0, mask);
        extensible_count += usize::from(mask & !placed != 0);
    }
    let max = (placed_count + extensible_count).min(possible.count_ones() as usize);
    let counts = board[control] & up_to(max) & !up_to(min.max(min_count).clamp(1, 17) - 1);
    if counts == 0 {
        return Err(Conflict);
    }
    let mut removed = 0;
    if counts & !up_to(min) == 0 {
        removed |= board.restrict_all(cells, counted);
    }
    if min_digit(counts) as usize == placed_count + extensible_count {
        for &cell in cells {
            removed |= board.restrict(cell, if board[cell] & !placed != 0 { !placed } else { !0 });
        }
    }
    Ok(removed | board.restrict(control, counts) != 0)
}
