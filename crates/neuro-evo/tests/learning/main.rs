//! Tests of the public API.

mod checkpoints;
mod data;
mod evolution;
mod gradients;
mod invalid_input;
mod operators;
mod properties;
mod search;
mod sequences;
mod ties;
mod training;

use neuro_evo::rand::RngExt;
use neuro_evo::{BitString, Budget, Dataset, Seed};

const UNLIMITED: &Budget = &Budget::unlimited();

fn one_max(bits: &BitString) -> f64 {
    bits.count_ones() as f64
}

fn generate_rows(rows: usize, columns: usize, seed: u64) -> Vec<Vec<f32>> {
    let mut rng = Seed(seed).rng();
    (0..rows).map(|_| (0..columns).map(|_| rng.random_range(-1.0..1.0)).collect()).collect()
}

/// Points of a square in three rings, which are not linearly separable.
fn generate_rings(rows: usize, seed: u64) -> Dataset {
    let points = generate_rows(rows, 2, seed);
    let get_ring = |p: &Vec<f32>| (((p[0] * p[0] + p[1] * p[1]) / 0.42) as usize).min(2);
    Dataset::classes(&points, &points.iter().map(get_ring).collect::<Vec<_>>()).unwrap()
}

fn run_on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
