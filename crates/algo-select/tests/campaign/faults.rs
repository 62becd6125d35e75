use std::time::Duration;

use algo_select::RunStatus;
use algo_select::campaign::{Campaign, CampaignError, Measurement, Results, Verdict};
use tempfile::tempdir;

use crate::{LIMIT, build_campaign, build_campaign_with, build_portfolio, name_instances};

fn get_first_run<'a>(results: &'a Results, solver: &str) -> &'a Measurement {
    results.runs(solver).next().unwrap().1
}

#[test]
fn each_failure_mode_gets_its_verdict_in_isolation() {
    let expected = [
        ("panics", Verdict::Crashed, "solver panicked"),
        ("aborts", Verdict::Crashed, "SIGABRT"),
        ("exits", Verdict::Crashed, "exit status: 0"),
        ("spins", Verdict::Timeout, ""),
        ("forks", Verdict::Timeout, ""),
        ("verbose", Verdict::Solved, ""),
        ("wrong", Verdict::Wrong, "not double"),
        ("claims_unsolvable", Verdict::Wrong, "verbose found one"),
        ("gives_up", Verdict::GaveUp, "too hard"),
        ("stdin", Verdict::Solved, ""),
        ("file", Verdict::Solved, ""),
        ("no_output", Verdict::Crashed, "licence expired"),
        ("exit_3", Verdict::Crashed, "requires exit code 0 or 20"),
        ("correct", Verdict::Solved, ""),
    ];
    let solvers = expected.map(|(name, ..)| name).join(",");
    let results = build_campaign(&solvers, [5]).run(tempdir().unwrap()).unwrap();
    for (solver, verdict, note) in expected {
        let run = get_first_run(&results, solver);
        assert!(run.verdict == verdict && run.note.contains(note), "{solver}: {run:?}");
    }
    assert_eq!(results.faults().count(), 7);
    let scenario = results.scenario("toy").unwrap();
    let runs = &scenario.instances()[0].runs;
    assert_eq!((runs[0].status, runs[6].status), (RunStatus::Crash, RunStatus::Other));
    assert_eq!(runs[3], algo_select::Run::timeout(LIMIT.as_secs_f64()));
}

#[test]
fn unrefuted_unsolvable_claim_is_accepted() {
    let results = build_campaign("claims_unsolvable,wrong", [5]).run(tempdir().unwrap()).unwrap();
    assert_eq!(get_first_run(&results, "claims_unsolvable").verdict, Verdict::Unsolvable);
}

#[test]
fn hanging_solver_times_out() {
    let campaign = build_campaign("hangs", [5]).wall_limit(Duration::from_secs(1));
    let results = campaign.run(tempdir().unwrap()).unwrap();
    assert_eq!(get_first_run(&results, "hangs").verdict, Verdict::Timeout);
}

#[test]
#[cfg(target_os = "linux")]
fn time_is_cpu_time_and_includes_programs() {
    let results = build_campaign("sleeps_briefly", [5]).run(tempdir().unwrap()).unwrap();
    assert_eq!(get_first_run(&results, "sleeps_briefly").verdict, Verdict::Solved);

    let campaign = build_campaign_with("busy_script", name_instances([5]), Duration::from_secs(60));
    let results = campaign.run(tempdir().unwrap()).unwrap();
    // No shell does 30,000 additions in under 3 ms, and starting one takes far less.
    assert!(get_first_run(&results, "busy_script").seconds > 0.003);
}

#[test]
fn failed_feature_step_gives_missing_values_and_status() {
    let results = build_campaign("correct", [13, 0, 4]).run(tempdir().unwrap()).unwrap();
    let rows = results.scenario("toy").unwrap().feature_rows();
    assert_eq!(format!("{rows:?}"), "[[NaN, NaN], [0.0, NaN], [4.0, 0.25]]");
    assert_eq!(results.count("correct", Verdict::Solved), 3);

    let directory = tempdir().unwrap();
    results.scenario("toy").unwrap().write_aslib(&directory).unwrap();
    let statuses =
        std::fs::read_to_string(directory.path().join("feature_runstatus.arff")).unwrap();
    assert!(statuses.ends_with("n13,1,crash\nn0,1,other\nn4,1,ok\n"), "{statuses}");
}

#[test]
fn invalid_worker_command_is_an_error() {
    let error = |campaign: Campaign| campaign.run(tempdir().unwrap()).unwrap_err().to_string();
    assert!(error(build_campaign("correct", [1]).worker(["true"])).contains("serve_if_worker"));
    assert!(
        error(build_campaign("correct", [1]).worker(["./no such program"]))
            .contains("did not start")
    );
}

#[test]
fn invalid_arguments_are_rejected() {
    for (solvers, numbers, limit, expected) in [
        ("correct,correct", vec![1], LIMIT, "solver name \"correct\""),
        ("correct", vec![1, 1], LIMIT, "the instance name \"n1\" is used twice"),
        ("correct,", vec![1], LIMIT, "the solver name \"\" is empty"),
        ("correct", vec![], LIMIT, "needs"),
        ("correct", vec![1], Duration::ZERO, "needs"),
    ] {
        let error =
            Campaign::new(&build_portfolio(solvers), name_instances(numbers), limit).unwrap_err();
        assert!(
            matches!(&error, CampaignError::Plan(reason) if reason.contains(expected)),
            "{error}"
        );
    }
}
