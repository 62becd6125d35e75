use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use experiment_kit::statistics::pick;

use super::error::CampaignError;
use super::history::RunKey;
use super::plan::Plan;
use super::portfolio::PortfolioManifest;
use super::record::{Measurement, Subject, Verdict};
use crate::names::find_indices;
use crate::{FeatureStatus, Instance, Run, RunStatus, Scenario};

/// The finished runs of a campaign. It prints as a table with a row for each solver.
#[derive(Clone, Debug)]
pub struct Results {
    manifest: PortfolioManifest,
    instances: Vec<String>,
    time_limit: Duration,
    runs: HashMap<RunKey, Measurement>,
}

impl Results {
    pub(super) fn new(plan: &Plan, mut runs: HashMap<RunKey, Measurement>) -> Self {
        let solvers = &plan.manifest.solvers;
        // A verified solution refutes every claim that there is none.
        for index in 0..plan.instances.len() {
            let to_key = |solver: &String| (index, Subject::Solver(solver.clone()));
            let has_solution = |solver: &&String| {
                runs.get(&to_key(solver)).is_some_and(|run| run.verdict == Verdict::Solved)
            };
            let Some(finder) = solvers.iter().find(has_solution) else { continue };
            for solver in solvers {
                if let Some(run) = runs.get_mut(&to_key(solver))
                    && run.verdict == Verdict::Unsolvable
                {
                    run.verdict = Verdict::Wrong;
                    run.note = format!("claimed that there is no solution, but {finder} found one");
                }
            }
        }
        let instances = plan.instances.iter().map(|instance| instance.name.clone()).collect();
        Self { manifest: plan.manifest.clone(), instances, time_limit: plan.time_limit, runs }
    }

    /// The finished runs of `solver`, each with its instance's name.
    pub fn runs(&self, solver: &str) -> impl Iterator<Item = (&str, &Measurement)> {
        let subject = Subject::Solver(solver.to_owned());
        let names = self.instances.iter().enumerate();
        names.filter_map(move |(i, name)| Some((&**name, self.runs.get(&(i, subject.clone()))?)))
    }

    /// The number of runs of `solver` with this `verdict`.
    #[must_use]
    pub fn count(&self, solver: &str, verdict: Verdict) -> usize {
        self.runs(solver).filter(|(_, run)| run.verdict == verdict).count()
    }

    /// Every crash and wrong answer, with the names of its solver and its instance.
    pub fn faults(&self) -> impl Iterator<Item = (&str, &str, &Measurement)> {
        let runs = self.manifest.solvers.iter().flat_map(|solver| {
            self.runs(solver).map(move |(instance, run)| (&**solver, instance, run))
        });
        runs.filter(|(_, _, run)| matches!(run.verdict, Verdict::Wrong | Verdict::Crashed))
    }

    /// The number of runs, of solvers and of feature steps, that no shard has made yet.
    #[must_use]
    pub fn missing(&self) -> usize {
        let count_missing = |(_, subject): (_, Subject)| {
            let is_missing = |&index: &usize| !self.runs.contains_key(&(index, subject.clone()));
            (0..self.instances.len()).filter(is_missing).count()
        };
        self.manifest.list_tasks().into_iter().map(count_missing).sum()
    }

    /// The scenario, with every feature. The features of a failed step are missing values, and the
    /// instance's [`FeatureStatus`] gives the cause.
    ///
    /// # Errors
    /// [`CampaignError::Unfinished`] if runs are [`missing`](Self::missing).
    pub fn scenario(&self, name: &str) -> Result<Scenario, CampaignError> {
        let steps: Vec<&str> = self.manifest.steps.iter().map(|(step, _)| &**step).collect();
        self.scenario_with_steps(name, &steps)
    }

    /// The scenario with only the features of `steps`, and only their cost.
    ///
    /// # Errors
    /// If runs are [`missing`](Self::missing), or a name in `steps` is unknown or repeated.
    pub fn scenario_with_steps(
        &self,
        name: &str,
        steps: &[&str],
    ) -> Result<Scenario, CampaignError> {
        let PortfolioManifest { solvers, steps: all_steps } = &self.manifest;
        let step_names: Vec<&String> = all_steps.iter().map(|(step, _)| step).collect();
        let steps = pick(all_steps, &find_indices("feature step", &step_names, steps)?);
        let features = steps.iter().flat_map(|(_, names)| names);
        let mut scenario = Scenario::new(name, self.time_limit.as_secs_f64(), solvers, features)?;
        for (index, name) in self.instances.iter().enumerate() {
            let get_run = |subject| {
                let unfinished = || CampaignError::Unfinished { missing: self.missing() };
                self.runs.get(&(index, subject)).ok_or_else(unfinished)
            };
            let (mut instance, mut failure) = (Instance::new(name, Vec::new(), Vec::new()), None);
            for (step, names) in &steps {
                let run = get_run(Subject::Step(step.clone()))?;
                let get_value = |i| run.values.get(i).copied().flatten().unwrap_or(f64::NAN);
                instance.features.extend((0..names.len()).map(get_value));
                instance.feature_cost += run.seconds;
                failure = failure.or(match run.verdict {
                    Verdict::Timeout => Some(FeatureStatus::Timeout),
                    Verdict::Crashed => Some(FeatureStatus::Crash),
                    _ => None,
                });
            }
            for solver in solvers {
                let run = get_run(Subject::Solver(solver.clone()))?;
                let status = match run.verdict {
                    Verdict::Solved | Verdict::Unsolvable => RunStatus::Ok,
                    Verdict::Timeout => RunStatus::Timeout,
                    Verdict::Crashed => RunStatus::Crash,
                    Verdict::GaveUp | Verdict::Wrong => RunStatus::Other,
                };
                instance.runs.push(Run { time: run.seconds, status });
            }
            let status = failure.unwrap_or(FeatureStatus::infer(&instance.features));
            scenario.push_with_status(instance, status)?;
        }
        Ok(scenario)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            self.manifest.solvers.iter().map(|name| name.chars().count()).fold(6, usize::max);
        write!(f, "{:width$}", "solver")?;
        Verdict::ALL.iter().try_for_each(|verdict| write!(f, " {verdict:>10}"))?;
        write!(f, " {:>12}", "CPU seconds")?;
        for solver in &self.manifest.solvers {
            write!(f, "\n{solver:width$}")?;
            for verdict in Verdict::ALL {
                write!(f, " {:>10}", self.count(solver, verdict))?;
            }
            write!(f, " {:>12.4}", self.runs(solver).fold(0.0, |sum, (_, run)| sum + run.seconds))?;
        }
        Ok(())
    }
}
