use experiment_kit::{Budget, Meter, Stop};

use super::{Position, Step, Technique};
use crate::{GaveUp, Uniqueness};

/// Why a technique's search ended early.
pub(super) enum Interrupt {
    /// The caller asked for one step, and it has been found.
    Found,
    Budget(Stop),
}

/// What a technique returns, so that `?` leaves its loops.
pub(super) type SearchResult = Result<(), Interrupt>;

/// How many solutions a position has. Sound steps never change that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Multiplicity {
    None,
    One,
    Several,
    /// The complete solver could not tell.
    Unknown,
}

/// Where techniques report their steps and their work, during one call on one puzzle.
pub(super) struct SearchContext {
    pub(super) meter: Meter,
    /// Computed when a technique first needs it.
    pub(super) multiplicity: Option<Multiplicity>,
    /// A bit for each technique that has been tried at this position, and found nothing.
    pub(super) exhausted_techniques: u64,
    /// Every step so far, if the caller asked for all of them.
    all: Option<Vec<Step>>,
    first: Option<Step>,
}

impl SearchContext {
    #[inline]
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            meter: budget.start(),
            multiplicity: None,
            exhausted_techniques: 0,
            all: None,
            first: None,
        }
    }

    /// The first step that `find` reports.
    #[inline]
    pub(super) fn find_first(
        &mut self,
        find: impl FnOnce(&mut Self) -> SearchResult,
    ) -> Result<Option<Step>, Stop> {
        match find(self) {
            Ok(()) => Ok(None),
            Err(Interrupt::Found) => Ok(self.first.take()),
            Err(Interrupt::Budget(stop)) => Err(stop),
        }
    }

    /// Every step that `find` reports.
    pub(super) fn find_all(
        mut self,
        find: impl FnOnce(&mut Self) -> SearchResult,
    ) -> Result<Vec<Step>, Stop> {
        self.all = Some(Vec::new());
        self.find_first(find)?;
        Ok(self.all.unwrap_or_default())
    }

    /// A predicate on the number of open lines, cells or digits: whether a subset or fish of `size`
    /// among them can still eliminate. Its complement is one of the `opposite` techniques (of sizes
    /// 2, 3 and 4) or a single, which makes the same eliminations and may be exhausted already.
    #[inline]
    pub(super) fn create_size_filter(
        &self,
        size: usize,
        opposite: [Technique; 3],
    ) -> impl Fn(usize) -> bool + use<> {
        use Technique::{HiddenSingleInBox, HiddenSingleInLine, NakedSingle};
        let exhausted_techniques =
            |technique: Technique| self.exhausted_techniques >> technique as u32 & 1;
        let mut redundant_sizes = 1;
        if exhausted_techniques(HiddenSingleInBox)
            & exhausted_techniques(HiddenSingleInLine)
            & exhausted_techniques(NakedSingle)
            == 1
        {
            redundant_sizes =
                (2..).zip(opposite).fold(0b11, |redundant_sizes, (rest, technique)| {
                    redundant_sizes | exhausted_techniques(technique) << rest
                });
        }
        move |open| redundant_sizes >> open.saturating_sub(size).min(63) & 1 == 0
    }

    /// Whether to report every step, or only the simplest.
    pub(super) fn collects_all(&self) -> bool {
        self.all.is_some()
    }

    #[inline]
    pub(super) fn report(&mut self, step: Step) -> SearchResult {
        match &mut self.all {
            Some(all) => {
                all.push(step);
                Ok(())
            }
            None => {
                self.first = Some(step);
                Err(Interrupt::Found)
            }
        }
    }

    /// Charges the budget for one piece of a search: one chain's start, say, or one trial.
    #[inline]
    pub(super) fn spend(&mut self) -> SearchResult {
        self.meter.spend(1).map_err(Interrupt::Budget)
    }

    pub(super) fn is_unique(&mut self, position: &Position) -> Result<bool, Interrupt> {
        Ok(self.check_multiplicity(position).map_err(Interrupt::Budget)? == Multiplicity::One)
    }

    pub(super) fn check_multiplicity(&mut self, position: &Position) -> Result<Multiplicity, Stop> {
        if let Some(multiplicity) = self.multiplicity {
            return Ok(multiplicity);
        }
        let multiplicity = match self.uniqueness(&position.to_candidates()) {
            Uniqueness::Unsolvable => Multiplicity::None,
            Uniqueness::Unique(_) => Multiplicity::One,
            Uniqueness::Multiple(_) => Multiplicity::Several,
            Uniqueness::GaveUp(GaveUp::Budget(stop)) => return Err(stop),
            Uniqueness::GaveUp(_) => Multiplicity::Unknown,
        };
        Ok(*self.multiplicity.insert(multiplicity))
    }

    /// Runs the complete solver within what is left of the budget.
    pub(super) fn uniqueness<'p>(&self, problem: impl Into<crate::Problem<'p>>) -> Uniqueness {
        crate::within(&self.meter.remaining_budget()).uniqueness(problem)
    }
}
