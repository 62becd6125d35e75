use std::fmt;
use std::io::Read;

use experiment_kit::csv::{CsvError, Row, is_missing};
use experiment_kit::statistics::{Bootstrap, Interval, StatisticsError, mean, pearson, spearman};
use sudoku_core::Grid;

use super::StudyError;
use super::columns::{Aliases, open_table, parse_positive};
use crate::{RateError, Rater, unique_solution};

const PUZZLE: Aliases = &["sudokupuzzle", "grid", "puzzle"];

/// A measure of how hard people found a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Wang's D_TO: each player's time over that player's mean time, averaged.
    TimeOnly,
    /// Wang's D_TR: D_TO over the completion rate.
    TimeAndRate,
    /// Mean seconds. Raters are compared with its logarithm, since raw times have large outliers.
    Seconds,
}

impl Metric {
    const ALL: [Self; 3] = [Self::TimeOnly, Self::TimeAndRate, Self::Seconds];

    /// `D_TO`, `D_TR` or `mean_seconds`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["D_TO", "D_TR", "mean_seconds"][self as usize]
    }

    const fn aliases(self) -> Aliases {
        match self {
            Self::TimeOnly => &["dto"],
            Self::TimeAndRate => &["dtr"],
            Self::Seconds => &["meanseconds", "averageseconds", "averagetime"],
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Puzzles, with how hard people found each.
///
/// ```
/// use sudoku_features::{Difficulty, HumanData};
///
/// let csv = "puzzle,D_TO\n\
///            1234341221434...,0.5\n\
///            1.3..4.22.4..3.1,0.9\n\
///            1.....2..3.....4,1.6\n";
/// let scores = HumanData::read(csv.as_bytes())?.score(&Difficulty::default())?;
/// assert!(scores[0].spearman.estimate > 0.99);
/// # Ok::<(), sudoku_features::StudyError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HumanData {
    puzzles: Vec<Grid>,
    /// Never empty.
    metrics: Vec<(Metric, Vec<f64>)>,
}

/// How well ratings follow one metric, with 95% bootstrap intervals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agreement {
    /// What people's side of each point is.
    pub metric: Metric,
    /// Pearson's correlation.
    pub pearson: Interval,
    /// Spearman's correlation.
    pub spearman: Interval,
    /// Each puzzle's rating and metric.
    pub points: Vec<(f64, f64)>,
}

impl HumanData {
    /// Puzzles with one metric.
    ///
    /// # Errors
    /// If `puzzles` and `values` are empty or differ in length, or a value is not positive.
    pub fn new(puzzles: Vec<Grid>, metric: Metric, values: Vec<f64>) -> Result<Self, StudyError> {
        Self { puzzles, metrics: Vec::new() }.with(metric, values)
    }

