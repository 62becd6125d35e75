//! Normalization of cells, regions and constraints, shared by the readers and writers.

use crate::rules::CellSet;
use crate::{Cell, Constraint, Regions, Shape};

/// Keeps the first occurrence of each cell.
pub(super) fn remove_duplicates(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = CellSet::default();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

/// Replaces a jigsaw, whose regions and cells are in reading order, by the boxes that it equals,
/// or by no regions if it equals the rows. It does not if that changes one of `constraints`.
pub(super) fn simplify_regions(
    side: usize,
    regions: Regions,
    constraints: &[Constraint],
) -> Regions {
    let Regions::Jigsaw(list) = &regions else { return regions };
    let Some(first) = list.first().filter(|cells| list.len() == side && cells.len() == side) else {
        return regions;
    };
    let width = first.iter().take_while(|cell| cell.row() == 0).count().max(1);
    let shape = Shape::new(side / width, width).unwrap_or(Shape::without_boxes(side));
    let boxes = shape.units().skip(2 * shape.side());
    if !boxes.zip(list).all(|(unit, cells)| shape.cells_of(unit).eq(cells.iter().copied())) {
        return regions;
    }
    let depends_on_boxes = |constraint: &Constraint| match constraint {
        Constraint::Windoku | Constraint::DisjointGroups => Shape::from_side(side) != Ok(shape),
        Constraint::RegionSumLine { .. } => shape.box_rows() == 1,
        _ => false,
    };
    match contains_constraint(constraints, &depends_on_boxes) {
        true => regions,
        false if shape.box_rows() == 1 => Regions::None,
        false => Regions::Boxes(shape),
    }
}

/// Whether `predicate` holds for one of `constraints`, or for a member of a group among them.
pub(super) fn contains_constraint(
    constraints: &[Constraint],
    predicate: &dyn Fn(&Constraint) -> bool,
) -> bool {
    constraints.iter().any(|constraint| match constraint {
        Constraint::Or(members) | Constraint::And(members) => {
            contains_constraint(members, predicate)
        }
        _ => predicate(constraint),
    })
}

/// Replaces each `And` by its members, and pairs each constraint with its index in `constraints`.
pub(super) fn flatten_conjunctions(constraints: &[Constraint]) -> Vec<(usize, &Constraint)> {
    let (mut flat, mut stack) = (Vec::new(), Vec::from_iter(constraints.iter().enumerate().rev()));
    while let Some((index, constraint)) = stack.pop() {
        match constraint {
            Constraint::And(members) => stack.extend(members.iter().rev().map(|m| (index, m))),
            _ => flat.push((index, constraint)),
        }
    }
    flat
}
