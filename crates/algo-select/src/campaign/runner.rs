use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use experiment_kit::{Budget, Meter, Shard};
use serde::Serialize;

use super::error::CampaignError;
use super::fingerprint::Fingerprint;
use super::history::{History, RunKey};
use super::log::{Input, InputRecord, LogWriter, RunRecord, list_logs};
use super::plan::Plan;
use super::portfolio::{Portfolio, Task};
use super::program::{find_executable, split_command};
use super::record::Measurement;
use super::results::Results;
use super::worker::{Limits, TaskResult, Worker};
use super::worker_process::is_worker;
use crate::scenario::Replace;

/// The CPU limit of a feature step is at least this, whatever the solvers' limit.
const MIN_FEATURE_LIMIT: Duration = Duration::from_secs(1);

/// Every solver and feature step of a [`Portfolio`], on every instance.
///
/// Solvers, steps and instances may be added to a campaign later: only the new runs are made. Logs
/// are rejected if an instance, a program's command, or a file that either names has changed.
#[derive(Clone, Debug)]
#[must_use]
pub struct Campaign {
    plan: Plan,
    wall_limit: Option<Duration>,
    repeat_count: u32,
    repeat_threshold: Duration,
    shard: Shard,
    budget: Budget,
    worker_command: Option<Vec<OsString>>,
}

impl Campaign {
    /// A campaign over named instances, in which each run may use `time_limit` of CPU time.
    ///
    /// # Errors
    /// [`CampaignError::Plan`] if `portfolio` has no solver, `instances` is empty, a name is empty
    /// or repeated, an instance cannot be serialized as JSON, or `time_limit` is zero.
    pub fn new<I: Serialize, S>(
        portfolio: &Portfolio<I, S>,
        instances: impl IntoIterator<Item = (impl Into<String>, I)>,
        time_limit: Duration,
    ) -> Result<Self, CampaignError> {
        let mut serialized = Vec::new();
        for (name, instance) in instances {
            let name: String = name.into();
            // A `Value` sorts its keys, so that the JSON of a hash map is deterministic.
            let json = serde_json::to_value(instance).map_err(|error| {
                CampaignError::Plan(format!("instance {name:?} cannot be serialized: {error}"))
            })?;
            serialized.push((name, json.to_string()));
        }
        let (manifest, commands) = (portfolio.manifest.clone(), portfolio.commands.clone());
        Ok(Self {
            plan: Plan::new(manifest, commands, serialized, time_limit)?,
            wall_limit: None,
            repeat_count: 1,
            repeat_threshold: Duration::ZERO,
            shard: Shard::WHOLE,
            budget: Budget::unlimited(),
            worker_command: None,
        })
    }

