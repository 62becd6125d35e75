//! The `sudoku` crate as a peer of the `jobs` benchmark: its CPU seconds for the canonical forms
//! of a file of puzzles.

use std::hint::black_box;

use cpu_time::ProcessTime;

fn main() -> anyhow::Result<()> {
    let puzzles = peers::read_crate_puzzles()?;
    let start = ProcessTime::now();
    puzzles.iter().for_each(|puzzle| _ = black_box(puzzle.canonicalized()));
    println!("{:.9}", start.elapsed().as_secs_f64());
    Ok(())
}
