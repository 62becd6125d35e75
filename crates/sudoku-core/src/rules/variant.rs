use super::{Regions, Rules, RulesError, Violation, check};
use crate::{Candidates, Cell, DigitSet, Grid, GridError};

/// A variant puzzle: clues and [`Rules`].
///
/// A clue is a given digit, or a restriction of a cell to some candidates. `FromStr` reads every
/// variant format, and `Display` writes the constraint string of Interactive Sudoku Solver (ISS).
///
/// ```
/// use sudoku_core::{Grid, Variant};
///
/// let puzzle: Variant = ".Shape~4x4.~R1C1_1.Cage~7~R1C3~R1C4.Thermo~R2C1~R2C2".parse()?;
/// assert_eq!(puzzle.givens().clue_count(), 1);
/// assert!(puzzle.check_solution(&"1234341221434321".parse::<Grid>()?).is_ok());
///
/// let violation = puzzle.check_solution(&"1234432121433412".parse::<Grid>()?).unwrap_err();
/// assert_eq!(violation.to_string(), "constraint 1 (thermometer) is violated at r2c1, r2c2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    rules: Rules,
    masks: Box<[u16]>,
    /// The cells whose mask has one bit.
    givens: Grid,
    metadata: Option<Box<Metadata>>,
}

/// What a file says about a puzzle besides its clues and constraints.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// The title.
    pub title: Option<String>,
    /// The setter.
    pub author: Option<String>,
    /// The rules in prose.
    pub ruleset: Option<String>,
    /// Whether the file has lines, shapes or text that are drawn but belong to no constraint.
    pub has_cosmetics: bool,
    /// The solution stored in the file. In a [`Variant`], it satisfies the clues and the rules.
    pub solution: Option<Grid>,
}

impl Metadata {
    /// Whether the file has prose or drawings, which may state rules that the constraints omit.
    /// Tell the user so if the puzzle does not have exactly one solution.
    #[must_use]
    pub const fn may_omit_rules(&self) -> bool {
        self.has_cosmetics || self.ruleset.is_some()
    }
}

static EMPTY_METADATA: Metadata =
    Metadata { title: None, author: None, ruleset: None, has_cosmetics: false, solution: None };

impl Variant {
    /// The puzzle with these rules and no clues.
    #[must_use]
    pub fn new(rules: Rules) -> Self {
        let shape = rules.shape();
        let masks = vec![shape.digits().bits() as u16; shape.cell_count()].into();
        Self { rules, masks, givens: Grid::empty(shape), metadata: None }
    }

    /// The puzzle with these [`candidate_masks`](Self::candidate_masks), one for each cell.
    pub(crate) fn from_masks(rules: Rules, masks: Box<[u16]>) -> Self {
        let mut givens = Grid::empty(rules.shape());
        for (value, &mask) in givens.values_mut().iter_mut().zip(&masks) {
            *value = to_given(mask);
        }
        Self { rules, masks, givens, metadata: None }
    }

    /// Adds the digits of `givens` as clues. The boxes of its shape are ignored.
    ///
    /// # Errors
    /// [`GridError::CellCount`] if the side of `givens` is not that of the rules.
    pub fn with_givens(mut self, givens: &Grid) -> Result<Self, GridError> {
        GridError::check_count(self.rules.shape(), givens.values().len())?;
        givens.clues().try_for_each(|(cell, digit)| self.restrict_cell(cell, digit.into()))?;
        Ok(self)
    }

    /// Restricts each cell to its set in `candidates`. The boxes of its shape are ignored.
    ///
    /// # Errors
    /// [`GridError::CellCount`] if the side of `candidates` is not that of the rules.
    pub fn with_candidates(mut self, candidates: &Candidates) -> Result<Self, GridError> {
        let shape = self.rules.shape();
        GridError::check_count(shape, candidates.sets().len())?;
        shape.cells().try_for_each(|cell| self.restrict_cell(cell, candidates.get(cell)))?;
        Ok(self)
    }

    /// Replaces the metadata. Its `solution` is dropped unless it solves the puzzle.
    #[must_use]
    pub fn with_metadata(mut self, mut metadata: Metadata) -> Self {
        metadata.solution.take_if(|solution| self.check_solution(solution).is_err());
        self.metadata = (metadata != EMPTY_METADATA).then(|| metadata.into());
        self
    }

