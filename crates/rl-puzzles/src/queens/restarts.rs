//! Searches that fill the columns from left to right, and start again at a dead end.

use experiment_kit::{SeededRng, Stop};

use super::attacks::sample_row;
use super::search::{Instance, SearchContext, SearchResult};

/// One episode: the rows placed until the board is full or a column has no safe square.
/// `choose` gets the rows so far and the set of safe rows.
pub(super) fn run_episode(
    instance: &Instance,
    context: &mut SearchContext,
    mut choose: impl FnMut(&[u32], &[u64], &mut SeededRng) -> Option<usize>,
) -> Result<Vec<u32>, Stop> {
    let mut attacks = instance.attacks.clone();
    let (mut safe, mut rows) =
        (vec![0; attacks.count_words()], Vec::with_capacity(instance.columns.len()));
    for &column in &instance.columns {
        attacks.safe_rows(column as usize, &mut safe);
        context.tested += instance.n as u64;
        let Some(row) = choose(&rows, &safe, &mut context.rng) else { break };
        context.meter.step()?;
        attacks.toggle(column as usize, row);
        rows.push(row as u32);
    }
    Ok(rows)
}

/// Runs episodes with a random safe row in each column, until one fills the board.
pub(super) fn search(instance: &Instance, context: &mut SearchContext) -> SearchResult {
    loop {
        let rows = run_episode(instance, context, |_, safe, rng| sample_row(safe, rng))?;
        if rows.len() == instance.columns.len() {
            return Ok(Some(rows));
        }
        // The given queens attack every square of the first open column.
        if rows.is_empty() {
            return Ok(None);
        }
        context.restarts += 1;
    }
}
