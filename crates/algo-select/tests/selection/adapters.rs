//! Each adapter gives the predictions of a direct call to its library.

use std::error::Error as _;

use algo_select::adapters::*;
use algo_select::linfa::Dataset;
use algo_select::linfa::traits::{Fit, Predict};
use algo_select::models::{Learner, Predictor, Target};
use algo_select::ndarray::{Array1, Array2};
use algo_select::smartcore::error::Failed;
use algo_select::smartcore::linalg::basic::matrix::DenseMatrix;
use algo_select::{Budget, Error, Saved, linfa_trees, smartcore};
use linfa_bayes::GaussianNb;
use linfa_elasticnet::{ElasticNet, ElasticNetError, MultiTaskElasticNet};
use linfa_svm::Svm;
use serde::{Deserialize, Serialize};

use crate::sklearn::{read_classes, read_rows, read_values};

fn fit_predict<Y: Target>(learner: impl Learner<Y>, targets: &[Y]) -> Vec<Y> {
    learner.fit(&read_rows("rows"), targets).unwrap().predict_all(&read_rows("test_rows")).unwrap()
}

fn read_array(name: &str) -> Array2<f64> {
    let rows = read_rows(name);
    Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
}

fn read_matrix(name: &str) -> DenseMatrix<f64> {
    DenseMatrix::from_2d_vec(&read_rows(name)).unwrap()
}

#[track_caller]
fn assert_close(actual: &[f64], expected: &[f64]) {
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in actual.iter().zip(expected) {
        assert!((actual - expected).abs() < 1e-6, "{actual}, expected {expected}");
    }
}

fn compute_accuracy(predicted: &[usize]) -> f64 {
    let pairs = predicted.iter().zip(read_classes("test_classes"));
    pairs.filter(|&(&actual, expected)| actual == expected).count() as f64 / predicted.len() as f64
}

#[test]
fn linfa_classifiers_match_direct_calls() {
    let (classes, test) = (read_classes("classes"), read_array("test_rows"));
    let dataset = Dataset::new(read_array("rows"), Array1::from(classes.clone()));
    let expected: Array1<usize> =
        Predict::predict(&GaussianNb::params().fit(&dataset).unwrap(), &test);
    assert_eq!(fit_predict(from_linfa(GaussianNb::params()), &classes), expected.to_vec());

    // linfa-trees breaks ties in `HashMap` order, so two fits may differ.
    let tree = from_linfa(linfa_trees::DecisionTree::params().max_depth(Some(4)));
    assert!(compute_accuracy(&fit_predict(tree, &classes)) > 0.6);

    let svm = || Svm::<f64, bool>::params().linear_kernel();
    assert!(compute_accuracy(&fit_predict(from_linfa_binary(svm()), &classes)) > 0.6);
    let binary = Vec::from_iter(classes.iter().map(|&class| if class > 0 { 7 } else { 3 }));
    let dataset = Dataset::new(
        read_array("rows"),
        classes.iter().map(|&class| class > 0).collect::<Array1<_>>(),
    );
    let expected: Array1<bool> = Predict::predict(&svm().fit(&dataset).unwrap(), &test);
    let actual = fit_predict(from_linfa_binary(svm()), &binary);
    assert!(actual.into_iter().eq(expected.iter().map(|&label| if label { 7 } else { 3 })));
}

#[test]
fn linfa_regressors_match_direct_calls() {
    let (targets, test) = (read_values("values"), read_array("test_rows"));
    let dataset = Dataset::new(read_array("rows"), Array1::from(targets.clone()));
    let net = || ElasticNet::params().penalty(0.1).tolerance(1e-12);
    let expected: Array1<f64> = Predict::predict(&net().fit(&dataset).unwrap(), &test);
    assert_close(&fit_predict(from_linfa(net()), &targets), &expected.to_vec());
    // With one task, the multi-task penalty is the ordinary one.
    let multi_task = MultiTaskElasticNet::params().penalty(0.1).tolerance(1e-12);
    assert_close(&fit_predict(from_linfa_multi_target(multi_task), &targets), &expected.to_vec());

    let svm = || Svm::<f64, f64>::params().c_svr(1.0, None).linear_kernel();
    let expected: Array1<f64> = Predict::predict(&svm().fit(&dataset).unwrap(), &test);
    assert_close(&fit_predict(from_linfa(svm()), &targets), &expected.to_vec());
}

/// Compares an adapter with `$estimator::fit` and `predict`, both with default parameters.
macro_rules! assert_smartcore_matches {
    ($targets:expr, $($estimator:ident)::+) => {{
        let fitted = smartcore::$($estimator)::+::fit(&read_matrix("rows"), &$targets, Default::default());
        let expected = fitted.unwrap().predict(&read_matrix("test_rows")).unwrap();
        let learner = from_smartcore(smartcore::$($estimator)::+::fit, Default::default());
        let [actual, expected] = [fit_predict(learner, &$targets), expected]
            .map(|values| Vec::from_iter(values.into_iter().map(|value| value as f64)));
        assert_close(&actual, &expected);
    }};
}

#[test]
fn smartcore_predictors_match_direct_calls() {
    let (classes, values) = (read_classes("classes"), read_values("values"));
    assert_smartcore_matches!(classes, ensemble::random_forest_classifier::RandomForestClassifier);
    assert_smartcore_matches!(classes, linear::logistic_regression::LogisticRegression);
    assert_smartcore_matches!(classes, naive_bayes::gaussian::GaussianNB);
    assert_smartcore_matches!(values, neighbors::knn_regressor::KNNRegressor);
    assert_smartcore_matches!(values, linear::ridge_regression::RidgeRegression);
}

