//! Propagation, written once for both layouts.
//!
//! ```text
//! sweep:
//!     in a box where the digit is some cell's last candidate, remove it from the other cells
//!     keep a row segment only if the digit can take it and one segment in each other box of the band
//!     keep a column segment likewise in its stack
//!     a digit with one cell left in a box is placed: remove the cell's other candidates
//! ```
//!
//! The two segment filters give hidden singles in rows and columns, and all locked candidates.

use fearless_simd::prelude::*;

use super::word::{
    ALL, Axis, BANDS, STACKS, Words, any, at_least_two, build_array, exactly_one,
    spread_to_other_digits,
};

/// Masks derived from the number of candidates in each cell.
pub(super) struct CellMasks<V, const N: usize> {
    /// By `[row][column]`: where a candidate would share its cell with another.
    shared: [[V; N]; 3],
    /// Not zero if some cell has no candidate.
    pub(super) empty: V,
    /// Not zero if some cell has several.
    pub(super) open: V,
}

/// The deductions of one sweep.
pub(super) struct SweepResult<V, const N: usize> {
    /// By group: the boxes in which each digit has exactly one cell.
    pub(super) placed: [V; N],
    /// Not zero if a digit has no cell in some box, or is the last candidate of two.
    pub(super) conflict: V,
}

/// The words of one group of digits, by `[row][column]`.
type Group<V, const N: usize> = [[V; N]; 3];

/// Vectors of words for `N` groups, 3 rows and `N` columns. With `N` = 3 a vector holds one word
/// of many puzzles. With `N` = 1 it holds one puzzle, whose groups and columns lie in the lanes.
pub(super) trait Board<S: Simd, V: Words<S>, const N: usize> {
    fn get(&self, group: usize, row: usize, column: usize) -> V;
    fn set(&mut self, group: usize, row: usize, column: usize, words: V);
    /// The `N` columns as three, so that the two entries after each, wrapping round, are the
    /// other columns of the box.
    fn expand_columns(words: [V; N]) -> [V; 3];
    /// The `N` groups as three, in any order.
    fn expand_groups(words: [V; N]) -> [V; 3];

    #[inline(always)]
    fn zero(&self) -> V {
        V::splat(self.get(0, 0, 0).token(), 0)
    }

    #[inline(always)]
    fn group(&self, g: usize) -> Group<V, N> {
        build_array!(r < 3 => build_array!(c < N => self.get(g, r, c)))
    }

    /// The three words that hold the candidates at one position of the boxes.
    #[inline(always)]
    fn cells(&self, r: usize, c: usize) -> [V; 3] {
        Self::expand_groups(build_array!(g < N => self.get(g, r, c)))
    }

    #[inline(always)]
    fn compute_cell_masks(&self) -> CellMasks<V, N> {
        let zero = self.zero();
        let (mut shared, mut filled, mut open) = ([[zero; N]; 3], !zero, zero);
        for (r, row) in shared.iter_mut().enumerate() {
            for (c, shared) in row.iter_mut().enumerate() {
                let cells = self.cells(r, c);
                let held = any(cells);
                let others = spread_to_other_digits(held);
                *shared = at_least_two(cells) | others;
                filled &= held | others;
                open |= held & *shared;
            }
        }
        CellMasks { shared, empty: !filled & ALL, open }
    }

    #[inline(always)]
    fn run_sweep(&mut self, cell_masks: &CellMasks<V, N>) -> SweepResult<V, N> {
        let mut sweep = SweepResult { placed: [self.zero(); N], conflict: self.zero() };
        for g in 0..N {
            let mut group = self.group(g);
            let forced = Self::find_naked_singles(&group, cell_masks);
            group = build_array!(r < 3 => build_array!(c < N => group[r][c] & !(cell_masks.shared[r][c] & forced)));
            group = Self::filter_segments(group);
            for (r, row) in group.into_iter().enumerate() {
                for (c, words) in row.into_iter().enumerate() {
                    self.set(g, r, c, words);
                }
            }
            let rows = Self::compute_row_segments(&group);
            sweep.placed[g] =
                exactly_one(rows) & exactly_one(Self::compute_column_segments(&group));
            sweep.conflict |= (!any(rows) & ALL) | (forced & !sweep.placed[g]);
        }
        self.clear_placed_cells(sweep.placed);
        sweep
    }

