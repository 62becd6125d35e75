//! Split criteria: the quantity that a split should reduce.

use std::array;

use super::flat::convert_to_f32;
use super::sample::{Sample, compute_weighted_mean};

/// Running sums over one node and over one side of a candidate split.
pub(crate) trait Criterion {
    /// Whether all `samples` have the same target.
    fn is_pure(&self, samples: &[Sample]) -> bool;

    /// Computes the sums of the node that holds `samples`.
    fn start_node(&mut self, samples: &[Sample]);

    /// Empties the side. Call it after `start_node` and before each column.
    fn clear_side(&mut self);

    fn add_to_side(&mut self, samples: &[Sample]);

    /// The score of splitting the side from the rest of the node. Higher is better, and scores
    /// are comparable only within one node.
    fn compute_score(&self) -> f64;

    /// The score that a split must exceed. By default every split of an impure node is accepted:
    /// XOR has no first split that reduces the impurity.
    fn get_min_score(&self) -> f64 {
        f64::NEG_INFINITY
    }
}

fn has_equal_targets<T: PartialEq>(samples: &[Sample], targets: &[T]) -> bool {
    samples.windows(2).all(|pair| targets[pair[0].row as usize] == targets[pair[1].row as usize])
}

/// Gini impurity. Weights are integers, so the sums are exact, and adding a sample takes constant
/// time for any number of classes.
pub(crate) struct Gini<'a> {
    /// Each row's class index, in `0..class_count`.
    labels: &'a [usize],
    node: ClassWeights,
    side: ClassWeights,
    rest: ClassWeights,
}

#[derive(Clone)]
struct ClassWeights {
    weights: Vec<f64>,
    total: f64,
    sum_of_squares: f64,
}

impl ClassWeights {
    fn clear(&mut self) {
        self.weights.fill(0.0);
        (self.total, self.sum_of_squares) = (0.0, 0.0);
    }

    #[inline]
    fn add_weight(&mut self, label: usize, weight: f64) {
        self.sum_of_squares += weight * (2.0 * self.weights[label] + weight);
        self.weights[label] += weight;
        self.total += weight;
    }
}

impl<'a> Gini<'a> {
    pub(crate) fn new(labels: &'a [usize], class_count: usize) -> Self {
        let node =
            ClassWeights { weights: vec![0.0; class_count], total: 0.0, sum_of_squares: 0.0 };
        Self { labels, side: node.clone(), rest: node.clone(), node }
    }
}

impl Criterion for Gini<'_> {
    fn is_pure(&self, samples: &[Sample]) -> bool {
        has_equal_targets(samples, self.labels)
    }

    fn start_node(&mut self, samples: &[Sample]) {
        self.node.clear();
        for sample in samples {
            self.node.add_weight(self.labels[sample.row as usize], sample.weight.into());
        }
    }

    fn clear_side(&mut self) {
        self.side.clear();
        self.rest.weights.copy_from_slice(&self.node.weights);
        (self.rest.total, self.rest.sum_of_squares) = (self.node.total, self.node.sum_of_squares);
    }

    #[inline]
    fn add_to_side(&mut self, samples: &[Sample]) {
        for sample in samples {
            let (label, weight) = (self.labels[sample.row as usize], f64::from(sample.weight));
            self.side.add_weight(label, weight);
            self.rest.add_weight(label, -weight);
        }
    }

    #[inline]
    fn compute_score(&self) -> f64 {
        let Self { side, rest, .. } = self;
        (side.sum_of_squares * rest.total + rest.sum_of_squares * side.total)
            / (side.total * rest.total)
    }
}

/// Squared error of one target in `f64`, with an L2 penalty on leaf values (XGBoost's λ).
pub(crate) struct SquaredError<'a> {
    targets: &'a [f64],
    leaf_penalty: f64,
    /// Subtracted from every target, so that a large common offset does not absorb the sums.
    offset: f64,
    /// The total weight and the weighted sum of the targets.
    node: (f64, f64),
    side: (f64, f64),
    sum_of_squares: f64,
}

impl<'a> SquaredError<'a> {
    pub(crate) fn new(targets: &'a [f64], leaf_penalty: f64) -> Self {
        let (node, side) = Default::default();
        Self { targets, leaf_penalty, offset: 0.0, node, side, sum_of_squares: 0.0 }
    }

    /// The leaf value that minimizes the penalized error of `samples`.
    pub(crate) fn compute_leaf_value(samples: &[Sample], targets: &[f64], penalty: f64) -> f64 {
        let weight: f64 = samples.iter().map(|sample| f64::from(sample.weight)).sum();
        compute_weighted_mean(samples, targets) * (weight / (weight + penalty))
    }
}

