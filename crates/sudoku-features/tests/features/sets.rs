use std::collections::{BTreeMap, BTreeSet};

use sudoku_core::{Grid, Shape};
use sudoku_features::*;

use crate::{assert_near, grid, load_graded_puzzles};

/// ```text
/// 1 2 3 4      .   .   .   .
/// 3 . . .      .   4   12  2      Singles leave r3c1, r3c3, r4c1 and r4c3,
/// . . . .      24  134 24  23     each with 2 and 4.
/// . . . 1      24  34  24  .
/// ```
const SMALL: &str = "12343..........1";

fn extract_by_name(set: &dyn FeatureSet, puzzle: &Grid) -> BTreeMap<String, f64> {
    set.names().into_iter().zip(set.extract(puzzle).unwrap()).collect()
}

#[track_caller]
fn assert_features(set: &dyn FeatureSet, puzzle: &str, expected: &[(&str, f64)]) {
    let found = extract_by_name(set, &grid(puzzle));
    for &(name, value) in expected {
        assert!((found[name] - value).abs() < 1e-9, "{name} is {}, not {value}", found[name]);
    }
}

#[test]
fn mullin_counts_columns_rows_boxes_and_digits() {
    let counts = Mullin::new(Shape::new(2, 2).unwrap()).extract(&grid(SMALL)).unwrap();
    assert_eq!(counts, [2, 1, 1, 2, 4, 1, 0, 1, 3, 2, 0, 1, 2, 1, 2, 1].map(f64::from));
    assert_eq!(Mullin::default().names().len(), 36);
    assert!(matches!(
        Mullin::default().extract(&grid(SMALL)),
        Err(FeatureError::Side { expected: 9, .. })
    ));
}

#[test]
fn kumar_returns_70_features_in_table_order() {
    let root = f64::sqrt;
    #[rustfmt::skip]
    let expected = [
        0.0, 0.0, 5.0, 0.5, 1.0, 0.7, 2.0, 10.0, 7.0, 1.25,
        2.0, 4.0, 3.0, 2.0, 1.0, 3.0, 0.4, 0.0, 0.0, 0.2,
        0.0, 0.0, 0.0, 0.0, 2.0, 4.0, 7.0, 21.0, 2.0, 35.0,
        1.0, 2.5, 0.875, 1.0, 0.5, 0.0, 0.0, 0.25, 0.0, 0.0,
        0.0, 10.0, 4.0, 6.0, 2.0, 37.5, 0.0, 0.0, 3.0, 4.0,
        1.0, 1.0, root(43.5), root(57.5), root(51.5), root(8.5), root(7.5), 1.0, 2.0, 4.0,
        1.0, 0.0, 0.0, 0.0, 1.0, 26.0, 0.35, 56.0, 4.0, 6.0,
    ];
    assert_eq!(Kumar.extract(&grid(SMALL)).unwrap(), expected);
    // Rows sum to 5, 5, 6 and 7, and boxes to 4, 6, 6 and 7.
    let least = [
        ("leastrowsum", 5.0),
        ("leasthighestrow", 5.0 / 7.0),
        ("leastmaxrow", 0.5),
        ("leastsubgridsum", 4.0),
        ("leasthighestsubgrid", 4.0 / 7.0),
        ("leastmaxsubgrid", 0.4),
        ("minmaxrow", 1.0),
        ("minratiosubgrid", 0.5),
    ];
    assert_features(&Kumar, "1..43..22.4.4.3.", &least);
}

#[test]
fn candidate_features_match_worked_example() {
    let start = [
        ("start_blanks", 10.0),
        ("start_candidates", 19.0),
        ("start_mean", 1.9),
        ("start_deviation", 0.29f64.sqrt()),
        ("start_most", 3.0),
        ("start_bits", 7.0 + 3f64.log2()),
        ("start_cells_1", 0.2),
        ("start_cells_2", 0.7),
        ("start_boxes_1", 0.4),
        ("start_boxes_4", 0.1),
    ];
    assert_features(&StartingCandidates, SMALL, &start);
    let stall = [
        ("left_by_naked_singles", 4.0),
        ("left_by_box_singles", 4.0),
        ("stall_candidates", 8.0),
        ("stall_cells_2", 1.0),
        ("stall_lines_2", 1.0),
        ("stall_bits", 4.0),
    ];
    assert_features(&SinglesClosure, SMALL, &stall);
    assert_features(&StallTechniques, SMALL, &[("basics_steps", 0.0), ("x_wing_removes", 0.0)]);
    assert_features(
        &QqwingClosure,
        SMALL,
        &[("left_by_qqwing", 4.0), ("qqwing_candidates", 8.0), ("qqwing_solves", 0.0)],
    );
    let probes = [
        ("clue_share", 0.375),
        ("probe_singles_removed_share", 5.0 / 9.0),
        ("probe_matching_blanks", 4.0),
        ("probe_matching_contradiction", 0.0),
    ];
    assert_features(&Probing, SMALL, &probes);
    assert_features(&Probing, "123....4........", &[("probe_singles_contradiction", 1.0)]);
}

