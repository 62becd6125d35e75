//! What a campaign may replace in its output directory.

use std::fs;

use algo_select::campaign::CampaignError;
use algo_select::{Error, Instance, Run, Scenario, Shard};
use tempfile::tempdir;

use crate::build_campaign;

const SCENARIO_FILES: [&str; 5] = [
    "description.txt",
    "algorithm_runs.arff",
    "feature_values.arff",
    "feature_costs.arff",
    "feature_runstatus.arff",
];

#[test]
fn foreign_file_is_rejected_before_any_run_with_or_without_logs() {
    for has_logs in [false, true] {
        let directory = tempdir().unwrap();
        if has_logs {
            build_campaign("correct", [1]).run(&directory).unwrap();
        }
        for path in SCENARIO_FILES.map(|file| directory.path().join(file)) {
            fs::write(&path, "@RELATION mine\n").unwrap();
            let error =
                build_campaign("correct", [1, 2]).run_to_aslib(&directory, "toy").unwrap_err();
            assert!(matches!(error, CampaignError::Scenario(Error::Output(_))), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), "@RELATION mine\n");
            fs::remove_file(path).unwrap();
        }
        assert_eq!(directory.path().join("log").exists(), has_logs);
    }
}

#[test]
fn scenario_of_same_name_without_logs_is_kept() {
    let directory = tempdir().unwrap();
    let mut scenario = Scenario::new("toy", 1.0, ["a"], ["n"]).unwrap();
    scenario.push(Instance::new("x", vec![1.0], vec![Run::ok(0.5)])).unwrap();
    scenario.write_aslib(&directory).unwrap();
    for _ in 0..2 {
        assert!(build_campaign("correct", [1]).run_to_aslib(&directory, "toy").is_err());
    }
    assert_eq!(Scenario::read_aslib(&directory).unwrap(), scenario);
}

#[test]
fn shards_and_resumes_replace_own_scenario_and_keep_added_folds() {
    let directory = tempdir().unwrap();
    for index in 0..2 {
        assert!(!directory.path().join("description.txt").exists());
        let campaign = build_campaign("correct", [1, 2]).shard(Shard::new(index, 2).unwrap());
        campaign.run_to_aslib(&directory, "toy").unwrap();
    }
    let folds = "@relation cv\n@attribute instance_id string\n@attribute repetition numeric\n\
                 @attribute fold numeric\n@data\nn1,1,2\nn2,1,1\n";
    fs::write(directory.path().join("cv.arff"), folds).unwrap();
    build_campaign("correct,wrong", [1, 2]).run_to_aslib(&directory, "toy").unwrap();
    let scenario = Scenario::read_aslib(&directory).unwrap();
    assert_eq!((scenario.solvers().len(), scenario.instances()[0].fold), (2, Some(1)));
}
