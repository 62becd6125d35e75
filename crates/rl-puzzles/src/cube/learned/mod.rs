//! A network that solves any cube.
//!
//! It is trained on scrambles to say how long they are, and which moves would shorten them at
//! either end. A beam search follows its scores to within five moves of the goal, and a table does
//! the rest.

mod bidirectional;
mod features;

mod model;
mod policy;
mod solver;
mod training;
mod walks;

pub use model::CubeModel;
pub use solver::{NetworkSolver, solve, solve_within};
pub use training::{CubeTraining, Epoch, Plan};
