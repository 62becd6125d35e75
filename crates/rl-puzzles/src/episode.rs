use std::fmt;

use experiment_kit::{Seed, SeededRng};

use crate::error::check_equal;
use crate::{Environment, Error, IllegalAction};

/// How often a start that is already terminal is drawn again.
const MAX_REDRAWS: usize = 1000;

/// The result of one action.
#[derive(Clone, Debug, PartialEq)]
pub struct Step<S> {
    /// The state reached. When the episode ends here, this is its final observation.
    pub observation: S,
    /// The environment's reward.
    pub reward: f32,
    /// The rules end the episode here, at a goal or with no legal action. No reward can follow.
    pub terminated: bool,
    /// The step limit ends the episode here. Unless it has also terminated, a learner should
    /// still count the value of the observation.
    pub truncated: bool,
}

/// An environment played one step at a time, by Gymnasium's conventions.
///
/// ```
/// # #[cfg(feature = "queens")] {
/// use rl_puzzles::queens::Queens;
/// use rl_puzzles::{Episode, Seed};
///
/// let queens = Queens::new(8)?;
/// let mut episode = Episode::new(&queens, Seed(0)).max_steps(2);
/// assert!(!episode.step(0)?.truncated);
/// assert!(episode.step(1).is_err(), "the first queen attacks that square");
/// let step = episode.step(2)?;
/// assert!(step.truncated && !step.terminated);
/// assert!(episode.reset(None).rows().is_empty());
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Episode<'a, E: Environment> {
    environment: &'a E,
    rng: SeededRng,
    state: E::State,
    steps: usize,
    max_steps: usize,
    terminated: bool,
}

impl<'a, E: Environment> Episode<'a, E> {
    /// An episode with no step limit, already [reset](Self::reset) with `seed`.
    pub fn new(environment: &'a E, seed: Seed) -> Self {
        let mut rng = seed.rng();
        let state = draw_start(environment, &mut rng);
        let terminated = environment.is_terminal(&state);
        Self { environment, rng, state, steps: 0, max_steps: usize::MAX, terminated }
    }

    /// Truncates each episode at this many steps, and no sooner than its first.
    #[must_use]
    pub fn max_steps(self, max_steps: usize) -> Self {
        Self { max_steps: max_steps.max(1), ..self }
    }

    /// Starts again. A seed restarts the stream of starts, and `None` takes its next.
    ///
    /// A start that is already terminal is drawn again, up to 1,000 times.
    pub fn reset(&mut self, seed: impl Into<Option<Seed>>) -> &E::State {
        if let Some(seed) = seed.into() {
            self.rng = seed.rng();
        }
        let state = draw_start(self.environment, &mut self.rng);
        self.reset_to(state)
    }

    /// Starts again from `state`. If that is terminal, the episode [is over](Self::is_over).
    pub fn reset_to(&mut self, state: E::State) -> &E::State {
        self.terminated = self.environment.is_terminal(&state);
        (self.state, self.steps) = (state, 0);
        &self.state
    }

    /// The current state.
    pub fn state(&self) -> &E::State {
        &self.state
    }

    /// The actions that may be taken now.
    pub fn legal_actions(&self) -> impl Iterator<Item = usize> {
        self.environment.legal_actions(&self.state)
    }

    /// Whether the episode has terminated or been truncated.
    pub fn is_over(&self) -> bool {
        self.terminated || self.steps >= self.max_steps
    }

    /// Takes an action.
    ///
    /// # Errors
    /// If the episode is over, or `action` is not legal. Nothing changes then.
    pub fn step(&mut self, action: usize) -> Result<Step<E::State>, Error> {
        self.check_action(action)?;
        Ok(self.apply_action(action))
    }

    fn check_action(&self, action: usize) -> Result<(), Error> {
        if self.is_over() {
            return Err(Error::EpisodeOver);
        }
        Ok(IllegalAction::check(self.environment, &self.state, action, self.steps)?)
    }

    fn apply_action(&mut self, action: usize) -> Step<E::State> {
        let observation = self.environment.apply(&self.state, action);
        let reward = self.environment.reward(&self.state, action, &observation);
        self.terminated = self.environment.is_terminal(&observation);
        self.state.clone_from(&observation);
        self.steps += 1;
        let truncated = self.steps >= self.max_steps;
        Step { observation, reward, terminated: self.terminated, truncated }
    }
}

