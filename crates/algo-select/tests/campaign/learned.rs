use algo_select::selectors::{Selector, SingleBest};
use algo_select::sudoku::{Learned, Outline};
use algo_select::{Budget, Error, Instance, Run, Scenario};
use solvers::{Outcome, Solver, Strength, conformance, propagate};
use sudoku_core::{Candidates, Grid, Shape};
use sudoku_features::FeatureSet;

fn build_constant_selector(solver: &str, features: Vec<String>) -> Result<Learned, Error> {
    let row = vec![0.0; features.len()];
    let mut scenario = Scenario::new("one", 1.0, [solver], features)?;
    scenario.push(Instance::new("only", row, vec![Run::ok(0.5)]))?;
    Learned::new(SingleBest.fit(&scenario)?)
}

#[test]
fn default_selector_is_a_complete_solver() {
    conformance::check_complete(&Learned::default()).unwrap();
    Learned::new(Learned::default().selector().clone()).unwrap();
}

/// A 20×20 board with one wrong clue, which propagation does not expose.
fn build_unsolvable_puzzle() -> Grid {
    let shape = Shape::new(4, 5).unwrap();
    let mut puzzle = solvers::solve(&Grid::empty(shape)).solution().unwrap();
    for cell in (0..400).map(|index| shape.cell(index * 137 % 400)) {
        let mut reduced = puzzle.clone();
        reduced.set(cell, None).unwrap();
        if solvers::count(&reduced, 2) != Ok(1) {
            continue;
        }
        for digit in Candidates::from_grid(&reduced).get(cell).iter() {
            let mut wrong = reduced.clone();
            wrong.set(cell, digit).unwrap();
            let is_undetected =
                propagate(&mut Candidates::from_grid(&wrong), Strength::Matching).is_ok();
            if wrong != puzzle && is_undetected {
                return wrong;
            }
        }
        puzzle = reduced;
    }
    panic!("propagation exposes every wrong clue");
}

#[test]
fn every_method_is_complete_and_obeys_budget() {
    let (empty, unsolvable) = (Grid::empty(Shape::new(4, 5).unwrap()), build_unsolvable_puzzle());
    for method in Learned::METHODS {
        let learned = build_constant_selector(method, Outline.names()).unwrap();
        let solution = learned.solve(&empty, &Budget::unlimited()).outcome.solution().unwrap();
        assert_eq!(empty.check_solution(&solution), Ok(()));
        assert_eq!(learned.solve(&unsolvable, &Budget::unlimited()).outcome, Outcome::Unsolvable);
        let short = learned.solve(&empty, &Budget::unlimited().steps(2));
        assert!(matches!(short.outcome, Outcome::GaveUp(_)), "{method}");
    }
}

#[test]
fn selector_with_other_names_is_rejected() {
    assert!(matches!(build_constant_selector("sat", Outline.names()), Err(Error::Unknown { .. })));
    let error = build_constant_selector("auto", vec!["colour".into()]).unwrap_err();
    assert!(error.to_string().contains("colour"), "{error}");
}

#[test]
fn outline_describes_board_after_singles() {
    let outline = |text: &str| Outline.extract(&text.parse().unwrap()).unwrap();
    assert_eq!(outline("................"), [4.0, 0.0, 1.0, 16.0, 64.0, 4.0, 1.0, 0.0]);
    assert_eq!(outline("1.3..4.22.4..3.1"), [4.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(outline("1...............")[3..6], [15.0, 53.0, 53.0 / 15.0]);
}
