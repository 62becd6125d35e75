//! Solves n-Queens, and compares the ways of doing so.
//!
//! ```text
//! cargo run --release --features puzzles --example queens -- --n 3000000 --csv > queens.csv
//! cargo run --release --features puzzles --example queens -- --n 12 --place 0,5 --place 6,1
//! cargo run --release --features puzzles --example queens -- --table
//! ```

mod tables;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use experiment_kit::output::{OutputCheck, Overwrite};
use puzzlekit::{Csv, Timeout, note, progress_bar};
use rl_puzzles::queens::{Board, Method, Outcome, SquareTraining, SquareValues};
use rl_puzzles::{Saved, Seed};

/// Solves n-Queens, and compares the ways of doing so. Columns and rows count from 0.
#[derive(Parser)]
struct Args {
    /// The side of the board [default: 8; with --table, the paper's sides, 50 and 100]
    #[arg(long)]
    n: Option<usize>,
    /// How to search [default: auto; with --table, all the others]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Method::ALL.map(Method::name)).try_map(|name| name.parse::<Method>()))]
    method: Option<Method>,
    /// A queen that the solution must keep; repeat it for more
    #[arg(long, value_name = "COLUMN,ROW", value_parser = parse_square, conflicts_with = "table")]
    place: Vec<(usize, usize)>,
    /// The same seed gives the same result
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Give up after this many placements [default: never; with --table, 250000]
    #[arg(long, value_name = "PLACEMENTS")]
    limit: Option<u64>,
    #[command(flatten)]
    timeout: Timeout,
    /// Compare the methods in placements and in squares tested
    #[arg(long)]
    table: bool,
    /// How many seeds --table runs
    #[arg(long, value_name = "N", default_value_t = 200, requires = "table", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    seeds: u64,
    /// Print the Q table of the paper's table 2
    #[arg(long, exclusive = true)]
    q_table: bool,
    /// Train the learner and save its weights; seed 0 gives the shipped ones
    #[arg(long, value_name = "PATH", conflicts_with_all = ["n", "method", "place", "limit", "table", "csv"])]
    train: Option<PathBuf>,
    /// Write CSV with the columns n, method, placements, squares_tested, solution and more
    #[arg(long)]
    csv: bool,
}

fn parse_square(text: &str) -> anyhow::Result<(usize, usize)> {
    let (column, row) = text.split_once(',').context("expected a square such as 0,3")?;
    Ok((column.trim().parse()?, row.trim().parse()?))
}

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let args = Args::parse();
        if let Some(path) = &args.train {
            OutputCheck::default().check_file(path, Overwrite::SavedKind(SquareValues::KIND))?;
            let values = SquareTraining::new().seed(Seed(args.seed)).fit(&args.timeout.budget())?;
            values.save(path)?;
            note(format_args!("wrote {}, with weights {:.2?}", path.display(), values.weights()));
        } else if args.q_table {
            tables::print_q_table()?;
        } else if args.table {
            tables::print_comparison(&args)?;
        } else {
            solve_board(&args)?;
        }
        Ok(ExitCode::SUCCESS)
    })
}

fn solve_board(args: &Args) -> anyhow::Result<()> {
    let (n, method) = (args.n.unwrap_or(8), args.method.unwrap_or_default());
    let board = Board::with_queens(n, args.place.iter().copied())?;
    let bar = progress_bar(None);
    let budget = args.timeout.budget().steps(args.limit.unwrap_or(u64::MAX));
    let budget =
        budget.progress(move |progress| bar.set_message(format!("{} placements", progress.steps)));
    let attempt = method.solve(&board, Seed(args.seed), &budget)?;
    drop(budget);
    let (placements, tested) = (attempt.placements, attempt.squares_tested);
    let (status, verdict) = match &attempt.outcome {
        Outcome::Solved(_) => ("solved", "solved".to_owned()),
        Outcome::Unsolvable => ("unsolvable", "there is no solution".to_owned()),
        Outcome::GaveUp(stop) => ("gave_up", format!("gave up, as {stop}")),
    };
    if args.csv {
        let mut csv = Csv::stdout(tables::COLUMNS.into_iter().chain(["status"]));
        csv.number(n).text(method.name()).number(placements).number(tested);
        csv.optional(attempt.solution()).text(status).end_row()?;
        return Ok(csv.finish()?);
    }
    let mut out = puzzlekit::stdout();
    match attempt.solution() {
        Some(board) if n <= 40 => writeln!(out, "{board:#}\nrows: {board}")?,
        Some(board) if n <= 1000 => writeln!(out, "rows: {board}")?,
        Some(_) => writeln!(out, "add --csv to get the rows")?,
        None => {}
    }
    writeln!(
        out,
        "n = {n}, {method}: {verdict}; {placements} placements, {tested} squares tested"
    )?;
    Ok(out.flush()?)
}
