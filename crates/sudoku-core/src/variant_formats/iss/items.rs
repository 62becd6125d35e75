//! Reads one ISS item into constraints.

use super::encoding::{decode_automaton, decode_pattern, decode_table};
use super::expansion::Expansion;
use super::fields::{Fields, parse_integer};
use super::regex::compile_regex;
use crate::rules::are_adjacent;
use crate::variant_formats::codec::decode_percent;
use crate::variant_formats::error::{ParseVariantError, Result, check_limit};
use crate::variant_formats::normalize::remove_duplicates;
use crate::{Cell, Constraint, Direction, Edge, IndexingKind, Rules};

/// The limit on the bytes of a label, which is copied to each line of its item.
const MAX_NAME_BYTES: usize = 256;

/// Appends the constraints of an item of type `name` to `output`.
pub(super) fn read_item(
    name: &[u8],
    fields: &mut Fields<'_>,
    side: usize,
    expansion: &mut Expansion,
    output: &mut Vec<Constraint>,
) -> Result<()> {
    use Constraint::*;
    let constraint = match name {
        b"Diagonal" => fields.read("1 or -1", |field| match field {
            b"1" => Some(AntiDiagonal),
            b"-1" => Some(Diagonal),
            _ => None,
        })?,
        b"Windoku" => Windoku,
        b"DisjointSets" => DisjointGroups,
        b"AntiKnight" => AntiKnight,
        b"AntiKing" => AntiKing,
        b"AntiConsecutive" => NonConsecutive,
        b"StrictKropki" => NegativeKropki { differences: vec![1], ratios: vec![2] },
        b"StrictXV" => NegativeXv { sums: vec![5, 10] },
        b"AllDifferent" => ExtraRegion { cells: remove_duplicates(fields.read_cells()?) },
        b"Cage" => {
            let sum = fields.read_optional_u16()?.filter(|&sum| sum != 0);
            add_cage(fields.read_cells()?, sum, output);
            return Ok(());
        }
        b"Sum" => read_sum(fields)?,
        b"Arrow" => Arrow { circle: fields.read_cell()?, cells: fields.read_cells()? },
        b"PillArrow" => {
            let length =
                fields.read("2 or 3", |f| parse_integer(f).filter(|n| matches!(n, 2 | 3)))?;
            let mut pill =
                (0..length).map(|_: u8| fields.read_cell()).collect::<Result<Vec<_>>>()?;
            pill.sort_unstable();
            PillArrow { pill, cells: fields.read_cells()? }
        }
        b"DoubleArrow" => DoubleArrow { cells: fields.read_cells()? },
        b"EqualSum" => EqualSum { segments: fields.read_segments() },
        b"RegionSumLine" => RegionSumLine { cells: fields.read_cells()? },
        b"Zipper" => Zipper { cells: fields.read_cells()? },
        b"Thermo" => Thermometer { cells: fields.read_cells()? },
        b"Whisper" => {
            let has_difference = fields.clone().next_cell().is_none();
            let difference = if has_difference { fields.read_u8()? } else { 5 };
            Whisper { difference, cells: fields.read_cells()? }
        }
        b"Renban" => Renban { cells: fields.read_cells()? },
        b"Palindrome" => Palindrome { cells: fields.read_cells()? },
        b"Between" => Between { cells: fields.read_cells()? },
        // In ISS the ends differ even if the difference is 0.
        b"Lockout" => Lockout { difference: fields.read_u8()?.max(1), cells: fields.read_cells()? },
        b"Entropic" => Entropic { cells: fields.read_cells()? },
        b"Modular" => Modular { modulus: fields.read_u8()?, cells: fields.read_cells()? },
        b"WhiteDot" => return read_dots(fields, output, |cells| WhiteDot { cells, difference: 1 }),
        b"BlackDot" => return read_dots(fields, output, |cells| BlackDot { cells, ratio: 2 }),
        b"X" => return read_dots(fields, output, |cells| Xv { cells, sum: 10 }),
        b"V" => return read_dots(fields, output, |cells| Xv { cells, sum: 5 }),
        b"GreaterThan" => return read_dots(fields, output, |cells| GreaterThan { cells }),
        b"Quad" => {
            let (top_left, mut digits) = (fields.read_cell()?, Vec::new());
            while fields.has_field() {
                digits.push(fields.read_u8()?);
            }
            Quadruple { top_left, digits }
        }
        b"ContainAtLeast" => {
            ContainsAtLeast { digits: read_digits(fields)?, cells: fields.read_cells()? }
        }
        b"ContainExact" => {
            ContainsExactly { digits: read_digits(fields)?, cells: fields.read_cells()? }
        }
        b"SameValues" => {
            let (set_count, cells) = (usize::from(fields.read_u16()?), fields.read_cells()?);
            if cells.is_empty() || !cells.len().is_multiple_of(set_count) {
                let expected = "a number of sets that divides the number of cells";
                return Err(fields.error(expected, set_count.to_string().as_bytes()));
            }
            SameValues { sets: cells.chunks(cells.len() / set_count).map(Vec::from).collect() }
        }
        b"Indexing" => {
            let kind = fields.read("R or C", |field| match field {
                b"R" => Some(IndexingKind::Row),
                b"C" => Some(IndexingKind::Column),
                _ => None,
            })?;
            Indexing { kind, cells: remove_duplicates(fields.read_cells()?) }
        }
        b"CountingCircles" => CountingCircles { cells: fields.read_cells()? },
        b"CountDistinct" => {
            let control = fields.read_cell()?;
            CountDistinct { control, cells: remove_duplicates(fields.read_cells()?) }
        }
        b"LittleKiller" | b"Sandwich" | b"XSum" | b"Skyscraper" | b"NumberedRoom" => {
            return read_outside_clues(name, fields, side, output);
        }
        b"Pair" | b"Binary" | b"PairX" | b"BinaryX" => {
            let expected = "a pair table in base64url for a grid of this side";
            let table = fields.read(expected, |key| decode_table(key, side, name[0] == b'B'))?;
            let is_all_pairs = name.ends_with(b"X");
            return read_lines(fields, output, &|name, fields| match fields.read_cell_run() {
                cells if is_all_pairs => AllPairs { name, table, cells },
                cells => Pair { name, table, cells },
            });
        }
        b"NFA" | b"Regex" => {
            let automaton = if name == b"NFA" {
                fields.read("an automaton", |data| decode_automaton(data, side))?
            } else {
                compile_regex(&fields.read("a pattern", decode_pattern)?, side, expansion)?
            };
            expansion.charge(automaton.state_count())?;
            return read_lines(fields, output, &|name, fields| Automaton {
                name,
                automaton: automaton.clone(),
                segments: fields.read_segments(),
            });
        }
        [b'A'..=b'Z', rest @ ..] if rest.iter().all(u8::is_ascii_alphanumeric) => {
            return Err(ParseVariantError::unsupported(name));
        }
        _ => return Err(fields.error("a constraint type", name)),
    };
    output.push(constraint);
    Ok(())
}

