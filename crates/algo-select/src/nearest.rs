//! Nearest-neighbour search by linear scan.

/// The indices and Euclidean distances of the `count` rows nearest to `point`, nearest first. A tie
/// goes to the smaller index. The row at `excluded_index` is skipped.
pub(crate) fn find_nearest(
    rows: &[Vec<f64>],
    point: &[f64],
    count: usize,
    excluded_index: Option<usize>,
) -> Vec<(usize, f64)> {
    let compute_distance =
        |row: &[f64]| row.iter().zip(point).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt();
    let rows = rows.iter().enumerate().filter(|&(index, _)| Some(index) != excluded_index);
    let mut neighbours: Vec<_> = rows.map(|(index, row)| (index, compute_distance(row))).collect();
    let compare = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0));
    if count < neighbours.len() {
        neighbours.select_nth_unstable_by(count, compare);
        // The copy releases the capacity of the full list.
        neighbours = neighbours[..count].to_vec();
    }
    neighbours.sort_unstable_by(compare);
    neighbours
}
