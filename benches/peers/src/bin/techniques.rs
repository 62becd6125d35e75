//! Microseconds per 9×9 puzzle on one thread: the technique solver beside the `sudoku` crate's,
//! and QQWing's grade beside qqwing.

use std::fs::File;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::Parser;
use solvers::human::{Technique, TechniqueSolver};
use sudoku_core::Grid;
use sudoku_features::Grade;

/// The techniques that both libraries have, in the order that `crate_techniques` uses.
const SHARED: &[Technique] = {
    use Technique::*;
    &[
        NakedSingle,
        HiddenSingleInBox,
        HiddenSingleInLine,
        Pointing,
        Claiming,
        NakedPair,
        XWing,
        HiddenPair,
        NakedTriple,
        Swordfish,
        HiddenTriple,
        XyWing,
        XyzWing,
        NakedQuad,
        Jellyfish,
        HiddenQuad,
    ]
};

#[derive(Parser)]
struct Arguments {
    /// The `crate_techniques` program.
    peer: PathBuf,
    /// Puzzles with one solution, one a line [default: new minimal ones from the `sudoku` crate]
    #[arg(long)]
    file: Option<PathBuf>,
    /// How many puzzles to time. qqwing takes the first fifth.
    #[arg(long, default_value_t = 10_000)]
    count: usize,
    /// Everyone runs this many times in turn, and the best time counts.
    #[arg(long, default_value_t = 3)]
    rounds: usize,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let generate = |_| sudoku::Sudoku::generate_with_symmetry(sudoku::Symmetry::None).to_string();
    let lines: Vec<String> = match &arguments.file {
        Some(path) => {
            std::fs::read_to_string(path)?.lines().take(arguments.count).map(Into::into).collect()
        }
        None => (0..arguments.count).map(generate).collect(),
    };
    let puzzles: Vec<Grid> = lines.iter().map(|line| line.parse()).collect::<Result<_, _>>()?;
    let few = &puzzles[..puzzles.len().div_ceil(5)];
    let file =
        std::env::temp_dir().join(format!("puzzlekit-techniques-{}.txt", std::process::id()));

    let shared = TechniqueSolver::new(SHARED);
    let solves = |solver: &TechniqueSolver, p: &Grid| {
        black_box(solver.explain(p)).is_ok_and(|e| e.is_solved())
    };
    let mut best = [f64::INFINITY; 5];
    for _ in 0..arguments.rounds {
        let (ours, solved) = time_solver(&puzzles, |puzzle| solves(&shared, puzzle));
        let (theirs, they_solved) = time_peer(&arguments.peer, &puzzles, &file)?;
        ensure!(solved >= they_solved, "the peer solved {they_solved}, we {solved}");
        let times = [
            ours,
            theirs,
            time_solver(&puzzles, |puzzle| Grade::of(puzzle) == Ok(Grade::Expert)).0,
            time_solver(&puzzles, |puzzle| Grade::of_unique(puzzle) == Grade::Expert).0,
            time_qqwing(few, &file)?,
        ];
        best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
    }
    let [ours, theirs, grade, unchecked, qqwing] = best;
    println!("shared techniques  {ours:8.2}  | sudoku crate {theirs:.2} ({:.1}x)", theirs / ours);
    println!("Grade::of          {grade:8.2}  | qqwing {qqwing:.1} ({:.0}x)", qqwing / grade);
    println!("Grade::of_unique   {unchecked:8.2}");
    Ok(std::fs::remove_file(file)?)
}

/// Microseconds per puzzle, and for how many `run` was true.
fn time_solver(puzzles: &[Grid], run: impl Fn(&Grid) -> bool) -> (f64, usize) {
    let start = Instant::now();
    let count = black_box(puzzles.iter().filter(|puzzle| run(puzzle)).count());
    (start.elapsed().as_secs_f64() * 1e6 / puzzles.len() as f64, count)
}

fn write_puzzles(puzzles: &[Grid], file: &Path) -> std::io::Result<()> {
    std::fs::write(file, puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>())
}

fn time_peer(peer: &Path, puzzles: &[Grid], file: &Path) -> anyhow::Result<(f64, usize)> {
    write_puzzles(puzzles, file)?;
    let output =
        Command::new(peer).arg(file).output().with_context(|| peer.display().to_string())?;
    let text = String::from_utf8(output.stdout)?;
    let (seconds, solved) = text.trim().split_once(' ').context("the peer printed no result")?;
    Ok((seconds.parse::<f64>()? * 1e6 / puzzles.len() as f64, solved.parse()?))
}

/// Times the whole program, and checks that its grades are ours.
fn time_qqwing(puzzles: &[Grid], file: &Path) -> anyhow::Result<f64> {
    write_puzzles(puzzles, file)?;
    let mut qqwing = Command::new("qqwing");
    qqwing.args(["--solve", "--stats", "--csv", "--nosolution"]).stdin(File::open(file)?);
    let start = Instant::now();
    let output = qqwing.output().context("qqwing")?;
    let seconds = start.elapsed().as_secs_f64();
    let text = String::from_utf8(output.stdout)?;
    let grades = text.lines().skip(1).map(|row| row.rsplit(',').nth(1)?.parse().ok());
    ensure!(grades.eq(puzzles.iter().map(|puzzle| Grade::of(puzzle).ok())), "the grades differ");
    Ok(seconds * 1e6 / puzzles.len() as f64)
}
