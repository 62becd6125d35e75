//! Depth-first search that invests in stronger reasoning as it runs longer.
//!
//! Most puzzles take a few dozen nodes, so the search starts with the puzzle's own constraints. At
//! fixed node counts it adds implied constraints, then combined sums, and then a second traversal
//! with the other branching strategy. The two take turns, and the one that is further ahead gets the
//! longer turn. A restart keeps the weights and all that was refuted at the root.

use experiment_kit::{Meter, Stop};
use fearless_simd::{Level, Simd};

use super::board::{Board, Failure};
use super::branching::{Brancher, Decision};
use super::model::Model;
use super::propagation::{Propagation, State};
use super::targets::Targets;
use super::traversal::Traversal;
use super::{combined, implied};

/// The node count at which each [`Stage`] starts.
pub(super) const STAGE_STARTS: [u64; 3] = [4, 250, 1000];

/// A turn is the node count so far divided by this, for a traversal that is behind or ahead.
const TURN_DIVISORS: [u64; 2] = [12, 2];

const CHEAP_SOLUTION_NODES: u64 = 200;

/// A restart meets earlier solutions again, so they are stored. After this many there is none.
const MAX_STORED_SOLUTIONS: usize = 32;

/// The nodes without a new solution after which a search gives up, if its budget limits neither
/// steps nor time.
const DEFAULT_NODE_LIMIT: u64 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    ImpliedConstraints,
    CombinedSums,
    Turn,
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    level: Level,
    propagation: Propagation,
    active: Traversal,
    waiting: Option<Box<Traversal>>,
    is_exhausted: bool,
    node_count: u64,
    stored_solutions: Vec<Board>,
    /// The next stage, and the node count at which it starts.
    next_stage: (Stage, u64),
    stage_starts: [u64; 3],
    targets: Option<Box<Targets>>,
}

impl Search {
    pub(super) fn new(level: Level, model: Model, root: Board, stage_starts: [u64; 3]) -> Self {
        Self {
            level,
            active: Traversal::new(Brancher::new(&model), State::new(root, &model)),
            waiting: None,
            propagation: Propagation::new(model),
            is_exhausted: false,
            node_count: 0,
            stored_solutions: Vec::new(),
            next_stage: (Stage::ImpliedConstraints, stage_starts[0]),
            stage_starts,
            targets: None,
        }
    }

    /// From now on, returns only solutions that have a candidate that no earlier one had.
    pub(super) fn skip_known_candidates(&mut self) {
        self.targets = Some(Box::new(Targets::new()));
    }

    /// The next solution, or `None` when it is proved that there are no more. A step is a node.
    pub(super) fn next_solution(&mut self, meter: &mut Meter) -> Result<Option<Board>, Stop> {
        let has_limit = meter.steps_left().is_some() || meter.time_left().is_some();
        let start_node_count = self.node_count;
        while !self.is_exhausted {
            meter.spend(1)?;
            self.node_count += 1;
            self.active.node_count += 1;
            if !has_limit && self.node_count - start_node_count > DEFAULT_NODE_LIMIT {
                return Err(Stop::Steps);
            }
            match self.visit_node() {
                Ok(Some(_)) if self.node_count >= self.next_stage.1 => self.start_stage(),
                Ok(Some(decision)) => self.branch(decision),
                Ok(None) => {
                    let solution = self.active.state.board;
                    let is_new = self.record_solution(&solution);
                    self.active.solution_count += 1;
                    self.backtrack();
                    // Where solutions are cheap, a fresh path covers more targets than a sibling.
                    let is_cheap = self.node_count - start_node_count < CHEAP_SOLUTION_NODES
                        && self.active.solution_count > 2;
                    if self.targets.is_some() && is_new && is_cheap {
                        self.active.restart(&mut self.propagation);
                    }
                    if is_new {
                        return Ok(Some(solution));
                    }
                }
                Err(failure) => {
                    self.active.record_conflict(&failure);
                    self.backtrack();
                }
            }
        }
        Ok(None)
    }

