use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rl_puzzles::{Beam, Budget, Environment, GaveUp, Greedy, Heuristic, Policy, Scores, Stop};

use crate::graph::{ArbitraryPolicy, Graph};

const UNLIMITED: Budget = Budget::unlimited();

/// The steps that a search may take from `node`: action, next node and score.
fn steps(graph: &Graph, node: u32) -> Vec<(usize, u32, f32)> {
    let all = (0..4).filter_map(|action| {
        Some((action, graph.edges[node as usize][action]?, ArbitraryPolicy::of(node, action)))
    });
    all.filter(|step| step.2.is_finite()).collect()
}

fn run_reference_beam(graph: &Graph, kind: Scores, start: u32, width: usize) -> Option<Vec<usize>> {
    let (mut level, mut seen) = (vec![(start, 0.0, vec![])], HashSet::from([start]));
    while !level.is_empty() {
        let mut next = Vec::new();
        for (node, total, path) in level {
            for (action, to, score) in steps(graph, node) {
                let total = if kind == Scores::Values { score } else { total + score };
                next.push((to, total, [&path[..], &[action]].concat()));
            }
        }
        if let Some(solved) = next.iter().find(|path| path.0 == 0) {
            return Some(solved.2.clone());
        }
        next.sort_by(|a, b| b.1.partial_cmp(&a.1).unwrap());
        level = next.into_iter().filter(|path| seen.insert(path.0)).take(width).collect();
    }
    None
}

fn run_reference_greedy(graph: &Graph, mut node: u32, revisit: bool) -> Result<Vec<usize>, GaveUp> {
    let (mut path, mut seen) = (Vec::new(), Vec::new());
    while node != 0 {
        if path.len() == 30 {
            return Err(GaveUp::TooDeep(30));
        }
        seen.push(node);
        let open = steps(graph, node).into_iter().filter(|step| revisit || !seen.contains(&step.1));
        let best = open.min_by(|a, b| b.2.partial_cmp(&a.2).unwrap()).ok_or(GaveUp::DeadEnd)?;
        path.push(best.0);
        node = best.1;
    }
    Ok(path)
}

#[test]
fn beam_matches_reference() {
    let mut solved = [0, 0];
    for seed in 0..60 {
        let graph = Graph::random([30, 500, 20_000][seed as usize % 3], seed);
        for kind in [Scores::LogProbabilities, Scores::Values] {
            for width in [1, 2, 7, 60, 1500] {
                let beam = Beam::new(width).max_depth(usize::MAX);
                let found = beam.solve(&graph, &ArbitraryPolicy(kind), &9, &UNLIMITED).actions;
                assert_eq!(
                    found,
                    run_reference_beam(&graph, kind, 9, width).ok_or(GaveUp::DeadEnd)
                );
                solved[usize::from(found.is_ok())] += 1;
            }
        }
    }
    assert!(solved.iter().all(|&count| count > 100), "{solved:?}");
}

#[test]
fn a_beam_that_is_never_full_finds_a_shortest_solution() {
    let graph = Graph::random(300, 1);
    for start in 0..100 {
        let found =
            Beam::new(300).solve(&graph, &Heuristic(|_: &u32| 0.0), &start, &UNLIMITED).actions;
        assert_eq!(found.as_ref().ok().map(Vec::len), graph.distance(start));
        assert!(found.iter().all(|actions| graph.replay(&start, actions) == Ok(0)));
    }
}

#[test]
fn greedy_matches_reference_singly_and_batched() {
    let policy: &dyn Policy<Graph> = &ArbitraryPolicy(Scores::Values);
    for (seed, revisit) in (0..20).zip([true, false].into_iter().cycle()) {
        let (graph, greedy) =
            (Graph::random(90, seed), Greedy::new().max_depth(30).revisit(revisit));
        let starts: Vec<u32> = (0..90).cycle().take(1100).collect();
        for (start, search) in
            starts.iter().zip(greedy.solve_batch(&graph, policy, &starts, &UNLIMITED))
        {
            assert_eq!(search.actions, run_reference_greedy(&graph, *start, revisit));
            assert_eq!(search, greedy.solve(&graph, policy, start, &UNLIMITED));
        }
    }
}

#[test]
fn search_reports_stop_reason() {
    let edges = (0..50_u32).map(|node| [node.checked_sub(1), None, None, None]).collect();
    let (chain, policy) = (Graph { edges, step_reward: None }, Heuristic(|_: &u32| 0.0));
    let both = |depth, budget: Budget| {
        let search = Beam::new(3).max_depth(depth).solve(&chain, &policy, &20, &budget);
        assert_eq!(search, Greedy::new().max_depth(depth).solve(&chain, &policy, &20, &budget));
        (search.actions.map(|actions| actions.len()), search.scored)
    };
    assert_eq!(both(20, UNLIMITED.steps(20)), (Ok(20), 20));
    assert_eq!(both(19, UNLIMITED), (Err(GaveUp::TooDeep(19)), 19));
    assert_eq!(both(20, UNLIMITED.steps(19)), (Err(Stop::Steps.into()), 19));
    assert_eq!(both(20, UNLIMITED.time(Duration::ZERO)), (Err(Stop::Time.into()), 0));
    for width in [0, usize::MAX] {
        let error = Beam::new(width).solve(&chain, &policy, &20, &UNLIMITED).actions;
        assert_eq!(error, Err(GaveUp::Width { width, most: 1 << 27 }));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn beam_solutions_are_legal_and_no_shorter_than_the_distance(seed in any::<u64>(), node_count in 2..60_u32, width in 1..20_usize) {
        let (graph, start) = (Graph::random(node_count, seed), node_count - 1);
        let search = Beam::new(width).solve(&graph, &ArbitraryPolicy(Scores::Values), &start, &Budget::unlimited());
        if let Ok(actions) = search.actions {
            prop_assert_eq!(graph.replay(&start, &actions), Ok(0));
            prop_assert!(graph.distance(start).is_some_and(|distance| distance <= actions.len()));
        }
    }
}
