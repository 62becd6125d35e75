use algo_select::selectors::{Combined, Selector, TrainedSelector};
use algo_select::sudoku::{Outline, Scheduled};
use algo_select::{Error, Instance, Run, Scenario};
use solvers::{Budget, GaveUp, Outcome, Report, Search, Solver, Stop};
use sudoku_core::{Grid, Shape};

/// Works until its budget ends.
struct Endless;

impl Solver for Endless {
    fn name(&self) -> &str {
        "endless"
    }

    fn solve(&self, _: &Grid, budget: &Budget) -> Report {
        let mut meter = budget.start();
        let stop = std::iter::repeat_with(|| meter.spend(1)).find_map(Result::err).unwrap();
        Report::new(Outcome::GaveUp(stop.into()), meter.spent())
    }
}

/// On 4×4 boards `endless` succeeds more often, and on 9×9 ones only `search` succeeds.
fn train_selector() -> TrainedSelector {
    let mut scenario = Scenario::new("s", 0.05, ["endless", "search"], ["outline_side"]).unwrap();
    for index in 0..80 {
        let (side, endless_succeeds) = if index < 40 { (4.0, index % 4 > 0) } else { (9.0, false) };
        let runs = [endless_succeeds, !endless_succeeds]
            .map(|succeeds| if succeeds { Run::ok(0.001) } else { Run::timeout(0.05) });
        scenario.push(Instance::new(index.to_string(), vec![side], runs.to_vec())).unwrap();
    }
    Combined::default().fit(&scenario).unwrap()
}

#[test]
fn slice_timeout_starts_next_solver() {
    let solvers: Vec<Box<dyn Solver>> = vec![Box::new(Search), Box::new(Endless)];
    let solver = Scheduled::new(train_selector(), solvers, Box::new(Outline)).unwrap();
    let small = Grid::empty(Shape::from_side(4).unwrap());
    small
        .check_solution(&solver.solve(&small, &Budget::unlimited()).outcome.solution().unwrap())
        .unwrap();
    let limited = solver.solve(&small, &Budget::unlimited().steps(1)).outcome;
    assert_eq!(limited, Outcome::GaveUp(GaveUp::Budget(Stop::Steps)));
}

#[test]
fn wrong_solution_starts_next_solver() {
    struct Echo;
    impl Solver for Echo {
        fn name(&self) -> &str {
            "endless"
        }

        fn solve(&self, puzzle: &Grid, _: &Budget) -> Report {
            Report::new(Outcome::Solved(puzzle.clone()), 1)
        }
    }
    let solvers: Vec<Box<dyn Solver>> = vec![Box::new(Search), Box::new(Echo)];
    let solver = Scheduled::new(train_selector(), solvers, Box::new(Outline)).unwrap();
    let small = Grid::empty(Shape::from_side(4).unwrap());
    let found = solver.solve(&small, &Budget::unlimited()).outcome.solution().unwrap();
    small.check_solution(&found).unwrap();
}

#[test]
fn missing_solver_is_named_in_error() {
    let error =
        Scheduled::new(train_selector(), vec![Box::new(Search)], Box::new(Outline)).unwrap_err();
    assert!(matches!(error, Error::Unknown { name, .. } if name == "endless"));
}
