//! Adapters over smartcore's `Predictor` and `PredictorBorrow`.
//!
//! The functions that name one estimator are `#[inline]`, so that only their users compile it.

use serde::{Deserialize, Serialize};
use smartcore::api::{Predictor, PredictorBorrow};
use smartcore::error::Failed;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::svm::svr::{SVR, SVRParameters};
use smartcore::xgboost::{XGRegressor, XGRegressorParameters};

use super::adapter::{Adapter, Estimator, wrap_error};
use crate::Error;
use crate::models::Target;

/// A fitted smartcore estimator, from [`from_smartcore`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Smartcore<E>(pub E);

/// Makes a learner of a smartcore classifier or regressor, given its `fit` function and `params`:
/// `from_smartcore(GaussianNB::fit, Default::default())`.
pub fn from_smartcore<Y: Target, P: Clone + Send + Sync + 'static, E>(
    fit: impl Fn(&DenseMatrix<f64>, &Vec<Y>, P) -> Result<E, Failed> + Send + Sync + 'static,
    params: P,
) -> Adapter<Y, Smartcore<E>> {
    Adapter::new(move |rows, targets: &[Y]| {
        let estimator = fit(&create_matrix(rows)?, &targets.to_vec(), params.clone());
        estimator.map(Smartcore).map_err(wrap_error)
    })
}

impl<Y, E: Predictor<DenseMatrix<f64>, Vec<Y>> + Send + Sync> Estimator<Y> for Smartcore<E> {
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<Y>, Error> {
        self.0.predict(&create_matrix(rows)?).map_err(wrap_error)
    }
}

/// A fitted smartcore classifier on integer features, from [`from_smartcore_counts`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SmartcoreCounts<E>(pub E);

/// As [`from_smartcore`], for a classifier whose features are counts or category indices.
///
/// Features are rounded to the nearest integer, since an imputed median may not be one. A feature
/// outside `0..=2^24` is an error. [`Step::Bins`](crate::transforms::Step::Bins) makes such features.
pub fn from_smartcore_counts<P: Clone + Send + Sync + 'static, E>(
    fit: impl Fn(&DenseMatrix<usize>, &Vec<usize>, P) -> Result<E, Failed> + Send + Sync + 'static,
    params: P,
) -> Adapter<usize, SmartcoreCounts<E>> {
    Adapter::new(move |rows, classes: &[usize]| {
        let estimator = fit(&create_count_matrix(rows)?, &classes.to_vec(), params.clone());
        estimator.map(SmartcoreCounts).map_err(wrap_error)
    })
}

impl<E: Predictor<DenseMatrix<usize>, Vec<usize>> + Send + Sync> Estimator<usize>
    for SmartcoreCounts<E>
{
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<usize>, Error> {
        self.0.predict(&create_count_matrix(rows)?).map_err(wrap_error)
    }
}

type XgBoost = XGRegressor<f64, f64, DenseMatrix<f64>, Vec<f64>>;

/// Makes a regressor of smartcore's `XGRegressor`, which does not implement its `Predictor`.
#[inline]
#[must_use]
pub fn from_smartcore_xgboost(params: XGRegressorParameters) -> Adapter<f64, XgBoost> {
    Adapter::new(move |rows, targets: &[f64]| {
        XgBoost::fit(&create_matrix(rows)?, &targets.to_vec(), params.clone()).map_err(wrap_error)
    })
}

impl Estimator<f64> for XgBoost {
    #[inline]
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<f64>, Error> {
        PredictorBorrow::predict(self, &create_matrix(rows)?).map_err(wrap_error)
    }
}

type Svr = SVR<'static, f64, DenseMatrix<f64>, Vec<f64>>;

/// Makes a regressor of smartcore's `SVR`, which does not implement its `Predictor`.
#[inline]
#[must_use]
pub fn from_smartcore_svr(params: SVRParameters<f64>) -> Adapter<f64, Svr> {
    Adapter::new(move |rows, targets: &[f64]| {
        Svr::fit(&create_matrix(rows)?, &targets.to_vec(), &params).map_err(wrap_error)
    })
}

impl Estimator<f64> for Svr {
    #[inline]
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<f64>, Error> {
        SVR::predict(self, &create_matrix(rows)?).map_err(wrap_error)
    }
}

pub(super) fn create_matrix(rows: &[Vec<f64>]) -> Result<DenseMatrix<f64>, Error> {
    let column_count = rows.first().map_or(0, Vec::len);
    DenseMatrix::new(rows.len(), column_count, rows.concat(), false).map_err(wrap_error)
}

fn create_count_matrix(rows: &[Vec<f64>]) -> Result<DenseMatrix<usize>, Error> {
    let convert_count = |value: f64| {
        let is_valid = (0.0..=f64::from(1 << 24)).contains(&value);
        Error::check_setting("feature", value, is_valid, "in 0..=2^24")
            .map(|()| value.round() as usize)
    };
    let counts = rows.concat().into_iter().map(convert_count).collect::<Result<_, _>>()?;
    DenseMatrix::new(rows.len(), rows.first().map_or(0, Vec::len), counts, false)
        .map_err(wrap_error)
}
