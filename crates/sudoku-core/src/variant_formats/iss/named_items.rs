//! The text of the constraints that are one named item in ISS.

use std::fmt::{self, Display};

use super::items::find_little_killer_direction;
use crate::rules::are_adjacent;
use crate::variant_formats::normalize::flatten_conjunctions;
use crate::{Cell, Constraint, Edge, IndexingKind, Rules, Shape};

/// Displays each cell as a field.
pub(super) struct CellFields<'a>(pub(super) &'a [Cell]);

impl Display for CellFields<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to_char = |index: usize| char::from_digit(index as u32 + 1, 17).unwrap_or('0');
        self.0.iter().try_for_each(|c| write!(f, "~R{}C{}", to_char(c.row()), to_char(c.column())))
    }
}

pub(super) fn join<T: Display>(separator: &str, items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The header and cells of the single item that ISS has for `constraint`, if it has one.
pub(super) fn find_named_item(
    rules: &Rules,
    constraint: &Constraint,
    is_in_group: bool,
) -> Option<(String, Vec<Cell>)> {
    use Constraint::*;
    let side = rules.side();
    if let Some(header) = find_header_without_cells(rules, constraint, is_in_group) {
        return Some((header, Vec::new()));
    }
    let header = match constraint {
        WhiteDot { cells: [a, b], difference: 1 } if are_adjacent(*a, *b) => "WhiteDot".into(),
        BlackDot { cells: [a, b], ratio: 2 } if are_adjacent(*a, *b) => "BlackDot".into(),
        Xv { cells: [a, b], sum: 10 } if are_adjacent(*a, *b) => "X".into(),
        Xv { cells: [a, b], sum: 5 } if are_adjacent(*a, *b) => "V".into(),
        GreaterThan { cells: [a, b] } if are_adjacent(*a, *b) => "GreaterThan".into(),
        ExtraRegion { .. } => "AllDifferent".into(),
        SameValues { sets } => format!("SameValues~{}", sets.len()),
        Indexing { kind: IndexingKind::Row, .. } => "Indexing~R".into(),
        Indexing { kind: IndexingKind::Column, .. } => "Indexing~C".into(),
        Cage { sum, .. } if *sum != Some(0) => format!("Cage~{}", sum.unwrap_or(0)),
        Arrow { .. } => "Arrow".into(),
        PillArrow { pill, .. } if is_readable_pill(pill) => format!("PillArrow~{}", pill.len()),
        DoubleArrow { .. } => "DoubleArrow".into(),
        RegionSumLine { .. } => "RegionSumLine".into(),
        Zipper { .. } => "Zipper".into(),
        Thermometer { .. } => "Thermo".into(),
        Whisper { difference, .. } => format!("Whisper~{difference}"),
        Renban { .. } => "Renban".into(),
        Palindrome { .. } => "Palindrome".into(),
        Between { .. } => "Between".into(),
        Lockout { difference, .. } => format!("Lockout~{difference}"),
        Entropic { .. } if side == 9 => "Entropic".into(),
        Modular { modulus, .. } => format!("Modular~{modulus}"),
        CountingCircles { .. } => "CountingCircles".into(),
        CountDistinct { .. } => "CountDistinct".into(),
        ContainsAtLeast { digits, .. } => format!("ContainAtLeast~{}", join("_", digits)),
        ContainsExactly { digits, .. } => format!("ContainExact~{}", join("_", digits)),
        _ => return None,
    };
    Some((header, rules.cells_of(constraint)))
}

/// The item for `constraint`, if ISS has one that does not end with a plain list of its cells.
fn find_header_without_cells(
    rules: &Rules,
    constraint: &Constraint,
    in_group: bool,
) -> Option<String> {
    use Constraint::*;
    let side = rules.side();
    let has_usual_shape = Shape::from_side(side) == Ok(rules.shape());
    // A mark that is written as a table does not exempt its cells from a `Strict` item.
    let lacks = |is_unnamed: fn(&Constraint) -> bool| {
        !flatten_conjunctions(rules.constraints()).iter().any(|(_, mark)| is_unnamed(mark))
    };
    let name_line = |edge: &Edge, index: &u8| match edge {
        Edge::Left | Edge::Right => format!("R{}", index + 1),
        Edge::Top | Edge::Bottom => format!("C{}", index + 1),
    };
    let format_clue = |name: &str, edge: &Edge, index: &u8, value: &dyn Display| match edge {
        Edge::Left | Edge::Top => format!("{name}~{}~{value}~", name_line(edge, index)),
        Edge::Right | Edge::Bottom => format!("{name}~{}~~{value}", name_line(edge, index)),
    };
    Some(match constraint {
        Diagonal if !in_group => "Diagonal~-1".into(),
        AntiDiagonal if !in_group => "Diagonal~1".into(),
        Windoku if !in_group && has_usual_shape => "Windoku".into(),
        DisjointGroups if !in_group && has_usual_shape => "DisjointSets".into(),
        AntiKnight if !in_group => "AntiKnight".into(),
        AntiKing if !in_group => "AntiKing".into(),
        NonConsecutive if !in_group => "AntiConsecutive".into(),
        NegativeKropki { differences, ratios }
            if (&differences[..], &ratios[..]) == (&[1], &[2])
                && lacks(|mark| {
                    matches!(
                        mark,
                        WhiteDot { difference: 2.., .. } | BlackDot { ratio: 1 | 3.., .. }
                    )
                }) =>
        {
            "StrictKropki".into()
        }
        NegativeXv { sums }
            if matches!(sums[..], [5, 10] | [10, 5])
                && lacks(|mark| matches!(mark, Xv { sum, .. } if ![5, 10].contains(sum))) =>
        {
            "StrictXV".into()
        }
        Quadruple { top_left, digits } => {
            format!("Quad{}~{}", CellFields(&[*top_left]), join("~", digits))
        }
        EqualSum { segments } => {
            format!("EqualSum{}", join("~-", segments.iter().map(|cells| CellFields(cells))))
        }
        LittleKiller { sum, .. } => {
            let cells = rules.cells_of(constraint);
            let mut ends = [cells[0], cells[cells.len() - 1]].into_iter();
            let start = ends.find(|&end| {
                find_little_killer_direction(end, side).is_some_and(|direction| {
                    let diagonal: Vec<_> = rules.diagonal_cells(end, direction).collect();
                    diagonal == cells || diagonal.iter().rev().eq(&cells)
                })
            })?;
            format!("LittleKiller~{sum}{}", CellFields(&[start]))
        }
        Sandwich { edge, index, sum } => format!("Sandwich~{sum}~{}", name_line(edge, index)),
        XSum { edge, index, sum } => format_clue("XSum", edge, index, sum),
        Skyscraper { edge, index, count } => format_clue("Skyscraper", edge, index, count),
        NumberedRoom { edge, index, digit } => format_clue("NumberedRoom", edge, index, digit),
        _ => return None,
    })
}

/// Whether ISS reads `pill` in this order: each cell is right of or below the one before, or both.
fn is_readable_pill(pill: &[Cell]) -> bool {
    let is_step = |from: usize, to: usize| to == from || to == from + 1;
    let follows = |[a, b]: &[Cell; 2]| is_step(a.row(), b.row()) && is_step(a.column(), b.column());
    pill.len() <= 3 && pill.array_windows().all(follows)
}
