//! Unsolvable boards whose contradiction only search can find.

use solvers::{Strength, propagate};
use sudoku_core::{Candidates, Grid};

use crate::generator::Puzzle;

impl Puzzle {
    /// The clues with one more that differs from [`solution`](Self::solution), and that
    /// all-different propagation does not refute. If the puzzle has one solution, the result has
    /// none. It is `None` if propagation refutes every such clue.
    ///
    /// ```
    /// use solvers::{Budget, ClauseLearning, Outcome, Solver};
    /// use sudoku_gen::{Generator, Seed, UniquePuzzles};
    ///
    /// let (generator, budget) = (UniquePuzzles::builder().minimal(true).build()?, Budget::unlimited());
    /// let add_wrong_clue = |index| generator.generate(Seed(0), index, &budget).ok()?.add_wrong_clue();
    /// let board = (0..100).find_map(add_wrong_clue).unwrap();
    /// assert_eq!(ClauseLearning.solve(&board, &budget).outcome, Outcome::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn add_wrong_clue(&self) -> Option<Grid> {
        let Self { clues, solution } = self;
        let candidates = Candidates::from_grid(clues);
        let blanks = clues.shape().cells().filter(|&cell| clues.get(cell).is_none());
        blanks
            .flat_map(|cell| candidates.get(cell).iter().map(move |digit| (cell, digit)))
            .filter(|&(cell, digit)| solution.get(cell) != Some(digit))
            .find_map(|(cell, digit)| {
                let mut grid = clues.clone();
                grid.set(cell, digit).ok()?;
                propagate(&mut Candidates::from_grid(&grid), Strength::Matching).ok().map(|_| grid)
            })
    }
}
