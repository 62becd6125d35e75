//! Learners from other crates in selectors and pipelines, and ndarray and linfa data.

use algo_select::linfa::Dataset;
use algo_select::models::{Classifier, Knn, Learner, Model, Predictor, Ridge, Target};
use algo_select::ndarray::{Array1, Array2, Axis, ShapeBuilder, Slice, array};
use algo_select::selectors::{
    AnySelector, Classification, FittedSelector, Policy, Regression, Selector, TrainedSelector,
};
use algo_select::transforms::{Chain, Pipeline, Step};
use algo_select::{Budget, Error, Run, RunTimeForest, Saved, Scenario, evaluate};
use serde::{Deserialize, Serialize};

use crate::sklearn::{read_classes, read_rows, read_values};

/// One-nearest-neighbour on the first feature.
struct Lookup;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct LookupModel<Y>(Vec<(f64, Y)>);

impl<Y: Target> Learner<Y> for Lookup {
    type Model = LookupModel<Y>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        _: &Budget,
    ) -> Result<Self::Model, Error> {
        Ok(LookupModel(rows.iter().map(|row| row[0]).zip(targets.iter().copied()).collect()))
    }
}

impl<Y: Target> Predictor<Y> for LookupModel<Y> {
    fn predict(&self, row: &[f64]) -> Result<Y, Error> {
        let get_distance = |x: f64| (x - row[0]).abs();
        Ok(self.0.iter().min_by(|a, b| get_distance(a.0).total_cmp(&get_distance(b.0))).unwrap().1)
    }
}

/// Its model is neither serializable nor `Clone`, and borrows the prediction.
struct Constant<'a, Y>(&'a Y);

impl<Y: Target> Learner<Y> for Constant<'_, Y> {
    type Model = Self;

    fn fit_within(&self, _: &[Vec<f64>], _: &[Y], _: &Budget) -> Result<Self, Error> {
        Ok(Self(self.0))
    }
}

impl<Y: Target> Predictor<Y> for Constant<'_, Y> {
    fn predict(&self, _: &[f64]) -> Result<Y, Error> {
        Ok(*self.0)
    }
}

/// Solver 0 is the fastest up to size 30, and solver 1 above.
fn create_scenario() -> Scenario {
    let sizes = Array2::from_shape_fn((60, 1), |(row, _)| row as f64 + 1.0);
    let times = Array2::from_shape_fn((60, 2), |(row, solver)| [sizes[(row, 0)], 30.5][solver]);
    let mut scenario = Scenario::new("sizes", 100.0, ["small", "large"], ["size"]).unwrap();
    scenario.push_arrays(sizes.view(), times.view()).unwrap();
    scenario
}

fn reload<T: Saved>(value: &T) -> T {
    T::from_saved_str(&value.to_saved_string().unwrap()).unwrap()
}

#[test]
fn serializable_external_model_gives_a_saveable_selector() {
    let scenario = create_scenario();
    let pipeline = || Pipeline::typed([Step::KBest(1), Step::Scale], Lookup);
    let classifier = Classification(Lookup).fit(&scenario).unwrap();
    let text = classifier.to_saved_string().unwrap();
    assert_eq!(FittedSelector::<LookupModel<usize>>::from_saved_str(&text).unwrap(), classifier);
    assert!(TrainedSelector::from_saved_str(&text).is_err());
    let selectors: [&dyn Policy; 4] = [
        &classifier,
        &reload(&Regression(Lookup).fit(&scenario).unwrap()),
        &reload(&Classification(pipeline()).fit(&scenario).unwrap()),
        &reload(&Regression(pipeline()).fit(&scenario).unwrap()),
    ];
    for selector in selectors {
        assert_eq!(selector.best_array(array![[30.0], [31.0]].view()).unwrap(), array![0, 1]);
    }
}

#[test]
fn unserializable_external_model_is_evaluated() {
    let (scenario, solver) = (create_scenario(), 1);
    assert_eq!(evaluate(&Classification(Constant(&solver)), &scenario).unwrap().par10, 30.5);
    let pipeline = Pipeline::new([Step::Scale], Constant(&1));
    assert_eq!(evaluate(&Classification(pipeline), &scenario).unwrap().par10, 30.5);
    let tied = evaluate(&Regression(Constant(&1.0)), &scenario).unwrap();
    assert!(tied.outcomes.iter().all(|outcome| outcome.choice == 0));
}

