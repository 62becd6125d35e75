//! Each model and transform against scikit-learn, whose results `benches/peers/selection_fixture.py` records.

use std::sync::LazyLock;

use algo_select::models::{
    Boosting, DecisionTree, Knn, Learner, LinearSvm, Mlp, Predictor, RandomForest, Ridge, Target,
};
use algo_select::statistics::{Split, pearson, rmse};
use algo_select::transforms::{
    Mapping, Pipeline, Step, Transform, isolation_scores, local_outlier_factors, mutual_information,
};
use algo_select::validation::{Tuned, cross_validate, grid_search};
use algo_select::{Budget, Seed};
use serde_json::Value;

static FIXTURE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("sklearn.json")).unwrap());

pub(crate) fn read_rows(name: &str) -> Vec<Vec<f64>> {
    serde_json::from_value(FIXTURE[name].clone()).unwrap()
}

pub(crate) fn read_values(name: &str) -> Vec<f64> {
    serde_json::from_value(FIXTURE[name].clone()).unwrap()
}

pub(crate) fn read_classes(name: &str) -> Vec<usize> {
    read_values(name).into_iter().map(|class| class as usize).collect()
}

#[track_caller]
fn assert_near(actual: &[f64], name: &str, tolerance: f64) {
    let expected = read_values(name);
    assert_eq!(actual.len(), expected.len());
    for (index, (a, b)) in actual.iter().zip(expected).enumerate() {
        assert!((a - b).abs() <= tolerance, "{name}[{index}]: {a}, expected {b}");
    }
}

fn fit_predict<Y: Target>(learner: impl Learner<Y>, targets: &[Y]) -> Vec<Y> {
    learner.fit(&read_rows("rows"), targets).unwrap().predict_all(&read_rows("test_rows")).unwrap()
}

fn create_splits() -> Vec<Split> {
    let split = |fold| {
        let (test, train) = (0..read_rows("rows").len()).partition(|row| row % 5 == fold);
        Split { train, test }
    };
    (0..5).map(split).collect()
}

#[test]
fn deterministic_classifiers_give_the_same_classes() {
    let labels = read_classes("classes");
    assert_eq!(fit_predict(Knn::default(), &labels), read_classes("knn_classes"));
    assert_eq!(fit_predict(LinearSvm::default(), &labels), read_classes("svm_classes"));
    let binary_labels: Vec<usize> = labels.iter().map(|&class| class.min(1)).collect();
    let tree = DecisionTree { max_depth: Some(3), min_leaf: 8 };
    assert_eq!(fit_predict(tree, &binary_labels), read_classes("tree_two_classes"));
}

#[test]
fn deterministic_regressors_give_the_same_values() {
    let targets = read_values("values");
    assert_near(&fit_predict(Knn::default(), &targets), "knn_values", 1e-6);
    assert_near(&fit_predict(Ridge::default(), &targets), "ridge", 1e-6);
    assert_near(
        &fit_predict(DecisionTree { max_depth: Some(3), min_leaf: 5 }, &targets),
        "tree_values",
        1e-5,
    );
    assert_near(
        &fit_predict(Boosting { max_depth: 1, ..Boosting::gradient() }, &targets),
        "stumps",
        1e-5,
    );
    assert_near(
        &fit_predict(LinearSvm { passes: 50_000, ..LinearSvm::default() }, &targets),
        "svm_values",
        0.01,
    );
}

#[test]
fn randomised_classifiers_are_as_accurate() {
    let (labels, test_targets) = (read_classes("classes"), read_classes("test_classes"));
    let count_correct =
        |predicted: &[usize]| predicted.iter().zip(&test_targets).filter(|(a, b)| a == b).count();
    for (actual, name) in [
        (fit_predict(DecisionTree::default(), &labels), "tree_classes"),
        (fit_predict(RandomForest::default(), &labels), "forest_classes"),
        (fit_predict(Mlp::default(), &labels), "mlp_classes"),
    ] {
        let (actual, expected) = (count_correct(&actual), count_correct(&read_classes(name)));
        assert!(actual + 4 >= expected, "{name}: {actual} correct, expected {expected}");
    }
}

