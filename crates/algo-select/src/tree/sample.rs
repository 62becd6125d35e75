//! The weighted training rows of one tree.

use std::collections::BTreeMap;

use experiment_kit::SeededRng;
use rand::RngExt;

/// A training row's index, and the number of times that it was drawn.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) row: u32,
    pub(crate) weight: f32,
}

impl Sample {
    pub(crate) fn with_unit_weight(row: u32) -> Self {
        Self { row, weight: 1.0 }
    }
}

/// Draws `row_count` of `row_count` rows with replacement.
pub(crate) fn draw_bootstrap(row_count: usize, rng: &mut SeededRng) -> Vec<Sample> {
    let mut draw_counts = vec![0.0; row_count];
    (0..row_count).for_each(|_| draw_counts[rng.random_range(0..row_count)] += 1.0);
    let samples = (0..).zip(draw_counts).map(|(row, weight)| Sample { row, weight });
    samples.filter(|sample| sample.weight > 0.0).collect()
}

/// The weighted mean of `values` over `samples`, or 0 if `samples` is empty.
pub(crate) fn compute_weighted_mean(samples: &[Sample], values: &[f64]) -> f64 {
    let total_weight: f64 = samples.iter().map(|s| f64::from(s.weight)).sum();
    let sum: f64 = samples.iter().map(|s| f64::from(s.weight) * values[s.row as usize]).sum();
    sum / total_weight.max(1.0)
}

/// The label with the largest weight in `samples`. A tie goes to the smallest label.
pub(crate) fn compute_weighted_mode(samples: &[Sample], labels: &[usize]) -> usize {
    let mut weights = BTreeMap::new();
    for sample in samples {
        *weights.entry(labels[sample.row as usize]).or_insert(0) += sample.weight as u64;
    }
    weights.into_iter().rev().max_by_key(|&(_, weight)| weight).map_or(0, |(label, _)| label)
}
