//! Sets of digits as 16-bit masks: bit `d - 1` is the digit `d`.

pub(super) type Mask = u16;

/// The digits `1..=count`, for a `count` of at most 16.
#[inline(always)]
pub(super) const fn up_to(count: usize) -> Mask {
    ((1u32 << count) - 1) as Mask
}

/// Whether `mask` has at most one digit.
#[inline(always)]
pub(super) const fn is_single(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The least digit of `mask`, as a mask.
#[inline(always)]
pub(super) const fn lowest(mask: Mask) -> Mask {
    mask & !mask.wrapping_sub(1)
}

/// The digits greater than the least digit of `mask`, or none if `mask` is empty.
#[inline(always)]
pub(super) const fn above_lowest(mask: Mask) -> Mask {
    mask ^ mask.wrapping_neg()
}

/// The digits less than the greatest digit of `mask`, or none if `mask` is empty.
#[inline(always)]
pub(super) const fn below_highest(mask: Mask) -> Mask {
    (0x7fff_u32 >> mask.leading_zeros()) as Mask
}

/// The least digit of a mask that is not empty.
#[inline(always)]
pub(super) const fn min_digit(mask: Mask) -> u32 {
    mask.trailing_zeros() + 1
}

/// `mask` if `condition` holds, and otherwise the empty mask. It compiles without a branch.
#[inline(always)]
pub(super) const fn keep_if(condition: bool, mask: Mask) -> Mask {
    mask & (condition as Mask).wrapping_neg()
}

/// For each byte: the sum of its digits if it is the low byte of a mask, the sum if it is the high
/// byte, and its bits in reverse.
static BYTE_TABLES: [[u8; 256]; 3] = {
    let (mut tables, mut byte) = ([[0; 256]; 3], 1usize);
    while byte < 256 {
        let (rest, digit) = (byte & (byte - 1), byte.trailing_zeros() as u8 + 1);
        tables[0][byte] = tables[0][rest] + digit;
        tables[1][byte] = tables[1][rest] + digit + 8;
        tables[2][byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    tables
};

/// The sum of the digits of `mask`.
#[inline(always)]
pub(super) fn sum_digits(mask: Mask) -> u32 {
    let [low, high] = mask.to_le_bytes().map(usize::from);
    u32::from(BYTE_TABLES[0][low]) + u32::from(BYTE_TABLES[1][high])
}

/// Maps each digit `d` to `17 - d`.
#[inline(always)]
pub(super) fn reflect(mask: Mask) -> Mask {
    let [low, high] = mask.to_le_bytes().map(usize::from);
    Mask::from(BYTE_TABLES[2][low]) << 8 | Mask::from(BYTE_TABLES[2][high])
}

/// Each digit of `mask` as a mask of its own, ascending.
#[inline(always)]
pub(super) fn split_digits(mask: Mask) -> impl Iterator<Item = Mask> {
    Bits(mask.into()).map(|index| 1 << index)
}

/// The indices of the set bits of a word, ascending.
pub(super) struct Bits(pub(super) u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}
