//! The `sudoku` crate as a peer of the `techniques` benchmark. It is a program of its own so that
//! it can be built with LTO for the native CPU, while our side is not.

use std::hint::black_box;

use cpu_time::ProcessTime;
use sudoku::Sudoku;
use sudoku::strategy::{Strategy, StrategySolver};

fn main() -> anyhow::Result<()> {
    use Strategy::*;
    let strategies = [
        NakedSingles,
        HiddenSingles,
        LockedCandidates,
        NakedPairs,
        XWing,
        HiddenPairs,
        NakedTriples,
        Swordfish,
        HiddenTriples,
        XyWing,
        XyzWing,
        NakedQuads,
        Jellyfish,
        HiddenQuads,
    ];
    let puzzles = peers::read_crate_puzzles()?;
    let solves = |&&puzzle: &&Sudoku| {
        black_box(StrategySolver::from_sudoku(puzzle).solve(&strategies)).is_ok()
    };
    black_box(puzzles.iter().take(200).filter(solves).count());
    let start = ProcessTime::now();
    let solved = puzzles.iter().filter(solves).count();
    println!("{:.9} {solved}", start.elapsed().as_secs_f64());
    Ok(())
}
