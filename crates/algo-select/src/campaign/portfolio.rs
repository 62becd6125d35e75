use std::collections::BTreeMap;
use std::ffi::OsString;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::cpu_time::measure_seconds;
use super::program::{INSTANCE_PLACEHOLDER, run_program};
use super::record::{Claim, Measurement, Subject, Verdict};

/// An error means that the solver's program did not start.
type SolveFn<I, S> = Box<dyn Fn(&I) -> io::Result<Claim<S>>>;
type VerifyFn<I, S> = Box<dyn Fn(&I, &S) -> Result<(), String>>;
type VerifyUnsolvableFn<I> = Box<dyn Fn(&I) -> Result<(), String>>;
type ExtractFn<I> = Box<dyn Fn(&I) -> Result<Vec<f64>, String>>;

/// The solvers and features of a problem with instances `I` and solutions `S`.
///
/// Solvers need no timeout of their own: a [`Campaign`](super::Campaign) kills them at its limit.
#[must_use]
pub struct Portfolio<I, S> {
    pub(super) manifest: PortfolioManifest,
    /// The command of each solver that is a program, by the solver's name.
    pub(super) commands: BTreeMap<String, Vec<OsString>>,
    verify: VerifyFn<I, S>,
    verify_unsolvable: VerifyUnsolvableFn<I>,
    solvers: Vec<SolveFn<I, S>>,
    steps: Vec<ExtractFn<I>>,
}

/// The names in a portfolio, which must be equal in a campaign and its worker.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PortfolioManifest {
    pub(super) solvers: Vec<String>,
    /// Each feature step's name, with its features' names.
    pub(super) steps: Vec<(String, Vec<String>)>,
}

impl PortfolioManifest {
    /// The tasks of one instance in execution order, each with its name in the log.
    pub(super) fn list_tasks(&self) -> Vec<(Task, Subject)> {
        let steps = (0..).zip(&self.steps);
        let steps = steps.map(|(i, (step, _))| (Task::Extract(i), Subject::Step(step.clone())));
        let solvers = (0..).zip(&self.solvers);
        let solvers = solvers.map(|(i, name)| (Task::Solve(i), Subject::Solver(name.clone())));
        steps.chain(solvers).collect()
    }
}

/// A solver or a feature step, by its index in the [`PortfolioManifest`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Task {
    Solve(usize),
    Extract(usize),
}

impl<I, S> Portfolio<I, S> {
    /// The placeholder, in a program's arguments, for the path of a file that holds the instance.
    pub const INSTANCE: &str = INSTANCE_PLACEHOLDER;

    /// An empty portfolio. `verify` accepts a solution, or returns the reason why it is wrong.
    pub fn new(verify: impl Fn(&I, &S) -> Result<(), String> + 'static) -> Self {
        Self {
            manifest: PortfolioManifest::default(),
            commands: BTreeMap::new(),
            verify: Box::new(verify),
            verify_unsolvable: Box::new(|_| Ok(())),
            solvers: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// Sets the check of [`Claim::Unsolvable`], such as a trusted solver. An `Err` from `verify`
    /// makes the run [`Verdict::Wrong`]. The check is not part of the measured time, and must
    /// return within two minutes.
    pub fn unsolvable_verifier(
        mut self,
        verify: impl Fn(&I) -> Result<(), String> + 'static,
    ) -> Self {
        self.verify_unsolvable = Box::new(verify);
        self
    }

    /// Adds a solver.
    pub fn solver(
        mut self,
        name: impl Into<String>,
        solve: impl Fn(&I) -> Claim<S> + 'static,
    ) -> Self {
        self.manifest.solvers.push(name.into());
        self.solvers.push(Box::new(move |instance| Ok(solve(instance))));
        self
    }

    /// Adds a solver that is installed as a program. `command` is the program and its arguments,
    /// which no shell interprets.
    ///
    /// The text from `write` is its standard input, and also the file [`INSTANCE`](Self::INSTANCE).
    /// `read` parses its standard output; if it returns `None`, the run is a crash. A solution is
    /// verified whatever the exit code, but [`Claim::Unsolvable`] is a crash unless the code is 0
    /// or 20. A program that cannot start stops the campaign.
    pub fn program(
        self,
        name: impl Into<String>,
        command: impl IntoIterator<Item = impl Into<OsString>>,
        write: impl Fn(&I) -> String + 'static,
        read: impl Fn(&I, &str) -> Option<Claim<S>> + 'static,
    ) -> Self {
        let command: Vec<OsString> = command.into_iter().map(Into::into).collect();
        self.add_program(name.into(), command.clone(), move |instance| {
            run_program(&command, &write(instance), |output| read(instance, output))
        })
    }

    /// Adds a solver whose `solve` runs `command`, and returns an error if that cannot start.
    pub(crate) fn add_program(
        mut self,
        name: String,
        command: Vec<OsString>,
        solve: impl Fn(&I) -> io::Result<Claim<S>> + 'static,
    ) -> Self {
        self.commands.insert(name.clone(), command);
        self.manifest.solvers.push(name);
        self.solvers.push(Box::new(solve));
        self
    }

    /// Adds a step that computes the features `names`, and is timed as a whole.
    pub fn features(
        mut self,
        step: impl Into<String>,
        names: impl IntoIterator<Item = impl Into<String>>,
        extract: impl Fn(&I) -> Result<Vec<f64>, String> + 'static,
    ) -> Self {
        self.manifest.steps.push((step.into(), names.into_iter().map(Into::into).collect()));
        self.steps.push(Box::new(extract));
        self
    }

    /// Runs solver `index` and verifies its claim. `on_finished` is called between the two.
    pub(super) fn run_solver(
        &self,
        index: usize,
        instance: &I,
        on_finished: impl FnOnce(),
    ) -> io::Result<Measurement> {
        let (claim, seconds) = measure_seconds(|| self.solvers[index](instance));
        on_finished();
        let to_verdict = |check: Result<(), String>, success| match check {
            Ok(()) => (success, String::new()),
            Err(reason) => (Verdict::Wrong, reason),
        };
        let (verdict, note) = match claim? {
            Claim::Solution(answer) => {
                to_verdict((self.verify)(instance, &answer), Verdict::Solved)
            }
            Claim::Unsolvable => {
                to_verdict((self.verify_unsolvable)(instance), Verdict::Unsolvable)
            }
            Claim::GaveUp(reason) => (Verdict::GaveUp, reason),
            Claim::Failed(reason) => (Verdict::Crashed, reason),
        };
        Ok(Measurement::new(verdict, seconds, note))
    }

    /// Runs feature step `index`.
    pub(super) fn run_step(&self, index: usize, instance: &I) -> Measurement {
        let feature_count = self.manifest.steps[index].1.len();
        match measure_seconds(|| self.steps[index](instance)) {
            (Ok(values), seconds) if values.len() == feature_count => Measurement {
                values: values.into_iter().map(|x| x.is_finite().then_some(x)).collect(),
                ..Measurement::new(Verdict::Solved, seconds, "")
            },
            (Ok(values), seconds) => {
                let note = format!("expected {feature_count} values, got {}", values.len());
                Measurement::new(Verdict::Wrong, seconds, note)
            }
            (Err(reason), seconds) => Measurement::new(Verdict::GaveUp, seconds, reason),
        }
    }
}

impl<I, S> fmt::Debug for Portfolio<I, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Portfolio").field(&self.manifest).finish()
    }
}
