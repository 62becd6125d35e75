//! The product of 7-bit inputs and 8-bit weights. It is exact, so every CPU gives the same sums.
//!
//! A 32-bit lane takes four inputs at a time, so the weights are stored in that order:
//!
//! ```text
//! [panel of 32 units] [group of 4 inputs] [unit in the panel] [input in the group]
//! ```
//!
//! Inputs are at most 127 because AVX2 adds two products in 16 bits, and would saturate above that.

use fearless_simd::prelude::*;

/// Widths are padded to a multiple of this.
pub(crate) const PANEL_WIDTH: usize = 32;
/// Rows are padded to a multiple of this. Their sums for two vectors fill AVX2's registers.
pub(crate) const BLOCK_ROWS: usize = 6;
pub(crate) const MAX_INPUT: f32 = 127.0;

/// The index of the weight from `input` to `unit`.
pub(crate) fn get_weight_index(input: usize, unit: usize, inputs: usize) -> usize {
    (unit / PANEL_WIDTH * inputs + input / 4 * 4) * PANEL_WIDTH + unit % PANEL_WIDTH * 4 + input % 4
}

/// Overwrites `sums` with `inputs · weights`. `inputs` and `sums` are row-major.
#[inline(always)]
pub(crate) fn multiply<S: Simd>(
    simd: S,
    inputs: &[u8],
    weights: &[i8],
    sums: &mut [i32],
    width: usize,
) {
    let (lanes, units) = (S::i32s::LEN, weights.len() / width);
    for first in (0..units).step_by(2 * lanes) {
        let panel = weights[first / PANEL_WIDTH * PANEL_WIDTH * width..][..PANEL_WIDTH * width]
            .as_chunks()
            .0;
        for (rows, out) in
            inputs.chunks_exact(BLOCK_ROWS * width).zip(sums.chunks_exact_mut(BLOCK_ROWS * units))
        {
            let block = multiply_block(simd, rows, panel, 4 * (first % PANEL_WIDTH));
            for (row, [left, right]) in block.into_iter().enumerate() {
                left.store_slice(&mut out[row * units + first..][..lanes]);
                right.store_slice(&mut out[row * units + first + lanes..][..lanes]);
            }
        }
    }
}

#[inline(always)]
fn multiply_block<S: Simd>(
    simd: S,
    rows: &[u8],
    panel: &[[i8; 4 * PANEL_WIDTH]],
    offset: usize,
) -> [[S::i32s; 2]; BLOCK_ROWS] {
    let (bytes, groups, quads) = (S::i8s::LEN, panel.len(), rows.as_chunks::<4>().0);
    let rows: [&[[u8; 4]]; BLOCK_ROWS] =
        std::array::from_fn(|row| &quads[row * groups..][..groups]);
    let mut sums = [[S::i32s::splat(simd, 0); 2]; BLOCK_ROWS];
    for (group, weights) in panel.iter().enumerate() {
        let (left, right) = weights[offset..][..2 * bytes].split_at(bytes);
        for row in 0..BLOCK_ROWS {
            sums[row][0] = add_products(simd, sums[row][0], rows[row][group], left);
            sums[row][1] = add_products(simd, sums[row][1], rows[row][group], right);
        }
    }
    sums
}

/// Adds to each lane the products of its four weights with the four inputs.
#[inline(always)]
fn add_products<S: Simd>(simd: S, sums: S::i32s, inputs: [u8; 4], weights: &[i8]) -> S::i32s {
    #[cfg(target_arch = "x86_64")]
    {
        use fearless_simd::Level;
        let inputs = i32::from_le_bytes(inputs);
        match simd.level() {
            Level::Avx512(level) => {
                let sums = x86::avx512(level, sums.as_slice(), inputs, weights);
                return S::i32s::from_slice(simd, &sums);
            }
            Level::Avx2(level) => {
                let sums = x86::avx2(level, sums.as_slice(), inputs, weights);
                return S::i32s::from_slice(simd, &sums);
            }
            _ => {}
        }
    }
    let mut weights = S::i8s::from_slice(simd, weights).bitcast::<S::i32s>();
    let mut sums = sums;
    for input in inputs.into_iter().rev() {
        sums += (weights >> 24) * S::i32s::splat(simd, input.into());
        weights <<= 8;
    }
    sums
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{i8x32, i8x64, i32x8, i32x16, kernel};

    kernel!(
        #[inline(always)]
        pub(super) fn avx512(
            level: Avx512,
            sums: &[i32],
            inputs: i32,
            weights: &[i8],
        ) -> [i32; 16] {
            let (sums, weights) =
                (i32x16::from_slice(level, sums), i8x64::from_slice(level, weights));
            let sums = _mm512_dpbusd_epi32(sums.into(), _mm512_set1_epi32(inputs), weights.into());
            i32x16::simd_from(level, sums).into()
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn avx2(level: Avx2, sums: &[i32], inputs: i32, weights: &[i8]) -> [i32; 8] {
            let (sums, weights) =
                (i32x8::from_slice(level, sums), i8x32::from_slice(level, weights));
            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(inputs), weights.into());
            let quads = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
            (sums + i32x8::simd_from(level, quads)).into()
        }
    );
}

#[cfg(test)]
mod tests {
    use experiment_kit::Seed;
    use fearless_simd::{Level, dispatch};
    use rand::RngExt;

    use super::*;

    #[test]
    fn every_level_matches_the_definition() {
        let (mut rng, rows, width, units) =
            (Seed(1).rng(), 2 * BLOCK_ROWS, 3 * PANEL_WIDTH, 2 * PANEL_WIDTH);
        let inputs: Vec<u8> = (0..rows * width).map(|_| rng.random_range(0..=127)).collect();
        let weights: Vec<i8> = (0..width * units).map(|_| rng.random_range(-127..=127)).collect();
        let term = |row: usize, input: usize, unit| {
            i32::from(inputs[row * width + input])
                * i32::from(weights[get_weight_index(input, unit, width)])
        };
        let sum = |index| (0..width).map(|input| term(index / units, input, index % units)).sum();
        let expected: Vec<i32> = (0..rows * units).map(sum).collect();

        let mut levels = vec![Level::new(), Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        for level in levels {
            let mut sums = vec![-1; expected.len()];
            dispatch!(level, simd => multiply(simd, &inputs, &weights, &mut sums, width));
            assert_eq!(sums, expected, "{level:?}");
        }
    }
}
