use std::ops::Range;

use experiment_kit::{Budget, Seed};

use crate::{GenerateError, Generator, Puzzle, UniquePuzzles};

/// The generator of Wang's Cloud Sudoku: a game number seeds a random 9×9 solution, and cells are
/// blanked in random order for as long as the solution stays unique. The result is minimal.
///
/// The paper tries every kept cell again after each removal. A cell that could not go can never go
/// later, so one pass gives the same puzzles with the same chances. The paper does not give its
/// random numbers, so a game number here is not the app's puzzle of that number.
///
/// ```
/// let puzzle = sudoku_gen::Wang::default().game(124)?;
/// assert_eq!(solvers::uniqueness(&puzzle.clues).unique(), Some(puzzle.solution));
/// # Ok::<(), sudoku_gen::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Wang(UniquePuzzles);

impl Default for Wang {
    fn default() -> Self {
        Self(
            UniquePuzzles::builder()
                .minimal(true)
                .build()
                .expect("the constraints are satisfiable"),
        )
    }
}

impl Wang {
    /// The puzzle of a game number: that item of seed 0.
    ///
    /// # Errors
    /// If the default step limit is reached, which no known `number` does.
    pub fn game(&self, number: u64) -> Result<Puzzle, GenerateError> {
        self.generate(Seed(0), number, &Budget::unlimited())
    }
}

impl Generator for Wang {
    fn generate(&self, seed: Seed, index: u64, budget: &Budget) -> Result<Puzzle, GenerateError> {
        self.0.generate(seed, index, budget)
    }

    fn block_size(&self) -> u64 {
        self.0.block_size()
    }

    fn generate_block(
        &self,
        seed: Seed,
        indices: Range<u64>,
        budget: &Budget,
    ) -> Vec<Result<Puzzle, GenerateError>> {
        self.0.generate_block(seed, indices, budget)
    }
}
