//! The plots of one search.

use std::path::Path;

use anyhow::Context;
use experiment_kit::output::{OutputCheck, OutputError, Overwrite};
use experiment_kit::plots::{Chart, HeatMap};
use experiment_kit::saved::replace_file;
use neuro_evo::{Blueprint, Run};

use crate::evaluation::Evaluation;

/// Each plot's file name and title. The title identifies a file that may be overwritten.
const PLOTS: [(&str, &str); 2] =
    [("fitness.svg", "Best fitness on each island"), ("confusion.svg", "Test puzzles")];

pub(crate) fn check_paths(directory: &Path, outputs: &mut OutputCheck) -> Result<(), OutputError> {
    outputs.check_directory(directory, Overwrite::If(&|_| true))?;
    PLOTS.into_iter().try_for_each(|(file_name, title)| {
        outputs.check_file(directory.join(file_name), Overwrite::Contains(title))
    })
}

pub(crate) fn write_plots(
    directory: &Path,
    is_paper: bool,
    run: &Run<Blueprint>,
    evaluation: &Evaluation,
) -> anyhow::Result<()> {
    let [fitness_title, confusion_title] = PLOTS.map(|(_, title)| title);
    let y_label = if is_paper { "training accuracy" } else { "validation accuracy" };
    let mut fitness = Chart::new(fitness_title).x_label("generation").y_label(y_label);
    for island in 0..run.islands().len() {
        let scores = run.history().iter().map(|records| records[island].best.score.0);
        let points = (0..).map(f64::from).zip(scores).filter(|(_, score)| score.is_finite());
        fitness = fitness.line(format!("island {island}"), points);
    }

    let rows = &evaluation.confusion.rows()[..evaluation.row_names.len()];
    let counts = rows.iter().map(|row| row.iter().map(|&count| count as f64));
    let confusion = HeatMap::new(confusion_title, counts)
        .rows("label", &evaluation.row_names)
        .columns("prediction", &evaluation.column_names);

    for ((file_name, _), svg) in PLOTS.into_iter().zip([fitness.to_svg()?, confusion.to_svg()?]) {
        let path = directory.join(file_name);
        replace_file(&path, svg).with_context(|| format!("cannot write {path:?}"))?;
    }
    Ok(())
}
