use crate::{Cell, Digit, DigitSet, Grid, GridError, Shape};

/// The digits that each cell may still hold: pencil marks, or a puzzle given only by them.
///
/// A cell with one candidate counts as filled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidates {
    shape: Shape,
    sets: Box<[DigitSet]>,
}

impl Candidates {
    /// Every digit in every cell.
    #[must_use]
    pub fn all(shape: Shape) -> Self {
        Self { shape, sets: vec![shape.digits(); shape.cell_count()].into() }
    }

    /// Each clue alone in its cell, and in each blank the digits that no clue it sees holds.
    #[must_use]
    pub fn from_grid(grid: &Grid) -> Self {
        let shape = grid.shape();
        let mut used = vec![DigitSet::EMPTY; 3 * shape.side()];
        for (cell, digit) in grid.clues() {
            for unit in shape.units_of(cell) {
                used[shape.unit_index(unit)].insert(digit);
            }
        }
        let free = |cell| {
            let units = shape.units_of(cell).into_iter();
            units.fold(shape.digits(), |free, unit| free - used[shape.unit_index(unit)])
        };
        let mut sets = Vec::with_capacity(shape.cell_count());
        for (cell, &value) in shape.cells().zip(grid.values()) {
            sets.push(Digit::new(value).map_or_else(|| free(cell), DigitSet::from));
        }
        Self { shape, sets: sets.into() }
    }

    /// Candidates from each cell's set, in reading order.
    ///
    /// # Errors
    /// If `sets` does not have `shape.cell_count()` elements, or a digit exceeds `shape.side()`.
    pub fn from_sets(shape: Shape, sets: Vec<DigitSet>) -> Result<Self, GridError> {
        GridError::check_count(shape, sets.len())?;
        for (cell, &set) in shape.cells().zip(&sets) {
            check_set(shape, cell, set)?;
        }
        Ok(Self { shape, sets: sets.into() })
    }

    /// The grid's geometry.
    #[inline]
    #[must_use]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// Each cell's set, in reading order.
    #[inline]
    #[must_use]
    pub fn sets(&self) -> &[DigitSet] {
        &self.sets
    }

    pub(crate) fn sets_mut(&mut self) -> &mut [DigitSet] {
        &mut self.sets
    }

    /// The candidates of `cell`; none if it is off the grid.
    #[inline]
    #[must_use]
    pub fn get(&self, cell: Cell) -> DigitSet {
        if self.shape.contains(cell) { self.sets[self.shape.index(cell)] } else { DigitSet::EMPTY }
    }

    /// Replaces the candidates of `cell`.
    ///
    /// # Errors
    /// If `cell` is off the grid, or one of `digits` exceeds the side.
    #[inline]
    pub fn set(&mut self, cell: Cell, digits: DigitSet) -> Result<(), GridError> {
        self.sets[check_set(self.shape, cell, digits)?] = digits;
        Ok(())
    }

    /// Removes one candidate, and returns whether it was there.
    #[inline]
    pub fn remove(&mut self, cell: Cell, digit: Digit) -> bool {
        self.shape.contains(cell) && self.sets[self.shape.index(cell)].remove(digit)
    }

    /// The grid whose clues are the cells with exactly one candidate.
    #[must_use]
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (value, set) in grid.values_mut().iter_mut().zip(&self.sets) {
            *value = set.single().map_or(0, Digit::get);
        }
        grid
    }
}

#[inline]
fn check_set(shape: Shape, cell: Cell, digits: DigitSet) -> Result<usize, GridError> {
    let excess_digit = (digits - shape.digits()).first();
    GridError::check_entry(shape, cell, excess_digit.map_or(0, Digit::get))
}

impl From<&Grid> for Candidates {
    fn from(grid: &Grid) -> Self {
        Self::from_grid(grid)
    }
}
