//! Folds, scaling, ridge regression, correlations, intervals and confusion matrices.
//!
//! ```
//! use experiment_kit::Seed;
//! use experiment_kit::statistics::{Ridge, k_fold, pearson, pick};
//!
//! let rows: Vec<[f64; 1]> = (0..20).map(|x| [f64::from(x)]).collect();
//! let targets: Vec<f64> = rows.iter().map(|[x]| 3.0 * x + 1.0).collect();
//! let mut predicted = vec![0.0; rows.len()];
//! for split in k_fold(rows.len(), 5, Seed(0))? {
//!     let model = Ridge::fit(&pick(&rows, &split.train), &pick(&targets, &split.train), 0.1)?;
//!     for index in split.test {
//!         predicted[index] = model.predict(&rows[index])?;
//!     }
//! }
//! assert!(pearson(&predicted, &targets)? > 0.99);
//! # Ok::<(), experiment_kit::statistics::StatisticsError>(())
//! ```
//!
//! Every result is the same on every platform.

mod confusion;
mod correlation;
mod error;
mod folds;
mod interval;
mod moments;
mod order;
mod ridge;
mod scaler;
mod summary;

pub use confusion::ConfusionMatrix;
pub use correlation::{pearson, ranks, rmse, spearman};
pub use error::StatisticsError;
pub use folds::{Split, grouped_k_fold, k_fold, pick, stratified_k_fold, stratified_split};
pub use interval::{Bootstrap, Interval};
pub use moments::{compute_mean, compute_mean_and_deviation};
pub use order::{compute_median, compute_mode, find_argmax, find_argmin};
pub use ridge::Ridge;
pub use scaler::Scaler;
pub use summary::{mean, quantile, standard_deviation};
