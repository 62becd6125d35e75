//! Hidden singles and locked candidates in every house: a region that holds each digit once.
//!
//! A matrix mirrors the board with one house in each lane, so that counting the positions of all
//! digits in 16 houses takes a few vector operations for each position:
//!
//! ```text
//!              house 0   house 1   …   house 63
//! position 0   r1c1      r2c1
//! position 1   r1c2      r2c2
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::board::{Board, Failure, LANES, union_lanes, where_zero};
use super::cell_set::{CellIndex, CellSet, MAX_CELLS};
use super::layout::Layout;
use super::mask::{Bits, Mask, is_single, split_digits};

pub(super) const MAX_HOUSES: usize = 64;
const MAX_HOUSES_PER_CELL: usize = 8;

/// The entry to which the unused slots of a cell point, past the last position.
const SPARE_SLOT: u16 = (16 * MAX_HOUSES) as u16;

/// For each house, the digits whose last three positions, and whose last two, have been used.
pub(super) type LockedDigits = [[Mask; MAX_HOUSES]; 2];

#[derive(Clone, Debug)]
pub(super) struct Houses {
    side: usize,
    pub(super) sets: Vec<CellSet>,
    cells: Vec<[CellIndex; 16]>,
    /// For each cell, its entries in `matrix`.
    slots: Box<[[u16; MAX_HOUSES_PER_CELL]; MAX_CELLS]>,
    slot_count: usize,
    /// Twice the size in use, so that a masked slot needs no bounds check.
    matrix: Box<[Mask; 32 * MAX_HOUSES]>,
    /// The board that `matrix` mirrors.
    mirrored: Board,
}

impl Houses {
    pub(super) fn new(side: usize) -> Self {
        Self {
            side,
            sets: Vec::with_capacity(4 * side),
            cells: Vec::with_capacity(4 * side),
            slots: Box::new([[SPARE_SLOT; MAX_HOUSES_PER_CELL]; MAX_CELLS]),
            slot_count: 0,
            matrix: Box::new([0; 32 * MAX_HOUSES]),
            mirrored: Board([0; MAX_CELLS]),
        }
    }

    /// Adds a house, and returns false if there is no room for it.
    pub(super) fn add(&mut self, cells: &[CellIndex]) -> bool {
        let (house, set) = (self.sets.len(), CellSet::from_cells(cells));
        let is_full = |&cell: &CellIndex| {
            self.slots[usize::from(cell)][MAX_HOUSES_PER_CELL - 1] != SPARE_SLOT
        };
        if house == MAX_HOUSES || cells.iter().any(is_full) {
            return false;
        }
        let mut padded = [0; 16];
        for (position, &cell) in cells.iter().enumerate() {
            let slots = &mut self.slots[usize::from(cell)];
            let used = slots.iter().take_while(|&&slot| slot != SPARE_SLOT).count();
            slots[used] = (position * MAX_HOUSES + house) as u16;
            self.slot_count = self.slot_count.max(used + 1);
            self.matrix[position * MAX_HOUSES + house] = self.mirrored[cell];
            padded[position] = cell;
        }
        self.sets.push(set);
        self.cells.push(padded);
        true
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, position: usize, group: usize) -> u16x16<S> {
        u16x16::load_array_ref(
            simd,
            &self.matrix.as_chunks().0[position % 16 * (MAX_HOUSES / LANES) + group % 4],
        )
    }

    fn describe_failure(&self, house: usize, digits: Mask) -> Failure {
        Failure { cells: self.sets[house], house_digits: (house, digits) }
    }

    /// The lanes of `group` that have a house.
    #[inline(always)]
    fn used_lanes(&self, group: usize) -> u64 {
        (1 << (self.sets.len() - group * LANES).min(LANES)) - 1
    }

