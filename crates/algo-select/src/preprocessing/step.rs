use experiment_kit::Seed;
use experiment_kit::statistics::{Scaler, pick};
use serde::{Deserialize, Serialize};

use super::mutual_information::rank_features;
use super::outliers::{isolation_scores, local_outlier_factors};
use super::transform::{Mapping, Transform};
use crate::Error;
use crate::imputer::Imputer;
use crate::sorting::sort_values;
use crate::target::Target;

/// The built-in transforms. Each one first fills in missing values, as [`Impute`](Self::Impute)
/// does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Replaces NaN and infinity by the column's median, and clamps values to ±10³⁰.
    Impute,
    /// Gives each column mean 0 and standard deviation 1.
    Scale,
    /// Replaces each value by the index of its bin, among up to this many quantile bins:
    /// scikit-learn's `KBinsDiscretizer` with ordinal codes.
    Bins(usize),
    /// Keeps up to this many columns, those with the most
    /// [`mutual_information`](crate::transforms::mutual_information) with the target.
    KBest(usize),
    /// Trains later steps only on rows whose [`local_outlier_factors`] are at most `threshold`.
    LocalOutliers {
        /// The number of neighbours that each row is compared with.
        neighbours: usize,
        /// The largest factor that is kept.
        threshold: f64,
    },
    /// Trains later steps only on rows whose [`isolation_scores`] are at most `threshold`.
    IsolationForest {
        /// The number of trees.
        trees: usize,
        /// The largest score that is kept.
        threshold: f64,
        /// The seed of the trees.
        seed: Seed,
    },
}

impl Step {
    /// [`LocalOutliers`](Self::LocalOutliers) with scikit-learn's defaults.
    pub const LOCAL_OUTLIERS: Self = Self::LocalOutliers { neighbours: 20, threshold: 1.5 };
    /// [`IsolationForest`](Self::IsolationForest) with scikit-learn's defaults.
    pub const ISOLATION_FOREST: Self =
        Self::IsolationForest { trees: 100, threshold: 0.5, seed: Seed(0) };
}

/// A [`Step`] that has been fitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FittedStep {
    imputer: Imputer,
    #[serde(rename = "action")]
    operation: Operation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Operation {
    #[serde(rename = "Nothing")]
    Identity,
    Scale(Scaler),
    /// Each column's inner bin edges.
    Bin(Vec<Vec<f64>>),
    #[serde(rename = "Keep")]
    Select(Vec<usize>),
}

impl<Y: Target> Transform<Y> for Step {
    type Fitted = FittedStep;

    fn fit(&self, rows: &[Vec<f64>], targets: &[Y]) -> Result<FittedStep, Error> {
        let (imputer, rows) = Imputer::fit(rows)?;
        let operation = match *self {
            Self::Impute | Self::LocalOutliers { .. } | Self::IsolationForest { .. } => {
                Operation::Identity
            }
            Self::Scale => Operation::Scale(Scaler::fit(&rows)?),
            Self::Bins(bin_count) => {
                Error::check_size("Step::Bins", bin_count)?;
                let compute_column_edges = |column: usize| {
                    compute_bin_edges(rows.iter().map(|row| row[column]).collect(), bin_count)
                };
                Operation::Bin((0..imputer.count_columns()).map(compute_column_edges).collect())
            }
            Self::KBest(count) => {
                Error::check_size("Step::KBest", count)?;
                let ranking = rank_features(&rows, targets)?.into_iter().take(count);
                let mut columns: Vec<usize> = ranking.map(|(column, _)| column).collect();
                columns.sort_unstable();
                Operation::Select(columns)
            }
        };
        Ok(FittedStep { imputer, operation })
    }

    fn inliers(&self, rows: &[Vec<f64>]) -> Result<Vec<usize>, Error> {
        let (scores, threshold) = match *self {
            Self::LocalOutliers { neighbours, threshold } => {
                (local_outlier_factors(rows, neighbours)?, threshold)
            }
            Self::IsolationForest { trees, threshold, seed } => {
                (isolation_scores(rows, trees, seed)?, threshold)
            }
            _ => return Ok((0..rows.len()).collect()),
        };
        Error::check_positive("threshold", threshold)?;
        let inliers: Vec<usize> = (0..rows.len()).filter(|&row| scores[row] <= threshold).collect();
        // Dropping every row would leave nothing to fit.
        Ok(if inliers.is_empty() { (0..rows.len()).collect() } else { inliers })
    }
}

/// The inner edges of `bin_count` quantile bins. An edge that falls between two values is their
/// midpoint, and empty bins are dropped.
fn compute_bin_edges(values: Vec<f64>, bin_count: usize) -> Vec<f64> {
    let values = sort_values(values);
    let (value_count, bin_count) = (values.len() as u64, bin_count as u64);
    let compute_edge = |bin: u64| {
        let index = (bin * value_count / bin_count) as usize;
        if (bin * value_count).is_multiple_of(bin_count) {
            values[index - 1].midpoint(values[index])
        } else {
            values[index]
        }
    };
    let mut edges: Vec<f64> = (1..bin_count).map(compute_edge).collect();
    edges.dedup();
    edges.retain(|&edge| values[0] < edge && edge < values[values.len() - 1]);
    // scikit-learn gives a two-valued column a single bin, which makes it constant.
    if edges.is_empty() && bin_count > 1 {
        edges.extend(values.iter().find(|&&value| value > values[0]));
    }
    edges
}

impl FittedStep {
    /// The columns that [`Step::KBest`] keeps, ascending; `None` for other steps.
    #[must_use]
    pub fn kept_columns(&self) -> Option<&[usize]> {
        if let Operation::Select(columns) = &self.operation { Some(columns) } else { None }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let column_count = self.imputer.count_columns();
        match &self.operation {
            Operation::Identity => true,
            Operation::Scale(scaler) => scaler.means().len() == column_count,
            Operation::Bin(edges) => edges.len() == column_count,
            Operation::Select(columns) => columns.iter().all(|&column| column < column_count),
        }
    }
}

impl Mapping for FittedStep {
    fn apply(&self, row: &[f64]) -> Result<Vec<f64>, Error> {
        let row = self.imputer.impute_row(row)?;
        let find_bin =
            |(value, edges): (&f64, &Vec<f64>)| edges.partition_point(|e| e <= value) as f64;
        Ok(match &self.operation {
            Operation::Identity => row,
            Operation::Scale(scaler) => scaler.transform(&row)?,
            Operation::Bin(edges) => row.iter().zip(edges).map(find_bin).collect(),
            Operation::Select(columns) => pick(&row, columns),
        })
    }
}
