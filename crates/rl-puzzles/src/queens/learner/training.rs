use std::ops::RangeInclusive;

use experiment_kit::{Budget, Seed, SeededRng, check_range};
use rand::RngExt;

use super::{FEATURE_COUNT, FeatureExtractor, Features, SquareValues, dot, sample_square};

use crate::Error;
use crate::queens::free_squares::FreeSquares;
use crate::queens::search::Instance;
use crate::queens::{Board, QueensError};

const MAX_SIDE: usize = 200;
const LEARNING_RATE: f32 = 0.05;
const EXPLORATION: f32 = 0.1;
const LAMBDA: f32 = 0.95;

/// Learns [`SquareValues`] by Watkins's Q(λ), from nothing but whether episodes succeed.
///
/// An episode places queens ε-greedily until the board is solved, for a reward of 1, or some
/// column or row can have no queen, for 0. There is no discount. ε is 0.1 and λ is 0.95, and the
/// learning rate falls from 0.05 to 0. One seed gives the same weights on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareTraining {
    sides: RangeInclusive<usize>,
    episodes: u64,
    seed: Seed,
}

impl Default for SquareTraining {
    fn default() -> Self {
        Self::new()
    }
}

impl SquareTraining {
    /// 50,000 episodes on boards of side 8 to 16, from seed 0.
    #[must_use]
    pub const fn new() -> Self {
        Self { sides: 8..=16, episodes: 50_000, seed: Seed(0) }
    }

    /// The sides of the boards, from 4 to 200. Each episode draws one.
    #[must_use]
    pub const fn sides(self, sides: RangeInclusive<usize>) -> Self {
        Self { sides, ..self }
    }

    /// How many episodes to play.
    #[must_use]
    pub const fn episodes(self, episodes: u64) -> Self {
        Self { episodes, ..self }
    }

    /// The seed of the boards and of exploration.
    #[must_use]
    pub const fn seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// Trains. A step of the budget is an episode.
    ///
    /// # Errors
    /// If `sides` is empty or not within `4..=200`, or `budget` ends first.
    pub fn fit(&self, budget: &Budget) -> Result<SquareValues, QueensError> {
        let sides = &self.sides;
        check_range("sides.start()", *sides.start(), 4..=MAX_SIDE).map_err(Error::from)?;
        check_range("sides.end()", *sides.end(), *sides.start()..=MAX_SIDE).map_err(Error::from)?;
        let mut boards = Vec::new();
        for n in sides.clone() {
            boards.push(FreeSquares::new(&Instance::new(&Board::empty(n)?), &mut 0));
        }
        let (mut values, mut meter) = (SquareValues::UNTRAINED, budget.start());
        let mut rng = self.seed.rng();
        for episode in 0..self.episodes {
            meter.spend(1)?;
            let board = rng.random_range(0..boards.len());
            let transitions = run_episode(&values, &mut boards[board], &mut rng);
            let rate = LEARNING_RATE * (1.0 - episode as f32 / self.episodes as f32);
            update_weights(
                &mut values,
                &transitions,
                f32::from(boards[board].count_missing() == 0),
                rate,
            );
        }
        Ok(values)
    }
}

/// One placement. A square's features are given as differences from the mean over the free
/// squares, so that their weights learn which square is better, and not which board is.
struct Transition {
    board: Features,
    taken: Features,
    best: Features,
}

fn run_episode(
    values: &SquareValues,
    squares: &mut FreeSquares,
    rng: &mut SeededRng,
) -> Vec<Transition> {
    let mut transitions = Vec::new();
    squares.reset();
    while let Some(min_count @ 1..) = squares.find_min_count() {
        let extractor = FeatureExtractor::new(squares, min_count);
        let mut total = [0.0; FEATURE_COUNT];
        for &square in squares.get_free_squares() {
            total
                .iter_mut()
                .zip(extractor.compute_square_features(square))
                .for_each(|(sum, feature)| *sum += feature);
        }
        let centred = |square| -> Features {
            let features = extractor.compute_square_features(square);
            std::array::from_fn(|i| {
                features[i] - total[i] / squares.get_free_squares().len() as f32
            })
        };
        let best = values.select_best_square(&extractor, rng);
        let explore = transitions.is_empty() || rng.random::<f32>() < EXPLORATION;
        let taken = if explore { sample_square(squares, rng) } else { best };
        transitions.push(Transition {
            board: extractor.compute_board_features(),
            taken: centred(taken),
            best: centred(best),
        });
        squares.place_queen(taken, &mut 0);
    }
    transitions
}

/// Moves each value towards its λ-return, last move first.
fn update_weights(values: &mut SquareValues, transitions: &[Transition], reward: f32, rate: f32) {
    let predict_value = |values: &SquareValues, board: &Features, square: &Features| {
        1.0 / (1.0 + libm::expf(-dot(&values.board, board) - dot(&values.square, square)))
    };
    let mut target = reward;
    for Transition { board, taken, best } in transitions.iter().rev() {
        let step = rate * (target - predict_value(values, board, taken));
        for i in 0..FEATURE_COUNT {
            values.board[i] += step * board[i];
            values.square[i] += step * taken[i];
        }
        // What followed an exploring move says nothing about the greedy policy.
        let lambda = if taken == best { LAMBDA } else { 0.0 };
        target = lambda * target + (1.0 - lambda) * predict_value(values, board, best);
    }
}
