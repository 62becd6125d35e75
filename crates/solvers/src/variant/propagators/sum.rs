//! A linear equation over cells, aware of which of them differ.

use fearless_simd::Simd;

use super::cage::{Allowed, Cage, SumTable, propagate_cage};
use crate::variant::board::{Board, Conflict, Pruned};
use crate::variant::cell_set::{CellIndex, CellSet};
use crate::variant::layout::Layout;
use crate::variant::mask::{
    Mask, is_single, keep_if, min_digit, reflect, split_digits, sum_digits,
};

/// The sum of `coefficient × digit` over `terms` is `total`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::variant) struct Equation {
    /// Sorted by cell, with each cell once and no coefficient 0.
    pub(in crate::variant) terms: Vec<(CellIndex, i64)>,
    pub(in crate::variant) total: i64,
}

impl Equation {
    pub(in crate::variant) fn new(mut terms: Vec<(CellIndex, i64)>, total: i64) -> Self {
        terms.sort_unstable_by_key(|&(cell, _)| cell);
        terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        terms.retain(|&(_, coefficient)| coefficient != 0);
        Self { terms, total }
    }
}

/// A cell of a sum. The terms of a group, which have one coefficient and all differ, are adjacent.
#[derive(Clone, Copy, Debug)]
struct Term {
    cell: CellIndex,
    /// The number of terms of its group, on the group's first term, and otherwise 0.
    group_len: u8,
    coefficient: i32,
}

/// The least digit of `mask` in bits 0..16, and its greatest digit reflected in bits 32..48.
///
/// Adding this to a pair of sets carries to the first unused digit at or above it. Over the cells
/// of a group, that builds the sets with the least and the greatest sum that their bounds allow.
#[inline(always)]
fn find_extreme_digits(mask: Mask) -> u64 {
    let mask = u32::from(mask);
    1 << (mask | 1 << 16).trailing_zeros() | 1 << (16 + mask.leading_zeros())
}

#[derive(Clone, Debug)]
pub(in crate::variant) struct Sum {
    terms: Vec<Term>,
    /// The cells of `terms`.
    cells: Vec<CellIndex>,
    total: i64,
    table: &'static SumTable,
}

impl Sum {
    pub(in crate::variant) fn new(equation: &Equation, layout: &Layout) -> Self {
        let (mut groups, mut grouped) = (Vec::new(), CellSet::EMPTY);
        for &(first, coefficient) in &equation.terms {
            if !grouped.contains(first) {
                let mut cells = CellSet::EMPTY;
                let terms = equation.terms.iter().filter(|term| term.1 == coefficient);
                terms.for_each(|&(cell, _)| cells.insert(cell));
                grouped |= cells;
                layout.partition(cells, |group| groups.push((group, coefficient)));
            }
        }
        Self::from_groups(&groups, equation.total, layout)
    }

    /// The sum of `groups`, each a set of cells that all differ, with their coefficient.
    pub(in crate::variant) fn from_groups(
        groups: &[(CellSet, i64)],
        total: i64,
        layout: &Layout,
    ) -> Self {
        let len = groups.iter().map(|group| group.0.len()).sum();
        let (mut terms, mut cells) = (Vec::with_capacity(len), Vec::with_capacity(len));
        for &(group, coefficient) in groups {
            group.for_each(|cell| cells.push(cell));
            // A group of more cells than digits has no solution, which the peers show.
            for chunk in cells[terms.len()..].chunks(layout.side) {
                let (start, coefficient) = (terms.len(), coefficient as i32);
                terms.extend(chunk.iter().map(|&cell| Term { cell, group_len: 0, coefficient }));
                terms[start].group_len = chunk.len() as u8;
            }
        }
        Self { terms, cells, total, table: SumTable::for_side(layout.side) }
    }

