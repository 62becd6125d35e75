//! Cross-validation, hold-out and grid search for learners.
//!
//! The splits and the metrics are in [`statistics`]: `k_fold`,
//! `stratified_k_fold`, `grouped_k_fold` and `stratified_split`; `ConfusionMatrix`, `rmse` and
//! `pearson`. A hold-out is a list of one split.
//!
//! ```
//! use algo_select::models::Knn;
//! use algo_select::statistics::stratified_k_fold;
//! use algo_select::validation::{cross_validate, grid_search};
//! use algo_select::{Budget, Seed};
//!
//! let rows: Vec<Vec<f64>> = (0..60).map(|x| vec![f64::from(x)]).collect();
//! let classes: Vec<usize> = (0..60).map(|x| x / 10 % 2).collect();
//! let (splits, budget) = (stratified_k_fold(&classes, 5, Seed(0))?, Budget::unlimited());
//! let held_out = cross_validate(&Knn { neighbours: 1 }, &rows, &classes, &splits, &budget)?;
//! assert!(held_out.confusion()?.accuracy() > 0.85);
//!
//! let grid = [25, 1].map(|neighbours| Knn { neighbours });
//! assert_eq!(grid_search(&grid, &rows, &classes, &splits, &budget)?.best, 1);
//! # Ok::<(), algo_select::Error>(())
//! ```

use experiment_kit::statistics::{self, ConfusionMatrix, Split, compute_mean, find_argmin, pick};
use experiment_kit::{Budget, Seed, SharedMeter};

use crate::Error;
use crate::imputer::Imputer;
use crate::models::{Learner, Predictor, Target};
use crate::parallel::map_indices;
use crate::preprocessing::rank_features;

/// Predictions for held-out rows, in the order of the splits.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldOut<Y> {
    /// The rows' indices in the data.
    pub rows: Vec<usize>,
    /// Their true targets.
    pub actual: Vec<Y>,
    /// Their predicted targets.
    pub predicted: Vec<Y>,
}

impl<Y: Target> HeldOut<Y> {
    fn from_splits(targets: &[Y], splits: &[Split], predicted: Vec<Y>) -> Self {
        let rows: Vec<usize> = splits.iter().flat_map(|split| split.test.clone()).collect();
        Self { actual: pick(targets, &rows), predicted, rows }
    }

    /// The error rate of classes, or the mean squared error of values.
    #[must_use]
    pub fn loss(&self) -> f64 {
        compute_mean(self.actual.iter().zip(&self.predicted).map(|(actual, predicted)| {
            let square = (actual.to_f64() - predicted.to_f64()).powi(2);
            if Y::IS_CLASS { square.min(1.0) } else { square }
        }))
    }
}

impl HeldOut<usize> {
    /// The confusion matrix, which gives accuracy, precision and recall.
    ///
    /// # Errors
    /// If `rows` is empty, or a class is not below [`ConfusionMatrix::MAX_CLASSES`].
    pub fn confusion(&self) -> Result<ConfusionMatrix, Error> {
        let max_class = self.actual.iter().chain(&self.predicted).max().unwrap_or(&0);
        Ok(ConfusionMatrix::new(max_class.saturating_add(1), &self.actual, &self.predicted)?)
    }
}

impl HeldOut<f64> {
    /// The root of the mean squared error.
    ///
    /// # Errors
    /// If `rows` is empty.
    pub fn rmse(&self) -> Result<f64, Error> {
        Ok(statistics::rmse(&self.predicted, &self.actual)?)
    }

    /// Pearson's correlation of predicted and true values.
    ///
    /// # Errors
    /// If `predicted` or `actual` is constant.
    pub fn pearson(&self) -> Result<f64, Error> {
        Ok(statistics::pearson(&self.predicted, &self.actual)?)
    }
}

/// Fits `learner` to each split's training rows and predicts its test rows. Splits run in
/// parallel, and each is a step of the budget.
///
/// # Errors
/// If `targets` and `rows` differ in length; if `splits` is empty, or has an index that is out of
/// range or repeated within a split; if a fit fails; or if `budget` is exhausted.
pub fn cross_validate<Y: Target>(
    learner: &(impl Learner<Y> + ?Sized),
    rows: &[Vec<f64>],
    targets: &[Y],
    splits: &[Split],
    budget: &Budget,
) -> Result<HeldOut<Y>, Error> {
    cross_validate_with(rows, targets, splits, budget, &|train, targets, test, budget| {
        learner.fit_within(train, targets, budget)?.predict_all(test)
    })
}

/// Takes the training rows, their targets, the test rows and a budget, and predicts the test rows.
type FitPredict<'a, Y> =
    dyn Fn(&[Vec<f64>], &[Y], &[Vec<f64>], &Budget) -> Result<Vec<Y>, Error> + Sync + 'a;

fn cross_validate_with<Y: Target>(
    rows: &[Vec<f64>],
    targets: &[Y],
    splits: &[Split],
    budget: &Budget,
    fit_predict: &FitPredict<Y>,
) -> Result<HeldOut<Y>, Error> {
    Error::check_length("targets", rows.len(), targets.len())?;
    let predicted = map_splits(splits, rows.len(), budget, |split, budget| {
        let (train, test) = (pick(rows, &split.train), pick(rows, &split.test));
        fit_predict(&train, &pick(targets, &split.train), &test, budget)
    })?;
    Ok(HeldOut::from_splits(targets, splits, predicted.concat()))
}

