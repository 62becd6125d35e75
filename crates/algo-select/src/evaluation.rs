use std::fmt;

use experiment_kit::statistics::{
    Bootstrap, ConfusionMatrix, Interval, Split, StatisticsError, compute_mean,
};
use experiment_kit::{Budget, Seed};

use crate::selectors::{Policy, Selector, simulate_run};
use crate::validation::map_splits;
use crate::{Error, Run, Scenario};

/// How a selector did on held-out instances. Scores are mean PAR10, in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The selector's score, with its pre-solvers, its schedule and the features' cost.
    pub par10: f64,
    /// The score of the solver that is best on these same instances. It has no feature cost.
    pub single_best: f64,
    /// The score of always running each instance's best solver. It has no feature cost.
    pub virtual_best: f64,
    /// The fraction of the gap between those two that the selector closes, with a 95% bootstrap
    /// interval over instances; `None` if there is no gap.
    pub gap_closed: Option<Interval>,
    /// The score of running only the solver that the selector calls best, after the features.
    pub best_only_par10: f64,
    /// The fraction of the instances that the selector solved.
    pub solved: f64,
    /// What happened on each instance, in the scenario's order.
    pub outcomes: Vec<Outcome>,
}

/// What a selector did on one instance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The instance's index in the scenario.
    pub instance: usize,
    /// The solver that the selector called best.
    pub choice: usize,
    /// The fastest solver, if any solved the instance. In a tie it is the choice, if that is tied.
    pub fastest: Option<usize>,
    /// The result of the whole schedule, by [`simulate`](crate::selectors::simulate).
    pub run: Run,
    /// The result of the choice alone, after the features.
    pub best_only: Run,
}

/// Cross-validates `selector` on the scenario's [`splits`](Scenario::splits).
///
/// # Errors
/// If `scenario` has fewer than two instances, or `selector` fails.
pub fn evaluate(
    selector: &(impl Selector + ?Sized),
    scenario: &Scenario,
) -> Result<Evaluation, Error> {
    Evaluation::on_splits(selector, scenario, &scenario.splits(Seed(0))?, &Budget::unlimited())
}

/// A type-erased [`Selector::fit_within`], so that cross-validation is compiled once.
pub(crate) type FitPolicy<'a> =
    dyn Fn(&Scenario, &Budget) -> Result<Box<dyn Policy + 'a>, Error> + Sync + 'a;

impl Evaluation {
    /// Fits `selector` to each split's training instances, and pools the outcomes on the test
    /// instances. Splits run in parallel, and each is a step of the budget.
    ///
    /// # Errors
    /// If `splits` has no test instance, or an index that is out of range or repeated within a
    /// split; if `selector` fails; or if `budget` is exhausted.
    pub fn on_splits(
        selector: &(impl Selector + ?Sized),
        scenario: &Scenario,
        splits: &[Split],
        budget: &Budget,
    ) -> Result<Self, Error> {
        Self::cross_validate(
            &|train, budget| Ok(Box::new(selector.fit_within(train, budget)?)),
            scenario,
            splits,
            budget,
        )
    }

    fn cross_validate(
        fit_policy: &FitPolicy,
        scenario: &Scenario,
        splits: &[Split],
        budget: &Budget,
    ) -> Result<Self, Error> {
        let outcomes = map_splits(splits, scenario.instances().len(), budget, |split, budget| {
            let policy = fit_policy(&scenario.subset(&split.train), budget)?;
            compute_outcomes(&*policy, scenario, &split.test)
        })?;
        Self::from_outcomes(scenario, outcomes.concat())
    }

    /// Scores a fitted policy on every instance of a scenario, which should be new to it and must
    /// have its solvers and features in the same order.
    ///
    /// # Errors
    /// If `scenario` has no instance, or `policy` fails.
    pub fn of_policy(policy: &(impl Policy + ?Sized), scenario: &Scenario) -> Result<Self, Error> {
        let rows = Vec::from_iter(0..scenario.instances().len());
        Self::from_outcomes(scenario, compute_outcomes(policy, scenario, &rows)?)
    }

