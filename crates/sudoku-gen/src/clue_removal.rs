//! Removes clues while the puzzle stays unique and within the target's upper bound on difficulty.

use experiment_kit::{Meter, SeededRng};
use rand::RngExt;
use solvers::{GaveUp, Problem};
use sudoku_core::{Cell, Shape};

use crate::search_state::SearchState;
use crate::specification::Specification;

/// One pass over a queue of orbits, which removes each if it can.
pub(crate) struct ClueRemoval<'a> {
    specification: &'a Specification,
    pub(crate) state: SearchState,
    /// The indices of the orbits still to try, the next one last.
    queue: Vec<usize>,
    min_clue_count: usize,
    /// The orbit that is blanked until its trial is resolved.
    pending_orbit: &'a [Cell],
    /// The clues of a 9×9 state that are known to be required, as bits in row-major order.
    required_mask: u128,
    /// The number of removals that singles alone did not justify.
    pub(crate) trial_count: u64,
}

impl<'a> ClueRemoval<'a> {
    pub(crate) fn new(
        specification: &'a Specification,
        state: SearchState,
        queue: Vec<usize>,
        min_clue_count: usize,
    ) -> Self {
        let (pending_orbit, required_mask, trial_count) = (&[][..], 0, 0);
        Self {
            specification,
            state,
            queue,
            min_clue_count,
            pending_orbit,
            required_mask,
            trial_count,
        }
    }

    /// A pass over a new random full grid.
    pub(crate) fn from_new_grid(
        specification: &'a Specification,
        rng: &mut SeededRng,
        meter: &Meter,
    ) -> Result<Self, GaveUp> {
        let state = SearchState::from_solution(specification.generate_solution(rng, meter)?);
        Ok(Self::from_state(specification, state, rng))
    }

    /// A pass over all clues of `state`. If the target has a range of clue counts, it stops at a
    /// random count in that range.
    pub(crate) fn from_state(
        specification: &'a Specification,
        state: SearchState,
        rng: &mut SeededRng,
    ) -> Self {
        let Specification { shape, orbits, target, .. } = specification;
        let queue = state.shuffle_orbits(orbits, true, rng);
        let min_clue_count = match (*target.clues.start(), *target.clues.end()) {
            (min, _) if min == 0 || target.minimal => 0,
            (min, usize::MAX) => min,
            (min, max) => rng.random_range(min..=max.min(shape.cell_count())),
        };
        Self::new(specification, state, queue, min_clue_count)
    }

    /// Tests each of `clues` alone, in one batch, where that is faster. A required clue stays
    /// required after other removals, so its trial needs no search. The result is unchanged.
    pub(crate) fn precompute_required(&mut self, clues: impl Iterator<Item = Cell>) {
        if self.specification.shape == Shape::NINE && self.specification.is_asymmetric() {
            let required = find_required_clues(&self.state, clues.collect());
            self.required_mask = required.fold(0, |mask, cell| mask | 1 << Shape::NINE.index(cell));
        }
    }

    /// Empties the queue, at one step of `meter` for each trial.
    pub(crate) fn run(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let specification = self.specification;
        while self.start_next_trial() {
            meter.spend(1)?;
            let is_required = self.required_mask != 0
                && self.required_mask >> Shape::NINE.index(self.pending_orbit[0]) & 1 == 1;
            let is_unique = !is_required
                && (specification.target.upper_bound_implies_unique(specification.shape) || {
                    let (problem, limit) = self.get_uniqueness_query();
                    specification.has_fewer_solutions(problem, limit, meter)?
                });
            self.resolve_trial(is_unique, meter)?;
        }
        Ok(())
    }

    /// [`run`](Self::run) for many 9×9 passes in lockstep, so that each round of trials is one
    /// solver batch. The results are the same. Trials are counted, but not charged to `meter`.
    pub(crate) fn run_batch(removals: &mut [Self], meter: &mut Meter) -> Result<(), GaveUp> {
        let mut active: Vec<&mut Self> = removals.iter_mut().collect();
        loop {
            active.retain_mut(|removal| removal.start_next_trial());
            let Some(first) = active.first() else { return Ok(()) };
            let limit = first.get_uniqueness_query().1;
            let problems = active.iter().map(|removal| removal.get_uniqueness_query().0);
            let counts = solvers::count_batch(problems, limit);
            for (removal, count) in active.iter_mut().zip(counts) {
                removal.resolve_trial(count? < limit, meter)?;
            }
        }
    }

