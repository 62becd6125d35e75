//! Reads the structure of an ISS string: its shape, regions, givens and groups.

use std::borrow::Cow;

use super::encoding::decode_bit_set;
use super::expansion::Expansion;
use super::fields::{Fields, parse_cell, parse_integer};
use super::items::read_item;
use crate::variant_formats::error::{ParseVariantError, Result, check_limit};
use crate::variant_formats::normalize::simplify_regions;
use crate::{Cell, Constraint, DigitSet, Regions, Rules, Variant};

/// The types that this module reads itself.
const STRUCTURE_TYPES: [&str; 10] =
    ["", "Given", "End", "Or", "And", "Replicate", "Shape", "SearchPriority", "NoBoxes", "Jigsaw"];

pub(in crate::variant_formats) fn parse(text: &str) -> Result<Variant> {
    let text = strip_comments_and_whitespace(text);
    parse_items(&text).map_err(|error| match error {
        // An unsupported type can define cells, such as `VX1`, that an earlier item uses.
        ParseVariantError::Syntax { .. } | ParseVariantError::Rules(_) => {
            text.split('.').find_map(find_unsupported_type).unwrap_or(error)
        }
        _ => error,
    })
}

fn find_unsupported_type(item: &str) -> Option<ParseVariantError> {
    let name = item.split('~').next().filter(|name| !STRUCTURE_TYPES.contains(name))?;
    let (mut fields, mut expansion) = (Fields::new(b""), Expansion::default());
    let error = read_item(name.as_bytes(), &mut fields, 9, &mut expansion, &mut Vec::new()).err();
    error.filter(|error| error.unsupported_rule().is_some())
}

fn parse_items(text: &str) -> Result<Variant> {
    if !text.starts_with('.') {
        return Err(ParseVariantError::syntax("ISS string", "\".\" at the start", text));
    }
    let side = read_side(text)?;
    let mut parser = Parser {
        fields: Fields::new(text.as_bytes()),
        side,
        masks: vec![u16::MAX >> (16 - side); side * side].into(),
        has_boxes: true,
        jigsaw: Vec::new(),
        expansion: Expansion::default(),
        constraint_count: 0,
    };
    let mut constraints = Vec::with_capacity((text.len() / 16).min(256));
    parser.read_items(&mut constraints, Scope::TopLevel, 0)?;

    let mut builder = Rules::builder(side);
    if !parser.has_boxes || crate::Shape::from_side(side).is_err() {
        builder =
            builder.regions(simplify_regions(side, Regions::Jigsaw(parser.jigsaw), &constraints));
    } else {
        constraints
            .extend(parser.jigsaw.into_iter().map(|cells| Constraint::ExtraRegion { cells }));
    }
    Ok(Variant::from_masks(builder.constraints(constraints).build()?, parser.masks))
}

fn strip_comments_and_whitespace(text: &str) -> Cow<'_, str> {
    // A fold vectorizes, where a search that can stop early does not.
    if text.bytes().fold(true, |is_clean, byte| is_clean & (b'$'..=b'~').contains(&byte)) {
        return text.into();
    }
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(str::split_whitespace).collect::<String>().into()
}

/// Finds the side in the `Shape` items, which may come after the items that depend on it.
fn read_side(text: &str) -> Result<usize> {
    let mut side = None;
    // `h` is rarer in ISS strings than the other characters of the type.
    for index in memchr::memchr_iter(b'h', text.as_bytes()) {
        let item = &text.as_bytes()[index.saturating_sub(2)..];
        if !item.starts_with(b".Shape~") {
            continue;
        }
        let mut fields = Fields::new(item);
        fields.next_item()?;
        let (rows, columns): (usize, usize) = fields.read("a size such as 6x6", |size| {
            let (rows, columns) = str::from_utf8(size).ok()?.split_once('x')?;
            rows.parse().ok().zip(columns.parse().ok())
        })?;
        let [digits, kind] =
            [(); 2].map(|()| String::from_utf8_lossy(fields.next().unwrap_or_default()));
        let has_usual_digits = digits.is_empty()
            || digits.strip_prefix("1-").unwrap_or(&digits).parse() == Ok(rows.max(columns));
        let unsupported = if !matches!(&*kind, "" | "Sudoku") {
            format!("Shape with the grid type {kind}")
        } else if !has_usual_digits {
            format!("Shape {rows}x{columns} with the digit range {digits}")
        } else if rows != columns || !(Rules::MIN_SIDE..=Rules::MAX_SIDE).contains(&rows) {
            format!("Shape {rows}x{columns}")
        } else if side.replace(rows).is_none_or(|earlier| earlier == rows) {
            continue;
        } else {
            return Err(fields.error("the size of the first Shape", rows.to_string().as_bytes()));
        };
        return Err(ParseVariantError::unsupported(unsupported));
    }
    Ok(side.unwrap_or(9))
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    TopLevel,
    And,
    Or,
}

struct Parser<'a> {
    fields: Fields<'a>,
    side: usize,
    masks: Box<[u16]>,
    has_boxes: bool,
    jigsaw: Vec<Vec<Cell>>,
    expansion: Expansion,
    constraint_count: usize,
}

