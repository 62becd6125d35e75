//! Sets of cells as bit sets.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::mask::Bits;

/// A cell's position in reading order. Every value indexes an array of [`MAX_CELLS`] entries, so
/// the compiler needs no bounds check.
pub(super) type CellIndex = u8;

pub(super) const MAX_CELLS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(32))]
pub(super) struct CellSet(pub(super) [u64; 4]);

impl CellSet {
    pub(super) const EMPTY: Self = Self([0; 4]);
    pub(super) const FULL: Self = Self([u64::MAX; 4]);

    pub(super) fn from_cells(cells: &[CellIndex]) -> Self {
        let mut set = Self::EMPTY;
        cells.iter().for_each(|&cell| set.insert(cell));
        set
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, cell: CellIndex) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, cell: CellIndex) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: CellIndex) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn to_vec(self) -> Vec<CellIndex> {
        let mut cells = Vec::with_capacity(self.len());
        self.for_each(|cell| cells.push(cell));
        cells
    }

    /// The cells `16 * index..16 * (index + 1)`, which are one vector of a board.
    #[inline(always)]
    pub(super) fn chunk(&self, index: usize) -> u16 {
        (self.0[index / 4] >> (index % 4 * 16)) as u16
    }

    /// The cells, ascending.
    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = CellIndex> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(word, bits)| Bits(bits).map(move |bit| (64 * word + bit) as CellIndex))
    }

    /// Visits the cells in ascending order. In a hot loop this is faster than [`iter`](Self::iter).
    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(CellIndex)) {
        for (offset, [low, high]) in [(0, [self.0[0], self.0[1]]), (128, [self.0[2], self.0[3]])] {
            let mut bits = u128::from(low) | u128::from(high) << 64;
            while bits != 0 {
                visit(offset + bits.trailing_zeros() as CellIndex);
                bits &= bits - 1;
            }
        }
    }

    /// The first, second and last cell of a set of two or three, on a board of `vector_count`
    /// vectors.
    #[inline(always)]
    pub(super) fn first_second_last(self, vector_count: usize) -> [CellIndex; 3] {
        if vector_count <= 8 {
            let bits = u128::from(self.0[0]) | u128::from(self.0[1]) << 64;
            let second = (bits & bits.wrapping_sub(1)).trailing_zeros();
            return [bits.trailing_zeros(), second, 127 ^ bits.leading_zeros()]
                .map(|cell| cell as CellIndex);
        }
        let (mut cells, mut count) = ([0; 3], 0);
        self.for_each(|cell| {
            cells[count.min(2)..].fill(cell);
            count += 1;
        });
        cells
    }

    #[inline(always)]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([
            operation(a[0], b[0]),
            operation(a[1], b[1]),
            operation(a[2], b[2]),
            operation(a[3], b[3]),
        ])
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitOrAssign for CellSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
