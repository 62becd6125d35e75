use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use experiment_kit::RangeError;
use solvers::human::Technique;
use sudoku_core::{Cell, Shape};
use sudoku_features::{Difficulty, Grade, Level, Rater};

use crate::clue_symmetry::ClueSymmetry;
use crate::specification::Specification;
use crate::target::{RatingRange, Target, get_sufficient_technique};
use crate::unique::UniquePuzzles;

/// A request for puzzles with one solution. Every constraint that is set must hold.
///
/// ```
/// use sudoku_gen::{Budget, ClueSymmetry, Generator, Grade, Seed, UniquePuzzles};
///
/// let puzzles = UniquePuzzles::builder()
///     .symmetry(ClueSymmetry::Rotate180)
///     .grade(Grade::Intermediate)
///     .clues(26..=28)
///     .build()?;
/// let puzzle = puzzles.generate(Seed(1), 0, &Budget::unlimited())?;
/// assert_eq!(Grade::of(&puzzle.clues)?, Grade::Intermediate);
/// assert!((26..=28).contains(&puzzle.clues.clue_count()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    shape: Shape,
    symmetry: ClueSymmetry,
    pattern: Option<Vec<Cell>>,
    clues: (Bound<usize>, Bound<usize>),
    target: Target,
}

/// A request whose constraints are unsatisfiable, detected without a search.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The side is past [`Builder::MAX_SIDE`].
    #[error("{}", RangeError::format_message("side", .0, format_args!("at most {}", Builder::MAX_SIDE)))]
    TooLarge(usize),
    /// No number of clues is both asked for and possible.
    #[error(
        "`clues` and `pattern` must allow a clue count in {fewest}..={most}, which a unique solution requires"
    )]
    Clues {
        /// A number below which no puzzle of this shape has one solution.
        fewest: usize,
        /// The number of cells.
        most: usize,
    },
    /// A rater's range holds no value.
    #[error("the range of `{rater}` must not be empty, got {low}..{high}")]
    EmptyRange {
        /// The rater's name.
        rater: String,
        /// The start of the range.
        low: f64,
        /// Its end.
        high: f64,
    },
    /// A cell of the pattern is off the grid.
    #[error("`pattern` contains {0}, which is outside the grid")]
    OffGrid(Cell),
    /// The pattern lacks the symmetry.
    #[error("`pattern` contains {0} but not {1}, its image under `symmetry`")]
    Asymmetric(Cell, Cell),
    /// The technique that must be needed is not allowed.
    #[error("`needs` ({needs}) must not be harder than `hardest` ({hardest})")]
    NeedsTooHard {
        /// What must be needed.
        needs: Technique,
        /// What is allowed.
        hardest: Technique,
    },
    /// The grade is too easy for the technique that must be needed, or too hard for those allowed.
    #[error("`grade` ({grade}) is incompatible with {technique} as `needs` or `hardest`")]
    GradeAndTechnique {
        /// The grade.
        grade: Grade,
        /// The technique that does not go with it.
        technique: Technique,
    },
    /// [`Technique::Custom`] names no one technique. Pass a [`Rater`] that uses yours to
    /// [`Builder::rated`].
    #[error(
        "`needs` and `hardest` must be built-in techniques, got a custom one; use `rated` instead"
    )]
    CustomTechnique,
}

impl UniquePuzzles {
    /// Starts a request. The default is minimal 9×9 puzzles.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl Default for Builder {
    fn default() -> Self {
        let target = Target::UNCONSTRAINED;
        let clues = (Bound::Unbounded, Bound::Unbounded);
        Self { shape: Shape::NINE, symmetry: ClueSymmetry::None, pattern: None, clues, target }
    }
}

impl Builder {
    /// The largest side.
    pub const MAX_SIDE: usize = 36;

