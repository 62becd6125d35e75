//! Local search from an initial puzzle to the target.
//!
//! ```text
//! until the state meets the target:
//!     add a few clues, then remove all removable ones; accept unless the distance grows
//!     if a state is too hard and may have more clues, reduce its difficulty
//!     after too many non-improving moves, restart from a new grid
//!
//! reduce difficulty:
//!     try each blank once as a clue, and keep it if the state is still too hard
//! ```

mod fixed_pattern;
mod required_technique;

use std::ops::RangeInclusive;

use experiment_kit::{Meter, SeededRng};
use rand::RngExt;
use solvers::GaveUp;
use sudoku_core::Shape;
use sudoku_features::Grade;

use crate::clue_removal::{ClueRemoval, count_redundant_clues};
use crate::generator::{GenerateError, Puzzle};
use crate::search_state::SearchState;
use crate::specification::Specification;
use crate::target::Target;
use crate::target_distance::TargetDistance;

/// Each improvement raises `max_stale_moves` by this, since its grid is promising.
const STALE_MOVES_PER_IMPROVEMENT: u32 = 10;

/// The number of consecutive failures after which [`LocalSearch::reduce_clue_count`] stops.
const MAX_REDUCTION_FAILURES: u32 = 8;

struct ClimbParams {
    /// The number of orbits that one move adds.
    added_orbits: RangeInclusive<usize>,
    /// The number of consecutive non-improving moves before a restart.
    max_stale_moves: u32,
    /// Whether a lower grade, which is cheap to compute, is taken to mean a lower rating.
    filters_by_grade: bool,
}

impl ClimbParams {
    fn for_target(target: &Target) -> Self {
        if target.minimal || *target.clues.end() < usize::MAX || target.required.is_some() {
            // The objective has plateaus, so allow 400 non-improving moves.
            Self { added_orbits: 1..=2, max_stale_moves: 400, filters_by_grade: false }
        } else if !target.rating_ranges.is_empty() {
            // A rating costs several times as much as a move, so moves are large.
            Self { added_orbits: 3..=6, max_stale_moves: 8, filters_by_grade: true }
        } else {
            // A wrong grade gives no gradient, so restart at once.
            Self { added_orbits: 1..=2, max_stale_moves: 0, filters_by_grade: false }
        }
    }
}

fn has_lower_grade(left: &SearchState, right: &SearchState) -> bool {
    Grade::of_unique(&left.puzzle.clues) < Grade::of_unique(&right.puzzle.clues)
}

/// The search for one puzzle.
pub(crate) struct LocalSearch<'a> {
    specification: &'a Specification,
    rng: SeededRng,
    meter: Meter,
    closest: Option<(Puzzle, TargetDistance)>,
}

impl<'a> LocalSearch<'a> {
    pub(crate) fn new(specification: &'a Specification, rng: SeededRng, meter: Meter) -> Self {
        Self { specification, rng, meter, closest: None }
    }

    /// Runs the search. `initial` is a completed pass whose trials are not yet charged.
    pub(crate) fn run(mut self, initial: Option<ClueRemoval<'_>>) -> Result<Puzzle, GenerateError> {
        let target = &self.specification.target;
        self.search_with_restarts(initial).map_err(|reason| match self.closest {
            Some((closest, distance)) => GenerateError::Unreached {
                wanted: target.to_string(),
                reached: distance.format_violations(target),
                closest: closest.into(),
                reason,
            },
            None => reason.into(),
        })
    }

    fn search_with_restarts(
        &mut self,
        mut initial: Option<ClueRemoval<'_>>,
    ) -> Result<Puzzle, GaveUp> {
        let specification = self.specification;
        loop {
            let found = match (&specification.pattern, initial.take()) {
                (Some(pattern), _) => self.fill_pattern(pattern)?,
                (None, Some(removal)) => {
                    self.meter.spend(removal.trial_count)?;
                    self.hill_climb(removal.state)?
                }
                (None, None) => {
                    let mut removal = match self.get_rare_technique() {
                        Some(technique) => self.start_with_technique(technique)?,
                        None => {
                            ClueRemoval::from_new_grid(specification, &mut self.rng, &self.meter)?
                        }
                    };
                    removal.run(&mut self.meter)?;
                    self.hill_climb(removal.state)?
                }
            };
            if let Some(puzzle) = found {
                return Ok(puzzle);
            }
        }
    }

    /// Returns `None` when the search should restart.
    fn hill_climb(&mut self, mut state: SearchState) -> Result<Option<Puzzle>, GaveUp> {
        let mut distance = self.evaluate_state(&state)?;
        if let Some(found) = self.reduce_difficulty(&state, &distance)? {
            return Ok(Some(found.puzzle));
        }
        let mut params = ClimbParams::for_target(&self.specification.target);
        let mut stale_moves = 0;
        while distance.value > 0.0 {
            stale_moves += 1;
            if stale_moves > params.max_stale_moves {
                return Ok(None);
            }
            let orbit_count = self.rng.random_range(params.added_orbits.clone());
            let next = self.move_clues(&state, orbit_count)?;
            if next.puzzle == state.puzzle
                || (params.filters_by_grade
                    && !distance.is_too_hard
                    && has_lower_grade(&next, &state))
            {
                continue;
            }
            let next_distance = self.evaluate_state(&next)?;
            if let Some(found) = self.reduce_difficulty(&next, &next_distance)? {
                return Ok(Some(found.puzzle));
            }
            if next_distance.value < distance.value {
                stale_moves = 0;
                params.max_stale_moves += STALE_MOVES_PER_IMPROVEMENT;
            }
            if next_distance.value <= distance.value {
                (state, distance) = (next, next_distance);
            }
        }
        Ok(Some(self.reduce_clue_count(state)?.puzzle))
    }

