use std::collections::BTreeMap;

use experiment_kit::saved::Saved;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::genome::Genome;
use super::score::Score;

/// A genome with its score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member<G> {
    /// The genome.
    pub genome: G,
    /// Its fitness.
    pub score: Score,
}

/// One island in one generation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct IslandRecord<G> {
    /// Its best member; the first, on a tie.
    pub best: Member<G>,
    /// Every member's score.
    pub scores: Vec<Score>,
}

/// The whole state of an [`Evolution`](crate::Evolution) between two generations. If the genome
/// implements serde's traits, it is [`Saved`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound(serialize = "G: Serialize", deserialize = "G: Ord + Deserialize<'de>"))]
pub struct Run<G> {
    pub(super) settings: BTreeMap<String, String>,
    pub(super) islands: Vec<Vec<Member<G>>>,
    pub(super) history: Vec<Vec<IslandRecord<G>>>,
    pub(super) best: Option<Member<G>>,
    #[serde(rename = "known", with = "map_as_pairs")]
    pub(super) score_cache: BTreeMap<G, Score>,
    pub(super) evaluations: u64,
}

impl<G> Default for Run<G> {
    fn default() -> Self {
        let (settings, islands, history, best, score_cache, evaluations) = Default::default();
        Self { settings, islands, history, best, score_cache, evaluations }
    }
}

impl<G: Genome> Run<G> {
    /// A run that has not started.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of finished generations. The random first one counts.
    #[must_use]
    pub fn generations(&self) -> usize {
        self.history.len()
    }

    /// The members of each island in the latest generation.
    #[must_use]
    pub fn islands(&self) -> &[Vec<Member<G>>] {
        &self.islands
    }

    /// For each generation, a record of each island.
    #[must_use]
    pub fn history(&self) -> &[Vec<IslandRecord<G>>] {
        &self.history
    }

    /// The best member of any finished generation; the earliest, on a tie.
    #[must_use]
    pub fn best(&self) -> Option<&Member<G>> {
        self.best.as_ref()
    }

    /// The number of fitness evaluations.
    #[must_use]
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    /// Makes `genomes`, whose scores are cached, the latest generation.
    pub(super) fn push_generation(&mut self, genomes: Vec<Vec<G>>) {
        let member = |genome: G| Member { score: self.score_cache[&genome], genome };
        self.islands =
            genomes.into_iter().map(|list| list.into_iter().map(member).collect()).collect();
        let record = |island: &Vec<Member<G>>| {
            Some(IslandRecord { best: find_best(island)?.clone(), scores: collect_scores(island) })
        };
        let records: Vec<_> = self.islands.iter().filter_map(record).collect();
        self.best = find_best(self.best.iter().chain(records.iter().map(|r| &r.best))).cloned();
        self.history.push(records);
    }

    /// Every genome that may still be a parent or a result.
    pub(super) fn iter_genomes(&self) -> impl Iterator<Item = &G> {
        let records = self.history.iter().flatten().map(|record| &record.best);
        self.islands.iter().flatten().chain(&self.best).chain(records).map(|member| &member.genome)
    }
}

fn find_best<'a, G>(members: impl IntoIterator<Item = &'a Member<G>>) -> Option<&'a Member<G>> {
    members.into_iter().min_by_key(|member| std::cmp::Reverse(member.score))
}

pub(super) fn collect_scores<'a, G: 'a>(
    members: impl IntoIterator<Item = &'a Member<G>>,
) -> Vec<Score> {
    members.into_iter().map(|member| member.score).collect()
}

impl<G: Genome + Serialize + DeserializeOwned> Saved for Run<G> {
    const KIND: &'static str = "evolution checkpoint";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        let has_started = !self.islands.is_empty();
        let is_consistent = self.best.is_some() == has_started
            && self.history.is_empty() != has_started
            && self.history.iter().all(|records| records.len() == self.islands.len());
        is_consistent
            .then_some(())
            .ok_or_else(|| "`islands`, `history` and `best` are inconsistent".into())
    }
}

/// JSON's keys are strings, so the map is saved as a list.
mod map_as_pairs {
    use serde::{Deserializer, Serializer};

    use super::*;

    pub(super) fn serialize<G: Serialize, S: Serializer>(
        map: &BTreeMap<G, Score>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub(super) fn deserialize<'de, G: Ord + Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<BTreeMap<G, Score>, D::Error> {
        // `from_iter` would instantiate a sort for every genome type.
        let mut map = BTreeMap::new();
        map.extend(Vec::<(G, Score)>::deserialize(deserializer)?);
        Ok(map)
    }
}
