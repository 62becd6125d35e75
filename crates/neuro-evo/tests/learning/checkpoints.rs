use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use neuro_evo::{BitString, Budget, Error, Evolution, Ring, Run, Saved, SavedError};

use crate::{UNLIMITED, one_max};

const CHILD_PATH: &str = "NEURO_EVO_TEST_CHECKPOINT";

fn build_evolution() -> Evolution<BitString> {
    Evolution::new(50).population(5).generations(40).seed(3)
}

/// Includes the scores that JSON numbers cannot represent.
fn score_with_non_finite(bits: &BitString) -> f64 {
    match bits[..3] {
        [true, true, true] => f64::NAN,
        [false, false, false] => f64::NEG_INFINITY,
        _ => one_max(bits) / 7.0,
    }
}

/// The test starts its own binary again, as the process to kill.
#[test]
fn a_killed_run_resumes_to_the_same_result() {
    if let Some(path) = env::var_os(CHILD_PATH) {
        let slow = |bits: &BitString| {
            thread::sleep(Duration::from_millis(5));
            score_with_non_finite(bits)
        };
        let block = |run: &Run<_>| {
            if run.generations() == 30 {
                thread::sleep(Duration::from_secs(60));
            }
        };
        build_evolution().run_with_checkpoint(path, &slow, UNLIMITED, block).unwrap();
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("run.json");
    let mut child = Command::new(env::current_exe().unwrap())
        .arg("a_killed_run_resumes_to_the_same_result")
        .env(CHILD_PATH, &path)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !path.exists() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(100));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let saved_count = Run::<BitString>::load(&path).unwrap().generations();
    let mut resumed_count = 0;
    let resumed =
        build_evolution()
            .run_with_checkpoint(&path, &score_with_non_finite, UNLIMITED, |_| resumed_count += 1);
    assert!((1..=30).contains(&saved_count) && saved_count + resumed_count == 40);
    assert_eq!(resumed.unwrap(), build_evolution().run(&score_with_non_finite, UNLIMITED).unwrap());
}

#[test]
fn run_resumes_across_budgets_and_extends() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("run.json");
    let resume = |evolution: Evolution<_>, steps| {
        evolution.run_with_checkpoint(
            &path,
            &score_with_non_finite,
            &Budget::unlimited().steps(steps),
            |_| {},
        )
    };
    assert!(matches!(resume(build_evolution(), 7), Err(Error::Stopped(_))));
    assert_eq!(resume(build_evolution(), 50).unwrap().run.evaluations(), 57);
    assert_eq!(resume(build_evolution().generations(9), 1000).unwrap().run.generations(), 9);
    assert_eq!(
        resume(build_evolution(), 1000).unwrap(),
        build_evolution().run(&score_with_non_finite, UNLIMITED).unwrap()
    );
}

fn get_resume_error(evolution: &Evolution<BitString>, path: &Path) -> String {
    let before = fs::read(path).unwrap();
    let error = evolution.run_with_checkpoint(path, &one_max, UNLIMITED, |_| {}).unwrap_err();
    assert_eq!(fs::read(path).unwrap(), before);
    error.to_string()
}

#[test]
fn mismatched_or_corrupt_checkpoint_is_rejected_and_unchanged() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("run.json");
    build_evolution()
        .generations(2)
        .run_with_checkpoint(&path, &one_max, UNLIMITED, |_| {})
        .unwrap();
    assert_eq!(
        get_resume_error(&build_evolution().seed(4), &path),
        "the run was started with `seed` 3, got 4"
    );
    assert!(get_resume_error(&build_evolution().within(51), &path).contains("`space` 50, got 51"));
    assert!(
        get_resume_error(&build_evolution().migration(Ring(2)), &path)
            .contains("Ring(1), got Ring(2)")
    );

    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replacen("true,", "", 1)).unwrap();
    assert!(get_resume_error(&build_evolution(), &path).contains("within `space`"));
    fs::write(&path, &text[..text.len() / 2]).unwrap();
    assert!(
        get_resume_error(&build_evolution(), &path).contains(&SavedError::Truncated.to_string())
    );
}
