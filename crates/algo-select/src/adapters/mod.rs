//! linfa and smartcore estimators as [`Learner`](crate::models::Learner)s.
//!
//! A linfa-trees tree as a selector:
//!
//! ```
//! use algo_select::adapters::from_linfa;
//! use algo_select::linfa_trees::DecisionTree;
//! use algo_select::selectors::Classification;
//! use algo_select::{Instance, Run, Scenario, evaluate};
//!
//! let mut scenario = Scenario::new("sorting", 200.0, ["insertion", "merge"], ["length"])?;
//! for length in (1..100).map(f64::from) {
//!     let runs = vec![Run::ok(length), Run::ok(50.5)];
//!     scenario.push(Instance::new(length.to_string(), vec![length], runs))?;
//! }
//! let tree = from_linfa(DecisionTree::params().max_depth(Some(3)));
//! let scores = evaluate(&Classification(tree), &scenario)?;
//! assert!(scores.gap_closed.unwrap().estimate > 0.99);
//! # Ok::<(), algo_select::Error>(())
//! ```
//!
//! A smartcore forest as a selector:
//!
//! ```
//! use algo_select::adapters::from_smartcore;
//! use algo_select::selectors::{Policy, Regression, Selector};
//! use algo_select::smartcore::ensemble::random_forest_regressor::RandomForestRegressor;
//! # use algo_select::{Instance, Run, Scenario};
//! # let mut scenario = Scenario::new("sorting", 200.0, ["insertion", "merge"], ["length"])?;
//! # for length in (1..100).map(f64::from) {
//! #     let runs = vec![Run::ok(length), Run::ok(50.5)];
//! #     scenario.push(Instance::new(length.to_string(), vec![length], runs))?;
//! # }
//!
//! let forest = from_smartcore(RandomForestRegressor::fit, Default::default());
//! let selector = Regression(forest).fit(&scenario)?;
//! assert_eq!((selector.best(&[4.0])?, selector.best(&[90.0])?), (0, 1));
//! # Ok::<(), algo_select::Error>(())
//! ```
//!
//! | Estimator | Adapter |
//! |---|---|
//! | linfa, with one class or value a row | [`from_linfa`] |
//! | linfa, with `bool` labels, such as linfa-svm's classifier | [`from_linfa_binary`] |
//! | linfa, with a matrix of targets, such as a multi-task elastic net | [`from_linfa_multi_target`] |
//! | smartcore's `Predictor`s | [`from_smartcore`] |
//! | the same with integer features: `MultinomialNB`, `CategoricalNB` | [`from_smartcore_counts`] |
//! | smartcore's `XGRegressor`, `SVR` and `MultiClassSVC` | [`from_smartcore_xgboost`], [`from_smartcore_svr`], [`from_smartcore_svc`] |
//! | any other library | [`Adapter::new`] |
//!
//! An estimator receives finite rows of one length, with missing values imputed and constant columns
//! removed. Data with one class, one value or no varying column gives a constant model instead. An
//! estimator's error is the `source()` of [`Error::Estimator`](crate::Error::Estimator), and its
//! panic becomes [`Error::Model`](crate::Error::Model).
//!
//! A fitted model is [`Saved`](crate::Saved) if its estimator is serializable, which needs that
//! library's `serde` feature: `cargo add smartcore --features serde`. The library defines the format.

mod adapter;
mod linfa;
mod smartcore;
mod smartcore_svc;

pub use self::adapter::{AdaptedModel, Adapter, Estimator};
pub use self::linfa::{
    Linfa, LinfaBinary, LinfaMultiTarget, from_linfa, from_linfa_binary, from_linfa_multi_target,
};
pub use self::smartcore::{
    Smartcore, SmartcoreCounts, from_smartcore, from_smartcore_counts, from_smartcore_svr,
    from_smartcore_xgboost,
};
pub use self::smartcore_svc::{SmartcoreSvc, from_smartcore_svc};
