//! Data sets, and their conversion from ndarray's and linfa's types.

pub(crate) mod arrays;
pub(crate) mod dataset;
#[cfg(feature = "linfa")]
mod linfa_dataset;
