//! The built-in learners and pipelines on edge cases, and their saved models.

use std::fmt::Debug;

use algo_select::models::{
    Boosting, Classifier, DecisionTree, Knn, Learner, LinearSvm, Mlp, Model, Predictor,
    RandomForest, Regressor, Ridge, Target,
};
use algo_select::statistics::{Split, k_fold};
use algo_select::transforms::{Mapping, Pipeline, Step, Transform};
use algo_select::validation::{cross_validate, cross_validate_k_best};
use algo_select::{Budget, Error, Saved, Seed};
use proptest::prelude::*;
use rand::RngExt;

use crate::sklearn::{read_classes, read_rows, read_values};

const STEPS: [Step; 6] = [
    Step::Impute,
    Step::LOCAL_OUTLIERS,
    Step::ISOLATION_FOREST,
    Step::KBest(3),
    Step::Scale,
    Step::Bins(5),
];

fn create_forest() -> RandomForest {
    RandomForest { trees: 5, ..RandomForest::default() }
}

fn create_classifiers() -> Vec<Box<Classifier>> {
    vec![
        Box::new(create_forest()),
        Box::new(DecisionTree::default()),
        Box::new(Knn::default()),
        Box::new(Mlp { epochs: 3, ..Mlp::default() }),
        Box::new(LinearSvm::default()),
        Box::new(Pipeline::new(STEPS, Knn::default())),
    ]
}

fn create_regressors() -> Vec<Box<Regressor>> {
    vec![
        Box::new(create_forest()),
        Box::new(DecisionTree::default()),
        Box::new(Knn::default()),
        Box::new(LinearSvm::default()),
        Box::new(Ridge::default()),
        Box::new(Boosting { trees: 5, ..Boosting::xgboost() }),
        Box::new(Pipeline::new(STEPS, Ridge::default())),
    ]
}

/// Fits, saves and reloads, and returns the predictions, which reloading must not change.
fn assert_round_trip<Y: Target + PartialEq + Debug>(
    learner: &dyn Learner<Y, Model = Model<Y>>,
    (rows, targets): (&[Vec<f64>], &[Y]),
    test: &[Vec<f64>],
) -> Vec<Y> {
    let model = learner.fit(rows, targets).unwrap();
    let loaded = Model::<Y>::from_saved_str(&model.to_saved_string().unwrap()).unwrap();
    assert_eq!(loaded.predict_all(test).unwrap(), model.predict_all(test).unwrap());
    assert!(matches!(loaded.predict(&vec![0.0; rows[0].len() + 1]), Err(Error::Length { .. })));
    assert!(rows[0].is_empty() || loaded.predict(&rows[0][1..]).is_err());
    loaded.predict_all(test).unwrap()
}

pub(crate) fn generate_edge_value() -> impl Strategy<Value = f64> + Clone {
    let special =
        [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e200, -f64::MAX, 1e-300, 0.0, -0.0, 1.0];
    prop_oneof![proptest::sample::select(special.to_vec()), -3.0..3.0]
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn arbitrary_rows_give_a_model_that_round_trips(
        (rows, test) in (0..7_usize).prop_flat_map(|column_count| {
            let rows = prop::collection::vec(prop::collection::vec(generate_edge_value(), column_count), 1..9);
            (rows.clone(), rows)
        }),
        class_count in 1..4_usize,
    ) {
        let labels: Vec<usize> = (0..rows.len()).map(|row| 7 + 3 * (row % class_count)).collect();
        let targets: Vec<f64> = labels.iter().map(|&label| label as f64 * 1e20).collect();
        for learner in create_classifiers() {
            let predicted = assert_round_trip(&*learner, (&rows, &labels), &test);
            prop_assert!(predicted.iter().all(|class| labels.contains(class)));
        }
        for learner in create_regressors() {
            prop_assert!(assert_round_trip(&*learner, (&rows, &targets), &test).iter().all(|y| y.is_finite()));
        }
    }
}

#[test]
fn invalid_data_and_hyperparameters_are_errors() {
    let (valid_rows, ragged) = ([vec![0.0], vec![1.0]], [vec![0.0], vec![]]);
    for learner in create_regressors() {
        assert!(matches!(learner.fit(&[], &[]), Err(Error::TooFew { .. })));
        assert!(matches!(learner.fit(&valid_rows, &[0.0]), Err(Error::Length { .. })));
        assert!(learner.fit(&ragged, &[0.0, 1.0]).unwrap_err().to_string().contains("row 1"));
        assert!(matches!(
            learner.fit(&valid_rows, &[0.0, f64::NAN]),
            Err(Error::Target { row: 1, .. })
        ));
    }
    let invalid_learners: [Box<Regressor>; 6] = [
        Box::new(RandomForest { trees: 0, ..create_forest() }),
        Box::new(RandomForest { features_per_split: Some(0), ..create_forest() }),
        Box::new(Knn { neighbours: 0 }),
        Box::new(Boosting { learning_rate: f64::NAN, ..Boosting::gradient() }),
        Box::new(LinearSvm { c: 0.0, ..LinearSvm::default() }),
        Box::new(Pipeline::new([Step::Bins(0)], Ridge::default())),
    ];
    for learner in invalid_learners {
        assert!(matches!(learner.fit(&valid_rows, &[0.0, 1.0]), Err(Error::Setting { .. })));
    }
    for split in
        [Split { train: vec![0], test: vec![2] }, Split { train: vec![0, 1], test: vec![1] }]
    {
        assert!(
            cross_validate(
                &create_forest(),
                &valid_rows,
                &[0.0, 1.0],
                &[split],
                &Budget::unlimited()
            )
            .is_err()
        );
    }
}

