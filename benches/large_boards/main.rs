//! Solves the thesis's boards of orders 3 to 9, and draws the pictures of docs/large-boards.md.
//!
//! Times are the thread's CPU time, so other work on the machine does not count. Each run is added
//! to a log, and an interrupted benchmark goes on where it stopped.

mod log;
mod report;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use clap::Parser;
use cpu_time::ThreadTime;
use solvers::{Budget, Outcome, Seed, Solver};
use sudoku_core::Grid;
use sudoku_gen::{Board, Generator, LewisSuite};

use log::{Log, Run};

#[derive(Parser)]
struct Arguments {
    /// The solvers to run, which must be in-process ones. The map is of the first.
    #[arg(long, value_delimiter = ',', default_value = "auto")]
    solvers: Vec<String>,
    /// Boards for each order and p. The thesis has 20.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=20))]
    boards: u64,
    /// CPU seconds for each board. Raising it runs only the unsolved boards again.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Take the clues from random grids, not from Lewis's patterned ones.
    #[arg(long)]
    random: bool,
    #[arg(long, default_value_t = 2027)]
    seed: u64,
    /// The directory for the logs and the pictures. Empty it after changing a solver.
    #[arg(long, default_value = "target/large-boards")]
    out: PathBuf,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (kind, board) =
        if arguments.random { ("random", Board::Random) } else { ("patterned", Board::Patterned) };
    let (suite, seed) = (LewisSuite::default().board(board), Seed(arguments.seed));
    let limit = f64::from(arguments.seconds);
    std::fs::create_dir_all(&arguments.out)?;

    let mut results = Vec::new();
    for name in &arguments.solvers {
        let solver = solvers::by_name(name)?;
        let mut log = Log::open(&arguments.out.join(format!("{name}-{kind}-{}.csv", seed.0)))?;
        let mut times = Vec::new();
        for index in 0..arguments.boards * LewisSuite::CLASSES {
            let run = match log.find_conclusive_run(index, limit) {
                Some(run) => run,
                None => {
                    let puzzle = suite.generate(seed, index, &Budget::unlimited())?;
                    let run = time_solver(&*solver, &puzzle.clues, limit);
                    log.append_run(index, run.with_context(|| format!("{name} on board {index}"))?)?
                }
            };
            times.push((run.solved && run.seconds <= limit).then_some(run.seconds));
        }
        report::print_table(name, &times, limit)?;
        results.push((name.as_str(), times));
    }
    let draw = |name, svg| std::fs::write(arguments.out.join(format!("{name}-{kind}.svg")), svg);
    draw("map", report::draw_heat_map(&results[0].1, limit, kind)?)?;
    draw("cactus", report::draw_cactus_plot(&results, limit, kind)?)?;
    println!("The pictures are in {}.", arguments.out.display());
    Ok(())
}

/// Runs a solver for up to `limit` CPU seconds, and checks its answer.
fn time_solver(solver: &dyn Solver, puzzle: &Grid, limit: f64) -> Result<Run> {
    let clock = || ThreadTime::now().as_duration().as_secs_f64();
    let (start, expired) = (clock(), Arc::new(AtomicBool::new(false)));
    // Progress is reported on the solver's thread. The step limit only lifts `auto`'s own.
    let budget = Budget::unlimited()
        .steps(u64::MAX)
        .cancel(expired.clone())
        .progress(move |_| expired.store(clock() - start > limit, Ordering::Relaxed));
    let outcome = solver.solve(puzzle, &budget).outcome;
    let seconds = clock() - start;
    match outcome {
        Outcome::Solved(solution) => puzzle.check_solution(&solution)?,
        Outcome::Unsolvable => bail!("it denied that there is a solution"),
        Outcome::GaveUp(_) => return Ok(Run { solved: false, seconds: limit }),
    }
    Ok(Run { solved: true, seconds })
}
