use crate::run;

const SMALL_RUN: &str = "cube_train --paper --epochs 2 --episodes 200";

#[test]
fn the_poster_gives_a_row_for_each_epoch_of_each_method_and_six_plots() {
    let directory = tempfile::tempdir().unwrap();
    let all = run(&format!("{SMALL_RUN} --csv --plots {}", directory.path().display()), "");
    assert_eq!(all.status, 0, "{}", all.err);
    assert_eq!(all.column("epoch"), ["1", "2"].repeat(10));
    for (method, alpha) in all.column("method").into_iter().zip(all.column("alpha")) {
        assert!(all.err.contains(method));
        assert_eq!(method.starts_with("boosted"), !alpha.is_empty());
    }
    let is_fraction = |text: &&str| (0.0..=1.0).contains(&text.parse::<f64>().unwrap());
    assert!(all.column("accuracy").iter().all(is_fraction));
    assert_eq!(directory.path().read_dir().unwrap().count(), 6);

    let plots = format!("{SMALL_RUN} --methods lstm --plots {}", directory.path().display());
    assert_eq!(run(&plots, "").status, 0);
    std::fs::write(directory.path().join("boosting-solved.svg"), "<svg/>").unwrap();
    let refused = run(&plots, "");
    assert!(refused.out.is_empty() && refused.err.contains("already exists"), "{}", refused.err);

    // A method's result does not depend on which others run, though this one starts from another.
    let alone = run(&format!("{SMALL_RUN} --csv --methods fine-tuned"), "");
    assert_eq!(alone.column("accuracy"), all.column("accuracy")[16..18]);
}

#[test]
fn bad_settings_are_named() {
    for (arguments, message) in
        [("--methods lstm,gru", "one of dense, rnn"), ("--epochs 0", "`epochs` must be in")]
    {
        let refused = run(&format!("cube_train {arguments}"), "");
        assert!(refused.status != 0 && refused.err.contains(message), "{}", refused.err);
    }
}

#[test]
fn a_solver_resumes_from_its_checkpoint_and_replaces_no_other_file() {
    use experiment_kit::saved::Saved;
    use rl_puzzles::cube::{CubeTraining, Plan};

    let directory = tempfile::tempdir().unwrap();
    let (model, checkpoint) = (directory.path().join("m"), directory.path().join("m.checkpoint"));
    let train = |n| run(&format!("cube_train --csv --examples {n} --out {}", model.display()), "");
    let mut training = CubeTraining::new(Plan::default().examples(1024)).unwrap();
    training.epoch(&rl_puzzles::Budget::unlimited()).unwrap();
    training.save(&checkpoint).unwrap();

    assert!(train(2048).err.contains("other options"));
    assert_eq!(train(1024).column("epoch")[0], "2");
    assert!(!checkpoint.exists());
    let solved = run(&format!("cube - --csv --model {}", model.display()), "R U");
    assert_eq!(solved.column("moves"), ["U' R'"]);

    std::fs::write(&model, "my notes").unwrap();
    assert!(train(1024).err.contains("already exists"));
    assert_eq!(std::fs::read_to_string(&model).unwrap(), "my notes");
}
