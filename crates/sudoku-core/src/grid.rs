use std::fmt;

use crate::{Cell, Digit, Shape};

const INLINE_CELLS: usize = 81;

/// A puzzle, a position or a solution: a digit or a blank in each cell.
///
/// Every digit is in range for the shape, but clues may clash: [`validate`](Self::validate) is a
/// second step. Grids up to 9×9 do not allocate.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    shape: Shape,
    storage: Storage,
}

/// Values in reading order, 0 for a blank. Unused inline bytes are 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Storage {
    Inline([u8; INLINE_CELLS]),
    Heap(Box<[u8]>),
}

/// A value or a cell that does not fit a grid's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are too many or too few cells.
    #[error("{found} cells, {expected} expected")]
    CellCount {
        /// How many were given.
        found: usize,
        /// How many the shape has.
        expected: usize,
    },
    /// A value is greater than the side.
    #[error("{cell} has value {value}, outside the range 1-{side}")]
    Value {
        /// Where it was to go.
        cell: Cell,
        /// The value.
        value: u8,
        /// The grid's side.
        side: usize,
    },
    /// A cell is off the grid.
    #[error("{cell} is off a grid of side {side}")]
    OffGrid {
        /// The cell.
        cell: Cell,
        /// The grid's side.
        side: usize,
    },
}

impl GridError {
    pub(crate) fn check_count(shape: Shape, found: usize) -> Result<(), Self> {
        let expected = shape.cell_count();
        if found == expected { Ok(()) } else { Err(Self::CellCount { found, expected }) }
    }

    /// The index of `cell`, if the shape has both that cell and `value`.
    #[inline]
    pub(crate) fn check_entry(shape: Shape, cell: Cell, value: u8) -> Result<usize, Self> {
        let side = shape.side();
        if !shape.contains(cell) {
            Err(Self::OffGrid { cell, side })
        } else if usize::from(value) > side {
            Err(Self::Value { cell, value, side })
        } else {
            Ok(shape.index(cell))
        }
    }

    #[inline]
    fn check_values(shape: Shape, values: &[u8]) -> Result<(), Self> {
        // A maximum vectorises, where a search that can stop early does not.
        if usize::from(values.iter().fold(0, |max, &value| max.max(value))) <= shape.side() {
            return Ok(());
        }
        let mut entries = shape.cells().zip(values);
        entries.try_for_each(|(cell, &value)| Self::check_entry(shape, cell, value).map(drop))
    }
}

impl Grid {
    /// A grid of blanks.
    #[inline]
    #[must_use]
    pub fn empty(shape: Shape) -> Self {
        let storage = match shape.cell_count() {
            ..=INLINE_CELLS => Storage::Inline([0; INLINE_CELLS]),
            cells => Storage::Heap(vec![0; cells].into()),
        };
        Self { shape, storage }
    }

    /// A grid from its values in reading order, with 0 for a blank.
    ///
    /// # Errors
    /// If `values` does not have `shape.cell_count()` elements, or one exceeds `shape.side()`.
    pub fn from_values(shape: Shape, values: &[u8]) -> Result<Self, GridError> {
        GridError::check_count(shape, values.len())?;
        GridError::check_values(shape, values)?;
        let mut grid = Self::empty(shape);
        grid.values_mut().copy_from_slice(values);
        Ok(grid)
    }

    /// [`from_values`](Self::from_values) for a 9×9 grid, with the length known when compiling.
    ///
    /// # Errors
    /// If an element of `values` exceeds 9.
    #[inline]
    pub fn from_nine(values: [u8; 81]) -> Result<Self, GridError> {
        GridError::check_values(Shape::NINE, &values)?;
        Ok(Self { shape: Shape::NINE, storage: Storage::Inline(values) })
    }

    /// [`from_nine`](Self::from_nine) without locating the invalid value.
    #[inline]
    pub(crate) fn try_nine(values: [u8; 81]) -> Option<Self> {
        let in_range = values.iter().fold(0, |max, &value| max.max(value)) <= 9;
        in_range.then_some(Self { shape: Shape::NINE, storage: Storage::Inline(values) })
    }

    /// The grid's geometry.
    #[inline]
    #[must_use]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The values in reading order, with 0 for a blank.
    #[inline]
    #[must_use]
    pub fn values(&self) -> &[u8] {
        match &self.storage {
            Storage::Inline(values) => &values[..self.shape.cell_count()],
            Storage::Heap(values) => values,
        }
    }

    /// The [`values`](Self::values) as an array, if the grid is 9×9.
    #[inline]
    #[must_use]
    pub fn as_nine(&self) -> Option<&[u8; 81]> {
        match &self.storage {
            Storage::Inline(values) if self.shape == Shape::NINE => Some(values),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn values_mut(&mut self) -> &mut [u8] {
        match &mut self.storage {
            Storage::Inline(values) => &mut values[..self.shape.cell_count()],
            Storage::Heap(values) => values,
        }
    }

    /// The digit in `cell`, or `None` if it is blank or off the grid.
    #[inline]
    #[must_use]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        let on_grid = self.shape.contains(cell);
        on_grid.then(|| self.values()[self.shape.index(cell)]).and_then(Digit::new)
    }

    /// Writes a digit in `cell`, or blanks it with `None`. Clashes are allowed.
    ///
    /// # Errors
    /// If `cell` is off the grid, or `digit` exceeds the side.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: impl Into<Option<Digit>>) -> Result<(), GridError> {
        let value = digit.into().map_or(0, Digit::get);
        let index = GridError::check_entry(self.shape, cell, value)?;
        self.values_mut()[index] = value;
        Ok(())
    }

    /// The filled cells and their digits, in reading order.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        let entries = self.shape.cells().zip(self.values());
        entries.filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    /// How many cells are filled.
    #[must_use]
    pub fn clue_count(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    /// Whether no cell is blank.
    #[must_use]
    pub fn is_full(&self) -> bool {
        !self.values().contains(&0)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
