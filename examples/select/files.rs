//! The scenario to read, and the check of the output paths.

use std::path::Path;

use algo_select::selectors::TrainedSelector;
use algo_select::{Report, Saved, Scenario};
use anyhow::bail;
use experiment_kit::output::{OutputCheck, Overwrite};

const CSV_FILES: [&str; 2] = ["features.csv", "runtimes.csv"];

pub(crate) fn read_scenario(directory: &Path, cutoff: Option<f64>) -> anyhow::Result<Scenario> {
    let [features, times] = CSV_FILES.map(|name| directory.join(name));
    Ok(match cutoff {
        Some(cutoff) => Scenario::read_csv(features, times, cutoff)?,
        None if times.exists() && !directory.join("description.txt").exists() => {
            bail!("{} needs --cutoff, the time limit of its runs", times.display())
        }
        None => Scenario::read_aslib(directory)?,
    })
}

/// An output may replace only an earlier selector or report, so every scenario file is safe.
pub(crate) fn check_outputs(
    scenario_directory: Option<&Path>,
    model_path: Option<&Path>,
    report_directory: Option<&Path>,
) -> anyhow::Result<()> {
    let inputs = scenario_directory.map(|directory| CSV_FILES.map(|name| directory.join(name)));
    let mut outputs = OutputCheck::new(inputs.into_iter().flatten());
    if let Some(directory) = report_directory {
        Report::check_output(directory, &mut outputs)?;
    }
    if let Some(path) = model_path {
        outputs.check_file(path, Overwrite::SavedKind(TrainedSelector::KIND))?;
    }
    Ok(())
}
