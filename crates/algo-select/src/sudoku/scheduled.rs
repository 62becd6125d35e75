use std::fmt;
use std::time::Duration;

use experiment_kit::Meter;
use experiment_kit::statistics::pick;
use solvers::{Budget, GaveUp, Outcome, Report, Solver};
use sudoku_core::Grid;
use sudoku_features::FeatureSet;

use crate::Error;
use crate::names::find_indices;
use crate::selectors::{Slice, TrainedSelector, execute};

/// A solver that runs your own solvers as your own selector says. The [module](super) has an example.
///
/// Slices are timed by the wall clock, and a solver must check its budget to be stopped. So which
/// solver answers may differ between runs. Steps are those of the solvers run. As in a campaign,
/// solutions are checked, and a wrong one counts as a failed slice.
pub struct Scheduled {
    selector: TrainedSelector,
    solvers: Vec<Box<dyn Solver>>,
    features: Box<dyn FeatureSet>,
    /// The index in `solvers` and in `features` of each name in the selector.
    solver_indices: Vec<usize>,
    feature_indices: Vec<usize>,
}

impl Scheduled {
    /// Joins a selector to the solvers and features that it names, in any order. Others are ignored.
    ///
    /// # Errors
    /// If `selector` names a solver that is not in `solvers`, or a feature that is not in `features`.
    pub fn new(
        selector: TrainedSelector,
        solvers: Vec<Box<dyn Solver>>,
        features: Box<dyn FeatureSet>,
    ) -> Result<Self, Error> {
        let names: Vec<&str> = solvers.iter().map(|solver| solver.name()).collect();
        let solver_indices = find_indices("solver", &names, selector.solvers())?;
        let feature_indices = find_indices("feature", &features.names(), selector.features())?;
        Ok(Self { selector, solvers, features, solver_indices, feature_indices })
    }
}

impl Solver for Scheduled {
    fn name(&self) -> &str {
        "scheduled"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        let (mut meter, mut last) = (budget.start(), Outcome::GaveUp(GaveUp::Stuck));
        // As in a campaign, features that fail are missing values.
        let feature_meter = meter.clone();
        let features = || match self.features.extract_within(puzzle, &feature_meter.nested()) {
            Ok(values) => pick(&values, &self.feature_indices),
            Err(_) => vec![f64::NAN; self.feature_indices.len()],
        };
        let attempt = |Slice { solver, seconds }| {
            let time = Duration::try_from_secs_f64(seconds).into_iter();
            let limits = time.fold(Budget::unlimited(), Budget::time);
            last = run_solver(
                &*self.solvers[self.solver_indices[solver]],
                puzzle,
                &limits,
                &mut meter,
            );
            if let Outcome::Solved(grid) = &last
                && let Err(error) = puzzle.check_solution(grid)
            {
                let name = &self.selector.solvers()[solver];
                last = Outcome::GaveUp(GaveUp::Failed(format!("{name} was wrong: {error}").into()));
            }
            (!matches!(last, Outcome::GaveUp(_))).then_some(())
        };
        let outcome = match execute(&self.selector, features, attempt) {
            Ok(_) => last,
            Err(error) => Outcome::GaveUp(GaveUp::Failed(error.to_string().into())),
        };
        Report::new(outcome, meter.spent())
    }
}

impl fmt::Debug for Scheduled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scheduled")
            .field("solvers", &self.selector.solvers())
            .finish_non_exhaustive()
    }
}

/// Runs `solver` within both `limits` and what the meter has left.
pub(super) fn run_solver(
    solver: &dyn Solver,
    puzzle: &Grid,
    limits: &Budget,
    meter: &mut Meter,
) -> Outcome {
    if let Err(stop) = meter.spend(0) {
        return Outcome::GaveUp(stop.into());
    }
    let steps = limits.step_limit().into_iter().chain(meter.steps_left()).min();
    let time = limits.time_limit().into_iter().chain(meter.time_left()).min();
    let budget = steps.into_iter().fold(meter.nested(), Budget::steps);
    let report = solver.solve(puzzle, &time.into_iter().fold(budget, Budget::time));
    // An answer is kept even if its last step exceeded the limit.
    _ = meter.spend(report.statistics.steps);
    report.outcome
}
