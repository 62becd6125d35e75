//! Trains networks to solve Rubik's Cube.
//!
//! ```text
//! cargo run --release --features puzzles --example cube_train
//! cargo run --release --features puzzles --example cube_train -- --paper --plots plots
//! cargo run --release --features puzzles --example cube_train -- --out my-model.json
//! ```

mod paper;
mod paper_plots;
mod paper_tables;
mod solver;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use rl_puzzles::cube::poster::Method;

const POSTER_OPTIONS: [&str; 5] = ["paper", "methods", "epochs", "episodes", "plots"];

/// Trains networks to solve Rubik's Cube.
///
/// With no option, it runs a small version of three experiments from Irpan's poster. With --out,
/// --examples or --minutes alone, it trains a model that solves any cube, for `cube --model`.
#[derive(Parser)]
struct Args {
    /// Train a solver, and save it here. If stopped, the same command resumes
    #[arg(long, value_name = "PATH", conflicts_with_all = POSTER_OPTIONS)]
    out: Option<PathBuf>,
    /// Train a solver on this many scrambles [default: as many as the shipped model]
    #[arg(long, value_name = "N", conflicts_with_all = POSTER_OPTIONS, conflicts_with = "minutes")]
    examples: Option<u64>,
    /// Train for this long: a solver, or as many of the poster's methods as fit
    #[arg(long, value_name = "M", value_parser = parse_minutes)]
    minutes: Option<Duration>,
    /// Run all the poster's experiments and extensions at full size: about 2 minutes an epoch
    #[arg(long)]
    paper: bool,
    /// Run only these: dense, rnn, lstm, batch-1, boosted-0.8, boosted-0, curriculum,
    /// any-good-move, fine-tuned, best
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    methods: Vec<Method>,
    /// The number of epochs [default: 4, or 20 with --paper]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// The number of episodes in an epoch [default: 2500, or 50000 with --paper]
    #[arg(long, value_name = "N")]
    episodes: Option<usize>,
    /// The seed of training. The validation and test scrambles do not depend on it
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write plots of accuracy by epoch, and of solve rate by scramble length, to this directory
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
    /// Write each epoch as CSV to standard output, and all else to standard error
    #[arg(long)]
    csv: bool,
}

fn parse_minutes(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(60.0 * text.parse::<f64>()?)?)
}

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let args = Args::parse();
        let has_size = args.epochs.or(args.episodes).is_some();
        let is_poster = args.paper || !args.methods.is_empty() || has_size || args.plots.is_some();
        let is_solver = args.out.is_some() || args.examples.is_some() || args.minutes.is_some();
        if is_solver && !is_poster { solver::run(&args) } else { paper::run(&args) }?;
        Ok(ExitCode::SUCCESS)
    })
}
