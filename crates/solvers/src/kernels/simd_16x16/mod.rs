//! A SIMD search for every shape up to 16×16.

mod filter;
mod tree;

use experiment_kit::{Meter, Stop};
use fearless_simd::Level;

use crate::interface::problem::ClassicProblem;
use crate::interface::resumable::{Fallback, Resumable, SliceEnd};
use tree::{Tree, TreeEvent};

/// The largest side that the search takes.
pub(crate) const MAX_SIDE: usize = 16;

/// The solutions of a small board. Where the SIMD search thrashes, the stronger method `R` searches
/// that subproblem.
#[derive(Clone, Debug)]
pub(crate) struct Enumerator<R> {
    tree: Tree,
    fallback: Option<Box<R>>,
}

impl<R> Enumerator<R> {
    /// The side must be at most [`MAX_SIDE`].
    pub(crate) fn new(problem: ClassicProblem<'_>) -> Self {
        let conflict_limit = 2 * (problem.shape().side() as u32).pow(3);
        Self { tree: Tree::new(Level::new(), problem, conflict_limit), fallback: None }
    }
}

impl<R: Fallback> Resumable for Enumerator<R> {
    fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<SliceEnd, Stop> {
        if let Some(fallback) = &mut self.fallback {
            let slice = fallback.advance(steps, meter)?;
            if slice != SliceEnd::Exhausted {
                return Ok(slice);
            }
            self.fallback = None;
        }
        Ok(match self.tree.advance(steps, meter)? {
            TreeEvent::Solution(solution) => SliceEnd::Solution(solution),
            TreeEvent::Exhausted => SliceEnd::Exhausted,
            TreeEvent::Paused => SliceEnd::Paused,
            TreeEvent::Thrashing(subproblem) => {
                self.fallback = Some(Box::new(R::from(&subproblem)));
                SliceEnd::Paused
            }
        })
    }
}

#[cfg(test)]
mod tests;
