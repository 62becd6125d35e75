//! Selectors: ways to choose solvers for an instance from its features.
//!
//! Fitting a [`Selector`] to a [`Scenario`](crate::Scenario) gives a [`Policy`], which answers two
//! questions: which solver is [`best`](Policy::best), and what [`schedule`](Policy::schedule)
//! makes the most of the time limit. With this crate's models every selector gives a
//! [`TrainedSelector`], which can be saved. [`Classification`] and [`Regression`] also take any other
//! [`Learner`](crate::models::Learner). [`execute`] runs real solvers as a policy says.
//!
//! | Selector | Name | Method | Schedules |
//! |---|---|---|---|
//! | [`Combined`] | `default` | pairwise forests pick the primary solver, and a regression forest the backups | yes |
//! | [`Pairwise`] | `pairwise` | a cost-sensitive forest for each pair of solvers | no |
//! | [`Regression`] | `regression` | a model of each solver's log PAR10 | no |
//! | [`Classification`] | `classification` | a model of which solver is fastest | no |
//! | [`Neighbours`] | `knn` | the runs on the nearest training instances | yes |
//! | [`SingleBest`] | `single-best` | always the solver that did best in training | no |

mod combined;
mod ensemble;
mod fitted;
mod methods;
mod nearest_runs;
mod pairwise_forest;
mod planner;
mod policy;
mod presolve;
mod proximity_forest;
mod schedule;

pub use combined::Combined;
use experiment_kit::{Seed, find_by_name};
pub use fitted::{FittedSelector, TrainedSelector};
pub use methods::{Classification, Neighbours, Pairwise, Regression, SingleBest};
pub use policy::{Policy, Selector, Slice};
pub(crate) use schedule::simulate_run;
pub use schedule::{execute, simulate};

use crate::Error;
use crate::models::RandomForest;

/// Any of this crate's selectors.
pub type AnySelector = dyn Selector<Policy = TrainedSelector>;

/// The names that [`by_name`] takes.
pub const NAMES: [&str; 6] =
    ["default", "pairwise", "regression", "classification", "knn", "single-best"];

/// One of the [`NAMES`], with its default settings and `seed`.
///
/// # Errors
/// If `name` is not among them.
pub fn by_name(name: &str, seed: Seed) -> Result<Box<AnySelector>, Error> {
    let forest = RandomForest { seed, ..RandomForest::default() };
    Ok(match find_by_name(name, NAMES, |known| *known).unwrap_or(name) {
        "default" => Box::new(Combined { seed, ..Combined::default() }),
        "pairwise" => Box::new(Pairwise(forest)),
        "regression" => Box::new(Regression(forest)),
        "classification" => Box::new(Classification(forest)),
        "knn" => Box::new(Neighbours::default()),
        "single-best" => Box::new(SingleBest),
        _ => return Err(Error::unknown("selector", name, &NAMES)),
    })
}
