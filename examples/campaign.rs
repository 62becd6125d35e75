//! Runs solvers over a file of puzzles under a time limit, and writes an ASlib scenario.
//!
//! ```text
//! cargo run --release --features selection --example campaign -- puzzles.txt --out runs \
//!     --solvers search,sat,cadical --command 'qqwing=qqwing --solve --one-line' --timeout 10
//! ```
//!
//! Run the same command again to resume. In a Slurm job array each task takes its own shard.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use algo_select::campaign::{Campaign, Portfolio, slurm_shard};
use anyhow::Context;
use clap::Parser;
use experiment_kit::Shard;
use puzzlekit::{Input, Timeout, note};
use sudoku_core::Grid;

const BUILT_IN: &str = "\
.7...9..43..6......46......42....9....3.84.....893.7..28...........7........5.673
.....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........
8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
1................................................................................";

/// Runs solvers over a file of puzzles under a time limit, and writes an ASlib scenario.
#[derive(Parser)]
#[command(mut_arg("timeout", |arg| arg.default_value("1").help("CPU seconds for each run")))]
struct Args {
    #[command(flatten)]
    input: Input,
    /// The directory for the logs and the scenario [default, for the built-in puzzles: none]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Solvers by name [default, with no --command: search,learning,sat,belief,swap]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    solvers: Vec<String>,
    /// A program that reads a puzzle and prints its solution; words are split at spaces
    #[arg(long, value_name = "NAME=PROGRAM ARGS")]
    command: Vec<String>,
    /// The feature sets to record
    #[arg(long, value_name = "A+B", default_value = "probing")]
    features: String,
    /// Run only shard I of N, from 0 [default: the task of a Slurm job array, or all]
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    timeout: Timeout,
}

fn main() -> ExitCode {
    puzzlekit::run(|| run_command(&Args::parse()))
}

fn build_portfolio(args: &Args) -> anyhow::Result<Portfolio<Grid, Grid>> {
    let set = sudoku_features::feature_set(&args.features)?;
    let mut portfolio = Portfolio::sudoku().sudoku_features(&args.features, set);
    let default_solvers = ["search", "learning", "sat", "belief", "swap"].map(String::from);
    let use_defaults = args.solvers.is_empty() && args.command.is_empty();
    for name in if use_defaults { &default_solvers[..] } else { &args.solvers } {
        portfolio = portfolio.sudoku_solver(puzzlekit::solver_by_name(name)?);
    }
    for command in &args.command {
        let (name, words) = command
            .split_once('=')
            .with_context(|| format!("`--command` must be NAME=PROGRAM ARGS, got {command:?}"))?;
        portfolio = portfolio.sudoku_program(name, words.split_whitespace());
    }
    Ok(portfolio)
}

fn run_command(args: &Args) -> anyhow::Result<ExitCode> {
    let portfolio = build_portfolio(args)?;
    portfolio.serve_if_worker();
    anyhow::ensure!(args.out.is_some() || args.input.file.is_none(), "`FILE` requires `--out DIR`");
    let temp_directory = tempfile::tempdir()?;
    let output_directory = args.out.as_deref().unwrap_or(temp_directory.path());

    let mut puzzles = args.input.open(BUILT_IN)?;
    let mut instances = Vec::new();
    while let Some(entry) = puzzles.next() {
        match entry.record {
            Some(record) if solvers::Problem::from(&record).to_clues().is_err() => {
                puzzles
                    .report(format_args!("line {}: solvers take no pencil marks", record.line()));
            }
            Some(record) => instances.push((entry.index.to_string(), record.into_grid())),
            None => {}
        }
    }
    let status = puzzles.finish()?;

    let shard = args.shard.map_or_else(slurm_shard, |shard| Ok(Some(shard)))?;
    let limit = args.timeout.budget().time_limit().unwrap_or(Duration::ZERO);
    let campaign =
        Campaign::new(&portfolio, instances, limit)?.shard(shard.unwrap_or(Shard::WHOLE));
    let results = puzzlekit::run_campaign(campaign, output_directory)?;
    if let missing_count @ 1.. = results.missing() {
        note(format_args!("{missing_count} runs are left; the last shard writes the scenario"));
    }
    let mut out = puzzlekit::stdout();
    writeln!(out, "{results}")?;
    out.flush()?;
    Ok(status)
}
