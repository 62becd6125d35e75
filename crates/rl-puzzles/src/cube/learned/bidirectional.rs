//! The cube, solved from both ends at once.
//!
//! Besides turning the cube, an action may add a move to the far end of the solution, which is the
//! same as turning the inverse cube. A search can then work at whichever end the network predicts better.

use std::sync::LazyLock;

use experiment_kit::{Seed, SeededRng};
use rand::RngExt;

use crate::Environment;
use crate::cube::{Cube, Metric, Move, Moves, NearGoal};

/// Actions below this turn the cube. The same number again turn its inverse.
pub(super) const ACTIONS_PER_END: usize = Move::QUARTER_TURNS.len();
pub(super) const ACTION_COUNT: usize = 2 * ACTIONS_PER_END;
/// A deeper table takes longer to build than it saves, since the last levels are narrow.
pub(super) const TABLE_DEPTH: usize = 5;

static TABLE: LazyLock<NearGoal> =
    LazyLock::new(|| NearGoal::new(Metric::QuarterTurn, TABLE_DEPTH));

/// Any cube of the exact table is a goal.
pub(super) struct Bidirectional;

impl Bidirectional {
    /// The solution of `cube`, if `actions` lead from it into the table.
    pub(super) fn build_solution(cube: &Cube, actions: &[usize]) -> Option<Moves> {
        let middle = TABLE.solution(&Self.replay(cube, actions).ok()?)?;
        let end = |far| {
            let at_end = actions.iter().filter(move |&&action| (action >= ACTIONS_PER_END) == far);
            at_end.map(|action| Move::QUARTER_TURNS[action % ACTIONS_PER_END])
        };
        Some(
            end(false)
                .chain(middle.iter().copied())
                .chain(end(true).rev().map(Move::inverse))
                .collect(),
        )
    }
}

impl Environment for Bidirectional {
    type State = Cube;

    #[inline]
    fn action_count(&self) -> usize {
        ACTION_COUNT
    }

    fn start(&self, rng: &mut SeededRng) -> Cube {
        Cube::random(Seed(rng.random()))
    }

    #[inline]
    fn apply(&self, cube: &Cube, action: usize) -> Cube {
        let turn = Move::QUARTER_TURNS[action % ACTIONS_PER_END];
        if action < ACTIONS_PER_END { cube.turned(turn) } else { cube.prepend_move(turn.inverse()) }
    }

    #[inline]
    fn is_goal(&self, cube: &Cube) -> bool {
        TABLE.distance(cube).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_action_turns_the_inverse_cube() {
        let cube = Cube::random(Seed(1));
        for turn in Move::QUARTER_TURNS {
            assert_eq!(
                Bidirectional.apply(&cube, ACTIONS_PER_END + turn.index()),
                cube.inverse().turned(turn).inverse()
            );
        }
    }
}
