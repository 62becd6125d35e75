use std::collections::HashSet;
use std::time::Duration;

use rl_puzzles::queens::{self, Board, Method, Outcome, QueensError};
use rl_puzzles::rand::RngExt;
use rl_puzzles::{Seed, Stop};

use crate::{UNLIMITED, attack, attempt};

fn assert_completes(solution: &Board, given: &Board) {
    let n = given.side();
    let lines = |line: fn(usize, usize, usize) -> usize| {
        solution.queens().map(|(column, row)| line(n, column, row)).collect::<HashSet<_>>().len()
    };
    assert_eq!([lines(|_, _, r| r), lines(|_, c, r| c + r), lines(|n, c, r| n + c - r)], [n; 3]);
    assert!(solution.side() == n && solution.queens().all(|(_, row)| row < n));
    assert!(given.queens().all(|(column, row)| solution.row(column) == Some(row)));
}

fn can_complete(n: usize, queens: &[(usize, usize)]) -> bool {
    let Some(column) = (0..n).find(|&column| queens.iter().all(|queen| queen.0 != column)) else {
        return true;
    };
    let mut safe = (0..n).filter(|&row| queens.iter().all(|&queen| !attack(queen, (column, row))));
    safe.any(|row| can_complete(n, &[queens, &[(column, row)]].concat()))
}

#[test]
fn every_method_is_correct_on_small_boards() {
    for (method, n) in Method::ALL.into_iter().flat_map(|method| (0..14).map(move |n| (method, n)))
    {
        for seed in 0..10 {
            let found = attempt(method, n, seed, &UNLIMITED);
            assert_eq!(found, attempt(method, n, seed, &UNLIMITED));
            match found.outcome {
                Outcome::Solved(board) => assert_completes(&board, &Board::empty(n).unwrap()),
                other => {
                    assert!(other == Outcome::Unsolvable && (n == 2 || n == 3), "{method} {n}")
                }
            }
        }
    }
}

#[test]
fn every_method_matches_reference_on_completions() {
    let (mut rng, mut outcome_counts) = (Seed(1).rng(), [0, 0]);
    for seed in 0..300 {
        let (n, mut given) = (rng.random_range(4..15_usize), Vec::new());
        for _ in 0..rng.random_range(1..n) {
            let square = (rng.random_range(0..n), rng.random_range(0..n));
            let is_safe = given.iter().all(|&queen| queen == square || !attack(queen, square));
            assert_eq!(Board::with_queens(n, [&given[..], &[square]].concat()).is_ok(), is_safe);
            given.extend(is_safe.then_some(square));
        }
        let (board, possible) =
            (Board::with_queens(n, given.clone()).unwrap(), can_complete(n, &given));
        outcome_counts[usize::from(possible)] += 1;
        for method in Method::ALL {
            match method.solve(&board, Seed(seed), &UNLIMITED).unwrap().outcome {
                Outcome::Solved(solution) => assert_completes(&solution, &board),
                Outcome::Unsolvable => assert!(!possible, "{method}: {board}"),
                Outcome::GaveUp(stop) => panic!("{method}: {board}: {stop}"),
            }
        }
    }
    assert!(outcome_counts.iter().all(|&count| count > 50), "{outcome_counts:?}");
}

#[test]
fn every_method_terminates_on_every_pair_of_given_queens() {
    let squares = || (0..7).flat_map(|column| (0..7).map(move |row| (column, row)));
    for given in squares().flat_map(|a| squares().map(move |b| [a, b])).filter(|[a, b]| a < b) {
        let Ok(board) = Board::with_queens(7, given) else { continue };
        for method in Method::ALL {
            match method.solve(&board, Seed(0), &UNLIMITED).unwrap().outcome {
                Outcome::Solved(solution) => assert_completes(&solution, &board),
                outcome => {
                    assert_eq!(outcome, Outcome::Unsolvable, "{method}: {board}");
                    assert!(!can_complete(7, &given), "{method}: {board}");
                }
            }
        }
    }
}

