use experiment_kit::Budget;

use super::learner::Learner;
use super::model::{Estimator, Model};
use crate::Error;
use crate::target::Target;

/// The vote or mean of the nearest training rows by Euclidean distance, the earlier row winning a
/// tie. Put [`Step::Scale`](crate::transforms::Step::Scale) before it if columns differ in units.
/// Fitting only copies the rows, and takes no step of its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knn {
    /// The number of neighbours; 5 by default.
    pub neighbours: usize,
}

impl Default for Knn {
    fn default() -> Self {
        Self { neighbours: 5 }
    }
}

impl<Y: Target> Learner<Y> for Knn {
    type Model = Model<Y>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        _: &Budget,
    ) -> Result<Self::Model, Error> {
        Error::check_size("neighbours", self.neighbours)?;
        Model::fit_with(rows, targets, &|data| {
            let (rows, targets) = (data.rows.clone(), data.targets.clone());
            Ok(Estimator::Knn { neighbour_count: self.neighbours, rows, targets })
        })
    }
}