    /// Blanks orbits until one needs a trial. Returns false if the queue empties first.
    fn start_next_trial(&mut self) -> bool {
        while let Some(orbit) = self.queue.pop() {
            let cells = &self.specification.orbits[orbit];
            if self.state.clue_count < self.min_clue_count + cells.len() {
                continue;
            }
            let mut all_singles = true;
            for &cell in cells {
                self.state.toggle_cell(cell);
                all_singles &=
                    self.state.is_single(cell, self.specification.target.allowed_singles());
            }
            if !all_singles {
                self.pending_orbit = cells;
                self.trial_count += 1;
                return true;
            }
        }
        false
    }

    /// A problem, and the solution count at which the state is not unique.
    fn get_uniqueness_query(&self) -> (Problem<'_>, u64) {
        if self.specification.is_asymmetric() {
            (self.state.exclude_solution_digit(self.pending_orbit[0]), 1)
        } else {
            ((&self.state.puzzle.clues).into(), 2)
        }
    }

    /// Restores the pending orbit unless its removal is valid.
    fn resolve_trial(&mut self, is_unique: bool, meter: &mut Meter) -> Result<(), GaveUp> {
        let target = &self.specification.target;
        if !(is_unique && target.is_within_upper_bound(&self.state.puzzle.clues, meter)?) {
            self.state.toggle_cells(self.pending_orbit);
        }
        Ok(())
    }
}

/// Those `clues` of a 9×9 `state` whose removal admits a second solution.
fn find_required_clues(state: &SearchState, clues: Vec<Cell>) -> impl Iterator<Item = Cell> {
    let remove_clue = |&cell: &Cell| {
        let mut grid = state.puzzle.clues.clone();
        grid.set(cell, None).expect("a clue's cell is on the grid");
        grid
    };
    let grids: Vec<_> = clues.iter().map(remove_clue).collect();
    let to_problem = |(grid, &cell)| Problem::Excluding(grid, cell, state.solution_digit(cell));
    let counts = solvers::count_batch(grids.iter().zip(&clues).map(to_problem), 1);
    clues.into_iter().zip(counts).filter_map(|(cell, count)| (count == Ok(1)).then_some(cell))
}

/// The number of clues of `state` whose removal alone keeps the solution unique.
pub(crate) fn count_redundant_clues(
    specification: &Specification,
    state: &SearchState,
    meter: &mut Meter,
) -> Result<usize, GaveUp> {
    let clues: Vec<_> = state.puzzle.clues.clues().map(|(cell, _)| cell).collect();
    if specification.shape == Shape::NINE {
        meter.spend(clues.len() as u64)?;
        return Ok(clues.len() - find_required_clues(state, clues).count());
    }
    let (mut state, mut count) = (state.clone(), 0);
    for cell in clues {
        meter.spend(1)?;
        state.toggle_cell(cell);
        let problem = state.exclude_solution_digit(cell);
        count += usize::from(specification.has_fewer_solutions(problem, 1, meter)?);
        state.toggle_cell(cell);
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use experiment_kit::{Budget, Seed};

    use super::*;
    use crate::UniquePuzzles;

    #[test]
    fn batch_finds_same_redundant_clues_as_single_searches() {
        let thirty_clues = UniquePuzzles::builder().clues(30..=30).build().unwrap().specification;
        let unconstrained = &UniquePuzzles::builder().build().unwrap().specification;
        let meter = &mut Budget::unlimited().start();
        for seed in (0..20).map(Seed) {
            let mut first =
                ClueRemoval::from_new_grid(&thirty_clues, &mut seed.rng(), meter).unwrap();
            first.run(meter).unwrap();
            let clues = || first.state.puzzle.clues.clues().map(|(cell, _)| cell);
            let is_redundant = |&cell: &Cell| {
                let mut state = first.state.clone();
                state.toggle_cell(cell);
                solvers::uniqueness(&state.puzzle.clues).unique().is_some()
            };
            let expected = clues().filter(is_redundant).count();
            assert_eq!(count_redundant_clues(unconstrained, &first.state, meter), Ok(expected));

            let [plain, precomputed] = [0, 30].map(|count| {
                let state = first.state.clone();
                let mut removal = ClueRemoval::from_state(unconstrained, state, &mut seed.rng());
                removal.precompute_required(clues().take(count));
                removal.run(meter).unwrap();
                (removal.state.puzzle, removal.trial_count)
            });
            assert_eq!(plain, precomputed);
        }
    }
}
