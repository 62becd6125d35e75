//! The experiments of Alex Irpan's poster *Exploring Boosted Recurrent Neural Nets For Rubik's Cube
//! Solving*, and the three extensions that it proposes. A network sees the 324 one-hot stickers,
//! learns to undo short scrambles, and solves a cube by repeatedly making its highest-scoring move.
//!
//! ```
//! use rl_puzzles::cube::poster::{Experiment, Method};
//! use rl_puzzles::{Budget, Seed};
//!
//! let mut experiment = Experiment::new(1, 2000, Seed(0))?;
//! let trained = experiment.train(Method::Lstm, &Budget::unlimited(), |_epoch| ())?;
//! let tested = experiment.test(&trained.player)?;
//! assert!(tested.accuracy > 0.4, "chance is 1 in 12");
//! assert_eq!(tested.solve_rates[0], (1, 1.0));
//! # Ok::<(), rl_puzzles::cube::poster::PosterError>(())
//! ```
//!
//! [`Experiment`] runs the named [`Method`]s. For others, use a [`Recipe`], [`FineTuning`] or
//! [`boosting`](crate::boosting), and measure them by [`accuracy`] and [`solve_rate`].
//!
//! The boosted methods depart from Irpan's runs in using the baseline's batch size, and in giving
//! each state and wrong move its own weight, as the poster's algorithm says. [`Recipe::best`] is
//! our own: it sees more [`Inputs`] than the poster's networks, but is judged as they are.

mod episode;
mod error;
mod experiment;
mod fine_tuning;
mod inputs;
mod method;
mod recipe;
mod rollout;
mod symmetry;

pub use episode::{Scrambles, Step};
pub use error::PosterError;
pub use experiment::{BoostedEpoch, Epoch, Experiment, Tested, Trained};
pub use fine_tuning::FineTuning;
pub use inputs::Inputs;
pub use method::Method;
pub use recipe::{Credit, Recipe};
pub use rollout::{MOVE_LIMIT, accuracy, solve_rate};

/// The poster's K: the number of turns in a scramble.
pub const LENGTH: usize = 9;
/// The quarter turns.
const ACTION_COUNT: usize = 12;
/// The valid values of a count or size setting.
const SIZE_RANGE: std::ops::RangeInclusive<usize> = 1..=1 << 24;
