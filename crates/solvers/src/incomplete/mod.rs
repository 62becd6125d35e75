//! Incomplete methods, whose search can find a solution but cannot prove that there is none.

pub(crate) mod belief_propagation;
pub(crate) mod local_search;
pub(crate) mod swap_search;
