use serde_json::Value;

use super::{DIRECTIONS, find_default_shape, is_dot, list_negative_ratios};
use crate::variant_formats::error::{ParseVariantError, Result, excerpt};
use crate::variant_formats::json::{FramePosition, Node, add_arrows, attach_metadata, check_side};
use crate::variant_formats::normalize::{remove_duplicates, simplify_regions};
use crate::{Cell, Constraint, IndexingKind, Metadata, Regions, Rules, Variant};

/// The keys that are read by name, or that hold only settings of the editor.
const NON_CONSTRAINT_KEYS: &str = "size grid title author ruleset solution negative nonconsecutive \
    disabledlogic truecandidatesoptions highlightConflicts successMessage fogofwar foglight";

pub(in crate::variant_formats) fn parse(value: &Value) -> Result<Variant> {
    let root = Node::new(value, "f-puzzles");
    let members = value.as_object().ok_or_else(|| root.error("an object"))?;
    let rows = root.get("grid").read_items()?;
    let side = check_side(root.get("size").read_optional()?.unwrap_or(rows.len()))?;
    let [title, author, ruleset] = ["title", "author", "ruleset"].map(|k| root.get(k).to_text());
    let metadata = Metadata { title, author, ruleset, ..Metadata::default() };
    let mut parser = Parser { side, regions: Regions::None, metadata, constraints: Vec::new() };

    let masks = parser.read_grid(root.get("grid"))?;
    for (key, value) in members {
        let location = format!("f-puzzles {}", excerpt(key));
        let node = Node::new(value, &location);
        if !node.is_empty() && !NON_CONSTRAINT_KEYS.split(' ').any(|known| known == key) {
            parser.read_member(key, node)?;
        }
    }
    parser.read_negatives(root)?;

    let Parser { regions, metadata, constraints, .. } = parser;
    let regions = simplify_regions(side, regions, &constraints);
    let rules = Rules::builder(side).regions(regions).constraints(constraints).build()?;
    let solution = root.get("solution").read_items()?;
    attach_metadata(Variant::from_masks(rules, masks), metadata, solution)
}

struct Parser {
    side: usize,
    regions: Regions,
    metadata: Metadata,
    constraints: Vec<Constraint>,
}

impl Parser {
    /// Reads the regions, and returns the candidate mask of each cell.
    fn read_grid(&mut self, grid: Node<'_>) -> Result<Box<[u16]>> {
        let (side, shape) = (self.side, find_default_shape(self.side));
        let mut masks = vec![u16::MAX >> (16 - side); side * side];
        let mut labels: Vec<_> =
            shape.cells().map(|c| Some(shape.box_of(c).index() as u32)).collect();
        let rows = grid.read_list(Node::read_items)?;
        if rows.len() != side || rows.iter().any(|row| row.len() != side) {
            return Err(grid.error("`size` rows of `size` cells"));
        }
        for (cell, (mask, label)) in
            rows.into_iter().flatten().zip(masks.iter_mut().zip(&mut labels))
        {
            if !cell.value.is_object() && !cell.value.is_null() {
                return Err(cell.error("an object for each cell"));
            }
            if cell.get("given").read_flag()? && !cell.get("value").is_empty() {
                *mask = cell.get("value").read_digit_mask(side)?;
            }
            let marks =
                cell.get("givenPencilMarks").read_list(|mark| mark.read_digit_mask(side))?;
            *mask &= marks.into_iter().reduce(|first, second| first | second).unwrap_or(u16::MAX);
            if cell.value.get("region").is_some() {
                *label = cell.get("region").read_optional()?;
            }
            self.metadata.has_cosmetics |= !cell.get("c").is_empty();
        }
        self.regions = Regions::from_labels(side, labels);
        Ok(masks.into())
    }

    fn read_member(&mut self, key: &str, node: Node<'_>) -> Result<()> {
        use Constraint::*;
        let read_marked_cells =
            || node.read_list(|entry| read_cell(entry.get("cell"))).map(remove_duplicates);
        let mut add_flag = |constraint| {
            self.constraints.extend(node.read_flag()?.then_some(constraint));
            Ok(())
        };
        match key {
            "diagonal-" => return add_flag(Diagonal),
            "diagonal+" => return add_flag(AntiDiagonal),
            "antiknight" => return add_flag(AntiKnight),
            "antiking" => return add_flag(AntiKing),
            "disjointgroups" => return add_flag(DisjointGroups).and(self.require_usual_boxes(key)),
            "minimum" => self.constraints.push(Minimum { cells: read_marked_cells()? }),
            "maximum" => self.constraints.push(Maximum { cells: read_marked_cells()? }),
            _ if !node.value.is_array() => return Err(ParseVariantError::unsupported(key)),
            _ => node.read_items()?.try_for_each(|entry| self.read_entry(key, entry))?,
        }
        Ok(())
    }

