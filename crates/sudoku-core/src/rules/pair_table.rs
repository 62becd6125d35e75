/// A relation between two digits of at most 16, as one bit mask for each first digit.
///
/// Digits greater than the side of a grid have no effect on it.
///
/// ```
/// use sudoku_core::PairTable;
///
/// let divides = PairTable::from_fn(9, |first, second| second % first == 0);
/// assert!(divides.allows(3, 9) && !divides.allows(9, 3));
/// assert!(divides.transpose().allows(9, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PairTable([u16; 16]);

impl PairTable {
    /// The pairs of digits in `1..=side` for which `allows(first, second)` is true.
    #[must_use]
    pub fn from_fn(side: usize, mut allows: impl FnMut(u8, u8) -> bool) -> Self {
        let (mut masks, side) = ([0; 16], side.min(16) as u8);
        for (first, mask) in (1..=side).zip(&mut masks) {
            for index in 0..side {
                *mask |= u16::from(allows(first, index + 1)) << index;
            }
        }
        Self(masks)
    }

    /// The table with these [`masks`](Self::masks).
    #[must_use]
    pub const fn from_masks(masks: [u16; 16]) -> Self {
        Self(masks)
    }

    /// Bit `second - 1` of the mask at index `first - 1` is set if the pair is allowed.
    #[inline]
    #[must_use]
    pub const fn masks(&self) -> &[u16; 16] {
        &self.0
    }

    /// Whether the pair is allowed. It is not if either value is outside `1..=16`.
    #[inline]
    #[must_use]
    pub const fn allows(&self, first: u8, second: u8) -> bool {
        matches!((first, second), (1..=16, 1..=16))
            && self.0[first as usize - 1] >> (second - 1) & 1 == 1
    }

    /// The same relation with its two digits exchanged.
    #[must_use]
    pub fn transpose(&self) -> Self {
        Self::from_fn(16, |first, second| self.allows(second, first))
    }
}
