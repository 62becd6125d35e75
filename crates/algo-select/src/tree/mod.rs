//! Decision trees: the stored form, and the builder that every tree learner and forest uses.

mod builder;
mod criterion;
mod flat;
mod sample;
mod split_search;
#[cfg(test)]
mod tests;

pub(crate) use builder::TreeBuilder;
pub(crate) use criterion::{Gini, MultiOutputTargets, SquaredError};
pub(crate) use flat::{Expansion, Tree, convert_to_f32};
pub(crate) use sample::{Sample, compute_weighted_mean, compute_weighted_mode, draw_bootstrap};
pub(crate) use split_search::TreeParams;
