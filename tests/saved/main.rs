//! Files that releases have saved, in `files/`. Each is named `KIND.vVERSION.json`, and is never
//! rewritten: a new format version adds a file. `answers.txt` has what each gave when it was saved.

mod campaign_log;
mod kinds;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use algo_select::SavedError;
use kinds::{KINDS, Kind};

fn get_fixture_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved/files")
}

/// The name and text of each file, with its kind.
fn files() -> Vec<(String, String, &'static Kind)> {
    let names =
        fs::read_dir(get_fixture_directory()).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap()).filter(|n| n.ends_with(".json"));
    let read = |name: String| {
        let kind = KINDS.iter().find(|kind| name.starts_with(kind.stem)).expect(&name);
        let text = fs::read_to_string(get_fixture_directory().join(&name)).unwrap();
        (name, text, kind)
    };
    names.map(read).collect()
}

#[test]
fn every_file_answers_as_it_did_when_it_was_saved() {
    let answers = fs::read_to_string(get_fixture_directory().join("answers.txt")).unwrap();
    let answers: BTreeMap<_, _> = answers.lines().filter_map(|line| line.split_once(' ')).collect();
    let files = files();
    for (name, text, kind) in &files {
        let found = (kind.open)(text).expect(name).expect(name);
        let saved = answers.get(&**name).unwrap_or_else(|| panic!("{name} gives {found:?}"));
        let saved: Vec<f64> = saved.split(' ').map(|x| x.parse().unwrap()).collect();
        let close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-4 * b.abs();
        assert!(
            found.len() == saved.len() && found.iter().zip(&saved).all(close),
            "{name}: {found:?}"
        );
    }
    for Kind { stem, .. } in KINDS {
        assert!(files.iter().any(|(name, ..)| name.starts_with(stem)), "no file is a {stem}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_says_so() {
    for (name, text, kind) in files() {
        // Trying every length takes quadratic time, so a long file is cut at about 2,000.
        for length in (0..text.trim_end().len()).rev().step_by(text.len().div_ceil(2000)) {
            let error = (kind.open)(&text[..length]).unwrap_err();
            assert!(matches!(error, SavedError::Truncated), "{name} at {length}: {error}");
        }
    }
}

#[test]
fn a_newer_file_says_so_whatever_it_holds() {
    for (name, text, kind) in files() {
        let header = &text[..text.find("\"version\"").unwrap()];
        let error = (kind.open)(&format!("{header}\"version\":99,\"body\":[]}}")).unwrap_err();
        assert!(error.to_string().contains("format version 99, newer than"), "{name}: {error}");
    }
}