    /// The equivalent cage, if all cells differ and have the coefficient 1 or all -1.
    pub(in crate::variant) fn to_cage(&self) -> Option<Cage> {
        let first = self.terms.first().filter(|term| term.coefficient.abs() == 1)?;
        let allowed = Allowed::Sum(self.total * i64::from(first.coefficient), self.table);
        (usize::from(first.group_len) == self.terms.len()).then(|| Cage::new(&self.cells, allowed))
    }

    pub(in crate::variant) fn cells(&self) -> &[CellIndex] {
        &self.cells
    }

    /// The cells whose coefficient is not 1 or -1.
    pub(in crate::variant) fn scaled_cells(&self) -> impl Iterator<Item = CellIndex> {
        self.terms.iter().filter(|term| term.coefficient.abs() > 1).map(|term| term.cell)
    }

    #[inline(always)]
    pub(super) fn propagate<S: Simd>(&self, simd: S, layout: &Layout, board: &mut Board) -> Pruned {
        // One pass without a branch finds the bounds of the total, as their sum and difference.
        let (mut sets, mut all_sets, mut bound_sum, mut bound_range) = (0, 0, 0, 0);
        let (mut open_count, mut max_range) = (0, 0);
        for term in &self.terms {
            let (mask, coefficient) = (board[term.cell], i64::from(term.coefficient));
            sets &= u64::from(term.group_len == 0).wrapping_neg();
            let added = (sets + find_extreme_digits(mask)) & !sets;
            sets |= added;
            all_sets |= added;
            let (min, max) =
                (i64::from(added.trailing_zeros()) + 1, i64::from(added.leading_zeros()) - 15);
            bound_sum += coefficient * (min + max);
            bound_range += coefficient.abs() * (max - min);
            open_count += usize::from(!is_single(mask));
            let range = 15 - i64::from(mask.leading_zeros() + mask.trailing_zeros());
            max_range = max_range.max(coefficient.abs() * range);
        }
        let slack = (
            self.total - (bound_sum - bound_range) / 2,
            (bound_sum + bound_range) / 2 - self.total,
        );
        if all_sets & 0xffff_0000_ffff_0000 != 0 || slack.0 < 0 || slack.1 < 0 {
            return Err(Conflict);
        }
        if (2..=3).contains(&open_count)
            && let Some(pruned) = self.restrict_few(layout, board)
        {
            return pruned;
        }
        if slack.0.min(slack.1) >= max_range {
            return Ok(false);
        }
        self.restrict_groups(simd, layout, board, slack, open_count)
    }

    /// Prunes exactly, given that two or three cells are open. `None` if one of them has a
    /// coefficient other than 1 or -1.
    #[inline(always)]
    fn restrict_few(&self, layout: &Layout, board: &mut Board) -> Option<Pruned> {
        let (mut open_terms, mut open_count, mut rest) = ([(0, 0); 4], 0, self.total);
        for term in &self.terms {
            let (mask, coefficient) = (board[term.cell], i64::from(term.coefficient));
            open_terms[open_count % 4] = (term.cell, coefficient);
            open_count += usize::from(!is_single(mask));
            rest -= coefficient * i64::from(min_digit(mask)) * i64::from(is_single(mask));
        }
        let terms = &open_terms[..open_count];
        if terms.iter().all(|term| term.1.abs() == 1) {
            Some(restrict_exactly(layout, board, terms, rest))
        } else {
            None
        }
    }

