//! The checks that every [`Solver`] must pass. A solver joins with one line in a test:
//!
//! ```
//! solvers::conformance::check_counter(&solvers::Auto)?;
//! # Ok::<(), solvers::conformance::Failure>(())
//! ```
//!
//! | Check | What it asks |
//! |---|---|
//! | [`check`] | Solves easy boards of seven shapes. Is never wrong, with pencil marks or in a batch. Repeats its answer. Obeys each kind of limit. |
//! | [`check_complete`] | Also solves hard boards, and proves that boards have no solution. |
//! | [`check_counter`] | Also counts exactly, and stops at the limit. |

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use experiment_kit::{Budget, Seed, Stop};
use rand::RngExt;
use sudoku_core::{Cell, Digit, Grid, Shape, Symmetry};

use crate::{Counter, GaveUp, Outcome, Problem, Solver, Uniqueness};

/// The timeout for work that must succeed. It only keeps a broken solver from hanging the test.
const LONG_TIMEOUT: Duration = Duration::from_secs(60);
/// The timeout for work that an incomplete method may never finish.
const SHORT_TIMEOUT: Duration = Duration::from_millis(20);

/// Boards with the number of their solutions. Each is hard, or has broken other solvers.
const COUNTED_BOARDS: [(&str, u64); 8] = [
    ("000007004000006003860200000509082000640000080000000700000000042010030000703000009", 1),
    ("6..27.49...9.8..3.73...6..2.473.8.653..4...799....7.....3...9.7.7256.3....47.2.5.", 5),
    ("895.....7..79...6...65..3.....34.6.9.....81...2.....4..7...5.....8......9..6....5", 4),
    (".....1..1.43.31.", 2),
    ("17...9..43..6......46......42....9....3.84.....893.7..28...........7........5.673", 0),
    ("11...............................................................................", 0),
    ("12.....3...4....", 0),
    ("1234341221434312", 0),
];

/// A check that a solver failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{solver} {fault}, on {puzzle:?}")]
pub struct Failure {
    /// The solver's name.
    pub solver: String,
    /// What it did.
    pub fault: String,
    /// The board on which it did that.
    pub puzzle: Box<Grid>,
}

/// Checks a solver that may be incomplete.
///
/// # Errors
/// The first check that `solver` fails.
pub fn check(solver: &dyn Solver) -> Result<(), Failure> {
    for puzzle in generate_easy_boards() {
        let first = solve_and_verify(solver, &puzzle, true, LONG_TIMEOUT)?;
        ensure_condition(solver, &puzzle, first.is_some(), "gave up on an easy board")?;
        let second = solve_and_verify(solver, &puzzle, true, LONG_TIMEOUT)?;
        ensure_condition(solver, &puzzle, first == second, "gave two different answers")?;
    }
    for (puzzle, count) in parse_counted_boards() {
        solve_and_verify(solver, &puzzle, count > 0, SHORT_TIMEOUT)?;
    }
    check_problems(solver)?;
    let open = generate_board(4, 4, 0.1);
    for (budget, stop) in create_exhausted_budgets() {
        let outcome = solver.solve(&open, &budget).outcome;
        let has_stopped = outcome == Outcome::GaveUp(stop.into());
        ensure_condition(
            solver,
            &open,
            has_stopped,
            &format!("gave {outcome:?} where it should say \"{stop}\""),
        )?;
    }
    Ok(())
}

/// Checks a solver that always reaches an answer, given time.
///
/// # Errors
/// The first check that `solver` fails.
pub fn check_complete(solver: &dyn Solver) -> Result<(), Failure> {
    check(solver)?;
    parse_counted_boards().try_for_each(|(puzzle, count)| {
        let answer = solve_and_verify(solver, &puzzle, count > 0, LONG_TIMEOUT)?;
        ensure_condition(solver, &puzzle, answer.is_some(), "gave up, though it is complete")
    })
}

/// Checks a solver that counts.
///
/// # Errors
/// The first check that `solver` fails.
pub fn check_counter(solver: &dyn Counter) -> Result<(), Failure> {
    check_complete(solver)?;
    let budget = Budget::unlimited().time(LONG_TIMEOUT);
    for (puzzle, count) in parse_counted_boards().chain([(generate_board(2, 2, 0.0), 288)]) {
        for limit in [0, 1, 2, 4, 1000] {
            let (found, expected) = (solver.count(&puzzle, limit, &budget), count.min(limit));
            let fault = format!("counted {found:?}, not {expected}, with a limit of {limit}");
            ensure_condition(solver, &puzzle, found == Ok(expected), &fault)?;
        }
        let agrees = match solver.uniqueness(&puzzle, &budget) {
            Uniqueness::Unsolvable => count == 0,
            Uniqueness::Unique(grid) => count == 1 && puzzle.check_solution(&grid).is_ok(),
            Uniqueness::Multiple(grid) => count > 1 && puzzle.check_solution(&grid).is_ok(),
            Uniqueness::GaveUp(_) => false,
        };
        ensure_condition(solver, &puzzle, agrees, "was wrong about uniqueness")?;
    }
    let empty = generate_board(2, 2, 0.0);
    let problem = Problem::Excluding(&empty, Cell::new(0, 0), Digit::new(1).expect("1 is a digit"));
    let found = solver.count_problem(problem, 1000, &budget);
    let is_valid = matches!(found, Ok(216) | Err(GaveUp::Unsupported(_)));
    let fault = format!("counted {found:?}, not 216, with 1 excluded from r1c1");
    ensure_condition(solver, &empty, is_valid, &fault)?;

    let empty = Grid::empty(Shape::NINE);
    create_exhausted_budgets().into_iter().try_for_each(|(budget, stop)| {
        let has_stopped = solver.count(&empty, 1_000_000, &budget) == Err(GaveUp::from(stop));
        ensure_condition(
            solver,
            &empty,
            has_stopped,
            &format!("counted on where it should say \"{stop}\""),
        )
    })
}

