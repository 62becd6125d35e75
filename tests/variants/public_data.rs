//! The public variant puzzles, in `variants/puzzles.jsonl` of the directory `PUZZLEKIT_DATA`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use solvers::Uniqueness;
use sudoku_core::{Variant, VariantCnf};

/// The supported puzzles whose status is known, and that took the peer at most `max_peer_ms`.
fn load_puzzles(max_peer_ms: f64) -> Vec<(Value, Variant)> {
    let directory =
        std::env::var("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA names the data directory");
    let text =
        std::fs::read_to_string(Path::new(&directory).join("variants/puzzles.jsonl")).unwrap();
    let rows = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let rows = rows.filter(|row| {
        row["tier"] != "other" && row["iss_ms"].as_f64().is_some_and(|ms| ms <= max_peer_ms)
    });
    rows.map(|row| (row.clone(), row["iss"].as_str().unwrap().parse().unwrap())).collect()
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn statuses_and_solutions_match() {
    let puzzles = load_puzzles(f64::INFINITY);
    assert!(puzzles.len() > 300);
    let verdicts = solvers::uniqueness_batch(puzzles.iter().map(|(_, puzzle)| puzzle));
    for ((row, _), verdict) in puzzles.iter().zip(verdicts) {
        let status = match verdict {
            Uniqueness::Unique(solution) => {
                let digits = solution
                    .values()
                    .iter()
                    .map(|&value| char::from_digit(value.into(), 17).unwrap());
                assert_eq!(row["solution"], digits.collect::<String>(), "{}", row["id"]);
                "unique"
            }
            Uniqueness::Multiple(_) => "multiple",
            Uniqueness::Unsolvable => "none",
            Uniqueness::GaveUp(reason) => panic!("{}: {reason}", row["id"]),
        };
        assert_eq!(row["status"], status, "{}", row["id"]);
    }
}

/// Whether CaDiCaL finds a solution.
fn run_cadical(puzzle: &Variant) -> bool {
    let mut command = Command::new("cadical");
    let mut child = command.arg("-q").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let formula = VariantCnf::new(puzzle).unwrap().to_string();
    child.stdin.take().unwrap().write_all(formula.as_bytes()).unwrap();
    match child.wait().unwrap().code() {
        Some(10) => true,
        Some(20) => false,
        code => panic!("cadical ended with {code:?}"),
    }
}

/// Each puzzle loses a constraint, so that no answer is known, and CaDiCaL then decides whether one
/// cell can hold the digits that `solution_candidates` rules out.
#[test]
#[ignore = "needs PUZZLEKIT_DATA and cadical"]
fn excluded_candidates_agree_with_cadical() {
    let mut checked_count = 0;
    for (index, (row, puzzle)) in load_puzzles(1.5).into_iter().enumerate().step_by(2) {
        let (rules, shape) = (puzzle.rules(), puzzle.rules().shape());
        let constraints = rules.constraints().split_last().map_or(&[][..], |(_, rest)| rest);
        let builder = sudoku_core::Rules::builder(rules.side()).regions(rules.regions().clone());
        let relaxed = builder.constraints(constraints.to_vec()).build().unwrap();
        let mut relaxed = Variant::new(relaxed).with_candidates(&puzzle.to_candidates()).unwrap();
        let budget = solvers::Budget::unlimited().steps(2000);
        let Ok(candidates) = solvers::within(&budget).solution_candidates(&relaxed) else {
            continue;
        };
        let cell = shape.cell(index % shape.cell_count());
        let allowed = candidates.map(|candidates| candidates.get(cell)).unwrap_or_default();
        relaxed.restrict_cell(cell, shape.digits() - allowed).unwrap();
        assert!(!run_cadical(&relaxed), "{}", row["id"]);
        checked_count += 1;
    }
    assert!(checked_count > 40, "{checked_count}");
}
