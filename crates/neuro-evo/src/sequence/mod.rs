//! The public types for networks that classify each step of a sequence.

pub(crate) mod architecture;
pub(crate) mod batch;
pub(crate) mod model;
mod packing;
pub(crate) mod trainer;
