//! Training examples: scrambles in which nothing cancels, with the moves that undo each end.
//!
//! Turns about one axis commute, so a scramble is a chain of runs, each of which turns two opposite
//! faces. Drawing a run of n quarter turns with weight GROWTH⁻ⁿ makes all scrambles of one length
//! equally likely, which is as close as a walk gets to drawing states at that distance.

use experiment_kit::SeededRng;
use rand::RngExt;

use crate::cube::walk::{ShorteningTurns, Walk};
use crate::cube::{Cube, Face, Metric, Move};

/// How much the number of such scrambles grows with each quarter turn.
const GROWTH: f32 = 9.3746;

#[derive(Clone, Copy, Debug)]
pub(super) struct LabelledWalk {
    pub(super) cube: Cube,
    /// In quarter turns.
    pub(super) length: usize,
    /// For each action of the bidirectional environment, whether it shortens the walk.
    shortening: [ShorteningTurns; 2],
}

impl LabelledWalk {
    pub(super) fn is_shortened_by(&self, action: usize) -> bool {
        self.shortening.as_flattened()[action]
    }

    /// A walk of `min_length` quarter turns, or up to three more.
    pub(super) fn sample(min_length: usize, rng: &mut SeededRng) -> Self {
        let (mut walk, mut axis) = (Walk::default(), rng.random_range(0..3_u32));
        while walk.moves.length(Metric::QuarterTurn) < min_length {
            axis = (axis + rng.random_range(1..3)) % 3;
            let face = Face::ALL[axis as usize];
            let turns = [face, face.opposite()].into_iter().zip(sample_run(rng));
            turns
                .filter_map(|(face, quarters)| Move::new(face, quarters))
                .for_each(|turn| walk.push_turn(turn));
        }
        let shortening = [walk.find_shortening_turns(), walk.find_inverse_shortening_turns()];
        Self { cube: walk.cube, length: walk.moves.length(Metric::QuarterTurn), shortening }
    }
}

/// Clockwise quarter turns of two opposite faces.
fn sample_run(rng: &mut SeededRng) -> [i32; 2] {
    const WEIGHT: [f32; 4] = [1.0, 1.0 / GROWTH, 1.0 / (GROWTH * GROWTH), 1.0 / GROWTH];
    // The weights of the 15 runs add up to a half, since two axes may follow.
    let mut remainder = rng.random::<f32>() / 2.0;
    let index = (1..16).find(|index| {
        remainder -= WEIGHT[index / 4] * WEIGHT[index % 4];
        remainder < 0.0
    });
    let index = index.unwrap_or(1) as i32;
    [index / 4, index % 4]
}

#[cfg(test)]
mod tests {
    use experiment_kit::Seed;

    use super::super::bidirectional::{ACTION_COUNT, Bidirectional};
    use super::*;
    use crate::Environment;
    use crate::cube::NearGoal;

    /// No two such scrambles of up to five quarter turns give the same cube.
    #[test]
    fn short_walks_have_exact_labels() {
        let (table, mut rng) = (NearGoal::new(Metric::QuarterTurn, 4), Seed(1).rng());
        let walks = (0..2000).map(|index| LabelledWalk::sample(1 + index % 4, &mut rng));
        for walk @ LabelledWalk { cube, length, .. } in walks.filter(|walk| walk.length <= 4) {
            assert_eq!(table.distance(&cube), Some(length));
            for action in 0..ACTION_COUNT {
                let closer =
                    table.distance(&Bidirectional.apply(&cube, action)) == Some(length - 1);
                assert_eq!(walk.is_shortened_by(action), closer, "{cube} {action}");
            }
        }
    }
}
