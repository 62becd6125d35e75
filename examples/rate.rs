//! Says how hard puzzles are: for people, on Sudoku Explainer's scale, and by QQWing's grade.
//!
//! `cargo run --release --features rating --example rate -- puzzles.txt`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Parser;
use puzzlekit::{Csv, Entry, Input, Threads};
use rayon::prelude::*;
use solvers::Budget;
use sudoku_core::{Grid, Record};
use sudoku_features::{Difficulty, Grade, Rating, Saved, TechniqueRating};

const BUILT_IN: &str = "\
53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
7.134...6........74.6.9..8...7..6.9.8..............1...6..3..59.9.1..7.4.....56..
..3584......76.....4...3...79.1.6............465.78.1..7..39.6.......5.8....4.1..
8....6..1...2...4..43..9..64......8.2.96.5.......97......3..892..25...........7..";

/// Says how hard puzzles are: for people, on Sudoku Explainer's scale, and by QQWing's grade.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    input: Input,
    /// A model from `human_study --refit` [default: the shipped model]
    #[arg(long)]
    model: Option<PathBuf>,
    /// Leaves out the technique rating, which takes most of the time on hard puzzles
    #[arg(long)]
    quick: bool,
    /// Gives up on one rating of one puzzle after this long
    #[arg(long, value_name = "SECS", default_value = "60", value_parser = puzzlekit::seconds)]
    timeout: Duration,
    #[command(flatten)]
    threads: Threads,
    /// Writes index,qqwing,technique_rating,difficulty,level
    #[arg(long)]
    csv: bool,
}

struct Ratings {
    technique: Option<f64>,
    /// `None` for pencil marks: the grade and the human difficulty are defined for clues only.
    of_clues: Option<(Grade, Rating)>,
}

fn rate_record(args: &Args, model: &Difficulty, record: &Record) -> anyhow::Result<Ratings> {
    let (puzzle, budget) = (record.grid(), Budget::unlimited().time(args.timeout));
    if let Some(candidates) = record.candidates() {
        ensure!(!args.quick, "pencil marks have only a technique rating, which --quick skips");
        let step = TechniqueRating::hardest_step_from_candidates(candidates, &budget)?;
        return Ok(Ratings { technique: Some(step.rating), of_clues: None });
    }
    let human = model.assess_within(puzzle, &budget)?;
    let step = (!args.quick).then(|| TechniqueRating::hardest_step(puzzle, &budget)).transpose();
    let technique = step.context("no technique rating (--quick skips it)")?.map(|step| step.rating);
    Ok(Ratings { technique, of_clues: Some((Grade::of_unique(puzzle), human)) })
}

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let args = Args::parse();
        let threads = args.threads.install()?;
        let model = args.model.as_ref().map(Difficulty::load).transpose()?.unwrap_or_default();
        let mut puzzles = args.input.open(BUILT_IN)?;
        let header = ["index", "qqwing", "technique_rating", "difficulty", "level"];
        let mut csv = args.csv.then(|| Csv::stdout(header));
        let (mut out, mut batch) = (puzzlekit::stdout(), Vec::new());
        while puzzles.next_batch(&mut batch, 256 * threads) {
            let rate_entry = |entry: &Entry| {
                let record = entry.record.as_ref()?;
                Some(
                    rate_record(&args, &model, record)
                        .with_context(|| format!("line {}", record.line())),
                )
            };
            let results: Vec<_> = batch.par_iter().map(rate_entry).collect();
            for (entry, result) in batch.iter().zip(results) {
                let report = |error| puzzles.report(format_args!("{error:#}"));
                let ratings = result.transpose().map_err(report).unwrap_or_default();
                if let Some(csv) = &mut csv {
                    write_row(csv.number(entry.index), ratings.as_ref())?;
                } else if let (Some(puzzle), Some(ratings)) = (entry.grid(), &ratings) {
                    write_text(&mut out, entry.index, puzzle, ratings)?;
                }
            }
            out.flush()?;
        }
        csv.map(Csv::finish).transpose()?;
        puzzles.finish()
    })
}

fn write_row(csv: &mut Csv, ratings: Option<&Ratings>) -> io::Result<()> {
    let of_clues = ratings.and_then(|ratings| ratings.of_clues.as_ref());
    csv.optional(of_clues.map(|(grade, _)| grade));
    csv.optional(ratings.and_then(|ratings| ratings.technique).map(|value| format!("{value:.1}")));
    csv.optional(of_clues.map(|(_, human)| format!("{:.6}", human.difficulty())));
    csv.optional(of_clues.map(|(_, human)| human.level())).end_row()
}

fn write_text(
    out: &mut impl Write,
    index: u64,
    puzzle: &Grid,
    ratings: &Ratings,
) -> io::Result<()> {
    writeln!(out, "Puzzle {index}: {puzzle}")?;
    let technique = ratings.technique.map(|value| format!(", technique rating {value:.1}"));
    let technique = technique.unwrap_or_default();
    let Some((grade, human)) = &ratings.of_clues else {
        return writeln!(out, "  Pencil marks{technique}");
    };
    writeln!(out, "  Difficulty {human}, QQWing {grade}{technique}")?;
    human.reasons().iter().try_for_each(|reason| writeln!(out, "  - {reason}"))
}