    /// Tools disagree on what the position in a box is if the regions are not the usual boxes.
    fn require_usual_boxes(&self, key: &str) -> Result<()> {
        match simplify_regions(self.side, self.regions.clone(), &[]) {
            Regions::Boxes(shape) if shape == find_default_shape(self.side) => Ok(()),
            _ => Err(ParseVariantError::unsupported(format!("{key} without the usual boxes"))),
        }
    }

    fn read_entry(&mut self, key: &str, entry: Node<'_>) -> Result<()> {
        use Constraint::*;
        let (side, value) = (self.side, entry.get("value"));
        let read_cell_list = || read_cells(entry.get("cells"));
        let read_cell_set = || read_cell_list().map(remove_duplicates);
        let read_pair = || {
            <[Cell; 2]>::try_from(read_cell_list()?)
                .map_err(|_| entry.get("cells").error("two cells"))
        };
        let read_edge = || {
            let edge = read_position(entry.get("cell"))?.to_edge(side);
            edge.ok_or_else(|| entry.get("cell").error("a position beside a row or column"))
        };
        let constraint = match key {
            "line" | "circle" | "rectangle" | "text" | "cage" => {
                self.read_cosmetic(entry);
                return Ok(());
            }
            "killercage" | "extraregion" | "rowindexer" | "columnindexer" | "boxindexer"
                if entry.value.is_object() && entry.get("cells").is_empty() =>
            {
                return Ok(());
            }
            "killercage" => {
                // Other text in a cage is a label, which may stand for a rule in the prose.
                self.metadata.has_cosmetics |= value.read_optional::<i64>().is_err();
                let is_sum = value.read_integer::<i64>().is_ok_and(|sum| sum > 0);
                let sum = if is_sum { Some(value.read_integer()?) } else { None };
                Cage { cells: read_cell_set()?, sum }
            }
            "extraregion" => ExtraRegion { cells: read_cell_set()? },
            "odd" => Odd { cell: read_cell(entry.get("cell"))? },
            "even" => Even { cell: read_cell(entry.get("cell"))? },
            "difference" => {
                WhiteDot { cells: read_pair()?, difference: value.read_optional()?.unwrap_or(1) }
            }
            "ratio" => BlackDot { cells: read_pair()?, ratio: value.read_optional()?.unwrap_or(2) },
            "xv" | "littlekillersum" | "sandwichsum" | "xsum" | "skyscraper"
                if entry.value.is_object() && value.is_empty() =>
            {
                return Ok(());
            }
            "xv" => match value.value.as_str() {
                Some("X" | "x") => Xv { cells: read_pair()?, sum: 10 },
                Some("V" | "v") => Xv { cells: read_pair()?, sum: 5 },
                _ => return Err(value.error("X or V")),
            },
            "quadruple" => {
                let (digits, mut cells) =
                    (entry.get("values").read_list(Node::read_integer)?, read_cell_set()?);
                cells.sort_unstable();
                match cells[..] {
                    _ if digits.is_empty() => return Ok(()),
                    [top_left, ..] if cells == Rules::quadruple_cells(top_left) => {
                        Quadruple { top_left, digits }
                    }
                    _ => ContainsAtLeast { cells, digits },
                }
            }
            "clone" => Clone {
                cells: read_cell_list()?,
                clone_cells: read_cells(entry.get("cloneCells"))?,
            },
            "rowindexer" => Indexing { kind: IndexingKind::Row, cells: read_cell_set()? },
            "columnindexer" => Indexing { kind: IndexingKind::Column, cells: read_cell_set()? },
            "boxindexer" => {
                self.require_usual_boxes(key)?;
                Indexing { kind: IndexingKind::Box, cells: read_cell_set()? }
            }
            "littlekillersum" => {
                let (name, position) = (entry.get("direction"), entry.get("cell"));
                let known = DIRECTIONS.iter().find(|(known, _)| name.value == known);
                let direction = known.ok_or_else(|| name.error("UL, UR, DL or DR"))?.1;
                let start = read_position(position)?.step_into_grid(direction, side);
                let start = start.ok_or_else(|| position.error("an arrow into the grid"))?;
                LittleKiller { start, direction, sum: value.read_integer()? }
            }
            "sandwichsum" | "xsum" | "skyscraper" => match (key, read_edge()?) {
                ("xsum", (edge, index)) => XSum { edge, index, sum: value.read_integer()? },
                ("skyscraper", (edge, index)) => {
                    Skyscraper { edge, index, count: value.read_integer()? }
                }
                (_, (edge, index)) => Sandwich { edge, index, sum: value.read_integer()? },
            },
            "arrow" => {
                let (bulb, lines) = (read_cell_list()?, entry.get("lines").read_list(read_cells)?);
                return add_arrows(&bulb, lines, side, &mut self.constraints);
            }
            _ => return self.read_lines(key, entry),
        };
        self.constraints.push(constraint);
        Ok(())
    }

