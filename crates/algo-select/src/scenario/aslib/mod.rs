//! The directory format of ASlib, the algorithm selection library of Bischl and others.

mod arff;
mod description;
mod features;
mod read;
mod runs;
mod write;

#[cfg(feature = "campaign")]
pub(crate) use write::Replace;

const DESCRIPTION_FILE: &str = "description.txt";
const RUNS_FILE: &str = "algorithm_runs.arff";
const VALUES_FILE: &str = "feature_values.arff";
const COSTS_FILE: &str = "feature_costs.arff";
const STATUS_FILE: &str = "feature_runstatus.arff";
const FOLDS_FILE: &str = "cv.arff";
