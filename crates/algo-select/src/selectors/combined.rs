use experiment_kit::{Budget, Seed, SharedMeter};

use super::ensemble::Ensemble;
use super::fitted::{FittedSelector, Strategy, TrainedSelector};
use super::pairwise_forest::{PairwiseForests, PairwiseParams};
use super::planner::Planner;
use super::policy::Selector;
use super::presolve::choose_presolvers;
use super::proximity_forest::ProximityForest;
use crate::parallel::map_indices;
use crate::tree::{TreeBuilder, TreeParams, convert_to_f32};
use crate::{Error, Scenario};

/// The samples of all pairwise trees total at most this times [`Combined::trees`]. It bounds the
/// training time and the model size when there are many solvers and many instances.
const SAMPLE_BUDGET: usize = 16_000;
/// The lower bound on one tree's sample size, which overrides [`SAMPLE_BUDGET`].
const MIN_SAMPLE_SIZE: usize = 128;

/// The default selector. A step of its budget is a tree.
///
/// 1. A cost-sensitive forest for each pair of solvers predicts which is better. The solver with
///    the smallest sum of losing margins is the best, and is the schedule's primary solver.
/// 2. One regression forest over all solvers' log costs finds the training instances that are
///    similar to the new one. Other solvers get time slices if they succeed on those instances
///    where the primary solver fails.
/// 3. If features cost time, up to three short runs precede them, chosen by their benefit to the
///    regression forest's out-of-bag choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combined {
    /// The number of trees in the forest over all solvers; 200 by default. The pairs share ten
    /// times as many, with at most this many each and at least a tenth of it.
    pub trees: usize,
    /// Whether it may run solvers before the features; by default yes.
    pub presolve: bool,
    /// The seed of the trees.
    pub seed: Seed,
}

impl Default for Combined {
    fn default() -> Self {
        Self { trees: 200, presolve: true, seed: Seed(0) }
    }
}

impl Selector for Combined {
    type Policy = TrainedSelector;

    fn fit_within(&self, scenario: &Scenario, budget: &Budget) -> Result<TrainedSelector, Error> {
        Error::check_size("trees", self.trees)?;
        FittedSelector::fit_with(scenario, |rows| {
            let (builder, meter) = (TreeBuilder::new(rows), SharedMeter::new(budget));
            let proximity =
                ProximityForest::fit(scenario, &builder, self.trees, self.seed.child(0), &meter)?;
            let params = self.get_pairwise_params(scenario, builder.count_columns());
            let on_tree = |_| Ok(meter.spend(1).map(drop)?);
            let pairwise = PairwiseForests::fit(scenario, &builder, &params, &on_tree)?;
            let mut planner = Planner::new(scenario, Vec::new());
            if self.presolve {
                let out_of_bag_choices = map_indices(rows.len(), |index| {
                    let row = convert_to_f32(&rows[index]);
                    Ok(planner
                        .find_best_solver(&proximity.compute_weights(&row, Some(index as u32))))
                })?;
                planner = Planner::new(scenario, choose_presolvers(scenario, &out_of_bag_choices));
            }
            Ok(Strategy::Ensemble(Ensemble { proximity, pairwise, planner }))
        })
    }
}

impl Combined {
    fn get_pairwise_params(&self, scenario: &Scenario, column_count: usize) -> PairwiseParams {
        let solver_count = scenario.solvers().len();
        let pair_count = solver_count * (solver_count - 1) / 2;
        let tree_count = (10 * self.trees / pair_count).clamp(self.trees.div_ceil(10), self.trees);
        let sample_size = SAMPLE_BUDGET * self.trees / (pair_count * tree_count);
        PairwiseParams {
            tree: TreeParams::extra_trees(column_count, 1),
            tree_count,
            sample_size: sample_size.max(MIN_SAMPLE_SIZE).min(scenario.instances().len()),
            seed: self.seed.child(1),
        }
    }
}