impl Criterion for SquaredError<'_> {
    fn is_pure(&self, samples: &[Sample]) -> bool {
        has_equal_targets(samples, self.targets)
    }

    fn start_node(&mut self, samples: &[Sample]) {
        // The penalty pulls leaves towards 0, so a penalized score is not shift invariant.
        if self.leaf_penalty == 0.0 {
            self.offset = compute_weighted_mean(samples, self.targets);
        }
        self.clear_side();
        self.add_to_side(samples);
        self.node = self.side;
        let compute_square = |s: &Sample| self.targets[s.row as usize].powi(2);
        self.sum_of_squares = samples.iter().map(compute_square).sum();
    }

    fn clear_side(&mut self) {
        self.side = (0.0, 0.0);
    }

    #[inline]
    fn add_to_side(&mut self, samples: &[Sample]) {
        for sample in samples {
            let weight = f64::from(sample.weight);
            self.side.0 += weight;
            self.side.1 += weight * (self.targets[sample.row as usize] - self.offset);
        }
    }

    #[inline]
    fn compute_score(&self) -> f64 {
        let (side_sum, rest_sum) = (self.side.1, self.node.1 - self.side.1);
        let side_weight = self.side.0 + self.leaf_penalty;
        let rest_weight = self.node.0 - self.side.0 + self.leaf_penalty;
        (side_sum * side_sum * rest_weight + rest_sum * rest_sum * side_weight)
            / (side_weight * rest_weight)
    }

    /// A penalized split can be worse than a leaf. One that ties with it, within rounding, is
    /// accepted.
    fn get_min_score(&self) -> f64 {
        if self.leaf_penalty == 0.0 {
            return f64::NEG_INFINITY;
        }
        self.node.1.powi(2) / (self.node.0 + self.leaf_penalty) - 1e-9 * self.sum_of_squares
    }
}

/// Four numbers that one SIMD instruction adds.
type Lanes = [f32; 4];

/// Several targets a row, in `f32`, for targets of moderate size such as signs and log times.
///
/// Each row is stored as a 1 followed by its targets, so a weighted sum of rows starts with their
/// total weight. `chunks[c][row]` holds entries `4c..4c + 4` of that row.
pub(crate) struct MultiOutputTargets {
    chunks: Vec<Vec<Lanes>>,
}

impl MultiOutputTargets {
    /// `targets` is row-major, with `output_count` values a row.
    pub(crate) fn new(targets: &[f64], output_count: usize) -> Self {
        let mut chunks = vec![Vec::new(); (output_count + 1).div_ceil(4)];
        for row in targets.chunks(output_count) {
            let row = convert_to_f32(&[&[1.0], row].concat());
            for (chunk, values) in chunks.iter_mut().zip(row.chunks(4)) {
                chunk.push(array::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0)));
            }
        }
        Self { chunks }
    }

    pub(crate) fn create_criterion(&self) -> MultiOutputVariance<'_> {
        let zeros = vec![[0.0; 4]; self.chunks.len()];
        MultiOutputVariance { chunks: &self.chunks, node: zeros.clone(), side: zeros }
    }
}

/// The variance of [`MultiOutputTargets`], summed over the outputs.
pub(crate) struct MultiOutputVariance<'a> {
    chunks: &'a [Vec<Lanes>],
    node: Vec<Lanes>,
    side: Vec<Lanes>,
}

impl Criterion for MultiOutputVariance<'_> {
    fn is_pure(&self, samples: &[Sample]) -> bool {
        self.chunks.iter().all(|chunk| has_equal_targets(samples, chunk))
    }

    fn start_node(&mut self, samples: &[Sample]) {
        self.clear_side();
        self.add_to_side(samples);
        std::mem::swap(&mut self.node, &mut self.side);
    }

    fn clear_side(&mut self) {
        self.side.fill([0.0; 4]);
    }

    #[inline]
    fn add_to_side(&mut self, samples: &[Sample]) {
        for (sum, chunk) in self.side.iter_mut().zip(self.chunks) {
            *sum = samples.iter().fold(*sum, |sum, sample| {
                let targets = chunk[sample.row as usize];
                array::from_fn(|lane| sum[lane] + sample.weight * targets[lane])
            });
        }
    }

    #[inline]
    fn compute_score(&self) -> f64 {
        let (weight, total) = (self.side[0][0], self.node[0][0]);
        let squares =
            self.side.iter().zip(&self.node).fold([0.0; 4], |sum: Lanes, (side, node)| {
                array::from_fn(|lane| {
                    sum[lane] + (side[lane] * total - node[lane] * weight).powi(2)
                })
            });
        (squares.iter().sum::<f32>() / (weight * (total - weight))).into()
    }
}
