use solvers::human::{
    Advice, Candidate, Edit, Ending, HintError, Mistake, Position, Stage, Technique,
    TechniqueSolver,
};
use sudoku_core::{Candidates, DigitSet, Grid, Shape};

use crate::puzzles::{check_step, generate_minimal, shape};

/// A puzzle that singles do not finish, its solution, and where they stall.
fn generate_stalled_position() -> (Grid, Grid, Position) {
    let stall = |seed| {
        let (puzzle, solution) = generate_minimal(Shape::NINE, seed);
        let end = TechniqueSolver::new(Technique::SINGLES).explain(&puzzle).unwrap().end().clone();
        (!end.is_solved()).then_some((puzzle, solution, end))
    };
    (0..).find_map(stall).unwrap()
}

#[test]
fn wrong_digit_without_clash_is_reported_first() {
    let (puzzle, solution, position) = generate_stalled_position();
    let wrong = position.all_candidates().last().filter(|c| solution.get(c.cell) != Some(c.digit));
    let wrong = wrong
        .or(position.all_candidates().find(|c| solution.get(c.cell) != Some(c.digit)))
        .unwrap();
    let mut entries = position.grid().clone();
    entries.set(wrong.cell, wrong.digit).unwrap();
    assert_eq!(entries.validate(), Ok(()));

    let (cell, digit) = solution.clues().find(|&(cell, _)| entries.get(cell).is_none()).unwrap();
    let mut marks = position.to_candidates();
    marks.remove(cell, digit);

    let hint = TechniqueSolver::default().hint(&puzzle, &entries, Some(&marks)).unwrap();
    let expected =
        vec![Mistake::WrongDigit(wrong), Mistake::MissingMark(Candidate::new(cell, digit))];
    assert_eq!(hint.advice(), &Advice::Mistakes(expected));
    assert!(hint.text(Stage::Technique).starts_with("Check your digits and pencil marks in box"));
    assert!(
        hint.text(Stage::Move).contains(&format!("the {} in {} is wrong", wrong.digit, wrong.cell))
    );
}

#[test]
fn clashing_entries_and_overwritten_clues_are_mistakes() {
    let puzzle: Grid = "..3..2.44...21..".parse().unwrap();
    for entries in ["3...............", "..1............."] {
        let hint =
            TechniqueSolver::default().hint(&puzzle, &entries.parse().unwrap(), None).unwrap();
        assert!(matches!(hint.advice(), Advice::Mistakes(mistakes) if mistakes.len() == 1));
    }
}

#[test]
fn following_hints_with_pencil_marks_solves_the_puzzle() {
    for (shape, seed) in (0..20).flat_map(|seed| [(Shape::NINE, seed), (shape(2, 4), seed)]) {
        let (puzzle, solution) = generate_minimal(shape, seed);
        let mut player = Position::new(&puzzle).unwrap();
        loop {
            let hint = TechniqueSolver::default()
                .hint(&puzzle, player.grid(), Some(&player.to_candidates()))
                .unwrap();
            assert_eq!(hint.position(), Some(&player));
            let Advice::Step(step) = hint.advice() else { break };
            check_step(step, &player, &solution);
            // The early stages name no cell.
            let early = hint.text(Stage::Where) + &hint.text(Stage::Technique);
            assert!(
                !hint.region().is_empty()
                    && shape.cells().all(|cell| !early.contains(&cell.to_string()))
            );
            assert!(early.contains(step.name()) && !hint.text(Stage::Where).contains(step.name()));
            player.apply(step);
        }
        assert_eq!(player.grid(), &solution);
    }
}

#[test]
fn blank_and_stale_marks_are_not_mistakes() {
    let (puzzle, _, position) = generate_stalled_position();
    let hint = |marks| TechniqueSolver::default().hint(&puzzle, position.grid(), marks).unwrap();
    let blank = Candidates::from_sets(Shape::NINE, vec![DigitSet::EMPTY; 81]).unwrap();
    let stale = Candidates::all(Shape::NINE);
    assert!(matches!(hint(None).advice(), Advice::Step(_)));
    assert_eq!(hint(Some(&blank)).advice(), hint(None).advice());
    assert_eq!(hint(Some(&stale)).advice(), hint(None).advice());
}

#[test]
fn steps_to_placement_ends_at_first_placement() {
    let (_, _, position) = generate_stalled_position();
    let steps = TechniqueSolver::default().steps_to_placement(&position).unwrap();
    let (last, rest) = steps.split_last().unwrap();
    assert!(!rest.is_empty() && rest.iter().all(|step| step.placements().is_empty()));
    assert_eq!(last.placements().len(), 1);
}

#[test]
fn hint_error_names_cause() {
    let (puzzle, solution, position) = generate_stalled_position();
    let solver = TechniqueSolver::default();
    assert_eq!(solver.hint(&puzzle, &solution, None).unwrap().advice(), &Advice::Solved);
    let empty = Grid::empty(Shape::NINE);
    assert_eq!(solver.hint(&empty, &empty, None), Err(HintError::Ended(Ending::SeveralSolutions)));
    let small = Grid::empty(shape(2, 2));
    assert!(matches!(solver.hint(&puzzle, &small, None), Err(HintError::OtherShape { .. })));
    let singles = TechniqueSolver::new(Technique::SINGLES);
    assert_eq!(singles.hint(&puzzle, position.grid(), None), Err(HintError::Ended(Ending::Stuck)));
}

#[test]
fn edits_solve_the_puzzle_from_a_position_with_mistakes() {
    let (puzzle, solution, position) = generate_stalled_position();
    let (mut entries, mut marks) = (position.grid().clone(), position.to_candidates());
    let mut edits = Vec::new();
    let wrong = position.all_candidates().find(|c| solution.get(c.cell) != Some(c.digit)).unwrap();
    entries.set(wrong.cell, wrong.digit).unwrap();
    let (cell, digit) = solution.clues().find(|&(cell, _)| entries.get(cell).is_none()).unwrap();
    marks.remove(cell, digit);
    while entries != solution {
        let hint = TechniqueSolver::default().hint(&puzzle, &entries, Some(&marks)).unwrap();
        assert!(!hint.edits().is_empty() && edits.len() < 9 * 81, "{hint:?}");
        for edit in hint.edits() {
            match edit {
                Edit::Place(placed) => entries.set(placed.cell, placed.digit).unwrap(),
                Edit::SetMarks(cell, digits) => marks.set(cell, digits).unwrap(),
                Edit::Erase(cell) => entries.set(cell, None).unwrap(),
            }
            edits.push(edit);
        }
    }
    assert_eq!(
        edits[..2],
        [Edit::Erase(wrong.cell), Edit::SetMarks(cell, position.candidates(cell))]
    );
    assert!(edits[2..].iter().any(|edit| matches!(edit, Edit::SetMarks(..))));
    assert_eq!(TechniqueSolver::default().hint(&puzzle, &entries, None).unwrap().edits(), []);
}
