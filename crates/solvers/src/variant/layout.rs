//! Which cells must differ.

use fearless_simd::Simd;

use super::board::{Board, LANES, MIN_VECTORS};
use super::cell_set::{CellIndex, CellSet, MAX_CELLS};
use super::mask::{Mask, split_digits, up_to};

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) side: usize,
    pub(super) all_digits: Mask,
    pub(super) all_cells: CellSet,
    pub(super) vector_count: usize,
    /// For each cell, the other cells that cannot hold the same digit.
    peers: Box<[CellSet; MAX_CELLS]>,
}

impl Layout {
    pub(super) fn new(side: usize) -> Self {
        let mut all_cells = CellSet::EMPTY;
        (0..side * side).for_each(|cell| all_cells.insert(cell as CellIndex));
        Self {
            side,
            all_digits: up_to(side),
            all_cells,
            vector_count: (side * side).div_ceil(LANES).max(MIN_VECTORS),
            peers: Box::new([CellSet::EMPTY; MAX_CELLS]),
        }
    }

    #[inline(always)]
    pub(super) fn peers(&self, cell: CellIndex) -> &CellSet {
        &self.peers[usize::from(cell)]
    }

    /// Records that the distinct `cells` all differ.
    pub(super) fn add_clique(&mut self, cells: &[CellIndex]) {
        let set = CellSet::from_cells(cells);
        for &cell in cells {
            self.peers[usize::from(cell)] |= set;
            self.peers[usize::from(cell)].remove(cell);
        }
    }

    /// Gives each of two cells with equal digits the peers of the other.
    pub(super) fn share_peers(&mut self, first: CellIndex, second: CellIndex) {
        for (source, target) in [(first, second), (second, first)] {
            let added = *self.peers(source) - *self.peers(target);
            added.iter().for_each(|peer| self.add_clique(&[peer, target]));
        }
    }

    pub(super) fn is_clique(&self, cells: CellSet) -> bool {
        let mut common = cells;
        cells.for_each(|cell| common = common & (*self.peers(cell) | CellSet::from_cells(&[cell])));
        common == cells
    }

    /// Splits `cells` greedily into few groups, in each of which all cells differ.
    pub(super) fn partition(&self, mut cells: CellSet, mut visit: impl FnMut(CellSet)) {
        while !cells.is_empty() {
            if self.is_clique(cells) {
                return visit(cells);
            }
            let (mut group, mut extensions) = (CellSet::EMPTY, cells);
            while !extensions.is_empty() {
                // The first cell that rules out the fewest others.
                let mut best = usize::MAX;
                extensions.for_each(|cell| {
                    best = best.min((extensions - *self.peers(cell)).len() << 8 | usize::from(cell))
                });
                let cell = best as CellIndex;
                group.insert(cell);
                extensions = extensions & *self.peers(cell);
            }
            cells = cells - group;
            visit(group);
        }
    }

    /// Each of `digits` occurs in `cells`, so removes it from every cell that sees all of its
    /// positions there.
    #[inline(always)]
    pub(super) fn eliminate_seen<S: Simd>(
        &self,
        simd: S,
        board: &mut Board,
        cells: &[CellIndex],
        digits: Mask,
    ) -> bool {
        let mut is_pruned = false;
        for digit in split_digits(digits) {
            let mut seen = CellSet::FULL;
            for &cell in cells {
                let absent = u64::from(board[cell] & digit == 0).wrapping_neg();
                seen = seen & (*self.peers(cell) | CellSet([absent; 4]));
            }
            is_pruned |= board.eliminate(simd, self.vector_count, &seen, digit);
        }
        is_pruned
    }
}
