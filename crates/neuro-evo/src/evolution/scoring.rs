//! Scoring many genomes in parallel, within a budget.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use experiment_kit::{Budget, Meter, Seed, Stop, check_range};
use rayon::prelude::*;

use super::genome::{Fitness, Genome};
use super::run::Member;
use super::score::Score;
use crate::error::Error;

pub(super) const MAX_MEMBERS: usize = 1 << 24;

/// Type-erased, so that the generation loop is compiled once per genome type.
pub(super) type ScoreFunction<'a, G> = &'a (dyn Fn(&G) -> f64 + Sync);

/// The members that `meter` allowed, in order, and why the rest were skipped. Each costs one step.
pub(super) fn score_genomes<G: Genome>(
    genomes: Vec<G>,
    score: ScoreFunction<G>,
    meter: &mut Meter,
) -> (Vec<Member<G>>, Result<(), Stop>) {
    let (scores, stop) = score_indices(genomes.len(), &|&index| score(&genomes[index]), meter);
    let members = genomes.into_iter().zip(scores);
    (members.filter_map(|(genome, score)| Some(Member { genome, score: score? })).collect(), stop)
}

/// Not generic, so that rayon's code is compiled once.
fn score_indices(
    count: usize,
    score: ScoreFunction<usize>,
    meter: &mut Meter,
) -> (Vec<Option<Score>>, Result<(), Stop>) {
    // Truncating first makes the effect of a step limit independent of thread scheduling.
    let allowed = meter.steps_left().map_or(count, |left| left.min(count as u64) as usize);
    let mut stop = if count > allowed { Err(Stop::Steps) } else { meter.spend(0) };
    let meter = Mutex::new(meter);
    let evaluate = |index| {
        meter.lock().unwrap_or_else(PoisonError::into_inner).spend(1)?;
        Ok(Score(score(&index)))
    };
    // Evaluations differ greatly in cost, so each is a separate task.
    let results: Vec<_> = (0..allowed).into_par_iter().with_max_len(1).map(evaluate).collect();
    let scores = results.into_iter().map(|r| r.map_err(|reason| stop = Err(reason)).ok()).collect();
    (scores, stop)
}

/// Scores `count` distinct random genomes and returns them best first, as a baseline for evolution.
/// There are fewer if `budget` or `space` is exhausted.
///
/// # Errors
/// `space` is invalid, `count` is not in 1..=2²⁴, or `budget` allowed no evaluation.
pub fn random_search<G: Genome>(
    space: &G::Space,
    fitness: &(impl Fitness<G> + ?Sized),
    count: usize,
    seed: Seed,
    budget: &Budget,
) -> Result<Vec<Member<G>>, Error> {
    /// After this many consecutive duplicates, `space` is considered exhausted.
    const MAX_DUPLICATES: usize = 10_000;
    G::check_space(space)?;
    check_range("count", count, 1..=MAX_MEMBERS)?;
    let (mut meter, mut rng, mut seen) = (budget.start(), seed.rng(), BTreeSet::new());
    let sample_distinct = |_| {
        (0..MAX_DUPLICATES).map(|_| G::random(space, &mut rng)).find(|g| seen.insert(g.clone()))
    };
    let genomes = (0..count).map_while(sample_distinct).collect();
    let (mut members, stop) = score_genomes(genomes, &|g| fitness.score(g), &mut meter);
    if members.is_empty() {
        stop.map_err(Error::Stopped)?;
    }
    members.sort_by_key(|member| std::cmp::Reverse(member.score));
    Ok(members)
}
