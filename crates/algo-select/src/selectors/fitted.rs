//! The fitted form of the built-in selectors. The serialized names are those of format version 1.

use experiment_kit::saved::Saved;
use experiment_kit::statistics::find_argmin;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::ensemble::Ensemble;
use super::nearest_runs::NearestRuns;
use super::pairwise_forest::PairwiseForests;
use super::policy::{Policy, Slice};
use crate::error::check_invariant;
use crate::imputer::Imputer;
use crate::models::{Model, Predictor};
use crate::tree::convert_to_f32;
use crate::{Error, Scenario};

/// A fitted selector whose models are this crate's own. It is queried through [`Policy`] and saved
/// through [`Saved`].
pub type TrainedSelector = FittedSelector<Model<usize>, Model<f64>>;

/// A fitted selector, with the names of its solvers and features. To predict for named columns,
/// read them with [`FeatureTable::read_for`](crate::FeatureTable::read_for).
///
/// `C` is the model of a [`Classification`](super::Classification) and `R` that of a
/// [`Regression`](super::Regression). The selector is [`Saved`] if both are serializable; load it
/// with `FittedSelector::<MyClassifier>::load` or `FittedSelector::<Model<usize>, MyRegressor>::load`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FittedSelector<C = Model<usize>, R = Model<f64>> {
    solvers: Vec<String>,
    features: Vec<String>,
    cutoff: f64,
    imputer: Imputer,
    #[serde(rename = "rule")]
    strategy: Strategy<C, R>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Strategy<C, R> {
    /// A solver index.
    #[serde(rename = "Always")]
    Constant(usize),
    #[serde(rename = "Class")]
    Classifier(C),
    /// One model for each solver. The smallest prediction wins.
    #[serde(rename = "Costs")]
    Regressors(Vec<R>),
    #[serde(rename = "Votes")]
    Pairwise(PairwiseForests),
    #[serde(rename = "Nearest")]
    NearestRuns(NearestRuns),
    Ensemble(Ensemble),
}

impl<C, R> FittedSelector<C, R> {
    /// `fit_strategy` receives the imputed features. It is not called if `scenario` has one solver
    /// or no feature.
    pub(super) fn fit_with(
        scenario: &Scenario,
        fit_strategy: impl FnOnce(&[Vec<f64>]) -> Result<Strategy<C, R>, Error>,
    ) -> Result<Self, Error> {
        Error::check_count("instances", 1, scenario.instances().len())?;
        let (imputer, rows) = Imputer::fit(&scenario.feature_rows())?;
        let (solvers, features) = (scenario.solvers().to_vec(), scenario.features().to_vec());
        let strategy = match solvers.len() == 1 || features.is_empty() {
            true => Strategy::Constant(scenario.single_best()),
            false => fit_strategy(&rows)?,
        };
        Ok(Self { solvers, features, cutoff: scenario.cutoff(), imputer, strategy })
    }

    /// The solvers' names.
    #[must_use]
    pub fn solvers(&self) -> &[String] {
        &self.solvers
    }

    /// The features' names, in the order in which they must be given.
    #[must_use]
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// The time limit that its schedules divide, in seconds.
    #[must_use]
    pub fn cutoff(&self) -> f64 {
        self.cutoff
    }
}

impl<C: Predictor<usize>, R: Predictor<f64>> Policy for FittedSelector<C, R> {
    fn best(&self, features: &[f64]) -> Result<usize, Error> {
        let (row, solver_count) = (self.imputer.impute_row(features)?, self.solvers.len());
        let solver = match &self.strategy {
            Strategy::Constant(solver) => *solver,
            Strategy::Classifier(model) => model.predict(&row)?,
            Strategy::Regressors(models) => {
                find_cheapest_solver(&self.solvers, &|solver| models[solver].predict(&row))?
            }
            Strategy::Pairwise(forests) => forests.find_winner(&convert_to_f32(&row), solver_count),
            Strategy::NearestRuns(nearest) => nearest.find_best_solver(&row)?,
            Strategy::Ensemble(ensemble) => ensemble.find_best_solver(&convert_to_f32(&row)),
        };
        Error::check_solver_index(solver, solver_count)
    }

    fn presolve(&self) -> &[Slice] {
        match &self.strategy {
            Strategy::Ensemble(ensemble) => &ensemble.planner.presolve,
            _ => &[],
        }
    }

    fn schedule(&self, features: &[f64]) -> Result<Vec<Slice>, Error> {
        let impute_row = || self.imputer.impute_row(features);
        match &self.strategy {
            Strategy::NearestRuns(nearest) => nearest.plan_schedule(&impute_row()?),
            Strategy::Ensemble(ensemble) => {
                Ok(ensemble.plan_schedule(&convert_to_f32(&impute_row()?)))
            }
            _ => Ok(vec![Slice { solver: self.best(features)?, seconds: self.cutoff }]),
        }
    }

    fn needs_features(&self) -> bool {
        !matches!(self.strategy, Strategy::Constant(_))
    }
}

fn find_cheapest_solver(
    solvers: &[String],
    predict_cost: &dyn Fn(usize) -> Result<f64, Error>,
) -> Result<usize, Error> {
    let costs = (0..solvers.len()).map(predict_cost).collect::<Result<Vec<_>, _>>()?;
    match costs.iter().position(|cost| cost.is_nan()) {
        Some(index) => {
            Err(Error::Model(format!("the predicted cost of {:?} is NaN", solvers[index])))
        }
        None => Ok(find_argmin(costs).unwrap_or(0)),
    }
}

impl<C, R> Saved for FittedSelector<C, R>
where
    C: Serialize + DeserializeOwned,
    R: Serialize + DeserializeOwned,
{
    const KIND: &'static str = "selector";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        let (solver_count, column_count) = (self.solvers.len(), self.features.len());
        check_invariant(solver_count > 0, "`solvers` is empty")?;
        check_invariant(self.cutoff > 0.0, "`cutoff` is not positive")?;
        let has_medians = self.imputer.count_columns() == column_count;
        check_invariant(has_medians, "`imputer` and `features` differ in length")?;
        // Models validate themselves when they are deserialized.
        let is_valid = match &self.strategy {
            Strategy::Constant(solver) => *solver < solver_count,
            Strategy::Classifier(_) => true,
            Strategy::Regressors(models) => models.len() == solver_count,
            Strategy::Pairwise(forests) => forests.is_valid(solver_count, column_count),
            Strategy::NearestRuns(nearest) => nearest.is_valid(solver_count),
            Strategy::Ensemble(ensemble) => ensemble.is_valid(solver_count, column_count),
        };
        check_invariant(is_valid, "`rule` does not match `solvers` and `features`")
    }
}
