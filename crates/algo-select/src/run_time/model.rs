use experiment_kit::saved::Saved;
use experiment_kit::statistics::compute_mean_and_deviation;
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::arrays::convert_to_rows;
use crate::error::check_invariant;
use crate::imputer::Imputer;
use crate::tree::{Tree, convert_to_f32};

/// A predicted run time. Any of the three may be above the cutoff, where it is extrapolated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeEstimate {
    /// The expected log time, as seconds.
    pub seconds: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// A fitted [`RunTimeForest`](crate::RunTimeForest), with the names of its solvers and features. It
/// is saved through [`Saved`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunTimeModel {
    pub(super) solvers: Vec<String>,
    pub(super) features: Vec<String>,
    pub(super) imputer: Imputer,
    pub(super) forests: Vec<LogTimeForest>,
}

/// One solver's forest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LogTimeForest {
    pub(super) trees: Vec<Tree>,
    /// The standard deviation that remains where the trees agree.
    pub(super) noise: f64,
    /// The half width of an interval, in standard deviations.
    #[serde(rename = "reach")]
    pub(super) half_width: f64,
}

/// A normal distribution of log time.
#[derive(Clone, Copy)]
pub(super) struct Normal {
    pub(super) mean: f64,
    pub(super) deviation: f64,
}

impl Normal {
    /// The mean and standard deviation of the predictions of `trees`.
    pub(super) fn from_trees<'a>(trees: impl Iterator<Item = &'a Tree>, row: &[f32]) -> Self {
        let predictions: Vec<f64> = trees.map(|tree| tree.predict(row)).collect();
        let (mean, deviation) = compute_mean_and_deviation(&predictions);
        Self { mean, deviation }
    }

    /// The mean of this distribution truncated to values above `bound`.
    pub(super) fn compute_mean_above(self, bound: f64) -> f64 {
        use std::f64::consts::{FRAC_2_PI, SQRT_2};
        let z = (bound - self.mean) / self.deviation;
        // For large `z` the density and the tail both underflow, and their ratio tends to this.
        let asymptote = z + 1.0 / z;
        let hazard = FRAC_2_PI.sqrt() * libm::exp(-0.5 * z * z) / libm::erfc(z / SQRT_2);
        self.mean + self.deviation * if z > 20.0 { asymptote } else { hazard }
    }
}

impl RunTimeModel {
    /// The solvers' names.
    #[must_use]
    pub fn solvers(&self) -> &[String] {
        &self.solvers
    }

    /// The features' names, in the order in which they must be given.
    #[must_use]
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// Each solver's run time on an instance with these features. NaN is a missing value.
    ///
    /// # Errors
    /// If the length of `features` differs from that of [`features`](Self::features).
    pub fn predict(&self, features: &[f64]) -> Result<Vec<TimeEstimate>, Error> {
        let row = convert_to_f32(&self.imputer.impute_row(features)?);
        let estimate_time = |forest: &LogTimeForest| {
            let Normal { mean, deviation } = Normal::from_trees(forest.trees.iter(), &row);
            let margin = forest.half_width * deviation.hypot(forest.noise);
            let [seconds, low, high] = [mean, mean - margin, mean + margin].map(libm::exp);
            TimeEstimate { seconds, low, high }
        };
        Ok(self.forests.iter().map(estimate_time).collect())
    }

    /// [`predict`](Self::predict) for each row of an ndarray view. The result has a column for each
    /// solver.
    ///
    /// # Errors
    /// As for `predict`.
    pub fn predict_array(&self, features: ArrayView2<f64>) -> Result<Array2<TimeEstimate>, Error> {
        let rows = convert_to_rows(features);
        let estimates = rows.iter().map(|row| self.predict(row)).collect::<Result<Vec<_>, _>>()?;
        let shape = (rows.len(), self.solvers.len());
        Ok(Array2::from_shape_fn(shape, |(row, solver)| estimates[row][solver]))
    }
}

impl Saved for RunTimeModel {
    const KIND: &'static str = "run-time model";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        let column_count = self.features.len();
        let is_valid = self.imputer.count_columns() == column_count
            && self.forests.len() == self.solvers.len()
            && self.forests.iter().all(|forest| Tree::is_valid_forest(&forest.trees, column_count));
        check_invariant(is_valid, "`forests` or `imputer` does not match `solvers` and `features`")
    }
}

#[cfg(test)]
mod tests {
    use super::Normal;

    #[test]
    fn truncated_mean_matches_scipy() {
        let compute_mean = |bound| Normal { mean: 1.0, deviation: 2.0 }.compute_mean_above(bound);
        // From scipy.stats.truncnorm.
        for (bound, expected) in [(-99.0, 1.0), (1.0, 2.595_769), (5.0, 5.746_431), (101.0, 101.04)]
        {
            assert!(
                (compute_mean(bound) - expected).abs() < 1e-4,
                "{bound}: {}",
                compute_mean(bound)
            );
        }
    }
}
