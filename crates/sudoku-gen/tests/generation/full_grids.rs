use std::collections::BTreeMap;

use experiment_kit::Stop;
use sudoku_core::{Grid, Shape};
use sudoku_gen::{Budget, Seed, full_grid};

use crate::shape;

fn grid(shape: Shape, index: u64) -> Grid {
    full_grid(shape, Seed(3).child(index), &Budget::unlimited()).unwrap()
}

#[test]
fn full_grid_is_valid_at_every_shape() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (3, 3), (2, 13), (7, 3), (6, 6)] {
        let shape = shape(rows, columns);
        assert_eq!(Grid::empty(shape).check_solution(&grid(shape, 0)), Ok(()));
    }
}

#[test]
fn all_288_grids_of_side_4_are_equally_likely() {
    let mut counts = BTreeMap::new();
    (0..288 * 200).for_each(|index| *counts.entry(grid(shape(2, 2), index)).or_insert(0.0) += 1.0);
    let chi_squared: f64 =
        counts.values().map(|count| (count - 200.0) * (count - 200.0) / 200.0).sum();
    println!("chi-squared {chi_squared:.0} on 287 degrees of freedom");
    assert_eq!(counts.len(), 288);
    // Equal chances pass 367 once in a thousand trials.
    assert!(chi_squared < 367.0, "{chi_squared}");
}

#[test]
fn digits_of_9x9_grid_are_uniform_and_uncorrelated() {
    let grids: Vec<_> = (0..9000).map(|index| grid(Shape::NINE, index)).collect();
    let count =
        |test: &dyn Fn(&[u8]) -> bool| grids.iter().filter(|grid| test(grid.values())).count();
    for cell in 0..81 {
        for digit in 1..=9 {
            assert!(count(&|values| values[cell] == digit).abs_diff(1000) < 150);
        }
    }
    // A box in another band and stack holds the digit of r1c1 in each of its cells equally often.
    for cell in (27..81).filter(|cell| cell % 9 >= 3) {
        assert!(count(&|values| values[cell] == values[0]).abs_diff(1000) < 150);
    }
}

/// In a grid of shifted rows, the segments of a band hold the same few sets of digits.
#[test]
fn large_grid_has_distinct_segments() {
    let grid = grid(shape(5, 5), 0);
    let sorted =
        |segment: &[u8]| segment.iter().copied().collect::<std::collections::BTreeSet<_>>();
    let segments: std::collections::BTreeSet<_> = grid.values().chunks(5).map(sorted).collect();
    assert!(segments.len() > 120, "{} of 125", segments.len());
}

#[test]
fn budget_ends_search() {
    for shape in [shape(6, 6), Shape::NINE] {
        let found = full_grid(shape, Seed(1), &Budget::unlimited().steps(0));
        assert_eq!(found, Err(Stop::Steps.into()));
    }
}
