//! Simulated players, 64 at a time, at any box shape.
//!
//! Singles reach the same grid in whatever order they are filled. So a puzzle is a series of
//! phases, in which players differ, between stalls, at which they all meet.

mod blanks;
mod refutation;
mod scan;
mod stall;
mod sweep;
#[cfg(test)]
mod tests;
mod trials;

use experiment_kit::{Meter, Stop};

pub(crate) use blanks::Blanks;
pub(crate) use refutation::{StallTrials, refute_all_stalls};
pub(crate) use scan::Scan;
pub use stall::{Reasoning, Stall};
pub use sweep::Effort;
pub(crate) use sweep::Sweep;

/// One bit for each player, or for each trial.
type Lanes = u64;
const LANES: usize = Lanes::BITS as usize;

/// A way of filling singles.
trait Strategy {
    /// Fills singles until none is left, clearing each player's bit in `empty` as it goes.
    fn fill_singles(
        &mut self,
        blanks: &Blanks<'_>,
        empty: &mut [Lanes],
        meter: &mut Meter,
    ) -> Result<(), Stop>;

    /// Called at each stall, before it is resolved.
    fn record_stall(&mut self, _blanks: &Blanks<'_>) {}
}

/// Solves the puzzle with `players`, and returns its stalls.
fn simulate(
    mut blanks: Blanks<'_>,
    players: &mut impl Strategy,
    meter: &mut Meter,
) -> Result<Vec<Stall>, Stop> {
    let mut resolver = stall::StallResolver::default();
    let (mut stalls, mut empty) = (Vec::new(), Vec::new());
    loop {
        empty.clear();
        empty.resize(blanks.len(), Lanes::MAX);
        players.fill_singles(&blanks, &mut empty, meter)?;
        if empty.iter().all(|&lanes| lanes == 0) {
            return Ok(stalls);
        }
        blanks.retain(|blank| empty[blank] != 0);
        players.record_stall(&blanks);
        stalls.push(resolver.resolve(&mut blanks, meter)?);
    }
}

/// The lanes that are set, in order.
fn iterate_lanes(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}