/// Cross-validates each of `learners` behind [`Step::KBest`](crate::transforms::Step::KBest) for
/// each of `feature_counts`, and returns `results[learner][count]`. Unlike separate pipelines, it
/// ranks each split's features only once. A step of `budget` is a split.
///
/// # Errors
/// If one of `feature_counts` is not in `1..=100_000`, and as for [`cross_validate`].
pub fn cross_validate_k_best<Y: Target>(
    learners: &[impl Learner<Y>],
    feature_counts: &[usize],
    rows: &[Vec<f64>],
    targets: &[Y],
    splits: &[Split],
    budget: &Budget,
) -> Result<Vec<Vec<HeldOut<Y>>>, Error> {
    Error::check_length("targets", rows.len(), targets.len())?;
    feature_counts.iter().try_for_each(|&count| Error::check_size("feature_counts", count))?;
    // Indexed by split, then by feature count, then by learner.
    let predicted = map_splits(splits, rows.len(), budget, |split, budget| {
        let meter = SharedMeter::new(budget);
        let (imputer, train) = Imputer::fit(&pick(rows, &split.train))?;
        let test = split.test.iter().map(|&row| imputer.impute_row(&rows[row]));
        let (test, train_targets) = (test.collect::<Result<_, _>>()?, pick(targets, &split.train));
        let ranking = rank_features(&train, &train_targets)?;
        map_indices(feature_counts.len(), |index| {
            let mut columns =
                Vec::from_iter(ranking.iter().take(feature_counts[index]).map(|best| best.0));
            columns.sort_unstable();
            let [train, test] = [&train, &test]
                .map(|rows| Vec::from_iter(rows.iter().map(|row| pick(row, &columns))));
            map_indices(learners.len(), |learner| {
                learners[learner]
                    .fit_within(&train, &train_targets, &meter.spend(0)?)?
                    .predict_all(&test)
            })
        })
    })?;
    let pool_splits = |learner: usize, count: usize| {
        let predicted = predicted.iter().flat_map(|split| split[count][learner].iter().copied());
        HeldOut::from_splits(targets, splits, predicted.collect())
    };
    let pool_learner =
        |learner| (0..feature_counts.len()).map(|count| pool_splits(learner, count)).collect();
    Ok((0..learners.len()).map(pool_learner).collect())
}

/// Validates `splits` of `row_count` rows, and calls `process_split` for each in parallel with a
/// nested budget. Each split is a step of `budget`.
pub(crate) fn map_splits<T: Send>(
    splits: &[Split],
    row_count: usize,
    budget: &Budget,
    process_split: impl Fn(&Split, &Budget) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    check_splits(splits, row_count)?;
    let meter = SharedMeter::new(budget);
    map_indices(splits.len(), |index| process_split(&splits[index], &meter.spend(1)?))
}

fn check_splits(splits: &[Split], row_count: usize) -> Result<(), Error> {
    Error::check_count("splits", 1, splits.len())?;
    for split in splits {
        let mut is_unused = vec![true; row_count];
        for &row in split.train.iter().chain(&split.test) {
            let is_valid = is_unused.get_mut(row).is_some_and(std::mem::take);
            let range = "row indices below the row count, each at most once in a split";
            Error::check_setting("splits", row as f64, is_valid, range)?;
        }
    }
    Ok(())
}

/// How the candidates of a grid search did.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// The index of the candidate with the lowest loss, the first of them in a tie.
    pub best: usize,
    /// Each candidate's [`HeldOut::loss`].
    pub losses: Vec<f64>,
}

/// Cross-validates each candidate. The best loss is biased low; to evaluate a search,
/// cross-validate a [`Tuned`] learner. A step of the budget is a candidate.
///
/// # Errors
/// If `candidates` is empty, and as for [`cross_validate`].
pub fn grid_search<Y: Target>(
    candidates: &[impl Learner<Y>],
    rows: &[Vec<f64>],
    targets: &[Y],
    splits: &[Split],
    budget: &Budget,
) -> Result<Search, Error> {
    Error::check_count("candidates", 1, candidates.len())?;
    let meter = SharedMeter::new(budget);
    let compute_loss =
        |candidate| Ok(cross_validate(candidate, rows, targets, splits, &meter.spend(1)?)?.loss());
    let losses = candidates.iter().map(compute_loss).collect::<Result<Vec<f64>, Error>>()?;
    Ok(Search { best: find_argmin(losses.iter().copied()).unwrap_or(0), losses })
}

/// A learner that runs a [`grid_search`] within its training rows, on folds stratified by class,
/// and then fits the winner to them all.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuned<L> {
    /// The grid.
    pub candidates: Vec<L>,
    /// The number of inner folds.
    pub folds: usize,
    /// The seed of the folds.
    pub seed: Seed,
}

impl<L> Tuned<L> {
    /// A search on five folds.
    pub fn new(candidates: impl IntoIterator<Item = L>) -> Self {
        Self { candidates: candidates.into_iter().collect(), folds: 5, seed: Seed(0) }
    }
}

impl<Y: Target, L: Learner<Y>> Learner<Y> for Tuned<L> {
    type Model = L::Model;

    fn fit_within(
        &self,
        rows: &[Vec<f64>],
        targets: &[Y],
        budget: &Budget,
    ) -> Result<L::Model, Error> {
        let meter = SharedMeter::new(budget);
        let get_stratum = |y: &Y| Y::IS_CLASS.then(|| y.to_f64() as u64);
        let strata: Vec<_> = targets.iter().map(get_stratum).collect();
        let splits = statistics::stratified_k_fold(&strata, self.folds, self.seed)?;
        let search = grid_search(&self.candidates, rows, targets, &splits, budget)?;
        self.candidates[search.best].fit_within(rows, targets, &meter.spend(0)?)
    }
}
