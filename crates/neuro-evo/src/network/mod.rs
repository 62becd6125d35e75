//! The public types for feed-forward networks.

pub(crate) mod architecture;
pub(crate) mod labelled;
pub(crate) mod loss;
mod metrics;
pub(crate) mod model;
pub(crate) mod quantized;
mod scaling;
pub(crate) mod tied;
pub(crate) mod trainer;
pub(crate) mod training;
