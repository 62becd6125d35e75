use experiment_kit::{SeededRng, check_range};
use serde::{Deserialize, Serialize};

use super::{BoostingError, Encoding, Hypothesis, WeakLearner, WeightedEpisode};

/// The simplest weak learner: it finds the [`Stump`] of least pseudo-loss.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stumps;

/// Looks at one input, and has a set of plausible actions for each of its two values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stump {
    input: u16,
    plausible: [Vec<bool>; 2],
}

impl<E: Encoding> WeakLearner<E> for Stumps {
    type Hypothesis = Stump;

    fn learn(
        &mut self,
        environment: &E,
        sample: &[WeightedEpisode<E::State>],
        _: &mut SeededRng,
    ) -> Result<Stump, BoostingError> {
        let (inputs, actions) =
            (environment.input_count().min(1 << 16), environment.action_count());
        // What calling an action plausible gains: the weight of the examples that it labels, less
        // its weight as a wrong action. One row sums the examples in which an input is 1; the last, all.
        let mut gains = vec![vec![0.0; actions]; inputs + 1];
        for example in sample.iter().flat_map(WeightedEpisode::examples) {
            let (active, weight) = (environment.active_inputs(example.state), example.weight());
            let max_input = active.as_ref().iter().max().map_or(0, |&input| usize::from(input));
            check_range("active_inputs", max_input, 0..inputs)?;
            for row in active.as_ref().iter().map(|&input| input.into()).chain([inputs]) {
                for (action, (gain, wrong_weight)) in
                    gains[row].iter_mut().zip(example.rivals).enumerate()
                {
                    *gain += if action == example.label { weight } else { -wrong_weight };
                }
            }
        }
        let sides = |input: usize| {
            let off = gains[inputs].iter().zip(&gains[input]).map(|(all, on)| all - on);
            [off.collect(), gains[input].clone()]
        };
        let edge = |input| sides(input).iter().flatten().map(|gain| gain.max(0.0)).sum::<f64>();
        let edges = (0..inputs).map(|input| (edge(input), input));
        let (_, best) = edges.max_by(|a, b| a.0.total_cmp(&b.0)).ok_or(BoostingError::NoEdge)?;
        let plausible = sides(best).map(|side| side.iter().map(|&gain| gain > 0.0).collect());
        Ok(Stump { input: best as u16, plausible })
    }
}

impl<E: Encoding> Hypothesis<E> for Stump {
    fn confidences(
        &self,
        environment: &E,
        episodes: &[&[E::State]],
    ) -> Result<Vec<f32>, BoostingError> {
        let mut rows = Vec::new();
        for state in episodes.iter().copied().flatten() {
            let is_on = environment.active_inputs(state).as_ref().contains(&self.input);
            rows.extend(self.plausible[usize::from(is_on)].iter().map(|&yes| f32::from(yes)));
        }
        Ok(rows)
    }
}