    pub(crate) fn from_outcomes(
        scenario: &Scenario,
        mut outcomes: Vec<Outcome>,
    ) -> Result<Self, Error> {
        Error::check_count("test instances", 1, outcomes.len())?;
        outcomes.sort_by_key(|outcome| outcome.instance);
        let cutoff = scenario.cutoff();
        let test_rows: Vec<usize> = outcomes.iter().map(|outcome| outcome.instance).collect();
        let single_best_solver = scenario.subset(&test_rows).single_best();
        let score_outcome = |outcome: &Outcome| {
            let runs = &scenario.instances()[outcome.instance].runs;
            let best_run = runs[outcome.fastest.unwrap_or(single_best_solver)];
            [outcome.run, runs[single_best_solver], best_run, outcome.best_only]
                .map(|run| run.par10(cutoff))
        };
        let scores: Vec<[f64; 4]> = outcomes.iter().map(score_outcome).collect();
        let [par10, single_best, virtual_best, best_only_par10] =
            std::array::from_fn(|column| compute_mean(scores.iter().map(|scores| scores[column])));
        let gap_closed = Bootstrap::default().interval(scores.len(), |rows| {
            let sum_savings =
                |column: usize| rows.iter().map(|&r| scores[r][1] - scores[r][column]).sum::<f64>();
            let no_gap = StatisticsError::TooFew { found: 0, needed: 1 };
            if sum_savings(2) > 0.0 { Ok(sum_savings(0) / sum_savings(2)) } else { Err(no_gap) }
        });
        let solved = compute_mean(outcomes.iter().map(|o| f64::from(o.run.solved(cutoff))));
        let gap_closed = gap_closed.ok();
        Ok(Self { par10, single_best, virtual_best, gap_closed, best_only_par10, solved, outcomes })
    }

    /// The fastest solver against the choice, over the instances that some solver solves.
    ///
    /// # Errors
    /// If there is no such instance, or `solvers` is less than the scenario's number of solvers.
    pub fn confusion(&self, solvers: usize) -> Result<ConfusionMatrix, Error> {
        let pairs = self.outcomes.iter().filter_map(|o| Some((o.fastest?, o.choice)));
        let (fastest, chosen): (Vec<usize>, Vec<usize>) = pairs.unzip();
        Ok(ConfusionMatrix::new(solvers, &fastest, &chosen)?)
    }
}

impl fmt::Display for Evaluation {
    /// The scores, one a line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Five digits of the largest score, whether runs take microseconds or hours.
        let decimals = (4.0 - self.single_best.max(1e-9).log10().floor()).max(0.0) as usize;
        writeln!(f, "Single best   PAR10 {:.decimals$}", self.single_best)?;
        writeln!(f, "Virtual best  PAR10 {:.decimals$}", self.virtual_best)?;
        write!(f, "Selector      PAR10 {:.decimals$}", self.par10)?;
        writeln!(f, " ({:.decimals$} with its best solver only)", self.best_only_par10)?;
        writeln!(f, "Solved        {:.3}", self.solved)?;
        match self.gap_closed {
            Some(gap) => write!(f, "Gap closed    {gap:.3}"),
            None => write!(f, "There is no gap to close: one solver is always best."),
        }
    }
}

/// Simulates `policy` on the instances of `scenario` at the indices `rows`.
pub(crate) fn compute_outcomes(
    policy: &(impl Policy + ?Sized),
    scenario: &Scenario,
    rows: &[usize],
) -> Result<Vec<Outcome>, Error> {
    let (cutoff, best_solvers) = (scenario.cutoff(), scenario.best_solvers());
    let compute_outcome = |&row: &usize| {
        let instance = &scenario.instances()[row];
        let choice =
            Error::check_solver_index(policy.best(&instance.features)?, instance.runs.len())?;
        let (chosen_run, best_run) = (instance.runs[choice], instance.runs[best_solvers[row]]);
        let is_tied = chosen_run.par10(cutoff) == best_run.par10(cutoff);
        let is_presolved = scenario.is_presolved(row);
        let best_only = match policy.needs_features() {
            false => chosen_run,
            true if is_presolved => Run::ok(instance.feature_cost),
            true => Run { time: chosen_run.time + instance.feature_cost, ..chosen_run },
        };
        Ok(Outcome {
            instance: row,
            choice,
            fastest: best_run.solved(cutoff).then_some(if is_tied {
                choice
            } else {
                best_solvers[row]
            }),
            run: simulate_run(policy, instance, cutoff, is_presolved)?,
            best_only,
        })
    };
    rows.iter().map(compute_outcome).collect()
}
