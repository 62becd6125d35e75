use std::hash::Hash;

use experiment_kit::SeededRng;
use rand::RngExt;

/// The rules of a puzzle, over explicit states.
///
/// An environment holds nothing that changes, so a search can follow many states at once. Actions
/// are the indices `0..action_count()`, and an action always leads from a state to the same state.
///
/// ```
/// use rl_puzzles::rand::RngExt;
/// use rl_puzzles::{Environment, SeededRng};
///
/// /// Reach 1. Action 0 subtracts one, and action 1 halves an even number.
/// struct Countdown;
///
/// impl Environment for Countdown {
///     type State = u32;
///
///     fn action_count(&self) -> usize {
///         2
///     }
///     fn start(&self, rng: &mut SeededRng) -> u32 {
///         rng.random_range(2..100)
///     }
///     fn is_legal(&self, &number: &u32, action: usize) -> bool {
///         number > 1 && (action == 0 || number % 2 == 0)
///     }
///     fn apply(&self, &number: &u32, action: usize) -> u32 {
///         if action == 0 { number - 1 } else { number / 2 }
///     }
///     fn is_goal(&self, &number: &u32) -> bool {
///         number == 1
///     }
/// }
///
/// assert!(Countdown.legal_actions(&7).eq([0]));
/// assert_eq!(Countdown.replay(&6, &[1, 0, 1]), Ok(1));
/// assert_eq!(Countdown.label(&6, &[1, 0, 1]), Ok(vec![(6, 1), (3, 0), (2, 1)]));
/// assert!(Countdown.replay(&6, &[1, 1]).is_err() && Countdown.label(&6, &[1, 1]).is_err());
/// ```
pub trait Environment {
    /// A position of the puzzle. Searches hold many, so small is good.
    type State: Clone + Eq + Hash;

    /// How many actions there are, legal or not.
    fn action_count(&self) -> usize;

    /// Draws the first state of an episode.
    fn start(&self, rng: &mut SeededRng) -> Self::State;

    /// Whether `action`, which is below [`action_count`](Self::action_count), may be taken in
    /// `state`. By default every action may.
    #[inline]
    fn is_legal(&self, _state: &Self::State, _action: usize) -> bool {
        true
    }

    /// The state that `action` leads to. This crate passes legal actions only, and
    /// [`replay`](Self::replay) checks actions that come from elsewhere.
    fn apply(&self, state: &Self::State, action: usize) -> Self::State;

    /// Whether `state` solves the puzzle.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The reward for the step from `from` to `to`. By default it is 1 for reaching a goal and 0
    /// otherwise, so that a discount favours short solutions and a dead end is never attractive.
    #[inline]
    fn reward(&self, _from: &Self::State, _action: usize, to: &Self::State) -> f32 {
        f32::from(self.is_goal(to))
    }

    /// The legal actions in ascending order. Override it where they can be listed faster than
    /// by asking [`is_legal`](Self::is_legal) about each.
    #[inline]
    fn legal_actions(&self, state: &Self::State) -> impl Iterator<Item = usize> {
        (0..self.action_count()).filter(move |&action| self.is_legal(state, action))
    }

    /// Whether an episode ends in `state`: it is a goal, or no action is legal. To make a state
    /// a loss, give it no legal action.
    #[inline]
    fn is_terminal(&self, state: &Self::State) -> bool {
        self.is_goal(state) || self.legal_actions(state).next().is_none()
    }

    /// The state that `actions` lead to, one after another.
    ///
    /// # Errors
    /// The first of `actions` that is not below `action_count()`, or is not legal in its state.
    fn replay(&self, state: &Self::State, actions: &[usize]) -> Result<Self::State, IllegalAction> {
        actions.iter().enumerate().try_fold(state.clone(), |state, (step, &action)| {
            IllegalAction::check(self, &state, action, step)?;
            Ok(self.apply(&state, action))
        })
    }

    /// Each state on the way from `state`, with the one of `actions` that is taken in it. This
    /// turns a solution into labelled examples, such as an episode for [`boosting`](crate::boosting).
    ///
    /// # Errors
    /// As for [`replay`](Self::replay).
    fn label(
        &self,
        state: &Self::State,
        actions: &[usize],
    ) -> Result<Vec<(Self::State, usize)>, IllegalAction> {
        let mut state = state.clone();
        let example = |(step, &action)| {
            IllegalAction::check(self, &state, action, step)?;
            let next = self.apply(&state, action);
            Ok((std::mem::replace(&mut state, next), action))
        };
        actions.iter().enumerate().map(example).collect()
    }
}

/// A puzzle with one goal in which every move can be undone, so that a walk from the goal makes
/// a solvable state of any required difficulty, along with a solution.
///
/// ```
/// use rl_puzzles::{Environment, Reversible, Seed, SeededRng};
///
/// /// Walk to 0. Action 0 goes left and action 1 right.
/// struct Line;
///
/// impl Environment for Line {
///     type State = i32;
///
///     fn action_count(&self) -> usize {
///         2
///     }
///     fn start(&self, rng: &mut SeededRng) -> i32 {
///         self.scramble(9, rng)
///     }
///     fn apply(&self, position: &i32, action: usize) -> i32 {
///         position + [-1, 1][action]
///     }
///     fn is_goal(&self, &position: &i32) -> bool {
///         position == 0
///     }
/// }
///
/// impl Reversible for Line {
///     fn goal(&self) -> i32 {
///         0
///     }
///     fn inverse(&self, action: usize) -> usize {
///         1 - action
///     }
/// }
///
/// assert_eq!(Line.scramble(5, &mut Seed(1).rng()).abs(), 5);
/// for (position, back) in Line.walk(&mut Seed(1).rng()).take(5) {
///     assert_eq!(Line.apply(&position, back).abs(), position.abs() - 1);
/// }
/// ```
pub trait Reversible: Environment {
    /// The solved state.
    fn goal(&self) -> Self::State;

    /// The action that undoes `action`.
    fn inverse(&self, action: usize) -> usize;

    /// A random walk from the goal: each state, with the action that leads back to the one before.
    /// These are labelled examples for a policy. A move undoes the last one only where no other is
    /// legal. The walk has no end unless the goal has no legal action.
    fn walk(&self, rng: &mut SeededRng) -> impl Iterator<Item = (Self::State, usize)> {
        let (mut state, mut back) = (self.goal(), None);
        std::iter::from_fn(move || {
            let forward_actions =
                || self.legal_actions(&state).filter(|&action| Some(action) != back);
            let action = match forward_actions().count() {
                0 => back,
                // A `u32` is drawn alike on every platform.
                count => forward_actions().nth(rng.random_range(0..count as u32) as usize),
            }?;
            state = self.apply(&state, action);
            back = Some(self.inverse(action));
            Some((state.clone(), back?))
        })
    }

    /// The state after `moves` steps of a [`walk`](Self::walk).
    fn scramble(&self, moves: usize, rng: &mut SeededRng) -> Self::State {
        self.walk(rng).take(moves).last().map_or_else(|| self.goal(), |(state, _)| state)
    }
}

/// An action that is out of range, or that the rules forbid where it was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("action {action} is not legal at step {step}")]
pub struct IllegalAction {
    /// How many actions came before it.
    pub step: usize,
    /// The action.
    pub action: usize,
}

impl IllegalAction {
    pub(crate) fn check<E: Environment + ?Sized>(
        environment: &E,
        state: &E::State,
        action: usize,
        step: usize,
    ) -> Result<(), Self> {
        let legal = action < environment.action_count() && environment.is_legal(state, action);
        if legal { Ok(()) } else { Err(Self { step, action }) }
    }
}
