use experiment_kit::Seed;
use rand::RngExt;

use super::criterion::Criterion;
use super::*;

/// Rows with tied and negative values, their targets, and weighted samples of them.
fn generate_data(seed: u64) -> (Vec<Vec<f64>>, Vec<f64>, Vec<Sample>) {
    let mut rng = Seed(seed).rng();
    let rows = (0..40).map(|_| (0..3).map(|_| f64::from(rng.random_range(-9..9))).collect());
    let rows: Vec<Vec<f64>> = rows.collect();
    let targets = rows.iter().map(|row| row[1] + 9.0 * rng.random::<f64>()).collect();
    let samples = (0..40).map(|row| Sample { row, weight: (1 + row % 3) as f32 }).collect();
    (rows, targets, samples)
}

fn sum_weights(samples: &[Sample], get_factor: impl Fn(usize) -> f64) -> f64 {
    samples.iter().map(|s| f64::from(s.weight) * get_factor(s.row as usize)).sum()
}

fn compute_penalized_error(samples: &[Sample], targets: &[f64], penalty: f64) -> f64 {
    let leaf = sum_weights(samples, |row| targets[row]) / (sum_weights(samples, |_| 1.0) + penalty);
    sum_weights(samples, |row| (targets[row] - leaf).powi(2)) + penalty * leaf * leaf
}

/// Compares the loss of a stump with the minimum over all splits, found by brute force.
fn assert_optimal_stump(seed: u64, criterion: impl Criterion, get_loss: &dyn Fn(&[Sample]) -> f64) {
    let ((rows, _, samples), min_leaf) = (generate_data(seed), 1 + seed as usize % 15);
    let compute_split_loss = |(column, threshold): (usize, i32)| {
        let goes_left = |s: &&Sample| rows[s.row as usize][column] <= threshold.into();
        let (left, right): (Vec<_>, Vec<_>) = samples.iter().partition(goes_left);
        (left.len().min(right.len()) >= min_leaf).then(|| get_loss(&left) + get_loss(&right))
    };
    let splits = (0..3).flat_map(|column| (-9..9).map(move |threshold| (column, threshold)));
    let expected = splits.filter_map(compute_split_loss).fold(get_loss(&samples), f64::min);

    let (params, mut actual) = (TreeParams::exhaustive(min_leaf, Some(1)), 0.0);
    let mut add_leaf_loss = |leaf: &[Sample]| {
        actual += get_loss(leaf);
        Ok(0.0)
    };
    let (builder, rng) = (TreeBuilder::new(&rows), &mut Seed(0).rng());
    builder.build_tree(params, criterion, samples.clone(), rng, &mut add_leaf_loss).unwrap();
    assert!((actual / expected - 1.0).abs() < 1e-5, "seed {seed}: {actual}, expected {expected}");
}

#[test]
fn each_criterion_finds_the_optimal_stump() {
    for seed in 0..30 {
        let targets = generate_data(seed).1;
        for penalty in [0.0, 1.0, 500.0] {
            assert_optimal_stump(seed, SquaredError::new(&targets, penalty), &|samples| {
                compute_penalized_error(samples, &targets, penalty)
            });
        }
        let multi_output = MultiOutputTargets::new(&targets, 1);
        assert_optimal_stump(seed, multi_output.create_criterion(), &|samples| {
            compute_penalized_error(samples, &targets, 0.0)
        });
        let labels: Vec<usize> = targets.iter().map(|y| (y + 9.0) as usize / 7).collect();
        assert_optimal_stump(seed, Gini::new(&labels, 4), &|samples| {
            let total = sum_weights(samples, |_| 1.0);
            let get_weight = |label| sum_weights(samples, |row| f64::from(labels[row] == label));
            total - (0..4).map(|label| get_weight(label).powi(2)).sum::<f64>() / total
        });
    }
}

#[test]
fn each_training_row_reaches_its_own_leaf() {
    for (seed, random_thresholds) in [(0, false), (1, true), (2, true)] {
        let ((rows, targets, samples), mut leaves) = (generate_data(seed), Vec::new());
        let params = TreeParams {
            random_thresholds,
            features_per_split: Some(2),
            min_leaf: 2,
            max_depth: None,
        };
        let targets = Vec::from_iter(targets.iter().flat_map(|&target| [target; 5]));
        let (targets, rng) = (MultiOutputTargets::new(&targets, 5), &mut Seed(0).rng());
        let mut record_leaf = |leaf: &[Sample]| {
            leaves.push(Vec::from_iter(leaf.iter().map(|sample| sample.row)));
            Ok((leaves.len() - 1) as f64)
        };
        let tree = TreeBuilder::new(&rows)
            .build_tree(params, targets.create_criterion(), samples, rng, &mut record_leaf)
            .unwrap();
        assert!(leaves.len() > 8 && leaves.iter().all(|leaf| leaf.len() >= 2));
        for (index, row) in (0..).zip(&rows) {
            assert!(leaves[tree.predict(&convert_to_f32(row)) as usize].contains(&index));
        }
    }
}
