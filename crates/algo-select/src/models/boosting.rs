use experiment_kit::statistics::compute_mean;
use experiment_kit::{Budget, Seed};

use super::learner::Learner;
use super::model::{Estimator, Model};
use super::training_set::TrainingSet;
use crate::Error;
use crate::tree::{Sample, SquaredError, TreeBuilder, TreeParams, convert_to_f32};

/// Boosted regression trees on squared error, starting from the mean. A step of its budget is a
/// tree. The default is [`gradient`](Self::gradient).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boosting {
    /// The number of trees.
    pub trees: usize,
    /// The maximum depth of a tree, in `1..=32`.
    pub max_depth: usize,
    /// The factor on each tree's prediction, greater than 0 and at most 1.
    pub learning_rate: f64,
    /// The L2 penalty on leaf values, XGBoost's λ.
    pub leaf_penalty: f64,
}

impl Boosting {
    /// Friedman's gradient boosting with scikit-learn's defaults: 100 trees of depth 3 at rate 0.1.
    #[must_use]
    pub const fn gradient() -> Self {
        Self { trees: 100, max_depth: 3, learning_rate: 0.1, leaf_penalty: 0.0 }
    }

    /// XGBoost's exact method with its defaults: 100 trees of depth 6 at rate 0.3, with λ = 1.
    #[must_use]
    pub const fn xgboost() -> Self {
        Self { trees: 100, max_depth: 6, learning_rate: 0.3, leaf_penalty: 1.0 }
    }

    fn check_params(&self) -> Result<(), Error> {
        let Self { trees, max_depth, learning_rate, leaf_penalty } = *self;
        Error::check_size("trees", trees)?;
        let is_valid = (1..=32).contains(&max_depth);
        Error::check_setting("max_depth", max_depth as f64, is_valid, "in 1..=32")?;
        let is_valid = learning_rate > 0.0 && learning_rate <= 1.0;
        Error::check_setting(
            "learning_rate",
            learning_rate,
            is_valid,
            "greater than 0 and at most 1",
        )?;
        Error::check_non_negative("leaf_penalty", leaf_penalty)
    }

    fn fit_trees(&self, data: &TrainingSet, budget: &Budget) -> Result<Estimator, Error> {
        let Self { learning_rate, leaf_penalty, .. } = *self;
        let (mut meter, builder) = (budget.start(), TreeBuilder::new(&data.rows));
        let params = TreeParams::exhaustive(1, Some(self.max_depth));
        let rows: Vec<Vec<f32>> = data.rows.iter().map(|row| convert_to_f32(row)).collect();
        let base_value = compute_mean(data.targets.iter().copied());
        let mut residuals: Vec<f64> = data.targets.iter().map(|y| y - base_value).collect();
        // An exhaustive search draws nothing from the generator.
        let (mut trees, mut rng) = (Vec::new(), Seed(0).rng());
        for _ in 0..self.trees {
            meter.spend(1)?;
            let samples = (0..rows.len() as u32).map(Sample::with_unit_weight).collect();
            let criterion = SquaredError::new(&residuals, leaf_penalty);
            let tree = builder.build_tree(params, criterion, samples, &mut rng, &mut |leaf| {
                Ok(SquaredError::compute_leaf_value(leaf, &residuals, leaf_penalty))
            })?;
            for (residual, row) in residuals.iter_mut().zip(&rows) {
                *residual -= learning_rate * tree.predict(row);
            }
            trees.push(tree);
        }
        Ok(Estimator::Boosted { base_value, learning_rate, trees })
    }
}

impl Default for Boosting {
    fn default() -> Self {
        Self::gradient()
    }
}

impl Learner<f64> for Boosting {
    type Model = Model<f64>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[f64],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        self.check_params()?;
        Model::fit_with(rows, targets, &|data| self.fit_trees(data, budget))
    }
}
