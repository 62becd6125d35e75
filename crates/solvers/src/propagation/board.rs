//! Candidates with dirty-unit tracking and an undo trail.

use sudoku_core::{Candidates, DigitSet, Grid, Shape, Unit};

use super::Strength;
use super::matching::Matcher;
use crate::propagation::bit_set::BitSet;

/// A set of units: one word each for rows, columns and boxes.
#[derive(Clone, Copy, Debug, Default)]
struct UnitSet([u128; 3]);

impl UnitSet {
    fn add(&mut self, other: Self) {
        self.0 = std::array::from_fn(|kind| self.0[kind] | other.0[kind]);
    }

    fn is_empty(self) -> bool {
        self.0 == [0; 3]
    }
}

/// Units are numbered as [`Shape::unit_index`] does, and a failure names one by that number.
#[derive(Clone, Debug)]
pub(crate) struct Board<W> {
    shape: Shape,
    cells: Vec<W>,
    /// The cells of each unit in turn.
    members: Vec<u16>,
    /// Each cell's row, column and box.
    unit_indices: Vec<[u8; 3]>,
    /// Overwritten sets, oldest first. Nothing is recorded before the first [`save_checkpoint`](Self::save_checkpoint).
    trail: Option<Vec<(u16, W)>>,
    /// The units that each strength has yet to revise.
    dirty: [UnitSet; 3],
    segments: Vec<W>,
    matcher: Matcher<W>,
}

impl<W: BitSet> Board<W> {
    pub(crate) fn new(candidates: &Candidates) -> Self {
        let shape = candidates.shape();
        let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
        let mut members = vec![0; 3 * side * side];
        let mut unit_indices = Vec::with_capacity(side * side);
        for row in 0..side {
            let (band, y) = (row / height, row % height);
            for stack in 0..height {
                for x in 0..width {
                    let (column, block) = (stack * width + x, band * height + stack);
                    let cell = unit_indices.len() as u16;
                    members[row * side + column] = cell;
                    members[(side + column) * side + row] = cell;
                    members[(2 * side + block) * side + y * width + x] = cell;
                    unit_indices.push([row as u8, column as u8, block as u8]);
                }
            }
        }
        Self {
            shape,
            cells: candidates.sets().iter().map(|set| W::narrow(set.bits())).collect(),
            members,
            unit_indices,
            trail: None,
            dirty: [UnitSet([shape.digits().bits(); 3]), UnitSet::default(), UnitSet::default()],
            segments: Vec::new(),
            matcher: Matcher::new(),
        }
    }

    pub(crate) fn cells(&self) -> &[W] {
        &self.cells
    }

    pub(crate) fn units_of(&self, cell: usize) -> [usize; 3] {
        let side = self.shape.side();
        std::array::from_fn(|kind| kind * side + usize::from(self.unit_indices[cell][kind]))
    }

    pub(super) fn unit(&self, number: usize) -> Unit {
        let side = self.shape.side();
        [Unit::Row, Unit::Column, Unit::Box][number / side]((number % side) as u8)
    }

    pub(super) fn to_candidates(&self) -> Candidates {
        let sets = self.cells.iter().map(|set| DigitSet::from_bits(set.widen())).collect();
        Candidates::from_sets(self.shape, sets).expect("candidates were only removed")
    }

    /// The grid of a board on which each cell has one candidate.
    pub(crate) fn to_solution(&self) -> Grid {
        let values: Vec<u8> = self.cells.iter().map(|set| set.first() as u8 + 1).collect();
        Grid::from_values(self.shape, &values).expect("candidates were only removed")
    }

    /// A point to which [`restore_checkpoint`](Self::restore_checkpoint) can return. The board must be at a fixed point.
    pub(crate) fn save_checkpoint(&mut self) -> usize {
        self.trail.get_or_insert_default().len()
    }

    pub(crate) fn restore_checkpoint(&mut self, checkpoint: usize) {
        for (cell, set) in self.trail.get_or_insert_default().drain(checkpoint..).rev() {
            self.cells[usize::from(cell)] = set;
        }
        self.dirty = Default::default();
    }

    /// Makes the next [`propagate`](Self::propagate) revise every unit.
    pub(crate) fn invalidate_all(&mut self) {
        self.dirty[0] = UnitSet([self.shape.digits().bits(); 3]);
    }

    /// Removes from `cell` every candidate that is not in `keep`.
    #[inline]
    pub(crate) fn restrict(&mut self, cell: usize, keep: W) {
        let old = self.cells[cell];
        if old & keep != old {
            self.cells[cell] = old & keep;
            if let Some(trail) = &mut self.trail {
                trail.push((cell as u16, old));
            }
            self.dirty[0]
                .add(UnitSet(self.unit_indices[cell].map(|index| W::bit(index.into()).widen())));
        }
    }

    /// Runs to a fixed point, always using the cheapest deduction that has a dirty unit.
    pub(crate) fn propagate(&mut self, strength: Strength) -> Result<(), usize> {
        loop {
            if !self.dirty[0].is_empty() {
                self.dirty[1].add(self.dirty[0]);
                self.dirty[2].add(self.dirty[0]);
                self.revise_dirty_units(0, Self::propagate_singles)?;
            } else if strength >= Strength::LockedCandidates && !self.dirty[1].is_empty() {
                self.propagate_locked_candidates()?;
            } else if strength >= Strength::Matching && !self.dirty[2].is_empty() {
                self.revise_dirty_units(2, Self::propagate_matching)?;
            } else {
                return Ok(());
            }
        }
    }