impl Parser<'_> {
    /// Appends items to `output` until the `End` of the group, or the end of the text.
    fn read_items(
        &mut self,
        output: &mut Vec<Constraint>,
        scope: Scope,
        depth: usize,
    ) -> Result<()> {
        check_limit("the depth of groups", depth, Rules::MAX_GROUP_DEPTH)?;
        while let Some(name) = self.fields.next_item()? {
            let start = output.len();
            match (name, scope) {
                (b"End", Scope::And | Scope::Or) => return Ok(()),
                (b"End", Scope::TopLevel) => {
                    return Err(self.fields.error("an Or, And or Replicate before it", name));
                }
                (b"" | b"Given", _) => self.read_givens(output, scope)?,
                (b"Or", _) => output.push(Constraint::Or(self.read_group(Scope::Or, depth)?)),
                (b"And", _) => output.push(Constraint::And(self.read_group(Scope::And, depth)?)),
                (b"Replicate", _) => self.read_replicate(output, depth)?,
                (b"Shape", Scope::TopLevel) | (b"SearchPriority", _) => {
                    self.fields.by_ref().for_each(drop);
                }
                (b"NoBoxes", Scope::TopLevel) => self.has_boxes = false,
                (b"Jigsaw", Scope::TopLevel) => self.read_jigsaw()?,
                (b"Shape" | b"NoBoxes" | b"Jigsaw", _) => {
                    return Err(self.fields.error("a type that is valid in a group", name));
                }
                _ => read_item(name, &mut self.fields, self.side, &mut self.expansion, output)?,
            }
            self.constraint_count += output.len() - start;
            check_limit("the constraint count", self.constraint_count, Rules::MAX_CONSTRAINTS)?;
            if scope == Scope::Or && output.len() != start + 1 {
                // One item is one alternative, however many constraints it expands to.
                let members = output.split_off(start);
                output.push(Constraint::And(members));
            }
        }
        match scope {
            Scope::TopLevel => Ok(()),
            _ => Err(ParseVariantError::syntax("ISS string", "\".End\" to close a group", "")),
        }
    }

    fn read_group(&mut self, scope: Scope, depth: usize) -> Result<Vec<Constraint>> {
        let mut members = Vec::new();
        self.read_items(&mut members, scope, depth + 1).map(|()| members)
    }

    /// Reads fields such as `R1C1_5` and `R2C2_1_3`. Outside groups they are clues.
    fn read_givens(&mut self, output: &mut Vec<Constraint>, scope: Scope) -> Result<()> {
        while let Some(field) = self.fields.next() {
            let (cell, mask) = self.parse_given(field).ok_or_else(|| {
                self.fields.error("a cell and digits of the grid, such as R1C1_4", field)
            })?;
            if scope == Scope::TopLevel {
                self.masks[cell.row() * self.side + cell.column()] &= mask;
            } else {
                output.push(Constraint::Given { cell, digits: DigitSet::from_bits(mask.into()) });
            }
        }
        Ok(())
    }

    fn parse_given(&self, field: &[u8]) -> Option<(Cell, u16)> {
        let (cell, digits) = field.split_at_checked(4)?;
        let (cell, mut mask) = (self.fields.shift_cell(parse_cell(cell)?), 0);
        if !digits.is_empty() {
            for digit in digits.strip_prefix(b"_")?.split(|&byte| byte == b'_') {
                mask |= 1 << (parse_integer(digit).filter(|d| (1..=self.side).contains(d))? - 1);
            }
        }
        (cell.row().max(cell.column()) < self.side).then_some((cell, mask))
    }

    fn read_jigsaw(&mut self) -> Result<()> {
        // An old form has the shape before the layout.
        let layout = self.fields.by_ref().take(2).last().unwrap_or_default();
        if layout.len() != self.side * self.side {
            return Err(self.fields.error("one character for each cell", layout));
        }
        let labels = layout.iter().map(|&byte| (byte != b'_').then_some(byte.into()));
        if let Regions::Jigsaw(mut regions) = Regions::from_labels(self.side, labels) {
            // Without `_`, one group of another size marks the cells that are in no region.
            let unassigned = regions.iter().position(|cells| cells.len() != self.side);
            if let Some(index) = unassigned.filter(|_| !layout.contains(&b'_')) {
                regions.remove(index);
            }
            if regions.iter().any(|cells| cells.len() != self.side) {
                return Err(self.fields.error("as many cells in each region as in a row", layout));
            }
            self.jigsaw.append(&mut regions);
        }
        check_limit("the number of jigsaw regions", self.jigsaw.len(), Rules::MAX_CONSTRAINTS)
    }

    /// Reads the body of a `Replicate` once for each target, shifted from the origin to it.
    fn read_replicate(&mut self, output: &mut Vec<Constraint>, depth: usize) -> Result<()> {
        let offsets = self.fields.read("a set of cells in base64url", decode_bit_set)?;
        let outer_shift = std::mem::take(&mut self.fields.shift);
        if outer_shift != (0, 0) {
            return Err(ParseVariantError::unsupported("Replicate inside Replicate"));
        }
        let origin = self.fields.next_cell().unwrap_or(Cell::new(0, 0));
        let body = self.fields.clone();
        self.read_group(Scope::And, depth)?;
        let end = self.fields.clone();
        for offset in offsets {
            self.expansion.charge(end.offset() - body.offset())?;
            let target = origin.row() * self.side + origin.column() + offset;
            let rows = (target / self.side) as isize - origin.row() as isize;
            self.fields = body.clone();
            self.fields.shift = (rows, (target % self.side) as isize - origin.column() as isize);
            let members = self.read_group(Scope::And, depth)?;
            self.constraint_count -= members.len();
            output.extend(members);
            check_limit("the constraint count", output.len(), Rules::MAX_CONSTRAINTS)?;
        }
        self.fields = end;
        Ok(())
    }
}
