use serde_json::{Map, Value, json};

use super::{DIRECTIONS, find_default_shape, is_dot, list_negative_ratios};
use crate::variant_formats::error::WriteVariantError;
use crate::variant_formats::normalize::flatten_conjunctions;
use crate::{Cell, Constraint, Edge, Format, IndexingKind, Regions, Rules, Variant};

pub(in crate::variant_formats) fn write(variant: &Variant) -> Result<Value, WriteVariantError> {
    let (rules, metadata, format) = (variant.rules(), variant.metadata(), Format::FPuzzles);
    let constraints = flatten_conjunctions(rules.constraints());
    let count = |predicate: fn(&Constraint) -> bool| {
        constraints.iter().filter(|(_, constraint)| predicate(constraint)).count()
    };
    let mut writer = Writer {
        rules,
        members: Map::new(),
        masks: variant.candidate_masks().to_vec(),
        has_dots: count(is_dot) > 0,
        negative_ratios: list_negative_ratios(constraints.iter().map(|entry| entry.1)),
        minimum_count: count(|constraint| matches!(constraint, Constraint::Minimum { .. })),
        maximum_count: count(|constraint| matches!(constraint, Constraint::Maximum { .. })),
    };
    for &(index, constraint) in &constraints {
        writer.write_constraint(constraint).ok_or_else(|| WriteVariantError::Constraint {
            format,
            index,
            name: constraint.name().into(),
        })?;
    }
    if let Some(index) = writer.masks.iter().position(|&mask| mask == 0) {
        return Err(WriteVariantError::NoCandidates(format, rules.shape().cell(index)));
    }
    let has_region_sums = count(|line| matches!(line, Constraint::RegionSumLine { .. })) > 0;
    let grid = writer.build_grid(has_region_sums);
    let mut root = Value::Object(writer.members);
    (root["size"], root["grid"]) = (rules.side().into(), grid);
    let texts = [&metadata.title, &metadata.author, &metadata.ruleset];
    for (key, text) in ["title", "author", "ruleset"].into_iter().zip(texts) {
        text.iter().for_each(|text| root[key] = text.as_str().into());
    }
    metadata.solution.iter().for_each(|solution| root["solution"] = solution.values().into());
    Ok(root)
}

struct Writer<'a> {
    rules: &'a Rules,
    members: Map<String, Value>,
    masks: Vec<u16>,
    has_dots: bool,
    negative_ratios: Vec<u8>,
    minimum_count: usize,
    maximum_count: usize,
}

fn name_cell(cell: Cell) -> String {
    format!("R{}C{}", cell.row() + 1, cell.column() + 1)
}

fn name_cells(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name_cell).collect()
}

