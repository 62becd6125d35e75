use serde::{Deserialize, Serialize};

use super::model::Network;
use crate::data::dataset::{Dataset, Targets};
use crate::error::{Error, check_condition};
use crate::kernels::activation::Activation;
use crate::stack::passes::{Inputs, Passes};

/// What training minimizes. Each row's loss is multiplied by its weight, and the sum is divided by
/// the number of rows. A class label is a one-hot target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Loss {
    /// The mean over the outputs of (output − target)².
    SquaredError,
    /// The sum over the outputs of −target · ln(output). The last layer must be a softmax.
    CrossEntropy,
}

impl Network {
    /// The mean `loss` on `data`.
    ///
    /// # Errors
    /// As for [`gradient`](Self::gradient), or an output is not finite.
    pub fn loss(&self, data: &Dataset, loss: Loss) -> Result<f64, Error> {
        loss.check(self, data)?;
        Ok(loss.compute_mean(&self.predict(data.inputs())?.into_raw_vec_and_offset().0, data))
    }

    /// The gradient of the mean `loss` on `data` with respect to the [`parameters`](Self::parameters).
    ///
    /// # Errors
    /// The columns or labels of `data` do not match the network, or `loss` is cross-entropy and
    /// the last layer is not a softmax or a target is negative.
    pub fn gradient(&self, data: &Dataset, loss: Loss) -> Result<Vec<f32>, Error> {
        loss.check(self, data)?;
        let (mut passes, mut inputs) = (Passes::default(), data.inputs.clone());
        self.apply_scaling(&mut inputs);
        passes.compute_gradient(&self.stack, Inputs::Dense(&inputs).into(), |outputs, gradient| {
            loss.evaluate(self.get_output_activation(), data, outputs, gradient)
        });
        Ok(passes.gradient)
    }
}

impl Loss {
    /// Cross-entropy after a softmax, and squared error after any other activation.
    #[must_use]
    pub fn natural_for(network: &Network) -> Self {
        match network.get_output_activation() {
            Activation::Softmax => Self::CrossEntropy,
            _ => Self::SquaredError,
        }
    }

    pub(super) fn check(self, network: &Network, data: &Dataset) -> Result<(), Error> {
        network.check_data(data)?;
        if self == Self::SquaredError {
            return Ok(());
        }
        let (last, name) = (network.get_output_activation(), "layers.last().activation");
        check_condition(last == Activation::Softmax, &name, &last, &"softmax for cross-entropy")?;
        let Targets::Values(values) = &data.targets else { return Ok(()) };
        let Some(index) = values.iter().position(|&value| value < 0.0) else { return Ok(()) };
        let name = format_args!("targets[{}][{}]", index / data.outputs(), index % data.outputs());
        check_condition(false, &name, &values[index], &"at least 0 for cross-entropy")
    }

    fn compute_mean(self, outputs: &[f32], data: &Dataset) -> f64 {
        let width = outputs.len() / data.rows();
        let rows = outputs.chunks_exact(width).zip(&data.weights).enumerate();
        let weighted = rows.map(|(row, (ys, &weight))| {
            let pairs = ys.iter().enumerate().map(|(unit, &y)| (y, get_target(data, row, unit)));
            let loss = match (self, &data.targets) {
                (Self::CrossEntropy, Targets::Classes(labels)) => -ys[labels[row]].ln(),
                (Self::CrossEntropy, _) => pairs.map(|(y, t)| -t * y.ln()).sum(),
                (Self::SquaredError, _) => {
                    pairs.map(|(y, t)| (y - t) * (y - t)).sum::<f32>() / width as f32
                }
            };
            f64::from(weight * loss)
        });
        weighted.sum::<f64>() / data.rows() as f64
    }

    /// Returns the mean loss, and writes its gradient at the inputs of the last `activation`.
    pub(super) fn evaluate(
        self,
        activation: Activation,
        data: &Dataset,
        outputs: &[f32],
        gradient: &mut [f32],
    ) -> f64 {
        gradient.copy_from_slice(outputs);
        let (width, row_factor) = (outputs.len() / data.rows(), (data.rows() as f32).recip());
        let factor = if self == Self::SquaredError { 2.0 / width as f32 } else { 1.0 };
        let has_soft_targets = self == Self::CrossEntropy && data.labels().is_none();
        for (row, (ys, &weight)) in gradient.chunks_exact_mut(width).zip(&data.weights).enumerate()
        {
            // Through a softmax, cross-entropy's gradient is output · Σ targets − target.
            let targets = (0..width).map(|unit| get_target(data, row, unit));
            let sum = if has_soft_targets { targets.clone().sum() } else { 1.0 };
            for (y, target) in ys.iter_mut().zip(targets) {
                *y = (*y * sum - target) * (factor * weight * row_factor);
            }
        }
        if self == Self::SquaredError {
            activation.backpropagate(outputs, gradient, width);
        }
        self.compute_mean(outputs, data)
    }
}

#[inline(always)]
fn get_target(data: &Dataset, row: usize, unit: usize) -> f32 {
    match &data.targets {
        Targets::Classes(labels) => f32::from(labels[row] == unit),
        Targets::Values(values) => values[row * data.outputs() + unit],
    }
}
