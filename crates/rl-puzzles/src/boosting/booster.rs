use experiment_kit::{Budget, Seed, SeededRng, check_range};
use rand::RngExt;

use super::sample::{self, WeightedEpisode, compute_pseudo_losses, update_weights};
use super::{BoostingError, Ensemble, Hypothesis, WeakLearner};
use crate::Environment;

/// A perfect hypothesis counts as having this pseudo-loss, which keeps its α finite.
const MIN_LOSS: f64 = 1e-10;
/// An oracle that gives this many empty episodes in a row is taken to have no others.
const MAX_EMPTY_EPISODES: usize = 1000;

/// The settings of Refreshed AdaBoost. Each round:
///
/// 1. The weak learner makes a hypothesis f from the weighted sample.
/// 2. Its pseudo-loss on a state x and a wrong action y is q = (1 − f(x, label) + f(x, y)) / 2.
///    With ε the weighted mean of q, it joins the ensemble with α = ln((1 − ε) / ε), if ε < ½.
/// 3. Each weight is multiplied by exp(α q).
/// 4. Each episode is kept with probability p. New episodes share the weight of the dropped ones,
///    in proportion to exp(Σ α q) over the ensemble.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct RefreshedAdaBoost {
    episodes: usize,
    rounds: usize,
    keep: f64,
    members: usize,
    seed: Seed,
}

impl Default for RefreshedAdaBoost {
    fn default() -> Self {
        Self::new()
    }
}

impl RefreshedAdaBoost {
    /// The most episodes in a sample.
    pub const MAX_EPISODES: usize = 1 << 24;

    /// 10,000 episodes, 100 rounds, p = 0.8, and every hypothesis kept.
    pub fn new() -> Self {
        Self { episodes: 10_000, rounds: 100, keep: 0.8, members: usize::MAX, seed: Seed(0) }
    }

    /// Irpan's: 50,000 episodes, 20 rounds, p = 0.8, and the best 10 hypotheses kept.
    pub fn paper() -> Self {
        Self::new().episodes(50_000).rounds(20).members(10)
    }

    /// Sets the number of episodes in the sample.
    pub fn episodes(self, episodes: usize) -> Self {
        Self { episodes, ..self }
    }

    /// Sets how many rounds [`fit`](Self::fit) runs.
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    /// Sets p, the chance that an episode stays for the next round. With 1 this is AdaBoost.M2.
    pub fn keep(self, probability: f64) -> Self {
        Self { keep: probability, ..self }
    }

    /// Keeps only so many hypotheses: those of largest α. Every member judges every new episode,
    /// so without this limit each round takes longer than the last, unless p is 1.
    pub fn members(self, max_count: usize) -> Self {
        Self { members: max_count, ..self }
    }

    /// Sets the seed of the episodes, of which are dropped, and of the learner's generator.
    pub fn seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// Runs all rounds, or as many as `budget` allows: a step is a round. `oracle` draws an
    /// episode, which is states in order, each with the action to take.
    ///
    /// # Errors
    /// As for [`start`](Self::start) and [`Booster::round`]; or if `rounds` is 0; or if there
    /// is no hypothesis, because `budget` ended or none was better than chance.
    pub fn fit<E: Environment, L: WeakLearner<E>>(
        &self,
        environment: &E,
        oracle: impl FnMut(&mut SeededRng) -> Vec<(E::State, usize)>,
        learner: &mut L,
        budget: &Budget,
    ) -> Result<Ensemble<L::Hypothesis>, BoostingError> {
        check_range("rounds", self.rounds, 1..)?;
        let (mut meter, mut booster) = (budget.start(), self.start(environment, oracle)?);
        let mut error_if_empty = BoostingError::NoEdge;
        for _ in 0..self.rounds {
            if let Err(stop) = meter.spend(1) {
                error_if_empty = BoostingError::Stopped(stop);
                break;
            }
            booster.round(learner)?;
        }
        if booster.ensemble.members().is_empty() {
            Err(error_if_empty)
        } else {
            Ok(booster.ensemble)
        }
    }

    /// Prepares a run that goes one [`round`](Booster::round) at a time.
    ///
    /// # Errors
    /// If `episodes` is not in `1..=MAX_EPISODES`, `keep` is not in `0.0..=1.0`, `members` is 0, or
    /// `environment` has fewer than 2 actions.
    pub fn start<'a, E: Environment, H>(
        &self,
        environment: &'a E,
        oracle: impl FnMut(&mut SeededRng) -> Vec<(E::State, usize)> + 'a,
    ) -> Result<Booster<'a, E, H>, BoostingError> {
        check_range("episodes", self.episodes, 1..=Self::MAX_EPISODES)?;
        check_range("keep", self.keep, 0.0..=1.0)?;
        check_range("members", self.members, 1..)?;
        check_range("environment.action_count()", environment.action_count(), 2..)?;
        Ok(Booster {
            settings: *self,
            environment,
            oracle: Box::new(oracle),
            rng: self.seed.rng(),
            sample: Vec::new(),
            ensemble: Ensemble::empty(),
            bound: Some((environment.action_count() - 1) as f64),
        })
    }
}

