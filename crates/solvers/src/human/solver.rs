use std::fmt;
use std::sync::Arc;

use experiment_kit::{Budget, Stop};
use sudoku_core::{Clash, Grid};

use super::patterns::singles::{self, Single};
use super::search::{Multiplicity, SearchContext};
use super::{Closure, CustomTechnique, Ending, Explanation, Position, Step, Technique};
use crate::{GaveUp, Outcome, Problem, Report, Solver};

/// Solves as a person does: it always takes a step of the first technique in its list that has one.
///
/// The default list is [`Technique::ALL`]. One step of a [`Budget`] is one deduction, or one piece of
/// the search for one: a pass over the grid, the chains from one start, or one trial.
#[derive(Clone)]
pub struct TechniqueSolver {
    entries: Vec<Entry>,
    pub(super) budget: Budget,
}

#[derive(Clone)]
enum Entry {
    BuiltIn(Technique),
    Custom(Arc<dyn CustomTechnique>),
}

impl Default for TechniqueSolver {
    fn default() -> Self {
        Self::new(Technique::ALL)
    }
}

impl TechniqueSolver {
    /// A solver that tries these techniques, in this order.
    #[must_use]
    pub fn new(techniques: &[Technique]) -> Self {
        Self { entries: Vec::new(), budget: Budget::unlimited() }.then_all(techniques)
    }

    /// Adds a technique of your own, to be tried after those so far.
    #[must_use]
    pub fn then(mut self, technique: impl CustomTechnique + 'static) -> Self {
        self.entries.push(Entry::Custom(Arc::new(technique)));
        self
    }

    /// Adds built-in techniques, to be tried after those so far.
    #[must_use]
    pub fn then_all(mut self, techniques: &[Technique]) -> Self {
        self.entries.extend(techniques.iter().copied().map(Entry::BuiltIn));
        self
    }

    /// Limits each call. There is no limit otherwise. [`Solver::solve`] uses the budget that it
    /// is passed instead.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// The easiest step at `position`.
    ///
    /// # Errors
    /// The [`Ending`] that explains why `position` has no step.
    pub fn next_step(&self, position: &Position) -> Result<Step, Ending> {
        Ok(self.find_next_step(position, &mut SearchContext::new(&self.budget))?.1)
    }

    /// The steps from `position` up to and including the first that fills a cell: what a player
    /// who keeps no pencil marks needs in order to move on.
    ///
    /// # Errors
    /// The [`Ending`] that explains why no cell of `position` can be filled.
    pub fn steps_to_placement(&self, position: &Position) -> Result<Vec<Step>, Ending> {
        let (mut position, mut search) = (position.clone(), SearchContext::new(&self.budget));
        let mut steps: Vec<Step> = Vec::new();
        while steps.last().is_none_or(|step| step.placements().is_empty()) {
            let (_, step) = self.find_next_step(&position, &mut search)?;
            position.apply(&step);
            steps.push(step);
        }
        Ok(steps)
    }

    /// Applies steps to `position` until there are none, and keeps no record of them.
    pub fn close(&self, position: &mut Position) -> Closure {
        self.apply_steps(position, &mut SearchContext::new(&self.budget), drop)
    }

    /// Every step from the start of `puzzle`.
    ///
    /// # Errors
    /// [`Clash`] if two clues of `puzzle` conflict.
    pub fn explain(&self, puzzle: &Grid) -> Result<Explanation, Clash> {
        Ok(self.explain_from(Position::new(puzzle)?))
    }

    /// Every step from `start`.
    #[must_use]
    pub fn explain_from(&self, start: Position) -> Explanation {
        let mut end = start.clone();
        let mut steps = Vec::with_capacity(start.empty_cells() + start.shape().side());
        let closure = self
            .apply_steps(&mut end, &mut SearchContext::new(&self.budget), |step| steps.push(step));
        Explanation { start, end, steps, closure }
    }

    fn apply_steps(
        &self,
        position: &mut Position,
        search: &mut SearchContext,
        mut record: impl FnMut(Step),
    ) -> Closure {
        let (mut hardest, mut steps) = (None, 0);
        let ending = loop {
            // Most steps are singles, which are faster to apply directly than through a `Step`.
            if let Some((rank, kind, (placed, unit))) = self.find_leading_single(position) {
                if let Err(stop) = search.meter.spend(1) {
                    break Ending::GaveUp(stop);
                }
                hardest = hardest.max(Some((rank, kind)));
                steps += 1;
                record(Step::single(kind, placed, unit));
                position.assign_candidate(placed, |_, _| ());
                continue;
            }
            match self.find_next_step(position, search) {
                Ok((rank, step)) => {
                    hardest = hardest.max(Some((rank, step.technique())));
                    steps += 1;
                    position.apply(&step);
                    record(step);
                }
                Err(ending) => break ending,
            }
        };
        Closure { ending, hardest: hardest.map(|(_, technique)| technique), steps }
    }

