//! Each constraint against grids that were worked out from its definition.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use sudoku_core::{
    Candidates, Cell, Constraint, Direction, Edge, Format, Grid, IndexingKind, Regions, Rules, Svg,
    Symmetry, Variant, Violation,
};

use super::arbitrary::Generator;
use super::{build_variant, parse_cell, parse_cells, parse_grid, parse_pair, parse_variant};

const SOLUTION: &str = "
    123 456 789
    456 789 123
    789 123 456
    234 567 891
    567 891 234
    891 234 567
    345 678 912
    678 912 345
    912 345 678";

fn check(puzzle: &Variant, grid: &str) -> Result<(), Violation> {
    puzzle.check_solution(&parse_grid(puzzle, grid))
}

#[test]
fn each_listed_constraint_holds_and_fails_as_defined() {
    // An ISS string that `SOLUTION` satisfies, and one that it does not.
    for (satisfied, violated) in [
        (".AllDifferent~R1C1~R2C2", ".AllDifferent~R1C1~R2C7"),
        (".Cage~12~R1C1~R1C2~R2C1~R2C2", ".Cage~11~R1C1~R1C2~R2C1~R2C2"),
        (".Cage~~R1C1~R1C2", ".Cage~2~R1C1~R2C7"),
        (".Cage~4~R1C1~R1C2~R1C1", ".Cage~3~R1C1~R1C2~R1C1"),
        (".Sum~-1_=_2_-1~R1C1~R1C3", ".Sum~-1_=_-1_2~R1C1~R1C3"),
        (".Arrow~R1C3~R1C2~R1C1", ".Arrow~R1C2~R1C3~R1C1"),
        (".PillArrow~2~R1C2~R1C1~R2C2~R3C1", ".PillArrow~2~R1C2~R1C3~R2C2~R3C1"),
        (".DoubleArrow~R1C1~R1C2~R1C3~R1C4", ".DoubleArrow~R1C1~R1C2~R1C3"),
        (".EqualSum~R1C5~-~R1C1~R1C4~-~R1C2~R1C3", ".EqualSum~R1C5~-~R1C1~R1C4~-~R1C2"),
        (".RegionSumLine~R1C2~R1C3~R1C5~R2C2", ".RegionSumLine~R1C2~R1C5~R1C3"),
        (".Zipper~R1C1~R1C2~R1C5~R1C3~R1C4", ".Zipper~R1C1~R1C2~R1C6~R1C3~R1C4"),
        (".Zipper~R1C1~R1C2~R1C3~R1C4", ".Zipper~R1C1~R1C2~R1C4~R1C3"),
        (".LittleKiller~6~R1C2", ".LittleKiller~7~R1C2"),
        (".LittleKiller~7~R8C1", ".LittleKiller~8~R8C1"),
        (".LittleKiller~11~R2C9", ".LittleKiller~12~R2C9"),
        (".LittleKiller~12~R9C8", ".LittleKiller~13~R9C8"),
        (".Thermo~R1C1~R2C1~R3C1", ".Thermo~R1C1~R2C7"),
        (".Whisper~R1C1~R1C6~R2C7", ".Whisper~R1C1~R1C5"),
        (".Renban~R1C3~R1C5~R1C4", ".Renban~R1C3~R1C6~R1C4"),
        (".Palindrome~R1C1~R5C5~R2C7", ".Palindrome~R1C1~R2C7~R5C5"),
        (".Between~R1C5~R1C2~R1C4~R1C1", ".Between~R1C5~R2C2~R1C1"),
        (".Lockout~4~R1C3~R1C2~R1C8~R1C7", ".Lockout~4~R1C3~R3C1~R1C7"),
        (".Lockout~3~R1C3~R1C1~R1C6", ".Lockout~4~R1C3~R1C1~R1C6"),
        (".Entropic~R1C3~R1C4~R1C9~R1C1", ".Entropic~R1C3~R1C4~R1C1"),
        (".Modular~3~R1C1~R1C2~R1C6~R1C7", ".Modular~3~R1C1~R1C2~R1C4"),
        (".WhiteDot~R1C2~R1C1~R1C3", ".WhiteDot~R1C1~R1C2~R2C2"),
        (".BlackDot~R1C3~R2C3", ".BlackDot~R1C2~R1C3"),
        (".X~R4C8~R4C9.V~R1C1~R2C1", ".X~R1C1~R2C1"),
        (".GreaterThan~R2C1~R1C1", ".GreaterThan~R1C1~R2C1"),
        (".Quad~R1C1~5~1", ".Quad~R1C1~5~5"),
        (".ContainAtLeast~1~R1C1~R2C7", ".ContainExact~1~R1C1~R2C7"),
        (".ContainExact~1_1~R1C1~R2C7~R1C2", ".ContainAtLeast~1_2_2~R1C1~R2C7~R1C2"),
        (".SameValues~2~R1C1~R1C2~R2C8~R2C7", ".SameValues~2~R1C1~R2C7~R1C2~R2C8"),
        (".Sandwich~35~R1.Sandwich~0~R2", ".Sandwich~35~R2"),
        (".XSum~R2~22~6", ".XSum~R2~6~22"),
        (".Skyscraper~C1~5~1", ".Skyscraper~C1~1~5"),
        (".NumberedRoom~R2~7~1", ".NumberedRoom~R2~1~7"),
        (".Indexing~C~R1C4", ".Indexing~C~R2C1"),
        (".Indexing~R~R1C1", ".Indexing~R~R1C2"),
        (".CountingCircles~R1C1~R1C2~R2C8", ".CountingCircles~R1C1~R1C2"),
        (".CountDistinct~R1C2~R1C1~R2C7~R1C2", ".CountDistinct~R1C3~R1C1~R2C7~R1C2"),
        // The key `C` allows only the pair (1, 2).
        (".Pair~C~_~R1C1~R1C2~~R2C7~R2C8", ".Pair~C~_~R1C2~R1C1"),
        (".Or.~R1C1_2.~R1C1_1~R1C2_2.End", ".Or.~R1C1_2.~R1C1_1~R1C2_3.End"),
        (".Or.And.End.End", ".Or.End"),
        (".Replicate~D.Thermo~R1C1~R1C2.End", ".Replicate~h~R2C1.Thermo~R2C1~R2C2.End"),
        (".Regex~1%5B2-4%5D%2B5~R1C1~R1C2~R1C3~R1C5", ".Regex~1%5B2-4%5D%2B5~R1C1~R1C5"),
        (".Regex~(1%7C2%2E){2,3}~R1C1~R1C2~R1C9", ".Regex~(1%7C2%2E){2,3}~R1C2~R1C9"),
        (".Regex~MT9bXjFdKg~R1C1~R1C2~R1C3", ".Regex~MT9bXjFdKg~R1C2~R1C1"),
        (".DisjointSets", ".Windoku"),
        (".AntiKnight.AntiKing", ".AntiConsecutive"),
    ] {
        assert_eq!(check(&parse_variant(satisfied), SOLUTION), Ok(()), "{satisfied}");
        let result = check(&parse_variant(violated), SOLUTION);
        assert!(matches!(result, Err(Violation::Constraint { .. })), "{violated}: {result:?}");
    }
}

