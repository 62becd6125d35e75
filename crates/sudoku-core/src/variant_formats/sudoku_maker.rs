//! The JSON of SudokuMaker: a list of constraints with numeric types, and cells numbered from 0 in
//! reading order.

use serde_json::Value;

use super::error::{ParseVariantError, Result};
use super::json::{FramePosition, Node, add_arrows, attach_metadata, check_side};
use super::normalize::{remove_duplicates, simplify_regions};
use crate::{
    Cell, Constraint, Direction, IndexingKind, Metadata, PairTable, Regions, Rules, Variant,
};

const ROWS_AND_COLUMNS: u32 = 2003;

pub(super) fn parse(value: &Value) -> Result<Variant> {
    let root = Node::new(value, "SudokuMaker").get("puzzle");
    if !root.value.is_object() {
        return Err(root.error("an object"));
    }
    let side = read_side(root)?;
    let [title, author, ruleset] = ["name", "author", "comment"].map(|k| root.get(k).to_text());
    let mut parser = Parser {
        side,
        regions: None,
        has_rows_and_columns: root.get("type").value != "custom",
        metadata: Metadata { title, author, ruleset, ..Metadata::default() },
        constraints: Vec::new(),
        negatives: Negatives::default(),
    };
    for entry in root.get("constraints").read_items()? {
        if !entry.get("disabled").read_flag()? {
            let kind = entry.get("type").read_integer()?;
            let location = format!("SudokuMaker constraint of type {kind}");
            parser.read_constraint(kind, Node::new(entry.value, &location))?;
        }
    }
    if !parser.has_rows_and_columns {
        return Err(ParseVariantError::unsupported("grid without the rule on rows and columns"));
    }

    let cells = root.get("cells").read_items()?;
    if cells.len() > side * side {
        return Err(root.get("cells").error("at most one entry for each cell"));
    }
    let mut masks = vec![u16::MAX >> (16 - side); side * side];
    for (cell, mask) in cells.clone().zip(&mut masks) {
        if cell.get("given").read_flag()? && !cell.get("value").is_empty() {
            *mask = cell.get("value").read_digit_mask(side)?;
        }
    }
    let Parser { regions, metadata, mut constraints, negatives, .. } = parser;
    negatives.add_to(side, &mut constraints);
    let regions = simplify_regions(side, regions.unwrap_or(Regions::None), &constraints);
    let rules = Rules::builder(side).regions(regions).constraints(constraints).build()?;
    let variant = Variant::from_masks(rules, masks.into());
    // A grid that is full of givens is a puzzle to check, not a stored solution.
    let has_entries = !variant.givens().is_full();
    attach_metadata(variant, metadata, cells.filter(|_| has_entries).map(|cell| cell.get("value")))
}

fn read_side(root: Node<'_>) -> Result<usize> {
    let size = root.get("size").read_optional()?.unwrap_or(9);
    let width = root.get("width").read_optional()?.unwrap_or(size);
    let height = root.get("height").read_optional()?.unwrap_or(size);
    let min_digit: i64 = root.get("minDigit").read_optional()?.unwrap_or(1);
    let max_digit = root.get("maxDigit").read_optional()?.unwrap_or(width);
    if (height, min_digit, max_digit) != (width, 1, width) {
        let name = format!("{height}x{width} grid with the digits {min_digit} to {max_digit}");
        return Err(ParseVariantError::unsupported(name));
    }
    check_side(width)
}

/// The values that unmarked edges must not have.
#[derive(Default)]
struct Negatives {
    differences: Vec<u8>,
    ratios: Vec<u8>,
    sums: Vec<u8>,
    /// The white dots that do not lift `ratios` from their edge.
    strict_white_dots: Vec<[Cell; 2]>,
    /// The black dots that do not lift `differences` from their edge.
    strict_black_dots: Vec<[Cell; 2]>,
}

