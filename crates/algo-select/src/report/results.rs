use experiment_kit::{Budget, Seed, SharedMeter};
use rand::seq::SliceRandom;

use crate::evaluation::{FitPolicy, compute_outcomes};
use crate::selectors::{Policy, Selector};
use crate::validation::map_splits;
use crate::{
    Error, Evaluation, Instance, Run, RunTimeForest, Scenario, TimeAccuracy, TimeEstimate,
};

/// A selector's [`Evaluation`], its permutation importance, and the accuracy of run-time
/// predictions. Every figure comes from held-out instances.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The selector's scores.
    pub evaluation: Evaluation,
    /// For each feature, how much the PAR10 of the selector's best solver rises when that feature
    /// is shuffled among the test instances. Correlated features mask each other.
    pub importance: Vec<f64>,
    /// For each instance, the default [`RunTimeForest`]'s estimate for each solver.
    pub estimates: Vec<Vec<TimeEstimate>>,
    pub(super) scenario: Scenario,
}

impl Report {
    /// Cross-validates `selector` and a run-time model on the scenario's
    /// [`splits`](Scenario::splits). Each split is a step of the budget.
    ///
    /// # Errors
    /// If `scenario` has fewer than two instances or no feature, `selector` fails, or `budget` is
    /// exhausted.
    pub fn new(
        selector: &(impl Selector + ?Sized),
        scenario: &Scenario,
        budget: &Budget,
    ) -> Result<Self, Error> {
        Self::cross_validate(
            &|train, budget| Ok(Box::new(selector.fit_within(train, budget)?)),
            scenario,
            budget,
        )
    }

    fn cross_validate(
        fit_policy: &FitPolicy,
        scenario: &Scenario,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (splits, instance_count) = (scenario.splits(Seed(0))?, scenario.instances().len());
        let folds = map_splits(&splits, instance_count, budget, |split, budget| {
            let meter = SharedMeter::new(budget);
            let policy = fit_policy(&scenario.subset(&split.train), &meter.spend(0)?)?;
            let estimates =
                RunTimeForest::default().predict_split(scenario, split, &meter.spend(0)?)?;
            let increases = compute_permutation_costs(&*policy, &scenario.subset(&split.test))?;
            Ok((compute_outcomes(&*policy, scenario, &split.test)?, estimates, increases))
        })?;
        let mut importance = vec![0.0; scenario.features().len()];
        let (mut estimates, mut outcomes) = (vec![Vec::new(); instance_count], Vec::new());
        for (fold_outcomes, fold_estimates, increases) in folds {
            for (outcome, predicted) in fold_outcomes.iter().zip(fold_estimates) {
                estimates[outcome.instance] = predicted;
            }
            for (mean, increase) in importance.iter_mut().zip(increases) {
                *mean += increase / instance_count as f64;
            }
            outcomes.extend(fold_outcomes);
        }
        let evaluation = Evaluation::from_outcomes(scenario, outcomes)?;
        Ok(Self { evaluation, importance, estimates, scenario: scenario.clone() })
    }

    /// How well each solver's run times were predicted.
    #[must_use]
    pub fn time_accuracy(&self) -> Vec<TimeAccuracy> {
        let score_solver = |solver| TimeAccuracy::new(&self.scenario, &self.pair_estimates(solver));
        (0..self.scenario.solvers().len()).map(score_solver).collect()
    }

    /// Each run of `solver` with its estimate.
    pub(super) fn pair_estimates(&self, solver: usize) -> Vec<(Run, TimeEstimate)> {
        let pairs = self.scenario.instances().iter().zip(&self.estimates);
        pairs.filter_map(|(i, estimates)| Some((i.runs[solver], *estimates.get(solver)?))).collect()
    }
}

/// For each feature, the total PAR10 that shuffling it adds to the choices of `policy` on `test`.
fn compute_permutation_costs(policy: &dyn Policy, test: &Scenario) -> Result<Vec<f64>, Error> {
    let compute_total = |rows: &[Vec<f64>]| -> Result<f64, Error> {
        let compute_cost = |(row, instance): (&Vec<f64>, &Instance)| {
            let solver = Error::check_solver_index(policy.best(row)?, instance.runs.len())?;
            Ok(instance.runs[solver].par10(test.cutoff()))
        };
        rows.iter().zip(test.instances()).map(compute_cost).sum()
    };
    let baseline = compute_total(&test.feature_rows())?;
    let compute_increase = |feature: usize| {
        let mut rows = test.feature_rows();
        let mut column: Vec<f64> = rows.iter().map(|row| row[feature]).collect();
        column.shuffle(&mut Seed(0).child(feature as u64).rng());
        rows.iter_mut().zip(column).for_each(|(row, value)| row[feature] = value);
        Ok(compute_total(&rows)? - baseline)
    };
    (0..test.features().len()).map(compute_increase).collect()
}
