//! Changed commands and files, programs that cannot start, and version 1 logs.

use std::error::Error;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use algo_select::campaign::{Campaign, CampaignError, Claim, Portfolio, Results, Verdict};
use tempfile::tempdir;

use crate::{build_campaign_with, count_runs, list_logs, name_instances, read_logs, set_worker};

const LIMIT: Duration = Duration::from_secs(10);
const SCRIPT: &str = "#!/bin/sh\nread n; echo $((2 * n))\n";

fn write_executable(path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Runs `solvers`, in which `DIR` is replaced by `directory`, on the instances `1..=count`.
fn run_solvers(directory: &Path, solvers: &str, count: u64) -> Result<Results, CampaignError> {
    let solvers = solvers.replace("DIR", directory.to_str().unwrap());
    build_campaign_with(&solvers, name_instances(1..=count), LIMIT).run(directory)
}

#[track_caller]
fn assert_mismatch(result: Result<Results, CampaignError>, expected: &str) {
    let error = result.unwrap_err();
    let is_mismatch = matches!(error, CampaignError::OtherCampaign { .. });
    assert!(is_mismatch && error.to_string().contains(expected), "{error}");
}

/// Rewrites the logs as version 1 wrote them, and applies `edit` to each.
fn downgrade_logs(directory: &Path, edit: impl Fn(String) -> String) {
    for (path, text) in list_logs(directory).iter().zip(read_logs(directory)) {
        let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("{\"input\""));
        let text = lines.collect::<String>().replace("\"version\":2", "\"version\":1");
        fs::write(path, edit(text)).unwrap();
    }
}

#[test]
fn changed_arguments_script_or_executable_are_not_replayed() {
    for command in ["mine=sh DIR/solver", "mine=DIR/solver", "mine=sh -c cat --file=DIR/solver"] {
        let directory = tempdir().unwrap();
        let (directory, script) = (directory.path(), directory.path().join("solver"));
        write_executable(&script, SCRIPT);
        run_solvers(directory, command, 2).unwrap();
        assert_mismatch(run_solvers(directory, &format!("{command} -v"), 2), "command differs");

        write_executable(&script, &SCRIPT.replace('2', "3"));
        assert_mismatch(run_solvers(directory, command, 2), "solver\" differs");
        write_executable(&script, SCRIPT);
        run_solvers(directory, command, 2).unwrap();
        // The logs can also be merged on a machine that lacks the program.
        fs::remove_file(&script).unwrap();
        run_solvers(directory, command, 2).unwrap();
        assert_eq!(count_runs(directory), 4);
    }
}

#[test]
fn function_and_program_do_not_share_runs_under_one_name() {
    for [first, second] in [["correct", "correct=echo 2"], ["correct=echo 2", "correct"]] {
        let directory = tempdir().unwrap();
        run_solvers(directory.path(), first, 1).unwrap();
        assert_mismatch(run_solvers(directory.path(), second, 1), "has changed");
    }
}

#[test]
fn file_that_solver_writes_does_not_prevent_resume() {
    let directory = tempdir().unwrap();
    fs::write(directory.path().join("solver"), format!("{SCRIPT}echo run >>$1")).unwrap();
    for count in 1..=3 {
        let results = run_solvers(directory.path(), "mine=sh DIR/solver DIR/trace", count).unwrap();
        assert_eq!(results.count("mine", Verdict::Solved), count as usize);
    }
    assert_eq!(fs::read_to_string(directory.path().join("trace")).unwrap(), "run\n".repeat(3));
}

#[test]
fn crashes_on_missing_file_are_not_replayed_once_it_exists() {
    let directory = tempdir().unwrap();
    let results = run_solvers(directory.path(), "mine=cat DIR/answer", 1).unwrap();
    assert_eq!(results.count("mine", Verdict::Crashed), 1);
    fs::write(directory.path().join("answer"), "2").unwrap();
    assert_mismatch(run_solvers(directory.path(), "mine=cat DIR/answer", 1), "did not exist");
}

fn build_file_portfolio() -> Portfolio<PathBuf, ()> {
    Portfolio::new(|_, _| Ok(())).solver("any", |_| Claim::Solution(()))
}

#[test]
#[ignore = "not a test, but the worker process of a campaign over files"]
fn file_worker() {
    build_file_portfolio().serve_if_worker();
}

#[test]
fn changed_instance_file_is_not_replayed() {
    let directory = tempdir().unwrap();
    let path = directory.path().join("a.cnf");
    let run_with = |contents: &str| {
        fs::write(&path, contents).unwrap();
        let campaign = Campaign::new(&build_file_portfolio(), [("a", path.clone())], LIMIT);
        set_worker(campaign.unwrap(), "fingerprints::file_worker", "-q").run(&directory)
    };
    run_with("p cnf 1 1").unwrap();
    assert_mismatch(run_with("p cnf 1 2"), "instance \"a\" has changed");
    run_with("p cnf 1 1").unwrap();
    assert_eq!(count_runs(directory.path()), 1);
}

#[test]
fn missing_program_stops_campaign_before_any_run() {
    let directory = tempdir().unwrap();
    let (directory, script) = (directory.path(), directory.path().join("solver"));
    let get_cause = |solvers| match run_solvers(directory, solvers, 2).unwrap_err() {
        error @ CampaignError::Program { .. } => error.source().unwrap().to_string(),
        error => panic!("{error}"),
    };
    assert!(get_cause("correct,mine=no_such_solver").contains("`PATH`"));
    assert!(get_cause("correct,mine=DIR/solver").contains("os error 2"));
    fs::write(&script, SCRIPT).unwrap();
    assert!(get_cause("correct,mine=DIR/solver").contains("not an executable"));
    assert_eq!(list_logs(directory).len(), 0);

    // These failures show only when the program is started.
    write_executable(&script, "#!/no/such/interpreter\n");
    assert!(get_cause("mine=DIR/solver").contains("os error 2"));
    assert!(get_cause("exit_127").contains("no_such_solver"));
    assert!(!read_logs(directory).concat().contains("solver"));

    write_executable(&script, SCRIPT);
    let results = run_solvers(directory, "mine=DIR/solver", 2).unwrap();
    assert_eq!(results.count("mine", Verdict::Solved), 2);
}

#[test]
fn version_1_log_resumes_and_adopts_current_command() {
    let directory = tempdir().unwrap();
    run_solvers(directory.path(), "mine=echo 2", 1).unwrap();
    downgrade_logs(directory.path(), |text| text);
    run_solvers(directory.path(), "mine=echo 2", 1).unwrap();
    assert_eq!(count_runs(directory.path()), 2);
    assert_mismatch(run_solvers(directory.path(), "mine=echo 3", 1), "command differs");
}

#[test]
fn version_1_start_failures_and_unchecked_claims_are_run_again() {
    for verdict in [r#""crashed","note":"could not be run: No such file""#, r#""unsolvable""#] {
        let directory = tempdir().unwrap();
        run_solvers(directory.path(), "mine=echo 2", 1).unwrap();
        let prefix = r#""mine"},"result":{"verdict":"#;
        let (old, new) = (format!("{prefix}\"solved\""), format!("{prefix}{verdict}"));
        downgrade_logs(directory.path(), |text| text.replace(&old, &new));
        for _ in 0..2 {
            let results = run_solvers(directory.path(), "mine=echo 2", 1).unwrap();
            assert_eq!(
                (results.count("mine", Verdict::Solved), count_runs(directory.path())),
                (1, 3)
            );
        }
    }
}
