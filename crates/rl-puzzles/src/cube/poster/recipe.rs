//! Training on labelled episodes: the poster's way, and with its first two extensions.

use experiment_kit::{Budget, Seed, check_range};
use neuro_evo::Activation::{Relu, Tanh};
use neuro_evo::{Cell, Optimizer, Target};
use neuro_evo::{SequenceArchitecture, SequenceNetwork, SequenceTrainer, Sequences};

use super::rollout::{MOVE_LIMIT, run_rollouts, select_best_action};
use super::{ACTION_COUNT, Inputs, LENGTH, PosterError, SIZE_RANGE, Scrambles};
use crate::Curriculum;
use crate::boosting::Encoding;
use crate::cube::Cube;

/// The number of training episodes between two validations of a curriculum's level.
const VALIDATION_INTERVAL: usize = 2000;
/// The number of cubes in each validation.
const VALIDATION_SIZE: usize = 50;

/// Which moves count as right in training.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    /// Only the [label](super::Step::label), as in the poster.
    Label,
    /// Whichever [good](super::Step::good) move the network prefers.
    AnyGoodMove,
}

/// How to train a network on fresh episodes. Start from [`paper`](Self::paper) or
/// [`best`](Self::best), and change what you like.
///
/// ```
/// use rl_puzzles::cube::poster::{Recipe, Scrambles, solve_rate};
/// use rl_puzzles::{Budget, Seed};
///
/// let mut recipe = Recipe::best();
/// (recipe.epochs, recipe.episodes, recipe.length) = (1, 2000, 3);
/// let network = recipe.train(&Budget::unlimited(), |_network| Ok(()))?;
///
/// let mut rng = Seed(1).rng();
/// let cubes: Vec<_> = (0..100).map(|_| Scrambles::Uniform.cube(3, &mut rng)).collect();
/// assert!(solve_rate(&network.into(), &cubes)? > 0.8);
/// # Ok::<(), rl_puzzles::cube::poster::PosterError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The network, which needs one of the kinds of [`Inputs`], and 12 classes.
    pub shape: SequenceArchitecture,
    /// Whether weights are tied so that the network treats the 48 rotations and reflections of a
    /// cube alike. Every hidden layer then needs a multiple of 48 units.
    pub symmetric: bool,
    /// The optimiser, with its first learning rate.
    pub optimizer: Optimizer,
    /// Whether the learning rate falls in a straight line, to reach 0 at the end.
    pub decay: bool,
    /// The number of epochs.
    pub epochs: usize,
    /// The number of episodes in an epoch.
    pub episodes: usize,
    /// The number of episodes in a mini-batch.
    pub batch: usize,
    /// The number of turns in a scramble, unless a curriculum sets it.
    pub length: usize,
    /// How those turns are drawn.
    pub scrambles: Scrambles,
    /// Which moves count as right.
    pub credit: Credit,
    /// Sets the scrambles' lengths. Its trials are greedy solves of fresh uniform scrambles.
    pub curriculum: Option<Curriculum>,
    /// The seed of the first weights and of the episodes.
    pub seed: Seed,
}

impl Recipe {
    /// The poster's baseline: 20 epochs of 50,000 episodes of 9 turns, by plain SGD at 0.1 in
    /// batches of 8. With [`Cell::Lstm`] it has 100 units. The other cells get as many parameters,
    /// to within 0.3%: one recurrent layer, or two fully connected ones. They do not learn at 0.1,
    /// so the first has a rate of 0.01 and the second 0.03.
    #[must_use]
    pub fn paper(cell: Cell) -> Self {
        let inputs = SequenceArchitecture::new(Cube::ONE_HOT_INPUTS, ACTION_COUNT);
        let (shape, rate) = match cell {
            Cell::Dense(_) => (inputs.layer(cell, 278).layer(cell, 278), 0.03),
            Cell::Rnn => (inputs.layer(cell, 278), 0.01),
            _ => (inputs.layer(cell, 100), 0.1),
        };
        Self {
            shape,
            symmetric: false,
            optimizer: Optimizer::sgd(rate, 0.0),
            decay: false,
            epochs: 20,
            episodes: 50_000,
            batch: 8,
            length: LENGTH,
            scrambles: Scrambles::Uniform,
            credit: Credit::Label,
            curriculum: None,
            seed: Seed(0),
        }
    }

