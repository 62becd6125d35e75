//! Validated training data, which every built-in learner and every adapter starts from.

use experiment_kit::statistics::{compute_mean, compute_mode};

use crate::Error;
use crate::imputer::{Imputer, find_varying_columns};
use crate::sorting::find_distinct;
use crate::target::{Target, convert_targets};

/// At least one finite row, all of one length, with one finite target each.
pub(crate) struct TrainingSet {
    pub(crate) imputer: Imputer,
    pub(crate) rows: Vec<Vec<f64>>,
    /// Classes are stored as integral floats.
    pub(crate) targets: Vec<f64>,
    pub(crate) is_classification: bool,
}

impl TrainingSet {
    pub(crate) fn new<Y: Target>(rows: &[Vec<f64>], targets: &[Y]) -> Result<Self, Error> {
        let targets = convert_targets(rows.len(), targets)?;
        let (imputer, rows) = Imputer::fit(rows)?;
        Ok(Self { imputer, rows, targets, is_classification: Y::IS_CLASS })
    }

    /// The prediction of a constant model, if the targets are equal or no column varies.
    pub(crate) fn find_constant_prediction(&self) -> Option<f64> {
        if self.targets.iter().all(|&target| target == self.targets[0]) {
            return Some(self.targets[0]);
        }
        let has_no_feature = find_varying_columns(&self.rows).is_empty();
        has_no_feature.then(|| aggregate_targets(self.targets.clone(), self.is_classification))
    }

    /// The distinct classes in ascending order, and each row's index among them.
    pub(crate) fn encode_classes(&self) -> (Vec<f64>, Vec<usize>) {
        let classes = find_distinct(&self.targets);
        let labels = self.targets.iter().map(|y| classes.partition_point(|c| c < y)).collect();
        (classes, labels)
    }
}

/// The mode of classes, or the mean of values.
pub(super) fn aggregate_targets(targets: Vec<f64>, is_classification: bool) -> f64 {
    if is_classification { compute_mode(targets).unwrap_or(0.0) } else { compute_mean(targets) }
}
