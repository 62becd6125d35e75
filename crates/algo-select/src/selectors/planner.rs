//! Divides the time limit among solvers, given training instances similar to the new one.
//!
//! A solver that took `T` on a neighbour is modelled to time out in a slice `t` on the new instance
//! with probability `T³ / (T³ + t³)`, a logistic curve in log time, or 1 if it failed there. The
//! plan minimizes the weighted probability that all its slices time out. Solvers that fail on the
//! same neighbours are redundant, so the time goes to complementary ones.

use std::array;

use experiment_kit::statistics::{compute_mean, find_argmin};
use serde::{Deserialize, Serialize};

use super::policy::Slice;
use crate::Scenario;
use crate::sorting::argsort;

/// Indices of training instances, each with a weight.
pub(super) type Weights = Vec<(usize, f64)>;

/// The weight of the uniform prior over the scenario, which guards against atypical neighbours.
const PRIOR_WEIGHT: f64 = 0.1;
/// The maximum number of instances that represent the prior.
const MAX_PRIOR_INSTANCES: usize = 512;
/// The fractions of the time that a backup solver may get.
const FRACTIONS: [f64; 11] = [0.0, 0.001, 0.003, 0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.35, 0.5];
/// One number for each of [`FRACTIONS`], padded to whole SIMD vectors.
type Lanes = [f32; FRACTIONS.len().next_multiple_of(4)];
/// The minimum fraction of the time that the primary solver keeps.
const MIN_PRIMARY_FRACTION: f64 = 0.25;
/// A slice must reduce the probability of failure by at least this much.
const MIN_IMPROVEMENT: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Planner {
    cutoff: f64,
    /// The expected time left after the pre-solvers and the features.
    horizon: f64,
    pub(super) presolve: Vec<Slice>,
    /// Each training instance's PAR10 for each solver.
    costs: Vec<Vec<f64>>,
}

impl Planner {
    pub(super) fn new(scenario: &Scenario, presolve: Vec<Slice>) -> Self {
        let cutoff = scenario.cutoff();
        let spent = compute_mean(scenario.instances().iter().map(|instance| instance.feature_cost))
            + presolve.iter().map(|slice| slice.seconds).sum::<f64>();
        Self {
            cutoff,
            horizon: (cutoff - spent).max(0.5 * cutoff),
            presolve,
            costs: scenario.compute_costs(),
        }
    }

    pub(super) fn count_instances(&self) -> usize {
        self.costs.len()
    }

    pub(super) fn count_solvers(&self) -> usize {
        self.costs[0].len()
    }

