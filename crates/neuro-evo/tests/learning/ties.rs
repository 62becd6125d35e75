use neuro_evo::Activation::{Linear, Tanh};
use neuro_evo::ndarray::array;
use neuro_evo::{Architecture, OneHot, Optimizer, Seed, TiedTrainer, Ties};

#[test]
fn tied_step_matches_finite_differences_of_the_dense_network() {
    let architecture = Architecture::new(6).dense(114, Tanh).residual(3, Tanh).dense(3, Linear);
    let rotate = |width: usize| (0..width).map(|i| i / 3 * 3 + (i + 1) % 3).collect();
    let ties = Ties::new(&architecture, &[[6, 114, 3, 114, 3].map(rotate).to_vec()]).unwrap();
    let mut trainer = TiedTrainer::new(&ties, Seed(1)).unwrap();
    let initial = trainer.free_parameters().to_vec();
    let inputs = OneHot::new(&[0, 4, 2, 2], 2).unwrap();
    let half_squares = |outputs: &[f32], gradient: &mut [f32]| gradient.copy_from_slice(outputs);
    trainer.step(&ties, Optimizer::sgd(1.0, 0.0), inputs, half_squares).unwrap();
    for (index, updated) in trainer.free_parameters().iter().enumerate() {
        let compute_loss = |offset: f32| {
            let mut free = initial.clone();
            free[index] += offset;
            let rows = array![[1, 0, 0, 0, 1, 0], [0, 0, 2, 0, 0, 0]];
            ties.network(&free).unwrap().predict(rows).unwrap().pow2().sum() / 2.0
        };
        let expected = (compute_loss(0.01) - compute_loss(-0.01)) / 0.02;
        let actual = initial[index] - updated;
        assert!((expected - actual).abs() < 1e-3 + 0.01 * expected.abs(), "parameter {index}");
    }
}

#[test]
fn symmetry_must_permute_each_layer() {
    let architecture = Architecture::new(2).residual(2, Tanh);
    let build_ties = |symmetry: &[[usize; 2]]| {
        Ties::new(&architecture, &[symmetry.iter().map(|layer| layer.to_vec()).collect()])
    };
    assert_eq!(build_ties(&[[1, 0], [1, 0], [1, 0]]).unwrap().free_parameters(), 6);
    for (symmetry, expected) in [
        (&[[1, 0], [1, 0]][..], "expected 3 permutations"),
        (&[[1, 0], [1, 1], [1, 0]], "`symmetries[0][1]` must be a permutation of 0..2, got [1, 1]"),
        (&[[1, 0], [1, 0], [0, 1]], "`symmetries[0][2]` must be the permutation of the residual"),
    ] {
        let message = build_ties(symmetry).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
