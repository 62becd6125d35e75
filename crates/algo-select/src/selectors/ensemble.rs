//! The fitted form of [`Combined`](super::Combined).

use experiment_kit::statistics::find_argmin;
use serde::{Deserialize, Serialize};

use super::pairwise_forest::PairwiseForests;
use super::planner::Planner;
use super::policy::Slice;
use super::proximity_forest::ProximityForest;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ensemble {
    #[serde(rename = "near")]
    pub(super) proximity: ProximityForest,
    #[serde(rename = "duels")]
    pub(super) pairwise: PairwiseForests,
    pub(super) planner: Planner,
}

impl Ensemble {
    fn compute_losses(&self, row: &[f32]) -> Vec<f64> {
        self.pairwise.compute_losses(row, self.planner.count_solvers(), |margin| margin)
    }

    pub(super) fn find_best_solver(&self, row: &[f32]) -> usize {
        find_argmin(self.compute_losses(row)).unwrap_or(0)
    }

    pub(super) fn plan_schedule(&self, row: &[f32]) -> Vec<Slice> {
        let weights = self.planner.add_prior(self.proximity.compute_weights(row, None));
        self.planner.plan_schedule(
            &self.planner.drop_solved_by_presolvers(weights),
            &self.compute_losses(row),
        )
    }

    pub(super) fn is_valid(&self, solver_count: usize, column_count: usize) -> bool {
        self.planner.is_valid(solver_count)
            && self.proximity.is_valid(self.planner.count_instances(), column_count)
            && self.pairwise.is_valid(solver_count, column_count)
    }
}
