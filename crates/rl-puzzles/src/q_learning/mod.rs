//! Tabular Q-learning.

mod table;

use std::ops::Bound::{Excluded, Included};

use experiment_kit::{BatchedMeter, Budget, RangeError, Seed, SeededRng, Stop, check_range};
use rand::RngExt;
pub use table::QTable;

use crate::error::check_equal;
use crate::{Curriculum, Environment, Error};

/// The steps between two reads of the clock.
const STEPS_PER_CHECK: u64 = 256;

/// Watkins's Q-learning with a table, for any environment whose useful states fit in memory.
///
/// Each step moves `Q(s, a)` towards `r + γ max Q(s′, ·)`, which is `r` alone where the episode
/// terminates, but not where it is truncated. After an episode its steps are learned once more,
/// last first, so a reward reaches the start at once. The [crate's page](crate) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QLearning {
    episodes: u64,
    max_steps: usize,
    learning_rate: f32,
    discount: f32,
    exploration: f32,
    seed: Seed,
}

/// A table, and how its training went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Learned<S> {
    /// The values, which are a policy.
    pub table: QTable<S>,
    /// The episodes played to their end.
    pub episodes: u64,
    /// How many of them reached a goal. With none, the table knows no way to one: try a
    /// [curriculum](QLearning::fit_curriculum).
    pub solved: u64,
    /// The steps taken.
    pub steps: u64,
    /// Why training ended before its last episode, if it did.
    pub stopped: Option<Stop>,
}

impl Default for QLearning {
    fn default() -> Self {
        Self::new()
    }
}

impl QLearning {
    /// The defaults that each setting names.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            episodes: 10_000,
            max_steps: 100,
            learning_rate: 1.0,
            discount: 0.95,
            exploration: 0.1,
            seed: Seed(0),
        }
    }

    /// How many episodes to play. The default is 10,000.
    #[must_use]
    pub const fn episodes(self, episodes: u64) -> Self {
        Self { episodes, ..self }
    }

    /// The steps after which an episode is truncated. The default is 100.
    #[must_use]
    pub const fn max_steps(self, max_steps: usize) -> Self {
        Self { max_steps, ..self }
    }

    /// How far a value moves towards its target, above 0 and at most 1. The default is 1, which
    /// is best when an action always has the same result, as it does in an [`Environment`].
    #[must_use]
    pub const fn learning_rate(self, learning_rate: f32) -> Self {
        Self { learning_rate, ..self }
    }

    /// γ, the worth of a reward that comes one step later, from 0 to 1. The default is 0.95.
    #[must_use]
    pub const fn discount(self, discount: f32) -> Self {
        Self { discount, ..self }
    }

    /// ε, the fraction of steps that take a random legal action. The default is 0.1. The others take
    /// the best one, with ties broken at random.
    #[must_use]
    pub const fn exploration(self, exploration: f32) -> Self {
        Self { exploration, ..self }
    }

    /// The seed of the starts and of exploration. The default is 0.
    #[must_use]
    pub const fn seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// Learns from the environment's own starts. A step of the budget is one action, or one start
    /// that needs none. When the budget ends, what has been learned is returned.
    ///
    /// # Errors
    /// If `learning_rate`, `discount` or `exploration` is outside `0.0..=1.0`, if `learning_rate` or
    /// `max_steps` is 0, or if a reward or Q value is not finite.
    pub fn fit<E: Environment>(
        &self,
        environment: &E,
        budget: &Budget,
    ) -> Result<Learned<E::State>, Error> {
        self.refit(QTable::new(environment.action_count()), environment, budget)
    }

    /// Like [`fit`](Self::fit), but goes on from an earlier table. Give it a new seed, or it
    /// draws the same starts again.
    ///
    /// # Errors
    /// As for `fit`, and if `table.action_count()` differs from `environment.action_count()`.
    pub fn refit<E: Environment>(
        &self,
        table: QTable<E::State>,
        environment: &E,
        budget: &Budget,
    ) -> Result<Learned<E::State>, Error> {
        let start = |environment: &E, _, rng: &mut _| environment.start(rng);
        self.refit_curriculum(table, environment, &mut Curriculum::new(0..=0)?, start, budget)
    }

    /// Like [`fit`](Self::fit), but each episode begins at `start(environment, level, rng)`, for a
    /// level that the curriculum draws, and counts as a success there if it reaches a goal.
    /// [`Reversible::scramble`](crate::Reversible::scramble) is such a function.
    ///
    /// # Errors
    /// As for `fit`.
    pub fn fit_curriculum<E: Environment>(
        &self,
        environment: &E,
        curriculum: &mut Curriculum,
        start: impl FnMut(&E, usize, &mut SeededRng) -> E::State,
        budget: &Budget,
    ) -> Result<Learned<E::State>, Error> {
        let table = QTable::new(environment.action_count());
        self.refit_curriculum(table, environment, curriculum, start, budget)
    }

    /// Like [`fit_curriculum`](Self::fit_curriculum), but goes on from an earlier table, as
    /// [`refit`](Self::refit) does. Save the table and the curriculum to resume in another run.
    ///
    /// # Errors
    /// As for `refit`.
    pub fn refit_curriculum<E: Environment>(
        &self,
        table: QTable<E::State>,
        environment: &E,
        curriculum: &mut Curriculum,
        mut start: impl FnMut(&E, usize, &mut SeededRng) -> E::State,
        budget: &Budget,
    ) -> Result<Learned<E::State>, Error> {
        self.validate()?;
        check_equal("table.action_count()", table.action_count(), environment.action_count())?;
        let learned = Learned { table, episodes: 0, solved: 0, steps: 0, stopped: None };
        let meter = BatchedMeter::new(budget, STEPS_PER_CHECK);
        let mut trainer = Trainer { settings: self, environment, learned, meter, path: vec![] };
        while trainer.learned.episodes < self.episodes && trainer.learned.stopped.is_none() {
            let mut rng = self.seed.child(trainer.learned.episodes).rng();
            let level = curriculum.draw(&mut rng);
            let solved = trainer.run_episode(start(environment, level, &mut rng), &mut rng)?;
            if trainer.learned.stopped.is_none() {
                curriculum.record(level, solved);
                trainer.learned.episodes += 1;
                trainer.learned.solved += u64::from(solved);
            }
        }
        Ok(trainer.learned)
    }

    fn validate(&self) -> Result<(), Error> {
        check_range("learning_rate", self.learning_rate, (Excluded(0.0), Included(1.0)))?;
        check_range("max_steps", self.max_steps, 1..)?;
        check_range("discount", self.discount, 0.0..=1.0)?;
        Ok(check_range("exploration", self.exploration, 0.0..=1.0)?)
    }
}