/// Checks that pencil marks are applied or refused, and that a batch keeps its order.
fn check_problems(solver: &dyn Solver) -> Result<(), Failure> {
    let budget = Budget::unlimited().time(LONG_TIMEOUT);
    let empty = generate_board(2, 2, 0.0);
    // A method that ignores the marks returns one solution, which one of these excludes.
    let digits = empty.shape().digits().iter();
    let problems: Vec<_> =
        digits.map(|digit| Problem::Excluding(&empty, Cell::new(0, 0), digit)).collect();
    let outcomes = solver.solve_batch(&problems, &budget);
    let has_each_outcome = outcomes.len() == problems.len();
    ensure_condition(solver, &empty, has_each_outcome, "returned a batch of the wrong length")?;
    for (&problem, batch_outcome) in problems.iter().zip(outcomes) {
        for outcome in [batch_outcome, solver.solve_problem(problem, &budget).outcome] {
            let is_valid = match outcome {
                Outcome::Solved(solution) => problem
                    .to_candidates()
                    .is_ok_and(|marks| marks.check_solution(&solution).is_ok()),
                Outcome::Unsolvable => false,
                Outcome::GaveUp(_) => true,
            };
            ensure_condition(
                solver,
                &empty,
                is_valid,
                "was wrong with a digit excluded from r1c1",
            )?;
        }
    }
    Ok(())
}

/// Runs the solver and checks its answer. `None` if it gave up.
fn solve_and_verify(
    solver: &dyn Solver,
    puzzle: &Grid,
    solvable: bool,
    timeout: Duration,
) -> Result<Option<Outcome>, Failure> {
    let outcome = solver.solve(puzzle, &Budget::unlimited().time(timeout)).outcome;
    let fault = match &outcome {
        Outcome::GaveUp(_) => return Ok(None),
        Outcome::Solved(solution) => puzzle
            .check_solution(solution)
            .err()
            .map(|error| format!("gave a wrong solution ({error})")),
        Outcome::Unsolvable => solvable.then(|| "denied that there is a solution".to_owned()),
    };
    ensure_condition(solver, puzzle, fault.is_none(), &fault.unwrap_or_default())?;
    Ok(Some(outcome))
}

fn ensure_condition(
    solver: &dyn Solver,
    puzzle: &Grid,
    condition: bool,
    fault: &str,
) -> Result<(), Failure> {
    if condition {
        return Ok(());
    }
    Err(Failure {
        solver: solver.name().into(),
        fault: fault.into(),
        puzzle: puzzle.clone().into(),
    })
}

fn create_exhausted_budgets() -> [(Budget, Stop); 3] {
    [
        (Budget::unlimited().steps(0), Stop::Steps),
        (Budget::unlimited().time(Duration::ZERO), Stop::Time),
        (Budget::unlimited().cancel(Arc::new(AtomicBool::new(true))), Stop::Cancelled),
    ]
}

fn parse_counted_boards() -> impl Iterator<Item = (Grid, u64)> {
    COUNTED_BOARDS
        .into_iter()
        .map(|(text, count)| (text.parse().expect("a well-formed line"), count))
}

fn generate_easy_boards() -> impl Iterator<Item = Grid> {
    let shapes = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 4), (4, 4)];
    let with_blanks = shapes.into_iter().map(|(rows, columns)| generate_board(rows, columns, 0.75));
    with_blanks.chain([generate_board(3, 3, 1.0)])
}

/// A full grid of which each cell is kept with probability `density`.
fn generate_board(box_rows: usize, box_columns: usize, density: f64) -> Grid {
    let shape = Shape::new(box_rows, box_columns).expect("a small shape");
    let mut rng = Seed(1).rng();
    let values = shape.cells().map(|cell| {
        let shift = cell.row() * box_columns + cell.row() / box_rows;
        let value = (shift + cell.column()) % shape.side() + 1;
        if rng.random_bool(density) { value as u8 } else { 0 }
    });
    let grid = Grid::from_values(shape, &values.collect::<Vec<_>>()).expect("values in range");
    Symmetry::random(shape, &mut rng).apply(&grid).expect("the same shape")
}
