//! The poster's third extension: reinforcement learning on the solve rate itself.

use experiment_kit::{Budget, Seed, SeededRng, check_range};
use neuro_evo::{Optimizer, SequenceNetwork, Sequences, Target};
use rand::RngExt;

use super::rollout::{Rollout, run_rollouts};
use super::{Inputs, LENGTH, PosterError, SIZE_RANGE, Scrambles};

use crate::boosting::Encoding;

/// Improves a trained network by REINFORCE, with no labels. It rolls out each scramble several times,
/// drawing moves by their probabilities. The moves of a rollout become more likely if it was solved
/// where the others were not, and less likely the other way round.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FineTuning {
    /// The optimiser. Its learning rate falls in a straight line, to reach 0 at the end.
    pub optimizer: Optimizer,
    /// Whether the network is [symmetric](super::Recipe::symmetric), and is to stay so.
    pub symmetric: bool,
    /// The number of epochs.
    pub epochs: usize,
    /// The number of scrambles in an epoch.
    pub scrambles: usize,
    /// The number of scrambles in a mini-batch.
    pub batch: usize,
    /// How often each scramble is played: at least twice.
    pub games: usize,
    /// The number of turns in a uniform scramble.
    pub length: usize,
    /// A rollout fails after this many moves.
    pub move_limit: usize,
    /// The seed of the scrambles and the rollouts.
    pub seed: Seed,
}

impl Default for FineTuning {
    fn default() -> Self {
        Self {
            optimizer: Optimizer::adam(3e-4),
            symmetric: false,
            epochs: 20,
            scrambles: 10_000,
            batch: 64,
            games: 4,
            length: LENGTH,
            move_limit: 17,
            seed: Seed(0),
        }
    }
}

impl FineTuning {
    /// Trains `network` further, and shows it to `after_epoch` after each epoch. A step of the
    /// budget is a scramble. If the budget ends, the network is returned as it is.
    ///
    /// # Errors
    /// If `batch`, `scrambles`, `games * batch`, `length` or `move_limit` is not in 1..=2²⁴, `games`
    /// is below 2, `network` does not fit the cube, training diverges, or `after_epoch` fails.
    pub fn train(
        &self,
        network: SequenceNetwork,
        budget: &Budget,
        mut after_epoch: impl FnMut(&SequenceNetwork) -> Result<(), PosterError>,
    ) -> Result<SequenceNetwork, PosterError> {
        check_range("batch", self.batch, SIZE_RANGE)?;
        check_range("scrambles", self.scrambles, SIZE_RANGE)?;
        check_range("games", self.games, 2..=SIZE_RANGE.end() / self.batch)?;
        check_range("length", self.length, SIZE_RANGE)?;
        check_range("move_limit", self.move_limit, SIZE_RANGE)?;
        let (mut rng, mut meter) = (self.seed.rng(), budget.start());
        let mut trainer = super::symmetry::build_trainer(network, self.optimizer, self.symmetric)?;
        'epochs: for epoch in 0..self.epochs {
            for first in (0..self.scrambles).step_by(self.batch) {
                let size = self.batch.min(self.scrambles - first);
                if meter.spend(size as u64).is_err() {
                    break 'epochs;
                }
                let batch = self.collect_rollouts(trainer.network(), size, &mut rng)?;
                if batch.steps() > 0 {
                    let progress =
                        (epoch as f32 + first as f32 / self.scrambles as f32) / self.epochs as f32;
                    trainer.step_slowed(&batch, (1.0 - progress).max(0.0))?;
                }
            }
            after_epoch(trainer.network())?;
        }
        Ok(trainer.network().clone())
    }

    /// Rolls out `count` scrambles. Each move is its own target, weighted by its rollout's advantage.
    fn collect_rollouts(
        &self,
        network: &SequenceNetwork,
        count: usize,
        rng: &mut SeededRng,
    ) -> Result<Sequences, PosterError> {
        let starts = (0..count).map(|_| Scrambles::Uniform.cube(self.length, rng));
        let cubes: Vec<_> = starts.flat_map(|cube| std::iter::repeat_n(cube, self.games)).collect();
        let rollouts =
            run_rollouts(&[(1.0, network)], &cubes, self.move_limit, |p| sample_action(p, rng))?;
        let encoding = Inputs::from_architecture(network.architecture())?;
        let mut batch = Sequences::new(network.architecture());
        for group in rollouts.chunks_exact(self.games) {
            let solved_count = group.iter().filter(|rollout| rollout.solved).count();
            if solved_count == 0 || solved_count == self.games {
                continue;
            }
            for Rollout { steps, solved } in group {
                let advantage = f32::from(*solved) - solved_count as f32 / self.games as f32;
                for (cube, action) in steps {
                    let inputs = encoding.active_inputs(cube);
                    batch.push(inputs.as_ref(), Target::Class(*action), advantage)?;
                }
                batch.end_sequence();
            }
        }
        Ok(batch)
    }
}

/// An action, each with its probability.
fn sample_action(probabilities: &[f32], rng: &mut SeededRng) -> usize {
    let mut remainder = rng.random::<f32>();
    let reached = probabilities.iter().position(|probability| {
        remainder -= probability;
        remainder < 0.0
    });
    reached.unwrap_or_else(|| super::rollout::select_best_action(probabilities))
}
