use solvers::conformance::{check, check_complete};
use solvers::{Auto, Budget, GaveUp, Outcome, Problem, Report, Solver};
use sudoku_core::Grid;

struct MockSolver(fn(&Grid, &Budget) -> Outcome);

impl Solver for MockSolver {
    fn name(&self) -> &str {
        "mock"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        Report::new(self.0(puzzle, budget), 0)
    }
}

#[test]
fn suite_detects_each_kind_of_fault() {
    let fault = |solve| check(&MockSolver(solve)).unwrap_err().fault;
    assert!(fault(|_, _| Outcome::Unsolvable).contains("denied"));
    assert!(fault(|puzzle, _| Outcome::Solved(puzzle.clone())).contains("wrong solution"));
    assert!(fault(|_, _| Outcome::GaveUp(GaveUp::Stuck)).contains("gave up"));
    assert!(fault(|puzzle, _| solvers::solve(puzzle)).contains("step limit"));
}

#[test]
fn only_check_complete_requires_unsolvable_proof() {
    let incomplete = MockSolver(|puzzle, budget| match Auto.solve(puzzle, budget).outcome {
        Outcome::Unsolvable => Outcome::GaveUp(GaveUp::Stuck),
        outcome => outcome,
    });
    assert_eq!(check(&incomplete), Ok(()));
    assert!(check_complete(&incomplete).is_err());
}

#[test]
fn suite_detects_ignored_pencil_marks() {
    struct IgnoresMarks;

    impl Solver for IgnoresMarks {
        fn name(&self) -> &str {
            "ignores marks"
        }

        fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
            Auto.solve(puzzle, budget)
        }

        fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
            self.solve(&problem.to_candidates().unwrap().to_grid(), budget)
        }
    }

    assert!(check(&IgnoresMarks).unwrap_err().fault.contains("excluded from r1c1"));
}
