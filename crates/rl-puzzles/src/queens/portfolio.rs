//! [`Method::Auto`](super::Method::Auto), and the feasibility check that it provides to the others.

use experiment_kit::{Budget, Seed};

use super::branching::{self, select_most_constrained};
use super::free_squares::FreeSquares;
use super::search::{Instance, SearchContext, SearchResult};
use super::{Attempt, Board, min_conflicts};

/// The feasibility check gets at least this many placements, whatever the step limit.
const MIN_CHECK_STEPS: u64 = 10_000;
/// A complete search gets about this many square tests to refute an infeasible board by itself.
const REFUTATION_SQUARES: u64 = 1 << 24;

/// Alternates min-conflicts with most-constrained-first search, doubling the allowance of both.
///
/// Local search is far faster where solutions are many, and only a complete search can end where
/// there is none. Restarts also cut off the complete search's rare, very long runs.
pub(super) fn search(instance: &Instance, context: &mut SearchContext) -> SearchResult {
    let missing = instance.columns.len();
    if missing > FreeSquares::MAX_MISSING {
        return min_conflicts::search(instance, context);
    }
    let (mut squares, mut allowance) = (None, 1_u64);
    loop {
        for _ in 0..allowance {
            if let Some(rows) = min_conflicts::run_descent(instance, context)? {
                return Ok(Some(rows));
            }
            context.restarts += 1;
        }
        let squares =
            squares.get_or_insert_with(|| FreeSquares::new(instance, &mut context.tested));
        squares.reset();
        let placements = allowance.saturating_mul(32 * missing as u64);
        if let Some(found) =
            branching::search_within(squares, placements, context, select_most_constrained)
        {
            return found;
        }
        context.restarts += 1;
        allowance = allowance.saturating_mul(2);
    }
}

/// Runs `method` on `board`, unless [`search`] proves that there is no solution. On such a board an
/// incomplete method would never end, and backtracking could take exponential time.
///
/// The check is not counted in the attempt. If the method `is_complete`, it still gets a short run
/// on an infeasible board, so that its counts are those of its own refutation where that is small.
pub(super) fn run_if_feasible(
    board: &Board,
    seed: Seed,
    budget: &Budget,
    is_complete: bool,
    method: &mut dyn FnMut(&Instance, &mut SearchContext) -> SearchResult,
) -> Attempt {
    let (instance, context) = (Instance::new(board), SearchContext::new(seed, budget));
    let step_limit = budget.step_limit().unwrap_or(u64::MAX);
    let check_budget = budget.start().nested().steps(step_limit.max(MIN_CHECK_STEPS));
    let is_infeasible = !instance.is_known_feasible()
        && search(&instance, &mut SearchContext::new(Seed(0), &check_budget)) == Ok(None);
    if !is_infeasible {
        return instance.run_search(board, context, |context| method(&instance, context));
    }
    let squares_per_step = (instance.columns.len() as u64).pow(2).max(instance.n as u64);
    let budget = budget.clone().steps(step_limit.min(REFUTATION_SQUARES / squares_per_step));
    instance.run_search(board, SearchContext::new(seed, &budget), |context| {
        Ok(if is_complete { method(&instance, context).unwrap_or(None) } else { None })
    })
}
