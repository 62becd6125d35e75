//! Unchecked moments, for values that the caller has already validated.

/// The arithmetic mean of `values`, or 0 if there is none. [`mean`](super::mean) checks its input.
pub fn compute_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let add_value = |(sum, count): (f64, usize), value: f64| (sum + value, count + 1);
    let (sum, count) = values.into_iter().fold((0.0, 0), add_value);
    sum / count.max(1) as f64
}

/// The mean and the population standard deviation of `values`, or zeros if there is none.
///
/// ```
/// use experiment_kit::statistics::compute_mean_and_deviation;
///
/// assert_eq!(compute_mean_and_deviation(&[1.0, 5.0]), (3.0, 2.0));
/// assert_eq!(compute_mean_and_deviation(&[]), (0.0, 0.0));
/// ```
#[must_use]
pub fn compute_mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let mean = compute_mean(values.iter().copied());
    (mean, compute_mean(values.iter().map(|value| (value - mean) * (value - mean))).sqrt())
}
