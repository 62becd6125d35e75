//! Solvers that are installed as programs.

mod language;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::process::{Command, Stdio};

use experiment_kit::program::{
    describe_exit, is_start_failure, is_unsolvable_exit, read_output, substitute_paths,
};
use experiment_kit::{Budget, Meter, process};
use sudoku_core::{Candidates, Grid};

use language::Answer;
pub use language::Language;

use crate::complete::exact_cover::Cover;
use crate::{Auto, GaveUp, Outcome, Problem, Report, Solver, Strength, propagate};

/// A solver that is installed as a program, such as CaDiCaL, CBC, or any that MiniZinc drives.
///
/// Singles are propagated first, and the program is not run if they solve the board. Its solution
/// is checked against the puzzle. A claim that there is none needs the [`Language`]'s whole status
/// line and exit code 0 or 20, and is rejected if [`Auto`] finds a solution in the remaining time.
/// Anything else, a missing program included, is [`GaveUp::Failed`].
///
/// The program is killed at the time limit or when the run is cancelled; on Unix, so is its whole
/// process group. A run is one step, so a step limit does not bound it.
///
/// ```no_run
/// use solvers::{Budget, External, Language, Solver};
/// use sudoku_core::{Grid, Shape};
///
/// let kissat = External::new("kissat", Language::Dimacs, "kissat").args(["-q", External::MODEL]);
/// let report = kissat.solve(&Grid::empty(Shape::NINE), &Budget::unlimited());
/// assert!(report.outcome.solution().is_some());
/// ```
#[derive(Clone, Debug)]
pub struct External {
    name: String,
    language: Language,
    program: OsString,
    arguments: Vec<OsString>,
}

impl External {
    /// In an argument, this is replaced by the path of the model.
    pub const MODEL: &str = "{model}";
    /// In an argument, this is replaced by the path to which the program writes its answer. If it
    /// writes no such file, the answer is its standard output.
    pub const ANSWER: &str = "{answer}";

    /// A solver called `name` that runs `program`, with no arguments.
    #[must_use]
    pub fn new(name: impl Into<String>, language: Language, program: impl Into<OsString>) -> Self {
        Self { name: name.into(), language, program: program.into(), arguments: Vec::new() }
    }

    /// Adds arguments, which may hold [`MODEL`](Self::MODEL) and [`ANSWER`](Self::ANSWER). No shell
    /// interprets them.
    #[must_use]
    pub fn args(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// The SAT solver `cadical`.
    #[must_use]
    pub fn cadical() -> Self {
        Self::new("cadical", Language::Dimacs, "cadical").args(["-q", Self::MODEL])
    }

    /// The integer programming solver `cbc`.
    #[must_use]
    pub fn cbc() -> Self {
        Self::new("cbc", Language::Lp, "cbc").args([Self::MODEL, "solve", "solution", Self::ANSWER])
    }

    /// A solver that `minizinc` drives, such as `"gecode"`, `"chuffed"`, `"gurobi"` or `"cplex"`.
    /// Its name is that with `minizinc:` in front.
    #[must_use]
    pub fn minizinc(solver: &str) -> Self {
        Self::new(format!("minizinc:{solver}"), Language::MiniZinc, "minizinc").args([
            "--solver",
            solver,
            Self::MODEL,
        ])
    }

    /// The program and its arguments, which a campaign fingerprints.
    #[doc(hidden)]
    #[must_use]
    pub fn to_command(&self) -> Vec<OsString> {
        [std::slice::from_ref(&self.program), &self.arguments].concat()
    }

    /// Runs the program without checking its answer, which a campaign does outside the measured
    /// time.
    ///
    /// # Errors
    /// If the program cannot start.
    #[doc(hidden)]
    pub fn solve_unverified(&self, puzzle: &Grid, budget: &Budget) -> io::Result<Outcome> {
        match self.run_program(&puzzle.into(), &mut budget.start()) {
            Ok(Answer::Solution(grid)) => Ok(Outcome::Solved(grid)),
            Ok(Answer::Unsolvable) => Ok(Outcome::Unsolvable),
            Err(RunError::GaveUp(reason)) => Ok(Outcome::GaveUp(reason)),
            Err(RunError::Start(error)) => Err(error),
        }
    }

    fn solve_verified(&self, problem: Problem, meter: &mut Meter) -> Result<Option<Grid>, GaveUp> {
        let candidates = problem.to_candidates()?;
        match self.run_program(&candidates, meter) {
            Ok(Answer::Solution(grid)) => match candidates.check_solution(&grid) {
                Ok(()) => Ok(Some(grid)),
                Err(error) => Err(self.build_failure(format!("gave a wrong solution: {error}"))),
            },
            Ok(Answer::Unsolvable) => match Auto.solve_problem(problem, &meter.nested()).outcome {
                Outcome::Solved(_) => {
                    Err(self.build_failure("reported no solution, but there is one".into()))
                }
                Outcome::Unsolvable | Outcome::GaveUp(_) => Ok(None),
            },
            Err(RunError::GaveUp(reason)) => Err(reason),
            Err(RunError::Start(error)) => {
                Err(self.build_failure(format!("could not be run: {error}")))
            }
        }
    }

    fn run_program(&self, candidates: &Candidates, meter: &mut Meter) -> Result<Answer, RunError> {
        let mut board = candidates.clone();
        if propagate(&mut board, Strength::Singles).is_err() {
            return Ok(Answer::Unsolvable);
        }
        let cover = Cover::new(&board, meter).map_err(GaveUp::from)?;
        if cover.variables().is_empty() {
            return Ok(Answer::Solution(board.to_grid()));
        }
        meter.spend(1).map_err(GaveUp::from)?;
        let temp_directory = tempfile::tempdir()?;
        let [model, answer, stdout, stderr] =
            [self.language.model_file_name(), "answer.sol", "stdout", "stderr"]
                .map(|name| temp_directory.path().join(name));
        fs::write(&model, self.language.format_model(&board, &cover, meter)?)?;

        let placeholders = [(Self::MODEL, &*model), (Self::ANSWER, &*answer)];
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(|text| substitute_paths(text, &placeholders)));
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let status = process::run(&mut command, meter)?.map_err(GaveUp::from)?;

        let output = if answer.exists() { &answer } else { &stdout };
        let describe = || describe_exit(status, &[("output", output), ("stderr", &stderr)]);
        let problem = match self.language.parse_answer(&read_output(output)?, &board, &cover) {
            Some(Answer::Solution(grid)) => return Ok(Answer::Solution(grid)),
            Some(Answer::Unsolvable) if is_unsolvable_exit(status) => {
                return Ok(Answer::Unsolvable);
            }
            _ if is_start_failure(status) => return Err(io::Error::other(describe()).into()),
            Some(Answer::Unsolvable) => "reported no solution, which requires exit code 0 or 20",
            None => "gave no answer",
        };
        Err(self.build_failure(format!("{problem} ({})", describe())).into())
    }

    fn build_failure(&self, problem: String) -> GaveUp {
        GaveUp::Failed(format!("{} {problem}", self.program.display()).into())
    }
}

/// Why a run of the program has no answer.
#[derive(Debug, thiserror::Error)]
enum RunError {
    #[error(transparent)]
    Start(#[from] io::Error),
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

impl Solver for External {
    fn name(&self) -> &str {
        &self.name
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        Report::measure(budget, |meter| self.solve_verified(problem, meter))
    }

    fn as_external(&self) -> Option<&Self> {
        Some(self)
    }
}
