use experiment_kit::statistics::{self, Scaler, compute_mean_and_deviation};
use experiment_kit::{Budget, Meter, Seed};
use rand::seq::SliceRandom;

use super::hyperplane::{Hyperplane, compute_dot_product};
use super::learner::Learner;
use super::model::{Estimator, Model};
use super::training_set::TrainingSet;
use crate::Error;
use crate::target::Target;

/// Least squares with a penalty on the weights of standardised columns: scikit-learn's
/// `StandardScaler` and `Ridge`. The whole fit is one step of its budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ridge {
    /// The penalty; 1 by default.
    pub penalty: f64,
}

impl Default for Ridge {
    fn default() -> Self {
        Self { penalty: 1.0 }
    }
}

impl Learner<f64> for Ridge {
    type Model = Model<f64>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[f64],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        Model::fit_with(rows, targets, &|data| {
            budget.start().spend(1)?;
            let ridge = statistics::Ridge::fit(&data.rows, &data.targets, self.penalty)?;
            let weights = ridge.weights().to_vec();
            Ok(Estimator::Linear(Hyperplane { intercept: ridge.intercept(), weights }))
        })
    }
}

/// A linear support vector machine on standardised columns, by dual coordinate descent. A step of
/// its budget is a pass over the rows.
///
/// For classes it is scikit-learn's `LinearSVC`: squared hinge loss, each class against the rest.
/// For values it is `LinearSVR`, absolute loss, on standardised targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinearSvm {
    /// The weight of the loss against the norm of the weights; 1 by default.
    pub c: f64,
    /// For values, errors up to this many standard deviations cost nothing; 0 by default.
    pub epsilon: f64,
    /// The maximum number of passes over the rows; 1,000 by default.
    pub passes: usize,
}

impl Default for LinearSvm {
    fn default() -> Self {
        Self { c: 1.0, epsilon: 0.0, passes: 1000 }
    }
}

impl<Y: Target> Learner<Y> for LinearSvm {
    type Model = Model<Y>;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<Self::Model, Error> {
        Error::check_positive("c", self.c)?;
        Error::check_size("passes", self.passes)?;
        Error::check_non_negative("epsilon", self.epsilon)?;
        Model::fit_with(rows, targets, &|data| self.fit_hyperplanes(data, budget))
    }
}

impl LinearSvm {
    fn fit_hyperplanes(&self, data: &TrainingSet, budget: &Budget) -> Result<Estimator, Error> {
        let (scaler, mut meter) = (Scaler::fit(&data.rows)?, budget.start());
        let rows: Vec<Vec<f64>> =
            data.rows.iter().map(|row| scaler.transform(row)).collect::<Result<_, _>>()?;
        if !data.is_classification {
            let (mean, deviation) = compute_mean_and_deviation(&data.targets);
            let deviation = deviation.max(1e-150);
            let targets: Vec<f64> = data.targets.iter().map(|y| (y - mean) / deviation).collect();
            let mut hyperplane = self.solve_dual(&rows, &targets, false, &mut meter)?;
            hyperplane.weights.iter_mut().for_each(|weight| *weight *= deviation);
            hyperplane.intercept = hyperplane.intercept * deviation + mean;
            return Ok(Estimator::Linear(hyperplane.undo_scaling(&scaler)));
        }
        let (classes, labels) = data.encode_classes();
        let fit_one_vs_rest = |label: usize| {
            let signs = Vec::from_iter(labels.iter().map(|&l| if l == label { 1.0 } else { -1.0 }));
            Ok(self.solve_dual(&rows, &signs, true, &mut meter)?.undo_scaling(&scaler))
        };
        let hyperplanes = (0..classes.len()).map(fit_one_vs_rest).collect::<Result<_, Error>>()?;
        Ok(Estimator::OneVsRest { classes, hyperplanes })
    }

    /// Dual coordinate descent. The weights are the sum of `rows` times their dual variables, and
    /// each dual variable in turn is set to its optimum given the others. The intercept is the
    /// weight of an implicit column of ones.
    fn solve_dual(
        &self,
        rows: &[Vec<f64>],
        targets: &[f64],
        is_hinge_loss: bool,
        meter: &mut Meter,
    ) -> Result<Hyperplane, Error> {
        const TOLERANCE: f64 = 1e-4;
        let (diagonal, epsilon) =
            if is_hinge_loss { (0.5 / self.c, 0.0) } else { (0.0, self.epsilon) };
        let curvatures: Vec<f64> =
            rows.iter().map(|row| compute_dot_product(row, row) + 1.0 + diagonal).collect();
        let mut hyperplane = Hyperplane { intercept: 0.0, weights: vec![0.0; rows[0].len()] };
        let (mut duals, mut rng) = (vec![0.0; rows.len()], Seed(0).rng());
        let mut indices: Vec<usize> = (0..rows.len()).collect();
        for _ in 0..self.passes {
            meter.spend(1)?;
            indices.shuffle(&mut rng);
            let mut max_violation = 0.0_f64;
            for &i in &indices {
                let gradient = hyperplane.evaluate_row(&rows[i]) - targets[i] + diagonal * duals[i];
                let unconstrained = duals[i] - gradient / curvatures[i];
                let optimum = if is_hinge_loss {
                    (unconstrained * targets[i]).max(0.0) * targets[i]
                } else {
                    let magnitude = unconstrained.abs() - epsilon / curvatures[i];
                    magnitude.clamp(0.0, self.c).copysign(unconstrained)
                };
                let change = optimum - std::mem::replace(&mut duals[i], optimum);
                if change != 0.0 {
                    hyperplane.intercept += change;
                    hyperplane.weights.iter_mut().zip(&rows[i]).for_each(|(w, x)| *w += change * x);
                    max_violation = max_violation.max(change.abs() * curvatures[i]);
                }
            }
            if max_violation < TOLERANCE {
                break;
            }
        }
        Ok(hyperplane)
    }
}
