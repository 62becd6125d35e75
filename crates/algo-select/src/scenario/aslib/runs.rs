//! `algorithm_runs.arff`: the repetitions of each run, the cutoff, and medians.

use super::arff::{ArffTable, DistinctValues};
use crate::{Error, Run, RunStatus};

/// Every repetition of every run. A time is NaN if a failed run recorded none.
pub(super) struct Repetitions {
    pub(super) solvers: Vec<String>,
    /// By instance, then by solver. None is empty.
    runs: Vec<Vec<Vec<Run>>>,
}

impl Repetitions {
    /// `measure` is the attribute of `table` that holds the time.
    pub(super) fn parse(
        table: &ArffTable,
        instances: &DistinctValues,
        measure: &str,
    ) -> Result<Self, Error> {
        let solver_column = table.find_column("algorithm")?;
        let (time_column, status_column) =
            (table.find_column(measure)?, table.find_column("runstatus")?);
        let (solvers, mut runs) = (table.list_distinct(solver_column), Vec::new());
        for (name, rows) in instances.values.iter().zip(table.group_rows(instances)?) {
            let mut by_solver = vec![Vec::new(); solvers.values.len()];
            for row in &rows {
                let status = row.fields[status_column].parse();
                let status = status.map_err(|error| table.build_row_error(row, error))?;
                let time = match table.parse_number(row, time_column)? {
                    time if (0.0..f64::MAX).contains(&time) => time,
                    _ if status != RunStatus::Ok => f64::NAN,
                    _ => {
                        let text = &row.fields[time_column];
                        let reason = format!(
                            "{measure:?} of an `ok` run must be finite and at least 0, got {text:?}"
                        );
                        return Err(table.build_row_error(row, reason));
                    }
                };
                by_solver[solvers.indices[&*row.fields[solver_column]]].push(Run { time, status });
            }
            if let Some(index) = by_solver.iter().position(Vec::is_empty) {
                let reason = format!("instance {name:?} has no run of {:?}", solvers.values[index]);
                return Err(table.build_row_error(rows[0], reason));
            }
            runs.push(by_solver);
        }
        Ok(Self { solvers: solvers.values.into_iter().map(String::from).collect(), runs })
    }

    /// The cutoff of a scenario that states none.
    ///
    /// If runs timed out, it is their shortest time, without the penalty factor of a `measure` such
    /// as PAR10. Otherwise there was no limit, so it must allow any order of the solvers: it is the
    /// time to compute the features and then run every solver, each at its slowest.
    pub(super) fn infer_cutoff(&self, measure: &str, max_feature_cost: f64) -> f64 {
        let list_times = |solver: usize, status: RunStatus| {
            let runs = self.runs.iter().flat_map(move |by_solver| &by_solver[solver]);
            runs.filter(move |run| run.status == status).map(|run| run.time)
        };
        let solvers = || 0..self.solvers.len();
        let max_times = || solvers().map(|s| list_times(s, RunStatus::Ok).fold(0.0, f64::max));
        let max_time = max_times().fold(0.0, f64::max);
        let timeouts = solvers().flat_map(|solver| list_times(solver, RunStatus::Timeout));
        let Some(timeout) = timeouts.reduce(f64::min) else {
            return max_feature_cost + max_times().sum::<f64>();
        };
        let factor = measure.to_lowercase().strip_prefix("par").and_then(|k| k.parse().ok());
        // Some files record the plain time under such a name. Division then undercuts `ok` runs.
        let unpenalized = factor.map(|k: u32| timeout / f64::from(k.max(1)));
        unpenalized.filter(|&time| time >= max_time).unwrap_or(timeout.max(max_time))
    }

    /// For each instance, each solver's median run.
    pub(super) fn compute_medians(self, cutoff: f64) -> impl Iterator<Item = Vec<Run>> {
        self.runs.into_iter().map(move |by_solver| {
            by_solver.into_iter().map(|runs| compute_median_run(runs, cutoff)).collect()
        })
    }
}

/// Failures sort last. If one is in the middle, the median is that failure.
fn compute_median_run(mut runs: Vec<Run>, cutoff: f64) -> Run {
    runs.iter_mut().filter(|run| run.time.is_nan()).for_each(|run| run.time = cutoff);
    runs.sort_by(|a, b| a.par10(cutoff).total_cmp(&b.par10(cutoff)));
    let (lower, upper) = (runs[(runs.len() - 1) / 2], runs[runs.len() / 2]);
    if upper.solved(cutoff) { Run::ok(lower.time.midpoint(upper.time)) } else { upper }
}
