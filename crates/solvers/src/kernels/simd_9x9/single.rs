//! One position at a time, held in three vectors. Most puzzles need nothing else.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask32x16, u8x16, u8x64, u32x16};

use super::filter::Board;
use super::frame::{Frame, USED_LANES};
use super::word::{FIELD, any, at_least_two, build_array, exactly_one, parity};
use crate::Problem;
use crate::interface::solution_count::{CountRequest, SolutionCount};

/// With at most this many open cells the search tree is small, and the low-latency layout is faster
/// than sixteen lanes.
const MAX_OPEN_CELLS: u32 = 50;

/// After this many guesses the search moves to the sixteen-lane layout.
const MAX_GUESSES: u64 = 32;

/// The state in which [`try_search`] stopped.
pub(super) struct PartialSearch {
    pub(super) guesses: u64,
    /// The positions left to search, the next one last. Empty if the count is final.
    pub(super) pending: Vec<Frame>,
}

/// Propagates, and searches while the tree is small. Returns `None` unless `problem` is a classic
/// 9×9.
#[inline(never)]
pub(super) fn try_search(
    level: Level,
    problem: &Problem<'_>,
    request: CountRequest,
    guesses: Option<u64>,
    found: &mut SolutionCount,
) -> Option<PartialSearch> {
    let limit = guesses.map_or(MAX_GUESSES, |guesses| guesses.min(MAX_GUESSES));
    dispatch!(level, simd => Some(SinglePosition::new(simd, &Frame::from_problem_simd(simd, problem)?).search(request, limit, found)))
}

enum PropagationState {
    Solved,
    Conflict,
    Stalled,
}

/// The vectors of a [`Frame`].
#[derive(Clone, Copy)]
struct SinglePosition<S: Simd>([u32x16<S>; 3]);

impl<S: Simd> Board<S, u32x16<S>, 1> for SinglePosition<S> {
    #[inline(always)]
    fn get(&self, _: usize, row: usize, _: usize) -> u32x16<S> {
        self.0[row]
    }

    #[inline(always)]
    fn set(&mut self, _: usize, row: usize, _: usize, words: u32x16<S>) {
        self.0[row] = words;
    }

    #[inline(always)]
    fn expand_columns([words]: [u32x16<S>; 1]) -> [u32x16<S>; 3] {
        let next = [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15];
        let next = u8x64::block_splat(u8x16::simd_from(words.simd, next));
        let second = words.swizzle_dyn_within_blocks(next);
        [words, second, second.swizzle_dyn_within_blocks(next)]
    }

    #[inline(always)]
    fn expand_groups([words]: [u32x16<S>; 1]) -> [u32x16<S>; 3] {
        if const { S::u32s::LEN == 16 } {
            let [first, last] =
                build_array!(end < 2 => mask32x16::from_bitmask(words.simd, 0xf << (8 * end)));
            let across = words.rotate_elements_left::<8>();
            let second = last.select(across, words.rotate_elements_left::<4>());
            return [words, second, first.select(across, words.rotate_elements_left::<12>())];
        }
        // Where a vector is several registers, equal halves let the compiler work on only one.
        let (low, high) = words.split();
        let ((first, second), (third, _)) = (low.split(), high.split());
        let halves = [low, second.combine(third), third.combine(first)];
        build_array!(g < 3 => halves[g].combine(halves[g]))
    }
}

impl<S: Simd> SinglePosition<S> {
    #[inline(always)]
    fn new(simd: S, frame: &Frame) -> Self {
        Self(build_array!(r < 3 => u32x16::simd_from(simd, frame.0[r])))
    }

    #[inline(always)]
    fn to_frame(self) -> Frame {
        Frame(build_array!(r < 3 => self.0[r].to_array()))
    }

