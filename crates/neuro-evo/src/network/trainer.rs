use experiment_kit::saved::Saved;
use serde::{Deserialize, Serialize};

use super::loss::Loss;
use super::model::Network;
use crate::data::dataset::Dataset;
use crate::error::Error;
use crate::stack::descent::GradientDescent;
use crate::stack::optimizer::Optimizer;
use crate::stack::passes::Inputs;

/// A network in training, one mini-batch at a time, for loops that make their own data.
/// [`Training`](crate::Training) is the loop for a fixed data set.
///
/// It is [`Saved`] with the optimizer's state, so a loaded trainer resumes exactly.
///
/// ```
/// use neuro_evo::{Activation, Architecture, Dataset, Loss, Network, Optimizer, Seed, Trainer};
///
/// let network = Network::new(&Architecture::new(1).dense(1, Activation::Linear), Seed(0))?;
/// let mut trainer = Trainer::new(network, Loss::SquaredError, Optimizer::sgd(0.1, 0.0))?;
/// for step in 0..300 {
///     let x = f64::from(step % 3);
///     trainer.step(&Dataset::values(&[[x]], &[[2.0 * x + 1.0]])?)?;
/// }
/// assert!((trainer.network().predict_row(&[5.0])?[0] - 11.0).abs() < 0.01);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trainer {
    network: Network,
    loss: Loss,
    optimizer: Optimizer,
    #[serde(rename = "moments")]
    descent: GradientDescent,
    #[serde(skip)]
    scaled_inputs: Vec<f32>,
}

impl Trainer {
    /// Starts to train `network`.
    ///
    /// # Errors
    /// The learning rate, momentum or weight decay of `optimizer` is out of range.
    pub fn new(network: Network, loss: Loss, optimizer: Optimizer) -> Result<Self, Error> {
        optimizer.check()?;
        let descent = GradientDescent::new(network.parameters().len());
        Ok(Self { network, loss, optimizer, descent, scaled_inputs: Vec::new() })
    }

    /// Applies one step on `batch`, and returns the mean loss before the step.
    ///
    /// # Errors
    /// As for [`Network::gradient`]; or [`Error::Diverged`], after which the network is invalid.
    pub fn step(&mut self, batch: &Dataset) -> Result<f64, Error> {
        let Self { network, loss, optimizer, descent, scaled_inputs } = self;
        loss.check(network, batch)?;
        scaled_inputs.clone_from(&batch.inputs);
        network.apply_scaling(scaled_inputs);
        let (inputs, activation) = (Inputs::Dense(scaled_inputs), network.get_output_activation());
        descent.step(&mut network.stack, None, *optimizer, inputs.into(), |outputs, gradient| {
            loss.evaluate(activation, batch, outputs, gradient)
        })
    }

    /// Sets the learning rate of the following steps.
    ///
    /// # Errors
    /// `rate` is negative or not finite.
    pub fn set_learning_rate(&mut self, rate: f32) -> Result<(), Error> {
        self.optimizer.set_learning_rate(rate)
    }

    /// The number of steps taken.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.descent.moments.steps
    }

    /// The network after the steps so far.
    #[must_use]
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Ends training.
    #[must_use]
    pub fn into_network(self) -> Network {
        self.network
    }
}

impl Saved for Trainer {
    const KIND: &'static str = "network trainer";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        let checked = self.descent.moments.check(self.network.parameters().len());
        checked.and(self.optimizer.check()).map_err(|error| error.to_string())
    }
}
