//! Every method, trained and judged alike.

use experiment_kit::{Budget, Seed, SeededRng, check_range};
use neuro_evo::{Activation, Cell, SequenceNetwork};

use super::{Credit, FineTuning, LENGTH, Method, PosterError, Recipe, SIZE_RANGE, Scrambles, Step};
use super::{accuracy, solve_rate};
use crate::Curriculum;
use crate::boosting::{Ensemble, NetworkLearner, RefreshedAdaBoost, Round, WeightedEpisode};
use crate::cube::{Cube, CubeEnvironment, Move, Moves};

/// The lengths of the scrambles on which a result is tested.
const TEST_LENGTHS: [usize; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 20];

/// Trains [`Method`]s, and judges them on the same scrambles.
///
/// After each epoch a method is scored on validation episodes. Its best epoch, by accuracy or by
/// solve rate according to what it trains for, is the one to [`test`](Self::test) on others.
#[derive(Clone, Debug)]
pub struct Experiment {
    epochs: usize,
    episodes: usize,
    seed: Seed,
    validation: Vec<Vec<Step>>,
    /// The result of [`Method::Lstm`], once there is one.
    baseline: Option<SequenceNetwork>,
}

/// How a method stood after one epoch, on the validation episodes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Epoch {
    /// Counting from 1.
    pub number: usize,
    /// The fraction of steps at which the highest-scoring move is the label.
    pub accuracy: f64,
    /// The fraction of scrambles of 9 turns that are solved greedily.
    pub solve_rate: f64,
    /// What boosting did, if the method boosts. The two fractions above are then the ensemble's.
    pub boosting: Option<BoostedEpoch>,
}

/// The statistics of one round of boosting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoostedEpoch {
    /// The round's ε and α.
    pub round: Round,
    /// The accuracy of the round's own snapshot.
    pub snapshot_accuracy: f64,
    /// The fraction of the weight that the round left on labels that lead away from the goal.
    pub misleading_weight: f64,
}

/// The result of training.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// Every epoch.
    pub epochs: Vec<Epoch>,
    /// The number of the best.
    pub best_epoch: usize,
    /// The network, or the boosted ensemble, of that epoch.
    pub player: Ensemble<SequenceNetwork>,
}

/// How a player did on the test scrambles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tested {
    /// The fraction of steps, in episodes of 9 turns, at which the highest-scoring move is the label.
    pub accuracy: f64,
    /// Lengths of scrambles from 1 to 20, each with the fraction that is solved greedily.
    pub solve_rates: Vec<(usize, f64)>,
}

impl Experiment {
    /// The poster has 20 `epochs` of 50,000 `episodes`. A tenth as many episodes validate. A fifth
    /// as many test at 9 turns, and a fiftieth at each other length. `seed` affects training only.
    ///
    /// # Errors
    /// If `epochs` is not in 1..=2²⁴, or `episodes` is not in 50..=2²⁴.
    pub fn new(epochs: usize, episodes: usize, seed: Seed) -> Result<Self, PosterError> {
        check_range("epochs", epochs, SIZE_RANGE)?;
        check_range("episodes", episodes, 50..=*SIZE_RANGE.end())?;
        let validation = Split::Validation.sample_episodes(episodes / 10, LENGTH);
        Ok(Self { epochs, episodes, seed, validation, baseline: None })
    }

    /// Trains `method`, and reports each epoch. [`Method::FineTuned`] starts from the last
    /// [`Method::Lstm`], and trains that first if there is none.
    ///
    /// A step of the budget is an episode. When it ends, the result is the best whole epoch.
    ///
    /// # Errors
    /// If training diverges, or `budget` ends within the first epoch.
    pub fn train(
        &mut self,
        method: Method,
        budget: &Budget,
        mut report: impl FnMut(&Epoch),
    ) -> Result<Trained, PosterError> {
        self.train_method(method, budget, &mut report)
    }

    /// Not generic, because it calls itself with another closure.
    fn train_method(
        &mut self,
        method: Method,
        budget: &Budget,
        report: &mut dyn FnMut(&Epoch),
    ) -> Result<Trained, PosterError> {
        let baseline = match (method, &self.baseline) {
            (Method::FineTuned, Some(network)) => Some(network.clone()),
            (Method::FineTuned, None) => {
                Some(self.train_method(Method::Lstm, budget, &mut |_| ())?.clone_network())
            }
            _ => None,
        };
        let (mut epochs, mut best) = (Vec::new(), None::<(f64, usize, _)>);
        let mut record = |player: Ensemble<SequenceNetwork>, (accuracy, solve_rate), boosting| {
            let epoch = Epoch { number: epochs.len() + 1, accuracy, solve_rate, boosting };
            let score = if method.optimizes_solve_rate() { solve_rate } else { accuracy };
            if best.as_ref().is_none_or(|best| score > best.0) {
                best = Some((score, epoch.number, player));
            }
            report(&epoch);
            epochs.push(epoch);
        };
        let after_epoch = |network: &SequenceNetwork| {
            let player = network.clone().into();
            self.validate(&player).map(|scores| record(player, scores, None))
        };
        match (method, baseline) {
            (_, Some(network)) => {
                drop(self.build_fine_tuning().train(network, budget, after_epoch)?)
            }
            (Method::Boosted, _) => self.boost(0.8, budget, record)?,
            (Method::BoostedAfresh, _) => self.boost(0.0, budget, record)?,
            _ => drop(self.build_recipe(method)?.train(budget, after_epoch)?),
        }

        let (_, best_epoch, player) = best.ok_or(PosterError::NoEpoch)?;
        let trained = Trained { epochs, best_epoch, player };
        if method == Method::Lstm {
            self.baseline = Some(trained.clone_network());
        }
        Ok(trained)
    }

