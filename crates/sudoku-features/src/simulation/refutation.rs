//! Pelánek's refutation model: fill singles, and at a stall fill the cell with the lowest score.

use experiment_kit::{Meter, Stop};

use super::blanks::{CELL, Owners};
use super::trials::Trials;
use super::{Blanks, iterate_lanes};

/// The result of assuming one wrong candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trial {
    /// The blank that holds it.
    pub(crate) blank: usize,
    /// The round of the contradiction, if singles reach one.
    pub(crate) round: Option<u32>,
    /// How many cells had been filled by then, or else the number of blanks.
    pub(crate) singles: usize,
}

/// A position with no single, in which every wrong candidate was tried.
#[derive(Clone, Debug, Default)]
pub(crate) struct StallTrials {
    pub(crate) trials: Vec<Trial>,
    /// For each blank, the singles of its trials.
    pub(crate) scores: Vec<usize>,
}

impl StallTrials {
    pub(super) fn new(blanks: &Blanks<'_>, meter: &mut Meter) -> Result<Self, Stop> {
        let untried = |wrong: &Owners| Trial {
            blank: wrong[CELL].into(),
            round: None,
            singles: blanks.len(),
        };
        let mut trials: Vec<Trial> = blanks.wrong_candidates.iter().map(untried).collect();
        let mut lanes = Trials::default();
        for batch in Trials::batches(blanks.wrong_candidates.len()) {
            lanes.start(blanks.len(), &blanks.wrong_candidates, batch.clone());
            while let Some(refuted) = lanes.next_round(meter)? {
                meter.spend(
                    u64::from(refuted.count_ones()) * blanks.wrong_candidates.len() as u64 / 4,
                )?;
                for lane in iterate_lanes(refuted) {
                    let trial = &mut trials[batch.start + lane];
                    (trial.round, trial.singles) = (Some(lanes.round), lanes.placed(lane));
                }
            }
        }
        let mut scores = vec![0; blanks.len()];
        trials.iter().for_each(|trial| scores[trial.blank] += trial.singles);
        Ok(Self { trials, scores })
    }

    pub(crate) fn min_score(&self) -> usize {
        self.scores.iter().copied().min().unwrap_or(0)
    }
}

/// The trials at each stall on the way to the solution.
pub(crate) fn refute_all_stalls(
    mut blanks: Blanks<'_>,
    meter: &mut Meter,
) -> Result<Vec<StallTrials>, Stop> {
    let mut refute_all_stalls = Vec::new();
    while blanks.len() > 0 {
        meter.spend((blanks.len() + blanks.wrong_candidates.len()) as u64)?;
        let mut contested = vec![[false; 4]; blanks.len()];
        for wrong in &blanks.wrong_candidates {
            (0..4).for_each(|kind| contested[usize::from(wrong[kind])][kind] = true);
        }
        if contested.iter().all(|&kinds| kinds == [true; 4]) {
            let stall_trials = StallTrials::new(&blanks, meter)?;
            let easiest = (0..blanks.len()).min_by_key(|&blank| stall_trials.scores[blank]);
            blanks.retain(|blank| Some(blank) != easiest);
            refute_all_stalls.push(stall_trials);
        } else {
            blanks.retain(|blank| contested[blank] == [true; 4]);
        }
    }
    Ok(refute_all_stalls)
}
