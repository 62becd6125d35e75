//! Local search for a puzzle whose clue cells are fixed, so that moves change only digits.

use rand::RngExt;
use rand::seq::IndexedRandom;
use solvers::{GaveUp, Problem, Strength};
use sudoku_core::{Candidates, Cell, Grid};

use super::LocalSearch;
use crate::cycle_swap::swap_cycle;
use crate::generator::Puzzle;
use crate::search_state::SearchState;
use crate::target_distance::TargetDistance;

/// The number of consecutive non-improving moves before a restart.
const MAX_STALE_MOVES: u32 = 3000;

/// The step limit for solving changed clues, after which the move is a cycle swap instead.
const MOVE_STEP_LIMIT: u64 = 200;

impl LocalSearch<'_> {
    /// One hill climb from a new grid. While there are several solutions, the objective is the
    /// number of candidates that propagation leaves.
    pub(super) fn fill_pattern(&mut self, pattern: &[Cell]) -> Result<Option<Puzzle>, GaveUp> {
        let solution = self.specification.generate_solution(&mut self.rng, &self.meter)?;
        let (mut state, mut distance) = self.evaluate_solution(solution, pattern)?;
        let mut stale_moves = 0;
        while distance.value > 0.0 && stale_moves < MAX_STALE_MOVES {
            let solution = self.change_digits(&state.puzzle, pattern);
            let (next, next_distance) = self.evaluate_solution(solution, pattern)?;
            stale_moves = if next_distance.value < distance.value { 0 } else { stale_moves + 1 };
            if next_distance.value <= distance.value {
                (state, distance) = (next, next_distance);
            }
        }
        Ok((distance.value == 0.0).then_some(state.puzzle))
    }

    /// A solution that differs at one to three clues, or else by one cycle swap.
    fn change_digits(&mut self, puzzle: &Puzzle, pattern: &[Cell]) -> Grid {
        let count = self.rng.random_range(1..=3);
        let cells: Vec<Cell> = pattern.sample(&mut self.rng, count).copied().collect();
        let mut other_clues = puzzle.clues.clone();
        cells.iter().for_each(|&cell| other_clues.set(cell, None).expect("a cell of the grid"));
        let mut candidates = Candidates::from_grid(&other_clues);
        for (index, &cell) in cells.iter().enumerate() {
            let is_allowed = |&digit: &_| index > 0 || Some(digit) != puzzle.clues.get(cell);
            let digits: Vec<_> = candidates.get(cell).iter().filter(is_allowed).collect();
            if let Some(&digit) = digits.choose(&mut self.rng) {
                candidates.set(cell, digit.into()).expect("one of the cell's candidates");
            }
        }
        let budget = self.meter.nested().steps(MOVE_STEP_LIMIT);
        solvers::within(&budget).solve(&candidates).solution().unwrap_or_else(|| {
            let (shape, mut values) = (self.specification.shape, puzzle.solution.values().to_vec());
            swap_cycle(shape, &mut values, &mut self.rng);
            Grid::from_values(shape, &values).expect("a cycle swap only permutes values")
        })
    }

    fn evaluate_solution(
        &mut self,
        solution: Grid,
        pattern: &[Cell],
    ) -> Result<(SearchState, TargetDistance), GaveUp> {
        self.meter.spend(1)?;
        let mut state = SearchState::from_solution(solution);
        let blanks =
            self.specification.shape.cells().filter(|cell| pattern.binary_search(cell).is_err());
        blanks.for_each(|cell| state.toggle_cell(cell));
        let clues = &state.puzzle.clues;
        let distance =
            if self.specification.has_fewer_solutions(Problem::Grid(clues), 2, &mut self.meter)? {
                self.evaluate_state(&state)?
            } else {
                let mut candidates = Candidates::from_grid(clues);
                solvers::propagate(&mut candidates, Strength::LockedCandidates)
                    .expect("there is a solution");
                let distance = TargetDistance::for_multiple_solutions(
                    candidates.sets().iter().map(|set| set.len()).sum(),
                );
                self.update_closest(&state.puzzle, &distance);
                distance
            };
        Ok((state, distance))
    }
}
