use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use experiment_kit::{Budget, Seed};

use crate::data::dataset::Dataset;
use crate::error::Error;
use crate::evolution::genome::{Fitness, Genome};
use crate::genomes::blueprint::{Blueprint, BlueprintSpace};
use crate::network::{architecture::Architecture, loss::Loss, model::Network, training::Training};

/// The metric by which trained networks are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// [`Network::accuracy`] on the validation data.
    ValidationAccuracy,
    /// The negated [natural](Loss::natural_for) loss on the validation data.
    ValidationLoss,
    /// Accuracy on the training data, as in Mullin's paper. It rewards overfitting.
    TrainingAccuracy,
}

/// A network, trained by the first thread that requests it, or the step at which it diverged.
type CacheEntry = Arc<OnceLock<Result<Network, u64>>>;

/// Scores a [`Blueprint`] by training it. One that diverges scores NaN, and so ranks last.
///
/// Every trained network is cached until this is dropped.
/// [`NetworkSearch::fitness`](crate::NetworkSearch::fitness) makes one.
#[derive(Debug)]
pub struct NetworkFitness {
    data: Dataset,
    validation: Dataset,
    training: Training,
    measure: Measure,
    identity: String,
    networks: Mutex<BTreeMap<Blueprint, CacheEntry>>,
}

impl NetworkFitness {
    /// Validates what all blueprints share, because a score cannot report an error.
    pub(super) fn new(
        space: &BlueprintSpace,
        (data, validation): (Dataset, Dataset),
        training: Training,
        measure: Measure,
    ) -> Result<Self, Error> {
        Blueprint::check_space(space)?;
        // Checkpoints store this text.
        let [first, second] = [&data, &validation].map(Dataset::compute_hash);
        let identity = format!("(data {first:016x} and {second:016x}, {measure:?}, {training:?})");
        let fitness =
            Self { data, validation, training, measure, identity, networks: Mutex::default() };
        let mut widest = Blueprint::random(space, &mut Seed(0).rng());
        for (layer, choices) in widest.hidden.iter_mut().zip(&space.hidden) {
            layer.0 = choices.widths.iter().copied().max().unwrap_or(0);
        }
        for &output in &space.outputs {
            fitness.check_blueprint(&Blueprint { output, ..widest.clone() })?;
        }
        Ok(fitness)
    }

    /// The trained network of `blueprint`. It is trained on the first request.
    ///
    /// # Errors
    /// `blueprint` diverged, has too many parameters, or has a `learning_rate` or `weight_decay`
    /// that is negative or not finite.
    pub fn network(&self, blueprint: &Blueprint) -> Result<Network, Error> {
        self.check_blueprint(blueprint)?;
        let entry = self.lock_cache().entry(blueprint.remove_omitted_layers()).or_default().clone();
        let train = || {
            let (layers, training) = self.configure_training(blueprint);
            match training.fit(&layers, &self.data, Some(&self.validation), &Budget::unlimited()) {
                Ok(trained) => Ok(trained.network),
                Err(Error::Diverged { step }) => Err(step),
                Err(other) => unreachable!("the blueprint and the data were checked: {other}"),
            }
        };
        entry.get_or_init(train).clone().map_err(|step| Error::Diverged { step })
    }

    /// Any measure of the trained network of `blueprint`.
    ///
    /// # Errors
    /// As for [`network`](Self::network).
    pub fn measure(&self, blueprint: &Blueprint, measure: Measure) -> Result<f64, Error> {
        let network = self.network(blueprint)?;
        match measure {
            Measure::ValidationAccuracy => network.accuracy(&self.validation),
            Measure::TrainingAccuracy => network.accuracy(&self.data),
            Measure::ValidationLoss => {
                Ok(-network.loss(&self.validation, Loss::natural_for(&network))?)
            }
        }
    }

    /// The number of networks trained. Blueprints that differ only in an omitted layer share one.
    #[must_use]
    pub fn trainings(&self) -> usize {
        self.lock_cache().len()
    }

    fn lock_cache(&self) -> MutexGuard<'_, BTreeMap<Blueprint, CacheEntry>> {
        self.networks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn configure_training(&self, blueprint: &Blueprint) -> (Architecture, Training) {
        let outputs = self.data.outputs().max(self.validation.outputs());
        let optimizer = self.training.optimizer.learning_rate(blueprint.learning_rate);
        let training =
            self.training.clone().optimizer(optimizer.weight_decay(blueprint.weight_decay));
        (blueprint.architecture(self.data.columns(), outputs), training)
    }

    fn check_blueprint(&self, blueprint: &Blueprint) -> Result<(), Error> {
        let (layers, training) = self.configure_training(blueprint);
        let untrained = Network::new(&layers, Seed(0))?;
        training.check(&untrained, &self.data, Some(&self.validation)).map(drop)
    }
}

impl Fitness<Blueprint> for NetworkFitness {
    fn score(&self, blueprint: &Blueprint) -> f64 {
        self.measure(blueprint, self.measure).unwrap_or(f64::NAN)
    }

    fn identity(&self) -> String {
        self.identity.clone()
    }
}
