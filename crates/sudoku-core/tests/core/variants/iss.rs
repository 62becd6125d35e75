//! ISS strings and links.

use sudoku_core::{
    AnyRecord, Constraint, Format, Grid, ParseVariantError, Reader, Regions, Shape, Variant,
};

use super::sat::SatSolver;
use super::{get_parse_error, parse_cells, parse_variant};

const PUZZLE: &str = ".Shape~6x6.~R1C1_5~R2C2_1_3.Cage~7~R1C2~R1C3.AntiKing";

#[test]
fn spellings_of_one_puzzle_are_equal() {
    let expected = parse_variant(PUZZLE);
    assert_eq!(expected.to_string(), PUZZLE);
    assert!(expected.has_candidate_restrictions() && !expected.is_classic());
    for text in [
        ".Given~r1c1_5~R2C2_1_3_4.~R2C2_3_2_1.Cage~7~R1C2~R1C3..AntiKing.Shape~6x6~1-6",
        "\u{feff}# title\r\n.Shape~6x6\r\n.~R1C1_5 ~R2C2_1_3\r\n# note\r\n.Cage~7\r\n  ~R1C2~R1C3\r\n.AntiKing\r\n",
        &format!("{PUZZLE}.SearchPriority~5~R1C1"),
        &format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={PUZZLE}"),
        &format!("http://localhost:8080/?a=b&q={}#c", PUZZLE.replace('~', "%7E")),
    ] {
        assert_eq!(parse_variant(text), expected, "{text}");
    }
}

#[test]
fn classic_puzzles_convert_both_ways() {
    for text in ["..3..2.44...21..".to_owned(), format!("1{} # boxes 3x2", ".".repeat(35))] {
        let grid: Grid = text.parse().unwrap();
        let copy = parse_variant(&Variant::try_from(&grid).unwrap().to_string());
        assert!(copy.is_classic() && !copy.has_candidate_restrictions());
        assert_eq!(copy.givens(), &grid);
    }
    assert!(Variant::try_from(&Grid::empty(Shape::from_side(25).unwrap())).is_err());
}

#[test]
fn jigsaw_does_not_remove_the_boxes() {
    let with_boxes = parse_variant(".Shape~4x4.Jigsaw~000_10__1___11__");
    assert!(matches!(with_boxes.rules().regions(), Regions::Boxes(_)));
    let regions = ["11 12 13 22", "21 31 41 42"].map(parse_cells);
    let extra_regions = regions.clone().map(|cells| Constraint::ExtraRegion { cells });
    assert_eq!(with_boxes.rules().constraints(), extra_regions);
    let old_form = parse_variant(".Shape~4x4.NoBoxes.Jigsaw~4x4~000x10xx1xxx11xx");
    assert_eq!(old_form.rules().regions(), &Regions::Jigsaw(regions.into()));
}

#[test]
fn solution_counts_are_the_known_ones() {
    for (text, expected) in [
        (".Shape~4x4", 288),
        (".Shape~4x4.NoBoxes", 576),
        (".Shape~4x4.Diagonal~1.Diagonal~-1", 48),
    ] {
        assert_eq!(SatSolver::new(&parse_variant(text)).count(), expected, "{text}");
    }
}

#[test]
fn dimacs_header_matches_the_clauses() {
    let text = parse_variant(".Shape~4x4.Cage~7~R1C1~R1C2.Or.End").to_text(Format::Dimacs).unwrap();
    let mut lines = text.lines().filter(|line| !line.starts_with('c'));
    let header = lines.next().unwrap();
    let clauses: Vec<Vec<i32>> =
        lines.map(|l| l.split(' ').map(|n| n.parse().unwrap()).collect()).collect();
    assert!(clauses.iter().all(|clause| matches!(clause[..], [_, .., 0])));
    let variable_count = clauses.concat().into_iter().map(i32::abs).max().unwrap();
    assert_eq!(header, format!("p cnf {variable_count} {}", clauses.len()));
}

#[test]
fn missing_rules_are_refused_by_name() {
    for (text, expected) in [
        (".Cage~3~R1C1~R1C2.Lunchbox~3~R1C1~R1C2", "Lunchbox"),
        (".Or.SumLine~10~R1C1~R1C2.End", "SumLine"),
        (".Thermo~R1C1~VX1.Var~X~label~2", "Var"),
        (".Shape~6x9", "Shape 6x9"),
        (".~R1C1_0.Shape~9x9~0-8", "Shape 9x9 with the digit range 0-8"),
        (".Shape~9x9~~Raw", "Shape with the grid type Raw"),
        (
            "https://sigh.github.io/Interactive-Sudoku-Solver/?code=YWxlcnQ",
            "ISS script (scripts are never run)",
        ),
    ] {
        assert_eq!(
            text.parse::<Variant>().unwrap_err().unsupported_rule(),
            Some(expected),
            "{text}"
        );
    }
}

