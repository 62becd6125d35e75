//! Solving as people do: named techniques, explained steps and hints, at every box shape.
//!
//! ```
//! use solvers::human::{Technique, TechniqueSolver};
//!
//! let puzzle = "..3584......76.....4...3...79.1.6............465.78.1..7..39.6.......5.8....4.1..";
//! let explanation = TechniqueSolver::default().explain(&puzzle.parse()?)?;
//! assert!(explanation.is_solved());
//! assert!(explanation.hardest() > Some(Technique::NakedSingle));
//! for step in explanation.steps() {
//!     println!("{}: {step}", step.name());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | Explain a puzzle | [`TechniqueSolver::explain`] |
//! | Help a player | [`TechniqueSolver::hint`], then [`Hint::edits`] to apply the hint |
//! | Draw a step | [`Step::picture`] |
//! | Find the easiest step | [`TechniqueSolver::next_step`], then [`Position::apply`] |
//! | List every step of one technique | [`Technique::steps`] |
//! | Apply techniques until none applies, and learn the hardest | [`TechniqueSolver::close`] |
//! | Add a technique | [`CustomTechnique`] |

mod candidate;
mod custom;
mod explanation;
mod geometry;
mod hint;
mod patterns;
mod picture;
mod position;
mod refutation;
mod search;
mod sentence;
mod solver;
mod step;
mod technique;

pub use candidate::{Candidate, Requirement};
pub use custom::CustomTechnique;
pub use explanation::{Closure, Ending, Explanation};
pub use hint::{Advice, Edit, Hint, HintError, Mistake, Stage};
pub use position::Position;
pub use refutation::Refutation;
pub use solver::TechniqueSolver;
pub use step::{Step, StepBuilder};
pub use technique::{Technique, UnknownTechnique};
