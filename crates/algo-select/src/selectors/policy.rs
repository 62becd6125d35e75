//! The traits that every selector implements.

use experiment_kit::Budget;
use ndarray::{Array1, ArrayView2};
use serde::{Deserialize, Serialize};

use crate::arrays::convert_to_rows;
use crate::{Error, Scenario};

/// One run in a schedule. No run resumes an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// The solver's index in the scenario.
    pub solver: usize,
    /// Its timeout.
    pub seconds: f64,
}

/// A method of learning a [`Policy`] from a scenario.
///
/// ```
/// use algo_select::selectors::{Policy, Selector};
/// use algo_select::{Budget, Error, Instance, Run, Scenario, evaluate};
///
/// struct BySize;
///
/// impl Selector for BySize {
///     type Policy = Self;
///     fn fit_within(&self, _: &Scenario, _: &Budget) -> Result<Self, Error> {
///         Ok(Self)
///     }
/// }
///
/// impl Policy for BySize {
///     fn best(&self, features: &[f64]) -> Result<usize, Error> {
///         Ok(usize::from(features[0] > 100.0))
///     }
/// }
///
/// let mut scenario = Scenario::new("sorting", 10.0, ["insertion", "merge"], ["length"])?;
/// scenario.push(Instance::new("short", vec![8.0], vec![Run::ok(0.1), Run::ok(0.3)]))?;
/// scenario.push(Instance::new("long", vec![1e6], vec![Run::timeout(10.0), Run::ok(2.0)]))?;
/// assert_eq!(evaluate(&BySize, &scenario)?.gap_closed.map(|gap| gap.estimate), Some(1.0));
/// # Ok::<(), Error>(())
/// ```
pub trait Selector: Send + Sync {
    /// The fitted selector.
    type Policy: Policy;

    /// Learns from every instance of `scenario`. Each selector documents what a step of `budget` is.
    ///
    /// # Errors
    /// If `scenario` has no instance, a hyperparameter is out of range, or `budget` is exhausted.
    fn fit_within(&self, scenario: &Scenario, budget: &Budget) -> Result<Self::Policy, Error>;

    /// [`fit_within`](Self::fit_within) with an unlimited budget.
    ///
    /// # Errors
    /// As for `fit_within`.
    fn fit(&self, scenario: &Scenario) -> Result<Self::Policy, Error> {
        self.fit_within(scenario, &Budget::unlimited())
    }
}

/// A fitted selector. Features are in the scenario's order, with NaN for a missing value, and
/// solvers are indices into [`Scenario::solvers`].
pub trait Policy: Send + Sync {
    /// The one solver to run, if only one can be.
    ///
    /// # Errors
    /// If the length of `features` differs from the scenario's.
    fn best(&self, features: &[f64]) -> Result<usize, Error>;

    /// The [`best`](Self::best) solver for each row of an ndarray view.
    ///
    /// # Errors
    /// As for `best`.
    fn best_array(&self, features: ArrayView2<f64>) -> Result<Array1<usize>, Error> {
        let rows = convert_to_rows(features);
        rows.iter().map(|row| self.best(row)).collect::<Result<Vec<_>, _>>().map(Array1::from)
    }

    /// Short runs to try before computing the features; by default none.
    fn presolve(&self) -> &[Slice] {
        &[]
    }

    /// The runs to try, in order, once [`presolve`](Self::presolve) has failed. The last one
    /// should be given all the time that is left. By default it is the best solver alone.
    ///
    /// # Errors
    /// As for [`best`](Self::best).
    fn schedule(&self, features: &[f64]) -> Result<Vec<Slice>, Error> {
        Ok(vec![Slice { solver: self.best(features)?, seconds: f64::INFINITY }])
    }

    /// Whether the features must be computed, and their cost charged; by default they must.
    fn needs_features(&self) -> bool {
        true
    }
}