    /// Sets the shape, which is 9×9 by default.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shape = shape;
        self
    }

    /// Requires a symmetry of the clue cells.
    pub fn symmetry(mut self, symmetry: ClueSymmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Requires a number of clues in this range. With no lower end, or no range at all, clues are
    /// removed until the other constraints stop it.
    pub fn clues(mut self, range: impl RangeBounds<usize>) -> Self {
        self.clues = (range.start_bound().cloned(), range.end_bound().cloned());
        self
    }

    /// Requires clues in exactly these cells.
    pub fn pattern(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort();
        cells.dedup();
        self.pattern = Some(cells);
        self
    }

    /// If `true`, removing any one clue admits a second solution, whatever the symmetry.
    ///
    /// If `false`, the default, a puzzle may or may not be minimal. Other than at 9×9 a clue then
    /// stays once proving it redundant takes a long search. Minimal puzzles past 16×16 are out of
    /// reach.
    pub fn minimal(mut self, minimal: bool) -> Self {
        self.target.minimal = minimal;
        self
    }

    /// Requires one of QQWing's grades.
    pub fn grade(mut self, grade: Grade) -> Self {
        self.target.grade = Some(grade);
        self
    }

    /// Requires a range of human difficulty, as [`sudoku_features::rate`] gives it.
    pub fn difficulty(self, range: impl RangeBounds<f64>) -> Self {
        self.rated(Difficulty::default(), range)
    }

    /// Requires a named level of human difficulty.
    pub fn level(self, level: Level) -> Self {
        self.difficulty(level.range())
    }

    /// Requires a range of any rater's values. The search assumes that clues lower the rating.
    /// Each call adds a constraint.
    pub fn rated(mut self, rater: impl Rater + 'static, range: impl RangeBounds<f64>) -> Self {
        let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
        self.target.rating_ranges.push(RatingRange { rater: Arc::new(rater), bounds });
        self
    }

    /// Requires a puzzle that reaches a position where `technique` applies and no easier one does.
    /// It is also the hardest technique, unless [`hardest`](Self::hardest) allows more, which at
    /// 9×9 makes a rare technique slower to reach.
    pub fn needs(mut self, technique: Technique) -> Self {
        self.target.required = Some(technique);
        self
    }

    /// Requires a puzzle that `technique` and the easier ones finish.
    pub fn hardest(mut self, technique: Technique) -> Self {
        self.target.hardest = Some(technique);
        self
    }

    /// Validates the request.
    ///
    /// # Errors
    /// If the side of `shape` exceeds [`MAX_SIDE`](Self::MAX_SIDE), the range of `clues` or of a
    /// rater is empty, or `pattern`, `symmetry`, `grade`, `needs` and `hardest` conflict.
    pub fn build(mut self) -> Result<UniquePuzzles, BuildError> {
        if self.shape.side() > Self::MAX_SIDE {
            return Err(BuildError::TooLarge(self.shape.side()));
        }
        self.check_pattern()?;
        self.target.clues = self.resolve_clue_range()?;
        self.target.hardest = self.target.hardest.or(self.target.required);
        match (self.target.required, self.target.hardest) {
            (Some(Technique::Custom), _) | (_, Some(Technique::Custom)) => {
                return Err(BuildError::CustomTechnique);
            }
            (Some(needs), Some(hardest)) if needs > hardest => {
                return Err(BuildError::NeedsTooHard { needs, hardest });
            }
            _ => {}
        }
        self.check_grade()?;
        for range in &self.target.rating_ranges {
            let (low, high) = range.endpoints();
            if !(low < high || range.contains(low)) {
                return Err(BuildError::EmptyRange {
                    rater: range.rater.name().to_owned(),
                    low,
                    high,
                });
            }
        }
        let orbits = self.symmetry.orbits(self.shape);
        let Self { shape, pattern, target, .. } = self;
        Ok(UniquePuzzles { specification: Specification { shape, orbits, pattern, target } })
    }

    fn check_grade(&self) -> Result<(), BuildError> {
        let Target { grade: Some(grade), required: needs, hardest, .. } = self.target else {
            return Ok(());
        };
        let too_hard =
            needs.filter(|&needs| get_sufficient_technique(grade).is_some_and(|most| needs > most));
        let too_easy = hardest.filter(|hardest| hardest.is_single() && grade > Grade::Easy);
        let conflict = too_hard.or(too_easy);
        conflict.map_or(Ok(()), |technique| Err(BuildError::GradeAndTechnique { grade, technique }))
    }

    fn check_pattern(&self) -> Result<(), BuildError> {
        let pattern = self.pattern.as_deref().unwrap_or_default();
        pattern.iter().try_for_each(|&cell| {
            if !self.shape.contains(cell) {
                return Err(BuildError::OffGrid(cell));
            }
            let mut orbit = self.symmetry.orbit(self.shape, cell).into_iter();
            let missing = orbit.find(|image| pattern.binary_search(image).is_err());
            missing.map_or(Ok(()), |image| Err(BuildError::Asymmetric(cell, image)))
        })
    }

    fn resolve_clue_range(&self) -> Result<std::ops::RangeInclusive<usize>, BuildError> {
        // With two digits missing from the clues, swapping them gives a second solution.
        let fewest = if self.shape == Shape::NINE { 17 } else { self.shape.side() - 1 };
        let most = self.shape.cell_count();
        let is_allowed = |count: &usize| {
            self.clues.contains(count)
                && self.pattern.as_ref().is_none_or(|cells| cells.len() == *count)
        };
        let mut possible = (fewest..=most).filter(is_allowed);
        let low = possible.next().ok_or(BuildError::Clues { fewest, most })?;
        let high = possible.next_back().unwrap_or(low);
        let start = if self.clues.contains(&0) { 0 } else { low };
        Ok(start..=if self.clues.1 == Bound::Unbounded { usize::MAX } else { high })
    }
}
