//! The structural checks of `RulesBuilder::build`.

use std::ops::RangeInclusive;

use super::geometry::find_marked_pair;
use super::{Constraint, IndexingKind, NO_REGION, Regions, Rules, RulesError, RulesErrorKind};
use crate::{Cell, Digit, Shape};

type Checked = Result<(), RulesErrorKind>;

const MAX_CELLS: usize = Rules::MAX_CONSTRAINT_CELLS;
const MAX_TOTAL: i64 = 1_000_000_000;
/// What one listed cell counts towards `Rules::MAX_SIZE`.
const CELL_SIZE: usize = 16;

/// Validates and sorts `regions`, and returns the region of each cell.
pub(super) fn index_regions(shape: Shape, regions: &mut Regions) -> Result<Box<[u8]>, RulesError> {
    let (side, mut indices) = (shape.side(), vec![NO_REGION; shape.cell_count()]);
    match regions {
        Regions::Boxes(_) => {
            for (band, rows) in indices.chunks_mut(side * shape.box_rows()).enumerate() {
                let stacks = (0..shape.box_rows()).cycle();
                for (run, stack) in rows.chunks_mut(shape.box_columns()).zip(stacks) {
                    run.fill((band * shape.box_rows() + stack) as u8);
                }
            }
        }
        Regions::Jigsaw(list) if list.is_empty() => *regions = Regions::None,
        Regions::Jigsaw(list) => {
            let mut seen = CellSet::default();
            for (index, cells) in list.iter_mut().enumerate() {
                check_length("the number of cells", cells.len(), side..=side)
                    .and_then(|()| check_on_grid(cells, side))
                    .and_then(|()| seen.insert_all(cells))
                    .map_err(|kind| RulesError::Region { index, cells: cells.clone(), kind })?;
                cells.sort_unstable();
            }
            list.sort_unstable();
            for (index, cells) in list.iter().enumerate() {
                cells.iter().for_each(|&cell| indices[shape.index(cell)] = index as u8);
            }
        }
        Regions::None => {}
    }
    Ok(indices.into())
}

pub(super) fn validate_constraints(rules: &Rules) -> Result<(), RulesError> {
    use Constraint::{NegativeKropki, NegativeXv};
    let list = rules.constraints();
    let negatives = [
        list.iter().find(|constraint| matches!(constraint, NegativeKropki { .. })),
        list.iter().find(|constraint| matches!(constraint, NegativeXv { .. })),
    ];
    let mut validator = Validator { rules, negatives, constraint_count: 0, size: 0 };
    for (index, constraint) in list.iter().enumerate() {
        validator.check_tree(constraint, 0, false).map_err(|(invalid, kind)| {
            let (name, cells) = (invalid.name().to_owned(), rules.cells_of(invalid));
            RulesError::Constraint { index, name, cells, kind }
        })?;
    }
    Ok(())
}

struct Validator<'a> {
    rules: &'a Rules,
    negatives: [Option<&'a Constraint>; 2],
    constraint_count: usize,
    size: u64,
}

impl<'a> Validator<'a> {
    /// Checks `constraint`, which is inside `depth` groups, and its members.
    fn check_tree(
        &mut self,
        constraint: &'a Constraint,
        depth: usize,
        is_inside_or: bool,
    ) -> Result<(), (&'a Constraint, RulesErrorKind)> {
        self.check_fields(constraint)
            .and_then(|()| self.check_context(constraint, depth, is_inside_or))
            .map_err(|kind| (constraint, kind))?;
        if let Constraint::Or(members) | Constraint::And(members) = constraint {
            let is_inside_or = is_inside_or || matches!(constraint, Constraint::Or(_));
            for member in members {
                self.check_tree(member, depth + 1, is_inside_or)?;
            }
        }
        Ok(())
    }

    fn check_context(&mut self, constraint: &Constraint, depth: usize, in_or: bool) -> Checked {
        self.constraint_count += 1;
        check_length("the constraint count", self.constraint_count, 0..=Rules::MAX_CONSTRAINTS)?;
        check_range("the total size of the rules", self.size as i64, 0..=Rules::MAX_SIZE as i64)?;
        match constraint {
            Constraint::Or(_) | Constraint::And(_) => {
                check_length("the depth of groups", depth + 1, 0..=Rules::MAX_GROUP_DEPTH)
            }
            Constraint::NegativeKropki { .. } | Constraint::NegativeXv { .. } => {
                require(depth == 0, "a position outside all groups")
            }
            _ if in_or => {
                let mut negatives = self.negatives.iter().flatten();
                require(
                    negatives.all(|negative| find_marked_pair(negative, constraint).is_none()),
                    "a position outside `Or`, because the rules have its negative constraint",
                )
            }
            _ => Ok(()),
        }
    }

