//! The constraints on a puzzle's clue count and difficulty.

use std::fmt;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::sync::Arc;

use experiment_kit::Meter;
use solvers::GaveUp;
use solvers::human::{Ending, Position, Technique, TechniqueSolver};
use sudoku_core::{Grid, Shape};
use sudoku_features::{Grade, Rater};

use crate::search_state::Singles;

#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) clues: RangeInclusive<usize>,
    pub(crate) minimal: bool,
    pub(crate) grade: Option<Grade>,
    /// A technique that solving must require.
    pub(crate) required: Option<Technique>,
    /// The hardest technique allowed.
    pub(crate) hardest: Option<Technique>,
    pub(crate) rating_ranges: Vec<RatingRange>,
}

/// The accepted values of one rater.
#[derive(Clone)]
pub(crate) struct RatingRange {
    pub(crate) rater: Arc<dyn Rater>,
    pub(crate) bounds: (Bound<f64>, Bound<f64>),
}

impl RatingRange {
    pub(crate) fn contains(&self, value: f64) -> bool {
        self.bounds.contains(&value)
    }

    pub(crate) fn endpoints(&self) -> (f64, f64) {
        let value_or = |bound, default| match bound {
            Bound::Included(value) | Bound::Excluded(value) => value,
            Bound::Unbounded => default,
        };
        (value_or(self.bounds.0, f64::NEG_INFINITY), value_or(self.bounds.1, f64::INFINITY))
    }
}

impl fmt::Debug for RatingRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.endpoints();
        write!(f, "{} from {low} to {high}", self.rater.name())
    }
}

impl Target {
    /// Any puzzle with one solution.
    pub(crate) const UNCONSTRAINED: Self = Self {
        clues: 0..=usize::MAX,
        minimal: false,
        grade: None,
        required: None,
        hardest: None,
        rating_ranges: Vec::new(),
    };

    /// The kinds of single that both `grade` and `hardest` allow.
    #[inline]
    pub(crate) fn allowed_singles(&self) -> Singles {
        match (self.grade, self.hardest) {
            (_, Some(hardest)) if hardest < Technique::NakedSingle => Singles::None,
            (Some(Grade::Simple), _) => Singles::Naked,
            _ => Singles::NakedAndHidden,
        }
    }

    fn max_grade(&self) -> Option<Grade> {
        self.grade.filter(|&grade| grade < Grade::Expert)
    }

    /// Whether the uniqueness search can be skipped. A puzzle that techniques solve is unique, but
    /// at 9×9 the search rejects a removal faster than they do.
    pub(crate) fn upper_bound_implies_unique(&self, shape: Shape) -> bool {
        shape != Shape::NINE && self.max_grade().is_some()
    }

    /// Whether `grade` or `hardest` limits the techniques.
    pub(crate) fn has_upper_bound(&self) -> bool {
        self.max_grade().is_some() || self.hardest.is_some()
    }

    #[inline]
    pub(crate) fn is_within_upper_bound(
        &self,
        clues: &Grid,
        meter: &Meter,
    ) -> Result<bool, GaveUp> {
        if self.max_grade().is_some_and(|max_grade| Grade::of_unique(clues) > max_grade) {
            return Ok(false);
        }
        // Grading is much faster than the technique solver, and often decides.
        let is_sufficient = |hardest| {
            get_sufficient_technique(Grade::of_unique(clues)).is_some_and(|bound| hardest >= bound)
        };
        match self.hardest {
            Some(hardest) if !is_sufficient(hardest) => {
                Ok(solve_with_techniques(hardest, clues, meter)?.0)
            }
            _ => Ok(true),
        }
    }
}

/// A technique that, with the easier ones, solves every puzzle of `grade`.
pub(crate) fn get_sufficient_technique(grade: Grade) -> Option<Technique> {
    match grade {
        Grade::Simple | Grade::Easy => Some(Technique::NakedSingle),
        Grade::Intermediate => Some(Technique::HiddenPair),
        Grade::Expert => None,
    }
}

/// Whether the techniques up to `hardest` solve `clues`, easiest first, and those that were used.
pub(crate) fn solve_with_techniques(
    hardest: Technique,
    clues: &Grid,
    meter: &Meter,
) -> Result<(bool, Vec<Technique>), GaveUp> {
    let Ok(start) = Position::new(clues) else { return Ok((false, Vec::new())) };
    let solver = TechniqueSolver::new(hardest.and_easier()).budget(meter.nested());
    let explanation = solver.explain_from(start);
    if let Ending::GaveUp(stop) = explanation.ending() {
        return Err(stop.into());
    }
    Ok((explanation.is_solved(), explanation.steps().iter().map(|step| step.technique()).collect()))
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut constraints = vec!["one solution".to_owned()];
        match (*self.clues.start(), *self.clues.end()) {
            (0, usize::MAX) => {}
            (0, max) => constraints.push(format!("at most {max} clues")),
            (min, usize::MAX) => constraints.push(format!("at least {min} clues")),
            (min, max) if min == max => constraints.push(format!("{max} clues")),
            (min, max) => constraints.push(format!("{min} to {max} clues")),
        }
        constraints.extend(self.minimal.then(|| "no redundant clue".to_owned()));
        constraints.extend(self.grade.map(|grade| format!("grade {grade}")));
        constraints.extend(self.required.map(|technique| format!("{technique} required")));
        constraints
            .extend(self.hardest.map(|technique| format!("nothing harder than {technique}")));
        constraints.extend(self.rating_ranges.iter().map(|range| format!("{range:?}")));
        f.write_str(&constraints.join(", "))
    }
}