    /// Runs only this shard of the instances. Shards have equal sizes and are assigned by hash,
    /// whatever the order of the instances. Every shard must be given the same instances.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = shard;
        self
    }

    /// Sets the wall-clock timeout of a run, which ends a solver that hangs without using CPU time.
    /// The default is three times the CPU limit plus two seconds. Raise it on an overloaded machine.
    pub fn wall_limit(mut self, limit: Duration) -> Self {
        self.wall_limit = Some(limit);
        self
    }

    /// Makes each successful run that takes less than `under` a total of `times` times, and keeps
    /// the minimum time. Runs of microseconds otherwise measure mostly cache misses.
    pub fn repeat_short_runs(mut self, times: u32, under: Duration) -> Self {
        (self.repeat_count, self.repeat_threshold) = (times, under);
        self
    }

    /// Limits the campaign itself, and reports its progress. A step is one run.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Sets the program and arguments that call [`Portfolio::serve_if_worker`]. The default is this
    /// program with its own arguments.
    pub fn worker(mut self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.worker_command = Some(command.into_iter().map(Into::into).collect());
        self
    }

    /// The number of runs in the shard. Those already in the log count as steps of the budget too.
    #[must_use]
    pub fn run_count(&self) -> usize {
        self.plan.select_shard(self.shard).len() * self.plan.manifest.list_tasks().len()
    }

    /// Makes, one at a time, the shard's runs that are not in the logs of `output_directory`. The
    /// results are those of every shard so far.
    ///
    /// # Errors
    /// If `output_directory` is not writable or has the logs of another campaign, the shard is
    /// already running, the worker or a solver's program cannot start, or the
    /// [`budget`](Self::budget) is exhausted.
    pub fn run(&self, output_directory: impl AsRef<Path>) -> Result<Results, CampaignError> {
        self.run_shard(output_directory.as_ref())
    }

    /// As [`run`](Self::run). If no run of any shard is then missing, it also writes the ASlib
    /// scenario `name` to `output_directory`. A `cv.arff` that was added there is kept.
    ///
    /// # Errors
    /// As for `run`. Also, before any run, if `output_directory` has a scenario file that this
    /// campaign did not write.
    pub fn run_to_aslib(
        &self,
        output_directory: impl AsRef<Path>,
        name: &str,
    ) -> Result<Results, CampaignError> {
        let directory = output_directory.as_ref();
        // Only a campaign that has logs can have written a scenario.
        let has_logs = list_logs(directory).is_ok_and(|logs| !logs.is_empty());
        (if has_logs { Replace::Named(name) } else { Replace::Nothing }).check(directory)?;
        let results = self.run_shard(directory)?;
        if results.missing() == 0 {
            results.scenario(name)?.write_aslib_files(directory, Replace::Named(name))?;
        }
        Ok(results)
    }

    /// The results in the logs of `directories`, such as one from each machine. Nothing is run.
    ///
    /// # Errors
    /// If one of `directories` has no logs, or a log is damaged or belongs to another campaign.
    pub fn merge(
        &self,
        directories: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Results, CampaignError> {
        let directories: Vec<_> = directories.into_iter().collect();
        let directories: Vec<&Path> = directories.iter().map(AsRef::as_ref).collect();
        Ok(Results::new(&self.plan, History::read(&directories, &self.plan)?.runs))
    }

    fn run_shard(&self, directory: &Path) -> Result<Results, CampaignError> {
        if is_worker() {
            let reason = "a worker must call `Portfolio::serve_if_worker`, not run campaigns";
            return Err(CampaignError::Worker { reason: reason.into() });
        }
        let plan = &self.plan;
        let mut log = LogWriter::lock_shard(directory, self.shard, plan.build_header())?;
        let history = History::read(&[directory], plan)?;
        let (indices, tasks) = (plan.select_shard(self.shard), plan.manifest.list_tasks());
        for (task, subject) in &tasks {
            if let Some((_, command)) = plan.find_program(subject)
                && indices.iter().any(|&index| history.is_pending(&(index, subject.clone())))
            {
                let executable = split_command(command).and_then(|(name, _)| find_executable(name));
                executable.map_err(|cause| self.build_start_error(*task, cause))?;
            }
        }

        let (mut meter, mut worker) = (self.budget.start(), None);
        let (mut logged_inputs, mut unlogged_inputs) = (BTreeSet::new(), BTreeSet::new());
        for index in indices {
            for (task, subject) in &tasks {
                meter.spend(1)?;
                let mut inputs = plan.list_inputs(index, subject);
                let key = (index, subject.clone());
                if history.is_pending(&key) {
                    inputs.retain(|input| logged_inputs.insert(input.clone()));
                    self.run_and_log(*task, key, inputs, &mut log, &mut worker, &mut meter)?;
                } else {
                    inputs.retain(|input| history.lacks_fingerprint(input));
                    unlogged_inputs.extend(inputs);
                }
            }
        }
        // Runs from a version 1 log adopt the current fingerprints, so a later change is detected.
        for input in unlogged_inputs.difference(&logged_inputs) {
            let fingerprint = plan.compute_fingerprint(input).unwrap_or_default();
            log_fingerprint(&mut log, input.clone(), fingerprint)?;
        }
        log.sync()?;
        self.merge([directory])
    }

    /// Makes one run, and logs the fingerprints of `new_inputs` and then the result.
    fn run_and_log(
        &self,
        task: Task,
        (index, subject): RunKey,
        new_inputs: Vec<Input>,
        log: &mut LogWriter,
        worker: &mut Option<Box<Worker>>,
        meter: &mut Meter,
    ) -> Result<(), CampaignError> {
        let instance = &self.plan.instances[index];
        let fingerprint = |input: &Input| self.plan.compute_fingerprint(input).unwrap_or_default();
        let fingerprints: Vec<_> = new_inputs.iter().map(fingerprint).collect();
        let measurement = self.measure_task(task, &instance.json, worker, meter)?;
        for (input, mut before_run) in new_inputs.into_iter().zip(fingerprints) {
            before_run.mark_outputs(fingerprint(&input));
            log_fingerprint(log, input, before_run)?;
        }
        let (instance, json_hash) = (instance.name.clone(), instance.json_hash.clone());
        log.append(&RunRecord { instance, json_hash, subject, measurement })
    }

    fn measure_task(
        &self,
        task: Task,
        instance_json: &str,
        worker: &mut Option<Box<Worker>>,
        meter: &mut Meter,
    ) -> Result<Measurement, CampaignError> {
        let cpu = match task {
            Task::Solve(_) => self.plan.time_limit,
            Task::Extract(_) => self.plan.time_limit.max(MIN_FEATURE_LIMIT),
        };
        let default_wall = cpu.saturating_mul(3).saturating_add(Duration::from_secs(2));
        let limits = Limits { cpu, wall: self.wall_limit.unwrap_or(default_wall) };
        let mut run_once = || {
            let idle_worker = match worker.take() {
                Some(worker) => worker,
                None => Worker::start(self.worker_command.as_deref(), &self.plan.manifest, meter)?,
            };
            match idle_worker.run_task(task, instance_json, limits, meter)? {
                TaskResult::Measured(measurement, reusable_worker) => {
                    *worker = reusable_worker;
                    Ok(measurement)
                }
                TaskResult::StartFailed(reason) => {
                    Err(self.build_start_error(task, io::Error::other(reason)))
                }
            }
        };
        let mut best = run_once()?;
        for _ in 1..self.repeat_count {
            if !best.verdict.is_success() || best.seconds >= self.repeat_threshold.as_secs_f64() {
                break;
            }
            let repetition = run_once()?;
            // An intermittent failure is kept, not hidden by the successful repetitions.
            if !repetition.verdict.is_success() || repetition.seconds < best.seconds {
                best = repetition;
            }
        }
        Ok(best)
    }

    fn build_start_error(&self, task: Task, cause: io::Error) -> CampaignError {
        let solver = match task {
            Task::Solve(index) => self.plan.manifest.solvers[index].clone(),
            Task::Extract(index) => self.plan.manifest.steps[index].0.clone(),
        };
        let program = self.plan.commands.get(&solver).and_then(|command| command.first());
        CampaignError::Program {
            program: program.map(Into::into).unwrap_or_default(),
            solver,
            cause,
        }
    }
}

/// An empty fingerprint, that of an instance that names no file, takes no line.
fn log_fingerprint(
    log: &mut LogWriter,
    input: Input,
    fingerprint: Fingerprint,
) -> Result<(), CampaignError> {
    if fingerprint == Fingerprint::default() {
        return Ok(());
    }
    log.append(&InputRecord { input, fingerprint })
}
