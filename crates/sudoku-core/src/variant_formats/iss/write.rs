//! Writes an ISS string. A constraint that ISS has no name for becomes equivalent items.

use std::fmt::{Display, Write};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::encoding::{encode_automaton, encode_table};
use super::named_items::{CellFields, find_named_item, join};
use crate::variant_formats::error::WriteVariantError;
use crate::variant_formats::relation::find_relation;
use crate::{Cell, Constraint, DigitSet, Format, PairTable, Regions, Rules, Shape, Variant};

/// The limit that ISS puts on the magnitude of a coefficient.
const MAX_COEFFICIENT: i32 = 100;

/// Returns the string, and an error for the first constraint that ISS cannot read in it.
pub(in crate::variant_formats) fn write(variant: &Variant) -> (String, Option<WriteVariantError>) {
    let rules = variant.rules();
    let mut writer =
        Writer { rules, text: String::new(), open_header: String::new(), refused: None };
    writer.write_layout();
    let (shape, candidates) = (rules.shape(), variant.to_candidates());
    let clues = shape.cells().map(|cell| (cell, candidates.get(cell)));
    let clues: Vec<_> = clues.filter(|&(_, digits)| digits != shape.digits()).collect();
    writer.write_givens(&clues);

    let mut error = None;
    for (index, constraint) in rules.constraints().iter().enumerate() {
        writer.write_constraint(constraint, false);
        if let Some(name) = writer.refused.take() {
            error.get_or_insert(WriteVariantError::Constraint { format: Format::Iss, index, name });
        }
    }
    (if writer.text.is_empty() { ".Shape~9x9".into() } else { writer.text }, error)
}

struct Writer<'a> {
    rules: &'a Rules,
    text: String,
    /// The type and fields of the last item if further lines may be appended to it, or empty.
    open_header: String,
    refused: Option<String>,
}

