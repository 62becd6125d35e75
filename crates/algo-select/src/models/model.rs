//! The fitted form of the built-in learners. The serialized names are those of format version 1.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use experiment_kit::saved::Saved;
use experiment_kit::statistics::find_argmax;
use neuro_evo::Network;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::hyperplane::Hyperplane;
use super::learner::Predictor;
use super::training_set::{TrainingSet, aggregate_targets};
use crate::Error;
use crate::imputer::Imputer;
use crate::nearest::find_nearest;
use crate::preprocessing::{FittedStep, Mapping};
use crate::target::Target;
use crate::tree::{Tree, convert_to_f32};

/// The result of fitting any of this crate's learners, or a
/// [`Pipeline`](crate::transforms::Pipeline). It is saved through [`Saved`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Model<Y> {
    // Validating here also covers a model inside a user's own serializable type.
    #[serde(deserialize_with = "deserialize_stages")]
    stages: Stages,
    #[serde(skip)]
    target: PhantomData<Y>,
}

/// The stages that a row passes through, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stages {
    steps: Vec<FittedStep>,
    imputer: Imputer,
    #[serde(rename = "body")]
    estimator: Estimator,
}

fn deserialize_stages<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Stages, D::Error> {
    let stages = Stages::deserialize(deserializer)?;
    if !stages.steps.iter().all(FittedStep::is_valid) {
        Err(D::Error::custom("the `action` of a step does not match the columns of its `imputer`"))
    } else if !stages.estimator.is_valid(stages.imputer.count_columns()) {
        Err(D::Error::custom("`body` has inconsistent lengths or an index out of range"))
    } else {
        Ok(stages)
    }
}

/// Classes are stored as integral floats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Estimator {
    Constant(f64),
    /// Predicts the mode or the mean of the trees.
    Forest(Vec<Tree>),
    Boosted {
        #[serde(rename = "base")]
        base_value: f64,
        #[serde(rename = "rate")]
        learning_rate: f64,
        trees: Vec<Tree>,
    },
    #[serde(rename = "Neighbours")]
    Knn {
        #[serde(rename = "count")]
        neighbour_count: usize,
        rows: Vec<Vec<f64>>,
        targets: Vec<f64>,
    },
    #[serde(rename = "Plane")]
    Linear(Hyperplane),
    /// Predicts the class whose hyperplane has the largest value.
    #[serde(rename = "Planes")]
    OneVsRest {
        classes: Vec<f64>,
        #[serde(rename = "planes")]
        hyperplanes: Vec<Hyperplane>,
    },
    Network {
        classes: Vec<f64>,
        network: Network,
    },
    #[serde(skip_deserializing)]
    Erased(ErasedModel),
}

/// A pipeline's final model, when that is not a [`Model`].
pub(super) struct ErasedModel(AssertUnwindSafe<Arc<PredictFn>>);

type PredictFn = dyn Fn(&[f64]) -> Result<f64, Error> + Send + Sync;

impl Clone for ErasedModel {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl fmt::Debug for ErasedModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ErasedModel").finish_non_exhaustive()
    }
}

impl PartialEq for ErasedModel {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Serialize for ErasedModel {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom(
            "`Pipeline::new` erased the type of an external model; use `Pipeline::typed` to save it",
        ))
    }
}

impl<Y: Target> Model<Y> {
    /// Validates and imputes the data. Calls `fit_estimator` only if a column varies and there are
    /// at least two distinct targets.
    pub(super) fn fit_with(
        rows: &[Vec<f64>],
        targets: &[Y],
        fit_estimator: &dyn Fn(&TrainingSet) -> Result<Estimator, Error>,
    ) -> Result<Self, Error> {
        let data = TrainingSet::new(rows, targets)?;
        let estimator = match data.find_constant_prediction() {
            Some(prediction) => Estimator::Constant(prediction),
            None => fit_estimator(&data)?,
        };
        Ok(Self::from_estimator(data.imputer, estimator))
    }

    fn from_estimator(imputer: Imputer, estimator: Estimator) -> Self {
        Self { stages: Stages { steps: Vec::new(), imputer, estimator }, target: PhantomData }
    }

