use std::time::Duration;

use rand::seq::SliceRandom;
use solvers::human::{
    Candidate, CustomTechnique, Ending, Position, Step, Technique, TechniqueSolver,
};
use solvers::{Budget, GaveUp, Outcome, Seed, Solver, Stop};
use sudoku_core::{Cell, Digit, Grid, Shape, Unit};

use crate::puzzles::{
    check_explanation, check_step, find_unique_solution, generate_minimal, shape,
};

const FIVE_SOLUTIONS: &str =
    "6..27.49...9.8..3.73...6..2.473.8.653..4...799....7.....3...9.7.7256.3....47.2.5.";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

#[test]
fn minimal_puzzles_are_explained_to_the_end() {
    let shapes =
        [(2, 2, 20), (2, 3, 50), (3, 2, 50), (4, 2, 30), (3, 3, 400), (2, 5, 8), (3, 4, 3)];
    for (rows, columns, count) in shapes {
        for seed in 0..count {
            let (puzzle, solution) = generate_minimal(shape(rows, columns), seed);
            let explanation = TechniqueSolver::default().explain(&puzzle).unwrap();
            check_explanation(&explanation, &solution);

            let closure = TechniqueSolver::default().close(&mut Position::new(&puzzle).unwrap());
            assert_eq!(closure.steps, explanation.steps().len());
            assert_eq!(closure.hardest, explanation.steps().iter().map(Step::technique).max());
        }
    }
}

#[test]
fn singles_and_nested_nets_solve_minimal_puzzles() {
    let solver = TechniqueSolver::new(Technique::SINGLES).then_all(&[Technique::NestedForcingNet]);
    let mut deepest = 0;
    for seed in 0..12 {
        let (puzzle, solution) = generate_minimal(shape(3, 4), seed);
        let explanation = solver.explain(&puzzle).unwrap();
        check_explanation(&explanation, &solution);
        let proofs = explanation.steps().iter().filter_map(Step::refutation);
        deepest = proofs.map(|proof| proof.depth()).fold(deepest, usize::max);
    }
    assert!(deepest >= 2, "{deepest}");
}

#[test]
fn largest_shapes_use_all_128_mask_bits() {
    for shape in [shape(9, 9), shape(8, 16), shape(64, 2)] {
        let side = shape.side();
        let value = |cell: Cell| {
            let shift = cell.row() * shape.box_columns() + cell.row() / shape.box_rows();
            ((shift + cell.column()) % side + 1) as u8
        };
        let solution = Grid::from_values(shape, &Vec::from_iter(shape.cells().map(value))).unwrap();
        let mut puzzle = solution.clone();
        let blanks =
            shape.cells().filter(|cell| (cell.row() * cell.row() + 7 * cell.column()) % 23 == 0);
        blanks.for_each(|cell| puzzle.set(cell, None).unwrap());
        let mut position = Position::new(&puzzle).unwrap();
        for &technique in Technique::ALL.iter().filter(|technique| !technique.is_trial()) {
            if let Some(step) = technique.first_step(&position) {
                check_step(&step, &position, &solution);
            }
        }
        assert_eq!(TechniqueSolver::default().close(&mut position).ending, Ending::Solved);
        assert_eq!(position.grid(), &solution);
    }
}

#[test]
fn multiple_solutions_end_search_and_disable_uniqueness_techniques() {
    let mut puzzles = vec![grid(FIVE_SOLUTIONS), grid(".....1..1.43.31.")];
    puzzles.extend((0..100).map(|seed| {
        let (mut puzzle, _) = generate_minimal(Shape::NINE, seed);
        let (cell, _) = puzzle.clues().next().unwrap();
        puzzle.set(cell, None).unwrap();
        puzzle
    }));
    for puzzle in puzzles {
        let explanation = TechniqueSolver::default().explain(&puzzle).unwrap();
        assert_eq!(explanation.ending(), Ending::SeveralSolutions);
        assert!(explanation.steps().iter().all(|step| !step.technique().needs_uniqueness()));
        let count = solvers::count(&explanation.end().to_candidates(), 10_000);
        assert_eq!(count, solvers::count(&puzzle, 10_000), "{puzzle}");
        assert_eq!(Technique::UniqueRectangle.steps(explanation.end()), []);
    }
}

#[test]
fn unsolvable_puzzle_ends_with_no_solution() {
    let solver = TechniqueSolver::default();
    let none = "17...9..43..6......46......42....9....3.84.....893.7..28...........7........5.673";
    assert_eq!(solver.explain(&grid(none)).unwrap().ending(), Ending::NoSolution);
    let clash = solver.explain(&grid(&format!("{:.<81}", "11"))).unwrap_err();
    assert_eq!((clash.first, clash.second), (Cell::new(0, 0), Cell::new(0, 1)));
}

