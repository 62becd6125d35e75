//! Sets of candidates that exclude each other because they are different options of one slot.
//! Chains find their weak links this way, and almost locked sets their restricted digits.

use sudoku_core::Cell;

use crate::human::geometry::{Slot, bits};
use crate::human::{Candidate, Position};

/// Some options of one slot, and the index of whatever owns them.
#[derive(Clone, Copy, Default)]
pub(super) struct OptionSet {
    pub(super) mask: u128,
    pub(super) slot: Slot,
    pub(super) owner: usize,
}

/// Adds an option set for each slot that holds all of `members`, which are candidates for one
/// digit, and calls `excluded` with the cell index and digit index of each other option there. The
/// cell's own slot counts only if `in_cell`.
#[inline(always)]
pub(super) fn add_option_sets(
    position: &Position,
    (owner, members): (usize, &[Candidate]),
    in_cell: bool,
    option_sets: &mut Vec<OptionSet>,
    mut excluded: impl FnMut(usize, usize),
) {
    let geometry = position.geometry;
    let (cell, digit): (Cell, usize) = (members[0].cell, members[0].digit.index());
    let first = geometry.slots(cell, digit);
    let (mut masks, mut shared) = (first.map(|(_, bit)| 1 << bit), [in_cell, true, true, true]);
    for member in &members[1..] {
        for (kind, (slot, bit)) in geometry.slots(member.cell, digit).into_iter().enumerate() {
            shared[kind] &= slot == first[kind].0;
            masks[kind] |= 1 << bit;
        }
    }
    let mut others = |kind: usize| {
        let (slot, mask): (Slot, u128) = (first[kind].0, masks[kind]);
        option_sets.push(OptionSet { mask, slot, owner });
        bits(position.mask(slot) & !mask)
    };
    if shared[0] {
        others(0).for_each(|other| excluded(geometry.index(cell), other));
    }
    for (kind, unit) in (1..4).zip(geometry.units_of(cell)) {
        if shared[kind] {
            let cells = geometry.cells_of(unit);
            others(kind).for_each(|index| excluded(geometry.index(cells[index]), digit));
        }
    }
}

/// Option sets in order of slot, and within a slot in their original order.
pub(super) struct SlotIndex {
    pub(super) option_sets: Vec<OptionSet>,
    starts: Vec<u32>,
}

impl SlotIndex {
    pub(super) fn new(position: &Position, option_sets: &[OptionSet]) -> Self {
        let mut starts = vec![0; position.geometry.slot_count() + 1];
        option_sets.iter().for_each(|option_set| starts[option_set.slot] += 1);
        // Sizes become ends, and filling each slot from its end leaves its start.
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut sorted = vec![OptionSet::default(); option_sets.len()];
        for &option_set in option_sets.iter().rev() {
            starts[option_set.slot] -= 1;
            sorted[starts[option_set.slot] as usize] = option_set;
        }
        Self { option_sets: sorted, starts }
    }

    #[inline]
    pub(super) fn of(&self, slot: Slot) -> &[OptionSet] {
        &self.option_sets[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }
}
