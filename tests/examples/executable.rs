//! Asks Cargo for an example's executable, since its location in the build directory is not stable.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// Each feature of the root package, and whether this build has it.
const FEATURES: [(&str, bool); 9] = [
    ("benchmarks", cfg!(feature = "benchmarks")),
    ("generation", cfg!(feature = "generation")),
    ("jobs", cfg!(feature = "jobs")),
    ("lcg", cfg!(feature = "lcg")),
    ("learning", cfg!(feature = "learning")),
    ("plots", cfg!(feature = "plots")),
    ("puzzles", cfg!(feature = "puzzles")),
    ("rating", cfg!(feature = "rating")),
    ("selection", cfg!(feature = "selection")),
];

/// The path of the example `name`, built if necessary with the features and profile of the caller.
pub(crate) fn build_example(name: &str) -> PathBuf {
    static PATHS: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut paths = PATHS.lock().unwrap_or_else(PoisonError::into_inner);
    paths.entry(name.to_owned()).or_insert_with(|| run_cargo_build(name)).clone()
}

fn run_cargo_build(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--message-format=json-render-diagnostics", "--example", name]);
    // The same selection as the running `cargo test`, so that Cargo reuses its artifacts.
    if FEATURES.iter().all(|&(_, is_enabled)| is_enabled) {
        cargo.arg("--all-features");
    } else {
        let enabled = FEATURES.iter().filter(|&&(_, is_enabled)| is_enabled);
        cargo.args(enabled.map(|(feature, _)| format!("--features={feature}")));
    }
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    let output = cargo.output().expect("cannot start cargo");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .map(|message| message.expect("cargo printed invalid JSON"))
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .unwrap_or_else(|| panic!("cargo reported no executable for the example {name}"))
}
