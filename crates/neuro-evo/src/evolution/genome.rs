use std::fmt::Debug;

use experiment_kit::SeededRng;

use crate::error::Error;

/// A candidate solution. `Ord` is used only to detect duplicates, so derive it.
/// If it also implements serde's traits, its runs can be checkpointed.
///
/// ```
/// use neuro_evo::rand::RngExt;
/// use neuro_evo::{Budget, Evolution, Fitness, Genome, SeededRng};
///
/// #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
/// struct Rectangle(u32, u32);
///
/// impl Genome for Rectangle {
///     /// The longest side.
///     type Space = u32;
///
///     fn random(&longest: &u32, rng: &mut SeededRng) -> Self {
///         Self(rng.random_range(0..=longest), rng.random_range(0..=longest))
///     }
///
///     fn cross(&self, other: &Self, _: &mut SeededRng) -> Self {
///         Self(self.0, other.1)
///     }
///
///     fn mutate(&mut self, &longest: &u32, rng: &mut SeededRng) {
///         let side = if rng.random() { &mut self.0 } else { &mut self.1 };
///         *side = rng.random_range(0..=longest);
///     }
/// }
///
/// struct AreaNear(u32);
///
/// impl Fitness<Rectangle> for AreaNear {
///     fn score(&self, rectangle: &Rectangle) -> f64 {
///         -f64::from(self.0.abs_diff(rectangle.0 * rectangle.1))
///     }
/// }
///
/// let best = Evolution::<Rectangle>::new(20).run(&AreaNear(91), &Budget::unlimited())?.best;
/// assert_eq!(best.genome.0 + best.genome.1, 7 + 13);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
pub trait Genome: Clone + Ord + Send + Sync {
    /// What all genomes of a run share, such as a length or bounds.
    type Space: Debug + Send + Sync;

    /// A random genome of `space`.
    fn random(space: &Self::Space, rng: &mut SeededRng) -> Self;

    /// A child. The built-in genomes use uniform crossover.
    #[must_use]
    fn cross(&self, other: &Self, rng: &mut SeededRng) -> Self;

    /// Makes a small random change.
    fn mutate(&mut self, space: &Self::Space, rng: &mut SeededRng);

    /// Validates the space before a run. The other methods may assume that it passed.
    ///
    /// # Errors
    /// `space` is empty or invalid.
    fn check_space(_space: &Self::Space) -> Result<(), Error> {
        Ok(())
    }

    /// Whether this genome, read from a checkpoint, belongs to the space.
    fn is_in(&self, _space: &Self::Space) -> bool {
        true
    }
}

/// What evolution maximizes. Any `Fn(&G) -> f64` is one.
pub trait Fitness<G>: Sync {
    /// Higher is better, and NaN ranks last. The same genome must always get the same score.
    fn score(&self, genome: &G) -> f64;

    /// Identifies the problem, so that a checkpoint of another problem is rejected.
    fn identity(&self) -> String {
        String::new()
    }
}

impl<G, F: Fn(&G) -> f64 + Sync> Fitness<G> for F {
    fn score(&self, genome: &G) -> f64 {
        self(genome)
    }
}
