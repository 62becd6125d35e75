//! A scenario as two CSV files: one of features and one of run times, with a row for each instance.

use std::collections::BTreeMap;
use std::path::Path;

use experiment_kit::csv::{Row, to_bytes};
use experiment_kit::output::{OutputCheck, Overwrite};
use experiment_kit::saved::replace_file;

use super::csv_table::{
    COST_COLUMN, CsvTable, FOLD_COLUMN, STATUS_COLUMN, convert_error, is_reserved_column,
};
use super::{FeatureStatus, FeatureTable, Instance, Run, RunStatus, Scenario, format_number};
use crate::Error;

impl Scenario {
    /// Reads a CSV file of features and one of run times, whose rows are matched by name.
    ///
    /// `features` is a [`FeatureTable`]; its optional columns `feature_cost`, `feature_status` and
    /// `fold` give each instance's cost in seconds, its [`FeatureStatus`] and its fold. `times` has
    /// the same layout, with a column for each solver. A field there is seconds, or a
    /// [`RunStatus`] such as `timeout`. A time at or past `cutoff` is a timeout.
    ///
    /// # Errors
    /// If `features` or `times` cannot be read or is malformed, the two name different instances,
    /// a run time is missing, or `cutoff` is not positive.
    pub fn read_csv(
        features: impl AsRef<Path>,
        times: impl AsRef<Path>,
        cutoff: f64,
    ) -> Result<Self, Error> {
        join_tables(&CsvTable::read(features.as_ref())?, &CsvTable::read(times.as_ref())?, cutoff)
    }

    /// Writes the two files that [`read_csv`](Self::read_csv) reads. A failed run keeps its
    /// status but not its time.
    ///
    /// # Errors
    /// If `features` or `times` cannot be written or is an existing file whose first column is not
    /// `instance`, the two are the same file, or a feature is called `feature_cost`,
    /// `feature_status` or `fold`.
    pub fn write_csv(
        &self,
        features: impl AsRef<Path>,
        times: impl AsRef<Path>,
    ) -> Result<(), Error> {
        self.write_tables(features.as_ref(), times.as_ref())
    }

    fn write_tables(&self, features_path: &Path, times_path: &Path) -> Result<(), Error> {
        if let Some(name) = self.features.iter().find(|name| is_reserved_column(name)) {
            return Err(Error::Name { what: "column", name: name.clone() });
        }
        let mut outputs = OutputCheck::default();
        for path in [features_path, times_path] {
            outputs.check_file(path, Overwrite::StartsWith("instance,"))?;
        }
        let entries = || self.instances.iter().zip(&self.feature_statuses);
        let has_status =
            entries().any(|(it, &status)| status != FeatureStatus::infer(&it.features));
        let has_folds = self.instances.iter().any(|instance| instance.fold.is_some());

        let mut header = vec!["instance"];
        header.extend(self.features.iter().map(String::as_str).chain([COST_COLUMN]));
        header.extend(has_status.then_some(STATUS_COLUMN));
        header.extend(has_folds.then_some(FOLD_COLUMN));
        let rows = entries().map(|(instance, status)| {
            let mut fields = vec![instance.name.clone()];
            let numbers = instance.features.iter().chain([&instance.feature_cost]);
            fields.extend(numbers.map(|&value| format_number(value, "")));
            fields.extend(has_status.then(|| status.to_string()));
            fields.extend(instance.fold.map(|fold| fold.to_string()));
            fields
        });
        replace_file(features_path, to_bytes(header, rows)).map_err(Error::io(features_path))?;

        let format_run = |run: &Run| match run.status {
            RunStatus::Ok => format_number(run.time, ""),
            failure => failure.to_string(),
        };
        let header = ["instance"].into_iter().chain(self.solvers.iter().map(String::as_str));
        let rows = self.instances.iter().map(|instance| {
            [instance.name.clone()].into_iter().chain(instance.runs.iter().map(format_run))
        });
        replace_file(times_path, to_bytes(header, rows)).map_err(Error::io(times_path))
    }
}