#[test]
fn smartcore_borrowing_estimators_match_direct_calls() {
    use smartcore::svm::Kernels;
    use smartcore::svm::svc::{MultiClassSVC, SVCParameters};
    use smartcore::svm::svr::{SVR, SVRParameters};
    use smartcore::xgboost::{XGRegressor, XGRegressorParameters};

    let (train, test) = (read_matrix("rows"), read_matrix("test_rows"));
    let (classes, values) = (read_classes("classes"), read_values("values"));
    let params = XGRegressorParameters::default().with_n_estimators(5);
    let expected = XGRegressor::fit(&train, &values, params.clone()).unwrap().predict(&test);
    assert_close(&fit_predict(from_smartcore_xgboost(params), &values), &expected.unwrap());

    let params = SVRParameters::default().with_kernel(Kernels::linear());
    let expected = SVR::fit(&train, &values, &params).unwrap().predict(&test).unwrap();
    assert_close(&fit_predict(from_smartcore_svr(params), &values), &expected);

    let create_params =
        || SVCParameters::default().with_kernel(Kernels::linear()).with_seed(Some(1));
    let params = create_params();
    let expected = MultiClassSVC::fit(&train, &classes, &params).unwrap().predict(&test).unwrap();
    let actual = fit_predict(from_smartcore_svc(create_params), &classes);
    assert!(actual.into_iter().map(|class| class as f64).eq(expected));
    let without_kernel =
        from_smartcore_svc(SVCParameters::default).fit(&read_rows("rows"), &classes);
    assert!(without_kernel.unwrap_err().source().unwrap().is::<Failed>());
}

#[test]
fn count_features_are_validated() {
    use smartcore::naive_bayes::multinomial::MultinomialNB;

    let rows = [[9.0, 1.0], [8.0, 0.0], [0.0, 7.0], [2.0, 9.0]].map(Vec::from);
    let learner = from_smartcore_counts(MultinomialNB::fit, Default::default());
    let model = learner.fit(&rows, &[4, 4, 6, 6]).unwrap();
    assert_eq!(model.predict_all(&rows).unwrap(), [4, 4, 6, 6]);
    assert!(matches!(model.predict(&[-1.0, 0.0]), Err(Error::Setting { value: -1.0, .. })));
}

#[test]
fn estimator_receives_only_valid_input() {
    // smartcore's ridge rejects constant columns, and NaN would poison its weights.
    let ridge = from_smartcore(
        smartcore::linear::ridge_regression::RidgeRegression::fit,
        Default::default(),
    );
    let mut rows: Vec<Vec<f64>> = (0..41).map(|x| vec![7.0, f64::from(x)]).collect();
    let targets: Vec<f64> = (0..41).map(f64::from).collect();
    rows[20][1] = f64::NAN;
    let model = ridge.fit(&rows, &targets).unwrap();
    assert_eq!(model.kept_columns(), [1]);
    assert_close(&[model.predict(&[0.0, f64::INFINITY]).unwrap()], &[20.0]);
    assert!(matches!(model.predict(&[0.0]), Err(Error::Length { .. })));
    assert!(model.predict_all(&[]).unwrap().is_empty());

    let constant = ridge.fit(&rows, &[3.0; 41]).unwrap();
    assert!(constant.estimator().is_none() && constant.predict(&rows[0]).unwrap() == 3.0);
    assert!(matches!(ridge.fit(&[], &[]), Err(Error::TooFew { .. })));
    let stopped = ridge.fit_within(&rows, &targets, &Budget::unlimited().steps(0));
    assert!(matches!(stopped, Err(Error::Stopped(_))));
}

#[test]
fn library_error_is_the_source() {
    let learner = from_linfa(ElasticNet::params().penalty(-1.0));
    let error = learner.fit(&read_rows("rows"), &read_values("values")).unwrap_err();
    assert!(error.source().unwrap().is::<ElasticNetError>(), "{error}");
}

/// Predicts the reciprocal of the first feature, and panics on a negative one.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Reciprocal;

impl smartcore::api::Predictor<DenseMatrix<f64>, Vec<f64>> for Reciprocal {
    fn predict(&self, matrix: &DenseMatrix<f64>) -> Result<Vec<f64>, Failed> {
        assert!(matrix.iter().all(|&value| value >= 0.0), "negative feature");
        Ok(matrix.iter().map(|value| value.recip()).collect())
    }
}

#[test]
fn serializable_estimator_is_saved_and_its_faults_are_errors() {
    let learner = from_smartcore(|_, _, ()| Ok(Reciprocal), ());
    let text =
        learner.fit(&[vec![1.0], vec![2.0]], &[1.0, 0.5]).unwrap().to_saved_string().unwrap();
    let model = AdaptedModel::<Smartcore<Reciprocal>>::from_saved_str(&text).unwrap();
    let predict_value =
        |x: f64| Predictor::<f64>::predict(&model, &[x]).map_err(|error| error.to_string());
    assert_eq!(predict_value(4.0), Ok(0.25));
    assert!(predict_value(0.0).unwrap_err().ends_with("the prediction for row 0 is inf"));
    assert!(predict_value(-1.0).unwrap_err().ends_with("the estimator panicked: negative feature"));
}