#[test]
fn no_technique_panics_on_a_position_with_no_solution() {
    for seed in 0..40 {
        let (puzzle, solution) =
            generate_minimal(if seed % 2 == 0 { Shape::NINE } else { shape(2, 3) }, seed);
        let mut position = Position::new(&puzzle).unwrap();
        for (cell, digit) in solution.clues().step_by(3 + seed as usize % 11) {
            position.eliminate(Candidate::new(cell, digit));
        }
        for step in Technique::ALL.iter().flat_map(|technique| technique.steps(&position)) {
            assert!(step.to_string().ends_with('.'));
        }
        assert_eq!(TechniqueSolver::default().close(&mut position).ending, Ending::NoSolution);
    }
}

#[test]
fn technique_list_sets_selection_and_order() {
    let (puzzle, _) = generate_minimal(Shape::NINE, 0);
    let first = |techniques: &[Technique]| {
        TechniqueSolver::new(techniques)
            .next_step(&Position::new(&puzzle).unwrap())
            .map(|s| s.technique())
    };
    assert_eq!(
        first(&[Technique::Pointing, Technique::HiddenSingleInBox]),
        Ok(Technique::Pointing)
    );
    assert_eq!(
        first(&[Technique::HiddenSingleInBox, Technique::Pointing]),
        Ok(Technique::HiddenSingleInBox)
    );
    assert_eq!(first(&[]), Err(Ending::Stuck));
}

#[test]
fn the_solver_takes_the_first_step_of_its_first_technique_in_any_order() {
    let mut techniques = Technique::HiddenQuad.and_easier().to_vec();
    for seed in 0..300 {
        // Mostly singles stay first, since that is when the solver can skip work.
        let fixed = if seed % 4 == 0 { 0 } else { Technique::SINGLES.len() };
        techniques.sort_unstable();
        techniques[fixed..].shuffle(&mut Seed(seed).rng());
        let (puzzle, _) =
            generate_minimal(if seed % 3 == 0 { shape(2, 4) } else { Shape::NINE }, seed);
        let explanation = TechniqueSolver::new(&techniques).explain(&puzzle).unwrap();
        let first = |position: &Position| techniques.iter().find_map(|t| t.first_step(position));
        for (position, step) in explanation.replay() {
            assert_eq!(first(&position).as_ref(), Some(step));
        }
        assert_eq!(first(explanation.end()), None);
    }
}

#[test]
fn budget_interrupts_search() {
    let (puzzle, _) = generate_minimal(Shape::NINE, 0);
    let solver = TechniqueSolver::default().budget(Budget::unlimited().steps(5));
    let explanation = solver.explain(&puzzle).unwrap();
    assert_eq!((explanation.ending(), explanation.steps().len()), (Ending::GaveUp(Stop::Steps), 5));

    let position = Position::new(&puzzle).unwrap();
    assert_eq!(
        Technique::Aic.steps_within(&position, &Budget::unlimited().steps(3)),
        Err(Stop::Steps)
    );
    let no_time = Budget::unlimited().time(Duration::ZERO);
    assert_eq!(Technique::AlsXz.first_step_within(&position, &no_time), Err(Stop::Time));
}

/// Always offers the same elimination.
struct FixedElimination(Candidate, bool);

impl CustomTechnique for FixedElimination {
    fn first_step(&self, _: &Position) -> Option<Step> {
        Some(
            Step::custom("a <hunch>", "It <must> go.")
                .unit(Unit::Row(200))
                .eliminate(self.0)
                .build(),
        )
    }

    fn needs_uniqueness(&self) -> bool {
        self.1
    }
}

#[test]
fn unsound_custom_technique_terminates_without_proof() {
    let (puzzle, _) = generate_minimal(Shape::NINE, 0);
    let position = Position::new(&puzzle).unwrap();
    let solution = find_unique_solution(&puzzle);
    let right = position.all_candidates().find(|c| solution.get(c.cell) == Some(c.digit)).unwrap();
    let solver =
        TechniqueSolver::new(&[]).then(FixedElimination(right, false)).then_all(Technique::ALL);
    assert_eq!(solver.solve(&puzzle, &Budget::unlimited()).outcome, Outcome::GaveUp(GaveUp::Stuck));
    let picture = solver.next_step(&position).unwrap().picture(&puzzle, &position).to_string();
    assert!(picture.contains("It &lt;must&gt; go."));

    let off_grid = Candidate::new(Cell::new(90, 90), Digit::new(99).unwrap());
    assert_eq!(
        TechniqueSolver::new(&[]).then(FixedElimination(off_grid, false)).next_step(&position),
        Err(Ending::Stuck)
    );
}

#[test]
fn custom_technique_can_require_uniqueness() {
    let position = Position::new(&grid(FIVE_SOLUTIONS)).unwrap();
    let any = position.all_candidates().next().unwrap();
    let step =
        |needs| TechniqueSolver::new(&[]).then(FixedElimination(any, needs)).next_step(&position);
    assert_eq!(step(true), Err(Ending::SeveralSolutions));
    assert_eq!(step(false).unwrap().name(), "a <hunch>");
}

#[test]
fn techniques_parse_from_their_names() {
    for &technique in Technique::ALL {
        assert_eq!(technique.name().to_uppercase().replace(' ', "_").parse(), Ok(technique));
    }
    assert!("guess".parse::<Technique>().unwrap_err().to_string().contains("X-wing"));
}
