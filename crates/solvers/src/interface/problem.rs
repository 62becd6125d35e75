use std::borrow::Cow;

use sudoku_core::{Candidates, Cell, Digit, Grid, Record, Shape, Variant};

use super::outcome::{Capability, GaveUp};

/// Anything that can be solved. Functions take `impl Into<Problem>`, so pass `&grid`,
/// `&candidates`, `&variant` or `&record` as they are.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Problem<'a> {
    /// Clues.
    Grid(&'a Grid),
    /// Pencil marks: a solution uses only these.
    Candidates(&'a Candidates),
    /// Clues, with one digit ruled out of one cell.
    ///
    /// This is the quick way to ask whether a clue can go. Blank it in a puzzle that has one
    /// solution and exclude its digit: the puzzle stays unique exactly if that is unsolvable.
    Excluding(&'a Grid, Cell, Digit),
    /// Clues with their own rules. If those are the classic ones, every method takes it.
    Variant(&'a Variant),
}

impl<'a> Problem<'a> {
    /// The board's geometry.
    #[inline]
    #[must_use]
    pub fn shape(self) -> Shape {
        match self {
            Self::Grid(grid) | Self::Excluding(grid, ..) => grid.shape(),
            Self::Candidates(candidates) => candidates.shape(),
            Self::Variant(variant) => variant.rules().shape(),
        }
    }

    /// The problem as a grid of clues, for a method that takes nothing else.
    ///
    /// # Errors
    /// [`GaveUp::Unsupported`] if the clues alone would allow something that `self` excludes.
    pub fn to_clues(self) -> Result<Cow<'a, Grid>, GaveUp> {
        if let Self::Grid(grid) = self {
            return Ok(Cow::Borrowed(grid));
        }
        let candidates = self.to_candidates()?;
        let clues = candidates.to_grid();
        let implied = Candidates::from_grid(&clues);
        let mut pairs = implied.sets().iter().zip(candidates.sets());
        if pairs.any(|(&implied, &marked)| !(implied - marked).is_empty()) {
            return Err(GaveUp::Unsupported(Capability::PencilMarks));
        }
        Ok(Cow::Owned(clues))
    }

    /// The problem as the candidates of each cell, for a method that assumes classic rules.
    ///
    /// # Errors
    /// [`GaveUp::Unsupported`] if `self` has other rules.
    pub fn to_candidates(self) -> Result<Cow<'a, Candidates>, GaveUp> {
        Ok(self.to_classic()?.to_candidates())
    }

    /// The one check that keeps other rules from the methods that assume classic ones.
    #[inline(always)]
    pub(crate) fn to_classic(self) -> Result<ClassicProblem<'a>, GaveUp> {
        match self {
            Self::Grid(grid) => Ok(ClassicProblem::Grid(grid)),
            Self::Candidates(candidates) => Ok(ClassicProblem::Candidates(candidates)),
            Self::Excluding(grid, cell, digit) => Ok(ClassicProblem::Excluding(grid, cell, digit)),
            Self::Variant(variant) if variant.is_classic() => Ok(ClassicProblem::Variant(variant)),
            Self::Variant(_) => Err(GaveUp::Unsupported(Capability::VariantRules)),
        }
    }

    /// The puzzle, if its rules are not the classic ones.
    pub(crate) fn as_variant(self) -> Option<&'a Variant> {
        match self {
            Self::Variant(variant) if !variant.is_classic() => Some(variant),
            _ => None,
        }
    }
}

/// A [`Problem`] that is known to have classic rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ClassicProblem<'a> {
    Grid(&'a Grid),
    Candidates(&'a Candidates),
    Excluding(&'a Grid, Cell, Digit),
    Variant(&'a Variant),
}

impl<'a> ClassicProblem<'a> {
    #[inline]
    pub(crate) fn shape(self) -> Shape {
        match self {
            Self::Grid(grid) | Self::Excluding(grid, ..) => grid.shape(),
            Self::Candidates(candidates) => candidates.shape(),
            Self::Variant(variant) => variant.rules().shape(),
        }
    }

    pub(crate) fn to_candidates(self) -> Cow<'a, Candidates> {
        match self {
            Self::Grid(grid) => Cow::Owned(grid.into()),
            Self::Candidates(candidates) => Cow::Borrowed(candidates),
            Self::Variant(variant) => Cow::Owned(variant.to_candidates()),
            Self::Excluding(grid, cell, digit) => {
                let mut candidates = Candidates::from(grid);
                candidates.remove(cell, digit);
                Cow::Owned(candidates)
            }
        }
    }
}

impl<'a> From<&'a Candidates> for ClassicProblem<'a> {
    #[inline]
    fn from(candidates: &'a Candidates) -> Self {
        Self::Candidates(candidates)
    }
}

impl<'a> From<&'a Record> for Problem<'a> {
    /// The record's pencil marks if it has them, and otherwise its clues.
    #[inline]
    fn from(record: &'a Record) -> Self {
        record.candidates().map_or(Self::Grid(record.grid()), Self::Candidates)
    }
}

impl<'a> From<&'a Variant> for Problem<'a> {
    #[inline]
    fn from(variant: &'a Variant) -> Self {
        Self::Variant(variant)
    }
}

impl<'a> From<&'a Grid> for Problem<'a> {
    #[inline]
    fn from(grid: &'a Grid) -> Self {
        Self::Grid(grid)
    }
}

impl<'a> From<&'a Candidates> for Problem<'a> {
    #[inline]
    fn from(candidates: &'a Candidates) -> Self {
        Self::Candidates(candidates)
    }
}
