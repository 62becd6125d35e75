//! The validation and error handling that all adapters share.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use experiment_kit::Budget;
use experiment_kit::saved::Saved;
use experiment_kit::statistics::pick;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::imputer::{Imputer, find_varying_columns};
use crate::models::{Learner, Predictor, Target, TrainingSet};

/// A fitted estimator of another library, which may assume valid input.
pub trait Estimator<Y>: Send + Sync {
    /// One prediction for each of `rows`. An [`AdaptedModel`] passes at least one row, and only
    /// finite rows as long as those of training.
    ///
    /// # Errors
    /// The library's error, as [`Error::Estimator`].
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<Y>, Error>;
}

type FitFn<Y, E> = dyn Fn(&[Vec<f64>], &[Y]) -> Result<E, Error> + Send + Sync;

/// A [`Learner`] of `Y` that fits an [`Estimator`] `E`. The whole fit is one step of its budget.
pub struct Adapter<Y, E>(Arc<FitFn<Y, E>>);

impl<Y, E> Adapter<Y, E> {
    /// The learner that calls `fit_estimator` with validated rows and their targets.
    pub fn new(
        fit_estimator: impl Fn(&[Vec<f64>], &[Y]) -> Result<E, Error> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(fit_estimator))
    }
}

impl<Y, E> Clone for Adapter<Y, E> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<Y, E> fmt::Debug for Adapter<Y, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Adapter<{}>", std::any::type_name::<E>())
    }
}

impl<Y: Target, E: Estimator<Y>> Learner<Y> for Adapter<Y, E> {
    type Model = AdaptedModel<E>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        let data = TrainingSet::new(rows, targets)?;
        budget.start().spend(1)?;
        let input = InputMapping {
            imputer: data.imputer.clone(),
            columns: find_varying_columns(&data.rows),
        };
        let state = match data.find_constant_prediction() {
            Some(prediction) => State::Constant(prediction),
            None => {
                let rows = input.map_rows(rows)?;
                State::Fitted(catch_panic(|| (self.0)(&rows, targets))?)
            }
        };
        Ok(AdaptedModel { input, state })
    }
}

/// A fitted [`Adapter`]. It is [`Saved`] if `E` is serializable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdaptedModel<E> {
    input: InputMapping,
    state: State<E>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum State<E> {
    Constant(f64),
    Fitted(E),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct InputMapping {
    imputer: Imputer,
    /// Linear models reject constant columns, and some trees stop at them.
    columns: Vec<usize>,
}

impl InputMapping {
    fn map_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<Vec<f64>>, Error> {
        rows.iter().map(|row| Ok(pick(&self.imputer.impute_row(row)?, &self.columns))).collect()
    }
}

impl<E> AdaptedModel<E> {
    /// The fitted estimator, or `None` if the model is constant.
    #[must_use]
    pub fn estimator(&self) -> Option<&E> {
        if let State::Fitted(estimator) = &self.state { Some(estimator) } else { None }
    }

    /// The indices of the columns that the estimator receives, ascending.
    #[must_use]
    pub fn kept_columns(&self) -> &[usize] {
        &self.input.columns
    }
}

impl<Y: Target, E: Estimator<Y>> Predictor<Y> for AdaptedModel<E> {
    fn predict(&self, row: &[f64]) -> Result<Y, Error> {
        Ok(self.predict_all(&[row.to_vec()])?[0])
    }

    fn predict_all(&self, rows: &[Vec<f64>]) -> Result<Vec<Y>, Error> {
        let rows = self.input.map_rows(rows)?;
        match &self.state {
            State::Constant(prediction) => Ok(vec![Y::from_f64(*prediction); rows.len()]),
            State::Fitted(estimator) => predict_checked(estimator, &rows),
        }
    }
}

fn predict_checked<Y: Target>(
    estimator: &dyn Estimator<Y>,
    rows: &[Vec<f64>],
) -> Result<Vec<Y>, Error> {
    if rows.is_empty() {
        return Ok(Vec::new());
    }
    let predictions = catch_panic(|| estimator.predict_rows(rows))?;
    Error::check_length("predictions", rows.len(), predictions.len())?;
    match predictions.iter().map(|y| y.to_f64()).enumerate().find(|(_, y)| !y.is_finite()) {
        Some((row, value)) => Err(Error::Model(format!("the prediction for row {row} is {value}"))),
        None => Ok(predictions),
    }
}

impl<E: Serialize + DeserializeOwned> Saved for AdaptedModel<E> {
    const KIND: &'static str = "adapted model";
    const VERSION: u32 = 1;
}

/// Both libraries check some of their input with assertions.
pub(super) fn catch_panic<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref().copied()).unwrap_or("no message");
        Err(Error::Model(format!("the estimator panicked: {message}")))
    })
}

pub(super) fn wrap_error(source: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::Estimator(Box::new(source))
}
