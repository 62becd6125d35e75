use sudoku_core::{Cell, DigitSet, Unit};

use super::{Candidate, Refutation, Technique};

/// One deduction: the pattern that justifies it, and what it places or eliminates.
///
/// It prints as one English sentence. A single takes no allocation, and no text is made until it
/// is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: Technique,
    pub(super) body: Body,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Body {
    Single(Candidate, Option<Unit>),
    Pattern(Box<Pattern>),
}

/// Everything about a step that is not a single.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) reason: Reason,
    pub(super) units: Vec<Unit>,
    pub(super) groups: Vec<Vec<Candidate>>,
    pub(super) placements: Vec<Candidate>,
    pub(super) eliminations: Vec<Candidate>,
}

/// Which argument a pattern makes, and so what its units and groups mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// Units: where the digit is confined, and what confines it. Group: its places.
    Locked,
    /// Unit and group: the subset's.
    NakedSubset,
    HiddenSubset,
    /// Units: `base` base lines, then the cover lines. Groups: the body, then any fins.
    Fish {
        base: usize,
    },
    /// Units: the two lines. Groups: the nodes of a chain.
    TurbotFish,
    /// Groups: the pivot, then each pincer.
    Wing,
    /// Unit: the one with two places. Groups: the nodes of a chain.
    WWing,
    /// Groups: the colours. The first is false if two of its cells `clash`.
    Colouring {
        clash: Option<[Cell; 2]>,
    },
    /// Groups: the deadly pair in the four corners, then the candidates that the rectangle's type
    /// uses.
    Rectangle(RectangleType),
    /// Group: the one cell with three candidates.
    BugPlusOne,
    /// Groups: the nodes, with a strong link after the first.
    Chain {
        closed: bool,
    },
    /// Groups: the two sets.
    AlmostLocked {
        restricted: DigitSet,
    },
    /// Groups: the assumption, what it forces, and the first cases.
    Refutation(Refutation),
    Custom {
        name: String,
        sentence: String,
    },
}

/// How a unique rectangle avoids holding only its two digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RectangleType {
    /// Type 1: only one corner has other candidates.
    Corner,
    /// Types 2 and 5: the corners have only one other digit.
    Digit,
    /// Type 3: the other digits of two corners complete a naked subset.
    Subset,
    /// Type 4: a unit confines one of the two digits to the two corners with other candidates.
    Confined,
    /// A row and a column confine one of the two digits to the rectangle.
    Hidden,
}

impl Pattern {
    pub(super) fn new(reason: Reason) -> Self {
        let (placements, eliminations) = (Vec::new(), Vec::new());
        Self { reason, units: Vec::new(), groups: Vec::new(), placements, eliminations }
    }

    pub(super) fn units(mut self, units: impl IntoIterator<Item = Unit>) -> Self {
        self.units.extend(units);
        self
    }

    pub(super) fn group(mut self, group: Vec<Candidate>) -> Self {
        self.groups.push(group);
        self
    }

    pub(super) fn groups(mut self, groups: impl IntoIterator<Item = Vec<Candidate>>) -> Self {
        self.groups.extend(groups);
        self
    }

    pub(super) fn into_placement(mut self, kind: Technique, placed: Candidate) -> Step {
        self.placements.push(placed);
        self.finish(kind)
    }

    pub(super) fn into_eliminations(
        mut self,
        kind: Technique,
        eliminations: Vec<Candidate>,
    ) -> Step {
        self.eliminations = eliminations;
        self.finish(kind)
    }

    fn finish(mut self, technique: Technique) -> Step {
        self.eliminations.sort_unstable();
        self.eliminations.dedup();
        Step { technique, body: Body::Pattern(Box::new(self)) }
    }
}

impl Step {
    #[inline]
    pub(super) fn single(technique: Technique, placed: Candidate, unit: Option<Unit>) -> Self {
        Self { technique, body: Body::Single(placed, unit) }
    }

    /// Starts a step of a [`CustomTechnique`](super::CustomTechnique).
    pub fn custom(name: impl Into<String>, sentence: impl Into<String>) -> StepBuilder {
        StepBuilder(Pattern::new(Reason::Custom { name: name.into(), sentence: sentence.into() }))
    }

    /// The technique that found it.
    #[inline]
    #[must_use]
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The technique's name, which for a custom step is the one that it was given.
    #[must_use]
    pub fn name(&self) -> &str {
        match self.reason() {
            Some(Reason::Custom { name, .. }) => name,
            _ => self.technique.name(),
        }
    }

