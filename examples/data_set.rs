//! Makes labelled puzzles for machine learning.
//!
//! ```text
//! cargo run --release --features generation --example data_set -- --count 1000000 --out set.csv
//! cargo run --release --features generation --example data_set -- --count 4000 --balanced --npy set
//! ```

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use experiment_kit::output::{OutputCheck, Overwrite};
use puzzlekit::{Threads, Timeout, note, progress_bar};
use sudoku_features::{Difficulty, Qqwing, TechniqueRating};
use sudoku_gen::{DataSet, DataSetError, Request, Seed, Shard};

/// Makes puzzles labelled with QQWing's grade and human difficulty, as CSV or NumPy arrays.
#[derive(Parser)]
struct Args {
    /// How many puzzles to make, in all shards together
    #[arg(long, value_name = "N", default_value_t = 8)]
    count: u64,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    request: Request,
    /// Make as many of each QQWing grade
    #[arg(long, conflicts_with = "grade")]
    balanced: bool,
    /// Add the technique rating as a label, which takes longer
    #[arg(long)]
    technique_rating: bool,
    /// Add a set of features; an unknown name lists them all
    #[arg(long = "set", value_name = "NAME")]
    sets: Vec<String>,
    /// Drop puzzles that are equivalent to an earlier one under symmetry
    #[arg(long)]
    distinct: bool,
    /// Rows for each puzzle: itself, then its images under random symmetries
    #[arg(long, value_name = "N", default_value_t = 1)]
    variants: u32,
    /// The share of puzzles to mark for validation
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    validation: f64,
    /// The share of puzzles to mark for testing
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    test: f64,
    /// Make only part I, from 0, of N
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Write the CSV to this file, not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write NumPy arrays to this directory, not CSV
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    npy: Option<PathBuf>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
}

fn main() -> ExitCode {
    puzzlekit::run(|| write_data_set(&Args::parse()))
}

fn write_data_set(args: &Args) -> anyhow::Result<ExitCode> {
    args.threads.install()?;
    let builder = args.request.to_builder()?;
    let data = if args.balanced {
        DataSet::by_grade(builder, args.count)?
    } else {
        DataSet::new(builder.build()?, args.count)
    };
    let indices = args.shard.range(args.count);
    let bar = progress_bar(Some(indices.end - indices.start));
    let mut data = data
        .seed(Seed(args.seed))
        .shard(args.shard)
        .budget(args.timeout.budget())
        .label(Qqwing)
        .label(Difficulty::default())
        .distinct(args.distinct)
        .variants(args.variants)
        .split(args.validation, args.test)
        .progress(move |done| bar.set_position(done));
    if args.technique_rating {
        data = data.label(TechniqueRating);
    }
    for name in &args.sets {
        data = data.features(sudoku_features::feature_set_for(name, args.request.shape()?)?);
    }
    if let Some(path) = &args.out {
        OutputCheck::default()
            .check_file(path, Overwrite::If(&|path| data.can_replace_csv(path)))?;
    } else if let Some(path) = &args.npy {
        OutputCheck::default().check_directory(path, Overwrite::If(&DataSet::is_npy_output))?;
    }
    let mut result = match (&args.npy, &args.out) {
        (Some(directory), _) => data.save_npy(directory),
        (None, Some(file)) => data.save_csv(file),
        (None, None) => data.write_csv(std::io::stdout().lock()),
    };
    drop(data);
    if let Err(DataSetError::Incomplete { errors, .. }) = &mut result {
        errors.drain(..).for_each(|error| note(format_args!("{:#}", anyhow::Error::from(error))));
    }
    let summary = result?;
    note(format_args!("{} rows; {} duplicates dropped", summary.rows, summary.duplicates));
    Ok(ExitCode::SUCCESS)
}
