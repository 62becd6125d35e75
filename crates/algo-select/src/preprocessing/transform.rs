use experiment_kit::statistics::pick;

use crate::Error;
use crate::target::Target;

/// A row transformation that is fitted to training data. [`Step`](crate::transforms::Step) has
/// the built-in ones.
///
/// ```
/// use algo_select::Error;
/// use algo_select::models::{Learner, Predictor, Ridge};
/// use algo_select::transforms::{Chain, Mapping, Transform};
///
/// struct Square;
///
/// impl Transform<f64> for Square {
///     type Fitted = Self;
///     fn fit(&self, _: &[Vec<f64>], _: &[f64]) -> Result<Self, Error> {
///         Ok(Self)
///     }
/// }
///
/// impl Mapping for Square {
///     fn apply(&self, row: &[f64]) -> Result<Vec<f64>, Error> {
///         Ok(row.iter().map(|x| x * x).collect())
///     }
/// }
///
/// let rows = [vec![-2.0], vec![0.0], vec![1.0]];
/// let model = Chain(Square, Ridge { penalty: 0.0 }).fit(&rows, &[4.0, 0.0, 1.0])?;
/// assert!((model.predict(&[3.0])? - 9.0).abs() < 1e-9);
/// # Ok::<(), Error>(())
/// ```
pub trait Transform<Y: Target>: Send + Sync {
    /// The fitted transform.
    type Fitted: Mapping;

    /// Fits the mapping to `rows` and `targets`.
    ///
    /// # Errors
    /// If `rows` is empty or ragged, or a hyperparameter is out of range.
    fn fit(&self, rows: &[Vec<f64>], targets: &[Y]) -> Result<Self::Fitted, Error>;

    /// The indices of the `rows` that later steps are fitted to; by default all. No row is
    /// dropped at prediction.
    ///
    /// # Errors
    /// As for [`fit`](Self::fit).
    fn inliers(&self, rows: &[Vec<f64>]) -> Result<Vec<usize>, Error> {
        Ok((0..rows.len()).collect())
    }
}

/// A fitted [`Transform`].
pub trait Mapping: Send + Sync {
    /// Transforms one row.
    ///
    /// # Errors
    /// If the length of `row` differs from that of the training rows.
    fn apply(&self, row: &[f64]) -> Result<Vec<f64>, Error>;
}

/// Applies the mappings in order.
impl<M: Mapping> Mapping for Vec<M> {
    fn apply(&self, row: &[f64]) -> Result<Vec<f64>, Error> {
        self.iter().try_fold(row.to_vec(), |row, mapping| mapping.apply(&row))
    }
}

/// Fits `transform`, then replaces `rows` and `targets` by their transformed inliers.
pub(crate) fn fit_transform<Y: Target, T: Transform<Y>>(
    transform: &T,
    rows: &mut Vec<Vec<f64>>,
    targets: &mut Vec<Y>,
) -> Result<T::Fitted, Error> {
    Error::check_length("targets", rows.len(), targets.len())?;
    let (mapping, inliers) = (transform.fit(rows, targets)?, transform.inliers(rows)?);
    *rows = pick(rows, &inliers).iter().map(|row| mapping.apply(row)).collect::<Result<_, _>>()?;
    *targets = pick(targets, &inliers);
    Ok(mapping)
}
