//! Sixteen positions, one in each lane, that are propagated together.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use sudoku_core::Grid;

use super::branch::select_branch_cells;
use super::filter::{Board, SweepResult};
use super::frame::Frame;
use super::word::{FIRST_BOX, build_array};

/// Fixed, whatever the width of the machine's vectors, so that results are the same everywhere.
pub(super) const LANE_COUNT: usize = 16;

/// Sweeps in a round.
const SWEEPS_PER_ROUND: usize = 2;

/// By `[group][row][column][lane]`.
type Words = [[[[u32; LANE_COUNT]; 3]; 3]; 3];

/// A set of lanes. As an iterator it yields them in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LaneSet(pub(super) u16);

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// The lanes that have stopped propagating after a round.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RoundResult {
    pub(super) solved: LaneSet,
    pub(super) conflicting: LaneSet,
    pub(super) stalled: LaneSet,
}

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Lanes {
    words: Words,
    /// For stalled lanes, the result of [`select_branch_cells`].
    best: [[u32; LANE_COUNT]; 3],
}

/// The lanes from `first` on that fill one native vector.
struct LaneWindow<'a, S> {
    simd: S,
    words: &'a mut Words,
    first: usize,
}

impl<S: Simd> Board<S, S::u32s, 3> for LaneWindow<'_, S> {
    #[inline(always)]
    fn get(&self, g: usize, r: usize, c: usize) -> S::u32s {
        S::u32s::from_slice(self.simd, &self.words[g][r][c][self.first..][..S::u32s::LEN])
    }

    #[inline(always)]
    fn set(&mut self, g: usize, r: usize, c: usize, words: S::u32s) {
        words.store_slice(&mut self.words[g][r][c][self.first..][..S::u32s::LEN]);
    }

    #[inline(always)]
    fn expand_columns(words: [S::u32s; 3]) -> [S::u32s; 3] {
        words
    }

    #[inline(always)]
    fn expand_groups(words: [S::u32s; 3]) -> [S::u32s; 3] {
        words
    }
}

impl Lanes {
    pub(super) const EMPTY: Self =
        Self { words: [[[[0; LANE_COUNT]; 3]; 3]; 3], best: [[0; LANE_COUNT]; 3] };

    /// Sweeps the `busy` lanes a fixed number of times, so that a lane's result never depends on
    /// the other lanes.
    #[inline(never)]
    pub(super) fn run_round(&mut self, level: Level, busy: LaneSet) -> RoundResult {
        dispatch!(level, simd => self.run_round_simd(simd, busy))
    }

    #[inline(always)]
    fn run_round_simd<S: Simd>(&mut self, simd: S, busy: LaneSet) -> RoundResult {
        let width = S::u32s::LEN;
        let mut round_result = RoundResult::default();
        for first in (0..LANE_COUNT).step_by(width) {
            let busy = u64::from(busy.0 >> first) & ((1 << width) - 1);
            if busy != 0 {
                let [solved, conflicting, stalled] = self.run_round_window(simd, first, busy);
                round_result.solved.0 |= (solved << first) as u16;
                round_result.conflicting.0 |= (conflicting << first) as u16;
                round_result.stalled.0 |= (stalled << first) as u16;
            }
        }
        round_result
    }

    /// Runs a round on the lanes of one native vector.
    #[inline(always)]
    fn run_round_window<S: Simd>(&mut self, simd: S, first: usize, busy: u64) -> [u64; 3] {
        let mut board = LaneWindow { simd, words: &mut self.words, first };
        let mut cell_masks = board.compute_cell_masks();
        let (mut earlier, mut last) =
            ([board.zero(); 3], SweepResult { placed: [board.zero(); 3], conflict: board.zero() });
        for _ in 0..SWEEPS_PER_ROUND {
            earlier = last.placed;
            last = board.run_sweep(&cell_masks);
            cell_masks = board.compute_cell_masks();
        }
        let SweepResult { placed, conflict } = last;

        let mut conflicting = busy & (conflict | cell_masks.empty).simd_ne(0).to_bitmask();
        let full = busy & !conflicting & cell_masks.open.simd_eq(0).to_bitmask();
        if full != 0 {
            conflicting |= full & board.find_gaps().simd_ne(0).to_bitmask();
        }
        let mut progress = board.find_unplaced_singles(&cell_masks, placed);
        for g in 0..3 {
            progress |= placed[g] ^ earlier[g];
        }
        let stalled = busy & !conflicting & !full & progress.simd_eq(0).to_bitmask();
        if stalled != 0 {
            for (best, cells) in self.best.iter_mut().zip(select_branch_cells(&board)) {
                cells.store_slice(&mut best[first..][..S::u32s::LEN]);
            }
        }
        [full & !conflicting, conflicting, stalled]
    }

    #[inline(always)]
    pub(super) fn load_frame(&mut self, lane: usize, frame: &Frame) {
        for (g, group) in self.words.iter_mut().enumerate() {
            for (row, words) in group.iter_mut().zip(&frame.0) {
                for (c, column) in row.iter_mut().enumerate() {
                    column[lane % LANE_COUNT] = words[4 * g + c];
                }
            }
        }
    }

    #[inline(always)]
    fn save_frame(&self, lane: usize, frame: &mut Frame) {
        for (g, group) in self.words.iter().enumerate() {
            for (row, words) in group.iter().zip(&mut frame.0) {
                for (c, column) in row.iter().enumerate() {
                    words[4 * g + c] = column[lane % LANE_COUNT];
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn to_frame(&self, lane: usize) -> Frame {
        let mut frame = Frame::EMPTY;
        self.save_frame(lane, &mut frame);
        frame
    }

    /// The grid in a solved lane.
    #[inline(never)]
    pub(super) fn decode_solution(&self, level: Level, lane: usize) -> Grid {
        dispatch!(level, simd => self.to_frame(lane).to_solution(simd))
    }

    /// Guesses one candidate of a stalled lane's best cell, and pushes the position without it.
    #[inline(always)]
    pub(super) fn branch(&mut self, lane: usize, stack: &mut Vec<Frame>) {
        let lane = lane % LANE_COUNT;
        let (r, position) = find_first_bit(build_array!(r < 3 => self.best[r][lane]));
        let (c, cell) = (position as usize / 9 % 3, FIRST_BOX << (position % 9));
        let (group, digit) =
            find_first_bit(build_array!(g < 3 => self.words[g][r][c][lane] & cell));

        stack.push(Frame::EMPTY);
        let rest = stack.last_mut().expect("just pushed");
        self.save_frame(lane, rest);
        rest.0[r][4 * group + c] &= !(1 << digit);
        for words in &mut self.words {
            words[r][c][lane] &= !cell;
        }
        self.words[group][r][c][lane] |= 1 << digit;
    }
}

/// The first word that is not zero and its lowest bit, found without a branch to mispredict.
#[inline(always)]
fn find_first_bit([a, b, c]: [u32; 3]) -> (usize, u32) {
    let bit = (u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64).trailing_zeros();
    ((bit as usize / 32).min(2), bit % 32)
}
