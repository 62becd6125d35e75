//! Algorithm selection and run-time prediction for any problem.
//!
//! ```
//! use algo_select::selectors::{Combined, Policy, Selector};
//! use algo_select::{Instance, Run, Scenario, evaluate};
//!
//! let mut scenario = Scenario::new("sorting", 60.0, ["insertion", "merge"], ["length"])?;
//! for length in (1..100).map(f64::from) {
//!     let runs = vec![Run::ok(length * length / 100.0), Run::ok(5.0 + length / 10.0)];
//!     scenario.push(Instance::new(format!("list {length}"), vec![length], runs))?;
//! }
//! let selector = Combined::default().fit(&scenario)?;
//! assert_eq!((selector.best(&[4.0])?, selector.best(&[90.0])?), (0, 1));
//!
//! let held_out = evaluate(&Combined::default(), &scenario)?;
//! assert!(held_out.par10 < held_out.single_best);
//! # Ok::<(), algo_select::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | load run times and features, from ASlib or CSV | [`Scenario`] |
//! | choose a solver or a schedule, and run it | [`selectors`] |
//! | predict run times, with intervals | [`RunTimeForest`] |
//! | evaluate a selector | [`evaluate`], [`Report`] |
//! | time your own solvers, to make a scenario | `campaign` |
//! | save a fitted model | [`Saved`] |
//! | fit plain classifiers and regressors | [`models`], [`transforms`], [`validation`] |
//! | use a linfa or smartcore estimator | [`adapters`] |
//! | use ndarray views or linfa data sets | [`Learner::fit_array`](models::Learner::fit_array), [`Scenario::push_arrays`] |
//!
//! Work is spread over rayon's threads, and one seed gives one result at any thread count.
//!
//! [`ndarray`], [`linfa`], [`linfa_trees`] and [`smartcore`] are re-exported at the versions that
//! this API takes. linfa-trees 0.8 needs linfa 0.8 and ndarray 0.16, which are not the latest.
//!
//! # Features
//!
//! | Feature | Default | Adds | Costs |
//! |---|---|---|---|
//! | `campaign` | yes | Running solvers in worker processes | nix, tempfile |
//! | `plots` | no | `Report::write` | plotters |
//! | `sudoku` | no | Campaigns over Sudoku solvers, and a trained solver | The Sudoku crates |
//!
//! # The paper
//!
//! The models and transforms are those of chapters 5 and 6 of Rajwardhan Kumar, *Algorithm
//! Selection using Machine Learning for Sudoku Puzzles* (diploma thesis, TU Wien, 2021). The thesis
//! removes outliers before scoring and drops unsolved instances. Here every transform is fitted on
//! training rows only, no test row is dropped, and timeouts are kept as censored runs.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod adapters;
mod arrays;
#[cfg(feature = "campaign")]
pub mod campaign;
mod error;
mod evaluation;
mod imputer;
pub mod models;
mod names;
mod nearest;
mod parallel;
mod preprocessing;
mod report;
mod run_time;
mod scenario;
mod scenario_arrays;
pub mod selectors;
mod sorting;
#[cfg(feature = "sudoku")]
pub mod sudoku;
mod target;
pub mod transforms;
mod tree;
pub mod validation;

pub use error::Error;
pub use evaluation::{Evaluation, Outcome, evaluate};
pub use experiment_kit::saved::{Saved, SavedError};
pub use experiment_kit::{Budget, Progress, Seed, Shard, Stop, statistics};
pub use report::Report;
pub use run_time::{RunTimeForest, RunTimeModel, TimeAccuracy, TimeEstimate};
pub use scenario::{FeatureStatus, FeatureTable, Instance, Run, RunStatus, Scenario};
pub use {linfa, linfa_trees, ndarray, smartcore};
