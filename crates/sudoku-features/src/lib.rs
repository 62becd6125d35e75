//! Numbers that describe a Sudoku puzzle: how hard people find it, its grades, and feature sets.
//!
//! ```
//! use sudoku_features::{FeatureSet, Grade, Kumar, Level, rate};
//!
//! let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let puzzle = puzzle.parse()?;
//! assert_eq!(rate(&puzzle)?.level(), Level::Easy);
//! assert_eq!(Grade::of(&puzzle)?, Grade::Simple);
//! assert_eq!(Kumar.extract(&puzzle)?.len(), 70);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Predict how hard people find a puzzle | [`rate`] |
//! | Grade it as QQWing or Sudoku Explainer would | [`Grade`], [`TechniqueRating`] |
//! | Describe it for machine learning | [`FeatureSet`], [`feature_set`] |
//! | Measure difficulty from a game's play log | [`PlayLog`], [`Wang`] |
//! | Score any [`Rater`] against people | [`HumanData::score`] |
//! | Fit the rating to your own players | [`Difficulty::fit`] |
//!
//! # Features
//!
//! `plots` adds `Agreement::scatter_plot`, and compiles plotters.
//!
//! # Papers
//!
//! - Sheng-Wei Wang, *A Dataset of Sudoku Puzzles With Difficulty Metrics Experienced by Human
//!   Players*: [`Wang`]. Its equation 1 is read as dividing by the player's mean time, as its text
//!   says. The shipped model is fitted to its data (CC0, by the author and the players of Cloud
//!   Sudoku).
//! - Rajwardhan Kumar, *Algorithm Selection using Machine Learning for Sudoku Puzzles* (diploma
//!   thesis, TU Wien, 2021): [`Kumar`]. Propagation stands in for MiniZinc.
//! - Ashby Mullin, *Using Deep Learning to Examine the Classification of Historical Data Through
//!   Neural Networks: The Sudoku Puzzle*: [`Mullin`].

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod baselines;
mod budget;
mod difficulty;
mod feature_set;
mod qqwing;
mod rater;
mod sets;
mod simulation;
mod study;
mod technique_rating;

pub use baselines::{EmptyCells, ScanCost};
pub use difficulty::{Difficulty, Level, Rating, Reason, UnknownLevel, rate};
pub use experiment_kit::Budget;
pub use experiment_kit::saved::{Saved, SavedError};
pub use experiment_kit::statistics::Interval;
pub use feature_set::{FeatureError, FeatureSet};
pub use qqwing::{Grade, Qqwing, UnknownGrade};
pub use rater::{RateError, Rater, unique_solution};
pub use sets::{
    FEATURE_SETS, HumanSolving, Kumar, Mullin, Probing, QqwingClosure, Refutations, SinglesClosure,
    StallTechniques, StartingCandidates, UnknownFeatureSet, feature_set, feature_set_for,
};
pub use simulation::{Effort, Reasoning, Stall};
pub use study::{
    Agreement, HumanData, Metric, PlayLog, PlayRecord, PlayerCheck, PuzzleMetrics,
    SimulatedPlayers, Study, StudyError, Wang,
};
pub use technique_rating::{HardestStep, TechniqueRating};