fn draw_start<E: Environment>(environment: &E, rng: &mut SeededRng) -> E::State {
    let nonterminal =
        (0..MAX_REDRAWS).map(|_| environment.start(rng)).find(|s| !environment.is_terminal(s));
    nonterminal.unwrap_or_else(|| environment.start(rng))
}

/// Episodes that step together, like Gymnasium's vector environments in their same-step mode: one
/// that ends is reset at once, and its [`Step`] keeps the final observation.
///
/// ```
/// # #[cfg(feature = "queens")] {
/// use rl_puzzles::queens::Queens;
/// use rl_puzzles::{Batch, Heuristic, Policy, Seed};
///
/// let queens = Queens::new(4)?;
/// let mut batch = Batch::new(&queens, 2, Seed(0));
/// batch.step(&[0, 1])?;
/// let steps = batch.step(&[2, 3])?;
/// // The first board has no safe square left, so it has begun again.
/// assert!(steps[0].terminated && !steps[1].terminated);
/// assert_eq!(steps[0].observation.rows(), [0, 2]);
/// assert!(batch.states()[0].rows().is_empty());
///
/// // Any policy can choose the next actions. This one takes the lowest safe row.
/// let actions = Heuristic(|_: &_| 0.0).best_actions(&queens, batch.states());
/// assert_eq!(actions, [Some(0), Some(0)]);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Batch<'a, E: Environment> {
    episodes: Vec<Episode<'a, E>>,
    states: Vec<E::State>,
    steps: Vec<Step<E::State>>,
}

impl<E: Environment<State: fmt::Debug>> fmt::Debug for Batch<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("states", &self.states).finish_non_exhaustive()
    }
}

impl<'a, E: Environment> Batch<'a, E> {
    /// `size` episodes. Episode `i` has the seed `seed.child(i)`, whatever the size.
    pub fn new(environment: &'a E, size: usize, seed: Seed) -> Self {
        let episodes: Vec<_> =
            (0..size as u64).map(|index| Episode::new(environment, seed.child(index))).collect();
        let states = episodes.iter().map(|episode| episode.state.clone()).collect();
        Self { episodes, states, steps: Vec::new() }
    }

    /// Truncates each episode at this many steps, and no sooner than its first.
    #[must_use]
    pub fn max_steps(self, max_steps: usize) -> Self {
        let episodes = self.episodes.into_iter().map(|episode| episode.max_steps(max_steps));
        Self { episodes: episodes.collect(), ..self }
    }

    /// Starts every episode again, as [`Episode::reset`] does.
    pub fn reset(&mut self, seed: impl Into<Option<Seed>>) -> &[E::State] {
        let seed = seed.into();
        for (index, (episode, state)) in (0..).zip(self.episodes.iter_mut().zip(&mut self.states)) {
            state.clone_from(episode.reset(seed.map(|seed| seed.child(index))));
        }
        &self.states
    }

    /// The states to act in next, ready for a [`Policy`](crate::Policy).
    pub fn states(&self) -> &[E::State] {
        &self.states
    }

    /// The results of the last call of [`step`](Self::step), for use beside [`states`](Self::states).
    pub fn last_steps(&self) -> &[Step<E::State>] {
        &self.steps
    }

    /// Takes one action in each episode.
    ///
    /// # Errors
    /// If `actions.len()` is not the batch size, or an action is not legal. No episode changes then.
    pub fn step(&mut self, actions: &[usize]) -> Result<&[Step<E::State>], Error> {
        check_equal("actions.len()", actions.len(), self.episodes.len())?;
        for (index, (episode, &action)) in self.episodes.iter().zip(actions).enumerate() {
            episode
                .check_action(action)
                .map_err(|cause| Error::InBatch { index, cause: cause.into() })?;
        }
        self.steps.clear();
        for ((episode, state), &action) in
            self.episodes.iter_mut().zip(&mut self.states).zip(actions)
        {
            self.steps.push(episode.apply_action(action));
            if episode.is_over() {
                episode.reset(None);
            }
            state.clone_from(&episode.state);
        }
        Ok(&self.steps)
    }
}
