//! Depth-first search over the filter.

use experiment_kit::{Meter, Stop};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x16, u16x16};
use sudoku_core::{Candidates, DigitSet, Grid, Shape};

use super::filter::{self, Cells, Geometry, Rows};
use crate::interface::problem::ClassicProblem;
use crate::propagation::bit_set::BitSet;

/// The weight that one conflict distributes over the cells assigned on the way to it.
const CONFLICT_WEIGHT: u16 = 2048;
/// Weights lose a quarter after this many conflicts.
const DECAY_PERIOD: u32 = 64;
/// Hard puzzles need fewer nested guesses than this. A deeper tree is that of a sparse board, where
/// many conflicts mean an inconsistency that the filter cannot detect.
const SPARSE_DEPTH: usize = 32;
const SPARSE_CONFLICT_LIMIT: u32 = 128;

/// Why the search returned.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum TreeEvent {
    Solution(Grid),
    /// The search thrashes on this subproblem, and has removed it from its tree.
    Thrashing(Candidates),
    Exhausted,
    Paused,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Frame {
    rows: Rows,
    open: Cells,
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    level: Level,
    shape: Shape,
    current: Frame,
    /// The other branch of each guess.
    pending: Vec<Frame>,
    /// How many of the guesses have a solution beneath them.
    committed_depth: usize,
    /// How often each cell was recently assigned just before a conflict.
    weights: [[u16; 16]; 16],
    /// Since the last solution.
    conflict_count: u32,
    conflict_limit: u32,
    exhausted: bool,
}

impl Tree {
    /// The side must be at most 16. `conflict_limit` consecutive conflicts count as thrashing.
    #[inline(never)]
    pub(super) fn new(level: Level, problem: ClassicProblem<'_>, conflict_limit: u32) -> Self {
        Self {
            level,
            shape: problem.shape(),
            current: Frame {
                rows: dispatch!(level, simd => load_rows(simd, problem)),
                open: [0; 16],
            },
            pending: Vec::new(),
            committed_depth: 0,
            weights: [[0; 16]; 16],
            conflict_count: 0,
            conflict_limit,
            exhausted: false,
        }
    }

    /// Searches at most `nodes` nodes.
    #[inline(never)]
    pub(super) fn advance(&mut self, nodes: u64, meter: &mut Meter) -> Result<TreeEvent, Stop> {
        dispatch!(self.level, simd => self.search_nodes(simd, nodes, meter))
    }

