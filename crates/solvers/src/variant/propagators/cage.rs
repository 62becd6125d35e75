//! Cells with distinct digits whose set is one of a list: killer cages, renban lines and the like.
//!
//! Each SIMD lane takes one set, and solves the cage for it with naked and hidden singles. A
//! candidate stays if some lane that has no conflict keeps it.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::variant::board::{Board, Conflict, LANES, Pruned, union_lanes, where_zero};
use crate::variant::cell_set::{CellIndex, CellSet};
use crate::variant::layout::Layout;
use crate::variant::mask::{Mask, is_single, keep_if, sum_digits};

/// Sets of digits, one in each lane. Unused lanes are empty.
pub(in crate::variant) type DigitSets = [[Mask; LANES]];

pub(in crate::variant) fn pack_sets(sets: &[Mask]) -> Vec<[Mask; LANES]> {
    let mut vectors = vec![[0; LANES]; sets.len().div_ceil(LANES)];
    vectors.as_flattened_mut()[..sets.len()].copy_from_slice(sets);
    vectors
}

/// Every set of digits of one side, by size and sum.
#[derive(Debug)]
pub(in crate::variant) struct SumTable {
    vectors: Vec<[Mask; LANES]>,
    /// The sets with key `k` are `vectors[offsets[k]..offsets[k + 1]]`.
    offsets: Vec<u16>,
    sum_count: usize,
}

impl SumTable {
    pub(in crate::variant) fn for_side(side: usize) -> &'static Self {
        static TABLES: [OnceLock<SumTable>; 17] = [const { OnceLock::new() }; 17];
        TABLES[side].get_or_init(|| Self::new(side))
    }

    fn new(side: usize) -> Self {
        let sum_count = side * (side + 1) / 2 + 1;
        let mut lists = vec![Vec::new(); (side + 1) * sum_count];
        for set in (1..1u32 << side).map(|set| set as Mask) {
            lists[set.count_ones() as usize * sum_count + sum_digits(set) as usize].push(set);
        }
        let mut table = Self { vectors: Vec::new(), offsets: vec![0], sum_count };
        for list in lists {
            table.vectors.extend(pack_sets(&list));
            table.offsets.push(table.vectors.len() as u16);
        }
        table
    }

    /// The sets of `size` digits that add up to `sum`. `size` is at most the side.
    #[inline(always)]
    pub(in crate::variant) fn sets(&self, size: usize, sum: i64) -> &DigitSets {
        if sum as u64 >= self.sum_count as u64 {
            return &[];
        }
        let key = size * self.sum_count + sum as usize;
        &self.vectors[usize::from(self.offsets[key])..usize::from(self.offsets[key + 1])]
    }
}

