//! The default solver: the crate's top-level functions, which choose a method for each board.

pub(crate) mod batch;
mod schedule;
pub(crate) mod setter_tools;
pub(crate) mod solutions;

use experiment_kit::{Budget, Meter};
use fearless_simd::Level;
use sudoku_core::Grid;

use crate::auto::schedule::Schedule;
use crate::complete::cdcl;
use crate::interface::solution_count::{CountRequest, SolutionCount};
use crate::kernels::simd_9x9;
use crate::{Counter, GaveUp, Outcome, Problem, Report, Solutions, Solver, Uniqueness, variant};

static UNLIMITED: Budget = Budget::unlimited();

/// Finds a solution, by the best method for the board.
///
/// Some large boards are beyond every known method. If its budget limits neither steps nor time,
/// this and every other call here gives up after a fixed amount of work without a new solution:
/// about 100 s on a recent processor. A limit of `u64::MAX` steps lifts that. A classic 9×9
/// puzzle always has an answer.
///
/// ```
/// use solvers::Outcome;
/// use sudoku_core::Grid;
///
/// let puzzle: Grid = "1.3..4.22.4..3.1".parse()?;
/// assert_eq!(solvers::solve(&puzzle), Outcome::Solved("1234341221434321".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn solve<'a>(puzzle: impl Into<Problem<'a>>) -> Outcome {
    within(&UNLIMITED).solve(puzzle)
}

/// Finds out whether there is no solution, one, or more.
#[inline]
pub fn uniqueness<'a>(puzzle: impl Into<Problem<'a>>) -> Uniqueness {
    within(&UNLIMITED).uniqueness(puzzle)
}

/// The number of solutions, or `limit` if there are at least that many.
///
/// # Errors
/// [`GaveUp`] if `puzzle` exceeds the default work limit of [`solve`]. A classic 9×9 puzzle never
/// does.
#[inline]
pub fn count<'a>(puzzle: impl Into<Problem<'a>>, limit: u64) -> Result<u64, GaveUp> {
    within(&UNLIMITED).count(puzzle, limit)
}

/// Every solution, each found when it is asked for.
///
/// ```
/// use sudoku_core::{Grid, Shape};
///
/// let empty = Grid::empty(Shape::from_side(4)?);
/// let all: Vec<Grid> = solvers::solutions(&empty).collect::<Result<_, _>>()?;
/// assert_eq!(all.len(), 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solutions<'a>(puzzle: impl Into<Problem<'a>>) -> Solutions {
    within(&UNLIMITED).solutions(puzzle)
}

/// The same calls under a budget, which each puzzle of a batch gets in full.
///
/// ```
/// use solvers::{Budget, Outcome, Stop};
/// use sudoku_core::{Grid, Shape};
///
/// let budget = Budget::unlimited().steps(1);
/// let outcome = solvers::within(&budget).solve(&Grid::empty(Shape::NINE));
/// assert_eq!(outcome, Outcome::GaveUp(Stop::Steps.into()));
/// ```
#[inline]
#[must_use]
pub fn within(budget: &Budget) -> Within<'_> {
    Within { budget }
}

/// The crate's calls under a budget: see [`within`].
#[derive(Clone, Copy, Debug)]
pub struct Within<'b> {
    budget: &'b Budget,
}

