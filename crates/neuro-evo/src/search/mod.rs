//! Architecture and hyperparameter search by evolution.

pub(crate) mod fitness;
pub(crate) mod network_search;
