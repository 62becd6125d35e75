//! Iterated local search with forward checking, after Musliu and Winter.

use experiment_kit::{Budget, Meter, Seed, SeededRng, Stop};
use rand::RngExt;
use sudoku_core::{Candidates, Cell, Digit, Grid};

use super::assignment::{Assignment, Blanks, random_index};
use super::forward_checking;
use crate::{GaveUp, Problem, Report, Solver, Strength, propagate};

/// A local search ends after this many moves in a row with no new lowest cost.
const MAX_NON_IMPROVING_MOVES: u64 = 20_000;
/// The probability of accepting a best swap that does not lower the cost.
const ACCEPTANCE_PROBABILITY: f64 = 0.15;
/// A swap stays tabu for one move for every this many blanks.
const BLANKS_PER_TABU: usize = 20;
/// The probability that a perturbation clears a cell without a conflict starts at 1, shrinks by
/// this factor each round, and returns to 1 below [`MIN_RESET_PROBABILITY`].
const RESET_DECAY: f64 = 0.8;
const MIN_RESET_PROBABILITY: f64 = 0.05;
/// Placements that forward checking may try in one perturbation.
const REPAIR_NODES: u64 = 20_000;

/// Iterated local search with forward checking, after Musliu and Winter: the thesis's HYILS. A
/// step is one move of the local search, or one placement by forward checking.
///
/// After singles, it alternates two phases. A min-conflicts search with a tabu list takes a
/// clashing cell and its best swap within its box. When that stalls, the clashing cells and a share
/// of the others are emptied, and refilled by forward checking, smallest domain first. Unless
/// singles show that there is no solution, it runs on such a board until the budget ends. The
/// constants are this crate's own, and forward checking is limited by placements, not by time.
#[derive(Clone, Copy, Debug, Default)]
pub struct IteratedLocalSearch {
    seed: Seed,
}

impl IteratedLocalSearch {
    /// Sets the seed of the random choices.
    #[must_use]
    pub const fn seed(mut self, seed: Seed) -> Self {
        self.seed = seed;
        self
    }
}

impl Solver for IteratedLocalSearch {
    fn name(&self) -> &str {
        "ils"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        Report::measure(budget, |meter| {
            let mut domains = problem.to_candidates()?.into_owned();
            if propagate(&mut domains, Strength::Singles).is_err() {
                return Ok(None);
            }
            run_search(&domains, &mut self.seed.rng(), meter).map(Some)
        })
    }
}

fn run_search(
    domains: &Candidates,
    rng: &mut SeededRng,
    meter: &mut Meter,
) -> Result<Grid, GaveUp> {
    let fixed = domains.to_grid();
    let blanks = Blanks::from_puzzle(&fixed);
    let (mut start, mut reset_probability) = (fixed, 1.0);
    loop {
        let best = run_min_conflicts(Assignment::random(&start, rng), &blanks, rng, meter)?;
        start = best.to_grid();
        // Swaps ignore the domains, so with pencil marks a cost of 0 is not sufficient.
        let is_excluded = |cell| {
            Digit::new(best.value(cell)).is_none_or(|digit| !domains.get(cell).contains(digit))
        };
        if best.cost() == 0 && !blanks.cells.iter().any(|&cell| is_excluded(cell)) {
            return Ok(start);
        }
        for &cell in &blanks.cells {
            if best.has_conflict(cell) || rng.random_bool(reset_probability) || is_excluded(cell) {
                start.set(cell, None).expect("a cell of this board");
            }
        }
        start = forward_checking::extend_assignment(&start, domains, REPAIR_NODES, rng, meter)?;
        reset_probability = if reset_probability < MIN_RESET_PROBABILITY {
            1.0
        } else {
            reset_probability * RESET_DECAY
        };
    }
}

/// The best assignment that a tabu search from `assignment` visits.
fn run_min_conflicts(
    mut assignment: Assignment,
    blanks: &Blanks,
    rng: &mut SeededRng,
    meter: &mut Meter,
) -> Result<Assignment, Stop> {
    let count = blanks.cells.len();
    let tenure = (count / BLANKS_PER_TABU) as u64;
    // For each blank, the move until which it may not swap with each other blank of its box.
    let mut tabu: Vec<Vec<u64>> = (0..count).map(|i| vec![0; blanks.box_of(i).len()]).collect();
    let (mut best, mut iteration, mut last_improvement) = (assignment.clone(), 0, 0);
    while best.cost() > 0 && iteration - last_improvement < MAX_NON_IMPROVING_MOVES {
        meter.spend(1)?;
        iteration += 1;
        // Singles left no clash among the other cells, so some blank is in one.
        let mut draws = std::iter::repeat_with(|| random_index(rng, count));
        let first =
            draws.find(|&i| assignment.has_conflict(blanks.cells[i])).expect("an endless iterator");
        let (block, a) = (blanks.box_of(first), blanks.cells[first]);

        let (mut choice, mut best_delta, mut ties): (Option<(usize, Cell)>, _, _) =
            (None, i32::MAX, 0);
        for second in block.clone().filter(|&second| second != first) {
            let b = blanks.cells[second];
            let delta = assignment.compute_swap_delta(a, b);
            let meets_aspiration = assignment.cost() + delta < best.cost();
            if delta <= best_delta
                && (meets_aspiration || tabu[first][second - block.start] < iteration)
            {
                ties = if delta < best_delta { 1 } else { ties + 1 };
                best_delta = delta;
                if random_index(rng, ties) == 0 {
                    choice = Some((second, b));
                }
            }
        }
        if let Some((second, b)) = choice
            && (best_delta < 0 || rng.random_bool(ACCEPTANCE_PROBABILITY))
        {
            assignment.swap(a, b);
            tabu[first][second - block.start] = iteration + tenure;
            tabu[second][first - block.start] = iteration + tenure;
            if assignment.cost() < best.cost() {
                (best, last_improvement) = (assignment.clone(), iteration);
            }
        }
    }
    Ok(best)
}
