//! n-Queens: place n queens on an n × n board so that none attacks another.
//!
//! ```
//! use rl_puzzles::queens::{self, Board, Method};
//! use rl_puzzles::{Budget, Seed};
//!
//! assert!(queens::solve(100_000)?.is_some_and(|board| board.is_complete()));
//! assert_eq!(queens::solve(3)?, None);
//!
//! // Complete a board that has queens at (column, row) = (0, 1) and (5, 3).
//! let board = Board::with_queens(8, [(0, 1), (5, 3)])?;
//! let attempt = Method::Auto.solve(&board, Seed(0), &Budget::unlimited())?;
//! assert_eq!(attempt.solution().and_then(|solution| solution.row(5)), Some(3));
//!
//! // The fifth row of the paper's table 1.
//! let attempt = Method::Backtracking.solve(&Board::empty(8)?, Seed(0), &Budget::unlimited())?;
//! assert_eq!((attempt.squares_tested, attempt.placements), (876, 113));
//! # Ok::<(), queens::QueensError>(())
//! ```
//!
//! Columns and rows count from 0. [`Method`] lists the ways to solve a board, [`Summary`] compares
//! them, and [`Queens`] is the puzzle as an [`Environment`](crate::Environment).
//!
//! # The paper
//!
//! Soo-Yeon Lim and Ki-Jun Son, *The Improvement of Convergence Rate in n-Queen Problem Using
//! Reinforcement Learning*. Its table 1 counts squares tested for backtracking and queens placed
//! for its learner, so an [`Attempt`] has both. That learner, [`PaperLearner`], writes Q values but
//! never reads them. [`SquareValues`] are Q values that do guide a search, and carry over between sizes.

mod attacks;
mod backtracking;
mod board;
mod branching;
mod dispatch;
mod environment;
mod error;
mod free_squares;
mod learner;
mod method;
mod min_conflicts;
mod paper;
mod portfolio;
mod restarts;
mod search;
mod summary;

pub use board::Board;
pub use environment::{Placed, Queens};
pub use error::QueensError;
pub use learner::{SquareTraining, SquareValues};
pub use method::Method;
pub use paper::PaperLearner;
pub use search::{Attempt, Outcome};
pub use summary::Summary;

/// A solution for `n` queens, or `None` for 2 and 3, which have none. It is always the same one;
/// [`Method::solve`] takes a seed and a budget.
///
/// # Errors
/// If `n` is above [`Board::MAX_SIDE`].
pub fn solve(n: usize) -> Result<Option<Board>, QueensError> {
    let (seed, budget) = (crate::Seed(0), crate::Budget::unlimited());
    Ok(match Method::Auto.solve(&Board::empty(n)?, seed, &budget)?.outcome {
        Outcome::Solved(board) => Some(board),
        _ => None,
    })
}