    #[inline(always)]
    fn search_nodes<S: Simd>(
        &mut self,
        simd: S,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<TreeEvent, Stop> {
        let is_16x16 = (self.shape.box_rows(), self.shape.box_columns()) == (4, 4);
        let geometry = Geometry::new(self.shape);
        for _ in 0..nodes {
            if self.exhausted {
                break;
            }
            meter.spend(1)?;
            let Frame { rows, open } = &mut self.current;
            let was_open = u16x16::load_array(simd, *open);
            // At 16×16 the masks are constants and the loops unroll.
            let is_consistent = if is_16x16 {
                filter::propagate(simd, &Geometry::SIXTEEN, rows, open)
            } else {
                filter::propagate(simd, &geometry, rows, open)
            };
            if !is_consistent {
                let solved = was_open & !u16x16::load_array(simd, *open);
                self.bump_weights(simd, solved);
                if self.is_thrashing() {
                    return Ok(TreeEvent::Thrashing(self.extract_subproblem()));
                }
                self.backtrack();
            } else if *open == [0; 16] {
                return Ok(TreeEvent::Solution(self.take_solution()));
            } else {
                self.branch(simd);
            }
        }
        Ok(if self.exhausted { TreeEvent::Exhausted } else { TreeEvent::Paused })
    }

    /// Branches on the branching cell of greatest weight, preferring a digit with two cells in the
    /// row.
    #[inline(always)]
    fn branch<S: Simd>(&mut self, simd: S) {
        let Frame { rows, open } = &self.current;
        let branching_cells = filter::find_branching_cells(simd, rows, open);
        // A score is the weight, with its low four bits naming the row. Zero is no candidate.
        let mut best = u16x16::splat(simd, 0);
        for (row, (&cells, &weights)) in branching_cells.iter().zip(&self.weights).enumerate() {
            let score = u16x16::load_array(simd, weights).saturating_add(16) & !15 | row as u16;
            best = mask16x16::from_bitmask(simd, cells.into()).select(score.max(best), best);
        }
        let top = best.reduce_max();
        let (row, column) = (usize::from(top & 15), best.simd_eq(top).to_bitmask().first());
        let (x, bit) = (u16x16::load_array(simd, rows[row]), 1 << column);
        let candidate_lanes = (x & bit).simd_eq(bit).to_bitmask();
        let paired = (filter::keep_if_pair(x) & bit).simd_eq(bit).to_bitmask();
        let digit = if paired == 0 { candidate_lanes } else { paired }.first();

        self.pending.push(self.current);
        let depth = self.pending.len();
        self.pending[depth - 1].rows[row][digit] &= !bit;
        self.current.rows[row][digit] = bit;
    }

    #[inline(always)]
    fn bump_weights<S: Simd>(&mut self, simd: S, cells: u16x16<S>) {
        self.conflict_count += 1;
        let increment = CONFLICT_WEIGHT / (cells.count_ones().reduce_sum() + 1);
        for (weights, cells) in self.weights.iter_mut().zip(cells.to_array()) {
            let old = u16x16::load_array(simd, *weights);
            let is_bumped = mask16x16::from_bitmask(simd, cells.into());
            let new = is_bumped.select(old.saturating_add(increment), old);
            let decays = self.conflict_count.is_multiple_of(DECAY_PERIOD);
            *weights = if decays { new - (new >> 2) } else { new }.to_array();
        }
    }

    #[inline]
    fn is_thrashing(&self) -> bool {
        let depth = self.pending.len() - self.committed_depth;
        depth > 0 && self.conflict_count >= self.conflict_limit
            || depth >= SPARSE_DEPTH && self.conflict_count >= SPARSE_CONFLICT_LIMIT
    }

    #[inline(always)]
    fn backtrack(&mut self) {
        match self.pending.pop() {
            Some(frame) => self.current = frame,
            None => self.exhausted = true,
        }
        self.committed_depth = self.committed_depth.min(self.pending.len());
    }

    fn take_solution(&mut self) -> Grid {
        let side = self.shape.side();
        let mut values = [0; 256];
        for (row, digits) in self.current.rows[..side].iter().enumerate() {
            for (digit, column) in (1..).zip(&digits[..side]) {
                values[row * side + column.trailing_zeros() as usize] = digit;
            }
        }
        (self.committed_depth, self.conflict_count) = (self.pending.len(), 0);
        self.backtrack();
        Grid::from_values(self.shape, &values[..side * side]).expect("digits up to the side")
    }

    /// Removes the pending branches below `committed_depth`, and returns their union.
    #[cold]
    fn extract_subproblem(&mut self) -> Candidates {
        let side = self.shape.side();
        let mut sets = vec![DigitSet::EMPTY; side * side];
        for frame in self.pending.drain(self.committed_depth..) {
            for (index, &columns) in frame.rows.as_flattened().iter().enumerate() {
                for column in u32::from(columns).members() {
                    sets[index / 16 * side + column] |= DigitSet::from_bits(1 << (index % 16));
                }
            }
        }
        self.conflict_count = 0;
        self.backtrack();
        Candidates::from_sets(self.shape, sets).expect("digits up to the side")
    }
}

/// Converts `problem` to the filter's layout. Clues are not yet removed from their peers.
#[inline(always)]
pub(super) fn load_rows<S: Simd>(simd: S, problem: ClassicProblem<'_>) -> Rows {
    let side = problem.shape().side();
    let all = problem.shape().digits().bits() as u64;
    let mut rows = [[0; 16]; 16];
    for (row, lanes) in rows[..side].iter_mut().enumerate() {
        let mut x = u16x16::splat(simd, 0);
        for column in 0..side {
            let digits = match problem {
                ClassicProblem::Candidates(marks) => {
                    marks.sets()[row * side + column].bits() as u64
                }
                ClassicProblem::Variant(variant) => {
                    variant.candidate_masks()[row * side + column].into()
                }
                ClassicProblem::Grid(grid) | ClassicProblem::Excluding(grid, ..) => {
                    let value = grid.values()[row * side + column];
                    std::hint::select_unpredictable(value == 0, all, 1 << value >> 1)
                }
            };
            x = mask16x16::from_bitmask(simd, digits).select(x | (1 << column), x);
        }
        *lanes = x.to_array();
    }
    if let ClassicProblem::Excluding(grid, cell, digit) = problem
        && grid.shape().contains(cell)
        && digit.index() < side
    {
        rows[cell.row()][digit.index()] &= !(1 << cell.column());
    }
    rows
}
