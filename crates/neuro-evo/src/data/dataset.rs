use std::collections::BTreeMap;

use experiment_kit::statistics::{Interval, pick, stratified_split};
use experiment_kit::{Seed, check_range};
use ndarray::{Array2, ArrayView, ArrayView2, Dimension};

use super::arrays::{AsMatrix, TargetElement, append_rows};
use crate::error::{Error, check_condition, check_equal, check_finite};

/// Rows of inputs, each with a class or target values, a weight and a group. It is never empty,
/// and every value is finite.
///
/// ```
/// use neuro_evo::{Dataset, Seed};
///
/// let rows: Vec<[f64; 1]> = (0..10).map(|x| [f64::from(x)]).collect();
/// let data = Dataset::classes(&rows, &[0, 0, 0, 0, 0, 1, 1, 1, 1, 1])?;
/// let (train, test) = data.split(0.2, Seed(1))?;
/// assert_eq!((train.rows(), test.labels()), (8, Some(&[0, 1][..])));
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    /// Row-major.
    pub(crate) inputs: Vec<f32>,
    pub(crate) targets: Targets,
    pub(crate) weights: Vec<f32>,
    /// The index of the first row of each row's group. Empty if every row is its own group.
    groups: Vec<usize>,
    column_count: usize,
    output_count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Targets {
    Classes(Vec<usize>),
    /// Row-major.
    Values(Vec<f32>),
}

impl Dataset {
    /// The exclusive upper bound of a label.
    pub const MAX_CLASSES: usize = 1 << 20;

    /// Data for classification, with classes numbered from 0. `rows` may hold `f32`, `f64` or
    /// integers of up to 32 bits.
    ///
    /// # Errors
    /// `rows` is empty, ragged or not finite, or `labels` is not one value in `0..MAX_CLASSES` per row.
    pub fn classes<T: Copy + Into<f64>>(
        rows: &[impl AsRef<[T]>],
        labels: &[usize],
    ) -> Result<Self, Error> {
        Self::new(flatten_rows(rows)?, Targets::Classes(labels.to_vec()), labels.len())
    }

    /// Data for regression, or for classification with a probability for each class.
    ///
    /// # Errors
    /// `rows` or `targets` is empty, ragged or not finite, or their lengths differ.
    pub fn values<T: Copy + Into<f64>, U: Copy + Into<f64>>(
        rows: &[impl AsRef<[T]>],
        targets: &[impl AsRef<[U]>],
    ) -> Result<Self, Error> {
        Self::new(flatten_rows(rows)?, Targets::Values(flatten_rows(targets)?.0), targets.len())
    }

    /// Data from ndarray arrays in any memory order. `targets` has one row per row of `inputs`:
    /// a class label if its [elements](TargetElement) are integers, and otherwise target values.
    ///
    /// ```
    /// use neuro_evo::ndarray::array;
    /// use neuro_evo::{Activation, Architecture, Budget, Dataset, Optimizer, Training};
    ///
    /// let columns = array![[0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]];
    /// let data = Dataset::from_arrays(columns.t(), array![0.0, 1.0, 2.0, 3.0].view())?;
    /// let architecture = Architecture::new(2).dense(1, Activation::Linear);
    /// let training = Training::new().optimizer(Optimizer::sgd(0.1, 0.0));
    /// let network = training.fit(&architecture, &data, None, &Budget::unlimited())?.network;
    /// assert!((network.predict(&array![[2.0_f32, 3.0]])?[(0, 0)] - 8.0).abs() < 0.01);
    /// # Ok::<(), neuro_evo::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`classes`](Self::classes) and [`values`](Self::values).
    pub fn from_arrays<T: TargetElement, D: Dimension>(
        inputs: impl AsMatrix,
        targets: ArrayView<'_, T, D>,
    ) -> Result<Self, Error> {
        let (inputs, mut values) = (inputs.as_matrix(), Vec::new());
        append_rows(inputs, &mut values);
        let row_count = targets.shape().first().copied().unwrap_or(1);
        let numbers = targets.iter().map(|target| target.to_f64());
        let targets = if T::IS_LABEL {
            check_range("min(labels)", numbers.clone().fold(0.0, f64::min), 0.0..)?;
            Targets::Classes(numbers.map(|label| label as usize).collect())
        } else {
            Targets::Values(numbers.map(|value| value as f32).collect())
        };
        Self::new((values, inputs.ncols()), targets, row_count)
    }

