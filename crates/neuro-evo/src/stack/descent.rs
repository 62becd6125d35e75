//! The training step of every trainer.

use serde::{Deserialize, Serialize};

use super::layers::Stack;
use super::optimizer::{Moments, Optimizer};
use super::passes::{Batch, Passes};
use super::tying::Tying;
use crate::error::Error;

/// The state of gradient descent between steps. It serializes as the moments alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct GradientDescent {
    pub(crate) moments: Moments,
    #[serde(skip)]
    passes: Passes,
    #[serde(skip)]
    free_gradient: Vec<f32>,
}

impl GradientDescent {
    /// `parameter_count` is the number of free parameters, if parameters are tied.
    pub(crate) fn new(parameter_count: usize) -> Self {
        let moments = Moments::new(parameter_count);
        Self { moments, passes: Passes::default(), free_gradient: Vec::new() }
    }

    /// Updates the parameters of `stack` or, with `tied`, only the free parameters. Returns the
    /// value of `loss`, which is as for [`Passes::compute_gradient`]. A learning rate schedule is
    /// a different `optimizer` for each step.
    pub(crate) fn step(
        &mut self,
        stack: &mut Stack,
        tied: Option<(&Tying, &mut [f32])>,
        optimizer: Optimizer,
        batch: Batch,
        loss: impl FnOnce(&[f32], &mut [f32]) -> f64,
    ) -> Result<f64, Error> {
        optimizer.check()?;
        let loss = self.passes.compute_gradient(stack, batch, loss);
        let (parameters, gradient) = match tied {
            None => (&mut *stack.parameters, &self.passes.gradient),
            Some((tying, free)) => {
                tying.sum_gradient(&self.passes.gradient, &mut self.free_gradient);
                (free, &self.free_gradient)
            }
        };
        let is_finite =
            optimizer.update(parameters, gradient, &mut self.moments) && loss.is_finite();
        is_finite.then_some(loss).ok_or(Error::Diverged { step: self.moments.steps })
    }
}
