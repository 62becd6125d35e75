//! Removing candidates that are in no solution, without guessing.

pub(crate) mod bit_set;
mod board;
mod matching;
#[cfg(test)]
mod tests;

use sudoku_core::{Candidates, Unit};

pub(crate) use board::Board;

use crate::propagation::bit_set::BitSet;

/// Which deductions [`propagate`] makes. Each strength includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Strength {
    /// Naked and hidden singles.
    Singles,
    /// Pointing and claiming, where a box meets a row or a column.
    LockedCandidates,
    /// Régin's all-different filter: a candidate stays only if its row, its column and its box can
    /// each be filled with it in place. This finds naked and hidden subsets of every size.
    #[default]
    Matching,
}

/// Proof that there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no way to fill {unit}")]
#[non_exhaustive]
pub struct Contradiction {
    /// The first unit that was found impossible to fill. The wrong clue may be elsewhere.
    pub unit: Unit,
}

/// Removes candidates until the deductions of `strength` find no more. Every solution is kept, and
/// the result does not depend on the order of the deductions.
///
/// ```
/// use solvers::{Strength, propagate};
/// use sudoku_core::{Candidates, Grid, Shape};
///
/// let clues = [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
/// let mut candidates = Candidates::from_grid(&Grid::from_values(Shape::from_side(4)?, &clues)?);
/// propagate(&mut candidates, Strength::Singles)?;
/// assert!(candidates.to_grid().is_full());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Contradiction`] if the deductions prove that `candidates` has no solution. It is then
/// unchanged.
pub fn propagate(candidates: &mut Candidates, strength: Strength) -> Result<(), Contradiction> {
    match candidates.shape().side() {
        ..=32 => propagate_with_width::<u32>(candidates, strength),
        33..=64 => propagate_with_width::<u64>(candidates, strength),
        _ => propagate_with_width::<u128>(candidates, strength),
    }
}

fn propagate_with_width<W: BitSet>(
    candidates: &mut Candidates,
    strength: Strength,
) -> Result<(), Contradiction> {
    let mut board = Board::<W>::new(candidates);
    board.propagate(strength).map_err(|unit| Contradiction { unit: board.unit(unit) })?;
    *candidates = board.to_candidates();
    Ok(())
}
