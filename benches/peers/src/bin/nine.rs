//! CPU microseconds per 9×9 puzzle, from `Grid` to solution `Grid` with uniqueness proved, on one
//! thread, beside other solvers.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use clap::Parser;
use cpu_time::ProcessTime;
use experiment_kit::Seed;
use solvers::Uniqueness;
use sudoku_core::{Grid, Shape, Symmetry};

/// Each corpus, with how many isomorphs to time: too many for a branch predictor to learn.
const CORPORA: [(&str, usize); 5] = [
    ("kaggle", 50_000),
    ("17clue", 24_579),
    ("top1465", 8_790),
    ("hardest11plus", 4_877),
    ("serg_multi", 20_000),
];

#[derive(Parser)]
struct Arguments {
    /// The directory that holds nine/kaggle.txt and the rest.
    #[arg(env = "PUZZLEKIT_DATA")]
    data: PathBuf,
    /// A program that takes a file of puzzles, counts each one's solutions up to two, and prints
    /// the CPU seconds that took and the total count.
    #[arg(long)]
    peer: Vec<PathBuf>,
    /// Everyone runs this many times in turn, and the best time counts.
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Chooses the isomorphs.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let file = std::env::temp_dir().join(format!("puzzlekit-nine-{}.txt", std::process::id()));
    for (name, count) in CORPORA {
        let path = arguments.data.join(format!("nine/{name}.txt"));
        let puzzles = read_isomorphs(&path, count, Seed(arguments.seed))?;
        std::fs::write(&file, puzzles.iter().map(|p| format!("{p}\n")).collect::<String>())?;

        let mut best = vec![f64::INFINITY; 2 + arguments.peer.len()];
        for _ in 0..arguments.rounds {
            let (batch, total) = time_solver(&puzzles, || solvers::uniqueness_batch(&puzzles))?;
            let (single, _) =
                time_solver(&puzzles, || puzzles.iter().map(solvers::uniqueness).collect())?;
            let mut seconds = vec![batch, single];
            for peer in &arguments.peer {
                seconds.push(time_peer(peer, &file, total)?);
            }
            for (best, seconds) in best.iter_mut().zip(seconds) {
                *best = best.min(seconds * 1e6 / count as f64);
            }
        }
        print!("{name:14} batch {:6.3}  one call {:6.3}", best[0], best[1]);
        for (peer, time) in arguments.peer.iter().zip(&best[2..]) {
            let name = peer.file_name().unwrap_or_default().display();
            print!("  | {name} {time:6.3} ({:.1}x, {:.1}x)", time / best[0], time / best[1]);
        }
        println!();
    }
    Ok(std::fs::remove_file(file)?)
}

fn read_isomorphs(path: &Path, count: usize, seed: Seed) -> anyhow::Result<Vec<Grid>> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let mut rng = seed.rng();
    let lines = text.lines().cycle().take(count);
    lines.map(|line| Ok(Symmetry::random(Shape::NINE, &mut rng).apply(&line.parse()?)?)).collect()
}

/// The seconds that `run` takes, and the solutions it counted, which are checked afterwards.
fn time_solver(
    puzzles: &[Grid],
    run: impl Fn() -> Vec<Uniqueness>,
) -> anyhow::Result<(f64, usize)> {
    let start = ProcessTime::now();
    let answers = black_box(run());
    let seconds = start.elapsed().as_secs_f64();
    let mut total = 0;
    for (puzzle, answer) in puzzles.iter().zip(&answers) {
        let (Uniqueness::Unique(solution) | Uniqueness::Multiple(solution)) = answer else {
            anyhow::bail!("{answer:?} for {puzzle}");
        };
        puzzle.check_solution(solution)?;
        total += 1 + usize::from(matches!(answer, Uniqueness::Multiple(_)));
    }
    Ok((seconds, total))
}

fn time_peer(peer: &Path, file: &Path, total: usize) -> anyhow::Result<f64> {
    let output =
        Command::new(peer).arg(file).output().with_context(|| peer.display().to_string())?;
    let text = String::from_utf8(output.stdout)?;
    let (seconds, count) = text.trim().split_once(' ').context("the peer printed no result")?;
    ensure!(count.parse::<usize>()? == total, "the peer counted {count} solutions, we {total}");
    Ok(seconds.parse()?)
}