    /// Places every hidden single, and says whether there was one. Naked singles must have been
    /// propagated.
    ///
    /// # Errors
    /// A house in which some digit has no position.
    #[inline(always)]
    pub(super) fn place_hidden_singles<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        board: &mut Board,
    ) -> Result<bool, Failure> {
        let changed = self.mirrored.synchronize(simd, layout.vector_count, board);
        changed.for_each(
            #[inline(always)]
            |cell| {
                let slots = &self.slots[usize::from(cell)];
                let mut store =
                    |slot: &u16| self.matrix[usize::from(*slot) % (32 * MAX_HOUSES)] = board[cell];
                slots[..3].iter().for_each(&mut store);
                if self.slot_count > 3 {
                    slots[3..].iter().for_each(store);
                }
            },
        );
        let (zero, mut is_pruned) = (u16x16::splat(simd, 0), false);
        for group in 0..self.sets.len().div_ceil(LANES) {
            let (mut once, mut twice) = (zero, zero);
            for position in 0..self.side {
                let masks = self.load(simd, position, group);
                // A placed digit counts twice, so that it is not found again.
                twice |= masks & (once | where_zero(masks & (masks - 1)));
                once |= masks;
            }
            let incomplete = once.simd_ne(layout.all_digits).to_bitmask() & self.used_lanes(group);
            if incomplete != 0 {
                let lane = incomplete.trailing_zeros() as usize % LANES;
                return Err(
                    self.describe_failure(group * LANES + lane, layout.all_digits & !once[lane])
                );
            }
            let hidden = once & !twice;
            for lane in Bits(hidden.simd_ne(0).to_bitmask()) {
                let (house, digits, mut excess) =
                    (group * LANES + lane, hidden[lane % LANES], false);
                for &cell in &self.cells[house][..self.side] {
                    let single = board[cell] & digits;
                    excess |= !is_single(single);
                    board[cell] = if single != 0 { single } else { board[cell] };
                }
                if excess {
                    return Err(self.describe_failure(house, digits));
                }
                is_pruned = true;
            }
        }
        Ok(is_pruned)
    }

    /// For each digit that has newly come down to three or two positions in a house, removes it
    /// from the cells that see all of them. The board must not have changed since the last call
    /// of [`place_hidden_singles`](Self::place_hidden_singles).
    #[inline(always)]
    pub(super) fn eliminate_locked<S: Simd>(
        &self,
        simd: S,
        layout: &Layout,
        board: &mut Board,
        locked: &mut LockedDigits,
    ) -> bool {
        let zero = u16x16::splat(simd, 0);
        let (mut houses_by_digit, mut digits) = ([0u64; 16], 0);
        for group in 0..self.sets.len().div_ceil(LANES) {
            // `more_than[n]` is the set of digits with more than `n` positions.
            let mut more_than = [zero; 4];
            for position in 0..self.side {
                let masks = self.load(simd, position, group);
                for count in (1..4).rev() {
                    more_than[count] |= more_than[count - 1] & masks;
                }
                more_than[0] |= masks;
            }
            let mut fresh = zero;
            for (used, more) in locked.iter_mut().zip([more_than[3], more_than[2]]) {
                let used = &mut used.as_chunks_mut().0[group % 4];
                fresh |= more_than[1] & !more & !u16x16::load_array_ref(simd, used);
                (!more).store_array(used);
            }
            digits |= union_lanes(fresh);
            for (index, houses) in houses_by_digit[..self.side].iter_mut().enumerate() {
                *houses |= (fresh & (1 << index)).simd_ne(0).to_bitmask() << (group * LANES);
            }
        }
        let mut is_pruned = false;
        for digit in split_digits(digits) {
            let positions = board.find_positions(simd, layout.vector_count, digit);
            let mut seen = CellSet::EMPTY;
            for house in Bits(houses_by_digit[digit.trailing_zeros() as usize % 16]) {
                let [first, second, last] =
                    (positions & self.sets[house]).first_second_last(layout.vector_count);
                seen |= *layout.peers(first) & *layout.peers(second) & *layout.peers(last);
            }
            if !(seen & positions).is_empty() {
                is_pruned |= board.eliminate(simd, layout.vector_count, &seen, digit);
            }
        }
        is_pruned
    }
}
