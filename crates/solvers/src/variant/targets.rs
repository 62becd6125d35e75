//! The candidates that no solution has had yet, for a search that only looks for new ones.

use super::board::Board;
use super::branching::{Brancher, Decision};
use super::cell_set::CellSet;
use super::mask::{Mask, lowest};

#[derive(Clone, Debug)]
pub(super) struct Targets(Board);

impl Targets {
    pub(super) fn new() -> Self {
        Self(Board([Mask::MAX; _]))
    }

    /// Removes the digits of `solution`, and says whether one of them was a target.
    pub(super) fn remove_solution(&mut self, solution: &Board) -> bool {
        let previous = self.0;
        self.0.0.iter_mut().zip(solution.0).for_each(|(targets, digit)| *targets &= !digit);
        self.0 != previous
    }

    /// Adapts `decision` to the targets on `board`, or returns `None` if it has none.
    pub(super) fn adapt(
        &self,
        decision: Decision,
        board: &Board,
        cells: CellSet,
        brancher: &Brancher,
    ) -> Option<Decision> {
        let (mut target_cells, mut has_placed_target) = (CellSet::EMPTY, false);
        cells.for_each(|cell| {
            has_placed_target |= board[cell] & !self.0[cell] == 0;
            if board[cell] & self.0[cell] != 0 {
                target_cells.insert(cell);
            }
        });
        // Until some cell holds only targets, a branch elsewhere could list many solutions with none.
        let cell = match has_placed_target {
            true if decision.digit & self.0[decision.cell] != 0
                || !target_cells.contains(decision.cell) =>
            {
                return Some(decision);
            }
            true => decision.cell,
            false if target_cells.is_empty() => return None,
            false => brancher.find_best_cell(board, target_cells).0,
        };
        let (digit, option_count) =
            (lowest(board[cell] & self.0[cell]), board[cell].count_ones() as u8);
        Some(Decision { cell, digit, option_count, house: None })
    }
}
