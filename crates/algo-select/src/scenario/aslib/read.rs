use std::path::Path;

use experiment_kit::statistics::find_argmin;

use super::arff::{ArffTable, Row};
use super::description::Description;
use super::features::{FeatureColumn, combine_statuses, compute_column_mean};
use super::runs::Repetitions;
use super::{COSTS_FILE, DESCRIPTION_FILE, FOLDS_FILE, RUNS_FILE, STATUS_FILE, VALUES_FILE};
use crate::{Error, FeatureStatus, Instance, Scenario};

impl Scenario {
    /// Reads an ASlib directory, with the features, costs and statuses of its default feature steps.
    ///
    /// - `feature_costs.arff`, `feature_runstatus.arff` and `cv.arff` may be absent. Only the first
    ///   repetition of the folds is used. Algorithm features are ignored.
    /// - Columns may come in any order. `?` is a missing feature, or a cost of 0.
    /// - A categorical feature becomes one indicator `NAME=CATEGORY` for each category.
    /// - Repeated runs are combined by their median, and repeated features and costs by their mean.
    /// - A cutoff of `?` is inferred from the runs that timed out. If there is none, it is the
    ///   time to compute the features and then run every solver, each at its slowest.
    ///
    /// # Errors
    /// If a file in `directory` is missing or malformed, a solver has no run on some instance, the
    /// files name different instances, or the first performance measure is not a run time to
    /// minimize.
    pub fn read_aslib(directory: impl AsRef<Path>) -> Result<Self, Error> {
        read_scenario(directory.as_ref(), None)
    }

    /// [`read_aslib`](Self::read_aslib), with the feature `steps` and those that they require.
    ///
    /// # Errors
    /// As for `read_aslib`, or if one of `steps` is not an instance feature step.
    pub fn read_aslib_steps(
        directory: impl AsRef<Path>,
        steps: &[impl AsRef<str>],
    ) -> Result<Self, Error> {
        let steps = steps.iter().map(|step| step.as_ref().to_owned()).collect();
        read_scenario(directory.as_ref(), Some(steps))
    }
}

fn read_scenario(directory: &Path, steps: Option<Vec<String>>) -> Result<Scenario, Error> {
    let description = Description::read(&directory.join(DESCRIPTION_FILE), steps)?;
    let read_table = |file| ArffTable::read(&directory.join(file));
    let read_optional = |file| directory.join(file).exists().then(|| read_table(file)).transpose();
    let find_steps = |table: &ArffTable| -> Result<Vec<usize>, Error> {
        let columns = description.steps.iter().map(|step| table.find_column(step));
        let mut columns: Vec<usize> = columns.collect::<Result<_, _>>()?;
        columns.sort_unstable();
        Ok(columns)
    };

    let run_table = read_table(RUNS_FILE)?;
    let names = run_table.list_distinct(run_table.find_column("instance_id")?);
    let repetitions = Repetitions::parse(&run_table, &names, &description.measure)?;

    let value_table = read_table(VALUES_FILE)?;
    let columns = FeatureColumn::find_all(&value_table, &description.features)?;
    let mut entries = Vec::new();
    for (name, rows) in names.values.iter().zip(value_table.group_rows(&names)?) {
        let mut values = Vec::new();
        columns.iter().try_for_each(|column| column.append_values(&rows, &mut values))?;
        let status = FeatureStatus::infer(&values);
        entries.push((Instance::new(*name, values, Vec::new()), status));
    }
    if let Some(table) = read_optional(STATUS_FILE)? {
        let steps = find_steps(&table)?;
        for ((_, status), rows) in entries.iter_mut().zip(table.group_rows(&names)?) {
            *status = combine_statuses(&table, &rows, &steps)?;
        }
    }
    if let Some(table) = read_optional(COSTS_FILE)? {
        let steps = find_steps(&table)?;
        for ((instance, status), rows) in entries.iter_mut().zip(table.group_rows(&names)?) {
            let timeout = description.feature_cutoff.filter(|_| *status == FeatureStatus::Timeout);
            instance.feature_cost = sum_costs(&table, &rows, &steps, timeout)?;
        }
    }
    if let Some(table) = read_optional(FOLDS_FILE)? {
        for ((instance, _), rows) in entries.iter_mut().zip(table.group_rows(&names)?) {
            instance.fold = Some(parse_first_fold(&table, &rows)?);
        }
    }

    let cutoff = description.cutoff.unwrap_or_else(|| {
        let costs = entries.iter().map(|(instance, _)| instance.feature_cost);
        repetitions.infer_cutoff(&description.measure, costs.fold(0.0, f64::max))
    });
    let to_error = |error| Error::file(directory, None, error);
    let features = columns.iter().flat_map(FeatureColumn::list_names);
    let mut scenario = Scenario::new(&description.name, cutoff, &repetitions.solvers, features)
        .map_err(to_error)?;
    for ((instance, status), runs) in entries.into_iter().zip(repetitions.compute_medians(cutoff)) {
        scenario.push_with_status(Instance { runs, ..instance }, status).map_err(to_error)?;
    }
    Ok(scenario)
}

/// The total cost of the steps in `columns`. If a cost is missing because the computation was
/// stopped after `timeout` seconds, the total is at least that.
fn sum_costs(
    table: &ArffTable,
    rows: &[&Row],
    columns: &[usize],
    timeout: Option<f64>,
) -> Result<f64, Error> {
    let (mut total, mut minimum) = (0.0, 0.0);
    for &column in columns {
        match compute_column_mean(table, rows, column)? {
            cost if cost.is_nan() => minimum = timeout.unwrap_or(0.0),
            cost => total += cost,
        }
    }
    Ok(if (0.0..minimum).contains(&total) { minimum } else { total })
}

/// The fold in the first repetition among `rows`. ASlib counts from 1, and the result from 0.
fn parse_first_fold(table: &ArffTable, rows: &[&Row]) -> Result<usize, Error> {
    let (repetition, fold) = (table.find_column("repetition")?, table.find_column("fold")?);
    let repetitions = rows.iter().map(|row| table.parse_number(row, repetition));
    let row = rows[find_argmin(repetitions.collect::<Result<Vec<_>, _>>()?).unwrap_or(0)];
    match table.parse_number(row, fold)? {
        fold if fold >= 1.0 && fold.fract() == 0.0 => Ok(fold as usize - 1),
        fold => {
            Err(table.build_row_error(row, format!("`fold` must be an integer from 1, got {fold}")))
        }
    }
}
