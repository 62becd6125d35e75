//! Steps that prepare rows for a model, and pipelines of them.
//!
//! A [`Pipeline`] is itself a learner, so cross-validation fits its steps on training folds only.
//!
//! ```
//! use algo_select::models::{Knn, Learner, Predictor};
//! use algo_select::transforms::{Pipeline, Step};
//!
//! let rows: Vec<Vec<f64>> = (0..40).map(|x| vec![f64::from(x * 7 % 5), f64::from(x)]).collect();
//! let classes: Vec<usize> = (0..40).map(|x| x / 20).collect();
//! let pipeline = Pipeline::new([Step::KBest(1), Step::Bins(4)], Knn::default());
//! let model = pipeline.fit(&rows, &classes)?;
//! assert_eq!(model.steps()[0].kept_columns(), Some(&[1][..]));
//! assert_eq!(model.predict(&[f64::NAN, 35.0])?, 1);
//! # Ok::<(), algo_select::Error>(())
//! ```

use experiment_kit::saved::Saved;
use experiment_kit::{Budget, SharedMeter};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::models::{Learner, Model, Predictor, Target};
use crate::preprocessing::fit_transform;
pub use crate::preprocessing::{
    FittedStep, Mapping, Step, Transform, isolation_scores, local_outlier_factors,
    mutual_information, rank_features,
};

/// Built-in steps followed by any learner.
///
/// It gives a [`Model`] whatever the learner is, so every pipeline fits in a
/// [`Classifier`](crate::models::Classifier) or a [`Regressor`](crate::models::Regressor). That
/// erases the type of a model from another crate, which loading needs: to save such a model, build
/// the pipeline with [`Pipeline::typed`].
#[derive(Clone, Debug, PartialEq)]
pub struct Pipeline<L> {
    steps: Vec<Step>,
    learner: L,
}

impl<L> Pipeline<L> {
    /// A pipeline that applies `steps` in order, and then `learner`.
    pub fn new(steps: impl IntoIterator<Item = Step>, learner: L) -> Self {
        Self { steps: steps.into_iter().collect(), learner }
    }

    /// As [`new`](Self::new), but the fitted pipeline keeps the type of the learner's model, and is
    /// [`Saved`] if that model is serializable.
    pub fn typed(steps: impl IntoIterator<Item = Step>, learner: L) -> TypedPipeline<L> {
        TypedPipeline(Self::new(steps, learner))
    }
}

impl<Y: Target, L: Learner<Y, Model: 'static>> Learner<Y> for Pipeline<L> {
    type Model = Model<Y>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        let Chain(steps, model) = fit_chain(&self.steps, &self.learner, rows, targets, budget)?;
        Ok(Model::from_steps(steps, model))
    }
}

/// A [`Pipeline`] that gives a [`Chain`] of the fitted steps and the learner's own model.
#[derive(Clone, Debug, PartialEq)]
pub struct TypedPipeline<L>(Pipeline<L>);

impl<Y: Target, L: Learner<Y>> Learner<Y> for TypedPipeline<L> {
    type Model = Chain<Vec<FittedStep>, L::Model>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        fit_chain(&self.0.steps, &self.0.learner, rows, targets, budget)
    }
}

/// Any transform followed by any learner. Fitting gives a chain of the two fitted parts, which is
/// [`Saved`] if both are serializable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chain<First, Rest>(pub First, pub Rest);

impl<Y: Target, T: Transform<Y>, L: Learner<Y>> Learner<Y> for Chain<T, L> {
    type Model = Chain<T::Fitted, L::Model>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        let transforms = std::slice::from_ref(&self.0);
        let Chain(mut mappings, model) = fit_chain(transforms, &self.1, rows, targets, budget)?;
        Ok(Chain(mappings.remove(0), model))
    }
}

/// Fits each of `transforms` to the output of the one before, and `learner` to that of the last.
fn fit_chain<Y: Target, T: Transform<Y>, L: Learner<Y>>(
    transforms: &[T],
    learner: &L,
    rows: &[Vec<f64>],
    targets: &[Y],
    budget: &Budget,
) -> Result<Chain<Vec<T::Fitted>, L::Model>, Error> {
    let meter = SharedMeter::new(budget);
    let (mut rows, mut targets, mut mappings) = (rows.to_vec(), targets.to_vec(), Vec::new());
    for transform in transforms {
        meter.spend(0)?;
        mappings.push(fit_transform(transform, &mut rows, &mut targets)?);
    }
    Ok(Chain(mappings, learner.fit_within(&rows, &targets, &meter.remaining_time_budget()?)?))
}

impl<Y, M: Mapping, P: Predictor<Y>> Predictor<Y> for Chain<M, P> {
    fn predict(&self, row: &[f64]) -> Result<Y, Error> {
        self.1.predict(&self.0.apply(row)?)
    }
}

impl<M, P> Saved for Chain<M, P>
where
    M: Serialize + DeserializeOwned,
    P: Serialize + DeserializeOwned,
{
    const KIND: &'static str = "chain";
    const VERSION: u32 = 1;
}
