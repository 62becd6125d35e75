//! The last resort: assume a candidate, and follow what it forces until a requirement cannot be met.

use std::cmp::Reverse;

use sudoku_core::Grid;

use super::singles::get_only_option;
use crate::human::geometry::Slot;
use crate::human::search::{Interrupt, SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason};
use crate::human::{Candidate, Position, Refutation, Requirement, Step, Technique};

/// The limits of one nested proof. The depth also bounds the stack.
const MAX_CASES: usize = 1 << 20;
const MAX_DEPTH: usize = 256;
/// How many requirements a nested proof scores before it splits on one.
const MAX_SPLITS_SCORED: usize = 128;

/// The placements since the root position, oldest first.
struct Trial<'a> {
    root: &'a Position,
    kind: Technique,
    trail: Vec<Entry>,
    queue: Vec<Slot>,
}

#[derive(Clone, Copy)]
struct Entry {
    candidate: Candidate,
    /// `None` for an assumption.
    forced_by: Option<Requirement>,
    /// Whether the proof so far rests on it.
    needed: bool,
}

/// Nishio, forcing chains and forcing nets, shortest first. None of them splits into cases.
pub(in crate::human) fn find(
    root: &Position,
    kind: Technique,
    search: &mut SearchContext,
) -> SearchResult {
    let mut trial = Trial::new(root, kind);
    let mut position = root.clone();
    let mut proofs = Vec::new();
    for candidate in root.all_candidates().filter(|&candidate| can_force(root, candidate)) {
        search.spend()?;
        position.clone_from(root);
        if let Some(exhausted) = trial.assume(&mut position, candidate) {
            trial.mark_dependencies(exhausted, trial.trail.len());
            proofs.push(trial.extract_proof(0, exhausted, Vec::new()).0);
        }
        trial.trail.clear();
    }
    proofs.sort_by_key(|proof| proof.forced.len());
    proofs.into_iter().try_for_each(|proof| search.report(build_step(kind, proof)))
}

/// Whether placing `candidate` could leave a requirement with fewer than two options.
fn can_force(root: &Position, candidate: Candidate) -> bool {
    // A placement takes at most one segment of a box from any other requirement.
    let segment = root.shape().box_rows().max(root.shape().box_columns());
    let geometry = root.geometry;
    let units = geometry.units_of(candidate.cell).into_iter();
    let same_digit = units.flat_map(|unit| root.options(Requirement::Unit(unit, candidate.digit)));
    root.options(Requirement::Cell(candidate.cell)).chain(same_digit).any(|conflicting| {
        let slots = geometry.slots(conflicting.cell, conflicting.digit.index());
        slots.iter().any(|&(slot, _)| root.count(slot) <= segment + 1)
    })
}

/// Why a nested proof was abandoned.
enum Failure {
    LimitExceeded,
    Solved(Grid),
    Interrupt(Interrupt),
}

/// Nested forcing nets. Short proofs are tried on several candidates before long ones on a few.
pub(in crate::human) fn find_nested(root: &Position, search: &mut SearchContext) -> SearchResult {
    let kind = Technique::NestedForcingNet;
    let mut trial = Trial::new(root, kind);
    let mut scratch = root.clone();
    let mut open = Vec::new();
    for candidate in root.all_candidates() {
        search.spend()?;
        // Removing one of only two options places the other, which is real progress.
        let slots = root.geometry.slots(candidate.cell, candidate.digit.index());
        let min_option_count = slots.iter().map(|&(slot, _)| root.count(slot)).min();
        open.push((
            min_option_count,
            Reverse(trial.score_assumption(root, &mut scratch, candidate)),
            candidate,
        ));
    }
    open.sort_unstable();
    let mut open: Vec<Candidate> = open.into_iter().map(|entry| entry.2).collect();

    let mut case_limit = 4;
    while !open.is_empty() && case_limit <= MAX_CASES {
        let before = open.len();
        let tried = open[..before.min(if case_limit <= 64 { 8 } else { 2 })].to_vec();
        for candidate in tried {
            trial.trail.clear();
            match trial.refute(root, candidate, (&mut { case_limit }, MAX_DEPTH), search) {
                Ok((proof, _)) => {
                    open.retain(|&other| other != candidate);
                    search.report(build_step(kind, proof))?;
                }
                Err(Failure::Solved(grid)) => {
                    open.retain(|other| grid.get(other.cell) != Some(other.digit));
                    break;
                }
                Err(Failure::LimitExceeded) => {}
                Err(Failure::Interrupt(interrupt)) => return Err(interrupt),
            }
        }
        if open.len() == before {
            case_limit *= 4;
        }
    }
    Ok(())
}

fn build_step(kind: Technique, proof: Refutation) -> Step {
    let assumed = proof.assumed;
    let forced = proof.forced.iter().map(|&(candidate, _)| candidate);
    let groups =
        [forced.collect::<Vec<_>>(), proof.cases.iter().map(|case| case.assumed).collect()];
    let unit = match proof.exhausted {
        Requirement::Unit(unit, _) => Some(unit),
        Requirement::Cell(_) => None,
    };
    let pattern = Pattern::new(Reason::Refutation(proof)).units(unit).group(vec![assumed]);
    let groups = groups.into_iter().filter(|group| !group.is_empty());
    pattern.groups(groups).into_eliminations(kind, vec![assumed])
}

impl<'a> Trial<'a> {
    fn new(root: &'a Position, kind: Technique) -> Self {
        Self { root, kind, trail: Vec::new(), queue: Vec::new() }
    }

