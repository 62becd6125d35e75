//! Rubik's Cube: its state and notation, and solvers for it.
//!
//! ```
//! # #[cfg(feature = "networks")] {
//! use rl_puzzles::cube::{self, Cube};
//!
//! let cube: Cube = "R U F' L2 D B' R2 U'".parse()?;
//! let solution = cube::solve(&cube);
//! assert_eq!(solution.moves().to_string(), "U R2 B D' L2 F U' R'");
//! assert_eq!(solution.method(), "network");
//! # }
//! # Ok::<(), rl_puzzles::cube::CubeError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read, turn or draw a cube | [`Cube`], [`Moves`] |
//! | read a file of cubes | [`read_cubes`] |
//! | solve it in few quarter turns, in about a second | [`solve`], [`NetworkSolver`] |
//! | solve it at once, in at most 21 half turns | [`TwoPhase`] |
//! | train a model for the network solver | [`CubeTraining`] |
//! | know exact distances near the goal | [`NearGoal`] |
//! | use the crate's learners and searches | [`CubeEnvironment`] |
//! | repeat Irpan's experiments | [`poster`] |

mod detection;
mod environment;
mod error;
mod facelets;
mod fallback;
mod geometry;
#[cfg(feature = "networks")]
mod learned;
mod moves;
mod near_goal;
mod notation;
mod picture;
#[cfg(feature = "networks")]
pub mod poster;
mod reader;
mod scramble;
mod solver;
mod state;
mod symmetry;
mod two_phase;
#[cfg(feature = "networks")]
mod walk;

pub use environment::CubeEnvironment;
pub use error::CubeError;
pub use fallback::OrTwoPhase;
#[cfg(feature = "networks")]
pub use learned::{CubeModel, CubeTraining, Epoch, NetworkSolver, Plan, solve, solve_within};
pub use moves::{Face, Metric, Move, Moves};
pub use near_goal::NearGoal;
pub use reader::{Record, RecordError, read_cubes};
pub use solver::{CubeSolver, Solution};
pub use state::Cube;
pub use two_phase::TwoPhase;