    /// Propagates at the active node. Returns the decision to branch on, or `None` at a solution.
    fn visit_node(&mut self) -> Result<Option<Decision>, Failure> {
        // Each level is a copy of all propagators, so x86 has only two, to limit compile time.
        #[cfg(target_arch = "x86_64")]
        return match (self.level.as_avx2(), self.level.as_sse2()) {
            (Some(avx2), _) => self.visit_node_with(avx2),
            (None, sse2) => self.visit_node_with(sse2.expect("SSE2 is part of x86-64")),
        };
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(self.level, simd => self.visit_node_with(simd))
    }

    #[inline(always)]
    fn visit_node_with<S: Simd>(&mut self, simd: S) -> Result<Option<Decision>, Failure> {
        simd.vectorize(
            #[inline(always)]
            || {
                let Traversal { state, brancher, .. } = &mut self.active;
                self.propagation.propagate(simd, state)?;
                match state.open.is_empty() {
                    true => Ok(None),
                    false => Ok(Some(brancher.choose(simd, &self.propagation.model, state))),
                }
            },
        )
    }

    fn branch(&mut self, decision: Decision) {
        // Most puzzles have at most one solution, and the brancher's own order proves that soonest.
        let Some(targets) = self.targets.as_ref().filter(|_| self.active.solution_count > 1) else {
            return self.active.branch(decision);
        };
        let (cells, active) = (self.propagation.model.layout.all_cells, &mut self.active);
        match targets.adapt(decision, &active.state.board, cells, &active.brancher) {
            Some(decision) => active.branch(decision),
            None => {
                active.solution_count += 1;
                self.backtrack();
            }
        }
    }

    fn backtrack(&mut self) {
        self.is_exhausted = !self.active.backtrack(&mut self.propagation);
    }

    /// Says whether `solution` is one to return.
    fn record_solution(&mut self, solution: &Board) -> bool {
        if let Some(targets) = &mut self.targets {
            return targets.remove_solution(solution);
        } else if self.stored_solutions.contains(solution) {
            return false;
        } else if self.stored_solutions.len() < MAX_STORED_SOLUTIONS {
            self.stored_solutions.push(*solution);
        } else {
            self.next_stage.1 = u64::MAX;
        }
        true
    }

    /// Called at a fixed point, which is visited again afterwards.
    fn start_stage(&mut self) {
        let stage = self.next_stage.0;
        if stage == Stage::Turn {
            return self.switch_traversal();
        }
        self.propagation.drop_ineffective_propagators();
        if stage == Stage::ImpliedConstraints {
            self.propagation.unroll_automata(&self.active.root().board);
        }
        let (model, root) = (&mut self.propagation.model, &self.active.root().board);
        let sizes = |model: &Model| (model.schedule.implied().len(), model.houses.sets.len());
        let previous_sizes = sizes(model);
        if stage == Stage::ImpliedConstraints {
            implied::add_leftovers(model);
            implied::add_sums(model, root);
            self.next_stage = (Stage::CombinedSums, self.stage_starts[1]);
        } else {
            combined::add_combined_sums(model);
            self.next_stage = (Stage::Turn, self.stage_starts[2]);
        }
        if sizes(model) != previous_sizes {
            self.active.brancher.add_propagators(&model.schedule.implied()[previous_sizes.0..]);
            self.active.restart(&mut self.propagation);
            // The placed cells may have new peers.
            self.active.state.open = self.propagation.model.layout.all_cells;
            self.propagation.schedule_all();
        }
    }

    /// Gives the turn to the other traversal.
    fn switch_traversal(&mut self) {
        let waiting = self.waiting.get_or_insert_with(|| {
            self.propagation.drop_ineffective_propagators();
            let mut brancher = self.active.brancher.clone();
            brancher.enable_houses();
            Box::new(Traversal::new(brancher, *self.active.root()))
        });
        std::mem::swap(&mut self.active, waiting);
        self.propagation.resume_from(&self.active.state.board);
        let is_ahead = self.active.estimate_remaining_nodes() < waiting.estimate_remaining_nodes();
        let turn = self.node_count / TURN_DIVISORS[usize::from(is_ahead)] + 2;
        self.next_stage.1 = self.node_count + turn;
        if self.active.is_worth_restarting(turn) {
            self.active.restart(&mut self.propagation);
        }
    }
}