    fn can_reduce_difficulty(&self, state: &SearchState, distance: &TargetDistance) -> bool {
        let target = &self.specification.target;
        distance.is_too_hard && !target.minimal && state.clue_count < *target.clues.end()
    }

    /// Adds clues to a `state` that is too hard, rejecting those that make it too easy.
    fn reduce_difficulty(
        &mut self,
        state: &SearchState,
        distance: &TargetDistance,
    ) -> Result<Option<SearchState>, GaveUp> {
        if !self.can_reduce_difficulty(state, distance) {
            return Ok(None);
        }
        let (mut state, mut distance) = (state.clone(), distance.clone());
        let Specification { orbits, target, .. } = self.specification;
        let mut blanks = state.shuffle_orbits(orbits, false, &mut self.rng);
        let (mut stride, mut has_overshot) = (1, false);
        while !blanks.is_empty() && self.can_reduce_difficulty(&state, &distance) {
            self.meter.spend(1)?;
            let remaining = blanks.len().saturating_sub(stride);
            let mut next = state.clone();
            next.toggle_cells(blanks[remaining..].iter().flat_map(|&orbit| &orbits[orbit]));
            let next_distance = self.evaluate_state(&next)?;
            if next_distance.value == 0.0 {
                return Ok(Some(next));
            } else if next_distance.is_too_hard && next.clue_count <= *target.clues.end() {
                // Double the stride only while more than 8 such improvements remain.
                let improvement = (distance.value - next_distance.value).abs();
                let is_far = next_distance.value - 1.0 > 8.0 * improvement;
                stride = if is_far && !has_overshot { 2 * stride } else { 1 };
                (state, distance) = (next, next_distance);
                blanks.truncate(remaining);
            } else if stride > 1 {
                stride = stride.div_ceil(4);
            } else {
                // This orbit would also overshoot with more clues, so discard it.
                blanks.pop();
                has_overshot = true;
            }
        }
        Ok(None)
    }

    /// The bound of grade `Simple` stops clue removal early and leaves redundant clues. At 9×9,
    /// moves are cheap enough to remove them.
    fn reduce_clue_count(&mut self, mut state: SearchState) -> Result<SearchState, GaveUp> {
        let Specification { shape, target, .. } = self.specification;
        let is_enabled = *shape == Shape::NINE
            && target.grade == Some(Grade::Simple)
            && *target.clues.start() == 0;
        let mut failure_count = 0;
        while is_enabled
            && failure_count < MAX_REDUCTION_FAILURES
            && count_redundant_clues(self.specification, &state, &mut self.meter)? > 0
        {
            let next = self.move_clues(&state, 2)?;
            failure_count = if next.clue_count < state.clue_count { 0 } else { failure_count + 1 };
            if next.clue_count <= state.clue_count && self.evaluate_state(&next)?.value == 0.0 {
                state = next;
            } else if failure_count == 0 {
                failure_count = 1;
            }
        }
        Ok(state)
    }

    /// Adds `orbit_count` random orbits of clues, then removes all removable ones.
    fn move_clues(
        &mut self,
        state: &SearchState,
        orbit_count: usize,
    ) -> Result<SearchState, GaveUp> {
        self.meter.spend(1)?;
        let Specification { orbits, target, .. } = self.specification;
        // The added orbits are tried last; otherwise the move would undo itself.
        let mut queue = state.shuffle_orbits(orbits, false, &mut self.rng);
        queue.truncate(orbit_count);
        let mut next = state.clone();
        next.toggle_cells(queue.iter().flat_map(|&orbit| &orbits[orbit]));
        queue.extend(state.shuffle_orbits(orbits, true, &mut self.rng));

        let min_clue_count = if target.minimal { 0 } else { *target.clues.start() };
        let mut removal = ClueRemoval::new(self.specification, next, queue, min_clue_count);
        removal.precompute_required(state.puzzle.clues.clues().map(|(cell, _)| cell));
        removal.run(&mut self.meter)?;
        Ok(removal.state)
    }

    /// The distance of a `state` that has one solution.
    fn evaluate_state(&mut self, state: &SearchState) -> Result<TargetDistance, GaveUp> {
        let specification = self.specification;
        let mut distance =
            TargetDistance::measure(&specification.target, &state.puzzle, &self.meter)?;
        if specification.target.minimal && !specification.removal_implies_minimal() {
            distance.add_redundant_clues(count_redundant_clues(
                specification,
                state,
                &mut self.meter,
            )?);
        }
        self.update_closest(&state.puzzle, &distance);
        Ok(distance)
    }

    fn update_closest(&mut self, puzzle: &Puzzle, distance: &TargetDistance) {
        let is_closer = |(_, closest): &(Puzzle, TargetDistance)| distance.value < closest.value;
        if distance.value > 0.0 && self.closest.as_ref().is_none_or(is_closer) {
            self.closest = Some((puzzle.clone(), distance.clone()));
        }
    }
}
