//! Expected values come from scipy, numpy and scikit-learn.

use experiment_kit::Seed;
use experiment_kit::statistics::*;
use rand::RngExt;

const XS: [f64; 6] = [1.0, 2.0, 2.0, 4.0, 7.0, 3.5];
const YS: [f64; 6] = [2.0, 1.0, 4.0, 4.0, 9.0, 5.0];

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

#[test]
fn summaries_and_correlations_match_scipy() {
    assert_near(pearson(&XS, &YS).unwrap(), 0.914_289_263_594_843_6);
    assert_near(pearson(&XS.map(|x| x * 1e200), &YS).unwrap(), 0.914_289_263_594_843_6);
    assert_near(spearman(&XS, &YS).unwrap(), 0.779_411_764_705_882_5);
    assert_near(standard_deviation(&XS).unwrap(), 2.138_924_963_620_744);
    assert_near(quantile(&XS, 0.5).unwrap(), 2.75);
    assert_near(rmse(&[1.0, 2.0], &[2.0, 9.0]).unwrap(), 5.0);
    assert_eq!(ranks(&XS).unwrap(), [1.0, 2.5, 2.5, 5.0, 6.0, 4.0]);
    let share = Interval::proportion(8, 10).unwrap();
    assert_near(share.low, 0.490_162_471_536_641_8);
    assert_near(share.high, 0.943_317_848_545_624_8);
}

#[test]
fn ridge_matches_scikit_learn() {
    let second = [10.0, 30.0, 20.0, 70.0, 40.0, 0.0];
    let rows: Vec<_> = XS.iter().zip(second).map(|(&a, b)| [a, b, 0.1]).collect();
    let model = Ridge::fit(&rows, &YS, 2.0).unwrap();
    assert_near(model.predict(&[5.0, 25.0, 0.1]).unwrap(), 5.849_472_135_956_368);
    assert_near(model.predict(&[0.0, 0.0, 0.1]).unwrap(), 1.450_188_471_009_487_2);
    assert_eq!(Ridge::fit(&rows, &YS, 0.0), Err(StatisticsError::Singular));
}

#[test]
fn scaler_only_shifts_constant_column() {
    let scaler = Scaler::fit(&[[1.0f32, 0.1], [5.0, 0.1]]).unwrap();
    assert_eq!(scaler.transform(&[7.0f32, 0.1]).unwrap(), [2.0, 0.0]);
}

#[test]
fn invalid_data_is_typed_error() {
    use StatisticsError::*;
    assert_eq!(pearson(&[0.1; 3], &XS[..3]), Err(Constant));
    assert_eq!(pearson(&XS, &YS[..3]), Err(Unpaired(6, 3)));
    assert!(matches!(spearman(&[1.0, f64::NAN], &YS[..2]), Err(NotFinite { row: 1, .. })));
    assert_eq!(mean(&[]), Err(TooFew { found: 0, needed: 1 }));
    assert_eq!(mean(&[f64::MAX; 2]), Err(Overflow));
    assert_eq!(Scaler::fit(&[vec![1.0], vec![]]), Err(Width { row: 1, found: 0, expected: 1 }));
    assert_eq!(k_fold(3, 4, Seed(0)), Err(TooFew { found: 3, needed: 4 }));
    assert!(matches!(stratified_split(&[0, 1], f64::NAN, Seed(0)), Err(Setting { .. })));
    assert_eq!(ConfusionMatrix::new(2, &[0], &[2]), Err(Label { row: 0, label: 2, classes: 2 }));
}

#[test]
fn folds_respect_labels_and_groups() {
    let labels: Vec<usize> = (0..103).map(|row| row * row % 7).collect();
    let stratified = stratified_k_fold(&labels, 4, Seed(1)).unwrap();
    let grouped = grouped_k_fold(&labels, 4, Seed(1)).unwrap();
    for splits in [&stratified, &grouped, &k_fold(103, 4, Seed(1)).unwrap()] {
        let mut held: Vec<usize> = splits.iter().flat_map(|split| split.test.clone()).collect();
        held.sort_unstable();
        assert!(held.into_iter().eq(0..103));
        assert!(splits.iter().all(|split| split.train.len() + split.test.len() == 103));
    }
    let quarter = stratified_split(&labels, 0.25, Seed(1)).unwrap();
    for split in stratified.iter().chain([&quarter]) {
        for label in 0..7 {
            let count = |labels: &[usize]| labels.iter().filter(|&&l| l == label).count() as f64;
            assert!((count(&pick(&labels, &split.test)) - count(&labels) / 4.0).abs() <= 1.0);
        }
    }
    for split in grouped {
        let trained = pick(&labels, &split.train);
        assert!(split.test.iter().all(|&row| !trained.contains(&labels[row])));
    }
    assert_ne!(stratified, stratified_k_fold(&labels, 4, Seed(2)).unwrap());
}

#[test]
fn bootstrap_has_nominal_coverage() {
    let bootstrap = Bootstrap { resamples: 200, confidence: 0.8, seed: Seed(3) };
    let covers = |&trial: &u64| {
        let mut rng = Seed(4).child(trial).rng();
        let sample: Vec<f64> = (0..50).map(|_| rng.random()).collect();
        let interval = bootstrap.interval(50, |rows| mean(&pick(&sample, rows))).unwrap();
        (interval.low..interval.high).contains(&0.5)
    };
    assert!((290..=345).contains(&(0..400).filter(covers).count()));
}

#[test]
fn confusion_matrix_rows_are_true_classes() {
    let matrix = ConfusionMatrix::new(3, &[0, 0, 0, 1], &[0, 1, 1, 1]).unwrap();
    assert_eq!(matrix.to_string(), "1 2 0\n0 1 0\n0 0 0\n");
    assert_eq!((matrix.precision(1), matrix.recall(1)), (Some(1.0 / 3.0), Some(1.0)));
    assert_eq!((matrix.precision(2), matrix.recall(9)), (None, None));
}

#[test]
fn order_statistics_skip_nan_and_break_ties() {
    let values = [f64::NAN, 3.0, 1.0, 3.0, 1.0];
    assert_eq!((find_argmin(values), find_argmax(values)), (Some(2), Some(1)));
    assert_eq!((compute_mode(values), compute_median(values)), (Some(1.0), Some(2.0)));
    assert_eq!(compute_median([1.0, f64::INFINITY, 5.0]), Some(5.0));
    assert_eq!((find_argmin([]), compute_median([f64::NAN]), compute_mode([])), (None, None, None));
}

proptest::proptest! {
    #![proptest_config(crate::create_config())]

    #[test]
    fn median_matches_quantile(values in proptest::collection::vec(-1e3..1e3_f64, 1..20)) {
        assert_near(compute_median(values.clone()).unwrap(), quantile(&values, 0.5).unwrap());
    }

    #[test]
    fn folds_partition_items(item_count in 10..60_usize, fold_count in 2..10_usize, seed: u64) {
        let splits = k_fold(item_count, fold_count, Seed(seed)).unwrap();
        let mut tested: Vec<_> = splits.iter().flat_map(|split| split.test.clone()).collect();
        tested.sort_unstable();
        assert!(tested.into_iter().eq(0..item_count));
        for Split { train, test } in splits {
            assert_eq!(train.len() + test.len(), item_count);
            assert!(train.iter().all(|index| !test.contains(index)));
        }
    }
}
