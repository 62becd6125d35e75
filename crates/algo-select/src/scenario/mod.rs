//! Solvers' run times and instances' features, and the files that hold them.

mod aslib;
mod csv_files;
mod csv_table;
mod feature_table;
mod run;

use std::collections::BTreeSet;

#[cfg(feature = "campaign")]
pub(crate) use aslib::Replace;
use experiment_kit::Seed;
use experiment_kit::statistics::{Split, compute_mean, find_argmin, k_fold, pick};
pub use feature_table::FeatureTable;
pub use run::{FeatureStatus, Run, RunStatus};

use crate::Error;
use crate::names::{check_names, find_indices};

/// One problem instance: its features, and how each solver did on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instance {
    /// A name that no other instance of the scenario has.
    pub name: String,
    /// One value for each of the scenario's features. NaN is a missing value.
    pub features: Vec<f64>,
    /// The seconds that computing the features took.
    pub feature_cost: f64,
    /// One run for each of the scenario's solvers.
    pub runs: Vec<Run>,
    /// The cross-validation fold. Either every instance of a scenario has one, or none has.
    pub fold: Option<usize>,
}

impl Instance {
    /// An instance whose features cost nothing, in no fold.
    pub fn new(name: impl Into<String>, features: Vec<f64>, runs: Vec<Run>) -> Self {
        Self { name: name.into(), features, runs, ..Self::default() }
    }
}

/// What a selector learns from: instances, their features, and every solver's run on each.
///
/// ```
/// use algo_select::{Instance, Run, Scenario};
///
/// let mut scenario = Scenario::new("sorting", 10.0, ["insertion", "merge"], ["length"])?;
/// scenario.push(Instance::new("short", vec![8.0], vec![Run::ok(0.1), Run::ok(0.3)]))?;
/// scenario.push(Instance::new("long", vec![1e6], vec![Run::timeout(10.0), Run::ok(2.0)]))?;
/// assert_eq!(scenario.best_solvers(), [0, 1]);
/// assert_eq!(scenario.single_best(), 1);
/// # Ok::<(), algo_select::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    name: String,
    cutoff: f64,
    solvers: Vec<String>,
    features: Vec<String>,
    instances: Vec<Instance>,
    /// One for each instance.
    feature_statuses: Vec<FeatureStatus>,
    instance_names: BTreeSet<String>,
}