#[test]
fn invalid_external_prediction_is_an_error() {
    let error = evaluate(&Classification(Constant(&2)), &create_scenario()).unwrap_err();
    assert!(error.to_string().ends_with("the solver index must be in 0..2, got 2"), "{error}");
    let error = evaluate(&Regression(Constant(&f64::NAN)), &create_scenario()).unwrap_err();
    assert!(error.to_string().ends_with(r#"the predicted cost of "small" is NaN"#), "{error}");
}

#[test]
fn pipeline_typed_pipeline_and_chain_agree() {
    let (rows, classes, test) =
        (read_rows("rows"), read_classes("classes"), read_rows("test_rows"));
    let steps @ [first, second] = [Step::LOCAL_OUTLIERS, Step::Bins(9)];
    let chain = Chain(first, Chain(second, Lookup)).fit(&rows, &classes).unwrap();
    let expected = reload(&chain).predict_all(&test).unwrap();
    let typed = Pipeline::typed(steps, Lookup).fit(&rows, &classes).unwrap();
    assert_eq!(reload(&typed).predict_all(&test).unwrap(), expected);

    let learner: Box<Classifier> =
        Box::new(Pipeline::new([first], Pipeline::new([second], Lookup)));
    let erased = learner.fit(&rows, &classes).unwrap();
    assert_eq!((erased.steps().len(), erased.predict_all(&test).unwrap()), (2, expected));
    assert!(erased.to_saved_string().unwrap_err().to_string().contains("Pipeline::typed"));
}

#[test]
fn built_in_models_keep_their_concrete_types() {
    let pipeline = Pipeline::new([Step::Scale], Knn::default());
    let _: Model<f64> = pipeline.fit(&[vec![0.0]], &[0.0]).unwrap();
    let selectors: [Box<AnySelector>; 2] =
        [Box::new(Classification(pipeline)), Box::new(Regression(Ridge::default()))];
    for selector in selectors {
        let text = selector.fit(&create_scenario()).unwrap().to_saved_string().unwrap();
        assert_eq!(TrainedSelector::from_saved_str(&text).unwrap().best(&[60.0]).unwrap(), 1);
    }
}

#[test]
fn views_of_any_layout_and_datasets_match_rows() {
    let (rows, targets) = (read_rows("rows"), read_values("values"));
    let expected = Ridge::default().fit(&rows, &targets).unwrap();
    // Column-major, with a filler column between each two features.
    let padded = Array2::from_shape_fn((rows.len(), 10).f(), |(row, column)| {
        if column % 2 == 0 { rows[row][column / 2] } else { -1.0 }
    });
    let (records, targets) =
        (padded.slice_axis(Axis(1), Slice::new(0, None, 2)), Array1::from(targets));
    assert_eq!(Ridge::default().fit_array(records, targets.view()).unwrap(), expected);
    let predicted = Array1::from(expected.predict_all(&rows).unwrap());
    assert_eq!(expected.predict_array(records).unwrap(), predicted);
    assert!(matches!(expected.predict_array(padded.view()), Err(Error::Length { .. })));

    let dataset = Dataset::new(records.to_owned(), targets.clone());
    assert_eq!(Ridge::default().fit_dataset(&dataset.view()).unwrap(), expected);
    let narrow = Dataset::new(records.mapv(|value| value as f32), targets.clone());
    let errors = expected.predict_dataset(&narrow).unwrap() - predicted;
    assert!(errors.iter().all(|error| error.abs() < 1e-5));
    let weighted = dataset.with_weights(targets.mapv(|target| target.abs() as f32));
    let error = Ridge::default().fit_dataset(&weighted).unwrap_err();
    assert!(matches!(error, Error::Setting { name: "dataset.weights", .. }), "{error}");
}

#[test]
fn dataset_of_run_times_is_a_scenario() {
    let dataset = Dataset::new(array![[1.0], [2.0]], array![[3.0, 10.0], [f64::INFINITY, 4.0]]);
    let dataset = dataset.with_target_names(vec!["a", "b"]);
    let mut scenario = Scenario::from_dataset("s", 10.0, &dataset).unwrap();
    assert_eq!(
        (scenario.solvers().join(" "), scenario.features().join(" ")),
        ("a b".into(), "0".into())
    );
    assert_eq!(scenario.instances()[0].runs, [Run::ok(3.0), Run::timeout(10.0)]);
    assert_eq!(scenario.instances()[1].runs, [Run::timeout(10.0), Run::ok(4.0)]);

    let missing_time = array![[1.0, 1.0], [1.0, f64::NAN]];
    assert!(scenario.push_arrays(dataset.records.view(), missing_time.view()).is_err());
    assert_eq!(scenario.instances().len(), 2);

    let model = RunTimeForest::default().fit(&scenario).unwrap();
    let estimates = model.predict_array(dataset.records.view()).unwrap();
    assert_eq!(estimates.row(1).to_vec(), model.predict(&[2.0]).unwrap());
}
