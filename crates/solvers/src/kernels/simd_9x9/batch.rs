//! Many puzzles at once: each lane searches its own puzzle depth first, then takes the next.

use fearless_simd::Level;

use super::frame::Frame;
use super::lanes::{LANE_COUNT, LaneSet, Lanes};
use crate::Problem;
use crate::interface::solution_count::{CountRequest, SolutionCount};

/// A puzzle that needs more rounds is faster with all lanes on its own search tree.
const MAX_ROUNDS: u64 = 4000;

#[derive(Default)]
struct LaneTask {
    puzzle: usize,
    /// The round at which the lane abandons the puzzle.
    deadline: u64,
    stack: Vec<Frame>,
}

/// Counts each puzzle's solutions. One that is not a classic 9×9, or is unfinished after `rounds`,
/// gives `None`.
pub(crate) fn count_solutions(
    level: Level,
    puzzles: &[Problem<'_>],
    request: CountRequest,
    rounds: Option<u64>,
) -> Vec<Option<SolutionCount>> {
    let rounds = rounds.map_or(MAX_ROUNDS, |rounds| rounds.min(MAX_ROUNDS));
    let mut counts = vec![Some(SolutionCount::ZERO); puzzles.len()];
    let mut pending = puzzles.iter().enumerate();
    let mut tasks: [LaneTask; LANE_COUNT] = Default::default();
    let mut lanes = Lanes::EMPTY;
    let mut busy = 0;
    for round in 0.. {
        for lane in LaneSet(!busy) {
            for (index, puzzle) in pending.by_ref() {
                if let Some(frame) = &Frame::from_problem(level, puzzle) {
                    lanes.load_frame(lane, frame);
                    let task = &mut tasks[lane];
                    (task.puzzle, task.deadline) = (index, round + rounds);
                    task.stack.clear();
                    busy |= 1 << lane;
                    break;
                }
                counts[index] = None;
            }
        }
        if busy == 0 {
            break;
        }

        let mut round_result = lanes.run_round(level, LaneSet(busy));
        for lane in round_result.solved {
            let Some(found) = &mut counts[tasks[lane].puzzle] else { continue };
            if found.record_solution(request, || lanes.decode_solution(level, lane)) {
                busy &= !(1 << lane);
            } else {
                round_result.conflicting.0 |= 1 << lane;
            }
        }
        for lane in round_result.conflicting {
            let stack = &mut tasks[lane].stack;
            match stack.last() {
                Some(frame) => lanes.load_frame(lane, frame),
                None => busy &= !(1 << lane),
            }
            stack.pop();
        }
        for lane in round_result.stalled {
            let task = &mut tasks[lane];
            if round < task.deadline {
                lanes.branch(lane, &mut task.stack);
            } else {
                counts[task.puzzle] = None;
                busy &= !(1 << lane);
            }
        }
    }
    counts
}
