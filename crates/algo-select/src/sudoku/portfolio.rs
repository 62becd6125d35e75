use std::cell::RefCell;
use std::ffi::OsString;
use std::time::Duration;

use experiment_kit::program::has_status_line;
use solvers::{Auto, Budget, GaveUp, Outcome, Solver};
use sudoku_core::{Grid, Reader};
use sudoku_features::FeatureSet;

use crate::campaign::{Claim, Portfolio};

/// The time that the default solver has to refute a claim that there is no solution.
const REFUTATION_TIMEOUT: Duration = Duration::from_secs(60);
/// The lines by which a program claims that there is no solution. The last five are those of
/// qqwing, SAT solvers, MiniZinc and the `solve` example.
const UNSOLVABLE_LINES: [&str; 9] = [
    "no solution",
    "unsolvable",
    "unsatisfiable",
    "not possible",
    "puzzle has no solution",
    "puzzle is not possible",
    "s unsatisfiable",
    "=====unsatisfiable=====",
    "# puzzle 0: unsolvable",
];

impl Portfolio<Grid, Grid> {
    /// An empty portfolio for Sudoku. It checks each solution against its puzzle, and each claim
    /// that there is none by running [`Auto`] for up to a minute.
    pub fn sudoku() -> Self {
        // Solvers run on one puzzle after another, so one cached result serves all their claims.
        let cache: RefCell<Option<(Grid, bool)>> = RefCell::default();
        let verify_unsolvable = move |puzzle: &Grid| {
            let mut cache = cache.borrow_mut();
            cache.take_if(|(cached, _)| cached != puzzle);
            let (_, has_solution) = cache.get_or_insert_with(|| {
                let report = Auto.solve(puzzle, &Budget::unlimited().time(REFUTATION_TIMEOUT));
                (puzzle.clone(), report.outcome.solution().is_some())
            });
            match has_solution {
                true => Err("claimed that there is no solution, but there is one".into()),
                false => Ok(()),
            }
        };
        Self::new(|puzzle, solution| puzzle.check_solution(solution).map_err(|e| e.to_string()))
            .unsolvable_verifier(verify_unsolvable)
    }

    /// Adds a [`Solver`] under its own name. An [`External`](solvers::External) is treated as a
    /// [`program`](Self::program): its command is fingerprinted, and must be able to start.
    pub fn sudoku_solver(self, solver: Box<dyn Solver>) -> Self {
        // With no limit at all, some solvers set one of their own.
        let (name, budget) = (solver.name().to_owned(), Budget::unlimited().steps(u64::MAX));
        match solver.as_external().cloned() {
            Some(external) => self.add_program(name, external.to_command(), move |puzzle| {
                external.solve_unverified(puzzle, &budget).map(to_claim)
            }),
            None => self.solver(name, move |grid| to_claim(solver.solve(grid, &budget).outcome)),
        }
    }

    /// Adds a [`program`](Self::program) that is given a puzzle on one line, as a [`Grid`] prints.
    ///
    /// It prints the solution in any format that [`Reader`] takes, and may echo the puzzle first.
    /// To claim that there is none, it prints `no solution`, `unsolvable`, `unsatisfiable` or
    /// `not possible` as a whole line, in any letter case, and exits with code 0 or 20.
    pub fn sudoku_program(
        self,
        name: impl Into<String>,
        command: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.program(name, command, |puzzle| format!("{puzzle}\n"), parse_claim)
    }

    /// Adds a [`FeatureSet`] as the feature step `step`.
    pub fn sudoku_features(self, step: impl Into<String>, set: Box<dyn FeatureSet>) -> Self {
        self.features(step, set.names(), move |puzzle| {
            set.extract(puzzle).map_err(|e| e.to_string())
        })
    }
}

fn to_claim(outcome: Outcome) -> Claim<Grid> {
    match outcome {
        Outcome::Solved(solution) => Claim::Solution(solution),
        Outcome::Unsolvable => Claim::Unsolvable,
        Outcome::GaveUp(GaveUp::Failed(reason)) => Claim::Failed(reason.into()),
        Outcome::GaveUp(reason) => Claim::GaveUp(reason.to_string()),
    }
}

fn parse_claim(puzzle: &Grid, output: &str) -> Option<Claim<Grid>> {
    let find_full_grid = |text: &str| {
        let records = Reader::new(text.as_bytes()).without_columns().shape(puzzle.shape());
        records.flatten().map(|record| record.into_grid()).find(Grid::is_full)
    };
    // An echo of the input may be in another format than the solution, so it is removed first.
    let echo = format!("{puzzle}");
    let after_echo = output.split_once(&echo).and_then(|(_, rest)| find_full_grid(rest));
    match after_echo.or_else(|| find_full_grid(output)) {
        Some(grid) => Some(Claim::Solution(grid)),
        None => has_status_line(output.lines(), &UNSOLVABLE_LINES).then_some(Claim::Unsolvable),
    }
}
