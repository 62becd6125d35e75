//! Random mixtures of constraints against an oracle: all grids of the clues, filtered by the checker.

use std::collections::BTreeSet;

use experiment_kit::Seed;
use rand::seq::SliceRandom;
use sudoku_core::{Candidates, Constraint, DigitSet, Grid, Regions, Rules, Variant};

use crate::arbitrary::{Generator, KIND_COUNT};

/// Appends each completion of `values` to a Latin square, until `squares` has `limit`.
fn list_latin_squares(side: usize, values: &mut [u8], limit: usize, squares: &mut Vec<Vec<u8>>) {
    let Some(index) = values.iter().position(|&value| value == 0) else {
        return squares.push(values.to_vec());
    };
    for digit in 1..=side as u8 {
        let (row_start, column) = (index / side * side, index % side);
        let is_free =
            (0..side).all(|i| values[row_start + i] != digit && values[i * side + column] != digit);
        if is_free && squares.len() < limit {
            values[index] = digit;
            list_latin_squares(side, values, limit, squares);
            values[index] = 0;
        }
    }
}

/// Blanks cells of `planted` while it has few completions, and returns it with those.
fn remove_clues(planted: &Grid, seed: u64) -> (Grid, Vec<Grid>) {
    const MAX_GRID_COUNT: usize = 600;
    let (shape, mut clues) = (planted.shape(), planted.clone());
    let list_grids = |clues: &Grid| -> Vec<Grid> {
        if shape.side() > 7 {
            return solvers::solutions(clues).take(MAX_GRID_COUNT).map(Result::unwrap).collect();
        }
        let mut squares = Vec::new();
        list_latin_squares(
            shape.side(),
            &mut clues.values().to_vec(),
            MAX_GRID_COUNT,
            &mut squares,
        );
        squares.iter().map(|values| Grid::from_values(shape, values).unwrap()).collect()
    };
    let mut cells: Vec<_> = shape.cells().collect();
    cells.shuffle(&mut Seed(seed).rng());
    let mut found = (clues.clone(), vec![planted.clone()]);
    for run in cells.chunks(shape.side() / 2) {
        run.iter().for_each(|&cell| clues.set(cell, None).unwrap());
        match list_grids(&clues) {
            grids if grids.len() < MAX_GRID_COUNT => found = (clues.clone(), grids),
            _ => break,
        }
    }
    found
}

/// Compares every call with the members of `grids` that the checker accepts, and counts those.
fn assert_matches_checker(puzzle: &Variant, grids: &[Grid]) -> usize {
    let accepted = grids.iter().filter(|grid| puzzle.check_solution(grid).is_ok());
    let expected: BTreeSet<_> = accepted.map(Grid::values).collect();
    let solutions = solvers::solutions(puzzle).collect::<Result<Vec<_>, _>>();
    let solutions = solutions.unwrap_or_else(|error| panic!("{error}: {puzzle:?}"));
    assert_eq!(solutions.len(), expected.len(), "{puzzle:?}");
    assert_eq!(solutions.iter().map(Grid::values).collect::<BTreeSet<_>>(), expected);
    assert_eq!(solvers::count(puzzle, u64::MAX), Ok(expected.len() as u64));

    let shape = puzzle.rules().shape();
    let unite =
        |index: usize| expected.iter().fold(0, |bits, values| bits | 1 << (values[index] - 1));
    let sets = (0..shape.cell_count()).map(|index| DigitSet::from_bits(unite(index))).collect();
    let candidates = (!expected.is_empty()).then(|| Candidates::from_sets(shape, sets).unwrap());
    assert_eq!(solvers::solution_candidates(puzzle), Ok(candidates), "{puzzle:?}");
    expected.len()
}

fn check_side(side: usize, round_count: u64) {
    let shape = Rules::builder(side).build().unwrap().shape();
    let (mut solvable_count, mut unsolvable_count) = (0, 0);
    for seed in 0..round_count {
        let mut generator = Generator::new(seed, side);
        let planted = generator.generate_grid(shape);
        let (clues, grids) = remove_clues(&planted, seed);
        let mut satisfied = Vec::<Constraint>::new();
        for kind in (0..KIND_COUNT).cycle().take(4 * KIND_COUNT) {
            let Some(puzzle) = generator.generate_variant(kind) else { continue };
            // Above side 7, `grids` are those of the classic rules only.
            if side > 7 && *puzzle.rules().regions() != Regions::Boxes(shape) {
                continue;
            }
            if puzzle.check_solution(&planted).is_ok() {
                satisfied.extend_from_slice(puzzle.rules().constraints());
            }
            match assert_matches_checker(&puzzle.with_givens(&clues).unwrap(), &grids) {
                0 => unsolvable_count += 1,
                _ => solvable_count += 1,
            }
        }
        satisfied.shuffle(&mut Seed(seed).rng());
        for mixture in satisfied.chunks(6) {
            if let Ok(rules) = Rules::builder(side).constraints(mixture.to_vec()).build() {
                assert_matches_checker(&Variant::new(rules).with_givens(&clues).unwrap(), &grids);
            }
        }
    }
    assert!(solvable_count > 20 && unsolvable_count > 20, "{solvable_count}, {unsolvable_count}");
}

#[test]
fn counts_match_brute_force_on_small_grids() {
    for side in 4..=7 {
        check_side(side, 6);
    }
}

#[test]
fn counts_match_brute_force_on_large_grids() {
    for (side, round_count) in [(9, 6), (12, 1), (16, 2)] {
        check_side(side, round_count);
    }
}

#[test]
fn conflict_set_is_unsolvable_and_minimal() {
    let mut generator = Generator::new(0, 4);
    let mut set_count = 0;
    for round in 0..150 {
        // Without its dots, a negative constraint would lose its exceptions.
        let kinds = (0..5).map(|index| (7 * round + 11 * index) % KIND_COUNT);
        let puzzles = kinds.filter_map(|kind| generator.generate_variant(kind));
        let mut constraints: Vec<_> =
            puzzles.flat_map(|puzzle| puzzle.rules().constraints().to_vec()).collect();
        constraints.retain(|constraint| !constraint.name().starts_with("negative"));
        let build = |indices: &[usize]| {
            let members = indices.iter().map(|&index| constraints[index].clone());
            Rules::builder(4).constraints(members).build().map(Variant::new)
        };
        let Ok(puzzle) = build(&(0..constraints.len()).collect::<Vec<_>>()) else { continue };
        let is_solvable = |indices: &[usize]| solvers::count(&build(indices).unwrap(), 1) == Ok(1);
        let Some(set) = solvers::find_conflict(&puzzle).unwrap() else {
            assert_eq!(solvers::count(&puzzle, 1), Ok(1));
            continue;
        };
        set_count += 1;
        assert!(!is_solvable(&set.constraints));
        for omitted in 0..set.constraints.len() {
            assert!(is_solvable(
                &[&set.constraints[..omitted], &set.constraints[omitted + 1..]].concat()
            ));
        }
    }
    assert!(set_count > 50, "{set_count}");
}
