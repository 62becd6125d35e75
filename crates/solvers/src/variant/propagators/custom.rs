//! A constraint defined by the user.

use sudoku_core::{CustomConstraint, Digit, DigitSet};

use crate::variant::board::{Board, Conflict, Pruned};
use crate::variant::cell_set::CellIndex;
use crate::variant::mask::{Mask, above_lowest, lowest};

/// Up to this many assignments are tried one by one, so that a constraint with no `prune` of its
/// own still prunes.
const MAX_ASSIGNMENTS: u64 = 256;

pub(super) fn propagate_custom(
    board: &mut Board,
    cells: &[CellIndex],
    constraint: &dyn CustomConstraint,
) -> Pruned {
    let mut sets: Vec<_> =
        cells.iter().map(|&cell| DigitSet::from_bits(board[cell].into())).collect();
    constraint.prune(&mut sets);
    let pairs = cells.iter().zip(sets);
    let mut masks: Vec<Mask> = pairs.map(|(&cell, set)| board[cell] & set.bits() as Mask).collect();
    match masks.iter().fold(1u64, |count, mask| count.saturating_mul(mask.count_ones().into())) {
        0 => return Err(Conflict),
        1..=MAX_ASSIGNMENTS => masks = find_supports(&masks, constraint),
        _ => {}
    }
    let pairs = cells.iter().zip(&masks);
    let removed = pairs.fold(0, |removed, (&cell, &mask)| removed | board.restrict(cell, mask));
    if masks.contains(&0) { Err(Conflict) } else { Ok(removed != 0) }
}

/// The digits of `masks`, none of them empty, that occur in a satisfying assignment.
fn find_supports(masks: &[Mask], constraint: &dyn CustomConstraint) -> Vec<Mask> {
    let mut assignment: Vec<Mask> = masks.iter().map(|&mask| lowest(mask)).collect();
    let (mut supports, mut digits) = (vec![0; masks.len()], Vec::new());
    loop {
        digits.clear();
        digits.extend(assignment.iter().filter_map(|bit| Digit::from_index(bit.ilog2() as usize)));
        if constraint.is_satisfied(&digits) {
            supports.iter_mut().zip(&assignment).for_each(|(support, bit)| *support |= bit);
        }
        // Counts like an odometer: the first cell that does not wrap around ends the carry.
        let has_next = assignment.iter_mut().zip(masks).any(|(bit, &mask)| {
            let greater = mask & above_lowest(*bit);
            *bit = lowest(if greater != 0 { greater } else { mask });
            greater != 0
        });
        if !has_next {
            return supports;
        }
    }
}