impl Negatives {
    fn add_to(mut self, side: usize, constraints: &mut Vec<Constraint>) {
        for values in [&mut self.differences, &mut self.ratios, &mut self.sums] {
            values.sort_unstable();
            values.dedup();
        }
        let Self { differences, ratios, sums, strict_white_dots, strict_black_dots } = self;
        let has_no_ratio = |a: u8, b: u8| {
            !a.max(b).is_multiple_of(a.min(b)) || !ratios.contains(&(a.max(b) / a.min(b)))
        };
        let has_no_difference = |a: u8, b: u8| !differences.contains(&a.abs_diff(b));
        for (values, name, table, dots) in [
            (&ratios, "negative ratio", PairTable::from_fn(side, has_no_ratio), strict_white_dots),
            (
                &differences,
                "negative difference",
                PairTable::from_fn(side, has_no_difference),
                strict_black_dots,
            ),
        ] {
            let to_pair = |cells: [Cell; 2]| Constraint::Pair {
                name: name.into(),
                table,
                cells: cells.into(),
            };
            constraints.extend(dots.into_iter().filter(|_| !values.is_empty()).map(to_pair));
        }
        if !differences.is_empty() || !ratios.is_empty() {
            constraints.push(Constraint::NegativeKropki { differences, ratios });
        }
        if !sums.is_empty() {
            constraints.push(Constraint::NegativeXv { sums });
        }
    }
}

struct Parser {
    side: usize,
    regions: Option<Regions>,
    has_rows_and_columns: bool,
    metadata: Metadata,
    constraints: Vec<Constraint>,
    negatives: Negatives,
}

impl Parser {
    fn read_constraint(&mut self, kind: u32, node: Node<'_>) -> Result<()> {
        use Constraint::*;
        let side = self.side;
        let unsupported = |name: &str| Err(ParseVariantError::unsupported(name));
        match kind {
            // Givens, and fog, which only hides cells from a player.
            0 | 4000 | 4001 => {}
            1 => self.read_regions(node.get("regions"))?,
            10 => self.constraints.push(Diagonal),
            11 => self.constraints.push(AntiDiagonal),
            12 => self.constraints.push(AntiKing),
            13 => self.constraints.push(AntiKnight),
            14 => self.constraints.push(DisjointGroups),
            15 => self.constraints.push(NonConsecutive),
            100..=103 | 305 | 600 | 601 => self.read_cell_set(kind, node)?,
            200..=202 => self.read_edge_clues(kind, node)?,
            300 | 400..=404 | 406 | 407 | 409 => self.read_lines(kind, node)?,
            301 => {
                for cage in node.get("cages").read_items()? {
                    let cells = remove_duplicates(read_cells(cage.get("cells"), side)?);
                    let sum = cage.get("value").read_optional()?.filter(|&sum| sum != 0);
                    self.constraints.extend((!cells.is_empty()).then_some(Cage { cells, sum }));
                }
            }
            303 => {
                for clue in node.get("clues").read_items()? {
                    let (corner, digits) = (clue.get("corner"), clue.get("digits"));
                    let index: usize = corner.read_integer()?;
                    let (row, column) = (index / (side + 1), index % (side + 1));
                    if !(1..side).contains(&row) || !(1..side).contains(&column) {
                        return Err(corner.error("a corner between four cells"));
                    }
                    let top_left = Cell::new(row - 1, column - 1);
                    let digits = digits.read_list(Node::read_integer)?;
                    self.constraints
                        .extend((!digits.is_empty()).then_some(Quadruple { top_left, digits }));
                }
            }
            408 => {
                for arrow in node.get("bulbsWithArrows").read_items()? {
                    // The format lists the least significant digit of a pill first.
                    let mut bulb = read_cells(arrow.get("bulbCells"), side)?;
                    bulb.reverse();
                    let lines = arrow.get("arrows").read_list(|line| read_cells(line, side))?;
                    add_arrows(&bulb, lines, side, &mut self.constraints)?;
                }
            }
            500..=504 => {
                for clue in node.get("clues").read_items()?.filter(|c| !c.get("value").is_empty()) {
                    self.constraints.push(read_outside_clue(kind, clue, side)?);
                }
            }
            2000..=2002 => self.metadata.has_cosmetics = true,
            ROWS_AND_COLUMNS if node.get("areas").is_empty() => self.has_rows_and_columns = true,
            ROWS_AND_COLUMNS => return unsupported("rows and columns in part of the grid"),
            16 => return unsupported("global entropy"),
            302 => return unsupported("SudokuMaker clone"),
            304 => return unsupported("look-and-say cage"),
            405 => return unsupported("sequence line"),
            1000 => {
                let name = node.get("definition").get("name").to_text().unwrap_or_default();
                return unsupported(&format!("custom JavaScript constraint {name:?}"));
            }
            _ => return unsupported(&format!("SudokuMaker constraint of type {kind}")),
        }
        Ok(())
    }