    /// Places `assumed` and what it forces, nearest first. Returns the first requirement that is
    /// left with no option.
    fn assume(&mut self, position: &mut Position, assumed: Candidate) -> Option<Requirement> {
        let (root, kind, geometry) = (self.root, self.kind, self.root.geometry);
        let watched = |slot: Slot, options: u8| match kind {
            Technique::Nishio => {
                slot >= geometry.cell_count() && slot % geometry.side == assumed.digit.index()
            }
            Technique::ForcingChain => options == 0 || root.count(slot) == 2,
            _ => true,
        };
        self.queue.clear();
        let (mut candidate, mut forced_by, mut next) = (assumed, None, 0);
        loop {
            self.trail.push(Entry { candidate, forced_by, needed: false });
            let mut exhausted = None;
            position.assign_candidate(candidate, |slot, options| match options {
                0 if watched(slot, 0) => exhausted = exhausted.or(Some(slot)),
                1 if watched(slot, 1) => self.queue.push(slot),
                _ => {}
            });
            if let Some(slot) = exhausted {
                return Some(geometry.requirement(slot));
            }
            next += self.queue[next..].iter().position(|&slot| position.count(slot) == 1)?;
            let (requirement, option) = get_only_option(position, self.queue[next]);
            (candidate, forced_by) = (option, Some(requirement));
        }
    }

    /// The number of placements that assuming `candidate` forces, or more than every empty cell if
    /// it leads to a contradiction.
    fn score_assumption(
        &mut self,
        position: &Position,
        scratch: &mut Position,
        candidate: Candidate,
    ) -> usize {
        let start = self.trail.len();
        scratch.clone_from(position);
        let failed = self.assume(scratch, candidate).is_some();
        let placed = self.trail.drain(start..).len();
        if failed { position.empty_cells() + 1 } else { placed }
    }

    /// Marks, among the first `length` entries, those that took an option from `requirement`.
    fn mark_dependencies(&mut self, requirement: Requirement, length: usize) {
        for option in self.root.options(requirement) {
            let conflicts =
                |entry: &&mut Entry| self.root.geometry.conflict(entry.candidate, option);
            if let Some(entry) = self.trail[..length].iter_mut().find(conflicts) {
                entry.needed = true;
            }
        }
    }

    /// Turns the trail from the assumption at `start` into a proof, without the entries that it
    /// does not need. Also says whether it needs the assumption.
    fn extract_proof(
        &mut self,
        start: usize,
        exhausted: Requirement,
        cases: Vec<Refutation>,
    ) -> (Refutation, bool) {
        let mut forced = Vec::new();
        for index in (start..self.trail.len()).rev() {
            if let Entry { candidate, forced_by: Some(requirement), needed: true } =
                self.trail[index]
            {
                self.mark_dependencies(requirement, index);
                forced.push((candidate, requirement));
            }
        }
        forced.reverse();
        let Entry { candidate: assumed, needed, .. } = self.trail[start];
        self.trail.truncate(start);
        (Refutation { assumed, forced, exhausted, cases }, needed)
    }

    /// Refutes `assumed`, splitting into cases whenever nothing more is forced.
    fn refute(
        &mut self,
        parent: &Position,
        assumed: Candidate,
        (cases_left, depth_left): (&mut usize, usize),
        search: &mut SearchContext,
    ) -> Result<(Refutation, bool), Failure> {
        let start = self.trail.len();
        let mut position = parent.clone();
        let mut cases = Vec::new();
        let exhausted = match self.assume(&mut position, assumed) {
            Some(exhausted) => exhausted,
            None if position.is_solved() => return Err(Failure::Solved(position.grid().clone())),
            None if depth_left == 0 || *cases_left == 0 => return Err(Failure::LimitExceeded),
            None => self.select_split(&position, search).map_err(Failure::Interrupt)?,
        };
        for option in position.options(exhausted) {
            *cases_left = cases_left.checked_sub(1).ok_or(Failure::LimitExceeded)?;
            let (case, needed) =
                self.refute(&position, option, (cases_left, depth_left - 1), search)?;
            if !needed && case.forced.is_empty() {
                // The case's proof holds without the split.
                return Ok(self.extract_proof(start, case.exhausted, case.cases));
            }
            cases.push(case);
        }
        self.mark_dependencies(exhausted, self.trail.len());
        Ok(self.extract_proof(start, exhausted, cases))
    }

    /// Of the requirements with the fewest options, the one with the greatest product of its
    /// options' scores.
    fn select_split(
        &mut self,
        position: &Position,
        search: &mut SearchContext,
    ) -> Result<Requirement, Interrupt> {
        let geometry = position.geometry;
        let narrowest = |count| position.slots_with(count, 0..geometry.slot_count());
        let count = (0..geometry.side as u8).find(|&count| narrowest(count).next().is_some());
        let mut scratch = position.clone();
        let mut best = (0, geometry.requirement(0));
        for slot in narrowest(count.unwrap_or(geometry.side as u8)).take(MAX_SPLITS_SCORED) {
            search.spend()?;
            let requirement = geometry.requirement(slot);
            let weights = position
                .options(requirement)
                .map(|c| self.score_assumption(position, &mut scratch, c));
            let weight =
                weights.fold(1u64, |product, weight| product.saturating_mul(weight as u64));
            if weight > best.0 {
                best = (weight, requirement);
            }
        }
        Ok(best.1)
    }
}