impl Within<'_> {
    /// As [`solve`].
    #[inline]
    pub fn solve<'a>(self, puzzle: impl Into<Problem<'a>>) -> Outcome {
        self.count_solutions(puzzle.into(), CountRequest::SOLVE).map(|found| found.first).into()
    }

    /// As [`uniqueness`].
    #[inline]
    pub fn uniqueness<'a>(self, puzzle: impl Into<Problem<'a>>) -> Uniqueness {
        Uniqueness::from_count(self.count_solutions(puzzle.into(), CountRequest::UNIQUENESS))
    }

    /// As [`count`].
    ///
    /// # Errors
    /// [`GaveUp::Budget`] if the budget ends before the count is known.
    #[inline]
    pub fn count<'a>(self, puzzle: impl Into<Problem<'a>>, limit: u64) -> Result<u64, GaveUp> {
        Ok(self.count_solutions(puzzle.into(), CountRequest::with_limit(limit))?.count)
    }

    /// As [`solutions`]. The budget starts now, and covers the whole iteration.
    pub fn solutions<'a>(self, puzzle: impl Into<Problem<'a>>) -> Solutions {
        Solutions::new(puzzle.into(), self.budget.start())
    }

    #[inline]
    fn count_solutions(
        self,
        problem: Problem<'_>,
        request: CountRequest,
    ) -> Result<SolutionCount, GaveUp> {
        count_solutions(problem, request, &mut self.budget.start())
    }
}

fn count_solutions(
    problem: Problem<'_>,
    request: CountRequest,
    meter: &mut Meter,
) -> Result<SolutionCount, GaveUp> {
    match simd_9x9::count_solutions::<cdcl::Enumerator>(Level::new(), &problem, request, meter) {
        Some(result) => Ok(result?),
        None => count_with_schedule(problem, request, meter),
    }
}

#[inline(never)]
fn count_with_schedule(
    problem: Problem<'_>,
    request: CountRequest,
    meter: &mut Meter,
) -> Result<SolutionCount, GaveUp> {
    if let Some(puzzle) = problem.as_variant() {
        return variant::count_solutions(puzzle, request, meter);
    }
    let mut found = SolutionCount::ZERO;
    let mut schedule = Schedule::new(problem.to_classic()?);
    while found.count < request.limit
        && let Some(solution) = schedule.next_solution(meter)?
    {
        found.record_solution(request, || solution);
    }
    Ok(found)
}

/// What [`solve`] and [`count`] do, as a [`Solver`].
///
/// At 9×9 a step is one guess or one round of the SIMD search, and a puzzle that needs no guess
/// takes none. Elsewhere it is a step of the complete search, or a sweep of
/// [`BeliefPropagation`](crate::BeliefPropagation). For a variant it is a node of the search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Auto;

impl Solver for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        let mut meter = budget.start();
        let result = count_solutions(problem, CountRequest::SOLVE, &mut meter);
        Report::new(result.map(|found| found.first), meter.spent())
    }

    fn solve_batch(&self, problems: &[Problem<'_>], budget: &Budget) -> Vec<Outcome> {
        within(budget).run_batch(problems, CountRequest::SOLVE, |result| {
            result.map(|found| found.first).into()
        })
    }
}

impl Counter for Auto {
    fn count(&self, puzzle: &Grid, limit: u64, budget: &Budget) -> Result<u64, GaveUp> {
        within(budget).count(puzzle, limit)
    }

    fn uniqueness(&self, puzzle: &Grid, budget: &Budget) -> Uniqueness {
        within(budget).uniqueness(puzzle)
    }

    fn count_problem(
        &self,
        problem: Problem<'_>,
        limit: u64,
        budget: &Budget,
    ) -> Result<u64, GaveUp> {
        within(budget).count(problem, limit)
    }

    fn uniqueness_problem(&self, problem: Problem<'_>, budget: &Budget) -> Uniqueness {
        within(budget).uniqueness(problem)
    }

    fn count_batch(
        &self,
        problems: &[Problem<'_>],
        limit: u64,
        budget: &Budget,
    ) -> Vec<Result<u64, GaveUp>> {
        let request = CountRequest::with_limit(limit);
        within(budget).run_batch(problems, request, |result| Ok(result?.count))
    }

    fn uniqueness_batch(&self, problems: &[Problem<'_>], budget: &Budget) -> Vec<Uniqueness> {
        within(budget).run_batch(problems, CountRequest::UNIQUENESS, Uniqueness::from_count)
    }
}
