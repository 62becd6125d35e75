use std::fs;
use std::path::Path;
use std::time::Duration;

use algo_select::{RunStatus, Scenario};

use crate::{command, run};

const PUZZLE: &str = "1.3..4.22.4..3.1";

/// Six puzzles with one solution between them.
fn build_puzzles() -> String {
    let solution = "1234341221434321";
    (0..6).map(|blank| format!("{}.{}\n", &solution[..blank], &solution[blank + 1..])).collect()
}

fn read_lines(path: &Path) -> Vec<String> {
    fs::read_to_string(path).unwrap_or_default().lines().map(String::from).collect()
}

#[test]
fn resumes_after_kill_without_orphan_process() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    fs::write(path("puzzles"), build_puzzles()).unwrap();
    // The fourth call hangs, holding a pipe whose end shows when it has died.
    let script =
        "cat >>calls; [ $(wc -l <calls) = 4 ] && exec sleep 600 >pipe; echo 1234341221434321";
    fs::write(path("solver"), script).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
    let campaign = || {
        let mut command = command("campaign puzzles --out runs --timeout 100 --solvers search");
        command.args(["--command", "script=sh solver"]).current_dir(&directory).spawn().unwrap()
    };

    let mut first = campaign();
    let mut pipe = fs::File::open(path("pipe")).unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    let (ended, end) = std::sync::mpsc::channel();
    std::thread::spawn(move || ended.send(std::io::copy(&mut pipe, &mut std::io::sink()).is_ok()));
    assert_eq!(end.recv_timeout(Duration::from_secs(60)), Ok(true));

    assert!(campaign().wait().unwrap().success());
    let mut expected = read_lines(&path("puzzles"));
    expected.insert(3, expected[3].clone());
    assert_eq!(
        read_lines(&path("calls")),
        expected,
        "only the run that was interrupted is repeated"
    );
    let scenario = Scenario::read_aslib(path("runs")).unwrap();
    let runs = scenario.instances().iter().flat_map(|instance| &instance.runs);
    assert_eq!(runs.filter(|run| run.status == RunStatus::Ok).count(), 12);
}

#[test]
fn last_shard_writes_scenario() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("puzzles"), build_puzzles()).unwrap();
    for task in ["1", "2"] {
        assert!(Scenario::read_aslib(directory.path().join("runs")).is_err());
        let mut command = command("campaign puzzles --out runs --solvers search,learned");
        for (name, value) in [("ID", task), ("MIN", "1"), ("MAX", "2"), ("COUNT", "2")] {
            command.env(format!("SLURM_ARRAY_TASK_{name}"), value);
        }
        assert!(command.current_dir(&directory).output().unwrap().status.success());
    }
    assert_eq!(Scenario::read_aslib(directory.path().join("runs")).unwrap().instances().len(), 6);
}

#[test]
fn refusals_exit_with_status_1_before_any_run() {
    let directory = tempfile::tempdir().unwrap();
    let description = directory.path().join("SAT/description.txt");
    fs::create_dir(directory.path().join("SAT")).unwrap();
    fs::write(&description, "scenario_id: SAT\n").unwrap();
    for (arguments, slurm_task, expected) in [
        ("--out SAT", None, "description.txt\" already exists"),
        ("--out runs --command mine=./absent", None, "cannot start its program \"./absent\""),
        ("--out runs", Some("3"), "`--array=3` is one task"),
    ] {
        let mut command = command(&format!("campaign {arguments}"));
        if let Some(task) = slurm_task {
            for (name, value) in [("ID", task), ("MIN", task), ("MAX", task), ("COUNT", "1")] {
                command.env(format!("SLURM_ARRAY_TASK_{name}"), value);
            }
        }
        let output = command.current_dir(&directory).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && stderr.contains(expected), "{stderr}");
    }
    assert_eq!(read_lines(&description), ["scenario_id: SAT"]);
    assert!(!directory.path().join("runs/log/shard-0-of-1.000.jsonl").exists());
}

#[test]
fn invalid_record_is_reported_and_others_run() {
    let directory = tempfile::tempdir().unwrap();
    let line = format!("campaign - --solvers search --out {}", directory.path().display());
    let run = run(&line, &format!("{PUZZLE}\n11..............\n{PUZZLE}\n"));
    assert!(run.status == 1 && run.err.contains("line 2"), "{}", run.err);
    let scenario = Scenario::read_aslib(&directory).unwrap();
    assert!(scenario.instances().iter().map(|instance| &instance.name).eq(["0", "2"]));
}

#[test]
fn solve_accepts_learned_solver() {
    let run = run("solve - --solver learned --csv", PUZZLE);
    assert_eq!(run.column("solution"), ["1234341221434321"]);
}

#[test]
fn runs_the_built_in_puzzles_with_no_arguments() {
    let run = run("campaign", "");
    let row = run.out.lines().find(|line| line.starts_with("search")).expect(&run.err);
    assert!(row.split_whitespace().skip(1).take(6).eq(["3", "1", "0", "0", "0", "0"]), "{row}");
}

#[test]
#[cfg(feature = "lcg")]
#[ignore = "runs a whole campaign, for about ten seconds"]
fn the_thesis_gives_thirty_accuracies_for_a_data_set() {
    let run = run("thesis --csv", "");
    let rows = run.column("data_set").into_iter().zip(run.column("value"));
    let values: Vec<f64> =
        rows.filter(|&(set, _)| set == "COS36").map(|(_, value)| value.parse().unwrap()).collect();
    assert_eq!(values.len(), 30);
    assert!(values.iter().all(|accuracy| (0.5..=1.0).contains(accuracy)), "{values:?}");
}
