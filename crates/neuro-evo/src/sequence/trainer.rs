use experiment_kit::saved::Saved;
use serde::{Deserialize, Serialize};

use super::batch::Sequences;
use super::model::SequenceNetwork;
use super::packing::PackedSequences;
use crate::error::{Error, check_equal};
use crate::stack::descent::GradientDescent;
use crate::stack::optimizer::{Moments, Optimizer};
use crate::stack::tying::Tying;

/// A [`SequenceNetwork`] in training, by backpropagation through time.
///
/// It is [`Saved`] with the optimizer's state, so a loaded trainer resumes exactly.
/// [`SequenceNetwork`] has an example of a training loop.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "SequenceTrainerFile", into = "SequenceTrainerFile")]
pub struct SequenceTrainer {
    network: SequenceNetwork,
    optimizer: Optimizer,
    descent: GradientDescent,
    /// The tying and the free parameters.
    tied: Option<(Tying, Vec<f32>)>,
    packed: PackedSequences,
}

impl SequenceTrainer {
    /// Starts to train `network`.
    ///
    /// # Errors
    /// The learning rate, momentum or weight decay of `optimizer` is out of range.
    pub fn new(network: SequenceNetwork, optimizer: Optimizer) -> Result<Self, Error> {
        optimizer.check()?;
        let descent = GradientDescent::new(network.parameters().len());
        Ok(Self { network, optimizer, descent, tied: None, packed: PackedSequences::default() })
    }

    /// Ties the weights that `symmetries` exchange, as [`Ties`](crate::Ties) does, and sets each to
    /// the first of them. A symmetry is a permutation of the inputs, of each hidden layer's units,
    /// and of the classes. This resets the optimizer's state, so call it before the first step.
    ///
    /// # Errors
    /// `symmetries[i][j]` is not a permutation of its layer.
    pub fn symmetric(self, symmetries: &[Vec<Vec<usize>>]) -> Result<Self, Error> {
        let tying = Tying::new(&self.network.stack.stages, symmetries)?;
        Ok(self.tie_parameters(tying))
    }

    fn tie_parameters(mut self, tying: Tying) -> Self {
        let free = tying.select_free(self.network.parameters());
        tying.expand_free(&free, &mut self.network.stack.parameters);
        Self { descent: GradientDescent::new(free.len()), tied: Some((tying, free)), ..self }
    }

    /// Applies one step on `batch`, and returns its [`loss`](SequenceNetwork::loss) before the step.
    ///
    /// # Errors
    /// As for `loss`; or [`Error::Diverged`], after which the network is invalid.
    pub fn step(&mut self, batch: &Sequences) -> Result<f64, Error> {
        self.step_slowed(batch, 1.0)
    }

    /// As [`step`](Self::step), with the learning rate multiplied by `factor` for this step.
    ///
    /// # Errors
    /// As for `step`, or `factor` is negative or not finite.
    pub fn step_slowed(&mut self, batch: &Sequences, factor: f32) -> Result<f64, Error> {
        let Self { network, optimizer, descent, tied, packed } = self;
        experiment_kit::check_range("factor", factor, 0.0..f32::INFINITY)?;
        batch.check(network.architecture())?;
        packed.pack(batch, &batch.spans);
        let optimizer = optimizer.learning_rate(optimizer.learning_rate * factor);
        let (stack, loss) = (&mut network.stack, packed.bind_loss(batch));
        let free = tied.as_mut().map(|(tying, free)| (&*tying, &mut **free));
        let result = descent.step(stack, free, optimizer, packed.as_batch(), loss);
        tied.iter().for_each(|(tying, free)| tying.expand_free(free, &mut stack.parameters));
        result
    }

    /// Sets the learning rate of the following steps.
    ///
    /// # Errors
    /// `rate` is negative or not finite.
    pub fn set_learning_rate(&mut self, rate: f32) -> Result<(), Error> {
        self.optimizer.set_learning_rate(rate)
    }

    /// The network after the steps so far.
    #[must_use]
    pub fn network(&self) -> &SequenceNetwork {
        &self.network
    }
}

impl Saved for SequenceTrainer {
    const KIND: &'static str = "sequence network trainer";
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
struct SequenceTrainerFile {
    network: SequenceNetwork,
    optimizer: Optimizer,
    /// For every parameter, tied or not.
    moments: Moments,
    /// For each parameter, the index of the first parameter in its orbit. Empty without ties.
    #[serde(rename = "leaders")]
    first_indices: Vec<u32>,
}

impl From<SequenceTrainer> for SequenceTrainerFile {
    fn from(SequenceTrainer { network, optimizer, descent, tied, .. }: SequenceTrainer) -> Self {
        let (mut moments, mut first_indices) = (descent.moments, Vec::new());
        if let Some((tying, _)) = tied {
            let indices = Vec::from_iter(0..tying.free_indices.len() as u32);
            tying.expand_free(&tying.select_free(&indices), &mut first_indices);
            for values in [&mut moments.first, &mut moments.second] {
                tying.expand_free(&std::mem::take(values), values);
            }
        }
        Self { network, optimizer, moments, first_indices }
    }
}

impl TryFrom<SequenceTrainerFile> for SequenceTrainer {
    type Error = Error;

    fn try_from(file: SequenceTrainerFile) -> Result<Self, Error> {
        let (mut moments, parameter_count) = (file.moments, file.network.parameters().len());
        moments.check(parameter_count)?;
        let mut trainer = Self::new(file.network, file.optimizer)?;
        if !file.first_indices.is_empty() {
            check_equal("`leaders`", parameter_count, file.first_indices.len())?;
            let tying = Tying::from_first_indices(&file.first_indices)?;
            for values in [&mut moments.first, &mut moments.second] {
                *values = tying.select_free(values);
            }
            trainer = trainer.tie_parameters(tying);
        }
        trainer.descent.moments = moments;
        Ok(trainer)
    }
}
