//! The adapter for installed solvers, against real ones and against shell scripts.

use std::time::Duration;

use solvers::conformance::{Failure, check_complete};
use solvers::{Budget, External, GaveUp, Language, Outcome, Solver, Stop};
use sudoku_core::{Candidates, Digit, Grid, Shape};

fn build_script_solver(language: Language, text: &str) -> External {
    External::new("script", language, "sh").args(["-c", text, "sh"])
}

/// Runs a solver on an empty 4×4 board, whose variables count from 1 by cell and then by digit.
fn solve_empty_grid(solver: &External, budget: &Budget) -> Outcome {
    solver.solve(&Grid::empty(Shape::from_side(4).unwrap()), budget).outcome
}

/// A puzzle that singles do not refute: r1c1, r1c2 and r1c3 can each hold only 1 or 2.
fn build_unsolvable() -> Grid {
    let rows = ["......789", "345......", "6........", &".".repeat(54)];
    rows.concat().parse().unwrap()
}

fn get_failure_message(solver: &External) -> String {
    match solve_empty_grid(solver, &Budget::unlimited()) {
        Outcome::GaveUp(GaveUp::Failed(message)) => message.into(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_language_parses_solution_and_unsolvable_claim() {
    let solution: Grid = "1234341221434321".parse().unwrap();
    let chosen = || solution.values().iter().zip(0..).map(|(value, cell)| 4 * cell + value);
    let literals: String = chosen().map(|variable| format!("v {variable} -99 999\r\n")).collect();
    let rows: String = chosen().map(|variable| format!("  7 x{variable}  0.9999  0\n")).collect();
    for (language, found, unsolvable_line) in [
        (Language::Dimacs, format!("c hello\ns SATISFIABLE\n{literals}v 0"), "s UNSATISFIABLE"),
        (
            Language::MiniZinc,
            "% hi\n1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1\n----------".into(),
            "=====UNSATISFIABLE=====",
        ),
        (Language::Lp, format!("Optimal\n{rows}x2 0"), "Integer infeasible - objective value 0"),
    ] {
        let stdout_solver = build_script_solver(language, "printf %s \"$1\"").args([&found]);
        assert_eq!(
            solve_empty_grid(&stdout_solver, &Budget::unlimited()),
            Outcome::Solved(solution.clone())
        );
        let file_solver =
            build_script_solver(language, "test -s \"$1\" && echo \"$3\" > \"${2#to=}\"");
        let file_solver = file_solver.args(["{model}", "to={answer}", unsolvable_line]);
        assert_eq!(
            file_solver.solve(&build_unsolvable(), &Budget::unlimited()).outcome,
            Outcome::Unsolvable
        );
        assert!(
            get_failure_message(&file_solver).contains("reported no solution, but there is one")
        );
    }
}

#[test]
fn unsolvable_claim_requires_whole_status_line_and_exit_code() {
    for (language, text, is_accepted) in [
        (Language::Dimacs, "echo s UNSATISFIABLE; exit 20", true),
        (Language::Dimacs, "echo s UNSATISFIABLE; exit 3", false),
        (Language::Dimacs, "echo s UNSATISFIABLE; exit 10", false),
        (Language::Dimacs, "echo s UNSATISFIABLE; kill -s KILL $$", false),
        (Language::Dimacs, "echo s UNSATISFIABLE core not computed", false),
        (Language::MiniZinc, "echo =====UNSATISFIABLE===== is not proved", false),
        (Language::Lp, "echo Infeasible - objective value 2", true),
        (Language::Lp, "echo Infeasible start point, retrying", false),
    ] {
        let outcome = build_script_solver(language, text)
            .solve(&build_unsolvable(), &Budget::unlimited())
            .outcome;
        let is_failure = matches!(outcome, Outcome::GaveUp(GaveUp::Failed(_)));
        assert_eq!(
            (outcome == Outcome::Unsolvable, is_failure),
            (is_accepted, !is_accepted),
            "{text}"
        );
    }
}

#[test]
fn echo_before_solution_is_skipped() {
    let text = format!("echo{}; echo 1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1", " 0".repeat(16));
    let outcome =
        solve_empty_grid(&build_script_solver(Language::MiniZinc, &text), &Budget::unlimited());
    assert_eq!(outcome, Outcome::Solved("1234341221434321".parse().unwrap()));
}

#[test]
fn pencil_marks_constrain_model_and_solution() {
    let shape = Shape::from_side(4).unwrap();
    let mut marks = Candidates::all(shape);
    marks.remove(shape.cell(1), Digit::new(2).unwrap());
    let solve_with = |solution: &str| {
        let text = format!("grep -qF 'constraint x[1, 2] != 2;' \"$1\" && echo {solution}");
        let solver = build_script_solver(Language::MiniZinc, &text).args([External::MODEL]);
        solver.solve_problem((&marks).into(), &Budget::unlimited()).outcome
    };
    assert!(matches!(solve_with("2 1 3 4 3 4 2 1 1 2 4 3 4 3 1 2"), Outcome::Solved(_)));
    let outcome = solve_with("1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1");
    assert!(format!("{outcome:?}").contains("wrong solution"), "{outcome:?}");
}

#[test]
fn wrong_or_missing_answer_fails_with_its_cause() {
    let ones = format!("echo{}", " 1".repeat(16));
    for (solver, expected) in [
        (
            build_script_solver(Language::MiniZinc, &ones),
            "wrong solution: digit 1 is in both r1c1 and r1c2",
        ),
        (build_script_solver(Language::MiniZinc, "echo 1 2"), "no answer"),
        (build_script_solver(Language::Dimacs, "echo s SATISFIABLE; echo v 1 0"), "blank at r1c2"),
        (build_script_solver(Language::Dimacs, "echo s UNKNOWN"), "output: \"s UNKNOWN\""),
        (build_script_solver(Language::Lp, "printf '\\377no licence' >&2; exit 3"), "no licence"),
        (
            External::new("absent", Language::Lp, "/no/such/solver"),
            "/no/such/solver could not be run",
        ),
    ] {
        let message = get_failure_message(&solver);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn timeout_kills_process_group_that_ignores_sigterm() {
    let directory = tempfile::tempdir().unwrap();
    let heartbeat = directory.path().join("heartbeat");
    let text = "trap '' TERM; (for i in $(seq 500); do echo >> \"$1\"; sleep 0.02; done) & wait";
    let solver = build_script_solver(Language::Dimacs, text).args([&heartbeat]);
    let outcome = solve_empty_grid(&solver, &Budget::unlimited().time(Duration::from_millis(500)));
    assert_eq!(outcome, Outcome::GaveUp(Stop::Time.into()));
    let count = || {
        std::thread::sleep(Duration::from_millis(200));
        heartbeat.metadata().unwrap().len()
    };
    assert_eq!(count(), count());
}

#[test]
#[ignore = "needs cadical"]
fn cadical() -> Result<(), Failure> {
    check_complete(&External::cadical())
}

#[test]
#[ignore = "needs cbc"]
fn cbc() -> Result<(), Failure> {
    check_complete(&External::cbc())
}

#[test]
#[ignore = "needs minizinc with Gecode"]
fn minizinc() -> Result<(), Failure> {
    check_complete(&*solvers::by_name("minizinc:gecode").unwrap())
}