    /// The first single found by the singles at the head of the list, with its technique's index.
    #[inline(always)]
    fn find_leading_single(&self, position: &Position) -> Option<(usize, Technique, Single)> {
        for (rank, entry) in self.entries.iter().enumerate() {
            match *entry {
                Entry::BuiltIn(kind) if kind.is_single() => {
                    if let Some(single) = singles::find_first(position, kind) {
                        return Some((rank, kind, single));
                    }
                }
                _ => break,
            }
        }
        None
    }

    /// The next step, and the index of its technique in the list.
    pub(super) fn find_next_step(
        &self,
        position: &Position,
        search: &mut SearchContext,
    ) -> Result<(usize, Step), Ending> {
        if position.is_solved() {
            return Err(Ending::Solved);
        }
        search.meter.spend(1).map_err(Ending::GaveUp)?;
        // Singles are sound in an inconsistent position, so only the other techniques pay for this
        // check.
        let mut checked = false;
        let mut check = || match std::mem::replace(&mut checked, true) {
            false if position.contradiction().is_some() => Err(Ending::NoSolution),
            _ => Ok(()),
        };
        search.exhausted_techniques = 0;
        for (rank, entry) in self.entries.iter().enumerate() {
            let step = match *entry {
                Entry::BuiltIn(technique) if technique.is_single() => {
                    search.find_first(|search| technique.find(position, search))
                }
                _ => check().map(|()| entry.first_step(position, search))?,
            };
            if let Some(step) = step.map_err(Ending::GaveUp)? {
                return Ok((rank, step));
            }
            if let &Entry::BuiltIn(technique) = entry {
                search.exhausted_techniques |= 1 << technique as u32;
            }
        }
        check()?;
        Err(match search.multiplicity {
            Some(Multiplicity::None) => Ending::NoSolution,
            Some(Multiplicity::Several) => Ending::SeveralSolutions,
            _ => Ending::Stuck,
        })
    }
}

impl Entry {
    fn first_step(
        &self,
        position: &Position,
        search: &mut SearchContext,
    ) -> Result<Option<Step>, Stop> {
        match self {
            &Self::BuiltIn(technique) => {
                let is_not_unique = |multiplicity| {
                    matches!(multiplicity, Multiplicity::None | Multiplicity::Several)
                };
                if technique.is_trial() && is_not_unique(search.check_multiplicity(position)?) {
                    return Ok(None);
                }
                search.find_first(|search| technique.find(position, search))
            }
            Self::Custom(technique) => {
                if technique.needs_uniqueness()
                    && search.check_multiplicity(position)? != Multiplicity::One
                {
                    return Ok(None);
                }
                Ok(technique.first_step(position).filter(|step| {
                    step.placements().iter().chain(step.eliminations()).any(|&c| position.has(c))
                }))
            }
        }
    }
}

impl Solver for TechniqueSolver {
    fn name(&self) -> &str {
        "techniques"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_from(Position::new(puzzle).ok(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        if let Problem::Grid(puzzle) = problem {
            return self.solve(puzzle, budget);
        }
        let marks = match problem.to_candidates() {
            Ok(marks) => marks,
            Err(reason) => return Report::new(Outcome::GaveUp(reason), 0),
        };
        // `with_marks` reads an empty set as unmarked, but in a problem it allows no digit.
        let is_possible = marks.sets().iter().all(|set| !set.is_empty());
        let start = Position::with_marks(&marks.to_grid(), &marks).ok().filter(|_| is_possible);
        self.solve_from(start, budget)
    }
}

impl TechniqueSolver {
    /// `start` is `None` for a puzzle that is already known to have no solution.
    fn solve_from(&self, start: Option<Position>, budget: &Budget) -> Report {
        let Some(mut position) = start else {
            return Report::new(Outcome::Unsolvable, 0);
        };
        let mut search = SearchContext::new(budget);
        // A contradiction proves nothing if an unsound custom step may have caused it.
        let mut is_sound = true;
        let record = |step: Step| is_sound &= step.technique() != Technique::Custom;
        let outcome = match self.apply_steps(&mut position, &mut search, record).ending {
            Ending::Solved => Outcome::Solved(position.grid().clone()),
            Ending::NoSolution if is_sound => Outcome::Unsolvable,
            Ending::GaveUp(stop) => Outcome::GaveUp(stop.into()),
            _ => Outcome::GaveUp(GaveUp::Stuck),
        };
        Report::new(outcome, search.meter.spent())
    }
}

impl fmt::Debug for TechniqueSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let technique = |entry: &Entry| match entry {
            &Entry::BuiltIn(technique) => technique,
            Entry::Custom(_) => Technique::Custom,
        };
        f.debug_struct("TechniqueSolver")
            .field("techniques", &self.entries.iter().map(technique).collect::<Vec<_>>())
            .field("budget", &self.budget)
            .finish()
    }
}
