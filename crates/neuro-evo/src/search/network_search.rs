use std::path::PathBuf;

use experiment_kit::statistics::ConfusionMatrix;
use experiment_kit::{Budget, Seed};

use super::fitness::{Measure, NetworkFitness};
use crate::data::dataset::Dataset;
use crate::error::{Error, check_condition};
use crate::evolution::algorithm::{Evolution, Outcome};
use crate::evolution::mullin::{PairWinners, WorstQuarterMigrates};
use crate::evolution::operators::MutationChance;
use crate::genomes::blueprint::{Blueprint, BlueprintSpace};
use crate::kernels::activation::Activation;
use crate::network::{model::Network, training::Training};

/// Evolves a network's design: each [`Blueprint`] is trained, then scored on validation data. A
/// step of the [`Budget`] is one blueprint; a training that has started is completed.
///
/// Start from a preset and change its fields.
///
/// ```
/// use neuro_evo::{Budget, Dataset, NetworkSearch, Seed};
///
/// let rows: Vec<[f64; 2]> = (0..400).map(|i| [f64::from(i % 20), f64::from(i / 20)]).collect();
/// let labels: Vec<usize> = rows.iter().map(|[x, y]| usize::from(x * y > 80.0)).collect();
/// let (rest, test) = Dataset::classes(&rows, &labels)?.split(0.2, Seed(1))?;
/// let (train, validation) = rest.split(0.25, Seed(2))?;
///
/// let mut search = NetworkSearch::classifier();
/// search.evolution = search.evolution.generations(2);
/// let found = search.run(&train, &validation, &Budget::unlimited())?;
/// assert!(found.network.accuracy(&test)? > 0.9);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
#[non_exhaustive]
pub struct NetworkSearch {
    /// The genetic algorithm and the designs it may try.
    pub evolution: Evolution<Blueprint>,
    /// How each design is trained. The blueprint sets the learning rate and the weight decay.
    pub training: Training,
    /// What is maximized.
    pub measure: Measure,
    /// Whether networks have one output, trained towards the class's number counted from 1,
    /// rather than an output for each class.
    pub single_output: bool,
    /// The path of a [checkpoint](Evolution::run_with_checkpoint). It holds no networks, so a best
    /// blueprint from before the interruption is retrained.
    pub checkpoint: Option<PathBuf>,
}

/// The result of a [`NetworkSearch`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Found {
    /// The best blueprint's trained network.
    pub network: Network,
    /// That blueprint, and the history of the run.
    pub outcome: Outcome<Blueprint>,
    /// The other trained networks.
    pub fitness: NetworkFitness,
    class_count: usize,
}

impl NetworkSearch {
    /// A search of [`BlueprintSpace::default`] for the best validation accuracy, by 4 islands of 6
    /// for 8 generations.
    pub fn classifier() -> Self {
        let evolution = Evolution::new(BlueprintSpace::default());
        Self {
            evolution: evolution.population(6).generations(8).migration_interval(3),
            training: Training::new().epochs(30).patience(8).anneal(true),
            measure: Measure::ValidationAccuracy,
            single_output: false,
            checkpoint: None,
        }
    }

    /// The same with linear outputs, for the lowest squared error on the validation data. Targets
    /// are not scaled, so keep them of the order of 1.
    pub fn regressor() -> Self {
        let base = Self::classifier();
        let space =
            BlueprintSpace { outputs: vec![Activation::Linear], ..BlueprintSpace::default() };
        Self { evolution: base.evolution.within(space), measure: Measure::ValidationLoss, ..base }
    }

    /// Mullin's search: [`BlueprintSpace::paper`], one output, raw inputs, fitness by training
    /// accuracy after the last epoch, and 4 islands of 8 for 3 intervals of 5 generations, with
    /// [`PairWinners`] and [`WorstQuarterMigrates`].
    ///
    /// The mutation chance is algorithm A.8's 9 in 1,000; the paper's text says 0.001. The paper
    /// does not say how it trained. This uses squared error, Keras's default Adam and batch of 32,
    /// and up to 30 epochs with a patience of 3.
    pub fn paper() -> Self {
        Self {
            evolution: Evolution::new(BlueprintSpace::paper())
                .population(8)
                .generations(15)
                .elitism(PairWinners)
                .selection(PairWinners)
                .mutation(MutationChance(0.009))
                .migration(WorstQuarterMigrates),
            training: Training::new().epochs(30).patience(3).keep_best(false).scale_inputs(false),
            measure: Measure::TrainingAccuracy,
            single_output: true,
            checkpoint: None,
        }
    }

    /// Seeds both evolution and training.
    pub fn seed(self, seed: impl Into<Seed>) -> Self {
        let seed = seed.into();
        let (evolution, training) =
            (self.evolution.seed(seed.child(0)), self.training.seed(seed.child(1)));
        Self { evolution, training, ..self }
    }

    /// The fitness that [`run`](Self::run) maximizes, for use with
    /// [`random_search`](crate::random_search) or [`Evolution::step`].
    ///
    /// # Errors
    /// A setting of `training` or of the space is out of range, `data` and `validation` differ in
    /// their columns, `data` has only one class, or a single output may be a softmax.
    pub fn fitness(&self, data: &Dataset, validation: &Dataset) -> Result<NetworkFitness, Error> {
        data.check_multiple_classes()?;
        let space = self.evolution.space();
        let has_single_softmax = space.outputs.contains(&Activation::Softmax)
            && (self.single_output || data.outputs() == 1);
        let expected = "element-wise for a single output";
        check_condition(!has_single_softmax, &"space.outputs", &"softmax", &expected)?;
        let encode = if self.single_output { Dataset::to_ordinal_targets } else { Dataset::clone };
        let data_sets = (encode(data), encode(validation));
        NetworkFitness::new(space, data_sets, self.training.clone(), self.measure)
    }

    /// Runs the search. Evaluate the result on a test set: its validation score is biased upwards.
    ///
    /// # Errors
    /// As for [`fitness`](Self::fitness) and [`Evolution::run_with_checkpoint`], or every network
    /// diverged.
    pub fn run(
        &self,
        data: &Dataset,
        validation: &Dataset,
        budget: &Budget,
    ) -> Result<Found, Error> {
        let fitness = self.fitness(data, validation)?;
        let outcome = match &self.checkpoint {
            Some(path) => self.evolution.run_with_checkpoint(path, &fitness, budget, |_| {})?,
            None => self.evolution.run(&fitness, budget)?,
        };
        let network = fitness.network(&outcome.best.genome)?;
        let class_count = data.outputs().max(validation.outputs());
        Ok(Found { network, outcome, fitness, class_count })
    }
}

impl Found {
    /// The best network's [`Network::confusion`], with a row for every class that the search saw.
    ///
    /// # Errors
    /// As for [`Network::confusion`].
    pub fn confusion(&self, data: &Dataset) -> Result<ConfusionMatrix, Error> {
        self.network.compute_confusion(data, self.class_count)
    }
}
