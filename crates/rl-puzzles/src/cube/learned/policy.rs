use std::sync::LazyLock;

use neuro_evo::Quantized;

use super::bidirectional::{ACTION_COUNT, Bidirectional};
use super::features::Inputs;
use super::model::{LOGIT_OFFSET, OUTPUT_COUNT};
use crate::cube::Cube;
use crate::{Policy, Scores};

/// How much a cube's estimated distance counts beside the log-probability of an action.
const DISTANCE_WEIGHT: f32 = 1.0;
/// Logits are rounded to a 32nd, from −16 to 16.
const BINS_PER_UNIT: f32 = 32.0;
const ZERO_BIN: f32 = 512.0;

/// A table, since libm gives the same bits everywhere but is too slow for the search.
static LOG_SIGMOID: LazyLock<[f32; 1024]> = LazyLock::new(|| {
    std::array::from_fn(|bin| {
        -libm::log1pf(libm::expf(-((bin as f32 - ZERO_BIN) / BINS_PER_UNIT + LOGIT_OFFSET)))
    })
});

/// The network as a policy. An action scores the log-probability that it shortens the scramble,
/// less a multiple of the scramble's estimated length.
pub(super) struct NetworkPolicy<'a>(pub(super) &'a Quantized);

impl Policy<Bidirectional> for NetworkPolicy<'_> {
    fn kind(&self) -> Scores {
        Scores::LogProbabilities
    }

    fn score(&self, _: &Bidirectional, cubes: &[Cube], scores: &mut [f32]) {
        let (inputs, log_sigmoid) = (Inputs::from_cubes(cubes.iter().copied()), &*LOG_SIGMOID);
        let mut outputs = vec![[0.0; OUTPUT_COUNT]; cubes.len()];
        self.0.predict(inputs.one_hot(), outputs.as_flattened_mut()).expect("a checked model");
        for (scores, [logits @ .., distance]) in
            scores.as_chunks_mut::<ACTION_COUNT>().0.iter_mut().zip(outputs)
        {
            for (score, logit) in scores.iter_mut().zip(logits) {
                let bin = (logit * BINS_PER_UNIT + ZERO_BIN + 0.5) as u16;
                *score = log_sigmoid[usize::from(bin.min(1023))] - DISTANCE_WEIGHT * distance;
            }
        }
    }
}