    fn revise_dirty_units(
        &mut self,
        level: usize,
        revise: impl Fn(&mut Self, usize) -> Option<()>,
    ) -> Result<(), usize> {
        let dirty = self.dirty[level];
        for (kind, units) in dirty.0.into_iter().enumerate() {
            for index in W::narrow(units).members() {
                self.dirty[level].0[kind] &= !W::bit(index).widen();
                let unit = kind * self.shape.side() + index;
                revise(self, unit).ok_or(unit)?;
            }
        }
        Ok(())
    }

    fn propagate_singles(&mut self, unit: usize) -> Option<()> {
        let side = self.shape.side();
        let [mut placed, mut duplicates, mut once, mut twice, mut open] = [W::EMPTY; 5];
        let mut has_empty_cell = false;
        for &cell in &self.members[unit * side..][..side] {
            let set = self.cells[usize::from(cell)];
            let single = if set.has_several() { W::EMPTY } else { set };
            has_empty_cell |= set.is_empty();
            duplicates |= placed & single;
            placed |= single;
            open |= set & !single;
            twice |= once & set;
            once |= set;
        }
        if has_empty_cell || !duplicates.is_empty() || once != W::narrow(self.shape.digits().bits())
        {
            return None;
        }
        let hidden = open & !twice;
        if (open & placed | hidden).is_empty() {
            return Some(());
        }
        for member in unit * side..(unit + 1) * side {
            let cell = usize::from(self.members[member]);
            let set = self.cells[cell];
            if (set & hidden).has_several() {
                return None;
            } else if !(set & hidden).is_empty() {
                self.restrict(cell, hidden);
            } else if set.has_several() {
                self.restrict(cell, !placed);
            }
        }
        Some(())
    }

    fn propagate_locked_candidates(&mut self) -> Result<(), usize> {
        let UnitSet([rows, columns, _]) = std::mem::take(&mut self.dirty[1]);
        let (side, height, width) =
            (self.shape.side(), self.shape.box_rows(), self.shape.box_columns());
        for (dirty, first_unit, lines, length) in
            [(rows, 0, height, width), (columns, side, width, height)]
        {
            for first in (0..side).step_by(lines) {
                if dirty >> first & ((1 << lines) - 1) != 0 {
                    self.propagate_chute(first_unit + first, lines, length)?;
                }
            }
        }
        Ok(())
    }

    /// Locked candidates in one band or stack. It has `lines` lines, from unit `first` on, and as
    /// many boxes, which cut each line into segments of `length` cells.
    fn propagate_chute(&mut self, first: usize, lines: usize, length: usize) -> Result<(), usize> {
        let start = first * self.shape.side();
        let mut scratch = std::mem::take(&mut self.segments);
        scratch.clear();
        let cells = self.members[start..][..lines * lines * length].chunks_exact(length);
        scratch.extend(cells.map(|segment| {
            segment.iter().fold(W::EMPTY, |all, &cell| all | self.cells[usize::from(cell)])
        }));
        scratch.resize(lines * (lines + 4), W::EMPTY);
        let (segments, rest) = scratch.split_at_mut(lines * lines);
        let (repeated, locked) = rest.split_at_mut(2 * lines);
        // In both tables, lines come first and boxes after them.
        let pairs = || (0..lines).flat_map(|line| (0..lines).map(move |block| (line, block)));
        for (line, block) in pairs() {
            for unit in [line, lines + block] {
                repeated[unit] |= locked[unit] & segments[line * lines + block];
                locked[unit] |= segments[line * lines + block];
            }
        }
        locked.fill(W::EMPTY);
        for (line, block) in pairs() {
            let set = segments[line * lines + block];
            let (pointing, claiming) = (set & !repeated[lines + block], set & !repeated[line]);
            if !(locked[line] & pointing | locked[lines + block] & claiming).is_empty() {
                self.segments = scratch;
                return Err(first + line);
            }
            locked[line] |= pointing;
            locked[lines + block] |= claiming;
        }
        for (line, block) in pairs() {
            let set = segments[line * lines + block];
            let removed = set
                & (locked[line] & repeated[lines + block] | locked[lines + block] & repeated[line]);
            if !removed.is_empty() {
                let segment = start + (line * lines + block) * length;
                for member in segment..segment + length {
                    self.restrict(self.members[member].into(), !removed);
                }
            }
        }
        self.segments = scratch;
        Ok(())
    }

    fn propagate_matching(&mut self, unit: usize) -> Option<()> {
        let side = self.shape.side();
        let cells = self.members[unit * side..][..side].iter();
        if self.matcher.filter(cells.map(|&cell| self.cells[usize::from(cell)]))? {
            for index in 0..side {
                self.restrict(
                    self.members[unit * side + index].into(),
                    self.matcher.candidates(index),
                );
            }
        }
        Some(())
    }
}
