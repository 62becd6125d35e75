//! Techniques that avoid a deadly pattern: one that would give the position a second solution.
//! None reports a step until the position is proved to have exactly one.

use sudoku_core::{Cell, DigitSet, Unit};

use super::subsets::{OwnedMask, for_each_narrow_subset};
use super::wings::{find_cells_with_count, find_conjugate_pair};
use crate::human::geometry::{bits, has_at_most_bits};
use crate::human::search::{SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason, RectangleType};
use crate::human::{Candidate, Position, Technique};

/// The most cells that a naked subset in a rectangle of type 3 takes, besides the two corners.
const MAX_SUBSET_CELLS: usize = 3;

/// Four cells in two rows, two columns and two boxes, each of which may hold both digits of `pair`.
struct Rectangle<'a> {
    position: &'a Position,
    /// Corners `i` and `3 - i` are opposite.
    corners: [Cell; 4],
    pair: DigitSet,
}

pub(in crate::human) fn find_rectangles(
    position: &Position,
    kind: Technique,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    for (corner, pair) in find_cells_with_count(position, 2) {
        let [row, column, box_unit] = geometry.units_of(corner);
        let holding_both = |unit| {
            let cell_mask = pair
                .iter()
                .fold(!0, |cell_mask, digit| cell_mask & position.cell_mask(unit, digit));
            bits(cell_mask)
                .map(move |index| geometry.cells_of(unit)[index])
                .filter(|&cell| cell != corner)
        };
        for across in holding_both(row) {
            for down in holding_both(column) {
                let opposite = Cell::new(down.row(), across.column());
                let corners = [corner, across, down, opposite];
                let two_boxes = geometry.holds(box_unit, across) != geometry.holds(box_unit, down);
                if !two_boxes || !(pair - position.digits(opposite)).is_empty() {
                    continue;
                }
                let rectangle = Rectangle { position, corners, pair };
                if kind == Technique::HiddenRectangle {
                    rectangle.find_hidden(search)?;
                } else if corners.iter().all(|&c| c >= corner || position.digits(c) != pair) {
                    rectangle.find_unique(search)?;
                }
            }
        }
    }
    Ok(())
}

impl Rectangle<'_> {
    fn find_unique(&self, search: &mut SearchContext) -> SearchResult {
        let Self { position, corners, pair } = *self;
        let mut roof = corners.to_vec();
        roof.retain(|&cell| position.digits(cell) != pair);
        let extras = roof.iter().fold(DigitSet::EMPTY, |all, &c| all | position.digits(c)) - pair;
        if let [only] = roof[..] {
            return self.report(
                RectangleType::Corner,
                None,
                Vec::new(),
                position.collect_candidates([only], pair),
                search,
            );
        }
        if let Some(extra) = extras.single() {
            let eliminations = position.find_common_peers(extra, &roof).collect();
            self.report(
                RectangleType::Digit,
                None,
                position.collect_candidates(roof.clone(), extras),
                eliminations,
                search,
            )?;
        }
        let [a, b] = roof[..] else { return Ok(()) };
        for unit in position.geometry.find_common_units(&roof) {
            for digit in
                pair.iter().filter(|&digit| find_conjugate_pair(position, unit, digit).is_some())
            {
                let eliminations = position.collect_candidates([a, b], pair - digit.into());
                let confined = position.collect_candidates([a, b], digit.into());
                self.report(RectangleType::Confined, Some(unit), confined, eliminations, search)?;
            }
            self.find_subsets(unit, [a, b], extras, search)?;
        }
        Ok(())
    }

    /// Type 3: one of the two roof cells holds an extra digit, so together they act as one cell.
    fn find_subsets(
        &self,
        unit: Unit,
        roof: [Cell; 2],
        extras: DigitSet,
        search: &mut SearchContext,
    ) -> SearchResult {
        let position = self.position;
        let cells = position.geometry.cells_of(unit);
        let others = cells.iter().enumerate().filter(|(_, cell)| !roof.contains(cell));
        let others = others.filter(|&(_, &cell)| !position.digits(cell).is_empty());
        let items: Vec<OwnedMask> =
            others.map(|(index, &c)| (index, (position.digits(c) | extras).bits())).collect();
        for size in 1..=MAX_SUBSET_CELLS {
            for_each_narrow_subset(&items, size, size + 1, &mut |subset_cells, digits| {
                if has_at_most_bits(digits, size) {
                    return Ok(());
                }
                let digits = DigitSet::from_bits(digits);
                let rest = items.iter().filter(|item| subset_cells >> item.0 & 1 == 0);
                let eliminations =
                    position.collect_candidates(rest.map(|item| cells[item.0]), digits);
                if eliminations.is_empty() {
                    return Ok(());
                }
                let mut subset = position.collect_candidates(roof, extras);
                subset.extend(
                    position
                        .collect_candidates(bits(subset_cells).map(|index| cells[index]), digits),
                );
                self.report(RectangleType::Subset, Some(unit), subset, eliminations, search)
            })?;
        }
        Ok(())
    }

    /// Opposite the two-candidate corner, both lines confine one digit to the rectangle.
    fn find_hidden(&self, search: &mut SearchContext) -> SearchResult {
        let Self { position, corners, pair } = *self;
        let [row, column, _] = position.geometry.units_of(corners[3]);
        for digit in pair {
            if [row, column]
                .iter()
                .all(|&line| find_conjugate_pair(position, line, digit).is_some())
            {
                let confined =
                    position.collect_candidates(corners[1..].iter().copied(), digit.into());
                let eliminations = position.collect_candidates([corners[3]], pair - digit.into());
                self.report(RectangleType::Hidden, [row, column], confined, eliminations, search)?;
            }
        }
        Ok(())
    }

    fn report(
        &self,
        rectangle_type: RectangleType,
        units: impl IntoIterator<Item = Unit>,
        second_group: Vec<Candidate>,
        eliminations: Vec<Candidate>,
        search: &mut SearchContext,
    ) -> SearchResult {
        if eliminations.is_empty() || !search.is_unique(self.position)? {
            return Ok(());
        }
        let kind = match rectangle_type {
            RectangleType::Hidden => Technique::HiddenRectangle,
            _ => Technique::UniqueRectangle,
        };
        let groups = [self.position.collect_candidates(self.corners, self.pair), second_group];
        let groups = groups.into_iter().filter(|group| !group.is_empty());
        let pattern = Pattern::new(Reason::Rectangle(rectangle_type)).units(units).groups(groups);
        search.report(pattern.into_eliminations(kind, eliminations))
    }
}

/// Without one candidate, every open requirement would have exactly two options.
pub(in crate::human) fn find_bug_plus_one(
    position: &Position,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    let slots = 0..geometry.slot_count();
    // There are four open slots for each empty cell, and the extra candidate is in four of them.
    if position.slots_with(2, slots).count() + 4 != 4 * position.empty_cells() {
        return Ok(());
    }
    let [(cell, digits)] = find_cells_with_count(position, 3)[..] else { return Ok(()) };
    let is_extra = |digit: &sudoku_core::Digit| {
        geometry.slots(cell, digit.index()).iter().all(|&(slot, _)| position.count(slot) == 3)
    };
    let Some(digit) = digits.iter().find(is_extra) else { return Ok(()) };
    if !search.is_unique(position)? {
        return Ok(());
    }
    let pattern =
        Pattern::new(Reason::BugPlusOne).group(position.collect_candidates([cell], digits));
    search.report(pattern.into_placement(Technique::BugPlusOne, Candidate::new(cell, digit)))
}
