use std::fmt;

use crate::{Cell, Clash, Digit, Shape};

/// Why [`RulesBuilder::build`](crate::RulesBuilder::build) failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The side is outside `4..=16`.
    #[error("`side` must be in 4..=16, got {0}")]
    Side(usize),
    /// The boxes belong to a grid of another side.
    #[error("`regions` are the boxes of a grid {shape}, but `side` is {side}")]
    BoxShape {
        /// The shape in `regions`.
        shape: Shape,
        /// The side of the rules.
        side: usize,
    },
    /// A jigsaw region is invalid.
    #[error("region {index} ({}): {kind}", CellList(cells))]
    Region {
        /// The index of the region, from 0.
        index: usize,
        /// Its cells.
        cells: Vec<Cell>,
        /// What is wrong.
        kind: RulesErrorKind,
    },
    /// A constraint is invalid.
    #[error("constraint {index} ({name}{}): {kind}", Location(cells))]
    Constraint {
        /// The index of the constraint, or of the outermost group that holds it, from 0.
        index: usize,
        /// Its [name](crate::Constraint::name).
        name: String,
        /// Its [cells](crate::Rules::cells_of).
        cells: Vec<Cell>,
        /// What is wrong.
        kind: RulesErrorKind,
    },
}

/// What is wrong with a region or a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesErrorKind {
    /// A cell is outside the grid.
    #[error("{cell} is outside a grid of side {side}")]
    OffGrid {
        /// The cell.
        cell: Cell,
        /// The side of the grid.
        side: usize,
    },
    /// A cell occurs twice where cells must be distinct.
    #[error("{0} is listed twice")]
    DuplicateCell(Cell),
    /// A value or a length is outside its range.
    #[error("{parameter} must be in {min}..={max}, got {value}")]
    OutOfRange {
        /// The field or the length, as it appears in the message.
        parameter: &'static str,
        /// Its value.
        value: i64,
        /// The least valid value.
        min: i64,
        /// The greatest valid value.
        max: i64,
    },
    /// The constraint is not defined for this grid or in this group.
    #[error("it requires {0}")]
    Requires(&'static str),
}

/// A rule that a puzzle's givens or a proposed solution break.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// A solution has another side than its puzzle.
    #[error("the solution has side {found}, but the puzzle has side {expected}")]
    Side {
        /// The side of the puzzle.
        expected: usize,
        /// The side of the solution.
        found: usize,
    },
    /// A solution has a blank.
    #[error("the solution is blank at {0}")]
    Blank(Cell),
    /// A solution has a digit that the clues exclude.
    #[error("the solution contradicts the clue at {0}")]
    Clue(Cell),
    /// The clues of a cell exclude every digit.
    #[error("{0} has no candidates")]
    NoCandidates(Cell),
    /// A digit repeats in a row, a column or a box.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// A digit repeats in a jigsaw region.
    #[error("digit {digit} is in both {} and {}, in the same region", cells[0], cells[1])]
    Region {
        /// The [index](crate::Rules::region_of) of the region.
        index: usize,
        /// The repeated digit.
        digit: Digit,
        /// The two cells that hold it.
        cells: [Cell; 2],
    },
    /// A constraint does not hold.
    #[error("constraint {index} ({name}) is violated{}", Location(cells))]
    Constraint {
        /// The index of the constraint, or of the outermost group that holds it, from 0.
        index: usize,
        /// Its [name](crate::Constraint::name).
        name: String,
        /// Its [cells](crate::Rules::cells_of). For a constraint that implies regions or pairs,
        /// such as windoku or anti-knight, two cells that break it.
        cells: Vec<Cell>,
    },
}

/// Displays cells separated by commas, and only the number of those past the limit.
struct CellList<'a>(&'a [Cell]);

impl fmt::Display for CellList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_DISPLAYED_CELLS: usize = 32;
        for (index, cell) in self.0.iter().take(MAX_DISPLAYED_CELLS).enumerate() {
            write!(f, "{}{cell}", if index == 0 { "" } else { ", " })?;
        }
        match self.0.len().saturating_sub(MAX_DISPLAYED_CELLS) {
            0 => Ok(()),
            omitted_count => write!(f, " and {omitted_count} more"),
        }
    }
}

/// Displays ` at ` and the cells, or nothing if there are none.
struct Location<'a>(&'a [Cell]);

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { Ok(()) } else { write!(f, " at {}", CellList(self.0)) }
    }
}
