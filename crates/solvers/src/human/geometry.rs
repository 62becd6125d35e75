//! Lookup tables, so that the techniques need no division.

use std::sync::OnceLock;

use sudoku_core::{Cell, Digit, Shape, Unit};

use super::{Candidate, Requirement};

/// A [`Requirement`] as an index. For side `n`, slots come in four blocks of `n²`:
///
/// ```text
/// block  slot in the block   bit `i` of the slot's mask
/// 0      row·n + column      the cell may hold digit `i`
/// 1      row·n + digit       the digit may go in column `i` of the row
/// 2      column·n + digit    the digit may go in row `i` of the column
/// 3      box·n + digit       the digit may go in cell `i` of the box
/// ```
pub(super) type Slot = usize;

/// One shape's tables, built on first use and then shared. A loop that writes to memory takes a
/// copy, which the compiler can keep in registers.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub(super) shape: Shape,
    pub(super) side: usize,
    /// The first column of a box, as a mask over the box's cells.
    pub(super) box_column: u128,
    /// For each cell, its box and its index in that box.
    box_positions: &'static [[u8; 2]],
    /// The cells of each row, then of each column, then of each box.
    members: &'static [Cell],
}

impl Geometry {
    pub(super) fn of(shape: Shape) -> &'static Self {
        const MAX_BOX_SIDE: usize = Shape::MAX_SIDE / 2;
        type ByColumns = Box<[OnceLock<Geometry>]>;
        static BY_ROWS: [OnceLock<ByColumns>; MAX_BOX_SIDE + 1] = [const { OnceLock::new() }; _];
        let by_columns = BY_ROWS[shape.box_rows()]
            .get_or_init(|| (0..=MAX_BOX_SIDE).map(|_| OnceLock::new()).collect());
        by_columns[shape.box_columns()].get_or_init(|| Self::build(shape))
    }

    fn build(shape: Shape) -> Self {
        let (rows, columns) = (shape.box_rows(), shape.box_columns());
        let box_unit = |cell: Cell| {
            let position = cell.row() % rows * columns + cell.column() % columns;
            [shape.box_of(cell).index() as u8, position as u8]
        };
        Self {
            shape,
            side: shape.side(),
            box_column: (0..rows).fold(0, |mask, row| mask | 1 << (row * columns)),
            box_positions: Vec::from_iter(shape.cells().map(box_unit)).leak(),
            members: Vec::from_iter(shape.units().flat_map(|unit| shape.cells_of(unit))).leak(),
        }
    }

    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        self.box_positions.len()
    }

    #[inline]
    pub(super) fn slot_count(&self) -> usize {
        4 * self.cell_count()
    }

    /// The cell's index in reading order, which is also its slot.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.row() * self.side + cell.column()
    }

    #[inline]
    pub(super) fn cells(&self) -> &[Cell] {
        &self.members[..self.cell_count()]
    }

    #[inline]
    pub(super) fn unit_index(&self, unit: Unit) -> usize {
        match unit {
            Unit::Row(index) => usize::from(index),
            Unit::Column(index) => self.side + usize::from(index),
            Unit::Box(index) => 2 * self.side + usize::from(index),
        }
    }

    #[inline]
    pub(super) fn unit(&self, index: usize) -> Unit {
        match index {
            _ if index < self.side => Unit::Row(index as u8),
            _ if index < 2 * self.side => Unit::Column((index - self.side) as u8),
            _ => Unit::Box((index - 2 * self.side) as u8),
        }
    }

    pub(super) fn units(&self) -> impl Iterator<Item = Unit> + Clone {
        (0..3 * self.side).map(|index| self.unit(index))
    }

    #[inline]
    pub(super) fn cells_of(&self, unit: Unit) -> &[Cell] {
        &self.members[self.unit_index(unit) * self.side..][..self.side]
    }

    #[inline]
    pub(super) fn box_of(&self, cell: Cell) -> Unit {
        Unit::Box(self.box_positions[self.index(cell)][0])
    }

    #[inline]
    pub(super) fn units_of(&self, cell: Cell) -> [Unit; 3] {
        [Unit::Row(cell.row() as u8), Unit::Column(cell.column() as u8), self.box_of(cell)]
    }

    /// The units that hold every one of `cells`.
    pub(super) fn find_common_units(&self, cells: &[Cell]) -> impl Iterator<Item = Unit> {
        let units = cells.first().map(|&first| self.units_of(first)).into_iter().flatten();
        units.filter(move |&unit| cells.iter().all(|&cell| self.holds(unit, cell)))
    }

    #[inline]
    pub(super) fn holds(&self, unit: Unit, cell: Cell) -> bool {
        match unit {
            Unit::Row(row) => cell.row() == usize::from(row),
            Unit::Column(column) => cell.column() == usize::from(column),
            Unit::Box(_) => self.box_of(cell) == unit,
        }
    }

    #[inline]
    pub(super) fn sees(&self, a: Cell, b: Cell) -> bool {
        let in_line = (a.row() == b.row()) | (a.column() == b.column());
        (a != b) & (in_line | (self.box_of(a) == self.box_of(b)))
    }

    /// Whether two candidates cannot both be true.
    #[inline]
    pub(super) fn conflict(&self, a: Candidate, b: Candidate) -> bool {
        if a.digit == b.digit { self.sees(a.cell, b.cell) } else { a.cell == b.cell }
    }

    #[inline]
    pub(super) fn slot(&self, unit: Unit, digit: Digit) -> Slot {
        self.cell_count() + self.unit_index(unit) * self.side + digit.index()
    }

    /// The four slots that a digit in a cell would satisfy, each with the candidate's bit there.
    #[inline]
    pub(super) fn slots(&self, cell: Cell, digit: usize) -> [(Slot, usize); 4] {
        let (side, block, index) = (self.side, self.cell_count(), self.index(cell));
        let [box_unit, position] = self.box_positions[index];
        [
            (index, digit),
            (block + cell.row() * side + digit, cell.column()),
            (2 * block + cell.column() * side + digit, cell.row()),
            (3 * block + usize::from(box_unit) * side + digit, usize::from(position)),
        ]
    }

    #[inline]
    pub(super) fn requirement(&self, slot: Slot) -> Requirement {
        match slot.checked_sub(self.cell_count()) {
            None => Requirement::Cell(self.members[slot]),
            Some(offset) => {
                let (offset, side) = (offset as u32, self.side as u32);
                let unit = self.unit((offset / side) as usize);
                Requirement::Unit(unit, digit((offset % side) as usize))
            }
        }
    }

    /// The candidate that `bit` of a requirement's mask stands for.
    #[inline]
    pub(super) fn option(&self, requirement: Requirement, bit: usize) -> Candidate {
        match requirement {
            Requirement::Cell(cell) => Candidate::new(cell, digit(bit)),
            Requirement::Unit(unit, digit) => Candidate::new(self.cells_of(unit)[bit], digit),
        }
    }
}

/// The digit that a bit of a mask stands for.
#[inline]
pub(super) fn digit(index: usize) -> Digit {
    Digit::from_index(index % Shape::MAX_SIDE).expect("the index is below the largest side")
}

/// The set bits of `mask`, lowest first.
#[inline]
pub(super) fn bits(mut mask: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// Whether `mask` has at most `limit` bits. For small limits this beats counting them on a
/// target with no instruction for that.
#[inline]
pub(super) fn has_at_most_bits(mask: u128, limit: usize) -> bool {
    (0..limit).fold(mask, |rest, _| rest & rest.wrapping_sub(1)) == 0
}

/// A mask of `length` bits from bit `start`.
#[inline]
pub(super) fn make_bit_run(start: usize, length: usize) -> u128 {
    u128::MAX >> (128 - length) << start
}
