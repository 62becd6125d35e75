//! Crossover and mutation that the built-in genomes share.

use experiment_kit::SeededRng;
use rand::RngExt;

pub(super) const MAX_GENES: usize = 1 << 24;

/// Either parent's gene, with equal probability.
pub(super) fn choose_gene<T>(first: T, second: T, rng: &mut SeededRng) -> T {
    if rng.random() { first } else { second }
}

/// Uniform crossover of two lists of genes.
pub(super) fn cross_genes<T: Copy>(first: &[T], second: &[T], rng: &mut SeededRng) -> Vec<T> {
    first.iter().zip(second).map(|(&a, &b)| choose_gene(a, b, rng)).collect()
}

/// Calls `mutate` on a random index below `count`, and repeats with probability 1/4. Usually one
/// gene changes, but every genome is reachable.
pub(super) fn mutate_genes(
    count: usize,
    rng: &mut SeededRng,
    mut mutate: impl FnMut(usize, &mut SeededRng),
) {
    let mut should_mutate = count > 0;
    while should_mutate {
        mutate(rng.random_range(0..count), rng);
        should_mutate = rng.random_ratio(1, 4);
    }
}
