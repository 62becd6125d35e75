use std::fmt;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::{Candidates, Cell, Digit, DigitSet, Grid, Shape};

/// Where each of the first `side` indices goes. The rest stay where they are.
type Permutation = [u8; Shape::MAX_SIDE];

const IDENTITY: Permutation = {
    let mut identity = [0; Shape::MAX_SIDE];
    let mut index = 0;
    while index < Shape::MAX_SIDE {
        identity[index] = index as u8;
        index += 1;
    }
    identity
};

/// A rearrangement that keeps the rules: it may transpose the grid (if boxes are square), then
/// reorders bands, stacks and the lines inside them, and renames the digits.
///
/// ```
/// use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
/// use sudoku_core::{Grid, Symmetry};
///
/// let puzzle: Grid = "..3..2.44...21..".parse()?;
/// let solution: Grid = "1432321443212143".parse()?;
/// let symmetry = Symmetry::random(puzzle.shape(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
///
/// let moved = symmetry.apply(&puzzle)?;
/// moved.check_solution(&symmetry.apply(&solution)?)?;
/// assert_eq!(symmetry.invert().apply(&moved)?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Symmetry {
    shape: Shape,
    transposes: bool,
    rows: Permutation,
    columns: Permutation,
    digits: Permutation,
}

/// A [`Symmetry`] was used on something of another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a symmetry of {expected} does not fit {found}")]
pub struct ShapeMismatch {
    /// The symmetry's shape.
    pub expected: Shape,
    /// The shape it was used on.
    pub found: Shape,
}

impl Symmetry {
    /// The symmetry that changes nothing.
    #[must_use]
    pub const fn identity(shape: Shape) -> Self {
        Self { shape, transposes: false, rows: IDENTITY, columns: IDENTITY, digits: IDENTITY }
    }

    /// A symmetry drawn uniformly from all of the shape's.
    pub fn random<R: Rng + ?Sized>(shape: Shape, rng: &mut R) -> Self {
        let transposes = shape.box_rows() == shape.box_columns() && rng.random();
        let rows = shuffle_lines(shape.side(), shape.box_rows(), rng);
        let columns = shuffle_lines(shape.side(), shape.box_columns(), rng);
        let mut digits = IDENTITY;
        digits[..shape.side()].shuffle(rng);
        Self { shape, transposes, rows, columns, digits }
    }

    /// The symmetry that fills each row, column and digit from the one listed at its index.
    pub(crate) fn from_sources(shape: Shape, transposes: bool, sources: [&[u8]; 3]) -> Self {
        let [rows, columns, digits] = sources.map(invert_permutation);
        Self { shape, transposes, rows, columns, digits }
    }

    /// The inverse of [`from_sources`](Self::from_sources).
    #[cfg(feature = "serde")]
    pub(crate) fn sources(&self) -> (bool, [Vec<u8>; 3]) {
        let maps = [&self.rows, &self.columns, &self.digits];
        (self.transposes, maps.map(|map| invert_permutation(map)[..self.shape.side()].to_vec()))
    }

