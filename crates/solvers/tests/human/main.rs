//! Human techniques: each against a naive oracle, then whole explanations and hints.

mod corpora;
mod differential;
mod explanations;
mod hints;
mod oracle;
mod puzzles;
mod sentences;
