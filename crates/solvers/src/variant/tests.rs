//! The later stages of the search, started far earlier than is wise, against a plain oracle: the
//! Latin squares of the clues, filtered by the checker.

use experiment_kit::{Budget, Seed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use sudoku_core::{Automaton, Cell, Constraint, Grid, Regions, Rules, Shape, Transition, Variant};

use super::board::Board;
use super::model::Model;
use super::search::Search;
use crate::kernels::levels::detect_levels;

/// Appends each way to complete the first `index` cells of `values` to a Latin square.
fn list_latin_squares(side: usize, values: &mut [u8], index: usize, squares: &mut Vec<Vec<u8>>) {
    let Some(index) = (index..values.len()).find(|&index| values[index] == 0) else {
        return squares.push(values.to_vec());
    };
    for digit in 1..=side as u8 {
        let (row_start, column) = (index / side * side, index % side);
        if (0..side).all(|i| values[row_start + i] != digit && values[i * side + column] != digit) {
            values[index] = digit;
            list_latin_squares(side, values, index + 1, squares);
            values[index] = 0;
        }
    }
}

/// A 6×6 puzzle with cages, arrows, an automaton and sometimes jigsaw regions, most of which hold
/// in one random grid.
fn generate_puzzle(seed: u64) -> Variant {
    let (shape, rng) = (Shape::from_side(6).unwrap(), &mut Seed(seed).rng());
    let planted =
        crate::solve(&crate::oracle::generate_puzzle(shape, 0.1, seed)).solution().unwrap();
    let value = |cell: Cell| planted.values()[shape.index(cell)];
    let mut cells: Vec<_> = shape.cells().collect();
    let mut builder = Rules::builder(6);
    if rng.random() {
        // Two cells with one digit may exchange their regions.
        let mut labels: Vec<_> = cells
            .iter()
            .map(|cell| Some((cell.row() / 2 * 2 + cell.column() / 3) as u32))
            .collect();
        for _ in 0..12 {
            let [a, b] = [(); 2].map(|()| *cells.choose(rng).unwrap());
            if value(a) == value(b) {
                labels.swap(shape.index(a), shape.index(b));
            }
        }
        builder = builder.regions(Regions::from_labels(6, labels));
    }
    if rng.random() {
        cells.sort_by_key(|cell| (cell.row() / 2, cell.column()));
    }
    let keep_count = rng.random_range(0..4);
    for run in cells.chunks(rng.random_range(2..=5)).filter(|_| keep_count > 0) {
        let sum = run.iter().map(|&cell| u16::from(value(cell))).sum::<u16>()
            + u16::from(rng.random_ratio(1, 40));
        let terms: Vec<_> =
            run.iter().map(|&cell| (cell, if rng.random_ratio(1, 8) { -1 } else { 1 })).collect();
        let total = terms.iter().map(|&(cell, sign)| sign * i32::from(value(cell))).sum();
        // The state is the sum modulo 3.
        let edges = (0..18).map(|i| Transition {
            source: i / 6,
            symbols: 1 << (i % 6),
            target: (i / 6 + i % 6 + 1) % 3,
        });
        let automaton = Automaton::new(&[0], &[sum % 3], edges.collect());
        let is_distinct = run.iter().all(|&a| run.iter().all(|&b| a == b || value(a) != value(b)));
        builder = builder.constraint(match rng.random_range(0..keep_count + 1) {
            0 => Constraint::Automaton {
                name: String::new(),
                automaton,
                segments: vec![run.to_vec()],
            },
            1 if is_distinct => Constraint::Cage { cells: run.to_vec(), sum: Some(sum) },
            _ => Constraint::Sum { terms, total },
        });
    }
    let mut givens = Grid::empty(shape);
    cells.shuffle(rng);
    cells[..9].iter().for_each(|&cell| givens.set(cell, planted.get(cell)).unwrap());
    Variant::new(builder.build().unwrap()).with_givens(&givens).unwrap()
}

fn list_solutions(mut search: Search) -> Vec<Vec<u8>> {
    let meter = &mut Budget::unlimited().start();
    let boards = std::iter::from_fn(|| search.next_solution(meter).unwrap());
    boards.map(|board| board.0[..36].iter().map(|mask| mask.ilog2() as u8 + 1).collect()).collect()
}

fn unite_digits(solutions: &[Vec<u8>]) -> Vec<u8> {
    (0..36)
        .map(|index| solutions.iter().fold(0, |mask, values| mask | 1 << values[index]))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(15), ..ProptestConfig::default() })]

    #[test]
    fn every_stage_keeps_each_solution_once(seed: u64, second_start in 2..12_u64) {
        let puzzle = generate_puzzle(seed);
        let (rules, mut expected) = (puzzle.rules(), Vec::new());
        list_latin_squares(6, &mut puzzle.givens().values().to_vec(), 0, &mut expected);
        expected.retain(|values| puzzle.check_solution(&Grid::from_values(rules.shape(), values).unwrap()).is_ok());

        let mut root = Board::new(puzzle.candidate_masks());
        let model = Model::new(rules, &mut rules.constraints().iter(), &mut root).unwrap();
        let create_search = |level| Search::new(level, model.clone(), root, [0, second_start, second_start + 1]);
        let mut orders = Vec::new();
        for level in detect_levels() {
            let mut solutions = list_solutions(create_search(level));
            orders.push(solutions.clone());
            solutions.sort();
            prop_assert_eq!(&solutions, &expected);

            let mut search = create_search(level);
            search.skip_known_candidates();
            prop_assert_eq!(unite_digits(&list_solutions(search)), unite_digits(&expected));
        }
        prop_assert!(orders.iter().all(|order| *order == orders[0]));
    }
}
