//! Local search over permutations, after Sosič and Gu.
//!
//! ```text
//! give each column a row of its own, so that only diagonals can clash
//! for each column: draw from the rows still unused until one is safe; if none is, it is in conflict
//! while a column is in conflict: swap its row with a random column's, unless that adds conflicts
//! ```
//!
//! A queen in conflict stays off the board, so a diagonal needs one bit and not a count.

use experiment_kit::Stop;
use rand::RngExt;

use super::attacks::Attacks;
use super::search::{Instance, SearchContext, SearchResult};

/// Marks the row of a queen in conflict. Rows are below [`Board::MAX_SIDE`](super::Board::MAX_SIDE).
const IN_CONFLICT: u32 = 1 << 31;
/// The most draws for one column of the first pass.
const MAX_DRAWS: usize = 128;
/// The swaps tried, for each open column, before a new start.
const SWAPS_PER_COLUMN: usize = 32;
/// On a board that may be infeasible, the search gives up once its restarts have covered this many
/// columns in total, which takes seconds.
const MAX_RESTARTED_COLUMNS: u64 = 1 << 22;
const MIN_RESTARTS: u64 = 8;

pub(super) fn search(instance: &Instance, context: &mut SearchContext) -> SearchResult {
    let mut rows = run_descent(instance, context)?;
    if rows.is_none() && has_blocked_line(instance, context)? {
        return Ok(None);
    }
    let max_restarts = (MAX_RESTARTED_COLUMNS / instance.columns.len() as u64).max(MIN_RESTARTS);
    while rows.is_none() {
        if context.restarts >= max_restarts && !instance.is_known_feasible() {
            return Err(Stop::Steps);
        }
        context.restarts += 1;
        rows = run_descent(instance, context)?;
    }
    Ok(rows)
}

/// Whether the given queens attack every square of some open column or row.
fn has_blocked_line(instance: &Instance, context: &mut SearchContext) -> Result<bool, Stop> {
    let rows = instance.list_open_rows();
    for (&column, &row) in instance.columns.iter().zip(&rows) {
        context.meter.check()?;
        let mut is_attacked = |column: u32, row: u32| {
            context.tested += 1;
            instance.attacks.is_diagonal_attacked(column as usize, row as usize)
        };
        if rows.iter().all(|&r| is_attacked(column, r))
            || instance.columns.iter().all(|&c| is_attacked(c, row))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// One start. `None` proves nothing.
pub(super) fn run_descent(
    instance: &Instance,
    context: &mut SearchContext,
) -> Result<Option<Vec<u32>>, Stop> {
    let (columns, attacks) = (&instance.columns[..], instance.attacks.clone());
    let mut search = Permutation { columns, rows: instance.list_open_rows(), attacks, context };
    let mut conflicts = search.place_greedily()?;
    for swap in 0..SWAPS_PER_COLUMN.saturating_mul(columns.len()) {
        let Some(&queen) = conflicts.last() else { break };
        if swap % 4096 == 4095 {
            search.context.meter.check()?;
        }
        let other = search.context.rng.random_range(0..columns.len());
        let was_listed = search.in_conflict(other);
        search.swap_rows(queen, other)?;
        if !was_listed && search.in_conflict(other) {
            conflicts.push(other);
        }
        while conflicts.pop_if(|&mut queen| !search.in_conflict(queen)).is_some() {}
    }
    Ok(conflicts.is_empty().then_some(search.rows))
}

/// Queen `i` belongs at `(columns[i], rows[i])`.
struct Permutation<'a> {
    columns: &'a [u32],
    rows: Vec<u32>,
    attacks: Attacks,
    context: &'a mut SearchContext,
}

impl Permutation<'_> {
    fn in_conflict(&self, queen: usize) -> bool {
        self.rows[queen] & IN_CONFLICT != 0
    }

    #[inline]
    fn toggle(&mut self, queen: usize, row: u32) {
        self.attacks.toggle_diagonals(self.columns[queen] as usize, row as usize);
    }

    /// Puts the queen in `row` if that is safe.
    #[inline]
    fn try_row(&mut self, queen: usize, row: u32) -> Result<bool, Stop> {
        self.context.tested += 1;
        let safe = !self.attacks.is_diagonal_attacked(self.columns[queen] as usize, row as usize);
        if safe {
            self.context.meter.step()?;
            self.toggle(queen, row);
        }
        Ok(safe)
    }

    /// Returns the queens left in conflict.
    fn place_greedily(&mut self) -> Result<Vec<usize>, Stop> {
        let (count, mut conflicts) = (self.rows.len(), Vec::new());
        // After one shuffle, a cursor that circles the unused rows is as good as a random draw,
        // and reads memory in order.
        for queen in 1..count {
            if queen % (1 << 20) == 0 {
                self.context.meter.check()?;
            }
            self.rows.swap(queen, self.context.rng.random_range(0..=queen as u32) as usize);
        }
        let mut cursor = 0;
        'queens: for queen in 0..count {
            for _ in 0..MAX_DRAWS.min(count - queen) {
                cursor = if cursor + 1 < count { cursor + 1 } else { queen };
                if self.try_row(queen, self.rows[cursor])? {
                    self.rows.swap(queen, cursor);
                    continue 'queens;
                }
            }
            self.context.meter.check()?;
            self.rows[queen] |= IN_CONFLICT;
            conflicts.push(queen);
        }
        Ok(conflicts)
    }

    /// Swaps the rows of a queen in conflict and another, unless both would then be in conflict.
    fn swap_rows(&mut self, queen: usize, other: usize) -> Result<(), Stop> {
        let (row, other_row) = (self.rows[queen] & !IN_CONFLICT, self.rows[other] & !IN_CONFLICT);
        let was_placed = !self.in_conflict(other);
        if was_placed {
            self.toggle(other, other_row);
        }
        let first = self.try_row(queen, other_row)?;
        let second = other != queen && self.try_row(other, row)?;
        if first || second {
            self.rows[other] = if second { row } else { row | IN_CONFLICT };
            self.rows[queen] = if first { other_row } else { other_row | IN_CONFLICT };
        } else if was_placed {
            self.toggle(other, other_row);
        }
        Ok(())
    }
}