impl Writer<'_> {
    fn build_grid(&self, has_region_sums: bool) -> Value {
        let (shape, default_shape) = (self.rules.shape(), find_default_shape(self.rules.side()));
        let build_cell = |cell: Cell| {
            let mask = self.masks[shape.index(cell)];
            let digits: Vec<_> = (1..=shape.side()).filter(|d| mask >> (d - 1) & 1 == 1).collect();
            let mut object = match digits[..] {
                [digit] => json!({ "value": digit, "given": true }),
                _ if digits.len() < shape.side() => json!({ "givenPencilMarks": digits }),
                _ => json!({}),
            };
            // Every tool reads a Latin square whose regions are its rows; not every one reads null.
            let is_latin = *self.rules.regions() == Regions::None && !has_region_sums;
            let region = if is_latin { Some(cell.row()) } else { self.rules.region_of(cell) };
            if region != Some(default_shape.box_of(cell).index()) {
                object["region"] = region.into();
            }
            object
        };
        let build_row = |row| (0..shape.side()).map(|c| build_cell(Cell::new(row, c))).collect();
        Value::Array((0..shape.side()).map(build_row).collect())
    }

    fn append(&mut self, key: &str, entry: Value) {
        if let Value::Array(entries) = self.members.entry(key).or_insert_with(|| json!([])) {
            entries.push(entry);
        }
    }

    fn set_flag(&mut self, key: &str) {
        self.members.insert(key.into(), true.into());
    }

    /// Returns `None` if the format cannot express `constraint`.
    fn write_constraint(&mut self, constraint: &Constraint) -> Option<()> {
        use Constraint::*;
        let (rules, side) = (self.rules, self.rules.side());
        let has_usual_boxes = *rules.regions() == Regions::Boxes(find_default_shape(side));
        match constraint {
            Diagonal => self.set_flag("diagonal-"),
            AntiDiagonal => self.set_flag("diagonal+"),
            AntiKnight => self.set_flag("antiknight"),
            AntiKing => self.set_flag("antiking"),
            NonConsecutive if !self.has_dots => self.set_flag("nonconsecutive"),
            DisjointGroups if has_usual_boxes => self.set_flag("disjointgroups"),
            Windoku | DisjointGroups => {
                for cells in rules.added_regions(constraint) {
                    self.append("extraregion", json!({ "cells": name_cells(&cells) }));
                }
            }
            NegativeKropki { differences, ratios } => {
                let mut ratios = ratios.clone();
                ratios.sort_unstable();
                match differences[..] {
                    [] => {}
                    [1] => self.set_flag("nonconsecutive"),
                    _ => return None,
                }
                if !ratios.is_empty() {
                    (ratios == self.negative_ratios)
                        .then(|| self.append("negative", json!("ratio")))?;
                }
            }
            NegativeXv { sums } if matches!(sums[..], [5, 10] | [10, 5]) => {
                self.append("negative", json!("xv"));
            }
            Given { cell, digits } => {
                self.masks[rules.shape().index(*cell)] &= digits.bits() as u16
            }
            // The format has one set of cells for each of the two marks.
            Minimum { cells } if self.minimum_count == 1 => self.append_marks("minimum", cells),
            Maximum { cells } if self.maximum_count == 1 => self.append_marks("maximum", cells),
            Minimum { .. } | Maximum { .. } => {
                for [a, b] in rules.implied_pairs(constraint) {
                    let cells = if matches!(constraint, Maximum { .. }) { [a, b] } else { [b, a] };
                    self.write_constraint(&GreaterThan { cells })?;
                }
            }
            Odd { cell } => self.append_marks("odd", &[*cell]),
            Even { cell } => self.append_marks("even", &[*cell]),
            SameValues { sets } if sets[0].len() == 1 => {
                for set in &sets[1..] {
                    self.write_constraint(&Clone {
                        cells: sets[0].clone(),
                        clone_cells: set.clone(),
                    })?;
                }
            }
            Indexing { kind: IndexingKind::Box, .. } if !has_usual_boxes => return None,
            _ => {
                let (key, entry) = self.build_entry(constraint)?;
                self.append(key, entry);
            }
        }
        Some(())
    }

    fn append_marks(&mut self, key: &str, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.append(key, json!({ "cell": name_cell(cell) })));
    }

    /// The key and the entry of a constraint that is one entry of a list.
    fn build_entry(&self, constraint: &Constraint) -> Option<(&'static str, Value)> {
        use Constraint::*;
        let (side, cells) = (self.rules.side(), name_cells(&self.rules.cells_of(constraint)));
        let with_value =
            |value: &dyn ToString| json!({ "cells": cells, "value": value.to_string() });
        let (plain, line) = (json!({ "cells": cells }), json!({ "lines": [cells] }));
        let build_arrow = |bulb: &[Cell], shaft: &[Cell]| {
            let line = name_cells(&[&bulb[bulb.len() - 1..], shaft].concat());
            ("arrow", json!({ "cells": name_cells(bulb), "lines": [line] }))
        };
        let build_clue = |edge: &Edge, index: &u8, value: &dyn ToString| {
            let (row, column) = match (edge, usize::from(*index) + 1) {
                (Edge::Left, row) => (row, 0),
                (Edge::Right, row) => (row, side + 1),
                (Edge::Top, column) => (0, column),
                (Edge::Bottom, column) => (side + 1, column),
            };
            json!({ "cell": format!("R{row}C{column}"), "value": value.to_string() })
        };
        Some(match constraint {
            ExtraRegion { .. } => ("extraregion", plain),
            WhiteDot { difference: 1, .. } => ("difference", plain),
            WhiteDot { difference, .. } => ("difference", with_value(difference)),
            BlackDot { ratio: 2, .. } => ("ratio", plain),
            BlackDot { ratio, .. } => ("ratio", with_value(ratio)),
            Xv { sum: 10, .. } => ("xv", with_value(&"X")),
            Xv { sum: 5, .. } => ("xv", with_value(&"V")),
            GreaterThan { cells: [greater, lesser] } => {
                ("thermometer", json!({ "lines": [name_cells(&[*lesser, *greater])] }))
            }
            Quadruple { digits, .. } => ("quadruple", json!({ "cells": cells, "values": digits })),
            Clone { cells, clone_cells } => (
                "clone",
                json!({ "cells": name_cells(cells), "cloneCells": name_cells(clone_cells) }),
            ),
            Indexing { kind: IndexingKind::Row, .. } => ("rowindexer", plain),
            Indexing { kind: IndexingKind::Column, .. } => ("columnindexer", plain),
            Indexing { kind: IndexingKind::Box, .. } => ("boxindexer", plain),
            Cage { sum: None, .. } => ("killercage", plain),
            Cage { sum: Some(sum @ 1..), .. } => ("killercage", with_value(sum)),
            Arrow { circle, cells } => build_arrow(&[*circle], cells),
            PillArrow { pill, cells } if side <= 9 => build_arrow(pill, cells),
            LittleKiller { start, direction, sum } => {
                let (down, right) = direction.offset();
                self.rules.offset_cell(*start, (-down, -right)).is_none().then_some(())?;
                let (row, column) = (start.row() as isize - down, start.column() as isize - right);
                let entry = json!({
                    "cell": format!("R{}C{}", row + 1, column + 1),
                    "cells": cells,
                    "direction": DIRECTIONS.iter().find(|(_, known)| known == direction)?.0,
                    "value": sum.to_string(),
                });
                ("littlekillersum", entry)
            }
            Sandwich { edge, index, sum } => ("sandwichsum", build_clue(edge, index, sum)),
            XSum { edge, index, sum } => ("xsum", build_clue(edge, index, sum)),
            Skyscraper { edge, index, count } => ("skyscraper", build_clue(edge, index, count)),
            DoubleArrow { .. } => ("doublearrow", line),
            RegionSumLine { .. } => ("regionsumline", line),
            Zipper { .. } => ("zipperline", line),
            Thermometer { .. } => ("thermometer", line),
            SlowThermometer { .. } => ("slowthermometer", line),
            Whisper { difference, .. } => {
                ("whispers", json!({ "lines": [cells], "value": difference.to_string() }))
            }
            Renban { .. } => ("renban", line),
            Nabner { .. } => ("nabner", line),
            Palindrome { .. } => ("palindrome", line),
            Between { .. } => ("betweenline", line),
            Entropic { .. } => ("entropicline", line),
            Modular { modulus: 3, .. } => ("modularline", line),
            _ => return None,
        })
    }
}
