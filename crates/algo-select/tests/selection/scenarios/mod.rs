//! Scenarios in memory, and in files.

mod aslib_files;
mod csv_files;

use algo_select::{FeatureStatus, FeatureTable, Instance, Run, RunStatus, Scenario};
use proptest::prelude::*;
use proptest::sample::select;
use tempfile::tempdir;

#[test]
fn push_rejects_invalid_instances() {
    let mut scenario = Scenario::new("s", 1.0, ["a"], ["n"]).unwrap();
    let valid = Instance::new("x", vec![1.0], vec![Run::ok(0.5)]);
    scenario.push(valid.clone()).unwrap();
    let other = Instance { name: "y".into(), ..valid.clone() };
    for invalid in [
        valid,
        Instance { features: vec![], ..other.clone() },
        Instance { runs: vec![Run::ok(f64::NAN)], ..other.clone() },
        Instance { feature_cost: -1.0, ..other.clone() },
        Instance { fold: Some(1), ..other },
    ] {
        assert!(scenario.push(invalid).is_err());
    }
    assert_eq!(scenario.instances().len(), 1);
    assert!(scenario.with_solvers(&["b"]).is_err());
    assert!(Scenario::new("s", 0.0, ["a"], ["n"]).is_err());
}

#[test]
fn with_features_keeps_requested_order() {
    let mut scenario = Scenario::new("s", 1.0, ["a"], ["x", "y", "z"]).unwrap();
    scenario.push(Instance::new("i", vec![1.0, 2.0, 3.0], vec![Run::ok(0.5)])).unwrap();
    let chosen = scenario.with_features(&["z", "x"]).unwrap();
    assert_eq!(chosen.features(), ["z", "x"]);
    assert_eq!(chosen.feature_rows(), [[3.0, 1.0]]);
    assert!(scenario.with_features(&["w"]).is_err());
}

#[test]
fn long_solver_name_round_trips() {
    let long = "solver --flag ".repeat(100) + "input";
    let mut scenario = Scenario::new("s", 1.0, [&long, "short"], ["n"]).unwrap();
    scenario.push(Instance::new("i", vec![1.0], vec![Run::ok(0.5); 2])).unwrap();
    let directory = tempfile::tempdir().unwrap();
    scenario.write_aslib(&directory).unwrap();
    assert_eq!(Scenario::read_aslib(&directory).unwrap().solvers(), scenario.solvers());
}

const NAME_PATTERN: &str = "[a'\"{%=@-][a-c ,;'\"\\\\\n\t#:?é]{0,6}z";
const CUTOFF: f64 = 10.0;

fn generate_run() -> impl Strategy<Value = Run> {
    use RunStatus::{Crash, Memout, NotApplicable, Other, Timeout};
    let failures = select(vec![Timeout, Memout, NotApplicable, Crash, Other]);
    prop_oneof![
        (0.0..CUTOFF).prop_map(Run::ok),
        failures.prop_map(|status| Run { time: CUTOFF, status })
    ]
}

fn generate_scenario() -> impl Strategy<Value = Scenario> {
    use FeatureStatus::{Crash, Memout, Ok, Other, Presolved, Timeout, Unknown};
    use proptest::collection::{btree_map, btree_set, vec};

    let generate_names = || btree_set(NAME_PATTERN, 1..4);
    let shape = (generate_names(), generate_names(), proptest::option::of(1..4_usize));
    shape.prop_flat_map(|(solvers, features, fold_count)| {
        let values = vec(prop_oneof![any::<f64>(), Just(f64::NAN)], features.len());
        let statuses = select(vec![Ok, Timeout, Memout, Presolved, Crash, Other, Unknown]);
        let row = (values, vec(generate_run(), solvers.len()), 0.0..CUTOFF, statuses);
        btree_map(NAME_PATTERN, row, 1..6).prop_map(move |rows| {
            let mut scenario = Scenario::new("t", CUTOFF, &solvers, &features).unwrap();
            for (index, (name, (features, runs, feature_cost, status))) in (0..).zip(rows) {
                let fold = fold_count.map(|count| index % count);
                let instance = Instance { name, features, feature_cost, runs, fold };
                scenario.push_with_status(instance, status).unwrap();
            }
            scenario
        })
    })
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn written_scenario_reads_back_in_both_formats(scenario in generate_scenario()) {
        let directory = tempdir().unwrap();
        let (features, times) = (directory.path().join("f.csv"), directory.path().join("t.csv"));
        scenario.write_aslib(&directory).unwrap();
        scenario.write_csv(&features, &times).unwrap();
        for reread in [Scenario::read_aslib(&directory), Scenario::read_csv(&features, &times, CUTOFF)] {
            // Compared as text, in which NaN equals NaN.
            prop_assert_eq!(format!("{:?}", reread.unwrap()), format!("{scenario:?}"));
        }
        prop_assert_eq!(FeatureTable::read_csv(&features).unwrap().features, scenario.features());
    }
}
