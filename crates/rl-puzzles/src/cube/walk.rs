//! Walks from the solved cube, which label the training data of both the solver and the poster.

use super::{Cube, Move, Moves};

/// For each of [`Move::QUARTER_TURNS`], whether it shortens a walk.
pub(super) type ShorteningTurns = [bool; Move::QUARTER_TURNS.len()];

/// A scramble and the cube that it produces.
#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    pub(super) cube: Cube,
    /// Always [simplified](Moves::simplified).
    pub(super) moves: Moves,
}

impl Walk {
    pub(super) fn push_turn(&mut self, turn: Move) {
        self.cube = self.cube.turned(turn);
        self.moves.push_simplified(turn);
    }

    /// The quarter turns that cancel against the end of the walk.
    pub(super) fn find_shortening_turns(&self) -> ShorteningTurns {
        find_cancelling_turns(self.moves.iter().rev().copied())
    }

    /// The quarter turns that cancel against the end of the inverse walk.
    pub(super) fn find_inverse_shortening_turns(&self) -> ShorteningTurns {
        find_cancelling_turns(self.moves.iter().map(|turn| turn.inverse()))
    }
}

/// `turns` runs from the last turn to the first. Turns about the last axis commute, so any of them
/// can cancel.
fn find_cancelling_turns(turns: impl Iterator<Item = Move> + Clone) -> ShorteningTurns {
    let last_axis = turns.clone().next().map(|turn| turn.face().axis());
    let last_run = turns.take_while(|turn| Some(turn.face().axis()) == last_axis);
    Move::QUARTER_TURNS
        .map(|next| last_run.clone().any(|turn| turn.face() == next.face() && turn != next))
}
