//! Variant rules as a value, their validation, their geometry and a checker for solutions.

mod automaton;
mod check;
mod constraint;
mod custom;
mod error;
mod geometry;
mod pair_table;
#[cfg(feature = "serde")]
mod serialization;
mod validation;
mod variant;

pub use automaton::{Automaton, Transition};
pub use constraint::{Constraint, Direction, Edge, IndexingKind};
pub use custom::CustomConstraint;
pub use error::{RulesError, RulesErrorKind, Violation};
pub use pair_table::PairTable;
pub use variant::{Metadata, Variant};

pub(crate) use geometry::are_adjacent;
pub(crate) use validation::CellSet;

use crate::{Cell, Shape};

/// The rules of a variant: a side, regions and a list of constraints. No digit repeats in a row,
/// a column or a region.
///
/// A value of this type is always valid, although it may have no solution.
///
/// ```
/// use sudoku_core::{Cell, Constraint, Regions, Rules};
///
/// let cells = vec![Cell::new(0, 0), Cell::new(0, 1)];
/// let rules = Rules::builder(7)
///     .regions(Regions::None)
///     .constraint(Constraint::AntiKing)
///     .constraint(Constraint::Cage { cells, sum: Some(10) })
///     .build()?;
/// assert_eq!(rules.constraints()[1].name(), "killer cage");
///
/// let off_grid = Constraint::Thermometer { cells: vec![Cell::new(6, 6), Cell::new(6, 7)] };
/// assert_eq!(
///     rules.to_builder().constraint(off_grid).build().unwrap_err().to_string(),
///     "constraint 2 (thermometer at r7c7, r7c8): r7c8 is outside a grid of side 7",
/// );
/// # Ok::<(), sudoku_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
    regions: Regions,
    /// The region of each cell in reading order, or `NO_REGION`.
    region_indices: Box<[u8]>,
    constraints: Vec<Constraint>,
}

const NO_REGION: u8 = u8::MAX;

/// The regions in which no digit repeats, besides the rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Regions {
    /// The boxes of this shape.
    Boxes(Shape),
    /// Disjoint regions of `N` cells each. They need not be connected or cover the grid.
    Jigsaw(Vec<Vec<Cell>>),
    /// No regions: a Latin square.
    None,
}

impl Regions {
    /// The jigsaw in which cells with equal `labels` form a region. `labels` are in reading order
    /// for a grid of `side` columns, with `None` for a cell in no region.
    #[must_use]
    pub fn from_labels(side: usize, labels: impl IntoIterator<Item = Option<u32>>) -> Self {
        let (mut seen, mut regions) = (Vec::new(), Vec::<Vec<Cell>>::new());
        let cells = (0..).flat_map(|row| (0..side.max(1)).map(move |c| Cell::new(row, c)));
        for (label, cell) in labels.into_iter().zip(cells) {
            let Some(label) = label else { continue };
            let index = seen.iter().position(|&other| other == label).unwrap_or_else(|| {
                seen.push(label);
                regions.push(Vec::with_capacity(side.min(Rules::MAX_SIDE)));
                seen.len() - 1
            });
            regions[index].push(cell);
        }
        Self::Jigsaw(regions)
    }
}

impl Rules {
    /// The smallest side.
    pub const MIN_SIDE: usize = 4;
    /// The largest side.
    pub const MAX_SIDE: usize = 16;
    /// The limit on the number of constraints, counting those inside groups.
    pub const MAX_CONSTRAINTS: usize = 100_000;
    /// The limit on the cells that one constraint lists, counting repeats.
    pub const MAX_CONSTRAINT_CELLS: usize = 1024;
    /// The limit on how deeply `Or` and `And` nest.
    pub const MAX_GROUP_DEPTH: usize = 32;
    /// The limit on the magnitude of a coefficient of [`Constraint::Sum`].
    pub const MAX_COEFFICIENT: i32 = 10_000;
    /// The limit on the total size of the constraints. A listed cell counts 16, a pair of
    /// [`Constraint::AllPairs`] 16, and an automaton its states and transitions for each symbol
    /// that it reads.
    pub const MAX_SIZE: u64 = 100_000_000;

