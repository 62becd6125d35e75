//! Steps that fill a cell because one requirement has one option left.

use sudoku_core::Unit;

use crate::human::geometry::Slot;
use crate::human::search::{SearchContext, SearchResult};
use crate::human::{Candidate, Position, Requirement, Step, Technique};

/// A placement, and the unit in which it is a single unless it is a naked one.
pub(in crate::human) type Single = (Candidate, Option<Unit>);

pub(in crate::human) fn find(
    position: &Position,
    kind: Technique,
    search: &mut SearchContext,
) -> SearchResult {
    for_each_single(position, kind, |(placed, unit)| {
        search.report(Step::single(kind, placed, unit))
    })
}

#[inline(always)]
pub(in crate::human) fn find_first(position: &Position, kind: Technique) -> Option<Single> {
    for_each_single(position, kind, Err).err()
}

/// Visits the singles of one kind until `visit` fails.
#[inline(always)]
fn for_each_single<E>(
    position: &Position,
    kind: Technique,
    mut visit: impl FnMut(Single) -> Result<(), E>,
) -> Result<(), E> {
    let geometry = position.geometry;
    let block = geometry.cell_count();
    let slots = match kind {
        Technique::NakedSingle => 0..block,
        Technique::HiddenSingleInLine => block..3 * block,
        Technique::HiddenSingleInBox => 3 * block..4 * block,
        _ => {
            for unit in memchr::memchr_iter(1, position.empty_cell_counts())
                .map(|index| geometry.unit(index))
            {
                for &cell in geometry.cells_of(unit) {
                    if let Some(digit) = position.digits(cell).first() {
                        visit((Candidate::new(cell, digit), Some(unit)))?;
                    }
                }
            }
            return Ok(());
        }
    };
    for slot in position.slots_with(1, slots) {
        visit(match get_only_option(position, slot) {
            (Requirement::Cell(_), placed) => (placed, None),
            (Requirement::Unit(unit, _), placed) => (placed, Some(unit)),
        })?;
    }
    Ok(())
}

/// What a slot with one option requires, and that option.
#[inline]
pub(in crate::human) fn get_only_option(
    position: &Position,
    slot: Slot,
) -> (Requirement, Candidate) {
    let requirement = position.geometry.requirement(slot);
    let bit = position.mask(slot).trailing_zeros() as usize;
    (requirement, position.geometry.option(requirement, bit))
}
