use experiment_kit::{Budget, Seed};
use neuro_evo::{Activation, Architecture, Dataset, Training, TrainingEnd};

use super::learner::Learner;
use super::model::{Estimator, Model};
use crate::Error;

/// A multi-layer perceptron with ReLU units on standardised columns, trained by Adam until its
/// loss stops falling. Its budget is spent as [`neuro_evo::Training`] spends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mlp {
    /// The units in each hidden layer; one layer of 100 by default.
    pub hidden: Vec<usize>,
    /// The maximum number of epochs; 200 by default.
    pub epochs: usize,
    /// The seed of the initial weights and of the order of the rows.
    pub seed: Seed,
}

impl Default for Mlp {
    fn default() -> Self {
        Self { hidden: vec![100], epochs: 200, seed: Seed(0) }
    }
}

impl Learner<usize> for Mlp {
    type Model = Model<usize>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[usize],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        Error::check_size("epochs", self.epochs)?;
        Model::fit_with(rows, targets, &|data| {
            let (classes, labels) = data.encode_classes();
            let add_layer = |layers: Architecture, &units| layers.dense(units, Activation::Relu);
            let hidden = self.hidden.iter().fold(Architecture::new(data.rows[0].len()), add_layer);
            let architecture = hidden.dense(classes.len(), Activation::Softmax);
            let dataset = Dataset::classes(&data.rows, &labels)?;
            let training = Training::new().epochs(self.epochs).seed(self.seed);
            let trained = training.fit(&architecture, &dataset, None, budget)?;
            match trained.end {
                TrainingEnd::Stopped(stop) => Err(Error::Stopped(stop)),
                _ => Ok(Estimator::Network { classes, network: trained.network }),
            }
        })
    }
}
