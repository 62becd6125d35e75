//! The game ids of Simon Tatham's Solo: `PARAMS:GRID[,BLOCKS][,CAGES,SUMS]`.

use super::error::{ParseVariantError, Result};
use super::normalize::simplify_regions;
use crate::{Cell, Constraint, Regions, Rules, Shape, Variant};

struct Parameters {
    side: usize,
    /// The height of a box, or `None` for a jigsaw.
    box_rows: Option<usize>,
    has_diagonals: bool,
    is_killer: bool,
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse::<u16>().ok()?.into(), rest))
}

fn parse_parameters(text: &str) -> Option<Parameters> {
    let (first, rest) = split_number(text)?;
    let second = rest.strip_prefix('x').and_then(split_number);
    let (is_jigsaw, mut flags) = (text.contains('j'), second.map_or(rest, |(_, flags)| flags));
    let side = first * second.map_or(if is_jigsaw { 1 } else { first }, |(second, _)| second);
    let (has_diagonals, is_killer) = (flags.contains('x'), flags.contains('k'));
    // Symmetry and difficulty only steer generation.
    const FLAGS: &str = "j x k a r2 r4 m2 md2 m4 md4 m8 dt db di da de du";
    while !flags.is_empty() {
        flags = FLAGS.split(' ').find_map(|flag| flags.strip_prefix(flag))?;
    }
    Some(Parameters { side, box_rows: (!is_jigsaw).then_some(first), has_diagonals, is_killer })
}

/// Whether `line` is the id of a jigsaw, killer or diagonal puzzle.
pub(super) fn is_variant_id(line: &str) -> bool {
    let length = line.bytes().take(32).position(|byte| byte == b':' || byte == b'#');
    length.and_then(|length| parse_parameters(&line[..length])).is_some_and(|parameters| {
        parameters.box_rows.is_none() || parameters.has_diagonals || parameters.is_killer
    })
}

pub(super) fn parse(text: &str) -> Result<Variant> {
    let syntax = |expected, found: &str| ParseVariantError::syntax("Solo id", expected, found);
    let (header, description) = text.split_at(text.find([':', '#']).unwrap_or(text.len()));
    let Parameters { side, box_rows, has_diagonals, is_killer } =
        parse_parameters(header).ok_or_else(|| syntax("parameters such as 3x3k or 9jx", header))?;
    if description.starts_with('#') {
        return Err(ParseVariantError::unsupported("Solo random seed; use the id with a `:`"));
    } else if !(Rules::MIN_SIDE..=Rules::MAX_SIDE).contains(&side) {
        return Err(ParseVariantError::unsupported(format!("Solo grid of side {side}")));
    }
    let mut parts = description.get(1..).unwrap_or_default().split(',');
    let mut next_part = || parts.next().unwrap_or_default();

    let to_mask = |value| match usize::from(value) {
        0 => Ok(u16::MAX >> (16 - side)),
        value if value <= side => Ok(1 << (value - 1)),
        value => Err(syntax("a digit of the grid", &value.to_string())),
    };
    let masks = decode_grid(next_part(), side)?.into_iter().map(to_mask).collect::<Result<_>>()?;
    let regions = match box_rows {
        Some(rows) => Shape::new(rows, side / rows).map_or(Regions::None, Regions::Boxes),
        None => simplify_regions(side, Regions::Jigsaw(decode_blocks(next_part(), side)?), &[]),
    };
    let mut constraints = Vec::new();
    if has_diagonals {
        constraints.extend([Constraint::Diagonal, Constraint::AntiDiagonal]);
    }
    if is_killer {
        let (cages, sums) = (decode_blocks(next_part(), side)?, decode_grid(next_part(), side)?);
        for cells in cages {
            let values = cells.iter().map(|cell| sums[cell.row() * side + cell.column()]);
            let mut clues = values.filter(|&sum| sum != 0);
            let (sum, None) = (clues.next(), clues.next()) else {
                return Err(syntax("one sum in each cage", &format!("several at {}", cells[0])));
            };
            constraints.push(Constraint::Cage { cells, sum });
        }
    }
    if let Some(extra) = parts.next() {
        return Err(syntax("the end of the id", extra));
    }
    let rules = Rules::builder(side).regions(regions).constraints(constraints).build()?;
    Ok(Variant::from_masks(rules, masks))
}

/// Reads decimal values, with `a` to `z` for 1 to 26 blanks and `_` between two values.
pub(crate) fn decode_grid(text: &str, side: usize) -> Result<Vec<u16>> {
    let (mut values, mut rest) = (Vec::new(), text);
    while let Some(symbol) = rest.bytes().next().filter(|_| values.len() <= side * side) {
        match (symbol, split_number(rest)) {
            (_, Some((value, tail))) => {
                values.push(value as u16);
                rest = tail;
                continue;
            }
            (b'a'..=b'z', _) => values.resize(values.len() + usize::from(symbol - b'a') + 1, 0),
            (b'_', _) => {}
            _ => return Err(ParseVariantError::syntax("Solo grid", "a number, a-z or _", rest)),
        }
        rest = &rest[1..];
    }
    if values.len() != side * side {
        return Err(ParseVariantError::syntax(
            "Solo grid",
            "one value or blank for each cell",
            text,
        ));
    }
    Ok(values)
}

/// Reads runs of open edges, and returns the connected components in reading order.
///
/// The edges between left and right neighbours come row by row, then those between upper and lower
/// neighbours column by column, then one closing wall.
fn decode_blocks(text: &str, side: usize) -> Result<Vec<Vec<Cell>>> {
    let error = |expected| ParseVariantError::syntax("Solo blocks", expected, text);
    let (edge_count, mut edge) = (2 * side * (side - 1), 0);
    let mut labels: Vec<_> = (0..(side * side) as u32).collect();
    for symbol in text.bytes() {
        let (open_count, wall_count) = match symbol {
            b'_' => (0, 1),
            b'a'..=b'y' => (usize::from(symbol - b'a') + 1, 1),
            b'z' => (25, 0),
            _ => return Err(error("only a-z and _")),
        };
        for open in (edge..edge_count).take(open_count) {
            let (line, step) = (open / (side - 1), open % (side - 1));
            let (index, stride) = if line < side {
                (line * side + step, 1)
            } else {
                (step * side + line - side, side)
            };
            let (kept, merged) = (labels[index], labels[index + stride]);
            labels.iter_mut().filter(|label| **label == merged).for_each(|label| *label = kept);
        }
        edge += open_count + wall_count;
    }
    match Regions::from_labels(side, labels.into_iter().map(Some)) {
        Regions::Jigsaw(blocks) if edge == edge_count + 1 => Ok(blocks),
        _ => Err(error("runs that cover each edge once")),
    }
}
