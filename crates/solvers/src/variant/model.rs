//! A variant as the search sees it: peers, houses, arcs and propagators.

use sudoku_core::{Constraint, PairTable, Regions, Rules};

use super::arcs::{Arcs, ArcsBuilder};
use super::balance::Balance;
use super::board::Board;
use super::cell_set::{CellIndex, CellSet};
use super::compile::{Compiler, Primitive, list_cliques};
use super::houses::Houses;
use super::layout::Layout;
use super::mask::{Mask, keep_if};
use super::propagators::{Allowed, Cage, Propagator, RangeLine, SumTable, pack_sets};
use super::schedule::{Schedule, Tier};

/// A symmetric relation with at most this many pairs of digits becomes a cage of two cells.
const MAX_LISTED_PAIRS: u32 = 15;

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) layout: Layout,
    pub(super) houses: Houses,
    pub(super) arcs: Arcs,
    pub(super) schedule: Schedule,
    /// The equations that hold outside any disjunction, those of cages included.
    pub(super) balances: Vec<Balance>,
    /// Whether only the clues tell one digit from another.
    pub(super) is_digit_symmetric: bool,
    /// Whether the houses after the rows and columns start with boxes.
    pub(super) has_boxes: bool,
}

impl Model {
    /// Compiles `constraints`, which are some of those of `rules`, and applies their unary parts
    /// to `root`.
    ///
    /// # Errors
    /// A constraint of a kind that has no translation.
    pub(super) fn new<'a>(
        rules: &'a Rules,
        constraints: &mut dyn Iterator<Item = &'a Constraint>,
        root: &mut Board,
    ) -> Result<Self, &'a Constraint> {
        let (side, mut compiler) = (rules.side(), Compiler::new(rules));
        for constraint in constraints {
            compiler.add_constraint(constraint)?;
        }
        let mut model = Self {
            layout: Layout::new(side),
            houses: Houses::new(side),
            arcs: Arcs::default(),
            schedule: Schedule::new(),
            balances: Vec::new(),
            is_digit_symmetric: true,
            has_boxes: matches!(rules.regions(), Regions::Boxes(_)),
        };
        for (first_step, step) in [(side, 1), (1, side)] {
            for first in (0..side).map(|line| line * first_step) {
                let cells: [_; 16] =
                    std::array::from_fn(|index| (first + index * step) as CellIndex);
                model.add_house(&cells[..side]);
            }
        }
        for region in rules.region_cells() {
            model.add_house(&compiler.indices_of(&region));
        }
        let mut primitives = compiler.primitives;
        primitives.iter_mut().for_each(|primitive| merge_cage_branches(primitive, side));
        primitives.retain(|primitive| !model.add_peers(primitive));
        let mut arcs = ArcsBuilder::new(side);
        model.share_peers(&primitives);
        for primitive in primitives {
            model.add_primitive(primitive, root, &mut arcs);
        }
        model.arcs = arcs.build();
        Ok(model)
    }

    /// Adds `side` cells that all differ. Returns false if there are too many houses to track it.
    pub(super) fn add_house(&mut self, cells: &[CellIndex]) -> bool {
        self.layout.add_clique(cells);
        self.houses.add(cells)
    }

    /// Records which cells `primitive` makes different, and says whether that is all that it means.
    fn add_peers(&mut self, primitive: &Primitive) -> bool {
        match primitive {
            Primitive::AllDifferent(cells) if cells.len() == self.layout.side => {
                self.add_house(cells)
            }
            Primitive::AllDifferent(cells)
            | Primitive::Cage(cells, _)
            | Primitive::DigitSets(cells, _) => {
                self.layout.add_clique(cells);
                matches!(primitive, Primitive::AllDifferent(_)) && cells.len() <= 3
            }
            Primitive::Relation(pairs, table) if self.find_diagonal(table) == 0 => {
                pairs.iter().for_each(|pair| self.layout.add_clique(pair));
                let rows = table.masks()[..self.layout.side].iter().enumerate();
                rows.fold(!0, |all, (index, mask)| all & (mask | 1 << index))
                    == self.layout.all_digits
                    && pairs.iter().all(|[first, second]| first != second)
            }
            Primitive::Between(cells) | Primitive::Lockout(cells, _) => {
                let ends = [cells[0], cells[cells.len() - 1]];
                for &cell in &cells[1..cells.len() - 1] {
                    self.layout.add_clique(&[ends[0], cell, ends[1]]);
                }
                false
            }
            _ => false,
        }
    }

    /// The digits that `table` relates to themselves.
    fn find_diagonal(&self, table: &PairTable) -> Mask {
        let rows = table.masks()[..self.layout.side].iter().enumerate();
        rows.fold(0, |digits, (index, mask)| digits | mask & 1 << index)
    }

    fn share_peers(&mut self, primitives: &[Primitive]) {
        for primitive in primitives {
            if let Primitive::Relation(pairs, table) = primitive
                && table.masks().iter().enumerate().all(|(index, mask)| mask & !(1 << index) == 0)
            {
                pairs.iter().for_each(|&[first, second]| self.layout.share_peers(first, second));
            }
        }
    }

    fn add_primitive(&mut self, primitive: Primitive, root: &mut Board, arcs: &mut ArcsBuilder) {
        self.is_digit_symmetric &=
            matches!(primitive, Primitive::Unary(..) | Primitive::AllDifferent(_));
        match primitive {
            Primitive::Unary(cell, allowed) => return root[cell] &= allowed,
            Primitive::Relation(pairs, table) => {
                return self.add_relation(&pairs, &table, root, arcs);
            }
            Primitive::Cage(ref cells, sum) => {
                self.balances.push(Balance {
                    cells: [CellSet::from_cells(cells), CellSet::EMPTY],
                    total: sum,
                });
            }
            Primitive::Equation(ref equation) => {
                self.balances.extend(Balance::from_equation(equation))
            }
            _ => {}
        }
        let Self { layout, houses, schedule, .. } = self;
        lower(primitive, layout, &mut |propagator| {
            let tier = if propagator.is_expensive() { Tier::Expensive } else { Tier::Cheap };
            schedule.add(tier, propagator.link_houses(&houses.sets));
        });
    }

    pub(super) fn add_implied(&mut self, propagator: Propagator) {
        self.schedule.add(Tier::Implied, propagator.link_houses(&self.houses.sets));
    }

    fn add_relation(
        &mut self,
        pairs: &[[CellIndex; 2]],
        table: &PairTable,
        root: &mut Board,
        arcs: &mut ArcsBuilder,
    ) {
        let (side, all_digits) = (self.layout.side, self.layout.all_digits);
        let build_table = |excluded: Mask| {
            PairTable::from_masks(std::array::from_fn(|index| {
                keep_if(index < side, table.masks()[index] & all_digits & !(excluded & 1 << index))
            }))
        };
        let tables = [build_table(0), build_table(!0)];
        let pair_count: u32 = tables[1].masks().iter().map(|mask| mask.count_ones()).sum();
        let sets = (pair_count <= 2 * MAX_LISTED_PAIRS && tables[1] == tables[1].transpose())
            .then(|| list_cliques(&tables[1], side, 2))
            .flatten();
        for &[first, second] in pairs {
            let must_differ = self.layout.peers(first).contains(second);
            if first == second {
                root[first] &= self.find_diagonal(table);
            } else if let (true, Some(sets)) = (must_differ, &sets) {
                // With few pairs of digits, some digit is often in all that remain.
                self.schedule.add(
                    Tier::Cheap,
                    Propagator::Cage(Cage::new(&[first, second], Allowed::Sets(pack_sets(sets)))),
                );
            } else {
                arcs.add([first, second], &tables[usize::from(must_differ)]);
            }
        }
    }
}

