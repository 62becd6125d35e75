//! Sequence networks: their outputs against the definitions, their gradients against central
//! differences, and their errors.

use neuro_evo::Activation::{Softplus, Tanh};
use neuro_evo::rand::RngExt;
use neuro_evo::{Cell, Optimizer, Saved, Seed, Target};
use neuro_evo::{SequenceArchitecture, SequenceNetwork, SequenceTrainer, Sequences};

use crate::generate_rows;

const CELLS: [Cell; 3] = [Cell::Dense(Tanh), Cell::Rnn, Cell::Lstm];
const INPUTS: usize = 6;

fn build_architecture(layers: &[(Cell, usize)]) -> SequenceArchitecture {
    let empty = SequenceArchitecture::new(INPUTS, 3);
    layers.iter().fold(empty, |architecture, &(cell, units)| architecture.layer(cell, units))
}

/// No layer, each cell alone, and each on top of each.
fn list_layer_stacks() -> Vec<Vec<(Cell, usize)>> {
    let pairs = CELLS.iter().flat_map(|&a| CELLS.map(|b| vec![(a, 3), (b, 4)]));
    CELLS.map(|cell| vec![(cell, 17)]).into_iter().chain(pairs).chain([vec![]]).collect()
}

fn create_random_network(architecture: &SequenceArchitecture) -> SequenceNetwork {
    let mut network = SequenceNetwork::new(architecture, Seed(0)).unwrap();
    let random = generate_rows(1, network.parameters().len(), 4).remove(0);
    network.set_parameters(&random.iter().map(|x| 0.6 * x).collect::<Vec<_>>()).unwrap();
    network
}

/// Sequences of one to five steps, in no order of length.
fn generate_sequences(count: usize) -> Vec<Vec<[u16; 2]>> {
    let mut rng = Seed(1).rng();
    let mut step = || [rng.random_range(0..3), rng.random_range(3..INPUTS as u16)];
    (0..count).map(|index| (0..1 + index * 3 % 5).map(|_| step()).collect()).collect()
}

/// Every kind of target, with weights that are positive, zero and negative.
fn build_batch(sequences: &[Vec<[u16; 2]>]) -> Sequences {
    let targets = [
        Target::Class(2),
        Target::AnyOf(&[false, true, false]),
        Target::AnyOf(&[true, true, false]),
        Target::Class(0),
    ];
    let mut labels = targets.iter().cycle().zip([1.0, 2.5, 0.3, 0.0, -0.7].iter().cycle());
    let mut batch = Sequences::new(&build_architecture(&[]));
    for sequence in sequences {
        for (inputs, (&target, &weight)) in sequence.iter().zip(&mut labels) {
            batch.push(inputs, target, weight).unwrap();
        }
        batch.end_sequence();
    }
    batch
}

/// The reference implementation, for one sequence.
fn predict_reference(
    layers: &[(Cell, usize)],
    mut parameters: &[f32],
    steps: &[[u16; 2]],
) -> Vec<f32> {
    let one_hot =
        |step: &[u16; 2]| (0..INPUTS).map(|i| step.contains(&(i as u16)).into()).collect();
    let mut values: Vec<Vec<f32>> = steps.iter().map(one_hot).collect();
    let sigmoid = |x: f32| 1.0 / (1.0 + (-x).exp());
    for (cell, n) in layers.iter().map(|&(cell, n)| (Some(cell), n)).chain([(None, 3)]) {
        let width = if cell == Some(Cell::Lstm) { 4 * n } else { n };
        let mut h = vec![0.0; if matches!(cell, Some(Cell::Rnn | Cell::Lstm)) { n } else { 0 }];
        let mut c = vec![0.0; n];
        let own = parameters.split_off(..(values[0].len() + 1 + h.len()) * width).unwrap();
        for x in &mut values {
            let all = [x, &[1.0][..], &h].concat();
            let z = |j| all.iter().zip(own.chunks(width)).map(|(x, w)| x * w[j]).sum::<f32>();
            let output = |j: usize| match cell {
                None => z(j).exp() / (0..n).map(|k| z(k).exp()).sum::<f32>(),
                Some(Cell::Lstm) => {
                    c[j] = sigmoid(z(n + j)) * c[j] + sigmoid(z(j)) * z(3 * n + j).tanh();
                    sigmoid(z(2 * n + j)) * c[j].tanh()
                }
                Some(_) => z(j).tanh(),
            };
            *x = (0..n).map(output).collect();
            h.iter_mut().zip(&*x).for_each(|(h, x)| *h = *x);
        }
    }
    values.concat()
}

