//! Generates puzzles with constraints, as text, as CSV or as a booklet to print.
//!
//! ```text
//! cargo run --release --features generation --example generate -- --count 10 --grade expert
//! cargo run --release --features generation --example generate -- --count 24 --booklet book.html
//! ```

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Parser;
use experiment_kit::Shard;
use experiment_kit::output::{OutputCheck, Overwrite};
use experiment_kit::saved::replace_file;
use puzzlekit::{Csv, Threads, Timeout, note, progress_bar};
use sudoku_core::Format;
use sudoku_gen::{Board, Booklet, Generator, Lewis, Paper, Request, Seed, stop_if_unreachable};

const LEWIS_CONFLICTS: [&str; 9] =
    ["grade", "difficulty", "level", "symmetry", "clues", "minimal", "needs", "hardest", "booklet"];

/// Generates puzzles with constraints, as text, as CSV or as a booklet to print.
#[derive(Parser)]
struct Args {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    request: Request,
    /// Make Lewis's benchmark boards, which keep each cell with this probability and may have many solutions
    #[arg(long, value_name = "P", conflicts_with_all = LEWIS_CONFLICTS)]
    lewis: Option<f64>,
    /// Take Lewis's clues from a random grid, not from his patterned one
    #[arg(long, requires = "lewis")]
    random_board: bool,
    /// Make only part I, from 0, of N
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Also write the puzzles and their answers as an HTML file to print
    #[arg(long, value_name = "PATH")]
    booklet: Option<PathBuf>,
    /// The booklet's paper: a4 or letter
    #[arg(long, default_value = "a4", requires = "booklet")]
    paper: Paper,
    /// The booklet's title
    #[arg(long, default_value = "Sudoku", requires = "booklet")]
    title: String,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    /// Write CSV with the columns index, puzzle and solution, and boxes if they are unusual
    #[arg(long)]
    csv: bool,
}

fn main() -> ExitCode {
    puzzlekit::run(|| generate(&Args::parse()))
}

fn generate(args: &Args) -> anyhow::Result<ExitCode> {
    if let Some(path) = &args.booklet {
        let is_pdf =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"));
        ensure!(!is_pdf, "a booklet is HTML: name it .html, and save it as PDF from a browser");
        // A booklet does not record its shard, so a shard replaces none.
        let is_replaceable =
            |path: &Path| args.shard == Shard::WHOLE && Booklet::is_output_file(path);
        OutputCheck::default().check_file(path, Overwrite::If(&is_replaceable))?;
    }
    args.threads.install()?;
    let board = if args.random_board { Board::Random } else { Board::Patterned };
    let generator: Box<dyn Generator> = match args.lewis {
        Some(p) => Box::new(Lewis::new(args.request.shape()?, p)?.board(board)),
        None => Box::new(args.request.to_builder()?.build()?),
    };
    let (indices, budget) = (args.shard.range(args.count), args.timeout.budget());
    let bar = progress_bar(Some(indices.end - indices.start));
    let boxes = args.request.shape()?.unusual_boxes();
    let header = ["index", "puzzle", "solution"].into_iter().chain(boxes.as_ref().map(|_| "boxes"));
    let mut csv = args.csv.then(|| Csv::stdout(header));
    let mut text = puzzlekit::stdout();
    let mut booklet = Booklet::new(&args.title).paper(args.paper);

    let puzzles = sudoku_gen::puzzles(&*generator, Seed(args.seed), indices.clone(), &budget);
    let (mut generated_count, mut status) = (0, ExitCode::SUCCESS);
    for (index, puzzle) in indices.zip(stop_if_unreachable(puzzles)) {
        bar.inc(1);
        let mut report = |error: &dyn Display| {
            status = ExitCode::FAILURE;
            bar.suspend(|| note(format_args!("error: puzzle {index}: {error}")));
        };
        let Ok(puzzle) = puzzle.map_err(|error| report(&error)) else { continue };
        generated_count += 1;
        match &mut csv {
            Some(csv) => {
                csv.number(index).grid(&puzzle.clues).grid(&puzzle.solution);
                boxes.iter().fold(csv, |csv, boxes| csv.text(boxes)).end_row()?;
            }
            None if args.booklet.is_some() => {}
            None => writeln!(text, "{}\n", puzzle.clues.to_text(Format::Boxed).trim_end())?,
        }
        match (&args.booklet, args.request.grade) {
            (Some(_), Some(grade)) => booklet.push_labelled(puzzle, grade.name()),
            (Some(_), None) => booklet.push(puzzle).unwrap_or_else(|error| report(&error)),
            (None, _) => {}
        }
    }
    bar.finish_and_clear();
    if let Some(path) = args.booklet.as_ref().filter(|_| generated_count > 0) {
        replace_file(path, booklet.to_string())
            .with_context(|| format!("cannot write {path:?}"))?;
        note(format_args!("wrote {}: open it in a browser to print it", path.display()));
    }
    csv.map(Csv::finish).transpose()?;
    text.flush()?;
    Ok(status)
}
