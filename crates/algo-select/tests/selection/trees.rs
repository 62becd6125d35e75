//! The tree learners split until their leaves are pure, as scikit-learn's do.

use algo_select::models::{
    Boosting, Classifier, DecisionTree, Learner, Predictor, RandomForest, Regressor,
};
use algo_select::selectors::{Combined, Pairwise, Policy, Selector};
use algo_select::{Budget, Instance, Run, RunTimeForest, Saved, Scenario, Seed};
use proptest::prelude::*;
use rand::RngExt;

use crate::sklearn::{read_rows, read_values};

/// Every combination of `bit_count` bits 25 times, with its parity. No first split has any gain.
fn generate_parity(bit_count: usize) -> (Vec<Vec<f64>>, Vec<usize>) {
    let create_row = |index: usize| (0..bit_count).map(|bit| (index >> bit & 1) as f64).collect();
    let rows: Vec<Vec<f64>> = (0..25 << bit_count).map(create_row).collect();
    let labels = rows.iter().map(|row| row.iter().sum::<f64>() as usize % 2).collect();
    (rows, labels)
}

#[test]
fn every_tree_learner_fits_xor_and_parity() {
    for bit_count in [2, 3] {
        let (rows, labels) = generate_parity(bit_count);
        let classifiers: [&Classifier; 2] = [&DecisionTree::default(), &RandomForest::default()];
        for learner in classifiers {
            assert_eq!(learner.fit(&rows, &labels).unwrap().predict_all(&rows).unwrap(), labels);
        }
        let targets: Vec<f64> = labels.iter().map(|&label| 0.1 + label as f64).collect();
        let regressors: [&Regressor; 4] = [
            &DecisionTree::default(),
            &RandomForest::default(),
            &Boosting::gradient(),
            &Boosting::xgboost(),
        ];
        for (index, learner) in regressors.into_iter().enumerate() {
            let predicted = learner.fit(&rows, &targets).unwrap().predict_all(&rows).unwrap();
            for (actual, expected) in predicted.into_iter().zip(&targets) {
                assert!((actual - expected).abs() < 1e-3, "regressor {index}: {actual}");
            }
        }
    }
}

#[test]
fn every_forest_over_a_scenario_fits_xor() {
    let (rows, labels) = generate_parity(2);
    let mut scenario = Scenario::new("xor", 100.0, ["even", "odd"], ["a", "b"]).unwrap();
    for (index, (row, &label)) in rows.iter().zip(&labels).enumerate() {
        let runs = [0, 1].map(|solver| Run::ok(if solver == label { 1.0 } else { 50.0 }));
        scenario.push(Instance::new(index.to_string(), row.clone(), runs.to_vec())).unwrap();
    }
    let selectors = [Pairwise::default().fit(&scenario), Combined::default().fit(&scenario)];
    let times = RunTimeForest::default().fit(&scenario).unwrap();
    for (row, &label) in rows.iter().zip(&labels).take(4) {
        assert!(
            selectors.iter().all(|selector| selector.as_ref().unwrap().best(row).unwrap() == label)
        );
        assert!((times.predict(row).unwrap()[label].seconds - 1.0).abs() < 1e-3);
    }
}

#[test]
fn decision_tree_isolates_rare_positives() {
    let mut rng = Seed(0).rng();
    let rows: Vec<Vec<f64>> = (0..20_000).map(|_| vec![rng.random(), rng.random()]).collect();
    let labels: Vec<usize> = (0..rows.len()).map(|row| usize::from(row % 4000 == 0)).collect();
    let model = DecisionTree::default().fit(&rows, &labels).unwrap();
    assert!(model.predict_all(&rows).unwrap() == labels);
    let targets: Vec<f64> = labels.iter().map(|&label| 1e-9 * label as f64).collect();
    let predicted =
        DecisionTree::default().fit(&rows, &targets).unwrap().predict_all(&rows).unwrap();
    assert!(predicted.iter().map(|&value| usize::from(value > 0.5e-9)).eq(labels));
}

