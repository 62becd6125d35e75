use experiment_kit::{Budget, Seed, SharedMeter};

use super::decision_tree::Cart;
use super::learner::Learner;
use super::model::{Estimator, Model};
use super::training_set::TrainingSet;
use crate::Error;
use crate::parallel::map_indices;
use crate::target::Target;
use crate::tree::{TreeParams, draw_bootstrap};

/// Breiman's random forest. A step of its budget is a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomForest {
    /// The number of trees; 100 by default.
    pub trees: usize,
    /// The maximum depth of a tree; unlimited by default.
    pub max_depth: Option<usize>,
    /// The minimum number of rows in a leaf; 1 by default.
    pub min_leaf: usize,
    /// The number of features that each split draws. By default it is the square root of the
    /// number of features for classes, and a third of that number for values.
    pub features_per_split: Option<usize>,
    /// The seed of the row and feature samples.
    pub seed: Seed,
}

impl Default for RandomForest {
    fn default() -> Self {
        Self { trees: 100, max_depth: None, min_leaf: 1, features_per_split: None, seed: Seed(0) }
    }
}

impl RandomForest {
    pub(crate) fn check_params(&self) -> Result<(), Error> {
        Error::check_size("trees", self.trees)?;
        Error::check_size("min_leaf", self.min_leaf)?;
        Error::check_size("max_depth", self.max_depth.unwrap_or(1))?;
        Error::check_size("features_per_split", self.features_per_split.unwrap_or(1))
    }

    pub(crate) fn get_tree_params(
        &self,
        column_count: usize,
        is_classification: bool,
    ) -> TreeParams {
        let default =
            if is_classification { column_count.isqrt() } else { column_count.div_ceil(3) };
        let features_per_split = self.features_per_split.or(Some(default));
        TreeParams { features_per_split, ..TreeParams::exhaustive(self.min_leaf, self.max_depth) }
    }

    fn fit_trees(&self, data: &TrainingSet, budget: &Budget) -> Result<Estimator, Error> {
        let (meter, cart) = (SharedMeter::new(budget), Cart::new(data));
        let params = self.get_tree_params(cart.builder.count_columns(), data.is_classification);
        let trees = map_indices(self.trees, |index| {
            meter.spend(1)?;
            let mut rng = self.seed.child(index as u64).rng();
            let samples = draw_bootstrap(data.rows.len(), &mut rng);
            cart.build_tree(params, samples, &mut rng, &mut || Ok(()))
        });
        trees.map(Estimator::Forest)
    }
}

impl<Y: Target> Learner<Y> for RandomForest {
    type Model = Model<Y>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        self.check_params()?;
        Model::fit_with(rows, targets, &|data| self.fit_trees(data, budget))
    }
}
