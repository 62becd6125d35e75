//! f-puzzles and SudokuMaker.

use serde_json::{Value, json};
use sudoku_core::{Constraint, DigitSet, Format, ParseVariantError, Regions, Variant};

use super::{get_parse_error, parse_cell, parse_cells, parse_grid, parse_variant};

const SOLUTION: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

/// An empty grid of f-puzzles with further `members`.
fn build_fpuzzles(side: usize, mut members: Value) -> Value {
    (members["size"], members["grid"]) = (side.into(), vec![vec![json!({}); side]; side].into());
    members
}

fn build_sudoku_maker(constraints: Value) -> String {
    let puzzle = json!({ "size": 6, "cells": [], "constraints": constraints });
    json!({ "formatVersion": "1.5.0", "puzzle": puzzle }).to_string()
}

#[test]
fn fpuzzles_keys_mean_the_same_as_iss_items() {
    for (members, iss) in [
        (
            json!({ "diagonal+": true, "antiking": false, "killercage": null, "future": [] }),
            ".Diagonal~1",
        ),
        (
            json!({ "killercage": [{ "cells": ["R1C1", "R1C2"], "value": "3" }] }),
            ".Cage~3~R1C1~R1C2",
        ),
        (json!({ "killercage": [{ "cells": ["R1C1", "R1C2"], "value": "" }] }), ".Cage~~R1C1~R1C2"),
        (
            json!({ "arrow": [{ "cells": ["R1C1", "R1C2"], "lines": [["R1C1", "R2C1"], ["R1C2", "R2C3"]] }] }),
            ".PillArrow~2~R1C1~R1C2~R2C1.PillArrow~2~R1C1~R1C2~R2C3",
        ),
        (
            json!({ "littlekillersum": [{ "cell": "R4C10", "direction": "UL", "value": 9.0 }] }),
            ".LittleKiller~9~R3C9",
        ),
        (
            json!({ "sandwichsum": [{ "cell": "R0C2", "value": "0" }, { "cell": "R0C3" }] }),
            ".Sandwich~0~C2",
        ),
        (json!({ "xsum": [{ "cell": "R2C10", "value": "20" }] }), ".XSum~R2~~20"),
        (json!({ "whispers": [{ "lines": [["R1C1", "R1C2"]] }] }), ".Whisper~5~R1C1~R1C2"),
        (json!({ "renban": [{ "lines": [["R1C1", "R1C2", "R1C1"]] }] }), ".Renban~R1C1~R1C2"),
        (json!({ "nonconsecutive": true }), ".AntiConsecutive"),
        (json!({ "nonconsecutive": true, "negative": ["ratio", "xv"] }), ".StrictKropki.StrictXV"),
        (
            json!({ "xv": [{ "cells": ["R1C1", "R1C2"], "value": "V" }, { "cells": ["R2C1", "R2C2"] }] }),
            ".V~R1C1~R1C2",
        ),
    ] {
        assert_eq!(parse_variant(&build_fpuzzles(9, members).to_string()), parse_variant(iss));
    }
}

#[test]
fn fpuzzles_negative_ratio_uses_the_ratios_of_the_dots() {
    let members =
        json!({ "negative": ["ratio"], "ratio": [{ "cells": ["R1C1", "R1C2"], "value": "3" }] });
    let puzzle = parse_variant(&build_fpuzzles(9, members).to_string());
    let expected = Constraint::NegativeKropki { differences: vec![], ratios: vec![3] };
    assert_eq!(puzzle.rules().constraints()[1], expected);
}

#[test]
fn fpuzzles_cells_hold_givens_and_regions_but_not_entries() {
    let mut json = build_fpuzzles(4, json!({}));
    json["grid"][0] = json!([
        { "value": 1, "given": true },
        { "value": 2, "centerPencilMarks": [3] },
        { "givenPencilMarks": [3, 4], "region": 0 },
        {},
    ]);
    json["grid"][1][0] = json!({ "region": 1 });
    let expected = ".Shape~4x4.NoBoxes.Jigsaw~0001101122332233.~R1C1_1~R1C3_3_4";
    assert_eq!(parse_variant(&json.to_string()), parse_variant(expected));
    let prime = parse_variant(&build_fpuzzles(7, json!({})).to_string());
    assert_eq!(prime.rules().regions(), &Regions::None);
}

