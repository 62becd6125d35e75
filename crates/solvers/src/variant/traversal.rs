//! One depth-first traversal: its stack, its branching weights and its progress.

use super::board::{Board, Failure};
use super::branching::{Brancher, Decision};
use super::cell_set::CellSet;
use super::mask::Mask;
use super::propagation::{Propagation, State};

/// A node whose second branch has yet to be searched.
#[derive(Clone, Copy, Debug)]
struct Frame {
    state: State,
    decision: Decision,
    /// The fraction of the tree in its second branch.
    fraction: f64,
    /// The solutions met before its first branch.
    solution_count: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Traversal {
    pub(super) brancher: Brancher,
    /// The next node to visit.
    pub(super) state: State,
    stack: Vec<Frame>,
    /// The last decision, and the cells that were open before it.
    parent: (Decision, CellSet),
    /// The fraction of the tree below `state`, and the fraction that is finished, if all options
    /// of a decision had subtrees of one size.
    fraction: f64,
    progress: f64,
    /// The nodes visited since the last restart.
    pub(super) node_count: u64,
    /// The leaves that were solutions or may have had some.
    pub(super) solution_count: u64,
}

impl Traversal {
    pub(super) fn new(brancher: Brancher, state: State) -> Self {
        let (stack, parent) = (Vec::new(), (Decision::default(), CellSet::EMPTY));
        Self {
            brancher,
            state,
            stack,
            parent,
            fraction: 1.0,
            progress: 0.0,
            node_count: 0,
            solution_count: 0,
        }
    }

    /// The root, without the candidates that have been refuted there.
    pub(super) fn root(&self) -> &State {
        self.stack.first().map_or(&self.state, |frame| &frame.state)
    }

    pub(super) fn estimate_remaining_nodes(&self) -> f64 {
        (self.node_count + 1) as f64 * (1.0 - self.progress) / self.progress
    }

    /// Whether a restart before the next `node_count` nodes would lose little, so that the better
    /// decisions which the weights now give near the root repay it.
    pub(super) fn is_worth_restarting(&self, node_count: u64) -> bool {
        self.progress < 1.0 / 30.0 && self.node_count < node_count
    }

    pub(super) fn branch(&mut self, decision: Decision) {
        let first_fraction = self.fraction / f64::from(decision.option_count);
        let (fraction, solution_count) = (self.fraction - first_fraction, self.solution_count);
        self.stack.push(Frame { state: self.state, decision, fraction, solution_count });
        self.fraction = first_fraction;
        self.parent = (decision, self.state.open);
        self.state.board[decision.cell] = decision.digit;
    }

    pub(super) fn record_conflict(&mut self, failure: &Failure) {
        self.brancher.record_conflict(failure, self.parent.0, self.parent.1);
    }

    /// Moves to the second branch of the deepest frame, and says whether there was one.
    pub(super) fn backtrack(&mut self, propagation: &mut Propagation) -> bool {
        let Some(frame) = self.stack.last() else { return false };
        let (Decision { cell, mut digit, .. }, model) = (frame.decision, &propagation.model);
        if model.is_digit_symmetric && frame.solution_count == self.solution_count {
            digit = find_interchangeable_digits(&frame.state.board, model.layout.all_cells, digit);
        }
        self.progress += self.fraction;
        self.fraction = frame.fraction;
        self.parent = (frame.decision, frame.state.open);
        self.state = frame.state;
        self.stack.pop();
        propagation.resume_from(&self.state.board);
        self.state.board[cell] &= !digit;
        true
    }

    /// Returns to the root. With no frame, the traversal is there already.
    pub(super) fn restart(&mut self, propagation: &mut Propagation) {
        if let Some(frame) = self.stack.first() {
            self.state = frame.state;
            propagation.resume_from(&self.state.board);
            self.stack.clear();
        }
        (self.fraction, self.progress, self.node_count) = (1.0, 0.0, 0);
    }
}

/// The digits that are candidates in exactly the `cells` where `digit` is. If no constraint tells
/// digits apart, exchanging two of them maps solutions to solutions.
fn find_interchangeable_digits(board: &Board, cells: CellSet, digit: Mask) -> Mask {
    let mut digits = Mask::MAX;
    cells.for_each(|cell| {
        digits &= if board[cell] & digit != 0 { board[cell] } else { !board[cell] }
    });
    digits
}
