use std::fs;

use algo_select::campaign::{CampaignError, Verdict};
use algo_select::{Budget, Scenario};
use experiment_kit::{Shard, Stop};
use tempfile::tempdir;

use crate::{LIMIT, build_campaign, build_campaign_with, count_runs, list_logs, name_instances};

#[test]
fn resume_makes_only_missing_runs() {
    let directory = tempdir().unwrap();
    let stopped =
        build_campaign("correct", 1..=5).budget(Budget::unlimited().steps(3)).run(&directory);
    assert!(matches!(stopped, Err(CampaignError::Stopped(Stop::Steps))));
    let partial = build_campaign("correct", 1..=5).merge([&directory]).unwrap().scenario("toy");
    assert!(matches!(partial, Err(CampaignError::Unfinished { missing: 7 })));
    for (solvers, count, records) in
        [("correct", 5, 10), ("correct", 5, 10), ("wrong,correct", 6, 18)]
    {
        assert_eq!(build_campaign(solvers, 1..=count).run(&directory).unwrap().missing(), 0);
        assert_eq!(count_runs(directory.path()), records);
    }
}

#[test]
fn truncated_log_keeps_complete_lines_and_is_not_rewritten() {
    let (directory, campaign) = (tempdir().unwrap(), build_campaign("correct", 1..=2));
    campaign.run(&directory).unwrap();
    let path = &list_logs(directory.path())[0];
    let whole = fs::read(path).unwrap();
    for length in 0..whole.len() {
        fs::write(path, &whole[..length]).unwrap();
        assert_eq!(
            campaign.merge([&directory]).unwrap().missing(),
            4 - count_runs(directory.path())
        );
    }
    assert_eq!(campaign.run(&directory).unwrap().missing(), 0);
    assert_eq!(count_runs(directory.path()), 4);
    assert_eq!(fs::read(path).unwrap(), whole[..whole.len() - 1]);
}

#[test]
fn merge_joins_shards_from_several_directories() {
    let directories = [(); 3].map(|()| tempdir().unwrap());
    let whole = build_campaign("correct,wrong", 2..=11);
    for (index, directory) in (0..).zip(&directories) {
        let results = whole.clone().shard(Shard::new(index, 3).unwrap()).run(directory).unwrap();
        assert!((3..=4).contains(&results.count("correct", Verdict::Solved)));
    }
    assert_eq!(directories.iter().map(|directory| count_runs(directory.path())).sum::<usize>(), 30);
    let scenario = whole.merge(&directories).unwrap().scenario("toy").unwrap();
    assert!(scenario.instances().iter().map(|it| it.features[0] as u64).eq(2..=11));
    scenario.write_aslib(&directories[0]).unwrap();
    assert_eq!(Scenario::read_aslib(&directories[0]).unwrap(), scenario);
}

#[test]
fn logs_of_another_campaign_are_rejected() {
    let directory = tempdir().unwrap();
    build_campaign("correct", [1]).run(&directory).unwrap();
    for (other, expected) in [
        (
            build_campaign_with("correct", name_instances([1]), 2 * LIMIT),
            "time limit is 0.1 s, not 0.2 s",
        ),
        (build_campaign_with("correct", vec![("n1".into(), 2)], LIMIT), "instance \"n1\" differs"),
    ] {
        let error = other.run(&directory).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    assert_eq!(count_runs(directory.path()), 2);
}

#[test]
fn damaged_log_error_has_line_number() {
    let directory = tempdir().unwrap();
    build_campaign("correct", [1, 2]).run(&directory).unwrap();
    let path = &list_logs(directory.path())[0];
    fs::write(path, fs::read_to_string(path).unwrap().replace("\"n2\"", "n2")).unwrap();
    let error = build_campaign("correct", [1, 2]).run(&directory).unwrap_err();
    assert!(matches!(error, CampaignError::Damaged { line: 4, .. }), "{error}");
}

#[test]
fn locked_shard_is_rejected() {
    let directory = tempdir().unwrap();
    fs::create_dir(directory.path().join("log")).unwrap();
    let lock = fs::File::create(directory.path().join("log/shard-0-of-1.lock")).unwrap();
    lock.lock().unwrap();
    assert!(matches!(
        build_campaign("correct", [1]).run(&directory),
        Err(CampaignError::Busy { .. })
    ));
}