    /// A negative label is no region. Regions after the first set are extra regions.
    fn read_regions(&mut self, node: Node<'_>) -> Result<()> {
        if node.read_items()?.len() != self.side * self.side {
            return Err(node.error("one region for each cell"));
        }
        let labels = node.read_list(Node::read_optional::<i64>)?;
        let labels = labels.into_iter().map(|label| label?.try_into().ok());
        match (Regions::from_labels(self.side, labels), &self.regions) {
            (Regions::Jigsaw(regions), Some(_)) => {
                self.constraints
                    .extend(regions.into_iter().map(|cells| Constraint::ExtraRegion { cells }));
            }
            (regions, _) => self.regions = Some(regions),
        }
        Ok(())
    }

    fn read_cell_set(&mut self, kind: u32, node: Node<'_>) -> Result<()> {
        use Constraint::*;
        let cells = remove_duplicates(read_cells(node.get("cells"), self.side)?);
        match kind {
            _ if cells.is_empty() => {}
            100 => self.constraints.extend(cells.into_iter().map(|cell| Even { cell })),
            101 => self.constraints.extend(cells.into_iter().map(|cell| Odd { cell })),
            102 => self.constraints.push(Maximum { cells }),
            103 => self.constraints.push(Minimum { cells }),
            305 => self.constraints.push(ExtraRegion { cells }),
            600 => self.constraints.push(Indexing { kind: IndexingKind::Row, cells }),
            _ => self.constraints.push(Indexing { kind: IndexingKind::Column, cells }),
        }
        Ok(())
    }

    fn read_edge_clues(&mut self, kind: u32, node: Node<'_>) -> Result<()> {
        let (side, negatives) = (self.side, &mut self.negatives);
        let lacks_flag = |key| node.get(key).value == false;
        for clue in node.get("clues").read_items()? {
            // Each row has `side` ids for the left edges of its cells, then `side` for the lower.
            let (edge, value) = (clue.get("edge"), clue.get("value"));
            let index = edge.read_in_range(0..=2 * side * side, "an edge of the grid")?;
            let (row, column) = (index / (2 * side), index % side);
            let cells = match index / side % 2 {
                0 if column > 0 => [Cell::new(row, column - 1), Cell::new(row, column)],
                1 => [Cell::new(row, column), Cell::new(row + 1, column)],
                _ => return Err(edge.error("an edge between two cells")),
            };
            self.constraints.push(match kind {
                200 => {
                    negatives
                        .strict_white_dots
                        .extend(lacks_flag("overrideNegativeRatios").then_some(cells));
                    Constraint::WhiteDot { cells, difference: value.read_optional()?.unwrap_or(1) }
                }
                201 => {
                    negatives
                        .strict_black_dots
                        .extend(lacks_flag("overrideNegativeDifferences").then_some(cells));
                    Constraint::BlackDot { cells, ratio: value.read_optional()?.unwrap_or(2) }
                }
                _ => Constraint::Xv { cells, sum: value.read_integer()? },
            });
        }
        let values = match kind {
            200 => &mut negatives.differences,
            201 => &mut negatives.ratios,
            _ => &mut negatives.sums,
        };
        values.extend(node.get("negative").read_list(Node::read_integer::<u8>)?);
        Ok(())
    }

