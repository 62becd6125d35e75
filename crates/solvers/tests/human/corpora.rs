//! Soundness and completeness at scale. These read the directory named by `PUZZLEKIT_DATA`.

use std::path::PathBuf;

use solvers::human::TechniqueSolver;
use sudoku_core::{Grid, Shape};

use crate::differential::compare_with_oracles;
use crate::puzzles::{check_explanation, find_unique_solution, generate_minimal, shape};

fn read_corpus(name: &str) -> Vec<Grid> {
    let data_directory =
        PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is set"));
    let text = std::fs::read_to_string(data_directory.join(name)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(' ').next().unwrap().parse().unwrap()).collect()
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn explanations_of_100_000_puzzles_are_sound() {
    let solver = TechniqueSolver::default();
    let mut count = 0;
    for (name, every) in [
        ("nine/17clue.txt", 1),
        ("nine/kaggle.txt", 1),
        ("grades/explainer_rated.txt", 4),
        ("nine/top1465.txt", 10),
        ("nine/hardest11plus.txt", 500),
    ] {
        for puzzle in read_corpus(name).iter().step_by(every) {
            check_explanation(&solver.explain(puzzle).unwrap(), &find_unique_solution(puzzle));
            count += 1;
        }
    }
    let shapes = [Shape::NINE, shape(2, 3), Shape::NINE, shape(3, 2), shape(2, 4), shape(2, 3)];
    for seed in count..100_000 {
        let (puzzle, solution) = generate_minimal(shapes[seed as usize % shapes.len()], seed);
        check_explanation(&solver.explain(&puzzle).unwrap(), &solution);
    }
}

#[test]
#[ignore = "takes several seconds"]
fn oracles_agree_on_many_more_positions() {
    assert!(compare_with_oracles(Shape::NINE, 200).len() > 35);
}
