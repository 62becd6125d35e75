use serde::{Deserialize, Serialize};

use super::{Scaler, StatisticsError, mean};

/// A linear model fitted by least squares with a penalty on the squares of its weights.
///
/// Columns are standardised for the fit, so the penalty treats them alike whatever their units,
/// and the intercept is free. This equals scikit-learn's `StandardScaler` followed by `Ridge`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ridge {
    intercept: f64,
    weights: Vec<f64>,
}

impl Ridge {
    /// Fits `targets` to `rows`. The time grows with the rows times the square of the columns.
    ///
    /// # Errors
    /// If `rows` and `targets` are empty, ragged or not finite, `penalty` is negative, or it is 0
    /// and the columns are linearly dependent.
    pub fn fit(
        rows: &[impl AsRef<[f64]>],
        targets: &[f64],
        penalty: f64,
    ) -> Result<Self, StatisticsError> {
        if !(penalty >= 0.0 && penalty.is_finite()) {
            let range = "finite and at least 0";
            return Err(StatisticsError::Setting { name: "penalty", value: penalty, range });
        }
        StatisticsError::check_paired(rows.len(), targets.len())?;
        let (scaler, centre) = (Scaler::fit(rows)?, mean(targets)?);
        let width = scaler.means().len();
        let mut gram: Vec<Vec<f64>> = (0..width).map(|i| vec![0.0; i + 1]).collect();
        let mut moments = vec![0.0; width];
        for (row, target) in rows.iter().zip(targets) {
            let scaled = scaler.transform(row.as_ref())?;
            for ((products, moment), x) in gram.iter_mut().zip(&mut moments).zip(&scaled) {
                *moment += x * (target - centre);
                products.iter_mut().zip(&scaled).for_each(|(sum, other)| *sum += x * other);
            }
        }
        gram.iter_mut().enumerate().for_each(|(i, products)| products[i] += penalty);
        let scaled = solve_cholesky(gram, moments)?;
        let weights: Vec<f64> = scaled.iter().zip(scaler.scales()).map(|(w, s)| w / s).collect();
        let shift: f64 = weights.iter().zip(scaler.means()).map(|(w, mean)| w * mean).sum();
        Ok(Self { intercept: StatisticsError::check_result(centre - shift)?, weights })
    }

    /// The prediction for a row of zeros.
    #[must_use]
    pub fn intercept(&self) -> f64 {
        self.intercept
    }

    /// The weight of each column, in the column's own units.
    #[must_use]
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The prediction for one row.
    ///
    /// # Errors
    /// If `row` has another width than the fitted rows, or a value is not finite.
    pub fn predict(&self, row: &[f64]) -> Result<f64, StatisticsError> {
        StatisticsError::check_row(0, row, self.weights.len())?;
        StatisticsError::check_result(self.intercept + dot(row, &self.weights))
    }
}

fn dot(xs: &[f64], ys: &[f64]) -> f64 {
    xs.iter().zip(ys).map(|(x, y)| x * y).sum()
}

/// Solves a positive definite system, given its lower triangle, by Cholesky's method.
fn solve_cholesky(
    mut lower: Vec<Vec<f64>>,
    mut values: Vec<f64>,
) -> Result<Vec<f64>, StatisticsError> {
    for i in 0..lower.len() {
        for j in 0..i {
            lower[i][j] = (lower[i][j] - dot(&lower[i][..j], &lower[j][..j])) / lower[j][j];
        }
        let pivot = lower[i][i] - dot(&lower[i][..i], &lower[i][..i]);
        if pivot <= 1e-12 * lower[i][i] {
            return Err(StatisticsError::Singular);
        }
        lower[i][i] = pivot.sqrt();
        values[i] = (values[i] - dot(&lower[i][..i], &values[..i])) / lower[i][i];
    }
    for i in (0..lower.len()).rev() {
        let known: f64 = (i + 1..lower.len()).map(|j| lower[j][i] * values[j]).sum();
        values[i] = (values[i] - known) / lower[i][i];
    }
    Ok(values)
}
