//! A relation between two cells, as lookup tables from the mask of one to the mask of the other.

use sudoku_core::PairTable;

use crate::variant::mask::Mask;

/// One direction of a relation.
#[derive(Clone, Debug)]
pub(in crate::variant) struct SupportTable {
    /// The digits that the low byte of a mask supports, and those that the high byte supports.
    by_byte: [[Mask; 256]; 2],
}

impl SupportTable {
    pub(in crate::variant) fn new(table: &PairTable, side: usize) -> Self {
        let mut by_byte = [[0; 256]; 2];
        for (index, &support) in table.masks()[..side].iter().enumerate() {
            let (without, with) = by_byte[index / 8].split_at_mut(1 << (index % 8));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | support);
        }
        Self { by_byte }
    }

    /// The second digits that go with some first digit of `mask`.
    #[inline(always)]
    pub(in crate::variant) fn find_support(&self, mask: Mask) -> Mask {
        let [low, high] = mask.to_le_bytes().map(usize::from);
        self.by_byte[0][low] | self.by_byte[1][high]
    }
}
