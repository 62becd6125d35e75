//! Assuming wrong candidates, 64 at a time, and following singles to a contradiction.
//!
//! Round 1 places the assumed candidate. Each later round places every single that the round
//! before left. A trial is refuted in the round that leaves a requirement with no candidate, or
//! meets one twice. So locked candidates are refuted in round 1, and pairs and X-wings by round 2.

use std::ops::Range;

use experiment_kit::{Meter, Stop};
use fearless_simd::{Level, dispatch};

use super::blanks::Owners;
use super::{LANES, Lanes};

/// One candidate in every trial.
#[derive(Clone, Copy, Debug)]
struct CandidateMasks {
    owners: Owners,
    alive: Lanes,
    placed: Lanes,
}

/// The four requirements of one blank in every trial.
#[derive(Clone, Copy, Debug, Default)]
struct Requirements {
    met: [Lanes; 4],
    once: [Lanes; 4],
    twice: [Lanes; 4],
    /// The blank's right digit, which is a candidate in all four.
    alive: Lanes,
    placed: Lanes,
}

#[derive(Debug, Default)]
pub(super) struct Trials {
    wrong_candidates: Vec<CandidateMasks>,
    blanks: Vec<Requirements>,
    /// The trials that are neither refuted nor out of singles.
    open: Lanes,
    pub(super) round: u32,
}

impl Trials {
    /// The wrong candidates to try together.
    pub(super) fn batches(wrong_candidates: usize) -> impl Iterator<Item = Range<usize>> {
        (0..wrong_candidates)
            .step_by(LANES)
            .map(move |first| first..wrong_candidates.min(first + LANES))
    }

    /// Gives each wrong candidate of `batch` a lane.
    pub(super) fn start(
        &mut self,
        blanks: usize,
        wrong_candidates: &[Owners],
        batch: Range<usize>,
    ) {
        self.wrong_candidates.clear();
        self.wrong_candidates.extend(wrong_candidates.iter().map(|&owners| CandidateMasks {
            owners,
            alive: Lanes::MAX,
            placed: 0,
        }));
        self.blanks.clear();
        self.blanks.resize(blanks, Requirements { alive: Lanes::MAX, ..Requirements::default() });
        (self.open, self.round) = (0, 0);
        for (lane, wrong) in self.wrong_candidates[batch].iter_mut().enumerate() {
            wrong.placed = 1 << lane;
            self.open |= wrong.placed;
            for (kind, owner) in wrong.owners.into_iter().enumerate() {
                self.blanks[usize::from(owner)].met[kind] |= wrong.placed;
            }
        }
    }

    /// Plays one more round, and returns the trials that it refutes; `None` once all have ended.
    pub(super) fn next_round(&mut self, meter: &mut Meter) -> Result<Option<Lanes>, Stop> {
        if self.round > 0 && self.open != 0 {
            self.open &= dispatch!(Level::new(), _ => self.place_singles());
        }
        if self.open == 0 {
            return Ok(None);
        }
        meter.spend(2 * (self.wrong_candidates.len() + self.blanks.len()) as u64)?;
        self.round += 1;
        let refuted = self.open & dispatch!(Level::new(), _ => self.eliminate());
        self.open &= !refuted;
        Ok(Some(refuted))
    }

    /// Returns the trials that had a new single.
    #[inline(always)]
    fn place_singles(&mut self) -> Lanes {
        let mut progress = 0;
        for blank in &mut self.blanks {
            let single =
                blank.alive & !blank.twice.iter().fold(Lanes::MAX, |all, &twice| all & twice);
            progress |= single & !blank.placed;
            blank.placed = single;
            blank.met = [single; 4];
        }
        let blanks = &mut self.blanks[..];
        for wrong in &mut self.wrong_candidates {
            let owners = wrong.owners.map(usize::from);
            let single = wrong.alive
                & !(0..4).fold(Lanes::MAX, |all, kind| all & blanks[owners[kind]].twice[kind]);
            progress |= single & !wrong.placed;
            wrong.placed = single;
            (0..4).for_each(|kind| blanks[owners[kind]].met[kind] |= single);
        }
        progress
    }

    /// Removes what the placed candidates exclude, and returns the trials with a contradiction.
    #[inline(always)]
    fn eliminate(&mut self) -> Lanes {
        for blank in &mut self.blanks {
            blank.alive &= blank.placed | !blank.met.iter().fold(0, |any, &met| any | met);
            (blank.once, blank.twice) = ([blank.alive; 4], [0; 4]);
        }
        let blanks = &mut self.blanks[..];
        for wrong in &mut self.wrong_candidates {
            let owners = wrong.owners.map(usize::from);
            let excluded = (0..4).fold(0, |any, kind| any | blanks[owners[kind]].met[kind]);
            wrong.alive &= wrong.placed | !excluded;
            for kind in 0..4 {
                let blank = &mut blanks[owners[kind]];
                blank.twice[kind] |= blank.once[kind] & wrong.alive;
                blank.once[kind] |= wrong.alive;
            }
        }
        let broken = |blank: &Requirements| {
            (0..4)
                .fold(0, |any, kind| any | !blank.once[kind] | blank.twice[kind] & blank.met[kind])
        };
        self.blanks.iter().fold(0, |any, blank| any | broken(blank))
    }

    /// How many candidates a trial has placed, the assumed one included.
    pub(super) fn placed(&self, lane: usize) -> usize {
        let all = self
            .wrong_candidates
            .iter()
            .map(|wrong| wrong.placed)
            .chain(self.blanks.iter().map(|blank| blank.placed));
        all.map(|placed| (placed >> lane & 1) as usize).sum()
    }
}