#[test]
fn constraints_without_an_iss_name_hold_and_fail_as_defined() {
    use Constraint::*;
    let cells = parse_cells;
    for (satisfied, violated) in [
        (Odd { cell: parse_cell("11") }, Even { cell: parse_cell("11") }),
        (Minimum { cells: cells("11 12 13") }, Minimum { cells: cells("12") }),
        (Maximum { cells: cells("19 18") }, Maximum { cells: cells("18") }),
        (SlowThermometer { cells: cells("11 27 12") }, SlowThermometer { cells: cells("12 11") }),
        (Nabner { cells: cells("11 15 13") }, Nabner { cells: cells("11 15 12") }),
        (
            Clone { cells: cells("11 12"), clone_cells: cells("27 28") },
            Clone { cells: cells("11 12"), clone_cells: cells("28 27") },
        ),
        (
            Indexing { kind: IndexingKind::Box, cells: cells("23") },
            Indexing { kind: IndexingKind::Box, cells: cells("14") },
        ),
    ] {
        assert_eq!(check(&build_variant(9, [satisfied]), SOLUTION), Ok(()));
        assert!(check(&build_variant(9, [violated.clone()]), SOLUTION).is_err(), "{violated:?}");
    }
}

#[test]
fn negative_constraints_skip_marked_pairs() {
    let validate = |text: &str| parse_variant(text).validate().is_ok();
    assert!(!validate(".StrictKropki.~R1C1_1~R1C2_2"));
    assert!(!validate(".StrictKropki.~R1C1_3~R2C1_6.BlackDot~R1C1~R1C2"));
    assert!(validate(".StrictKropki.~R1C1_1~R1C2_2.And.WhiteDot~R1C2~R1C1.End"));
    assert!(!validate(".AntiConsecutive.~R1C1_1~R1C2_2.WhiteDot~R1C2~R1C1"));
    assert!(!validate(".StrictXV.~R1C1_2~R2C1_3.WhiteDot~R1C1~R2C1"));
    assert!(validate(".StrictXV.~R1C1_2~R2C1_3.V~R1C1~R2C1"));
}

