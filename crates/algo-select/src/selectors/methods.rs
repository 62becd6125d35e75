//! The standard selectors of the literature.

use experiment_kit::{Budget, SharedMeter};

use super::fitted::{FittedSelector, Strategy, TrainedSelector};
use super::nearest_runs::NearestRuns;
use super::pairwise_forest::{PairwiseForests, PairwiseParams};
use super::policy::Selector;
use crate::models::{Learner, Model, RandomForest};
use crate::parallel::map_indices;
use crate::tree::TreeBuilder;
use crate::{Error, Scenario};

/// Always the solver with the lowest PAR10 in training. It needs no features, and no budget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SingleBest;

impl Selector for SingleBest {
    type Policy = TrainedSelector;

    fn fit_within(&self, scenario: &Scenario, _: &Budget) -> Result<TrainedSelector, Error> {
        FittedSelector::fit_with(scenario, |_| Ok(Strategy::Constant(scenario.single_best())))
    }
}

/// A classifier of [`Scenario::best_solvers`], as in Kumar's thesis, trained on the instances that
/// some solver solves. It ignores what a wrong choice costs. The budget is the classifier's.
///
/// `L` is any [`Learner`] of classes: this crate's, an [adapter](crate::adapters), or your own.
///
/// ```
/// use algo_select::models::{Learner, Predictor};
/// use algo_select::selectors::Classification;
/// use algo_select::{Budget, Error, Instance, Run, Scenario, evaluate};
///
/// struct MyLearner;
/// /// Predicts class 1 from this value of the first feature up.
/// struct Threshold(f64);
///
/// impl Learner<usize> for MyLearner {
///     type Model = Threshold;
///     fn fit_within(&self, rows: &[Vec<f64>], classes: &[usize], _: &Budget) -> Result<Threshold, Error> {
///         let positives = rows.iter().zip(classes).filter(|&(_, &class)| class == 1);
///         Ok(Threshold(positives.map(|(row, _)| row[0]).fold(f64::INFINITY, f64::min)))
///     }
/// }
///
/// impl Predictor<usize> for Threshold {
///     fn predict(&self, row: &[f64]) -> Result<usize, Error> {
///         Ok(usize::from(row[0] >= self.0))
///     }
/// }
///
/// let mut scenario = Scenario::new("sorting", 200.0, ["insertion", "merge"], ["length"])?;
/// for length in (1..100).map(f64::from) {
///     let runs = vec![Run::ok(length), Run::ok(50.5)];
///     scenario.push(Instance::new(length.to_string(), vec![length], runs))?;
/// }
/// let scores = evaluate(&Classification(MyLearner), &scenario)?;
/// assert!(scores.gap_closed.unwrap().estimate > 0.99);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classification<L = RandomForest>(pub L);

impl<L: Learner<usize>> Selector for Classification<L> {
    type Policy = FittedSelector<L::Model, Model<f64>>;

    fn fit_within(&self, scenario: &Scenario, budget: &Budget) -> Result<Self::Policy, Error> {
        FittedSelector::fit_with(scenario, |rows| {
            let (rows, labels) = label_solved_rows(scenario, rows);
            if rows.is_empty() {
                return Ok(Strategy::Constant(scenario.single_best()));
            }
            self.0.fit_within(&rows, &labels, budget).map(Strategy::Classifier)
        })
    }
}

/// The `rows` of the instances that some solver solves, and the index of the fastest for each.
fn label_solved_rows(scenario: &Scenario, rows: &[Vec<f64>]) -> (Vec<Vec<f64>>, Vec<usize>) {
    let labelled = scenario.best_solvers().into_iter().zip(scenario.instances()).zip(rows);
    labelled
        .filter(|((best, instance), _)| instance.runs[*best].solved(scenario.cutoff()))
        .map(|((best, _), row)| (row.clone(), best))
        .unzip()
}

/// A regressor of each solver's log PAR10; the smallest prediction wins. `L` is any [`Learner`] of
/// values. A step of its budget is a solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Regression<L = RandomForest>(pub L);

impl<L: Learner<f64>> Selector for Regression<L> {
    type Policy = FittedSelector<Model<usize>, L::Model>;

    fn fit_within(&self, scenario: &Scenario, budget: &Budget) -> Result<Self::Policy, Error> {
        FittedSelector::fit_with(scenario, |rows| {
            let (log_costs, meter) = (compute_log_costs(scenario), SharedMeter::new(budget));
            let fit_solver =
                |solver: usize| self.0.fit_within(rows, &log_costs[solver], &meter.spend(1)?);
            map_indices(log_costs.len(), fit_solver).map(Strategy::Regressors)
        })
    }
}

/// For each solver, its log PAR10 on each instance.
fn compute_log_costs(scenario: &Scenario) -> Vec<Vec<f64>> {
    let (costs, offset) = (scenario.compute_costs(), scenario.compute_log_offset());
    let compute_column =
        |solver: usize| costs.iter().map(|costs| libm::log(costs[solver] + offset)).collect();
    (0..scenario.solvers().len()).map(compute_column).collect()
}

/// SATzilla's method: for each pair of solvers, a forest that says which is better, trained on
/// instances weighted by the difference in PAR10. The solver that wins most pairs is chosen. A
/// step of its budget is a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairwise(pub RandomForest);

impl Selector for Pairwise {
    type Policy = TrainedSelector;

    fn fit_within(&self, scenario: &Scenario, budget: &Budget) -> Result<TrainedSelector, Error> {
        self.0.check_params()?;
        FittedSelector::fit_with(scenario, |rows| {
            let (builder, meter) = (TreeBuilder::new(rows), SharedMeter::new(budget));
            let params = PairwiseParams {
                tree: self.0.get_tree_params(builder.count_columns(), true),
                tree_count: self.0.trees,
                sample_size: rows.len(),
                seed: self.0.seed,
            };
            let on_tree = |index| Ok(meter.spend(u64::from(index == 0)).map(drop)?);
            PairwiseForests::fit(scenario, &builder, &params, &on_tree).map(Strategy::Pairwise)
        })
    }
}

/// Divides the time among the solvers that did well on the nearest training instances, in the
/// manner of SUNNY. Distances are between the features' standardised ranks. Fitting takes no step
/// of its budget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Neighbours {
    /// The number of neighbours; by default the square root of the number of instances.
    pub count: Option<usize>,
}

impl Selector for Neighbours {
    type Policy = TrainedSelector;

    fn fit_within(&self, scenario: &Scenario, _: &Budget) -> Result<TrainedSelector, Error> {
        Error::check_size("count", self.count.unwrap_or(1))?;
        FittedSelector::fit_with(scenario, |rows| {
            let neighbour_count = self.count.unwrap_or(rows.len().isqrt());
            NearestRuns::fit(scenario, rows, neighbour_count).map(Strategy::NearestRuns)
        })
    }
}
