//! Top-down induction of trees on weighted rows.

use std::ops::Range;

use experiment_kit::SeededRng;

use super::criterion::Criterion;
use super::flat::{Expansion, Tree};
use super::sample::Sample;
use super::split_search::{Column, SplitSearch, TreeParams, partition_samples};
use crate::Error;
use crate::imputer::find_varying_columns;

/// The non-constant features of a training set in column-major order. Many trees can share it.
pub(crate) struct TreeBuilder {
    columns: Vec<Column>,
}

impl TreeBuilder {
    /// `rows` must be imputed.
    pub(crate) fn new(rows: &[Vec<f64>]) -> Self {
        let read_column =
            |index: usize| (index, rows.iter().map(|row| row[index] as f32).collect());
        Self { columns: find_varying_columns(rows).into_iter().map(read_column).collect() }
    }

    pub(crate) fn count_columns(&self) -> usize {
        self.columns.len()
    }

    /// Builds one tree. `compute_leaf` receives the samples of each leaf, from left to right, and
    /// returns the leaf's value or an error that ends the build.
    pub(crate) fn build_tree(
        &self,
        params: TreeParams,
        criterion: impl Criterion,
        mut samples: Vec<Sample>,
        rng: &mut SeededRng,
        compute_leaf: &mut dyn FnMut(&[Sample]) -> Result<f64, Error>,
    ) -> Result<Tree, Error> {
        let mut search = SplitSearch::new(&self.columns, params, criterion, rng, &samples);
        let mut buffer = samples.clone();
        Tree::from_expansions((0..samples.len(), 0), |(range, depth): (Range<usize>, usize)| {
            let samples = &mut samples[range.clone()];
            let may_split = params.max_depth.is_none_or(|max_depth| depth < max_depth);
            let split = if may_split { search.find_split(samples) } else { None };
            let Some(((column, values), threshold)) = split else {
                return compute_leaf(samples).map(Expansion::Leaf);
            };
            let left_count = partition_samples(samples, values, threshold, &mut buffer).0.len();
            samples.copy_from_slice(&buffer[..range.len()]);
            let middle = range.start + left_count;
            let (left, right) = ((range.start..middle, depth + 1), (middle..range.end, depth + 1));
            Ok(Expansion::Split { column: *column, threshold: threshold.into(), left, right })
        })
    }
}