#[test]
fn violations_name_the_rule_and_the_cells() {
    let describe = |text: &str| parse_variant(text).validate().unwrap_err().to_string();
    for (text, expected) in [
        (".~R1C1_5~R2C2_5", "digit 5 is in both r1c1 and r2c2, in the same box"),
        (".~R1C1_5.~R1C1_6", "r1c1 has no candidates"),
        (".Diagonal~1.~R9C1_5~R1C9_5", "constraint 0 (anti-diagonal) is violated at r9c1, r1c9"),
        (
            ".AntiKing.AntiKnight.~R1C3_5~R2C5_5",
            "constraint 1 (anti-knight) is violated at r1c3, r2c5",
        ),
        (
            ".Cage~4~R1C1~R1C2.~R1C1_1~R1C2_2",
            "constraint 0 (killer cage) is violated at r1c1, r1c2",
        ),
        (
            ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333.~R1C1_1~R2C2_1",
            "digit 1 is in both r1c1 and r2c2, in the same region",
        ),
    ] {
        assert_eq!(describe(text), expected);
    }
    assert_eq!(parse_variant(".NoBoxes.~R1C1_5~R2C2_5").validate(), Ok(()));

    let puzzle = parse_variant(".~R1C2_1_3");
    assert_eq!(check(&puzzle, SOLUTION), Err(Violation::Clue(parse_cell("12"))));
    assert_eq!(
        check(&puzzle, &SOLUTION.replacen('1', ".", 1)),
        Err(Violation::Blank(parse_cell("11")))
    );
    let small: Grid = "1234341221434321".parse().unwrap();
    assert_eq!(puzzle.check_solution(&small), Err(Violation::Side { expected: 9, found: 4 }));
}

#[test]
fn geometry_lists_the_expected_cells() {
    let rules = Rules::builder(6).build().unwrap();
    let from_bottom: Vec<_> = rules.cells_from_edge(Edge::Bottom, 1).collect();
    assert_eq!(from_bottom, parse_cells("62 52 42 32 22 12"));
    let diagonal: Vec<_> = rules.diagonal_cells(parse_cell("36"), Direction::UpLeft).collect();
    assert_eq!(diagonal, parse_cells("36 25 14"));
    assert_eq!(rules.windoku_regions(), [parse_cells("22 23 24 32 33 34")]);
    assert_eq!(rules.disjoint_groups()[4], parse_cells("22 25 42 45 62 65"));
    let line = parse_cells("12 13 14 23");
    assert_eq!(rules.split_by_region(&line).map(<[Cell]>::len).collect::<Vec<_>>(), [2, 1, 1]);
    assert_eq!(rules.implied_pairs(&Constraint::AntiKnight).len(), 80);
    assert_eq!(rules.implied_pairs(&Constraint::AntiKing).len(), 50);
    let minimum = Constraint::Minimum { cells: parse_cells("11 12") };
    assert_eq!(rules.implied_pairs(&minimum), ["11 21", "12 13", "12 22"].map(parse_pair));
    let corners = Rules::builder(9).build().unwrap().windoku_regions().into_iter().map(|r| r[0]);
    assert_eq!(corners.collect::<Vec<_>>(), parse_cells("22 26 62 66"));
}

#[test]
fn every_side_has_a_grid_for_its_latin_squares() {
    for side in 4..=16 {
        let puzzle = Variant::new(Rules::builder(side).regions(Regions::None).build().unwrap());
        let shape = puzzle.rules().shape();
        let values: Vec<_> =
            shape.cells().map(|c| ((c.row() + c.column()) % side + 1) as u8).collect();
        assert_eq!(puzzle.check_solution(&Grid::from_values(shape, &values).unwrap()), Ok(()));
        assert_eq!(parse_variant(&puzzle.to_string()), puzzle);
        assert!(!puzzle.is_classic());
    }
}

#[test]
fn grids_of_prime_side_behave_as_latin_squares() {
    for side in [5, 7, 11, 13] {
        let shape = Rules::builder(side).build().unwrap().shape();
        let solution = Generator::new(1, side).generate_grid(shape);
        let mut puzzle = solution.clone();
        puzzle.set(parse_cell("11"), None).unwrap();
        assert_eq!(puzzle.check_solution(&solution), Ok(()));
        assert_eq!(Candidates::from(&puzzle).to_grid(), solution);
        assert_eq!(shape.peers(parse_cell("22")).count(), 2 * (side - 1));
        assert!(!puzzle.to_string().contains("boxes"));
        assert!(Format::ALL.iter().all(|&format| !puzzle.to_text(format).is_empty()));
        assert!(Svg::new(&puzzle).to_string().ends_with("</svg>\n"));
        let symmetry = Symmetry::random(shape, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        assert_eq!(symmetry.apply(&solution).unwrap().validate(), Ok(()));
        assert!(puzzle.canonical().is_err());
    }
}

#[test]
#[cfg(feature = "serde")]
fn solutions_of_every_side_survive_serde() {
    for side in 4..=16 {
        let shape = Rules::builder(side).build().unwrap().shape();
        let values: Vec<_> =
            shape.cells().map(|c| ((c.row() + c.column()) % side + 1) as u8).collect();
        let grid = Grid::from_values(shape, &values).unwrap();
        let original = (shape, Candidates::from(&grid), grid);
        assert_eq!(original, serde_json::from_value(serde_json::json!(original)).unwrap());
    }
}
