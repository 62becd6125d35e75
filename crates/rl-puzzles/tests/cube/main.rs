//! The cube, as a user of the crate sees it.

mod notation;
mod poster;
mod reader;
mod solvers;
mod state;
mod training;
