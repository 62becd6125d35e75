use experiment_kit::statistics::Scaler;
use serde::{Deserialize, Serialize};

use crate::data::dataset::Dataset;
use crate::error::{Error, check_equal, check_finite};

/// A [`Scaler`] in the form that the forward pass needs: `f32`, and no division.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scaling {
    means: Vec<f32>,
    factors: Vec<f32>,
}

impl Scaling {
    pub(super) fn fit(data: &Dataset) -> Result<Self, Error> {
        let rows: Vec<&[f32]> = data.inputs.chunks_exact(data.columns()).collect();
        let scaler = Scaler::fit(&rows)?;
        Ok(Self {
            means: scaler.means().map(|mean| mean as f32).collect(),
            factors: scaler.scales().map(|scale| (scale.recip() as f32).min(f32::MAX)).collect(),
        })
    }

    pub(super) fn check(&self, input_count: usize) -> Result<(), Error> {
        [&self.means, &self.factors].into_iter().try_for_each(|values| {
            check_finite("scaling", values, 0, 1)?;
            check_equal("columns in `scaling`", input_count, values.len())
        })
    }

    pub(super) fn apply(&self, rows: &mut [f32]) {
        for row in rows.chunks_exact_mut(self.means.len()) {
            for ((x, mean), factor) in row.iter_mut().zip(&self.means).zip(&self.factors) {
                *x = (*x - mean) * factor;
            }
        }
    }
}
