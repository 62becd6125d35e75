//! The island genetic algorithm.

pub(crate) mod algorithm;
mod checkpoint;
mod generation;
pub(crate) mod genome;
pub(crate) mod mullin;
pub(crate) mod operators;
pub(crate) mod run;
pub(crate) mod score;
pub(crate) mod scoring;
