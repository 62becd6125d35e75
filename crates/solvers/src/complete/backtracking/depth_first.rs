//! Depth-first search with restarts that never repeats a solution.

use experiment_kit::{Meter, Stop};
use sudoku_core::Candidates;

use crate::interface::resumable::{Resumable, SliceEnd};
use crate::propagation::bit_set::BitSet;
use crate::propagation::{Board, Strength};

/// Conflicts before the first restart. Each restart multiplies the limit by 1.5.
const FIRST_RESTART_LIMIT: u64 = 32;

/// A decision whose other branch, without `digit`, is still to be searched.
#[derive(Clone, Debug)]
struct Decision<W> {
    checkpoint: usize,
    cell: usize,
    digit: W,
}

#[derive(Clone, Debug)]
pub(crate) struct DepthFirst<W> {
    board: Board<W>,
    decisions: Vec<Decision<W>>,
    /// How many of the decisions have a solution beneath them. A restart keeps those.
    committed_depth: usize,
    /// One more than the number of conflicts in each unit.
    weights: Vec<u64>,
    /// The digit last tried in each cell, which is tried first after a restart.
    phases: Vec<W>,
    strength: Strength,
    conflict_count: u64,
    restart_limit: u64,
    exhausted: bool,
}

impl<W: BitSet> From<&Candidates> for DepthFirst<W> {
    fn from(candidates: &Candidates) -> Self {
        Self {
            board: Board::new(candidates),
            decisions: Vec::new(),
            committed_depth: 0,
            weights: vec![1; 3 * candidates.shape().side()],
            phases: vec![W::EMPTY; candidates.sets().len()],
            strength: Strength::LockedCandidates,
            conflict_count: 0,
            restart_limit: FIRST_RESTART_LIMIT,
            exhausted: false,
        }
    }
}

impl<W: BitSet> DepthFirst<W> {
    /// The open cell with the fewest candidates for its weight.
    fn select_cell(&self) -> Option<usize> {
        let (mut best, mut best_size, mut best_weight) = (None, 1, 0);
        for (cell, set) in self.board.cells().iter().enumerate() {
            if set.has_several() {
                let size = u64::from(set.len()).pow(2);
                let weight: u64 = self.board.units_of(cell).iter().map(|&u| self.weights[u]).sum();
                if size * best_weight < best_size * weight {
                    (best, best_size, best_weight) = (Some(cell), size, weight);
                }
            }
        }
        best
    }

    fn branch(&mut self, cell: usize) {
        let set = self.board.cells()[cell];
        if (set & self.phases[cell]).is_empty() {
            self.phases[cell] = W::bit(set.first());
        }
        let digit = self.phases[cell];
        self.decisions.push(Decision { checkpoint: self.board.save_checkpoint(), cell, digit });
        self.board.restrict(cell, digit);
    }

    fn backtrack(&mut self) {
        let Some(Decision { checkpoint, cell, digit }) = self.decisions.pop() else {
            self.exhausted = true;
            return;
        };
        self.committed_depth = self.committed_depth.min(self.decisions.len());
        self.board.restore_checkpoint(checkpoint);
        self.board.restrict(cell, !digit);
    }

    fn handle_conflict(&mut self, unit: usize) {
        self.weights[unit] += 1;
        self.conflict_count += 1;
        if self.conflict_count >= self.restart_limit
            && self.decisions.len() > self.committed_depth + 1
        {
            self.board.restore_checkpoint(self.decisions[self.committed_depth].checkpoint);
            self.board.invalidate_all();
            self.decisions.truncate(self.committed_depth);
            self.strength = Strength::Matching;
            self.conflict_count = 0;
            self.restart_limit += self.restart_limit / 2;
        } else {
            self.backtrack();
        }
    }
}

impl<W: BitSet> Resumable for DepthFirst<W> {
    fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<SliceEnd, Stop> {
        for _ in 0..steps {
            if self.exhausted {
                return Ok(SliceEnd::Exhausted);
            }
            meter.spend(1)?;
            if let Err(unit) = self.board.propagate(self.strength) {
                self.handle_conflict(unit);
            } else if let Some(cell) = self.select_cell() {
                self.branch(cell);
            } else {
                let solution = self.board.to_solution();
                self.committed_depth = self.decisions.len();
                self.conflict_count = 0;
                self.backtrack();
                return Ok(SliceEnd::Solution(solution));
            }
        }
        Ok(if self.exhausted { SliceEnd::Exhausted } else { SliceEnd::Paused })
    }
}
