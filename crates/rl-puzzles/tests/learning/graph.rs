use std::collections::HashSet;

use rl_puzzles::rand::RngExt;
use rl_puzzles::{Environment, Policy, Scores, Seed, SeededRng};

/// A random directed graph with some edges missing, in which node 0 is the goal.
pub(crate) struct Graph {
    pub(crate) edges: Vec<[Option<u32>; 4]>,
    pub(crate) step_reward: Option<f32>,
}

impl Graph {
    pub(crate) fn random(nodes: u32, seed: u64) -> Self {
        let mut rng = Seed(seed).rng();
        let mut edge = |_| rng.random_bool(0.7).then(|| rng.random_range(0..nodes));
        Self { edges: (0..nodes).map(|_| [(); 4].map(&mut edge)).collect(), step_reward: None }
    }

    /// The fewest actions from `start` to the goal.
    pub(crate) fn distance(&self, start: u32) -> Option<usize> {
        let mut reached = HashSet::from([start]);
        for distance in 0..self.edges.len() {
            if reached.contains(&0) {
                return Some(distance);
            }
            let next = reached.iter().flat_map(|&node| self.edges[node as usize]).flatten();
            reached = next.collect();
        }
        None
    }
}

impl Environment for Graph {
    type State = u32;

    fn action_count(&self) -> usize {
        4
    }
    fn start(&self, rng: &mut SeededRng) -> u32 {
        rng.random_range(0..self.edges.len() as u32)
    }
    fn is_legal(&self, &node: &u32, action: usize) -> bool {
        self.edges[node as usize][action].is_some()
    }
    fn apply(&self, &node: &u32, action: usize) -> u32 {
        self.edges[node as usize][action].expect("only legal actions are applied")
    }
    fn is_goal(&self, &node: &u32) -> bool {
        node == 0
    }
    fn reward(&self, _: &u32, _: usize, &to: &u32) -> f32 {
        self.step_reward.unwrap_or(f32::from(to == 0))
    }
}

/// Arbitrary scores, with many ties and some that rule an action out.
pub(crate) struct ArbitraryPolicy(pub(crate) Scores);

impl ArbitraryPolicy {
    pub(crate) fn of(node: u32, action: usize) -> f32 {
        let finite = [-0.0, 0.0, -0.5, -1.0, -1.0, -2.25, 0.75, -3.0, -0.5, -7.0];
        match Seed(node.into()).child(action as u64).0 % 32 {
            30 => f32::NAN,
            31 => f32::NEG_INFINITY,
            draw => finite[draw as usize % 10],
        }
    }
}

impl Policy<Graph> for ArbitraryPolicy {
    fn kind(&self) -> Scores {
        self.0
    }
    fn score(&self, _: &Graph, nodes: &[u32], scores: &mut [f32]) {
        assert_eq!(scores.len(), 4 * nodes.len());
        scores.iter_mut().enumerate().for_each(|(i, score)| *score = Self::of(nodes[i / 4], i % 4));
    }
}
