//! The public variant puzzles under `PUZZLEKIT_DATA`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde_json::Value;
use sudoku_core::{Constraint, Format, Grid, Regions, Rules, Variant};

use super::sat::SatSolver;
use super::{parse_grid, parse_variant};

fn read_rows(name: &str) -> Vec<Value> {
    let directory = std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is not set");
    let text = std::fs::read_to_string(PathBuf::from(directory).join("variants").join(name));
    text.unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn get_text<'a>(row: &'a Value, key: &str) -> &'a str {
    row[key].as_str().unwrap()
}

fn parse_solution(row: &Value, puzzle: &Variant) -> Option<Grid> {
    row["solution"].as_str().map(|text| parse_grid(puzzle, text))
}

/// The supported puzzles of `puzzles.jsonl` and their rows, by id.
fn read_puzzles() -> BTreeMap<String, (Variant, Value)> {
    let rows = read_rows("puzzles.jsonl").into_iter();
    rows.filter_map(|row| {
        Some((get_text(&row, "id").into(), (get_text(&row, "iss").parse().ok()?, row)))
    })
    .collect()
}

/// The regions, the clues and the ISS items, without the order of items or of the cells in an
/// item. Two spellings of a puzzle often have the same summary, and two puzzles rarely do.
fn summarize(puzzle: &Variant) -> (Vec<u16>, Regions, BTreeSet<Vec<String>>) {
    let copy = parse_variant(&puzzle.to_string());
    let to_fields = |constraint: &Constraint| {
        let rules = Rules::builder(copy.rules().side()).constraint(constraint.clone());
        let item = Variant::new(rules.build().unwrap()).to_string();
        let mut fields: Vec<_> = item.split('~').map(str::to_owned).collect();
        fields.sort();
        fields
    };
    let items = copy.rules().constraints().iter().map(to_fields).collect();
    (copy.candidate_masks().into(), copy.rules().regions().clone(), items)
}

/// Asserts that `copy` accepts the published solution, and has the items of `original` or, failing
/// that, the published status according to a SAT solver.
fn assert_equivalent(copy: &Variant, (original, row): &(Variant, Value)) {
    let id = get_text(row, "id");
    if let Some(solution) = parse_solution(row, copy) {
        assert_eq!(copy.check_solution(&solution), Ok(()), "{id}");
    }
    if summarize(copy) != summarize(original) {
        assert_status(copy, row);
    }
}

fn assert_status(puzzle: &Variant, row: &Value) {
    let (id, solutions) = (get_text(row, "id"), Vec::from_iter(SatSolver::new(puzzle).take(2)));
    assert_eq!(["none", "unique", "multiple"][solutions.len()], row["status"], "{id}");
    solutions
        .iter()
        .for_each(|solution| assert_eq!(puzzle.check_solution(solution), Ok(()), "{id}"));
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn iss_strings_parse_and_accept_their_solutions() {
    let mut solution_count = 0;
    for row in read_rows("puzzles.jsonl") {
        let (id, iss) = (get_text(&row, "id"), get_text(&row, "iss"));
        match iss.parse::<Variant>() {
            Ok(puzzle) => {
                assert_eq!(puzzle.validate(), Ok(()), "{id}");
                if let Some(solution) = parse_solution(&row, &puzzle) {
                    assert_eq!(puzzle.check_solution(&solution), Ok(()), "{id}");
                    solution_count += 1;
                }
            }
            Err(error) => {
                assert_eq!(row["tier"], "other", "{id}: {error}");
                let rule = error.unsupported_rule().unwrap_or_else(|| panic!("{id}: {error}"));
                assert!(iss.contains(rule.split(' ').next().unwrap()), "{id}: {rule}");
            }
        }
    }
    assert!(solution_count >= 299, "{solution_count}");
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn other_formats_agree_with_the_iss_strings() {
    let (puzzles, mut row_count) = (read_puzzles(), 0);
    for row in ["fpuzzles.jsonl", "sudokumaker.jsonl", "oneline.jsonl"].map(read_rows).concat() {
        let text = row["url"].as_str().unwrap_or_else(|| get_text(&row, "text"));
        let puzzle = match row["format"].as_str() {
            Some("jigsaw") if text.len() == 81 => Variant::parse_as(text, Format::Jigsaw).unwrap(),
            _ => parse_variant(text),
        };
        if row["json"].is_object() {
            assert_eq!(parse_variant(&row["json"].to_string()), puzzle, "{}", row["id"]);
        }
        assert!(row["rules_outside_constraints"] != true || puzzle.metadata().may_omit_rules());
        assert_equivalent(&puzzle, &puzzles[get_text(&row, "id")]);
        row_count += 1;
    }
    assert_eq!(row_count, 138 + 26 + 99);
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn puzzles_survive_round_trips() {
    let mut link_count = 0;
    for entry @ (puzzle, _) in read_puzzles().values() {
        assert_equivalent(&parse_variant(&puzzle.to_text(Format::Iss).unwrap()), entry);
        if let Ok(link) = puzzle.to_text(Format::FPuzzles) {
            assert_equivalent(&parse_variant(&link), entry);
            link_count += 1;
        }
        #[cfg(feature = "serde")]
        assert_eq!(&serde_json::from_value::<Variant>(serde_json::json!(puzzle)).unwrap(), puzzle);
    }
    assert!(link_count >= 280, "{link_count}");
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn cnf_has_the_published_status() {
    let puzzles = read_puzzles().into_values();
    let is_quick = |row: &Value| row["iss_guesses"].as_u64().is_some_and(|count| count < 10);
    let quick: Vec<_> = puzzles.filter(|(_, row)| is_quick(row)).collect();
    assert!(quick.len() >= 100, "{}", quick.len());
    quick.iter().for_each(|(puzzle, row)| assert_status(puzzle, row));
}
