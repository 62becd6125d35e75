//! ALS-XZ, and the wings that are its smallest cases.
//!
//! An almost locked set is `k` cells of one unit with `k + 1` candidates, so it lacks exactly one
//! of them. If two such sets cannot both hold a digit `x`, one of them holds all its other digits,
//! and so one holds any other digit `z` that they share.

use std::ops::RangeInclusive;

use sudoku_core::{Cell, Digit, DigitSet, Unit};

use super::subsets::{collect_narrow_slots, for_each_narrow_subset};
use super::weak_links::{OptionSet, SlotIndex, add_option_sets};
use crate::human::geometry::{bits, has_at_most_bits};
use crate::human::search::{Interrupt, SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason};
use crate::human::{Candidate, Position, Technique};

/// The most cells in a set above 9×9, where the number of sets would otherwise be exponential.
const MAX_SET_SIZE_ABOVE_9X9: usize = 5;

struct AlmostLockedSet {
    unit: Unit,
    /// Its cells, as a mask over the unit's.
    inside: u128,
    size: u8,
    digits: DigitSet,
}

/// A set's places for one digit, and the candidates that see them all. A cell is the bit of its
/// index modulo 128, so on a large board these can only rule a pair of sets out.
#[derive(Clone, Copy)]
struct DigitFilter {
    digit: Digit,
    held: u128,
    seen: u128,
}

/// Two sets that cannot both hold a digit, smallest first: their size, their indices, the digit's.
type Link = ((u8, u32, u32), u8);

/// `wing` is the size of the set that pairs with a single cell, or `None` for any two sets.
pub(in crate::human) fn find(
    position: &Position,
    kind: Technique,
    wing: Option<usize>,
    search: &mut SearchContext,
) -> SearchResult {
    let side = position.geometry.side;
    let largest = if side <= 9 { side - 1 } else { MAX_SET_SIZE_ABOVE_9X9 };
    let mut sets = collect_sets(position, 1..=1, search)?;
    let single_cells = sets.len();
    sets.extend(collect_sets(position, wing.map_or(2..=largest, |size| size..=size), search)?);
    let links = find_candidate_links(position, &sets, wing.map(|_| single_cells), search)?;

    for links in links.chunk_by(|a, b| a.0 == b.0) {
        let [a, b] = [links[0].0.1, links[0].0.2].map(|index| &sets[index as usize]);
        let restricted = DigitSet::from_bits(links.iter().fold(0, |all, link| all | 1 << link.1));
        let mut eliminations = Vec::new();
        let mut remove_around = |sets: &[&AlmostLockedSet], digits: DigitSet| {
            for digit in digits {
                let places = sets.iter().flat_map(|set| set.places(position, digit));
                eliminations.extend(position.find_common_peers(digit, &places.collect::<Vec<_>>()));
            }
        };
        if restricted.single().is_some() {
            remove_around(&[a, b], (a.digits & b.digits) - restricted);
        } else {
            // Each set lacks one of two restricted digits, so it holds every other digit.
            remove_around(&[a, b], restricted);
            [a, b].into_iter().for_each(|set| remove_around(&[set], set.digits - restricted));
        }
        if !eliminations.is_empty() {
            let groups =
                [a, b].map(|set| position.collect_candidates(set.cells(position), set.digits));
            let pattern = Pattern::new(Reason::AlmostLocked { restricted }).groups(groups);
            search.report(pattern.into_eliminations(kind, eliminations))?;
        }
    }
    Ok(())
}

impl AlmostLockedSet {
    fn cells(&self, position: &Position) -> impl Iterator<Item = Cell> {
        bits(self.inside).map(|index| position.geometry.cells_of(self.unit)[index])
    }

    fn places(&self, position: &Position, digit: Digit) -> impl Iterator<Item = Cell> {
        let cell_mask = position.cell_mask(self.unit, digit) & self.inside;
        bits(cell_mask).map(|index| position.geometry.cells_of(self.unit)[index])
    }
}

