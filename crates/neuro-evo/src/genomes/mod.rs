//! The built-in genomes.

pub(crate) mod bit_string;
pub(crate) mod blueprint;
mod genes;
pub(crate) mod real_vector;
