//! The `Solver` and `Counter` traits.

use experiment_kit::Budget;
use sudoku_core::Grid;

use super::outcome::{Capability, GaveUp, Outcome, Report};
use super::parallel::map_indices;
use super::problem::Problem;
use super::uniqueness::Uniqueness;

/// A method of solving. Its answer is right or absent.
///
/// An implementation needs only [`name`](Self::name) and [`solve`](Self::solve). It can override
/// the provided methods to use pencil marks in its search, or to solve batches faster.
///
/// ```
/// use solvers::{Budget, GaveUp, Outcome, Report, Solver, conformance};
/// use sudoku_core::{Candidates, Grid};
///
/// /// Fills cells that have one candidate, for as long as there are any.
/// struct NakedSingles;
///
/// impl Solver for NakedSingles {
///     fn name(&self) -> &str {
///         "naked singles"
///     }
///
///     fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
///         let (mut meter, mut grid) = (budget.start(), puzzle.clone());
///         let outcome = loop {
///             if let Err(stop) = meter.spend(1) {
///                 break Outcome::GaveUp(stop.into());
///             }
///             let next = Candidates::from_grid(&grid).to_grid();
///             if puzzle.check_solution(&next).is_ok() {
///                 break Outcome::Solved(next);
///             } else if next == grid {
///                 break Outcome::GaveUp(GaveUp::Stuck);
///             }
///             grid = next;
///         };
///         Report::new(outcome, meter.spent())
///     }
/// }
///
/// let puzzle = "1.3..4.22.4..3.1".parse()?;
/// assert!(NakedSingles.solve(&puzzle, &Budget::unlimited()).outcome.solution().is_some());
/// let outcomes = NakedSingles.solve_batch(&[(&puzzle).into()], &Budget::unlimited());
/// assert!(matches!(outcomes[..], [Outcome::Solved(_)]));
/// assert!(conformance::check_complete(&NakedSingles).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Solver: Send + Sync {
    /// A short name for tables and command lines.
    fn name(&self) -> &str;

    /// Looks for one solution of `puzzle` within `budget`.
    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report;

    /// Looks for one solution of `problem` within `budget`. No part of `problem` is ignored: what
    /// the method cannot handle gives [`GaveUp::Unsupported`].
    ///
    /// The provided implementation passes the clues to [`solve`](Self::solve), and accepts the
    /// solution if the pencil marks allow it. It refuses variant rules.
    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        solve_relaxation(problem, &|clues| self.solve(clues, budget))
    }

    /// Solves each of `problems` with the whole of `budget`, and returns the outcomes in order.
    /// With the `parallel` feature this runs on the current rayon pool.
    fn solve_batch(&self, problems: &[Problem<'_>], budget: &Budget) -> Vec<Outcome> {
        map_indices(problems.len(), &|index| self.solve_problem(problems[index], budget).outcome)
    }

    /// The installed program that this solver runs, whose command a campaign fingerprints.
    #[cfg(all(feature = "external", not(target_family = "wasm")))]
    #[doc(hidden)]
    fn as_external(&self) -> Option<&crate::External> {
        None
    }
}

/// A complete method: one that can prove how many solutions there are.
pub trait Counter: Solver {
    /// The number of solutions, or `limit` if there are at least that many.
    ///
    /// # Errors
    /// [`GaveUp`] if `budget` ends first, or `puzzle` is too large for the method.
    fn count(&self, puzzle: &Grid, limit: u64, budget: &Budget) -> Result<u64, GaveUp>;

    /// Finds a solution, then counts up to two. Each gets the budget's steps; they share its time.
    fn uniqueness(&self, puzzle: &Grid, budget: &Budget) -> Uniqueness {
        solve_then_count(budget, &|| self.solve(puzzle, budget), &|rest| {
            self.count(puzzle, 2, rest)
        })
    }

    /// [`count`](Self::count) for any problem.
    ///
    /// # Errors
    /// As [`count`](Self::count). The provided implementation also returns
    /// [`GaveUp::Unsupported`] if `problem` is not equivalent to its clues.
    fn count_problem(
        &self,
        problem: Problem<'_>,
        limit: u64,
        budget: &Budget,
    ) -> Result<u64, GaveUp> {
        self.count(&*problem.to_clues()?, limit, budget)
    }

    /// [`uniqueness`](Self::uniqueness) for any problem that
    /// [`count_problem`](Self::count_problem) supports.
    fn uniqueness_problem(&self, problem: Problem<'_>, budget: &Budget) -> Uniqueness {
        match problem.to_clues() {
            Ok(clues) => self.uniqueness(&clues, budget),
            Err(_) => solve_then_count(budget, &|| self.solve_problem(problem, budget), &|rest| {
                self.count_problem(problem, 2, rest)
            }),
        }
    }

    /// [`count_problem`](Self::count_problem) for each of `problems`, as in
    /// [`Solver::solve_batch`].
    fn count_batch(
        &self,
        problems: &[Problem<'_>],
        limit: u64,
        budget: &Budget,
    ) -> Vec<Result<u64, GaveUp>> {
        map_indices(problems.len(), &|index| self.count_problem(problems[index], limit, budget))
    }

    /// [`uniqueness_problem`](Self::uniqueness_problem) for each of `problems`, as in
    /// [`Solver::solve_batch`].
    fn uniqueness_batch(&self, problems: &[Problem<'_>], budget: &Budget) -> Vec<Uniqueness> {
        map_indices(problems.len(), &|index| self.uniqueness_problem(problems[index], budget))
    }
}

/// Solves the clues alone. They admit every solution of `problem`, so `Unsolvable` carries over.
fn solve_relaxation(problem: Problem<'_>, solve_clues: &dyn Fn(&Grid) -> Report) -> Report {
    if let Problem::Grid(clues) = problem {
        return solve_clues(clues);
    }
    let candidates = match problem.to_candidates() {
        Ok(candidates) => candidates,
        Err(reason) => return Report::new(Outcome::GaveUp(reason), 0),
    };
    let mut report = solve_clues(&candidates.to_grid());
    if let Outcome::Solved(solution) = &report.outcome
        && candidates.check_solution(solution).is_err()
    {
        report.outcome = Outcome::GaveUp(GaveUp::Unsupported(Capability::PencilMarks));
    }
    report
}

fn solve_then_count(
    budget: &Budget,
    find_solution: &dyn Fn() -> Report,
    count_to_two: &dyn Fn(&Budget) -> Result<u64, GaveUp>,
) -> Uniqueness {
    let meter = budget.start();
    let solution = match find_solution().outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable => return Uniqueness::Unsolvable,
        Outcome::GaveUp(reason) => return Uniqueness::GaveUp(reason),
    };
    match count_to_two(&meter.remaining_time_budget()) {
        Ok(2) => Uniqueness::Multiple(solution),
        Ok(_) => Uniqueness::Unique(solution),
        Err(reason) => Uniqueness::GaveUp(reason),
    }
}