    fn check_fields(&mut self, constraint: &Constraint) -> Checked {
        use Constraint::*;
        let side = self.rules.side();
        let check_digit = |parameter, value: u8| check_length(parameter, value.into(), 1..=side);
        let check_digits = |parameter, values: &[u8]| {
            values.iter().try_for_each(|&value| check_digit(parameter, value))
        };
        let check_index = |index: u8| check_length("`index`", index.into(), 0..=side - 1);
        if let Some(cells) = constraint.as_cell_list() {
            self.check_cells(cells, find_length_range(constraint, side))?;
        }
        match constraint {
            Windoku | DisjointGroups => {
                self.add_size(side * side * CELL_SIZE);
                require(self.rules.shape().box_rows() > 1, "a side that is not prime")
            }
            Diagonal | AntiDiagonal | AntiKnight | AntiKing | NonConsecutive => {
                self.add_size(8 * side * side * CELL_SIZE);
                Ok(())
            }
            Given { digits, .. } => {
                let excess = (*digits - self.rules.shape().digits()).first();
                check_digit("each of `digits`", excess.map_or(1, Digit::get))
            }
            WhiteDot { cells, difference } => {
                check_distinct(cells).and(check_digit("`difference`", *difference))
            }
            BlackDot { cells, ratio } => check_distinct(cells).and(check_digit("`ratio`", *ratio)),
            Xv { cells, .. } | GreaterThan { cells } => check_distinct(cells),
            NegativeKropki { differences, ratios } => {
                self.add_size((4 + differences.len() + ratios.len()) * side * side * CELL_SIZE);
                check_digits("each of `differences`", differences)?;
                check_digits("each of `ratios`", ratios)
            }
            NegativeXv { sums } => {
                self.add_size((4 + sums.len()) * side * side * CELL_SIZE);
                Ok(())
            }
            Quadruple { top_left, digits } => {
                self.check_cells(&Rules::quadruple_cells(*top_left), 4..=4)?;
                check_length("the length of `digits`", digits.len(), 1..=4)?;
                check_digits("each of `digits`", digits)
            }
            Clone { cells, clone_cells } => {
                self.check_cells(cells, 1..=MAX_CELLS / 2)?;
                self.check_cells(clone_cells, cells.len()..=cells.len())
            }
            SameValues { sets } => {
                check_length("the length of `sets`", sets.len(), 2..=MAX_CELLS)?;
                self.check_lists(sets, 1)?;
                sets.iter().try_for_each(|set| {
                    let length = sets[0].len();
                    check_length("the length of each set", set.len(), length..=length)?;
                    check_distinct(set)
                })
            }
            Indexing { kind, cells } => {
                self.add_size(cells.len() * side * CELL_SIZE);
                let has_boxes = matches!(self.rules.regions(), Regions::Boxes(_));
                require(has_boxes || *kind != IndexingKind::Box, "`regions` that are boxes")?;
                check_distinct(cells)
            }
            Sum { terms, total } => {
                self.add_size(terms.len() * CELL_SIZE);
                check_length("the length of `terms`", terms.len(), 1..=MAX_CELLS)?;
                check_range("`total`", (*total).into(), -MAX_TOTAL..=MAX_TOTAL)?;
                let limit = i64::from(Rules::MAX_COEFFICIENT);
                terms.iter().try_for_each(|&(cell, coefficient)| {
                    check_on_grid(&[cell], side)?;
                    check_range("each coefficient", coefficient.into(), -limit..=limit)
                })
            }
            Arrow { circle, cells } => {
                check_on_grid(&[*circle], side).and(self.check_cells(cells, 1..=MAX_CELLS - 1))
            }
            PillArrow { pill, cells } => {
                check_length("the length of `pill`", pill.len(), 2..=4)?;
                check_on_grid(pill, side)?;
                check_distinct(pill).and(self.check_cells(cells, 1..=MAX_CELLS - pill.len()))
            }
            LittleKiller { start, .. } => check_on_grid(&[*start], side),
            EqualSum { segments } => self.check_lists(segments, 1),
            Whisper { difference, .. } => {
                check_length("`difference`", (*difference).into(), 0..=side)
            }
            Lockout { difference, .. } => check_digit("`difference`", *difference),
            Entropic { .. } => require(side.is_multiple_of(3), "a side that is a multiple of 3"),
            Modular { modulus, .. } => check_digit("`modulus`", *modulus),
            Sandwich { index, .. } | XSum { index, .. } => check_index(*index),
            Skyscraper { index, count, .. } => {
                check_index(*index).and(check_digit("`count`", *count))
            }
            NumberedRoom { index, digit, .. } => {
                check_index(*index).and(check_digit("`digit`", *digit))
            }
            CountDistinct { control, cells } => {
                check_on_grid(&[*control], side)?;
                self.check_cells(cells, 1..=MAX_CELLS)?;
                check_distinct(cells)
            }
            ContainsAtLeast { cells, digits } | ContainsExactly { cells, digits } => {
                check_length("the length of `digits`", digits.len(), 1..=cells.len())?;
                check_distinct(cells).and(check_digits("each of `digits`", digits))
            }
            ExtraRegion { cells }
            | Minimum { cells }
            | Maximum { cells }
            | Cage { cells, .. }
            | Renban { cells }
            | Nabner { cells }
            | CountingCircles { cells } => check_distinct(cells),
            AllPairs { cells, .. } => {
                self.add_size(cells.len() * cells.len() / 2 * CELL_SIZE);
                Ok(())
            }
            Automaton { automaton, segments, .. } => {
                self.check_lists(segments, 0)?;
                let symbol_count: usize = segments.iter().map(|cells| cells.len() + 1).sum();
                let layer_size = automaton.state_count() + automaton.transitions().len();
                self.add_size(layer_size.saturating_mul(symbol_count));
                Ok(())
            }
            Custom(custom) => check_distinct(custom.cells()),
            Odd { .. } | Even { .. } | DoubleArrow { .. } | RegionSumLine { .. } => Ok(()),
            Zipper { .. } | Thermometer { .. } | SlowThermometer { .. } => Ok(()),
            Palindrome { .. } | Between { .. } | Pair { .. } | Or(_) | And(_) => Ok(()),
        }
    }

