//! ASlib directories.

use std::fs;

use algo_select::{Error, FeatureStatus, FeatureTable, Instance, Run, RunStatus, Scenario, Seed};
use tempfile::{TempDir, tempdir};

const DESCRIPTION: &str = "\
scenario_id: tiny
performance_measures: PAR10
performance_type: [runtime]
algorithm_cutoff_time: '?'
default_steps: [graph]
feature_steps:
  size: {provides: [n]}
  graph: {provides: [mean degree], requires: [size]}
  probe: {provides: [depth]}
";
const RUNS: &str = "\
% Columns in an unusual order.
@relation runs
@attribute algorithm string
@attribute instance_id string
@attribute repetition numeric
@attribute runstatus {ok, timeout, crash}
@attribute PAR10 numeric
@DATA
a, 'x, y', 1, ok, 9
a, 'x, y', 2, ok, 1
a, 'x, y', 3, ok, 2
b, \"x, y\", 1, timeout, 10
b, z, 1, ok, 3
a, z, 1, crash, ?
";
const KEYS: &str = "@relation r\n@attribute instance_id string\n@attribute repetition numeric\n";

/// Writes a scenario, with `edit` applied to the text of each file.
fn write_scenario(edit: impl Fn(String) -> String) -> TempDir {
    let directory = tempdir().unwrap();
    let format_table = |columns: &[&str], rows| {
        let columns: String = columns.iter().map(|c| format!("@attribute {c} real\n")).collect();
        format!("{KEYS}{columns}@data\n{rows}")
    };
    let values = "z,1,0,4,?\n'x, y',1,0,1,5\n'x, y',2,0,2,?\n";
    let statuses = "z,1,presolved,crash,ok\n'x, y',1,ok,ok,ok\n";
    for (file, text) in [
        ("description.txt", DESCRIPTION.to_owned()),
        ("algorithm_runs.arff", RUNS.to_owned()),
        ("feature_values.arff", format_table(&["depth", "n", "'mean degree'"], values)),
        (
            "feature_costs.arff",
            format_table(&["probe", "graph", "size"], "z,1,9,?,1\n'x, y',1,9,2,1\n"),
        ),
        ("feature_runstatus.arff", format_table(&["probe", "graph", "size"], statuses)),
        ("cv.arff", format_table(&["fold"], "z,2,1\nz,1,2\n'x, y',1,1\n'x, y',2,2\n")),
    ] {
        fs::write(directory.path().join(file), edit(text)).unwrap();
    }
    directory
}

#[test]
fn reads_repetitions_missing_values_and_required_steps() {
    let directory = write_scenario(|text| text.replace('\n', "\r\n"));
    let scenario = Scenario::read_aslib(&directory).unwrap();
    assert_eq!((scenario.name(), scenario.cutoff()), ("tiny", 10.0));
    assert_eq!(scenario.features(), ["n", "mean degree"]);
    let [first, second] = scenario.instances() else { panic!("{scenario:?}") };
    let expected = Instance::new("x, y", vec![1.5, 5.0], vec![Run::ok(2.0), Run::timeout(10.0)]);
    assert_eq!(*first, Instance { feature_cost: 3.0, fold: Some(0), ..expected });
    assert_eq!(second.runs, [Run { time: 10.0, status: RunStatus::Crash }, Run::ok(3.0)]);
    assert!(second.features[1].is_nan());
    assert_eq!((second.feature_cost, second.fold), (1.0, Some(1)));
    assert_eq!(scenario.splits(Seed(0)).unwrap()[1].test, [1]);

    let probed = Scenario::read_aslib_steps(&directory, &["probe"]).unwrap();
    assert_eq!(probed.features(), ["depth"]);
    assert_eq!(probed.instances()[0].feature_cost, 9.0);
}

