//! Sudoku solvers for every size from 4×4 to 128×128, for variant rules up to 16×16, and human techniques with hints.
//!
//! ```
//! use solvers::Uniqueness;
//! use sudoku_core::Grid;
//!
//! let puzzle: Grid =
//!     ".7...9..43..6......46......42....9....3.84.....893.7..28...........7........5.673".parse()?;
//! let Uniqueness::Unique(solution) = solvers::uniqueness(&puzzle) else { panic!() };
//! assert!(solution.to_string().starts_with("872519364"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Call | For many puzzles |
//! |---|---|---|
//! | Find a solution | [`solve`] | [`solve_batch`] |
//! | Tell none from one from several | [`uniqueness()`] | [`uniqueness_batch`] |
//! | Count solutions up to a limit | [`count`] | [`count_batch`] |
//! | List solutions | [`solutions()`] | |
//! | Find the candidates that occur in some solution | [`solution_candidates`] | |
//! | Find the constraints and clues that conflict | [`find_conflict`] | |
//! | Do any of these under a [`Budget`] | [`within`] | the same |
//! | Explain a puzzle, or give a hint | [`human`] | |
//! | Use one method, or add your own | [`Solver`], [`by_name`], [`conformance`] | |
//!
//! These take a grid, pencil marks or a [`Variant`](sudoku_core::Variant), and
//! choose the best method for the board. An answer is right
//! or absent: giving up is never reported as "no solution". The same call always gives the same
//! answer, at any SIMD width and thread count, unless a time limit cuts it short.
//!
//! # Features
//!
//! | Feature | Default | Adds | Costs |
//! |---|---|---|---|
//! | `parallel` | yes | Batches run on rayon's threads | rayon |
//! | `external` | yes | An adapter for installed SAT, MiniZinc and LP solvers | tempfile |
//! | `lcg` | no | Lazy clause generation | pumpkin, about a minute to build |
//!
//! # The paper
//!
//! Rajwardhan Kumar, *Algorithm Selection using Machine Learning for Sudoku Puzzles* (diploma
//! thesis, TU Wien, 2021). [`Annealing`], [`IteratedLocalSearch`], [`Sat`] and lazy clause
//! generation stand for the four solvers among which it chooses. Each says where it departs from
//! its original.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod adapters;
mod auto;
mod complete;
pub mod human;
mod incomplete;
mod interface;
mod kernels;
#[cfg(test)]
mod oracle;
mod propagation;
mod registry;
mod variant;

#[cfg(all(feature = "external", not(target_family = "wasm")))]
pub use adapters::external::{External, Language};
#[cfg(feature = "lcg")]
pub use adapters::lcg::LazyClauseGeneration;
pub use adapters::sat::Sat;
pub use auto::batch::{count_batch, solve_batch, uniqueness_batch};
pub use auto::setter_tools::{find_conflict, solution_candidates};
pub use auto::solutions::Solutions;
pub use auto::{Auto, Within, count, solutions, solve, uniqueness, within};
pub use complete::backtracking::Search;
pub use complete::cdcl::ClauseLearning;
pub use experiment_kit::{Budget, Progress, Seed, Stop};
pub use incomplete::belief_propagation::BeliefPropagation;
pub use incomplete::local_search::{Annealing, IteratedLocalSearch};
pub use incomplete::swap_search::SwapSearch;
pub use interface::conformance;
pub use interface::outcome::{Capability, GaveUp, Outcome, Report, Statistics};
pub use interface::problem::Problem;
pub use interface::solver::{Counter, Solver};
pub use interface::uniqueness::Uniqueness;
pub use propagation::{Contradiction, Strength, propagate};
pub use registry::{UnknownSolver, by_name, counter_by_name, names};
pub use variant::ConflictSet;
