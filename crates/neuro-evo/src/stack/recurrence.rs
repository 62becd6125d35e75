//! The cell of one stage: its activation or its recurrence, and backpropagation through time.

use std::ops::Range;

use super::layers::{Cell, Stage};
use crate::kernels::activation::Activation;
use crate::kernels::lstm;
use crate::kernels::matrix_product::{Matrix, add_assign, multiply};

/// The recurrent state of one sequence in a [`SequenceNetwork`](crate::SequenceNetwork).
#[derive(Clone, Debug, PartialEq)]
pub struct Memory(pub(crate) Vec<f32>);

/// One stage's values for every row of a batch. A dense cell uses only the first two.
#[derive(Clone, Debug, Default)]
pub(super) struct StageBuffers {
    pub(super) outputs: Vec<f32>,
    /// The loss's gradient with respect to `outputs`.
    pub(super) gradient: Vec<f32>,
    gates: Vec<f32>,
    cells: Vec<f32>,
    tanh_cells: Vec<f32>,
    previous_outputs: Vec<f32>,
    previous_cells: Vec<f32>,
    cell_gradient: Vec<f32>,
    /// The product with the recurrent weights, which one time step passes to the adjacent one.
    carry: Vec<f32>,
    transposed_weights: Vec<f32>,
}

impl StageBuffers {
    /// The buffer for W x + b, which [`apply_cell`](Self::apply_cell) overwrites.
    pub(super) fn get_preactivations(&mut self, stage: &Stage) -> &mut Vec<f32> {
        if stage.cell == Cell::Lstm { &mut self.gates } else { &mut self.outputs }
    }

    /// The result of [`backpropagate_cell`](Self::backpropagate_cell).
    pub(super) fn get_preactivation_gradient(&self, stage: &Stage) -> &[f32] {
        if stage.cell == Cell::Lstm { &self.gates } else { &self.gradient }
    }

    /// Computes `outputs`. `time_steps` has the rows of each time step. `memories` has the initial
    /// state of each row of the first step, or is empty for a zero state.
    pub(super) fn apply_cell(
        &mut self,
        stage: &Stage,
        recurrent_weights: &[f32],
        time_steps: &[Range<usize>],
        memories: &[Memory],
        panel: &mut Vec<f32>,
    ) {
        let Stage { unit_count, width, .. } = *stage;
        if let Cell::Dense(activation) = stage.cell {
            return activation.apply(&mut self.outputs, unit_count);
        }
        let is_lstm = stage.cell == Cell::Lstm;
        if is_lstm {
            for values in [&mut self.outputs, &mut self.cells, &mut self.tanh_cells] {
                values.resize(self.gates.len() / 4, 0.0);
            }
        }
        self.previous_outputs.clear();
        self.previous_cells.clear();
        for memory in memories {
            let (outputs, cells) = memory.0[stage.state.clone()].split_at(unit_count);
            self.previous_outputs.extend_from_slice(outputs);
            self.previous_cells.extend_from_slice(cells);
        }

        for (time, rows) in time_steps.iter().enumerate() {
            let units = scale_range(rows, unit_count);
            let sums = if is_lstm { &mut self.gates } else { &mut self.outputs };
            let sums = &mut sums[scale_range(rows, width)];
            if self.previous_outputs.is_empty() {
                self.previous_outputs.resize(units.end, 0.0);
                self.previous_cells.resize(units.end, 0.0);
            } else {
                self.carry.resize(sums.len(), 0.0);
                let left = Matrix::new(&self.previous_outputs[units.clone()], unit_count);
                multiply(left, Matrix::new(recurrent_weights, width), None, &mut self.carry, panel);
                add_assign(sums, &self.carry);
            }
            // Rows are sorted by sequence length, so the sequences that continue come first.
            let carried = time_steps.get(time + 1).map_or(0, |next| next.len() * unit_count);
            if is_lstm {
                let results = [&mut self.cells, &mut self.tanh_cells, &mut self.outputs]
                    .map(|values| &mut values[units.clone()]);
                let gates = &mut self.gates[scale_range(rows, width)];
                lstm::forward(unit_count, gates, &self.previous_cells[units.clone()], results);
                self.previous_cells.extend_from_slice(&self.cells[units.start..][..carried]);
            } else {
                Activation::Tanh.apply(sums, unit_count);
            }
            self.previous_outputs.extend_from_slice(&self.outputs[units.start..][..carried]);
        }
    }

    /// Writes the final state of `row` into `memory`.
    pub(super) fn store_state(&self, stage: &Stage, row: usize, memory: &mut Memory) {
        let parts = memory.0[stage.state.clone()].chunks_exact_mut(stage.unit_count);
        for (part, values) in parts.zip([&self.outputs, &self.cells]) {
            part.copy_from_slice(&values[row * stage.unit_count..][..stage.unit_count]);
        }
    }

    /// Converts `gradient` to the gradient at the pre-activations, and writes `recurrent_gradient`.
    pub(super) fn backpropagate_cell(
        &mut self,
        stage: &Stage,
        recurrent_weights: &[f32],
        recurrent_gradient: &mut [f32],
        time_steps: &[Range<usize>],
        panel: &mut Vec<f32>,
    ) {
        let Stage { unit_count, width, .. } = *stage;
        if let Cell::Dense(activation) = stage.cell {
            return activation.backpropagate(&self.outputs, &mut self.gradient, unit_count);
        }
        // Every time step multiplies by the transpose, which is slow to read in place.
        self.transposed_weights.resize(recurrent_weights.len(), 0.0);
        for (column, target) in self.transposed_weights.chunks_exact_mut(unit_count).enumerate() {
            let rows = recurrent_weights.chunks_exact(width);
            target.iter_mut().zip(rows).for_each(|(value, row)| *value = row[column]);
        }
        self.cell_gradient.clear();
        self.carry.clear();

        for (time, rows) in time_steps.iter().enumerate().rev() {
            let units = scale_range(rows, unit_count);
            let mut gradient = &mut self.gradient[units.clone()];
            add_assign(gradient, &self.carry);
            if stage.cell == Cell::Lstm {
                self.cell_gradient.resize(units.len(), 0.0);
                let gates = &mut self.gates[scale_range(rows, width)];
                let (previous, tanh) = (&self.previous_cells, &self.tanh_cells);
                let operands = [&previous[units.clone()], &tanh[units.clone()], gradient];
                lstm::backward(unit_count, gates, operands, &mut self.cell_gradient);
                gradient = gates;
            } else {
                Activation::Tanh.backpropagate(&self.outputs[units.clone()], gradient, unit_count);
            }
            if time > 0 {
                self.carry.resize(units.len(), 0.0);
                let right = Matrix::new(&self.transposed_weights, unit_count);
                multiply(Matrix::new(gradient, width), right, None, &mut self.carry, panel);
            }
        }

        let left = Matrix::new(&self.previous_outputs, unit_count).transpose();
        let right = Matrix::new(self.get_preactivation_gradient(stage), width);
        multiply(left, right, None, recurrent_gradient, panel);
    }
}

fn scale_range(rows: &Range<usize>, width: usize) -> Range<usize> {
    rows.start * width..rows.end * width
}
