use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rl_puzzles::Seed;
use rl_puzzles::cube::{Cube, Moves, read_cubes};

use crate::state::scramble;

const LONG: &str = "D2 F' L2 U B R' D F2 L' B2 U' R F D' L U2 B' R2 D L2";

/// Checks each record against a scramble, or against `LINE: start of the error message`.
#[track_caller]
fn assert_records(document: &str, expected: &[&str]) {
    let records = read_cubes(document.as_bytes()).unwrap();
    assert_eq!(records.len(), expected.len(), "{document}\n{records:#?}");
    for (record, expected) in records.iter().zip(expected) {
        match &record.cube {
            Ok(cube) => assert_eq!(expected.parse().ok(), Some(*cube), "{expected} in\n{document}"),
            Err(error) => {
                let message = format!("{}: {error}", record.line);
                assert!(message.starts_with(expected), "{message}\n{document}");
            }
        }
    }
}

/// The facelets in rows of `width`, with `gap` between stickers.
fn format_rows(facelets: &str, width: usize, gap: &str) -> Vec<String> {
    let stickers: Vec<String> = facelets.chars().map(String::from).collect();
    stickers.chunks(width).map(|row| row.join(gap)).collect()
}

/// A net with U and D at position `front` of the middle band.
fn format_net(facelets: &str, gap: &str, front: usize) -> String {
    let rows = format_rows(facelets, 3, gap);
    let indent = " ".repeat(front * 3 * (1 + gap.len()));
    let format_cap = |face: usize| {
        (0..3).map(|row| format!("{indent}{}", rows[3 * face + row])).collect::<Vec<_>>()
    };
    let mut band = [2, 1, 5, 4];
    band.rotate_right(front);
    let middle =
        (0..3).map(|row| band.map(|face| rows[3 * face + row].as_str()).join(gap)).collect();
    [format_cap(0), middle, format_cap(3)].concat().join("\n")
}

fn recolour(facelets: &str, colours: &str) -> String {
    facelets
        .chars()
        .map(|face| colours.chars().nth("URFDLB".find(face).unwrap()).unwrap())
        .collect()
}

#[test]
fn sample_documents_match_expected_facelets() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cube/documents");
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().unwrap() != "expected").collect();
    assert_eq!(paths.len(), 12);
    for path in paths {
        let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
        assert_records(&fs::read_to_string(path).unwrap(), &expected.lines().collect::<Vec<_>>());
    }
}

#[test]
fn labels_times_and_comments_are_removed() {
    for line in [
        "1. R U'",
        "12) R U'",
        "3: R U'",
        "(4) R U'",
        "#5 R U'",
        "6 R U'",
        "7\tR U'",
        "8,R U'",
        "- R U'",
        "E1 R U'",
        "E2: R U'",
        "E2\tR U'",
        "Extra 1 R U'",
        "Ex2. R U'",
        "Scramble #3: R U'",
        "Scramble 3 R U'",
        "**Scramble:** R U'",
        "T-perm: R U'",
        "Moves: RU'",
        "`R U'`",
        "\"R U'\",,",
        "R U' # note",
        "R U' // note",
        "1. 20.10   R U'",
        "2. (1:02.345+)   R U'   @2026-05-02 12:00:00",
        "3. DNF(9.80) R U'",
        "4. 12.34[lost the cross] R U'",
        "12.34 R U'",
        "\"12.34\";\"R U'\";\"2026-05-02\"",
        "Alice,R U',12.3",
    ] {
        assert_records(line, &["R U'"]);
    }
}

#[test]
fn e_is_a_label_only_where_it_cannot_be_a_move() {
    assert_records(&format!("5. R\nE1 {LONG}\nE2 F"), &["R", LONG, "F"]);
    assert_records("B1 R U'\nB1 R3", &["1: `B1` is either", "B R'"]);
    assert_records("E2 M2 S2", &["U2 D2 F2 B2 L2 R2"]);
    assert_records(&format!("E2 {LONG}\nE1 R3 U1"), &["1: `E2` is either", "2: `E1` is either"]);
}

#[test]
fn numbered_labels_are_never_read_as_moves() {
    for letter in ["S", "R", "B", "M"] {
        let format_lines =
            |mark| [1, 2, 3].map(|index| format!("{letter}{index}{mark} {LONG}\n")).concat();
        let errors = [1, 2, 3].map(|index| format!("{index}: `{letter}{index}` is either"));
        assert_records(&format_lines(""), &errors.each_ref().map(String::as_str));
        assert_records(&format_lines(":"), &[LONG; 3]);
    }
    assert_records("S1: R U'\nF2 D\nS2 R U", &["R U'", "F2 D", "3: `S2` is either"]);
    assert_records("R1 U3\nR2 U1", &["R U'", "R2 U"]);
}

#[test]
fn single_word_above_a_scramble_is_ambiguous() {
    assert_records(&format!("BLD\n{LONG}"), &["1: the word is either", LONG]);
    assert_records(&format!("# BLD\n{LONG}"), &[LONG]);
    assert_records(&format!("B L D\n{LONG}"), &["B L D", LONG]);
}