/// The sets that a cage may hold.
#[derive(Clone, Debug)]
pub(in crate::variant) enum Allowed {
    Sum(i64, &'static SumTable),
    Sets(Vec<[Mask; LANES]>),
}

/// A smaller cage gains too little from its houses.
const MIN_LINKED_LEN: usize = 3;

/// The few cells of a house that are outside a cage, with the last repeated to fill the array.
type HouseRest = [CellIndex; 6];

#[derive(Clone, Debug)]
pub(in crate::variant) struct Cage {
    cells: [CellIndex; 16],
    len: u8,
    allowed: Allowed,
    /// A digit that one of these cannot hold must be in the cage.
    house_rests: [HouseRest; 3],
    link_count: u8,
}

impl Cage {
    /// `cells` are distinct, and at most the side.
    pub(in crate::variant) fn new(cells: &[CellIndex], allowed: Allowed) -> Self {
        let mut cage = Self {
            cells: [0; 16],
            len: cells.len() as u8,
            allowed,
            house_rests: [[0; _]; 3],
            link_count: 0,
        };
        cage.cells[..cells.len()].copy_from_slice(cells);
        cage
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[CellIndex] {
        &self.cells[..usize::from(self.len).min(16)]
    }

    pub(super) fn link_houses(&mut self, houses: &[CellSet]) {
        if self.cells().len() < MIN_LINKED_LEN {
            return;
        }
        let scope = CellSet::from_cells(self.cells());
        let overlapping = houses.iter().filter(|&&house| !(house & scope).is_empty());
        let rests =
            overlapping.map(|&house| house - scope).filter(|rest| (1..=6).contains(&rest.len()));
        for (cells, rest) in self.house_rests.iter_mut().zip(rests) {
            let mut index = 0;
            rest.for_each(|cell| {
                cells[index..].fill(cell);
                index += 1;
            });
            self.link_count += 1;
        }
    }

    #[inline(always)]
    pub(super) fn propagate<S: Simd>(&self, simd: S, layout: &Layout, board: &mut Board) -> Pruned {
        let mut outside = layout.all_digits;
        for rest in self.house_rests.iter().take(self.link_count.into()) {
            outside &= rest.iter().fold(0, |digits, &cell| digits | board[cell]);
        }
        propagate_cage(
            simd,
            layout,
            board,
            self.cells(),
            &self.allowed,
            layout.all_digits & !outside,
        )
    }
}

/// Prunes a cage of at most `layout.side` cells that must hold the `needed` digits.
#[inline(always)]
pub(super) fn propagate_cage<S: Simd>(
    simd: S,
    layout: &Layout,
    board: &mut Board,
    cells: &[CellIndex],
    allowed: &Allowed,
    needed: Mask,
) -> Pruned {
    simd.vectorize(
        #[inline(always)]
        || {
            let (mut open_cells, mut open_count, mut placed) = ([0; LANES], 0, 0);
            for &cell in cells {
                open_cells[open_count % LANES] = cell;
                open_count += usize::from(!is_single(board[cell]));
                placed |= keep_if(is_single(board[cell]), board[cell]);
            }
            if placed.count_ones() as usize + open_count != cells.len() {
                return Err(Conflict);
            }
            let (sets, common) = match allowed {
                Allowed::Sum(sum, _) if open_count == 0 => {
                    return (*sum == i64::from(sum_digits(placed)))
                        .then_some(false)
                        .ok_or(Conflict);
                }
                Allowed::Sum(sum, table) => {
                    (table.sets(open_count, sum - i64::from(sum_digits(placed))), 0)
                }
                Allowed::Sets(sets) => (&sets[..], placed),
            };
            let open_cells = &open_cells[..open_count];
            let mut masks = [0; LANES];
            for (mask, &cell) in masks.iter_mut().zip(open_cells) {
                *mask = board[cell] & !placed;
            }
            let (supports, required) =
                find_supports(simd, &masks[..open_count], sets, common, needed & !placed)?;
            let mut removed = 0;
            for (&support, &cell) in supports.iter().zip(open_cells) {
                removed |= board.restrict(cell, support);
            }
            Ok(layout.eliminate_seen(simd, board, open_cells, required) | (removed != 0))
        },
    )
}

/// The candidates of `masks` that some set supports, and the digits that all such sets give them.
/// Only the `sets` that include `common` and `needed` count, and other cells hold `common`.
#[inline(always)]
pub(super) fn find_supports<S: Simd>(
    simd: S,
    masks: &[Mask],
    sets: &DigitSets,
    common: Mask,
    needed: Mask,
) -> Result<([Mask; LANES], Mask), Conflict> {
    let zero = u16x16::splat(simd, 0);
    let (mut supports, mut optional, mut is_feasible) = ([0; LANES], 0, false);
    for sets in sets {
        let sets = u16x16::load_array_ref(simd, sets);
        // A lane with any bit in `conflicts` has no solution.
        let mut conflicts = !sets & (common | needed) | where_zero(sets);
        let sets = sets & !common;
        let (mut once, mut twice, mut naked) = (zero, zero, zero);
        for &mask in masks {
            let candidates = sets & mask;
            let single = candidates & where_zero(candidates & (candidates - 1));
            conflicts |= naked & single;
            naked |= single;
            twice |= once & candidates;
            once |= candidates;
        }
        let hidden = once & !twice;
        let mut covered = zero;
        for &mask in masks {
            let (candidates, excess) = apply_singles(sets & mask, naked, hidden);
            conflicts |= excess | where_zero(candidates);
            covered |= candidates;
        }
        let feasible = where_zero(conflicts | (covered ^ sets));
        for (support, &mask) in supports.iter_mut().zip(masks) {
            *support |= union_lanes(apply_singles(sets & mask, naked, hidden).0 & feasible);
        }
        optional |= union_lanes(!sets & feasible);
        is_feasible |= feasible.simd_ne(0).any_true();
    }
    if is_feasible { Ok((supports, !optional)) } else { Err(Conflict) }
}

/// What remains of a cell's `candidates` after the `naked` and `hidden` singles of each lane, and
/// some bit in the lanes where it has two hidden singles.
#[inline(always)]
fn apply_singles<S: Simd>(
    candidates: u16x16<S>,
    naked: u16x16<S>,
    hidden: u16x16<S>,
) -> (u16x16<S>, u16x16<S>) {
    let candidates = candidates & (!naked | where_zero(candidates & (candidates - 1)));
    let forced = candidates & hidden;
    (candidates & (forced | where_zero(forced)), forced & (forced - 1))
}

/// Prunes cells that only have to differ.
#[inline(always)]
pub(super) fn propagate_all_different<S: Simd>(
    simd: S,
    layout: &Layout,
    board: &mut Board,
    cells: &[CellIndex],
) -> Pruned {
    let (mut once, mut twice, mut placed, mut repeated) = (0, 0, 0, 0);
    for &cell in cells {
        let single = keep_if(is_single(board[cell]), board[cell]);
        repeated |= placed & single;
        placed |= single;
        twice |= once & board[cell];
        once |= board[cell];
    }
    if repeated != 0 || (once.count_ones() as usize) < cells.len() {
        return Err(Conflict);
    }
    let required = keep_if(once.count_ones() as usize == cells.len(), once & !placed);
    let mut removed = 0;
    for &cell in cells {
        let hidden = board[cell] & required & !twice;
        let allowed = if hidden != 0 { hidden } else { !placed };
        removed |= board.restrict(cell, allowed | keep_if(is_single(board[cell]), !0));
    }
    Ok(layout.eliminate_seen(simd, board, cells, required) | (removed != 0))
}
