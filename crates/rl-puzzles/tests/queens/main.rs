//! n-Queens against the paper's tables and against plain oracles.

mod environment;
mod learner;
mod methods;
mod paper;

use rl_puzzles::queens::{Attempt, Board, Method, Summary};
use rl_puzzles::{Budget, Seed};

const UNLIMITED: Budget = Budget::unlimited();

fn attack(a: (usize, usize), b: (usize, usize)) -> bool {
    a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
}

fn attempt(method: Method, n: usize, seed: u64, budget: &Budget) -> Attempt {
    method.solve(&Board::empty(n).unwrap(), Seed(seed), budget).unwrap()
}

fn summary(method: Method, n: usize, seeds: u64, budget: &Budget) -> Summary {
    (0..seeds).map(|seed| attempt(method, n, seed, budget)).collect()
}
