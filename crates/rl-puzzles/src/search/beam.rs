use experiment_kit::Budget;

use super::{DEFAULT_DEPTH, GaveUp, Scorer, Search};
use crate::state_set::StateSet;
use crate::{Environment, Policy, Scores};

/// The width times the number of actions: 4 GB of candidates, were every action legal.
const MAX_CANDIDATES: usize = 1 << 29;
/// The number of visited states at which old levels are evicted.
const MAX_VISITED_STATES: usize = 1 << 22;

/// Follows the `width` most promising paths, a level at a time, until one reaches a goal.
///
/// Paths rank as the policy's [`Scores`] say. Ties go to the better parent, then to the lower
/// action, so a result depends on nothing but the scores. A beam that is never full is a
/// breadth-first search, and finds a shortest solution. The [crate's page](crate) has an example.
///
/// No state enters the beam twice. Once four million have, and four times the width, the search
/// evicts all but its last two levels. Beyond those states it keeps 4 bytes for each state of
/// each level, and 8 for each legal action of the current one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    width: usize,
    max_depth: usize,
    max_visited_states: usize,
    discount: f32,
    taper: (usize, f32),
    tests_every_child: bool,
}

impl Beam {
    /// A search of at most 1,000 actions. The width times the environment's number of actions may
    /// be up to 2²⁹, which is a width of 44 million at 12 actions.
    #[must_use]
    pub const fn new(width: usize) -> Self {
        Self {
            width,
            max_depth: DEFAULT_DEPTH,
            max_visited_states: MAX_VISITED_STATES,
            discount: 1.0,
            taper: (0, 1.0),
            tests_every_child: true,
        }
    }

    /// Gives up after this many actions.
    #[must_use]
    pub const fn max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// Multiplies a path's sum of log-probabilities by `factor` before each action, so that early
    /// scores have less weight.
    #[cfg(all(feature = "cube", feature = "networks"))]
    pub(crate) const fn discount(self, factor: f32) -> Self {
        Self { discount: factor, ..self }
    }

    /// Narrows the beam by `factor` at each of the last `levels` before the depth limit, where a
    /// path that can still succeed is close to the goal and ranks high.
    #[cfg(all(feature = "cube", feature = "networks"))]
    pub(crate) const fn taper(self, levels: usize, factor: f32) -> Self {
        Self { taper: (levels, factor), ..self }
    }

    /// Looks for a goal only among the states that enter the beam, for puzzles in which that test
    /// costs more than a child is worth.
    #[cfg(all(feature = "cube", feature = "networks"))]
    pub(crate) const fn skip_child_goal_tests(self) -> Self {
        Self { tests_every_child: false, ..self }
    }

    /// The width of the level that has `remaining_depth` more after it.
    fn get_level_width(&self, remaining_depth: usize) -> usize {
        let (levels, factor) = self.taper;
        (remaining_depth..levels)
            .fold(self.width, |width, _| (width as f32 * factor) as usize)
            .max(1)
    }

    /// Searches from `start`. A step of the budget is one state scored.
    pub fn solve<E: Environment>(
        &self,
        environment: &E,
        policy: &(impl Policy<E> + ?Sized),
        start: &E::State,
        budget: &Budget,
    ) -> Search {
        let mut scorer = Scorer::new(environment, policy, budget);
        let actions = self.search(&mut scorer, start);
        Search { actions, scored: scorer.scored }
    }

