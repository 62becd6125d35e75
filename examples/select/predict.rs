//! Uses a saved selector on new instances.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use algo_select::FeatureTable;
use algo_select::selectors::{Policy, Slice, TrainedSelector};
use anyhow::Context;
use puzzlekit::Csv;

pub(crate) fn print_predictions(
    selector: &TrainedSelector,
    path: &Path,
    csv: bool,
) -> anyhow::Result<ExitCode> {
    let table = if path == Path::new("-") {
        FeatureTable::read_for(selector.features(), io::stdin().lock(), "stdin")?
    } else {
        let file = File::open(path).with_context(|| path.display().to_string())?;
        FeatureTable::read_for(selector.features(), file, path)?
    };
    let format_slice = |slice: &Slice| {
        // Three significant digits.
        let decimals = (2.0 - slice.seconds.log10().floor()).clamp(0.0, 12.0) as usize;
        format!("{} {:.decimals$}", selector.solvers()[slice.solver], slice.seconds)
    };
    let format_slices =
        |slices: &[Slice]| Vec::from_iter(slices.iter().map(format_slice)).join("; ");
    if !selector.presolve().is_empty() {
        puzzlekit::note(format_args!(
            "Before the features, try: {}",
            format_slices(selector.presolve())
        ));
    }
    let mut csv = csv.then(|| Csv::stdout(["index", "instance", "solver", "schedule"]));
    let mut out = puzzlekit::stdout();
    for (index, (name, row)) in table.instances.iter().zip(&table.rows).enumerate() {
        let (best, schedule) =
            (&selector.solvers()[selector.best(row)?], format_slices(&selector.schedule(row)?));
        match &mut csv {
            Some(csv) => csv.number(index).text(name).text(best).text(&schedule).end_row()?,
            None => writeln!(out, "{name}: {best} (schedule: {schedule})")?,
        }
    }
    out.flush()?;
    csv.map(Csv::finish).transpose()?;
    Ok(ExitCode::SUCCESS)
}
