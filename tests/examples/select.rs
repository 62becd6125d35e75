use std::fs;
use std::path::Path;

use crate::command;

const FEATURES: &str = "instance,size\na,1\nb,2\nc,8\nd,9\n";
const RUN_TIMES: &str = "instance,=1+1,other\na,1,9\nb,1,9\nc,9,1\nd,9,1\n";

/// Runs an example in `directory`, and returns whether it succeeded, its stdout and its stderr.
fn run_in(directory: &Path, line: &str) -> (bool, String, String) {
    let output = command(line).current_dir(directory).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    (output.status.success(), stdout, stderr)
}

fn create_scenario() -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("features.csv"), FEATURES).unwrap();
    fs::write(directory.path().join("runtimes.csv"), RUN_TIMES).unwrap();
    directory
}

#[test]
fn unsafe_output_is_refused_before_the_scenario_is_read() {
    let directory = create_scenario();
    fs::write(directory.path().join("index.html"), "<p>home</p>").unwrap();
    for (arguments, expected) in [
        ("--save features.csv", "would overwrite the input"),
        ("--save ./runtimes.csv", "would overwrite the input"),
        ("--save index.html", "already exists"),
        ("--save missing/model.json", "cannot write"),
        ("--report .", "already exists"),
        ("--report features.csv", "would overwrite the input"),
        ("--report report --save report/solvers.csv", "two outputs"),
    ] {
        let (is_success, _, stderr) =
            run_in(directory.path(), &format!("select . --cutoff 60 {arguments}"));
        assert!(!is_success && stderr.contains(expected), "{arguments}: {stderr}");
        assert!(!stderr.contains("instances"), "{arguments}: {stderr}");
    }
    let read_file = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    let contents = ["features.csv", "runtimes.csv", "index.html"].map(read_file);
    assert_eq!(contents, [FEATURES, RUN_TIMES, "<p>home</p>"]);
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 3);
}

#[test]
fn own_outputs_are_replaced_and_predictions_are_escaped() {
    let directory = create_scenario();
    for _ in 0..2 {
        let line = "select . --cutoff 60 --selector pairwise --report out --save out/model.json";
        let (is_success, _, stderr) = run_in(directory.path(), line);
        assert!(is_success, "{stderr}");
    }
    fs::write(directory.path().join("new.csv"), "instance,size\n@SUM(A1),1\n").unwrap();
    let (_, stdout, stderr) =
        run_in(directory.path(), "select --load out/model.json --predict new.csv --csv");
    assert_eq!(stdout.lines().nth(1), Some("0,'@SUM(A1),'=1+1,'=1+1 60.0"), "{stderr}");
}

#[test]
#[cfg(feature = "lcg")]
fn thesis_refuses_unsafe_output_before_any_work() {
    let directory = create_scenario();
    fs::write(directory.path().join("description.txt"), "scenario_id: other\n").unwrap();
    for (arguments, expected) in [
        ("--out .", "already contains"),
        ("--out features.csv/runs", "cannot write"),
        ("--refit features.csv", "already exists"),
        ("--extra features.csv --refit features.csv", "would overwrite the input"),
    ] {
        let (is_success, _, stderr) = run_in(directory.path(), &format!("thesis {arguments}"));
        assert!(!is_success && stderr.contains(expected), "{arguments}: {stderr}");
    }
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 3);
}
