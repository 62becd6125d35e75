//! The internal interface of complete methods: enumeration in resumable slices of work.

use experiment_kit::{Meter, Stop};
use sudoku_core::{Candidates, Grid};

/// How a slice of work ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SliceEnd {
    /// A solution that has not been returned before.
    Solution(Grid),
    /// There are no more solutions.
    Exhausted,
    /// The slice used all its steps.
    Paused,
}

/// A complete search that can resume after any result, including a [`Stop`].
pub(crate) trait Resumable {
    /// Runs for about `steps` steps, and charges them to `meter`.
    fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<SliceEnd, Stop>;

    /// The next solution, or `None` when it is proved that there are no more.
    fn next_solution(&mut self, meter: &mut Meter) -> Result<Option<Grid>, Stop> {
        loop {
            match self.advance(u64::MAX, meter)? {
                SliceEnd::Solution(solution) => return Ok(Some(solution)),
                SliceEnd::Exhausted => return Ok(None),
                SliceEnd::Paused => {}
            }
        }
    }

    /// Calls `visit` on at most `limit` further solutions, and returns their number.
    fn visit_solutions(
        &mut self,
        limit: u64,
        meter: &mut Meter,
        mut visit: impl FnMut(Grid),
    ) -> Result<u64, Stop> {
        let mut count = 0;
        while count < limit
            && let Some(solution) = self.next_solution(meter)?
        {
            visit(solution);
            count += 1;
        }
        Ok(count)
    }
}

/// A complete search to which a SIMD kernel can pass a subproblem on which it thrashes.
pub(crate) trait Fallback: Resumable + for<'a> From<&'a Candidates> {}

impl<R: Resumable + for<'a> From<&'a Candidates>> Fallback for R {}
