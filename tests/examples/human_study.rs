use crate::run;

#[test]
fn play_log_options_require_play_log() {
    let run = run("human_study - --sweep", "puzzle,D_TO\n");
    assert!(run.status == 1 && run.err.contains("need --play-log"), "{}", run.err);
}

#[test]
fn invalid_row_is_reported_and_others_are_scored() {
    let rows =
        "1234341221434...,0.5\n1...............,1\n1.3..4.22.4..3.1,0.9\n1.....2..3.....4,1.6\n";
    let run = run("human_study - --csv", &format!("puzzle,D_TO\n{rows}"));
    assert!(
        run.err.contains("line 3: cannot rate") && run.err.contains("3 puzzles"),
        "{}",
        run.err
    );
    assert_eq!((run.status, run.column("spearman")[0]), (1, "1.0000"));
}

#[test]
fn outputs_keep_input_and_escape_formulas() {
    let directory = tempfile::tempdir().unwrap();
    let [log, metrics] = ["log.csv", "metrics.csv"].map(|name| directory.path().join(name));
    let text = "player,puzzle,seconds\nann,=1+1,100\n";
    std::fs::write(&log, text).unwrap();
    let options = "--play-log --warm-up 0 --player-threshold 1 --puzzle-threshold 1";
    let line = format!("human_study {} {options}", log.display());
    for flag in ["--metrics", "--refit"] {
        let run = run(&format!("{line} {flag} {}", log.display()), "");
        assert!(run.status == 1 && run.err.contains("would overwrite the input"), "{}", run.err);
    }
    assert_eq!(std::fs::read_to_string(&log).unwrap(), text);
    run(&format!("{line} --metrics {}", metrics.display()), "");
    let table = std::fs::read_to_string(&metrics).unwrap();
    assert!(table.ends_with("\n'=1+1,1,1,1,1\n"));
    for (text, is_rejected) in [(table.clone(), false), (table.replace('\n', ",notes\n"), true)] {
        std::fs::write(&metrics, &text).unwrap();
        let run = run(&format!("{line} --metrics {}", metrics.display()), "");
        assert_eq!(run.err.contains("already exists"), is_rejected, "{}", run.err);
        assert_eq!(std::fs::read_to_string(&metrics).unwrap(), text);
    }
}

#[test]
fn refit_error_names_option_and_puzzle_count() {
    let directory = tempfile::tempdir().unwrap();
    let line = format!("human_study - --refit {}/model.json", directory.path().display());
    let run = run(&line, "puzzle,D_TO\n1234341221434...,0.5\n1.3..4.22.4..3.1,0.9\n");
    let expected = "`--refit` requires at least 20 puzzles, got 2";
    assert!(run.status == 1 && run.err.contains(expected), "{}", run.err);
}
