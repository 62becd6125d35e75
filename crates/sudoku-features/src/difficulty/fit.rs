//! Fitting the model's weights to people's times.

use experiment_kit::Seed;
use experiment_kit::saved::Saved;
use experiment_kit::statistics::{Ridge, StatisticsError, k_fold, pick};

use super::{Difficulty, Profile, Terms};
use crate::budget::default_budget;
use crate::{HumanData, StudyError, unique_solution};

/// The ridge penalties among which the inner folds choose.
const PENALTIES: [f64; 6] = [0.3, 1.0, 3.0, 10.0, 30.0, 100.0];
const INNER_FOLDS: usize = 5;
const OUTER_FOLDS: usize = 10;

/// With a smaller share of puzzles that need chains, the data cannot say what chains cost, least
/// of all since its times come only from players who did not give up. The next two are then set.
const MIN_CHAIN_FRACTION: f64 = 0.1;
const MIN_CHAIN_WEIGHT: f64 = 0.3;
const CHAIN_THRESHOLD: f64 = 1.8;

impl Difficulty {
    /// The fewest puzzles to which a model can be fitted.
    pub const FEWEST_PUZZLES: usize = 20;

    /// Fits a model to the first metric of `data`, so that it predicts time relative to these
    /// players' mean. The penalty is chosen by cross-validation, and no weight is negative.
    ///
    /// If under a tenth of the puzzles need chains, their cost is set as in the shipped model.
    /// Otherwise it is fitted like the rest, and nothing holds such puzzles above the others.
    ///
    /// # Errors
    /// If `data` has fewer than [`FEWEST_PUZZLES`](Self::FEWEST_PUZZLES) puzzles, one cannot be
    /// rated, or the fitted weights are out of range.
    pub fn fit(data: &HumanData) -> Result<Self, StudyError> {
        let (rows, targets) = create_training_set(data)?;
        let model = fit_with_best_penalty(&rows, &targets)?;
        model.check().map_err(StudyError::Unfit)?;
        Ok(model)
    }

    /// Each puzzle's rating by a model that never saw it: nested cross-validation, with all of
    /// [`fit`](Self::fit) repeated inside each of ten folds. Score the result with
    /// [`HumanData::agreement`].
    ///
    /// # Errors
    /// As for [`fit`](Self::fit).
    pub fn cross_validate(data: &HumanData, seed: Seed) -> Result<Vec<f64>, StudyError> {
        let (rows, targets) = create_training_set(data)?;
        Ok(predict_held_out(&rows, &targets, OUTER_FOLDS, seed, fit_with_best_penalty)?)
    }
}

fn create_training_set(data: &HumanData) -> Result<(Vec<Profile>, Vec<f64>), StudyError> {
    let (found, needed) = (data.puzzles().len(), Difficulty::FEWEST_PUZZLES);
    if found < needed {
        return Err(StatisticsError::TooFew { found, needed }.into());
    }
    let rows = data.map_puzzles(|puzzle| {
        Ok(Profile::measure(puzzle, &unique_solution(puzzle)?, &default_budget())?.0)
    })?;
    Ok((rows, data.relative_times()?.into_iter().map(libm::log).collect()))
}

fn predict_held_out(
    rows: &[Profile],
    targets: &[f64],
    folds: usize,
    seed: Seed,
    fit: impl Fn(&[Profile], &[f64]) -> Result<Difficulty, StatisticsError>,
) -> Result<Vec<f64>, StatisticsError> {
    let mut ratings = vec![0.0; rows.len()];
    for split in k_fold(rows.len(), folds, seed)? {
        let model = fit(&pick(rows, &split.train), &pick(targets, &split.train))?;
        split.test.into_iter().for_each(|row| ratings[row] = model.predict(&rows[row]));
    }
    Ok(ratings)
}

fn fit_with_best_penalty(rows: &[Profile], targets: &[f64]) -> Result<Difficulty, StatisticsError> {
    let mut best = (f64::INFINITY, PENALTIES[0]);
    for penalty in PENALTIES {
        let ratings = predict_held_out(rows, targets, INNER_FOLDS, Seed(0), |rows, targets| {
            fit_non_negative(rows, targets, penalty)
        })?;
        let residuals =
            ratings.into_iter().zip(targets).map(|(rating, target)| libm::log(rating) - target);
        let error: f64 = residuals.map(|residual| residual * residual).sum();
        if error < best.0 {
            best = (error, penalty);
        }
    }
    let mut model = fit_non_negative(rows, targets, best.1)?;
    let with_chains = rows.iter().filter(|row| row.chains.is_some()).count();
    if (with_chains as f64) < MIN_CHAIN_FRACTION * rows.len() as f64 {
        let [.., chain_weight] = &mut model.weights;
        *chain_weight = chain_weight.max(MIN_CHAIN_WEIGHT);
        model.chain_threshold = Some(CHAIN_THRESHOLD);
    }
    Ok(model)
}

/// Ridge regression, dropping terms with a negative weight one at a time.
fn fit_non_negative(
    rows: &[Profile],
    targets: &[f64],
    penalty: f64,
) -> Result<Difficulty, StatisticsError> {
    let mut rows: Vec<Terms> = rows.iter().map(|row| row.terms).collect();
    loop {
        let ridge = Ridge::fit(&rows, targets, penalty)?;
        let weights: Terms = std::array::from_fn(|term| ridge.weights()[term]);
        let negative = (0..weights.len()).filter(|&term| weights[term] < 0.0);
        match negative.min_by(|&a, &b| weights[a].total_cmp(&weights[b])) {
            Some(term) => rows.iter_mut().for_each(|row| row[term] = 0.0),
            None => {
                return Ok(Difficulty {
                    intercept: ridge.intercept(),
                    weights,
                    chain_threshold: None,
                });
            }
        }
    }
}