/// A board of side `n` whose queens attack every square of `columns`, except those in `free_row`.
fn block_columns(n: usize, columns: &[usize], free_row: Option<usize>) -> Board {
    let (mut rng, mut given) = (Seed(0).rng(), Vec::new());
    let mut lines = HashSet::new();
    let list_lines =
        |(column, row)| [(0, column), (1, row), (2, row + column), (3, n + row - column)];
    let reserved: HashSet<_> = columns
        .iter()
        .flat_map(|&column| free_row.map_or([(0, column); 4], |row| list_lines((column, row))))
        .collect();
    for target in columns.iter().flat_map(|&column| (0..n).map(move |row| (column, row))) {
        while Some(target.1) != free_row
            && !list_lines(target).iter().any(|line| lines.contains(line))
        {
            let column = rng.random_range(0..n);
            let distance = column.abs_diff(target.0);
            let row = [target.1, target.1 + distance, target.1.wrapping_sub(distance)]
                [rng.random_range(0..3)];
            let is_free = |line: &_| !lines.contains(line) && !reserved.contains(line);
            if row < n && list_lines((column, row)).iter().all(is_free) {
                lines.extend(list_lines((column, row)));
                given.push((column, row));
            }
        }
    }
    Board::with_queens(n, given).unwrap()
}

#[test]
fn every_method_refutes_a_blocked_last_column_promptly() {
    let board = block_columns(120, &[119], None);
    assert!(board.queens().count() < 80);
    for method in Method::ALL {
        let attempt = method.solve(&board, Seed(0), &UNLIMITED).unwrap();
        assert_eq!(attempt.outcome, Outcome::Unsolvable, "{method}");
        assert!(attempt.placements < 20_000, "{method}");
    }
}

#[test]
fn local_search_gives_up_on_an_infeasible_board_that_it_cannot_refute() {
    // Columns 0 and 1 both need row 5,000.
    let board = block_columns(12_000, &[0, 1], Some(5000));
    assert!(board.queens().count() < 10_000);
    let outcome = Method::Auto.solve(&board, Seed(0), &UNLIMITED).unwrap().outcome;
    assert_eq!(outcome, Outcome::GaveUp(Stop::Steps));
}

#[test]
fn huge_boards_are_solved_and_completed_in_linear_effort() {
    let n = 100_000;
    let found = attempt(Method::MinConflicts, n, 0, &UNLIMITED);
    let solution = found.solution().unwrap();
    assert_completes(solution, &Board::empty(n).unwrap());
    assert!(found.squares_tested < 4 * n as u64 && found.placements < 2 * n as u64);
    for gap in [2, 30, 1000, 20_000] {
        let given =
            Board::with_queens(n, solution.queens().filter(|queen| queen.0 % gap != 0)).unwrap();
        assert_completes(
            Method::Auto.solve(&given, Seed(1), &UNLIMITED).unwrap().solution().unwrap(),
            &given,
        );
    }
    for n in (14..300).step_by(7) {
        assert_completes(&queens::solve(n).unwrap().unwrap(), &Board::empty(n).unwrap());
    }
}

#[test]
fn a_blocked_column_is_found_on_a_board_too_large_for_complete_search() {
    let board = block_columns(9000, &[0], None);
    assert!(board.queens().count() < 7000);
    let found = Method::Auto.solve(&board, Seed(0), &UNLIMITED).unwrap();
    assert_eq!(found.outcome, Outcome::Unsolvable);
}

#[test]
fn exhausted_budget_reports_gave_up() {
    for method in Method::ALL {
        for steps in [0, 1, 39] {
            let found = attempt(method, 40, 0, &UNLIMITED.steps(steps));
            assert_eq!((found.outcome, found.placements), (Outcome::GaveUp(Stop::Steps), steps));
        }
        let late = attempt(method, 40, 0, &UNLIMITED.time(Duration::ZERO));
        assert_eq!(late.outcome, Outcome::GaveUp(Stop::Time));
    }
}

#[test]
fn invalid_arguments_are_reported() {
    let get_error = |queens: &[(usize, usize)]| Board::with_queens(8, queens.to_vec()).unwrap_err();
    assert_eq!(get_error(&[(1, 8)]), QueensError::OffBoard { square: (1, 8), n: 8 });
    let attack = get_error(&[(0, 0), (5, 2), (3, 4)]);
    assert_eq!(attack.to_string(), "the queens at (5, 2) and (3, 4) attack each other");
    assert!(queens::solve(usize::MAX).is_err());
    let large = Board::empty(10_001).unwrap();
    for method in Method::ALL {
        assert_eq!(method.to_string().parse(), Ok(method));
        let unlimited = matches!(method, Method::Auto | Method::MinConflicts);
        assert_eq!(method.solve(&large, Seed(0), &UNLIMITED).is_ok(), unlimited, "{method}");
    }
    assert!("dfs".parse::<Method>().unwrap_err().to_string().contains("backtracking"));
}
