use experiment_kit::statistics::Scaler;
use serde::{Deserialize, Serialize};

/// The function `intercept + weights · row`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hyperplane {
    pub(super) intercept: f64,
    pub(super) weights: Vec<f64>,
}

impl Hyperplane {
    pub(super) fn evaluate_row(&self, row: &[f64]) -> f64 {
        self.intercept + compute_dot_product(&self.weights, row)
    }

    /// Converts a function of the outputs of `scaler` to the same function of its inputs.
    pub(super) fn undo_scaling(mut self, scaler: &Scaler) -> Self {
        for ((weight, scale), mean) in
            self.weights.iter_mut().zip(scaler.scales()).zip(scaler.means())
        {
            *weight /= scale;
            self.intercept -= *weight * mean;
        }
        self
    }
}

pub(super) fn compute_dot_product(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(x, y)| x * y).sum()
}