fn assert_close<'a>(actual: impl IntoIterator<Item = &'a f32>, expected: &[f32]) {
    let actual: Vec<f32> = actual.into_iter().copied().collect();
    assert_eq!(actual.len(), expected.len());
    assert!(
        actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5),
        "{actual:?} {expected:?}"
    );
}

#[test]
fn predict_and_advance_match_the_reference() {
    let sequences = generate_sequences(400);
    for layers in list_layer_stacks() {
        let network = create_random_network(&build_architecture(&layers));
        let expected: Vec<Vec<f32>> =
            sequences.iter().map(|s| predict_reference(&layers, network.parameters(), s)).collect();
        assert_close(&network.predict(&build_batch(&sequences)).unwrap(), &expected.concat());

        let long: Vec<usize> = (0..400).filter(|&index| sequences[index].len() > 1).collect();
        let mut memories = vec![network.memory(); long.len()];
        for time in 0..2 {
            let inputs: Vec<[u16; 2]> = long.iter().map(|&i| sequences[i][time]).collect();
            let rows: Vec<&[f32]> = long.iter().map(|&i| &expected[i][3 * time..][..3]).collect();
            assert_close(&network.advance(&inputs, &mut memories).unwrap(), &rows.concat());
        }
    }
}

#[test]
fn the_loss_is_summed_over_steps_and_averaged_over_sequences() {
    let batch = build_batch(&[vec![[0, 3]], vec![[1, 4], [2, 5]]]);
    let network = create_random_network(&build_architecture(&[(Cell::Lstm, 4)]));
    let p = network.predict(&batch).unwrap();
    let sum = p[(0, 2)].ln() + 2.5 * p[(1, 1)].ln() + 0.3 * (p[(2, 0)] + p[(2, 1)]).ln();
    assert_close(&[network.loss(&batch).unwrap() as f32], &[-sum / 2.0]);
}

#[test]
fn every_gradient_matches_central_differences() {
    let batch = build_batch(&generate_sequences(11));
    let deep = vec![(Cell::Dense(Softplus), 5), (Cell::Lstm, 3), (Cell::Dense(Softplus), 4)];
    for layers in list_layer_stacks().into_iter().chain([deep]) {
        let architecture = build_architecture(&layers);
        let mut network = create_random_network(&architecture);
        let (start, gradient) = (network.parameters().to_vec(), network.gradient(&batch).unwrap());
        assert!(
            gradient.iter().any(|derivative| derivative.abs() > 0.02),
            "{architecture} has no gradient to test"
        );
        for (index, &derivative) in gradient.iter().enumerate() {
            let [above, below] = [0.02, -0.02].map(|offset| {
                let mut perturbed = start.clone();
                perturbed[index] += offset;
                network.set_parameters(&perturbed).unwrap();
                network.loss(&batch).unwrap() as f32
            });
            let measured = (above - below) / 0.04;
            let agrees = (measured - derivative).abs() < 1e-4 + 2e-3 * derivative.abs();
            assert!(agrees, "{architecture}, parameter {index}: {derivative} against {measured}");
        }
    }
}

#[test]
fn only_recurrent_cells_can_recall_an_earlier_input() {
    let mut batch = Sequences::new(&build_architecture(&[]));
    for first in 0..3 {
        for (input, weight) in [(first, 0.0), (3, 0.0), (4, 0.0), (5, 1.0)] {
            batch.push(&[input], Target::Class(first.into()), weight).unwrap();
        }
        batch.end_sequence();
    }
    let [dense, rnn, lstm] = CELLS.map(|cell| {
        let network = SequenceNetwork::new(&build_architecture(&[(cell, 12)]), Seed(2)).unwrap();
        let mut trainer = SequenceTrainer::new(network, Optimizer::adam(0.02)).unwrap();
        (0..300).fold(f64::NAN, |_, _| trainer.step(&batch).unwrap())
    });
    assert!(
        (dense - 3.0_f64.ln()).abs() < 0.01 && rnn < 0.01 && lstm < 0.01,
        "{dense} {rnn} {lstm}"
    );
}

#[test]
fn loaded_trainer_resumes_exactly() {
    let network = create_random_network(&build_architecture(&[(Cell::Rnn, 4), (Cell::Lstm, 5)]));
    let mut trainer = SequenceTrainer::new(network, Optimizer::default()).unwrap();
    trainer.step(&build_batch(&generate_sequences(20))).unwrap();
    let mut loaded = SequenceTrainer::from_saved_str(&trainer.to_saved_string().unwrap()).unwrap();
    let smaller = build_batch(&generate_sequences(3));
    assert_eq!(trainer.step(&smaller).unwrap(), loaded.step(&smaller).unwrap());
    assert_eq!(trainer.network(), loaded.network());

    let text = trainer.network().to_saved_string().unwrap();
    assert_eq!(&SequenceNetwork::from_saved_str(&text).unwrap(), trainer.network());
    let edited = SequenceNetwork::from_saved_str(&text.replace("\"lstm\",5", "\"lstm\",6"));
    assert!(edited.unwrap_err().to_string().contains("parameters"));
}