impl Scenario {
    /// A scenario with no instances yet. `cutoff` is the time limit of a run, in seconds.
    ///
    /// # Errors
    /// If `cutoff` is not positive, `solvers` is empty, or a name in `solvers` or `features` is
    /// empty or repeated.
    pub fn new(
        name: impl Into<String>,
        cutoff: f64,
        solvers: impl IntoIterator<Item: Into<String>>,
        features: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self, Error> {
        Error::check_positive("cutoff", cutoff)?;
        let solvers: Vec<String> = solvers.into_iter().map(Into::into).collect();
        let features: Vec<String> = features.into_iter().map(Into::into).collect();
        Error::check_count("solvers", 1, solvers.len())?;
        check_names("solver", &solvers)?;
        check_names("feature", &features)?;
        Ok(Self::from_names(name.into(), cutoff, solvers, features))
    }

    fn from_names(name: String, cutoff: f64, solvers: Vec<String>, features: Vec<String>) -> Self {
        let (instances, feature_statuses, instance_names) = Default::default();
        Self { name, cutoff, solvers, features, instances, feature_statuses, instance_names }
    }

    /// Adds an instance. Its [`FeatureStatus`] is `Other` if a feature is missing, and else `Ok`.
    ///
    /// # Errors
    /// If `instance.name` is empty or already used, `instance.features` or `instance.runs` has the
    /// wrong length, a time is negative or not finite, or `instance.fold` is set where the other
    /// instances have none, or the reverse.
    pub fn push(&mut self, instance: Instance) -> Result<(), Error> {
        let status = FeatureStatus::infer(&instance.features);
        self.push_with_status(instance, status)
    }

    /// Adds an instance whose feature computation ended with `status`.
    ///
    /// # Errors
    /// As for [`push`](Self::push).
    pub fn push_with_status(
        &mut self,
        instance: Instance,
        status: FeatureStatus,
    ) -> Result<(), Error> {
        if instance.name.is_empty() || self.instance_names.contains(&instance.name) {
            return Err(Error::Name { what: "instance", name: instance.name });
        }
        if let Err(reason) = self.validate_instance(&instance) {
            return Err(Error::Instance { name: instance.name, reason });
        }
        self.instance_names.insert(instance.name.clone());
        self.instances.push(instance);
        self.feature_statuses.push(status);
        Ok(())
    }

    fn validate_instance(&self, instance: &Instance) -> Result<(), String> {
        Error::check_length("features", self.features.len(), instance.features.len())
            .and(Error::check_length("runs", self.solvers.len(), instance.runs.len()))
            .map_err(|error| error.to_string())?;
        let is_valid = |time: f64| (0.0..f64::MAX).contains(&time);
        let mut runs = self.solvers.iter().zip(&instance.runs);
        if let Some((solver, Run { time, .. })) = runs.find(|(_, run)| !is_valid(run.time)) {
            Err(format!("`time` of solver {solver:?} must be finite and at least 0, got {time}"))
        } else if !is_valid(instance.feature_cost) {
            let cost = instance.feature_cost;
            Err(format!("`feature_cost` must be finite and at least 0, got {cost}"))
        } else if self
            .instances
            .first()
            .is_some_and(|i| i.fold.is_some() != instance.fold.is_some())
        {
            Err(format!("`fold` must be set on every instance or on none, got {:?}", instance.fold))
        } else {
            Ok(())
        }
    }

    /// The scenario's name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time limit of a run, in seconds.
    #[must_use]
    pub fn cutoff(&self) -> f64 {
        self.cutoff
    }

    /// The solvers' names. Everywhere else a solver is its index in this list.
    #[must_use]
    pub fn solvers(&self) -> &[String] {
        &self.solvers
    }

    /// The features' names, in the order of [`Instance::features`].
    #[must_use]
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// The instances, in the order in which they were added.
    #[must_use]
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// How the computation of each instance's features ended.
    #[must_use]
    pub fn feature_statuses(&self) -> &[FeatureStatus] {
        &self.feature_statuses
    }

    /// Whether computing the features of instance `row` solved it.
    #[must_use]
    pub fn is_presolved(&self, row: usize) -> bool {
        self.feature_statuses.get(row) == Some(&FeatureStatus::Presolved)
    }

    /// Each instance's features.
    #[must_use]
    pub fn feature_rows(&self) -> Vec<Vec<f64>> {
        self.instances.iter().map(|instance| instance.features.clone()).collect()
    }

    /// Each instance's fastest solver, the first of them in a tie. Where no solver succeeds it
    /// is the [`single_best`](Self::single_best).
    #[must_use]
    pub fn best_solvers(&self) -> Vec<usize> {
        let fallback = self.single_best();
        let find_best = |instance: &Instance| {
            let best =
                find_argmin(instance.runs.iter().map(|run| run.par10(self.cutoff))).unwrap_or(0);
            if instance.runs[best].solved(self.cutoff) { best } else { fallback }
        };
        self.instances.iter().map(find_best).collect()
    }

    /// Each solver's mean [`Run::par10`], or 0 if there is no instance.
    #[must_use]
    pub fn par10s(&self) -> Vec<f64> {
        let count = self.instances.len().max(1) as f64;
        let total = |solver: usize| -> f64 {
            self.instances.iter().map(|instance| instance.runs[solver].par10(self.cutoff)).sum()
        };
        (0..self.solvers.len()).map(|solver| total(solver) / count).collect()
    }

    /// Each instance's [`Run::par10`] for each solver.
    pub(crate) fn compute_costs(&self) -> Vec<Vec<f64>> {
        let costs = |i: &Instance| i.runs.iter().map(|run| run.par10(self.cutoff)).collect();
        self.instances.iter().map(costs).collect()
    }

    /// The offset that is added to times before their logarithms are compared: a tenth of the mean
    /// of the solved instances' best times.
    pub(crate) fn compute_log_offset(&self) -> f64 {
        let best = self
            .compute_costs()
            .into_iter()
            .map(|costs| costs.into_iter().fold(f64::MAX, f64::min));
        (0.1 * compute_mean(best.filter(|&time| time <= self.cutoff))).max(1e-12 * self.cutoff)
    }

    /// The lower bound of times on a log scale: half the shortest positive time.
    pub(crate) fn compute_min_time(&self) -> f64 {
        let times = self.instances.iter().flat_map(|i| &i.runs).map(|run| run.time);
        (0.5 * times.filter(|&time| time > 0.0).fold(self.cutoff, f64::min)).max(1e-200)
    }

    /// The solver with the least mean PAR10.
    #[must_use]
    pub fn single_best(&self) -> usize {
        find_argmin(self.par10s()).unwrap_or(0)
    }

    /// The scenario's own folds. If it has fewer than two, ten folds shuffled by `seed`, or one for
    /// each instance if that is fewer.
    ///
    /// # Errors
    /// If there are fewer than two instances.
    pub fn splits(&self, seed: Seed) -> Result<Vec<Split>, Error> {
        let count = self.instances.len();
        Error::check_count("instances", 2, count)?;
        let folds: BTreeSet<_> = self.instances.iter().map(|instance| instance.fold).collect();
        if folds.len() < 2 {
            return Ok(k_fold(count, count.min(10), seed)?);
        }
        let split = |fold| {
            let (test, train) = (0..count).partition(|&row| self.instances[row].fold == fold);
            Split { train, test }
        };
        Ok(folds.into_iter().map(split).collect())
    }

    /// The instances at `rows`, in that order. Repeats and indices past the end are skipped.
    #[must_use]
    pub fn subset(&self, rows: &[usize]) -> Self {
        let (solvers, features) = (self.solvers.clone(), self.features.clone());
        let mut subset = Self::from_names(self.name.clone(), self.cutoff, solvers, features);
        for &row in rows {
            if let Some(instance) = self.instances.get(row)
                && subset.instance_names.insert(instance.name.clone())
            {
                subset.instances.push(instance.clone());
                subset.feature_statuses.push(self.feature_statuses[row]);
            }
        }
        subset
    }

    /// The scenario with only these solvers, in this order.
    ///
    /// # Errors
    /// If `names` is empty, or one of them is unknown or repeated.
    pub fn with_solvers(&self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let features: Vec<usize> = (0..self.features.len()).collect();
        self.project(&find_indices("solver", &self.solvers, names)?, &features)
    }

    /// The scenario with only these features, in this order, at the same cost.
    ///
    /// # Errors
    /// If one of `names` is unknown or repeated.
    pub fn with_features(&self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let solvers: Vec<usize> = (0..self.solvers.len()).collect();
        self.project(&solvers, &find_indices("feature", &self.features, names)?)
    }

    fn project(&self, solvers: &[usize], features: &[usize]) -> Result<Self, Error> {
        let names = (pick(&self.solvers, solvers), pick(&self.features, features));
        let mut scenario = Self::new(&self.name, self.cutoff, names.0, names.1)?;
        for (old, &status) in self.instances.iter().zip(&self.feature_statuses) {
            let (features, runs) = (pick(&old.features, features), pick(&old.runs, solvers));
            let instance = Instance { name: old.name.clone(), features, runs, ..*old };
            scenario.push_with_status(instance, status)?;
        }
        Ok(scenario)
    }
}

/// The shortest text that parses back to `value`, or `missing` for NaN.
fn format_number(value: f64, missing: &str) -> String {
    if value.is_nan() { missing.to_owned() } else { format!("{value:?}") }
}
