//! Locked candidates: a digit's places in one unit all lie in a second unit.

use crate::human::geometry::bits;
use crate::human::search::{SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason};
use crate::human::{Position, Requirement, Technique};

/// Pointing looks from boxes to lines, and claiming from lines to boxes.
pub(in crate::human) fn find(
    position: &Position,
    kind: Technique,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    let (rows, columns) = (geometry.shape.box_rows(), geometry.shape.box_columns());
    let block = geometry.cell_count();
    let slots = if kind == Technique::Pointing { 3 * block..4 * block } else { block..3 * block };
    // Which slots are narrow enough cannot be predicted, so they are picked out with no branch.
    for (chunk, counts) in position.counts(slots.clone()).chunks(64).enumerate() {
        let is_narrow = |&count: &u8| (2..=rows.max(columns)).contains(&usize::from(count));
        let narrow =
            counts.iter().rev().fold(0, |mask, count| mask << 1 | u64::from(is_narrow(count)));
        for slot in bits(narrow.into()).map(|index| slots.start + 64 * chunk + index) {
            let Requirement::Unit(unit, digit) = geometry.requirement(slot) else { continue };
            let (cell_mask, cells) = (position.mask(slot), geometry.cells_of(unit));
            let first = cells[cell_mask.trailing_zeros() as usize];
            let last = cells[cell_mask.ilog2() as usize];
            let [row, column, box_unit] = geometry.units_of(first);
            // Places are in reading order, so the first and last show whether they share a segment.
            let (cover, confined) = if kind == Technique::Claiming {
                (box_unit, geometry.box_of(last) == box_unit)
            } else {
                let in_row = first.row() == last.row();
                let in_column = cell_mask >> cell_mask.trailing_zeros() & !geometry.box_column == 0;
                (if in_row { row } else { column }, in_row | in_column)
            };
            if confined & (position.count(geometry.slot(cover, digit)) > position.count(slot)) {
                let places = |unit| position.options(Requirement::Unit(unit, digit));
                let pattern =
                    Pattern::new(Reason::Locked).units([unit, cover]).group(places(unit).collect());
                let eliminations =
                    places(cover).filter(|c| !geometry.holds(unit, c.cell)).collect();
                search.report(pattern.into_eliminations(kind, eliminations))?;
            }
        }
    }
    Ok(())
}
