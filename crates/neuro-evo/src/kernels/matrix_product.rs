//! Matrix products. Large ones go to ndarray. For small ones, its allocation and packing cost more
//! than the arithmetic, so they have their own kernel:
//!
//! ```text
//! for each panel of the right matrix, one SIMD vector wide:
//!     copy the panel to a buffer
//!     for each block of 8 rows of the left matrix:
//!         sums[i] = bias + Σₚ left[i, p] · panel[p]       8 vectors, kept in registers
//! ```
//!
//! The last panel and the last block step back to overlap their neighbours, so nothing is padded.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};

const BLOCK_ROWS: usize = 8;
/// Products of up to this many multiplications use the kernel.
const MAX_SMALL_PRODUCT: usize = 1 << 21;

/// A row-major matrix, or a column-major one if `transposed`.
#[derive(Clone, Copy)]
pub(crate) struct Matrix<'a> {
    values: &'a [f32],
    rows: usize,
    columns: usize,
    transposed: bool,
}

impl<'a> Matrix<'a> {
    pub(crate) fn new(values: &'a [f32], columns: usize) -> Self {
        Self { values, rows: values.len() / columns, columns, transposed: false }
    }

    pub(crate) fn transpose(self) -> Self {
        Self { rows: self.columns, columns: self.rows, transposed: !self.transposed, ..self }
    }

    fn view(self) -> ArrayView2<'a, f32> {
        let shape = (self.rows, self.columns).set_f(self.transposed);
        ArrayView2::from_shape(shape, self.values).expect("the length matches the shape")
    }
}

#[inline]
pub(crate) fn add_assign(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Overwrites the row-major `out` with `left · right`, plus `bias` in every row. `panel` is a
/// scratch buffer.
pub(crate) fn multiply(
    left: Matrix,
    right: Matrix,
    bias: Option<&[f32]>,
    out: &mut [f32],
    panel: &mut Vec<f32>,
) {
    let product = Product { left, right, bias };
    if out.len().saturating_mul(left.columns) <= MAX_SMALL_PRODUCT {
        dispatch!(Level::new(), simd => product.write_small(simd, out, panel));
    } else {
        product.write_large(out);
    }
}

#[derive(Clone, Copy)]
struct Product<'a> {
    left: Matrix<'a>,
    right: Matrix<'a>,
    bias: Option<&'a [f32]>,
}