    fn read_lines(&mut self, key: &str, entry: Node<'_>) -> Result<()> {
        use Constraint::*;
        let make_line: fn(Vec<Cell>) -> Constraint = match key {
            "thermometer" => |cells| Thermometer { cells },
            "slowthermometer" => |cells| SlowThermometer { cells },
            "palindrome" => |cells| Palindrome { cells },
            "renban" => |cells| Renban { cells: remove_duplicates(cells) },
            "nabner" => |cells| Nabner { cells: remove_duplicates(cells) },
            "betweenline" => |cells| Between { cells },
            "regionsumline" => |cells| RegionSumLine { cells },
            "entropicline" if self.side.is_multiple_of(3) => |cells| Entropic { cells },
            "modularline" => |cells| Modular { cells, modulus: 3 },
            "doublearrow" => |cells| DoubleArrow { cells },
            "zipperline" => |cells| Zipper { cells },
            "whispers" => |cells| Whisper { cells, difference: 0 },
            _ => return Err(ParseVariantError::unsupported(key)),
        };
        if entry.value.get("lines").is_none() {
            return Err(entry.error("an object with `lines`"));
        }
        // The editor stores a line of one cell for a click without a drag.
        for cells in entry.get("lines").read_list(read_cells)?.into_iter().filter(|c| c.len() > 1) {
            let mut line = make_line(cells);
            if let Whisper { difference, .. } = &mut line {
                *difference =
                    entry.get("value").read_optional()?.unwrap_or(self.side.div_ceil(2) as u8);
            }
            self.constraints.push(line);
        }
        Ok(())
    }

    /// A cosmetic without cells, whose text is `key: value`, is metadata.
    fn read_cosmetic(&mut self, entry: Node<'_>) {
        let text = entry.get("value").value.as_str().filter(|_| entry.get("cells").is_empty());
        let field = match text.and_then(|text| text.split_once(':')) {
            Some(("title", text)) => Some((&mut self.metadata.title, text)),
            Some(("author", text)) => Some((&mut self.metadata.author, text)),
            Some(("rules", text)) => Some((&mut self.metadata.ruleset, text)),
            Some(_) => None,
            None => {
                let keys = ["fromConstraint", "isNewConstraint"];
                self.metadata.has_cosmetics |= keys.iter().all(|key| entry.get(key).is_empty());
                None
            }
        };
        if let Some((field, text)) = field {
            field.get_or_insert_with(|| text.trim().to_owned());
        }
    }

    /// Both `nonconsecutive` and the negative ratio skip pairs with a dot of either colour.
    fn read_negatives(&mut self, root: Node<'_>) -> Result<()> {
        let (mut ratios, mut has_negative_xv) = (Vec::new(), false);
        for kind in root.get("negative").read_items()? {
            match kind.value.as_str().ok_or_else(|| kind.error("a string"))? {
                "ratio" if ratios.is_empty() => {
                    ratios = list_negative_ratios(self.constraints.iter())
                }
                "xv" => has_negative_xv = true,
                "ratio" | "foglight" => {}
                other => return Err(ParseVariantError::unsupported(format!("negative {other}"))),
            }
        }
        let differences = Vec::from_iter(root.get("nonconsecutive").read_flag()?.then_some(1));
        if !ratios.is_empty() || !differences.is_empty() {
            let is_kropki = !ratios.is_empty() || self.constraints.iter().any(is_dot);
            self.constraints.push(match is_kropki {
                true => Constraint::NegativeKropki { differences, ratios },
                false => Constraint::NonConsecutive,
            });
        }
        if has_negative_xv {
            self.constraints.push(Constraint::NegativeXv { sums: vec![5, 10] });
        }
        Ok(())
    }
}

/// Reads `R3C10`.
fn read_position(node: Node<'_>) -> Result<FramePosition> {
    let parse = |text: &str| {
        let (row, column) = text.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        let [row, column] = [row, column].map(|number| number.parse::<u8>().ok().map(usize::from));
        Some(FramePosition { row: row?, column: column? })
    };
    node.value.as_str().and_then(parse).ok_or_else(|| node.error("a cell such as R1C1"))
}

fn read_cell(node: Node<'_>) -> Result<Cell> {
    match read_position(node)? {
        FramePosition { row: row @ 1.., column: column @ 1.. } => {
            Ok(Cell::new(row - 1, column - 1))
        }
        _ => Err(node.error("a cell inside the grid")),
    }
}

fn read_cells(node: Node<'_>) -> Result<Vec<Cell>> {
    node.read_list(read_cell)
}
