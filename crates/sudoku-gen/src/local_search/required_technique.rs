//! An initial state for a required technique that few puzzles need.
//!
//! About one minimal puzzle in a thousand has an X-wing as its hardest step, but a third need
//! something harder, and adding clues to one of those yields many easier puzzles:
//!
//! ```text
//! generate a minimal puzzle, and apply the easier techniques until they stall
//! add each unsolved cell in turn as a clue, and continue solving:
//!     if that requires the technique and nothing harder, stop
//!     if it is still too hard, keep the clue
//! ```

use solvers::GaveUp;
use solvers::human::{Candidate, Ending, Position, Technique, TechniqueSolver};
use sudoku_core::{Cell, Shape};
use sudoku_features::Grade;

use super::LocalSearch;
use crate::clue_removal::ClueRemoval;
use crate::search_state::SearchState;
use crate::specification::Specification;
use crate::target::{Target, get_sufficient_technique};

/// The number of puzzles generated in lockstep, which fills the solver's SIMD lanes.
const BATCH_SIZE: usize = 32;

enum Classification {
    TooEasy,
    Met,
    /// With a position that the easier techniques reach.
    TooHard(Position),
}

impl<'a> LocalSearch<'a> {
    /// The required technique, if it is also the hardest allowed and implies an expert 9×9 puzzle.
    pub(super) fn get_rare_technique(&self) -> Option<Technique> {
        let Target { required, hardest, .. } = self.specification.target;
        let is_rare =
            required > get_sufficient_technique(Grade::Intermediate) && required == hardest;
        required.filter(|_| is_rare && self.specification.shape == Shape::NINE)
    }

    /// A pass, not yet run, over a state whose hardest technique is `required`.
    pub(super) fn start_with_technique(
        &mut self,
        required: Technique,
    ) -> Result<ClueRemoval<'a>, GaveUp> {
        let unconstrained =
            Specification { target: Target::UNCONSTRAINED, ..self.specification.clone() };
        loop {
            let start_removal =
                |_| ClueRemoval::from_new_grid(&unconstrained, &mut self.rng, &self.meter);
            let mut removals = (0..BATCH_SIZE).map(start_removal).collect::<Result<Vec<_>, _>>()?;
            ClueRemoval::run_batch(&mut removals, &mut self.meter)?;
            for removal in removals {
                self.meter.spend(removal.trial_count)?;
                if self.closest.is_none() {
                    self.evaluate_state(&removal.state)?;
                }
                if let Some(mut state) = self.add_clues_until(removal.state, required)? {
                    self.add_easy_cells(&mut state, required);
                    return Ok(ClueRemoval::from_state(self.specification, state, &mut self.rng));
                }
            }
        }
    }

    /// Adds clues to `state` until `required` is its hardest technique.
    fn add_clues_until(
        &mut self,
        mut state: SearchState,
        required: Technique,
    ) -> Result<Option<SearchState>, GaveUp> {
        if Grade::of_unique(&state.puzzle.clues) < Grade::Expert {
            return Ok(None);
        }
        let mut stall =
            match self.classify_state(&create_position(&state), &[], &state, required)? {
                Classification::TooEasy => return Ok(None),
                Classification::Met => return Ok(Some(state)),
                Classification::TooHard(stall) => stall,
            };
        let orbits = &self.specification.orbits;
        for orbit in state.shuffle_orbits(orbits, false, &mut self.rng) {
            let cells = &orbits[orbit];
            if is_filled(&stall, cells) {
                continue;
            }
            self.meter.spend(1)?;
            state.toggle_cells(cells);
            let classification = match Grade::of_unique(&state.puzzle.clues) {
                Grade::Expert => self.classify_state(&stall, cells, &state, required)?,
                _ => Classification::TooEasy,
            };
            match classification {
                Classification::TooEasy => state.toggle_cells(cells),
                Classification::Met => return Ok(Some(state)),
                Classification::TooHard(position) => stall = position,
            }
        }
        Ok(None)
    }

    /// Continues solving from `stall`, with `cells` added as clues.
    fn classify_state(
        &self,
        stall: &Position,
        cells: &[Cell],
        state: &SearchState,
        required: Technique,
    ) -> Result<Classification, GaveUp> {
        let mut given = stall.clone();
        cells
            .iter()
            .for_each(|&cell| _ = given.place(Candidate::new(cell, state.solution_digit(cell))));
        let mut end = given.clone();
        let closure =
            TechniqueSolver::new(required.and_easier()).budget(self.meter.nested()).close(&mut end);
        Ok(match (closure.ending, closure.hardest == Some(required)) {
            (Ending::GaveUp(stop), _) => return Err(stop.into()),
            (Ending::Solved, true) => Classification::Met,
            (Ending::Solved, false) => Classification::TooEasy,
            (_, true) => Classification::TooHard(given),
            (_, false) => Classification::TooHard(end),
        })
    }

    /// Adds as clues the cells that are solved before `required` applies. It stays required, and
    /// clue removal can then stop at a higher clue count.
    fn add_easy_cells(&self, state: &mut SearchState, required: Technique) {
        let (mut stall, allowed) = (create_position(state), required.and_easier());
        let easier = TechniqueSolver::new(&allowed[..allowed.len() - 1]);
        easier.budget(self.meter.nested()).close(&mut stall);
        for cells in &self.specification.orbits {
            if !state.is_given(cells[0]) && is_filled(&stall, cells) {
                state.toggle_cells(cells);
            }
        }
    }
}

fn create_position(state: &SearchState) -> Position {
    Position::new(&state.puzzle.clues).expect("clues of one solution do not clash")
}

fn is_filled(position: &Position, cells: &[Cell]) -> bool {
    cells.iter().all(|&cell| position.grid().get(cell).is_some())
}