    fn new(
        (inputs, column_count): (Vec<f32>, usize),
        targets: Targets,
        target_row_count: usize,
    ) -> Result<Self, Error> {
        if inputs.is_empty() {
            return Err(Error::EmptyData);
        }
        check_finite("input", &inputs, 0, column_count)?;
        let row_count = inputs.len() / column_count;
        let output_count = match &targets {
            Targets::Classes(labels) => {
                for count in [target_row_count, labels.len()] {
                    check_equal("`labels`", row_count, count)?;
                }
                let max_label = labels.iter().copied().max().unwrap_or(0);
                check_range("max(labels)", max_label, 0..Self::MAX_CLASSES)?;
                max_label + 1
            }
            Targets::Values(values) => {
                check_equal("rows in `targets`", row_count, target_row_count)?;
                check_range("targets[0].len()", values.len() / row_count, 1..)?;
                check_finite("target", values, 0, values.len() / row_count)?;
                values.len() / row_count
            }
        };
        let weights = vec![1.0; row_count];
        Ok(Self { inputs, targets, weights, groups: Vec::new(), column_count, output_count })
    }

    /// Multiplies each row's loss by its weight. `weights` is not normalized, so keep its mean near 1.
    ///
    /// # Errors
    /// `weights` is not one finite, non-negative value per row, or none is positive.
    pub fn weighted<T: Copy + Into<f64>>(mut self, weights: &[T]) -> Result<Self, Error> {
        check_equal("`weights`", self.rows(), weights.len())?;
        self.weights = weights.iter().map(|&weight| weight.into() as f32).collect();
        for (row, weight) in self.weights.iter().enumerate() {
            let (is_valid, name) = (*weight >= 0.0, format_args!("weights[{row}]"));
            check_condition(is_valid && weight.is_finite(), &name, weight, &"in 0..inf")?;
        }
        let max_weight = self.weights.iter().copied().fold(0.0, f32::max);
        check_condition(max_weight > 0.0, &"max(weights)", &max_weight, &"greater than 0")?;
        Ok(self)
    }

    /// Puts rows with equal `keys` in one group, such as the augmented copies of one example. No
    /// [`split`](Self::split) of this data, or of a subset of it, separates the rows of a group.
    ///
    /// ```
    /// use neuro_evo::{Dataset, Seed};
    ///
    /// let data = Dataset::classes(&[[1], [-1], [2], [-2]], &[0, 0, 1, 1])?.grouped(&[1, 1, 2, 2])?;
    /// let (train, test) = data.split(0.5, Seed(0))?;
    /// assert_eq!((train.labels(), test.count_groups()), (Some(&[0, 0][..]), 1));
    /// # Ok::<(), neuro_evo::Error>(())
    /// ```
    ///
    /// # Errors
    /// `keys.len()` is not the number of rows.
    pub fn grouped<K: Ord>(self, keys: &[K]) -> Result<Self, Error> {
        check_equal("`keys`", self.rows(), keys.len())?;
        Ok(Self { groups: find_first_indices(keys), ..self })
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.weights.len()
    }

    /// The number of [groups](Self::grouped). By default each row is its own group.
    #[must_use]
    pub fn count_groups(&self) -> usize {
        self.list_first_rows().len()
    }

    /// The proportion of `successes` among `trials` rows of this data, with Wilson's 95% interval.
    /// The rows of a [group](Self::grouped) are not independent, so they count as one trial.
    ///
    /// # Errors
    /// `trials` is 0 or less than `successes`.
    pub fn estimate_proportion(&self, successes: usize, trials: usize) -> Result<Interval, Error> {
        let estimate = Interval::proportion(successes, trials)?.estimate;
        let count = (trials as f64 * self.count_groups() as f64 / self.rows() as f64).ceil();
        let Interval { low, high, .. } =
            Interval::proportion((estimate * count).round() as usize, count as usize)?;
        Ok(Interval { estimate, low: low.min(estimate), high: high.max(estimate) })
    }

    fn get_group(&self, row: usize) -> usize {
        self.groups.get(row).copied().unwrap_or(row)
    }

    fn list_first_rows(&self) -> Vec<usize> {
        (0..self.rows()).filter(|&row| self.get_group(row) == row).collect()
    }