/// Replaces a choice among cages on the same cells by one cage with all of their sets.
fn merge_cage_branches(primitive: &mut Primitive, side: usize) {
    let Primitive::Disjunction(branches) = primitive else { return };
    let Some([Primitive::Cage(cells, _)]) = branches.first().map(Vec::as_slice) else { return };
    let mut sums = Vec::new();
    for branch in &*branches {
        match &branch[..] {
            [Primitive::Cage(other, sum)]
                if CellSet::from_cells(other) == CellSet::from_cells(cells) =>
            {
                sums.push(*sum);
            }
            _ => return,
        }
    }
    sums.sort_unstable();
    sums.dedup();
    let sets = sums
        .into_iter()
        .flat_map(|sum| SumTable::for_side(side).sets(cells.len(), sum).as_flattened());
    *primitive =
        Primitive::DigitSets(cells.clone(), sets.copied().filter(|&set| set != 0).collect());
}

/// Passes each propagator of `primitive` to `emit`.
fn lower(primitive: Primitive, layout: &Layout, emit: &mut dyn FnMut(Propagator)) {
    let list_groups = |cells: &[CellIndex]| {
        let mut groups = Vec::new();
        layout.partition(CellSet::from_cells(cells), |group| groups.push(group.iter().collect()));
        groups
    };
    let count_distinct =
        |cells: &[CellIndex]| list_groups(cells).iter().map(Vec::len).max().unwrap_or(0);
    let range_line = |cells: Vec<CellIndex>, lockout_difference: Option<u8>| {
        let inner = cells[1..cells.len() - 1].to_vec();
        let min_difference =
            lockout_difference.map_or_else(|| count_distinct(&inner).min(16) as u32 + 1, u32::from);
        let (ends, is_inside) = ([cells[0], cells[cells.len() - 1]], lockout_difference.is_none());
        Propagator::RangeLine(RangeLine { ends, inner, is_inside, min_difference })
    };
    let propagator = match primitive {
        Primitive::Relation(pairs, table) => {
            return pairs.into_iter().for_each(|pair| emit(Propagator::Pair(pair, table)));
        }
        Primitive::Between(cells) if cells.len() == 2 => return,
        Primitive::Between(cells) => range_line(cells, None),
        Primitive::Lockout(cells, difference) => range_line(cells, Some(difference)),
        Primitive::Unary(cell, allowed) => Propagator::Unary(cell, allowed),
        Primitive::AllDifferent(cells) => Propagator::AllDifferent(cells),
        Primitive::Cage(cells, sum) => {
            Propagator::Cage(Cage::new(&cells, Allowed::Sum(sum, SumTable::for_side(layout.side))))
        }
        Primitive::DigitSets(cells, sets) => {
            Propagator::Cage(Cage::new(&cells, Allowed::Sets(pack_sets(&sets))))
        }
        Primitive::Equation(equation) => Propagator::from_equation(&equation, layout),
        Primitive::Element { index, targets, digit } => {
            Propagator::Element { index, targets, digit }
        }
        Primitive::Sandwich(cells, sum) => Propagator::Sandwich(cells, sum),
        Primitive::Skyscraper(cells, count) => Propagator::Skyscraper(cells, count),
        Primitive::Contains(contains) => Propagator::Contains(contains),
        Primitive::SameValues(sets) => Propagator::SameValues(sets),
        Primitive::CountingCircles(cells) => {
            Propagator::CountingCircles { groups: list_groups(&cells), cells }
        }
        Primitive::CountDistinct(control, cells) => {
            Propagator::CountDistinct { control, min_count: count_distinct(&cells), cells }
        }
        Primitive::Automaton(automaton, sequence) => Propagator::Automaton(automaton, sequence),
        Primitive::Custom(cells, constraint) => Propagator::Custom(cells, constraint),
        Primitive::Disjunction(branches) => {
            let lower_branch = |branch: Vec<Primitive>| {
                let mut propagators = Vec::new();
                branch
                    .into_iter()
                    .for_each(|member| lower(member, layout, &mut |p| propagators.push(p)));
                propagators
            };
            Propagator::Disjunction(branches.into_iter().map(lower_branch).collect())
        }
    };
    emit(propagator);
}
