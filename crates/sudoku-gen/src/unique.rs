use std::ops::Range;

use experiment_kit::{Budget, Meter, Seed, SeededRng};
use solvers::GaveUp;
use solvers::human::Technique;
use sudoku_core::Shape;

use crate::clue_removal::ClueRemoval;
use crate::generator::{GenerateError, Generator, Puzzle};
use crate::local_search::LocalSearch;
use crate::specification::Specification;

/// The number of 9×9 puzzles generated in lockstep, which keeps the solver's SIMD lanes full.
const BLOCK_SIZE: u64 = 256;

/// The default step limit allows at least this many removal passes over the whole grid.
const MIN_PASS_COUNT: u64 = 16;

/// Puzzles with exactly one solution, under the constraints of a [`Builder`](crate::Builder).
///
/// A step is one trial removal or one local search move. If the budget limits neither steps nor
/// time, each puzzle gets a default step limit that lasts some seconds, so that an impossible
/// request ends in [`GenerateError::Unreached`]. To search for longer, set either limit. Raters get
/// the deadline and the cancel flag.
#[derive(Clone, Debug)]
pub struct UniquePuzzles {
    pub(crate) specification: Specification,
}

impl UniquePuzzles {
    /// The shape of the puzzles.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.specification.shape
    }

    fn start_meter(&self, budget: &Budget) -> Meter {
        if budget.step_limit().is_some() || budget.time_limit().is_some() {
            return budget.start();
        }
        budget.clone().steps(self.compute_default_step_limit()).start()
    }

    /// The step limit under an unlimited budget, inversely proportional to the cost of a step.
    fn compute_default_step_limit(&self) -> u64 {
        let base_limit = match self.shape().side() {
            ..=4 => 50_000,
            5..=8 => 500_000,
            9 => 4_000_000,
            10..=16 => 100_000,
            _ => 0,
        };
        let has_chains = self.specification.target.hardest >= Some(Technique::XChain);
        let cost = match (has_chains, self.specification.target.rating_ranges.is_empty()) {
            (true, _) if self.shape().side() > 9 => 16,
            (false, true) => 1,
            _ => 4,
        };
        (base_limit / cost).max(MIN_PASS_COUNT * self.shape().cell_count() as u64)
    }

    /// Runs the first removal pass of each puzzle in a block, and returns it with its RNG.
    fn remove_clues_in_batch(
        &self,
        seed: Seed,
        indices: Range<u64>,
        budget: &Budget,
    ) -> Result<Vec<(SeededRng, ClueRemoval<'_>)>, GaveUp> {
        let mut meter = budget.start();
        let mut rngs: Vec<_> = indices.map(|index| seed.child(index).rng()).collect();
        let removals =
            rngs.iter_mut().map(|rng| ClueRemoval::from_new_grid(&self.specification, rng, &meter));
        let mut removals = removals.collect::<Result<Vec<_>, _>>()?;
        ClueRemoval::run_batch(&mut removals, &mut meter)?;
        Ok(rngs.into_iter().zip(removals).collect())
    }
}

impl Generator for UniquePuzzles {
    fn generate(&self, seed: Seed, index: u64, budget: &Budget) -> Result<Puzzle, GenerateError> {
        LocalSearch::new(&self.specification, seed.child(index).rng(), self.start_meter(budget))
            .run(None)
    }

    fn block_size(&self) -> u64 {
        // Techniques cost so much more than the solver that batches would gain nothing.
        let is_batched = self.shape() == Shape::NINE
            && self.specification.pattern.is_none()
            && self.specification.target.hardest.is_none();
        if is_batched { BLOCK_SIZE } else { 1 }
    }

    fn generate_block(
        &self,
        seed: Seed,
        indices: Range<u64>,
        budget: &Budget,
    ) -> Vec<Result<Puzzle, GenerateError>> {
        let is_batched = self.block_size() > 1;
        // If the block as a whole passes the deadline, each puzzle still gets its own time.
        match is_batched.then(|| self.remove_clues_in_batch(seed, indices.clone(), budget)) {
            Some(Ok(removals)) => {
                let run_search = |(rng, removal)| {
                    LocalSearch::new(&self.specification, rng, self.start_meter(budget))
                        .run(Some(removal))
                };
                removals.into_iter().map(run_search).collect()
            }
            _ => indices.map(|index| self.generate(seed, index, budget)).collect(),
        }
    }
}
