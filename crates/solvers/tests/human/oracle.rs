//! Each technique straight from its definition, with no thought for speed.
//!
//! An oracle returns every candidate that the technique can remove. A placement counts as removing
//! whatever conflicts with it, or, for singles and BUG+1, is returned itself.

mod chains;

use std::collections::BTreeSet;

use solvers::human::{Candidate, Position, Technique};
use sudoku_core::{Cell, Digit, DigitSet, Shape, Unit};

pub(crate) type CandidateSet = BTreeSet<Candidate>;
type Node = Vec<Candidate>;

pub(crate) struct Oracle<'a> {
    position: &'a Position,
    shape: Shape,
    all: Vec<Candidate>,
}

fn list_combinations<T: Copy>(items: &[T], count: usize) -> Vec<Vec<T>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |at: usize| {
        list_combinations(&items[..at], count - 1)
            .into_iter()
            .map(move |rest| [rest, vec![items[at]]].concat())
    };
    (0..items.len()).flat_map(ending_at).collect()
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(position: &'a Position) -> Self {
        let shape = position.shape();
        let marks = |cell| position.candidates(cell).iter().map(move |d| Candidate::new(cell, d));
        Self { position, shape, all: shape.cells().flat_map(marks).collect() }
    }

    pub(crate) fn find(&self, technique: Technique) -> CandidateSet {
        use Technique::*;
        let is_box = |unit| matches!(unit, Unit::Box(_));
        match technique {
            FullHouse => {
                self.filter_candidates(|c| self.units_of(c).any(|u| self.empty(u).len() == 1))
            }
            HiddenSingleInBox | HiddenSingleInLine => self.filter_candidates(|c| {
                let mut units =
                    self.units_of(c).filter(|&u| is_box(u) == (technique == HiddenSingleInBox));
                units.any(|unit| self.places(unit, c.digit).len() == 1)
            }),
            NakedSingle => self.filter_candidates(|c| self.digits(c.cell).len() == 1),
            Pointing | Claiming => self.filter_candidates(|c| {
                let mut units =
                    self.shape.units().filter(|&u| is_box(u) == (technique == Pointing));
                units.any(|unit| {
                    let places = self.places(unit, c.digit);
                    let inside =
                        |cover| is_box(cover) != is_box(unit) && self.within(&places, cover);
                    places.len() >= 2 && !places.contains(&c.cell) && self.units_of(c).any(inside)
                })
            }),
            NakedPair => self.find_naked_subsets(2),
            NakedTriple => self.find_naked_subsets(3),
            NakedQuad => self.find_naked_subsets(4),
            HiddenPair => self.find_hidden_subsets(2),
            HiddenTriple => self.find_hidden_subsets(3),
            HiddenQuad => self.find_hidden_subsets(4),
            XWing | FinnedXWing => self.find_fish(2, technique == FinnedXWing),
            Swordfish | FinnedSwordfish => self.find_fish(3, technique == FinnedSwordfish),
            Jellyfish | FinnedJellyfish => self.find_fish(4, technique == FinnedJellyfish),
            Skyscraper | TwoStringKite => self.find_turbot_fish(technique == Skyscraper),
            XyWing => self.find_pivot_wings(2),
            XyzWing => self.find_pivot_wings(3),
            WWing => self.find_w_wings(),
            Colouring => self.find_colouring(),
            UniqueRectangle | HiddenRectangle => self.find_rectangles(technique == HiddenRectangle),
            BugPlusOne => self.find_bug_plus_one(),
            XChain | GroupedXChain | XyChain | Aic | GroupedAic => {
                self.find_chains(technique, usize::MAX)
            }
            WxyzWing => self.find_almost_locked_sets(&[1], &[3]),
            VwxyzWing => self.find_almost_locked_sets(&[1], &[4]),
            UvwxyzWing => self.find_almost_locked_sets(&[1], &[5]),
            AlsXz => {
                let sizes: Vec<_> = (1..=if self.shape.side() <= 9 { 8 } else { 5 }).collect();
                self.find_almost_locked_sets(&sizes, &sizes)
            }
            Nishio | ForcingChain | ForcingNet => {
                let requirements = self.requirements();
                self.filter_candidates(|c| self.leads_to_contradiction(c, technique, &requirements))
            }
            _ => panic!("{technique} has no oracle"),
        }
    }

    pub(crate) fn filter_candidates(&self, test: impl Fn(Candidate) -> bool) -> CandidateSet {
        self.all.iter().copied().filter(|&c| test(c)).collect()
    }

    pub(crate) fn conflict(&self, a: Candidate, b: Candidate) -> bool {
        if a.digit == b.digit { self.shape.sees(a.cell, b.cell) } else { a.cell == b.cell }
    }

    fn digits(&self, cell: Cell) -> DigitSet {
        self.position.candidates(cell)
    }

    fn union(&self, cells: &[Cell]) -> DigitSet {
        cells.iter().flat_map(|&cell| self.digits(cell)).collect()
    }

    fn units_of(&self, candidate: Candidate) -> impl Iterator<Item = Unit> + use<> {
        self.shape.units_of(candidate.cell).into_iter()
    }

    fn empty(&self, unit: Unit) -> Vec<Cell> {
        self.shape.cells_of(unit).filter(|&cell| self.position.grid().get(cell).is_none()).collect()
    }

    fn places(&self, unit: Unit, digit: Digit) -> Vec<Cell> {
        self.shape.cells_of(unit).filter(|&cell| self.digits(cell).contains(digit)).collect()
    }

    fn within(&self, cells: &[Cell], unit: Unit) -> bool {
        cells.iter().all(|&cell| self.shape.units_of(cell).contains(&unit))
    }

    fn find_cells_with_count(&self, count: usize) -> Vec<Cell> {
        self.shape.cells().filter(|&cell| self.digits(cell).len() == count).collect()
    }

    fn find_common_peers(&self, digit: Digit, cells: &[Cell]) -> CandidateSet {
        self.filter_candidates(|c| {
            c.digit == digit && cells.iter().all(|&o| self.shape.sees(c.cell, o))
        })
    }

    /// Each unit with exactly two places for `digit`, with those places in both orders.
    fn find_conjugate_pairs(&self, digit: Digit) -> Vec<(Unit, Cell, Cell)> {
        let differential = |unit| match self.places(unit, digit)[..] {
            [a, b] => vec![(unit, a, b), (unit, b, a)],
            _ => Vec::new(),
        };
        self.shape.units().flat_map(differential).collect()
    }

    /// The options of each cell, then of each digit in each unit, where there are any.
    fn requirements(&self) -> Vec<Node> {
        let cells = self.all.chunk_by(|a, b| a.cell == b.cell).map(<[_]>::to_vec);
        let of_unit = |unit| {
            self.shape.digits().iter().map(move |digit| {
                self.places(unit, digit)
                    .into_iter()
                    .map(|cell| Candidate::new(cell, digit))
                    .collect()
            })
        };
        cells
            .chain(self.shape.units().flat_map(of_unit))
            .filter(|node: &Node| !node.is_empty())
            .collect()
    }

    fn find_naked_subsets(&self, size: usize) -> CandidateSet {
        let mut found = CandidateSet::new();
        for unit in self.shape.units() {
            let mut cells = self.empty(unit);
            cells.retain(|&cell| self.digits(cell).len() > 1);
            for cells in
                list_combinations(&cells, size).into_iter().filter(|c| self.union(c).len() == size)
            {
                let outside =
                    |c: Candidate| self.within(&[c.cell], unit) && !cells.contains(&c.cell);
                found.extend(
                    self.filter_candidates(|c| outside(c) && self.union(&cells).contains(c.digit)),
                );
            }
        }
        found
    }

    fn find_hidden_subsets(&self, size: usize) -> CandidateSet {
        let mut found = CandidateSet::new();
        for unit in self.shape.units() {
            let open: Vec<_> =
                self.shape.digits().iter().filter(|&d| self.places(unit, d).len() > 1).collect();
            for digits in list_combinations(&open, size) {
                let cells: BTreeSet<_> =
                    digits.iter().flat_map(|&d| self.places(unit, d)).collect();
                if cells.len() == size {
                    found.extend(self.filter_candidates(|c| {
                        cells.contains(&c.cell) && !digits.contains(&c.digit)
                    }));
                }
            }
        }
        found
    }

    fn find_fish(&self, size: usize, finned: bool) -> CandidateSet {
        let mut found = CandidateSet::new();
        for (digit, by_rows) in self.shape.digits().iter().flat_map(|d| [(d, true), (d, false)]) {
            let line = |cell: Cell| if by_rows { cell.row() } else { cell.column() };
            let crossing = |cell: Cell| if by_rows { cell.column() } else { cell.row() };
            let places: Vec<Cell> =
                self.all.iter().filter(|c| c.digit == digit).map(|c| c.cell).collect();
            let mut lines: Vec<_> = (0..self.shape.side()).collect();
            lines.retain(|&index| places.iter().filter(|&&cell| line(cell) == index).count() > 1);
            for base in list_combinations(&lines, size) {
                let (inside, outside): (Vec<Cell>, Vec<Cell>) =
                    places.iter().partition(|&&c| base.contains(&line(c)));
                let reached: BTreeSet<_> = inside.iter().map(|&cell| crossing(cell)).collect();
                for cover in list_combinations(&Vec::from_iter(reached), size) {
                    let covered = |cell: &Cell| cover.contains(&crossing(*cell));
                    let fins = || inside.iter().filter(|cell| !covered(cell));
                    let beside_fins =
                        |cell| fins().all(|&fin| self.shape.box_of(fin) == self.shape.box_of(cell));
                    if fins().next().is_some() == finned
                        && base.iter().all(|&b| inside.iter().any(|c| line(*c) == b && covered(c)))
                    {
                        let targets = outside.iter().filter(|&c| covered(c) && beside_fins(*c));
                        found.extend(targets.map(|&cell| Candidate::new(cell, digit)));
                    }
                }
            }
        }
        found
    }

    fn find_turbot_fish(&self, skyscraper: bool) -> CandidateSet {
        let mut found = CandidateSet::new();
        for digit in self.shape.digits() {
            let pairs = self.find_conjugate_pairs(digit);
            for (&(first, a, b), &(second, c, d)) in
                pairs.iter().flat_map(|p| pairs.iter().map(move |q| (p, q)))
            {
                let fits = match (first, second, skyscraper) {
                    (Unit::Row(_), Unit::Row(_), true) => {
                        b.column() == c.column() && a.column() != d.column()
                    }
                    (Unit::Column(_), Unit::Column(_), true) => {
                        b.row() == c.row() && a.row() != d.row()
                    }
                    (Unit::Row(_), Unit::Column(_), false) => {
                        self.shape.box_of(b) == self.shape.box_of(c)
                    }
                    _ => false,
                };
                if fits && BTreeSet::from([a, b, c, d]).len() == 4 {
                    found.extend(self.find_common_peers(digit, &[a, d]));
                }
            }
        }
        found
    }

    fn find_pivot_wings(&self, pivot_size: usize) -> CandidateSet {
        let mut found = CandidateSet::new();
        for pivot in self.find_cells_with_count(pivot_size) {
            let mut pincers = self.find_cells_with_count(2);
            pincers.retain(|&cell| {
                self.shape.sees(cell, pivot) && self.digits(cell) != self.digits(pivot)
            });
            for pair in list_combinations(&pincers, 2) {
                let cells = [pair[0], pair[1], pivot];
                let shared = (self.digits(pair[0]) & self.digits(pair[1])).single();
                if let Some(digit) = shared.filter(|_| self.union(&cells).len() == 3) {
                    found.extend(self.find_common_peers(digit, &cells[..pivot_size]));
                }
            }
        }
        found
    }

    fn find_w_wings(&self) -> CandidateSet {
        let mut found = CandidateSet::new();
        for pair in list_combinations(&self.find_cells_with_count(2), 2) {
            let (digits, sees) = (self.digits(pair[0]), |a, b| self.shape.sees(a, b));
            if digits == self.digits(pair[1]) && !sees(pair[0], pair[1]) {
                for link in digits {
                    if self
                        .find_conjugate_pairs(link)
                        .iter()
                        .any(|&(_, c, d)| sees(pair[0], c) && sees(pair[1], d))
                    {
                        found.extend(
                            self.find_common_peers((digits - link.into()).single().unwrap(), &pair),
                        );
                    }
                }
            }
        }
        found
    }

    fn find_colouring(&self) -> CandidateSet {
        let mut found = CandidateSet::new();
        for digit in self.shape.digits() {
            let pairs = self.find_conjugate_pairs(digit);
            for &(_, seed, _) in &pairs {
                let mut colours = [BTreeSet::from([seed]), BTreeSet::new()];
                for (&(_, a, b), colour) in
                    (0..pairs.len()).flat_map(|round| pairs.iter().map(move |p| (p, round % 2)))
                {
                    if colours[colour].contains(&a) {
                        colours[1 - colour].insert(b);
                    }
                }
                let sees =
                    |cell, colour: usize| colours[colour].iter().any(|&c| self.shape.sees(cell, c));
                let wrapped = colours[0].iter().any(|&cell| sees(cell, 0));
                let ruled_out =
                    |cell| match colours.iter().position(|colour| colour.contains(&cell)) {
                        Some(colour) => colour == 0 && wrapped,
                        None => sees(cell, 0) && sees(cell, 1),
                    };
                if colours[0].len() + colours[1].len() > 2 {
                    found.extend(self.filter_candidates(|c| c.digit == digit && ruled_out(c.cell)));
                }
            }
        }
        found
    }

    fn find_rectangles(&self, hidden: bool) -> CandidateSet {
        let mut found = CandidateSet::new();
        let lines = list_combinations(&Vec::from_iter(0..self.shape.side()), 2);
        for (rows, columns) in lines.iter().flat_map(|r| lines.iter().map(move |c| (r, c))) {
            let corners = [0, 1, 2, 3].map(|i| Cell::new(rows[i / 2], columns[i % 2]));
            let pair =
                corners.iter().fold(self.shape.digits(), |all, &cell| all & self.digits(cell));
            let boxes = BTreeSet::from(corners.map(|cell| self.shape.box_of(cell)));
            let roof: Vec<_> =
                corners.into_iter().filter(|&cell| self.digits(cell) != pair).collect();
            if pair.len() != 2 || boxes.len() != 2 || roof.len() == 4 {
                continue;
            }
            let confined =
                |unit, kept: DigitSet| self.places(unit, kept.single().unwrap()).len() == 2;
            let on_pair = |c: Candidate| pair.contains(c.digit) && corners.contains(&c.cell);
            if hidden {
                found.extend(self.filter_candidates(|c| {
                    let opposite =
                        || corners[3 - corners.iter().position(|&o| o == c.cell).unwrap()];
                    on_pair(c)
                        && !roof.contains(&opposite())
                        && self
                            .units_of(c)
                            .take(2)
                            .all(|line| confined(line, pair - c.digit.into()))
                }));
                continue;
            }
            let extras = self.union(&roof) - pair;
            if roof.len() == 1 {
                found.extend(self.filter_candidates(|c| on_pair(c) && c.cell == roof[0]));
            } else if let Some(extra) = extras.single() {
                found.extend(self.find_common_peers(extra, &roof));
            }
            for unit in
                self.shape.units().filter(|&unit| roof.len() == 2 && self.within(&roof, unit))
            {
                found.extend(self.filter_candidates(|c| {
                    on_pair(c) && roof.contains(&c.cell) && confined(unit, pair - c.digit.into())
                }));
                let mut others = self.empty(unit);
                others.retain(|cell| !roof.contains(cell));
                for helpers in (1..=3).flat_map(|size| list_combinations(&others, size)) {
                    let digits = self.union(&helpers) | extras;
                    let target =
                        |c: Candidate| others.contains(&c.cell) && !helpers.contains(&c.cell);
                    found.extend(self.filter_candidates(|c| {
                        digits.len() == helpers.len() + 1 && target(c) && digits.contains(c.digit)
                    }));
                }
            }
        }
        found
    }

    fn find_bug_plus_one(&self) -> CandidateSet {
        let requirements = self.requirements();
        self.filter_candidates(|extra| {
            requirements.iter().all(|node| node.iter().filter(|&&c| c != extra).count() == 2)
        })
    }
}
