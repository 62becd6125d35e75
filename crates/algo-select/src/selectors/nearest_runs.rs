//! The fitted form of [`Neighbours`](super::Neighbours).

use serde::{Deserialize, Serialize};

use super::planner::{Planner, Weights};
use super::policy::Slice;
use crate::nearest::find_nearest;
use crate::preprocessing::{FittedStep, Mapping, Step, fit_transform};
use crate::{Error, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct NearestRuns {
    #[serde(rename = "count")]
    neighbour_count: usize,
    steps: Vec<FittedStep>,
    /// The training instances' features after `steps`.
    rows: Vec<Vec<f64>>,
    planner: Planner,
}

impl NearestRuns {
    pub(super) fn fit(
        scenario: &Scenario,
        rows: &[Vec<f64>],
        neighbour_count: usize,
    ) -> Result<Self, Error> {
        // Neither step reads the targets.
        let (mut rows, mut targets) = (rows.to_vec(), vec![0.0; rows.len()]);
        let fit_step = |step| fit_transform(step, &mut rows, &mut targets);
        let steps = [Step::Bins(32), Step::Scale].iter().map(fit_step).collect::<Result<_, _>>()?;
        Ok(Self { neighbour_count, steps, rows, planner: Planner::new(scenario, Vec::new()) })
    }

    fn compute_weights(&self, row: &[f64]) -> Result<Weights, Error> {
        let nearest = find_nearest(&self.rows, &self.steps.apply(row)?, self.neighbour_count, None);
        let weights = nearest.iter().map(|&(instance, _)| (instance, 1.0 / nearest.len() as f64));
        Ok(self.planner.add_prior(weights.collect()))
    }

    pub(super) fn find_best_solver(&self, row: &[f64]) -> Result<usize, Error> {
        Ok(self.planner.find_best_solver(&self.compute_weights(row)?))
    }

    pub(super) fn plan_schedule(&self, row: &[f64]) -> Result<Vec<Slice>, Error> {
        let weights = self.compute_weights(row)?;
        Ok(self.planner.plan_schedule(&weights, &self.planner.compute_expected_costs(&weights)))
    }

    pub(super) fn is_valid(&self, solver_count: usize) -> bool {
        self.steps.iter().all(FittedStep::is_valid)
            && self.planner.is_valid(solver_count)
            && self.rows.len() == self.planner.count_instances()
    }
}
