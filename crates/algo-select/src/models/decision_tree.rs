use experiment_kit::{Budget, Seed, SeededRng};

use super::learner::Learner;
use super::model::{Estimator, Model};
use super::training_set::TrainingSet;
use crate::Error;
use crate::target::Target;
use crate::tree::{
    Gini, Sample, SquaredError, Tree, TreeBuilder, TreeParams, compute_weighted_mean,
    compute_weighted_mode,
};

/// One CART tree, split by Gini impurity for classes and by squared error for values. A step of its
/// budget is a node for classes, and the whole tree for values.
///
/// As in scikit-learn, a node is split until it is pure or a limit below is reached, even if the
/// split does not reduce the impurity. A tie between splits goes to the first column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DecisionTree {
    /// The maximum depth; unlimited by default.
    pub max_depth: Option<usize>,
    /// The minimum number of rows in a leaf; 1 by default.
    pub min_leaf: usize,
}

impl Default for DecisionTree {
    fn default() -> Self {
        Self { max_depth: None, min_leaf: 1 }
    }
}

impl DecisionTree {
    fn fit_tree(&self, data: &TrainingSet, budget: &Budget) -> Result<Estimator, Error> {
        let mut meter = budget.start();
        meter.spend(1)?;
        // A binary tree has two more nodes for each leaf after the first.
        let mut step_count = 0;
        let mut on_leaf = || {
            meter
                .spend(std::mem::replace(&mut step_count, 2 * u64::from(data.is_classification)))?;
            Ok(())
        };
        let params = TreeParams::exhaustive(self.min_leaf, self.max_depth);
        let samples = (0..data.rows.len() as u32).map(Sample::with_unit_weight).collect();
        // An exhaustive search draws nothing from the generator.
        let tree = Cart::new(data).build_tree(params, samples, &mut Seed(0).rng(), &mut on_leaf)?;
        Ok(Estimator::Forest(vec![tree]))
    }
}

impl<Y: Target> Learner<Y> for DecisionTree {
    type Model = Model<Y>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        Error::check_size("min_leaf", self.min_leaf)?;
        Error::check_size("max_depth", self.max_depth.unwrap_or(1))?;
        Model::fit_with(rows, targets, &|data| self.fit_tree(data, budget))
    }
}

/// Builds classification or regression trees on one training set.
pub(super) struct Cart<'a> {
    pub(super) builder: TreeBuilder,
    targets: &'a [f64],
    /// For classification, the distinct classes and each row's index among them.
    encoding: Option<(Vec<f64>, Vec<usize>)>,
}

impl<'a> Cart<'a> {
    pub(super) fn new(data: &'a TrainingSet) -> Self {
        let encoding = data.is_classification.then(|| data.encode_classes());
        Self { builder: TreeBuilder::new(&data.rows), targets: &data.targets, encoding }
    }

    /// `on_leaf` is called for each leaf, and its error ends the build.
    pub(super) fn build_tree(
        &self,
        params: TreeParams,
        samples: Vec<Sample>,
        rng: &mut SeededRng,
        on_leaf: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<Tree, Error> {
        if let Some((classes, labels)) = &self.encoding {
            let criterion = Gini::new(labels, classes.len());
            self.builder.build_tree(params, criterion, samples, rng, &mut |leaf| {
                on_leaf().map(|()| classes[compute_weighted_mode(leaf, labels)])
            })
        } else {
            let criterion = SquaredError::new(self.targets, 0.0);
            self.builder.build_tree(params, criterion, samples, rng, &mut |leaf| {
                on_leaf().map(|()| compute_weighted_mean(leaf, self.targets))
            })
        }
    }
}
