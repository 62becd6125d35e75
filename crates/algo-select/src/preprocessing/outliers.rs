use experiment_kit::Seed;
use experiment_kit::statistics::compute_mean;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::Error;
use crate::imputer::Imputer;
use crate::nearest::find_nearest;
use crate::parallel::map_indices;
use crate::tree::{Expansion, Tree, convert_to_f32};

/// Each row's local outlier factor (Breunig and others): about 1 inside a cluster, and more where
/// a row's neighbours have a higher density than it has. The time is quadratic in the number of
/// rows.
///
/// # Errors
/// If `rows` is empty or ragged, or `neighbours` is not in `1..=100_000`.
pub fn local_outlier_factors(rows: &[Vec<f64>], neighbours: usize) -> Result<Vec<f64>, Error> {
    Error::check_size("neighbours", neighbours)?;
    let (_, rows) = Imputer::fit(rows)?;
    let neighbour_lists =
        map_indices(rows.len(), |row| Ok(find_nearest(&rows, &rows[row], neighbours, Some(row))))?;
    let get_reachability = |&(other, distance): &(usize, f64)| {
        neighbour_lists[other].last().map_or(distance, |farthest| distance.max(farthest.1))
    };
    // The constant keeps the density of duplicate rows finite.
    let compute_density =
        |list: &Vec<(usize, f64)>| 1.0 / (compute_mean(list.iter().map(get_reachability)) + 1e-10);
    let densities: Vec<f64> = neighbour_lists.iter().map(compute_density).collect();
    let compute_factor = |(list, density): (&Vec<(usize, f64)>, &f64)| {
        compute_mean(list.iter().map(|&(other, _)| densities[other] / density))
    };
    Ok(neighbour_lists.iter().zip(&densities).map(compute_factor).collect())
}

/// Each row's isolation forest score (Liu, Ting and Zhou), from 0 to 1: above 0.5 where random
/// splits isolate a row in fewer steps than average. Each tree is built on up to 256 rows.
///
/// # Errors
/// If `rows` is empty or ragged, or `trees` is not in `1..=100_000`.
pub fn isolation_scores(rows: &[Vec<f64>], trees: usize, seed: Seed) -> Result<Vec<f64>, Error> {
    Error::check_size("trees", trees)?;
    let rows: Vec<Vec<f32>> = Imputer::fit(rows)?.1.iter().map(|row| convert_to_f32(row)).collect();
    let sample_size = rows.len().min(256);
    let trees =
        map_indices(trees, |i| build_isolation_tree(&rows, sample_size, seed.child(i as u64)))?;
    let compute_score = |row: &Vec<f32>| {
        let depth = compute_mean(trees.iter().map(|tree| tree.predict(row)));
        libm::exp2(-depth / compute_expected_depth(sample_size.max(2)))
    };
    Ok(rows.iter().map(compute_score).collect())
}

/// A tree whose leaves hold the expected depth at which their rows would be isolated.
fn build_isolation_tree(rows: &[Vec<f32>], sample_size: usize, seed: Seed) -> Result<Tree, Error> {
    let mut rng = seed.rng();
    let sample: Vec<&Vec<f32>> = rows.sample(&mut rng, sample_size).collect();
    let mut columns: Vec<usize> = (0..rows[0].len()).collect();
    let max_depth = sample_size.next_power_of_two().ilog2();
    Tree::from_expansions((sample, 0), |(rows, depth): (Vec<&Vec<f32>>, u32)| {
        let find_range = |&column: &usize| {
            let values = rows.iter().map(|row| f64::from(row[column]));
            let (low, high) =
                (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
            (low < high).then_some((column, low, high))
        };
        columns.shuffle(&mut rng);
        let split = if depth < max_depth { columns.iter().find_map(find_range) } else { None };
        let Some((column, low, high)) = split else {
            return Ok(Expansion::Leaf(f64::from(depth) + compute_expected_depth(rows.len())));
        };
        let threshold = rng.random_range(low..high);
        let (left, right) = rows.iter().partition(|row| f64::from(row[column]) <= threshold);
        Ok(Expansion::Split {
            column,
            threshold,
            left: (left, depth + 1),
            right: (right, depth + 1),
        })
    })
}

/// The mean depth of a leaf in a random tree of `row_count` rows.
fn compute_expected_depth(row_count: usize) -> f64 {
    match row_count as f64 {
        ..=1.0 => 0.0,
        ..=2.0 => 1.0,
        n => 2.0 * (libm::log(n - 1.0) + std::f64::consts::EULER_GAMMA) - 2.0 * (n - 1.0) / n,
    }
}
