//! The primitives to which every named constraint compiles, each with its one propagator.
//!
//! A propagator never removes a digit that some solution of its constraint has. When all of its
//! cells have one candidate, it reports a conflict or empties a cell exactly if the constraint is
//! violated.

mod automaton;
mod cage;
mod counting;
mod custom;
mod lines;
mod outside;
mod relation;
mod sum;

use std::sync::Arc;

use fearless_simd::Simd;
use sudoku_core::{Automaton, CustomConstraint, PairTable};

use super::board::{Board, Conflict, Pruned};
use super::cell_set::{CellIndex, CellSet};
use super::layout::Layout;
use super::mask::{Bits, Mask};
pub(super) use automaton::{Workspace, unroll_automaton};
pub(super) use cage::{Allowed, Cage, SumTable, pack_sets};
pub(super) use counting::Contains;
pub(super) use lines::RangeLine;
pub(super) use relation::SupportTable;
pub(super) use sum::{Equation, Sum};

#[derive(Clone, Debug)]
pub(super) enum Propagator {
    Cage(Cage),
    Sum(Sum),
    AllDifferent(Vec<CellIndex>),
    /// Only inside a disjunction. Elsewhere the root board holds it.
    Unary(CellIndex, Mask),
    /// Only inside a disjunction. Elsewhere it is two arcs.
    Pair([CellIndex; 2], PairTable),
    Element {
        index: CellIndex,
        targets: Vec<CellIndex>,
        digit: Mask,
    },
    RangeLine(RangeLine),
    Sandwich(Vec<CellIndex>, i64),
    Skyscraper(Vec<CellIndex>, usize),
    Contains(Contains),
    SameValues([Vec<CellIndex>; 2]),
    CountingCircles {
        cells: Vec<CellIndex>,
        groups: Vec<Vec<CellIndex>>,
    },
    CountDistinct {
        control: CellIndex,
        cells: Vec<CellIndex>,
        min_count: usize,
    },
    Automaton(Automaton, Vec<Option<CellIndex>>),
    /// All propagators of at least one branch hold.
    Disjunction(Vec<Vec<Propagator>>),
    Custom(Vec<CellIndex>, Arc<dyn CustomConstraint>),
}

impl Propagator {
    pub(super) fn from_equation(equation: &Equation, layout: &Layout) -> Self {
        Self::from_sum(Sum::new(equation, layout))
    }

    pub(super) fn from_sum(sum: Sum) -> Self {
        sum.to_cage().map_or(Self::Sum(sum), Self::Cage)
    }

    /// Lets a cage use the `houses` that it overlaps.
    pub(super) fn link_houses(mut self, houses: &[CellSet]) -> Self {
        if let Self::Cage(cage) = &mut self {
            cage.link_houses(houses);
        }
        self
    }

    /// Whether the propagator is slow enough to wait for all others.
    pub(super) fn is_expensive(&self) -> bool {
        matches!(
            self,
            Self::Sandwich(..) | Self::Automaton(..) | Self::Disjunction(_) | Self::Custom(..)
        )
    }

    /// The cells whose candidates the propagator reads.
    pub(super) fn find_scope(&self) -> CellSet {
        let set = CellSet::from_cells;
        match self {
            Self::Cage(cage) => set(cage.cells()),
            Self::AllDifferent(cells)
            | Self::Sandwich(cells, _)
            | Self::Skyscraper(cells, _)
            | Self::Contains(Contains { cells, .. })
            | Self::CountingCircles { cells, .. }
            | Self::Custom(cells, _) => set(cells),
            Self::Sum(sum) => set(sum.cells()),
            Self::Unary(cell, _) => set(&[*cell]),
            Self::Pair(cells, _) => set(cells),
            Self::Element { index: cell, targets: cells, .. }
            | Self::CountDistinct { control: cell, cells, .. } => set(cells) | set(&[*cell]),
            Self::RangeLine(line) => set(&line.ends) | set(&line.inner),
            Self::SameValues([first, second]) => set(first) | set(second),
            Self::Automaton(_, sequence) => {
                sequence.iter().fold(CellSet::EMPTY, |scope, cell| scope | set(cell.as_slice()))
            }
            Self::Disjunction(branches) => {
                branches.iter().flatten().fold(CellSet::EMPTY, |scope, p| scope | p.find_scope())
            }
        }
    }

