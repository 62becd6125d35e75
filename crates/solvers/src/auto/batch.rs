//! Many puzzles in one call.

use fearless_simd::Level;
use sudoku_core::Shape;

use super::{Auto, UNLIMITED, Within, within};
use crate::interface::solution_count::{CountRequest, SolutionCount};
use crate::kernels::simd_9x9;
use crate::{Counter, GaveUp, Outcome, Problem, Solver, Uniqueness};

/// The most 9×9 puzzles in one task: enough to keep the lanes full, few enough to stay in cache.
const MAX_TASK_SIZE: usize = 1024;

/// With fewer puzzles than this, most lanes would idle.
const MIN_LANE_BATCH_SIZE: usize = 16;

/// [`solve`](crate::solve) for each puzzle, in order. Shapes may be mixed.
///
/// At 9×9 this is several times as fast as a loop, since each SIMD lane takes a puzzle. With the
/// `parallel` feature the work is also spread over the current rayon pool. Where a puzzle has
/// several solutions, the one returned depends on that puzzle alone, but may not be the one that
/// the single call returns.
///
/// ```
/// use sudoku_core::{Grid, Shape};
///
/// let puzzles = vec![Grid::empty(Shape::NINE); 100];
/// let outcomes = solvers::solve_batch(&puzzles);
/// assert!(outcomes.into_iter().all(|outcome| outcome.solution().is_some()));
/// ```
pub fn solve_batch<'a>(puzzles: impl IntoIterator<Item: Into<Problem<'a>>>) -> Vec<Outcome> {
    within(&UNLIMITED).solve_batch(puzzles)
}

/// [`uniqueness`](crate::uniqueness()) for each puzzle, in the manner of [`solve_batch`].
pub fn uniqueness_batch<'a>(
    puzzles: impl IntoIterator<Item: Into<Problem<'a>>>,
) -> Vec<Uniqueness> {
    within(&UNLIMITED).uniqueness_batch(puzzles)
}

/// [`count`](crate::count) for each puzzle, in the manner of [`solve_batch`].
pub fn count_batch<'a>(
    puzzles: impl IntoIterator<Item: Into<Problem<'a>>>,
    limit: u64,
) -> Vec<Result<u64, GaveUp>> {
    within(&UNLIMITED).count_batch(puzzles, limit)
}

impl Within<'_> {
    /// As [`solve_batch`].
    pub fn solve_batch<'a>(
        self,
        puzzles: impl IntoIterator<Item: Into<Problem<'a>>>,
    ) -> Vec<Outcome> {
        Auto.solve_batch(&collect_problems(puzzles), self.budget)
    }

    /// As [`uniqueness_batch`].
    pub fn uniqueness_batch<'a>(
        self,
        puzzles: impl IntoIterator<Item: Into<Problem<'a>>>,
    ) -> Vec<Uniqueness> {
        Auto.uniqueness_batch(&collect_problems(puzzles), self.budget)
    }

    /// As [`count_batch`].
    pub fn count_batch<'a>(
        self,
        puzzles: impl IntoIterator<Item: Into<Problem<'a>>>,
        limit: u64,
    ) -> Vec<Result<u64, GaveUp>> {
        Auto.count_batch(&collect_problems(puzzles), limit, self.budget)
    }

    pub(super) fn run_batch<T: Send + Sync>(
        self,
        problems: &[Problem<'_>],
        request: CountRequest,
        convert_result: impl Fn(Result<SolutionCount, GaveUp>) -> T + Sync,
    ) -> Vec<T> {
        let run_task = |task: &[Problem<'_>], results: &mut Vec<T>| {
            let counts = self.count_in_lanes(task, request).into_iter().zip(task);
            results.extend(counts.map(|(found, &problem)| {
                convert_result(found.map_or_else(|| self.count_solutions(problem, request), Ok))
            }));
        };
        let mut results = Vec::with_capacity(problems.len());
        #[cfg(feature = "parallel")]
        if let Some(tasks) = split_into_tasks(problems) {
            let mut parts = crate::interface::parallel::map_indices(tasks.len(), &|index| {
                let mut part = Vec::new();
                run_task(tasks[index], &mut part);
                part
            });
            parts.iter_mut().for_each(|part| results.append(part));
            return results;
        }
        problems.chunks(MAX_TASK_SIZE).for_each(|task| run_task(task, &mut results));
        results
    }

    /// The counts that the 9×9 batch kernel can finish; `None` marks a problem that needs a single
    /// call. The kernel spends well under a millisecond on a puzzle, so it does not read the clock.
    fn count_in_lanes<'p>(
        self,
        task: &'p [Problem<'p>],
        request: CountRequest,
    ) -> Vec<Option<SolutionCount>> {
        let step_limit = self.budget.step_limit();
        let run_kernel =
            |task| simd_9x9::batch::count_solutions(Level::new(), task, request, step_limit);
        if self.budget.start().spend(0).is_err() {
            return vec![None; task.len()];
        } else if task.len() >= MIN_LANE_BATCH_SIZE || step_limit.is_some() {
            return run_kernel(task);
        }
        // Single calls are faster for so few puzzles. A puzzle with several solutions still goes
        // to the batch kernel, so that its solution does not depend on the batch size.
        let count_single = |problem: &'p Problem<'p>| {
            if !request.keep_first || !is_classic_9x9(problem) {
                return None;
            }
            let found = self.count_solutions(*problem, CountRequest::UNIQUENESS).ok();
            let found = found.filter(|found| found.count < 2);
            found.or_else(|| run_kernel(std::slice::from_ref(problem)).pop()?)
        };
        task.iter().map(count_single).collect()
    }
}

fn collect_problems<'a>(puzzles: impl IntoIterator<Item: Into<Problem<'a>>>) -> Vec<Problem<'a>> {
    puzzles.into_iter().map(Into::into).collect()
}

fn is_classic_9x9(problem: &Problem<'_>) -> bool {
    problem.to_classic().is_ok_and(|problem| problem.shape() == Shape::NINE)
}

/// Tasks for the thread pool, or `None` if one thread is enough. Consecutive classic 9×9 puzzles
/// share a task. Any other problem gets its own, since it can take as long as all the rest.
#[cfg(feature = "parallel")]
fn split_into_tasks<'p, 'a>(problems: &'p [Problem<'a>]) -> Option<Vec<&'p [Problem<'a>]>> {
    const MIN_TASK_SIZE: usize = 256;
    if problems.len() <= MIN_TASK_SIZE && problems.iter().all(is_classic_9x9) {
        return None;
    }
    let thread_count = rayon::current_num_threads();
    (thread_count > 1).then(|| {
        let size = (problems.len() / (4 * thread_count)).clamp(MIN_TASK_SIZE, MAX_TASK_SIZE);
        let runs = problems.chunk_by(|a, b| is_classic_9x9(a) && is_classic_9x9(b));
        runs.flat_map(|run| run.chunks(size)).collect()
    })
}
