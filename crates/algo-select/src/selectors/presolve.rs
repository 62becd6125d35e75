//! Picks short runs to try before the features are computed, as ASAP and SATzilla do.

use experiment_kit::statistics::compute_mean;

use super::policy::{Policy, Slice};
use super::schedule::simulate;
use crate::{Error, Scenario};

const MAX_SLICE_COUNT: usize = 3;
/// The longest slice is at most this fraction of the cutoff.
const MAX_CUTOFF_FRACTION: f64 = 0.02;
/// It is also at most this multiple of the mean feature cost, because a much longer run is better
/// planned with the features.
const MAX_FEATURE_COST_RATIO: f64 = 2.0;
/// The number of slice lengths to try. Each is half the one before.
const LENGTH_COUNT: i32 = 12;
/// The fraction of the avoidable PAR10 that a slice must save.
const MIN_IMPROVEMENT: f64 = 0.002;

/// Adds, one at a time, the slice that most lowers the scenario's PAR10 when it is followed by the
/// features and then by each instance's solver in `choices`. The choices must be out of
/// sample, or they would have no errors for a pre-solver to correct.
pub(super) fn choose_presolvers(scenario: &Scenario, choices: &[usize]) -> Vec<Slice> {
    let cutoff = scenario.cutoff();
    let feature_cost =
        compute_mean(scenario.instances().iter().map(|instance| instance.feature_cost));
    let max_seconds = (MAX_CUTOFF_FRACTION * cutoff).min(MAX_FEATURE_COST_RATIO * feature_cost);
    let compute_total_cost = |slices: &[Slice]| -> f64 {
        let pairs = scenario.instances().iter().zip(choices);
        let runs = pairs
            .map(|(instance, &choice)| simulate(&FixedPolicy(slices, choice), instance, cutoff));
        runs.map(|run| run.map_or(f64::INFINITY, |run| run.par10(cutoff))).sum()
    };
    let virtual_best_cost: f64 =
        scenario.compute_costs().iter().map(|c| c.iter().copied().fold(f64::MAX, f64::min)).sum();
    let (mut chosen, mut cost) = (Vec::<Slice>::new(), compute_total_cost(&[]));
    while chosen.len() < MAX_SLICE_COUNT && max_seconds > 0.0 {
        let is_unused = |solver: &usize| chosen.iter().all(|slice| slice.solver != *solver);
        let add_slice = |solver: usize, halvings: i32| {
            let seconds = max_seconds * 0.5_f64.powi(halvings);
            let index = chosen.partition_point(|slice| slice.seconds <= seconds);
            let mut slices = chosen.clone();
            slices.insert(index, Slice { solver, seconds });
            (compute_total_cost(&slices), slices)
        };
        let best = (0..scenario.solvers().len())
            .filter(is_unused)
            .flat_map(|solver| (0..LENGTH_COUNT).map(move |halvings| add_slice(solver, halvings)))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match best {
            Some(best) if best.0 < cost - MIN_IMPROVEMENT * (cost - virtual_best_cost) => {
                (cost, chosen) = best
            }
            _ => break,
        }
    }
    chosen
}

/// Pre-solver slices, followed by one solver index for any features.
struct FixedPolicy<'a>(&'a [Slice], usize);

impl Policy for FixedPolicy<'_> {
    fn best(&self, _: &[f64]) -> Result<usize, Error> {
        Ok(self.1)
    }

    fn presolve(&self) -> &[Slice] {
        self.0
    }
}
