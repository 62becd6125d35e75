//! Killer Sudoku in the short form and in SumoCue's, and jigsaw layouts.

use super::error::{ParseVariantError, Result};
use super::normalize::simplify_regions;
use crate::{Cell, Constraint, Regions, Rules, Shape, Variant};

/// The characters that point to a neighbour in the short form, and their row and column offsets.
const POINTERS: [(u8, isize, isize); 8] = [
    (b'<', 0, -1),
    (b'>', 0, 1),
    (b'^', -1, 0),
    (b'v', 1, 0),
    (b'`', -1, -1),
    (b'\'', -1, 1),
    (b',', 1, -1),
    (b'.', 1, 1),
];

fn decode_short_sum(symbol: u8) -> Option<u16> {
    match symbol {
        b'0'..=b'9' => Some(symbol - b'0'),
        b'A'..=b'Z' => Some(symbol - b'A' + 10),
        b'a'..=b'j' => Some(symbol - b'a' + 36),
        _ => None,
    }
    .map(u16::from)
}

/// Whether `line` is a killer in either form. The length of a short form may be a little wrong,
/// so that the parser reports it.
pub(super) fn is_killer(line: &str) -> bool {
    let is_symbol = |byte| decode_short_sum(byte).is_some() || POINTERS.iter().any(|p| p.0 == byte);
    let is_short_form = || {
        (72..=90).contains(&line.len())
            && line.contains(['<', '>', '^'])
            && line.bytes().all(is_symbol)
            && line.bytes().any(|byte| byte != b'v' && byte.is_ascii_alphanumeric())
    };
    line.starts_with("3x3:") && line.split(':').nth(2) == Some("k") || is_short_form()
}

pub(super) fn parse_killer(text: &str) -> Result<Variant> {
    let text: String = text.split_whitespace().collect();
    let constraints = match text.strip_prefix("3x3:") {
        Some(fields) => read_sumocue(fields)?,
        None => read_short_form(text.as_bytes())?,
    };
    Ok(Variant::new(Rules::builder(9).constraints(constraints).build()?))
}

fn read_short_form(text: &[u8]) -> Result<Vec<Constraint>> {
    if text.len() != 81 {
        let length = format!("{} characters", text.len());
        return Err(ParseVariantError::syntax("short killer", "81 characters", length));
    }
    let mut cages = vec![Vec::new(); 81];
    for cell in Shape::NINE.cells() {
        let error = |expected, at: Cell| {
            let symbol = [text[Shape::NINE.index(at)]];
            ParseVariantError::syntax(format!("short killer at {at}"), expected, symbol)
        };
        let (mut head, mut step_count) = (cell, 0);
        while let Some(&(_, down, right)) =
            POINTERS.iter().find(|pointer| pointer.0 == text[Shape::NINE.index(head)])
        {
            let row = head.row().wrapping_add_signed(down);
            let next = Cell::new(row, head.column().wrapping_add_signed(right));
            step_count += 1;
            if !Shape::NINE.contains(next) {
                return Err(error("a pointer to a cell of the grid", head));
            } else if step_count > 81 {
                return Err(error("pointers that lead to a sum, without a cycle", cell));
            }
            head = next;
        }
        let index = Shape::NINE.index(head);
        decode_short_sum(text[index]).ok_or_else(|| error("a sum or a pointer", head))?;
        cages[index].push(cell);
    }
    let sums = text.iter().map(|&symbol| decode_short_sum(symbol).filter(|&sum| sum != 0));
    let cages = cages.into_iter().zip(sums).filter(|(cells, sum)| cells.len() > 1 || sum.is_some());
    Ok(cages.map(|(cells, sum)| Constraint::Cage { cells, sum }).collect())
}

