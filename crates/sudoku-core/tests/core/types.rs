//! Shapes, digits, grids, candidates and validation, against their definitions.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sudoku_core::{
    Candidates, Cell, Digit, DigitSet, Grid, GridError, Invalid, Shape, ShapeError, Unit,
};

use crate::arbitrary::{A, A_SOLVED, B, config, grid, puzzle, shapes};

#[test]
fn from_side_returns_default_boxes_or_an_error() {
    let boxes = |side| Shape::from_side(side).map(|shape| (shape.box_rows(), shape.box_columns()));
    assert_eq!(
        [4, 6, 12, 100, 128].map(boxes),
        [(2, 2), (2, 3), (3, 4), (10, 10), (8, 16)].map(Ok)
    );
    assert_eq!([0, 3, 7].map(boxes), [0, 3, 7].map(|side| Err(ShapeError::NoBoxes(side))));
    assert_eq!(boxes(129), Err(ShapeError::TooLarge(129)));
    assert_eq!(Shape::new(1, 9), Err(ShapeError::ThinBox(1, 9)));
    assert!(Shape::new(usize::MAX, 2).is_err());
}

#[test]
fn units_and_peers_agree_with_cells() {
    for shape in shapes(12) {
        for (index, unit) in shape.units().enumerate() {
            let members = shape.cells().filter(|&cell| shape.units_of(cell).contains(&unit));
            assert!(members.eq(shape.cells_of(unit)) && shape.unit_index(unit) == index);
        }
        for (index, cell) in shape.cells().enumerate() {
            assert_eq!((shape.index(cell), shape.cell(index)), (index, cell));
            let mut peers: Vec<_> = shape.peers(cell).collect();
            peers.sort_unstable();
            assert_eq!(peers.len(), 3 * shape.side() - shape.box_rows() - shape.box_columns() - 1);
            assert!(shape.cells().filter(|&other| shape.sees(cell, other)).eq(peers));
        }
    }
}

#[test]
fn constructors_reject_out_of_range_values() {
    let (mut clues, mut marks) = (grid(A), Candidates::all(Shape::NINE));
    let (on, off, ten) = (Cell::new(0, 1), Cell::new(0, usize::MAX), Digit::new(10).unwrap());
    let too_great = GridError::Value { cell: on, value: 10, side: 9 };
    assert_eq!((clues.set(on, ten), marks.set(on, ten.into())), (Err(too_great), Err(too_great)));
    assert_eq!(clues.set(off, None), Err(GridError::OffGrid { cell: off, side: 9 }));
    assert_eq!(
        (clues.get(off), marks.get(off), marks.remove(off, ten)),
        (None, DigitSet::EMPTY, false)
    );
    assert_eq!((&clues, &marks), (&grid(A), &Candidates::all(Shape::NINE)));
    assert_eq!(Grid::from_nine(std::array::from_fn(|i| 10 * u8::from(i == 1))), Err(too_great));
    let too_few = GridError::CellCount { found: 1, expected: 81 };
    assert_eq!(Grid::from_values(Shape::NINE, &[1]), Err(too_few));
    assert_eq!([0, 128, 129].map(|value| Digit::new(value).is_some()), [false, true, false]);
}

#[test]
fn check_solution_reports_the_violation() {
    let (clues, first) = (grid(A), Cell::new(0, 0));
    assert_eq!(clues.check_solution(&grid(A_SOLVED)), Ok(()));
    assert_eq!(clues.check_solution(&clues), Err(Invalid::Blank(first)));
    assert_eq!(grid(B).check_solution(&grid(A_SOLVED)), Err(Invalid::Contradicts(first)));
    let repeated = clues.check_solution(&grid(&A_SOLVED.replacen('8', "7", 1)));
    assert!(matches!(repeated, Err(Invalid::Clash(clash)) if clash.unit == Unit::Row(0)));
    let small = grid("1432321443212143");
    assert!(matches!(clues.check_solution(&small), Err(Invalid::OtherShape { .. })));
    let marks = Candidates::from_grid(&grid(B));
    assert_eq!(marks.check_solution(&grid(A_SOLVED)), Err(Invalid::Contradicts(first)));
}

#[test]
fn a_digit_repeated_any_number_of_times_is_a_clash() {
    for digit in 1..=9 {
        for count in 2..=9 {
            let values = std::array::from_fn(|place| if place < count { digit } else { 0 });
            assert!(Grid::from_nine(values).unwrap().validate().is_err());
        }
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn digit_sets_are_sets(a in btree_set(1..=128_u8, 0..9), b in btree_set(1..=128_u8, 0..90)) {
        let of = |set: &BTreeSet<u8>| set.iter().filter_map(|&v| Digit::new(v)).collect::<DigitSet>();
        prop_assert!(of(&b).iter().map(Digit::get).eq(b.iter().copied()));
        prop_assert_eq!(of(&a) | of(&b), of(&(&a | &b)));
        prop_assert_eq!(of(&a) & of(&b), of(&(&a & &b)));
        prop_assert_eq!(of(&a) - of(&b), of(&(&a - &b)));
        prop_assert_eq!((of(&a).len(), of(&a).single().is_some()), (a.len(), a.len() == 1));
    }

    #[test]
    fn clashes_and_candidates_follow_from_peers(
        shape in prop_oneof![Just(Shape::NINE), select(shapes(16))],
        density in 0.0..1.0,
        seed: u64,
        edits in vec(any::<(Index, Index)>(), 0..3),
    ) {
        let mut clues = puzzle(shape, density, seed);
        for (cell, digit) in edits {
            let cell = shape.cell(cell.index(shape.cell_count()));
            clues.set(cell, Digit::from_index(digit.index(shape.side())))?;
        }
        let seen = |cell| shape.peers(cell).filter_map(|peer| clues.get(peer)).collect::<DigitSet>();
        let clashing = clues.clues().filter(|&(cell, digit)| seen(cell).contains(digit));
        let clashing: BTreeSet<_> = clashing.map(|(cell, _)| cell).collect();
        prop_assert_eq!(clues.validate().is_ok(), clashing.is_empty());
        let named: BTreeSet<_> = clues.clashes().flat_map(|c| [c.first, c.second]).collect();
        prop_assert_eq!(named, clashing);

        let marks = Candidates::from_grid(&clues);
        for cell in shape.cells() {
            let expected = clues.get(cell).map_or(shape.digits() - seen(cell), DigitSet::from);
            prop_assert_eq!(marks.get(cell), expected);
        }
    }
}