    fn search<E: Environment, P: Policy<E> + ?Sized>(
        &self,
        scorer: &mut Scorer<E, P>,
        start: &E::State,
    ) -> Result<Vec<usize>, GaveUp> {
        let actions = scorer.environment.action_count().max(1);
        let (width, most) = (self.width, MAX_CANDIDATES / actions);
        if !(1..=most).contains(&width) {
            return Err(GaveUp::Width { width, most });
        }
        if scorer.environment.is_goal(start) {
            return Ok(Vec::new());
        }
        let mut paths = Paths::new(start.clone(), actions as u32);
        let mut candidates = Vec::new();
        for remaining_depth in (0..self.max_depth).rev() {
            if let Some(last) = paths.expand(self, scorer, &mut candidates)? {
                return Ok(paths.trace_actions(last));
            }
            let width = self.get_level_width(remaining_depth);
            let is_full = paths.visited.len() >= self.max_visited_states.max(4 * width);
            let evicted_count =
                if is_full { paths.visited.len() - paths.count_recent_states(2) } else { 0 };
            paths.visited.evict_and_reserve(evicted_count, width.min(candidates.len()));
            paths.advance(scorer, &mut candidates, width)?;
            if !self.tests_every_child
                && let Some(index) =
                    paths.get_level().iter().position(|state| scorer.environment.is_goal(state))
            {
                let last = paths.links.pop().expect("the level just made")[index];
                return Ok(paths.trace_actions(last));
            }
        }
        Err(GaveUp::TooDeep(self.max_depth))
    }
}

/// A step from a state of some level: `index in the level * actions + action`.
type Link = u32;

/// A link and its path's score, as one integer that sorts best first.
///
/// ```text
/// 63                       32 31          0
/// [ score, order reversed    | link       ]
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(u64);

impl Candidate {
    #[inline]
    fn new(score: f32, link: Link) -> Self {
        Self(u64::from(Self::reverse(score.to_bits())) << 32 | u64::from(link))
    }

    /// Negative floats already ascend as they get worse, and follow the positive ones, whose
    /// magnitudes have only to be flipped. This is its own inverse.
    #[inline]
    const fn reverse(bits: u32) -> u32 {
        if bits >> 31 == 0 { bits ^ (u32::MAX >> 1) } else { bits }
    }

    #[inline]
    const fn score(self) -> f32 {
        f32::from_bits(Self::reverse((self.0 >> 32) as u32))
    }

    #[inline]
    const fn link(self) -> Link {
        self.0 as Link
    }
}

/// The tree of paths. The current level is the tail of `visited`, best first.
struct Paths<S> {
    visited: StateSet<S>,
    /// The score of each path of the current level.
    totals: Vec<f32>,
    /// For each level after the start, how each of its states was reached.
    links: Vec<Vec<Link>>,
    actions: u32,
}

impl<S: Clone + Eq + std::hash::Hash> Paths<S> {
    fn new(start: S, actions: u32) -> Self {
        let mut visited = StateSet::new();
        visited.insert(start);
        Self { visited, totals: vec![0.0], links: Vec::new(), actions }
    }

    fn get_level_start(&self) -> usize {
        self.visited.len() - self.totals.len()
    }

    fn get_level(&self) -> &[S] {
        &self.visited.as_slice()[self.get_level_start()..]
    }

    fn count_recent_states(&self, levels: usize) -> usize {
        self.links.iter().rev().take(levels).map(Vec::len).sum()
    }

    #[inline]
    fn split_link(&self, link: Link) -> (usize, usize) {
        ((link / self.actions) as usize, (link % self.actions) as usize)
    }

    /// Lists the steps from the current level, unless one reaches a goal: that one is returned,
    /// however it ranks.
    fn expand<E: Environment<State = S>, P: Policy<E> + ?Sized>(
        &self,
        beam: &Beam,
        scorer: &mut Scorer<E, P>,
        candidates: &mut Vec<Candidate>,
    ) -> Result<Option<Link>, GaveUp> {
        let (environment, size) = (scorer.environment, scorer.get_batch_size());
        let is_cumulative = scorer.policy.kind() == Scores::LogProbabilities;
        let mut first_link = 0;
        candidates.clear();
        for (states, totals) in self.get_level().chunks(size).zip(self.totals.chunks(size)) {
            for ((state, &total), row) in
                states.iter().zip(totals).zip(scorer.score_states(states)?)
            {
                // Adding 0 also turns -0 into 0, so that the two tie.
                let base = if is_cumulative { beam.discount * total } else { 0.0 };
                for action in environment.legal_actions(state) {
                    let (score, link) = (base + row[action], first_link + action as Link);
                    if score > f32::NEG_INFINITY {
                        if beam.tests_every_child
                            && environment.is_goal(&environment.apply(state, action))
                        {
                            return Ok(Some(link));
                        }
                        candidates.push(Candidate::new(score, link));
                    }
                }
                first_link += self.actions;
            }
        }
        Ok(None)
    }

