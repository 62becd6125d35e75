//! Access to JSON values with errors that name their location.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::error::{ParseVariantError, Result};
use crate::{Cell, Constraint, Direction, Edge, Grid, Metadata, Rules, Variant};

/// A value, and the format and top-level key under which it was found.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) value: &'a Value,
    location: &'a str,
    key: &'a str,
}

impl<'a> Node<'a> {
    pub(super) fn new(value: &'a Value, location: &'a str) -> Self {
        Self { value, location, key: "" }
    }

    /// The member `key`, or null if there is none.
    pub(super) fn get(self, key: &'a str) -> Self {
        Self { value: &self.value[key], key, ..self }
    }

    /// Whether the value is null, false, or an empty string or list.
    pub(super) fn is_empty(self) -> bool {
        match self.value {
            Value::Null | Value::Bool(false) => true,
            Value::String(text) => text.trim().is_empty(),
            Value::Array(items) => items.is_empty(),
            _ => false,
        }
    }

    pub(super) fn read_flag(self) -> Result<bool> {
        match self.value {
            Value::Bool(true) => Ok(true),
            _ if self.is_empty() => Ok(false),
            _ => Err(self.error("true or false")),
        }
    }

    pub(super) fn read_items(self) -> Result<impl ExactSizeIterator<Item = Self> + Clone> {
        let items = match self.value {
            Value::Array(items) => &items[..],
            _ if self.is_empty() => &[],
            _ => return Err(self.error("a list")),
        };
        Ok(items.iter().map(move |value| Self { value, ..self }))
    }

    pub(super) fn read_list<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        self.read_items()?.map(read).collect()
    }

    /// Reads a number without a fraction, or a string of one.
    pub(super) fn read_integer<T: TryFrom<i64>>(self) -> Result<T> {
        let number = self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok());
        let number = number.filter(|number| number.fract() == 0.0).map(|number| number as i64);
        number.and_then(|n| n.try_into().ok()).ok_or_else(|| self.error("an integer in range"))
    }

    pub(super) fn read_optional<T: TryFrom<i64>>(self) -> Result<Option<T>> {
        if self.is_empty() { Ok(None) } else { self.read_integer().map(Some) }
    }

    pub(super) fn read_in_range(
        self,
        range: RangeInclusive<usize>,
        expected: &'static str,
    ) -> Result<usize> {
        self.read_integer().ok().filter(|n| range.contains(n)).ok_or_else(|| self.error(expected))
    }

    /// Reads a digit as a candidate mask.
    pub(super) fn read_digit_mask(self, side: usize) -> Result<u16> {
        Ok(1 << (self.read_in_range(1..=side, "a digit of the grid")? - 1))
    }

    /// The text, unless it is blank.
    pub(super) fn to_text(self) -> Option<String> {
        self.value.as_str().filter(|_| !self.is_empty()).map(str::to_owned)
    }

    #[cold]
    pub(super) fn error(self, expected: &'static str) -> ParseVariantError {
        let location = format!("{}, key {:?}", self.location, self.key);
        ParseVariantError::syntax(location, expected, self.value.to_string())
    }
}

pub(super) fn parse_text(text: &str, location: &str) -> Result<Value> {
    serde_json::from_str(text)
        .map_err(|error| ParseVariantError::syntax(location, "valid JSON", error.to_string()))
}

/// A position on the grid or in the frame around it, with rows and columns from 1 inside the grid.
#[derive(Clone, Copy)]
pub(super) struct FramePosition {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl FramePosition {
    /// The row or column that an outside clue at this position applies to.
    pub(super) fn to_edge(self, side: usize) -> Option<(Edge, u8)> {
        let (edge, number) = match (self.row, self.column) {
            (0, column) => (Edge::Top, column),
            (row, 0) => (Edge::Left, row),
            (row, column) if row == side + 1 => (Edge::Bottom, column),
            (row, column) if column == side + 1 => (Edge::Right, row),
            _ => return None,
        };
        (1..=side).contains(&number).then(|| (edge, number as u8 - 1))
    }

    /// The cell one step in `direction`, if it is on the grid.
    pub(super) fn step_into_grid(self, direction: Direction, side: usize) -> Option<Cell> {
        let (down, right) = direction.offset();
        let row = self.row.checked_add_signed(down - 1)?;
        let column = self.column.checked_add_signed(right - 1)?;
        (row < side && column < side).then(|| Cell::new(row, column))
    }
}

/// Checks that a file's `side` is one that [`Rules`] supports.
pub(super) fn check_side(side: usize) -> Result<usize> {
    let is_supported = (Rules::MIN_SIDE..=Rules::MAX_SIDE).contains(&side);
    let unsupported = || ParseVariantError::unsupported(format!("grid of side {side}"));
    is_supported.then_some(side).ok_or_else(unsupported)
}

/// Attaches `metadata` to `variant`, with the stored `solution` if it has a digit for each cell.
pub(super) fn attach_metadata<'a>(
    variant: Variant,
    mut metadata: Metadata,
    solution: impl Iterator<Item = Node<'a>>,
) -> Result<Variant> {
    let values: Vec<u8> = solution.map(|value| value.read_integer().unwrap_or(0)).collect();
    let grid = Grid::from_values(variant.rules().shape(), &values);
    metadata.solution = grid.ok().filter(Grid::is_full);
    if let Some(solution) = &metadata.solution {
        variant.check_solution(solution).map_err(ParseVariantError::StoredSolution)?;
    }
    Ok(variant.with_metadata(metadata))
}

/// Adds an arrow for each of `lines`, whose first cell is in `bulb` and does not count. `bulb` has
/// the most significant digit first.
pub(super) fn add_arrows(
    bulb: &[Cell],
    lines: Vec<Vec<Cell>>,
    side: usize,
    output: &mut Vec<Constraint>,
) -> Result<()> {
    for line in lines.iter().filter(|line| line.len() > 1) {
        let cells = line[1..].to_vec();
        output.push(match *bulb {
            [circle] => Constraint::Arrow { circle, cells },
            // Tools disagree on how a digit above 9 reads in a pill.
            _ if side > 9 || bulb.len() > 4 => {
                let name = format!("pill of {} cells at side {side}", bulb.len());
                return Err(ParseVariantError::unsupported(name));
            }
            _ => Constraint::PillArrow { pill: bulb.to_vec(), cells },
        });
    }
    Ok(())
}