#[test]
fn malformed_items_are_quoted() {
    for (text, expected) in [
        (
            ".Thermo~R1C1~R1X2",
            r#"ISS item ".Thermo~R1C1~R1X2": expected a cell such as R1C1, got "R1X2""#,
        ),
        (".Cage~x~R1C1", r#"expected an integer in 0..=65535, got "x""#),
        (".~R1C1_10", r#"expected a cell and digits of the grid, such as R1C1_4, got "R1C1_10""#),
        (".AntiKnight~R1C1", r#"expected no further field, got "R1C1""#),
        (".WhiteDot~R1C1~R2C2", r#"expected adjacent cells, got "r1c1, r2c2""#),
        (".Sum~3_=_1~R1C1~R1C2", r#"one coefficient for each cell, got "3_=_1""#),
        (".LittleKiller~9~R5C5", r#"expected a cell at which a diagonal starts, got "r5c5""#),
        (".Shape~4x4.Pair~_____~_~R1C1~R1C2", r#"for a grid of this side, got "_____""#),
        (".Or.~R1C1_1", r#"expected ".End" to close a group, got """#),
        (".~R1C1_1.End", r#"expected an Or, And or Replicate before it, got "End""#),
        (".Shape~4x4.Shape~6x6", r#"expected the size of the first Shape, got "6""#),
        (
            ".Shape~4x4.Thermo~R1C4~R1C5",
            "(thermometer at r1c4, r1c5): r1c5 is outside a grid of side 4",
        ),
        (".Regex~%281~R1C1", r#"ISS Regex "(1": expected ), got """#),
    ] {
        assert!(get_parse_error(text).ends_with(expected), "{}", get_parse_error(text));
    }
}

#[test]
fn nesting_and_expansion_are_limited() {
    let nest = |depth| format!("{}.~R1C1_1{}", ".Or".repeat(depth), ".End".repeat(depth));
    assert!(nest(32).parse::<Variant>().is_ok());
    let every_cell = format!(".Replicate~{}H", "_".repeat(13));
    for text in [
        nest(33),
        nest(100_000),
        format!("{every_cell}{}.End", ".~R1C1_1".repeat(2000)),
        format!("{}{}", ".Replicate~B".repeat(30), ".End".repeat(30)),
        ".Regex~((%28){1000}){1000}){1000}~R1C1".into(),
        ".Regex~(1%3F){60000}~R1C1".into(),
        format!(".Regex~%28{}~R1C1", "(".repeat(100_000)),
        ".AntiKing".repeat(100_001),
    ] {
        let error = text.parse::<Variant>().unwrap_err();
        assert!(matches!(error, ParseVariantError::Limit { .. }), "{error}");
    }
}

#[test]
fn pictured_puzzle_of_the_manual_has_one_solution() {
    let puzzle = parse_variant(
        ".Shape~6x6.~R2C4_5~R3C6_6.Thermo~R1C1~R1C2~R1C3.Cage~13~R1C5~R1C6~R2C6\
         .Arrow~R2C1~R2C2~R3C2.Whisper~3~R5C1~R5C2~R6C3~R6C4.Renban~R4C4~R5C4~R5C5\
         .WhiteDot~R3C4~R3C5.BlackDot~R5C6~R6C6.Sandwich~4~R4",
    );
    let solutions: Vec<_> = SatSolver::new(&puzzle).map(|grid| grid.to_string()).collect();
    assert_eq!(solutions, ["245163613524451236326415164352532641"]);
}

#[test]
fn file_has_one_puzzle_on_each_line_unless_lines_are_fragments() {
    let grouped = ".AntiKing.Or\n.~R1C1_1.~R1C1_2\n# note\n.End.Thermo~R1C1\n~R1C2";
    let itemized = ".Shape~6x6\n.~R1C1_5\n.AntiKing";
    let file = format!("{PUZZLE}\n{grouped}\n{PUZZLE}\n{itemized}\n\n.AntiKnight\n");
    let records =
        Reader::new(file.as_bytes()).with_variants().map(|record| match record.unwrap() {
            AnyRecord::Variant(record) => record.into_variant(),
            classic => panic!("{classic:?}"),
        });
    let expected = [PUZZLE, grouped, PUZZLE, itemized, ".AntiKnight"].map(parse_variant);
    assert_eq!(records.collect::<Vec<_>>(), expected);
}

#[test]
fn multiline_strings_end_at_a_blank_line_or_a_second_shape() {
    let read = |text: &str| -> Vec<_> {
        let get_line = |record| match record {
            AnyRecord::Variant(record) => record.line(),
            AnyRecord::Classic(record) => record.line(),
        };
        let records = Reader::new(text.as_bytes()).with_variants();
        records.map(|record| record.map(get_line).map_err(|error| error.to_string())).collect()
    };
    for (text, first_lines) in [
        (".Cage~3~R1C1~R1C2\n.~R5C5_1\n.~R1C1_9", &[1][..]),
        (".~R5C5_1\n.~R1C1_9\n.Cage~3~R1C1~R1C2", &[1]),
        (".~R5C5_1\n.~R1C1_9\n\n.AntiKing", &[1, 2, 4]),
        (".Shape~6x6\n.AntiKing.~R1C1_1\n.~R2C4_2.AntiKnight\n\n.AntiKing", &[1, 5]),
        (".Shape~6x6\n.AntiKing\n.Shape~6x6\n.AntiKnight", &[1, 3]),
        (".AntiKing.~R1C1_1\n.AntiKing.~R1C1_2", &[1, 2]),
    ] {
        let expected: Vec<_> = first_lines.iter().copied().map(Ok).collect();
        assert_eq!(read(text), expected, "{text}");
    }
    let records = read(&format!(".Shape~6x6.Or.~R1C1_1\n{PUZZLE}"));
    assert!(matches!(&records[..], [Err(error), Ok(2)] if error.contains(".End")), "{records:?}");
}

#[test]
fn written_empty_grid_does_not_join_the_next_puzzle() {
    let mut bytes = Vec::new();
    let mut writer = sudoku_core::Writer::new(&mut bytes, sudoku_core::Format::Iss);
    for text in [".Shape~6x6", ".AntiKing.~R1C1_1"] {
        writer.write_variant(&parse_variant(text)).unwrap();
    }
    drop(writer);
    assert_eq!(Reader::new(&bytes[..]).with_variants().flatten().count(), 2);
}