    /// Makes the next level from the best candidates that lead to new states.
    fn advance<E: Environment<State = S>, P: Policy<E> + ?Sized>(
        &mut self,
        scorer: &mut Scorer<E, P>,
        mut candidates: &mut [Candidate],
        width: usize,
    ) -> Result<(), GaveUp> {
        let parents = self.get_level_start();
        let mut links = Vec::with_capacity(width.min(candidates.len()));
        let mut children = Vec::new();
        self.totals.clear();
        // How many are duplicates is not known ahead, so a few more than are missing are selected
        // and put in order, and the surplus doubles each time that it is too small.
        let mut surplus = width / 4 + 8;
        while links.len() < width && !candidates.is_empty() {
            let count = (width - links.len() + surplus).min(candidates.len());
            candidates.select_nth_unstable(count - 1);
            let best;
            (best, candidates) = candidates.split_at_mut(count);
            best.sort_unstable();
            for batch in best.chunks(256) {
                scorer.meter.spend(0)?;
                // In a loop of their own, the reads of scattered parents overlap.
                children.extend(batch.iter().map(|candidate| {
                    let (parent, action) = self.split_link(candidate.link());
                    scorer.environment.apply(&self.visited.as_slice()[parents + parent], action)
                }));
                for (candidate, child) in batch.iter().zip(children.drain(..)) {
                    if links.len() < width && self.visited.insert(child).1 {
                        links.push(candidate.link());
                        self.totals.push(candidate.score());
                    }
                }
                if links.len() == width {
                    break;
                }
            }
            surplus = (2 * surplus).min(candidates.len());
        }
        self.links.push(links);
        if self.totals.is_empty() { Err(GaveUp::DeadEnd) } else { Ok(()) }
    }

    /// The actions from the start to the end of `last`, a step from the current level.
    fn trace_actions(&self, last: Link) -> Vec<usize> {
        let (mut index, action) = self.split_link(last);
        let mut actions = vec![action];
        for level in self.links.iter().rev() {
            let action;
            (index, action) = self.split_link(level[index]);
            actions.push(action);
        }
        actions.reverse();
        actions
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Heuristic, SeededRng};

    #[test]
    fn candidates_sort_best_first_and_keep_their_scores() {
        let scores = [f32::INFINITY, 2.5, 1e-40, 0.0, -1e-40, -1.0, f32::MIN];
        let candidates = scores.map(|score| Candidate::new(score, 7));
        assert!(candidates.is_sorted_by(|a, b| a < b));
        assert_eq!(candidates.map(Candidate::score), scores);
    }

    struct Plane;

    impl Environment for Plane {
        type State = [i32; 2];

        fn action_count(&self) -> usize {
            4
        }
        fn start(&self, _: &mut SeededRng) -> [i32; 2] {
            [40, -30]
        }
        fn apply(&self, [x, y]: &[i32; 2], action: usize) -> [i32; 2] {
            [x + [1, -1, 0, 0][action], y + [0, 0, 1, -1][action]]
        }
        fn is_goal(&self, index: &[i32; 2]) -> bool {
            *index == [0, 0]
        }
    }

    #[test]
    fn eviction_preserves_paths() {
        let policy = Heuristic(|[x, y]: &[i32; 2]| (x.abs() + y.abs()) as f32);
        let beam = Beam { max_visited_states: 0, ..Beam::new(5) };
        let actions =
            beam.solve(&Plane, &policy, &[40, -30], &Budget::unlimited()).actions.unwrap();
        assert_eq!((actions.len(), Plane.replay(&[40, -30], &actions)), (70, Ok([0, 0])));
    }
}