/// What one round of boosting found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// ε: the hypothesis's pseudo-loss under the weights that it learned from. Chance is ½.
    pub pseudo_loss: f64,
    /// α: its weight in the ensemble, or 0 if it is no better than chance.
    pub alpha: f64,
    /// Whether it joined the ensemble.
    pub joined: bool,
    /// (actions − 1) Π 2 √(ε (1 − ε)). With p = 1, the ensemble is wrong on at most this fraction of
    /// the sample; below 1, that holds in expectation. `None` once a member has been left out for
    /// lack of room, which voids the proof.
    pub error_bound: Option<f64>,
}

type Oracle<'a, S> = Box<dyn FnMut(&mut SeededRng) -> Vec<(S, usize)> + 'a>;

/// A run of [`RefreshedAdaBoost`], between two rounds.
pub struct Booster<'a, E: Environment, H> {
    settings: RefreshedAdaBoost,
    environment: &'a E,
    oracle: Oracle<'a, E::State>,
    rng: SeededRng,
    sample: Vec<WeightedEpisode<E::State>>,
    ensemble: Ensemble<H>,
    bound: Option<f64>,
}

impl<E: Environment, H: Hypothesis<E>> Booster<'_, E, H> {
    /// Refreshes the sample, and asks `learner` for one more hypothesis.
    ///
    /// # Errors
    /// If `oracle` returns 1,000 consecutive empty episodes or a label that is not an action, if
    /// `learner` fails, or if a hypothesis returns the wrong number of confidences or one outside
    /// `0.0..=1.0`.
    pub fn round(
        &mut self,
        learner: &mut impl WeakLearner<E, Hypothesis = H>,
    ) -> Result<Round, BoostingError> {
        self.refresh_sample()?;
        let Self { settings, environment, sample, ensemble, rng, .. } = self;
        let hypothesis = learner.learn(environment, sample, rng)?;
        let losses = compute_pseudo_losses(*environment, &hypothesis, sample)?;
        let total = sample::count_examples(sample);
        let terms =
            sample::iterate_weights(sample).zip(&losses).map(|(w, &loss)| *w * f64::from(loss));
        let pseudo_loss = terms.sum::<f64>() / total;
        // The margin rejects a chance-level hypothesis whose loss is below ½ only by rounding.
        if pseudo_loss > 0.5 - 1e-7 {
            return Ok(Round { pseudo_loss, alpha: 0.0, joined: false, error_bound: self.bound });
        }

        let epsilon = pseudo_loss.max(MIN_LOSS);
        let alpha = libm::log((1.0 - epsilon) / epsilon);
        update_weights(sample, &losses, alpha, total);
        let has_capacity = ensemble.members().len() < settings.members;
        let joined = ensemble.insert_member(alpha, hypothesis, settings.members);
        let shrinkage = 2.0 * (epsilon * (1.0 - epsilon)).sqrt();
        self.bound = self.bound.filter(|_| has_capacity).map(|bound| bound * shrinkage);
        Ok(Round { pseudo_loss, alpha, joined, error_bound: self.bound })
    }

    /// The ensemble so far. With no member, all its confidences are 0.
    #[must_use]
    pub fn ensemble(&self) -> &Ensemble<H> {
        &self.ensemble
    }

    /// The episodes of the last round, with the weights that it left.
    #[must_use]
    pub fn sample(&self) -> &[WeightedEpisode<E::State>] {
        &self.sample
    }

    fn refresh_sample(&mut self) -> Result<(), BoostingError> {
        let Self { settings, environment, oracle, rng, sample, ensemble, .. } = self;
        // In the first round the sample is empty, and the new episodes get all the weight.
        let mut dropped_weight = f64::from(sample.is_empty());
        sample.retain(|episode| {
            let is_kept = rng.random_bool(settings.keep);
            dropped_weight += if is_kept { 0.0 } else { episode.weights.iter().sum() };
            is_kept
        });
        let draw = |_| {
            // A solved start gives an empty episode, which has no examples.
            let steps =
                (0..MAX_EMPTY_EPISODES).map(|_| oracle(rng)).find(|steps| !steps.is_empty());
            WeightedEpisode::new(steps.unwrap_or_default(), environment.action_count())
        };
        let mut new = (sample.len()..settings.episodes).map(draw).collect::<Result<Vec<_>, _>>()?;
        // q is linear in f, so Σ α q over the members is Σ α times the ensemble's q.
        let losses = compute_pseudo_losses(*environment, ensemble, &new)?;
        update_weights(&mut new, &losses, ensemble.total_alpha(), dropped_weight);
        sample.append(&mut new);
        let total = sample::count_examples(sample);
        sample::rescale_weights(sample, total);
        Ok(())
    }
}
