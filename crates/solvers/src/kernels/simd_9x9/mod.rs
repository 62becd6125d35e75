//! The 9×9 kernels.
//!
//! One filter ([`filter`]) runs in two layouts. [`single`] spreads one puzzle over three vectors,
//! for the least latency. [`lanes`] gives each lane a position of its own, for the most
//! throughput: different puzzles in [`batch`], different branches of one puzzle in [`tree`].

pub(crate) mod batch;
mod branch;
mod filter;
mod frame;
mod lanes;
mod single;
#[cfg(test)]
mod tests;
mod tree;
mod word;

use experiment_kit::{Meter, Stop};
use fearless_simd::Level;
use sudoku_core::{Candidates, Grid};

use crate::Problem;
use crate::interface::resumable::Fallback;
use crate::interface::solution_count::{CountRequest, SolutionCount};
use tree::{Tree, TreeEvent};

/// Counts solutions up to `request.limit`. Returns `None` unless `problem` is a classic 9×9.
#[inline]
pub(crate) fn count_solutions<R: Fallback>(
    level: Level,
    problem: &Problem<'_>,
    request: CountRequest,
    meter: &mut Meter,
) -> Option<Result<SolutionCount, Stop>> {
    let mut found = SolutionCount::ZERO;
    let partial = single::try_search(level, problem, request, meter.steps_left(), &mut found)?;
    let charged = meter.spend(partial.guesses);
    if partial.pending.is_empty() {
        return Some(Ok(found));
    }
    let mut search = Enumerator::<R>::new(Tree::new(level, partial.pending));
    Some(charged.and_then(|()| search.extend_count(&mut found, request, meter)).map(|()| found))
}

/// The solutions of a 9×9 problem, one at a time. If the SIMD search thrashes, the stronger method
/// `R` searches what remains.
#[derive(Debug)]
pub(crate) struct Enumerator<R> {
    tree: Tree,
    /// After thrashing: the subproblems that remain, and the search of the current one.
    fallback: Option<(std::vec::IntoIter<Candidates>, Option<R>)>,
}

impl<R: Fallback> Enumerator<R> {
    #[inline(always)]
    fn new(tree: Tree) -> Self {
        Self { tree, fallback: None }
    }

    /// Returns `None` unless `problem` is a classic 9×9.
    pub(crate) fn from_problem(level: Level, problem: &Problem<'_>) -> Option<Self> {
        Some(Self::new(Tree::new(level, vec![frame::Frame::from_problem(level, problem)?])))
    }

    pub(crate) fn next_solution(&mut self, meter: &mut Meter) -> Result<Option<Grid>, Stop> {
        let mut found = SolutionCount::ZERO;
        self.extend_count(&mut found, CountRequest::SOLVE, meter)?;
        Ok(found.first)
    }

    fn extend_count(
        &mut self,
        found: &mut SolutionCount,
        request: CountRequest,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        while found.count < request.limit {
            match &mut self.fallback {
                None => match self.tree.advance(meter)? {
                    TreeEvent::Solution => {
                        found.record_solution(request, || self.tree.decode_solution());
                    }
                    TreeEvent::Exhausted => break,
                    TreeEvent::Thrashing => {
                        self.fallback = Some((self.tree.collect_frontier().into_iter(), None));
                    }
                },
                Some((subproblems, search @ None)) => match subproblems.next() {
                    Some(subproblem) => *search = Some(R::from(&subproblem)),
                    None => break,
                },
                Some((_, slot @ Some(_))) => {
                    match slot.as_mut().map_or(Ok(None), |search| search.next_solution(meter))? {
                        Some(solution) => _ = found.record_solution(request, || solution),
                        None => *slot = None,
                    }
                }
            }
        }
        Ok(())
    }
}