    /// Mixes `weights` with the uniform prior, and lists each instance once.
    pub(super) fn add_prior(&self, weights: Weights) -> Weights {
        let mut mixed = vec![0.0; self.costs.len()];
        let stride = mixed.len().div_ceil(MAX_PRIOR_INSTANCES);
        let prior = PRIOR_WEIGHT / mixed.len().div_ceil(stride) as f64;
        mixed.iter_mut().step_by(stride).for_each(|weight| *weight = prior);
        for (instance, weight) in weights {
            mixed[instance] += (1.0 - PRIOR_WEIGHT) * weight;
        }
        mixed.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0).collect()
    }

    /// Renormalizes `weights` over the instances that no pre-solver solves, if there are any.
    pub(super) fn drop_solved_by_presolvers(&self, weights: Weights) -> Weights {
        let is_unsolved = |&(instance, _): &(usize, f64)| {
            self.presolve.iter().all(|slice| self.costs[instance][slice.solver] > slice.seconds)
        };
        let total: f64 =
            weights.iter().copied().filter(is_unsolved).map(|(_, weight)| weight).sum();
        if total == 0.0 {
            return weights;
        }
        weights
            .into_iter()
            .filter(is_unsolved)
            .map(|(instance, weight)| (instance, weight / total))
            .collect()
    }

    /// Each solver's weighted mean PAR10.
    pub(super) fn compute_expected_costs(&self, weights: &Weights) -> Vec<f64> {
        let mut expected = vec![0.0; self.count_solvers()];
        for &(instance, weight) in weights {
            expected
                .iter_mut()
                .zip(&self.costs[instance])
                .for_each(|(sum, cost)| *sum += weight * cost);
        }
        expected
    }

    pub(super) fn find_best_solver(&self, weights: &Weights) -> usize {
        find_argmin(self.compute_expected_costs(weights)).unwrap_or(0)
    }

    /// A schedule whose primary solver has the lowest of `scores`. The others are considered as
    /// backups in ascending order of score.
    pub(super) fn plan_schedule(&self, weights: &Weights, scores: &[f64]) -> Vec<Slice> {
        let ranking = argsort(scores);
        let fractions = self.allocate_time(weights, &ranking);
        let slices = ranking.iter().zip(fractions).filter(|&(_, fraction)| fraction > 0.0);
        let slices =
            slices.map(|(&solver, fraction)| Slice { solver, seconds: fraction * self.horizon });
        self.order_slices(slices.collect(), weights.clone())
    }

    /// Each ranked solver's fraction of the time, by coordinate descent: one backup at a time gets
    /// its optimal fraction, taken from that of the primary solver.
    fn allocate_time(&self, weights: &Weights, ranking: &[usize]) -> Vec<f64> {
        // The cubed inverse of each run's time as a fraction of the horizon, or 0 if it failed.
        let compute_speed = |solver: usize, instance: usize| match self.costs[instance][solver] {
            time if time <= self.cutoff => compute_cube((self.horizon / time).min(1e5)),
            _ => 0.0,
        };
        let compute_speeds =
            |&solver: &usize| weights.iter().map(|&(i, _)| compute_speed(solver, i)).collect();
        let speeds: Vec<Vec<f64>> = ranking.iter().map(compute_speeds).collect();
        let get_inverse_failure = |speed: f64, fraction: f64| 1.0 + speed * compute_cube(fraction);
        // Each instance's weight, times the probability that every backup times out on it.
        let mut unsolved: Vec<f64> = weights.iter().map(|&(_, weight)| weight).collect();
        let mut fractions = vec![0.0; ranking.len()];
        fractions[0] = 1.0;
        for rank in (1..ranking.len()).chain(1..ranking.len()) {
            let (backup, joint_fraction) = (&speeds[rank], fractions[0] + fractions[rank]);
            unsolved.iter_mut().zip(backup).for_each(|(unsolved, &speed)| {
                *unsolved *= get_inverse_failure(speed, fractions[rank])
            });
            let failure_weights =
                compute_failure_weights(&unsolved, backup, &speeds[0], joint_fraction);
            let options = FRACTIONS.iter().zip(failure_weights);
            let allowed = options
                .take_while(|&(fraction, _)| joint_fraction - fraction >= MIN_PRIMARY_FRACTION);
            let get_penalty = |fraction: f64| if fraction > 0.0 { MIN_IMPROVEMENT } else { 0.0 };
            let losses =
                allowed.map(|(&fraction, failure)| f64::from(failure) + get_penalty(fraction));
            let fraction = FRACTIONS[find_argmin(losses).unwrap_or(0)];
            (fractions[0], fractions[rank]) = (joint_fraction - fraction, fraction);
            unsolved
                .iter_mut()
                .zip(backup)
                .for_each(|(unsolved, &speed)| *unsolved /= get_inverse_failure(speed, fraction));
        }
        fractions
    }

    /// Orders `slices` greedily, by the unsolved weight that each solves per second.
    fn order_slices(&self, mut slices: Vec<Slice>, mut unsolved: Weights) -> Vec<Slice> {
        let mut ordered = Vec::new();
        while !slices.is_empty() {
            let compute_time_per_success = |slice: &Slice| {
                let (mut spent, mut solved) = (0.0, 0.0);
                for &(instance, weight) in &unsolved {
                    let time = self.costs[instance][slice.solver];
                    spent += weight * time.min(slice.seconds);
                    solved += if time <= slice.seconds { weight } else { 0.0 };
                }
                if solved > 0.0 { spent / solved } else { f64::INFINITY }
            };
            let next = slices
                .remove(find_argmin(slices.iter().map(compute_time_per_success)).unwrap_or(0));
            unsolved.retain(|&(instance, _)| self.costs[instance][next.solver] > next.seconds);
            ordered.push(next);
        }
        ordered
    }

    pub(super) fn is_valid(&self, solver_count: usize) -> bool {
        let is_valid_slice = |slice: &Slice| slice.solver < solver_count && slice.seconds > 0.0;
        self.horizon > 0.0
            && !self.costs.is_empty()
            && self.costs.iter().all(|costs| costs.len() == solver_count)
            && self.presolve.iter().all(is_valid_slice)
    }
}

fn compute_cube(x: f64) -> f64 {
    x * x * x
}

/// For each of [`FRACTIONS`] that a backup may take out of `joint_fraction`, the weight of the
/// instances on which both it and the primary solver time out.
fn compute_failure_weights(
    unsolved: &[f64],
    backup: &[f64],
    primary: &[f64],
    joint_fraction: f64,
) -> Lanes {
    let get_fraction = |lane: usize| FRACTIONS.get(lane).copied().unwrap_or(0.0);
    let backup_cubes: Lanes = array::from_fn(|lane| compute_cube(get_fraction(lane)) as f32);
    let primary_cubes: Lanes =
        array::from_fn(|lane| compute_cube((joint_fraction - get_fraction(lane)).max(0.0)) as f32);
    let mut sums = Lanes::default();
    // Smaller weights change no sum, and would give subnormal numbers, which are slow to divide.
    for ((&unsolved, &backup), &primary) in
        unsolved.iter().zip(backup).zip(primary).filter(|((w, _), _)| **w > 1e-9)
    {
        let (unsolved, backup, primary) = (unsolved as f32, backup as f32, primary as f32);
        for ((sum, backup_cubes), primary_cubes) in
            sums.iter_mut().zip(backup_cubes).zip(primary_cubes)
        {
            *sum += unsolved / ((1.0 + backup * backup_cubes) * (1.0 + primary * primary_cubes));
        }
    }
    sums
}