    fn add_size(&mut self, size: usize) {
        self.size = self.size.saturating_add(size as u64).min(i64::MAX as u64);
    }

    fn check_cells(&mut self, cells: &[Cell], lengths: RangeInclusive<usize>) -> Checked {
        check_length("the number of cells", cells.len(), lengths)?;
        self.add_size(cells.len() * CELL_SIZE);
        check_on_grid(cells, self.rules.side())
    }

    fn check_lists(&mut self, lists: &[Vec<Cell>], min_length: usize) -> Checked {
        check_length("the number of lists of cells", lists.len(), 1..=MAX_CELLS)?;
        check_length("the number of cells", lists.iter().map(Vec::len).sum(), 1..=MAX_CELLS)?;
        lists.iter().try_for_each(|cells| self.check_cells(cells, min_length..=MAX_CELLS))
    }
}

/// The valid lengths of `constraint.as_cell_list()`.
fn find_length_range(constraint: &Constraint, side: usize) -> RangeInclusive<usize> {
    use Constraint::{Between, Cage, DoubleArrow, ExtraRegion, Lockout, Renban};
    match constraint {
        ExtraRegion { .. } | Cage { .. } | Renban { .. } => 1..=side,
        Between { .. } | Lockout { .. } => 2..=MAX_CELLS,
        DoubleArrow { .. } => 3..=MAX_CELLS,
        _ => 1..=MAX_CELLS,
    }
}

fn require(condition: bool, requirement: &'static str) -> Checked {
    if condition { Ok(()) } else { Err(RulesErrorKind::Requires(requirement)) }
}

fn check_range(parameter: &'static str, value: i64, range: RangeInclusive<i64>) -> Checked {
    let (min, max) = range.into_inner();
    let is_valid = min <= value && value <= max;
    if is_valid { Ok(()) } else { Err(RulesErrorKind::OutOfRange { parameter, value, min, max }) }
}

fn check_length(parameter: &'static str, value: usize, range: RangeInclusive<usize>) -> Checked {
    check_range(parameter, value as i64, *range.start() as i64..=*range.end() as i64)
}

fn check_on_grid(cells: &[Cell], side: usize) -> Checked {
    let outside = cells.iter().find(|cell| cell.row().max(cell.column()) >= side);
    outside.map_or(Ok(()), |&cell| Err(RulesErrorKind::OffGrid { cell, side }))
}

fn check_distinct(cells: &[Cell]) -> Checked {
    CellSet::default().insert_all(cells)
}

/// A set of cells of a grid up to 16×16, as a mask of columns for each row.
#[derive(Default)]
pub(crate) struct CellSet([u16; Rules::MAX_SIDE]);

impl CellSet {
    /// Adds `cell`, and returns whether it was new. A cell outside every grid is always new.
    pub(crate) fn insert(&mut self, cell: Cell) -> bool {
        let bit = 1u16.unbounded_shl(cell.column() as u32);
        self.0.get_mut(cell.row()).is_none_or(|row| std::mem::replace(row, *row | bit) & bit == 0)
    }

    fn insert_all(&mut self, cells: &[Cell]) -> Checked {
        let duplicate = cells.iter().find(|&&cell| !self.insert(cell));
        duplicate.map_or(Ok(()), |&cell| Err(RulesErrorKind::DuplicateCell(cell)))
    }
}
