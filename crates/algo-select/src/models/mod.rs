//! Classifiers and regressors.
//!
//! A [`Learner`] holds hyperparameters. Fitting it gives a [`Predictor`], which for this crate's
//! learners is a [`Model`] that can be saved. Targets of type `usize` are classes and those of type
//! `f64` are values, so one learner may be both a classifier and a regressor.
//!
//! ```
//! use algo_select::models::{Learner, Predictor, RandomForest};
//!
//! let rows: Vec<Vec<f64>> = (0..40).map(|x| vec![f64::from(x)]).collect();
//! let classes: Vec<usize> = (0..40).map(|x| x / 20).collect();
//! let model = RandomForest::default().fit(&rows, &classes)?;
//! assert_eq!(model.predict(&[33.0])?, 1);
//! # Ok::<(), algo_select::Error>(())
//! ```
//!
//! | Learner | Classes | Values |
//! |---|---|---|
//! | [`RandomForest`], [`DecisionTree`], [`Knn`], [`LinearSvm`] | yes | yes |
//! | [`Mlp`] | yes | |
//! | [`Boosting`], [`Ridge`] | | yes |
//!
//! [`adapters`](crate::adapters) makes a learner of a linfa or smartcore estimator.
//!
//! Every learner treats NaN and infinity as missing values, and imputes the column's training
//! median. Data with one class, one value or no varying column gives a constant model. Trees
//! compare features as `f32`.

mod boosting;
mod decision_tree;
mod forest;
mod hyperplane;
mod knn;
mod learner;
mod linear;
mod mlp;
mod model;
mod training_set;

pub use boosting::Boosting;
pub use decision_tree::DecisionTree;
pub use forest::RandomForest;
pub use knn::Knn;
pub use learner::{Learner, Predictor};
pub use linear::{LinearSvm, Ridge};
pub use mlp::Mlp;
pub use model::Model;
pub(crate) use training_set::TrainingSet;

pub use crate::arrays::convert_to_rows;
pub use crate::target::Target;

/// Any of this crate's classifiers, or a [`Pipeline`](crate::transforms::Pipeline) around any
/// classifier. Use `Box<Classifier>` for lists of them.
pub type Classifier = dyn Learner<usize, Model = Model<usize>>;

/// Any of this crate's regressors, or a [`Pipeline`](crate::transforms::Pipeline) around any
/// regressor. Use `Box<Regressor>` for lists of them.
pub type Regressor = dyn Learner<f64, Model = Model<f64>>;
