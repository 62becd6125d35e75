//! The local searches of the thesis's portfolio. Both keep every box valid, and swap cells within
//! boxes until the rows and columns are valid too.

mod annealing;
mod assignment;
mod forward_checking;
mod iterated;

pub use annealing::Annealing;
pub use iterated::IteratedLocalSearch;