    /// The boxes in which each digit of a group is some cell's last candidate.
    #[inline(always)]
    fn find_naked_singles(group: &Group<V, N>, cell_masks: &CellMasks<V, N>) -> V {
        let alone =
            build_array!(r < 3 => build_array!(c < N => group[r][c] & !cell_masks.shared[r][c]));
        any(Self::compute_column_segments(&alone))
    }

    /// For each row of a box, the boxes in which that segment can hold each digit.
    #[inline(always)]
    fn compute_row_segments(group: &Group<V, N>) -> [V; 3] {
        build_array!(r < 3 => any(Self::expand_columns(group[r])))
    }

    #[inline(always)]
    fn compute_column_segments(group: &Group<V, N>) -> [V; 3] {
        Self::expand_columns(build_array!(c < N => group[0][c] | group[1][c] | group[2][c]))
    }

    #[inline(always)]
    fn filter_segments(group: Group<V, N>) -> Group<V, N> {
        let (rows, columns) =
            (Self::compute_row_segments(&group), Self::compute_column_segments(&group));
        let rows = build_array!(r < 3 => find_completable_boxes(rows, r, STACKS));
        let columns = build_array!(c < N => find_completable_boxes(columns, c, BANDS));
        build_array!(r < 3 => build_array!(c < N => group[r][c] & rows[r] & columns[c]))
    }

    /// Two digits placed in one cell may both stay. The cell is then open, and a guess there fails.
    #[inline(always)]
    fn clear_placed_cells(&mut self, placed: [V; N]) {
        for r in 0..3 {
            for c in 0..N {
                let here =
                    any(Self::expand_groups(build_array!(g < N => self.get(g, r, c) & placed[g])));
                let taken = here | spread_to_other_digits(here);
                for (g, &placed) in placed.iter().enumerate() {
                    self.set(g, r, c, self.get(g, r, c) & (placed | !taken));
                }
            }
        }
    }

    /// Not zero if a naked single remains for the next sweep.
    #[inline(always)]
    fn find_unplaced_singles(&self, cell_masks: &CellMasks<V, N>, placed: [V; N]) -> V {
        let mut waiting = self.zero();
        for (g, placed) in placed.into_iter().enumerate() {
            waiting |= Self::find_naked_singles(&self.group(g), cell_masks) & !placed;
        }
        waiting
    }

    /// Not zero if some digit is missing from a row, column or box. A board with one candidate in
    /// each cell and no such gap is a solution.
    #[inline(always)]
    fn find_gaps(&self) -> V {
        let mut gaps = self.zero();
        for g in 0..N {
            let group = self.group(g);
            let (rows, columns) =
                (Self::compute_row_segments(&group), Self::compute_column_segments(&group));
            gaps |= (!any(rows) & ALL) | any(build_array!(r < 3 => STACKS.find_gaps(rows[r])));
            for &column in &columns[..N] {
                gaps |= BANDS.find_gaps(column);
            }
        }
        gaps
    }
}

/// The boxes from which line `line` can be taken while the two other boxes along `boxes` take the
/// two other lines, one each.
#[inline(always)]
fn find_completable_boxes<S: Simd, V: Words<S>>(lines: [V; 3], line: usize, boxes: Axis) -> V {
    let (a, b) = (lines[(line + 1) % 3], lines[(line + 2) % 3]);
    (boxes.rotate(a, 1) & boxes.rotate(b, 2)) | (boxes.rotate(a, 2) & boxes.rotate(b, 1))
}
