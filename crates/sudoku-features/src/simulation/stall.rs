//! Resolving a position that has no single.

use std::fmt;

use experiment_kit::{Meter, Stop};
use solvers::{Strength, propagate};
use sudoku_core::Candidates;

use super::blanks::Owners;
use super::trials::Trials;
use super::{Blanks, iterate_lanes};

/// The kind of reasoning that a position needs, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reasoning {
    /// Hidden and naked singles.
    Singles,
    /// One round of pointing and claiming.
    LockedCandidates,
    /// Pairs and larger subsets, or locked candidates that build on each other.
    Subsets,
    /// Fish, wings and chains: following singles from an assumption to a contradiction.
    Chains,
    /// Assumptions within assumptions.
    NestedChains,
}

impl fmt::Display for Reasoning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Singles => "singles",
            Self::LockedCandidates => "locked candidates",
            Self::Subsets => "subsets or repeated locked candidates",
            Self::Chains => "fish, wings or chains",
            Self::NestedChains => "chains within chains",
        })
    }
}

/// A position with no single.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stall {
    /// How many cells are empty.
    pub blanks: usize,
    /// The easiest reasoning that fills one.
    pub reasoning: Reasoning,
    /// How many rounds of singles must be followed from wrong candidates to expose a cell.
    pub depth: u32,
}

#[derive(Debug, Default)]
pub(super) struct StallResolver {
    trials: Trials,
    /// What subsets make of the grid. It is outdated once a chain fills a cell.
    closure: Option<Candidates>,
    is_stale: bool,
    /// For each requirement, its wrong candidates not yet refuted and the deepest refutation so
    /// far.
    unrefuted: Vec<[(u32, u32); 4]>,
    /// For each blank, the depth at which it is exposed.
    exposed: Vec<u32>,
}

/// The depth charged for an assumption that singles cannot refute.
const NESTED_DEPTH: u32 = 100;

impl StallResolver {
    /// Fills every cell that the easiest reasoning exposes at the least depth. Taking them all
    /// keeps the stalls the same under every symmetry.
    pub(super) fn resolve(
        &mut self,
        blanks: &mut Blanks<'_>,
        meter: &mut Meter,
    ) -> Result<Stall, Stop> {
        let count = blanks.len();
        let (reasoning, depth) = if self.try_locked_candidates(blanks, meter)? {
            (Reasoning::LockedCandidates, 1)
        } else {
            let mut is_target = self.find_cells_solved_by_subsets(blanks, meter)?;
            let by_subsets = is_target.contains(&true);
            if !by_subsets {
                is_target.fill(true);
                self.is_stale = true;
            }
            match (self.refute_by_chains(blanks, &is_target, meter)?, by_subsets) {
                ((_, depth), true) => (Reasoning::Subsets, depth),
                (found, false) => found,
            }
        };
        let min_depth = self.exposed.iter().copied().min();
        blanks.retain(|blank| Some(self.exposed[blank]) != min_depth);
        Ok(Stall { blanks: count, reasoning, depth })
    }

    fn try_locked_candidates(
        &mut self,
        blanks: &Blanks<'_>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let found =
            self.refute(blanks.len(), &blanks.wrong_candidates, 1, |_| true, |_, _| (), meter)?;
        Ok(found.is_some())
    }

    fn find_cells_solved_by_subsets(
        &mut self,
        blanks: &Blanks<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<bool>, Stop> {
        meter.spend(4 * (blanks.solution.values().len() + blanks.wrong_candidates.len()) as u64)?;
        let closure = match self.closure.take() {
            Some(closure) if !self.is_stale => closure,
            earlier => {
                let grid = blanks.to_grid();
                // What was ruled out at an earlier stall still is.
                let mut candidates = earlier.unwrap_or_else(|| Candidates::from_grid(&grid));
                for (cell, digit) in grid.clues() {
                    candidates.set(cell, digit.into()).expect("a clue of the same shape");
                }
                // This fails only if the caller's solution is wrong, and then changes nothing.
                propagate(&mut candidates, Strength::Matching).ok();
                candidates
            }
        };
        let closure = self.closure.insert(closure);
        self.is_stale = false;
        Ok(blanks
            .locations
            .iter()
            .map(|location| closure.sets()[usize::from(location.cell)].single().is_some())
            .collect())
    }

    /// Refutes wrong candidates until a target blank is exposed. If trying each once is not enough,
    /// the refuted ones are removed and the rest are tried again, and the depths add up.
    fn refute_by_chains(
        &mut self,
        blanks: &Blanks<'_>,
        is_target: &[bool],
        meter: &mut Meter,
    ) -> Result<(Reasoning, u32), Stop> {
        let (mut wrong_candidates, mut spent) = (blanks.wrong_candidates.clone(), 0);
        loop {
            let mut rounds = vec![0; wrong_candidates.len()];
            let on_refuted = |wrong, round| rounds[wrong] = round;
            if let Some(depth) = self.refute(
                blanks.len(),
                &wrong_candidates,
                u32::MAX,
                |blank| is_target[blank],
                on_refuted,
                meter,
            )? {
                return Ok((Reasoning::Chains, spent + depth));
            }
            let Some(deepest) = rounds.iter().copied().max().filter(|&round| round > 0) else {
                self.expose_most_constrained(is_target);
                return Ok((Reasoning::NestedChains, spent + NESTED_DEPTH));
            };
            spent += deepest;
            let mut rounds = rounds.into_iter();
            wrong_candidates.retain(|_| rounds.next() == Some(0));
        }
    }

    /// Tries each wrong candidate for at most `limit` rounds, and returns the least depth at which
    /// all the wrong candidates in some requirement of a target blank are refuted.
    fn refute(
        &mut self,
        blanks: usize,
        wrong_candidates: &[Owners],
        mut limit: u32,
        is_target: impl Fn(usize) -> bool,
        mut on_refuted: impl FnMut(usize, u32),
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        self.exposed.clear();
        self.exposed.resize(blanks, u32::MAX);
        self.unrefuted.clear();
        self.unrefuted.resize(blanks, Default::default());
        for wrong in wrong_candidates {
            (0..4).for_each(|kind| self.unrefuted[usize::from(wrong[kind])][kind].0 += 1);
        }
        let mut min_depth = None;
        for batch in Trials::batches(wrong_candidates.len()) {
            self.trials.start(blanks, wrong_candidates, batch.clone());
            while self.trials.round < limit
                && let Some(refuted) = self.trials.next_round(meter)?
            {
                for wrong in iterate_lanes(refuted).map(|lane| batch.start + lane) {
                    on_refuted(wrong, self.trials.round);
                    for (kind, blank) in
                        wrong_candidates[wrong].map(usize::from).into_iter().enumerate()
                    {
                        let (left, depth) = &mut self.unrefuted[blank][kind];
                        (*left, *depth) = (*left - 1, self.trials.round.max(*depth));
                        if *left == 0 && is_target(blank) {
                            self.exposed[blank] = self.exposed[blank].min(*depth);
                            limit = limit.min(*depth);
                            min_depth = Some(limit);
                        }
                    }
                }
            }
        }
        Ok(min_depth)
    }

    /// Reveals one cell: the first with the fewest wrong candidates in some requirement.
    fn expose_most_constrained(&mut self, is_target: &[bool]) {
        let fewest = |&blank: &usize| self.unrefuted[blank].iter().map(|&(left, _)| left).min();
        if let Some(blank) =
            (0..is_target.len()).filter(|&blank| is_target[blank]).min_by_key(fewest)
        {
            self.exposed[blank] = 0;
        }
    }
}
