//! Refreshed AdaBoost: AdaBoost.M2 for problems whose labelled examples are free, so that some are
//! replaced after every round. It is algorithm 1 of Alex Irpan's poster *Exploring Boosted
//! Recurrent Neural Nets For Rubik's Cube Solving*, with the sign in its pseudo-loss corrected.
//!
//! It takes any [`Environment`], any source of episodes, and any [`WeakLearner`]. [`Stumps`] and
//! [`NetworkLearner`] need only an [`Encoding`] of the states. The result is a
//! [`Policy`](crate::Policy).
//!
//! ```
//! # #[cfg(feature = "cube")] {
//! use rl_puzzles::boosting::{RefreshedAdaBoost, Stumps};
//! use rl_puzzles::cube::{Cube, CubeEnvironment};
//! use rl_puzzles::{Budget, Policy, Reversible, SeededRng};
//!
//! let cube = CubeEnvironment::default();
//! let one_turn = |rng: &mut SeededRng| cube.walk(rng).take(1).collect();
//! let boosting = RefreshedAdaBoost::new().episodes(200).rounds(40);
//! let ensemble = boosting.fit(&cube, one_turn, &mut Stumps, &Budget::unlimited())?;
//!
//! let mut scores = [0.0; 12];
//! ensemble.score(&cube, &["U'".parse::<Cube>()?], &mut scores);
//! assert!(scores[1..].iter().all(|&other| scores[0] > other), "action 0 is U");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | boost in one call | [`RefreshedAdaBoost::fit`] |
//! | watch each round's ε, α and error bound | [`RefreshedAdaBoost::start`], [`Round`] |
//! | boost a network, as the poster does | [`NetworkLearner`] |
//! | boost a learner of your own | [`WeakLearner`] |
//! | use your own puzzle | [`Encoding`] |
//!
//! Boosting trusts its labels. Where one state comes with different labels, as in random walks
//! that may turn back, no hypothesis can fit them all, and the weight gathers on those.

mod booster;
mod ensemble;
mod error;
#[cfg(feature = "networks")]
mod network;
mod sample;
mod stump;

use experiment_kit::SeededRng;

pub use booster::{Booster, RefreshedAdaBoost, Round};
pub use ensemble::Ensemble;
pub use error::BoostingError;
#[cfg(feature = "networks")]
pub use network::NetworkLearner;
pub use sample::{Example, WeightedEpisode};
pub use stump::{Stump, Stumps};

use crate::Environment;

/// A trained rule that says how plausible each action is.
pub trait Hypothesis<E: Environment> {
    /// A row of confidences from 0 to 1, one for each action, for each state of each episode in
    /// turn. A row need not sum to 1, and may depend on the episode's earlier states.
    ///
    /// # Errors
    /// If the rule was trained for other inputs or actions than those of `environment`.
    fn confidences(
        &self,
        environment: &E,
        episodes: &[&[E::State]],
    ) -> Result<Vec<f32>, BoostingError>;
}

/// Makes a [`Hypothesis`] from weighted examples. It need only be a little better than chance.
///
/// ```
/// # #[cfg(feature = "cube")] {
/// use rl_puzzles::boosting::*;
/// use rl_puzzles::cube::{Cube, CubeEnvironment};
/// use rl_puzzles::{Budget, Environment, Reversible, SeededRng};
///
/// /// Memorises the example of the largest weight.
/// struct Memoriser;
/// struct Rule<S>(S, usize);
///
/// impl<E: Environment> WeakLearner<E> for Memoriser {
///     type Hypothesis = Rule<E::State>;
///
///     fn learn(
///         &mut self,
///         _: &E,
///         sample: &[WeightedEpisode<E::State>],
///         _: &mut SeededRng,
///     ) -> Result<Self::Hypothesis, BoostingError> {
///         let examples = sample.iter().flat_map(WeightedEpisode::examples);
///         let heaviest = examples.max_by(|a, b| a.weight().total_cmp(&b.weight())).unwrap();
///         Ok(Rule(heaviest.state.clone(), heaviest.label))
///     }
/// }
///
/// impl<E: Environment> Hypothesis<E> for Rule<E::State> {
///     fn confidences(&self, puzzle: &E, all: &[&[E::State]]) -> Result<Vec<f32>, BoostingError> {
///         let mut rows = Vec::new();
///         for state in all.concat() {
///             let actions = 0..puzzle.action_count();
///             rows.extend(actions.map(|action| f32::from(state == self.0 && action == self.1)));
///         }
///         Ok(rows)
///     }
/// }
///
/// let cube = CubeEnvironment::default();
/// let one_turn = |rng: &mut SeededRng| cube.walk(rng).take(1).collect();
/// let boosting = RefreshedAdaBoost::new().episodes(500).rounds(30);
/// let ensemble = boosting.fit(&cube, one_turn, &mut Memoriser, &Budget::unlimited())?;
/// assert!(ensemble.members().iter().any(|(_, rule)| rule.0 == "R".parse::<Cube>().unwrap()));
/// # }
/// # Ok::<(), rl_puzzles::boosting::BoostingError>(())
/// ```
pub trait WeakLearner<E: Environment> {
    /// What it makes.
    type Hypothesis: Hypothesis<E>;

    /// Learns from `sample`, which is never empty and whose examples have a mean weight of 1. The
    /// learner may carry on from earlier rounds, and return a snapshot of itself.
    ///
    /// # Errors
    /// If learning from `sample` fails. Wrap your own error in [`BoostingError::Learner`].
    fn learn(
        &mut self,
        environment: &E,
        sample: &[WeightedEpisode<E::State>],
        rng: &mut SeededRng,
    ) -> Result<Self::Hypothesis, BoostingError>;
}

/// A puzzle whose states can be described by inputs that are 0 or 1.
pub trait Encoding: Environment {
    /// How many inputs there are.
    fn input_count(&self) -> usize;

    /// The inputs that are 1 in `state`, each once. A network needs equally many for every state.
    fn active_inputs(&self, state: &Self::State) -> impl AsRef<[u16]>;
}
