//! Learns which solver to run on which instance, for any problem, and says how well that works.
//!
//! `cargo run --release --features selection --example select -- SCENARIO_DIR`

mod files;
mod predict;
mod simulated;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use algo_select::selectors::{self, TrainedSelector};
use algo_select::{Budget, Evaluation, Report, Saved, Seed};
use anyhow::ensure;
use clap::Parser;
use puzzlekit::{Csv, Threads};

/// Cross-validates algorithm selectors on a scenario, saves one, or uses a saved one.
#[derive(Parser)]
struct Args {
    /// An ASlib directory, or one with features.csv and runtimes.csv [default: a simulated scenario]
    scenario_dir: Option<PathBuf>,
    /// The time limit of the runs in runtimes.csv
    #[arg(long, value_name = "SECS", requires = "scenario_dir")]
    cutoff: Option<f64>,
    /// default, pairwise, regression, classification, knn or single-best; several with commas; or all
    #[arg(long, value_name = "NAME", default_value = "default", value_delimiter = ',')]
    selector: Vec<String>,
    /// The seed of the forests
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Trains the first selector on every instance, and saves it
    #[arg(long, value_name = "MODEL")]
    save: Option<PathBuf>,
    /// Writes plots and tables about the first selector
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// A selector from --save
    #[arg(long, value_name = "MODEL", requires = "predict")]
    #[arg(conflicts_with_all = ["scenario_dir", "selector", "save", "report"])]
    load: Option<PathBuf>,
    /// Instances to choose solvers for: a name, then a column for each feature (- is stdin)
    #[arg(long, value_name = "CSV", requires = "load")]
    predict: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Writes selector,par10,gap_closed and more; with --predict, index,instance,solver,schedule
    #[arg(long)]
    csv: bool,
}

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let mut args = Args::parse();
        args.threads.install()?;
        if let (Some(model), Some(instances)) = (&args.load, &args.predict) {
            return predict::print_predictions(&TrainedSelector::load(model)?, instances, args.csv);
        }
        if args.selector == ["all"] {
            args.selector = selectors::NAMES.map(str::to_owned).to_vec();
        }
        let create_selector = |name: &String| selectors::by_name(name, Seed(args.seed));
        let selectors = args.selector.iter().map(create_selector).collect::<Result<Vec<_>, _>>()?;
        let directory = args.scenario_dir.as_deref();
        files::check_outputs(directory, args.save.as_deref(), args.report.as_deref())?;
        let scenario = match directory {
            Some(directory) => files::read_scenario(directory, args.cutoff)?,
            None => simulated::create_scenario()?,
        };
        let (name, instance_count) = (scenario.name(), scenario.instances().len());
        ensure!(instance_count > 0, "the scenario {name:?} has no instance");
        let (solver_count, feature_count) = (scenario.solvers().len(), scenario.features().len());
        puzzlekit::note(format_args!(
            "{name}: {instance_count} instances, {solver_count} solvers, {feature_count} features"
        ));
        // The model may be saved inside the report's directory.
        args.report.as_ref().map(std::fs::create_dir_all).transpose()?;
        if let Some(path) = &args.save {
            selectors[0].fit(&scenario)?.save(path)?;
        }
        let header =
            "selector,par10,gap_closed,gap_low,gap_high,best_only_par10,single_best,virtual_best";
        let mut csv = args.csv.then(|| Csv::stdout(header.split(',')));
        let splits = scenario.splits(Seed(0))?;
        for (name, selector) in args.selector.iter().zip(&selectors) {
            let bar = puzzlekit::progress_bar(Some(splits.len() as u64));
            let budget = Budget::unlimited().progress(move |done| bar.set_position(done.steps));
            let scores = if let Some(output_directory) = args.report.take() {
                let report = Report::new(&**selector, &scenario, &budget)?;
                report.write(output_directory)?;
                report.evaluation
            } else {
                Evaluation::on_splits(&**selector, &scenario, &splits, &budget)?
            };
            drop(budget);
            if let Some(csv) = &mut csv {
                write_scores(csv.text(name), &scores).end_row()?;
            } else {
                let mut out = puzzlekit::stdout();
                writeln!(out, "\n{name}, on {} folds\n{scores}", splits.len())?;
                out.flush()?;
            }
        }
        csv.map(Csv::finish).transpose()?;
        Ok(ExitCode::SUCCESS)
    })
}

fn write_scores<'c>(csv: &'c mut Csv, scores: &Evaluation) -> &'c mut Csv {
    let gap = scores.gap_closed;
    csv.field(scores.par10).optional(gap.map(|gap| gap.estimate));
    csv.optional(gap.map(|gap| gap.low)).optional(gap.map(|gap| gap.high));
    csv.field(scores.best_only_par10).field(scores.single_best).field(scores.virtual_best)
}
