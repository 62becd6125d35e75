//! Exponentials and logarithms without branches or calls, so that loops over them vectorize. They
//! have a relative error of about 10⁻⁶; the activations' tests compare them with `f64`.

use std::f32::consts::LOG2_E;

/// Arguments of eˣ are clamped to this, so that products of small outputs are not subnormal.
const MAX_EXPONENT: f32 = 60.0;
/// Adding 1.5 · 2²³ rounds to an integer and leaves it in the low bits.
pub(crate) const ROUNDING_BIAS: f32 = 12_582_912.0;

/// Splits eˣ into 2ⁿ · eʳ with |r| ≤ ln 2 / 2, and returns 2ⁿ and eʳ − 1.
#[inline(always)]
fn reduce_argument(x: f32) -> (f32, f32) {
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: (f32, f32) = (355.0 / 512.0, -2.121_944_4e-4);
    let x = x.clamp(-MAX_EXPONENT, MAX_EXPONENT);
    let shifted = x * LOG2_E + ROUNDING_BIAS;
    let n = shifted - ROUNDING_BIAS;
    let r = x - n * LN_2.0 - n * LN_2.1;
    let tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0));
    let power = f32::from_bits(shifted.to_bits().wrapping_add(127) << 23);
    (power, r + r * r * (0.5 + r * (1.0 / 6.0 + r * tail)))
}

#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    let (power, remainder) = reduce_argument(x);
    power * remainder + power
}

/// eˣ − 1, accurate near 0 too.
#[inline(always)]
pub(super) fn exp_m1(x: f32) -> f32 {
    let (power, remainder) = reduce_argument(x);
    power * remainder + (power - 1.0)
}

/// ln(1 + x) for x from 0 to 1, as the series of 2 artanh(x / (2 + x)).
#[inline(always)]
pub(super) fn ln_1p(x: f32) -> f32 {
    let s = x / (2.0 + x);
    let q = s * s;
    let tail = 1.0 / 7.0 + q * (1.0 / 9.0 + q * (1.0 / 11.0));
    2.0 * s * (1.0 + q * (1.0 / 3.0 + q * (0.2 + q * tail)))
}
