//! The `sudoku` crate as a peer of the `jobs` benchmark: its CPU seconds for
//! some `full` grids, `minimal` puzzles or `symmetric` puzzles.

use std::hint::black_box;

use anyhow::bail;
use cpu_time::ProcessTime;
use sudoku::{Sudoku, Symmetry};

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().collect();
    let [_, kind, count] = &arguments[..] else { bail!("usage: crate_generate KIND COUNT") };
    let make: fn() -> Sudoku = match kind.as_str() {
        "full" => Sudoku::generate_solved,
        "minimal" => || Sudoku::generate_with_symmetry(Symmetry::None),
        "symmetric" => || Sudoku::generate_with_symmetry(Symmetry::HalfRotation),
        _ => bail!("the kinds are full, minimal and symmetric"),
    };
    let start = ProcessTime::now();
    (0..count.parse::<u64>()?).for_each(|_| _ = black_box(make()));
    println!("{:.9}", start.elapsed().as_secs_f64());
    Ok(())
}
