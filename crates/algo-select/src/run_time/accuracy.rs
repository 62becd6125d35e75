use experiment_kit::statistics::{compute_mean, pearson, rmse};

use super::model::TimeEstimate;
use crate::{Run, Scenario};

/// How well one solver's run times were predicted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimeAccuracy {
    /// Pearson's correlation of predicted and true log time, with both capped at the cutoff;
    /// `None` if either is constant.
    pub pearson: Option<f64>,
    /// The root mean squared error of those, in powers of ten.
    pub rmse: f64,
    /// The fraction of runs within their intervals. A failed run is within one that reaches the
    /// cutoff.
    pub coverage: f64,
}

impl TimeAccuracy {
    /// Scores `runs` of one solver of `scenario` against their estimates. With no run, `rmse` is NaN.
    #[must_use]
    pub fn new(scenario: &Scenario, runs: &[(Run, TimeEstimate)]) -> Self {
        let (min_time, cutoff) = (scenario.compute_min_time(), scenario.cutoff());
        let clamp_time = |time: f64| time.clamp(min_time, cutoff);
        let (mut actual, mut predicted, mut covered) = (Vec::new(), Vec::new(), Vec::new());
        for (run, estimate) in runs {
            let time = clamp_time(run.par10(cutoff));
            actual.push(libm::log10(time));
            predicted.push(libm::log10(clamp_time(estimate.seconds)));
            let interval = clamp_time(estimate.low)..=clamp_time(estimate.high);
            covered.push(f64::from(interval.contains(&time)));
        }
        Self {
            pearson: pearson(&predicted, &actual).ok(),
            rmse: rmse(&predicted, &actual).unwrap_or(f64::NAN),
            coverage: compute_mean(covered),
        }
    }
}
