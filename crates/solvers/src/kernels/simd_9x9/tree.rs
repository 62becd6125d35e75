//! One puzzle's search tree, distributed over the lanes: an idle lane pops the newest pending
//! branch from a shared stack.

use experiment_kit::{Meter, Stop};
use fearless_simd::Level;
use sudoku_core::{Candidates, Grid};

use super::frame::Frame;
use super::lanes::{LaneSet, Lanes};

/// Rounds without a solution after which the search counts as thrashing. Singles and locked
/// candidates can take seconds to refute one bad guess in a sparse grid, which a matching refutes
/// at once.
const MAX_ROUNDS_WITHOUT_SOLUTION: u64 = 2000;

/// Rounds between budget checks, since reading the clock costs a large fraction of a round.
const BUDGET_CHECK_INTERVAL: u64 = 16;

pub(super) enum TreeEvent {
    /// A solution, which [`Tree::decode_solution`] gives until the next call.
    Solution,
    Exhausted,
    /// The search is thrashing. What is left of it is in [`Tree::collect_frontier`].
    Thrashing,
}

#[derive(Debug)]
pub(super) struct Tree {
    level: Level,
    lanes: Lanes,
    stack: Vec<Frame>,
    busy: u16,
    /// Lanes whose solutions have not been reported yet.
    solved: LaneSet,
    reported: usize,
    rounds_since_solution: u64,
}

impl Tree {
    #[inline]
    pub(super) fn new(level: Level, stack: Vec<Frame>) -> Self {
        let (lanes, solved) = (Lanes::EMPTY, LaneSet(0));
        Self { level, lanes, stack, busy: 0, solved, reported: 0, rounds_since_solution: 0 }
    }

    /// Searches until the next event, at one step per round. It can resume after an error.
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<TreeEvent, Stop> {
        loop {
            let stride = meter
                .steps_left()
                .map_or(BUDGET_CHECK_INTERVAL, |left| left.clamp(1, BUDGET_CHECK_INTERVAL));
            let (rounds, event) = self.run_rounds(stride);
            let spent = meter.spend(rounds);
            match event {
                // On a budget error the solution stays pending, so that a resumed search returns
                // it.
                Some(TreeEvent::Solution) => spent?,
                Some(event) => return Ok(event),
                None => {
                    spent?;
                    continue;
                }
            }
            self.reported = self.solved.next().unwrap_or_default();
            self.rounds_since_solution = 0;
            return Ok(TreeEvent::Solution);
        }
    }

    fn run_rounds(&mut self, limit: u64) -> (u64, Option<TreeEvent>) {
        for rounds in 0..limit {
            if self.solved.0 != 0 {
                return (rounds, Some(TreeEvent::Solution));
            }
            for lane in LaneSet(!self.busy).take(self.stack.len()) {
                self.lanes.load_frame(lane, &self.stack[self.stack.len() - 1]);
                self.stack.pop();
                self.busy |= 1 << lane;
            }
            if self.busy == 0 {
                return (rounds, Some(TreeEvent::Exhausted));
            }
            if self.rounds_since_solution == MAX_ROUNDS_WITHOUT_SOLUTION {
                return (rounds, Some(TreeEvent::Thrashing));
            }
            self.rounds_since_solution += 1;
            let round_result = self.lanes.run_round(self.level, LaneSet(self.busy));
            self.busy &= !(round_result.solved.0 | round_result.conflicting.0);
            self.solved = round_result.solved;
            for lane in round_result.stalled {
                self.lanes.branch(lane, &mut self.stack);
            }
        }
        (limit, None)
    }

    pub(super) fn decode_solution(&self) -> Grid {
        self.lanes.decode_solution(self.level, self.reported)
    }

    /// Disjoint positions that between them hold every solution not yet reported, the deepest first.
    pub(super) fn collect_frontier(&self) -> Vec<Candidates> {
        let in_lanes = LaneSet(self.busy | self.solved.0).map(|lane| self.lanes.to_frame(lane));
        in_lanes.chain(self.stack.iter().rev().copied()).map(Frame::to_candidates).collect()
    }
}