#[test]
fn fpuzzles_links_are_read_as_servers_and_mail_programs_change_them() {
    let ruleset: String = (' '..='ÿ').collect();
    let members =
        json!({ "title": "Ünï 😀", "author": "A", "ruleset": ruleset, "solution": SOLUTION });
    let json = build_fpuzzles(4, members).to_string();
    let (expected, data) = (parse_variant(&json), lz_str::compress_to_base64(&json));
    assert_eq!(expected.metadata().title.as_deref(), Some("Ünï 😀"));
    assert_eq!(expected.metadata().solution, Some(parse_grid(&expected, "1234341221434321")));
    assert!(data.contains('+') && data.contains('/'), "{data}");
    for link in [
        expected.to_text(Format::FPuzzles).unwrap(),
        format!("https://www.f-puzzles.com/?load={data}"),
        format!("<f-puzzles.com/?load={}>", data.replace('+', " ")),
        format!("https://f-puzzles.com/?load={}", data.replace('+', "%2B").replace('/', "%2f")),
        format!("https://f-puzzles.com/?load={}\r\n{}", &data[..40], &data[40..]),
        format!("https://sudokupad.app/fpuzzles{data}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{data}"),
        data.clone(),
    ] {
        assert_eq!(parse_variant(&link), expected, "{link}");
    }
    let truncated = format!("https://f-puzzles.com/?load={}", &data[..data.len() / 2]);
    assert!(get_parse_error(&truncated).contains("was the link cut short"));
}

#[test]
fn cosmetics_and_prose_are_remembered() {
    let may_omit_rules = |members| {
        parse_variant(&build_fpuzzles(4, members).to_string()).metadata().may_omit_rules()
    };
    assert!(may_omit_rules(json!({ "ruleset": "Red lines sum to 10." })));
    assert!(may_omit_rules(json!({ "line": [{ "lines": [["R1C1", "R1C2"]] }] })));
    assert!(may_omit_rules(json!({ "killercage": [{ "cells": ["R1C1"], "value": "<3" }] })));
    assert!(!may_omit_rules(json!({ "line": [{ "lines": [], "fromConstraint": "Renban" }] })));
    assert!(!may_omit_rules(
        json!({ "cage": [{ "value": "msgcorrect: Well done" }], "title": "T" })
    ));
}

#[test]
fn wrong_stored_solution_is_an_error() {
    let json = build_fpuzzles(4, json!({ "solution": SOLUTION, "even": [{ "cell": "R1C1" }] }));
    assert_eq!(
        get_parse_error(&json.to_string()),
        "the stored solution does not satisfy the puzzle: constraint 0 (even) is violated at r1c1"
    );
}

