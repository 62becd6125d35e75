//! The search for one node's split.

use experiment_kit::SeededRng;
use rand::RngExt;

use super::criterion::Criterion;
use super::sample::Sample;

/// A feature's index in a row, and its value in each training row.
pub(super) type Column = (usize, Vec<f32>);

/// The hyperparameters of one tree.
#[derive(Clone, Copy)]
pub(crate) struct TreeParams {
    /// Whether each column proposes one random threshold instead of its best.
    pub(crate) random_thresholds: bool,
    /// The number of random columns to try at each node. With `None`, all are tried in order, so a
    /// tie goes to the first.
    pub(crate) features_per_split: Option<usize>,
    pub(crate) min_leaf: usize,
    pub(crate) max_depth: Option<usize>,
}

impl TreeParams {
    /// CART: the best threshold of every column.
    pub(crate) fn exhaustive(min_leaf: usize, max_depth: Option<usize>) -> Self {
        Self { random_thresholds: false, features_per_split: None, min_leaf, max_depth }
    }

    /// Extremely randomized trees (Geurts, Ernst and Wehenkel). A threshold lies between the values
    /// of two random rows, so heavy-tailed features need no scaling and nothing is sorted.
    pub(crate) fn extra_trees(column_count: usize, min_leaf: usize) -> Self {
        // With few columns, a third of them would often include no informative one.
        let features_per_split = Some(column_count.div_ceil(3).max(4));
        Self { random_thresholds: true, features_per_split, min_leaf, max_depth: None }
    }
}

pub(super) struct SplitSearch<'a, C> {
    params: TreeParams,
    criterion: C,
    rng: &'a mut SeededRng,
    columns: Vec<&'a Column>,
    partition_buffer: Vec<Sample>,
    sort_keys: Vec<u64>,
}

/// Rows whose value is at most `threshold` go left.
struct SplitCandidate {
    threshold: f32,
    score: f64,
}

impl<'a, C: Criterion> SplitSearch<'a, C> {
    pub(super) fn new(
        columns: &'a [Column],
        params: TreeParams,
        criterion: C,
        rng: &'a mut SeededRng,
        samples: &[Sample],
    ) -> Self {
        let (columns, partition_buffer) = (columns.iter().collect(), samples.to_vec());
        Self { params, criterion, rng, columns, partition_buffer, sort_keys: Vec::new() }
    }

    /// The best column and threshold among `features_per_split` random columns. A column with no
    /// valid split does not count towards that number.
    pub(super) fn find_split(&mut self, samples: &[Sample]) -> Option<(&'a Column, f32)> {
        if samples.len() < 2 * self.params.min_leaf || self.criterion.is_pure(samples) {
            return None;
        }
        self.criterion.start_node(samples);
        let (mut best_split, mut best_score) = (None, self.criterion.get_min_score());
        let mut remaining_count = self.params.features_per_split.unwrap_or(usize::MAX);
        for index in 0..self.columns.len() {
            if self.params.features_per_split.is_some() {
                let drawn_index = self.rng.random_range(index as u32..self.columns.len() as u32);
                self.columns.swap(index, drawn_index as usize);
            }
            let column @ (_, values) = self.columns[index];
            self.criterion.clear_side();
            let candidate = match self.params.random_thresholds {
                true => self.draw_candidate(values, samples),
                false => self.find_best_candidate(values, samples),
            };
            let Some(SplitCandidate { threshold, score }) = candidate else { continue };
            if score > best_score {
                (best_split, best_score) = (Some((column, threshold)), score);
            }
            remaining_count -= 1;
            if remaining_count == 0 {
                break;
            }
        }
        best_split
    }

    /// A random threshold between the values of two random samples, if any two values differ.
    fn draw_candidate(&mut self, values: &[f32], samples: &[Sample]) -> Option<SplitCandidate> {
        let mut draw_index = || self.rng.random_range(0..samples.len() as u32) as usize;
        let first = values[samples[draw_index()].row as usize];
        let (before, after) = samples.split_at(draw_index());
        let second =
            after.iter().chain(before).map(|s| values[s.row as usize]).find(|&v| v != first)?;
        let threshold = interpolate(first.min(second), first.max(second), self.rng.random());
        let (left, right) =
            partition_samples(samples, values, threshold, &mut self.partition_buffer);
        let smaller_side = if left.len() < right.len() { left } else { right };
        (smaller_side.len() >= self.params.min_leaf).then(|| {
            self.criterion.add_to_side(smaller_side);
            SplitCandidate { threshold, score: self.criterion.compute_score() }
        })
    }

    /// The best threshold among the midpoints of adjacent values.
    fn find_best_candidate(
        &mut self,
        values: &[f32],
        samples: &[Sample],
    ) -> Option<SplitCandidate> {
        let get_value = |sample: Sample| values[sample.row as usize];
        sort_by_value(samples, values, &mut self.sort_keys);
        let (min_leaf, mut best) = (self.params.min_leaf, None::<SplitCandidate>);
        for (left_count, pair) in (1..=samples.len() - min_leaf).zip(self.sort_keys.windows(2)) {
            let (last, next) = (samples[pair[0] as u32 as usize], samples[pair[1] as u32 as usize]);
            self.criterion.add_to_side(&[last]);
            if left_count >= min_leaf && get_value(last) < get_value(next) {
                let score = self.criterion.compute_score();
                if best.as_ref().is_none_or(|best| score > best.score) {
                    let threshold = interpolate(get_value(last), get_value(next), 0.5);
                    best = Some(SplitCandidate { threshold, score });
                }
            }
        }
        best
    }
}

/// Fills `keys` in ascending order of value. The low 32 bits of a key are an index into `samples`.
fn sort_by_value(samples: &[Sample], values: &[f32], keys: &mut Vec<u64>) {
    keys.clear();
    keys.extend(samples.iter().enumerate().map(|(index, sample)| {
        // Flipping these bits makes unsigned order equal float order.
        let bits = values[sample.row as usize].to_bits();
        u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) << 32 | index as u64
    }));
    keys.sort_unstable();
}

/// Copies `samples` to the start of `buffer`, and returns the left and the right side. Each sample
/// is written at both ends, because a branch would be mispredicted half the time.
#[inline]
pub(super) fn partition_samples<'a>(
    samples: &[Sample],
    values: &[f32],
    threshold: f32,
    buffer: &'a mut [Sample],
) -> (&'a [Sample], &'a [Sample]) {
    let (buffer, mut left_count) = (&mut buffer[..samples.len()], 0);
    for (remaining_count, &sample) in (0..samples.len()).rev().zip(samples) {
        (buffer[left_count], buffer[left_count + remaining_count]) = (sample, sample);
        left_count += usize::from(values[sample.row as usize] <= threshold);
    }
    buffer.split_at(left_count)
}

/// The point at `fraction` of the way from `low` to `high`, clamped to below `high`.
fn interpolate(low: f32, high: f32, fraction: f32) -> f32 {
    (low + (high - low) * fraction).min(high.next_down())
}
