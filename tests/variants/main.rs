//! The variant solver against plain oracles, and on the public puzzles.

#[path = "../../crates/sudoku-core/tests/core/variants/arbitrary.rs"]
mod arbitrary;
mod brute_force;
mod front_doors;
mod public_data;