/// A cell that is listed twice counts twice in the sum, and need not differ from itself.
fn add_cage(cells: Vec<Cell>, sum: Option<u16>, output: &mut Vec<Constraint>) {
    let mut seen = crate::rules::CellSet::default();
    if cells.iter().all(|&cell| seen.insert(cell)) {
        return output.push(Constraint::Cage { cells, sum });
    }
    let terms = cells.iter().map(|&cell| (cell, 1)).collect();
    output.push(Constraint::Cage { cells: remove_duplicates(cells), sum: None });
    output.extend(sum.map(|sum| Constraint::Sum { terms, total: sum.into() }));
}

/// Reads `TOTAL` or `TOTAL_=_COEFFICIENT_…`, then the cells.
fn read_sum(fields: &mut Fields<'_>) -> Result<Constraint> {
    let (header, cells) = (fields.next().unwrap_or_default(), fields.read_cells()?);
    let parse_header = || {
        let mut parts = header.split(|&byte| byte == b'_');
        let total = parse_integer(parts.next()?)?;
        let terms: Option<_> = match parts.next() {
            None => Some(cells.iter().map(|&cell| (cell, 1)).collect()),
            Some(b"=") => cells.iter().map(|&c| Some((c, parse_integer(parts.next()?)?))).collect(),
            Some(_) => None,
        };
        parts.next().is_none().then_some(Constraint::Sum { terms: terms?, total })
    };
    let expected = "a total, optionally followed by _=_ and one coefficient for each cell";
    parse_header().ok_or_else(|| fields.error(expected, header))
}

fn read_digits(fields: &mut Fields<'_>) -> Result<Vec<u8>> {
    fields.read("digits separated by _", |field| {
        field.split(|&byte| byte == b'_').map(parse_integer).collect()
    })
}

