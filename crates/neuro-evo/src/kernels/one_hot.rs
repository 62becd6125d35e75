//! Sparse binary inputs. Their product with a matrix is a sum of its rows.

use experiment_kit::check_range;
use fearless_simd::{Level, dispatch};

use crate::error::{Error, check_equal};

/// Rows of inputs that are 0 or 1, given by the indices of their 1s. A repeated index counts twice.
#[derive(Clone, Copy, Debug)]
pub struct OneHot<'a> {
    ones: &'a [u16],
    pub(crate) per_row: usize,
}

impl<'a> OneHot<'a> {
    /// `ones` holds `per_row` indices for each row in turn.
    ///
    /// # Errors
    /// `per_row` is 0, or does not divide `ones.len()`.
    pub fn new(ones: &'a [u16], per_row: usize) -> Result<Self, Error> {
        check_range("per_row", per_row, 1..)?;
        check_equal("indices in `ones`", ones.len().next_multiple_of(per_row), ones.len())?;
        Ok(Self { ones, per_row })
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.ones.len() / self.per_row
    }

    pub(crate) fn check(self, input_count: usize) -> Result<(), Error> {
        let max_index = self.ones.iter().fold(0, |max, &index| index.max(max));
        Ok(check_range("max(ones)", max_index.into(), 0..input_count)?)
    }

    pub(crate) fn iter_rows(self) -> std::slice::ChunksExact<'a, u16> {
        self.ones.chunks_exact(self.per_row)
    }

    /// Chunks of at most `rows` rows.
    pub(crate) fn chunks(self, rows: usize) -> impl Iterator<Item = Self> {
        self.ones.chunks(rows.saturating_mul(self.per_row)).map(move |ones| Self { ones, ..self })
    }

    /// Overwrites each row of `out` with `bias` plus the rows of `weights` at that row's ones.
    pub(crate) fn gather_rows(self, weights: &[f32], bias: &[f32], out: &mut [f32]) {
        dispatch!(Level::new(), _simd => {
            let width = bias.len();
            for (ones, out) in self.iter_rows().zip(out.chunks_exact_mut(width)) {
                out.copy_from_slice(bias);
                add_rows::<f32, f32, 96, 16>(ones, weights, out, |sum, weight| sum + weight);
            }
        });
    }

    /// Overwrites `weight_gradient` with the product of the transposed inputs and `gradient`.
    pub(crate) fn scatter_rows(self, gradient: &[f32], width: usize, weight_gradient: &mut [f32]) {
        weight_gradient.fill(0.0);
        dispatch!(Level::new(), _simd => {
            for (ones, gradient) in self.iter_rows().zip(gradient.chunks_exact(width)) {
                for &one in ones {
                    let row = &mut weight_gradient[usize::from(one) * width..][..width];
                    for (sum, term) in row.iter_mut().zip(gradient) {
                        *sum += term;
                    }
                }
            }
        });
    }
}

/// Adds the rows of `matrix` at `ones` to `sums`, `WIDE` columns at a time so that the sums stay in
/// registers, then `NARROW`, then one.
#[inline(always)]
pub(crate) fn add_rows<W: Copy, S: Copy, const WIDE: usize, const NARROW: usize>(
    ones: &[u16],
    matrix: &[W],
    sums: &mut [S],
    add: impl Fn(S, W) -> S + Copy,
) {
    let column = add_columns::<W, S, WIDE>(ones, matrix, sums, 0, add);
    let column = add_columns::<W, S, NARROW>(ones, matrix, sums, column, add);
    add_columns::<W, S, 1>(ones, matrix, sums, column, add);
}

#[inline(always)]
fn add_columns<W: Copy, S: Copy, const N: usize>(
    ones: &[u16],
    matrix: &[W],
    sums: &mut [S],
    mut column: usize,
    add: impl Fn(S, W) -> S,
) -> usize {
    let width = sums.len();
    while let Some(target) = sums[column..].first_chunk_mut::<N>() {
        let mut block = *target;
        for &one in ones {
            let row = &matrix[usize::from(one) * width + column..][..N];
            for index in 0..N {
                block[index] = add(block[index], row[index]);
            }
        }
        *target = block;
        column += N;
    }
    column
}