#[test]
fn exhausted_budget_stops_fit() {
    let (rows, labels, budget) =
        (read_rows("rows"), read_classes("classes"), Budget::unlimited().steps(2));
    let pipeline = Pipeline::new([Step::Scale], RandomForest::default());
    let learners: [Box<Classifier>; 4] = [
        Box::new(pipeline),
        Box::new(DecisionTree::default()),
        Box::new(Mlp::default()),
        Box::new(LinearSvm::default()),
    ];
    for learner in learners {
        assert!(matches!(learner.fit_within(&rows, &labels, &budget), Err(Error::Stopped(_))));
    }
}

#[test]
fn ridge_takes_constant_columns_and_fits_an_intercept() {
    let rows: Vec<Vec<f64>> = (0..50).map(|x| vec![4.0, f64::from(x)]).collect();
    let targets: Vec<f64> = rows.iter().map(|row| 100.0 + row[1]).collect();
    let model = Ridge { penalty: 1e-6 }.fit(&rows, &targets).unwrap();
    assert!((model.predict(&[4.0, 0.0]).unwrap() - 100.0).abs() < 1e-3);
}

#[test]
fn outliers_are_dropped_from_training_only() {
    let mut rows: Vec<Vec<f64>> = (0..60).map(|x| vec![f64::from(x)]).collect();
    let mut targets: Vec<f64> = (0..60).map(f64::from).collect();
    rows.push(vec![1000.0]);
    targets.push(-5000.0);
    for step in [Step::LOCAL_OUTLIERS, Step::ISOLATION_FOREST] {
        let model = Pipeline::new([step], Ridge { penalty: 0.0 }).fit(&rows, &targets).unwrap();
        assert!((model.predict(&[1000.0]).unwrap() - 1000.0).abs() < 1e-6);
    }
}

#[test]
fn binning_keeps_a_column_of_two_values() {
    let rows: Vec<Vec<f64>> = (0..31).map(|x| vec![f64::from(x % 2)]).collect();
    let bins = Step::Bins(15).fit(&rows, &[0.0; 31]).unwrap();
    assert_ne!(bins.apply(&[0.0]).unwrap(), bins.apply(&[1.0]).unwrap());
}

#[test]
fn feature_selection_in_a_pipeline_does_not_leak_test_rows() {
    let mut rng = Seed(0).rng();
    let rows: Vec<Vec<f64>> = (0..100).map(|_| (0..300).map(|_| rng.random()).collect()).collect();
    let labels: Vec<usize> = (0..100).map(|row| row % 2).collect();
    let (splits, budget) = (k_fold(100, 5, Seed(0)).unwrap(), Budget::unlimited());
    let pipeline = Pipeline::new([Step::KBest(1)], Knn { neighbours: 3 });
    let held_out_loss = cross_validate(&pipeline, &rows, &labels, &splits, &budget).unwrap().loss();
    let selection = Step::KBest(1).fit(&rows, &labels).unwrap();
    let rows: Vec<Vec<f64>> = rows.iter().map(|row| selection.apply(row).unwrap()).collect();
    let leaked_loss = cross_validate(&pipeline, &rows, &labels, &splits, &budget).unwrap().loss();
    assert!(held_out_loss > 0.4 && leaked_loss < 0.4, "{held_out_loss} against {leaked_loss}");
}

#[test]
fn range_error_names_the_parameter_and_its_value() {
    let learner = DecisionTree { min_leaf: 0, max_depth: None };
    let error = learner.fit(&[vec![0.0]], &[0.0]).unwrap_err();
    assert_eq!(error.to_string(), "`min_leaf` must be in 1..=100000, got 0");
}

#[test]
fn network_error_is_the_source() {
    let learner = Mlp { hidden: vec![0], ..Mlp::default() };
    let error = learner.fit(&[vec![0.0], vec![1.0]], &[0, 1]).unwrap_err();
    assert!(std::error::Error::source(&error).unwrap().is::<neuro_evo::Error>());
}

#[test]
fn shared_feature_ranking_matches_separate_pipelines() {
    let (mut rows, targets) = (read_rows("rows"), read_values("values"));
    rows.iter_mut().step_by(7).for_each(|row| row[0] = f64::NAN);
    let (splits, budget) = (k_fold(rows.len(), 3, Seed(0)).unwrap(), Budget::unlimited());
    let (learners, counts) = ([1, 7].map(|neighbours| Knn { neighbours }), [1, 3, 99]);
    let actual = cross_validate_k_best(&learners, &counts, &rows, &targets, &splits, &budget);
    let expected = learners.map(|learner| {
        counts.map(|count| {
            let pipeline = Pipeline::new([Step::KBest(count)], learner);
            cross_validate(&pipeline, &rows, &targets, &splits, &budget).unwrap()
        })
    });
    assert_eq!(actual.unwrap(), expected);
}

#[test]
fn version_1_step_names_are_read_and_written() {
    let imputer = r#""imputer":{"medians":[0.0,0.0]}"#;
    let text = format!(
        r#"{{"steps":[{{{imputer},"action":"Nothing"}},{{{imputer},"action":{{"Keep":[1,0]}}}}],{imputer},"body":{{"Plane":{{"intercept":1.0,"weights":[2.0,0.0]}}}}}}"#
    );
    let model: Model<f64> = serde_json::from_str(&text).unwrap();
    assert_eq!(model.predict(&[5.0, 3.0]).unwrap(), 7.0);
    assert_eq!(serde_json::to_string(&model).unwrap(), text);
    assert!(serde_json::from_str::<Model<f64>>(&text.replace("[2.0,0.0]", "[2.0]")).is_err());
}
