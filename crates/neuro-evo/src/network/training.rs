use experiment_kit::{Budget, Seed, Stop, check_range};
use rand::seq::SliceRandom;

use super::architecture::Architecture;
use super::loss::Loss;
use super::model::Network;
use super::trainer::Trainer;
use crate::data::dataset::Dataset;
use crate::error::Error;
use crate::stack::optimizer::Optimizer;

/// How to train a network on a data set: epochs of shuffled mini-batches, with early stopping.
///
/// Early stopping monitors the validation loss or, without validation data, the training loss.
/// A step of the [`Budget`] is one mini-batch. The [crate's page](crate) has an example.
// Checkpoints store this type's `Debug` text, so its field names and their order are fixed.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Training {
    loss: Option<Loss>,
    pub(crate) optimizer: Optimizer,
    batch_size: usize,
    epochs: usize,
    patience: Option<usize>,
    keep_best: bool,
    anneal: bool,
    scale_inputs: bool,
    seed: Seed,
}

/// The losses of one epoch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Epoch {
    /// The mean over the epoch's mini-batches, each taken before its step.
    pub training_loss: f64,
    /// The loss on the validation data after the epoch.
    pub validation_loss: Option<f64>,
}

/// Why training ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrainingEnd {
    /// Every epoch was run.
    Epochs,
    /// The monitored loss stopped decreasing.
    Patience,
    /// The budget was exhausted.
    Stopped(Stop),
}

/// The result of [`Training`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trained {
    /// The network.
    pub network: Network,
    /// Every finished epoch.
    pub history: Vec<Epoch>,
    /// Why training ended.
    pub end: TrainingEnd,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            loss: None,
            optimizer: Optimizer::default(),
            batch_size: 32,
            epochs: 200,
            patience: Some(10),
            keep_best: true,
            anneal: false,
            scale_inputs: true,
            seed: Seed(0),
        }
    }
}

impl Training {
    /// The defaults, which each method below states.
    pub fn new() -> Self {
        Self::default()
    }

    /// What to minimize; by default [`Loss::natural_for`] the network.
    pub fn loss(self, loss: Loss) -> Self {
        Self { loss: Some(loss), ..self }
    }

    /// By default Adam at 0.001.
    pub fn optimizer(self, optimizer: Optimizer) -> Self {
        Self { optimizer, ..self }
    }

    /// Rows in a mini-batch; 32 by default.
    pub fn batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// The maximum number of passes over the data; 200 by default.
    pub fn epochs(self, epochs: usize) -> Self {
        Self { epochs, ..self }
    }

    /// Stops after this many consecutive epochs without a new lowest loss; 10 by default. `None`
    /// never stops early.
    pub fn patience(self, epochs: impl Into<Option<usize>>) -> Self {
        Self { patience: epochs.into(), ..self }
    }

    /// Whether to return the network of the epoch with the lowest loss (the default) or of the last.
    pub fn keep_best(self, keep_best: bool) -> Self {
        Self { keep_best, ..self }
    }

    /// Whether the learning rate decays linearly towards 0 over the epochs; off by default.
    pub fn anneal(self, anneal: bool) -> Self {
        Self { anneal, ..self }
    }

    /// Whether [`fit`](Self::fit) has the network [scale its inputs](Network::scale_inputs) by the
    /// training data; on by default.
    pub fn scale_inputs(self, scale_inputs: bool) -> Self {
        Self { scale_inputs, ..self }
    }

    /// The seed of the initial weights and of the shuffling; 0 by default.
    pub fn seed(self, seed: impl Into<Seed>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Trains a new network.
    ///
    /// # Errors
    /// `batch_size`, `epochs` or `patience` is 0, `data` has only one class, or as for
    /// [`Network::new`], [`Trainer::new`] and [`Trainer::step`].
    pub fn fit(
        &self,
        architecture: &Architecture,
        data: &Dataset,
        validation: Option<&Dataset>,
        budget: &Budget,
    ) -> Result<Trained, Error> {
        let mut network = Network::new(architecture, self.seed.child(0))?;
        if self.scale_inputs {
            network.scale_inputs(data)?;
        }
        self.fine_tune(network, data, validation, budget)
    }

    /// Trains an existing network further. Its input scaling stays as it is.
    ///
    /// # Errors
    /// As for [`fit`](Self::fit).
    pub fn fine_tune(
        &self,
        network: Network,
        data: &Dataset,
        validation: Option<&Dataset>,
        budget: &Budget,
    ) -> Result<Trained, Error> {
        let loss = self.check(&network, data, validation)?;
        let mut trainer = Trainer::new(network, loss, self.optimizer)?;
        let (mut meter, mut rng) = (budget.start(), self.seed.child(1).rng());
        let mut row_indices: Vec<usize> = (0..data.rows()).collect();
        let mut batch = data.subset(&[0])?;
        let (mut history, mut best) = (Vec::new(), None);
        let (mut min_loss, mut best_epoch) = (f64::INFINITY, 0);

        let end = 'epochs: loop {
            let epoch = history.len();
            if epoch == self.epochs {
                break TrainingEnd::Epochs;
            }
            if self.patience.is_some_and(|patience| epoch - best_epoch > patience) {
                break TrainingEnd::Patience;
            }
            if self.anneal {
                let factor = 1.0 - epoch as f32 / self.epochs as f32;
                trainer.set_learning_rate(self.optimizer.learning_rate * factor)?;
            }
            row_indices.shuffle(&mut rng);
            let mut training_loss = 0.0;
            for rows in row_indices.chunks(self.batch_size) {
                if let Err(stop) = meter.spend(1) {
                    break 'epochs TrainingEnd::Stopped(stop);
                }
                batch.copy_rows(data, rows);
                training_loss += trainer.step(&batch)? * rows.len() as f64 / data.rows() as f64;
            }
            // The data has been checked, so an error here is an overflow.
            let compute_loss = |data| trainer.network().loss(data, loss).unwrap_or(f64::NAN);
            let validation_loss = validation.map(compute_loss);
            if validation_loss.is_some_and(|loss| !loss.is_finite()) {
                return Err(Error::Diverged { step: trainer.steps() });
            }
            history.push(Epoch { training_loss, validation_loss });
            let monitored_loss = validation_loss.unwrap_or(training_loss);
            if monitored_loss < min_loss {
                (min_loss, best_epoch) = (monitored_loss, epoch);
                best = self.keep_best.then(|| trainer.network().clone());
            }
        };
        Ok(Trained { network: best.unwrap_or_else(|| trainer.into_network()), history, end })
    }

    /// Checks everything that does not need training, and returns the loss to use.
    pub(crate) fn check(
        &self,
        network: &Network,
        data: &Dataset,
        validation: Option<&Dataset>,
    ) -> Result<Loss, Error> {
        check_range("batch_size", self.batch_size, 1..)?;
        check_range("epochs", self.epochs, 1..)?;
        check_range("patience", self.patience.unwrap_or(1), 1..)?;
        self.optimizer.check()?;
        data.check_multiple_classes()?;
        let loss = self.loss.unwrap_or_else(|| Loss::natural_for(network));
        validation.into_iter().chain([data]).try_for_each(|data| loss.check(network, data))?;
        Ok(loss)
    }
}
