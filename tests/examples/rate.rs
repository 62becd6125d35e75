use sudoku_core::Grid;
use sudoku_features::Grade;

use crate::run;
use crate::solve::{UNIQUE, mixed};

#[test]
fn only_unique_puzzle_is_rated() {
    let (run, puzzle) = (run("rate - --csv", &mixed()), UNIQUE.parse::<Grid>().unwrap());
    let difficulty = format!("{:.6}", sudoku_features::rate(&puzzle).unwrap().difficulty());
    assert_eq!(run.column("index"), ["0", "1", "2", "3", "4"]);
    assert_eq!(run.column("qqwing"), [Grade::of(&puzzle).unwrap().name(), "", "", "", ""]);
    assert_eq!(run.column("difficulty"), [&difficulty, "", "", "", ""]);
    assert!(run.err.contains("line 3: the puzzle has no solution"), "{}", run.err);
    assert!(run.err.contains("line 5: the puzzle has more than one"), "{}", run.err);
    assert_eq!(run.status, 1);
}

#[test]
fn built_in_puzzles_increase_in_difficulty() {
    let run = run("rate --csv", "");
    for name in ["technique_rating", "difficulty"] {
        let values: Vec<f64> = run.column(name).iter().map(|v| v.parse().unwrap()).collect();
        assert!(values.len() == 4 && values.is_sorted_by(|a, b| a < b), "{name}: {values:?}");
    }
}

#[test]
fn threads_and_quick_keep_difficulty() {
    let [whole, quick] =
        ["--threads 1", "--threads 3 --quick"].map(|flags| run(&format!("rate --csv {flags}"), ""));
    assert_eq!(whole.column("difficulty"), quick.column("difficulty"));
    assert_eq!(quick.column("technique_rating"), [""; 4]);
}

#[test]
fn feature_timeout_leaves_empty_row() {
    let [ample, none] =
        ["60", "0"].map(|time| run(&format!("features --csv --timeout {time}"), ""));
    assert!(ample.status == 0 && ample.column("scan_cost") != [""]);
    assert!(none.status == 1 && none.column("scan_cost") == [""]);
    assert!(none.err.contains("line 1: gave up: the time limit"), "{}", none.err);
}

#[test]
fn pencil_marks_get_only_technique_rating() {
    let marks = "\
+----------------------+----------------------+----------------------+
| 135679 1379   3569   | 2      1579   4      | 679    8      567    |
| 14579  2      459    | 1579   6      8      | 79     3      57     |
| 56789  79     5689   | 579    579    3      | 4      1      2567   |
+----------------------+----------------------+----------------------+
| 13789  6      2      | 15789  15789  579    | 39     4      37     |
| 4789   3479   3489   | 4789   24789  79     | 5      6      1      |
| 1479   5      49     | 3      12479  1679   | 279    79     8      |
+----------------------+----------------------+----------------------+
| 234569 8      34569  | 145679 14579  15679  | 1367   57     3567   |
| 3456   34     7      | 14568  13458  2      | 1368   5      9      |
| 3569   39     1      | 5678   35789  5679   | 3678   2      4      |
+----------------------+----------------------+----------------------+
";
    let run = run("rate - --csv", marks);
    assert_eq!((run.status, run.out.lines().nth(1)), (0, Some("0,,1.5,,")), "{}", run.err);
}
