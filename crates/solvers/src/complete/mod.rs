//! Complete methods, which can prove that there is no solution, and count solutions.

pub(crate) mod backtracking;
pub(crate) mod cdcl;
pub(crate) mod exact_cover;

use experiment_kit::{Meter, Stop};

use crate::interface::problem::ClassicProblem;
use crate::interface::resumable::{Resumable, SliceEnd};
use crate::kernels::simd_16x16;

/// The default complete search for any shape but 9×9. Its memory is bounded.
///
/// Up to 16×16 it is the SIMD search, with clause learning as its fallback. Larger boards use
/// clause learning alone. A step is a node, a decision or a conflict.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "small boards are solved without allocating")]
pub(crate) enum Enumerator {
    Small(simd_16x16::Enumerator<cdcl::Enumerator>),
    Large(cdcl::Enumerator),
}

impl Enumerator {
    pub(crate) fn new(problem: ClassicProblem<'_>) -> Self {
        if problem.shape().side() <= simd_16x16::MAX_SIDE {
            Self::Small(simd_16x16::Enumerator::new(problem))
        } else {
            Self::Large(cdcl::Enumerator::Pending(problem.to_candidates().into_owned()))
        }
    }
}

impl Resumable for Enumerator {
    fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<SliceEnd, Stop> {
        match self {
            Self::Small(search) => search.advance(steps, meter),
            Self::Large(search) => search.advance(steps, meter),
        }
    }
}
