//! Solving, proving uniqueness and counting are one operation: count solutions up to a limit, and
//! optionally keep the first.

use sudoku_core::Grid;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CountRequest {
    pub(crate) limit: u64,
    pub(crate) keep_first: bool,
}

impl CountRequest {
    pub(crate) const SOLVE: Self = Self { limit: 1, keep_first: true };
    pub(crate) const UNIQUENESS: Self = Self { limit: 2, keep_first: true };

    pub(crate) const fn with_limit(limit: u64) -> Self {
        Self { limit, keep_first: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SolutionCount {
    pub(crate) count: u64,
    pub(crate) first: Option<Grid>,
}

impl SolutionCount {
    pub(crate) const ZERO: Self = Self { count: 0, first: None };

    /// Counts one solution, and returns whether `request.limit` is reached. `solution` is called
    /// only if the grid must be kept.
    #[inline(always)]
    pub(crate) fn record_solution(
        &mut self,
        request: CountRequest,
        solution: impl FnOnce() -> Grid,
    ) -> bool {
        if self.needs_solution(request) {
            self.first = Some(solution());
        }
        self.increment_count(request)
    }

    #[inline(always)]
    pub(crate) fn needs_solution(&self, request: CountRequest) -> bool {
        request.keep_first && self.count == 0
    }

    /// [`record_solution`](Self::record_solution), for a caller that sets `first` itself.
    #[inline(always)]
    pub(crate) fn increment_count(&mut self, request: CountRequest) -> bool {
        self.count = request.limit.min(self.count + 1);
        self.count == request.limit
    }
}
