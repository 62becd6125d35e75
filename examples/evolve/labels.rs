//! Where each puzzle's label comes from, and the order of the classes.

use std::collections::BTreeSet;

use anyhow::{Context, ensure};
use experiment_kit::csv::is_missing;
use sudoku_core::{Grid, Record};
use sudoku_features::{Grade, Level, rate};

const MAX_CLASSES: usize = 64;
/// The label columns of QQWing's CSV and of Mullin's `id;puzzle;solution;grade`.
const DEFAULT_COLUMNS: [&str; 2] = ["difficulty", "grade"];

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct LabelArgs {
    /// The column to predict [default: difficulty or grade; without one, QQWing's grade]
    #[arg(long = "labels", value_name = "COLUMN", requires = "file")]
    column: Option<String>,
    /// Predict the level of human difficulty: that of `rate`, or of the D_TO values in --labels
    #[arg(long)]
    human: bool,
}

impl LabelArgs {
    /// The label column of the file that starts with `first`, if any.
    pub(crate) fn find_column(&self, first: &Record) -> anyhow::Result<Option<&str>> {
        let Some(name) = &self.column else {
            let default = DEFAULT_COLUMNS.into_iter().find(|name| first.column(name).is_some());
            return Ok(default.filter(|_| !self.human));
        };
        let names: Vec<&str> = first.columns().map(|(name, _)| name).collect();
        ensure!(first.column(name).is_some(), "--labels: no column {name:?} among {names:?}");
        Ok(Some(name))
    }

    pub(crate) fn read_label(&self, record: &Record, column: &str) -> anyhow::Result<String> {
        let text = record.column(column).unwrap_or_default().trim();
        let is_label = !is_missing(text) || text.eq_ignore_ascii_case("none");
        ensure!(is_label, "the column {column:?} has no label, got {text:?}");
        if !self.human {
            // 2 and 2.0 are one label, as are Easy and EASY.
            return Ok(text.parse().map_or(text.to_lowercase(), |number: f64| number.to_string()));
        }
        let time = text.parse().ok().filter(|time| (0.0..f64::INFINITY).contains(time));
        Ok(Level::of(time.with_context(|| format!("{text:?} is not a D_TO value"))?).to_string())
    }

    pub(crate) fn compute_label(&self, puzzle: &Grid) -> anyhow::Result<String> {
        Ok(if self.human {
            rate(puzzle)?.level().to_string()
        } else {
            Grade::of(puzzle)?.to_string()
        })
    }

    pub(crate) fn describe_source(&self, column: Option<&str>) -> String {
        match column {
            Some(column) => format!("the column {column:?}"),
            None if self.human => "the level of their rating".into(),
            None => "QQWing's grade".into(),
        }
    }
}

/// The distinct labels, sorted by difficulty if they are grades or levels, by value if they are
/// numbers, and otherwise lexicographically.
pub(crate) fn collect_classes<'a>(
    labels: impl Iterator<Item = &'a String>,
) -> anyhow::Result<Vec<String>> {
    let mut classes: Vec<String> = BTreeSet::from_iter(labels).into_iter().cloned().collect();
    ensure!(
        (2..=MAX_CLASSES).contains(&classes.len()),
        "training needs 2 to {MAX_CLASSES} distinct labels, got {}",
        classes.len()
    );
    let ranks: [fn(&str) -> Option<f64>; 3] = [
        |label| label.parse().ok().map(|grade: Grade| grade as u8 as f64),
        |label| label.parse().ok().map(|level: Level| level as u8 as f64),
        |label| label.parse().ok(),
    ];
    if let Some(rank) = ranks.iter().find(|rank| classes.iter().all(|c| rank(c).is_some())) {
        classes.sort_by_key(|class| rank(class).map(neuro_evo::Score));
    }
    Ok(classes)
}
