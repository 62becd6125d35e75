use std::collections::BTreeSet;

use experiment_kit::Budget;
use sudoku_core::{Candidates, Shape};

use super::*;
use crate::oracle;

fn collect_solutions(board: &Candidates, limit: usize) -> Vec<Grid> {
    let mut schedule = Schedule::new(board.into());
    let mut meter = Budget::unlimited().steps(10_000_000).start();
    std::iter::from_fn(|| schedule.next_solution(&mut meter).unwrap()).take(limit).collect()
}

#[test]
fn enumeration_matches_oracle() {
    for board in oracle::generate_boards() {
        let mut found = collect_solutions(&board, usize::MAX);
        found.sort();
        assert_eq!(found, oracle::enumerate_solutions(&board), "{:?}", board.to_grid());
    }
}

/// Here both methods find solutions, and often the same ones.
#[test]
fn enumeration_matches_complete_search() {
    let mut counts = Vec::new();
    for seed in 0..12 {
        let density = 0.49 + 0.005 * seed as f64;
        let board =
            Candidates::from(&oracle::generate_puzzle(Shape::new(4, 6).unwrap(), density, seed));
        let mut expected = BTreeSet::new();
        let mut meter = Budget::unlimited().steps(10_000).start();
        let keep = |grid| _ = expected.insert(grid);
        if complete::Enumerator::new((&board).into())
            .visit_solutions(u64::MAX, &mut meter, keep)
            .is_ok()
        {
            let found = collect_solutions(&board, usize::MAX);
            counts.push(found.len());
            assert_eq!(found.len(), expected.len());
            assert_eq!(BTreeSet::from_iter(found), expected);
        }
    }
    assert!(counts.iter().any(|&count| count > 1), "{counts:?}");
}

#[test]
fn no_duplicates_before_or_after_incomplete_search_stops() {
    let board = Candidates::all(Shape::new(4, 5).unwrap());
    let found = collect_solutions(&board, 1500);
    assert!(found.iter().all(|grid| board.check_solution(grid).is_ok()));
    assert_eq!(BTreeSet::from_iter(found).len(), 1500);
}

#[test]
fn default_work_limit_applies_only_to_unlimited_budget() {
    let puzzle = oracle::generate_puzzle(Shape::new(6, 6).unwrap(), 0.4, 1);
    let next = |budget: Budget| {
        let mut schedule =
            Schedule { work_limit: 1000, ..Schedule::new(ClassicProblem::Grid(&puzzle)) };
        schedule.next_solution(&mut budget.start()).map(|found| found.is_some())
    };
    assert_eq!(next(Budget::unlimited()), Err(Stop::Steps));
    assert_eq!(next(Budget::unlimited().steps(u64::MAX)), Ok(true));
    assert_eq!(next(Budget::unlimited().time(std::time::Duration::MAX)), Ok(true));
}

#[test]
fn cycle_swaps_include_every_four_cell_difference() {
    let mut seen = 0;
    for board in oracle::generate_boards().filter(|board| board.shape().side() <= 8) {
        let all = oracle::enumerate_solutions(&board);
        let Some(solution) = all.first() else { continue };
        let found: BTreeSet<Grid> = cycle_swap::find_neighbours(solution, &board).collect();
        assert!(found.iter().all(|grid| grid != solution && all.contains(grid)));
        // Four cells are the fewest in which two solutions differ, and they are always a cycle.
        for other in &all {
            let pairs = other.values().iter().zip(solution.values());
            if pairs.filter(|(a, b)| a != b).count() == 4 {
                assert!(found.contains(other));
                seen += 1;
            }
        }
    }
    assert!(seen > 10);
}

#[test]
fn large_board_solved_by_singles_has_one_solution() {
    let puzzle = oracle::generate_puzzle(Shape::new(5, 5).unwrap(), 0.8, 1);
    let board = Candidates::from(&puzzle);
    assert!(Schedule::new((&board).into()).propagated_solution.is_some());
    assert_eq!(collect_solutions(&board, usize::MAX), oracle::enumerate_solutions(&board));
}