#[test]
fn regression_trees_split_small_targets_beside_large_ones() {
    let rows: Vec<Vec<f64>> = (0..200).map(|x| vec![f64::from(x)]).collect();
    let targets: Vec<f64> =
        (0..200).map(|x| if x < 80 { f64::from(x / 40) } else { 1e12 }).collect();
    let regressors: [&Regressor; 2] = [&DecisionTree::default(), &RandomForest::default()];
    for learner in regressors {
        let model = learner.fit(&rows, &targets).unwrap();
        assert_eq!(model.predict_all(&[vec![15.0], vec![55.0]]).unwrap(), [0.0, 1.0]);
    }
}

#[test]
fn class_tree_spends_one_step_for_each_node() {
    let (rows, labels) = generate_parity(2);
    let fit_tree = |steps| {
        DecisionTree::default().fit_within(&rows, &labels, &Budget::unlimited().steps(steps))
    };
    assert!(fit_tree(6).is_err() && fit_tree(7).is_ok());
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn unlimited_tree_reproduces_any_labelling_of_distinct_rows(
        table in prop::collection::btree_map([0..4_u8, 0..4, 0..4], 0..4_usize, 1..64),
    ) {
        let rows: Vec<Vec<f64>> = table.keys().map(|key| key.map(f64::from).to_vec()).collect();
        let labels: Vec<usize> = table.into_values().collect();
        let targets: Vec<f64> = labels.iter().map(|&label| label as f64).collect();
        let tree = DecisionTree::default();
        prop_assert_eq!(tree.fit(&rows, &labels).unwrap().predict_all(&rows).unwrap(), labels);
        prop_assert_eq!(tree.fit(&rows, &targets).unwrap().predict_all(&rows).unwrap(), targets);
    }
}

#[test]
fn class_tree_splits_tiny_gaps_and_ties_deterministically() {
    let mut rng = Seed(0).rng();
    let cells: Vec<[u8; 3]> = (0..300).map(|_| [(); 3].map(|()| rng.random_range(0..4))).collect();
    let rows: Vec<Vec<f64>> = cells
        .iter()
        .map(|c| [c[0], c[1], c[2], c[0]].map(|x| f64::from(x) * 1e-9).to_vec())
        .collect();
    let labels: Vec<usize> = cells.iter().map(|c| usize::from(c[0].max(c[1]) + c[2] / 2)).collect();
    let model = DecisionTree::default().fit(&rows, &labels).unwrap();
    assert_eq!(model.predict_all(&rows).unwrap(), labels);
    for _ in 0..5 {
        assert_eq!(DecisionTree::default().fit(&rows, &labels).unwrap(), model);
    }
}

#[test]
fn equal_targets_share_one_exact_leaf() {
    let rows: Vec<Vec<f64>> = (0..2000).map(|x| vec![f64::from(x)]).collect();
    let targets: Vec<f64> = (0..2000).map(|x| if x < 700 { 0.0 } else { 5.0 }).collect();
    let model = DecisionTree::default().fit(&rows, &targets).unwrap();
    assert_eq!(model.predict_all(&rows).unwrap(), targets);
    assert!(model.to_saved_string().unwrap().len() < 200);
}

#[test]
fn consecutive_seeds_share_no_trees() {
    let fit_trees = |seed| {
        let model = RandomForest { seed: Seed(seed), trees: 30, ..RandomForest::default() }
            .fit(&read_rows("rows"), &read_values("values"));
        serde_json::to_value(model.unwrap()).unwrap()["body"]["Forest"].as_array().unwrap().clone()
    };
    let (first, second) = (fit_trees(0), fit_trees(1));
    assert_eq!(first, fit_trees(0));
    assert!(first.len() == 30 && first.iter().all(|tree| !second.contains(tree)));
}

#[test]
fn forest_fits_targets_of_extreme_offset_and_scale() {
    let rows: Vec<Vec<f64>> = (0..40).map(|x| vec![f64::from(x)]).collect();
    for (low, high) in [(1e12, 1e12 + 1e6), (-1e30, 1e30), (0.0, 1e-30)] {
        let values: Vec<f64> = (0..40).map(|x| if x < 20 { low } else { high }).collect();
        let model = RandomForest::default().fit(&rows, &values).unwrap();
        for (x, expected) in [(5.0, low), (35.0, high)] {
            let error = model.predict(&[x]).unwrap() - expected;
            assert!(error.abs() < 0.1 * (high - low), "{low} to {high}: {error}");
        }
    }
}
