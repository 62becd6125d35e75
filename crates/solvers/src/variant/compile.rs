//! Translates each named constraint into primitives.

use std::sync::Arc;

use sudoku_core::{Automaton, Cell, Constraint, CustomConstraint, PairTable, Rules};

use super::cell_set::CellIndex;
use super::mask::{Bits, Mask, up_to};
use super::propagators::{Contains, Equation};

/// With more segments than this, each is equated to the shortest only, not to every other.
const MAX_PAIRED_SEGMENTS: usize = 5;

/// What a named constraint means, before the peers of each cell are known.
#[derive(Clone, Debug)]
pub(super) enum Primitive {
    Unary(CellIndex, Mask),
    /// The cells are distinct, as in the next two.
    AllDifferent(Vec<CellIndex>),
    Cage(Vec<CellIndex>, i64),
    /// The cells differ, and hold one of the sets of digits.
    DigitSets(Vec<CellIndex>, Vec<Mask>),
    /// Each pair of cells, which may be one cell twice, is in the relation.
    Relation(Vec<[CellIndex; 2]>, PairTable),
    Equation(Equation),
    Element {
        index: CellIndex,
        targets: Vec<CellIndex>,
        digit: Mask,
    },
    Between(Vec<CellIndex>),
    Lockout(Vec<CellIndex>, u8),
    Sandwich(Vec<CellIndex>, i64),
    Skyscraper(Vec<CellIndex>, usize),
    Contains(Contains),
    SameValues([Vec<CellIndex>; 2]),
    CountingCircles(Vec<CellIndex>),
    CountDistinct(CellIndex, Vec<CellIndex>),
    Automaton(Automaton, Vec<Option<CellIndex>>),
    Disjunction(Vec<Vec<Primitive>>),
    Custom(Vec<CellIndex>, Arc<dyn CustomConstraint>),
}

