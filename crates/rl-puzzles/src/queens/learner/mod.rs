//! Q values over features of a square that mean the same on a board of any size.

mod training;

use std::sync::LazyLock;

use experiment_kit::saved::Saved;
use experiment_kit::{Budget, Seed, SeededRng};
use rand::RngExt;
use serde::{Deserialize, Serialize};
pub use training::SquareTraining;

use super::free_squares::FreeSquares;

use super::{Attempt, Board, QueensError, branching, portfolio};

const FEATURE_COUNT: usize = 5;
type Features = [f32; FEATURE_COUNT];

/// A learned Q function: the chance that play ends in a solution, if the next queen goes on a
/// given square.
///
/// Its search may put a queen on any free square, and takes the one with the highest value. At a
/// dead end it takes the last queen back and rules that square out, so it is complete. The first
/// queen is random, as in the paper. No rule says which column or row to fill next.
///
/// The value is the logistic function of a weighted sum. With `mean` the free squares for each
/// missing queen, a square's features are:
///
/// | | Feature |
/// |---|---|
/// | 0 | the other free squares on its diagonals / `mean` |
/// | 1 | the free squares in its column or its row, whichever has fewer / `mean` |
/// | 2 | those in whichever has more / `mean` |
/// | 3, 4 | 1 / each of those two counts |
///
/// Five more describe the whole board, and cannot change which square is best.
///
/// ```
/// use rl_puzzles::queens::{Board, SquareTraining};
/// use rl_puzzles::{Budget, Seed};
///
/// let values = SquareTraining::new().sides(8..=12).episodes(2000).fit(&Budget::unlimited())?;
/// let attempt = values.solve(&Board::empty(60)?, Seed(0), &Budget::unlimited())?;
/// assert!(attempt.solution().is_some() && attempt.placements < 600);
/// # Ok::<(), rl_puzzles::queens::QueensError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SquareValues {
    board: Features,
    square: Features,
}

impl Saved for SquareValues {
    const KIND: &'static str = "queens-square-values";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        match self.board.iter().chain(&self.square).find(|weight| weight.abs() > 1e9) {
            Some(weight) => Err(format!("each weight must be in -1e9..=1e9, got {weight}")),
            None => Ok(()),
        }
    }
}

impl SquareValues {
    /// All weights 0, so that every square ties and a random one is taken.
    pub const UNTRAINED: Self = Self { board: [0.0; FEATURE_COUNT], square: [0.0; FEATURE_COUNT] };

    /// What [`SquareTraining`] gives with its defaults, on boards of side 8 to 16.
    #[must_use]
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<SquareValues> = LazyLock::new(|| {
            SquareValues::from_saved_str(include_str!("values.json")).expect("a test reads it")
        });
        &SHIPPED
    }

    /// The weights of a square's features.
    #[must_use]
    pub fn weights(&self) -> &[f32] {
        &self.square
    }

    /// Completes `board`. A step of the budget is a placement, and each scores every free square.
    ///
    /// # Errors
    /// If `board` has more than 2,000 columns without a queen.
    pub fn solve(
        &self,
        board: &Board,
        seed: Seed,
        budget: &Budget,
    ) -> Result<Attempt, QueensError> {
        let missing = board.count_missing_queens();
        QueensError::check_limit(
            "the learner",
            "missing queens",
            FreeSquares::MAX_MISSING,
            missing,
        )?;
        Ok(portfolio::run_if_feasible(board, seed, budget, true, &mut |instance, context| {
            branching::search(instance, context, |squares, min_count, context| {
                if squares.count_placed() == 0 {
                    return sample_square(squares, &mut context.rng);
                }
                context.tested += squares.get_free_squares().len() as u64;
                self.select_best_square(
                    &FeatureExtractor::new(squares, min_count),
                    &mut context.rng,
                )
            })
        }))
    }

    /// The free square of the highest value, with ties broken at random.
    fn select_best_square(&self, extractor: &FeatureExtractor, rng: &mut SeededRng) -> u32 {
        let (mut max_value, mut ties) = (f32::NEG_INFINITY, Vec::new());
        for &square in extractor.squares.get_free_squares() {
            let value = dot(&self.square, &extractor.compute_square_features(square));
            if value > max_value {
                max_value = value;
                ties.clear();
            }
            if value == max_value {
                ties.push(square);
            }
        }
        match ties.len() {
            0 => sample_square(extractor.squares, rng),
            count => ties[rng.random_range(0..count)],
        }
    }
}

fn sample_square(squares: &FreeSquares, rng: &mut SeededRng) -> u32 {
    squares.get_free_squares()[rng.random_range(0..squares.get_free_squares().len())]
}

#[inline]
fn dot(weights: &Features, features: &Features) -> f32 {
    weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
}

/// The features of a board that is neither solved nor at a dead end, and of its squares.
struct FeatureExtractor<'a> {
    squares: &'a FreeSquares,
    min_count: f32,
    /// 1 / the free squares for each missing queen.
    inverse_mean_count: f32,
}

impl<'a> FeatureExtractor<'a> {
    fn new(squares: &'a FreeSquares, min_count: u32) -> Self {
        let inverse_mean_count =
            squares.count_missing() as f32 / squares.get_free_squares().len() as f32;
        Self { squares, min_count: min_count as f32, inverse_mean_count }
    }

    fn compute_board_features(&self) -> Features {
        let inverse_missing_count = 1.0 / self.squares.count_missing() as f32;
        [
            1.0,
            inverse_missing_count,
            self.inverse_mean_count,
            1.0 / self.min_count,
            inverse_missing_count / self.inverse_mean_count,
        ]
    }

    #[inline]
    fn compute_square_features(&self, square: u32) -> Features {
        let [column, row, rising, falling] = self.squares.get_line_counts(square);
        let (min_count, max_count) = (column.min(row) as f32, column.max(row) as f32);
        let (diagonal_count, scale) = ((rising + falling - 2) as f32, self.inverse_mean_count);
        [
            diagonal_count * scale,
            min_count * scale,
            max_count * scale,
            1.0 / min_count,
            1.0 / max_count,
        ]
    }
}
