use std::collections::BTreeSet;

use neuro_evo::ndarray::{Array2, Axis, ShapeBuilder, Slice};
use neuro_evo::statistics::stratified_split;
use neuro_evo::{
    Activation, Architecture, Cell, Dataset, Loss, Network, Optimizer, Saved, Seed,
    SequenceArchitecture, SequenceNetwork, SequenceTrainer, Sequences, Target,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::generate_rows;

fn generate_layers() -> impl Strategy<Value = Vec<(usize, Activation)>> {
    vec((1..20_usize, select(&Activation::ALL[..])), 0..4)
}

/// The single input of each row.
fn collect_inputs(data: &Dataset) -> Vec<usize> {
    data.inputs().iter().map(|&value| value as usize).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn nested_splits_never_separate_a_group(mut keys in vec(0..30_usize, 0..90), seed: u64) {
        keys.extend(0..10);
        let rows = Vec::from_iter(keys.iter().map(|&key| [key as u32]));
        let labels = Vec::from_iter((0..keys.len()).map(|row| row % 3));
        let data = Dataset::classes(&rows, &labels)?.grouped(&keys)?;
        let (rest, test) = data.split(0.2, Seed(seed))?;
        let (train, validation) = rest.split(0.25, Seed(seed))?;
        let parts = [&train, &validation, &test].map(collect_inputs);
        let group_count: usize = parts.iter().map(|part| BTreeSet::from_iter(part).len()).sum();
        prop_assert_eq!(group_count, BTreeSet::from_iter(&keys).len());
        prop_assert_eq!(parts.concat().len(), keys.len());
        prop_assert_eq!(test.count_groups(), (group_count as f64 * 0.2).round() as usize);
    }

    #[test]
    fn split_with_distinct_keys_is_the_stratified_split(labels in vec(0..4_usize, 2..60), seed: u64) {
        let rows = Vec::from_iter((0..labels.len() as u32).map(|row| [row]));
        let data = Dataset::classes(&rows, &labels)?;
        let keys = Vec::from_iter((0..labels.len()).rev());
        let expected = stratified_split(&labels, 0.3, Seed(seed))?.test;
        for data in [data.clone(), data.grouped(&keys)?] {
            prop_assert_eq!(&collect_inputs(&data.split(0.3, Seed(seed))?.1), &expected);
        }
    }

    #[test]
    fn memory_order_and_element_type_do_not_matter(
        row_count in 1..600_usize,
        column_count in 1..6_usize,
        layers in generate_layers(),
    ) {
        let add_layer = |layers: Architecture, &(units, f)| layers.dense(units, f).residual(units, f);
        let architecture = layers.iter().fold(Architecture::new(column_count), add_layer);
        let network = Network::new(&architecture.dense(2, Activation::Linear), Seed(0))?;
        let (rows, labels) = (generate_rows(row_count, column_count, 1), vec![0; row_count]);
        let data = Dataset::classes(&rows, &labels)?;
        let expected = network.predict(data.inputs())?;

        let get_value = |(row, column): (usize, usize)| f64::from(rows[row][column]);
        let column_major = Array2::from_shape_fn((row_count, column_count).f(), get_value);
        let reversed = Array2::from_shape_fn((row_count, 2 * column_count), |(row, column)| {
            get_value((row_count - 1 - row, column / 2))
        });
        let mut strided = reversed.slice_axis(Axis(1), Slice::new(0, None, 2));
        strided.invert_axis(Axis(0));
        for view in [column_major.view(), strided] {
            prop_assert_eq!(&network.predict(view)?, &expected);
            prop_assert_eq!(&Dataset::from_arrays(view, (&labels).into())?, &data);
        }
        prop_assert_eq!(Network::from_saved_str(&network.to_saved_string()?)?, network);
    }

    #[test]
    fn dense_sequence_network_equals_feed_forward_network(
        layers in generate_layers(),
        steps in vec((0..5_u16, 0..3_usize), 1..20),
    ) {
        let (mut dense, mut sequence) = (Architecture::new(5), SequenceArchitecture::new(5, 3));
        for (units, f) in layers {
            (dense, sequence) = (dense.dense(units, f), sequence.layer(Cell::Dense(f), units));
        }
        let mut batch = Sequences::new(&sequence);
        let (mut rows, mut labels) = (Vec::new(), Vec::new());
        for (input, class) in steps {
            batch.push(&[input], Target::Class(class), 1.0)?;
            batch.end_sequence();
            rows.push([0, 1, 2, 3, 4].map(|index| u8::from(index == input)));
            labels.push(class);
        }
        let dense = Network::new(&dense.dense(3, Activation::Softmax), Seed(1))?;
        let expected = dense.gradient(&Dataset::classes(&rows, &labels)?, Loss::CrossEntropy)?;
        let actual = SequenceNetwork::new(&sequence, Seed(1))?.gradient(&batch)?;
        prop_assert_eq!(actual.len(), expected.len());
        prop_assert!(actual.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-5));
    }

    #[test]
    fn symmetric_trainer_resumes_exactly(
        cells in vec(select(&[Cell::Dense(Activation::Tanh), Cell::Rnn, Cell::Lstm][..]), 0..3),
        permutation in Just(vec![0, 1, 2, 3]).prop_shuffle(),
    ) {
        let architecture = cells.iter().fold(SequenceArchitecture::new(4, 4), |a, &c| a.layer(c, 4));
        let mut batch = Sequences::new(&architecture);
        (0..3).try_for_each(|input| batch.push(&[input], Target::Class(1), 1.0))?;
        let network = SequenceNetwork::new(&architecture, Seed(0))?;
        let symmetries = [vec![permutation; cells.len() + 2]];
        let mut trainer = SequenceTrainer::new(network, Optimizer::default())?.symmetric(&symmetries)?;
        trainer.step(&batch)?;
        let mut loaded = SequenceTrainer::from_saved_str(&trainer.to_saved_string()?)?;
        loaded.set_learning_rate(0.0005)?;
        prop_assert_eq!(trainer.step_slowed(&batch, 0.5)?, loaded.step(&batch)?);
        prop_assert_eq!(trainer.network(), loaded.network());
    }
}

#[test]
fn activation_names_parse_and_match_saved_files() {
    for activation in Activation::ALL {
        assert_eq!(activation.to_string().to_uppercase().parse(), Ok(activation));
        let network = Network::new(&Architecture::new(1).dense(1, activation), Seed(0)).unwrap();
        assert!(network.to_saved_string().unwrap().contains(&format!("\"{activation}\"")));
    }
    assert!("gelu".parse::<Activation>().unwrap_err().to_string().contains("relu, elu"));
}
