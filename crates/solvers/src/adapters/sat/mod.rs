//! Sudoku as propositional satisfiability, solved by batsat.

mod encoding;

use std::cell::{Cell, RefCell};

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use experiment_kit::{Budget, Meter, Stop};
use sudoku_core::{Candidates, Grid};

pub(crate) use encoding::Encoding;

use crate::complete::exact_cover::Cover;
use crate::interface::resumable::{Resumable, SliceEnd};
use crate::{Counter, GaveUp, Problem, Report, Solver, Strength, propagate};

/// The SAT solver batsat, on the candidates that propagation leaves. A step is one decision, or
/// one exactly-one constraint encoded.
///
/// It counts by forbidding each solution found, so a count's memory grows with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sat;

impl Sat {
    /// A board that needs more clauses is refused with [`GaveUp::TooLarge`].
    pub const MAX_CLAUSES: u64 = 2_000_000;
}

impl Solver for Sat {
    fn name(&self) -> &str {
        "sat"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        Report::measure(budget, |meter| {
            Ok(Enumerator::new(&*problem.to_candidates()?, meter)?.next_solution(meter)?)
        })
    }
}

impl Counter for Sat {
    fn count(&self, puzzle: &Grid, limit: u64, budget: &Budget) -> Result<u64, GaveUp> {
        self.count_problem(puzzle.into(), limit, budget)
    }

    fn count_problem(
        &self,
        problem: Problem<'_>,
        limit: u64,
        budget: &Budget,
    ) -> Result<u64, GaveUp> {
        let mut meter = budget.start();
        let mut search = Enumerator::new(&*problem.to_candidates()?, &mut meter)?;
        Ok(search.visit_solutions(limit, &mut meter, drop)?)
    }
}

/// Charges each decision to the meter. batsat asks through a shared reference, hence the cells.
struct BudgetCallbacks {
    meter: RefCell<Meter>,
    stop: Cell<Option<Stop>>,
    pause_at: u64,
    /// A pause undoes every decision, so it waits until something has been learnt.
    has_learnt: bool,
}

impl Callbacks for BudgetCallbacks {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.has_learnt |= matches!(kind, ClauseKind::Learnt);
    }

    fn stop(&self) -> bool {
        let mut meter = self.meter.borrow_mut();
        if self.stop.get().is_some() || self.has_learnt && meter.spent() >= self.pause_at {
            return true;
        }
        self.stop.set(meter.spend(1).err());
        self.stop.get().is_some()
    }
}

struct Model {
    cover: Cover,
    encoding: Encoding,
    encoded_groups: usize,
    solver: batsat::Solver<BudgetCallbacks>,
}

/// The state of a [`Sat`] run. It has no model if propagation found a contradiction.
struct Enumerator(Option<Model>);

impl Enumerator {
    /// Propagates and sizes the formula. Encoding is left to the first slices.
    fn new(candidates: &Candidates, meter: &mut Meter) -> Result<Self, GaveUp> {
        Self::with_limit(candidates, Sat::MAX_CLAUSES, meter)
    }

    fn with_limit(candidates: &Candidates, limit: u64, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut board = candidates.clone();
        if propagate(&mut board, Strength::Matching).is_err() {
            return Ok(Self(None));
        }
        let cover = Cover::new(&board, meter)?;
        let encoding = Encoding::new(&cover, limit)?;
        let meter = Budget::unlimited().start().into();
        let callbacks =
            BudgetCallbacks { meter, stop: None.into(), pause_at: 0, has_learnt: false };
        let solver = batsat::Solver::new(SolverOpts::default(), callbacks);
        Ok(Self(Some(Model { cover, encoding, encoded_groups: 0, solver })))
    }
}

impl Resumable for Enumerator {
    fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<SliceEnd, Stop> {
        let Some(Model { cover, encoding, encoded_groups, solver }) = &mut self.0 else {
            return Ok(SliceEnd::Exhausted);
        };
        let pause_at = meter.spent().saturating_add(steps);
        let mut buffer = Vec::new();
        let mut add_clause = |solver: &mut batsat::Solver<BudgetCallbacks>, clause: &[i32]| {
            buffer.clear();
            let literal = |&l: &i32| Lit::new(solver.var_of_int(l.unsigned_abs() - 1), l > 0);
            buffer.extend(clause.iter().map(literal));
            solver.add_clause_reuse(&mut buffer);
        };
        while *encoded_groups < cover.group_count() {
            if meter.spent() >= pause_at {
                return Ok(SliceEnd::Paused);
            }
            meter.spend(1)?;
            encoding.exactly_one(cover.group(*encoded_groups), |clause| add_clause(solver, clause));
            *encoded_groups += 1;
        }

        *solver.cb_mut() = BudgetCallbacks {
            meter: meter.clone().into(),
            stop: None.into(),
            pause_at,
            has_learnt: false,
        };
        let answer = solver.solve_limited(&[]);
        std::mem::swap(meter, solver.cb_mut().meter.get_mut());
        if answer == lbool::TRUE {
            let is_true = |variable: usize| solver.get_model()[variable] == lbool::TRUE;
            let solution = cover.decode(is_true);
            let chosen = (0..cover.variables().len()).filter(|&variable| is_true(variable));
            let blocking_clause: Vec<i32> = chosen.map(|variable| -(variable as i32 + 1)).collect();
            add_clause(solver, &blocking_clause);
            Ok(SliceEnd::Solution(solution))
        } else if answer == lbool::FALSE {
            Ok(SliceEnd::Exhausted)
        } else {
            solver.cb().stop.get().map_or(Ok(SliceEnd::Paused), Err)
        }
    }
}

#[cfg(test)]
mod tests {
    use sudoku_core::Shape;

    use super::*;
    use crate::oracle;

    #[test]
    fn enumeration_matches_oracle() {
        oracle::assert_matches_oracle(|board| {
            Enumerator::new(board, &mut Budget::unlimited().start()).ok()
        });
    }

    #[test]
    fn clause_limit_selects_product_encoding_then_too_large() {
        let board = Candidates::all(Shape::from_side(12).unwrap());
        let meter = &mut Budget::unlimited().start();
        let cover = Cover::new(&board, meter).unwrap();
        let pairwise = Encoding::new(&cover, u64::MAX).unwrap().size(&cover).1;
        let mut encoding = Encoding::new(&cover, pairwise - 1).unwrap();
        let size = encoding.size(&cover);
        let mut seen = (0, 0);
        for group in cover.groups() {
            encoding.exactly_one(group, |clause| {
                seen = (seen.0.max(clause.iter().max().unwrap().unsigned_abs().into()), seen.1 + 1);
            });
        }
        assert_eq!(seen, size);

        let mut enumerator = Enumerator::with_limit(&board, size.1, meter).unwrap();
        let solution = enumerator.next_solution(meter).unwrap().unwrap();
        assert_eq!(board.check_solution(&solution), Ok(()));
        let refusal = GaveUp::TooLarge { what: "clauses", size: size.1, limit: size.1 - 1 };
        assert_eq!(Enumerator::with_limit(&board, size.1 - 1, meter).err(), Some(refusal));
    }
}
