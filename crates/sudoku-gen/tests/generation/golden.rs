//! The puzzles of `golden.txt`. This file stands alone, as `examples/web/portable` runs it on wasm32.

use sudoku_core::Shape;
use sudoku_gen::{
    Budget, Builder, ClueSymmetry, Generator, Grade, Level, Seed, UniquePuzzles, Wang,
};

pub(crate) fn list_requests() -> [(&'static str, Builder); 7] {
    let (create_builder, shape) =
        (UniquePuzzles::builder, |rows, columns| Shape::new(rows, columns).unwrap());
    [
        ("minimal", create_builder()),
        ("symmetric", create_builder().symmetry(ClueSymmetry::Rotate180).clues(28..=30)),
        ("simple", create_builder().grade(Grade::Simple)),
        ("expert", create_builder().grade(Grade::Expert)),
        ("hard", create_builder().level(Level::Hard)),
        ("six", create_builder().shape(shape(2, 3))),
        ("twelve", create_builder().shape(shape(3, 4)).grade(Grade::Easy)),
    ]
}

pub(crate) fn puzzles() -> String {
    let mut generated = format!("wang {}\n", Wang::default().game(124).unwrap().clues);
    for (name, request) in list_requests() {
        let puzzle =
            request.build().unwrap().generate(Seed(2027), 1, &Budget::unlimited()).unwrap();
        generated += &format!("{name} {}\n", puzzle.clues);
    }
    generated
}

/// A change to these puzzles breaks every game that relies on its seeds.
#[test]
fn golden_puzzles() {
    let generated = puzzles();
    assert!(generated.lines().eq(include_str!("golden.txt").lines()), "\n{generated}");
}