/// A step, by the table's rows. A terminal state has no row.
#[derive(Clone, Copy)]
struct Transition {
    from: usize,
    action: usize,
    reward: f32,
    to: Option<usize>,
}

struct Trainer<'a, E: Environment> {
    settings: &'a QLearning,
    environment: &'a E,
    learned: Learned<E::State>,
    meter: BatchedMeter,
    path: Vec<Transition>,
}

impl<E: Environment> Trainer<'_, E> {
    /// Runs and learns from one episode, and returns whether it reached a goal.
    fn run_episode(&mut self, mut state: E::State, rng: &mut SeededRng) -> Result<bool, Error> {
        let environment = self.environment;
        let mut row = self.find_or_insert_row(&state);
        if row.is_none() {
            self.charge_step();
        }
        while let Some(from) = row
            && self.path.len() < self.settings.max_steps
            && self.charge_step()
            && let Some(action) = self.select_action(&state, from, rng)
        {
            let next = environment.apply(&state, action);
            let reward = environment.reward(&state, action, &next);
            if !reward.is_finite() {
                return Err(RangeError::new("reward", reward, "finite").into());
            }
            row = self.find_or_insert_row(&next);
            let transition = Transition { from, action, reward, to: row };
            self.update_value(transition)?;
            self.path.push(transition);
            self.learned.steps += 1;
            state = next;
        }
        while let Some(transition) = self.path.pop() {
            self.update_value(transition)?;
        }
        Ok(environment.is_goal(&state))
    }

    fn find_or_insert_row(&mut self, state: &E::State) -> Option<usize> {
        let is_nonterminal = !self.environment.is_terminal(state);
        is_nonterminal.then(|| self.learned.table.get_or_insert_row(self.environment, state))
    }

    /// Charges one step, and says whether the budget allows it.
    fn charge_step(&mut self) -> bool {
        self.learned.stopped = self.meter.step().err();
        self.learned.stopped.is_none()
    }

    fn select_action(&self, state: &E::State, row: usize, rng: &mut SeededRng) -> Option<usize> {
        let values = self.learned.table.get_row(row);
        let legal = || self.environment.legal_actions(state);
        let explore = rng.random::<f32>() < self.settings.exploration;
        let min_value =
            if explore { f32::NEG_INFINITY } else { find_max(legal().map(|a| values[a])) };
        let choices = || legal().filter(|&action| values[action] >= min_value);
        let count = choices().count() as u32;
        choices().nth(if count > 1 { rng.random_range(0..count) as usize } else { 0 })
    }

    fn update_value(
        &mut self,
        Transition { from, action, reward, to }: Transition,
    ) -> Result<(), Error> {
        let table = &mut self.learned.table;
        let future = to.map_or(0.0, |row| find_max(table.get_row(row).iter().copied()));
        let target = reward + self.settings.discount * future;
        let (value, rate) = (table.value_mut(from, action), self.settings.learning_rate);
        *value = (1.0 - rate) * *value + rate * target;
        let allowed = "finite (scale the rewards down, and use a table with one environment only)";
        if value.is_finite() {
            Ok(())
        } else {
            Err(RangeError::new("q_value", *value, allowed).into())
        }
    }
}

fn find_max(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::NEG_INFINITY, f32::max)
}
