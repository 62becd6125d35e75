use neuro_evo::Activation::{Linear, Relu, Softmax, Tanh};
use neuro_evo::{
    Architecture, Budget, Dataset, Error, Loss, Network, Optimizer, Saved, Seed, Stop, Trainer,
    Training, TrainingEnd,
};

use crate::{UNLIMITED, generate_rings, generate_rows};

fn build_architecture() -> Architecture {
    Architecture::new(2).dense(24, Tanh).residual(16, Relu).dense(3, Softmax)
}

#[test]
fn both_optimizers_learn_rings() {
    for optimizer in [Optimizer::adam(0.01), Optimizer::sgd(0.05, 0.9)] {
        let training = Training::new().optimizer(optimizer).epochs(60).anneal(true);
        let trained =
            training.fit(&build_architecture(), &generate_rings(600, 1), None, UNLIMITED).unwrap();
        let accuracy = trained.network.accuracy(&generate_rings(600, 2)).unwrap();
        assert!(accuracy > 0.93, "{optimizer:?}: {accuracy}");
    }
}

#[test]
fn optimizers_follow_their_formulas() {
    let data = generate_rings(20, 1);
    for adam in [false, true] {
        let optimizer = if adam { Optimizer::adam(0.01) } else { Optimizer::sgd(0.01, 0.5) };
        let network = Network::new(&build_architecture(), Seed(1)).unwrap();
        let mut moments = vec![(0.0, 0.0); network.parameters().len()];
        let mut trainer =
            Trainer::new(network, Loss::CrossEntropy, optimizer.weight_decay(2.0)).unwrap();
        for t in 1..=5 {
            let before = trainer.network().clone();
            let gradient = before.gradient(&data, Loss::CrossEntropy).unwrap();
            assert_eq!(
                trainer.step(&data).unwrap(),
                before.loss(&data, Loss::CrossEntropy).unwrap()
            );
            for (index, (m, v)) in moments.iter_mut().enumerate() {
                let g = f64::from(gradient[index]);
                let direction = if adam {
                    (*m, *v) = (0.9 * *m + 0.1 * g, 0.999 * *v + 0.001 * g * g);
                    let correction = (1.0 - 0.999_f64.powi(t)).sqrt() / (1.0 - 0.9_f64.powi(t));
                    correction * *m / (v.sqrt() + 1e-7)
                } else {
                    *m = 0.5 * *m + g;
                    *m
                };
                let expected = f64::from(before.parameters()[index]) * 0.98 - 0.01 * direction;
                assert!((f64::from(trainer.network().parameters()[index]) - expected).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn seed_determines_the_result() {
    let fit = |seed| {
        Training::new().epochs(2).seed(seed).fit(
            &build_architecture(),
            &generate_rings(99, 1),
            None,
            UNLIMITED,
        )
    };
    assert_eq!(fit(1).unwrap(), fit(1).unwrap());
    assert_ne!(fit(1).unwrap().network, fit(2).unwrap().network);
}

#[test]
fn early_stopping_returns_the_best_epoch() {
    let (data, validation) = (generate_rings(30, 1), generate_rings(200, 2));
    let training = Training::new().optimizer(Optimizer::adam(0.05)).patience(3);
    for (keep_best, from_end) in [(true, 4), (false, 1)] {
        let training = training.clone().keep_best(keep_best);
        let trained =
            training.fit(&build_architecture(), &data, Some(&validation), UNLIMITED).unwrap();
        let losses: Vec<f64> = trained.history.iter().map(|e| e.validation_loss.unwrap()).collect();
        assert_eq!(trained.end, TrainingEnd::Patience);
        assert!(losses.iter().all(|&loss| loss >= losses[losses.len() - 4]));
        let loss = trained.network.loss(&validation, Loss::CrossEntropy).unwrap();
        assert_eq!(loss, losses[losses.len() - from_end]);
    }
}

#[test]
fn scaling_makes_units_irrelevant() {
    let data = generate_rings(300, 1);
    let rows: Vec<[f32; 3]> =
        data.inputs().rows().into_iter().map(|p| [p[0] * 1e6 + 5e6, p[1] * 1e-6, 7.0]).collect();
    let skewed = Dataset::classes(&rows, data.labels().unwrap()).unwrap();
    let architecture = Architecture::new(3).dense(24, Tanh).dense(3, Softmax);
    let accuracy = |scale| {
        let training = Training::new().optimizer(Optimizer::adam(0.02)).scale_inputs(scale);
        training
            .fit(&architecture, &skewed, None, UNLIMITED)
            .unwrap()
            .network
            .accuracy(&skewed)
            .unwrap()
    };
    assert!(accuracy(true) > 0.9 && accuracy(false) < 0.6);
}

#[test]
fn weights_resolve_conflicting_targets() {
    let data = Dataset::values(&[[1], [1]], &[[0], [4]]).unwrap().weighted(&[0.5, 1.5]).unwrap();
    let training = Training::new().optimizer(Optimizer::sgd(0.1, 0.0));
    let trained =
        training.fit(&Architecture::new(1).dense(1, Linear), &data, None, UNLIMITED).unwrap();
    assert!((trained.network.predict_row(&[1]).unwrap()[0] - 3.0).abs() < 0.01);
}

#[test]
fn a_budget_counts_batches() {
    let budget = Budget::unlimited().steps(9);
    let trained =
        Training::new().fit(&build_architecture(), &generate_rings(100, 1), None, &budget).unwrap();
    assert_eq!((trained.end, trained.history.len()), (TrainingEnd::Stopped(Stop::Steps), 2));
}

#[test]
fn divergence_is_an_error() {
    let data = Dataset::values(&generate_rows(50, 2, 1), &generate_rows(50, 1, 2)).unwrap();
    let architecture = Architecture::new(2).dense(8, Linear).dense(1, Linear);
    let result = Training::new().optimizer(Optimizer::sgd(1e3, 0.0)).fit(
        &architecture,
        &data,
        None,
        UNLIMITED,
    );
    assert!(matches!(result, Err(Error::Diverged { .. })));
}

#[test]
fn predictions_do_not_depend_on_batching_or_layout() {
    let wide = Architecture::new(2).dense(200, Tanh).dense(200, Relu).dense(3, Softmax);
    let (network, data) = (Network::new(&wide, Seed(1)).unwrap(), generate_rings(300, 1));
    let batched = network.predict(data.inputs()).unwrap();
    for (row, outputs) in data.inputs().rows().into_iter().zip(batched.rows()) {
        let single = network.predict_row(&row.to_vec()).unwrap();
        assert!(single.iter().zip(outputs).all(|(a, b)| (a - b).abs() < 1e-5));
    }
    let by_columns = data.inputs().t().as_standard_layout().into_owned();
    assert_eq!(network.predict(by_columns.t()).unwrap(), batched);
}

#[test]
fn saved_network_round_trips() {
    let network = Training::new()
        .epochs(2)
        .fit(&build_architecture(), &generate_rings(99, 1), None, UNLIMITED)
        .unwrap()
        .network;
    let directory = tempfile::tempdir().unwrap();
    network.save(directory.path().join("net.json")).unwrap();
    assert_eq!(Network::load(directory.path().join("net.json")).unwrap(), network);
}

#[test]
fn loaded_trainer_resumes_exactly() {
    let network = Network::new(&build_architecture(), Seed(1)).unwrap();
    let mut trainer = Trainer::new(network, Loss::CrossEntropy, Optimizer::default()).unwrap();
    trainer.step(&generate_rings(32, 1)).unwrap();
    let mut loaded = Trainer::from_saved_str(&trainer.to_saved_string().unwrap()).unwrap();
    assert_eq!(
        loaded.step(&generate_rings(7, 2)).unwrap(),
        trainer.step(&generate_rings(7, 2)).unwrap()
    );
    assert_eq!(loaded.network(), trainer.network());
}

#[test]
fn fine_tune_continues_from_a_trained_network() {
    let (data, training) = (generate_rings(300, 1), Training::new().epochs(5));
    let first = training.fit(&build_architecture(), &data, None, UNLIMITED).unwrap();
    let second = training.fine_tune(first.network, &data, None, UNLIMITED).unwrap();
    assert!(second.history[0].training_loss < first.history[4].training_loss);
}

#[test]
fn set_learning_rate_applies_to_later_steps() {
    let (data, network) =
        (generate_rings(50, 1), Network::new(&build_architecture(), Seed(0)).unwrap());
    let mut trainer =
        Trainer::new(network.clone(), Loss::CrossEntropy, Optimizer::adam(0.1)).unwrap();
    trainer.set_learning_rate(0.0).unwrap();
    assert!(trainer.set_learning_rate(-1.0).is_err());
    trainer.step(&data).unwrap();
    assert_eq!(trainer.into_network(), network);
}
