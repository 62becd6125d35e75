//! The crate as its users call it.

mod adapters;
mod aslib;
mod extension;
mod models;
mod scenarios;
mod selectors;
mod sklearn;
mod trees;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
