use experiment_kit::saved::Saved;
use rl_puzzles::Budget;
use rl_puzzles::cube::{Cube, CubeModel, CubeSolver, CubeTraining, NetworkSolver, Plan};

fn small(examples: u64) -> CubeTraining {
    CubeTraining::new(Plan::default().size(1, 0).examples(examples)).unwrap()
}

fn accuracies(training: &mut CubeTraining) -> Vec<f64> {
    let epochs = std::iter::from_fn(|| training.epoch(&Budget::unlimited()).unwrap());
    epochs.map(|epoch| epoch.accuracy).collect()
}

#[test]
fn training_learns_and_resumes_exactly() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    let (mut uninterrupted, mut stopped) = (small(100_000), small(100_000));
    let expected = accuracies(&mut uninterrupted);
    assert_eq!(expected.len(), CubeTraining::EPOCHS as usize);
    assert!(expected[19] > expected[0] + 0.04, "{expected:?}");

    assert_eq!(stopped.epoch(&Budget::unlimited().steps(3000)).unwrap(), None);
    stopped.save(path("checkpoint")).unwrap();
    let mut resumed = CubeTraining::load(path("checkpoint")).unwrap();
    assert_eq!(accuracies(&mut resumed), expected);

    uninterrupted.model().unwrap().save(path("whole")).unwrap();
    resumed.model().unwrap().save(path("resumed")).unwrap();
    assert_eq!(std::fs::read(path("whole")).unwrap(), std::fs::read(path("resumed")).unwrap());

    let solver = NetworkSolver::new(&CubeModel::load(path("whole")).unwrap()).beam(500).unwrap();
    let cube: Cube = "R U F' L D B' R".parse().unwrap();
    assert_eq!(solver.solve(&cube, &Budget::unlimited()).unwrap().moves().len(), 7);
}

#[test]
fn shipped_model_is_small_and_corrupt_model_is_rejected() {
    let text = include_str!("../../models/cube.json");
    assert!(text.len() <= 4_000_000);
    let damages = [
        ("\"channels\":4", "\"channels\":3"),
        ("\"channels\":4", "\"channels\":99999999999"),
        ("\"peaks\":[", "\"peaks\":[1.0,"),
    ];
    for (original, damaged) in damages {
        assert!(CubeModel::from_saved_str(&text.replace(original, damaged)).is_err(), "{damaged}");
    }
}

#[test]
fn invalid_size_is_reported() {
    let get_error = CubeTraining::new(Plan::default().size(0, 1)).unwrap_err().to_string();
    assert!(get_error.contains("channels"), "{get_error}");
}

#[test]
fn network_errors_keep_their_source() {
    let error = rl_puzzles::Error::from(rl_puzzles::neuro_evo::Error::EmptyData);
    let source = std::error::Error::source(&error).unwrap().downcast_ref();
    assert!(matches!(source, Some(rl_puzzles::neuro_evo::Error::EmptyData)));
}
