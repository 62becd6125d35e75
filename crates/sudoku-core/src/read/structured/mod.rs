//! The formats that have a syntax of their own, each with a strict parser.

pub(super) mod array;
mod array_grid;
pub(super) mod lloyd_amos;
pub(super) mod minizinc;
#[cfg(feature = "xml")]
pub(super) mod opensudoku;
pub(super) mod sadman;
pub(super) mod tagged;
