//! Sorting of floats. The functions are not generic, so each sort is compiled once.

pub(crate) fn sort_values(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// The distinct `values` in ascending order.
pub(crate) fn find_distinct(values: &[f64]) -> Vec<f64> {
    let mut values = sort_values(values.to_vec());
    values.dedup();
    values
}

/// The indices of `keys` in ascending order of key. A tie goes to the smaller index.
pub(crate) fn argsort(keys: &[f64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..keys.len()).collect();
    indices.sort_unstable_by(|&a, &b| keys[a].total_cmp(&keys[b]).then(a.cmp(&b)));
    indices
}

/// The indices of `keys` in descending order of key. A tie goes to the smaller index.
pub(crate) fn argsort_descending(keys: &[f64]) -> Vec<usize> {
    argsort(&Vec::from_iter(keys.iter().map(|key| -key)))
}
