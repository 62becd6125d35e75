use std::fmt;

use crate::{Cell, DigitSet, Unit};

/// The geometry of a grid, given by the height and width of one box.
///
/// ```
/// use sudoku_core::{Cell, Shape, Unit};
///
/// let shape = Shape::from_side(6)?;
/// assert_eq!((shape.box_rows(), shape.box_columns()), (2, 3));
/// assert_eq!(shape.box_of(Cell::new(2, 4)), Unit::Box(3));
/// # Ok::<(), sudoku_core::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The side is prime, or less than 4.
    #[error(
        "side {0} has no box shape; supported sides are 4, 6, 8, 9, 10, 12, 14, 15, 16 and every \
         other side up to {max} that is not prime",
        max = Shape::MAX_SIDE
    )]
    NoBoxes(usize),
    /// The side is past [`Shape::MAX_SIDE`].
    #[error("side {0} is past the limit of {max}", max = Shape::MAX_SIDE)]
    TooLarge(usize),
    /// A box is less than two cells high or wide.
    #[error("`box_rows` and `box_columns` must be at least 2, got {0}x{1}")]
    ThinBox(usize, usize),
}

impl Shape {
    /// The largest side.
    pub const MAX_SIDE: usize = 128;

    /// The usual 9×9 grid.
    pub const NINE: Self = Self { box_rows: 3, box_columns: 3 };

    /// The shape whose boxes are `box_rows` high and `box_columns` wide.
    ///
    /// # Errors
    /// If `box_rows` or `box_columns` is less than 2, or their product exceeds [`MAX_SIDE`](Self::MAX_SIDE).
    pub const fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        let side = box_rows.saturating_mul(box_columns);
        if box_rows < 2 || box_columns < 2 {
            Err(ShapeError::ThinBox(box_rows, box_columns))
        } else if side > Self::MAX_SIDE {
            Err(ShapeError::TooLarge(side))
        } else {
            Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
        }
    }

    /// The usual shape for a side: boxes as near square as can be, and no taller than wide.
    ///
    /// # Errors
    /// If `side` is prime, less than 4, or past [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_side(side: usize) -> Result<Self, ShapeError> {
        if side > Self::MAX_SIDE {
            return Err(ShapeError::TooLarge(side));
        }
        let rows = (2..=side.isqrt()).rev().find(|&rows| side.is_multiple_of(rows));
        rows.map_or(Err(ShapeError::NoBoxes(side)), |rows| Self::new(rows, side / rows))
    }

    /// The shape whose boxes are its rows, for the variants whose `side` is prime.
    pub(crate) const fn without_boxes(side: usize) -> Self {
        Self { box_rows: 1, box_columns: side as u8 }
    }

    /// The height of a box, which is also the number of boxes across the grid.
    #[inline]
    #[must_use]
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The width of a box, which is also the number of boxes down the grid.
    #[inline]
    #[must_use]
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, of columns, of boxes and of digits.
    #[inline]
    #[must_use]
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The side, squared.
    #[inline]
    #[must_use]
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// Every digit from 1 to the side.
    #[inline]
    #[must_use]
    pub const fn digits(self) -> DigitSet {
        DigitSet::from_bits(u128::MAX >> (Self::MAX_SIDE - self.side()))
    }

    /// Whether `cell` is on the grid.
    #[inline]
    #[must_use]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.side() && cell.column() < self.side()
    }

    /// The index of a cell of this grid in reading order.
    #[inline]
    #[must_use]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row() * self.side() + cell.column()
    }

    /// The cell at `index` in reading order.
    #[inline]
    #[must_use]
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    /// Every cell in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let side = self.side();
        (0..side).flat_map(move |row| (0..side).map(move |column| Cell::new(row, column)))
    }

    /// The box that holds `cell`.
    #[inline]
    #[must_use]
    pub const fn box_of(self, cell: Cell) -> Unit {
        let band = cell.row() / self.box_rows();
        Unit::Box((band * self.box_rows() + cell.column() / self.box_columns()) as u8)
    }

    /// The row, column and box that hold `cell`.
    #[inline]
    #[must_use]
    pub const fn units_of(self, cell: Cell) -> [Unit; 3] {
        [Unit::Row(cell.row() as u8), Unit::Column(cell.column() as u8), self.box_of(cell)]
    }

    /// Every row, then every column, then every box.
    pub fn units(self) -> impl Iterator<Item = Unit> + Clone {
        let each = 0..self.side() as u8;
        let lines = each.clone().map(Unit::Row).chain(each.clone().map(Unit::Column));
        lines.chain(each.map(Unit::Box))
    }

    /// The index of `unit` in [`units`](Self::units).
    #[inline]
    #[must_use]
    pub const fn unit_index(self, unit: Unit) -> usize {
        match unit {
            Unit::Row(_) => unit.index(),
            Unit::Column(_) => self.side() + unit.index(),
            Unit::Box(_) => 2 * self.side() + unit.index(),
        }
    }

    /// The cells of `unit` in reading order.
    #[inline]
    pub fn cells_of(self, unit: Unit) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let (rows, columns, index) = (self.box_rows(), self.box_columns(), unit.index());
        (0..self.side()).map(move |i| match unit {
            Unit::Row(_) => Cell::new(index, i),
            Unit::Column(_) => Cell::new(i, index),
            Unit::Box(_) => {
                Cell::new(index / rows * rows + i / columns, index % rows * columns + i % columns)
            }
        })
    }

    /// Whether two different cells share a unit.
    #[inline]
    #[must_use]
    pub fn sees(self, a: Cell, b: Cell) -> bool {
        a != b
            && (a.row() == b.row() || a.column() == b.column() || self.box_of(a) == self.box_of(b))
    }

    /// Each cell that shares a unit with `cell`, once.
    pub fn peers(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let [row, column, block] = self.units_of(cell);
        let lines = self.cells_of(row).chain(self.cells_of(column));
        let off_lines = move |c: &Cell| c.row() != cell.row() && c.column() != cell.column();
        lines.filter(move |&c| c != cell).chain(self.cells_of(block).filter(off_lines))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0} with {1}x{2} boxes", self.side(), self.box_rows, self.box_columns)
    }
}
