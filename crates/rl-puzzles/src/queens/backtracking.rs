//! Backtracking over the columns from left to right.

use super::attacks::{iterate_rows, sample_row};
use super::search::{Instance, SearchContext, SearchResult};

/// Tries the safe rows of the first `RANDOM_COLUMN_COUNT` columns in random order, and those of the
/// others in ascending order.
///
/// Rows are listed 64 at a time, but charged as the textbook loop would test them: all n in a
/// column that was exhausted or shuffled, and up to the queen's row in the others.
pub(super) fn search<const RANDOM_COLUMN_COUNT: usize>(
    instance: &Instance,
    context: &mut SearchContext,
) -> SearchResult {
    let (mut attacks, words) = (instance.attacks.clone(), instance.attacks.count_words());
    let mut untried = vec![0; instance.columns.len() * words];
    let mut rows: Vec<u32> = Vec::with_capacity(instance.columns.len());
    let mut is_new_column = true;
    let result = loop {
        let depth = rows.len();
        let Some(&column) = instance.columns.get(depth) else { break Ok(true) };
        let set = &mut untried[depth * words..][..words];
        if is_new_column {
            attacks.safe_rows(column as usize, set);
        }
        let shuffled = depth < RANDOM_COLUMN_COUNT;
        let row =
            if shuffled { sample_row(set, &mut context.rng) } else { iterate_rows(set).next() };
        is_new_column = row.is_some();
        if let Some(row) = row {
            if let Err(stop) = context.meter.step() {
                break Err(stop);
            }
            set[row / 64] ^= 1 << (row % 64);
            attacks.toggle(column as usize, row);
            rows.push(row as u32);
        } else {
            context.tested += instance.n as u64;
            let Some(row) = rows.pop() else { break Ok(false) };
            attacks.toggle(instance.columns[depth - 1] as usize, row as usize);
        }
    };
    for (depth, &row) in rows.iter().enumerate() {
        context.tested +=
            if depth < RANDOM_COLUMN_COUNT { instance.n as u64 } else { u64::from(row) + 1 };
    }
    Ok(result?.then_some(rows))
}
