use std::path::Path;

use algo_select::Budget;
use algo_select::campaign::{Campaign, Results};

use crate::{note, progress_bar};

/// The maximum number of crashes and wrong answers that are printed. The log has all of them.
const MAX_PRINTED_FAULTS: usize = 10;

/// Calls [`Campaign::run_to_aslib`] with a progress bar, and prints the solvers' faults on standard
/// error.
///
/// # Errors
/// As [`Campaign::run_to_aslib`].
pub fn run_campaign(campaign: Campaign, output_directory: &Path) -> anyhow::Result<Results> {
    let bar = progress_bar(Some(campaign.run_count() as u64));
    let budget = Budget::unlimited().progress(move |progress| bar.set_position(progress.steps));
    let results = campaign.budget(budget).run_to_aslib(output_directory, "sudoku")?;
    for (solver, instance, run) in results.faults().take(MAX_PRINTED_FAULTS) {
        note(format_args!("{solver} on puzzle {instance}: {}: {}", run.verdict, run.note));
    }
    if let remaining_count @ 1.. = results.faults().skip(MAX_PRINTED_FAULTS).count() {
        note(format_args!("and {remaining_count} more faults"));
    }
    Ok(results)
}
