//! Labels puzzles with a saved network.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use neuro_evo::LabelledNetwork;
use puzzlekit::Csv;
use rayon::prelude::*;
use sudoku_core::{Grid, Record};
use sudoku_features::feature_set_for;

use crate::args::Args;

pub(crate) fn label_puzzles(args: &Args, model: &LabelledNetwork) -> anyhow::Result<ExitCode> {
    let inputs = if model.inputs.is_empty() { args.get_inputs() } else { &model.inputs };
    ensure!(
        args.inputs.as_deref().is_none_or(|given| given == inputs),
        "the network was trained on --inputs {inputs}"
    );
    let (mut puzzles, mut batch) = (args.input.open("")?, Vec::new());
    let mut csv = args.csv.then(|| Csv::stdout(["index", "label"]));
    let mut output = puzzlekit::stdout();
    while puzzles.next_batch(&mut batch, 4096) {
        let label_record = |record: &Record| {
            predict_label(model, inputs, record.grid())
                .with_context(|| format!("line {}", record.line()))
        };
        let labels: Vec<_> =
            batch.par_iter().map(|entry| entry.record.as_ref().map(label_record)).collect();
        for (entry, label) in batch.iter().zip(labels) {
            let label = label.and_then(|l| l.map_err(|e| puzzles.report(format!("{e:#}"))).ok());
            match &mut csv {
                Some(csv) => csv.number(entry.index).optional(label).end_row()?,
                None => writeln!(output, "{}", label.as_deref().unwrap_or("invalid"))?,
            }
        }
    }
    output.flush()?;
    csv.map(Csv::finish).transpose()?;
    puzzles.finish()
}

fn predict_label(model: &LabelledNetwork, inputs: &str, puzzle: &Grid) -> anyhow::Result<String> {
    let row = feature_set_for(inputs, puzzle.shape())?.extract(puzzle)?;
    let (actual, expected) = (row.len(), model.network.inputs());
    ensure!(
        actual == expected,
        "{inputs} gives {actual} inputs here, but the network takes {expected}"
    );
    Ok(model.label_row(&row)?.unwrap_or_else(|| "none".into()))
}