    /// The shape that this symmetry fits.
    #[must_use]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn invert(&self) -> Self {
        let (rows, columns) =
            self.orient(invert_permutation(&self.rows), invert_permutation(&self.columns));
        Self { rows, columns, digits: invert_permutation(&self.digits), ..*self }
    }

    /// This symmetry followed by `next`, as one.
    ///
    /// # Errors
    /// If the shape of `next` differs from this symmetry's.
    pub fn then(&self, next: &Self) -> Result<Self, ShapeMismatch> {
        self.check_shape(next.shape)?;
        let chain = |first: &Permutation, next: &Permutation| first.map(|i| next[usize::from(i)]);
        let (rows, columns) = next.orient(&self.rows, &self.columns);
        Ok(Self {
            shape: self.shape,
            transposes: self.transposes != next.transposes,
            rows: chain(rows, &next.rows),
            columns: chain(columns, &next.columns),
            digits: chain(&self.digits, &next.digits),
        })
    }

    /// Where `cell` goes. A cell off the grid stays off it.
    #[inline]
    #[must_use]
    pub fn apply_to_cell(&self, cell: Cell) -> Cell {
        let (row, column) = self.orient(cell.row(), cell.column());
        let moved = |lines: &Permutation, line| lines.get(line).map_or(line, |&to| usize::from(to));
        Cell::new(moved(&self.rows, row), moved(&self.columns, column))
    }

    /// What `digit` becomes. A digit past the side stays as it is.
    #[inline]
    #[must_use]
    pub fn apply_to_digit(&self, digit: Digit) -> Digit {
        Digit::from_index(self.digits[digit.index()].into()).unwrap_or(digit)
    }

    /// The image of a grid.
    ///
    /// # Errors
    /// If the shape of `grid` differs from this symmetry's.
    pub fn apply(&self, grid: &Grid) -> Result<Grid, ShapeMismatch> {
        self.check_shape(grid.shape())?;
        let mut renamed = [0; 256];
        for (name, &digit) in renamed[1..=self.shape.side()].iter_mut().zip(&self.digits) {
            *name = digit + 1;
        }
        let mut image = Grid::empty(self.shape);
        self.scatter(grid.values(), image.values_mut(), |value| renamed[usize::from(value)]);
        Ok(image)
    }

    /// The image of a grid of candidates.
    ///
    /// # Errors
    /// If the shape of `candidates` differs from this symmetry's.
    pub fn apply_to_candidates(
        &self,
        candidates: &Candidates,
    ) -> Result<Candidates, ShapeMismatch> {
        self.check_shape(candidates.shape())?;
        let rename = |set: DigitSet| set.iter().map(|digit| self.apply_to_digit(digit)).collect();
        let mut image = Candidates::all(self.shape);
        self.scatter(candidates.sets(), image.sets_mut(), rename);
        Ok(image)
    }

    fn scatter<T: Copy>(&self, from: &[T], to: &mut [T], rename: impl Fn(T) -> T) {
        let side = self.shape.side();
        let (outer, inner) = self.orient((&self.rows, side), (&self.columns, 1));
        for (line, &index) in from.chunks_exact(side).zip(outer.0) {
            let start = usize::from(index) * outer.1;
            for (&value, &index) in line.iter().zip(inner.0) {
                to[start + usize::from(index) * inner.1] = rename(value);
            }
        }
    }

    #[inline]
    fn orient<T>(&self, row: T, column: T) -> (T, T) {
        if self.transposes { (column, row) } else { (row, column) }
    }

    fn check_shape(&self, found: Shape) -> Result<(), ShapeMismatch> {
        let expected = self.shape;
        if found == expected { Ok(()) } else { Err(ShapeMismatch { expected, found }) }
    }
}

/// A random order of `side` lines that keeps each run of `group` lines together.
fn shuffle_lines<R: Rng + ?Sized>(side: usize, group: usize, rng: &mut R) -> Permutation {
    let (mut groups, mut lines) = (IDENTITY, IDENTITY);
    groups[..side / group].shuffle(rng);
    for (run, &to) in lines[..side].chunks_exact_mut(group).zip(&groups) {
        run.copy_from_slice(&IDENTITY[usize::from(to) * group..][..group]);
        run.shuffle(rng);
    }
    lines
}

fn invert_permutation(permutation: &[u8]) -> Permutation {
    let mut inverse = IDENTITY;
    for (&to, from) in permutation.iter().zip(IDENTITY) {
        inverse[usize::from(to)] = from;
    }
    inverse
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.shape.side();
        f.debug_struct("Symmetry")
            .field("transposes", &self.transposes)
            .field("rows", &&self.rows[..side])
            .field("columns", &&self.columns[..side])
            .field("digits", &&self.digits[..side])
            .finish()
    }
}
