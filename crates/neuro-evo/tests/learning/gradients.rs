//! Every gradient against central differences of the loss.

use neuro_evo::Activation::{self, Linear, Softmax, Tanh};
use neuro_evo::{Architecture, Dataset, Loss, Network, Seed};

use crate::generate_rows;

const WEIGHTS: [f32; 9] = [1.0, 0.0, 2.5, 0.3, 1.0, 0.7, 1.2, 3.0, 0.1];

fn create_data_sets() -> [Dataset; 2] {
    let inputs = generate_rows(9, 4, 1);
    let targets: Vec<Vec<f32>> =
        generate_rows(9, 3, 2).iter().map(|row| row.iter().map(|t| t.abs()).collect()).collect();
    [Dataset::classes(&inputs, &[0, 1, 2, 2, 1, 0, 1, 1, 2]), Dataset::values(&inputs, &targets)]
        .map(|data| data.unwrap().weighted(&WEIGHTS).unwrap())
}

fn assert_gradient(architecture: &Architecture, data: &Dataset, loss: Loss) {
    let mut network = Network::new(architecture, Seed(3)).unwrap();
    network.scale_inputs(data).unwrap();
    let start = generate_rows(1, network.parameters().len(), 4).remove(0);
    network.set_parameters(&start).unwrap();
    let gradient = network.gradient(data, loss).unwrap();
    let max_derivative = gradient
        .iter()
        .fold(0.0_f32, |max_derivative, derivative| max_derivative.max(derivative.abs()));
    assert!(max_derivative > 1e-3, "{architecture} has no gradient to test");

    for (index, &derivative) in gradient.iter().enumerate() {
        let mut compute_loss = |offset: f32| {
            let mut perturbed = start.clone();
            perturbed[index] += offset;
            network.set_parameters(&perturbed).unwrap();
            network.loss(data, loss).unwrap() as f32
        };
        // A large step may cross a non-differentiable point; a small one has rounding error.
        let measured = [1e-2, 2e-3, 4e-4].map(|h| (compute_loss(h) - compute_loss(-h)) / (2.0 * h));
        let agrees = measured.iter().any(|m| (m - derivative).abs() < 3e-3 * max_derivative);
        assert!(
            agrees,
            "{architecture}, {loss:?}, parameter {index}: {derivative} against {measured:?}"
        );
    }
}

#[test]
fn dense_layers_with_squared_error() {
    for data in create_data_sets() {
        for f in Activation::ALL {
            assert_gradient(
                &Architecture::new(4).dense(5, f).dense(3, f),
                &data,
                Loss::SquaredError,
            );
        }
    }
}

#[test]
fn dense_layers_with_cross_entropy() {
    for data in create_data_sets() {
        for f in Activation::ALL {
            let architecture = Architecture::new(4).dense(18, f).dense(3, Softmax);
            assert_gradient(&architecture, &data, Loss::CrossEntropy);
        }
    }
}

#[test]
fn residual_layers_first_stacked_and_last() {
    let [classes, values] = create_data_sets();
    for f in Activation::ALL {
        let first = Architecture::new(4).residual(3, f).dense(3, Softmax);
        assert_gradient(&first, &classes, Loss::CrossEntropy);
        let stacked = Architecture::new(4).dense(3, Tanh).residual(5, f).residual(2, Linear);
        assert_gradient(&stacked, &values, Loss::SquaredError);
    }
}

#[test]
fn a_residual_layer_adds_its_input() {
    let mut network = Network::new(&Architecture::new(1).residual(1, Linear), Seed(0)).unwrap();
    network.set_parameters(&[2.0, 1.0, 3.0, 0.5]).unwrap();
    assert_eq!(network.predict_row(&[10]).unwrap(), [10.0 + 3.0 * (2.0 * 10.0 + 1.0) + 0.5]);
}

#[test]
fn losses_match_their_definitions() {
    let mut network = Network::new(&Architecture::new(1).dense(2, Softmax), Seed(0)).unwrap();
    network.set_parameters(&[0.0, 0.0, 0.0, 3.0_f32.ln()]).unwrap();
    let data = Dataset::classes(&[[0], [0]], &[0, 1]).unwrap().weighted(&[1, 3]).unwrap();
    let entropy = -(0.25_f64.ln() + 3.0 * 0.75_f64.ln()) / 2.0;
    assert!((network.loss(&data, Loss::CrossEntropy).unwrap() - entropy).abs() < 1e-6);
    let squares = (0.75 * 0.75 + 3.0 * 0.25 * 0.25) / 2.0;
    assert!((network.loss(&data, Loss::SquaredError).unwrap() - squares).abs() < 1e-6);
}
