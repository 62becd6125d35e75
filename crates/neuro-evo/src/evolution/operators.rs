//! The five replaceable steps of a generation, and the default operator for each.
//!
//! An operator's `Debug` text goes into checkpoints, so that a run cannot be resumed with another.

use std::fmt::Debug;

use experiment_kit::{SeededRng, check_range};
use rand::RngExt;

use super::genome::Genome;
use super::score::{Score, rank_scores};
use crate::error::Error;

/// Chooses the members of an island that pass unchanged into the next generation.
pub trait Elitism: Debug + Send + Sync {
    /// At most `size` indices into `scores`, where `size` is that of the next generation.
    fn survivors(&self, scores: &[Score], size: usize) -> Vec<usize>;
}

/// Chooses parents within an island.
///
/// ```
/// use neuro_evo::{BitString, Budget, Evolution, Score, SeededRng, Selection};
///
/// #[derive(Debug)]
/// struct OnlyTheBest;
///
/// impl Selection for OnlyTheBest {
///     fn parents(&self, scores: &[Score], children: usize, _: &mut SeededRng) -> Vec<[usize; 2]> {
///         let best = (0..scores.len()).max_by_key(|&index| scores[index]).unwrap_or(0);
///         vec![[best, best]; children]
///     }
/// }
///
/// let ones = |bits: &BitString| bits.count_ones() as f64;
/// let outcome = Evolution::new(20).selection(OnlyTheBest).run(&ones, &Budget::unlimited())?;
/// assert_eq!(outcome.best.score, Score(20.0));
/// # Ok::<(), neuro_evo::Error>(())
/// ```
pub trait Selection: Debug + Send + Sync {
    /// Two indices into `scores` for each of the `children`.
    fn parents(&self, scores: &[Score], children: usize, rng: &mut SeededRng) -> Vec<[usize; 2]>;
}

/// Makes a child of two parents.
pub trait Crossover<G>: Debug + Send + Sync {
    /// The child.
    fn cross(&self, first: &G, second: &G, rng: &mut SeededRng) -> G;
}

/// Changes a new child.
pub trait Mutation<G: Genome>: Debug + Send + Sync {
    /// Changes `child`, or leaves it unchanged.
    fn mutate(&self, child: &mut G, space: &G::Space, rng: &mut SeededRng);
}

/// Moves members between islands, before they breed.
pub trait Migration: Debug + Send + Sync {
    /// For each island, where each of its members now comes from. An island may be left smaller or
    /// larger, but not empty; breeding restores its size.
    fn migrate(&self, scores: &[Vec<Score>], rng: &mut SeededRng) -> Vec<Vec<Origin>>;
}

/// Where a member was before a [`Migration`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Its island.
    pub island: usize,
    /// Its index on that island.
    pub place: usize,
}

/// This many of the best members survive, but at most `size` − 1, so that there is a child.
#[derive(Clone, Copy, Debug)]
pub struct BestSurvive(pub usize);

impl Elitism for BestSurvive {
    fn survivors(&self, scores: &[Score], size: usize) -> Vec<usize> {
        let mut best = rank_scores(scores);
        best.truncate(self.0.min(size.saturating_sub(1)));
        best
    }
}

/// Each parent is the best of a sample of members, drawn with replacement.
#[derive(Clone, Copy, Debug)]
pub struct Tournament(pub(super) usize);

impl Tournament {
    /// Tournaments among `entrants` members. With 1, selection is uniform.
    ///
    /// # Errors
    /// `entrants` is not in `1..=1024`.
    pub fn new(entrants: usize) -> Result<Self, Error> {
        check_range("entrants", entrants, 1..=1024)?;
        Ok(Self(entrants))
    }
}

impl Selection for Tournament {
    fn parents(&self, scores: &[Score], children: usize, rng: &mut SeededRng) -> Vec<[usize; 2]> {
        let mut select_winner = || {
            let entrants = if scores.is_empty() { 0 } else { self.0 };
            (0..entrants)
                .map(|_| rng.random_range(0..scores.len()))
                .max_by_key(|&index| scores[index])
        };
        (0..children).map_while(|_| Some([select_winner()?, select_winner()?])).collect()
    }
}

/// Every child is made by [`Genome::cross`].
#[derive(Clone, Copy, Debug)]
pub struct UniformCrossover;

impl<G: Genome> Crossover<G> for UniformCrossover {
    fn cross(&self, first: &G, second: &G, rng: &mut SeededRng) -> G {
        first.cross(second, rng)
    }
}

/// A random fraction of the children undergo [`Genome::mutate`].
#[derive(Clone, Copy, Debug)]
pub struct MutationChance(pub(crate) f64);

impl MutationChance {
    /// Mutates each child with probability `chance`.
    ///
    /// # Errors
    /// `chance` is not in `0.0..=1.0`.
    pub fn new(chance: f64) -> Result<Self, Error> {
        check_range("chance", chance, 0.0..=1.0)?;
        Ok(Self(chance))
    }
}

impl<G: Genome> Mutation<G> for MutationChance {
    fn mutate(&self, child: &mut G, space: &G::Space, rng: &mut SeededRng) {
        if rng.random_bool(self.0) {
            child.mutate(space, rng);
        }
    }
}

/// Copies of this many of each island's best members replace the worst of the next island.
#[derive(Clone, Copy, Debug)]
pub struct Ring(pub usize);

impl Migration for Ring {
    fn migrate(&self, scores: &[Vec<Score>], _: &mut SeededRng) -> Vec<Vec<Origin>> {
        let build_island = |island: usize| {
            let source = (island + scores.len() - 1) % scores.len();
            let mut members = rank_origins(scores, island);
            let migrants = rank_origins(scores, source).into_iter().take(self.0);
            members.iter_mut().rev().zip(migrants).for_each(|(worst, migrant)| *worst = migrant);
            members
        };
        (0..scores.len()).map(build_island).collect()
    }
}

/// The members of `island`, best first.
pub(super) fn rank_origins(scores: &[Vec<Score>], island: usize) -> Vec<Origin> {
    rank_scores(&scores[island]).into_iter().map(|index| Origin { island, place: index }).collect()
}
