//! The traits that every model implements.

use experiment_kit::Budget;
use linfa::DatasetBase;
use linfa::dataset::AsSingleTargets;
use ndarray::{Array1, ArrayBase, ArrayView1, ArrayView2, Data, Ix2};

use crate::Error;
use crate::arrays::{check_unweighted, convert_to_rows};
use crate::target::Target;

/// A method of learning to predict `Y` from rows of numbers.
///
/// ```
/// use algo_select::models::{Learner, Predictor};
/// use algo_select::{Budget, Error};
///
/// struct Largest;
/// struct Always(f64);
///
/// impl Learner<f64> for Largest {
///     type Model = Always;
///     fn fit_within(&self, _: &[Vec<f64>], targets: &[f64], _: &Budget) -> Result<Always, Error> {
///         Ok(Always(targets.iter().copied().fold(f64::MIN, f64::max)))
///     }
/// }
///
/// impl Predictor<f64> for Always {
///     fn predict(&self, _: &[f64]) -> Result<f64, Error> {
///         Ok(self.0)
///     }
/// }
///
/// assert_eq!(Largest.fit(&[vec![0.0], vec![1.0]], &[7.0, 3.0])?.predict(&[5.0])?, 7.0);
/// # Ok::<(), Error>(())
/// ```
pub trait Learner<Y: Target>: Send + Sync {
    /// The fitted model.
    type Model: Predictor<Y>;

    /// Fits a model to `rows`, which have one of `targets` each. Each learner documents what a step
    /// of `budget` is.
    ///
    /// # Errors
    /// If `rows` is empty or ragged, `targets` has another length, a target is outside ±10³⁰ (a
    /// class above 2²⁴), a hyperparameter is out of range, or `budget` is exhausted.
    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<Self::Model, Error>;

    /// [`fit_within`](Self::fit_within) with an unlimited budget.
    ///
    /// # Errors
    /// As for `fit_within`.
    fn fit(&self, rows: &[Vec<f64>], targets: &[Y]) -> Result<Self::Model, Error> {
        self.fit_within(rows, targets, &Budget::unlimited())
    }

    /// [`fit`](Self::fit) on ndarray views of any memory layout, with one sample a row.
    ///
    /// ```
    /// use algo_select::models::{DecisionTree, Learner, Predictor};
    /// use algo_select::ndarray::array;
    ///
    /// let records = array![[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
    /// let classes = array![0_usize, 1, 1, 0];
    /// let model = DecisionTree::default().fit_array(records.view(), classes.view())?;
    /// assert_eq!(model.predict_array(records.view())?, classes);
    ///
    /// let dataset = algo_select::linfa::Dataset::new(records, classes);
    /// let model = DecisionTree::default().fit_dataset(&dataset)?;
    /// assert_eq!(model.predict_dataset(&dataset)?, dataset.targets);
    /// # Ok::<(), algo_select::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`fit_within`](Self::fit_within).
    fn fit_array(
        &self,
        records: ArrayView2<f64>,
        targets: ArrayView1<Y>,
    ) -> Result<Self::Model, Error> {
        self.fit(&convert_to_rows(records), &Vec::from_iter(targets.iter().copied()))
    }

    /// [`fit`](Self::fit) on a linfa data set or view, with `f32` or `f64` records.
    ///
    /// # Errors
    /// If the sample weights of `dataset` differ, and as for [`fit_within`](Self::fit_within).
    fn fit_dataset<D, T>(
        &self,
        dataset: &DatasetBase<ArrayBase<D, Ix2>, T>,
    ) -> Result<Self::Model, Error>
    where
        Self: Sized,
        D: Data<Elem: Copy + Into<f64>>,
        T: AsSingleTargets<Elem = Y>,
    {
        check_unweighted(&dataset.weights)?;
        let targets = Vec::from_iter(dataset.targets.as_targets().iter().copied());
        self.fit(&convert_to_rows(dataset.records.view()), &targets)
    }
}

impl<Y: Target, L: Learner<Y> + ?Sized> Learner<Y> for Box<L> {
    type Model = L::Model;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<L::Model, Error> {
        (**self).fit_within(rows, targets, budget)
    }
}

impl<Y: Target, L: Learner<Y> + ?Sized> Learner<Y> for &L {
    type Model = L::Model;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<L::Model, Error> {
        (**self).fit_within(rows, targets, budget)
    }
}

/// A fitted model.
pub trait Predictor<Y>: Send + Sync {
    /// The prediction for one row.
    ///
    /// # Errors
    /// If the length of `row` differs from that of the training rows.
    fn predict(&self, row: &[f64]) -> Result<Y, Error>;

    /// The prediction for each of `rows`.
    ///
    /// # Errors
    /// As for [`predict`](Self::predict).
    fn predict_all(&self, rows: &[Vec<f64>]) -> Result<Vec<Y>, Error> {
        rows.iter().map(|row| self.predict(row)).collect()
    }

    /// The prediction for each row of an ndarray view.
    ///
    /// # Errors
    /// As for [`predict`](Self::predict).
    fn predict_array(&self, records: ArrayView2<f64>) -> Result<Array1<Y>, Error> {
        self.predict_all(&convert_to_rows(records)).map(Array1::from)
    }

    /// The prediction for each record of a linfa data set. Its targets are ignored.
    ///
    /// # Errors
    /// As for [`predict`](Self::predict).
    fn predict_dataset<D, T>(
        &self,
        dataset: &DatasetBase<ArrayBase<D, Ix2>, T>,
    ) -> Result<Array1<Y>, Error>
    where
        Self: Sized,
        D: Data<Elem: Copy + Into<f64>>,
    {
        self.predict_all(&convert_to_rows(dataset.records.view())).map(Array1::from)
    }
}