    /// Scores `player` on scrambles that play no part in training or in the choice of an epoch.
    ///
    /// # Errors
    /// If a member of `player` does not have the cube's [`Inputs`](super::Inputs) and 12 classes.
    pub fn test(&self, player: &Ensemble<SequenceNetwork>) -> Result<Tested, PosterError> {
        let scrambles = |length| {
            Split::Test
                .sample_episodes(self.episodes / if length == LENGTH { 5 } else { 50 }, length)
        };
        let rate =
            |&length| Ok((length, solve_rate(player, &list_start_cubes(&scrambles(length)))?));
        let solve_rates = TEST_LENGTHS.iter().map(rate).collect::<Result<_, PosterError>>()?;
        Ok(Tested { accuracy: accuracy(player, &scrambles(LENGTH))?, solve_rates })
    }

    fn validate(&self, player: &Ensemble<SequenceNetwork>) -> Result<(f64, f64), PosterError> {
        // A failed rollout runs to the move limit, so use fewer cubes.
        let cubes = list_start_cubes(&self.validation[..self.validation.len() * 2 / 5]);
        Ok((accuracy(player, &self.validation)?, solve_rate(player, &cubes)?))
    }

    fn build_recipe(&self, method: Method) -> Result<Recipe, PosterError> {
        let baseline = Recipe::paper(Cell::Lstm);
        let recipe = match method {
            Method::Dense => Recipe::paper(Cell::Dense(Activation::Tanh)),
            Method::Rnn => Recipe::paper(Cell::Rnn),
            Method::BatchOfOne => Recipe { batch: 1, ..baseline },
            Method::Curriculum => {
                let curriculum = Curriculum::new(1..=LENGTH)?.promote_at(0.6, 200)?.review(0.0)?;
                Recipe { curriculum: Some(curriculum), ..baseline }
            }
            Method::AnyGoodMove => Recipe { credit: Credit::AnyGoodMove, ..baseline },
            Method::Best => Recipe::best(),
            _ => baseline,
        };
        let episodes = self.scale_epoch_size(recipe.episodes);
        Ok(Recipe { epochs: self.epochs, episodes, seed: self.seed, ..recipe })
    }

    fn build_fine_tuning(&self) -> FineTuning {
        let full = FineTuning::default();
        let (scrambles, seed) = (self.scale_epoch_size(full.scrambles), self.seed.child(2));
        FineTuning { epochs: self.epochs, scrambles, seed, ..full }
    }

    /// What the size of an epoch of the full experiment becomes in this one.
    fn scale_epoch_size(&self, size: usize) -> usize {
        (size as u64 * self.episodes as u64 / Recipe::paper(Cell::Lstm).episodes as u64) as usize
    }

    fn boost(
        &self,
        keep: f64,
        budget: &Budget,
        mut record: impl FnMut(Ensemble<SequenceNetwork>, (f64, f64), Option<BoostedEpoch>),
    ) -> Result<(), PosterError> {
        let (recipe, environment) = (self.build_recipe(Method::Lstm)?, CubeEnvironment::default());
        let mut learner = NetworkLearner { trainer: recipe.build_trainer()?, batch: recipe.batch };
        let oracle = |rng: &mut SeededRng| {
            let steps = Scrambles::Uniform.episode(LENGTH, rng);
            steps.iter().map(|step| (step.cube, step.label)).collect()
        };
        let settings = RefreshedAdaBoost::paper().episodes(self.episodes).keep(keep);
        let mut booster = settings.seed(self.seed.child(1)).start(&environment, oracle)?;
        let (mut meter, mut scores) = (budget.start(), (0.0, 0.0));
        for _ in (0..self.epochs).take_while(|_| meter.spend(self.episodes as u64).is_ok()) {
            let round = booster.round(&mut learner)?;
            if round.joined {
                scores = self.validate(booster.ensemble())?;
            }
            let snapshot = learner.trainer.network().clone().into();
            let boosted = BoostedEpoch {
                round,
                snapshot_accuracy: accuracy(&snapshot, &self.validation)?,
                misleading_weight: compute_misleading_weight(booster.sample()),
            };
            record(booster.ensemble().clone(), scores, Some(boosted));
        }
        Ok(())
    }
}

impl Trained {
    fn clone_network(&self) -> SequenceNetwork {
        self.player.members()[0].1.clone()
    }
}

/// Streams of scrambles that no training seed leads to.
#[derive(Clone, Copy)]
enum Split {
    Validation,
    Test,
}

impl Split {
    fn sample_episodes(self, count: usize, length: usize) -> Vec<Vec<Step>> {
        let mut rng = Seed(u64::MAX).child(u64::MAX - self as u64).child(length as u64).rng();
        (0..count).map(|_| Scrambles::Uniform.episode(length, &mut rng)).collect()
    }
}

fn list_start_cubes(episodes: &[Vec<Step>]) -> Vec<Cube> {
    episodes.iter().map(|steps| steps[0].cube).collect()
}

/// The fraction of the weight that is on labels which are not [good](Step::good).
fn compute_misleading_weight(sample: &[WeightedEpisode<Cube>]) -> f64 {
    let (mut misleading, mut total) = (0.0, 0.0);
    for episode in sample {
        let examples: Vec<_> = episode.examples().collect();
        let solution: Moves = examples.iter().map(|e| Move::QUARTER_TURNS[e.label]).collect();
        for (example, step) in examples.iter().zip(Step::list_reversed(&solution.inverse())) {
            total += example.weight();
            misleading += if step.good[step.label] { 0.0 } else { example.weight() };
        }
    }
    misleading / total
}