/// Adds a constraint for every adjacent pair among the cells, with the earlier cell first.
fn read_dots(
    fields: &mut Fields<'_>,
    output: &mut Vec<Constraint>,
    make_dot: fn([Cell; 2]) -> Constraint,
) -> Result<()> {
    let (start, first, second) = (output.len(), fields.read_cell()?, fields.read_cell()?);
    if fields.has_field() {
        let cells = remove_duplicates([vec![first, second], fields.read_cells()?].concat());
        check_limit("the cells of an item", cells.len(), Rules::MAX_CONSTRAINT_CELLS)?;
        for (index, &first) in cells.iter().enumerate() {
            let neighbours = cells[index + 1..].iter().filter(|&&cell| are_adjacent(first, cell));
            output.extend(neighbours.map(|&second| make_dot([first, second])));
        }
    } else if are_adjacent(first, second) {
        output.push(make_dot([first, second]));
    }
    if output.len() == start {
        return Err(fields.error("adjacent cells", format!("{first}, {second}").as_bytes()));
    }
    Ok(())
}

fn read_outside_clues(
    name: &[u8],
    fields: &mut Fields<'_>,
    side: usize,
    output: &mut Vec<Constraint>,
) -> Result<()> {
    if fields.shift != (0, 0) {
        return Err(fields.error("a type that is valid in Replicate", name));
    }
    if name == b"LittleKiller" {
        let (sum, start) = (fields.read_u16()?, fields.read_cell()?);
        let direction = find_little_killer_direction(start, side).ok_or_else(|| {
            fields.error("a cell at which a diagonal starts", start.to_string().as_bytes())
        })?;
        output.push(Constraint::LittleKiller { start, direction, sum });
    } else if name == b"Sandwich" {
        let (sum, ([edge, _], index)) = (fields.read_u16()?, read_row_or_column(fields)?);
        output.push(Constraint::Sandwich { edge, index, sum });
    } else {
        let (edges, index) = read_row_or_column(fields)?;
        for edge in edges {
            let Some(sum) = fields.read_optional_u16()? else { continue };
            let value = sum.try_into().unwrap_or(u8::MAX);
            output.push(match name {
                b"XSum" => Constraint::XSum { edge, index, sum },
                b"Skyscraper" => Constraint::Skyscraper { edge, index, count: value },
                _ => Constraint::NumberedRoom { edge, index, digit: value },
            });
        }
    }
    Ok(())
}

/// The direction of the diagonal that ISS names by its first cell. It names each diagonal of two
/// or more cells by exactly one of its ends.
pub(super) fn find_little_killer_direction(start: Cell, side: usize) -> Option<Direction> {
    let (row, column, last) = (start.row(), start.column(), side - 1);
    match (row, column) {
        (_, 0) if row < last => Some(Direction::DownRight),
        (0, _) => Some(Direction::DownLeft),
        _ if column == last && row < last => Some(Direction::UpLeft),
        _ if row == last && (1..last).contains(&column) => Some(Direction::UpRight),
        _ => None,
    }
}

/// Reads `R3` or `C12`, and returns its two edges and its index.
fn read_row_or_column(fields: &mut Fields<'_>) -> Result<([Edge; 2], u8)> {
    fields.read("a row or column such as R1 or C1", |field| {
        let (edges, number) = match field.split_first()? {
            (b'R' | b'r', number) => ([Edge::Left, Edge::Right], number),
            (b'C' | b'c', number) => ([Edge::Top, Edge::Bottom], number),
            _ => return None,
        };
        Some((edges, parse_integer::<u8>(number)?.checked_sub(1)?))
    })
}

/// Reads lines of cells. An empty field ends a line, and a field `_NAME` also labels the next ones.
fn read_lines(
    fields: &mut Fields<'_>,
    output: &mut Vec<Constraint>,
    read_line: &dyn Fn(String, &mut Fields<'_>) -> Constraint,
) -> Result<()> {
    let mut name = String::new();
    while let Some(field) = fields.clone().next() {
        if let [] | [b'_', ..] = field {
            fields.next();
            if let [_, encoded @ ..] = field {
                name = decode_percent(encoded);
                name.truncate(name.floor_char_boundary(MAX_NAME_BYTES));
            }
        } else {
            let start = fields.offset();
            output.push(read_line(name.clone(), fields));
            check_limit("the constraint count", output.len(), Rules::MAX_CONSTRAINTS)?;
            if fields.offset() == start {
                return Err(fields.cell_error());
            }
        }
    }
    Ok(())
}
