//! Evolves neural networks that predict a puzzle's grade, or any other label.
//!
//! ```text
//! cargo run --release --features learning --example evolve
//! cargo run --release --features learning --example evolve -- puzzles.csv --paper
//! ```

mod args;
mod evaluation;
mod labelled;
mod labels;
mod plots;
mod predict;
mod report;
mod splits;
mod studies;

use std::fs;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use experiment_kit::output::{OutputCheck, Overwrite};
use neuro_evo::{Blueprint, LabelledNetwork, Run, Saved};

use args::{Args, Study};
use evaluation::Evaluation;
use labelled::LabelledPuzzles;
use splits::Splits;

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let args = Args::parse();
        check_outputs(&args)?;
        args.threads.install()?;
        if let Some(path) = &args.load {
            return predict::label_puzzles(&args, &LabelledNetwork::load(path)?);
        }
        sudoku_features::feature_set(args.get_inputs())?;
        let mut puzzles = match args.input.file {
            Some(_) => LabelledPuzzles::read(&args.input, &args.labels)?,
            None => LabelledPuzzles::generate(args.count, &args.labels)?,
        };
        match args.study {
            Some(Study::Inputs) => studies::compare_inputs(&args, &mut puzzles)?,
            Some(Study::Random) => studies::compare_with_random_search(&args, &mut puzzles)?,
            None => run_search(&args, &mut puzzles)?,
        }
        Ok(puzzles.exit_code)
    })
}

fn check_outputs(args: &Args) -> anyhow::Result<()> {
    let mut outputs = OutputCheck::new(args.input.path());
    if let Some(directory) = &args.plots {
        plots::check_paths(directory, &mut outputs)?;
    }
    let files = [(&args.save, LabelledNetwork::KIND), (&args.checkpoint, Run::<Blueprint>::KIND)];
    for (path, kind) in files {
        path.iter().try_for_each(|path| outputs.check_file(path, Overwrite::SavedKind(kind)))?;
    }
    Ok(())
}

fn run_search(args: &Args, puzzles: &mut LabelledPuzzles) -> anyhow::Result<()> {
    let splits = Splits::new(puzzles, args.get_inputs())?;
    // The model and the checkpoint may be in this directory too.
    if let Some(directory) = &args.plots {
        fs::create_dir_all(directory).with_context(|| format!("cannot create {directory:?}"))?;
    }
    let found = splits.run_search(&args.build_search(args.seed))?;
    let evaluation = Evaluation::new(&found, &splits.test, &puzzles.classes)?;
    if let Some(path) = &args.save {
        let (inputs, classes) = (args.get_inputs().into(), puzzles.classes.clone());
        LabelledNetwork { network: found.network.clone(), inputs, classes }.save(path)?;
    }
    if let Some(directory) = &args.plots {
        plots::write_plots(directory, args.paper, &found.outcome.run, &evaluation)?;
    }
    report::write_report(args, &splits, &found, &evaluation)
}
