//! The library calls that the options select.

use puzzlekit::Entry;
use rayon::prelude::*;
use solvers::{Auto, Budget, Counter, Problem, Solver};
use sudoku_core::Variant;

use crate::row::Row;

pub(crate) struct Query {
    pub(crate) solver: Box<dyn Solver>,
    /// The same solver, if uniqueness is requested.
    pub(crate) counter: Option<Box<dyn Counter>>,
    pub(crate) budget: Budget,
    pub(crate) finds_candidates: bool,
    pub(crate) finds_conflict: bool,
}

/// The puzzle of `entry`, or `None` if it could not be read.
#[inline]
pub(crate) fn get_problem(entry: &Entry) -> Option<Problem<'_>> {
    let get_variant = || entry.variant().map(|record| record.variant().into());
    entry.record.as_ref().map(Problem::from).or_else(get_variant)
}

impl Query {
    pub(crate) fn solve_batch(&self, problems: &[Problem<'_>]) -> Vec<Row> {
        if self.finds_candidates || self.finds_conflict {
            problems
                .par_iter()
                .with_max_len(1)
                .map(|&problem| self.analyse_problem(problem))
                .collect()
        } else {
            self.run_solver(problems)
        }
    }

    fn run_solver(&self, problems: &[Problem<'_>]) -> Vec<Row> {
        let Self { solver, counter, budget, .. } = self;
        match counter {
            Some(counter) => {
                counter.uniqueness_batch(problems, budget).into_iter().map(Row::from).collect()
            }
            None => solver.solve_batch(problems, budget).into_iter().map(Row::from).collect(),
        }
    }

    fn analyse_problem(&self, problem: Problem<'_>) -> Row {
        let row = match self.finds_candidates {
            true => self.solve_with_candidates(problem),
            false => self.run_solver(&[problem]).remove(0),
        };
        match row {
            Row::Unsolvable { .. } if self.finds_conflict => {
                Row::Unsolvable { conflict: Some(self.describe_conflict(problem)) }
            }
            row => row,
        }
    }

    fn solve_with_candidates(&self, problem: Problem<'_>) -> Row {
        // The default solver finds the candidates, and they settle its answer unless there are
        // several solutions.
        let is_default = self.solver.name() == Auto.name();
        let candidates = match solvers::within(&self.budget).solution_candidates(problem) {
            Err(reason) => return Row::GaveUp(reason),
            Ok(None) if is_default => return Row::Unsolvable { conflict: None },
            Ok(candidates) => candidates.map(Box::new),
        };
        if let Some(solution) = candidates.as_ref().map(|candidates| candidates.to_grid())
            && solution.is_full()
            && is_default
        {
            let status = if self.counter.is_some() { "unique" } else { "solved" };
            return Row::Solved { status, solution, candidates };
        }
        match self.run_solver(&[problem]).remove(0) {
            Row::Solved { status, solution, .. } => Row::Solved { status, solution, candidates },
            row => row,
        }
    }

    fn describe_conflict(&self, problem: Problem<'_>) -> String {
        let find_description = || {
            let variant = match problem {
                Problem::Variant(variant) => variant.clone(),
                Problem::Grid(grid) => Variant::try_from(grid)?,
                _ => Variant::try_from(&*problem.to_candidates()?)?,
            };
            let conflict = solvers::within(&self.budget).find_conflict(&variant)?;
            anyhow::Ok(conflict.map(|conflict| conflict.describe(&variant)).unwrap_or_default())
        };
        find_description().unwrap_or_else(|error| format!("unknown: {error}"))
    }
}