pub(super) struct Compiler<'a> {
    rules: &'a Rules,
    pub(super) primitives: Vec<Primitive>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self { rules, primitives: Vec::new() }
    }

    fn index_of(&self, cell: Cell) -> CellIndex {
        (cell.row() * self.rules.side() + cell.column()) as CellIndex
    }

    pub(super) fn indices_of(&self, cells: &[Cell]) -> Vec<CellIndex> {
        self.collect_indices(cells.iter().copied())
    }

    fn collect_indices(&self, cells: impl Iterator<Item = Cell>) -> Vec<CellIndex> {
        cells.map(|cell| self.index_of(cell)).collect()
    }

    fn add(&mut self, primitive: Primitive) {
        self.primitives.push(primitive);
    }

    fn build_table(&self, allows: &dyn Fn(u8, u8) -> bool) -> PairTable {
        PairTable::from_fn(self.rules.side(), allows)
    }

    fn add_relation(&mut self, pairs: &[[Cell; 2]], table: PairTable) {
        let pairs = pairs.iter().map(|pair| pair.map(|cell| self.index_of(cell))).collect();
        self.add(Primitive::Relation(pairs, table));
    }

    /// Relates each of `cells` to those from `min_step` to `max_step` positions after it.
    fn add_line(&mut self, cells: &[Cell], (min_step, max_step): (usize, usize), table: PairTable) {
        let steps = min_step..=max_step.min(cells.len());
        let pairs = steps.flat_map(|step| cells.iter().zip(&cells[step..]).map(|(&a, &b)| [a, b]));
        self.add_relation(&pairs.collect::<Vec<_>>(), table);
    }

    /// Any `period` successive cells are in different classes, of which there are `period`.
    fn add_periodic_line(&mut self, cells: &[Cell], period: usize, class_of: &dyn Fn(u8) -> u8) {
        self.add_line(cells, (1, period - 1), self.build_table(&|a, b| class_of(a) != class_of(b)));
        self.add_line(
            cells,
            (period, period),
            self.build_table(&|a, b| class_of(a) == class_of(b)),
        );
    }

    /// The sum of `left` is `total` more than the sum of `right`.
    fn add_equation(&mut self, left: &[Cell], right: &[Cell], total: i64) {
        let left = left.iter().map(|&cell| (self.index_of(cell), 1));
        let terms = left.chain(right.iter().map(|&cell| (self.index_of(cell), -1))).collect();
        self.add(Primitive::Equation(Equation::new(terms, total)));
    }

    fn add_equal_sums(&mut self, mut segments: Vec<&[Cell]>) {
        segments.sort_by_key(|segment| segment.len());
        let is_paired =
            segments.len() <= MAX_PAIRED_SEGMENTS && segments.iter().all(|s| s.len() > 1);
        for (index, first) in
            segments.iter().enumerate().take(if is_paired { usize::MAX } else { 1 })
        {
            segments[index + 1..].iter().for_each(|second| self.add_equation(second, first, 0));
        }
    }

    fn add_contains(&mut self, cells: &[Cell], digits: &[u8], is_exact: bool) {
        let count =
            |digit: u8| (1u16 << (digit - 1), digits.iter().filter(|&&d| d == digit).count());
        let counts = (1..=16).map(count).filter(|&(_, count)| count > 0).collect();
        self.add(Primitive::Contains(Contains { cells: self.indices_of(cells), counts, is_exact }));
    }

    /// Adds the primitives of `constraint`.
    ///
    /// # Errors
    /// `constraint`, or a member of its group, if it is of a kind that this function does not know.
    pub(super) fn add_constraint(
        &mut self,
        constraint: &'a Constraint,
    ) -> Result<(), &'a Constraint> {
        use Constraint as C;
        let (rules, side) = (self.rules, self.rules.side());
        let is_ratio =
            |a: u8, b: u8, ratio: u8| u16::from(a.min(b)) * u16::from(ratio) == u16::from(a.max(b));
        match constraint {
            C::Diagonal | C::AntiDiagonal | C::Windoku | C::DisjointGroups => {
                for region in rules.added_regions(constraint) {
                    self.add(Primitive::AllDifferent(self.indices_of(&region)));
                }
            }
            C::ExtraRegion { cells } | C::Cage { cells, sum: None } => {
                self.add(Primitive::AllDifferent(self.indices_of(cells)));
            }
            C::Cage { cells, sum: Some(sum) } => {
                self.add(Primitive::Cage(self.indices_of(cells), (*sum).into()));
            }
            C::AntiKnight
            | C::AntiKing
            | C::NonConsecutive
            | C::Minimum { .. }
            | C::Maximum { .. }
            | C::NegativeKropki { .. }
            | C::NegativeXv { .. } => {
                let table = self.build_table(&|a, b| match constraint {
                    C::NonConsecutive => a.abs_diff(b) != 1,
                    C::Minimum { .. } => a < b,
                    C::Maximum { .. } => a > b,
                    C::NegativeKropki { differences, ratios } => {
                        !differences.contains(&a.abs_diff(b))
                            && !ratios.iter().any(|&ratio| is_ratio(a, b, ratio))
                    }
                    C::NegativeXv { sums } => !sums.contains(&(a + b)),
                    _ => a != b,
                });
                self.add_relation(&rules.implied_pairs(constraint), table);
            }
            C::Given { cell, digits } => {
                self.add(Primitive::Unary(self.index_of(*cell), digits.bits() as Mask))
            }
            C::Odd { cell } => self.add(Primitive::Unary(self.index_of(*cell), 0x5555)),
            C::Even { cell } => self.add(Primitive::Unary(self.index_of(*cell), 0xaaaa)),
            &C::WhiteDot { cells, difference } => {
                self.add_relation(&[cells], self.build_table(&|a, b| a.abs_diff(b) == difference));
            }
            &C::BlackDot { cells, ratio } => {
                self.add_relation(&[cells], self.build_table(&|a, b| is_ratio(a, b, ratio)));
            }
            C::Xv { cells, sum } => self.add_equation(cells, &[], (*sum).into()),
            &C::GreaterThan { cells } => {
                self.add_relation(&[cells], self.build_table(&|a, b| a > b))
            }
            C::Quadruple { top_left, digits } => {
                self.add_contains(&Rules::quadruple_cells(*top_left), digits, false);
            }
            C::ContainsAtLeast { cells, digits } => self.add_contains(cells, digits, false),
            C::ContainsExactly { cells, digits } => self.add_contains(cells, digits, true),
            C::Clone { cells, clone_cells } => {
                let pairs: Vec<_> = cells.iter().zip(clone_cells).map(|(&a, &b)| [a, b]).collect();
                self.add_relation(&pairs, self.build_table(&|a, b| a == b));
            }
            C::Palindrome { cells } => {
                let pairs = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                let pairs: Vec<_> = pairs.map(|(&a, &b)| [a, b]).collect();
                self.add_relation(&pairs, self.build_table(&|a, b| a == b));
            }
            C::SameValues { sets } => {
                for set in &sets[1..] {
                    self.add(Primitive::SameValues([
                        self.indices_of(&sets[0]),
                        self.indices_of(set),
                    ]));
                }
            }
            C::Indexing { kind, cells } => {
                for &cell in cells {
                    let (targets, digit) = rules.indexing_targets(*kind, cell);
                    let (index, targets) = (self.index_of(cell), self.collect_indices(targets));
                    self.add(Primitive::Element { index, targets, digit: 1 << (digit - 1) });
                }
            }
            C::Sum { terms, total } => {
                let terms =
                    terms.iter().map(|&(cell, factor)| (self.index_of(cell), factor.into()));
                self.add(Primitive::Equation(Equation::new(terms.collect(), (*total).into())));
            }
            C::Arrow { circle, cells } => self.add_equation(cells, &[*circle], 0),
            C::PillArrow { pill, cells } => {
                let mut terms: Vec<_> =
                    cells.iter().map(|&cell| (self.index_of(cell), 1)).collect();
                for (power, &cell) in pill.iter().rev().enumerate() {
                    terms.push((self.index_of(cell), -(10i64.pow(power as u32))));
                }
                pill[1..]
                    .iter()
                    .for_each(|&cell| self.add(Primitive::Unary(self.index_of(cell), up_to(9))));
                self.add(Primitive::Equation(Equation::new(terms, 0)));
            }
            C::DoubleArrow { cells } => {
                self.add_equation(
                    &cells[1..cells.len() - 1],
                    &[cells[0], cells[cells.len() - 1]],
                    0,
                );
            }
            &C::LittleKiller { start, direction, sum } => {
                let cells: Vec<_> = rules.diagonal_cells(start, direction).collect();
                self.add_equation(&cells, &[], sum.into());
            }
            C::EqualSum { segments } => {
                self.add_equal_sums(segments.iter().map(Vec::as_slice).collect())
            }
            C::RegionSumLine { cells } => {
                self.add_equal_sums(rules.split_by_region(cells).collect())
            }
            C::Zipper { cells } => {
                let last = cells.len().saturating_sub(1);
                let pairs: Vec<_> =
                    (0..cells.len() / 2).map(|i| [cells[i], cells[last - i]]).collect();
                let middle = (cells.len() % 2 == 1).then(|| &cells[last / 2..=last / 2]);
                self.add_equal_sums(pairs.iter().map(|pair| &pair[..]).chain(middle).collect());
            }
            C::Thermometer { cells } => {
                self.add_line(cells, (1, 1), self.build_table(&|a, b| a < b));
                self.add_line(cells, (2, side), self.build_table(&|a, b| a != b));
            }
            C::SlowThermometer { cells } => {
                self.add_line(cells, (1, 1), self.build_table(&|a, b| a <= b))
            }
            C::Whisper { cells, difference } => {
                self.add_line(
                    cells,
                    (1, 1),
                    self.build_table(&|a, b| a.abs_diff(b) >= *difference),
                );
            }
            C::Renban { cells } => {
                let runs = (0..=side - cells.len().max(1)).map(|start| up_to(cells.len()) << start);
                self.add(Primitive::DigitSets(self.indices_of(cells), runs.collect()));
            }
            C::Nabner { cells } => {
                self.add_all_pairs(cells, self.build_table(&|a, b| a.abs_diff(b) > 1))
            }
            C::AllPairs { table, cells, .. } => self.add_all_pairs(cells, *table),
            C::Pair { table, cells, .. } => self.add_line(cells, (1, 1), *table),
            C::Between { cells } => self.add(Primitive::Between(self.indices_of(cells))),
            C::Lockout { cells, difference } => {
                self.add(Primitive::Lockout(self.indices_of(cells), *difference))
            }
            C::Entropic { cells } => {
                self.add_periodic_line(cells, 3, &|d| (d - 1) / (side as u8 / 3))
            }
            C::Modular { cells, modulus } => {
                self.add_periodic_line(cells, (*modulus).into(), &|d| d % modulus)
            }
            &C::Sandwich { edge, index, sum } => {
                let line = self.collect_indices(rules.cells_from_edge(edge, index));
                self.add(Primitive::Sandwich(line, sum.into()));
            }
            &C::XSum { edge, index, sum } => {
                let line = self.collect_indices(rules.cells_from_edge(edge, index));
                let branch = |len: usize| {
                    let cage = Primitive::Cage(line[..len].to_vec(), sum.into());
                    vec![Primitive::Unary(line[0], 1 << (len - 1)), cage]
                };
                self.add(Primitive::Disjunction((1..=side).map(branch).collect()));
            }
            &C::Skyscraper { edge, index, count } => {
                let line = self.collect_indices(rules.cells_from_edge(edge, index));
                self.add(Primitive::Skyscraper(line, count.into()));
            }
            &C::NumberedRoom { edge, index, digit } => {
                let targets = self.collect_indices(rules.cells_from_edge(edge, index));
                self.add(Primitive::Element {
                    index: targets[0],
                    targets,
                    digit: 1 << (digit - 1),
                });
            }
            C::CountingCircles { cells } => {
                self.add(Primitive::CountingCircles(self.indices_of(cells)))
            }
            C::CountDistinct { control, cells } => {
                self.add(Primitive::CountDistinct(self.index_of(*control), self.indices_of(cells)));
            }
            C::Automaton { automaton, segments, .. } => {
                let lists = segments
                    .iter()
                    .map(|cells| cells.iter().map(|&c| Some(self.index_of(c))).collect());
                let sequence = lists.collect::<Vec<Vec<_>>>().join(&None);
                self.add(Primitive::Automaton(automaton.clone(), sequence));
            }
            C::And(members) => members.iter().try_for_each(|member| self.add_constraint(member))?,
            C::Or(members) => {
                let branch = |member| {
                    let mut branch = Self::new(rules);
                    branch.add_constraint(member).map(|()| branch.primitives)
                };
                self.add(Primitive::Disjunction(
                    members.iter().map(branch).collect::<Result<_, _>>()?,
                ));
            }
            C::Custom(custom) => {
                self.add(Primitive::Custom(self.indices_of(custom.cells()), custom.clone()))
            }
            _ => return Err(constraint),
        }
        Ok(())
    }

    /// Relates each of `cells` to every later one. A symmetric relation between different digits
    /// becomes the list of the sets that it allows, which prunes more than its pairs do.
    fn add_all_pairs(&mut self, cells: &[Cell], table: PairTable) {
        let (side, mut indices) = (self.rules.side(), self.indices_of(cells));
        indices.sort_unstable();
        let is_exclusive = (1..=side as u8).all(|digit| !table.allows(digit, digit));
        if is_exclusive
            && table == table.transpose()
            && (3..=side).contains(&cells.len())
            && indices.is_sorted_by(|a, b| a < b)
            && let Some(sets) = list_cliques(&table, side, cells.len())
        {
            return self.add(Primitive::DigitSets(indices, sets));
        }
        self.add_line(cells, (1, usize::MAX), table);
    }
}

/// The sets of `size` digits in which `table` allows every pair, unless there are too many.
pub(super) fn list_cliques(table: &PairTable, side: usize, size: usize) -> Option<Vec<Mask>> {
    const MAX_SETS: usize = 256;
    // Each set, and the greater digits that extend it.
    let mut cliques = vec![(0, up_to(side))];
    for _ in 0..size {
        let mut larger = Vec::new();
        for (set, extensions) in cliques {
            for index in Bits(extensions.into()) {
                larger.push((
                    set | 1 << index,
                    extensions & table.masks()[index] & !up_to(index + 1),
                ));
            }
        }
        cliques = (larger.len() <= MAX_SETS).then_some(larger)?;
    }
    Some(cliques.into_iter().map(|(set, _)| set).collect())
}