    /// Removes the digits that exceed the slack: the distances from the least and from the greatest
    /// possible total to the actual one.
    ///
    /// Without a cell, the least set of its group loses at most the top digit of the run of
    /// consecutive digits in which the cell's least digit lies. So the cell holds at most that top
    /// digit plus the slack. The greatest set gives the lower bound in the same way.
    #[inline(always)]
    fn restrict_groups<S: Simd>(
        &self,
        simd: S,
        layout: &Layout,
        board: &mut Board,
        slack: (i64, i64),
        open_count: usize,
    ) -> Pruned {
        let (mut is_pruned, mut start) = (false, 0);
        while let Some(term) = self.terms.get(start) {
            let cells = &self.cells[start..][..term.group_len.into()];
            start += cells.len();
            let (mut up, mut down) = if term.coefficient > 0 { slack } else { (slack.1, slack.0) };
            if let scale @ 2.. = i64::from(term.coefficient.abs()) {
                (up, down) = (up / scale, down / scale);
            }
            let (mut sets, mut placed) = (0, 0);
            for mask in cells.iter().map(|&cell| board[cell]) {
                sets |= sets + find_extreme_digits(mask);
                placed |= keep_if(is_single(mask), mask);
            }
            if open_count > 3
                && cells.len() - placed.count_ones() as usize == open_count
                && term.coefficient.abs() == 1
                && !is_pruned
            {
                let sum = Allowed::Sum(i64::from(sum_digits(sets as Mask)) + up, self.table);
                return propagate_cage(simd, layout, board, cells, &sum, 0);
            }
            let mut removed = 0;
            for &cell in cells {
                let past_runs = (sets + find_extreme_digits(board[cell])) & !sets;
                let at_most = (u64::from(past_runs as u32) << up.min(16)).wrapping_sub(1);
                let at_least = (past_runs >> 32 << down.min(16)).wrapping_sub(1);
                removed |= board.restrict(cell, at_most as Mask & reflect(at_least as Mask));
            }
            is_pruned |= removed != 0;
            if up.min(down) + 1 < cells.len() as i64 {
                // Skipping a digit shifts the rest of its run, which costs the length of that rest.
                let find_required = |set: Mask, slack: i64| {
                    (0..slack.min(16)).fold(set, |rest, _| rest & rest >> 1)
                };
                let required = find_required(sets as Mask, up)
                    | reflect(find_required((sets >> 32) as Mask, down));
                is_pruned |= layout.eliminate_seen(simd, board, cells, required & !placed);
            }
        }
        Ok(is_pruned)
    }
}

/// Keeps exactly the digits with which two or three `terms`, of coefficient 1 or -1, reach `total`.
#[inline(always)]
fn restrict_exactly(
    layout: &Layout,
    board: &mut Board,
    terms: &[(CellIndex, i64)],
    total: i64,
) -> Pruned {
    let [.., (first, first_sign), (second, second_sign)] = *terms else { return Ok(false) };
    let is_sum = first_sign == second_sign;
    let must_differ = layout.peers(first).contains(second);
    // The supported digits of both cells, given `first ± second = target`.
    let solve_pair = |first: Mask, second: Mask, target: i64| {
        let (image, shift) =
            if is_sum { (reflect(second), target - 1) } else { (second, target + 16) };
        let shift = shift.clamp(0, 32);
        let equal = match is_sum {
            true => keep_if(target % 2 == 0, (1u64 << (target.clamp(0, 34) / 2) >> 1) as Mask),
            false => keep_if(target == 0, !0),
        };
        let first =
            first & (u64::from(image) << shift >> 16) as Mask & !keep_if(must_differ, equal);
        let image = (u64::from(first) << 16 >> shift) as Mask;
        (first, if is_sum { reflect(image) } else { image })
    };
    let (mut supports, mut removed) = ((0, 0), 0);
    if let [(third, third_sign), _, _] = *terms {
        let sees = [first, second].map(|cell| layout.peers(third).contains(cell));
        let mut third_support = 0;
        for digit in split_digits(board[third]) {
            let pair = solve_pair(
                board[first] & !keep_if(sees[0], digit),
                board[second] & !keep_if(sees[1], digit),
                (total - third_sign * i64::from(min_digit(digit))) * first_sign,
            );
            supports = (supports.0 | pair.0, supports.1 | pair.1);
            third_support |= keep_if(pair.0 != 0, digit);
        }
        removed = board.restrict(third, third_support);
    } else {
        supports = solve_pair(board[first], board[second], total * first_sign);
    }
    removed |= board.restrict(first, supports.0) | board.restrict(second, supports.1);
    if supports.0 == 0 { Err(Conflict) } else { Ok(removed != 0) }
}
