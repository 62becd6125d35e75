use experiment_kit::Budget;

use super::{DEFAULT_DEPTH, GaveUp, Scorer, Search};
use crate::state_set::StateSet;
use crate::{Environment, Policy};

/// Takes the policy's best action until a goal is reached. Ties go to the lowest action.
///
/// By default it passes over an action that returns to a state on its path, where a policy would
/// cycle. The [crate's page](crate) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Greedy {
    max_depth: usize,
    revisit: bool,
}

impl Default for Greedy {
    fn default() -> Self {
        Self::new()
    }
}

impl Greedy {
    /// A search of at most 1,000 actions that visits no state twice.
    #[must_use]
    pub const fn new() -> Self {
        Self { max_depth: DEFAULT_DEPTH, revisit: false }
    }

    /// Gives up after this many actions.
    #[must_use]
    pub const fn max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// With `true`, always takes the best action, even back to an earlier state. That measures
    /// the policy alone, as papers do.
    #[must_use]
    pub const fn revisit(self, revisit: bool) -> Self {
        Self { revisit, ..self }
    }

    /// Searches from `start`. A step of the budget is one state scored.
    pub fn solve<E: Environment>(
        &self,
        environment: &E,
        policy: &(impl Policy<E> + ?Sized),
        start: &E::State,
        budget: &Budget,
    ) -> Search {
        self.solve_batch(environment, policy, std::slice::from_ref(start), budget).swap_remove(0)
    }

    /// Searches from each of `starts`, in lockstep, so that the policy scores whole batches. They
    /// share the one budget; while it lasts, each result is that of [`solve`](Self::solve).
    #[must_use]
    pub fn solve_batch<E: Environment>(
        &self,
        environment: &E,
        policy: &(impl Policy<E> + ?Sized),
        starts: &[E::State],
        budget: &Budget,
    ) -> Vec<Search> {
        let mut scorer = Scorer::new(environment, policy, budget);
        let mut searches = vec![Search { actions: Ok(Vec::new()), scored: 0 }; starts.len()];
        let size = scorer.get_batch_size();
        for (starts, searches) in starts.chunks(size).zip(searches.chunks_mut(size)) {
            self.solve_chunk(&mut scorer, starts, searches);
        }
        searches
    }

    fn solve_chunk<E: Environment, P: Policy<E> + ?Sized>(
        &self,
        scorer: &mut Scorer<E, P>,
        starts: &[E::State],
        searches: &mut [Search],
    ) {
        let environment = scorer.environment;
        let mut visited: Vec<_> = starts.iter().map(|_| StateSet::new()).collect();
        let unsolved = starts.iter().cloned().enumerate().filter(|(_, s)| !environment.is_goal(s));
        let (mut active_indices, mut states): (Vec<usize>, Vec<E::State>) = unsolved.unzip();
        let mut reason = GaveUp::TooDeep(self.max_depth);
        for _ in 0..self.max_depth {
            if active_indices.is_empty() {
                return;
            }
            let rows = match scorer.score_states(&states) {
                Ok(rows) => rows,
                Err(stop) => {
                    reason = stop;
                    break;
                }
            };
            let mut active_count = 0;
            for (index, row) in rows.enumerate() {
                let search_index = active_indices[index];
                let (search, visited) = (&mut searches[search_index], &mut visited[search_index]);
                search.scored += 1;
                if !self.revisit {
                    visited.insert(states[index].clone());
                }
                let Some((action, next)) =
                    find_best_step(environment, &states[index], row, visited)
                else {
                    search.actions = Err(GaveUp::DeadEnd);
                    continue;
                };
                search.actions.iter_mut().for_each(|actions| actions.push(action));
                if !environment.is_goal(&next) {
                    (active_indices[active_count], states[active_count]) = (search_index, next);
                    active_count += 1;
                }
            }
            active_indices.truncate(active_count);
            states.truncate(active_count);
        }
        active_indices
            .iter()
            .for_each(|&search_index| searches[search_index].actions = Err(reason));
    }
}

/// The best action that leads to a state not visited, and that state.
fn find_best_step<E: Environment>(
    environment: &E,
    state: &E::State,
    scores: &[f32],
    visited: &StateSet<E::State>,
) -> Option<(usize, E::State)> {
    let (mut best, mut best_score) = (None, f32::NEG_INFINITY);
    for action in environment.legal_actions(state) {
        if scores[action] > best_score {
            let next = environment.apply(state, action);
            if visited.find(&next).is_none() {
                (best, best_score) = (Some((action, next)), scores[action]);
            }
        }
    }
    best
}
