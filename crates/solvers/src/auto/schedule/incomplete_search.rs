//! The incomplete half of the schedule.

use std::collections::BTreeSet;

use experiment_kit::{Meter, Seed, Stop};
use fearless_simd::Level;
use sudoku_core::{Candidates, Grid};

use super::cycle_swap;
use crate::incomplete::belief_propagation::{BeliefSearch, OpenCounts};

/// Below this many open candidates, a few guesses usually solve the board.
const EASY_CANDIDATE_LIMIT: usize = 1000;
/// Below this many, the complete search ends within seconds, and may be the only method that does.
const PROVABLE_CANDIDATE_LIMIT: usize = 2000;
/// Above this many, the complete search seldom finishes.
const BALANCED_CANDIDATE_LIMIT: usize = 4000;
/// Above this many, the complete search is not run, since building its model would overrun a
/// timeout. An empty 81×81 board has fewer.
const COMPLETE_CANDIDATE_LIMIT: usize = 600_000;
/// The ratio of the preferred method's work to the other's.
const PRIORITY_RATIO: u64 = 8;
/// The incomplete search stops once it has stored this many solutions.
const MAX_STORED_SOLUTIONS: usize = 1024;
/// It also stops once the complete search has found this many, and is therefore the cheaper source.
const MAX_COMPLETE_SOLUTIONS: u32 = 8;

/// Finds solutions by belief propagation, and by cycle swaps of earlier solutions.
#[derive(Debug)]
pub(super) struct IncompleteSearch {
    /// `None` once this search has stopped.
    belief_search: Option<BeliefSearch>,
    candidate_count: usize,
    /// The solutions returned before it stopped, to filter out duplicates.
    returned: BTreeSet<Grid>,
    /// The last solution returned, until its neighbours have been searched.
    last_solution: Option<Grid>,
    /// Whether belief propagation's last solution was a duplicate, which suggests that few remain.
    found_duplicate: bool,
    complete_solution_count: u32,
}

impl IncompleteSearch {
    /// `board` must be propagated. Returns `None` if it has no open cell.
    pub(super) fn new(board: Candidates) -> Option<Box<Self>> {
        let candidate_count = OpenCounts::from_board(&board).candidate_count;
        (candidate_count > 0).then(|| {
            let belief_search = Some(BeliefSearch::new(board, Seed(0), Level::new()));
            let returned = BTreeSet::new();
            Box::new(Self {
                belief_search,
                candidate_count,
                returned,
                last_solution: None,
                found_duplicate: false,
                complete_solution_count: 0,
            })
        })
    }

    /// Whether this search runs next, given the work that each search has done.
    pub(super) fn is_due(&self, incomplete_work: u64, complete_work: u64) -> bool {
        let Some(belief_search) = &self.belief_search else { return false };
        let initial_credit = |sweeps: u64| sweeps * belief_search.candidate_count() as u64;
        match self.candidate_count {
            COMPLETE_CANDIDATE_LIMIT.. => true,
            _ if self.last_solution.is_some() => true,
            _ if self.found_duplicate => incomplete_work * PRIORITY_RATIO < complete_work,
            ..EASY_CANDIDATE_LIMIT => incomplete_work < complete_work,
            EASY_CANDIDATE_LIMIT..PROVABLE_CANDIDATE_LIMIT => {
                2 * incomplete_work < complete_work + initial_credit(128)
            }
            PROVABLE_CANDIDATE_LIMIT..BALANCED_CANDIDATE_LIMIT => {
                incomplete_work < complete_work + initial_credit(64)
            }
            BALANCED_CANDIDATE_LIMIT..COMPLETE_CANDIDATE_LIMIT => {
                incomplete_work < complete_work * PRIORITY_RATIO + initial_credit(256)
            }
        }
    }

    /// Runs one step and adds its cost to `work`. Returns a solution only if it is new.
    pub(super) fn run_slice(
        &mut self,
        meter: &mut Meter,
        work: &mut u64,
    ) -> Result<Option<Grid>, Stop> {
        let Some(belief_search) = &mut self.belief_search else { return Ok(None) };
        let found = if let Some(last_solution) = self.last_solution.take() {
            meter.spend(1)?;
            cycle_swap::find_neighbours(&last_solution, belief_search.board())
                .find(|grid| !self.returned.contains(grid))
        } else {
            let found = belief_search.run_sweep(meter)?;
            *work += belief_search.candidate_count() as u64;
            self.found_duplicate =
                found.as_ref().map_or(self.found_duplicate, |grid| self.returned.contains(grid));
            found
        };
        Ok(found.and_then(|solution| self.filter_duplicate(solution)))
    }

    /// Returns a solution of the complete search, unless it is a duplicate.
    pub(super) fn filter_complete_solution(&mut self, solution: Grid) -> Option<Grid> {
        self.complete_solution_count = self.complete_solution_count.saturating_add(1);
        self.filter_duplicate(solution)
    }

    fn filter_duplicate(&mut self, solution: Grid) -> Option<Grid> {
        if self.returned.contains(&solution) {
            return None;
        }
        if self.returned.len() >= MAX_STORED_SOLUTIONS
            || self.complete_solution_count >= MAX_COMPLETE_SOLUTIONS
        {
            // The solution that stops this search is stored too, since the complete search will
            // reach it.
            if self.belief_search.take().is_none() {
                return Some(solution);
            }
        }
        self.returned.insert(solution.clone());
        self.last_solution = Some(solution.clone());
        Some(solution)
    }
}
