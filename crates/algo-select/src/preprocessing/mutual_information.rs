//! Mutual information, estimated from nearest-neighbour distances.

use experiment_kit::Seed;
use experiment_kit::statistics::{compute_mean, compute_mean_and_deviation};
use rand::RngExt;

use crate::Error;
use crate::imputer::Imputer;
use crate::parallel::map_indices;
use crate::sorting::{argsort, argsort_descending, find_distinct, sort_values};
use crate::target::{Target, convert_targets};

const NEIGHBOUR_COUNT: usize = 3;

/// Each column's mutual information with the target, in nats, as scikit-learn estimates it: by
/// Ross's method for classes and by that of Kraskov, Stögbauer and Grassberger for values, each
/// with three neighbours. Ties are broken by a little noise from a fixed seed. A constant column
/// scores 0.
///
/// # Errors
/// If `rows` is empty or ragged, `targets` has another length, or a target is not finite.
pub fn mutual_information<Y: Target>(rows: &[Vec<f64>], targets: &[Y]) -> Result<Vec<f64>, Error> {
    score_columns(rows, &convert_targets(rows.len(), targets)?, Y::IS_CLASS)
}

/// Each column's index and [`mutual_information`], in descending order of the latter.
///
/// # Errors
/// As for `mutual_information`.
pub fn rank_features<Y: Target>(
    rows: &[Vec<f64>],
    targets: &[Y],
) -> Result<Vec<(usize, f64)>, Error> {
    let scores = mutual_information(rows, targets)?;
    Ok(argsort_descending(&scores).into_iter().map(|column| (column, scores[column])).collect())
}

fn score_columns(rows: &[Vec<f64>], targets: &[f64], is_class: bool) -> Result<Vec<f64>, Error> {
    let (imputer, rows) = Imputer::fit(rows)?;
    let (target_cardinality, digamma) =
        (find_distinct(targets).len(), tabulate_digamma(rows.len()));
    let ys = add_jitter(targets, Seed(0));
    map_indices(imputer.count_columns(), |column| {
        let values: Vec<f64> = rows.iter().map(|row| row[column]).collect();
        let (cardinality, xs) = (find_distinct(&values).len(), add_jitter(&values, Seed(1)));
        let estimate = if cardinality.min(target_cardinality) < 2 {
            0.0
        } else if is_class {
            estimate_for_classes(&xs, targets, &digamma)
        } else if cardinality > target_cardinality {
            estimate_for_values(&xs, &ys, &digamma)
        } else {
            estimate_for_values(&ys, &xs, &digamma)
        };
        Ok(estimate.max(0.0))
    })
}

/// The digamma function on `1..=max_argument`, less a constant that cancels. Index 0 is unused.
fn tabulate_digamma(max_argument: usize) -> Vec<f64> {
    let mut table = vec![0.0, 0.0];
    (1..max_argument).for_each(|n| table.push(table[n] + 1.0 / n as f64));
    table
}

/// Standardises `values`, and adds enough noise to make them distinct.
fn add_jitter(values: &[f64], seed: Seed) -> Vec<f64> {
    let (mean, deviation) = compute_mean_and_deviation(values);
    let (deviation, mut rng) = (deviation.max(1e-150), seed.rng());
    values.iter().map(|x| (x - mean) / deviation + 1e-9 * rng.random::<f64>()).collect()
}

/// The number of `sorted` values nearer to `centre` than `radius`, `centre` included.
fn count_within(sorted: &[f64], centre: f64, radius: f64) -> usize {
    let end = sorted.partition_point(|x| x - centre < radius);
    end.saturating_sub(sorted.partition_point(|x| centre - x >= radius)).max(1)
}

/// The Chebyshev distance from `points[index]` to its `k`th nearest neighbour. `points` is sorted
/// by the first coordinate, so the outward scan can stop early.
fn find_kth_distance(points: &[(f64, f64)], index: usize, k: usize) -> f64 {
    let (x, y) = points[index];
    let mut distances = [f64::INFINITY; NEIGHBOUR_COUNT];
    let (mut below, mut above) =
        (points[..index].iter().rev().peekable(), points[index + 1..].iter().peekable());
    loop {
        let get_gap =
            |point: Option<&&(f64, f64)>| point.map_or(f64::INFINITY, |p| (p.0 - x).abs());
        let is_below_nearer = get_gap(below.peek()) < get_gap(above.peek());
        let next = if is_below_nearer { below.next() } else { above.next() };
        let Some(point) = next.filter(|point| (point.0 - x).abs() < distances[k - 1]) else {
            return distances[k - 1];
        };
        let mut distance = (point.0 - x).abs().max((point.1 - y).abs());
        // Insertion into the ascending list, whose largest entry drops out.
        for slot in &mut distances[..k] {
            (*slot, distance) = (slot.min(distance), slot.max(distance));
        }
    }
}

/// Kraskov's estimator. It is fastest when `xs` has fewer ties than `ys`.
fn estimate_for_values(xs: &[f64], ys: &[f64], digamma: &[f64]) -> f64 {
    let points: Vec<(f64, f64)> = argsort(xs).into_iter().map(|row| (xs[row], ys[row])).collect();
    let (xs, ys) = (Vec::from_iter(points.iter().map(|point| point.0)), sort_values(ys.to_vec()));
    let k = NEIGHBOUR_COUNT.min(points.len() - 1);
    let marginal_terms = points.iter().enumerate().map(|(index, &(x, y))| {
        let radius = find_kth_distance(&points, index, k);
        digamma[count_within(&xs, x, radius)] + digamma[count_within(&ys, y, radius)]
    });
    digamma[points.len()] + digamma[k] - compute_mean(marginal_terms)
}

/// Ross's estimator. Classes with one row are ignored.
fn estimate_for_classes(xs: &[f64], classes: &[f64], digamma: &[f64]) -> f64 {
    let mut points: Vec<(f64, f64)> = xs.iter().copied().zip(classes.iter().copied()).collect();
    points.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.total_cmp(&b.0)));
    let groups = Vec::from_iter(points.chunk_by(|a, b| a.1 == b.1).filter(|group| group.len() > 1));
    let xs = &sort_values(groups.concat().iter().map(|point| point.0).collect());
    compute_mean(groups.iter().flat_map(|group| {
        let k = NEIGHBOUR_COUNT.min(group.len() - 1);
        (0..group.len()).map(move |index| {
            let count = count_within(xs, group[index].0, find_kth_distance(group, index, k));
            digamma[xs.len()] + digamma[k] - digamma[group.len()] - digamma[count]
        })
    }))
}
