//! The jobs of variant Sudoku. An item is a killer puzzle.

use anyhow::{Context, Result};
use sudoku_core::{Constraint, Format, Grid, Rules, Variant};

use super::inputs::Input::Sparse;
use super::job::Job;
use super::task::{Task, create_routine, drain_results, for_each_item};

pub(super) fn list_jobs() -> Vec<Job> {
    let create_job = |name| Job::new(name, 200, Sparse(9));
    let read = |name, format| {
        create_job(name).call(move |task| {
            let texts = build_killers(task, 0)?.into_iter().map(|puzzle| puzzle.to_text(format));
            for_each_item(texts.collect::<Result<_, _>>()?, |text: &String| {
                Ok(text.parse::<Variant>()?)
            })
        })
    };
    vec![
        read("read ISS strings", Format::Iss),
        read("read f-puzzles links", Format::FPuzzles),
        create_job("count a killer's solutions to 2")
            .call(|task| {
                for_each_item(build_killers(task, 0)?, |puzzle| Ok(solvers::count(puzzle, 2)?))
            })
            .batch(|task| {
                let puzzles = build_killers(task, 0)?;
                create_routine(move || drain_results(solvers::count_batch(&puzzles, 2).into_iter()))
            }),
        create_job("find a killer's candidates").call(|task| {
            for_each_item(build_killers(task, 0)?, |puzzle| {
                Ok(solvers::solution_candidates(puzzle)?)
            })
        }),
        create_job("find a killer's conflict").call(|task| {
            for_each_item(build_killers(task, 1)?, |puzzle| {
                solvers::find_conflict(puzzle)?.context("solvable")
            })
        }),
    ]
}

/// For each grid, cages of three cells over its solution, with `error` added to the first sum, and
/// a third of its clues.
fn build_killers(task: &Task, error: u16) -> Result<Vec<Variant>> {
    let build = |mut clues: Grid| {
        let solution = solvers::solve(&clues).solution().context("not solved")?;
        // The cages of a row start one column later than those of the row above it.
        let mut entries: Vec<_> = solution.clues().collect();
        entries.chunks_mut(9).enumerate().for_each(|(row, cells)| cells.rotate_left(row % 3));
        let cages = entries.chunks(3).enumerate().map(|(index, cage)| {
            let sum: u16 = cage.iter().map(|(_, digit)| u16::from(digit.get())).sum();
            let cells = cage.iter().map(|&(cell, _)| cell).collect();
            Constraint::Cage { cells, sum: Some(if index == 0 { sum + error } else { sum }) }
        });
        let rules = Rules::builder(9).constraints(cages).build()?;
        for (index, (cell, digit)) in clues.clone().clues().enumerate() {
            clues.set(cell, (index % 3 == 0).then_some(digit))?;
        }
        Ok(Variant::new(rules).with_givens(&clues)?)
    };
    task.read_grids()?.into_iter().map(build).collect()
}
