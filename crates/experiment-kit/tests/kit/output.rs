use std::fs;
use std::io::Write;

use experiment_kit::output::{OutputCheck, OutputError, Overwrite};
use experiment_kit::saved::{Replacement, replace_file};
use tempfile::TempDir;

const ALWAYS: Overwrite = Overwrite::If(&|_| true);

fn create_directory(files: &[(&str, &str)]) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    directory
}

fn count_entries(directory: &TempDir) -> usize {
    fs::read_dir(directory.path()).unwrap().count()
}

#[test]
#[cfg(unix)]
fn check_rejects_input_under_any_path() {
    let directory = create_directory(&[("data/input.csv", "a,b\n")]);
    let path = |name| directory.path().join(name);
    std::os::unix::fs::symlink(path("data/input.csv"), path("symlink")).unwrap();
    std::os::unix::fs::symlink(path("data"), path("linked")).unwrap();
    fs::hard_link(path("data/input.csv"), path("hard_link")).unwrap();
    let mut check = OutputCheck::new([path("data/input.csv"), path("data")]);
    for name in ["data/../data/./input.csv", "symlink", "hard_link", "linked/input.csv"] {
        let result = check.check_file(path(name), ALWAYS);
        assert!(matches!(result, Err(OutputError::IsInput { .. })), "{name}: {result:?}");
    }
    for name in ["linked", "missing/../data/"] {
        let result = check.check_directory(path(name), ALWAYS);
        assert!(matches!(result, Err(OutputError::IsInput { .. })), "{name}: {result:?}");
    }
}

#[test]
fn check_allows_only_own_earlier_file() {
    let model = r#"{"kind":"model","version":1,"content":0}"#;
    let directory = create_directory(&[("model", model), ("table", "a,b\n1,2\n"), ("empty", "")]);
    for (name, overwrite, expected) in [
        ("model", Overwrite::SavedKind("model"), true),
        ("model", Overwrite::SavedKind("mode"), false),
        ("model", Overwrite::Never, false),
        ("table", Overwrite::SavedKind("model"), false),
        ("table", Overwrite::StartsWith("a,b\n"), true),
        ("table", Overwrite::StartsWith("1,2"), false),
        ("table", Overwrite::Contains("1,2"), true),
        ("empty", Overwrite::Never, true),
        ("missing", Overwrite::Never, true),
    ] {
        match OutputCheck::default().check_file(directory.path().join(name), overwrite) {
            Ok(()) => assert!(expected, "{name}"),
            Err(error) => assert!(!expected && matches!(error, OutputError::FileExists { .. })),
        }
    }
    assert_eq!(count_entries(&directory), 3);
}

#[test]
fn check_allows_only_own_earlier_directory() {
    let files = [("own/1", "<svg"), ("own/.DS_Store", "x"), ("mixed/1", "<svg"), ("mixed/2", "x")];
    let directory = create_directory(&files);
    for (name, overwrite, expected) in [
        ("own", Overwrite::StartsWith("<svg"), true),
        ("own", Overwrite::Never, false),
        ("mixed", Overwrite::StartsWith("<svg"), false),
        ("mixed", Overwrite::If(&|path| path.join("2").exists()), true),
        ("own", Overwrite::If(&|path| path.join("2").exists()), false),
        ("missing/nested", Overwrite::Never, true),
    ] {
        match OutputCheck::default().check_directory(directory.path().join(name), overwrite) {
            Ok(()) => assert!(expected, "{name}"),
            Err(error) => {
                assert!(!expected && matches!(error, OutputError::DirectoryNotEmpty { .. }));
            }
        }
    }
    assert_eq!(count_entries(&directory), 2);
}

#[test]
fn check_rejects_unwritable_and_duplicate_paths() {
    let directory = create_directory(&[("file", "x"), ("directory/file", "x")]);
    let (path, mut check) = (|name| directory.path().join(name), OutputCheck::default());
    for name in ["missing/out", "file/out", "directory", "missing/"] {
        let result = check.check_file(path(name), ALWAYS);
        assert!(matches!(result, Err(OutputError::Unwritable { .. })), "{name}: {result:?}");
    }
    for name in ["file", "file/out"] {
        let result = check.check_directory(path(name), ALWAYS);
        assert!(matches!(result, Err(OutputError::Unwritable { .. })), "{name}: {result:?}");
    }
    check.check_directory(path("new"), Overwrite::Never).unwrap();
    check.check_file(path("new/out"), Overwrite::Never).unwrap();
    for name in ["new/./out", "new"] {
        assert!(matches!(check.check_file(path(name), ALWAYS), Err(OutputError::Duplicate { .. })));
    }
}

#[test]
fn replacement_removes_stale_temp_file() {
    let directory = create_directory(&[(".out.0.puzzlekit-tmp", "stale"), ("out.0.tmp", "other")]);
    replace_file(directory.path().join("out"), "new").unwrap();
    assert_eq!(fs::read_to_string(directory.path().join("out")).unwrap(), "new");
    assert!(directory.path().join("out.0.tmp").exists());
    assert_eq!(count_entries(&directory), 2);
}

#[test]
fn replacement_keeps_temp_file_of_running_writer() {
    let directory = create_directory(&[]);
    let path = directory.path().join("out");
    let running = Replacement::begin(&path).unwrap();
    running.file().write_all(b"first").unwrap();
    replace_file(&path, "second").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "second");
    running.commit().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "first");
    assert_eq!(count_entries(&directory), 1);
}
