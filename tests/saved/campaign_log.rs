//! The released campaign log.

use std::fs;
use std::time::Duration;

use algo_select::campaign::{Campaign, Claim, Portfolio, Verdict};
use tempfile::TempDir;

const LOG: &str = include_str!("files/campaign-log.v1.jsonl");
const LOG_PATH: &str = "log/shard-0-of-1.000.jsonl";

fn write_log(text: &str) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("log")).unwrap();
    fs::write(directory.path().join(LOG_PATH), text).unwrap();
    directory
}

/// It accepts every answer, so a `wrong` verdict can only come from the log.
fn build_portfolio() -> Portfolio<u64, u64> {
    Portfolio::new(|_, _| Ok(())).solver("halve", |n| Claim::Solution(n / 2)).features(
        "size",
        ["n"],
        |&n| Ok(vec![n as f64]),
    )
}

fn build_campaign(instance_count: usize) -> Campaign {
    let instances = [("even", 6), ("odd", 7), ("new", 8)].into_iter().take(instance_count);
    let program = std::env::current_exe().unwrap();
    let worker = [program.to_str().unwrap(), "--ignored", "--nocapture", "campaign_worker"];
    Campaign::new(&build_portfolio(), instances, Duration::from_secs(1)).unwrap().worker(worker)
}

#[test]
#[ignore = "not a test, but a campaign's worker process"]
fn campaign_worker() {
    build_portfolio().serve_if_worker();
}

#[test]
fn log_opens_whole_and_truncated_log_lacks_only_its_last_run() {
    let merge = |text: &str| build_campaign(2).merge([write_log(text)]);
    let results = merge(LOG).unwrap();
    assert_eq!(results.scenario("halves").unwrap().feature_rows(), [[6.0], [7.0]]);
    assert_eq!(results.count("halve", Verdict::Wrong), 1);
    assert_eq!(merge(&LOG[..LOG.len() - 9]).unwrap().missing(), 1);
    let error = merge("{\"kind\":\"campaign log\",\"version\":99}\n").unwrap_err();
    assert!(error.to_string().contains("format version 99, newer than"), "{error}");
}

#[test]
fn log_resumes_without_repeating_its_runs() {
    let directory = write_log(LOG);
    let results = build_campaign(3).run_to_aslib(&directory, "halves").unwrap();
    let verdicts: Vec<_> = results.runs("halve").map(|(_, run)| run.verdict).collect();
    assert_eq!(verdicts, [Verdict::Solved, Verdict::Wrong, Verdict::Solved]);
    assert_eq!(fs::read_to_string(directory.path().join(LOG_PATH)).unwrap(), LOG);
}
