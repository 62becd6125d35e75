//! Irpan's poster: runs each method in turn.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use cpu_time::ProcessTime;
use puzzlekit::Csv;
use rl_puzzles::cube::poster::{Epoch, Experiment, Method, PosterError, Tested, Trained};
use rl_puzzles::{Budget, Seed};

use crate::{Args, paper_plots, paper_tables};

const COLUMNS: [&str; 8] = [
    "epoch",
    "method",
    "accuracy",
    "solve_rate",
    "pseudo_loss",
    "alpha",
    "snapshot_accuracy",
    "misleading_weight",
];

pub(crate) struct Outcome {
    pub(crate) method: Method,
    pub(crate) trained: Trained,
    pub(crate) tested: Tested,
    /// Of training and validation.
    pub(crate) cpu_time: Duration,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let (epochs, episodes, methods) = match args.paper {
        true => (20, 50_000, &Method::ALL[..]),
        false => (4, 2500, &[Method::Lstm, Method::Boosted, Method::Best][..]),
    };
    let methods = if args.methods.is_empty() { methods } else { &args.methods };
    let (epochs, episodes) = (args.epochs.unwrap_or(epochs), args.episodes.unwrap_or(episodes));
    args.plots.iter().try_for_each(|directory| paper_plots::check_outputs(directory))?;
    let mut experiment = Experiment::new(epochs, episodes, Seed(args.seed))?;

    let mut csv = args.csv.then(|| Csv::stdout(COLUMNS));
    let mut text: Box<dyn Write> =
        if args.csv { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    paper_tables::write_header(&mut text, epochs, episodes)?;
    let bar = puzzlekit::progress_bar(Some((methods.len() * epochs) as u64));
    let mut outcomes = Vec::new();
    let meter = args.minutes.into_iter().fold(Budget::unlimited(), Budget::time).start();
    for &method in methods {
        bar.set_message(method.name());
        let start = ProcessTime::try_now()?;
        let trained = experiment.train(method, &meter.nested(), |_| bar.inc(1));
        if matches!(trained, Err(PosterError::NoEpoch)) && !outcomes.is_empty() {
            bar.suspend(|| puzzlekit::note(format_args!("no time left for {method} and the rest")));
            break;
        }
        let trained = trained.with_context(|| format!("method {method}"))?;
        let (cpu_time, tested) = (start.try_elapsed()?, experiment.test(&trained.player)?);
        let outcome = Outcome { method, trained, tested, cpu_time };
        bar.suspend(|| {
            if let Some(csv) = &mut csv {
                outcome
                    .trained
                    .epochs
                    .iter()
                    .try_for_each(|epoch| write_epoch(csv, method, epoch))?;
                csv.flush()?;
            }
            paper_tables::write_row(&mut text, &outcome)
        })?;
        outcomes.push(outcome);
    }
    drop(bar);
    paper_tables::write_boosting_rounds(&mut text, &outcomes)?;
    args.plots.iter().try_for_each(|directory| paper_plots::write_plots(directory, &outcomes))
}

fn write_epoch(csv: &mut Csv, method: Method, epoch: &Epoch) -> io::Result<()> {
    let boosting = epoch.boosting.map(|boosted| {
        let round = boosted.round;
        [round.pseudo_loss, round.alpha, boosted.snapshot_accuracy, boosted.misleading_weight]
    });
    csv.number(epoch.number).text(method.name());
    let scores = [epoch.accuracy, epoch.solve_rate].map(Some);
    for value in scores.into_iter().chain(boosting.map_or([None; 4], |values| values.map(Some))) {
        csv.optional(value.map(|value| format!("{value:.4}")));
    }
    csv.end_row()
}
