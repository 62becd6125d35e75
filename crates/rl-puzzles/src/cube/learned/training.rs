use std::time::Duration;

use experiment_kit::saved::Saved;
use experiment_kit::{Budget, Seed};
use neuro_evo::{Optimizer, Quantized, TiedTrainer, Ties};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::CubeModel;
use super::bidirectional::{ACTION_COUNT, ACTIONS_PER_END};
use super::features::Inputs;
use super::model::{LOGIT_OFFSET, OUTPUT_COUNT, Size, Weights};
use super::walks::LabelledWalk;
use crate::Error;

const BATCH_SIZE: usize = 1024;
const LEARNING_RATE: f32 = 0.003;
const WARM_UP_STEPS: f32 = 100.0;
const WEIGHT_DECAY: f32 = 0.01;
/// The table knows shorter scrambles, and longer ones look like random cubes.
const LENGTHS: std::ops::RangeInclusive<u32> = 7..=19;
/// The network's last output is (length − mean) / scale.
const LENGTH_MEAN: f32 = 13.0;
const LENGTH_SCALE: f32 = 2.0;
/// The weight of the length's squared error beside the actions' cross-entropies.
const LENGTH_WEIGHT: f32 = 1.0;
/// Scrambles that are never trained on, to measure accuracy and peaks.
const VALIDATION_SIZE: usize = 10_000;

/// What to train, and for how long. The default makes the shipped model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct Plan {
    size: Size,
    length: StopCondition,
    seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StopCondition {
    Examples(u64),
    Time(Duration),
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            size: Size { channels: 4, blocks: 1 },
            length: StopCondition::Examples(30_000_000),
            seed: 0,
        }
    }
}

impl Plan {
    /// Trains on this many scrambles.
    pub fn examples(self, examples: u64) -> Self {
        Self { length: StopCondition::Examples(examples), ..self }
    }

    /// Trains for this long instead. The learning rate follows the clock, so no two runs are alike.
    pub fn time(self, time: Duration) -> Self {
        Self { length: StopCondition::Time(time), ..self }
    }

    /// Gives each hidden layer 96 units for each of 1 to 16 `channels`, and puts up to 8 residual
    /// `blocks` after the first.
    pub fn size(self, channels: usize, blocks: usize) -> Self {
        Self { size: Size { channels, blocks }, ..self }
    }

    /// Sets the seed of the first weights and of the scrambles.
    pub fn seed(self, seed: Seed) -> Self {
        Self { seed: seed.0, ..self }
    }
}

/// The state of training after a twentieth of its plan.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Epoch {
    /// From 1 to [`CubeTraining::EPOCHS`].
    pub number: u32,
    /// The scrambles trained on so far.
    pub examples: u64,
    /// How often the network's first choice of move shortens a held-out scramble.
    pub accuracy: f64,
}

/// A [`CubeModel`] in training. Save it between epochs with [`Saved`], and a loaded one carries on
/// exactly.
///
/// ```
/// use rl_puzzles::Budget;
/// use rl_puzzles::cube::{CubeTraining, NetworkSolver, Plan};
///
/// let mut training = CubeTraining::new(Plan::default().size(1, 0).examples(8000))?;
/// while let Some(epoch) = training.epoch(&Budget::unlimited())? {
///     println!("{}: {}", epoch.number, epoch.accuracy);
/// }
/// let solver = NetworkSolver::new(&training.model()?);
/// # Ok::<(), rl_puzzles::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CubeTraining {
    plan: Plan,
    epochs: u32,
    #[serde(rename = "spent")]
    elapsed: Duration,
    trainer: TiedTrainer,
}

impl CubeTraining {
    /// The number of epochs in any plan.
    pub const EPOCHS: u32 = 20;

    /// Starts with an untrained network.
    ///
    /// # Errors
    /// If the plan's `channels` is not in `1..=16`, or its `blocks` is above 8.
    pub fn new(plan: Plan) -> Result<Self, Error> {
        plan.size.check()?;
        let trainer = TiedTrainer::new(&plan.size.build_ties(), Seed(plan.seed))?;
        Ok(Self { plan, epochs: 0, elapsed: Duration::ZERO, trainer })
    }

    /// What it was started with.
    pub fn plan(&self) -> Plan {
        self.plan
    }

    /// Trains to the end of the next epoch. It returns `None` once the plan is done, or if the
    /// budget ends first; a later call carries on from there. A step of the budget is one scramble.
    ///
    /// # Errors
    /// [`Error::Network`] if training has diverged.
    pub fn epoch(&mut self, budget: &Budget) -> Result<Option<Epoch>, Error> {
        if self.epochs >= Self::EPOCHS {
            return Ok(None);
        }
        let (mut meter, started, earlier_elapsed) = (budget.start(), Instant::now(), self.elapsed);
        let ties = self.plan.size.build_ties();
        while self.get_progress() < f64::from(self.epochs + 1) / f64::from(Self::EPOCHS) {
            if meter.spend(BATCH_SIZE as u64).is_err() {
                return Ok(None);
            }
            self.train_batch(&ties)?;
            self.elapsed = earlier_elapsed.saturating_add(started.elapsed());
        }
        self.epochs += 1;
        let accuracy =
            compute_accuracy(&self.build_model(&ties)?.network, &self.sample_validation_walks())?;
        self.elapsed = earlier_elapsed.saturating_add(started.elapsed());
        Ok(Some(Epoch { number: self.epochs, examples: self.count_examples(), accuracy }))
    }

