use experiment_kit::saved::Saved;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::sample::get_checked_confidences;
use super::{BoostingError, Hypothesis};
use crate::{Environment, Policy, Scores};

/// Hypotheses that vote by the weighted mean of their confidences.
///
/// As a [`Policy`] it sees each state alone, as the first of an episode, and its scores are the
/// logarithms of each action's fraction of the vote. If a member fails, they are all NaN.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ensemble<H> {
    members: Vec<(f64, H)>,
}

impl<H> Ensemble<H> {
    pub(super) fn empty() -> Self {
        Self { members: Vec::new() }
    }

    /// Each member's α, and the member, largest α first.
    #[must_use]
    pub fn members(&self) -> &[(f64, H)] {
        &self.members
    }

    /// The sum of the members' α.
    #[must_use]
    pub fn total_alpha(&self) -> f64 {
        self.members.iter().map(|(alpha, _)| alpha).sum()
    }

    /// Keeps the `max_count` members of largest α, and says whether the new one is among them.
    pub(super) fn insert_member(&mut self, alpha: f64, member: H, max_count: usize) -> bool {
        let index = self.members.partition_point(|&(other, _)| other >= alpha);
        self.members.insert(index, (alpha, member));
        self.members.truncate(max_count);
        index < max_count
    }
}

impl<H> From<H> for Ensemble<H> {
    /// An ensemble of one.
    fn from(member: H) -> Self {
        Self { members: vec![(1.0, member)] }
    }
}

impl<E: Environment, H: Hypothesis<E>> Hypothesis<E> for Ensemble<H> {
    fn confidences(
        &self,
        environment: &E,
        episodes: &[&[E::State]],
    ) -> Result<Vec<f32>, BoostingError> {
        let rows: usize = episodes.iter().map(|states| states.len()).sum();
        let (mut votes, total) = (vec![0.0; rows * environment.action_count()], self.total_alpha());
        for (alpha, member) in &self.members {
            let confidences = get_checked_confidences(environment, member, episodes)?;
            votes.iter_mut().zip(confidences).for_each(|(vote, c)| *vote += alpha * f64::from(c));
        }
        Ok(votes.iter().map(|&vote| if vote > 0.0 { (vote / total) as f32 } else { 0.0 }).collect())
    }
}

impl<E: Environment, H: Hypothesis<E>> Policy<E> for Ensemble<H> {
    fn kind(&self) -> Scores {
        Scores::LogProbabilities
    }

    fn fits(&self, environment: &E) -> bool {
        let start = environment.start(&mut experiment_kit::Seed(0).rng());
        self.confidences(environment, &[&[start]]).is_ok()
    }

    fn score(&self, environment: &E, states: &[E::State], scores: &mut [f32]) {
        /// Leaves an action with no vote unlikely, rather than forbidden.
        const MIN_CONFIDENCE: f32 = 1e-9;
        let episodes: Vec<_> = states.iter().map(std::slice::from_ref).collect();
        let Ok(votes) = self.confidences(environment, &episodes) else {
            return scores.fill(f32::NAN);
        };
        let actions = environment.action_count().max(1);
        for (row, votes) in scores.chunks_mut(actions).zip(votes.chunks(actions)) {
            let sum: f32 = votes.iter().map(|vote| vote + MIN_CONFIDENCE).sum();
            row.iter_mut()
                .zip(votes)
                .for_each(|(s, vote)| *s = libm::logf((vote + MIN_CONFIDENCE) / sum));
        }
    }
}

impl<H: Serialize + DeserializeOwned> Saved for Ensemble<H> {
    const KIND: &'static str = "boosted ensemble";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        match self.members.iter().position(|&(alpha, _)| alpha <= 0.0) {
            Some(index) => Err(format!("`members[{index}]` must have a weight greater than 0")),
            None => Ok(()),
        }
    }
}