    /// The recipe that solves most cubes: a symmetric, fully connected network on
    /// [`Inputs::Neighbours`], trained by Adam on onward scrambles with credit for any good move.
    #[must_use]
    pub fn best() -> Self {
        let relu = Cell::Dense(Relu);
        let inputs = SequenceArchitecture::new(Inputs::Neighbours.input_count(), ACTION_COUNT);
        Self {
            shape: inputs.layer(relu, 480).layer(relu, 192).layer(relu, 96),
            optimizer: Optimizer::adam(0.004),
            symmetric: true,
            decay: true,
            batch: 64,
            scrambles: Scrambles::Onward,
            credit: Credit::AnyGoodMove,
            ..Self::paper(Cell::Dense(Tanh))
        }
    }

    /// The untrained network with its optimiser.
    pub(super) fn build_trainer(&self) -> Result<SequenceTrainer, PosterError> {
        let network = SequenceNetwork::new(&self.shape, self.seed.child(0))?;
        super::symmetry::build_trainer(network, self.optimizer, self.symmetric)
    }

    /// Trains a network, and shows it to `after_epoch` after each epoch. A step of the budget is
    /// an episode. If the budget ends, the network is returned as it is.
    ///
    /// # Errors
    /// If `batch`, `episodes` or `length` is not in 1..=2²⁴, `shape` does not fit the cube, training
    /// diverges, or `after_epoch` fails.
    pub fn train(
        &self,
        budget: &Budget,
        mut after_epoch: impl FnMut(&SequenceNetwork) -> Result<(), PosterError>,
    ) -> Result<SequenceNetwork, PosterError> {
        check_range("batch", self.batch, SIZE_RANGE)?;
        check_range("episodes", self.episodes, SIZE_RANGE)?;
        check_range("length", self.length, SIZE_RANGE)?;
        let (mut trainer, mut batch) = (self.build_trainer()?, Sequences::new(&self.shape));
        let (mut rng, mut meter) = (self.seed.child(1).rng(), budget.start());
        let (mut curriculum, mut episode_count) = (self.curriculum.clone(), 0_usize);
        for _ in 0..self.epochs {
            for first in (0..self.episodes).step_by(self.batch) {
                let size = self.batch.min(self.episodes - first);
                if meter.spend(size as u64).is_err() {
                    return Ok(trainer.network().clone());
                }
                let progress = episode_count as f32 / self.episodes as f32 / self.epochs as f32;
                batch.clear();
                for _ in 0..size {
                    let length = curriculum.as_ref().map_or(self.length, |c| c.draw(&mut rng));
                    self.push_episode(&self.scrambles.episode(length, &mut rng), &mut batch)?;
                    episode_count += 1;
                    if let Some(curriculum) = &mut curriculum
                        && episode_count.is_multiple_of(VALIDATION_INTERVAL)
                    {
                        validate_level(trainer.network(), curriculum, &mut rng)?;
                    }
                }
                trainer.step_slowed(
                    &batch,
                    if self.decay { (1.0 - progress).max(0.0) } else { 1.0 },
                )?;
            }
            after_epoch(trainer.network())?;
        }
        Ok(trainer.network().clone())
    }

    fn push_episode(
        &self,
        steps: &[super::Step],
        batch: &mut Sequences,
    ) -> Result<(), PosterError> {
        check_range("curriculum.level()", steps.len(), 1..)?;
        let encoding = Inputs::from_architecture(&self.shape)?;
        for step in steps {
            let (target, weight) = match self.credit {
                Credit::Label => (Target::Class(step.label), 1.0),
                Credit::AnyGoodMove if step.good.contains(&true) => {
                    (Target::AnyOf(&step.good), 1.0)
                }
                // The scramble has undone itself entirely, and no move shortens it.
                Credit::AnyGoodMove => (Target::Class(step.label), 0.0),
            };
            batch.push(encoding.active_inputs(&step.cube).as_ref(), target, weight)?;
        }
        batch.end_sequence();
        Ok(())
    }
}

/// Records how `network` does at the curriculum's level.
fn validate_level(
    network: &SequenceNetwork,
    curriculum: &mut Curriculum,
    rng: &mut experiment_kit::SeededRng,
) -> Result<(), PosterError> {
    let (level, count) =
        (curriculum.level(), if curriculum.is_complete() { 0 } else { VALIDATION_SIZE });
    let cubes: Vec<Cube> = (0..count).map(|_| Scrambles::Uniform.cube(level, rng)).collect();
    for rollout in run_rollouts(&[(1.0, network)], &cubes, MOVE_LIMIT, select_best_action)? {
        curriculum.record(level, rollout.solved);
    }
    Ok(())
}
