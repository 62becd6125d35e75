use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;
use sudoku_core::{Candidates, Grid, Shape, Symmetry};

use crate::arbitrary::{A, config, grid, puzzle, rng, shapes};

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn symmetries_keep_the_rules_and_form_a_group(shape in select(shapes(16)), seed: u64) {
        let (clues, mut rng) = (puzzle(shape, 0.5, seed), rng(!seed));
        let [first, second] = [(); 2].map(|()| Symmetry::random(shape, &mut rng));
        let image = first.apply(&clues)?;
        prop_assert_eq!((image.validate(), image.clue_count()), (Ok(()), clues.clue_count()));
        for (cell, digit) in clues.clues() {
            prop_assert_eq!(image.get(first.apply_to_cell(cell)), Some(first.apply_to_digit(digit)));
        }
        let marks = first.apply_to_candidates(&Candidates::from_grid(&clues))?;
        prop_assert_eq!(marks, Candidates::from_grid(&image));
        prop_assert_eq!(first.then(&second)?.apply(&clues)?, second.apply(&image)?);
        prop_assert_eq!(first.then(&first.invert())?, Symmetry::identity(shape));
    }
}

#[test]
fn every_symmetry_of_the_smallest_shape_is_drawn() {
    let (shape, mut rng) = (Shape::new(2, 2).unwrap(), rng(1));
    let drawn: HashSet<_> = (0..60_000).map(|_| Symmetry::random(shape, &mut rng)).collect();
    assert_eq!(drawn.len(), 2 * 8 * 8 * 24);
}

#[test]
fn shape_mismatch_is_an_error() {
    let small = Symmetry::identity(Shape::new(2, 2).unwrap());
    assert!(small.apply(&grid(A)).is_err());
    assert!(small.apply_to_candidates(&Candidates::from(&Grid::empty(Shape::NINE))).is_err());
    assert!(small.then(&Symmetry::identity(Shape::NINE)).is_err());
}
