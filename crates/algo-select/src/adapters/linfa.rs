//! Adapters over linfa's `Fit` and `PredictInplace`.

use experiment_kit::statistics::{compute_mode, pick};
use linfa::DatasetBase;
use linfa::dataset::AsTargets;
use linfa::traits::{Fit, PredictInplace};
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::adapter::{Adapter, Estimator, wrap_error};
use crate::Error;
use crate::models::Target;

/// A fitted linfa estimator, from [`from_linfa`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Linfa<O>(pub O);

/// Makes a learner of the hyperparameters of a linfa classifier or regressor.
pub fn from_linfa<Y, P, E>(params: P) -> Adapter<Y, Linfa<P::Object>>
where
    Y: Target,
    P: Fit<Array2<f64>, Array1<Y>, E> + Send + Sync + 'static,
    E: std::error::Error + From<linfa::Error> + Send + Sync + 'static,
{
    Adapter::new(move |rows, targets: &[Y]| {
        fit_object(&params, rows, Array1::from(targets.to_vec())).map(Linfa)
    })
}

impl<Y, O: PredictInplace<Array2<f64>, Array1<Y>> + Send + Sync> Estimator<Y> for Linfa<O> {
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<Y>, Error> {
        Ok(predict_targets(&self.0, &create_records(rows)?).into_iter().collect())
    }
}

/// A fitted linfa estimator for each pair of classes, from [`from_linfa_binary`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinfaBinary<O>(
    /// The class that `false` stands for, the class that `true` stands for, and the estimator.
    pub Vec<(usize, usize, O)>,
);

/// Makes a classifier of the hyperparameters of a linfa estimator with `bool` labels. It fits one
/// estimator for each pair of classes and takes their vote. A tie goes to the smallest class.
pub fn from_linfa_binary<P, E>(params: P) -> Adapter<usize, LinfaBinary<P::Object>>
where
    P: Fit<Array2<f64>, Array1<bool>, E> + Send + Sync + 'static,
    E: std::error::Error + From<linfa::Error> + Send + Sync + 'static,
{
    Adapter::new(move |rows, classes: &[usize]| {
        let distinct = std::collections::BTreeSet::from_iter(classes.iter().copied());
        let mut estimators = Vec::new();
        for &positive in &distinct {
            for &negative in distinct.range(..positive) {
                let is_in_pair = |&row: &usize| [negative, positive].contains(&classes[row]);
                let indices = Vec::from_iter((0..rows.len()).filter(is_in_pair));
                let labels = indices.iter().map(|&row| classes[row] == positive).collect();
                let estimator = fit_object(&params, &pick(rows, &indices), labels)?;
                estimators.push((negative, positive, estimator));
            }
        }
        Ok(LinfaBinary(estimators))
    })
}

impl<O: PredictInplace<Array2<f64>, Array1<bool>> + Send + Sync> Estimator<usize>
    for LinfaBinary<O>
{
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<usize>, Error> {
        let (records, mut votes) = (create_records(rows)?, vec![Vec::new(); rows.len()]);
        for (negative, positive, estimator) in &self.0 {
            for (votes, label) in votes.iter_mut().zip(predict_targets(estimator, &records)) {
                votes.push(*if label { positive } else { negative } as f64);
            }
        }
        Ok(votes.into_iter().filter_map(compute_mode).map(|class| class as usize).collect())
    }
}

/// A fitted linfa estimator with one column of targets, from [`from_linfa_multi_target`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinfaMultiTarget<O>(pub O);

/// Makes a regressor of the hyperparameters of a linfa estimator whose targets are a matrix.
pub fn from_linfa_multi_target<P, E>(params: P) -> Adapter<f64, LinfaMultiTarget<P::Object>>
where
    P: Fit<Array2<f64>, Array2<f64>, E> + Send + Sync + 'static,
    E: std::error::Error + From<linfa::Error> + Send + Sync + 'static,
{
    Adapter::new(move |rows, targets: &[f64]| {
        let column = Array2::from_shape_vec((targets.len(), 1), targets.to_vec());
        fit_object(&params, rows, column.map_err(wrap_error)?).map(LinfaMultiTarget)
    })
}

impl<O: PredictInplace<Array2<f64>, Array2<f64>> + Send + Sync> Estimator<f64>
    for LinfaMultiTarget<O>
{
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<f64>, Error> {
        Ok(predict_targets(&self.0, &create_records(rows)?).iter().copied().collect())
    }
}

fn create_records(rows: &[Vec<f64>]) -> Result<Array2<f64>, Error> {
    let shape = (rows.len(), rows.first().map_or(0, Vec::len));
    Array2::from_shape_vec(shape, rows.concat()).map_err(wrap_error)
}

fn fit_object<T, P, E>(params: &P, rows: &[Vec<f64>], targets: T) -> Result<P::Object, Error>
where
    T: AsTargets,
    P: Fit<Array2<f64>, T, E>,
    E: std::error::Error + From<linfa::Error> + Send + Sync + 'static,
{
    params.fit(&DatasetBase::new(create_records(rows)?, targets)).map_err(wrap_error)
}

fn predict_targets<T>(object: &impl PredictInplace<Array2<f64>, T>, records: &Array2<f64>) -> T {
    let mut targets = object.default_target(records);
    object.predict_inplace(records, &mut targets);
    targets
}