    /// The cells that it fills.
    #[inline]
    #[must_use]
    pub fn placements(&self) -> &[Candidate] {
        match &self.body {
            Body::Single(placed, _) => std::slice::from_ref(placed),
            Body::Pattern(pattern) => &pattern.placements,
        }
    }

    /// The candidates that it removes, in reading order. Those that a placement rules out are not
    /// listed.
    #[inline]
    #[must_use]
    pub fn eliminations(&self) -> &[Candidate] {
        match &self.body {
            Body::Single(..) => &[],
            Body::Pattern(pattern) => &pattern.eliminations,
        }
    }

    /// The units that the argument is about, the main one first.
    #[inline]
    #[must_use]
    pub fn units(&self) -> &[Unit] {
        match &self.body {
            Body::Single(_, unit) => unit.as_slice(),
            Body::Pattern(pattern) => &pattern.units,
        }
    }

    /// The pattern's candidates, in groups that play different parts: a fish's body and its fins,
    /// a wing's pivot and its pincers, two colours, two almost locked sets, or the nodes of a chain
    /// in order.
    pub fn groups(&self) -> impl Iterator<Item = &[Candidate]> + Clone {
        let (single, groups) = match &self.body {
            Body::Single(..) => (Some(self.placements()), &[][..]),
            Body::Pattern(pattern) => (None, &pattern.groups[..]),
        };
        single.into_iter().chain(groups.iter().map(Vec::as_slice))
    }

    /// The cells of the pattern, in reading order.
    #[must_use]
    pub fn cells(&self) -> Vec<Cell> {
        cells_of(self.groups().flatten())
    }

    /// The digits of the pattern.
    #[must_use]
    pub fn digits(&self) -> DigitSet {
        digits_of(self.groups().flatten())
    }

    /// If the step is a chain, its number of strong links. Its [`groups`](Self::groups) are then
    /// its nodes, joined by strong and weak links in turn.
    #[must_use]
    pub fn strong_links(&self) -> Option<usize> {
        let is_chain =
            matches!(self.reason()?, Reason::Chain { .. } | Reason::TurbotFish | Reason::WWing);
        is_chain.then(|| self.groups().count() / 2)
    }

    /// Whether the step is a chain whose ends are weakly linked, so that it eliminates all round.
    #[must_use]
    pub fn is_loop(&self) -> bool {
        matches!(self.reason(), Some(Reason::Chain { closed: true }))
    }

    /// The proof behind a step of Nishio or of a forcing technique.
    #[must_use]
    pub fn refutation(&self) -> Option<&Refutation> {
        match self.reason()? {
            Reason::Refutation(proof) => Some(proof),
            _ => None,
        }
    }

    /// Those of the [`units`](Self::units) in which a player would find the pattern.
    pub(super) fn search_units(&self) -> &[Unit] {
        match self.reason() {
            Some(Reason::Locked) => &self.units()[..1],
            Some(&Reason::Fish { base }) => &self.units()[..base],
            _ => self.units(),
        }
    }

    pub(super) fn reason(&self) -> Option<&Reason> {
        match &self.body {
            Body::Single(..) => None,
            Body::Pattern(pattern) => Some(&pattern.reason),
        }
    }
}

/// A custom step in the making. See [`CustomTechnique`](super::CustomTechnique).
#[derive(Clone, Debug)]
#[must_use]
pub struct StepBuilder(Pattern);

impl StepBuilder {
    /// Adds a unit that the argument is about.
    pub fn unit(self, unit: Unit) -> Self {
        Self(self.0.units([unit]))
    }

    /// Adds a group of the pattern's candidates. A picture gives each group a colour.
    pub fn group(self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        Self(self.0.group(candidates.into_iter().collect()))
    }

    /// Adds a placement.
    pub fn place(mut self, candidate: Candidate) -> Self {
        self.0.placements.push(candidate);
        self
    }

    /// Adds an elimination.
    pub fn eliminate(mut self, candidate: Candidate) -> Self {
        self.0.eliminations.push(candidate);
        self
    }

    /// The finished step.
    #[must_use]
    pub fn build(self) -> Step {
        self.0.finish(Technique::Custom)
    }
}

/// The cells of some candidates, each once, in reading order.
pub(super) fn cells_of<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> Vec<Cell> {
    // Candidates order by cell first, and their sort is already compiled for the eliminations.
    let mut sorted: Vec<_> = candidates.into_iter().copied().collect();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a.cell == b.cell).map(|same_cell| same_cell[0].cell).collect()
}

pub(super) fn digits_of<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> DigitSet {
    candidates.into_iter().map(|candidate| candidate.digit).collect()
}
