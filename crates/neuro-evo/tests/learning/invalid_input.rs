use std::fmt::Debug;

use neuro_evo::Activation::{Linear, Softmax};
use neuro_evo::ndarray::array;
use neuro_evo::{
    Architecture, BlueprintSpace, Dataset, Error, Evolution, LayerChoices, Loss, MutationChance,
    Network, NetworkSearch, Optimizer, RealVector, Saved, Score, Seed, SeededRng, Selection,
    Tournament, Training,
};

use crate::{UNLIMITED, generate_rings, one_max};

#[track_caller]
fn assert_error(result: Result<impl Debug, impl ToString>, expected: &str) {
    let message = result.expect_err("accepted").to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn invalid_data_is_rejected() {
    assert!(matches!(Dataset::classes(&[[0.0]; 0], &[]), Err(Error::EmptyData)));
    assert!(matches!(Dataset::classes(&[[0.0; 0]], &[0]), Err(Error::EmptyData)));
    let ragged = Dataset::classes(&[vec![1, 2], vec![3]], &[0, 1]);
    assert!(matches!(ragged, Err(Error::Ragged { row: 1, expected: 2, found: 1 })));
    assert_error(
        Dataset::classes(&[[0.0, 0.0], [0.0, f64::NAN]], &[0, 1]),
        "input row 1, column 1 is NaN",
    );
    assert_error(Dataset::values(&[[0.0]], &[[1e300]]), "target row 0, column 0 is inf");
    assert_error(Dataset::classes(&[[0], [1]], &[0]), "expected 2 `labels`, got 1");
    assert_error(Dataset::classes(&[[0]], &[usize::MAX]), "`max(labels)` must be in 0..1048576");
    assert_error(
        generate_rings(2, 1).weighted(&[1.0, -1.0]),
        "`weights[1]` must be in 0..inf, got -1",
    );
    assert_error(generate_rings(2, 1).weighted(&[0, 0]), "`max(weights)` must be greater than 0");
    assert_error(generate_rings(2, 1).subset(&[2]), "`max(rows)` must be in 0..2, got 2");
    assert_error(generate_rings(2, 1).split(1.0, Seed(0)), "share");
}

#[test]
fn invalid_architectures_are_rejected() {
    let build = |architecture| Network::new(&architecture, Seed(0));
    assert_error(build(Architecture::new(2)), "`layers.len()` must be at least 1, got 0");
    assert_error(build(Architecture::new(0).dense(1, Linear)), "`inputs` must be at least 1");
    assert_error(
        build(Architecture::new(2).dense(1, Linear).residual(0, Linear)),
        "`layers[1].units`",
    );
    assert_error(
        build(Architecture::new(usize::MAX).dense(usize::MAX, Linear)),
        "`parameter_count`",
    );
}

#[test]
fn invalid_training_settings_are_rejected() {
    let (architecture, data) = (Architecture::new(2).dense(3, Softmax), generate_rings(20, 1));
    let fit = |training: Training| training.fit(&architecture, &data, None, UNLIMITED);
    assert_error(fit(Training::new().batch_size(0)), "`batch_size` must be at least 1, got 0");
    assert_error(fit(Training::new().epochs(0)), "`epochs`");
    assert_error(
        fit(Training::new().optimizer(Optimizer::adam(f32::NAN))),
        "`learning_rate` must be in 0..inf, got NaN",
    );
    assert_error(
        fit(Training::new().optimizer(Optimizer::sgd(0.1, 1.0))),
        "`momentum` must be in 0..1, got 1",
    );

    let fit_cross_entropy = |architecture, data| {
        Training::new().loss(Loss::CrossEntropy).fit(&architecture, &data, None, UNLIMITED)
    };
    let one_class = Dataset::classes(&[[0, 0], [1, 1]], &[2, 2]).unwrap();
    assert!(matches!(fit_cross_entropy(architecture.clone(), one_class), Err(Error::OneClass(2))));
    assert_error(fit_cross_entropy(Architecture::new(2).dense(3, Linear), data.clone()), "softmax");
    assert_error(
        fit_cross_entropy(Architecture::new(2).dense(2, Softmax), data.clone()),
        "`max(labels)` must be in 0..2, got 2",
    );
    assert_error(
        fit_cross_entropy(Architecture::new(5).dense(3, Softmax), data),
        "expected 5 input columns, got 2",
    );
    assert_error(
        fit_cross_entropy(architecture, Dataset::values(&[[0, 0]], &[[0, -1, 2]]).unwrap()),
        "`targets[0][1]`",
    );
}

#[test]
fn invalid_inputs_and_files_are_rejected() {
    let mut network = Network::new(&Architecture::new(1).dense(1, Linear), Seed(0)).unwrap();
    network.set_parameters(&[4.0, 0.5]).unwrap();
    assert_error(network.predict_row(&[1, 2]), "expected 1 input columns, got 2");
    assert_error(network.predict(array![[0.0], [f32::NAN]].view()), "input row 1");
    assert_error(network.predict_row(&[f32::MAX]), "output row 0");
    let text = network.to_saved_string().unwrap();
    assert_error(
        Network::from_saved_str(&text.replace("4.0,", "")),
        "expected 2 `parameters`, got 1",
    );
    assert_error(
        Network::from_saved_str(&text.replace("null", r#"{"means":[],"factors":[]}"#)),
        "`scaling`",
    );
}

#[test]
fn invalid_evolution_settings_are_rejected() {
    #[derive(Debug)]
    struct FixedParents(Vec<[usize; 2]>);
    impl Selection for FixedParents {
        fn parents(&self, _: &[Score], _: usize, _: &mut SeededRng) -> Vec<[usize; 2]> {
            self.0.clone()
        }
    }
    let run = |evolution: Evolution<_>| evolution.run(&one_max, UNLIMITED);
    assert_error(
        run(Evolution::new(8).population(0)),
        "`population` must be in 1..=4194304, got 0",
    );
    assert_error(run(Evolution::new(8).population(usize::MAX)), "`population`");
    assert_error(run(Evolution::new(8).islands(0)), "`islands`");
    assert_error(run(Evolution::new(8).generations(0)), "`generations`");
    assert_error(run(Evolution::new(8).migration_interval(0)), "`migration_interval`");
    assert_error(run(Evolution::new(0)), "`length`");
    assert_error(
        run(Evolution::new(8).selection(FixedParents(vec![[0, 99]]))),
        "`parents[i]` must be in 0..16, got 99",
    );
    assert_error(
        run(Evolution::new(8).selection(FixedParents(vec![]))),
        "expected 16 survivors and children",
    );
    assert_error(Tournament::new(0), "`entrants` must be in 1..=1024, got 0");
    assert_error(MutationChance::new(f64::NAN), "`chance` must be in 0..=1, got NaN");
    for range in [1.0..=0.0, 0.0..=f64::NAN, f64::MIN..=f64::MAX] {
        let evolution = Evolution::new(vec![0.0..=1.0, range]);
        assert_error(evolution.run(&|_: &RealVector| 0.0, UNLIMITED), "`space[1]`");
    }
}

#[test]
fn invalid_searches_are_rejected() {
    let data = generate_rings(20, 1);
    let one_class = Dataset::classes(&[[0, 0], [1, 1]], &[1, 1]).unwrap();
    let narrow = Dataset::classes(&[[0], [1]], &[0, 1]).unwrap();
    let values = Dataset::values(&[[0], [1]], &[[0], [1]]).unwrap();
    for search in [NetworkSearch::classifier(), NetworkSearch::paper()] {
        assert!(matches!(search.run(&one_class, &data, UNLIMITED), Err(Error::OneClass(1))));
        assert_error(search.run(&data, &narrow, UNLIMITED), "expected 2 input columns, got 1");
    }
    assert_error(NetworkSearch::classifier().run(&values, &values, UNLIMITED), "a single output");
    for (widths, expected) in [(vec![], "Width(0)"), (vec![1, 1 << 28], "`parameter_count`")] {
        let mut search = NetworkSearch::classifier();
        let space =
            BlueprintSpace { hidden: vec![LayerChoices::new(widths)], ..BlueprintSpace::default() };
        search.evolution = search.evolution.within(space);
        assert_error(search.run(&data, &data, UNLIMITED), expected);
    }
}