impl Writer<'_> {
    fn write_item(&mut self, header: impl Display, cells: &[Cell]) {
        self.open_header.clear();
        let _ = write!(self.text, ".{header}{}", CellFields(cells));
    }

    fn write_layout(&mut self) {
        let (rules, side) = (self.rules, self.rules.side());
        if side != 9 {
            self.write_item(format_args!("Shape~{side}x{side}"), &[]);
        }
        let usual = Shape::from_side(side).map_or(Regions::None, Regions::Boxes);
        if *rules.regions() != usual && usual != Regions::None {
            self.write_item("NoBoxes", &[]);
        }
        if ![&usual, &Regions::None].contains(&rules.regions()) {
            let to_label = |cell| rules.region_of(cell).map_or("_".into(), |i| format!("{i:x}"));
            self.write_item(
                format!("Jigsaw~{}", join("", rules.shape().cells().map(to_label))),
                &[],
            );
        }
    }

    fn write_givens(&mut self, givens: &[(Cell, DigitSet)]) {
        let fields = givens.iter().map(|&(cell, digits)| {
            let digits = join("", digits.iter().map(|digit| format!("_{digit}")));
            format!("{}{digits}", CellFields(&[cell]))
        });
        if !givens.is_empty() {
            self.write_item(join("", fields), &[]);
        }
    }

    fn digits_where(&self, predicate: impl Fn(u8) -> bool) -> DigitSet {
        self.rules.shape().digits().iter().filter(|digit| predicate(digit.get())).collect()
    }

    fn write_constraint(&mut self, constraint: &Constraint, is_in_group: bool) {
        if let Some((header, cells)) = find_named_item(self.rules, constraint, is_in_group) {
            return self.write_item(header, &cells);
        }
        use Constraint::*;
        let (rules, side, name) = (self.rules, self.rules.side(), constraint.name());
        if let Some((pairs, table)) = find_relation(rules, constraint) {
            return self.write_relation(constraint, &pairs, &table);
        }
        match constraint {
            Diagonal | AntiDiagonal | Windoku | DisjointGroups => {
                for cells in rules.added_regions(constraint) {
                    self.write_item("AllDifferent", &cells);
                }
            }
            Given { cell, digits } => self.write_givens(&[(*cell, *digits)]),
            Odd { cell } => self.write_givens(&[(*cell, self.digits_where(|d| d % 2 == 1))]),
            Even { cell } => self.write_givens(&[(*cell, self.digits_where(|d| d % 2 == 0))]),
            Indexing { kind, cells } => {
                for &cell in cells {
                    let (targets, position) = rules.indexing_targets(*kind, cell);
                    let expected = self.digits_where(|digit| digit == position);
                    self.write_item("Or", &[]);
                    for (target, digit) in targets.zip(rules.shape().digits()) {
                        self.write_givens(&[(cell, digit.into()), (target, expected)]);
                    }
                    self.write_item("End", &[]);
                }
            }
            Cage { cells, sum } => {
                self.write_item("AllDifferent", cells);
                self.write_item(format_args!("Sum~{}", sum.unwrap_or(0)), cells);
            }
            LittleKiller { sum, .. } => {
                self.write_item(format_args!("Sum~{sum}"), &rules.cells_of(constraint));
            }
            Sum { terms, total } => self.write_sum(name, terms, *total),
            PillArrow { pill, cells } => {
                let weights = pill.iter().rev().zip([-1, -10, -100, -1000]);
                let terms = weights.chain(cells.iter().map(|cell| (cell, 1)));
                self.write_sum(name, &terms.map(|(&cell, k)| (cell, k)).collect::<Vec<_>>(), 0);
                for &cell in pill[1..].iter().filter(|_| side > 9) {
                    self.write_givens(&[(cell, self.digits_where(|digit| digit <= 9))]);
                }
            }
            Automaton { name: label, automaton, segments } => {
                let fields = join("~-", segments.iter().map(|cells| CellFields(cells)));
                match encode_automaton(automaton, side + usize::from(segments.len() > 1), side) {
                    Some(data) => self.write_line(&format!("NFA~{data}"), label, &fields),
                    None => self.write_placeholder(constraint),
                }
            }
            Or(members) => self.write_group("Or", members),
            And(members) => self.write_group("And", members),
            _ => self.write_placeholder(constraint),
        }
    }

    fn write_relation(&mut self, constraint: &Constraint, pairs: &[[Cell; 2]], table: &PairTable) {
        use Constraint::*;
        let name = match constraint {
            Pair { name, .. } | AllPairs { name, .. } => name,
            _ => constraint.name(),
        };
        match constraint {
            Maximum { .. } => pairs.iter().for_each(|pair| self.write_item("GreaterThan", pair)),
            Minimum { .. } => {
                pairs.iter().for_each(|&[a, b]| self.write_item("GreaterThan", &[b, a]))
            }
            Clone { .. } => {
                pairs
                    .iter()
                    .filter(|[a, b]| a != b)
                    .for_each(|pair| self.write_item("SameValues~2", pair));
            }
            Pair { cells, .. } | SlowThermometer { cells } => {
                self.write_table("Pair", name, table, &[cells]);
            }
            // ISS takes `PairX` only with a symmetric table and distinct cells.
            AllPairs { cells, .. } | Nabner { cells }
                if *table == table.transpose() && pairs.iter().all(|[a, b]| a != b) =>
            {
                self.write_table("PairX", name, table, &[cells]);
            }
            _ => self.write_table("Pair", name, table, pairs),
        }
    }

    fn write_sum(&mut self, name: &str, terms: &[(Cell, i32)], total: i32) {
        let (cells, coefficients): (Vec<_>, Vec<_>) = terms.iter().copied().unzip();
        if coefficients.iter().any(|coefficient| coefficient.abs() > MAX_COEFFICIENT) {
            self.refused.get_or_insert_with(|| name.into());
        }
        if coefficients.iter().all(|&coefficient| coefficient == 1) {
            self.write_item(format_args!("Sum~{total}"), &cells);
        } else {
            self.write_item(format_args!("Sum~{total}_=_{}", join("_", coefficients)), &cells);
        }
    }

    fn write_table(
        &mut self,
        kind: &str,
        name: &str,
        table: &PairTable,
        lines: &[impl AsRef<[Cell]>],
    ) {
        let header = format!("{kind}~{}", encode_table(table, self.rules.side()));
        lines.iter().for_each(|cells| self.write_line(&header, name, &CellFields(cells.as_ref())));
    }

    /// Writes one line of a `Pair` or `NFA` item. Successive lines share an item where they can.
    fn write_line(&mut self, header: &str, name: &str, fields: &dyn Display) {
        let header = format!("{header}~_{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
        if header == self.open_header {
            let _ = write!(self.text, "~{fields}");
        } else {
            let _ = write!(self.text, ".{header}{fields}");
            self.open_header = header;
        }
    }

    fn write_group(&mut self, kind: &str, members: &[Constraint]) {
        self.write_item(kind, &[]);
        for member in members {
            let start = self.text.len();
            self.write_constraint(member, true);
            if kind == "Or" {
                self.open_header.clear();
                // Each item is one alternative, so a member of several items needs a group.
                let is_group = matches!(member, Constraint::Or(_) | Constraint::And(_));
                if !is_group && self.text[start..].matches('.').count() != 1 {
                    self.text.insert_str(start, ".And");
                    self.write_item("End", &[]);
                }
            }
        }
        self.write_item("End", &[]);
    }

    /// Writes an item that every reader refuses, so that the constraint is never dropped silently.
    fn write_placeholder(&mut self, constraint: &Constraint) {
        let (name, cells) = (constraint.name(), self.rules.cells_of(constraint));
        self.refused.get_or_insert_with(|| name.into());
        let label = utf8_percent_encode(name, NON_ALPHANUMERIC);
        self.write_item(format_args!("Custom~_{label}"), &cells);
    }
}
