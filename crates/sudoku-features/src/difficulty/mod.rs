//! Difficulty as people feel it.

mod fit;
mod level;
mod profile;
mod rating;

use std::sync::LazyLock;

use experiment_kit::saved::Saved;
use experiment_kit::{Budget, Seed, check_range};
use serde::{Deserialize, Serialize};
use sudoku_core::Grid;

pub use level::{Level, UnknownLevel};
pub use rating::{Rating, Reason};

use self::profile::{Profile, Terms};
use crate::budget::{default_budget, limit_steps};
use crate::rater::unique_solution_within;
use crate::{RateError, Rater, unique_solution};

static DEFAULT_MODEL: LazyLock<Difficulty> = LazyLock::new(|| {
    Difficulty::from_saved_str(include_str!("model.json")).expect("a test loads the shipped model")
});

/// The version of the shipped model.
const DEFAULT_MODEL_VERSION: u32 = 1;

/// Predicts how hard people will find a puzzle.
///
/// ```
/// use sudoku_features::{Level, Reasoning, rate};
///
/// let puzzle = "..3584......76.....4...3...79.1.6............465.78.1..7..39.6.......5.8....4.1..";
/// let rating = rate(&puzzle.parse()?)?;
/// assert!(rating.level() >= Level::Hard && rating.reasoning() > Reasoning::Singles);
/// for reason in rating.reasons() {
///     println!("{reason}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `puzzle` does not have exactly one solution, or is a large board that is too hard to
/// follow. That never happens at 9×9. Proving a large puzzle unique can take very long, which
/// [`Difficulty::assess_within`] bounds.
pub fn rate(puzzle: &Grid) -> Result<Rating, RateError> {
    DEFAULT_MODEL.assess(puzzle)
}

/// The model behind [`rate`], as a [`Rater`]. The default is the shipped model; [`fit`](Self::fit)
/// makes one for other players, and [`Saved`] keeps it in a file.
///
/// Simulated players go through the digits in order and fill the singles that they notice. The
/// rating is a product of powers of what that took, and of the stalls that they met. In the shipped
/// model, only puzzles that need chains rate above 1.8, and all of those with at most 40 clues do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    intercept: f64,
    weights: Terms,
    /// The rating that separates puzzles that need chains from the rest, if one is imposed.
    #[serde(rename = "divide")]
    chain_threshold: Option<f64>,
}

impl Default for Difficulty {
    fn default() -> Self {
        *DEFAULT_MODEL
    }
}

impl Difficulty {
    /// What the model weighs.
    pub const TERMS: [&str; 6] = [
        "visits",
        "boxes_searched",
        "finds",
        "singles_outside_boxes",
        "stalled_share",
        "chain_depth",
    ];

    /// The power of each of the [`TERMS`](Self::TERMS). None is negative.
    #[must_use]
    pub fn weights(&self) -> [f64; 6] {
        self.weights
    }

    /// The rating with its reasons.
    ///
    /// # Errors
    /// As for [`rate`].
    pub fn assess(&self, puzzle: &Grid) -> Result<Rating, RateError> {
        self.assess_with_solution(puzzle, &unique_solution(puzzle)?)
    }

    /// [`assess`](Self::assess), for a caller that knows the puzzle's only solution.
    ///
    /// # Errors
    /// As for [`Rater::rate_with_solution`].
    pub fn assess_with_solution(
        &self,
        puzzle: &Grid,
        solution: &Grid,
    ) -> Result<Rating, RateError> {
        self.simulate(puzzle, solution, &default_budget())
    }

    /// [`assess`](Self::assess) under a budget, which the proof of uniqueness and the simulation
    /// each get in full. The simulation's step is one look at one candidate.
    ///
    /// # Errors
    /// If `puzzle` does not have exactly one solution, or `budget` is exhausted.
    pub fn assess_within(&self, puzzle: &Grid, budget: &Budget) -> Result<Rating, RateError> {
        self.simulate(puzzle, &unique_solution_within(puzzle, budget)?, budget)
    }

    fn simulate(
        &self,
        puzzle: &Grid,
        solution: &Grid,
        budget: &Budget,
    ) -> Result<Rating, RateError> {
        let (profile, effort, stalls) = Profile::measure(puzzle, solution, budget)?;
        let difficulty = self.predict(&profile);
        Ok(Rating { difficulty, shape: puzzle.shape(), clues: puzzle.clue_count(), effort, stalls })
    }

    fn predict(&self, profile: &Profile) -> f64 {
        let weighted = profile.terms.iter().zip(self.weights).map(|(term, weight)| term * weight);
        let time = libm::exp(self.intercept + weighted.sum::<f64>());
        // Both transforms are smooth and increasing, so they keep the order on each side of the
        // threshold.
        match (self.chain_threshold, profile.chains) {
            (None, _) => time,
            (Some(chain_threshold), Some(share)) => {
                libm::hypot(time * time, (chain_threshold * share) * (chain_threshold * share))
                    .sqrt()
            }
            (Some(chain_threshold), None) => {
                let margin = chain_threshold / 4.0;
                let excess = time - (chain_threshold - margin);
                if excess > 0.0 {
                    chain_threshold - margin * margin / (margin + excess)
                } else {
                    time
                }
            }
        }
    }
}

impl Rater for Difficulty {
    fn name(&self) -> &str {
        "difficulty"
    }

    /// A small number for the shipped model. For any other, a hash of its weights with the top
    /// bit set.
    fn version(&self) -> u32 {
        if *self == *DEFAULT_MODEL {
            return DEFAULT_MODEL_VERSION;
        }
        let numbers = self.weights.into_iter().chain([self.intercept]).chain(self.chain_threshold);
        let hash =
            numbers.fold(Seed(Self::VERSION.into()), |hash, number| hash.child(number.to_bits()));
        hash.0 as u32 | 1 << 31
    }

    fn rate_with_solution(&self, puzzle: &Grid, solution: &Grid) -> Result<f64, RateError> {
        Ok(self.assess_with_solution(puzzle, solution)?.difficulty)
    }

    fn rate_with_solution_within(
        &self,
        puzzle: &Grid,
        solution: &Grid,
        budget: &Budget,
    ) -> Result<f64, RateError> {
        Ok(self.simulate(puzzle, solution, &limit_steps(budget))?.difficulty)
    }
}

impl Saved for Difficulty {
    const KIND: &'static str = "sudoku difficulty model";
    /// This changes with the simulation, since weights mean nothing under another one.
    const VERSION: u32 = 1;

    /// Within these bounds every rating is finite and positive.
    fn check(&self) -> Result<(), String> {
        let threshold = self.chain_threshold.map(|value| ("divide", value, 0.01..=100.0));
        let weights = Self::TERMS.into_iter().zip(self.weights);
        let weights = weights.map(|(term, weight)| (term, weight, 0.0..=5.0));
        let mut parameters =
            weights.chain([("intercept", self.intercept, -50.0..=50.0)]).chain(threshold);
        let result =
            parameters.try_for_each(|(name, value, range)| check_range(name, value, range));
        result.map_err(|error| error.to_string())
    }
}
