//! No step contradicts the solution, and no technique misses what its oracle finds.

use std::collections::BTreeSet;

use rand::RngExt;
use solvers::Seed;
use solvers::human::{Position, Technique, TechniqueSolver};
use sudoku_core::{Grid, Shape};

use crate::oracle::{CandidateSet, Oracle};
use crate::puzzles::{check_step, generate_minimal, shape};

/// Positions along the explanations of hard puzzles, each with its solution. Every other one loses
/// some wrong candidates at random, which makes patterns that play seldom reaches.
fn generate_positions(shape: Shape, count: usize) -> Vec<(Position, Grid)> {
    let mut rng = Seed(7).rng();
    let mut positions = Vec::new();
    for seed in 0.. {
        let (puzzle, solution) = generate_minimal(shape, seed);
        let explanation = TechniqueSolver::default().explain(&puzzle).unwrap();
        for (mut position, step) in explanation.replay() {
            let probability = if step.technique().is_single() { 0.003 } else { 0.25 };
            if rng.random_bool(probability) {
                for wrong in position.all_candidates().collect::<Vec<_>>() {
                    let should_eliminate = positions.len() % 2 == 1 && rng.random_bool(0.1);
                    if should_eliminate && solution.get(wrong.cell) != Some(wrong.digit) {
                        position.eliminate(wrong);
                    }
                }
                positions.push((position, solution.clone()));
            }
            if positions.len() == count {
                return positions;
            }
        }
    }
    unreachable!()
}

/// Checks every technique on `count` positions, and returns those that found something.
pub(crate) fn compare_with_oracles(shape: Shape, count: usize) -> BTreeSet<Technique> {
    let mut exercised = BTreeSet::new();
    for (position, solution) in generate_positions(shape, count) {
        let oracle = Oracle::new(&position);
        for &technique in Technique::ForcingNet.and_easier() {
            let steps = technique.steps(&position);
            let mut found = CandidateSet::new();
            for step in &steps {
                check_step(step, &position, &solution);
                assert_eq!(step.technique(), technique);
                found.extend(step.eliminations());
                for &placed in step.placements() {
                    match step.strong_links() {
                        Some(_) => found.extend(oracle.filter_candidates(|c| {
                            let any_digit =
                                matches!(technique, Technique::Aic | Technique::GroupedAic);
                            (any_digit || c.digit == placed.digit) && oracle.conflict(c, placed)
                        })),
                        None => found.extend([placed]),
                    }
                }
            }
            let expected = oracle.find(technique);
            let first = technique.first_step(&position);
            if technique.name().ends_with("chain") && !technique.is_trial() {
                // A lone strong link is not called a chain.
                let lone = oracle.find_chains(technique, 1);
                let links = first.as_ref().and_then(|step| step.strong_links());
                assert_eq!(links, steps.first().and_then(|step| step.strong_links()));
                if let Some(links) = links {
                    assert_eq!(
                        oracle.find_chains(technique, links - 1),
                        lone,
                        "a shorter {technique}"
                    );
                }
                found.extend(lone);
            } else {
                assert_eq!(first.as_ref(), steps.first());
            }
            assert_eq!(found, expected, "{technique} at {position:?}");
            exercised.extend(first.map(|step| step.technique()));
        }
    }
    exercised
}

#[test]
fn every_technique_matches_its_oracle_at_9x9() {
    let mut exercised = compare_with_oracles(Shape::NINE, 60);
    // Too rare to meet by chance, so it has a test of its own.
    exercised.insert(Technique::BugPlusOne);
    assert_eq!(Vec::from_iter(exercised), Technique::ForcingNet.and_easier());
}

#[test]
fn techniques_match_their_oracles_at_other_shapes() {
    let shapes = [(2, 2, 5), (2, 3, 25), (3, 2, 25), (2, 4, 12), (4, 2, 12), (2, 5, 3), (4, 3, 1)];
    let exercised = shapes
        .into_iter()
        .flat_map(|(rows, columns, count)| compare_with_oracles(shape(rows, columns), count));
    let exercised: BTreeSet<_> = exercised.collect();
    assert!(exercised.len() >= 35, "{exercised:?}");
}

#[test]
fn bug_plus_one_matches_its_oracle_wherever_singles_stall() {
    let mut bug_count = 0;
    for (shape, seed) in (0..1000).flat_map(|seed| [(Shape::NINE, seed), (shape(2, 4), seed)]) {
        let (puzzle, solution) = generate_minimal(shape, seed);
        let explanation =
            TechniqueSolver::new(Technique::XyWing.and_easier()).explain(&puzzle).unwrap();
        for (position, _) in explanation.replay().filter(|(_, step)| !step.technique().is_single())
        {
            let steps = Technique::BugPlusOne.steps(&position);
            steps.iter().for_each(|step| check_step(step, &position, &solution));
            let found: CandidateSet =
                steps.iter().flat_map(|step| step.placements()).copied().collect();
            assert_eq!(found, Oracle::new(&position).find(Technique::BugPlusOne));
            bug_count += found.len();
        }
    }
    assert!(bug_count >= 5, "{bug_count}");
}

#[test]
fn nested_nets_refute_exactly_the_wrong_candidates() {
    for (position, solution) in generate_positions(Shape::NINE, 4) {
        let steps = Technique::NestedForcingNet.steps(&position);
        steps.iter().for_each(|step| check_step(step, &position, &solution));
        let found: CandidateSet =
            steps.iter().flat_map(|step| step.eliminations()).copied().collect();
        assert_eq!(
            found,
            Oracle::new(&position).filter_candidates(|c| solution.get(c.cell) != Some(c.digit))
        );
    }
}