#[test]
fn invalid_input_is_rejected_without_changing_the_batch() {
    let mut batch = build_batch(&[vec![[0, 3]]]);
    let before = batch.clone();
    for (inputs, target, weight, message) in [
        (&[0, 6][..], Target::Class(0), 1.0, "`max(inputs[1])` must be in 0..6, got 6"),
        (&[0], Target::Class(0), 1.0, "row 1 has 1 values"),
        (&[0, 3], Target::Class(3), 1.0, "`steps[1].target` must be in 0..3, got 3"),
        (&[0, 3], Target::Class(0), f32::NAN, "`steps[1].weight` must be finite, got NaN"),
        (&[0, 3], Target::AnyOf(&[true]), 1.0, "expected 3 entries in the `target` mask"),
        (&[0, 3], Target::AnyOf(&[false; 3]), 1.0, "`steps[1].target` must be at least 1 class"),
    ] {
        let error = batch.push(inputs, target, weight).unwrap_err().to_string();
        assert!(error.contains(message) && batch == before, "{error}");
    }

    for units in [0, usize::MAX] {
        assert!(
            SequenceNetwork::new(&build_architecture(&[(Cell::Lstm, units)]), Seed(0)).is_err()
        );
    }
    let network = create_random_network(&build_architecture(&[(Cell::Lstm, 4)]));
    let other = SequenceNetwork::new(&SequenceArchitecture::new(5, 3), Seed(0)).unwrap();
    assert!(other.predict(&batch).is_err());
    assert!(network.advance(&[[0]], &mut [other.memory()]).is_err());
    assert!(network.advance(&[[6]], &mut [network.memory()]).is_err());
    assert!(network.advance(&[[0]], &mut []).is_err());

    let mut trainer = SequenceTrainer::new(network, Optimizer::sgd(f32::MAX, 0.0)).unwrap();
    let diverged = (0..9).find_map(|_| trainer.step(&build_batch(&generate_sequences(4))).err());
    assert!(diverged.unwrap().to_string().contains("diverged"));
    batch.clear();
    assert!(trainer.step(&batch).is_err());
}

#[test]
fn symmetric_network_follows_the_tied_gradient_and_is_equivariant() {
    // The symmetry rotates each group of three inputs, units and classes by one.
    let rotate = |width: usize| (0..width).map(|i| i / 3 * 3 + (i + 1) % 3).collect::<Vec<_>>();
    let symmetries = [[INPUTS, 6, 3, 6, 3].map(rotate).to_vec()];
    let architecture =
        build_architecture(&[(Cell::Dense(Tanh), 6), (Cell::Rnn, 3), (Cell::Lstm, 6)]);
    let untied =
        SequenceTrainer::new(create_random_network(&architecture), Optimizer::sgd(0.5, 0.0))
            .unwrap();
    assert!(untied.clone().symmetric(&[vec![rotate(INPUTS); 5]]).is_err());
    let text = untied.symmetric(&symmetries).unwrap().to_saved_string().unwrap();
    let mut trainer = SequenceTrainer::from_saved_str(&text).unwrap();

    // The initial weights are distinct, so those that are equal now are the tied ones.
    let sequences = generate_sequences(9);
    let before = trainer.network().parameters().to_vec();
    let gradient = trainer.network().gradient(&build_batch(&sequences)).unwrap();
    let apply_step = |value: &f32| {
        let tied = before.iter().zip(&gradient).filter(|(other, _)| *other == value);
        assert_eq!(tied.clone().count(), 3);
        value - 0.5 * tied.map(|(_, derivative)| derivative).sum::<f32>()
    };
    trainer.step(&build_batch(&sequences)).unwrap();
    assert_close(
        trainer.network().parameters(),
        &before.iter().map(apply_step).collect::<Vec<_>>(),
    );

    let image = |step: &[u16; 2]| step.map(|input| symmetries[0][0][usize::from(input)] as u16);
    let images: Vec<Vec<_>> = sequences.iter().map(|s| s.iter().map(image).collect()).collect();
    let [actual, mirrored] =
        [sequences, images].map(|s| trainer.network().predict(&build_batch(&s)).unwrap());
    let unrotated: Vec<f32> =
        mirrored.rows().into_iter().flat_map(|p| [p[1], p[2], p[0]]).collect();
    assert_close(&actual, &unrotated);
}
