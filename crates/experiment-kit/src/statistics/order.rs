//! Order statistics of any iterator. NaN is a missing value, and infinities are valid.

/// The index of the minimum, the first in a tie. `None` if every value is NaN, or there is none.
pub fn find_argmin(values: impl IntoIterator<Item = f64>) -> Option<usize> {
    let present = values.into_iter().enumerate().filter(|(_, value)| !value.is_nan());
    present.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(index, _)| index)
}

/// The index of the maximum, the first in a tie. `None` if every value is NaN, or there is none.
pub fn find_argmax(values: impl IntoIterator<Item = f64>) -> Option<usize> {
    find_argmin(values.into_iter().map(|value| -value))
}

/// The most frequent value other than NaN, the smallest in a tie.
pub fn compute_mode(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let sorted = sort_without_nan(values.into_iter().collect());
    sorted.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map(|run| run[0])
}

/// The median of the values other than NaN: for an even count, the mean of the middle two.
pub fn compute_median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let sorted = sort_without_nan(values.into_iter().collect());
    let upper = *sorted.get(sorted.len() / 2)?;
    Some(sorted[(sorted.len() - 1) / 2].midpoint(upper))
}

fn sort_without_nan(mut values: Vec<f64>) -> Vec<f64> {
    values.retain(|value| !value.is_nan());
    values.sort_by(f64::total_cmp);
    values
}