#[test]
fn randomised_regressors_are_as_accurate() {
    let (targets, test_targets) = (read_values("values"), read_values("test_values"));
    for (actual, name, max_ratio) in [
        (fit_predict(RandomForest::default(), &targets), "forest_values", 1.1),
        (fit_predict(Boosting::gradient(), &targets), "boosting", 1.05),
        // scikit-learn has no XGBoost, whose deeper trees fit more of the noise.
        (fit_predict(Boosting::xgboost(), &targets), "boosting", 1.5),
    ] {
        let (actual, expected) = (
            rmse(&actual, &test_targets).unwrap(),
            rmse(&read_values(name), &test_targets).unwrap(),
        );
        assert!(actual < max_ratio * expected, "{name}: {actual}, expected {expected}");
    }
}

#[test]
fn xgboost_shrinks_each_leaf_by_its_penalty() {
    let stump = Boosting { trees: 1, max_depth: 1, ..Boosting::xgboost() };
    let model = stump.fit(&[0.0, 1.0, 2.0, 3.0].map(|x| vec![x]), &[0.0, 0.0, 6.0, 6.0]).unwrap();
    // The mean, plus the rate times two errors of 3 over two rows and λ.
    assert!((model.predict(&[3.0]).unwrap() - (3.0 + 0.3 * 6.0 / 3.0)).abs() < 1e-6);
}

#[test]
fn transforms_match() {
    let (train, test, targets) = (read_rows("rows"), read_rows("test_rows"), read_values("values"));
    let apply = |step: Step, train: &[Vec<f64>], test: &[Vec<f64>]| -> Vec<f64> {
        let fitted = step.fit(train, &targets).unwrap();
        test.iter().flat_map(|row| fitted.apply(row).unwrap()).collect()
    };
    assert_near(&apply(Step::Scale, &train, &test[..5]), "scaled", 1e-6);
    assert_near(&apply(Step::Bins(15), &train, &test), "bins", 0.0);
    let mask_value = |value: f64| if value > 1.2 { f64::NAN } else { value };
    let incomplete_rows: Vec<_> =
        train.iter().map(|row| vec![mask_value(row[0]), mask_value(row[2])]).collect();
    assert_near(&apply(Step::Impute, &incomplete_rows, &[vec![f64::NAN; 2]]), "medians", 1e-6);
}

#[test]
fn feature_and_outlier_scores_match() {
    let train = read_rows("rows");
    assert_near(
        &mutual_information(&train, &read_classes("classes")).unwrap(),
        "class_information",
        1e-3,
    );
    assert_near(
        &mutual_information(&train, &read_values("values")).unwrap(),
        "value_information",
        1e-3,
    );
    assert_near(&local_outlier_factors(&train, 20).unwrap(), "outlier_factors", 1e-6);
    let isolation = isolation_scores(&train, 1000, Seed(0)).unwrap();
    assert_near(&isolation, "isolation", 0.025);
    assert!(pearson(&isolation, &read_values("isolation")).unwrap() > 0.98);
}

#[test]
fn cross_validation_metrics_match() {
    let (train, budget) = (read_rows("rows"), Budget::unlimited());
    let pipeline = Pipeline::new([Step::KBest(2), Step::Scale], Knn::default());
    let held_out =
        cross_validate(&pipeline, &train, &read_classes("classes"), &create_splits(), &budget)
            .unwrap();
    let matrix = held_out.confusion().unwrap();
    assert_eq!(matrix.rows().concat(), read_classes("confusion"));
    assert_near(&[matrix.accuracy()], "accuracy", 1e-6);
    assert_near(&[1.0 - held_out.loss()], "accuracy", 1e-6);
    assert_near(&[0, 1, 2].map(|class| matrix.precision(class).unwrap()), "precision", 1e-6);
    assert_near(&[0, 1, 2].map(|class| matrix.recall(class).unwrap()), "recall", 1e-6);

    let targets = read_values("values");
    let held_out =
        cross_validate(&Ridge::default(), &train, &targets, &create_splits(), &budget).unwrap();
    assert_near(&[held_out.rmse().unwrap()], "rmse", 1e-6);
    assert_near(&[held_out.pearson().unwrap()], "pearson", 1e-6);

    let grid = [1, 4, 40].map(|neighbours| Knn { neighbours });
    let search = grid_search(&grid, &train, &targets, &create_splits(), &budget).unwrap();
    assert_near(&search.losses, "grid", 1e-6);
    assert_eq!(search.best, 1);
    assert_eq!(fit_predict(Tuned::new(grid), &targets), fit_predict(grid[1], &targets));
}
