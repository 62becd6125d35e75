use crate::Environment;

/// What a policy's scores mean, which decides how a beam search ranks paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scores {
    /// Each is the logarithm of an action's probability. A path ranks by their sum.
    LogProbabilities,
    /// Each judges where the action leads, as a Q value or a negated distance does. A path ranks
    /// by its last.
    Values,
}

/// Scores the actions of a batch of states. Higher is better.
///
/// ```
/// use rl_puzzles::{Environment, Policy, Scores};
///
/// /// Finds each action half as likely as the one before it.
/// struct LowFirst;
///
/// impl<E: Environment> Policy<E> for LowFirst {
///     fn kind(&self) -> Scores {
///         Scores::LogProbabilities
///     }
///     fn score(&self, environment: &E, _states: &[E::State], scores: &mut [f32]) {
///         for row in scores.chunks_mut(environment.action_count()) {
///             for (action, score) in row.iter_mut().enumerate() {
///                 *score = (action + 1) as f32 * 0.5_f32.ln();
///             }
///         }
///     }
/// }
/// ```
pub trait Policy<E: Environment> {
    /// What the scores mean.
    fn kind(&self) -> Scores;

    /// Whether the policy can score this environment's states. If not, a search refuses to start.
    /// The default is yes, and a [`QTable`](crate::QTable) says no to another number of actions.
    fn fits(&self, _environment: &E) -> bool {
        true
    }

    /// Writes the score of action `a` in `states[i]` to `scores[i * action_count + a]`.
    ///
    /// `scores` has exactly one row for each state, and holds stale values on entry. Scores of
    /// illegal actions are never read. A search never takes an action that scores negative
    /// infinity or NaN.
    fn score(&self, environment: &E, states: &[E::State], scores: &mut [f32]);

    /// The legal action of the highest score in each state, and the lowest of those that tie.
    /// It is `None` where no legal action scores above negative infinity, and everywhere if the
    /// policy does not [fit](Self::fits). [`Batch`](crate::Batch) has an example.
    fn best_actions(&self, environment: &E, states: &[E::State]) -> Vec<Option<usize>> {
        let actions = environment.action_count();
        if actions == 0 || states.is_empty() || !self.fits(environment) {
            return vec![None; states.len()];
        }
        let mut scores = vec![0.0; states.len() * actions];
        self.score(environment, states, &mut scores);
        let best = |(state, row): (_, &[f32])| {
            let allowed = environment.legal_actions(state).filter(|&a| row[a] > f32::NEG_INFINITY);
            allowed.reduce(|best, action| if row[action] > row[best] { action } else { best })
        };
        states.iter().zip(scores.chunks(actions)).map(best).collect()
    }
}

/// A policy from an estimate of how far a state is from a goal: the best action is the one that
/// leads to the lowest estimate.
#[derive(Clone, Copy, Debug)]
pub struct Heuristic<F>(pub F);

impl<E: Environment, F: Fn(&E::State) -> f32> Policy<E> for Heuristic<F> {
    fn kind(&self) -> Scores {
        Scores::Values
    }

    fn score(&self, environment: &E, states: &[E::State], scores: &mut [f32]) {
        for (state, row) in states.iter().zip(scores.chunks_mut(environment.action_count().max(1)))
        {
            for action in environment.legal_actions(state) {
                row[action] = -(self.0)(&environment.apply(state, action));
            }
        }
    }
}
