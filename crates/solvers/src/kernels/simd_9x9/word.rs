//! The 27-bit word that every 9×9 kernel works on.
//!
//! A word belongs to one position inside a box (a row and a column, each 0 to 2) and to one group
//! of three digits. It says, for each of those digits, in which of the nine boxes that position
//! can still hold it:
//!
//! ```text
//!  bit   26 ........... 18   17 ............ 9   8  7  6   5  4  3   2  1  0
//!        third digit         second digit        band 2    band 1    band 0     first digit
//!                                                2  1  0   2  1  0   2  1  0    stack
//! ```
//!
//! A board is 3 groups × 3 rows × 3 columns of words. Everything that happens inside a box is then
//! plain logic between words, for 27 (digit, box) pairs at once. Only a step to another stack,
//! band or digit of the group needs a shift.

use fearless_simd::prelude::*;

/// Every digit in every box.
pub(super) const ALL: u32 = 0o777_777_777;
/// One digit's nine boxes.
pub(super) const FIELD: u32 = 0o777;
/// The first box, for each digit of the group.
pub(super) const FIRST_BOX: u32 = 0o001_001_001;

/// A vector of words.
pub(super) trait Words<S: Simd>: SimdInt<S, Element = u32> {}

impl<S: Simd, V: SimdInt<S, Element = u32>> Words<S> for V {}

/// One of the three axes inside a word, each of length three.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The bit distance between consecutive indices.
    stride: u32,
    /// The bits at index 0.
    first: u32,
}

pub(super) const STACKS: Axis = Axis { stride: 1, first: 0o111_111_111 };
pub(super) const BANDS: Axis = Axis { stride: 3, first: 0o007_007_007 };
pub(super) const FIELDS: Axis = Axis { stride: 9, first: FIELD };

impl Axis {
    /// Index `i` takes the bit of index `(i + by) % 3`, for `by` of 1 or 2. Bits above the 27th are
    /// unspecified.
    #[inline(always)]
    pub(super) fn rotate<S: Simd, V: Words<S>>(self, word: V, by: u32) -> V {
        let unwrapped = if by == 1 { self.first | self.first << self.stride } else { self.first };
        let (down, up) = (word >> (by * self.stride), word << ((3 - by) * self.stride));
        (down & unwrapped) | (up & !unwrapped)
    }

    /// The bits at index 0 whose three indices along this axis are all clear.
    #[inline(always)]
    pub(super) fn find_gaps<S: Simd, V: Words<S>>(self, word: V) -> V {
        !(word | word >> self.stride | word >> (2 * self.stride)) & self.first
    }
}

/// For each digit, the boxes set for either other digit of the group. Bits of `word` above the 27th
/// must be zero.
#[inline(always)]
pub(super) fn spread_to_other_digits<S: Simd, V: Words<S>>(word: V) -> V {
    word >> 9 | word >> 18 | word << 9 | word << 18
}

#[inline(always)]
pub(super) fn any<S: Simd, V: Words<S>>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub(super) fn at_least_two<S: Simd, V: Words<S>>([a, b, c]: [V; 3]) -> V {
    (a & b) | (c & (a | b))
}

#[inline(always)]
pub(super) fn parity<S: Simd, V: Words<S>>([a, b, c]: [V; 3]) -> V {
    a ^ b ^ c
}

#[inline(always)]
pub(super) fn exactly_one<S: Simd, V: Words<S>>([a, b, c]: [V; 3]) -> V {
    (a ^ b ^ c) & !(a & b & c)
}

/// `std::array::from_fn` as a macro. A closure that the compiler chose not to inline would be
/// built without the caller's instruction set, and run many times slower.
macro_rules! build_array {
    ($i:ident < $n:expr => $value:expr) => {{
        let mut all = [{
            let $i = 0usize;
            $value
        }; $n];
        #[allow(clippy::needless_range_loop)]
        for $i in 1..$n {
            all[$i] = $value;
        }
        all
    }};
}

pub(super) use build_array;