    /// The model as it is now.
    ///
    /// # Errors
    /// [`Error::Network`] if training has diverged.
    pub fn model(&self) -> Result<CubeModel, Error> {
        self.build_model(&self.plan.size.build_ties())
    }

    fn build_model(&self, ties: &Ties) -> Result<CubeModel, Error> {
        let free_parameters = self.trainer.free_parameters().to_vec();
        let peaks = Quantized::peaks(
            &ties.network(&free_parameters)?,
            encode_walks(&self.sample_validation_walks()).one_hot(),
        )?;
        Ok(CubeModel::from_weights(
            ties,
            Weights {
                size: self.plan.size,
                examples: self.count_examples(),
                free_parameters,
                peaks,
            },
        )?)
    }

    fn count_examples(&self) -> u64 {
        self.trainer.steps().saturating_mul(BATCH_SIZE as u64)
    }

    fn get_progress(&self) -> f64 {
        // A plan of nothing gives NaN or infinity, and `min` makes either 1.
        match self.plan.length {
            StopCondition::Examples(examples) => self.count_examples() as f64 / examples as f64,
            StopCondition::Time(time) => self.elapsed.div_duration_f64(time),
        }
        .min(1.0)
    }

    fn sample_validation_walks(&self) -> Vec<LabelledWalk> {
        sample_walks(VALIDATION_SIZE, Seed(self.plan.seed).child(u64::MAX))
    }

    fn train_batch(&mut self, ties: &Ties) -> Result<(), Error> {
        let step = self.trainer.steps();
        let walks = sample_walks(BATCH_SIZE, Seed(self.plan.seed).child(step));
        let warm_up_factor = ((step as f32 + 1.0) / WARM_UP_STEPS).min(1.0);
        let rate = LEARNING_RATE * warm_up_factor * (1.0 - self.get_progress() as f32);
        let optimizer = Optimizer::adam(rate).weight_decay(WEIGHT_DECAY);
        Ok(self.trainer.step(
            ties,
            optimizer,
            encode_walks(&walks).one_hot(),
            |outputs, gradients| {
                let rows = outputs.as_chunks().0.iter().zip(gradients.as_chunks_mut().0);
                for ((outputs, gradients), walk) in rows.zip(&walks) {
                    *gradients = compute_loss_gradient(outputs, walk)
                        .map(|gradient| gradient / BATCH_SIZE as f32);
                }
            },
        )?)
    }
}

impl Saved for CubeTraining {
    const KIND: &'static str = "cube training";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        self.plan.size.check().map_err(|error| error.to_string())?;
        let fits = self.plan.size.build_ties().network(self.trainer.free_parameters());
        fits.map_err(|error| error.to_string()).and(self.trainer.check())
    }
}

fn sample_walks(count: usize, seed: Seed) -> Vec<LabelledWalk> {
    let mut rng = seed.rng();
    (0..count).map(|_| LabelledWalk::sample(rng.random_range(LENGTHS) as usize, &mut rng)).collect()
}

fn encode_walks(walks: &[LabelledWalk]) -> Inputs {
    Inputs::from_cubes(walks.iter().map(|walk| walk.cube))
}

/// Several actions may shorten a scramble, so each has a cross-entropy of its own.
fn compute_loss_gradient(
    outputs: &[f32; OUTPUT_COUNT],
    walk: &LabelledWalk,
) -> [f32; OUTPUT_COUNT] {
    std::array::from_fn(|index| match index {
        ACTION_COUNT => {
            LENGTH_WEIGHT * (outputs[index] - (walk.length as f32 - LENGTH_MEAN) / LENGTH_SCALE)
        }
        _ => {
            1.0 / (1.0 + (-outputs[index] - LOGIT_OFFSET).exp())
                - f32::from(walk.is_shortened_by(index))
        }
    })
}

fn compute_accuracy(network: &Quantized, walks: &[LabelledWalk]) -> Result<f64, Error> {
    let mut outputs = vec![[0.0; OUTPUT_COUNT]; walks.len()];
    network.predict(encode_walks(walks).one_hot(), outputs.as_flattened_mut())?;
    let is_correct = |(logits, walk): &(&[f32; OUTPUT_COUNT], &LabelledWalk)| {
        let first = (0..ACTIONS_PER_END).max_by(|&a, &b| logits[a].total_cmp(&logits[b]));
        first.is_some_and(|action| walk.is_shortened_by(action))
    };
    Ok(outputs.iter().zip(walks).filter(is_correct).count() as f64 / walks.len() as f64)
}
