//! The strong and weak links of a position.
//!
//! A strong link joins two nodes of which at least one is true, and a weak link two of which at
//! most one is.

use sudoku_core::Unit;

use super::weak_links::{SlotIndex, add_option_sets};
use crate::human::geometry::{bits, digit, has_at_most_bits, make_bit_run};
use crate::human::{Candidate, Position, Requirement, Technique};

/// A list for each end, all in one vector.
pub(super) struct Lists<T> {
    items: Vec<T>,
    starts: Vec<usize>,
}

impl<T> Lists<T> {
    fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { items: Vec::with_capacity(items), starts }
    }

    /// Makes a list of the items added since the last one.
    fn finish_list(&mut self) {
        self.starts.push(self.items.len());
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn of(&self, end: usize) -> &[T] {
        &self.items[self.starts[end]..self.starts[end + 1]]
    }
}

/// The ends of every strong link. Ends `e` and `e ^ 1` belong to one link.
pub(super) struct Links {
    /// The candidates of each end.
    pub(super) nodes: Lists<Candidate>,
    /// The ends that are true if an end is: the far ends of those weakly linked to it.
    pub(super) implied: Lists<u32>,
    /// The candidates that are false if an end is true, as `cell × side + digit`. Some come twice.
    pub(super) excluded: Lists<u32>,
}

impl Links {
    /// The links that chains of this kind may use.
    pub(super) fn new(position: &Position, kind: Technique) -> Self {
        let geometry = position.geometry;
        let in_cells = !matches!(kind, Technique::XChain | Technique::GroupedXChain);
        let in_units = kind != Technique::XyChain;
        let first = if in_cells { 0 } else { geometry.cell_count() };
        let last = if in_units { geometry.slot_count() } else { geometry.cell_count() };

        let mut nodes = Lists::with_capacity(256, 256);
        let mut link = |requirement, ends: [u128; 2]| {
            for mask in ends {
                bits(mask).for_each(|bit| nodes.items.push(geometry.option(requirement, bit)));
                nodes.finish_list();
            }
        };
        for slot in position.slots_with(2, first..last) {
            let mask = position.mask(slot);
            link(geometry.requirement(slot), [mask & (mask - 1), 1 << mask.trailing_zeros()]);
        }
        if matches!(kind, Technique::GroupedXChain | Technique::GroupedAic) {
            find_grouped_links(position, link);
        }
        Self::add_weak_links(position, nodes, in_cells && in_units)
    }

    /// Two ends are weakly linked if they are different options of one slot.
    fn add_weak_links(position: &Position, nodes: Lists<Candidate>, in_cells: bool) -> Self {
        let (ends, side) = (nodes.len(), position.geometry.side);
        let mut option_sets = Vec::with_capacity(4 * ends);
        let mut excluded = Lists::with_capacity(ends, 12 * ends);
        for end in 0..ends {
            let exclude = |cell, digit| excluded.items.push((cell * side + digit) as u32);
            add_option_sets(position, (end, nodes.of(end)), in_cells, &mut option_sets, exclude);
            excluded.finish_list();
        }

        let slot_index = SlotIndex::new(position, &option_sets);
        let mut implied = Lists::with_capacity(ends, 12 * ends);
        for own in option_sets.chunk_by(|a, b| a.owner == b.owner) {
            for option_set in own {
                for other in slot_index.of(option_set.slot) {
                    // An unconditional push with a conditional truncation avoids an unpredictable
                    // branch.
                    let (head, length) = (other.owner ^ 1, implied.items.len());
                    let is_linked =
                        (other.mask & option_set.mask == 0) & (head != option_set.owner);
                    implied.items.push(head as u32);
                    implied.items.truncate(length + usize::from(is_linked));
                }
            }
            implied.finish_list();
        }
        Self { nodes, implied, excluded }
    }
}

/// Links two segments that between them hold every place of a digit that has three or more. A
/// segment is where a box meets a line.
fn find_grouped_links(position: &Position, mut link: impl FnMut(Requirement, [u128; 2])) {
    let geometry = position.geometry;
    let (rows, columns) = (geometry.shape.box_rows(), geometry.shape.box_columns());
    let runs =
        |width| (0..geometry.side).step_by(width).map(move |index| make_bit_run(index, width));
    let (in_rows, in_columns): (Vec<_>, Vec<_>) = (runs(columns).collect(), runs(rows).collect());
    let in_boxes: Vec<_> =
        runs(columns).chain((0..columns).map(|column| geometry.box_column << column)).collect();
    let mut parts = Vec::new();
    for unit in geometry.units() {
        let segments = match unit {
            Unit::Row(_) => &in_rows,
            Unit::Column(_) => &in_columns,
            Unit::Box(_) => &in_boxes,
        };
        for digit in (0..geometry.side).map(digit) {
            let cell_mask = position.cell_mask(unit, digit);
            if has_at_most_bits(cell_mask, 2) {
                continue;
            }
            parts.clear();
            parts.extend(segments.iter().map(|segment| segment & cell_mask));
            parts.retain(|&part| part != 0 && part != cell_mask);
            parts.sort_unstable();
            parts.dedup();
            for (index, &a) in parts.iter().enumerate() {
                for &b in parts[index + 1..].iter().filter(|&&b| a | b == cell_mask) {
                    link(Requirement::Unit(unit, digit), [a, b]);
                }
            }
        }
    }
}
