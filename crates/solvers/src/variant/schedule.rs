//! Which propagators to run when a cell changes.

use super::cell_set::{CellSet, MAX_CELLS};
use super::propagators::Propagator;

/// Propagator `i` of a tier is in bucket `i % BUCKET_COUNT`, and a set of buckets is one word. A
/// larger tier runs some propagators needlessly, but none is missed.
pub(super) const BUCKET_COUNT: usize = 64;

/// A set of buckets for each tier, padded to one vector.
pub(super) type Buckets = [u64; 4];

/// The priorities of propagators, the first highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    Cheap,
    /// Those that follow from the others, and so may be dropped.
    Implied,
    Expensive,
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// For each tier, its propagators and the cells that each reads.
    pub(super) tiers: [Vec<(Propagator, CellSet)>; 3],
    /// For each cell, the buckets that read it.
    pub(super) watchers: Box<[Buckets; MAX_CELLS]>,
    pub(super) is_empty: bool,
}

impl Schedule {
    pub(super) fn new() -> Self {
        Self { tiers: Default::default(), watchers: Box::new([[0; _]; _]), is_empty: true }
    }

    pub(super) fn add(&mut self, tier: Tier, propagator: Propagator) {
        let (members, scope) = (&mut self.tiers[tier as usize], propagator.find_scope());
        let bucket = members.len() % BUCKET_COUNT;
        scope.for_each(|cell| self.watchers[usize::from(cell)][tier as usize] |= 1 << bucket);
        members.push((propagator, scope));
        self.is_empty = false;
    }

    /// Removes and returns the propagators of `tier`.
    pub(super) fn take(&mut self, tier: Tier) -> Vec<Propagator> {
        self.watchers.iter_mut().for_each(|buckets| buckets[tier as usize] = 0);
        self.tiers[tier as usize].drain(..).map(|(propagator, _)| propagator).collect()
    }

    pub(super) fn implied(&self) -> &[(Propagator, CellSet)] {
        &self.tiers[Tier::Implied as usize]
    }

    /// Every bucket that is in use.
    pub(super) fn all_buckets(&self) -> Buckets {
        let count = |tier: usize| self.tiers.get(tier).map_or(0, Vec::len);
        std::array::from_fn(|tier| {
            u64::MAX.unbounded_shr(BUCKET_COUNT.saturating_sub(count(tier)) as u32)
        })
    }
}