impl Product<'_> {
    fn write_large(self, out: &mut [f32]) {
        if let Some(bias) = self.bias {
            out.chunks_exact_mut(bias.len()).for_each(|row| row.copy_from_slice(bias));
        }
        let shape = (self.left.rows, self.right.columns);
        let mut out = ArrayViewMut2::from_shape(shape, out).expect("the length matches the shape");
        let beta = if self.bias.is_some() { 1.0 } else { 0.0 };
        general_mat_mul(1.0, &self.left.view(), &self.right.view(), beta, &mut out);
    }

    #[inline(always)]
    fn write_small<S: Simd>(self, simd: S, out: &mut [f32], panel: &mut Vec<f32>) {
        let (lanes, rows, columns) = (S::f32s::LEN, self.left.rows, self.right.columns);
        if panel.len() < self.right.rows * lanes {
            panel.resize(self.right.rows * lanes, 0.0);
        }
        let panel = &mut panel[..self.right.rows * lanes];
        for column in (0..columns).step_by(lanes) {
            let column = column.min(columns.saturating_sub(lanes));
            self.pack_panel(simd, column, panel);
            let bias = load_padded(simd, self.bias.map_or(&[], |bias| &bias[column..]));
            if rows < BLOCK_ROWS {
                for first_row in 0..rows {
                    self.write_block::<S, 1>(simd, (first_row, column), bias, panel, out);
                }
                continue;
            }
            for first_row in (0..rows).step_by(BLOCK_ROWS) {
                let first_row = first_row.min(rows - BLOCK_ROWS);
                self.write_block::<S, BLOCK_ROWS>(simd, (first_row, column), bias, panel, out);
            }
        }
    }

    /// Copies the right matrix's columns from `column` on. If there are fewer than lanes, the spare
    /// lanes hold stale values, whose sums are discarded.
    #[inline(always)]
    fn pack_panel<S: Simd>(self, simd: S, column: usize, panel: &mut [f32]) {
        let Matrix { values, rows, columns, transposed } = self.right;
        let lanes = S::f32s::LEN;
        if transposed {
            for (lane, source) in (0..lanes).zip(values[column * rows..].chunks_exact(rows)) {
                for (vector, &value) in panel.chunks_exact_mut(lanes).zip(source) {
                    vector[lane] = value;
                }
            }
        } else {
            for (row, vector) in panel.chunks_exact_mut(lanes).enumerate() {
                load_padded(simd, &values[row * columns + column..]).store_slice(vector);
            }
        }
    }

    #[inline(always)]
    fn write_block<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        (first_row, column): (usize, usize),
        bias: S::f32s,
        panel: &[f32],
        out: &mut [f32],
    ) {
        let Matrix { values, rows, columns: depth, transposed } = self.left;
        let lanes = S::f32s::LEN;
        let mut sums = [bias; ROWS];
        if transposed {
            for (p, vector) in panel.chunks_exact(lanes).enumerate() {
                let vector = S::f32s::from_slice(simd, vector);
                for (sum, &factor) in sums.iter_mut().zip(&values[p * rows + first_row..][..ROWS]) {
                    *sum = vector.mul_add(S::f32s::splat(simd, factor), *sum);
                }
            }
        } else {
            let left: [&[f32]; ROWS] =
                std::array::from_fn(|row| &values[(first_row + row) * depth..][..depth]);
            for (p, vector) in (0..depth).zip(panel.chunks_exact(lanes)) {
                let vector = S::f32s::from_slice(simd, vector);
                for (sum, row) in sums.iter_mut().zip(left) {
                    *sum = vector.mul_add(S::f32s::splat(simd, row[p]), *sum);
                }
            }
        }
        // Spare lanes spill into the following rows, which are all written afterwards.
        for (row, sum) in (first_row..).zip(sums) {
            let target = &mut out[row * self.right.columns + column..];
            match target.get_mut(..lanes) {
                Some(vector) => sum.store_slice(vector),
                None => target.copy_from_slice(&sum.as_slice()[..target.len()]),
            }
        }
    }
}

/// The first vector of `values`, padded with zeros.
#[inline(always)]
fn load_padded<S: Simd>(simd: S, values: &[f32]) -> S::f32s {
    if let Some(vector) = values.get(..S::f32s::LEN) {
        return S::f32s::from_slice(simd, vector);
    }
    let mut vector = S::f32s::splat(simd, 0.0);
    vector.as_mut_slice()[..values.len()].copy_from_slice(values);
    vector
}

#[cfg(test)]
mod tests {
    use experiment_kit::Seed;
    use rand::RngExt;

    use super::*;

    /// Small integers, whose sums are exact in any order.
    #[test]
    fn both_paths_match_the_definition_at_every_shape() {
        let mut rng = Seed(1).rng();
        for _ in 0..2000 {
            let [rows, depth, columns] = [20, 12, 40].map(|max| rng.random_range(1..=max));
            let [a, b, bias] = [rows * depth, depth * columns, columns]
                .map(|n| (0..n).map(|_| rng.random_range(-9..9_i8).into()).collect::<Vec<f32>>());
            let mut matrix = |values, rows, columns| match rng.random() {
                true => Matrix::new(values, columns),
                false => Matrix::new(values, rows).transpose(),
            };
            let (left, right) = (matrix(&a, rows, depth), matrix(&b, depth, columns));
            let product = Product { left, right, bias: rng.random_bool(0.5).then_some(&bias) };
            let expected: Vec<f32> = (0..rows * columns)
                .map(|index| {
                    let (i, j) = (index / columns, index % columns);
                    let terms = (0..depth).map(|p| left.view()[(i, p)] * right.view()[(p, j)]);
                    terms.sum::<f32>() + product.bias.map_or(0.0, |bias| bias[j])
                })
                .collect();

            let mut out = vec![f32::NAN; expected.len()];
            product.write_large(&mut out);
            assert_eq!(out, expected);
            for level in [Level::new(), Level::baseline()] {
                out.fill(f32::NAN);
                let mut panel = vec![f32::NAN; 100];
                dispatch!(level, simd => product.write_small(simd, &mut out, &mut panel));
                assert_eq!(out, expected, "{rows}×{depth}×{columns}");
            }
        }
    }
}