/// The links of every pair of sets that eliminates something, and of few others. With a `split_index`,
/// a pair has one set from each side of that index.
fn find_candidate_links(
    position: &Position,
    sets: &[AlmostLockedSet],
    split_index: Option<usize>,
    search: &mut SearchContext,
) -> Result<Vec<Link>, Interrupt> {
    let geometry = position.geometry;
    let (mut option_sets, mut members) = (Vec::with_capacity(8 * sets.len()), Vec::new());
    let (mut filters, mut filter_starts) = (Vec::with_capacity(5 * sets.len()), vec![0]);
    for (index, set) in sets.iter().enumerate() {
        for digit in set.digits {
            let mut filter = DigitFilter { digit, held: 0, seen: 0 };
            members.clear();
            for cell in set.places(position, digit) {
                members.push(Candidate::new(cell, digit));
                filter.held |= 1 << (geometry.index(cell) % 128);
            }
            let mark_seen = |cell: usize, _| filter.seen |= 1 << (cell % 128);
            add_option_sets(position, (index, &members), false, &mut option_sets, mark_seen);
            filters.push(filter);
        }
        filter_starts.push(filters.len());
    }
    let filters_of = |option_set: &OptionSet| {
        &filters[filter_starts[option_set.owner]..filter_starts[option_set.owner + 1]]
    };

    let (mut links, mut seen_by_first) = (Vec::new(), vec![0; geometry.side]);
    for same_slot in
        SlotIndex::new(position, &option_sets).option_sets.chunk_by(|a, b| a.slot == b.slot)
    {
        search.spend()?;
        let linked = same_slot[0].slot % geometry.side;
        let split = split_index.map(|split_index| {
            same_slot.partition_point(|option_set| option_set.owner < split_index)
        });
        for (index, a) in same_slot[..split.unwrap_or(same_slot.len())].iter().enumerate() {
            filters_of(a).iter().for_each(|own| seen_by_first[own.digit.index()] = own.seen);
            seen_by_first[linked] = 0;
            // Another digit must be removed somewhere by both sets, or be restricted as well.
            let may_eliminate = |filter: &DigitFilter| {
                let seen = seen_by_first[filter.digit.index()];
                (filter.seen & seen != 0) | (filter.held & !seen == 0)
            };
            for b in same_slot[split.unwrap_or(index + 1)..].iter().filter(|b| a.mask & b.mask == 0)
            {
                if filters_of(b).iter().fold(false, |any, filter| any | may_eliminate(filter)) {
                    let size = sets[a.owner].size + sets[b.owner].size;
                    links.push(((size, a.owner as u32, b.owner as u32), linked as u8));
                }
            }
            filters_of(a).iter().for_each(|own| seen_by_first[own.digit.index()] = 0);
        }
    }
    links.sort_unstable();
    Ok(links)
}

/// Each almost locked set of these sizes, once.
fn collect_sets(
    position: &Position,
    sizes: RangeInclusive<usize>,
    search: &mut SearchContext,
) -> Result<Vec<AlmostLockedSet>, Interrupt> {
    let geometry = position.geometry;
    let mut buffer = vec![(0, 0); geometry.side];
    let (mut sets, mut cells) = (Vec::new(), Vec::new());
    for (unit, &empty) in geometry.units().zip(position.empty_cell_counts()) {
        search.spend()?;
        let members = geometry.cells_of(unit);
        // All the empty cells of a unit are locked, not almost.
        for size in sizes.clone().take_while(|&size| size < usize::from(empty)) {
            let slots = members.iter().map(|&cell| geometry.index(cell));
            let items = collect_narrow_slots(position, slots, size + 1, &mut buffer);
            for_each_narrow_subset(items, size, size + 1, &mut |inside, digits| {
                cells.clear();
                bits(inside).for_each(|index| cells.push(members[index]));
                if !has_at_most_bits(digits, size)
                    && geometry.find_common_units(&cells).next() == Some(unit)
                {
                    let digits = DigitSet::from_bits(digits);
                    sets.push(AlmostLockedSet { unit, inside, size: size as u8, digits });
                }
                Ok(())
            })?;
        }
    }
    Ok(sets)
}
