//! Conversion of ndarray views and linfa data sets to this crate's rows.

use ndarray::{Array1, ArrayView2};

use crate::Error;

/// Copies an ndarray view of any memory layout into rows, for the functions that take
/// `&[Vec<f64>]`, such as [`cross_validate`](crate::validation::cross_validate).
#[must_use]
pub fn convert_to_rows<A: Copy + Into<f64>>(records: ArrayView2<A>) -> Vec<Vec<f64>> {
    let (row_count, column_count) = records.dim();
    let copy_row = |row| (0..column_count).map(|column| records[(row, column)].into()).collect();
    (0..row_count).map(copy_row).collect()
}

/// No learner here takes sample weights, and ignoring them would fit another model than requested.
pub(crate) fn check_unweighted(weights: &Array1<f32>) -> Result<(), Error> {
    let Some(&value) = weights.iter().find(|&&weight| weight != weights[0]) else { return Ok(()) };
    Error::check_setting("dataset.weights", value.into(), false, "equal for all samples")
}