    /// The model that applies `steps` and then `model`. If `model` is itself a `Model`, the result
    /// is flat and can be saved.
    pub(crate) fn from_steps(steps: Vec<FittedStep>, model: impl Predictor<Y> + 'static) -> Self {
        let mut model = Some(model);
        let built_in = (&mut model as &mut dyn Any).downcast_mut().and_then(Option::<Self>::take);
        let mut combined = built_in.unwrap_or_else(|| {
            let model = model.expect("only a successful downcast takes the model");
            let predict = Arc::new(move |row: &[f64]| model.predict(row).map(Y::to_f64));
            let estimator = Estimator::Erased(ErasedModel(AssertUnwindSafe(predict)));
            Self::from_estimator(Imputer::default(), estimator)
        });
        combined.stages.steps = steps.into_iter().chain(combined.stages.steps).collect();
        combined
    }

    /// The fitted steps of its pipeline, in order.
    #[must_use]
    pub fn steps(&self) -> &[FittedStep] {
        &self.stages.steps
    }
}

impl Estimator {
    fn predict_row(&self, row: &[f64], imputer: &Imputer, is_class: bool) -> Result<f64, Error> {
        let impute_row = || imputer.impute_row(row);
        Ok(match self {
            Self::Erased(model) => (model.0.0)(row)?,
            Self::Constant(value) => impute_row().and(Ok(*value))?,
            Self::Forest(trees) => {
                let row = convert_to_f32(&impute_row()?);
                aggregate_targets(trees.iter().map(|tree| tree.predict(&row)).collect(), is_class)
            }
            Self::Boosted { base_value, learning_rate, trees } => {
                let row = convert_to_f32(&impute_row()?);
                base_value + learning_rate * trees.iter().map(|t| t.predict(&row)).sum::<f64>()
            }
            Self::Knn { neighbour_count, rows, targets } => {
                let nearest = find_nearest(rows, &impute_row()?, *neighbour_count, None);
                aggregate_targets(nearest.iter().map(|&(row, _)| targets[row]).collect(), is_class)
            }
            Self::Linear(hyperplane) => hyperplane.evaluate_row(&impute_row()?),
            Self::OneVsRest { classes, hyperplanes } => {
                let row = impute_row()?;
                classes[find_argmax(hyperplanes.iter().map(|h| h.evaluate_row(&row))).unwrap_or(0)]
            }
            Self::Network { classes, network } => {
                let scores = network.predict_row(&impute_row()?)?;
                classes[find_argmax(scores.into_iter().map(f64::from)).unwrap_or(0)]
            }
        })
    }

    fn is_valid(&self, column_count: usize) -> bool {
        let has_all_weights = |hyperplane: &Hyperplane| hyperplane.weights.len() == column_count;
        match self {
            Self::Constant(_) | Self::Erased(_) => true,
            Self::Forest(trees) | Self::Boosted { trees, .. } => {
                Tree::is_valid_forest(trees, column_count)
            }
            Self::Knn { neighbour_count, rows, targets } => {
                *neighbour_count > 0
                    && rows.len() == targets.len()
                    && rows.iter().all(|row| row.len() == column_count)
            }
            Self::Linear(hyperplane) => has_all_weights(hyperplane),
            Self::OneVsRest { classes, hyperplanes } => {
                !classes.is_empty()
                    && classes.len() == hyperplanes.len()
                    && hyperplanes.iter().all(has_all_weights)
            }
            Self::Network { classes, network } => classes.len() == network.outputs(),
        }
    }
}

impl<Y: Target> Predictor<Y> for Model<Y> {
    fn predict(&self, row: &[f64]) -> Result<Y, Error> {
        let Stages { steps, imputer, estimator } = &self.stages;
        estimator.predict_row(&steps.apply(row)?, imputer, Y::IS_CLASS).map(Y::from_f64)
    }
}

impl<Y: Target> Saved for Model<Y> {
    const KIND: &'static str = if Y::IS_CLASS { "classifier" } else { "regressor" };
    const VERSION: u32 = 1;
}
