//! The solver for variant rules: bit-mask propagation inside a depth-first search.
//!
//! | Step | Modules |
//! |---|---|
//! | Named constraints become primitives, and those a model | `compile`, `model`, `layout` |
//! | Deductions run to a fixed point | `propagation`, `schedule`, `houses`, `arcs`, `propagators` |
//! | The search branches, restarts and alternates two traversals | `search`, `traversal`, `branching` |
//! | A longer search adds constraints that follow from the others | `implied`, `combined`, `balance` |
//! | The setter's tools | `targets`, `conflict_set` |

mod arcs;
mod balance;
mod board;
mod branching;
mod cell_set;
mod combined;
mod compile;
mod conflict_set;
mod houses;
mod implied;
mod layout;
mod mask;
mod model;
mod propagation;
mod propagators;
mod schedule;
mod search;
mod targets;
#[cfg(test)]
mod tests;
mod traversal;

use experiment_kit::Meter;
use fearless_simd::Level;
use sudoku_core::{Candidates, Constraint, DigitSet, Grid, Rules, Variant};

use crate::interface::solution_count::{CountRequest, SolutionCount};
use crate::{Capability, GaveUp};
use board::Board;
pub use conflict_set::ConflictSet;
pub(crate) use conflict_set::find_conflict_set;
use model::Model;
use search::{STAGE_STARTS, Search};

/// A search for the boards within `masks` that satisfy `constraints`, which are some of those of
/// `rules`.
fn create_search<'a>(
    rules: &'a Rules,
    constraints: &mut dyn Iterator<Item = &'a Constraint>,
    masks: &[u16],
) -> Result<Search, GaveUp> {
    let mut root = Board::new(masks);
    let model = Model::new(rules, constraints, &mut root)
        .map_err(|_| GaveUp::Unsupported(Capability::VariantRules))?;
    Ok(Search::new(Level::new(), model, root, STAGE_STARTS))
}

fn create_full_search(variant: &Variant) -> Result<Search, GaveUp> {
    let rules = variant.rules();
    create_search(rules, &mut rules.constraints().iter(), variant.candidate_masks())
}

/// The grid of a solved `board`, once the plain checker has accepted it.
fn decode_solution(variant: &Variant, board: &Board) -> Result<Grid, GaveUp> {
    let shape = variant.rules().shape();
    let values = board.0.map(|mask| mask::min_digit(mask) as u8);
    let grid =
        Grid::from_values(shape, &values[..shape.cell_count()]).map_err(|error| error.to_string());
    grid.and_then(|grid| {
        variant.check_solution(&grid).map(|()| grid).map_err(|error| error.to_string())
    })
    .map_err(|error| GaveUp::Failed(format!("the checker rejected a solution: {error}").into()))
}

pub(crate) fn count_solutions(
    variant: &Variant,
    request: CountRequest,
    meter: &mut Meter,
) -> Result<SolutionCount, GaveUp> {
    let (mut search, mut found) = (create_full_search(variant)?, SolutionCount::ZERO);
    while found.count < request.limit
        && let Some(board) = search.next_solution(meter)?
    {
        if request.keep_first && found.count == 0 {
            found.first = Some(decode_solution(variant, &board)?);
        }
        found.count += 1;
    }
    Ok(found)
}

/// The candidates that occur in some solution, or `None` if there is no solution.
pub(crate) fn find_solution_candidates(
    variant: &Variant,
    meter: &mut Meter,
) -> Result<Option<Candidates>, GaveUp> {
    let (mut search, mut sets) = (create_full_search(variant)?, Vec::new());
    search.skip_known_candidates();
    while let Some(board) = search.next_solution(meter)? {
        sets.resize(decode_solution(variant, &board)?.values().len(), DigitSet::EMPTY);
        sets.iter_mut()
            .zip(board.0)
            .for_each(|(set, digit)| *set |= DigitSet::from_bits(digit.into()));
    }
    // Without a solution there are no sets, which is the only way for this to fail.
    Ok(Candidates::from_sets(variant.rules().shape(), sets).ok())
}

/// The solutions of a variant, each once.
#[derive(Debug)]
pub(crate) struct Enumerator {
    variant: Variant,
    search: Search,
}

impl Enumerator {
    pub(crate) fn new(variant: &Variant) -> Result<Self, GaveUp> {
        Ok(Self { variant: variant.clone(), search: create_full_search(variant)? })
    }

    pub(crate) fn next_solution(&mut self, meter: &mut Meter) -> Result<Option<Grid>, GaveUp> {
        self.search
            .next_solution(meter)?
            .map(|board| decode_solution(&self.variant, &board))
            .transpose()
    }
}
