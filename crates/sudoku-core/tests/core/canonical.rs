use proptest::prelude::*;
use sudoku_core::{CanonicalError, Grid, Shape, Symmetry};

use crate::arbitrary::{A, A_SOLVED, config, grid, puzzle, rng};

/// Tries all 3,359,232 arrangements.
fn oracle(grid: &Grid) -> Vec<u8> {
    const THREE: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| {
        let part = |place: usize| THREE[code / 6_usize.pow(place as u32) % 6];
        std::array::from_fn(|line| 3 * part(3)[line / 3] + part(line / 3)[line % 3])
    };
    let orders: Vec<[usize; 9]> = (0..1296).map(order).collect();
    let mut least = [10; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let (mut names, mut named, mut less) = ([0; 10], 0, false);
                for place in 0..81 {
                    let value = grid.values()[rows[place / 9] * down + columns[place % 9] * across];
                    let name = &mut names[usize::from(value)];
                    if value != 0 && *name == 0 {
                        named += 1;
                        *name = named;
                    }
                    less |= *name < least[place];
                    if less {
                        least[place] = *name;
                    } else if *name > least[place] {
                        break;
                    }
                }
            }
        }
    }
    least.to_vec()
}

/// Full grids with and without a band whose boxes keep their rows of digits together.
const SOLUTIONS: [&str; 4] = [
    A_SOLVED,
    "953286471271435689846917235582649713419372568367851942124563897635798124798124356",
    "894571263152693478673842519927436851546718392381925746235164987419387625768259134",
    "625498137147653928839721564764235891592817643381964752453189276916372485278546319",
];

/// Clues of a real solution, or of the most symmetric one, where ties are worst.
fn clues(source: usize, density: f64, seed: u64) -> Grid {
    let pattern = puzzle(Shape::NINE, density, seed);
    let Some(solution) = SOLUTIONS.get(source) else { return pattern };
    let solution = grid(solution);
    let kept = solution.values().iter().zip(pattern.values()).map(|(&v, &keep)| v * keep.min(1));
    Grid::from_values(Shape::NINE, &kept.collect::<Vec<_>>()).unwrap()
}

#[test]
fn canonical_form_is_the_minimal_image() {
    for source in 0..5 {
        for (seed, density) in (0..).zip([0.05, 0.2, 0.35, 0.7, 0.97, 1.0]) {
            let grid = clues(source, density, seed + 10 * source as u64);
            assert_eq!(grid.canonical().unwrap().values(), oracle(&grid), "{grid}");
        }
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn images_share_one_form(source in 0..5_usize, density in 0.0..1.2_f64, seed: u64) {
        let grid = clues(source, density.min(1.0), seed);
        let image = Symmetry::random(Shape::NINE, &mut rng(!seed)).apply(&grid).unwrap();
        let form = grid.canonical().unwrap();
        prop_assert_eq!(&image.canonical().unwrap(), &form);
        prop_assert_eq!(image.canonical_symmetry().unwrap().apply(&image).unwrap(), form);
    }
}

#[test]
fn canonical_symmetry_maps_the_solution() {
    let solution = grid(A).canonical_symmetry().unwrap().apply(&grid(A_SOLVED)).unwrap();
    assert_eq!(grid(A).canonical().unwrap().check_solution(&solution), Ok(()));
}

#[test]
fn other_shapes_and_clashes_are_refused() {
    assert!(matches!(grid("..3..2.44...21..").canonical(), Err(CanonicalError::NotNine(_))));
    assert!(matches!(grid(&A.replacen('.', "7", 1)).canonical(), Err(CanonicalError::Clash(_))));
    assert_eq!(Grid::empty(Shape::NINE).canonical(), Ok(Grid::empty(Shape::NINE)));
}
