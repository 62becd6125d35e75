//! The boards: Lewis's suite, and three families on which its best solver is weaker.
//!
//! A board's name is `FAMILY/SIDE/PERCENT/NUMBER`, where the percentage is the requested one.

use std::collections::HashSet;
use std::path::Path;

use algo_select::{Budget, Instance, Seed};
use anyhow::Context;
use experiment_kit::saved::replace_file;
use sudoku_core::{Grid, Shape};
use sudoku_gen::{Generator, Lewis, LewisSuite, Puzzle, UniquePuzzles};

pub(crate) type NamedBoard = (String, Grid);

/// The fields of a board's name.
#[derive(Clone, Copy)]
pub(crate) struct BoardClass<'a> {
    pub(crate) family: &'a str,
    pub(crate) order: usize,
    pub(crate) percent: usize,
}

impl<'a> BoardClass<'a> {
    pub(crate) fn from_instance(instance: &'a Instance) -> Self {
        let parts: Vec<&str> = instance.name.split('/').collect();
        let parse_field =
            |index: usize| parts.get(index).and_then(|text| text.parse().ok()).unwrap_or(0_usize);
        Self { family: parts[0], order: parse_field(1).isqrt(), percent: parse_field(2) }
    }

    /// The thesis's table 4.1.
    pub(crate) fn get_band(self) -> &'static str {
        match self.percent {
            65.. => "easy",
            41.. => "hard",
            _ => "medium",
        }
    }
}

/// Each round has one of Lewis's boards for each order and `p`, and some of every other family.
/// Duplicates are removed.
pub(crate) fn generate_boards(
    seed: Seed,
    rounds: u64,
    cache_directory: &Path,
) -> anyhow::Result<Vec<NamedBoard>> {
    let (suite, budget) = (LewisSuite::default(), Budget::unlimited());
    let mut boards = Vec::new();
    for round in 0..rounds {
        let mut add_board = |family: &str, p: f64, number: u64, grid: Grid| {
            boards.push((
                format!("{family}/{}/{:.0}/{number}", grid.shape().side(), 100.0 * p),
                grid,
            ));
        };
        for index in round * LewisSuite::CLASSES..(round + 1) * LewisSuite::CLASSES {
            add_board(
                "lewis",
                suite.class(index)?.p(),
                round,
                suite.generate(seed, index, &budget)?.clues,
            );
        }
        for order in 4..=9 {
            let lewis = Lewis::new(Shape::new(order, order)?, 0.01)?;
            add_board(
                "empty",
                0.01,
                round,
                lewis.generate(seed.child(u64::MAX), round, &budget)?.clues,
            );
        }
        for (side, count) in [(16, 4), (25, 2)] {
            for number in round * count..(round + 1) * count {
                let puzzle = load_sparse_puzzle(
                    side,
                    seed.child(u64::MAX - side as u64),
                    number,
                    cache_directory,
                )?;
                // No puzzle is in both families, so no test board has a near copy in training.
                match puzzle.add_wrong_clue().filter(|_| number % 2 == 1) {
                    Some(grid) => add_board("unsolvable", 0.0, number, grid),
                    None => add_board("sparse", 0.0, number, puzzle.clues),
                }
            }
        }
    }
    let mut seen = HashSet::new();
    boards.retain(|(_, grid)| seen.insert(grid.clone()));
    Ok(boards)
}

/// A puzzle with one solution: minimal at 16×16, and at 25×25 reduced until uniqueness proofs take
/// too long. Generation is slow, so each puzzle is cached in `cache_directory`.
fn load_sparse_puzzle(
    side: usize,
    seed: Seed,
    number: u64,
    cache_directory: &Path,
) -> anyhow::Result<Puzzle> {
    let path = cache_directory.join(format!("{side}-{:016x}-{number}.txt", seed.0));
    if path.exists() {
        let read_puzzle = || {
            let text = std::fs::read_to_string(&path)?;
            let (clues, solution) = text.split_once('\n').context("expected two lines")?;
            anyhow::Ok(Puzzle { clues: clues.parse()?, solution: solution.parse()? })
        };
        return read_puzzle().with_context(|| path.display().to_string());
    }
    let builder = UniquePuzzles::builder().shape(Shape::from_side(side)?).minimal(side <= 16);
    let puzzle = builder.build()?.generate(seed, number, &Budget::unlimited())?;
    std::fs::create_dir_all(cache_directory)
        .with_context(|| cache_directory.display().to_string())?;
    replace_file(&path, format!("{}\n{}\n", puzzle.clues, puzzle.solution))?;
    Ok(puzzle)
}

/// The puzzles of a file, as the family `extra`.
pub(crate) fn read_boards(path: &Path) -> anyhow::Result<Vec<NamedBoard>> {
    let read_file = || {
        let records = sudoku_core::Reader::new(std::fs::File::open(path)?).without_columns();
        let grids = records.map(|record| Ok(record?.into_grid()));
        let name_board = |(number, grid): (usize, anyhow::Result<Grid>)| {
            grid.map(|grid| (format!("extra/{}/0/{number}", grid.shape().side()), grid))
        };
        grids.enumerate().map(name_board).collect::<anyhow::Result<_>>()
    };
    read_file().with_context(|| path.display().to_string())
}