    /// Adds or replaces a metric.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with(mut self, metric: Metric, values: Vec<f64>) -> Result<Self, StudyError> {
        if values.len() != self.puzzles.len() {
            return Err(StatisticsError::Unpaired(self.puzzles.len(), values.len()).into());
        } else if values.is_empty() {
            return Err(StudyError::NoPuzzles);
        }
        for (index, &value) in values.iter().enumerate() {
            StudyError::check_positive(index, metric.name(), value)?;
        }
        match self.metrics.iter_mut().find(|(known, _)| *known == metric) {
            Some((_, old)) => *old = values,
            None => self.metrics.push((metric, values)),
        }
        Ok(self)
    }

    /// Reads CSV with a column `puzzle` or `Sudoku Puzzle`, and any of `D_TO`, `D_TR` and
    /// `mean_seconds`. Wang's published files have this form.
    ///
    /// Other columns are ignored, as are metric columns with no value at all, and letter case,
    /// spaces and punctuation in names. [`experiment_kit::csv`] lists the accepted dialects.
    ///
    /// # Errors
    /// If `input` lacks a column, or a field is not a puzzle or a positive number.
    pub fn read(mut input: impl Read) -> Result<Self, StudyError> {
        Self::read_rows(&mut input, false, &mut Err)
    }

    /// [`read`](Self::read) without the rows that are invalid, lack a value, or have a puzzle
    /// without exactly one solution. The error of each such row is passed to `on_skipped`.
    ///
    /// # Errors
    /// If `input` lacks a column or has no valid row. An ambiguous number such as `1.042` is also
    /// an error, because skipping those rows would drop the slowest puzzles and bias the scores.
    pub fn read_ratable(
        mut input: impl Read,
        mut on_skipped: impl FnMut(StudyError),
    ) -> Result<Self, StudyError> {
        Self::read_rows(&mut input, true, &mut |error| match error {
            StudyError::Io(_) | StudyError::Csv(CsvError::AmbiguousNumber { .. }) => Err(error),
            _ => {
                on_skipped(error);
                Ok(())
            }
        })
    }

    fn read_rows(
        input: &mut dyn Read,
        requires_unique: bool,
        handle_error: &mut dyn FnMut(StudyError) -> Result<(), StudyError>,
    ) -> Result<Self, StudyError> {
        let any_metric = Metric::ALL.map(Metric::aliases).concat();
        let description = "a puzzle column and one of D_TO, D_TR and mean_seconds";
        let reader = open_table(input, &[PUZZLE, &any_metric], description)?;
        let header = reader.header().clone();
        let (puzzle_column, rows) = (header.require_alias(PUZZLE)?, Vec::from_iter(reader));
        let mut columns = Vec::new();
        for metric in Metric::ALL {
            let has_value =
                |&column: &usize| rows.iter().flatten().any(|row| !is_missing(row.text(column)));
            let column = header.find_alias(metric.aliases())?.filter(has_value);
            columns.extend(column.map(|column| (metric, column)));
        }
        let parse_row = |row: Result<Row, CsvError>| {
            let row = row?;
            let (line, text) = (row.line(), row.text(puzzle_column));
            let parse_value = |&(_, column): &(Metric, usize)| {
                let missing =
                    || StudyError::MissingValue { line, column: header.names()[column].clone() };
                parse_positive(&row, column)?.ok_or_else(missing)
            };
            let values: Vec<f64> = columns.iter().map(parse_value).collect::<Result<_, _>>()?;
            let puzzle = text.parse().map_err(|cause| StudyError::Puzzle {
                line,
                value: text.into(),
                cause,
            })?;
            if requires_unique && let Err(source) = unique_solution(&puzzle) {
                return Err(StudyError::Unratable {
                    line: Some(line),
                    puzzle: text.into(),
                    source,
                });
            }
            Ok((puzzle, values))
        };
        let (mut puzzles, mut metrics) =
            (Vec::new(), Vec::from_iter(columns.iter().map(|column| (column.0, Vec::new()))));
        for row in rows {
            match parse_row(row) {
                Ok((puzzle, values)) => {
                    puzzles.push(puzzle);
                    metrics.iter_mut().zip(values).for_each(|((_, all), value)| all.push(value));
                }
                Err(error) => handle_error(error)?,
            }
        }
        if puzzles.is_empty() || metrics.is_empty() {
            return Err(StudyError::NoPuzzles);
        }
        Ok(Self { puzzles, metrics })
    }

    /// The puzzles.
    #[must_use]
    pub fn puzzles(&self) -> &[Grid] {
        &self.puzzles
    }

    /// Each puzzle's value of `metric`, if the data has it.
    #[must_use]
    pub fn values(&self, metric: Metric) -> Option<&[f64]> {
        self.metrics.iter().find(|(known, _)| *known == metric).map(|(_, values)| &values[..])
    }

    /// Each puzzle's completion rate, if the data has both of Wang's metrics.
    #[must_use]
    pub fn completion_rates(&self) -> Option<Vec<f64>> {
        let pairs = self.values(Metric::TimeOnly)?.iter().zip(self.values(Metric::TimeAndRate)?);
        Some(pairs.map(|(time_only, time_and_rate)| time_only / time_and_rate).collect())
    }

    /// Scores a rater against each metric.
    ///
    /// # Errors
    /// If `rater` fails on a puzzle, or gives all the same rating.
    pub fn score(&self, rater: &(impl Rater + ?Sized)) -> Result<Vec<Agreement>, StudyError> {
        self.agreement(&self.map_puzzles(|puzzle| rater.rate(puzzle))?)
    }

    /// Scores ratings that were made elsewhere, one for each puzzle.
    ///
    /// # Errors
    /// If `ratings` does not hold one finite value for each puzzle, or is constant.
    pub fn agreement(&self, ratings: &[f64]) -> Result<Vec<Agreement>, StudyError> {
        let bootstrap = Bootstrap::default();
        let agree = |&(metric, ref values): &(Metric, Vec<f64>)| {
            let scale = if metric == Metric::Seconds { libm::log } else { std::convert::identity };
            let scaled: Vec<f64> = values.iter().copied().map(scale).collect();
            Ok(Agreement {
                metric,
                pearson: bootstrap.paired(ratings, &scaled, pearson)?,
                spearman: bootstrap.paired(ratings, &scaled, spearman)?,
                points: ratings.iter().copied().zip(values.iter().copied()).collect(),
            })
        };
        self.metrics.iter().map(agree).collect()
    }

    pub(crate) fn map_puzzles<T>(
        &self,
        measure: impl Fn(&Grid) -> Result<T, RateError>,
    ) -> Result<Vec<T>, StudyError> {
        let puzzles = self.puzzles.iter().enumerate();
        puzzles
            .map(|(index, puzzle)| {
                measure(puzzle).map_err(|cause| StudyError::Rate { index, cause })
            })
            .collect()
    }

    /// The first metric, on D_TO's scale.
    pub(crate) fn relative_times(&self) -> Result<Vec<f64>, StatisticsError> {
        let (metric, values) = &self.metrics[0];
        let scale = if *metric == Metric::TimeOnly { 1.0 } else { mean(values)? };
        Ok(values.iter().map(|value| value / scale).collect())
    }
}

#[cfg(feature = "plots")]
impl Agreement {
    /// The points as an SVG scatter plot, headed by the rater's name.
    ///
    /// # Errors
    /// If the values are too far apart to draw.
    pub fn scatter_plot(&self, rater: &str) -> Result<String, experiment_kit::plots::PlotError> {
        let title = format!("{rater} against people: Spearman {}", self.spearman);
        let chart = experiment_kit::plots::Chart::new(title)
            .x_label(rater)
            .y_label(self.metric.name())
            .log_y();
        let positive = self.points.iter().all(|&(rating, _)| rating > 0.0);
        let chart = if positive { chart.log_x() } else { chart };
        chart
            .scatter(format!("{} puzzles", self.points.len()), self.points.iter().copied())
            .to_svg()
    }
}
