use experiment_kit::statistics::{Split, compute_mean, quantile};
use experiment_kit::{Budget, SharedMeter};

use super::model::{LogTimeForest, Normal, RunTimeModel, TimeEstimate};
use crate::imputer::Imputer;
use crate::models::RandomForest;
use crate::parallel::map_indices;
use crate::tree::{
    MultiOutputTargets, Tree, TreeBuilder, compute_weighted_mean, convert_to_f32, draw_bootstrap,
};
use crate::validation::map_splits;
use crate::{Error, Run, RunStatus, Scenario};

/// Learns each solver's log run time with a random forest, treating failed runs as censored.
///
/// A timeout is only a lower bound on the run time. Following Schmee and Hahn, each is
/// replaced by the forest's expected time given that bound, and the forest is refitted.
/// Other failures count as timeouts at the cutoff. Intervals are wider where the trees disagree,
/// and are calibrated on out-of-bag runs. A step of the budget is one forest.
///
/// ```
/// use algo_select::{Instance, Run, RunTimeForest, Scenario};
///
/// let mut scenario = Scenario::new("growth", 1000.0, ["search"], ["size"])?;
/// for size in (0..100).map(f64::from) {
///     let time = 1.1_f64.powf(size);
///     let run = if time < 1000.0 { Run::ok(time) } else { Run::timeout(1000.0) };
///     scenario.push(Instance::new(size.to_string(), vec![size], vec![run]))?;
/// }
/// let model = RunTimeForest::default().fit(&scenario)?;
/// let estimate = model.predict(&[48.3])?[0];
/// assert!(estimate.low < 100.0 && 100.0 < estimate.high && estimate.high < 200.0);
/// assert!(model.predict(&[95.0])?[0].seconds > 1000.0);
/// # Ok::<(), algo_select::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunTimeForest {
    /// The forest; by default 100 trees with at least two runs in a leaf.
    pub forest: RandomForest,
    /// The number of times to re-estimate the censored runs; 3 by default. With 0, a timeout is
    /// treated as an exact time.
    pub rounds: usize,
    /// The fraction of runs that intervals should cover; 0.9 by default. A timeout is covered by an
    /// interval that reaches the cutoff.
    pub coverage: f64,
}

impl Default for RunTimeForest {
    fn default() -> Self {
        Self {
            forest: RandomForest { min_leaf: 2, ..RandomForest::default() },
            rounds: 3,
            coverage: 0.9,
        }
    }
}

/// A tree, and whether each row is in its bootstrap sample.
struct BaggedTree {
    tree: Tree,
    is_in_bag: Vec<bool>,
}

/// A log time, which is a lower bound if it is censored.
#[derive(Clone, Copy)]
struct Observation {
    log_time: f64,
    is_censored: bool,
}

impl Observation {
    /// The lower bound on the absolute error of `predicted`.
    fn compute_error(self, predicted: f64) -> f64 {
        let error = self.log_time - predicted;
        if self.is_censored { error.max(0.0) } else { error.abs() }
    }
}

impl RunTimeForest {
    /// [`fit_within`](Self::fit_within) with an unlimited budget.
    ///
    /// # Errors
    /// As for `fit_within`.
    pub fn fit(&self, scenario: &Scenario) -> Result<RunTimeModel, Error> {
        self.fit_within(scenario, &Budget::unlimited())
    }

    /// Fits a forest for each solver. A time of 0 is taken as half the shortest other time.
    ///
    /// # Errors
    /// If `scenario` has no instance or no feature, a hyperparameter is out of range, or `budget`
    /// is exhausted.
    pub fn fit_within(&self, scenario: &Scenario, budget: &Budget) -> Result<RunTimeModel, Error> {
        self.forest.check_params()?;
        let is_valid = self.coverage > 0.0 && self.coverage < 1.0;
        Error::check_setting(
            "coverage",
            self.coverage,
            is_valid,
            "greater than 0 and less than 1",
        )?;
        Error::check_count("instances", 1, scenario.instances().len())?;
        Error::check_count("features", 1, scenario.features().len())?;
        let (imputer, rows) = Imputer::fit(&scenario.feature_rows())?;
        let (builder, meter) = (TreeBuilder::new(&rows), SharedMeter::new(budget));
        let rows: Vec<Vec<f32>> = rows.iter().map(|row| convert_to_f32(row)).collect();
        let (cutoff, min_time) = (scenario.cutoff(), scenario.compute_min_time());
        let observe_run = |run: Run| {
            let has_lower_bound = run.status == RunStatus::Timeout && run.time > 0.0;
            let time = if run.solved(cutoff) || has_lower_bound { run.time } else { cutoff };
            let log_time = libm::log(time.clamp(min_time, cutoff));
            Observation { log_time, is_censored: !run.solved(cutoff) }
        };
        let forests = map_indices(scenario.solvers().len(), |solver| {
            let observations: Vec<_> =
                scenario.instances().iter().map(|i| observe_run(i.runs[solver])).collect();
            let mut learner = *self;
            learner.forest.seed = self.forest.seed.child(solver as u64);
            learner.fit_solver(&builder, &rows, &observations, &meter)
        })?;
        let (solvers, features) = (scenario.solvers().to_vec(), scenario.features().to_vec());
        Ok(RunTimeModel { solvers, features, imputer, forests })
    }

