//! Serde support for the types whose values are validated when they are read.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Automaton, Constraint, Metadata, Regions, Rules, Transition, Variant};
use crate::{Cell, DigitSet, Grid};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesData<'a> {
    side: usize,
    regions: Cow<'a, Regions>,
    constraints: Cow<'a, [Constraint]>,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (regions, constraints) = (Cow::Borrowed(self.regions()), self.constraints().into());
        RulesData { side: self.side(), regions, constraints }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let RulesData { side, regions, constraints } = RulesData::deserialize(deserializer)?;
        let builder = Self::builder(side).regions(regions.into_owned());
        builder.constraints(constraints.into_owned()).build().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AutomatonData<'a> {
    start_states: Cow<'a, [u16]>,
    accepting_states: Cow<'a, [u16]>,
    transitions: Cow<'a, [Transition]>,
}

impl Serialize for Automaton {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let data = AutomatonData {
            start_states: self.start_states().into(),
            accepting_states: self.accepting_states().into(),
            transitions: self.transitions().into(),
        };
        data.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Automaton {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let data = AutomatonData::deserialize(deserializer)?;
        Ok(Self::new(&data.start_states, &data.accepting_states, data.transitions.into_owned()))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct VariantData<'a> {
    rules: Cow<'a, Rules>,
    /// The cells that do not allow every digit.
    #[serde(default)]
    clues: Vec<(Cell, DigitSet)>,
    title: Option<String>,
    author: Option<String>,
    ruleset: Option<String>,
    #[serde(default)]
    has_cosmetics: bool,
    solution: Option<Vec<u8>>,
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, candidates) = (self.rules().shape(), self.to_candidates());
        let sets = shape.cells().map(|cell| (cell, candidates.get(cell)));
        let clues = sets.filter(|&(_, digits)| digits != shape.digits()).collect();
        let Metadata { title, author, ruleset, has_cosmetics, solution } = self.metadata().clone();
        let (rules, solution) =
            (Cow::Borrowed(self.rules()), solution.map(|grid| grid.values().to_vec()));
        VariantData { rules, clues, title, author, ruleset, has_cosmetics, solution }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let VariantData { rules, clues, title, author, ruleset, has_cosmetics, solution } =
            VariantData::deserialize(deserializer)?;
        let mut variant = Self::new(rules.into_owned());
        for (cell, digits) in clues {
            variant.restrict_cell(cell, digits).map_err(D::Error::custom)?;
        }
        let solution = solution.map(|values| Grid::from_values(variant.rules().shape(), &values));
        let solution = solution.transpose().map_err(D::Error::custom)?;
        if let Some(solution) = &solution {
            variant.check_solution(solution).map_err(D::Error::custom)?;
        }
        Ok(variant.with_metadata(Metadata { title, author, ruleset, has_cosmetics, solution }))
    }
}
