//! One time step of an LSTM, for many sequences at once. A row of pre-activations has four gates:
//!
//! ```text
//! | input i | forget f | output o | candidate g |     i, f, o = σ(sum)    g = tanh(sum)
//!
//! cell   = f · previous cell + i · g
//! output = o · tanh(cell)
//! ```

use fearless_simd::{Level, dispatch};

use super::activation::Activation;

pub(crate) const FORGET_GATE: usize = 1;
const CANDIDATE_GATE: usize = 3;

/// Activates `gates` in place, and writes the last argument. `width` is the number of units.
pub(crate) fn forward(
    width: usize,
    gates: &mut [f32],
    previous_cells: &[f32],
    [cells, tanh_cells, outputs]: [&mut [f32]; 3],
) {
    dispatch!(Level::new(), _simd => {
        // tanh x = 2 σ(2 x) − 1, so one sigmoid pass covers all four gates.
        for row in gates.chunks_exact_mut(4 * width) {
            row[CANDIDATE_GATE * width..].iter_mut().for_each(|sum| *sum *= 2.0);
        }
        Activation::Sigmoid.apply(gates, width);
        let rows = cells.chunks_exact_mut(width).zip(previous_cells.chunks_exact(width));
        for ((cells, previous), gates) in rows.zip(gates.chunks_exact_mut(4 * width)) {
            let [i, f, _, g] = split_gates(gates, width);
            for unit in 0..width {
                g[unit] = 2.0 * g[unit] - 1.0;
                cells[unit] = f[unit] * previous[unit] + i[unit] * g[unit];
            }
        }
        tanh_cells.copy_from_slice(cells);
        Activation::Tanh.apply(tanh_cells, width);
        let rows = outputs.chunks_exact_mut(width).zip(tanh_cells.chunks_exact(width));
        for ((outputs, tanh_cells), gates) in rows.zip(gates.chunks_exact_mut(4 * width)) {
            let [_, _, o, _] = split_gates(gates, width);
            for unit in 0..width {
                outputs[unit] = o[unit] * tanh_cells[unit];
            }
        }
    });
}

/// Overwrites `gates` with the gradient at their pre-activations, and moves `cell_gradient` back
/// by one time step. `operands` are the previous cells, tanh(cell) and the output gradient.
pub(crate) fn backward(
    width: usize,
    gates: &mut [f32],
    operands: [&[f32]; 3],
    cell_gradient: &mut [f32],
) {
    dispatch!(Level::new(), _simd => {
        let rows = gates.chunks_exact_mut(4 * width).zip(cell_gradient.chunks_exact_mut(width));
        for (row, (gates, cell_gradient)) in rows.enumerate() {
            let [previous, tanh, d_output] = operands.map(|all| &all[row * width..][..width]);
            let [is, fs, os, gs] = split_gates(gates, width);
            for unit in 0..width {
                let (i, f, o, g, t) = (is[unit], fs[unit], os[unit], gs[unit], tanh[unit]);
                let d_cell = cell_gradient[unit] + d_output[unit] * o * (1.0 - t * t);
                is[unit] = d_cell * g * i * (1.0 - i);
                fs[unit] = d_cell * previous[unit] * f * (1.0 - f);
                os[unit] = d_output[unit] * t * o * (1.0 - o);
                gs[unit] = d_cell * i * (1.0 - g * g);
                cell_gradient[unit] = d_cell * f;
            }
        }
    });
}

#[inline(always)]
fn split_gates(row: &mut [f32], width: usize) -> [&mut [f32]; 4] {
    let (i, rest) = row.split_at_mut(width);
    let (f, rest) = rest.split_at_mut(width);
    let (o, g) = rest.split_at_mut(width);
    [i, f, o, &mut g[..width]]
}
