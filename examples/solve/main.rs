//! Solves a file of classic or variant puzzles, in any common format and at any size.
//!
//! ```text
//! cargo run --release --example solve -- puzzles.txt
//! cargo run --release --example solve -- puzzles.csv --unique --csv
//! ```

mod output;
mod query;
mod row;

use std::process::ExitCode;

use clap::Parser;
use puzzlekit::{Input, Threads, Timeout, note};

use output::Output;
use query::{Query, get_problem};

const BUILT_IN: &str = "\
.7...9..43..6......46......42....9....3.84.....893.7..28...........7........5.673
.....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

/// Records in memory for each thread: enough to balance the load, few enough to stay in cache.
const BATCH_SIZE_PER_THREAD: usize = 4096;

/// Solves a file of classic or variant puzzles, in any common format and at any size.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    input: Input,
    /// The method; an unknown name lists them all
    #[arg(long, value_name = "NAME", default_value = "auto")]
    solver: String,
    /// Also find out whether each solution is the only one
    #[arg(long)]
    unique: bool,
    /// Also find the candidates that occur in some solution
    #[arg(long)]
    candidates: bool,
    /// For a puzzle with no solution, also find a minimal set of constraints and clues that conflict
    #[arg(long)]
    conflict: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    /// Write CSV with the columns index, status and solution, then candidates and conflict if requested
    #[arg(long)]
    csv: bool,
}

fn main() -> ExitCode {
    puzzlekit::run(|| solve_file(&Args::parse()))
}

fn solve_file(args: &Args) -> anyhow::Result<ExitCode> {
    let query = Query {
        counter: args.unique.then(|| solvers::counter_by_name(&args.solver)).transpose()?,
        solver: puzzlekit::solver_by_name(&args.solver)?,
        budget: args.timeout.budget(),
        finds_candidates: args.candidates,
        finds_conflict: args.conflict,
    };
    let batch_size = BATCH_SIZE_PER_THREAD * args.threads.install()?.min(16);
    // A puzzle that has a solution has no clash, so only the others need to be validated.
    let mut puzzles = args.input.open(BUILT_IN)?.unchecked().with_variants();
    if let Some(detected) = puzzles.detected() {
        note(format_args!("{}: {detected}", puzzles.name()));
    }
    let mut output = Output::new(args.csv, args.candidates, args.conflict);
    let mut batch = Vec::new();

    while puzzles.next_batch(&mut batch, batch_size) {
        let rows = query.solve_batch(&batch.iter().filter_map(get_problem).collect::<Vec<_>>());
        let mut rows = rows.iter();
        for entry in &batch {
            let row = get_problem(entry).and_then(|_| rows.next());
            output.write_row(entry, row::report_status(entry, row, &mut puzzles), row)?;
        }
    }
    output.finish()?;
    puzzles.finish()
}
