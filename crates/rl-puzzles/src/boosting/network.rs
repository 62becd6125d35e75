use experiment_kit::{SeededRng, check_range};
use neuro_evo::{SequenceNetwork, SequenceTrainer, Sequences, Target};
use rand::seq::SliceRandom;

use super::{BoostingError, Encoding, Hypothesis, WeakLearner, WeightedEpisode};
use crate::error::check_equal;

/// The poster's weak learner: one network that trains for an epoch each round, with each example's
/// gradient multiplied by its weight. Its hypotheses are snapshots.
///
/// ```
/// # #[cfg(feature = "cube")] {
/// use rl_puzzles::boosting::{NetworkLearner, RefreshedAdaBoost};
/// use rl_puzzles::cube::{Cube, CubeEnvironment};
/// use rl_puzzles::neuro_evo::{Cell, Optimizer};
/// use rl_puzzles::neuro_evo::{SequenceArchitecture, SequenceNetwork, SequenceTrainer};
/// use rl_puzzles::{Reversible, Seed, SeededRng};
///
/// let shape = SequenceArchitecture::new(Cube::ONE_HOT_INPUTS, 12).layer(Cell::Lstm, 16);
/// let network = SequenceNetwork::new(&shape, Seed(0))?;
/// let trainer = SequenceTrainer::new(network, Optimizer::adam(0.01))?;
/// let mut learner = NetworkLearner { trainer, batch: 8 };
///
/// let cube = CubeEnvironment::default();
/// let one_turn = |rng: &mut SeededRng| cube.walk(rng).take(1).collect();
/// let mut booster = RefreshedAdaBoost::new().episodes(500).start(&cube, one_turn)?;
/// let (first, second) = (booster.round(&mut learner)?, booster.round(&mut learner)?);
/// assert!(second.pseudo_loss < first.pseudo_loss && first.pseudo_loss < 0.5);
/// assert_eq!(booster.ensemble().members().len(), 2);
/// # }
/// # Ok::<(), rl_puzzles::boosting::BoostingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NetworkLearner {
    /// The network and its optimiser.
    pub trainer: SequenceTrainer,
    /// The number of episodes in a mini-batch.
    pub batch: usize,
}

impl<E: Encoding> WeakLearner<E> for NetworkLearner {
    type Hypothesis = SequenceNetwork;

    fn learn(
        &mut self,
        environment: &E,
        sample: &[WeightedEpisode<E::State>],
        rng: &mut SeededRng,
    ) -> Result<SequenceNetwork, BoostingError> {
        check_range("batch", self.batch, 1..)?;
        let mut order: Vec<_> = sample.iter().collect();
        order.shuffle(rng);
        let mut batch = create_batch(environment, self.trainer.network())?;
        for episodes in order.chunks(self.batch) {
            batch.clear();
            for episode in episodes {
                for example in episode.examples() {
                    let inputs = environment.active_inputs(example.state);
                    let target = Target::Class(example.label);
                    batch.push(inputs.as_ref(), target, example.weight() as f32)?;
                }
                batch.end_sequence();
            }
            self.trainer.step(&batch)?;
        }
        Ok(self.trainer.network().clone())
    }
}

impl<E: Encoding> Hypothesis<E> for SequenceNetwork {
    fn confidences(
        &self,
        environment: &E,
        episodes: &[&[E::State]],
    ) -> Result<Vec<f32>, BoostingError> {
        let mut batch = create_batch(environment, self)?;
        for &states in episodes {
            for state in states {
                batch.push(environment.active_inputs(state).as_ref(), Target::Class(0), 0.0)?;
            }
            batch.end_sequence();
        }
        if batch.steps() == 0 {
            return Ok(Vec::new());
        }
        Ok(self.predict(&batch)?.into_raw_vec_and_offset().0)
    }
}

/// Fails if `network` was built for another encoding than that of `environment`.
fn create_batch(
    environment: &impl Encoding,
    network: &SequenceNetwork,
) -> Result<Sequences, BoostingError> {
    let shape = network.architecture();
    check_equal("architecture.inputs()", shape.inputs(), environment.input_count())?;
    check_equal("architecture.classes()", shape.classes(), environment.action_count())?;
    Ok(Sequences::new(shape))
}
