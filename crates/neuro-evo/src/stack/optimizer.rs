use experiment_kit::check_range;
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use crate::error::{Error, check_equal};

const ADAM_BETA_1: f32 = 0.9;
const ADAM_BETA_2: f32 = 0.999;
const ADAM_EPSILON: f32 = 1e-7;

/// How a gradient updates the parameters. The default is Adam with a learning rate of 0.001.
// The names in this type and in `Rule` are in saved files, through serde and through `Debug`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Optimizer {
    rule: Rule,
    pub(crate) learning_rate: f32,
    weight_decay: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Rule {
    Sgd { momentum: f32 },
    Adam,
}

/// An optimizer's state for each parameter. The field names are in saved files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub(crate) steps: u64,
    /// The moving average of the gradient, or SGD's velocity.
    pub(crate) first: Vec<f32>,
    /// The moving average of the squared gradient.
    pub(crate) second: Vec<f32>,
}

impl Moments {
    pub(crate) fn new(parameter_count: usize) -> Self {
        Self { steps: 0, first: vec![0.0; parameter_count], second: vec![0.0; parameter_count] }
    }

    pub(crate) fn check(&self, parameter_count: usize) -> Result<(), Error> {
        check_equal("values in `moments.first`", parameter_count, self.first.len())?;
        check_equal("values in `moments.second`", parameter_count, self.second.len())
    }
}

impl Default for Optimizer {
    fn default() -> Self {
        Self::adam(0.001)
    }
}

impl Optimizer {
    /// Adam, with Keras's constants: β₁ = 0.9, β₂ = 0.999 and ε = 10⁻⁷.
    pub fn adam(learning_rate: f32) -> Self {
        Self { rule: Rule::Adam, learning_rate, weight_decay: 0.0 }
    }

    /// Stochastic gradient descent. `momentum` must be in `0.0..1.0`.
    pub fn sgd(learning_rate: f32, momentum: f32) -> Self {
        Self { rule: Rule::Sgd { momentum }, learning_rate, weight_decay: 0.0 }
    }

    /// Sets the learning rate, which must be finite and non-negative.
    pub fn learning_rate(self, learning_rate: f32) -> Self {
        Self { learning_rate, ..self }
    }

    /// Multiplies every parameter by 1 − `decay` × learning rate in each step, as AdamW does.
    /// `decay` must be finite and non-negative.
    pub fn weight_decay(self, decay: f32) -> Self {
        Self { weight_decay: decay, ..self }
    }

    pub(crate) fn set_learning_rate(&mut self, rate: f32) -> Result<(), Error> {
        self.learning_rate(rate).check().map(|()| self.learning_rate = rate)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_range("learning_rate", self.learning_rate, 0.0..f32::INFINITY)?;
        check_range("weight_decay", self.weight_decay, 0.0..f32::INFINITY)?;
        let Rule::Sgd { momentum } = self.rule else { return Ok(()) };
        Ok(check_range("momentum", momentum, 0.0..1.0)?)
    }

    /// Applies one step, and returns whether all parameters are still finite.
    pub(crate) fn update(
        &self,
        parameters: &mut [f32],
        gradient: &[f32],
        moments: &mut Moments,
    ) -> bool {
        moments.steps = moments.steps.saturating_add(1);
        dispatch!(Level::new(), _simd => self.update_inlined(parameters, gradient, moments))
    }

    #[inline(always)]
    fn update_inlined(
        &self,
        parameters: &mut [f32],
        gradient: &[f32],
        moments: &mut Moments,
    ) -> bool {
        let decay = 1.0 - self.learning_rate * self.weight_decay;
        let entries = parameters.iter_mut().zip(gradient).zip(&mut moments.first);
        let mut is_finite = true;
        match self.rule {
            Rule::Sgd { momentum } => {
                for ((parameter, g), velocity) in entries {
                    *velocity = flush_to_zero(momentum * *velocity + g);
                    *parameter = flush_to_zero(*parameter * decay - self.learning_rate * *velocity);
                    is_finite &= parameter.is_finite();
                }
            }
            Rule::Adam => {
                let [correction_1, correction_2] =
                    [ADAM_BETA_1, ADAM_BETA_2].map(|beta| 1.0 - beta.powf(moments.steps as f32));
                let rate = self.learning_rate * correction_2.sqrt() / correction_1;
                for (((parameter, g), first), second) in entries.zip(&mut moments.second) {
                    *first = flush_to_zero(*first + (g - *first) * (1.0 - ADAM_BETA_1));
                    *second = flush_to_zero(*second + (g * g - *second) * (1.0 - ADAM_BETA_2));
                    let step = rate * *first / (second.sqrt() + ADAM_EPSILON);
                    *parameter = flush_to_zero(*parameter * decay - step);
                    is_finite &= parameter.is_finite() & second.is_finite();
                }
            }
        }
        is_finite
    }
}

/// The values of a dead unit decay towards 0, and arithmetic on subnormal numbers is slow.
#[inline(always)]
fn flush_to_zero(value: f32) -> f32 {
    if value.abs() < 1e-30 { 0.0 } else { value }
}
