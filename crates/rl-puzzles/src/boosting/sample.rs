//! The current episodes, with a weight for each pair of a state and a wrong action.

use experiment_kit::check_range;

use super::{BoostingError, Hypothesis};
use crate::Environment;
use crate::error::check_equal;

/// Episodes are scored this many at a time, which bounds the memory for their confidences.
const CHUNK_SIZE: usize = 1024;

/// Labelled states that are drawn, kept and dropped together.
#[derive(Clone, Debug)]
pub struct WeightedEpisode<S> {
    states: Vec<S>,
    labels: Vec<usize>,
    /// A row for each state.
    pub(super) weights: Vec<f64>,
}

/// One labelled state of a [`WeightedEpisode`].
#[derive(Clone, Copy, Debug)]
pub struct Example<'a, S> {
    /// The state.
    pub state: &'a S,
    /// The action to take in it.
    pub label: usize,
    /// For each action, how much it matters to rank the label above it. The label's own is 0.
    pub rivals: &'a [f64],
}

impl<S> Example<'_, S> {
    /// The weight of the example as a whole: the sum of its `rivals`.
    #[must_use]
    pub fn weight(&self) -> f64 {
        self.rivals.iter().sum()
    }
}

impl<S> WeightedEpisode<S> {
    /// Gives each example the weight 1, shared evenly among its wrong actions.
    pub(crate) fn new(steps: Vec<(S, usize)>, actions: usize) -> Result<Self, BoostingError> {
        check_range("episode.len()", steps.len(), 1..)?;
        let (states, labels): (Vec<S>, Vec<usize>) = steps.into_iter().unzip();
        let mut weights = vec![1.0 / (actions - 1) as f64; labels.len() * actions];
        for (step, &label) in labels.iter().enumerate() {
            if label >= actions {
                let (name, range) = (format!("labels[{step}]"), format!("in 0..{actions}"));
                return Err(BoostingError::OutOfRange { name, value: label as f64, range });
            }
            weights[step * actions + label] = 0.0;
        }
        Ok(Self { states, labels, weights })
    }

    /// Its examples, in order.
    pub fn examples(&self) -> impl Iterator<Item = Example<'_, S>> {
        let rows = self.weights.chunks_exact(self.weights.len() / self.labels.len());
        let steps = self.states.iter().zip(&self.labels).zip(rows);
        steps.map(|((state, &label), rivals)| Example { state, label, rivals })
    }
}

/// The pseudo-loss of `hypothesis` for each weight of `episodes`: 0 if it is sure of the label and
/// rules the wrong action out, 1 the other way round, and ½ if it cannot tell them apart.
pub(super) fn compute_pseudo_losses<E: Environment>(
    environment: &E,
    hypothesis: &impl Hypothesis<E>,
    episodes: &[WeightedEpisode<E::State>],
) -> Result<Vec<f32>, BoostingError> {
    let mut losses = Vec::new();
    for chunk in episodes.chunks(CHUNK_SIZE) {
        let states: Vec<_> = chunk.iter().map(|episode| &episode.states[..]).collect();
        let confidences = get_checked_confidences(environment, hypothesis, &states)?;
        let labels = chunk.iter().flat_map(|episode| &episode.labels);
        for (row, &label) in confidences.chunks_exact(environment.action_count()).zip(labels) {
            losses.extend(row.iter().map(|wrong| (1.0 - row[label] + wrong) / 2.0));
        }
    }
    Ok(losses)
}

/// The confidences of `hypothesis` on `episodes`, checked against the trait's contract.
pub(super) fn get_checked_confidences<E: Environment>(
    environment: &E,
    hypothesis: &impl Hypothesis<E>,
    episodes: &[&[E::State]],
) -> Result<Vec<f32>, BoostingError> {
    let confidences = hypothesis.confidences(environment, episodes)?;
    let (actions, found) = (environment.action_count(), confidences.len());
    let expected = episodes.iter().map(|states| states.len() * actions).sum::<usize>();
    check_equal("confidences.len()", found, expected)?;
    // A softmax or a mean may pass 1 by a rounding error.
    if let Some(index) = confidences.iter().position(|value| !(0.0..=1.000_01).contains(value)) {
        let name = format!("confidences[{}][{}]", index / actions, index % actions);
        let (value, range) = (confidences[index].into(), "in 0..=1".to_owned());
        return Err(BoostingError::OutOfRange { name, value, range });
    }
    Ok(confidences)
}

pub(super) fn iterate_weights<S>(
    episodes: &mut [WeightedEpisode<S>],
) -> impl Iterator<Item = &mut f64> {
    episodes.iter_mut().flat_map(|episode| &mut episode.weights)
}

pub(super) fn sum_weights<S>(episodes: &[WeightedEpisode<S>]) -> f64 {
    episodes.iter().flat_map(|episode| &episode.weights).sum()
}

/// Multiplies each weight by exp(α · its loss), and rescales them to sum to `total`.
pub(super) fn update_weights<S>(
    episodes: &mut [WeightedEpisode<S>],
    losses: &[f32],
    alpha: f64,
    total: f64,
) {
    // Subtracting the largest loss of a weighted pair prevents overflow and total underflow.
    let weighted = iterate_weights(episodes).zip(losses).filter(|(weight, _)| **weight > 0.0);
    let max_loss = weighted.fold(0.0_f32, |max_loss, (_, &loss)| max_loss.max(loss));
    for (weight, &loss) in iterate_weights(episodes).zip(losses) {
        *weight *= libm::exp(alpha * f64::from(loss - max_loss).min(0.0));
    }
    rescale_weights(episodes, total);
}

pub(super) fn rescale_weights<S>(episodes: &mut [WeightedEpisode<S>], total: f64) {
    let current_total = sum_weights(episodes);
    iterate_weights(episodes).for_each(|weight| *weight = *weight / current_total * total);
}

pub(super) fn count_examples<S>(episodes: &[WeightedEpisode<S>]) -> f64 {
    episodes.iter().map(|episode| episode.labels.len()).sum::<usize>() as f64
}
