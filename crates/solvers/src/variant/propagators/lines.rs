//! Between lines, lockout lines and indexing.

use crate::variant::board::{Board, Conflict, Pruned};
use crate::variant::cell_set::CellIndex;
use crate::variant::mask::{Mask, above_lowest, below_highest, keep_if, lowest, split_digits};

/// A line whose inner cells lie strictly inside or strictly outside the range of its ends.
#[derive(Clone, Debug)]
pub(in crate::variant) struct RangeLine {
    pub(in crate::variant) ends: [CellIndex; 2],
    pub(in crate::variant) inner: Vec<CellIndex>,
    pub(in crate::variant) is_inside: bool,
    /// The least difference between the ends, in `1..=17`.
    pub(in crate::variant) min_difference: u32,
}

impl RangeLine {
    /// Tries each digit of each end as the lower end.
    pub(super) fn propagate(&self, board: &mut Board) -> Pruned {
        let (mut end_supports, mut inner_support) = ([0; 2], 0);
        for (low_end, high_end) in [(0, 1), (1, 0)] {
            for low in split_digits(board[self.ends[low_end]]) {
                let mut high = board[self.ends[high_end]];
                high &= (u64::from(low) << self.min_difference).wrapping_neg() as Mask;
                for mask in self.inner.iter().map(|&cell| board[cell]) {
                    high &= match self.is_inside {
                        true => above_lowest(mask & above_lowest(low)),
                        false => below_highest(mask) | keep_if(lowest(mask) < low, !0),
                    };
                }
                end_supports[low_end] |= keep_if(high != 0, low);
                end_supports[high_end] |= high;
                inner_support |= match self.is_inside {
                    true => above_lowest(low) & below_highest(high),
                    false => keep_if(high != 0, low - 1) | above_lowest(high),
                };
            }
        }
        if end_supports[0] == 0 {
            return Err(Conflict);
        }
        let removed = board.restrict(self.ends[0], end_supports[0])
            | board.restrict(self.ends[1], end_supports[1])
            | board.restrict_all(&self.inner, inner_support);
        Ok(removed != 0)
    }
}

/// If `index` holds `v`, the `v`th of `targets` holds `digit`. All of `targets` differ.
pub(super) fn propagate_element(
    board: &mut Board,
    index: CellIndex,
    targets: &[CellIndex],
    digit: Mask,
) -> Pruned {
    let (mut positions, mut removed) = (0, 0);
    for (position, &target) in targets.iter().enumerate() {
        removed |= board.restrict(target, !keep_if(board[index] >> position & 1 == 0, digit));
        positions |= keep_if(board[target] & digit != 0, 1 << position);
    }
    removed |= board.restrict(index, positions);
    match board[index] {
        0 => return Err(Conflict),
        mask if mask.is_power_of_two() => {
            removed |= board.restrict(targets[mask.trailing_zeros() as usize], digit);
        }
        _ => {}
    }
    Ok(removed != 0)
}