#[test]
fn titles_are_skipped_and_other_text_is_reported() {
    assert_records(
        "Round 1 Group B\n=====\nR U\n\nFinal\nF2\nSession 2\nD'\n",
        &["R U", "F2", "D'"],
    );
    assert_records(
        "Group: B\nMoves: F2\nDNF\nR U\nF D' (4f)",
        &["F2", "3: the record has no", "5: character 6"],
    );
    assert_records("R U\nnot a cube\nF2", &["R U", "2: character 1", "F2"]);
    for line in [
        "R Q",
        "RUQ",
        "Ri Ui",
        "Sune R U R' U",
        "1. 12.34",
        "2. hello",
        "UR1+ DR2- ALL3+",
        "(1,0)/(3,3)/",
    ] {
        assert_records(&format!("{line}\nF2"), &["1: ", "F2"]);
    }
    assert_records(
        "R U',F D\nR U\tF D\nR,U,F'",
        &["1: the moves are either", "2: the moves", "R U F'"],
    );
    assert_records(
        "U: [R, D]\nR U: [R, D]",
        &["1: character 2: expected", "2: character 4: expected"],
    );
}

#[test]
fn scrambles_of_other_puzzles_are_errors() {
    let error = "2: the record is for the puzzle";
    assert_records("Pyraminx\nU L' b\n3x3x3 Cube\nR'", &[error, "R'"]);
    assert_records(
        "Puzzle,Scramble,Time\n\"222\";\"R U\";\"1\"\n\"333\";\"F\";\"2\"",
        &[error, "F"],
    );
    let sessions = r#"{"session2": [[[0, 1], "F", "", 0]],
        "session10": [[[0, 1], "R U", "", 0]],
        "properties": {"sessionData": "{\"2\":{\"opt\":{}},\"10\":{\"opt\":{\"scrType\":\"222so\"}}}"}}"#;
    assert_records(sessions, &["F", error]);
    let events = r#"{"events": [{"id": "333", "rounds": [{"scrambles": ["R U"], "extraScrambles": ["F2"]}]},
        {"id": "skewb", "rounds": [{"scrambles": ["R U"]}]}]}"#;
    assert_records(events, &["R U", "F2", error]);
}

#[test]
fn damaged_stickers_are_never_read_as_moves() {
    let facelets = Cube::random(Seed(1)).to_string();
    let mut twisted: Vec<char> = facelets.chars().collect();
    twisted.swap(8, 9);
    twisted.swap(9, 20);
    let damaged = [
        String::from_iter(twisted),
        facelets[1..].to_owned(),
        facelets[9..].to_owned(),
        format!("X{}", &facelets[1..]),
    ];
    for (text, gap) in damaged.iter().flat_map(|text| [(text, ""), (text, " ")]) {
        let mut layouts =
            [3, 9, 18, 27, 40, 54].map(|width| format_rows(text, width, gap).join("\n")).to_vec();
        layouts.extend((text.len() == 54).then(|| format_net(text, gap, 1)));
        for layout in layouts {
            assert_records(&format!("R'\n{layout}\nF2"), &["R'", "2: ", "F2"]);
        }
    }
    let faces = format_rows(&facelets, 9, " ").join("\n");
    assert_records(&format!("{faces}\nU R F D L B U R F"), &[&facelets, "7: the stickers"]);
    assert_records(
        "UUUUUUUUU\nR'\nR U F\nRUF\nU",
        &["1: the stickers", "R'", "R U F", "R U F", "U"],
    );
    assert_records(
        "UF UR UB UL DF DR DB DL FR FL BR UFR URB UBL ULF DRF DFL DLB DBR",
        &["1: piece notation"],
    );
}

#[test]
fn steps_extend_the_scramble_above_them() {
    let expected = format!("{LONG} y R U' F2");
    for steps in [
        "\ny // inspection\nR U' // cross\nF2 // PLL",
        "y R // step 1\nU' // red-green\nF2",
        "y # inspection\nR U' F2 # cross",
        "Solution:\ny R U'\nF2",
        "Cross: y R\nOLL: U' F2",
    ] {
        assert_records(&format!("{LONG}\n{steps}\n\n{LONG}"), &[&expected, LONG]);
    }
    assert_records(
        &format!("{LONG}\n{LONG} R // easy cross\n{LONG} F // PLL skip"),
        &[LONG, &format!("{LONG} R"), &format!("{LONG} F")],
    );
    assert_records("R U // Sune\nF R' // OLL 45\nD2 // tricky", &["R U", "F R'", "D2"]);
    assert_records(&format!("{LONG}\nR U' // erster Schritt"), &["2: the line is either"]);
    assert_records(&format!("{LONG}\nR Q // cross\nU' // pair 1"), &["2: character 3"]);
    assert_records("y // inspection\nR U' // cross", &["1: a solving step"]);
    assert_records("Setup: R U\nMoves: F2", &["2: the line is either"]);
    assert_records("Scramble: R U\nSolution: U' R'", &["1: the steps below"]);
}

