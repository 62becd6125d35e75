//! Searches guided by a policy.

mod beam;
mod greedy;

pub use beam::Beam;
use experiment_kit::{Budget, Meter, RangeError, Stop};
pub use greedy::Greedy;

use crate::{Environment, Policy};

const DEFAULT_DEPTH: usize = 1000;

/// What a search found, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Search {
    /// The actions that lead from the start to a goal, or why there are none to show. A start
    /// that is a goal needs no action.
    pub actions: Result<Vec<usize>, GaveUp>,
    /// How many states the policy scored. These are the steps of the search's budget.
    pub scored: u64,
}

/// Why a search ended without a solution. None of these means that there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// Every action left is illegal, is ruled out by the policy, or leads to a state seen before.
    #[error("the search ran out of new states")]
    DeadEnd,
    /// The paths reached the depth limit.
    #[error("no goal was reached within the depth limit of {0} actions")]
    TooDeep(usize),
    /// The budget ended.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The policy does not [fit](Policy::fits) the environment.
    #[error("the policy was made for another environment")]
    WrongPolicy,
    /// The beam's width is out of range.
    #[error("{}", RangeError::format_message("width", width, format_args!("in 1..={most}")))]
    Width {
        /// The width asked for.
        width: usize,
        /// The limit, for this environment's number of actions.
        most: usize,
    },
}

/// Asks a policy for scores, and charges them to a budget.
struct Scorer<'a, E, P: ?Sized> {
    environment: &'a E,
    policy: &'a P,
    /// Asked once, since an ensemble answers by running its members.
    fits: bool,
    meter: Meter,
    scores: Vec<f32>,
    scored: u64,
}

impl<'a, E: Environment, P: Policy<E> + ?Sized> Scorer<'a, E, P> {
    fn new(environment: &'a E, policy: &'a P, budget: &Budget) -> Self {
        let fits = policy.fits(environment);
        Self { environment, policy, fits, meter: budget.start(), scores: Vec::new(), scored: 0 }
    }

    /// Enough states to keep a network busy, and few enough that their scores stay in the cache.
    fn get_batch_size(&self) -> usize {
        ((1 << 16) / self.environment.action_count().max(1)).clamp(1, 1024)
    }

    /// One row of scores for each state.
    fn score_states(&mut self, states: &[E::State]) -> Result<std::slice::Chunks<'_, f32>, GaveUp> {
        let actions = self.environment.action_count();
        if !self.fits {
            return Err(GaveUp::WrongPolicy);
        }
        if actions == 0 {
            return Err(GaveUp::DeadEnd);
        }
        self.meter.spend(states.len() as u64)?;
        self.scored += states.len() as u64;
        self.scores.resize(states.len() * actions, 0.0);
        self.policy.score(self.environment, states, &mut self.scores);
        Ok(self.scores.chunks(actions))
    }
}
