//! The poster's figures 2 and 3, and the like for its extensions.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use experiment_kit::output::{OutputCheck, OutputError, Overwrite};
use experiment_kit::plots::Chart;
use experiment_kit::saved::replace_file;
use rl_puzzles::cube::poster::Method::{self, *};

use crate::paper::Outcome;

/// Each figure's name, and the methods that it sets beside the baseline.
const FIGURES: [(&str, &[Method]); 3] = [
    ("architectures", &[Rnn, Dense]),
    ("boosting", &[Boosted, BoostedAfresh, BatchOfOne]),
    ("extensions", &[Curriculum, AnyGoodMove, FineTuned, Best]),
];

/// Each measure's name in file names, and the title of its plots.
const MEASURES: [(&str, &str); 2] =
    [("accuracy", "Accuracy by epoch"), ("solved", "Greedy solving by scramble length")];

fn get_plot_path(directory: &Path, figure: &str, measure: &str) -> PathBuf {
    directory.join(format!("{figure}-{measure}.svg"))
}

/// Checks that `directory` is writable, and that plots would replace only earlier plots.
pub(crate) fn check_outputs(directory: &Path) -> Result<(), OutputError> {
    let mut outputs = OutputCheck::default();
    outputs.check_directory(directory, Overwrite::If(&|_| true))?;
    for (figure, _) in FIGURES {
        for (measure, title) in MEASURES {
            outputs.check_file(
                get_plot_path(directory, figure, measure),
                Overwrite::Contains(title),
            )?;
        }
    }
    Ok(())
}

/// Writes two plots for each figure that has something to show. The baseline alone is the first.
pub(crate) fn write_plots(directory: &Path, outcomes: &[Outcome]) -> anyhow::Result<()> {
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    let only_baseline = outcomes.iter().all(|outcome| outcome.method == Lstm);
    for (index, (figure, methods)) in FIGURES.into_iter().enumerate() {
        let has_own = outcomes.iter().any(|outcome| methods.contains(&outcome.method));
        if !(has_own || only_baseline && index == 0) {
            continue;
        }
        let mut accuracy =
            Chart::new(MEASURES[0].1).x_label("epoch").y_label("validation accuracy, %");
        let mut solved = Chart::new(MEASURES[1].1)
            .x_label("quarter turns in the scramble")
            .y_label("test cubes solved, %");
        let find = |method: &Method| outcomes.iter().find(|outcome| outcome.method == *method);
        for Outcome { method, trained, tested, .. } in [Lstm].iter().chain(methods).filter_map(find)
        {
            let epochs = trained.epochs.iter().map(|e| (e.number as f64, 100.0 * e.accuracy));
            accuracy = accuracy.line(method.name(), epochs);
            let rates =
                tested.solve_rates.iter().map(|&(turns, rate)| (turns as f64, 100.0 * rate));
            solved = solved.line(method.name(), rates);
        }
        for ((measure, _), chart) in MEASURES.into_iter().zip([accuracy, solved]) {
            let path = get_plot_path(directory, figure, measure);
            let written = replace_file(&path, chart.to_svg()?);
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}
