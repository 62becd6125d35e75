//! The `sudoku` crate as a peer of the `nine` benchmark. It is a program of its own so that it
//! can be built with LTO for the native CPU, while our side is not.

use std::hint::black_box;

use cpu_time::ProcessTime;
use sudoku::Sudoku;

fn main() -> anyhow::Result<()> {
    let puzzles = peers::read_crate_puzzles()?;
    let solve = |puzzle: &Sudoku| puzzle.solutions_up_to_buffer(black_box(&mut [[0; 81]]), 2);
    black_box(puzzles.iter().take(200).map(solve).sum::<usize>());
    let start = ProcessTime::now();
    let solutions: usize = puzzles.iter().map(solve).sum();
    println!("{:.9} {solutions}", start.elapsed().as_secs_f64());
    Ok(())
}
