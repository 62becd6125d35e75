//! Conflict-driven clause learning, with exactly-one groups built in.

mod analysis;
mod assignment;
mod clauses;
mod engine;

use experiment_kit::{Budget, Meter, Stop};
use sudoku_core::{Candidates, Grid};

use crate::interface::resumable::{Resumable, SliceEnd};
use crate::{Counter, GaveUp, Problem, Report, Solver, Strength, propagate};
use engine::Engine;

/// Conflict-driven clause learning made for Sudoku: the strongest complete method past 16×16. A
/// step is one decision or one conflict.
///
/// It encodes nothing. Each cell, and each digit of each unit, is a group of which exactly one
/// candidate is placed, and it branches in the group that is smallest for its part in recent
/// conflicts. It takes any board, and its memory does not grow with the solutions counted.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClauseLearning;

impl Solver for ClauseLearning {
    fn name(&self) -> &str {
        "learning"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        Report::measure(budget, |meter| {
            Ok(Enumerator::Pending(problem.to_candidates()?.into_owned()).next_solution(meter)?)
        })
    }
}

impl Counter for ClauseLearning {
    fn count(&self, puzzle: &Grid, limit: u64, budget: &Budget) -> Result<u64, GaveUp> {
        self.count_problem(puzzle.into(), limit, budget)
    }

    fn count_problem(
        &self,
        problem: Problem<'_>,
        limit: u64,
        budget: &Budget,
    ) -> Result<u64, GaveUp> {
        let mut search = Enumerator::Pending(problem.to_candidates()?.into_owned());
        Ok(search.visit_solutions(limit, &mut budget.start(), drop)?)
    }
}

/// The state of a [`ClauseLearning`] run. Nothing is built until the first slice.
#[derive(Clone, Debug)]
pub(crate) enum Enumerator {
    Pending(Candidates),
    Running(Box<Engine>),
    Exhausted,
}

impl From<&Candidates> for Enumerator {
    fn from(candidates: &Candidates) -> Self {
        Self::Pending(candidates.clone())
    }
}

impl Resumable for Enumerator {
    fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<SliceEnd, Stop> {
        match self {
            Self::Pending(board) => {
                meter.spend(1)?;
                *self = match propagate(board, Strength::Matching) {
                    Ok(()) => Self::Running(Box::new(Engine::new(board, meter)?)),
                    Err(_) => Self::Exhausted,
                };
                self.advance(steps, meter)
            }
            Self::Running(engine) => engine.advance(steps, meter),
            Self::Exhausted => Ok(SliceEnd::Exhausted),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn enumeration_matches_oracle() {
        crate::oracle::assert_matches_oracle(|board| Some(super::Enumerator::from(board)));
    }
}