#[test]
fn missing_rules_scripts_and_drawings_are_refused_by_name() {
    let script =
        json!([{ "type": 1000, "definition": { "name": "Magic", "backend": { "code": "x()" } } }]);
    for (text, expected) in [
        (build_fpuzzles(9, json!({ "sumdot": [{ "cells": [] }] })).to_string(), "sumdot"),
        (build_fpuzzles(9, json!({ "antiqueen": true })).to_string(), "antiqueen"),
        (build_fpuzzles(9, json!({ "negative": ["arrow"] })).to_string(), "negative arrow"),
        (build_fpuzzles(3, json!({})).to_string(), "grid of side 3"),
        (build_sudoku_maker(script), "custom JavaScript constraint \"Magic\""),
        (build_sudoku_maker(json!([{ "type": 405, "lines": [[0, 1]] }])), "sequence line"),
        (build_sudoku_maker(json!([{ "type": 777 }])), "SudokuMaker constraint of type 777"),
        ("https://sudokupad.app/sclN4Ig".into(), "SudokuPad drawing"),
        ("https://sudokupad.app/8bNmDd4J9G".into(), "SudokuPad drawing or short id"),
        ("https://f-puzzles.com/?id=abc".into(), "short link"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VR".into(), "Penpa+"),
    ] {
        let error = text.parse::<Variant>().unwrap_err();
        assert!(error.unsupported_rule().is_some_and(|rule| rule.starts_with(expected)), "{error}");
    }
}

#[test]
fn malformed_json_names_the_key() {
    let json = build_fpuzzles(4, json!({ "thermometer": [{ "lines": [["R1C1", "A2"]] }] }));
    assert_eq!(
        get_parse_error(&json.to_string()),
        r#"f-puzzles thermometer, key "lines": expected a cell such as R1C1, got "\"A2\"""#
    );
    assert!(get_parse_error(r#"{"size": 9}"#).contains("expected `size` rows of `size` cells"));
}

#[test]
fn fpuzzles_writer_refuses_by_name() {
    let error = parse_variant(".AntiKing.Lockout~4~R1C1~R1C2~R1C3").to_text(Format::FPuzzles);
    let expected = "the format fpuzzles cannot express constraint 1 (lockout line)";
    assert_eq!(error.unwrap_err().to_string(), expected);
}

#[test]
fn decompressed_size_and_json_depth_are_limited() {
    let link =
        |text: &str| format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(text));
    let error = link(&" ".repeat((1 << 22) + 1)).parse::<Variant>().unwrap_err();
    assert!(matches!(error, ParseVariantError::Limit { limit: 4_194_304, .. }), "{error}");
    assert!(get_parse_error(&link(&"[".repeat(10_000))).contains("recursion limit"));
}

#[test]
fn sudoku_maker_types_mean_the_same_as_iss_items() {
    for (constraint, iss) in [
        (json!({ "type": 10 }), ".Diagonal~-1"),
        (json!({ "type": 1000, "disabled": true }), ""),
        (json!({ "type": 200, "clues": [{ "value": 1, "edge": 14 }] }), ".WhiteDot~R2C2~R2C3"),
        (
            json!({ "type": 202, "clues": [{ "value": 5, "edge": 20 }], "negative": [10, 5] }),
            ".V~R2C3~R3C3.StrictXV",
        ),
        (json!({ "type": 301, "cages": [{ "cells": [0, 6], "value": 0 }] }), ".Cage~0~R1C1~R2C1"),
        (json!({ "type": 303, "clues": [{ "corner": 9, "digits": [1, 2] }] }), ".Quad~R1C2~1~2"),
        (json!({ "type": 406, "lines": [[0, 1]], "groups": [18, 36, 72] }), ".Modular~3~R1C1~R1C2"),
        (json!({ "type": 406, "lines": [[0, 1]], "groups": [6, 24, 96] }), ".Entropic~R1C1~R1C2"),
        (
            json!({ "type": 408, "bulbsWithArrows": [{ "bulbCells": [1, 0], "arrows": [[1, 2, 3]] }] }),
            ".PillArrow~2~R1C1~R1C2~R1C3~R1C4",
        ),
        (
            json!({ "type": 500, "clues": [{ "value": 9, "outerCell": 4, "diagonal": 1 }] }),
            ".LittleKiller~9~R1C3",
        ),
        (
            json!({ "type": 504, "clues": [{ "value": 2, "outerCell": 23 }, { "outerCell": 1 }] }),
            ".NumberedRoom~R2~~2",
        ),
    ] {
        let data =
            lz_str::compress_to_encoded_uri_component(&build_sudoku_maker(json!([constraint])));
        let puzzle = parse_variant(&format!("https://sudokumaker.app/?puzzle={data}"));
        assert_eq!(puzzle, parse_variant(&format!(".Shape~6x6.NoBoxes{iss}")));
    }
}

#[test]
fn sudoku_maker_dot_lifts_the_other_negative_only_with_its_flag() {
    for has_override in [false, true] {
        let white = json!({ "type": 200, "clues": [{ "edge": 1 }], "overrideNegativeRatios": has_override });
        let black = json!({ "type": 201, "negative": [2] });
        let puzzle = parse_variant(&build_sudoku_maker(json!([white, black])));
        let givens = parse_grid(&puzzle, &format!("{:.<36}", "12"));
        assert_eq!(puzzle.with_givens(&givens).unwrap().validate().is_ok(), has_override);
    }
}

#[test]
fn marks_keep_their_names() {
    let members =
        json!({ "odd": [{ "cell": "R1C1" }], "maximum": [{ "cell": "R2C2" }, { "cell": "R2C3" }] });
    let puzzle = parse_variant(&build_fpuzzles(4, members).to_string());
    let constraints = puzzle.rules().constraints();
    assert!(constraints.contains(&Constraint::Odd { cell: parse_cell("11") }));
    assert!(constraints.contains(&Constraint::Maximum { cells: parse_cells("22 23") }));
    assert_eq!(parse_variant(&puzzle.to_text(Format::FPuzzles).unwrap()), puzzle);
}

#[test]
fn clue_that_contradicts_the_stored_solution_drops_it() {
    let mut puzzle = parse_variant(&build_fpuzzles(4, json!({ "solution": SOLUTION })).to_string());
    let metadata = puzzle.metadata().clone();
    puzzle.restrict_cell(parse_cell("11"), DigitSet::from_bits(0b11)).unwrap();
    assert!(puzzle.metadata().solution.is_some());
    puzzle.restrict_cell(parse_cell("11"), DigitSet::from_bits(0b10)).unwrap();
    assert_eq!(puzzle.metadata().solution, None);
    assert_eq!(puzzle.with_metadata(metadata).metadata().solution, None);
}
