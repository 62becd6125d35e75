use std::hash::Hash;

use experiment_kit::saved::Saved;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::state_set::StateSet;
use crate::{Environment, Policy, Scores};

const ILLEGAL: f32 = f32::NEG_INFINITY;

/// The value of each action in each state that [`QLearning`](crate::QLearning) has visited.
///
/// It is a [`Policy`], in which a state never visited ranks below all others. It is [`Saved`] if serde
/// can write its states, and one seed always gives the same file.
#[derive(Clone, Debug)]
pub struct QTable<S> {
    states: StateSet<S>,
    actions: usize,
    /// A row for each state.
    values: Vec<f32>,
}

impl<S: Eq + Hash> QTable<S> {
    pub(super) const fn new(actions: usize) -> Self {
        Self { states: StateSet::new(), actions, values: Vec::new() }
    }

    /// How many states have values.
    #[must_use]
    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// How many values each state has.
    #[must_use]
    pub fn action_count(&self) -> usize {
        self.actions
    }

    /// The values in `state`, if it was visited. An action not yet tried has 0, and an illegal one
    /// negative infinity.
    #[must_use]
    pub fn values(&self, state: &S) -> Option<&[f32]> {
        self.states.find(state).map(|row| self.get_row(row))
    }

    /// Each state with its values, in the order in which they were first visited.
    pub fn iter(&self) -> impl Iterator<Item = (&S, &[f32])> {
        self.states.as_slice().iter().enumerate().map(|(row, state)| (state, self.get_row(row)))
    }

    #[inline]
    pub(super) fn get_row(&self, row: usize) -> &[f32] {
        &self.values[row * self.actions..][..self.actions]
    }

    #[inline]
    pub(super) fn value_mut(&mut self, row: usize, action: usize) -> &mut f32 {
        &mut self.values[row * self.actions + action]
    }

    /// The state's row, which is added if it is new.
    #[inline]
    pub(super) fn get_or_insert_row<E: Environment<State = S>>(
        &mut self,
        environment: &E,
        state: &S,
    ) -> usize
    where
        S: Clone,
    {
        self.states.find(state).unwrap_or_else(|| {
            let (row, _) = self.states.insert(state.clone());
            self.values.resize(self.values.len() + self.actions, ILLEGAL);
            environment.legal_actions(state).for_each(|action| *self.value_mut(row, action) = 0.0);
            row
        })
    }
}

impl<S: Eq + Hash> PartialEq for QTable<S> {
    fn eq(&self, other: &Self) -> bool {
        self.actions == other.actions && self.iter().eq(other.iter())
    }
}

impl<E: Environment> Policy<E> for QTable<E::State> {
    fn kind(&self) -> Scores {
        Scores::Values
    }

    fn fits(&self, environment: &E) -> bool {
        self.actions == environment.action_count()
    }

    fn score(&self, _: &E, states: &[E::State], scores: &mut [f32]) {
        scores.fill(f32::MIN);
        for (state, row) in states.iter().zip(scores.chunks_exact_mut(self.actions.max(1))) {
            row.iter_mut()
                .zip(self.values(state).unwrap_or(&[]))
                .for_each(|(to, from)| *to = *from);
        }
    }
}

/// JSON has no infinity, so an illegal action is `null`.
#[derive(Serialize, Deserialize)]
struct SerializedTable<S> {
    actions: usize,
    states: Vec<S>,
    values: Vec<Option<f32>>,
}

impl<S: Serialize> Serialize for QTable<S> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let states = self.states.as_slice().iter().collect();
        let values = self.values.iter().map(|&value| (value != ILLEGAL).then_some(value)).collect();
        SerializedTable { actions: self.actions, states, values }.serialize(writer)
    }
}

impl<'de, S: Deserialize<'de> + Eq + Hash> Deserialize<'de> for QTable<S> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let SerializedTable { actions, states, values } =
            SerializedTable::<S>::deserialize(reader)?;
        let reject = |reason: String| Err(serde::de::Error::custom(reason));
        if states.len().checked_mul(actions) != Some(values.len()) {
            let (states, values) = (states.len(), values.len());
            return reject(format!(
                "`values` has {values} entries for {states} states of {actions} actions"
            ));
        }
        if let Some(index) = values.iter().position(|v| v.is_some_and(|v| !v.is_finite())) {
            return reject(format!("`values[{index}]` is not finite"));
        }
        let mut table = Self::new(actions);
        table.values = values.into_iter().map(|value| value.unwrap_or(ILLEGAL)).collect();
        table.states.evict_and_reserve(0, states.len());
        match states.into_iter().position(|state| !table.states.insert(state).1) {
            Some(index) => reject(format!("`states[{index}]` repeats an earlier state")),
            None => Ok(table),
        }
    }
}

impl<S: Serialize + DeserializeOwned + Eq + Hash> Saved for QTable<S> {
    const KIND: &'static str = "q-table";
    const VERSION: u32 = 1;
}
