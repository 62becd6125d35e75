//! Tests of the public API.

mod budget;
#[cfg(feature = "csv")]
mod csv;
mod output;
mod parameters;
#[cfg(feature = "statistics")]
mod statistics;

use proptest::test_runner::{Config, RngSeed};

fn create_config() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
