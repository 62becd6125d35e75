use sudoku_core::{Candidates, Cell, Cnf, Digit, DigitSet, Format, Grid};

use crate::arbitrary::{grid, puzzle, shapes};

fn clauses(dimacs: &str) -> Vec<Vec<i32>> {
    let lines = dimacs.lines().filter(|line| !line.starts_with(['c', 'p']));
    let literals =
        |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<_>>();
    lines.map(|line| literals(line.strip_suffix(" 0").unwrap())).collect()
}

/// Every model, by trying both values of each variable in turn.
fn models(clauses: &[Vec<i32>], variables: usize, chosen: &mut Vec<i32>) -> Vec<Vec<i32>> {
    let is_false =
        |&literal: &i32| chosen.get(literal.unsigned_abs() as usize - 1) == Some(&-literal);
    if clauses.iter().any(|clause| clause.iter().all(is_false)) {
        return Vec::new();
    }
    if chosen.len() == variables {
        return vec![chosen.clone()];
    }
    let mut found = Vec::new();
    for sign in [1, -1] {
        chosen.push(sign * (chosen.len() as i32 + 1));
        found.extend(models(clauses, variables, chosen));
        chosen.pop();
    }
    found
}

#[test]
fn models_equal_solutions() {
    let cases = [("................", 288), (".....1..1.43.31.", 2), ("11..............", 0)];
    for (text, count) in cases {
        let puzzle = grid(text);
        let found = models(&clauses(&puzzle.to_text(Format::Dimacs)), 64, &mut Vec::new());
        assert_eq!(found.len(), count, "{text}");
        for model in found {
            assert_eq!(puzzle.check_solution(&Cnf::from(&puzzle).decode(model)), Ok(()));
        }
    }
    let mut marks = Candidates::from_grid(&grid("................"));
    for (bits, count) in [(0b11, 144), (0, 0)] {
        marks.set(Cell::new(0, 0), DigitSet::from_bits(bits)).unwrap();
        assert_eq!(
            models(&clauses(&marks.to_text(Format::Dimacs)), 64, &mut Vec::new()).len(),
            count
        );
    }
}

#[test]
fn the_header_and_the_numbering_agree_with_the_clauses() {
    for shape in shapes(12) {
        let (clues, solution) = (puzzle(shape, 0.0, 1), puzzle(shape, 1.0, 1));
        let (cnf, text) = (Cnf::from(&clues), clues.to_text(Format::Dimacs));
        let clauses = clauses(&text);
        assert!(text.contains(&format!("\np cnf {} {}\n", shape.side().pow(3), clauses.len())));
        let is_true = |&literal: &i32| {
            let (cell, digit) = cnf.placement(literal.abs()).unwrap();
            assert_eq!(cnf.variable(cell, digit), Some(literal.abs()));
            (solution.get(cell) == Some(digit)) == (literal > 0)
        };
        assert!(clauses.iter().all(|clause| clause.iter().any(is_true)), "{shape}");
        assert_eq!(cnf.decode([0, i32::MIN, i32::MAX]), Grid::empty(shape));
        assert_eq!(cnf.variable(Cell::new(0, 0), Digit::new(13).unwrap()), None);
    }
}
