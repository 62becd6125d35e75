//! The experiment's figures, gathered in one list.

use std::io::{self, Write};

use puzzlekit::Csv;

/// Rows of a data set, a model, a metric and its value.
#[derive(Default)]
pub(crate) struct Table(Vec<([String; 3], f64)>);

impl Table {
    /// Adds a figure, unless it is undefined, as the correlation of constants is.
    pub(crate) fn add_value(
        &mut self,
        data_set: &str,
        model: &str,
        metric: &str,
        value: impl Into<Option<f64>>,
    ) {
        let keys = [data_set, model, metric].map(String::from);
        self.0.extend(value.into().filter(|value| value.is_finite()).map(|value| (keys, value)));
    }

    pub(crate) fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = Csv::new(out, ["data_set", "model", "metric", "value"]);
        for ([data_set, model, metric], value) in &self.0 {
            csv.text(data_set).text(model).text(metric).field(value).end_row()?;
        }
        csv.finish()
    }

    /// One block for each run of rows of a data set, with models down and metrics across.
    pub(crate) fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        for block in self.0.chunk_by(|a, b| a.0[0] == b.0[0]) {
            let list_keys = |key: usize| {
                block.iter().fold(Vec::new(), |mut seen, (keys, _)| {
                    seen.extend(Some(&*keys[key]).filter(|name| !seen.contains(name)));
                    seen
                })
            };
            let (data_set, models, metrics) = (&block[0].0[0], list_keys(1), list_keys(2));
            let width = models.iter().map(|model| model.len()).fold(data_set.len(), usize::max);
            write!(out, "\n{data_set:width$}")?;
            metrics.iter().try_for_each(|metric| write!(out, "  {metric:>8}"))?;
            for model in models {
                write!(out, "\n{model:width$}")?;
                for metric in &metrics {
                    let cell =
                        block.iter().find(|(keys, _)| keys[1] == model && keys[2] == *metric);
                    let text = cell.map_or(String::new(), |&(_, value)| format_value(value));
                    write!(out, "  {text:>0$}", metric.len().max(8))?;
                }
            }
            writeln!(out)?;
        }
        out.flush()
    }
}

fn format_value(value: f64) -> String {
    match value.abs() {
        magnitude if magnitude.fract() == 0.0 => format!("{value:.0}"),
        0.1.. => format!("{value:.3}"),
        _ => format!("{value:.5}"),
    }
}
