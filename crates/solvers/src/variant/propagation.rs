//! Runs the deductions of a model to a fixed point, the cheapest first.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::board::{Board, Failure};
use super::cell_set::CellSet;
use super::houses::{LockedDigits, MAX_HOUSES};
use super::model::Model;
use super::propagators::{Propagator, Workspace, unroll_automaton};
use super::schedule::{BUCKET_COUNT, Buckets, Tier};

/// An implied propagator that prunes less often than this costs more than it saves.
const MAX_RUNS_PER_SUCCESS: u64 = 50;

/// All that the search copies when it branches.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) board: Board,
    /// The cells whose digit has not been removed from their peers.
    pub(super) open: CellSet,
    locked: LockedDigits,
}

impl State {
    pub(super) fn new(board: Board, model: &Model) -> Self {
        Self { board, open: model.layout.all_cells, locked: [[0; MAX_HOUSES]; 2] }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Propagation {
    pub(super) model: Model,
    /// The board as the arcs last saw it, and as the tiers last saw it.
    snapshots: [Board; 2],
    /// For each tier, the buckets that have yet to run.
    pending: Buckets,
    /// For each implied propagator, how often it ran, and how often it pruned or found a conflict.
    usage: [(u64, u64); BUCKET_COUNT],
    workspace: Workspace,
}

impl Propagation {
    pub(super) fn new(model: Model) -> Self {
        let (snapshots, pending) = ([Board([0; _]); 2], model.schedule.all_buckets());
        Self { model, snapshots, pending, usage: [(0, 0); _], workspace: Workspace::default() }
    }

    /// Removes the implied propagators that have rarely pruned. Called at a fixed point.
    pub(super) fn drop_ineffective_propagators(&mut self) {
        let implied = self.model.schedule.take(Tier::Implied);
        for (propagator, (run_count, success_count)) in implied.into_iter().zip(self.usage) {
            if (success_count + 1) * MAX_RUNS_PER_SUCCESS >= run_count {
                self.model.schedule.add(Tier::Implied, propagator);
            }
        }
        self.usage = [(0, 0); _];
    }

    /// Specializes each automaton to the candidates of `root`.
    pub(super) fn unroll_automata(&mut self, root: &Board) {
        for (propagator, _) in &mut self.model.schedule.tiers[Tier::Expensive as usize] {
            if let Propagator::Automaton(automaton, sequence) = propagator
                && let Some(unrolled) =
                    unroll_automaton(root, automaton, sequence, &mut self.workspace)
            {
                *automaton = unrolled;
            }
        }
    }

    /// Makes the next [`propagate`](Self::propagate) run everything.
    pub(super) fn schedule_all(&mut self) {
        self.snapshots[0] = Board([0; _]);
        self.pending = self.model.schedule.all_buckets();
    }

    /// Makes the next [`propagate`](Self::propagate) run only what reads a cell that differs from
    /// `fixed_point`.
    #[inline(always)]
    pub(super) fn resume_from(&mut self, fixed_point: &Board) {
        self.snapshots = [*fixed_point; 2];
        self.pending = [0; _];
    }

    /// # Errors
    /// Where a conflict was found.
    #[inline(always)]
    pub(super) fn propagate<S: Simd>(&mut self, simd: S, state: &mut State) -> Result<(), Failure> {
        let mut cursors = [0; 3];
        loop {
            self.place_naked_singles(simd, state)?;
            let Model { layout, arcs, .. } = &self.model;
            if !arcs.cells.is_empty() {
                let changed =
                    self.snapshots[0].synchronize(simd, layout.vector_count, &state.board);
                if arcs.propagate(&mut state.board, changed & arcs.cells)? {
                    self.snapshots[0] = state.board;
                    continue;
                }
            }
            if state.open.is_empty() {
                return self.check_solution(simd, &mut state.board);
            }
            if !self.model.schedule.is_empty {
                self.schedule_changes(simd, &state.board);
            }
            let mut is_pruned = false;
            for tier in [Tier::Cheap, Tier::Implied, Tier::Expensive] {
                let Model { layout, houses, .. } = &mut self.model;
                is_pruned = match tier {
                    Tier::Cheap => false,
                    Tier::Implied => houses.place_hidden_singles(simd, layout, &mut state.board)?,
                    Tier::Expensive => {
                        houses.eliminate_locked(simd, layout, &mut state.board, &mut state.locked)
                    }
                } || self.run_tier(simd, tier, &mut cursors[tier as usize], state)?;
                if is_pruned {
                    break;
                }
            }
            if !is_pruned {
                return Ok(());
            }
        }
    }

    /// Runs pending propagators of `tier`, and says whether one pruned. It returns early if that
    /// gives cheaper deductions something to do.
    #[inline(always)]
    fn run_tier<S: Simd>(
        &mut self,
        simd: S,
        tier: Tier,
        cursor: &mut u32,
        state: &mut State,
    ) -> Result<bool, Failure> {
        let (board, mut is_pruned) = (&mut state.board, false);
        while let pending @ 1.. = self.pending[tier as usize] {
            // Buckets take turns, so that each sees many changes in one run.
            let bucket =
                (pending.rotate_right(*cursor).trailing_zeros() + *cursor) as usize % BUCKET_COUNT;
            *cursor = bucket as u32 + 1;
            let (members, mut index) = (&self.model.schedule.tiers[tier as usize], bucket);
            let (is_alone, mut is_successful) = (members.len() <= bucket + BUCKET_COUNT, false);
            while let Some((propagator, scope)) = members.get(index) {
                let result =
                    propagator.propagate(simd, &self.model.layout, board, &mut self.workspace);
                if tier == Tier::Implied {
                    let (run_count, success_count) = self.usage[bucket];
                    self.usage[bucket] =
                        (run_count + 1, success_count + u64::from(result != Ok(false)));
                }
                is_successful |= result.map_err(|_| *scope)?;
                index += BUCKET_COUNT;
            }
            if is_successful {
                self.schedule_changes(simd, board);
            }
            // A propagator gains little from running again for its own changes.
            self.pending[tier as usize] &= !(u64::from(is_alone || !is_successful) << bucket);
            is_pruned |= is_successful;
            let vector_count = self.model.layout.vector_count;
            if is_successful
                && (tier != Tier::Cheap
                    || !(board.find_singles(simd, vector_count) & state.open).is_empty())
            {
                break;
            }
        }
        Ok(is_pruned)
    }

    #[inline(always)]
    fn schedule_changes<S: Simd>(&mut self, simd: S, board: &Board) {
        let changed = self.snapshots[1].synchronize(simd, self.model.layout.vector_count, board);
        let mut pending = u64x4::load_array(simd, self.pending);
        changed.for_each(
            #[inline(always)]
            |cell| {
                pending |=
                    u64x4::load_array_ref(simd, &self.model.schedule.watchers[usize::from(cell)])
            },
        );
        self.pending = pending.to_array();
    }

    /// Removes the digit of each cell with one candidate from its peers, until there is none left.
    #[inline(always)]
    fn place_naked_singles<S: Simd>(&self, simd: S, state: &mut State) -> Result<(), CellSet> {
        let (layout, board) = (&self.model.layout, &mut state.board);
        loop {
            let singles = state.open & board.find_singles(simd, layout.vector_count);
            if singles.is_empty() {
                return Ok(());
            }
            state.open = state.open - singles;
            // A cell that is emptied after its own turn needs an earlier peer with the same
            // digit, which would have emptied it before its turn.
            let mut empty = None;
            singles.for_each(
                #[inline(always)]
                |cell| {
                    let digit = board[cell];
                    empty = if digit == 0 { Some(cell) } else { empty };
                    board.eliminate(simd, layout.vector_count, layout.peers(cell), digit);
                },
            );
            if let Some(cell) = empty {
                return Err(CellSet::from_cells(&[cell]));
            }
        }
    }

    /// Runs each of the puzzle's own propagators on a full board, whatever is pending.
    #[inline(always)]
    fn check_solution<S: Simd>(&mut self, simd: S, board: &mut Board) -> Result<(), Failure> {
        let (layout, [cheap, _, expensive]) = (&self.model.layout, &self.model.schedule.tiers);
        if board.has_empty_cell(simd, layout.vector_count) {
            return Err(CellSet::EMPTY.into());
        }
        for (propagator, scope) in cheap.iter().chain(expensive) {
            if propagator.propagate(simd, layout, board, &mut self.workspace) != Ok(false) {
                return Err((*scope).into());
            }
        }
        Ok(())
    }
}
