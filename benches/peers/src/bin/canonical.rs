//! Microseconds per canonical form on one thread, beside the `sudoku` crate's. The two forms
//! differ, so the check is that they sort the puzzles into as many classes.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::Parser;
use experiment_kit::Seed;
use sudoku::Sudoku;
use sudoku_core::{Grid, Reader, Shape, Symmetry};

const PUZZLES: usize = 1_000;
/// Each puzzle is timed in this many disguises.
const ISOMORPHS: usize = 3;

#[derive(Parser)]
struct Arguments {
    /// The directory that holds nine/kaggle.txt and the rest.
    #[arg(env = "PUZZLEKIT_DATA")]
    data: PathBuf,
    /// Another build of this program to take the crate's times from, such as one with LTO.
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Print only the crate's time and class count for this set.
    #[arg(long, hide = true)]
    only: Option<String>,
}

fn main() -> anyhow::Result<()> {
    let Arguments { data, peer, only } = Arguments::parse();
    if only.is_none() {
        println!("{:<14}{:>8}{:>8}{:>8}", "set", "ours", "crate", "ratio");
    }
    for set in ["kaggle", "17clue", "top1465", "hardest11plus", "solutions"] {
        if only.as_ref().is_some_and(|only| only != set) {
            continue;
        }
        let corpus = if set == "solutions" { "top1465" } else { set };
        let file = std::fs::File::open(data.join(format!("nine/{corpus}.txt")))?;
        let (mut grids, mut rng) = (Vec::new(), Seed(1).rng());
        for record in Reader::new(file).take(PUZZLES) {
            let mut grid = record?.into_grid();
            if set == "solutions" {
                let solution = Sudoku::from_bytes_slice(grid.values())?.solution();
                grid = Grid::from_nine(solution.context("no unique solution")?.to_bytes())?;
            }
            grids.push(grid);
        }
        let disguise = |grid| Symmetry::random(Shape::NINE, &mut rng).apply(grid);
        let all = grids.iter().cycle().take(grids.len() * ISOMORPHS);
        let grids: Vec<Grid> = all.map(disguise).collect::<Result<_, _>>()?;

        let (theirs, their_classes) = if let Some(peer) = &peer {
            let output = Command::new(peer).arg(&data).args(["--only", set]).output()?;
            let text = String::from_utf8(output.stdout)?;
            let (time, classes) = text.trim().split_once(' ').context("the peer failed")?;
            (time.parse()?, classes.parse()?)
        } else {
            let puzzles = grids.iter().map(|grid| Sudoku::from_bytes_slice(grid.values()));
            let puzzles: Vec<_> = puzzles.collect::<Result<_, _>>()?;
            time_canonical_form(&puzzles, |puzzle| {
                puzzle.canonicalized().map(|(form, _)| form.to_bytes())
            })
        };
        if only.is_some() {
            println!("{theirs} {their_classes}");
            continue;
        }
        let (ours, classes) = time_canonical_form(&grids, |grid| grid.canonical().ok());
        ensure!(classes == their_classes, "{set}: {classes} classes against {their_classes}");
        println!("{set:<14}{ours:>8.2}{theirs:>8.2}{:>8.1}", theirs / ours);
    }
    Ok(())
}

/// Microseconds an item in the best of three passes, and the number of different forms.
fn time_canonical_form<T, F: Eq + std::hash::Hash>(
    items: &[T],
    form: impl Fn(&T) -> F,
) -> (f64, usize) {
    let passes = (0..3).map(|_| {
        let start = Instant::now();
        let forms: Vec<F> = items.iter().map(&form).collect();
        let each = start.elapsed().as_secs_f64() * 1e6 / items.len() as f64;
        (each, forms.into_iter().collect::<HashSet<_>>().len())
    });
    passes.fold((f64::INFINITY, 0), |best, pass| if pass.0 < best.0 { pass } else { best })
}
