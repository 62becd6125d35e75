//! The generic searches and learners, against plain oracles on random graphs.

mod boosting;
mod curriculum;
mod episodes;
mod graph;
mod q_learning;
mod search;
