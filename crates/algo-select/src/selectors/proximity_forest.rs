use experiment_kit::statistics::compute_mean;
use experiment_kit::{Seed, SharedMeter};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::planner::Weights;
use crate::parallel::map_indices;
use crate::tree::{MultiOutputTargets, Sample, Tree, TreeBuilder, TreeParams};
use crate::{Error, Scenario};

/// The fraction of the instances in each tree's sample. Pre-solvers are chosen on the rest.
const SAMPLE_FRACTION: f64 = 0.8;
/// The upper bound on a tree's expected sample size, which bounds the size of the model.
const MAX_SAMPLE_SIZE: f64 = 4096.0;
const MIN_LEAF: usize = 3;

/// A regression forest on all solvers' log costs at once. Instances in the same leaves have similar
/// costs, so the forest is a learned similarity measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ProximityForest(Vec<Partition>);

/// The leaf values of `tree` are indices into `leaves`, which lists each leaf's instances.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Partition {
    tree: Tree,
    leaves: Vec<Vec<u32>>,
}

impl ProximityForest {
    pub(super) fn fit(
        scenario: &Scenario,
        builder: &TreeBuilder,
        tree_count: usize,
        seed: Seed,
        meter: &SharedMeter,
    ) -> Result<Self, Error> {
        let (targets, row_count) = (compute_targets(scenario), scenario.instances().len() as u32);
        let fraction = SAMPLE_FRACTION.min(MAX_SAMPLE_SIZE / f64::from(row_count));
        let params = TreeParams::extra_trees(builder.count_columns(), MIN_LEAF);
        let build_partition = |index: usize| {
            meter.spend(1)?;
            let mut rng = seed.child(index as u64).rng();
            let rows = (0..row_count).filter(|_| rng.random_bool(fraction));
            let samples = rows.map(Sample::with_unit_weight).collect();
            let (criterion, mut leaves) = (targets.create_criterion(), Vec::new());
            let tree = builder.build_tree(params, criterion, samples, &mut rng, &mut |leaf| {
                leaves.push(leaf.iter().map(|sample| sample.row).collect());
                Ok((leaves.len() - 1) as f64)
            })?;
            Ok(Partition { tree, leaves })
        };
        map_indices(tree_count, build_partition).map(Self)
    }

    /// The similarity of the training instances to `row`. If `row` is the training instance
    /// `training_index`, only the trees for which it is out of bag are used.
    pub(super) fn compute_weights(&self, row: &[f32], training_index: Option<u32>) -> Weights {
        let leaves: Vec<_> = (self.0.iter())
            .map(|Partition { tree, leaves }| &leaves[tree.predict(row) as usize])
            .filter(|leaf| training_index.is_none_or(|index| !leaf.contains(&index)))
            .collect();
        let mut weights = Weights::new();
        for leaf in &leaves {
            let weight = 1.0 / (leaf.len() * leaves.len()) as f64;
            weights.extend(leaf.iter().map(|&instance| (instance as usize, weight)));
        }
        weights
    }

    pub(super) fn is_valid(&self, instance_count: usize, column_count: usize) -> bool {
        self.0.iter().all(|Partition { tree, leaves }| {
            tree.is_valid(column_count)
                && tree.iter_leaf_values().all(|leaf| (leaf as usize) < leaves.len())
                && leaves.iter().flatten().all(|&instance| (instance as usize) < instance_count)
        })
    }
}

/// For each instance, each solver's log cost less their mean, and then that mean. An instance's
/// difficulty thus has the weight of one solver instead of all of them.
fn compute_targets(scenario: &Scenario) -> MultiOutputTargets {
    let (offset, mut targets) = (scenario.compute_log_offset(), Vec::new());
    for costs in scenario.compute_costs() {
        let log_costs: Vec<f64> = costs.iter().map(|cost| libm::log1p(cost / offset)).collect();
        let mean = compute_mean(log_costs.iter().copied());
        targets.extend(log_costs.iter().map(|log_cost| log_cost - mean).chain([mean]));
    }
    MultiOutputTargets::new(&targets, scenario.solvers().len() + 1)
}