#[test]
fn human_features_match_worked_example() {
    // Both blanks are full houses, of different digits.
    let expected = [
        ("scan_cost", 2.0 / 16.0 / 4.25 + 1.0 / 16.0 / 2.25),
        ("scan_full_houses", 2.0),
        ("bottlenecks", 1.0),
        ("dependency", 1.5),
        ("refutation_sum", 0.0),
        ("stalls", 0.0),
    ];
    assert_features(&HumanSolving, "12343412214343..", &expected);
    let one_blank = [("passes", 1.0), ("visits", 1.0), ("boxes_searched", 1.0)];
    assert_features(&HumanSolving, "123434122143432.", &one_blank);
    assert_eq!(HumanSolving.extract(&grid(SMALL)), Err(RateError::ManySolutions.into()));
}

#[test]
fn sets_agree_with_each_other_and_qqwing() {
    let all = feature_set(&FEATURE_SETS.join("+")).unwrap();
    assert_eq!(BTreeSet::from_iter(all.names()).len(), all.names().len());
    for (puzzle, grade) in load_graded_puzzles(20) {
        let f = extract_by_name(&*all, &puzzle);
        assert_eq!(f["left_by_naked_singles"] == 0.0, grade == Grade::Simple);
        assert_eq!(f["refutation_total"] == 0.0, grade <= Grade::Easy);
        assert_eq!(f["qqwing_solves"] == 0.0, grade == Grade::Expert);
        assert_eq!(f["stall_blanks"], f["flatintvarschuf"]);
        assert_eq!(f["left_by_locked_candidates"], f["probe_locked_blanks"]);
        assert_eq!(f["refutation_rivals"], f["stall_candidates"] - f["stall_blanks"]);
        let at_once = (f["refutation_round_1"] * f["refutation_rivals"]).round();
        let (pointing, claiming) = (f["pointing_removes"], f["claiming_removes"]);
        assert!((pointing.max(claiming)..=pointing + claiming).contains(&at_once), "{puzzle}");
        assert!(f["basics_exposes"] == 0.0 || f["left_by_qqwing"] < f["stall_blanks"]);
        if grade <= Grade::Easy {
            let classes = ["full_houses", "box_singles", "line_singles", "naked_singles"];
            assert_near(
                classes.iter().map(|class| f[&format!("scan_{class}")]).sum(),
                f["start_blanks"],
            );
        }
    }
}

#[test]
fn board_features_are_finite_at_every_box_size() {
    let set = feature_set("kumar, probing, candidates").unwrap();
    for (rows, columns) in (2..=9).map(|box_size| (box_size, box_size)).chain([(2, 3), (8, 16)]) {
        let shape = Shape::new(rows, columns).unwrap();
        let pattern = |at: sudoku_core::Cell| {
            (at.row() * columns + at.row() / rows + at.column()) % shape.side() + 1
        };
        let fill = |keep: fn(usize) -> bool| {
            Vec::from_iter(
                shape.cells().map(|at| if keep(shape.index(at)) { pattern(at) as u8 } else { 0 }),
            )
        };
        for values in [
            fill(|_| false),
            fill(|cell| cell * cell % 11 < 4),
            fill(|_| true),
            vec![1; shape.cell_count()],
        ] {
            let features = set.extract(&Grid::from_values(shape, &values).unwrap()).unwrap();
            assert_eq!(features.len(), set.names().len());
            assert!(features.iter().all(|value| value.is_finite()), "{shape}");
        }
    }
    assert_eq!(feature_set("kumar+mulin").err(), Some(UnknownFeatureSet("mulin".into())));
}

#[test]
fn budget_stops_only_searching_sets() {
    let puzzle =
        grid("8....6..1...2...4..43..9..64......8.2.96.5.......97......3..892..25...........7..");
    let no_time = Budget::unlimited().time(std::time::Duration::ZERO);
    for name in FEATURE_SETS {
        let set = feature_set(name).unwrap();
        assert_eq!(
            set.extract_within(&puzzle, &Budget::unlimited().steps(1 << 30)),
            set.extract(&puzzle)
        );
        let gave_up = matches!(
            set.extract_within(&puzzle, &no_time),
            Err(FeatureError::Puzzle(RateError::GaveUp(_)))
        );
        assert_eq!(gave_up, ["human", "refutation"].contains(&name), "{name}");
    }
}

#[test]
fn mullin_matches_oracle_at_any_shape() {
    for (rows, columns) in [(3, 3), (2, 3), (4, 3), (8, 16)] {
        let shape = Shape::new(rows, columns).unwrap();
        let side = shape.side();
        let value = |cell: usize| if cell * cell % 7 < 2 { 0 } else { (cell * 5 % side) as u8 + 1 };
        let values: Vec<u8> = (0..shape.cell_count()).map(value).collect();
        let puzzle = Grid::from_values(shape, &values).unwrap();
        let mut expected = vec![0.0; 4 * side];
        for (cell, digit) in puzzle.clues() {
            let indices = [cell.column(), cell.row(), shape.box_of(cell).index(), digit.index()];
            (0..4).for_each(|kind| expected[kind * side + indices[kind]] += 1.0);
        }
        assert_eq!(Mullin::new(shape).extract(&puzzle).unwrap(), expected);
    }
}