fn join_tables(features: &CsvTable, times: &CsvTable, cutoff: f64) -> Result<Scenario, Error> {
    let table = FeatureTable::from_table(features)?;
    let name = times.path.file_stem().unwrap_or_default().to_string_lossy();
    let solvers = times.value_columns().map(|column| &times.columns()[column]);
    let mut scenario = Scenario::new(name, cutoff, solvers, table.features)?;
    let mut unmatched = BTreeMap::new();
    for row in &times.rows {
        let name = row.text(times.name_column);
        if unmatched.insert(name, row).is_some() {
            let error = Error::Name { what: "instance", name: name.into() };
            return Err(times.build_row_error(row, error));
        }
    }
    let [cost_column, status_column, fold_column] =
        [COST_COLUMN, STATUS_COLUMN, FOLD_COLUMN].map(|name| features.find_value_column(name));
    let (cost_column, status_column, fold_column) = (cost_column?, status_column?, fold_column?);
    for ((row, name), values) in features.rows.iter().zip(table.instances).zip(table.rows) {
        if scenario.instance_names.contains(&name) {
            return Err(features.build_row_error(row, Error::Name { what: "instance", name }));
        }
        let time_row = unmatched.remove(&*name);
        let time_row = time_row.ok_or_else(|| build_unmatched_error(features, row, times))?;
        let runs = times.value_columns().map(|column| parse_run(times, time_row, column, cutoff));
        let status = status_column.map_or(Ok(FeatureStatus::infer(&values)), |column| {
            row.text(column).parse().map_err(|error| features.build_row_error(row, error))
        })?;
        let instance = Instance {
            feature_cost: cost_column
                .map_or(Ok(0.0), |column| features.parse_number(row, column))?,
            fold: fold_column.map(|column| parse_fold(features, row, column)).transpose()?,
            ..Instance::new(name, values, runs.collect::<Result<_, _>>()?)
        };
        let pushed = scenario.push_with_status(instance, status);
        pushed.map_err(|error| features.build_row_error(row, error))?;
    }
    match unmatched.values().next() {
        Some(row) => Err(build_unmatched_error(times, row, features)),
        None => Ok(scenario),
    }
}

fn build_unmatched_error(table: &CsvTable, row: &Row, other: &CsvTable) -> Error {
    let (name, path) = (row.text(table.name_column), other.path.display());
    let column = &other.columns()[other.name_column];
    let reason = format!("instance {name:?} is not in column {column:?} of {path}");
    table.build_row_error(row, reason)
}

fn parse_fold(table: &CsvTable, row: &Row, column: usize) -> Result<usize, Error> {
    match table.parse_number(row, column)? {
        fold if fold >= 0.0 && fold.fract() == 0.0 => Ok(fold as usize),
        _ => Err(convert_error(&table.path)(row.field_error(column, "a non-negative integer"))),
    }
}

fn parse_run(table: &CsvTable, row: &Row, column: usize, cutoff: f64) -> Result<Run, Error> {
    if let Some(status) = row.text(column).parse().ok().filter(|&status| status != RunStatus::Ok) {
        return Ok(Run { time: cutoff, status });
    }
    let (solver, instance) = (&table.columns()[column], row.text(table.name_column));
    let fail = |problem: String| {
        Err(table
            .build_row_error(row, format!("the run time of {solver:?} on {instance:?} {problem}")))
    };
    match table.parse_number(row, column)? {
        time if time.is_nan() => fail(
            "is missing; enter its seconds or a status such as `timeout` or `crash`, or remove \
             the instance or the solver"
                .into(),
        ),
        time if time < 0.0 => fail(format!("must be at least 0, got {time}")),
        time if time < cutoff => Ok(Run::ok(time)),
        _ => Ok(Run::timeout(cutoff)),
    }
}
