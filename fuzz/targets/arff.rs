//! Any bytes, split at each form feed into the files of an ASlib directory. The first two parts are
//! read as CSV as well.

#![no_main]

use std::fs;

use algo_select::selectors::{Selector, SingleBest};
use algo_select::{Evaluation, FeatureTable, Instance, Scenario, Seed};

const FILES: [&str; 6] = [
    "algorithm_runs.arff",
    "feature_values.arff",
    "description.txt",
    "feature_costs.arff",
    "cv.arff",
    "feature_runstatus.arff",
];

/// The contents as text, in which NaN equals NaN. Folds are compared as splits, since ASlib may
/// renumber them.
fn summarize(scenario: &Scenario) -> String {
    let instances = scenario.instances().iter();
    let instances: Vec<_> = instances.map(|it| Instance { fold: None, ..it.clone() }).collect();
    let names = (scenario.name(), scenario.solvers(), scenario.features());
    let (statuses, splits) = (scenario.feature_statuses(), scenario.splits(Seed(0)).ok());
    format!("{:?}", (names, scenario.cutoff(), instances, statuses, splits))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let directory = tempfile::tempdir().unwrap();
    let paths = FILES.map(|name| directory.path().join(name));
    for (path, part) in paths.iter().zip(bytes.split(|&byte| byte == b'\x0c')) {
        fs::write(path, part).unwrap();
    }
    _ = FeatureTable::read_for(&["n".into(), "kind=a".into()], bytes, "input")
        .map_err(|error| error.to_string());
    for read in [Scenario::read_aslib(&directory), Scenario::read_csv(&paths[1], &paths[0], 10.0)] {
        let Ok(scenario) = read.map_err(|error| error.to_string()) else { continue };
        if scenario.instances().is_empty() {
            continue;
        }
        let scores = Evaluation::of_policy(&SingleBest.fit(&scenario).unwrap(), &scenario).unwrap();
        assert!(scores.virtual_best <= scores.par10);
        let copy = directory.path().join("copy");
        if scenario.write_aslib(&copy).is_ok() {
            let reread = Scenario::read_aslib(&copy).unwrap();
            assert_eq!(summarize(&reread), summarize(&scenario));
        }
    }
});
