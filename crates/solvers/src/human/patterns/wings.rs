//! Small patterns that prove a digit to be in one of a few cells, which removes it from whatever
//! sees them all.

use sudoku_core::{Cell, Digit, DigitSet, Unit};

use crate::human::geometry::Slot;
use crate::human::search::{SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason};
use crate::human::{Candidate, Position, Requirement, Technique};

/// The two places of a digit in a unit, if it has exactly two.
pub(super) fn find_conjugate_pair(
    position: &Position,
    unit: Unit,
    digit: Digit,
) -> Option<[Cell; 2]> {
    if position.count(position.geometry.slot(unit, digit)) != 2 {
        return None;
    }
    let mut places = position.places(unit, digit);
    Some([places.next()?, places.next()?])
}

/// The cells that have exactly `count` candidates, with those candidates.
pub(super) fn find_cells_with_count(position: &Position, count: u8) -> Vec<(Cell, DigitSet)> {
    let cells = position.geometry.cells();
    let entry = |slot: Slot| (cells[slot], position.digits(cells[slot]));
    let mut found = Vec::with_capacity(position.empty_cells());
    found.extend(position.slots_with(count, 0..cells.len()).map(entry));
    found
}

/// Skyscrapers and two-string kites: two lines with two places each, one end of each in one unit.
pub(in crate::human) fn find_turbot_fish(
    position: &Position,
    kind: Technique,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    let mut lines = Vec::new();
    for digit in position.shape().digits() {
        let units = geometry.units().take(2 * geometry.side);
        lines.clear();
        lines.extend(
            units.filter_map(|unit| Some((unit, find_conjugate_pair(position, unit, digit)?))),
        );
        for (index, &(first, [a, b])) in lines.iter().enumerate() {
            for &(second, [c, d]) in &lines[index + 1..] {
                let parallel = matches!(first, Unit::Row(_)) == matches!(second, Unit::Row(_));
                if parallel != (kind == Technique::Skyscraper)
                    || [a, b].iter().any(|&e| e == c || e == d)
                {
                    continue;
                }
                let aligned = |p: Cell, q: Cell| p.row() == q.row() || p.column() == q.column();
                for chain in [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]] {
                    let [start, near, far, end] = chain;
                    let joined = match parallel {
                        true => aligned(near, far) && !aligned(start, end),
                        false => geometry.box_of(near) == geometry.box_of(far),
                    };
                    if joined {
                        let nodes = chain.map(|cell| vec![Candidate::new(cell, digit)]);
                        let pattern = || {
                            Pattern::new(Reason::TurbotFish).units([first, second]).groups(nodes)
                        };
                        report_common_peers(position, kind, digit, &[start, end], pattern, search)?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// XY-wings, whose pivot has two candidates, and XYZ-wings, whose pivot has three.
pub(in crate::human) fn find_pivot_wings(
    position: &Position,
    kind: Technique,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    let pairs = find_cells_with_count(position, 2);
    let triples = (kind == Technique::XyzWing).then(|| find_cells_with_count(position, 3));
    let mut buffer = pairs.clone();
    for &(pivot, pivot_digits) in triples.as_ref().unwrap_or(&pairs) {
        let fits = |set: DigitSet| match triples {
            Some(_) => (set - pivot_digits).is_empty(),
            None => !(set & pivot_digits).is_empty() & (set != pivot_digits),
        };
        // An unconditional write with a conditional increment avoids an unpredictable branch.
        let mut found = 0;
        for &(cell, set) in &pairs {
            buffer[found] = (cell, set);
            found += usize::from(fits(set) & geometry.sees(cell, pivot));
        }
        let pincers = &buffer[..found];
        for (index, &(a, left)) in pincers.iter().enumerate() {
            for &(b, right) in &pincers[index + 1..] {
                let Some(digit) = (left & right).single() else { continue };
                if (left | right) != pivot_digits | digit.into() {
                    continue;
                }
                let marks = |cell| position.options(Requirement::Cell(cell)).collect();
                let pattern = || Pattern::new(Reason::Wing).groups([pivot, a, b].map(marks));
                let holders = &[a, b, pivot][..2 + usize::from(triples.is_some())];
                report_common_peers(position, kind, digit, holders, pattern, search)?;
            }
        }
    }
    Ok(())
}

/// Two cells with the same two candidates, which between them see both places that some unit has
/// for one of those digits.
pub(in crate::human) fn find_w_wings(
    position: &Position,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    let pairs = find_cells_with_count(position, 2);
    for (index, &(a, set)) in pairs.iter().enumerate() {
        let matching_cells =
            pairs[index + 1..].iter().filter(|&&(b, other)| other == set && !geometry.sees(a, b));
        for &(b, _) in matching_cells {
            for (link, digit) in set.iter().filter_map(|d| Some((d, (set - d.into()).first()?))) {
                if position.find_common_peers(digit, &[a, b]).next().is_none() {
                    continue;
                }
                let strong_link = geometry.units().find_map(|unit| {
                    let [c, d] = find_conjugate_pair(position, unit, link)?;
                    let joins = |&[c, d]: &[Cell; 2]| geometry.sees(a, c) && geometry.sees(b, d);
                    Some((unit, [[c, d], [d, c]].into_iter().find(joins)?))
                });
                let Some((unit, [c, d])) = strong_link else { continue };
                let nodes = [(a, digit), (a, link), (c, link), (d, link), (b, link), (b, digit)];
                let nodes = nodes.map(|(cell, digit)| vec![Candidate::new(cell, digit)]);
                let pattern = || Pattern::new(Reason::WWing).units([unit]).groups(nodes);
                report_common_peers(position, Technique::WWing, digit, &[a, b], pattern, search)?;
            }
        }
    }
    Ok(())
}

/// Reports a pattern that puts `digit` in one of `holders`, if that eliminates anything.
fn report_common_peers(
    position: &Position,
    kind: Technique,
    digit: Digit,
    holders: &[Cell],
    pattern: impl FnOnce() -> Pattern,
    search: &mut SearchContext,
) -> SearchResult {
    let eliminations: Vec<_> = position.find_common_peers(digit, holders).collect();
    if eliminations.is_empty() {
        return Ok(());
    }
    search.report(pattern().into_eliminations(kind, eliminations))
}
