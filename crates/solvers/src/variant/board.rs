//! The candidates of every cell, and the vector operations on all of them.
//!
//! ```text
//! vector 0: r1c1 r1c2 … r1c9 r2c1 … r2c7     one mask in each 16-bit lane, in reading order
//! vector 5: r9c9 pad pad … pad               a 9×9 grid takes 6 vectors, a 16×16 grid 16
//! ```

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use fearless_simd::{mask16x16, u16x16};

use super::cell_set::{CellIndex, CellSet, MAX_CELLS};
use super::mask::Mask;

pub(super) const LANES: usize = 16;

/// The vectors of a 9×9 grid. Smaller grids are padded to this, so that one unrolled loop serves
/// all of them.
pub(super) const MIN_VECTORS: usize = 6;

/// A lane past the last cell holds one digit, so it is never a conflict and never a branch.
const PADDING: Mask = 1;

/// Some cell has no candidate, or some constraint cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Conflict;

/// Where propagation found a conflict.
#[derive(Clone, Copy, Debug)]
pub(super) struct Failure {
    pub(super) cells: CellSet,
    /// A house, and the digits, if any, that it could not place.
    pub(super) house_digits: (usize, Mask),
}

impl From<CellSet> for Failure {
    #[inline(always)]
    fn from(cells: CellSet) -> Self {
        Self { cells, house_digits: (0, 0) }
    }
}

/// Whether a propagator removed a candidate. It may leave a cell empty without reporting a
/// [`Conflict`], which the next scan of the board finds.
pub(super) type Pruned = Result<bool, Conflict>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Board(pub(super) [Mask; MAX_CELLS]);

impl Board {
    pub(super) fn new(masks: &[Mask]) -> Self {
        let mut board = Self([PADDING; MAX_CELLS]);
        board.0[..masks.len()].copy_from_slice(masks);
        board
    }

    /// Intersects the candidates of `cell` with `allowed`, and returns the digits removed.
    #[inline(always)]
    pub(super) fn restrict(&mut self, cell: CellIndex, allowed: Mask) -> Mask {
        let removed = self[cell] & !allowed;
        self[cell] &= allowed;
        removed
    }

    /// [`restrict`](Self::restrict) for each of `cells`.
    #[inline(always)]
    pub(super) fn restrict_all(&mut self, cells: &[CellIndex], allowed: Mask) -> Mask {
        cells.iter().fold(0, |removed, &cell| removed | self.restrict(cell, allowed))
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, index: usize) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0.as_chunks().0[index])
    }

    /// Removes `digits` from `cells`, and says whether any of them was there.
    #[inline(always)]
    pub(super) fn eliminate<S: Simd>(
        &mut self,
        simd: S,
        vector_count: usize,
        cells: &CellSet,
        digits: Mask,
    ) -> bool {
        let (digits, mut removed) = (u16x16::splat(simd, digits), u16x16::splat(simd, 0));
        for_each_vector(
            vector_count,
            #[inline(always)]
            |index| {
                let lanes = mask16x16::from_bitmask(simd, cells.chunk(index).into());
                let masks = self.load(simd, index);
                let present = masks & digits & lanes.to_vector().cast_unsigned();
                (masks ^ present).store_array(&mut self.0.as_chunks_mut().0[index]);
                removed |= present;
            },
        );
        !is_zero(removed)
    }

    /// The cells whose lane `select` sets. It takes the index and the masks of each vector.
    #[inline(always)]
    pub(super) fn find_cells<S: Simd>(
        &self,
        simd: S,
        vector_count: usize,
        mut select: impl FnMut(usize, u16x16<S>) -> mask16x16<S>,
    ) -> CellSet {
        let mut cells = CellSet::EMPTY;
        for_each_vector(
            vector_count,
            #[inline(always)]
            |index| {
                let lanes = select(index, self.load(simd, index)).to_bitmask();
                cells.0[index / 4] |= lanes << (index % 4 * LANES);
            },
        );
        cells
    }

    /// The cells that have at most one candidate, and the lanes of padding.
    #[inline(always)]
    pub(super) fn find_singles<S: Simd>(&self, simd: S, vector_count: usize) -> CellSet {
        self.find_cells(
            simd,
            vector_count,
            #[inline(always)]
            |_, masks| (masks & (masks - 1)).simd_eq(0),
        )
    }

    /// The cells that have the candidate `digit`. Lanes of padding may be among them.
    #[inline(always)]
    pub(super) fn find_positions<S: Simd>(
        &self,
        simd: S,
        vector_count: usize,
        digit: Mask,
    ) -> CellSet {
        self.find_cells(
            simd,
            vector_count,
            #[inline(always)]
            |_, masks| (masks & digit).simd_eq(digit),
        )
    }

    #[inline(always)]
    pub(super) fn has_empty_cell<S: Simd>(&self, simd: S, vector_count: usize) -> bool {
        let mut least = u16x16::splat(simd, PADDING);
        for_each_vector(
            vector_count,
            #[inline(always)]
            |index| least = least.min(self.load(simd, index)),
        );
        least.simd_eq(0).any_true()
    }

    /// Copies `current` to this snapshot, and returns the cells that differed.
    #[inline(always)]
    pub(super) fn synchronize<S: Simd>(
        &mut self,
        simd: S,
        vector_count: usize,
        current: &Self,
    ) -> CellSet {
        current.find_cells(
            simd,
            vector_count,
            #[inline(always)]
            |index, masks| {
                let differs = self.load(simd, index).simd_ne(masks);
                masks.store_array(&mut self.0.as_chunks_mut().0[index]);
                differs
            },
        )
    }
}

impl Index<CellIndex> for Board {
    type Output = Mask;

    #[inline(always)]
    fn index(&self, cell: CellIndex) -> &Mask {
        &self.0[usize::from(cell)]
    }
}

impl IndexMut<CellIndex> for Board {
    #[inline(always)]
    fn index_mut(&mut self, cell: CellIndex) -> &mut Mask {
        &mut self.0[usize::from(cell)]
    }
}

#[inline(always)]
fn for_each_vector(vector_count: usize, mut visit: impl FnMut(usize)) {
    for index in 0..MIN_VECTORS {
        visit(index);
    }
    if vector_count > MIN_VECTORS {
        for index in MIN_VECTORS..MAX_CELLS / LANES {
            visit(index);
        }
    }
}

#[inline(always)]
pub(super) fn is_zero<S: Simd>(vector: u16x16<S>) -> bool {
    vector.simd_eq(0).all_true()
}

/// All bits in the lanes where `vector` is zero, and none elsewhere.
#[inline(always)]
pub(super) fn where_zero<S: Simd>(vector: u16x16<S>) -> u16x16<S> {
    vector.simd_eq(0).to_vector().cast_unsigned()
}

/// The union of all lanes.
#[inline(always)]
pub(super) fn union_lanes<S: Simd>(vector: u16x16<S>) -> Mask {
    let (low, high) = vector.split();
    let mut union = low | high;
    union |= union.rotate_elements_left::<4>();
    union |= union.rotate_elements_left::<2>();
    union |= union.rotate_elements_left::<1>();
    union[0]
}
