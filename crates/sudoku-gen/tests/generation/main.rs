//! Tests of the public API. Uniqueness is checked by the general search, which shares no code
//! with the 9×9 kernels that the generator asks.

mod booklet;
mod data_sets;
mod full_grids;
mod golden;
mod properties;
mod repeatability;
mod requests;

use solvers::{Counter, Search};
use sudoku_core::{Grid, Shape};
use sudoku_gen::{Budget, Builder, Puzzle, Seed, UniquePuzzles};

fn create_builder() -> Builder {
    UniquePuzzles::builder()
}

fn shape(rows: usize, columns: usize) -> Shape {
    Shape::new(rows, columns).unwrap()
}

fn is_unique(clues: &Grid) -> bool {
    Search.count(clues, 2, &Budget::unlimited()) == Ok(1)
}

/// The first `count` puzzles of `request`, each checked to have its solution and no other.
fn generate_checked(request: Builder, count: u64) -> Vec<Puzzle> {
    let (generator, budget) = (request.build().unwrap(), Budget::unlimited());
    let generated = sudoku_gen::puzzles(&generator, Seed(5), 0..count, &budget);
    let generated: Vec<_> = generated.collect::<Result<_, _>>().unwrap();
    assert_eq!(generated.len() as u64, count);
    for puzzle in &generated {
        assert_eq!(puzzle.clues.check_solution(&puzzle.solution), Ok(()));
        assert!(is_unique(&puzzle.clues), "{puzzle:?}");
    }
    generated
}
