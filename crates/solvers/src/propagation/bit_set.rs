//! Sets of digits in the narrowest integer that holds a side.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// An unsigned integer used as a set of small numbers.
pub(crate) trait BitSet:
    Copy
    + Debug
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const EMPTY: Self;

    /// The low bits of `bits`.
    fn narrow(bits: u128) -> Self;
    fn widen(self) -> u128;
    fn bit(index: usize) -> Self;
    /// The lowest member of a set that is not empty.
    fn first(self) -> usize;
    fn without_first(self) -> Self;
    fn len(self) -> u32;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    #[inline]
    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.first());
            self = self.without_first();
            first
        })
    }
}

macro_rules! impl_bit_set {
    ($($word:ty),*) => {$(
        impl BitSet for $word {
            const EMPTY: Self = 0;

            #[inline]
            fn narrow(bits: u128) -> Self {
                bits as Self
            }

            #[inline]
            fn widen(self) -> u128 {
                self.into()
            }

            #[inline]
            fn bit(index: usize) -> Self {
                1 << index
            }

            #[inline]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline]
            fn len(self) -> u32 {
                self.count_ones()
            }
        }
    )*};
}

impl_bit_set!(u32, u64, u128);
