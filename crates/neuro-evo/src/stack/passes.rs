//! The forward and backward passes, and the buffers that they reuse between batches.

use std::ops::Range;

use super::layers::Stack;
use super::recurrence::{Memory, StageBuffers};
use crate::kernels::matrix_product::{Matrix, add_assign, multiply};
use crate::kernels::one_hot::OneHot;

/// Rows per forward pass during inference, which keeps the buffers in the cache.
pub(crate) const CHUNK_ROWS: usize = 256;

#[derive(Clone, Copy)]
pub(crate) enum Inputs<'a> {
    /// Row-major values.
    Dense(&'a [f32]),
    /// The first layer must not be residual.
    OneHot(OneHot<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(crate) inputs: Inputs<'a>,
    /// The rows of each time step. Only recurrent stages read it.
    pub(crate) time_steps: &'a [Range<usize>],
}

impl<'a> From<Inputs<'a>> for Batch<'a> {
    fn from(inputs: Inputs<'a>) -> Self {
        Self { inputs, time_steps: &[] }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Passes {
    buffers: Vec<StageBuffers>,
    panel: Vec<f32>,
    /// The result of [`compute_gradient`](Self::compute_gradient), one value per parameter.
    pub(crate) gradient: Vec<f32>,
}

/// The inputs of the stage that follows the stages of `earlier`.
fn get_inputs<'a>(earlier: &'a [StageBuffers], batch: Batch<'a>) -> Inputs<'a> {
    earlier.last().map_or(batch.inputs, |previous| Inputs::Dense(&previous.outputs))
}

impl Passes {
    /// Returns the outputs for `batch`. `memories` is empty for a zero initial state. Otherwise the
    /// batch is one time step, and each row's state is read and updated.
    pub(crate) fn forward(
        &mut self,
        stack: &Stack,
        batch: Batch,
        memories: &mut [Memory],
    ) -> &[f32] {
        let row_count = match batch.inputs {
            Inputs::Dense(values) => values.len() / stack.stages[0].input_count,
            Inputs::OneHot(inputs) => inputs.rows(),
        };
        self.buffers.resize_with(stack.stages.len(), StageBuffers::default);
        for (index, stage) in stack.stages.iter().enumerate() {
            let (earlier, rest) = self.buffers.split_at_mut(index);
            let sums = rest[0].get_preactivations(stage);
            sums.resize(row_count * stage.width, 0.0);
            let weights = stack.get_parameters(&stage.weights);
            let bias = stack.get_parameters(&stage.bias);
            match get_inputs(earlier, batch) {
                Inputs::OneHot(inputs) => inputs.gather_rows(weights, bias, sums),
                Inputs::Dense(values) => {
                    let left = Matrix::new(values, stage.input_count);
                    let right = Matrix::new(weights, stage.width);
                    multiply(left, right, Some(bias), sums, &mut self.panel);
                }
            }
            if stage.has_shortcut
                && let Inputs::Dense(values) = get_inputs(&earlier[..index - 1], batch)
            {
                add_assign(sums, values);
            }
            let weights = stack.get_parameters(&stage.recurrent_weights);
            rest[0].apply_cell(stage, weights, batch.time_steps, memories, &mut self.panel);
            for (row, memory) in memories.iter_mut().enumerate() {
                rest[0].store_state(stage, row, memory);
            }
        }
        self.get_outputs(stack.stages.len() - 1)
    }

    /// The outputs of stage `index` in the last forward pass.
    pub(crate) fn get_outputs(&self, index: usize) -> &[f32] {
        &self.buffers[index].outputs
    }

    /// Runs both passes, and returns the value of `loss`. It receives the outputs, and overwrites
    /// its second argument with its gradient at the last stage's pre-activations.
    pub(crate) fn compute_gradient(
        &mut self,
        stack: &Stack,
        batch: Batch,
        loss: impl FnOnce(&[f32], &mut [f32]) -> f64,
    ) -> f64 {
        self.forward(stack, batch, &mut []);
        let StageBuffers { outputs, gradient, .. } = &mut self.buffers[stack.stages.len() - 1];
        gradient.resize(outputs.len(), 0.0);
        let value = loss(outputs, gradient);
        self.backward(stack, batch);
        value
    }

    fn backward(&mut self, stack: &Stack, batch: Batch) {
        let Self { buffers, panel, gradient } = self;
        gradient.resize(stack.parameters.len(), 0.0);
        for (index, stage) in stack.stages.iter().enumerate().rev() {
            let (earlier, rest) = buffers.split_at_mut(index);
            let (current, later) = rest.split_first_mut().expect("every stage has buffers");
            if stack.stages.get(index + 2).is_some_and(|stage| stage.has_shortcut) {
                add_assign(&mut current.gradient, &later[1].gradient);
            }
            if !later.is_empty() {
                let weights = stack.get_parameters(&stage.recurrent_weights);
                let target = &mut gradient[stage.recurrent_weights.clone()];
                current.backpropagate_cell(stage, weights, target, batch.time_steps, panel);
            }
            let sum_gradient = current.get_preactivation_gradient(stage);
            let bias_gradient = &mut gradient[stage.bias.clone()];
            bias_gradient.fill(0.0);
            sum_gradient.chunks_exact(stage.width).for_each(|row| add_assign(bias_gradient, row));

            let matrix = Matrix::new(sum_gradient, stage.width);
            let weight_gradient = &mut gradient[stage.weights.clone()];
            match get_inputs(earlier, batch) {
                Inputs::OneHot(inputs) => {
                    inputs.scatter_rows(sum_gradient, stage.width, weight_gradient);
                }
                Inputs::Dense(values) => {
                    let left = Matrix::new(values, stage.input_count).transpose();
                    multiply(left, matrix, None, weight_gradient, panel);
                }
            }
            if let Some(previous) = earlier.last_mut() {
                previous.gradient.resize(previous.outputs.len(), 0.0);
                let right = Matrix::new(stack.get_parameters(&stage.weights), stage.width);
                multiply(matrix, right.transpose(), None, &mut previous.gradient, panel);
            }
        }
    }
}
