//! Environments, learners and searches for puzzles, with n-Queens and Rubik's Cube built in.
//!
//! State a puzzle's rules as an [`Environment`], and every learner and search here works on it:
//!
//! ```
//! use rl_puzzles::{Beam, Budget, Environment, Greedy, Heuristic, QLearning, SeededRng};
//!
//! /// Measure 4 litres with jugs of 3 and 5: fill either, empty either, or pour either way.
//! struct Jugs;
//!
//! impl Environment for Jugs {
//!     type State = (u8, u8);
//!
//!     fn action_count(&self) -> usize {
//!         6
//!     }
//!     fn start(&self, _: &mut SeededRng) -> (u8, u8) {
//!         (0, 0)
//!     }
//!     fn apply(&self, &(a, b): &(u8, u8), action: usize) -> (u8, u8) {
//!         let (to_b, to_a) = (a.min(5 - b), b.min(3 - a));
//!         [(3, b), (a, 5), (0, b), (a, 0), (a - to_b, b + to_b), (a + to_a, b - to_a)][action]
//!     }
//!     fn is_goal(&self, &(_, b): &(u8, u8)) -> bool {
//!         b == 4
//!     }
//! }
//!
//! let budget = Budget::unlimited();
//! let table = QLearning::new().fit(&Jugs, &budget)?.table;
//! let actions = Greedy::new().solve(&Jugs, &table, &(0, 0), &budget).actions?;
//! assert_eq!((actions.len(), Jugs.replay(&(0, 0), &actions)?), (6, (3, 4)));
//!
//! let distance = Heuristic(|&(_, b): &(u8, u8)| f32::from(b.abs_diff(4)));
//! assert_eq!(Beam::new(10).solve(&Jugs, &distance, &(0, 0), &budget).actions?.len(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | solve or scramble a Rubik's Cube | [`cube`] |
//! | place or complete n queens | [`queens`] |
//! | add a puzzle of your own | [`Environment`], and [`Reversible`] if it can be scrambled |
//! | learn a policy | [`QLearning`], with a [`Curriculum`] where rewards are rare |
//! | learn one from example solutions, by Refreshed AdaBoost | [`boosting`] |
//! | search with a [`Policy`] or a [`Heuristic`] | [`Greedy`], [`Beam`] |
//! | write a training loop as you would with Gymnasium | [`Episode`], [`Batch`] |
//!
//! Searches and learners take a [`Budget`] and say why they
//! stopped, and one [`Seed`] gives one result. To draw random numbers from a [`SeededRng`], import
//! [`rl_puzzles::rand::RngExt`](rand::RngExt). Networks are in [`rl_puzzles::neuro_evo`](neuro_evo).
//! The repository's manual has the measurements: `docs/environments.md`, `docs/queens.md`,
//! `docs/cube.md` and `docs/cube-poster.md`.
//!
//! # Features
//!
//! All three are on by default. The environments, learners and searches need none.
//!
//! | Feature | Provides | Adds |
//! |---|---|---|
//! | `cube` | [`cube`]: the state, notation, file reader and two-phase solver | rayon, csv |
//! | `networks` | [`boosting::NetworkLearner`] and, with `cube`, [`cube::solve`] and [`cube::poster`] | neuro-evo, ndarray |
//! | `queens` | [`queens`] | nothing |
//!
//! # The papers
//!
//! - Soo-Yeon Lim and Ki-Jun Son, *The Improvement of Convergence Rate in n-Queen Problem Using
//!   Reinforcement Learning*. [`queens`] reproduces both of its tables. It departs from the paper
//!   in counting every method in the same units, and adds a learner whose values guide the search.
//! - Alex Irpan, *Exploring Boosted Recurrent Neural Nets For Rubik's Cube Solving*. [`boosting`] is
//!   its algorithm, with a sign corrected, and [`cube::poster`] its experiment, whose networks undo
//!   short scrambles. The solver in [`cube`] adds a search, and solves any cube.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod boosting;
#[cfg(feature = "cube")]
pub mod cube;
mod curriculum;
mod environment;
mod episode;
mod error;
mod policy;
mod q_learning;
#[cfg(feature = "queens")]
pub mod queens;
mod search;
mod state_set;

pub use curriculum::Curriculum;
pub use environment::{Environment, IllegalAction, Reversible};
pub use episode::{Batch, Episode, Step};
pub use error::Error;
#[cfg(feature = "networks")]
pub use error::NetworkError;
pub use experiment_kit::saved::{Saved, SavedError};
pub use experiment_kit::{Budget, Progress, Seed, SeededRng, Stop};
#[cfg(feature = "networks")]
pub use neuro_evo;
pub use policy::{Heuristic, Policy, Scores};
pub use q_learning::{Learned, QLearning, QTable};
pub use rand;
pub use search::{Beam, GaveUp, Greedy, Search};