    /// For each instance of `scenario`, each solver's estimate from the model of the split that
    /// tests that instance, or an empty list if none does. Splits run in parallel, and each is a
    /// step of `budget`. [`TimeAccuracy::new`](crate::TimeAccuracy::new) scores the result.
    ///
    /// # Errors
    /// If `splits` is empty or has an index that is out of range or repeated within a split, and as
    /// for [`fit_within`](Self::fit_within).
    pub fn cross_validate(
        &self,
        scenario: &Scenario,
        splits: &[Split],
        budget: &Budget,
    ) -> Result<Vec<Vec<TimeEstimate>>, Error> {
        let mut estimates = vec![Vec::new(); scenario.instances().len()];
        let folds = map_splits(splits, estimates.len(), budget, |split, budget| {
            self.predict_split(scenario, split, budget)
        })?;
        for (&row, predicted) in splits.iter().flat_map(|split| &split.test).zip(folds.concat()) {
            estimates[row] = predicted;
        }
        Ok(estimates)
    }

    /// The estimates for the test instances of a valid `split`.
    pub(crate) fn predict_split(
        &self,
        scenario: &Scenario,
        split: &Split,
        budget: &Budget,
    ) -> Result<Vec<Vec<TimeEstimate>>, Error> {
        let model = self.fit_within(&scenario.subset(&split.train), budget)?;
        split.test.iter().map(|&row| model.predict(&scenario.instances()[row].features)).collect()
    }

    fn fit_solver(
        &self,
        builder: &TreeBuilder,
        rows: &[Vec<f32>],
        observations: &[Observation],
        meter: &SharedMeter,
    ) -> Result<LogTimeForest, Error> {
        let mut log_times: Vec<f64> = observations.iter().map(|run| run.log_time).collect();
        let has_censored = observations.iter().any(|run| run.is_censored);
        let mut remaining_rounds = if has_censored { self.rounds } else { 0 };
        loop {
            meter.spend(1)?;
            let trees = self.build_trees(builder, &log_times, meter)?;
            let predictions = predict_out_of_bag(&trees, rows);
            let pairs = observations.iter().zip(&predictions);
            let errors: Vec<f64> =
                pairs.map(|(run, normal)| run.compute_error(normal.mean)).collect();
            let noise = (0.5 * compute_mean(errors.iter().copied())).max(1e-3);
            if remaining_rounds == 0 {
                let pairs = errors.iter().zip(&predictions);
                let scaled_errors =
                    Vec::from_iter(pairs.map(|(e, n)| e / n.deviation.hypot(noise)));
                let level = (self.coverage * (1.0 + 1.0 / rows.len() as f64)).min(1.0);
                let trees = trees.into_iter().map(|bagged| bagged.tree).collect();
                return Ok(LogTimeForest {
                    trees,
                    noise,
                    half_width: quantile(&scaled_errors, level)?,
                });
            }
            remaining_rounds -= 1;
            // Only uncensored runs have exact errors.
            let uncensored = errors.iter().zip(observations).filter(|(_, run)| !run.is_censored);
            let rmse = compute_mean(uncensored.map(|(error, _)| error * error)).sqrt().max(noise);
            for ((log_time, run), normal) in log_times.iter_mut().zip(observations).zip(predictions)
            {
                if run.is_censored {
                    let deviation = normal.deviation.hypot(rmse);
                    *log_time = Normal { deviation, ..normal }.compute_mean_above(run.log_time);
                }
            }
        }
    }

    fn build_trees(
        &self,
        builder: &TreeBuilder,
        log_times: &[f64],
        meter: &SharedMeter,
    ) -> Result<Vec<BaggedTree>, Error> {
        let targets = MultiOutputTargets::new(log_times, 1);
        let params = self.forest.get_tree_params(builder.count_columns(), false);
        map_indices(self.forest.trees, |index| {
            meter.spend(0)?;
            let mut rng = self.forest.seed.child(index as u64).rng();
            let samples = draw_bootstrap(log_times.len(), &mut rng);
            let mut is_in_bag = vec![false; log_times.len()];
            samples.iter().for_each(|sample| is_in_bag[sample.row as usize] = true);
            let criterion = targets.create_criterion();
            let tree = builder.build_tree(params, criterion, samples, &mut rng, &mut |leaf| {
                Ok(compute_weighted_mean(leaf, log_times))
            })?;
            Ok(BaggedTree { tree, is_in_bag })
        })
    }
}

/// For each row, the prediction of the trees for which it is out of bag, or of all if there is none.
fn predict_out_of_bag(trees: &[BaggedTree], rows: &[Vec<f32>]) -> Vec<Normal> {
    let predict_row = |(index, row): (usize, &Vec<f32>)| {
        let is_in_every_bag = trees.iter().all(|bagged| bagged.is_in_bag[index]);
        let out_of_bag = trees.iter().filter(|bagged| is_in_every_bag || !bagged.is_in_bag[index]);
        Normal::from_trees(out_of_bag.map(|bagged| &bagged.tree), row)
    };
    rows.iter().enumerate().map(predict_row).collect()
}
