//! Validation of feature rows, and median imputation of their missing values.

use experiment_kit::statistics::quantile;
use serde::{Deserialize, Serialize};

use crate::Error;

/// Values are clamped to this magnitude, so that they fit `f32` and their squares can be summed.
pub(crate) const MAX_MAGNITUDE: f64 = 1e30;

/// Makes rows rectangular, finite and bounded by [`MAX_MAGNITUDE`], as every model requires.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Imputer {
    medians: Vec<f64>,
}

impl Imputer {
    /// Returns the imputer and the imputed `rows`. A column with no finite value is filled with 0.
    pub(crate) fn fit(rows: &[Vec<f64>]) -> Result<(Self, Vec<Vec<f64>>), Error> {
        Error::check_count("rows", 1, rows.len())?;
        let column_count = rows[0].len();
        if let Some(index) = rows.iter().position(|row| row.len() != column_count) {
            Error::check_length(
                &format!("values in row {index}"),
                column_count,
                rows[index].len(),
            )?;
        }
        let compute_median = |column: usize| {
            let values: Vec<f64> =
                rows.iter().filter_map(|row| clamp_finite(row[column])).collect();
            quantile(&values, 0.5).unwrap_or(0.0)
        };
        let imputer = Self { medians: (0..column_count).map(compute_median).collect() };
        let rows = rows.iter().map(|row| imputer.impute_row(row)).collect::<Result<_, _>>()?;
        Ok((imputer, rows))
    }

    pub(crate) fn count_columns(&self) -> usize {
        self.medians.len()
    }

    pub(crate) fn impute_row(&self, row: &[f64]) -> Result<Vec<f64>, Error> {
        Error::check_length("features", self.medians.len(), row.len())?;
        let pairs = row.iter().zip(&self.medians);
        Ok(pairs.map(|(&value, &median)| clamp_finite(value).unwrap_or(median)).collect())
    }
}

fn clamp_finite(value: f64) -> Option<f64> {
    value.is_finite().then(|| value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE))
}

/// The indices of the columns of imputed `rows` that hold more than one value.
pub(crate) fn find_varying_columns(rows: &[Vec<f64>]) -> Vec<usize> {
    let Some(first) = rows.first() else { return Vec::new() };
    (0..first.len()).filter(|&column| rows.iter().any(|row| row[column] != first[column])).collect()
}