    /// Removes the candidates of `cell` that are not in `digits`, and drops a stored solution that
    /// has one of them.
    ///
    /// # Errors
    /// If `cell` is outside the grid, or `digits` has a digit greater than the side.
    pub fn restrict_cell(&mut self, cell: Cell, digits: DigitSet) -> Result<(), GridError> {
        let shape = self.rules.shape();
        let excess = (digits - shape.digits()).first().map_or(0, |digit| digit.get());
        let index = GridError::check_entry(shape, cell, excess)?;
        self.masks[index] &= digits.bits() as u16;
        self.givens.values_mut()[index] = to_given(self.masks[index]);
        if let Some(metadata) = &mut self.metadata {
            metadata.solution.take_if(|grid| grid.get(cell).is_none_or(|d| !digits.contains(d)));
        }
        Ok(())
    }

    /// The rules.
    #[inline]
    #[must_use]
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The cells whose clues leave one digit, in a grid of the rules' [`shape`](Rules::shape).
    #[inline]
    #[must_use]
    pub const fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The clues of each cell in reading order: bit `d - 1` is set if they allow the digit `d`.
    /// No rule has been applied to them, and a mask may be 0.
    #[inline]
    #[must_use]
    pub fn candidate_masks(&self) -> &[u16] {
        &self.masks
    }

    /// The [`candidate_masks`](Self::candidate_masks) as sets.
    #[must_use]
    pub fn to_candidates(&self) -> Candidates {
        let mut candidates = Candidates::all(self.rules.shape());
        for (set, &mask) in candidates.sets_mut().iter_mut().zip(&self.masks) {
            *set = DigitSet::from_bits(mask.into());
        }
        candidates
    }

    /// Whether the clues say more than the [`givens`](Self::givens).
    #[must_use]
    pub fn has_candidate_restrictions(&self) -> bool {
        let all = self.rules.shape().digits().bits() as u16;
        self.masks.iter().any(|&mask| mask != all && !mask.is_power_of_two())
    }

    /// Whether the rules are [classic](Rules::is_classic), so that
    /// [`to_candidates`](Self::to_candidates) is the whole puzzle.
    #[inline]
    #[must_use]
    pub fn is_classic(&self) -> bool {
        self.rules.is_classic()
    }

    /// The title, author and other notes.
    #[must_use]
    pub fn metadata(&self) -> &Metadata {
        self.metadata.as_deref().unwrap_or(&EMPTY_METADATA)
    }

    /// Checks that each cell has a candidate, and that the givens alone break no rule. Nothing is
    /// deduced, so a puzzle that passes may still have no solution.
    ///
    /// # Errors
    /// The first violation found, with its cells.
    pub fn validate(&self) -> Result<(), Violation> {
        match self.masks.iter().position(|&mask| mask == 0) {
            Some(index) => Err(Violation::NoCandidates(self.rules.shape().cell(index))),
            None => check::check_values(&self.rules, self.givens.values()),
        }
    }

    /// Checks that `solution` is full, agrees with the clues and satisfies every rule. The boxes
    /// of its shape are ignored.
    ///
    /// # Errors
    /// The first violation found, with its cells.
    pub fn check_solution(&self, solution: &Grid) -> Result<(), Violation> {
        let shape = self.rules.shape();
        if solution.shape().side() != shape.side() {
            return Err(Violation::Side { expected: shape.side(), found: solution.shape().side() });
        }
        for (index, (&value, &mask)) in solution.values().iter().zip(&self.masks).enumerate() {
            if u32::from(mask) << 1 >> value & 1 == 0 {
                let violation = if value == 0 { Violation::Blank } else { Violation::Clue };
                return Err(violation(shape.cell(index)));
            }
        }
        check::check_values(&self.rules, solution.values())
    }
}

fn to_given(mask: u16) -> u8 {
    if mask.is_power_of_two() { mask.trailing_zeros() as u8 + 1 } else { 0 }
}

/// A classic puzzle as a variant. It fails if the side exceeds [`Rules::MAX_SIDE`].
impl TryFrom<&Candidates> for Variant {
    type Error = RulesError;

    fn try_from(candidates: &Candidates) -> Result<Self, RulesError> {
        let shape = candidates.shape();
        let rules = Rules::builder(shape.side()).regions(Regions::Boxes(shape)).build()?;
        Ok(Self::from_masks(rules, candidates.sets().iter().map(|set| set.bits() as u16).collect()))
    }
}

/// A classic puzzle as a variant. It fails if the side exceeds [`Rules::MAX_SIDE`].
impl TryFrom<&Grid> for Variant {
    type Error = RulesError;

    fn try_from(givens: &Grid) -> Result<Self, RulesError> {
        let shape = givens.shape();
        let rules = Rules::builder(shape.side()).regions(Regions::Boxes(shape)).build()?;
        let all = shape.digits().bits() as u16;
        let to_mask = |&value: &u8| if value == 0 { all } else { 1 << (value - 1) };
        Ok(Self::from_masks(rules, givens.values().iter().map(to_mask).collect()))
    }
}
