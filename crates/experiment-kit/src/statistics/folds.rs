use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use super::StatisticsError;
use crate::Seed;

/// Rows to fit on and rows to judge by. Each row is in one list, and both lists ascend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The rows to fit on.
    pub train: Vec<usize>,
    /// The rows held out.
    pub test: Vec<usize>,
}

impl Split {
    fn from_predicate(rows: usize, held_out: impl Fn(usize) -> bool) -> Self {
        let (test, train) = (0..rows).partition(|&row| held_out(row));
        Self { train, test }
    }
}

/// The items at `indices`, in that order. An index past the end is skipped.
#[must_use]
pub fn pick<T: Clone>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().filter_map(|&index| items.get(index).cloned()).collect()
}

/// Assigns `rows` rows at random into folds whose sizes differ by at most one, and holds each fold
/// out once.
///
/// # Errors
/// If `folds` is less than 2, or exceeds the number of rows.
pub fn k_fold(rows: usize, folds: usize, seed: Seed) -> Result<Vec<Split>, StatisticsError> {
    stratified_k_fold(&vec![(); rows], folds, seed)
}

/// [`k_fold`], with each label spread over the folds as evenly as can be.
///
/// # Errors
/// If `folds` is less than 2, or exceeds the number of rows.
pub fn stratified_k_fold<L: Ord>(
    labels: &[L],
    folds: usize,
    seed: Seed,
) -> Result<Vec<Split>, StatisticsError> {
    check_folds(labels.len(), folds)?;
    let mut fold_of = vec![0; labels.len()];
    for (position, row) in shuffle_classes(labels, seed).into_iter().flatten().enumerate() {
        fold_of[row] = position % folds;
    }
    Ok(create_splits(&fold_of, folds))
}

/// [`k_fold`], with the rows of each group kept in one fold, so that near copies of a test row
/// are never trained on. Groups go, largest first, to the fold that is smallest so far.
///
/// # Errors
/// If `folds` is less than 2, or exceeds the number of distinct `groups`.
pub fn grouped_k_fold<G: Ord>(
    groups: &[G],
    folds: usize,
    seed: Seed,
) -> Result<Vec<Split>, StatisticsError> {
    let mut members = group_by_label(groups);
    check_folds(members.len(), folds)?;
    members.shuffle(&mut seed.rng());
    members.sort_by_key(|rows| Reverse(rows.len()));
    let (mut fold_of, mut sizes) = (vec![0; groups.len()], vec![0; folds]);
    for rows in members {
        let fold = (0..folds).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
        sizes[fold] += rows.len();
        rows.into_iter().for_each(|row| fold_of[row] = fold);
    }
    Ok(create_splits(&fold_of, folds))
}

/// Holds out `test_share` of the rows at random, and that share of each label to within one row.
/// Neither side is left empty.
///
/// # Errors
/// If `labels` has fewer than two items, or `test_share` is not strictly between 0 and 1.
pub fn stratified_split<L: Ord>(
    labels: &[L],
    test_share: f64,
    seed: Seed,
) -> Result<Split, StatisticsError> {
    StatisticsError::check_fraction("test_share", test_share)?;
    StatisticsError::check_count(labels.len(), 2)?;
    let rows = labels.len() as u64;
    let test_count = ((rows as f64 * test_share).round() as u64).clamp(1, rows - 1);
    let mut held_out = vec![false; labels.len()];
    for (position, row) in (0..).zip(shuffle_classes(labels, seed).into_iter().flatten()) {
        held_out[row] = (position + 1) * test_count / rows > position * test_count / rows;
    }
    Ok(Split::from_predicate(labels.len(), |row| held_out[row]))
}

fn check_folds(items: usize, folds: usize) -> Result<(), StatisticsError> {
    if folds < 2 {
        let (name, range) = ("folds", "at least 2");
        return Err(StatisticsError::Setting { name, value: folds as f64, range });
    }
    StatisticsError::check_count(items, folds)
}

/// The rows of each label, in label order.
fn group_by_label<L: Ord>(labels: &[L]) -> Vec<Vec<usize>> {
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for (row, label) in labels.iter().enumerate() {
        classes.entry(label).or_default().push(row);
    }
    classes.into_values().collect()
}

fn shuffle_classes<L: Ord>(labels: &[L], seed: Seed) -> Vec<Vec<usize>> {
    let (mut classes, mut rng) = (group_by_label(labels), seed.rng());
    classes.iter_mut().for_each(|rows| rows.shuffle(&mut rng));
    classes
}

fn create_splits(fold_of: &[usize], folds: usize) -> Vec<Split> {
    (0..folds)
        .map(|fold| Split::from_predicate(fold_of.len(), |row| fold_of[row] == fold))
        .collect()
}
