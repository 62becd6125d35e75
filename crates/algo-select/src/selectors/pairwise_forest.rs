use experiment_kit::statistics::{compute_mean, find_argmin};
use experiment_kit::{Seed, SeededRng};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::parallel::map_indices;
use crate::tree::{
    MultiOutputTargets, Sample, Tree, TreeBuilder, TreeParams, compute_weighted_mean,
};
use crate::{Error, Scenario};

/// A forest for each pair of solvers whose costs differ on some instance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PairwiseForests(Vec<PairForest>);

/// The trees predict 1 where solver `first` is better, and −1 where solver `second` is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PairForest {
    first: usize,
    second: usize,
    trees: Vec<Tree>,
}

/// The hyperparameters of each pair's forest.
pub(super) struct PairwiseParams {
    pub(super) tree: TreeParams,
    pub(super) tree_count: usize,
    /// The expected number of instances drawn for each tree.
    pub(super) sample_size: usize,
    pub(super) seed: Seed,
}

impl PairwiseForests {
    /// `on_tree` is called before each tree with its index in its forest. Its error ends the fit.
    pub(super) fn fit(
        scenario: &Scenario,
        builder: &TreeBuilder,
        params: &PairwiseParams,
        on_tree: &(dyn Fn(usize) -> Result<(), Error> + Sync),
    ) -> Result<Self, Error> {
        let costs = scenario.compute_costs();
        let pairs: Vec<(usize, usize)> = (0..costs[0].len())
            .flat_map(|second| (0..second).map(move |first| (first, second)))
            .filter(|&(first, second)| costs.iter().any(|costs| costs[first] != costs[second]))
            .collect();
        let fit_pair = |pair_index: usize| {
            let (first, second) = pairs[pair_index];
            let differences = costs.iter().map(|costs| costs[second] - costs[first]);
            let signs: Vec<f64> = differences.clone().map(f64::signum).collect();
            let total: f64 = differences.clone().map(f64::abs).sum();
            let expected_counts: Vec<f32> =
                differences.map(|d| (d.abs() / total * params.sample_size as f64) as f32).collect();
            let targets = MultiOutputTargets::new(&signs, 1);
            let trees = map_indices(params.tree_count, |index| {
                on_tree(index)?;
                let mut rng = params.seed.child(pair_index as u64).child(index as u64).rng();
                let samples = draw_samples(&expected_counts, &mut rng);
                let criterion = targets.create_criterion();
                builder.build_tree(params.tree, criterion, samples, &mut rng, &mut |leaf| {
                    Ok(compute_weighted_mean(leaf, &signs))
                })
            })?;
            Ok(PairForest { first, second, trees })
        };
        map_indices(pairs.len(), fit_pair).map(Self)
    }

    /// For each solver, the sum of `compute_penalty(margin)` over the pairs that it loses. A margin
    /// is in `0.0..=1.0`.
    pub(super) fn compute_losses(
        &self,
        row: &[f32],
        solver_count: usize,
        compute_penalty: impl Fn(f64) -> f64,
    ) -> Vec<f64> {
        let mut losses = vec![0.0; solver_count];
        for forest in &self.0 {
            let prediction = compute_mean(forest.trees.iter().map(|tree| tree.predict(row)));
            let loser = if prediction < 0.0 { forest.first } else { forest.second };
            losses[loser] += compute_penalty(prediction.abs());
        }
        losses
    }

    /// The solver that loses the fewest pairs. The margins break ties.
    pub(super) fn find_winner(&self, row: &[f32], solver_count: usize) -> usize {
        let compute_penalty = |margin| 1.0 + margin / solver_count as f64;
        find_argmin(self.compute_losses(row, solver_count, compute_penalty)).unwrap_or(0)
    }

    pub(super) fn is_valid(&self, solver_count: usize, column_count: usize) -> bool {
        self.0.iter().all(|PairForest { first, second, trees }| {
            *first.max(second) < solver_count && Tree::is_valid_forest(trees, column_count)
        })
    }
}

/// Draws row `i` a random number of times, with mean `expected_counts[i]`.
fn draw_samples(expected_counts: &[f32], rng: &mut SeededRng) -> Vec<Sample> {
    let draw_sample = |(row, mean): (u32, &f32)| {
        let count = (2.0 * mean * rng.random::<f32>() + rng.random::<f32>()) as u32;
        (count > 0).then_some(Sample { row, weight: count as f32 })
    };
    (0..).zip(expected_counts).filter_map(draw_sample).collect()
}
