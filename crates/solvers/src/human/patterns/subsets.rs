//! Naked and hidden subsets, and the search for `k` sets with `k` members between them that fish
//! and unique rectangles share.

use sudoku_core::{DigitSet, Unit};

use crate::human::Technique::{
    HiddenPair, HiddenQuad, HiddenTriple, NakedPair, NakedQuad, NakedTriple,
};
use crate::human::geometry::{Slot, bits, digit, has_at_most_bits};
use crate::human::search::{SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason};
use crate::human::{Position, Technique};

/// A set, as a mask, with the index of whatever owns it: a cell, a digit or a line.
pub(super) type OwnedMask = (usize, u128);

/// Calls `visit(owners, union)` for each choice of `size` items that has at most `width` members.
#[inline]
pub(super) fn for_each_narrow_subset(
    items: &[OwnedMask],
    size: usize,
    width: usize,
    visit: &mut impl FnMut(u128, u128) -> SearchResult,
) -> SearchResult {
    fn extend(
        items: &[OwnedMask],
        missing: usize,
        width: usize,
        (owners, union): (u128, u128),
        visit: &mut impl FnMut(u128, u128) -> SearchResult,
    ) -> SearchResult {
        for (index, &(owner, set)) in items[..=items.len() - missing].iter().enumerate() {
            if has_at_most_bits(union | set, width) {
                let chosen = (owners | 1 << owner, union | set);
                match missing {
                    1 => visit(chosen.0, chosen.1)?,
                    _ => extend(&items[index + 1..], missing - 1, width, chosen, visit)?,
                }
            }
        }
        Ok(())
    }
    match size {
        0 => visit(0, 0),
        _ if items.len() < size => Ok(()),
        _ => extend(items, size, width, (0, 0), visit),
    }
}

/// Those of `slots` that have from 2 to `size` options, each with its index in `slots`.
#[inline]
pub(super) fn collect_narrow_slots<'a>(
    position: &Position,
    slots: impl Iterator<Item = Slot>,
    size: usize,
    buffer: &'a mut [OwnedMask],
) -> &'a [OwnedMask] {
    let mut length = 0;
    for (owner, slot) in slots.enumerate() {
        // An unconditional write with a conditional increment avoids an unpredictable branch.
        buffer[length] = (owner, position.mask(slot));
        length += usize::from((2..=size).contains(&position.count(slot)));
    }
    &buffer[..length]
}

/// `size` cells of a unit have only `size` digits between them.
pub(in crate::human) fn find_naked(
    position: &Position,
    kind: Technique,
    size: usize,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    let mut buffer = vec![(0, 0); geometry.side];
    for unit in filter_units(
        position,
        search.create_size_filter(size, [HiddenPair, HiddenTriple, HiddenQuad]),
    ) {
        let cells = geometry.cells_of(unit);
        let items = collect_narrow_slots(
            position,
            cells.iter().map(|&c| geometry.index(c)),
            size,
            &mut buffer,
        );
        for_each_narrow_subset(items, size, size, &mut |subset_cells, digits| {
            let covered_cells = bits(digits)
                .fold(0, |covered_cells, d| covered_cells | position.cell_mask(unit, digit(d)));
            if covered_cells == subset_cells {
                return Ok(());
            }
            let collect_candidates = |index| {
                position
                    .collect_candidates(bits(index).map(|i| cells[i]), DigitSet::from_bits(digits))
            };
            let pattern = Pattern::new(Reason::NakedSubset)
                .units([unit])
                .group(collect_candidates(subset_cells));
            search.report(
                pattern.into_eliminations(kind, collect_candidates(covered_cells & !subset_cells)),
            )
        })?;
    }
    Ok(())
}

/// `size` digits have only `size` cells of a unit between them.
pub(in crate::human) fn find_hidden(
    position: &Position,
    kind: Technique,
    size: usize,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    let mut buffer = vec![(0, 0); geometry.side];
    for unit in
        filter_units(position, search.create_size_filter(size, [NakedPair, NakedTriple, NakedQuad]))
    {
        let first = geometry.slot(unit, digit(0));
        let items = collect_narrow_slots(position, first..first + geometry.side, size, &mut buffer);
        for_each_narrow_subset(items, size, size, &mut |digits, subset_cells| {
            let cells = bits(subset_cells).map(|i| geometry.cells_of(unit)[i]);
            let digits = DigitSet::from_bits(digits);
            let others =
                position.collect_candidates(cells.clone(), position.shape().digits() - digits);
            if others.is_empty() {
                return Ok(());
            }
            let pattern = Pattern::new(Reason::HiddenSubset).units([unit]);
            search.report(
                pattern
                    .group(position.collect_candidates(cells, digits))
                    .into_eliminations(kind, others),
            )
        })?;
    }
    Ok(())
}

/// The units whose number of empty cells satisfies `is_accepted`.
fn filter_units(
    position: &Position,
    is_accepted: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Unit> {
    let units = position.geometry.units().zip(position.empty_cell_counts());
    units.filter(move |&(_, &empty)| is_accepted(usize::from(empty))).map(|(unit, _)| unit)
}
