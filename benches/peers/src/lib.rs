//! What the programs that run the `sudoku` crate share.

use anyhow::Context;
use sudoku::Sudoku;

/// The puzzles of the file that the first argument names, one a line.
pub fn read_crate_puzzles() -> anyhow::Result<Vec<Sudoku>> {
    let path = std::env::args().nth(1).context("name a file of puzzles")?;
    let text = std::fs::read_to_string(path)?;
    Ok(text.lines().map(Sudoku::from_str_line).collect::<Result<_, _>>()?)
}
