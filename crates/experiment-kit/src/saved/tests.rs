use std::fs;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::*;
use crate::Seed;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Model {
    wide: Vec<f64>,
    narrow: Vec<f32>,
    score: Option<f64>,
    inner: Option<Box<Model>>,
}

impl Saved for Model {
    const KIND: &'static str = "model";
    const VERSION: u32 = 2;

    fn check(&self) -> Result<(), String> {
        if self.score == Some(-1.0) { Err("negative score".into()) } else { Ok(()) }
    }
}

fn create_model() -> Model {
    Model { wide: vec![-1.5e-30], score: Some(0.5), ..Model::default() }
}

#[test]
fn floats_round_trip_exactly() {
    let mut rng = Seed(1).rng();
    let mut model =
        Model { wide: vec![-0.0, 5e-324], narrow: vec![7.038_531e-26], ..create_model() };
    model.wide.extend((0..5000).map(|_| f64::from_bits(rng.random())).filter(|x| x.is_finite()));
    model.narrow.extend((0..5000).map(|_| f32::from_bits(rng.random())).filter(|x| x.is_finite()));
    let loaded = Model::from_saved_str(&model.to_saved_string().unwrap()).unwrap();
    assert_eq!(loaded, model);
    assert!(loaded.wide[0].is_sign_negative());
}

#[test]
fn save_rejects_unloadable_values() {
    let deep = (0..200)
        .fold(create_model(), |inner, _| Model { inner: Some(inner.into()), ..create_model() });
    for (model, expected) in [
        (Model { score: Some(f64::NAN), ..create_model() }, "`score` holds NaN"),
        (Model { narrow: vec![f32::INFINITY], ..create_model() }, "`narrow` holds inf"),
        (Model { score: Some(-1.0), ..create_model() }, "negative score"),
        (deep, "recursion limit"),
    ] {
        let error = model.to_saved_string().unwrap_err();
        assert!(matches!(error, SavedError::Unsavable { .. }));
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn load_reports_every_prefix_as_truncated() {
    let text = create_model().to_saved_string().unwrap();
    for length in 0..text.trim_end().len() {
        let result = Model::from_saved_str(&text[..length]);
        assert!(matches!(result, Err(SavedError::Truncated)), "{length}: {result:?}");
    }
}

#[test]
fn load_reports_wrong_kind_version_and_content() {
    let text = create_model().to_saved_string().unwrap();
    for (text, expected) in [
        ("a,b\n1,2\n".to_owned(), "not a saved model file"),
        ("{}".to_owned(), "not a saved model file"),
        (text.replace("model", "forest"), "found a saved \"forest\""),
        (text.replace(":2,", ":3,"), "version 3, newer than version 2"),
        (text.replace(":2,", ":1,"), "version 1, older than version 2"),
        (text.replace("wide", "wise"), "damaged: missing field `wide`"),
        (text.replace("wide", "wise"), "saved from another type"),
        (text.replace("0.5", "-1"), "damaged: negative score"),
    ] {
        let message = Model::from_saved_str(&text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn failed_save_keeps_old_file_and_removes_temp_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("model.json");
    assert!(Model::load(&path).unwrap_err().to_string().contains("model.json"));
    Model::default().save(&path).unwrap();
    create_model().save(&path).unwrap();
    let error = Model { score: Some(f64::NAN), ..create_model() }.save(&path).unwrap_err();
    assert!(matches!(error.cause(), SavedError::Unsavable { .. }));
    assert!(matches!(
        create_model().save(directory.path()).unwrap_err().cause(),
        SavedError::Io(_)
    ));
    assert_eq!(Model::load(&path).unwrap(), create_model());
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Migrated {
    weights: Vec<f32>,
    applied: Vec<u32>,
}

impl Saved for Migrated {
    const KIND: &'static str = "migrated";
    const VERSION: u32 = 4;
    const OLDEST_VERSION: u32 = 2;

    fn migrate(version: u32, content: &mut Value) -> Result<(), String> {
        let applied = content.get_mut("applied").and_then(Value::as_array_mut);
        applied.ok_or("`applied` must be an array")?.push(version.into());
        Ok(())
    }
}

#[test]
fn load_applies_each_migration_in_order() {
    let load = |version: u32, applied: &str| {
        let content = format!(r#"{{"weights":[7.038531e-26],"applied":{applied}}}"#);
        let text = format!(r#"{{"kind":"migrated","version":{version},"content":{content}}}"#);
        Migrated::from_saved_str(&text)
    };
    for (version, applied) in [(2, vec![2, 3]), (3, vec![3]), (4, vec![])] {
        // This weight changes if it is rounded to `f64` first.
        let expected = Migrated { weights: vec![7.038_531e-26], applied };
        assert_eq!(load(version, "[]").unwrap(), expected);
    }
    for version in [1, 5] {
        assert!(matches!(load(version, "[]"), Err(SavedError::WrongVersion { .. })));
    }
    assert!(load(2, "0").unwrap_err().to_string().contains("`applied` must be an array"));
}
