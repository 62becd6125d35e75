//! Fish: in `size` parallel base lines, a digit's places lie in `size` crossing cover lines,
//! apart from any fins, which lie in one box.

use sudoku_core::{Digit, Unit};

use super::subsets::{OwnedMask, collect_narrow_slots, for_each_narrow_subset};
use crate::human::geometry::{bits, has_at_most_bits, make_bit_run};
use crate::human::search::{SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason};
use crate::human::{Candidate, Position, Technique};

/// One digit's places, seen with rows or with columns as the base lines.
#[derive(Clone, Copy)]
struct DigitLineView<'a> {
    position: &'a Position,
    digit: Digit,
    by_rows: bool,
}

impl<'a> DigitLineView<'a> {
    fn all(position: &'a Position) -> impl Iterator<Item = Self> {
        let digits = position.shape().digits().iter();
        digits.flat_map(move |digit| [true, false].map(|by_rows| Self { position, digit, by_rows }))
    }

    fn line(self, index: usize) -> Unit {
        if self.by_rows { Unit::Row(index as u8) } else { Unit::Column(index as u8) }
    }

    fn transpose(self) -> Self {
        Self { by_rows: !self.by_rows, ..self }
    }

    /// The crossing lines in which any of `lines` has a place.
    fn find_crossing_lines(self, lines: u128) -> u128 {
        bits(lines).fold(0, |all, line| all | self.position.cell_mask(self.line(line), self.digit))
    }

    /// The candidates where `lines` meet `crossings`.
    fn collect_candidates(self, lines: u128, crossings: u128) -> Vec<Candidate> {
        let in_line = |unit: Unit| {
            let cells = self.position.geometry.cells_of(unit);
            bits(self.position.cell_mask(unit, self.digit) & crossings)
                .map(move |index| Candidate::new(cells[index], self.digit))
        };
        bits(lines).map(|line| self.line(line)).flat_map(in_line).collect()
    }

    fn to_pattern(self, base: u128, cover: u128) -> Pattern {
        let covers = bits(cover).map(|line| self.transpose().line(line));
        Pattern::new(Reason::Fish { base: base.count_ones() as usize })
            .units(bits(base).map(|line| self.line(line)).chain(covers))
            .group(self.collect_candidates(base, cover))
    }
}

pub(in crate::human) fn find_basic(
    position: &Position,
    kind: Technique,
    size: usize,
    search: &mut SearchContext,
) -> SearchResult {
    let geometry = position.geometry;
    let mut buffer = vec![(0, 0); geometry.side];
    let create_size_filter = search
        .create_size_filter(size, [Technique::XWing, Technique::Swordfish, Technique::Jellyfish]);
    for view in DigitLineView::all(position) {
        let first = geometry.slot(view.line(0), view.digit);
        let slots = (0..geometry.side).map(|line| first + line * geometry.side);
        if !create_size_filter(slots.clone().filter(|&slot| position.mask(slot) != 0).count()) {
            continue;
        }
        let items = collect_narrow_slots(position, slots, size, &mut buffer);
        for_each_narrow_subset(items, size, size, &mut |base, cover| {
            let others = view.transpose().find_crossing_lines(cover) & !base;
            if others == 0 {
                return Ok(());
            }
            search.report(
                view.to_pattern(base, cover)
                    .into_eliminations(kind, view.collect_candidates(others, cover)),
            )
        })?;
    }
    Ok(())
}

/// Finned fish, sashimi included: every base line needs only one place in the cover.
pub(in crate::human) fn find_finned(
    position: &Position,
    kind: Technique,
    size: usize,
    search: &mut SearchContext,
) -> SearchResult {
    let (shape, side) = (position.shape(), position.geometry.side);
    let mut items = Vec::new();
    for view in DigitLineView::all(position) {
        search.spend()?;
        let (band_height, stack_width) = match view.by_rows {
            true => (shape.box_rows(), shape.box_columns()),
            false => (shape.box_columns(), shape.box_rows()),
        };
        let lines: Vec<OwnedMask> = (0..side)
            .map(|line| (line, view.find_crossing_lines(1 << line)))
            .filter(|&(_, cell_mask)| {
                !has_at_most_bits(cell_mask, 1) && has_at_most_bits(cell_mask, size + stack_width)
            })
            .collect();
        if lines.len() < size {
            continue;
        }
        for band in (0..side).step_by(band_height).map(|start| make_bit_run(start, band_height)) {
            for stack in
                (0..side).step_by(stack_width).map(|start| make_bit_run(start, stack_width))
            {
                // The box needs one line for the fin and another for the elimination.
                if has_at_most_bits(view.transpose().find_crossing_lines(stack) & band, 1) {
                    continue;
                }
                let outside_box = |&(line, cell_mask): &OwnedMask| {
                    (line, if band >> line & 1 == 1 { cell_mask & !stack } else { cell_mask })
                };
                items.clear();
                items.extend(
                    lines.iter().map(outside_box).filter(|item| has_at_most_bits(item.1, size)),
                );
                for_each_narrow_subset(&items, size, size, &mut |base, needed| {
                    complete_cover(view, kind, [base, needed], [band, stack], search)
                })?;
            }
        }
    }
    Ok(())
}

/// Completes the `needed` cover lines in each way that leaves fins in the box `band × stack`.
fn complete_cover(
    view: DigitLineView,
    kind: Technique,
    [base, needed]: [u128; 2],
    [band, stack]: [u128; 2],
    search: &mut SearchContext,
) -> SearchResult {
    let optional_lines = view.find_crossing_lines(base & band) & !needed;
    let missing = (base.count_ones() - needed.count_ones()) as usize;
    if has_at_most_bits(optional_lines, missing) {
        return Ok(());
    }
    let choices: Vec<OwnedMask> = bits(optional_lines).map(|line| (line, 0)).collect();
    for_each_narrow_subset(&choices, missing, 0, &mut |extra, _| {
        let cover = needed | extra;
        let eliminations = view.collect_candidates(band & !base, cover & stack);
        if eliminations.is_empty()
            || bits(base).any(|line| view.find_crossing_lines(1 << line) & cover == 0)
        {
            return Ok(());
        }
        let pattern = view.to_pattern(base, cover).group(view.collect_candidates(base, !cover));
        search.report(pattern.into_eliminations(kind, eliminations))
    })
}
