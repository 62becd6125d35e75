use std::ops::Range;

use experiment_kit::{Budget, RangeError, Seed, Stop};
use solvers::GaveUp;
use sudoku_core::Grid;

/// A source of puzzles. Item `index` of a seed depends on nothing else, so items can be made in
/// any order, on any thread.
///
/// ```
/// use sudoku_core::Shape;
/// use sudoku_gen::{Budget, GenerateError, Generator, Puzzle, Seed, full_grid};
///
/// struct FullGrids;
///
/// impl Generator for FullGrids {
///     fn generate(&self, seed: Seed, index: u64, budget: &Budget) -> Result<Puzzle, GenerateError> {
///         let solution = full_grid(Shape::NINE, seed.child(index), budget)?;
///         Ok(Puzzle { clues: solution.clone(), solution })
///     }
/// }
///
/// assert!(FullGrids.generate(Seed(1), 0, &Budget::unlimited())?.clues.is_full());
/// # Ok::<(), GenerateError>(())
/// ```
pub trait Generator: Send + Sync {
    /// Makes item `index` of the seed's sequence.
    ///
    /// # Errors
    /// If `budget` is exhausted first, or `index` is past the last item.
    fn generate(&self, seed: Seed, index: u64, budget: &Budget) -> Result<Puzzle, GenerateError>;

    /// How many items [`generate_block`](Self::generate_block) is best given at once.
    fn block_size(&self) -> u64 {
        1
    }

    /// The same items as [`generate`](Self::generate) makes, on the calling thread. A generator
    /// overrides this if it can share work between items. Callers use [`puzzles`](crate::puzzles).
    fn generate_block(
        &self,
        seed: Seed,
        indices: Range<u64>,
        budget: &Budget,
    ) -> Vec<Result<Puzzle, GenerateError>> {
        indices.map(|index| self.generate(seed, index, budget)).collect()
    }
}

/// Clues, with the solution that they were taken from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// What the player is given.
    pub clues: Grid,
    /// A solution. Each generator says whether it is the only one.
    pub solution: Grid,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The search for a puzzle ended first.
    #[error("gave up generating: {0}")]
    GaveUp(GaveUp),
    /// The search ended with puzzles made, but none that met every constraint.
    #[error("cannot reach a puzzle with {wanted}: the closest had {reached} when {reason}")]
    Unreached {
        /// The constraints.
        wanted: String,
        /// Where the closest puzzle falls short of them.
        reached: String,
        /// That puzzle. Only under a clue pattern may it have several solutions.
        closest: Box<Puzzle>,
        /// What ended the search.
        reason: GaveUp,
    },
    /// A probability is not between 0 and 1.
    #[error("{}", RangeError::format_message("p", .0, "in 0..=1"))]
    Probability(f64),
    /// A finite set has no such item.
    #[error("{}", RangeError::format_message("index", index, format_args!("in 0..{count}")))]
    NoSuchItem {
        /// The index asked for.
        index: u64,
        /// How many items there are.
        count: u64,
    },
}

impl From<GaveUp> for GenerateError {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

impl From<Stop> for GenerateError {
    fn from(stop: Stop) -> Self {
        Self::GaveUp(stop.into())
    }
}
