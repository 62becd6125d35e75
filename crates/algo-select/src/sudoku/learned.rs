use std::sync::{Arc, LazyLock};

use experiment_kit::Meter;
use solvers::{Auto, BeliefPropagation, ClauseLearning, Search, SwapSearch};
use solvers::{Budget, GaveUp, Outcome, Report, Solver, Stop};
use sudoku_core::{Candidates, Grid};
use sudoku_features::FeatureSet;

use super::Outline;
use super::scheduled::run_solver;
use crate::models::RandomForest;
use crate::names::{build_columns_error, find_indices};
use crate::selectors::{Pairwise, Policy, Selector, TrainedSelector};
use crate::{Error, Saved, Scenario};

/// Up to this side, the default solver is done before the features would be.
const MAX_SMALL_SIDE: f64 = 16.0;

/// Rebuilt by `thesis --refit`.
static BUNDLED_SELECTOR: LazyLock<Arc<TrainedSelector>> = LazyLock::new(|| {
    let selector = TrainedSelector::from_saved_str(include_str!("learned.json"));
    Arc::new(selector.expect("the bundled selector is read by a test"))
});

/// A solver that asks a trained selector which method to run.
///
/// Past 16×16 it fills in singles, takes the [`Outline`] of what is left, and gives that board to
/// the chosen method for a number of steps. If that fails it runs [`Auto`], so it solves every
/// board that the default does, given time. It reads no clock. Steps are those of the methods run.
///
/// ```
/// use algo_select::sudoku::Learned;
/// use solvers::{Budget, Solver};
/// use sudoku_core::{Grid, Shape};
///
/// let empty = Grid::empty(Shape::from_side(25)?);
/// let report = Learned::default().solve(&empty, &Budget::unlimited());
/// empty.check_solution(&report.outcome.solution().unwrap())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Learned(Arc<TrainedSelector>);

impl Default for Learned {
    /// The selector that comes with this crate.
    fn default() -> Self {
        Self(BUNDLED_SELECTOR.clone())
    }
}

impl Learned {
    /// The names of the methods that it can choose from.
    pub const METHODS: [&str; 5] = ["auto", "belief", "swap", "learning", "search"];

    /// A solver around a selector of your own, such as one that was saved.
    ///
    /// # Errors
    /// Unless the features of `selector` are the [`Outline`]'s, in order, and its solvers are among
    /// [`METHODS`](Self::METHODS).
    pub fn new(selector: TrainedSelector) -> Result<Self, Error> {
        let (expected, found) = (Outline.names(), selector.features());
        if expected.len() != found.len() || expected.iter().any(|name| !found.contains(name)) {
            return Err(build_columns_error(&expected, found));
        } else if expected != found {
            return Err(Error::Model(format!(
                "the features of `selector` must be {expected:?}, got {found:?}"
            )));
        }
        find_indices("method", &Self::METHODS, selector.solvers())?;
        Ok(Self(Arc::new(selector)))
    }

    /// Trains on the boards past 16×16 of a campaign's scenario. The forests are small, so that a
    /// choice takes microseconds.
    ///
    /// # Errors
    /// If `scenario` lacks such boards, the [`Outline`]'s features, or one of the
    /// [`METHODS`](Self::METHODS).
    pub fn fit(scenario: &Scenario) -> Result<Self, Error> {
        let all = scenario.with_features(&Outline.names())?.with_solvers(&Self::METHODS)?;
        // The side comes first. Boards that singles finish never reach the selector.
        let reaches_selector = |&row: &usize| {
            let features = &all.instances()[row].features;
            features[0] > MAX_SMALL_SIDE && features[2] > 0.0
        };
        let rows: Vec<usize> = (0..all.instances().len()).filter(reaches_selector).collect();
        let forest =
            RandomForest { trees: 15, max_depth: Some(5), min_leaf: 3, ..Default::default() };
        Self::new(Pairwise(forest).fit(&all.subset(&rows))?)
    }

    /// The selector, which can be saved.
    #[must_use]
    pub fn selector(&self) -> &TrainedSelector {
        &self.0
    }

    fn solve_large(&self, puzzle: &Grid, board: &Candidates, meter: &mut Meter) -> Outcome {
        let remainder = board.to_grid();
        let open_count = (remainder.shape().cell_count() - remainder.clue_count()) as u64;
        if open_count == 0 {
            return Outcome::Solved(remainder);
        }
        let choice = self.0.best(&Outline::compute_features(puzzle, Some(board)));
        let (belief, swap) = (BeliefPropagation::default(), SwapSearch::default());
        let first: Option<(&dyn Solver, u64)> = match choice.map(|index| &*self.0.solvers()[index])
        {
            Ok("belief") => Some((&belief, 2000)),
            Ok("swap") => Some((&swap, 200 * open_count)),
            Ok("learning") => Some((&ClauseLearning, 5000 + 4 * open_count)),
            Ok("search") => Some((&Search, 200 + 2 * open_count)),
            _ => None,
        };
        if let Some((solver, steps)) = first {
            let outcome = run_solver(solver, &remainder, &Budget::unlimited().steps(steps), meter);
            if outcome != Outcome::GaveUp(GaveUp::Budget(Stop::Steps)) {
                return outcome;
            }
        }
        run_solver(&Auto, &remainder, &Budget::unlimited(), meter)
    }
}

impl Solver for Learned {
    fn name(&self) -> &str {
        "learned"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        if puzzle.shape().side() as f64 <= MAX_SMALL_SIDE {
            return Auto.solve(puzzle, budget);
        }
        let mut meter = budget.start();
        let outcome = match Outline::propagate_singles(puzzle) {
            Ok(board) => self.solve_large(puzzle, &board, &mut meter),
            Err(_) => Outcome::Unsolvable,
        };
        Report::new(outcome, meter.spent())
    }
}
