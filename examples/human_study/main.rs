//! Scores raters against people's times, and fits the difficulty model to them.
//!
//! `cargo run --release --features rating --example human_study -- 20240415.csv`

mod play_log;
mod report;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use experiment_kit::Seed;
use experiment_kit::output::{OutputCheck, Overwrite};
use experiment_kit::statistics::{StatisticsError, pearson};
use puzzlekit::note;
use sudoku_features::{
    Agreement, Difficulty, EmptyCells, HumanData, Metric, PlayLog, Qqwing, Rater, Saved, ScanCost,
    StudyError, TechniqueRating,
};

/// Scores raters against people's times, and fits the difficulty model to them.
#[derive(Parser)]
struct Args {
    /// Puzzles with D_TO, D_TR or mean_seconds, or - for standard input [default: simulated players]
    #[arg(value_name = "CSV")]
    file: Option<PathBuf>,
    #[command(flatten)]
    log: play_log::Options,
    /// Fits the difficulty model to this data, and saves it here
    #[arg(long, value_name = "MODEL")]
    refit: Option<PathBuf>,
    /// Draws each score as DIR/RATER-METRIC.svg
    #[cfg(feature = "plots")]
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
    /// Writes rater,metric,pearson,spearman and their 95% intervals
    #[arg(long)]
    csv: bool,
}

fn check_outputs(args: &Args) -> anyhow::Result<()> {
    let mut outputs = OutputCheck::new(&args.file);
    #[cfg(feature = "plots")]
    if let Some(path) = &args.plots {
        outputs.check_directory(path, Overwrite::Contains(" against people: Spearman "))?;
    }
    if let Some(path) = &args.refit {
        outputs.check_file(path, Overwrite::SavedKind(Difficulty::KIND))?;
    }
    if let Some(path) = &args.log.metrics {
        let header_line = format!("{}\n", play_log::METRICS_HEADER);
        outputs.check_file(path, Overwrite::StartsWith(&header_line))?;
    }
    Ok(())
}

/// Reports each skipped row, and sets `status` unless it only lacks a value.
fn read_data(args: &Args, path: &Path, status: &mut ExitCode) -> anyhow::Result<HumanData> {
    let input: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(std::fs::File::open(path)?),
    };
    let on_skipped = |error| {
        if !matches!(error, StudyError::MissingValue { .. }) {
            *status = ExitCode::FAILURE;
        }
        note(format_args!("{}: {:#}; skipped", path.display(), anyhow::Error::from(error)));
    };
    if args.log.play_log {
        return Ok(args.log.run_study(&PlayLog::read(input)?)?.ratable_human_data(on_skipped)?);
    }
    anyhow::ensure!(!args.log.requests_output(), "--sweep and --metrics need --play-log");
    Ok(HumanData::read_ratable(input, on_skipped)?)
}

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let (args, mut status) = (Args::parse(), ExitCode::SUCCESS);
        check_outputs(&args)?;
        let data = match &args.file {
            Some(path) => {
                read_data(&args, path, &mut status).with_context(|| path.display().to_string())?
            }
            None => args.log.simulate()?,
        };
        let (puzzle_count, min_count) = (data.puzzles().len(), Difficulty::FEWEST_PUZZLES);
        note(format_args!("{puzzle_count} puzzles"));
        anyhow::ensure!(
            args.refit.is_none() || puzzle_count >= min_count,
            "`--refit` requires at least {min_count} puzzles, got {puzzle_count}"
        );
        if let (Some(times), Some(rates)) = (data.values(Metric::TimeOnly), data.completion_rates())
            && let Ok(correlation) = pearson(times, &rates)
        {
            note(format_args!("D_TO against completion rate: {correlation:.4}"));
        }
        let scores = score_raters(&data)?;
        if let Some(path) = &args.refit {
            Difficulty::fit(&data)?.save(path)?;
            note(format_args!("Saved the fitted model as {}", path.display()));
        }
        #[cfg(feature = "plots")]
        if let Some(path) = &args.plots {
            report::write_plots(path, &scores)
                .with_context(|| format!("cannot write to {path:?}"))?;
        }
        if args.csv { report::write_csv(&scores) } else { report::write_text(&scores) }?;
        Ok(status)
    })
}

fn score_raters(data: &HumanData) -> anyhow::Result<Vec<(String, Agreement)>> {
    let raters: [&dyn Rater; 5] =
        [&EmptyCells, &Qqwing, &TechniqueRating, &ScanCost, &Difficulty::default()];
    let held_out =
        Difficulty::cross_validate(data, Seed(0)).and_then(|ratings| data.agreement(&ratings));
    let results = raters.into_iter().map(|rater| (rater.name(), data.score(rater)));
    let mut scores = Vec::new();
    for (name, result) in results.chain([("difficulty_cross_validated", held_out)]) {
        match result {
            Ok(agreements) => {
                scores.extend(agreements.into_iter().map(|score| (name.into(), score)))
            }
            Err(StudyError::Statistics(
                reason @ (StatisticsError::Constant | StatisticsError::TooFew { .. }),
            )) => {
                note(format_args!("{name} is left out: {reason}"));
            }
            Err(error) => return Err(error.into()),
        }
    }
    anyhow::ensure!(!scores.is_empty(), "no rater can be scored on this data");
    Ok(scores)
}
