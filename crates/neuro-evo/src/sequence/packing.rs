//! Sequences sorted by length and stored time-major, so that each layer's inputs take one matrix
//! product for the whole batch, with no padding:
//!
//! ```text
//! sequences   a₀ a₁ a₂    b₀    c₀ c₁
//! rows        a₀ c₀ b₀ | a₁ c₁ | a₂
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use super::batch::Sequences;
use crate::data::dataset::gather_rows;
use crate::kernels::one_hot::OneHot;
use crate::stack::passes::{Batch, Inputs};

#[derive(Clone, Debug, Default)]
pub(super) struct PackedSequences {
    time_steps: Vec<Range<usize>>,
    /// Each row's index among the steps of the source batch.
    pub(super) step_indices: Vec<usize>,
    ones: Vec<u16>,
}

impl PackedSequences {
    /// Replaces the contents with the sequences of `batch` at `spans`, which is not empty.
    pub(super) fn pack(&mut self, batch: &Sequences, spans: &[Range<usize>]) {
        let mut spans = spans.to_vec();
        spans.sort_by_key(|span| Reverse(span.len()));
        self.time_steps.clear();
        self.step_indices.clear();
        for time in 0..spans[0].len() {
            let start = self.step_indices.len();
            self.step_indices.extend(spans.iter().map_while(|span| span.clone().nth(time)));
            self.time_steps.push(start..self.step_indices.len());
        }
        gather_rows(&mut self.ones, &batch.ones, &self.step_indices, batch.ones_per_step);
    }

    pub(super) fn as_batch(&self) -> Batch<'_> {
        let inputs = OneHot::new(&self.ones, self.ones.len() / self.step_indices.len());
        let inputs = Inputs::OneHot(inputs.expect("`Sequences::push` checks each row"));
        Batch { inputs, time_steps: &self.time_steps }
    }

    /// The loss function on the packed `batch` that `Passes::compute_gradient` takes.
    pub(super) fn bind_loss(&self, batch: &Sequences) -> impl FnOnce(&[f32], &mut [f32]) -> f64 {
        let width = batch.class_count;
        let evaluate_row = move |(row, &step): (&mut [f32], &usize)| {
            let mask = &batch.target_masks[step * width..][..width];
            let weight = batch.weights[step] / batch.sequences() as f32;
            let likelihood: f32 = row.iter().zip(mask).map(|(p, &m)| p * f32::from(m)).sum();
            for (p, &is_target) in row.iter_mut().zip(mask) {
                let gradient = weight * (*p - *p * f32::from(is_target) / likelihood);
                // A smaller gradient would become subnormal in the earlier layers.
                *p = if gradient.abs() < 1e-15 { 0.0 } else { gradient };
            }
            f64::from(weight * -likelihood.ln())
        };
        move |outputs, gradient| {
            gradient.copy_from_slice(outputs);
            gradient.chunks_exact_mut(width).zip(&self.step_indices).map(evaluate_row).sum()
        }
    }
}