#[test]
fn errors_name_file_and_line() {
    for (from, to, expected) in [
        (
            "b, z, 1, ok, 3\n",
            "",
            "algorithm_runs.arff, line 13: instance \"z\" has no run of \"b\"",
        ),
        ("ok, 3", "ok, ?", "line 13: \"PAR10\" of an `ok` run must be finite"),
        ("ok, 3", "fine, 3", "not_applicable, crash"),
        (
            "z,1,0,4,?",
            "z,1,0,four,?",
            "feature_values.arff, line 8: \"n\" must be a number, got \"four\"",
        ),
        ("z,1,0,4,?", "z,1,0,4", "line 8: expected 5 values, found 4"),
        ("z,1,0,4,?\n", "", "feature_values.arff: instance \"z\" has no row"),
        ("z,1,2", "'z,1,2", "cv.arff, line 7: a quoted value has no closing quote"),
        ("z,1,2", "z,1,0", "cv.arff, line 7: `fold` must be an integer from 1, got 0"),
        ("[runtime]", "[solution_quality]", "must be runtime, got solution_quality"),
        (
            "[runtime]",
            "[runtime]\nmaximize: yes",
            "`maximize` of the run time \"PAR10\" must be false",
        ),
        ("[runtime]", "[runtime]\nmaximize: [True]", "must be false"),
        ("presolved,crash", "presolved,broken", "presolved, crash"),
        ("n real", "n {4, many}", "\"n\" must be one of [\"4\", \"many\"], got \"1\""),
        ("[graph]", "[graf]", "size, graph, probe"),
        ("tiny", &"[".repeat(100), "description.txt: "),
    ] {
        let error =
            Scenario::read_aslib(write_scenario(|text| text.replace(from, to))).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

fn read_edited(edits: &[(&str, &str)]) -> Scenario {
    let apply = |text| edits.iter().fold(text, |text: String, (from, to)| text.replace(from, to));
    Scenario::read_aslib(write_scenario(apply)).unwrap()
}

#[test]
fn carriage_returns_end_lines() {
    assert_eq!(read_edited(&[("\n", "\r")]).instances()[0], read_edited(&[]).instances()[0]);
}

#[test]
fn only_selected_steps_determine_feature_status() {
    let directory = write_scenario(|text| text);
    let scenario = Scenario::read_aslib(&directory).unwrap();
    assert_eq!(scenario.feature_statuses(), [FeatureStatus::Ok, FeatureStatus::Crash]);
    let probed = Scenario::read_aslib_steps(&directory, &["graph", "probe"]).unwrap();
    assert_eq!((probed.is_presolved(0), probed.is_presolved(1)), (false, true));
    assert!(probed.subset(&[1]).with_solvers(&["b"]).unwrap().is_presolved(0));
}

#[test]
fn step_that_timed_out_costs_the_feature_cutoff() {
    let cutoff = ("default_steps", "features_cutoff_time: 7\ndefault_steps");
    let scenario = read_edited(&[cutoff, ("presolved,crash", "unknown,timeout")]);
    assert_eq!(scenario.instances()[1].feature_cost, 7.0);
}

#[test]
fn algorithm_feature_steps_are_skipped_and_maximize_no_is_false() {
    let steps = "[graph, code]\nmaximize: no\nalgorithm_feature_steps: {code: {provides: [lines]}}";
    assert_eq!(read_edited(&[("[graph]", steps)]).features(), ["n", "mean degree"]);
}

#[test]
fn median_of_even_repetition_count_is_mean_of_middle_runs() {
    for (extra_rows, expected) in [
        ("4, ok, 4", Run::ok(3.0)),
        ("4, timeout, 10", Run::ok(5.5)),
        (
            "4, timeout, 10\na, 'x, y', 5, timeout, 10\na, 'x, y', 6, timeout, 10",
            Run::timeout(10.0),
        ),
    ] {
        let scenario = read_edited(&[("ok, 2\n", &format!("ok, 2\na, 'x, y', {extra_rows}\n"))]);
        assert_eq!(scenario.instances()[0].runs[0], expected);
    }
}

#[test]
fn unknown_cutoff_is_inferred_from_timeouts() {
    assert_eq!(read_edited(&[("'?'", "?  # not set")]).cutoff(), 10.0);
    assert_eq!(read_edited(&[("timeout, 10", "timeout, 120")]).cutoff(), 12.0);
    assert_eq!(read_edited(&[("crash, ?", "crash, 500")]).cutoff(), 10.0);
    // With no timeout: 3 s for the features, 9 s for `a` and 10 s for `b`.
    assert_eq!(read_edited(&[("timeout, 10", "ok, 10")]).cutoff(), 22.0);
}

#[test]
fn categorical_feature_is_one_hot_encoded_for_training_and_prediction() {
    for declaration in ["n {none, 'a, b'}", "n string"] {
        let scenario = read_edited(&[
            ("@attribute n real", &format!("@attribute {declaration}")),
            ("0,4,?", "0,none,?"),
            ("0,1,5", "0,'a, b',5"),
            ("0,2,?", "0,?,?"),
        ]);
        assert_eq!(scenario.features(), ["n=none", "n=a, b", "mean degree"]);
        let rows = format!("{:?}", scenario.feature_rows());
        assert_eq!(rows, "[[0.0, 1.0, 5.0], [1.0, 0.0, NaN]]");

        let csv = "id,n,mean degree\np,\"a, b\",1\nq,none,2\nr,,3\ns,unseen,4\n";
        let table = FeatureTable::read_for(scenario.features(), csv.as_bytes(), "new").unwrap();
        let expected = "[[0.0, 1.0, 1.0], [1.0, 0.0, 2.0], [NaN, NaN, 3.0], [0.0, 0.0, 4.0]]";
        assert_eq!(format!("{:?}", table.rows), expected);
    }
}

#[test]
fn write_replaces_only_its_own_files() {
    let foreign = write_scenario(|text| text);
    let scenario = Scenario::read_aslib(&foreign).unwrap();
    assert!(matches!(scenario.write_aslib(&foreign), Err(Error::Output(_))));
    assert_eq!(fs::read_to_string(foreign.path().join("algorithm_runs.arff")).unwrap(), RUNS);

    let directory = tempdir().unwrap();
    scenario.write_aslib(&directory).unwrap();
    let mut other = Scenario::new("other", 1.0, ["a"], ["n"]).unwrap();
    other.push(Instance::new("x", vec![1.0], vec![Run::ok(0.5)])).unwrap();
    other.write_aslib(&directory).unwrap();
    assert_eq!(Scenario::read_aslib(&directory).unwrap(), other);
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn public_scenarios_load_unless_they_measure_solution_quality() {
    let data = std::env::var("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is not set");
    let (mut rejected, mut presolved) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(format!("{data}/aslib")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match Scenario::read_aslib(entry.path()) {
            Ok(scenario) => {
                let rows = 0..scenario.instances().len();
                presolved
                    .extend(rows.filter(|&row| scenario.is_presolved(row)).map(|_| name.clone()));
            }
            Err(error) => {
                assert!(error.to_string().ends_with("got solution_quality"), "{error}");
                rejected.push(name);
            }
        }
    }
    rejected.sort();
    assert_eq!(rejected, ["CSP-Minizinc-Obj-2016", "OPENML-WEKA-2017"]);
    assert_eq!(presolved, ["SAT11-INDU"; 10]);
}
