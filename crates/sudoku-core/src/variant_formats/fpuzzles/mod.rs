//! The JSON of f-puzzles, with the keys that its common user scripts add.

mod read;
mod write;

pub(super) use read::parse;
pub(super) use write::write;

use crate::{Constraint, Direction, Shape};

const DIRECTIONS: [(&str, Direction); 4] = [
    ("UL", Direction::UpLeft),
    ("UR", Direction::UpRight),
    ("DL", Direction::DownLeft),
    ("DR", Direction::DownRight),
];

/// The shape whose boxes are the regions of cells without a `region`: the rows, if `side` is prime.
fn find_default_shape(side: usize) -> Shape {
    Shape::from_side(side).unwrap_or(Shape::without_boxes(side))
}

/// The ratios that `negative: ["ratio"]` forbids: those of the black dots, or 2 if there are none.
fn list_negative_ratios<'a>(constraints: impl Iterator<Item = &'a Constraint>) -> Vec<u8> {
    let ratios = constraints.filter_map(|constraint| match constraint {
        Constraint::BlackDot { ratio, .. } => Some(*ratio),
        _ => None,
    });
    let ratios: std::collections::BTreeSet<_> = ratios.collect();
    if ratios.is_empty() { vec![2] } else { ratios.into_iter().collect() }
}

fn is_dot(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::WhiteDot { .. } | Constraint::BlackDot { .. })
}
