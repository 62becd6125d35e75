//! Divides a run of rows into grids, and never shifts one.
//!
//! A missing or repeated row misaligns every later grid of a run with no separators. The run's
//! length reveals that, and clashes locate it: grids cut at the wrong rows soon clash, while grids
//! cut at the right ones do not. A grid is accepted only if all other alignments are refuted.

use std::ops::Range;

use crate::read::cells::inference::find_most_frequent;

/// How many clashes refute an alignment. One or two may come from invalid puzzles.
const REFUTING_CLASH_COUNT: usize = 3;

pub(super) struct Run<'a> {
    pub(super) side: usize,
    pub(super) band_height: usize,
    /// The strength of the break above each row: 0 for none, and more for more blank lines.
    pub(super) breaks: &'a [u8],
    /// Whether the `side` rows from this index on have a clash.
    pub(super) has_clash: &'a dyn Fn(usize) -> bool,
}

impl Run<'_> {
    /// Appends consecutive ranges that cover `rows`. A range of `side` rows is a grid, and any
    /// other is an error.
    pub(super) fn split(&self, rows: Range<usize>, groups: &mut Vec<Range<usize>>) {
        if rows.len() <= self.side {
            return groups.extend(Some(rows).filter(|rows| !rows.is_empty()));
        }
        let breaks = || self.breaks[rows.start + 1..rows.end].iter().copied().filter(|&b| b > 0);
        match (breaks().min(), breaks().max()) {
            (Some(min), Some(max)) if !self.are_breaks_aligned(rows.clone()) => {
                let pieces = self.split_at_breaks(rows.clone(), max);
                if min < max {
                    pieces.into_iter().for_each(|piece| self.split(piece, groups));
                } else if let Some(joined) = self.join_pieces(&pieces) {
                    groups.extend(joined);
                } else {
                    self.split_by_clashes(rows, groups);
                }
            }
            _ => self.split_by_clashes(rows, groups),
        }
    }

    /// Whether `rows` are whole grids that all have the same breaks, that have breaks only between
    /// bands, or that each start at a break as strong as any inside them.
    fn are_breaks_aligned(&self, rows: Range<usize>) -> bool {
        let grids: Vec<_> = self.breaks[rows].chunks(self.side).collect();
        let is_boundary = |pair: &[&[u8]]| {
            pair[1][0] > 0 && pair[0][1..].iter().chain(pair[1]).all(|&inner| inner <= pair[1][0])
        };
        let has_whole_bands = |grid: &&[u8]| {
            grid.chunks(self.band_height).all(|band| band[1..].iter().all(|&inner| inner == 0))
        };
        grids.iter().all(|grid| grid.len() == self.side)
            && (grids.iter().all(has_whole_bands)
                || grids.windows(2).all(is_boundary)
                || grids.windows(2).all(|pair| pair[0][1..] == pair[1][1..]))
    }

    fn split_at_breaks(&self, rows: Range<usize>, strength: u8) -> Vec<Range<usize>> {
        let ends = (rows.start + 1..rows.end).filter(|&index| self.breaks[index] >= strength);
        let mut start = rows.start;
        ends.chain([rows.end]).map(|end| std::mem::replace(&mut start, end)..end).collect()
    }

    /// Joins bands into grids. `None` if a group has the wrong height and no odd band explains it,
    /// since the missing band may then belong to any grid.
    fn join_pieces(&self, pieces: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
        let heights: Vec<_> = pieces.iter().take(64).map(Range::len).collect();
        let band_height = find_most_frequent(&heights)?;
        let mut groups: Vec<(Range<usize>, bool)> = Vec::new();
        for piece in pieces {
            let is_odd = piece.len() != band_height || piece.len() * 2 > self.side;
            match groups.last_mut() {
                // A piece joins a group if that brings the group nearer its height.
                Some((group, has_odd_piece)) if 2 * group.len() + piece.len() < 2 * self.side => {
                    (group.end, *has_odd_piece) = (piece.end, *has_odd_piece || is_odd);
                }
                _ => groups.push((piece.clone(), is_odd)),
            }
        }
        // After a damaged group, a grid of uneven pieces may hold rows of two.
        let is_explained = |(group, has_odd_piece): &(Range<usize>, bool)| {
            (group.len() != self.side) == *has_odd_piece
        };
        groups
            .iter()
            .all(is_explained)
            .then(|| groups.into_iter().map(|(group, _)| group).collect())
    }

    fn split_by_clashes(&self, rows: Range<usize>, groups: &mut Vec<Range<usize>>) {
        let (mut prefix, mut suffix) = (rows.len(), 0);
        if !rows.len().is_multiple_of(self.side) || self.has_shifted_section(rows.clone()) {
            (prefix, suffix) = (self.verify_prefix(rows.clone()), self.verify_suffix(rows.clone()));
            if prefix + suffix + self.side >= rows.len() {
                (prefix, suffix) = (0, 0);
            }
        }
        self.split_around(rows.start..rows.start + prefix, rows.end - suffix..rows.end, groups);
    }

    /// Appends the grids of `prefix`, one error for the rows between, and the grids of `suffix`.
    fn split_around(
        &self,
        prefix: Range<usize>,
        suffix: Range<usize>,
        groups: &mut Vec<Range<usize>>,
    ) {
        let grids = |rows: Range<usize>| rows.step_by(self.side).map(|row| row..row + self.side);
        let middle = Some(prefix.end..suffix.start).filter(|rows| !rows.is_empty());
        groups.extend(grids(prefix).chain(middle).chain(grids(suffix)));
    }

    /// Appends groups for the first rows of a run that is too long to buffer. The remaining rows
    /// start at a grid, unless nothing tells where one starts.
    pub(super) fn split_incomplete(&self, groups: &mut Vec<Range<usize>>) {
        let (side, row_count) = (self.side, self.breaks.len());
        let half = row_count / 2 / side * side;
        let is_refuted = |shift: usize| {
            let starts = (half + shift..=row_count - side).step_by(side);
            starts.filter(|&start| (self.has_clash)(start)).nth(REFUTING_CLASH_COUNT - 1).is_some()
        };
        if is_refuted(1) && is_refuted(side - 1) && !self.has_shifted_section(0..row_count) {
            return self.split_around(0..half, half..half, groups);
        }
        let prefix = self.verify_prefix(0..half);
        let find_start = |end: usize| {
            let suffix = self.verify_suffix(prefix + 2 * side..end);
            (suffix > 0).then_some(end - suffix)
        };
        let start = (row_count - side..row_count).find_map(find_start).unwrap_or(half + side * 2);
        self.split_around(0..prefix, start..start, groups);
    }

    /// Whether two clashes disappear under one other alignment, as between a missing row and a
    /// repeated one.
    fn has_shifted_section(&self, rows: Range<usize>) -> bool {
        let side = self.side;
        let starts = (rows.start..=rows.end - side).step_by(side);
        let clashes: Vec<_> = starts.filter(|&start| (self.has_clash)(start)).collect();
        let is_resolved = |pair: &[usize], shift: usize| {
            // The shifted grids that overlap the two clashing ones, or lie between them.
            let first = (pair[0] + shift).checked_sub(side).filter(|&start| start >= rows.start);
            let rest = (pair[0] + shift..pair[1] + side).step_by(side);
            let mut starts = first.into_iter().chain(rest.filter(|start| start + side <= rows.end));
            !starts.any(self.has_clash)
        };
        clashes.windows(2).any(|pair| (1..side).any(|shift| is_resolved(pair, shift)))
    }

    /// How many of the first `rows` are certainly whole grids.
    fn verify_prefix(&self, rows: Range<usize>) -> usize {
        self.count_verified_rows(rows.len(), &|offset| (self.has_clash)(rows.start + offset))
    }

    /// How many of the last `rows` are certainly whole grids.
    fn verify_suffix(&self, rows: Range<usize>) -> usize {
        let has_clash = |offset| (self.has_clash)(rows.end - self.side - offset);
        self.count_verified_rows(rows.len(), &has_clash)
    }

    fn count_verified_rows(&self, row_count: usize, has_clash: &dyn Fn(usize) -> bool) -> usize {
        let side = self.side;
        let grid_count = row_count / side;
        let clean_count =
            (0..grid_count).find(|&grid| has_clash(grid * side)).unwrap_or(grid_count);
        // Had the alignment changed to `shift` before some grid, nothing after it would clash.
        let count_refuting_grids = |shift: usize| {
            let grids = (0..clean_count.saturating_sub(1)).rev();
            let mut clashing = grids.filter(|&grid| has_clash(grid * side + shift));
            clashing.nth(REFUTING_CLASH_COUNT - 1).unwrap_or(0)
        };
        (1..side).map(count_refuting_grids).min().unwrap_or(0) * side
    }
}
