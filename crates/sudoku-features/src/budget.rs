//! The default step limit of simulations.

use experiment_kit::{Budget, Meter};

/// A step is one examination of one candidate, so this takes some seconds.
const DEFAULT_STEP_LIMIT: u64 = 2_000_000_000;

/// `budget`, with the default step limit if it has none. A deadline does not replace that limit,
/// so adding one never changes which puzzles have a rating, other than by a timeout.
pub(crate) fn limit_steps(budget: &Budget) -> Budget {
    budget.clone().steps(budget.step_limit().unwrap_or(DEFAULT_STEP_LIMIT))
}

pub(crate) fn default_budget() -> Budget {
    limit_steps(&Budget::unlimited())
}

/// Starts a simulation under `budget`, or the default step limit if it limits neither steps nor
/// time.
pub(crate) fn start_simulation(budget: &Budget) -> Meter {
    if budget.time_limit().is_some() { budget.start() } else { limit_steps(budget).start() }
}