    fn read_lines(&mut self, kind: u32, node: Node<'_>) -> Result<()> {
        use Constraint::*;
        let side = self.side;
        let lines = node.get(if kind == 300 { "thermometers" } else { "lines" });
        let lines = lines.read_list(|line| read_cells(line, side))?;
        let mut groups = node.get("groups").read_list(Node::read_integer::<u32>)?;
        groups.sort_unstable();
        let has_flag = |key| node.get(key).read_flag();
        for cells in lines.into_iter().filter(|cells| cells.len() > 1) {
            self.constraints.push(match kind {
                300 if has_flag("slow")? => SlowThermometer { cells },
                300 => Thermometer { cells },
                400 => Renban { cells: remove_duplicates(cells) },
                401 => {
                    let difference = node.get("minDifference").read_optional()?;
                    Whisper { cells, difference: difference.unwrap_or(side.div_ceil(2) as u8) }
                }
                402 => Palindrome { cells },
                403 => Between { cells },
                404 if !has_flag("singleRegionTotals")? => RegionSumLine { cells },
                406 if side.is_multiple_of(3)
                    && groups == list_groups(side, |d| (d - 1) * 3 / side) =>
                {
                    Entropic { cells }
                }
                406 if groups == list_groups(side, |d| d % groups.len().clamp(1, side)) => {
                    Modular { cells, modulus: groups.len() as u8 }
                }
                407 if side == 9 => Lockout { cells, difference: 4 },
                409 => DoubleArrow { cells },
                _ => {
                    return Err(ParseVariantError::unsupported(match kind {
                        404 => "region sum line with one total for each region",
                        406 => "line over custom digit groups",
                        _ => "lockout line at a side other than 9",
                    }));
                }
            });
        }
        Ok(())
    }
}

/// The sorted masks of the digits that have each class. Bit `d` is the digit `d`.
fn list_groups(side: usize, class_of: impl Fn(usize) -> usize) -> Vec<u32> {
    let mut groups = vec![0; side];
    (1..=side).for_each(|digit| groups[class_of(digit)] |= 1 << digit);
    groups.retain(|&mask| mask != 0);
    groups.sort_unstable();
    groups
}

fn read_outside_clue(kind: u32, clue: Node<'_>, side: usize) -> Result<Constraint> {
    let (outer_cell, value) = (clue.get("outerCell"), clue.get("value"));
    let index: usize = outer_cell.read_integer()?;
    let position = FramePosition { row: index / (side + 2), column: index % (side + 2) };
    if kind == 500 {
        let directions = match clue.get("diagonal").read_integer()? {
            1 => [Direction::UpRight, Direction::DownLeft],
            -1 => [Direction::DownRight, Direction::UpLeft],
            _ => return Err(clue.get("diagonal").error("1 or -1")),
        };
        let mut starts =
            directions.iter().filter_map(|&d| Some((position.step_into_grid(d, side)?, d)));
        let (Some((start, direction)), None) = (starts.next(), starts.next()) else {
            return Err(outer_cell.error("a position outside the grid on a diagonal through it"));
        };
        return Ok(Constraint::LittleKiller { start, direction, sum: value.read_integer()? });
    }
    let (edge, index) = position
        .to_edge(side)
        .ok_or_else(|| outer_cell.error("a position beside a row or column"))?;
    Ok(match kind {
        501 => Constraint::Sandwich { edge, index, sum: value.read_integer()? },
        502 => Constraint::XSum { edge, index, sum: value.read_integer()? },
        503 => Constraint::Skyscraper { edge, index, count: value.read_integer()? },
        _ => Constraint::NumberedRoom { edge, index, digit: value.read_integer()? },
    })
}

fn read_cells(node: Node<'_>, side: usize) -> Result<Vec<Cell>> {
    node.read_list(|cell| {
        let index = cell.read_in_range(0..=side * side - 1, "the index of a cell of the grid")?;
        Ok(Cell::new(index / side, index % side))
    })
}
