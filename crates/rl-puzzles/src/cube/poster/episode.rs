//! Scrambles, and the labelled states on their way back.

use experiment_kit::SeededRng;
use rand::RngExt;

use super::ACTION_COUNT;
use crate::cube::walk::Walk;
use crate::cube::{Cube, Move};

/// How the quarter turns of a scramble are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scrambles {
    /// Each of the 12 is equally likely, even the one that undoes the last. These are the
    /// poster's, and every test uses them.
    Uniform,
    /// No turn cancels against earlier ones, so nearly every turn leads further from the goal.
    Onward,
}

/// One state of an episode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The state.
    pub cube: Cube,
    /// The action that undoes the scramble's turn into this state.
    pub label: usize,
    /// The actions that shorten the [simplified](crate::cube::Moves::simplified) scramble up to here: either
    /// of two turns of opposite faces, and either way round a half turn. The label is not among
    /// them where the scramble undid itself.
    pub good: [bool; ACTION_COUNT],
}

impl Step {
    /// The states of a scramble of quarter turns, from the last to the first.
    pub(super) fn list_reversed(scramble: &[Move]) -> Vec<Self> {
        let mut walk = Walk::default();
        let mut steps: Vec<_> =
            scramble.iter().map(|&turn| Self::extend_walk(&mut walk, turn)).collect();
        steps.reverse();
        steps
    }

    fn extend_walk(walk: &mut Walk, turn: Move) -> Self {
        walk.push_turn(turn);
        Self { cube: walk.cube, label: turn.inverse().index(), good: walk.find_shortening_turns() }
    }
}

impl Scrambles {
    /// The states of a scramble of `length` turns, from the last to the first.
    pub fn episode(self, length: usize, rng: &mut SeededRng) -> Vec<Step> {
        let (mut walk, mut steps) = (Walk::default(), Vec::<Step>::new());
        while steps.len() < length {
            let action = rng.random_range(0..ACTION_COUNT as u32) as usize;
            if self == Self::Uniform || !steps.last().is_some_and(|step| step.good[action]) {
                steps.push(Step::extend_walk(&mut walk, Move::QUARTER_TURNS[action]));
            }
        }
        steps.reverse();
        steps
    }

    /// The cube after a scramble of `length` turns.
    pub fn cube(self, length: usize, rng: &mut SeededRng) -> Cube {
        self.episode(length, rng).first().map_or(Cube::SOLVED, |step| step.cube)
    }
}