#[test]
fn table_rows_fail_independently() {
    let table = "Title\nid,Scramble (3x3),note\n1,R U,\"two\nlines\"\n2,,\n3,R,U,x\n# comment\n4,\"[R, U]\",\n5,\"F2\n6,D,";
    let expected = ["R U", "5: column 2", "6: the row has 4", "[R, U]", "9: a quote", "D"];
    assert_records(table, &expected);
    assert_records("| No. | Scramble |\n|---|---|\n| 1 | R U |\n\nF2", &["R U", "F2"]);
    assert_records("No.;Time;Comment;Scramble;Date\n1;10.51;;E2 R';2026-05-02", &["E2 R'"]);
}

#[test]
fn json_values_fail_independently() {
    let lines = "{\"scramble\": \"R U\", \"solution\": \"U' R'\"}\n{\"scramble\": \"F\n{\"id\": 3}\n{\"moves\": [\"F\", \"D2\"]}";
    assert_records(lines, &["R U", "2: invalid JSON", "3: the JSON value has no cube", "F D2"]);
    assert_records(
        "[\n  \"R U\",\n  null,\n  \"R Q\",\n  {\"id\": 1}\n]",
        &["R U", "3: ", "4: character 3", "5: the JSON"],
    );
    assert_records(
        "{\n  \"solution\": \"R U\",\n  \"scrambles\": [\n    \"F2 D\",",
        &["1: invalid JSON"],
    );
    assert_records(
        "[\"R\", \"U\"]\n[[\"R\", \"U\"], [\"F2\", \"D\"]]",
        &["1: the moves are", "R U", "F2 D"],
    );
    assert_records(
        &format!("{}\"R\"{}", "[".repeat(9999), "]".repeat(9999)),
        &["1: the JSON value is nested"],
    );
}

#[test]
fn a_document_has_one_expansion_limit() {
    let records = read_cubes(("(R U)499999\n".repeat(100) + "F2").as_bytes()).unwrap();
    assert_eq!(records.iter().filter(|record| record.cube.is_ok()).count(), 16 + 1);
    assert!(records[99].cube.as_ref().unwrap_err().to_string().starts_with("the document expands"));
}

const LAYOUT_COUNT: usize = 20;

/// Writes the cube that `moves` produce in one of `LAYOUT_COUNT` layouts.
fn format_record(moves: &Moves, layout: usize, colours: &str, gap: &str) -> String {
    let facelets = recolour(&Cube::SOLVED.after(moves).to_string(), colours);
    let faces = format_rows(&facelets, 9, gap);
    let (head, tail) = moves.split_at(moves.len() - 4);
    let [head, tail] = [head, tail].map(|part| part.iter().copied().collect::<Moves>());
    match layout {
        0 => moves.to_string(),
        1 => format!("7. 12.34   {moves}"),
        2 => format!("E1 {moves} ({}f)", moves.len()),
        3 => format!("[{head}: {tail}] ({head})x1"),
        4 => format!("{head}\n\n{tail} // cross\n"),
        5..=9 => format_rows(&facelets, [3, 9, 18, 27, 54][layout - 5], gap).join("\n"),
        10..=12 => format_net(&facelets, gap, layout - 10),
        13 => [4, 0, 2, 1, 5, 3]
            .map(|face| format!("{}: {}", &"URFDLB"[face..=face], faces[face]))
            .join("\n"),
        14 => {
            let names = ["Top", "Right", "Front", "Bottom", "Left", "Back"];
            let rows = format_rows(&facelets, 3, gap);
            [2, 5, 0, 3, 4, 1]
                .map(|face| format!("{}\n{}\n", names[face], rows[3 * face..][..3].join("\n")))
                .join("\n")
        }
        15 => format!("{{\"id\": 7, \"facelets\": \"{facelets}\"}}"),
        16 => format!("{:#?}", [&faces]).replace(",\n    ]", "\n    ]").replace(",\n]", "\n]"),
        17 => format!("id;scramble;time\n7;{moves};12,5\n"),
        18 => format!("Scramble: \"{moves}\""),
        _ => faces.join(" | "),
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Config::default() })]

    #[test]
    fn mixed_documents_round_trip(
        records in prop::collection::vec(
            (
                any::<u64>(),
                0..LAYOUT_COUNT,
                prop::sample::select(&["URFDLB", "WRGYOB", "wrgyob", "acehkt", "012345", "⬜🟥🟩🟨🟧🟦"][..]),
                prop::sample::select(&["", " "][..]),
                prop::sample::select(&["", "\n", "# comment\n", "\nSession 2\n", "\n-----\n", "\nMy cubes:\n\n"][..]),
            ),
            1..8,
        ),
        line_break in prop::sample::select(&["\n", "\r\n", "\r"][..]),
    ) {
        let (mut document, mut expected) = (String::new(), Vec::new());
        for (seed, layout, colours, gap, heading) in records {
            let moves = scramble(seed, 22);
            document += &format!("{heading}{}\n", format_record(&moves, layout, colours, gap));
            expected.push(moves.to_string());
        }
        assert_records(&document.replace('\n', line_break), &expected.iter().map(String::as_str).collect::<Vec<_>>());
    }
}