    /// Prunes `board`, which has no empty cell.
    #[inline(always)]
    pub(super) fn propagate<S: Simd>(
        &self,
        simd: S,
        layout: &Layout,
        board: &mut Board,
        workspace: &mut Workspace,
    ) -> Pruned {
        match self {
            Self::Cage(cage) => cage.propagate(simd, layout, board),
            Self::Sum(sum) => simd.vectorize(
                #[inline(always)]
                || sum.propagate(simd, layout, board),
            ),
            _ => simd.vectorize(
                #[inline(always)]
                || self.propagate_other(simd, layout, board, workspace),
            ),
        }
    }

    #[inline(always)]
    fn propagate_other<S: Simd>(
        &self,
        simd: S,
        layout: &Layout,
        board: &mut Board,
        workspace: &mut Workspace,
    ) -> Pruned {
        match self {
            Self::Cage(..) | Self::Sum(_) => unreachable!("`propagate` handles cages and sums"),
            Self::AllDifferent(cells) => cage::propagate_all_different(simd, layout, board, cells),
            &Self::Unary(cell, allowed) if board[cell] & allowed == 0 => Err(Conflict),
            &Self::Unary(cell, allowed) => Ok(board.restrict(cell, allowed) != 0),
            &Self::Pair([first, second], ref table) => {
                let mut supports = (0, 0);
                for index in Bits(board[first].into()) {
                    let support = table.masks()[index] & board[second];
                    supports =
                        (supports.0 | Mask::from(support != 0) << index, supports.1 | support);
                }
                Ok(board.restrict(first, supports.0) | board.restrict(second, supports.1) != 0)
            }
            Self::Element { index, targets, digit } => {
                lines::propagate_element(board, *index, targets, *digit)
            }
            Self::RangeLine(line) => line.propagate(board),
            Self::Sandwich(cells, sum) => outside::propagate_sandwich(
                simd,
                board,
                cells,
                *sum,
                SumTable::for_side(layout.side),
            ),
            Self::Skyscraper(cells, count) => {
                outside::propagate_skyscraper(simd, board, cells, *count)
            }
            Self::Contains(contains) => {
                let (is_pruned, required) = contains.propagate(board)?;
                Ok(layout.eliminate_seen(simd, board, &contains.cells, required) | is_pruned)
            }
            Self::SameValues(sets) => {
                let (mut is_pruned, required) = counting::propagate_same_values(board, sets)?;
                for (cells, required) in sets.iter().zip(required) {
                    is_pruned |= layout.eliminate_seen(simd, board, cells, required);
                }
                Ok(is_pruned)
            }
            Self::CountingCircles { cells, groups } => {
                counting::propagate_counting_circles(board, cells, groups, layout.side)
            }
            Self::CountDistinct { control, cells, min_count } => {
                counting::propagate_count_distinct(board, *control, cells, *min_count)
            }
            Self::Automaton(automaton, sequence) => {
                automaton::propagate_automaton(board, automaton, sequence, workspace)
            }
            Self::Disjunction(branches) => {
                propagate_disjunction(simd, layout, board, branches, workspace)
            }
            Self::Custom(cells, constraint) => {
                custom::propagate_custom(board, cells, &**constraint)
            }
        }
    }
}

/// Keeps the union of what the branches keep.
#[inline(always)]
fn propagate_disjunction<S: Simd>(
    simd: S,
    layout: &Layout,
    board: &mut Board,
    branches: &[Vec<Propagator>],
    workspace: &mut Workspace,
) -> Pruned {
    let mut union = None::<Board>;
    'branches: for branch in branches {
        // One pass is enough, since a pass over cells with one candidate each is exact.
        let mut trial = *board;
        for propagator in branch {
            match propagator.propagate(simd, layout, &mut trial, workspace) {
                Ok(false) => {}
                Ok(true) if !trial.has_empty_cell(simd, layout.vector_count) => {}
                _ => continue 'branches,
            }
        }
        let union = union.get_or_insert(trial);
        union.0.iter_mut().zip(trial.0).for_each(|(union, mask)| *union |= mask);
        if union == board {
            return Ok(false);
        }
    }
    *board = union.ok_or(Conflict)?;
    Ok(true)
}
