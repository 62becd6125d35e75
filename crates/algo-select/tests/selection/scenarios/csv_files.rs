//! Scenarios and feature tables as CSV.

use std::fs;
use std::path::Path;

use algo_select::{Error, FeatureTable, Run, RunStatus, Scenario};
use tempfile::tempdir;

fn read_csv(directory: &Path, features: &str, times: &str) -> Result<Scenario, Error> {
    fs::write(directory.join("f.csv"), features).unwrap();
    fs::write(directory.join("t.csv"), times).unwrap();
    Scenario::read_csv(directory.join("f.csv"), directory.join("t.csv"), 10.0)
}

#[test]
fn csv_rows_are_matched_by_name() {
    let directory = tempdir().unwrap();
    let features = "\u{feff};n;feature_cost\r\nx;1;0.5\r\n;;\r\ny;2;0\r\n";
    let scenario =
        read_csv(directory.path(), features, "id,a,b\ny,10,Timeout\nx,1.5,crash\n").unwrap();
    let [x, y] = scenario.instances() else { panic!("{scenario:?}") };
    assert_eq!(x.runs, [Run::ok(1.5), Run { time: 10.0, status: RunStatus::Crash }]);
    assert_eq!((&x.features[..], x.feature_cost), (&[1.0][..], 0.5));
    assert_eq!(y.runs, [Run::timeout(10.0); 2]);

    for (times, expected) in [
        ("id,a\nx,1\n", "f.csv, line 4: instance \"y\" is not in column \"id\""),
        ("id,a\nx,1\ny,1\n\nz,1\n", "t.csv, line 5: instance \"z\" is not in column"),
        ("id,a\nx,1\nx,1\n", "instance name \"x\""),
        ("id,a\nx,fast\ny,1\n", "line 2: column \"a\" must be a number, got \"fast\""),
        ("id,a,b\nx,1,2\ny,,2\n", "t.csv, line 3: the run time of \"a\" on \"y\" is missing"),
        ("id,a\nx,NA\ny,1\n", "line 2: the run time of \"a\" on \"x\" is missing"),
        ("a,b,file\n1.5,2,x\n", "instance \"x\" is not in column \"a\""),
        ("id,a,a\n", "column name \"a\""),
        ("", "no header"),
    ] {
        let error = read_csv(directory.path(), features, times).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn titles_and_data_frame_index_are_skipped_but_header_is_required() {
    let directory = tempdir().unwrap();
    let read = |features, times| read_csv(directory.path(), features, times);
    let expected = read("id,n\n7,1.5\n8,2\n", "id,a\n7,3\n8,4\n").unwrap();
    let indexed = read(",instance,n\n0,7,1.5\n1,8,2\n", ",instance,a\n0,8,4\n1,7,3\n");
    let titled = read("My features\n\nid;n\n7;1.5\n8;2\n", "sep=;\nRuns;\nid;a\n7;3\n8;4\n");
    assert_eq!((&indexed.unwrap(), &titled.unwrap()), (&expected, &expected));
    let error = read("7,1.5\n8,2\n", "7,3\n8,4\n").unwrap_err().to_string();
    assert!(error.contains("must name the columns"), "{error}");
}

#[test]
fn instance_column_may_be_in_any_position() {
    let directory = tempdir().unwrap();
    let expected =
        read_csv(directory.path(), "instance,n\nx,1\n", "instance,a,b\nx,2,3\n").unwrap();
    let reordered = read_csv(directory.path(), "n,Instance\n1,x\n", "a,instance_id,b\n2,x,3\n");
    assert_eq!(reordered.unwrap(), expected);
}

#[test]
fn reserved_columns_match_in_any_letter_case() {
    let directory = tempdir().unwrap();
    for header in ["Feature_Cost,FOLD", "Feature Cost,Fold"] {
        let features = format!("Instance,n,{header}\nx,1,20,3.0\n");
        let scenario = read_csv(directory.path(), &features, "id,a\nx,1\n").unwrap();
        let instance = &scenario.instances()[0];
        assert_eq!(scenario.features(), ["n"]);
        assert_eq!((instance.feature_cost, instance.fold), (20.0, Some(3)));
    }
}

#[test]
fn folds_are_written_as_read() {
    let directory = tempdir().unwrap();
    let rows: String = (1..=10).map(|fold| format!("i{fold},1,{fold}\n")).collect();
    let (features, times) = (format!("id,n,fold\n{rows}"), format!("id,a,b\n{rows}"));
    let mut scenario = read_csv(directory.path(), &features, &times).unwrap();
    for _ in 0..2 {
        scenario.write_aslib(&directory).unwrap();
        let folds = fs::read_to_string(directory.path().join("cv.arff")).unwrap();
        assert!(folds.ends_with(&format!("@DATA\n{rows}")), "{folds}");
        scenario = Scenario::read_aslib(&directory).unwrap();
    }
}

#[test]
fn names_are_escaped_against_formulas() {
    let directory = tempdir().unwrap();
    let scenario = read_csv(directory.path(), "id,=2*3\n@x,-1\n", "id,=1+1\n@x,2\n").unwrap();
    let [features, times] = ["features.csv", "times.csv"].map(|name| directory.path().join(name));
    scenario.write_csv(&features, &times).unwrap();
    assert_eq!(fs::read_to_string(times).unwrap(), "instance,'=1+1\n'@x,2.0\n");
    let expected = "instance,'=2*3,feature_cost\n'@x,-1.0,0.0\n";
    assert_eq!(fs::read_to_string(&features).unwrap(), expected);
    assert!(scenario.write_csv(&features, &features).is_err());
}

#[test]
fn read_for_ignores_unneeded_columns() {
    let features = ["size".to_owned()];
    for (text, name) in [
        ("instance,size,depth\nn1,0.5,7\n", "n1"),
        ("note,Size,Name,note\nfree text,0.5,n1,more\n", "n1"),
        ("feature_cost,size\n3,0.5\n", "0"),
        ("size\n0.5\n", "0"),
    ] {
        let table = FeatureTable::read_for(&features, text.as_bytes(), "new.csv").unwrap();
        assert_eq!(
            (table.instances, table.rows),
            (vec![name.to_owned()], vec![vec![0.5]]),
            "{text}"
        );
    }
    let table = FeatureTable {
        features: vec!["depth".into(), "size".into()],
        instances: vec!["n1".into()],
        rows: vec![vec![7.0, 0.5]],
    };
    assert_eq!(table.arranged(&features).unwrap(), [[0.5]]);

    let features = ["x".to_owned(), "X".to_owned()];
    let error = FeatureTable::read_for(&features, &b"id,x\na,1\n"[..], "new.csv").unwrap_err();
    assert!(matches!(error, Error::Columns { missing, .. } if missing == ["X"]));
}
