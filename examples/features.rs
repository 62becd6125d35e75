//! Describes puzzles by numbers, for machine learning.
//!
//! `cargo run --release --features rating --example features -- puzzles.txt --set kumar --csv`

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Parser;
use puzzlekit::{Csv, Entry, Input, Threads, Timeout};
use rayon::prelude::*;
use sudoku_core::{Record, Shape};
use sudoku_features::{Budget, FeatureSet, feature_set_for};

const BUILT_IN: &str =
    "8....6..1...2...4..43..9..64......8.2.96.5.......97......3..892..25...........7..";

/// Describes puzzles by numbers, for machine learning.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    input: Input,
    /// mullin, kumar, probing, human, candidates, singles, refutation, techniques or closure; join
    /// several with +
    #[arg(long, value_name = "NAME", default_value = "human")]
    set: String,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    /// Writes index, then a column for each feature
    #[arg(long)]
    csv: bool,
}

fn extract_features(
    set: &dyn FeatureSet,
    record: &Record,
    budget: &Budget,
) -> anyhow::Result<Vec<f64>> {
    ensure!(record.candidates().is_none(), "features are defined for clues, not for pencil marks");
    Ok(set.extract_within(record.grid(), budget)?)
}

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let args = Args::parse();
        let batch_size = 256 * args.threads.install()?;
        let (mut puzzles, mut batch) = (args.input.open(BUILT_IN)?, Vec::new());
        puzzles.next_batch(&mut batch, batch_size);
        // Mullin's counts have a column for each row, so the first puzzle decides the header.
        let shape = batch.iter().find_map(Entry::grid).map_or(Shape::NINE, |grid| grid.shape());
        let set = feature_set_for(&args.set, shape)?;
        let (names, budget) = (set.names(), args.timeout.budget());
        let header = std::iter::once("index").chain(names.iter().map(String::as_str));
        let mut csv = args.csv.then(|| Csv::stdout(header));
        let mut out = puzzlekit::stdout();
        while !batch.is_empty() {
            let extract_entry = |entry: &Entry| {
                let record = entry.record.as_ref()?;
                Some(
                    extract_features(&*set, record, &budget)
                        .with_context(|| format!("line {}", record.line())),
                )
            };
            let results: Vec<_> = batch.par_iter().map(extract_entry).collect();
            for (entry, result) in batch.iter().zip(results) {
                let report = |error| puzzles.report(format_args!("{error:#}"));
                let values = result.transpose().map_err(report).unwrap_or_default();
                if let Some(csv) = &mut csv {
                    add_values(csv.number(entry.index), names.len(), values.as_deref())
                        .end_row()?;
                } else if let (Some(puzzle), Some(values)) = (entry.grid(), values) {
                    writeln!(out, "Puzzle {}: {puzzle}", entry.index)?;
                    for (name, value) in names.iter().zip(values) {
                        writeln!(out, "  {name:32}{}", (value * 1e4).round() / 1e4)?;
                    }
                }
            }
            out.flush()?;
            puzzles.next_batch(&mut batch, batch_size);
        }
        csv.map(Csv::finish).transpose()?;
        puzzles.finish()
    })
}

fn add_values<'c>(csv: &'c mut Csv, column_count: usize, values: Option<&[f64]>) -> &'c mut Csv {
    (0..column_count).fold(csv, |csv, column| match values.map(|values| values[column]) {
        // Most features are counts, which print several times as fast as floats.
        Some(value) if value == f64::from(value as u32) => csv.number(value as u32),
        value => csv.optional(value),
    })
}
