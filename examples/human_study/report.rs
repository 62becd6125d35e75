//! The scores as text, CSV and plots.

use std::io::Write;

use puzzlekit::Csv;
use sudoku_features::Agreement;

pub(crate) fn write_text(scores: &[(String, Agreement)]) -> std::io::Result<()> {
    let mut out = puzzlekit::stdout();
    writeln!(out, "{:28}{:14}{:26}Spearman [95%]", "Rater", "Metric", "Pearson [95%]")?;
    for (rater, Agreement { metric, pearson, spearman, .. }) in scores {
        writeln!(out, "{rater:28}{metric:14}{:26}{spearman:.3}", format!("{pearson:.3}"))?;
    }
    out.flush()
}

pub(crate) fn write_csv(scores: &[(String, Agreement)]) -> std::io::Result<()> {
    let header =
        "rater,metric,pearson,spearman,pearson_low,pearson_high,spearman_low,spearman_high";
    let mut csv = Csv::stdout(header.split(','));
    for (rater, Agreement { metric, pearson: p, spearman: s, .. }) in scores {
        csv.text(rater).text(metric.name());
        for value in [p.estimate, s.estimate, p.low, p.high, s.low, s.high] {
            csv.field(format_args!("{value:.4}"));
        }
        csv.end_row()?;
    }
    csv.finish()
}

#[cfg(feature = "plots")]
pub(crate) fn write_plots(
    directory: &std::path::Path,
    scores: &[(String, Agreement)],
) -> anyhow::Result<()> {
    std::fs::create_dir_all(directory)?;
    for (rater, score) in scores {
        experiment_kit::saved::replace_file(
            directory.join(format!("{rater}-{}.svg", score.metric)),
            score.scatter_plot(rater)?,
        )?;
    }
    Ok(())
}