/// Reads `FLAGS:k:` and 81 integers, each 256 times the sum plus the number of the cage.
fn read_sumocue(text: &str) -> Result<Vec<Constraint>> {
    let mut fields = text.trim_end_matches(':').split(':');
    let mut constraints = match (fields.next().unwrap_or_default(), fields.next()) {
        ("", Some("k")) => Vec::new(),
        ("d", Some("k")) => vec![Constraint::Diagonal, Constraint::AntiDiagonal],
        (flags, Some("k")) => {
            return Err(ParseVariantError::unsupported(format!("SumoCue flag {flags}")));
        }
        _ => return Err(ParseVariantError::syntax("SumoCue killer", "3x3::k: or 3x3:d:k:", text)),
    };
    let field_count = fields.clone().count();
    if field_count != 81 {
        let found = format!("{field_count} integers");
        return Err(ParseVariantError::syntax("SumoCue killer", "81 integers", found));
    }
    let mut cages: Vec<(u16, Vec<Cell>)> = Vec::new();
    for (field, cell) in fields.zip(Shape::NINE.cells()) {
        let error = |expected| {
            ParseVariantError::syntax(format!("SumoCue killer at {cell}"), expected, field)
        };
        let code: u16 = field.parse().map_err(|_| error("an integer in 0..=65535"))?;
        match cages.iter_mut().find(|(other, _)| other % 256 == code % 256) {
            _ if code < 256 => {}
            Some((other, cells)) if *other == code => cells.push(cell),
            Some(_) => return Err(error("the same sum as in the other cells of its cage")),
            None => cages.push((code, vec![cell])),
        }
    }
    let to_cage = |(code, cells): (u16, _)| Constraint::Cage { cells, sum: Some(code / 256) };
    constraints.extend(cages.into_iter().map(to_cage));
    Ok(constraints)
}

/// The side, the givens (empty if there are none) and the layout.
fn split_jigsaw(text: &[u8]) -> Option<(usize, &[u8], &[u8])> {
    let has_length = |side: &usize| [side * side, 2 * side * side].contains(&text.len());
    let side = (Rules::MIN_SIDE..=Rules::MAX_SIDE).find(has_length)?;
    let (givens, layout) = text.split_at(text.len() - side * side);
    Some((side, givens, layout))
}

/// Whether `line` is givens followed by a layout. A puzzle followed by its solution is not.
pub(super) fn is_jigsaw_with_givens(line: &str) -> bool {
    split_jigsaw(line.as_bytes()).is_some_and(|(side, givens, layout)| {
        let count = |symbols: &[u8], symbol: u8| symbols.iter().filter(|&&s| s == symbol).count();
        !givens.is_empty()
            && layout
                .iter()
                .all(|&label| label.is_ascii_alphanumeric() && count(layout, label) == side)
            && layout.chunks(side).any(|row| row.iter().any(|&label| count(row, label) > 1))
            && decode_givens(givens, side).is_ok()
    })
}

pub(super) fn parse_jigsaw(text: &str) -> Result<Variant> {
    let text: String = text.split_whitespace().collect();
    let (side, givens, layout) = split_jigsaw(text.as_bytes()).ok_or_else(|| {
        let expected = "N² characters of layout, alone or after N² of givens, for N in 4..=16";
        ParseVariantError::syntax("jigsaw", expected, format!("{} characters", text.len()))
    })?;
    let regions = Regions::from_labels(side, layout.iter().map(|&label| Some(label.into())));
    let rules = Rules::builder(side).regions(simplify_regions(side, regions, &[])).build()?;
    Ok(match givens {
        [] => Variant::new(rules),
        _ => Variant::from_masks(rules, decode_givens(givens, side)?),
    })
}

/// Reads one character for each cell as candidate masks. Above side 9, `A` is 1 as in ISS, unless
/// a digit from 1 to 9 occurs, which makes it 10.
fn decode_givens(symbols: &[u8], side: usize) -> Result<Box<[u16]>> {
    let has_digits = side <= 9 || symbols.iter().any(|symbol| matches!(symbol, b'1'..=b'9'));
    let decode = |(index, &symbol): (usize, &u8)| {
        if b".0-_*".contains(&symbol) {
            return Ok(u16::MAX >> (16 - side));
        }
        let value = char::from(symbol).to_digit(36).map(|v| if has_digits { v } else { v - 9 });
        value.filter(|&value| value as usize <= side).map(|value| 1 << (value - 1)).ok_or_else(
            || {
                let location =
                    format!("jigsaw givens at {}", Cell::new(index / side, index % side));
                ParseVariantError::syntax(location, "a digit of the grid or a blank", [symbol])
            },
        )
    };
    symbols.iter().enumerate().map(decode).collect()
}
