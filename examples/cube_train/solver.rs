//! Trains a model that solves any cube, with a checkpoint after each epoch.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::ensure;
use experiment_kit::output::{OutputCheck, Overwrite};
use experiment_kit::saved::Saved;
use puzzlekit::{Csv, note};
use rl_puzzles::cube::{CubeModel, CubeTraining, Plan};
use rl_puzzles::{Budget, Seed};

use crate::Args;

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let plan = args.examples.into_iter().fold(Plan::default(), Plan::examples);
    let plan = args.minutes.into_iter().fold(plan, Plan::time).seed(Seed(args.seed));
    let path = args.out.as_deref().unwrap_or(Path::new("cube-model.json"));
    let checkpoint = &path.with_added_extension("checkpoint");
    let name = checkpoint.display();
    // A model is replaced only if `--out` names it.
    let overwrite =
        if args.out.is_some() { Overwrite::SavedKind(CubeModel::KIND) } else { Overwrite::Never };
    let mut outputs = OutputCheck::default();
    outputs.check_file(path, overwrite)?;
    outputs.check_file(checkpoint, Overwrite::SavedKind(CubeTraining::KIND))?;

    let mut training = if fs::metadata(checkpoint).is_ok_and(|file| file.len() > 0) {
        let training = CubeTraining::load(checkpoint)?;
        ensure!(training.plan() == plan, "{name} has other options; repeat them, or delete it");
        note(format_args!("resuming from {name}"));
        training
    } else {
        CubeTraining::new(plan)?
    };

    let mut csv = args.csv.then(|| Csv::stdout(["epoch", "method", "accuracy", "examples"]));
    let bar = puzzlekit::progress_bar(Some(CubeTraining::EPOCHS.into()));
    while let Some(epoch) = training.epoch(&Budget::unlimited())? {
        training.save(checkpoint)?;
        let (number, accuracy, examples) = (epoch.number, epoch.accuracy, epoch.examples);
        bar.set_position(number.into());
        bar.suspend(|| match &mut csv {
            Some(csv) => {
                csv.number(number).text("solver").field(format_args!("{accuracy:.4}"));
                csv.number(examples).end_row().and_then(|()| csv.flush())
            }
            None => writeln!(
                std::io::stdout(),
                "epoch {number:2}: accuracy {accuracy:.4} after {examples} scrambles"
            ),
        })?;
    }
    drop(bar);
    training.model()?.save(path)?;
    note(format_args!("saved {}", path.display()));
    Ok(fs::remove_file(checkpoint)?)
}
