//! A plain checker for each constraint, written from its definition.
//!
//! The same code checks a solution and a puzzle's givens. With blanks it deduces nothing: it
//! reports a relation between two cells once both are filled, and any other condition once all
//! of its cells are.

use super::{Automaton, Constraint, Regions, Rules, Violation};
use crate::{Cell, Clash, Digit};

/// Checks `values`, in reading order with 0 for a blank and none greater than the side.
pub(super) fn check_values(rules: &Rules, values: &[u8]) -> Result<(), Violation> {
    let checker = Checker { rules, side: rules.side(), values };
    checker.check_units()?;
    for (index, constraint) in rules.constraints().iter().enumerate() {
        if !checker.allows(constraint) {
            let pair = checker.find_violating_pair(constraint);
            let cells = pair.map_or_else(|| rules.cells_of(constraint), Vec::from);
            return Err(Violation::Constraint { index, name: constraint.name().into(), cells });
        }
    }
    Ok(())
}

struct Checker<'a> {
    rules: &'a Rules,
    side: usize,
    values: &'a [u8],
}

impl Checker<'_> {
    fn check_units(&self) -> Result<(), Violation> {
        // The extra region collects the cells that are in no region, and is never reported.
        let (mut columns, mut regions) = ([0u32; Rules::MAX_SIDE], [0u32; Rules::MAX_SIDE + 1]);
        let mut repeats = 0;
        let region_rows = self.rules.region_indices.chunks(self.side);
        for (values, indices) in self.values.chunks(self.side).zip(region_rows) {
            let mut row = 0;
            for ((&value, &index), column) in values.iter().zip(indices).zip(&mut columns) {
                let (bit, index) = (1 << value & !1, usize::from(index).min(Rules::MAX_SIDE));
                let region = if index < Rules::MAX_SIDE { regions[index] } else { 0 };
                repeats |= bit & (row | *column | region);
                (row, *column, regions[index]) = (row | bit, *column | bit, region | bit);
            }
        }
        if repeats == 0 { Ok(()) } else { self.find_unit_violation().map_or(Ok(()), Err) }
    }

    fn find_unit_violation(&self) -> Option<Violation> {
        let (shape, has_boxes) =
            (self.rules.shape(), matches!(self.rules.regions(), Regions::Boxes(_)));
        for unit in shape.units().take(self.side * if has_boxes { 3 } else { 2 }) {
            let cells: Vec<_> = shape.cells_of(unit).collect();
            if let Some([first, second]) = self.find_repeat(&cells) {
                return Some(Clash { digit: self.digit(first)?, first, second, unit }.into());
            }
        }
        self.rules.region_cells().iter().enumerate().find_map(|(index, region)| {
            let cells = self.find_repeat(region)?;
            Some(Violation::Region { index, digit: self.digit(cells[0])?, cells })
        })
    }

    /// Whether `constraint` holds, as far as the filled cells show.
    fn allows(&self, constraint: &Constraint) -> bool {
        use Constraint::*;
        let side = self.side as u8;
        match constraint {
            Diagonal
            | AntiDiagonal
            | Windoku
            | DisjointGroups
            | AntiKnight
            | AntiKing
            | NonConsecutive
            | NegativeKropki { .. }
            | NegativeXv { .. }
            | Minimum { .. }
            | Maximum { .. } => self.find_violating_pair(constraint).is_none(),
            ExtraRegion { cells } => self.find_repeat(cells).is_none(),
            Given { cell, digits } => self.digit(*cell).is_none_or(|digit| digits.contains(digit)),
            Odd { cell } => self.value(*cell).is_none_or(|value| value % 2 == 1),
            Even { cell } => self.value(*cell).is_none_or(|value| value % 2 == 0),
            WhiteDot { cells, difference } => {
                self.allows_pair(*cells, |a, b| a.abs_diff(b) == *difference)
            }
            BlackDot { cells, ratio } => self.allows_pair(*cells, |a, b| has_ratio(a, b, *ratio)),
            Xv { cells, sum } => self.allows_pair(*cells, |a, b| a + b == *sum),
            GreaterThan { cells } => self.allows_pair(*cells, |a, b| a > b),
            Clone { cells, clone_cells } => cells
                .iter()
                .zip(clone_cells)
                .all(|(&a, &b)| self.allows_pair([a, b], |a, b| a == b)),
            Indexing { kind, cells } => cells.iter().all(|&cell| {
                let (mut targets, expected) = self.rules.indexing_targets(*kind, cell);
                let target = self.digit(cell).and_then(|digit| targets.nth(digit.index()));
                target.and_then(|cell| self.value(cell)).is_none_or(|value| value == expected)
            }),
            Cage { cells, sum } => {
                self.find_repeat(cells).is_none()
                    && sum.zip(self.sum(cells)).is_none_or(|(sum, found)| i32::from(sum) == found)
            }
            EqualSum { segments } => are_equal(segments.iter().filter_map(|cells| self.sum(cells))),
            RegionSumLine { cells } => {
                are_equal(self.rules.split_by_region(cells).filter_map(|cells| self.sum(cells)))
            }
            Zipper { cells } => {
                let middle = cells.len() / 2;
                let pairs = cells.iter().zip(cells.iter().rev()).take(middle);
                let sums = pairs.filter_map(|(&first, &second)| self.sum(&[first, second]));
                let centre = self.value(cells[middle]).filter(|_| cells.len() % 2 == 1);
                are_equal(sums.chain(centre.map(i32::from)))
            }
            Thermometer { cells } => self.allows_within(cells, 1, |a, b| a < b),
            SlowThermometer { cells } => self.allows_within(cells, 1, |a, b| a <= b),
            Whisper { cells, difference } => {
                self.allows_within(cells, 1, |a, b| a.abs_diff(b) >= *difference)
            }
            Renban { cells } => self.allows_within(cells, cells.len(), |a, b| {
                a != b && usize::from(a.abs_diff(b)) < cells.len()
            }),
            Nabner { cells } => self.allows_within(cells, cells.len(), |a, b| a.abs_diff(b) > 1),
            Palindrome { cells } => {
                let mut pairs = cells.iter().zip(cells.iter().rev());
                pairs.all(|(&first, &second)| self.allows_pair([first, second], |a, b| a == b))
            }
            Between { cells } => {
                self.allows_inner_cells(cells, |low, value, high| low < value && value < high)
            }
            Lockout { cells, difference } => {
                let ends = [cells[0], cells[cells.len() - 1]];
                self.allows_pair(ends, |a, b| a.abs_diff(b) >= *difference)
                    && self
                        .allows_inner_cells(cells, |low, value, high| value < low || high < value)
            }
            Entropic { cells } => {
                self.allows_within(cells, 2, |a, b| (a - 1) / (side / 3) != (b - 1) / (side / 3))
            }
            Modular { cells, modulus } => {
                self.allows_within(cells, usize::from(*modulus) - 1, |a, b| {
                    a % modulus != b % modulus
                })
            }
            Pair { table, cells, .. } => self.allows_within(cells, 1, |a, b| table.allows(a, b)),
            AllPairs { table, cells, .. } => {
                self.allows_within(cells, cells.len(), |a, b| table.allows(a, b))
            }
            Or(members) => members.iter().any(|member| self.allows(member)),
            And(members) => members.iter().all(|member| self.allows(member)),
            Quadruple { .. }
            | SameValues { .. }
            | Sum { .. }
            | Arrow { .. }
            | PillArrow { .. }
            | DoubleArrow { .. }
            | LittleKiller { .. }
            | Sandwich { .. }
            | XSum { .. }
            | Skyscraper { .. }
            | NumberedRoom { .. }
            | CountingCircles { .. }
            | CountDistinct { .. }
            | ContainsAtLeast { .. }
            | ContainsExactly { .. }
            | Automaton { .. }
            | Custom(_) => self.evaluate_filled(constraint).unwrap_or(true),
        }
    }

    /// Whether a constraint on more than two cells holds, or `None` if it reads a blank.
    fn evaluate_filled(&self, constraint: &Constraint) -> Option<bool> {
        use Constraint::*;
        Some(match constraint {
            Quadruple { top_left, digits } => {
                self.contains(&Rules::quadruple_cells(*top_left), digits, usize::ge)?
            }
            ContainsAtLeast { cells, digits } => self.contains(cells, digits, usize::ge)?,
            ContainsExactly { cells, digits } => self.contains(cells, digits, usize::eq)?,
            SameValues { sets } => are_equal(sets.iter().filter_map(|set| self.count_digits(set))),
            CountingCircles { cells } => {
                let counts = self.count_digits(cells)?;
                counts.iter().enumerate().all(|(digit, &count)| count == 0 || count == digit)
            }
            CountDistinct { control, cells } => {
                let counts = self.count_digits(cells)?;
                counts.iter().filter(|&&count| count > 0).count()
                    == usize::from(self.value(*control)?)
            }
            Sum { terms, total } => {
                let products = terms.iter().map(|&(cell, k)| Some(k * self.sum(&[cell])?));
                products.sum::<Option<i32>>()? == *total
            }
            Arrow { circle, cells } => self.sum(&[*circle])? == self.sum(cells)?,
            PillArrow { pill, cells } => {
                let mut number = 0;
                for (index, &cell) in pill.iter().enumerate() {
                    let value = self.value(cell)?;
                    if index > 0 && value > 9 {
                        return Some(false);
                    }
                    number = 10 * number + i32::from(value);
                }
                number == self.sum(cells)?
            }
            DoubleArrow { cells } => {
                let last = cells.len() - 1;
                self.sum(&[cells[0], cells[last]])? == self.sum(&cells[1..last])?
            }
            LittleKiller { start, direction, sum } => {
                self.sum_values(self.rules.diagonal_cells(*start, *direction))? == i32::from(*sum)
            }
            Sandwich { edge, index, sum } => {
                let line = self.rules.cells_from_edge(*edge, *index);
                let find = |digit| line.clone().position(|cell| self.value(cell) == Some(digit));
                let (first, second) = (find(1)?, find(self.side as u8)?);
                let between = line.take(first.max(second)).skip(first.min(second) + 1);
                self.sum_values(between)? == i32::from(*sum)
            }
            XSum { edge, index, sum } => {
                let line = self.rules.cells_from_edge(*edge, *index);
                let length = self.value(line.clone().next()?)?;
                self.sum_values(line.take(length.into()))? == i32::from(*sum)
            }
            Skyscraper { edge, index, count } => {
                let (mut tallest, mut visible_count) = (0, 0);
                for cell in self.rules.cells_from_edge(*edge, *index) {
                    let height = self.value(cell)?;
                    visible_count += u8::from(height > tallest);
                    tallest = tallest.max(height);
                }
                visible_count == *count
            }
            NumberedRoom { edge, index, digit } => {
                let mut line = self.rules.cells_from_edge(*edge, *index);
                let first = self.digit(line.clone().next()?)?;
                self.value(line.nth(first.index())?)? == *digit
            }
            Automaton { automaton, segments, .. } => {
                let mut symbols = Vec::new();
                for cells in segments {
                    for &cell in cells {
                        symbols.push(1 << self.digit(cell)?.index());
                    }
                    symbols.push(self::Automaton::SEPARATOR);
                }
                symbols.pop();
                automaton.accepts(symbols)
            }
            Custom(custom) => {
                let digits = custom.cells().iter().map(|&cell| self.digit(cell));
                custom.is_satisfied(&digits.collect::<Option<Vec<_>>>()?)
            }
            _ => self.allows(constraint),
        })
    }

    /// Two cells that break a constraint that implies regions or pairs.
    fn find_violating_pair(&self, constraint: &Constraint) -> Option<[Cell; 2]> {
        match constraint {
            Constraint::AntiKnight | Constraint::AntiKing => {
                self.find_implied_pair(constraint, |a, b| a != b)
            }
            Constraint::NonConsecutive => {
                self.find_implied_pair(constraint, |a, b| a.abs_diff(b) != 1)
            }
            Constraint::NegativeKropki { differences, ratios } => {
                self.find_implied_pair(constraint, |a, b| {
                    !differences.contains(&a.abs_diff(b))
                        && !ratios.iter().any(|&ratio| has_ratio(a, b, ratio))
                })
            }
            Constraint::NegativeXv { sums } => {
                self.find_implied_pair(constraint, |a, b| !sums.contains(&(a + b)))
            }
            Constraint::Minimum { .. } => self.find_implied_pair(constraint, |a, b| a < b),
            Constraint::Maximum { .. } => self.find_implied_pair(constraint, |a, b| a > b),
            _ => self.rules.added_regions(constraint).iter().find_map(|r| self.find_repeat(r)),
        }
    }

    fn find_implied_pair(
        &self,
        constraint: &Constraint,
        allows: impl Fn(u8, u8) -> bool,
    ) -> Option<[Cell; 2]> {
        let pairs = self.rules.implied_pairs(constraint);
        pairs.into_iter().find(|&pair| !self.allows_pair(pair, &allows))
    }

    fn find_repeat(&self, cells: &[Cell]) -> Option<[Cell; 2]> {
        let mut first_with_value = [None; Rules::MAX_SIDE + 1];
        cells.iter().find_map(|&cell| {
            Some([first_with_value[usize::from(self.value(cell)?)].replace(cell)?, cell])
        })
    }

    fn value(&self, cell: Cell) -> Option<u8> {
        self.values.get(cell.row() * self.side + cell.column()).copied().filter(|&value| value != 0)
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.value(cell).and_then(Digit::new)
    }

    fn sum(&self, cells: &[Cell]) -> Option<i32> {
        self.sum_values(cells.iter().copied())
    }

    fn sum_values(&self, cells: impl Iterator<Item = Cell>) -> Option<i32> {
        cells.map(|cell| self.value(cell).map(i32::from)).sum()
    }

    /// How often each digit occurs in `cells`, indexed by its value.
    fn count_digits(&self, cells: &[Cell]) -> Option<[usize; Rules::MAX_SIDE + 1]> {
        let mut counts = [0; Rules::MAX_SIDE + 1];
        for &cell in cells {
            counts[usize::from(self.value(cell)?)] += 1;
        }
        Some(counts)
    }

    /// Whether `compare(count in cells, count in digits)` holds for each of `digits`.
    fn contains(
        &self,
        cells: &[Cell],
        digits: &[u8],
        compare: fn(&usize, &usize) -> bool,
    ) -> Option<bool> {
        let counts = self.count_digits(cells)?;
        Some(digits.iter().all(|&digit| {
            let listed_count = digits.iter().filter(|&&other| other == digit).count();
            compare(&counts[usize::from(digit)], &listed_count)
        }))
    }

    fn allows_pair(&self, [first, second]: [Cell; 2], allows: impl Fn(u8, u8) -> bool) -> bool {
        self.value(first).zip(self.value(second)).is_none_or(|(a, b)| allows(a, b))
    }

    /// Whether `allows` holds for each cell and each of the next `distance` cells.
    fn allows_within(
        &self,
        cells: &[Cell],
        distance: usize,
        allows: impl Fn(u8, u8) -> bool,
    ) -> bool {
        cells.iter().enumerate().all(|(index, &first)| {
            let mut later = cells[index + 1..].iter().take(distance);
            later.all(|&second| self.allows_pair([first, second], &allows))
        })
    }

    /// Whether `allows(lesser end, value, greater end)` holds for each cell between the ends.
    fn allows_inner_cells(&self, cells: &[Cell], allows: fn(u8, u8, u8) -> bool) -> bool {
        let last = cells.len() - 1;
        self.allows_pair([cells[0], cells[last]], |a, b| {
            let mut values = cells[1..last].iter().filter_map(|&cell| self.value(cell));
            values.all(|value| allows(a.min(b), value, a.max(b)))
        })
    }
}

fn has_ratio(first: u8, second: u8, ratio: u8) -> bool {
    u16::from(first.max(second)) == u16::from(first.min(second)) * u16::from(ratio)
}

fn are_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}
