//! Kumar's thesis on algorithm selection and run-time prediction for Sudoku, with our solvers.
//!
//! ```text
//! cargo run --release --features selection,lcg --example thesis -- --out runs --rounds 8 --timeout 0.1
//! ```
//!
//! With no arguments it runs a small sample. With `--out`, a run resumes, and can grow by rounds.

mod boards;
mod classifiers;
mod regressors;
mod runs;
mod selection;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use algo_select::campaign::{Campaign, Portfolio, slurm_shard};
use algo_select::selectors::TrainedSelector;
use algo_select::sudoku::{Learned, Outline};
use algo_select::{Saved, Seed};
use clap::Parser;
use experiment_kit::Shard;
use experiment_kit::output::{OutputCheck, OutputError, Overwrite};
use puzzlekit::{Timeout, note};
use sudoku_features::{Kumar, Probing};

/// Kumar's thesis on algorithm selection and run-time prediction for Sudoku, with our solvers.
#[derive(Parser)]
#[command(mut_arg("timeout", |arg| arg.default_value("0.005").help("CPU seconds for each run")))]
struct Args {
    #[command(flatten)]
    timeout: Timeout,
    /// The directory for the logs and the ASlib scenario [default: none is kept]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Boards for each order and share of clues; the thesis has 20
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=20))]
    rounds: u64,
    /// A file of more puzzles, as a family of their own
    #[arg(long, value_name = "FILE")]
    extra: Option<PathBuf>,
    /// Instead of the thesis's analysis, train the solver `learned` and save its selector
    #[arg(long, value_name = "MODEL")]
    refit: Option<PathBuf>,
    /// Instead, compare `learned` with these solvers, on boards of another seed
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "refit")]
    fresh: Vec<String>,
    /// Write CSV with the columns data_set, model, metric and value
    #[arg(long)]
    csv: bool,
}

fn main() -> ExitCode {
    puzzlekit::run(|| run_experiment(&Args::parse()).map(|()| ExitCode::SUCCESS))
}

/// A scenario in `--out` may be replaced only beside the logs of the campaign that wrote it.
fn check_outputs(args: &Args) -> Result<(), OutputError> {
    let mut outputs = OutputCheck::new(&args.extra);
    let is_resumable =
        |path: &Path| path.join("log").is_dir() || !path.join("description.txt").exists();
    if let Some(directory) = &args.out {
        outputs.check_directory(directory, Overwrite::If(&is_resumable))?;
    }
    let overwrite = Overwrite::SavedKind(TrainedSelector::KIND);
    args.refit.iter().try_for_each(|path| outputs.check_file(path, overwrite))
}

fn run_experiment(args: &Args) -> anyhow::Result<()> {
    let mut portfolio = Portfolio::sudoku().sudoku_features("outline", Box::new(Outline));
    let is_fresh = !args.fresh.is_empty();
    let names: Vec<&str> = if is_fresh {
        args.fresh.iter().map(String::as_str).chain(["learned"]).collect()
    } else {
        [&runs::THESIS_SOLVERS[..], &Learned::METHODS].concat()
    };
    for name in names {
        portfolio = portfolio.sudoku_solver(puzzlekit::solver_by_name(name)?);
    }
    if !is_fresh {
        portfolio = portfolio.sudoku_features("kumar", Box::new(Kumar));
        portfolio = portfolio.sudoku_features("probing", Box::new(Probing));
    }
    portfolio.serve_if_worker();
    check_outputs(args)?;

    let temp_directory = tempfile::tempdir()?;
    let output_directory = args.out.as_deref().unwrap_or(temp_directory.path());
    let seed = if is_fresh { Seed(2) } else { Seed(1) };
    let mut boards = boards::generate_boards(seed, args.rounds, &output_directory.join("puzzles"))?;
    boards.extend(args.extra.as_deref().map_or(Ok(Vec::new()), boards::read_boards)?);
    let limit = args.timeout.budget().time_limit().unwrap_or_default();
    note(format_args!("{} distinct boards, {} s for each run", boards.len(), limit.as_secs_f64()));
    let campaign = Campaign::new(&portfolio, boards, limit)?
        .shard(slurm_shard()?.unwrap_or(Shard::WHOLE))
        .wall_limit(limit.saturating_mul(3).max(Duration::from_secs(120)))
        .repeat_short_runs(3, Duration::from_millis(2));
    let results = puzzlekit::run_campaign(campaign, output_directory)?;
    if results.missing() > 0 {
        note("other shards have runs left; the last to finish does the analysis");
        return Ok(());
    }
    let all = results.scenario("sudoku")?;

    let (mut table, fold_count) = (table::Table::default(), if args.rounds > 1 { 10 } else { 3 });
    if let Some(path) = &args.refit {
        return Ok(Learned::fit(&all)?.selector().save(path)?);
    } else if is_fresh {
        selection::report_fresh(&all, &mut table)?;
    } else {
        let kumar = results.scenario_with_steps("sudoku", &["kumar"])?;
        runs::report_runs(&all, &mut table)?;
        classifiers::report_classifiers(&kumar, &all, fold_count, &mut table)?;
        regressors::report_regressors(&kumar, &all, fold_count, &mut table)?;
        let outline = results.scenario_with_steps("sudoku", &["outline"])?;
        selection::report_selection(&outline, fold_count, &mut table)?;
    }
    let out = puzzlekit::stdout();
    Ok(if args.csv { table.write_csv(out) } else { table.write_text(out) }?)
}
