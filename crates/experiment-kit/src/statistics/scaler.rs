use serde::{Deserialize, Serialize};

use super::StatisticsError;

/// Shifts and scales each column to mean 0 and standard deviation 1 on the rows it was fitted to.
/// A constant column is only shifted. Rows may hold `f32` or `f64`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scaler {
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Column {
    mean: f64,
    scale: f64,
}

impl Scaler {
    /// Measures each column.
    ///
    /// # Errors
    /// If `rows` is empty or ragged, or a value is not finite.
    pub fn fit<T: Copy + Into<f64>>(rows: &[impl AsRef<[T]>]) -> Result<Self, StatisticsError> {
        StatisticsError::check_count(rows.len(), 1)?;
        let width = rows[0].as_ref().len();
        for (index, row) in rows.iter().enumerate() {
            StatisticsError::check_row(index, row.as_ref(), width)?;
        }
        let count = rows.len() as f64;
        let measure = |column: usize| {
            let values = rows.iter().map(|row| row.as_ref()[column].into());
            // Measuring from the first value keeps a constant column's mean exact.
            let first: f64 = rows[0].as_ref()[column].into();
            let mean = first + values.clone().map(|value| value - first).sum::<f64>() / count;
            let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
            let scale = StatisticsError::check_result((squares / count).sqrt())?;
            Ok(Column { mean, scale: if scale > 0.0 { scale } else { 1.0 } })
        };
        Ok(Self { columns: (0..width).map(measure).collect::<Result<_, _>>()? })
    }

    /// What is subtracted from each column.
    pub fn means(&self) -> impl ExactSizeIterator<Item = f64> {
        self.columns.iter().map(|column| column.mean)
    }

    /// What each column is then divided by.
    pub fn scales(&self) -> impl ExactSizeIterator<Item = f64> {
        self.columns.iter().map(|column| column.scale)
    }

    /// One row, scaled.
    ///
    /// # Errors
    /// If `row` has another width than the fitted rows, or a value is not finite.
    pub fn transform<T: Copy + Into<f64>>(&self, row: &[T]) -> Result<Vec<f64>, StatisticsError> {
        StatisticsError::check_row(0, row, self.columns.len())?;
        let scale = |(&value, column): (&T, &Column)| (value.into() - column.mean) / column.scale;
        row.iter().zip(&self.columns).map(scale).map(StatisticsError::check_result).collect()
    }
}