    /// The number of inputs in a row.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.column_count
    }

    /// The number of outputs that a network needs: the number of classes, or of target values in
    /// a row. A subset keeps this number.
    #[must_use]
    pub fn outputs(&self) -> usize {
        self.output_count
    }

    /// The inputs, one row per example.
    #[must_use]
    pub fn inputs(&self) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.rows(), self.column_count), &self.inputs).expect("whole rows")
    }

    /// Each row's class, if this is data for classification.
    #[must_use]
    pub fn labels(&self) -> Option<&[usize]> {
        if let Targets::Classes(labels) = &self.targets { Some(labels) } else { None }
    }

    /// The rows with the indices `rows`, in that order.
    ///
    /// # Errors
    /// `rows` is empty, or has an index that is not below [`rows()`](Self::rows).
    pub fn subset(&self, rows: &[usize]) -> Result<Self, Error> {
        check_range("max(rows)", *rows.iter().max().ok_or(Error::EmptyData)?, 0..self.rows())?;
        let targets = match self.targets {
            Targets::Classes(_) => Targets::Classes(Vec::new()),
            Targets::Values(_) => Targets::Values(Vec::new()),
        };
        let groups = find_first_indices(&pick(&self.groups, rows));
        let mut subset = Self { inputs: Vec::new(), targets, weights: Vec::new(), groups, ..*self };
        subset.copy_rows(self, rows);
        Ok(subset)
    }

    /// Holds out a random `share` of the [groups](Self::grouped), stratified by the class of each
    /// group's first row. Returns the remaining rows, then the held-out rows.
    ///
    /// # Errors
    /// There is only one group, or `share` is not strictly between 0 and 1.
    pub fn split(&self, share: f64, seed: Seed) -> Result<(Self, Self), Error> {
        let first_rows = self.list_first_rows();
        let get_class = |&row: &usize| self.labels().map_or(0, |labels| labels[row]);
        let classes = Vec::from_iter(first_rows.iter().map(get_class));
        let held_out = pick(&first_rows, &stratified_split(&classes, share, seed)?.test);
        let is_held_out = |&row: &usize| held_out.binary_search(&self.get_group(row)).is_ok();
        let (test, train): (Vec<_>, Vec<_>) = (0..self.rows()).partition(is_held_out);
        Ok((self.subset(&train)?, self.subset(&test)?))
    }

    /// Converts `rows` to a matrix for [`Network::predict`](crate::Network::predict).
    ///
    /// # Errors
    /// `rows` is empty, ragged or not finite.
    pub fn matrix<T: Copy + Into<f64>>(rows: &[impl AsRef<[T]>]) -> Result<Array2<f32>, Error> {
        let (values, column_count) = flatten_rows(rows)?;
        check_finite("input", &values, 0, column_count)?;
        Ok(Array2::from_shape_vec((rows.len(), column_count), values).expect("whole rows"))
    }

    /// Overwrites the inputs, targets and weights of this subset of `source`, reusing its buffers.
    pub(crate) fn copy_rows(&mut self, source: &Self, rows: &[usize]) {
        gather_rows(&mut self.inputs, &source.inputs, rows, source.column_count);
        gather_rows(&mut self.weights, &source.weights, rows, 1);
        match (&mut self.targets, &source.targets) {
            (Targets::Classes(to), Targets::Classes(from)) => gather_rows(to, from, rows, 1),
            (Targets::Values(to), Targets::Values(from)) => {
                gather_rows(to, from, rows, source.output_count);
            }
            _ => unreachable!("a subset has the kind of targets of its source"),
        }
    }

    /// The same rows, with class `c` as the single target value `c + 1`.
    pub(crate) fn to_ordinal_targets(&self) -> Self {
        let Some(labels) = self.labels() else { return self.clone() };
        let values = labels.iter().map(|&label| (label + 1) as f32).collect();
        Self { targets: Targets::Values(values), output_count: 1, ..self.clone() }
    }

    pub(crate) fn check_multiple_classes(&self) -> Result<(), Error> {
        match self.labels() {
            Some([first, rest @ ..]) if rest.iter().all(|label| label == first) => {
                Err(Error::OneClass(*first))
            }
            _ => Ok(()),
        }
    }

    /// A portable hash of the inputs, targets and weights. Checkpoints store it.
    pub(crate) fn compute_hash(&self) -> u64 {
        let values = if let Targets::Values(values) = &self.targets { &values[..] } else { &[] };
        let floats = self.inputs.iter().chain(values).chain(&self.weights);
        let labels = self.labels().unwrap_or_default().iter().map(|&label| label as u64);
        let words = floats.map(|value| u64::from(value.to_bits())).chain(labels);
        words.fold(Seed(self.column_count as u64), Seed::child).0
    }
}

/// For each key, the index of its first occurrence.
fn find_first_indices<K: Ord>(keys: &[K]) -> Vec<usize> {
    let mut first_indices = BTreeMap::new();
    (0..).zip(keys).map(|(index, key)| *first_indices.entry(key).or_insert(index)).collect()
}

#[inline(always)]
pub(crate) fn gather_rows<T: Copy>(to: &mut Vec<T>, from: &[T], rows: &[usize], width: usize) {
    to.clear();
    rows.iter().for_each(|row| to.extend_from_slice(&from[row * width..][..width]));
}

/// Returns the row-major values and the number of columns.
fn flatten_rows<T: Copy + Into<f64>>(rows: &[impl AsRef<[T]>]) -> Result<(Vec<f32>, usize), Error> {
    let expected = rows.first().map_or(0, |row| row.as_ref().len());
    if let Some(row) = rows.iter().position(|row| row.as_ref().len() != expected) {
        return Err(Error::Ragged { row, expected, found: rows[row].as_ref().len() });
    }
    let mut values = Vec::with_capacity(rows.len() * expected);
    rows.iter().for_each(|row| values.extend(row.as_ref().iter().map(|&x| x.into() as f32)));
    if expected == 0 { Err(Error::EmptyData) } else { Ok((values, expected)) }
}
