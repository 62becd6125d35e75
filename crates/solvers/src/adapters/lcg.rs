//! Lazy clause generation through pumpkin.

use experiment_kit::{Budget, Meter, Stop};
use pumpkin_conflict_resolvers::resolvers::ResolutionResolver;
use pumpkin_core::predicates::PredicateConstructor;
use pumpkin_core::results::{ProblemSolution, SatisfactionResult};
use pumpkin_core::termination::TerminationCondition;
use sudoku_core::{Candidates, Grid};

use crate::complete::exact_cover::Cover;
use crate::{GaveUp, Problem, Report, Solver, Strength, propagate};

/// The constraint solver pumpkin, which learns clauses as the thesis's Chuffed does. A step is one
/// constraint posted, or one round of its search.
///
/// The model has an integer variable for each cell that propagation leaves open, and an
/// all-different constraint for each unit. Pumpkin splits those into pairs, so the model also says
/// that each digit is somewhere in each unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct LazyClauseGeneration;

impl LazyClauseGeneration {
    /// A board whose units hold more pairs of open cells is refused with [`GaveUp::TooLarge`].
    pub const MAX_PAIRS: u64 = 250_000;
}

impl Solver for LazyClauseGeneration {
    fn name(&self) -> &str {
        "lcg"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        Report::measure(budget, |meter| run_pumpkin(problem.to_candidates()?.into_owned(), meter))
    }
}

struct BudgetTermination<'m> {
    meter: &'m mut Meter,
    stop: Option<Stop>,
}

impl TerminationCondition for BudgetTermination<'_> {
    fn should_stop(&mut self) -> bool {
        self.stop = self.stop.or_else(|| self.meter.spend(1).err());
        self.stop.is_some()
    }
}

fn run_pumpkin(mut board: Candidates, meter: &mut Meter) -> Result<Option<Grid>, GaveUp> {
    let shape = board.shape();
    if propagate(&mut board, Strength::Matching).is_err() {
        return Ok(None);
    }
    let open = |unit| shape.cells_of(unit).filter(|&cell| board.get(cell).len() > 1);
    let sizes = shape.units().map(|unit| open(unit).count() as u64);
    let size = sizes.map(|cells| cells * cells.saturating_sub(1) / 2).sum();
    if size > LazyClauseGeneration::MAX_PAIRS {
        let limit = LazyClauseGeneration::MAX_PAIRS;
        return Err(GaveUp::TooLarge { what: "pairs of cells", size, limit });
    }

    let mut solver = pumpkin_core::Solver::default();
    let tag = solver.new_constraint_tag();
    let mut integers = Vec::with_capacity(shape.cell_count());
    for set in board.sets() {
        meter.spend(0)?;
        let values: Vec<i32> = set.iter().map(|digit| digit.get().into()).collect();
        integers.push((values.len() > 1).then(|| solver.new_sparse_integer(values)));
    }
    let integer = |cell| integers[shape.index(cell)].expect("an open cell");
    for unit in shape.units() {
        meter.spend(1)?;
        let cells: Vec<_> = open(unit).map(integer).collect();
        solver.add_constraint(pumpkin_constraints::all_different(cells, tag)).post();
    }
    let cover = Cover::new(&board, meter)?;
    let candidate = |variable: usize| {
        let (cell, digit) = cover.variables()[variable];
        (integer(cell), i32::from(digit.get()))
    };
    for group in cover.groups() {
        let members = group.iter().map(|&variable| candidate(variable as usize));
        // A cell's own group says no more than its variable's domain.
        if candidate(group[0] as usize).0 != candidate(group[1] as usize).0 {
            meter.spend(1)?;
            solver.add_clause(members.map(|(cell, value)| cell.equality_predicate(value)), tag);
        }
    }

    let (mut brancher, mut resolver) = (solver.default_brancher(), ResolutionResolver::default());
    let mut termination = BudgetTermination { meter, stop: None };
    match solver.satisfy(&mut brancher, &mut termination, &mut resolver) {
        SatisfactionResult::Satisfiable(found) => Ok(Some(cover.decode(|variable| {
            let (cell, value) = candidate(variable);
            found.solution().get_integer_value(cell) == value
        }))),
        SatisfactionResult::Unsatisfiable(..) => Ok(None),
        SatisfactionResult::Unknown(..) => {
            Err(termination.stop.map_or(GaveUp::Stuck, GaveUp::from))
        }
    }
}
