use experiment_kit::{Seed, Stop};

use super::genome::Genome;
use super::operators::{
    BestSurvive, Crossover, Elitism, Migration, Mutation, MutationChance, Ring, Selection,
    Tournament, UniformCrossover,
};
use super::run::{Member, Run};

/// A genetic algorithm on islands that evolve separately and exchange members at intervals.
///
/// Genomes are scored in parallel on rayon's pool, each at most once. A step of the
/// [`Budget`](crate::Budget) is one evaluation. `islands` × `population` may be at most 2²⁴.
///
/// ```
/// use neuro_evo::{Budget, Ending, Evolution, RealVector};
///
/// let fitness = |point: &RealVector| -point.iter().map(|x| (x - 1.0).abs()).sum::<f64>();
/// let outcome = Evolution::new(vec![-5.0..=5.0; 3])
///     .target(-0.01)
///     .seed(7)
///     .run(&fitness, &Budget::unlimited())?;
/// assert_eq!(outcome.ending, Ending::Target);
/// assert!((outcome.best.genome[0] - 1.0).abs() < 0.01);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Evolution<G: Genome> {
    pub(super) space: G::Space,
    pub(super) islands: usize,
    pub(super) population: usize,
    pub(super) generations: usize,
    pub(super) migration_interval: usize,
    pub(super) target: Option<f64>,
    pub(super) remember: bool,
    pub(super) seed: Seed,
    pub(super) elitism: Box<dyn Elitism>,
    pub(super) selection: Box<dyn Selection>,
    pub(super) crossover: Box<dyn Crossover<G>>,
    pub(super) mutation: Box<dyn Mutation<G>>,
    pub(super) migration: Box<dyn Migration>,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every generation was run.
    Generations,
    /// A member reached the target.
    Target,
    /// The budget was exhausted. The run can be resumed.
    Stopped(Stop),
}

/// The result of an [`Evolution`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<G> {
    /// The best member of any generation.
    pub best: Member<G>,
    /// Why the run ended.
    pub ending: Ending,
    /// The last generation, and the history.
    pub run: Run<G>,
}

impl<G: Genome> Evolution<G> {
    /// An algorithm over `space`, with the defaults that each method below states.
    pub fn new(space: G::Space) -> Self {
        Self {
            space,
            islands: 4,
            population: 16,
            generations: 100,
            migration_interval: 5,
            target: None,
            remember: true,
            seed: Seed(0),
            elitism: Box::new(BestSurvive(1)),
            selection: Box::new(Tournament(3)),
            crossover: Box::new(UniformCrossover),
            mutation: Box::new(MutationChance(0.8)),
            migration: Box::new(Ring(1)),
        }
    }

    /// The space that is searched.
    pub fn space(&self) -> &G::Space {
        &self.space
    }

    /// Searches another space with the same settings.
    pub fn within(self, space: G::Space) -> Self {
        Self { space, ..self }
    }

    /// The number of islands; 4 by default.
    pub fn islands(self, islands: usize) -> Self {
        Self { islands, ..self }
    }

    /// The number of members on each island; 16 by default.
    pub fn population(self, population: usize) -> Self {
        Self { population, ..self }
    }

    /// The maximum number of generations, including the random first one; 100 by default.
    pub fn generations(self, generations: usize) -> Self {
        Self { generations, ..self }
    }

    /// The number of generations between migrations; 5 by default.
    pub fn migration_interval(self, migration_interval: usize) -> Self {
        Self { migration_interval, ..self }
    }

    /// Ends the run once a member's score is at least `score`.
    pub fn target(self, score: f64) -> Self {
        Self { target: Some(score), ..self }
    }

    /// Whether to cache every genome's score (the default), or only the current population's.
    /// `false` gives the same result with less memory and more evaluations.
    pub fn remember(self, remember: bool) -> Self {
        Self { remember, ..self }
    }

    /// The seed of every random choice; 0 by default.
    pub fn seed(self, seed: impl Into<Seed>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// By default [`BestSurvive`] with one survivor.
    pub fn elitism(self, elitism: impl Elitism + 'static) -> Self {
        Self { elitism: Box::new(elitism), ..self }
    }

    /// By default a [`Tournament`] of three.
    pub fn selection(self, selection: impl Selection + 'static) -> Self {
        Self { selection: Box::new(selection), ..self }
    }

    /// By default [`UniformCrossover`].
    pub fn crossover(self, crossover: impl Crossover<G> + 'static) -> Self {
        Self { crossover: Box::new(crossover), ..self }
    }

    /// By default a [`MutationChance`] of 0.8.
    pub fn mutation(self, mutation: impl Mutation<G> + 'static) -> Self {
        Self { mutation: Box::new(mutation), ..self }
    }

    /// By default a [`Ring`] with one migrant.
    pub fn migration(self, migration: impl Migration + 'static) -> Self {
        Self { migration: Box::new(migration), ..self }
    }
}