    /// A builder for a grid of `side` rows and columns. Its regions start as the usual boxes, or
    /// none if `side` is prime.
    pub fn builder(side: usize) -> RulesBuilder {
        let regions = Shape::from_side(side).map_or(Regions::None, Regions::Boxes);
        RulesBuilder { side, regions, constraints: Vec::new() }
    }

    /// A builder that starts with these rules.
    pub fn to_builder(&self) -> RulesBuilder {
        let (regions, constraints) = (self.regions.clone(), self.constraints.clone());
        RulesBuilder { side: self.side(), regions, constraints }
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    #[must_use]
    pub const fn side(&self) -> usize {
        self.shape.side()
    }

    /// The shape of the [`Grid`](crate::Grid)s that hold clues and solutions.
    ///
    /// Its boxes are a rule only if the [`regions`](Self::regions) are boxes. Otherwise it is the
    /// usual shape for the side, or for a prime side a shape whose boxes are the rows.
    #[inline]
    #[must_use]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The regions. Those of a jigsaw, and the cells of each, are sorted in reading order.
    #[inline]
    #[must_use]
    pub const fn regions(&self) -> &Regions {
        &self.regions
    }

    /// The constraints, in the order in which they were added.
    #[inline]
    #[must_use]
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Whether these are the rules of classic Sudoku: boxes and no constraint.
    #[inline]
    #[must_use]
    pub fn is_classic(&self) -> bool {
        self.constraints.is_empty() && matches!(self.regions, Regions::Boxes(_))
    }
}

/// Collects the parts of [`Rules`]. See [`Rules::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    side: usize,
    regions: Regions,
    constraints: Vec<Constraint>,
}

impl RulesBuilder {
    /// Replaces the regions.
    pub fn regions(mut self, regions: Regions) -> Self {
        self.regions = regions;
        self
    }

    /// Adds a constraint.
    pub fn constraint(mut self, constraint: Constraint) -> Self {
        self.constraints.push(constraint);
        self
    }

    /// Adds several constraints.
    pub fn constraints(mut self, constraints: impl IntoIterator<Item = Constraint>) -> Self {
        if self.constraints.is_empty() {
            // Collecting reuses the allocation of a `Vec`.
            self.constraints = constraints.into_iter().collect();
        } else {
            self.constraints.extend(constraints);
        }
        self
    }

    /// Validates the rules. Validation is structural: a sum that no digits reach is valid, and has
    /// no solution.
    ///
    /// # Errors
    /// - `side` is outside `4..=16`, or the regions do not fit it.
    /// - A constraint lists no cell, a cell outside the grid, or a digit outside `1..=side`.
    /// - A constraint breaks a requirement in its [description](Constraint).
    /// - A `difference` or `ratio` is outside `1..=side` (a whisper's may be 0), or the `total` of
    ///   a sum exceeds 10⁹ in magnitude.
    /// - A negative constraint is inside a group, or one of its dots or marks is inside an `Or`.
    /// - A limit such as [`Rules::MAX_GROUP_DEPTH`] is exceeded.
    pub fn build(self) -> Result<Rules, RulesError> {
        let Self { side, mut regions, constraints } = self;
        if !(Rules::MIN_SIDE..=Rules::MAX_SIDE).contains(&side) {
            return Err(RulesError::Side(side));
        }
        let shape = match regions {
            // A shape of a prime side has no boxes besides its rows.
            Regions::Boxes(shape) if shape.side() == side && shape.box_rows() == 1 => {
                regions = Regions::None;
                shape
            }
            Regions::Boxes(shape) if shape.side() == side => shape,
            Regions::Boxes(shape) => return Err(RulesError::BoxShape { shape, side }),
            _ => Shape::from_side(side).unwrap_or(Shape::without_boxes(side)),
        };
        let region_indices = validation::index_regions(shape, &mut regions)?;
        let rules = Rules { shape, regions, region_indices, constraints };
        validation::validate_constraints(&rules)?;
        Ok(rules)
    }
}
