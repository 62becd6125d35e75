//! Lewis's simulated annealing.

use experiment_kit::{Budget, Meter, Seed, SeededRng};
use rand::RngExt;
use sudoku_core::Grid;

use super::assignment::{Assignment, Blanks};
use crate::{GaveUp, Report, Solver};

/// The ratio of each temperature to the previous one.
const COOLING_RATE: f64 = 0.99;
/// The search restarts after this many consecutive temperatures with no new best cost.
const MAX_STAGNANT_TEMPERATURES: u32 = 20;
/// The search never restarts above this temperature.
const MAX_RESTART_TEMPERATURE: f64 = 0.3;
/// Moves in the random walk that sets the first temperature.
const SAMPLE_MOVE_COUNT: u32 = 200;
/// Moves between budget checks.
const BUDGET_CHECK_INTERVAL: u64 = 256;

/// Lewis's simulated annealing, the thesis's SIMA. A step is one swap considered.
///
/// Each box is filled at random, and a move swaps two blanks of one box. The cost is the number of
/// digits missing from the rows and columns. The first temperature is the standard deviation of
/// the cost over a short random walk, and each temperature lasts for the square of the number of
/// blanks. Below 0.3, it restarts after 20 temperatures with no new lowest cost. It makes no
/// deductions, so on a board with no solution and no clash it runs until the budget ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Annealing {
    seed: Seed,
}

impl Annealing {
    /// Sets the seed of the random choices.
    #[must_use]
    pub const fn seed(mut self, seed: Seed) -> Self {
        self.seed = seed;
        self
    }
}

impl Solver for Annealing {
    fn name(&self) -> &str {
        "annealing"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        let mut meter = budget.start();
        let found = match puzzle.validate() {
            Ok(()) => run_search(puzzle, &mut self.seed.rng(), &mut meter).map(Some),
            Err(_) => Ok(None),
        };
        Report::new(found, meter.spent())
    }
}

fn run_search(puzzle: &Grid, rng: &mut SeededRng, meter: &mut Meter) -> Result<Grid, GaveUp> {
    let blanks = Blanks::from_puzzle(puzzle);
    let chain_length = ((puzzle.shape().cell_count() - puzzle.clue_count()) as u64).pow(2);
    loop {
        let mut assignment = Assignment::random(puzzle, rng);
        if assignment.cost() == 0 {
            return Ok(assignment.to_grid());
        } else if blanks.cells.is_empty() {
            return Err(GaveUp::Stuck);
        }
        let mut temperature = estimate_cost_deviation(assignment.clone(), &blanks, rng);
        let (mut best_cost, mut stagnant_count) = (assignment.cost(), 0);
        while stagnant_count < MAX_STAGNANT_TEMPERATURES {
            stagnant_count += 1;
            // The probability of accepting a move that adds 1, 2, 3 or 4 to the cost, times 2³².
            let acceptance_thresholds = [1.0, 2.0, 3.0, 4.0]
                .map(|delta| (libm::exp(-delta / temperature) * f64::from(u32::MAX)) as u32);
            for done in (0..chain_length).step_by(BUDGET_CHECK_INTERVAL as usize) {
                let moves = BUDGET_CHECK_INTERVAL.min(chain_length - done);
                meter.spend(moves)?;
                for _ in 0..moves {
                    let (a, b) = blanks.sample_pair(rng);
                    let delta = assignment.compute_swap_delta(a, b);
                    if delta <= 0 || rng.random::<u32>() < acceptance_thresholds[delta as usize - 1]
                    {
                        assignment.swap(a, b);
                        if assignment.cost() == 0 {
                            return Ok(assignment.to_grid());
                        } else if assignment.cost() < best_cost {
                            (best_cost, stagnant_count) = (assignment.cost(), 0);
                        }
                    }
                }
            }
            if temperature > MAX_RESTART_TEMPERATURE {
                stagnant_count = 0;
            }
            temperature *= COOLING_RATE;
        }
    }
}

fn estimate_cost_deviation(
    mut assignment: Assignment,
    blanks: &Blanks,
    rng: &mut SeededRng,
) -> f64 {
    let (mut sum, mut squares) = (0_i64, 0_i64);
    for _ in 0..SAMPLE_MOVE_COUNT {
        let (a, b) = blanks.sample_pair(rng);
        assignment.swap(a, b);
        sum += i64::from(assignment.cost());
        squares += i64::from(assignment.cost()).pow(2);
    }
    ((i64::from(SAMPLE_MOVE_COUNT) * squares - sum * sum) as f64).sqrt()
        / f64::from(SAMPLE_MOVE_COUNT)
}