    #[inline(always)]
    fn search(
        mut self,
        request: CountRequest,
        limit: u64,
        found: &mut SolutionCount,
    ) -> PartialSearch {
        let simd = self.0[0].simd;
        let (mut guesses, mut pending) = (0, Vec::new());
        loop {
            match self.propagate() {
                (PropagationState::Stalled, placed) => {
                    let cheap = guesses < limit
                        && (guesses > 0 || 81 - count_placed(placed) <= MAX_OPEN_CELLS);
                    if guesses == 0 {
                        pending.reserve(16);
                    }
                    if cheap && let Some(other) = self.branch() {
                        guesses += 1;
                        pending.push(other.to_frame());
                        continue;
                    }
                    pending.push(self.to_frame());
                    break;
                }
                (PropagationState::Solved, _) => {
                    if found.needs_solution(request) {
                        found.first = Some(self.to_frame().to_solution(simd));
                    }
                    if found.increment_count(request) {
                        pending.clear();
                    }
                }
                (PropagationState::Conflict, _) => {}
            }
            match pending.pop() {
                Some(frame) => self = Self::new(simd, &frame),
                None => break,
            }
        }
        PartialSearch { guesses, pending }
    }

    /// Sweeps until no new digit is placed, and returns the placed digits.
    #[inline(always)]
    fn propagate(&mut self) -> (PropagationState, u32x16<S>) {
        let mut cell_masks = self.compute_cell_masks();
        let mut placed = self.zero();
        loop {
            let sweep = self.run_sweep(&cell_masks);
            cell_masks = self.compute_cell_masks();
            let newly_placed = sweep.placed[0] ^ placed;
            [placed] = sweep.placed;
            if is_nonzero(sweep.conflict | cell_masks.empty) {
                return (PropagationState::Conflict, placed);
            } else if !is_nonzero(cell_masks.open) {
                return (
                    if is_nonzero(self.find_gaps()) {
                        PropagationState::Conflict
                    } else {
                        PropagationState::Solved
                    },
                    placed,
                );
            } else if !is_nonzero(newly_placed)
                && !is_nonzero(self.find_unplaced_singles(&cell_masks, [placed]))
            {
                return (PropagationState::Stalled, placed);
            }
        }
    }

    /// Assigns one candidate of the first bivalue cell, and returns the position with the other.
    #[inline(always)]
    fn branch(&mut self) -> Option<Self> {
        let simd = self.0[0].simd;
        let pairs = build_array!(r < 3 => find_bivalue_cells(self.cells(r, 0)));
        let [a, b, c] = build_array!(r < 3 => pairs[r].simd_ne(0).to_bitmask() & 0b111);
        let position = (a | b << 4 | c << 8).trailing_zeros();
        if position >= 12 {
            return None;
        }
        let (row, column) = (position as usize / 4, position % 4);
        let lanes = mask32x16::from_bitmask(simd, 0x111 << column);
        let first_box = pairs[row] & (self.zero() - pairs[row]);
        let cell = first_box | first_box << 9 | first_box << 18;
        let both = lanes.select(self.0[row] & cell, self.zero());
        let candidate_lanes = both.simd_ne(0).to_bitmask();
        let first_lane =
            mask32x16::from_bitmask(simd, candidate_lanes & !candidate_lanes.wrapping_sub(1));
        let first = first_lane.select(both & (self.zero() - both), self.zero());

        let in_row = build_array!(r < 3 => if r == row { u32::MAX } else { 0 });
        let other = Self(build_array!(r < 3 => self.0[r] ^ (first & in_row[r])));
        self.0 = build_array!(r < 3 => self.0[r] ^ ((both ^ first) & in_row[r]));
        Some(other)
    }
}

/// The boxes whose cell has exactly two of the nine bits in these words.
#[inline(always)]
fn find_bivalue_cells<S: Simd>(cells: [u32x16<S>; 3]) -> u32x16<S> {
    let [ones, twos] = [parity(cells), at_least_two(cells)];
    let (ones, twos) = ([ones, ones >> 9, ones >> 18], [twos, twos >> 9, twos >> 18]);
    let one_two = (exactly_one(twos) & !at_least_two(ones)) | (at_least_two(ones) & !any(twos));
    one_two & !parity(ones) & FIELD
}

#[inline(always)]
fn count_placed<S: Simd>(placed: u32x16<S>) -> u32 {
    placed[0].count_ones() + placed[4].count_ones() + placed[8].count_ones()
}

#[inline(always)]
fn is_nonzero<S: Simd>(words: u32x16<S>) -> bool {
    words.simd_ne(0).to_bitmask() & USED_LANES != 0
}
