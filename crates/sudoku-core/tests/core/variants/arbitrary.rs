//! Random grids, and random constraints of every kind.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use sudoku_core::{
    Automaton, Cell, Constraint, CustomConstraint, Digit, DigitSet, Direction, Edge, Grid,
    IndexingKind, PairTable, Regions, Rules, Shape, Transition, Variant,
};

pub(super) const KIND_COUNT: usize = 56;

/// The first digit plus twice the others is a multiple of 3.
pub(super) struct Divisible(pub(super) Vec<Cell>);

impl CustomConstraint for Divisible {
    fn name(&self) -> &str {
        "divisible sum"
    }

    fn cells(&self) -> &[Cell] {
        &self.0
    }

    fn is_satisfied(&self, digits: &[Digit]) -> bool {
        let sum: u32 = digits.iter().map(|digit| 2 * u32::from(digit.get())).sum();
        (sum - u32::from(digits[0].get())).is_multiple_of(3)
    }
}

pub(super) struct Generator {
    rng: Xoshiro256PlusPlus,
    side: usize,
}

impl Generator {
    pub(super) fn new(seed: u64, side: usize) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), side }
    }

    /// A puzzle with one constraint of `kind`, and sometimes other constraints and clues. Returns
    /// `None` if the rules are invalid, as an entropic line is at side 4.
    pub(super) fn generate_variant(&mut self, kind: usize) -> Option<Variant> {
        let (side, mut builder) = (self.side, Rules::builder(self.side));
        match (self.rng.random_range(0..8), Shape::from_side(side)) {
            (0, _) => builder = builder.regions(Regions::None),
            (1, Ok(usual)) => {
                let transposed = Shape::new(usual.box_columns(), usual.box_rows()).unwrap();
                builder = builder.regions(Regions::Boxes(transposed));
            }
            (2, _) => {
                // Every other column, so that each Latin square satisfies the regions.
                let labels = (0..side * side).map(|i| (i % side) as u32);
                builder = builder
                    .regions(Regions::from_labels(side, labels.map(|c| (c % 2 == 0).then_some(c))));
            }
            _ => {}
        }
        builder = builder.constraint(self.generate_constraint(kind));
        if self.rng.random_ratio(1, 3) {
            let other = self.rng.random_range(0..KIND_COUNT);
            builder = builder.constraint(self.generate_constraint(other));
        }
        let mut variant = Variant::new(builder.build().ok()?);
        if self.rng.random_ratio(1, 4) {
            variant.restrict_cell(self.pick_cell(), self.pick_digit_set()).unwrap();
        }
        Some(variant)
    }

    /// A Latin square that has the boxes of `shape`.
    pub(super) fn generate_grid(&mut self, shape: Shape) -> Grid {
        let (side, height, width) = (self.side, shape.box_rows(), shape.box_columns());
        let mut shuffle = |group_count: usize, length: usize| -> Vec<usize> {
            let mut groups: Vec<Vec<_>> =
                (0..group_count).map(|g| (g * length..(g + 1) * length).collect()).collect();
            groups.shuffle(&mut self.rng);
            groups.iter_mut().for_each(|group| group.shuffle(&mut self.rng));
            groups.concat()
        };
        let (rows, columns, digits) =
            (shuffle(width, height), shuffle(height, width), shuffle(1, side));
        let to_value = |cell: Cell| {
            let (row, column) = (rows[cell.row()], columns[cell.column()]);
            digits[(row % height * width + row / height + column) % side] as u8 + 1
        };
        Grid::from_values(shape, &shape.cells().map(to_value).collect::<Vec<_>>()).unwrap()
    }

    pub(super) fn pick_cell(&mut self) -> Cell {
        Cell::new(self.rng.random_range(0..self.side), self.rng.random_range(0..self.side))
    }

    fn pick_digit(&mut self) -> u8 {
        self.rng.random_range(1..=self.side as u8)
    }

    fn pick_digits(&mut self, max_count: usize) -> Vec<u8> {
        (0..self.rng.random_range(1..=max_count)).map(|_| self.pick_digit()).collect()
    }

    fn pick_digit_set(&mut self) -> DigitSet {
        self.pick_digits(self.side).into_iter().filter_map(Digit::new).collect()
    }

    /// Cells that may repeat.
    fn pick_line(&mut self, min_length: usize, max_length: usize) -> Vec<Cell> {
        (0..self.rng.random_range(min_length..=max_length)).map(|_| self.pick_cell()).collect()
    }

    fn pick_set(&mut self, min_length: usize, max_length: usize) -> Vec<Cell> {
        let cells: Vec<_> =
            (0..self.side.pow(2)).map(|i| Cell::new(i / self.side, i % self.side)).collect();
        let length = self.rng.random_range(min_length..=max_length);
        cells.sample(&mut self.rng, length).copied().collect()
    }

    /// Two cells, which are usually adjacent.
    fn pick_pair(&mut self) -> [Cell; 2] {
        let (row, column) =
            (self.rng.random_range(1..self.side), self.rng.random_range(1..self.side));
        let others = [(row - 1, column), (row, column - 1), (row - 1, column), (0, 0)];
        let &(other_row, other_column) = others.choose(&mut self.rng).unwrap();
        let mut pair = [Cell::new(row, column), Cell::new(other_row, other_column)];
        pair.shuffle(&mut self.rng);
        pair
    }

    fn pick_sum(&mut self, cell_count: usize) -> u16 {
        (0..cell_count).map(|_| u16::from(self.pick_digit())).sum()
    }

    fn pick_table(&mut self) -> PairTable {
        let table = PairTable::from_fn(self.side, |_, _| self.rng.random_ratio(3, 4));
        let symmetric = PairTable::from_fn(self.side, |a, b| table.allows(a.min(b), a.max(b)));
        if self.rng.random() { table } else { symmetric }
    }

    fn pick_automaton(&mut self) -> Automaton {
        let all = ((1 << self.side) - 1) | Automaton::SEPARATOR;
        let transitions = (0..12).map(|_| Transition {
            source: self.rng.random_range(0..4),
            symbols: self.rng.random::<u32>() & all,
            target: self.rng.random_range(0..4),
        });
        let transitions = transitions.collect();
        let [starts, accepting] = [(); 2].map(|()| [0; 2].map(|_| self.rng.random_range(0..4)));
        Automaton::new(&starts, &accepting, transitions)
    }

    fn pick_members(&mut self) -> Vec<Constraint> {
        let kinds: Vec<_> = (0..3).map(|_| self.rng.random_range(0..KIND_COUNT)).collect();
        let count = self.rng.random_range(0..=3);
        kinds[..count].iter().map(|&kind| self.generate_constraint(kind)).collect()
    }

    fn generate_constraint(&mut self, kind: usize) -> Constraint {
        use Constraint::*;
        let (side, digit, name) = (self.side, self.pick_digit(), "a.b~c é".to_owned());
        let edge =
            *[Edge::Left, Edge::Right, Edge::Top, Edge::Bottom].choose(&mut self.rng).unwrap();
        let (index, small) = (self.pick_digit() - 1, self.rng.random_range(1..=3));
        let (line, set, cell) = (self.pick_line(1, 4), self.pick_set(1, 4), self.pick_cell());
        match kind {
            0 => Diagonal,
            1 => AntiDiagonal,
            2 => Windoku,
            3 => DisjointGroups,
            4 => ExtraRegion { cells: set },
            5 => AntiKnight,
            6 => AntiKing,
            7 => NonConsecutive,
            8 => Given { cell, digits: self.pick_digit_set() },
            9 => Odd { cell },
            10 => Even { cell },
            11 => Minimum { cells: set },
            12 => Maximum { cells: set },
            13 => WhiteDot { cells: self.pick_pair(), difference: small },
            14 => BlackDot { cells: self.pick_pair(), ratio: small },
            15 => Xv { cells: self.pick_pair(), sum: [5, 10, 4][usize::from(small - 1)] },
            16 => GreaterThan { cells: self.pick_pair() },
            17 if small == 1 => NegativeKropki { differences: vec![1], ratios: vec![2] },
            17 if small == 2 => NegativeKropki { differences: vec![digit], ratios: vec![] },
            17 => NegativeKropki { differences: vec![], ratios: vec![digit] },
            18 => NegativeXv { sums: if small == 1 { vec![5, 10] } else { vec![digit] } },
            19 => Quadruple { top_left: cell, digits: self.pick_digits(3) },
            20 => Clone { clone_cells: self.pick_line(line.len(), line.len()), cells: line },
            21 => SameValues {
                sets: (0..=small).map(|_| self.pick_set(set.len(), set.len())).collect(),
            },
            22 => Indexing { kind: IndexingKind::Row, cells: set },
            23 => Indexing { kind: IndexingKind::Column, cells: set },
            24 => Indexing { kind: IndexingKind::Box, cells: set },
            25 => Cage { sum: (small > 1).then(|| self.pick_sum(set.len())), cells: set },
            26 => {
                let terms =
                    line.iter().map(|&cell| (cell, self.rng.random_range(-2..=2))).collect();
                Sum { terms, total: self.rng.random_range(-4..=4) }
            }
            27 => Arrow { circle: cell, cells: self.pick_line(1, 2) },
            28 => {
                let pill = if small == 1 { self.pick_set(2, 3) } else { self.pick_pair().into() };
                PillArrow { pill, cells: self.pick_line(4, 8) }
            }
            29 => DoubleArrow { cells: self.pick_line(3, 5) },
            30 => {
                use Direction::*;
                let direction =
                    *[UpLeft, UpRight, DownLeft, DownRight].choose(&mut self.rng).unwrap();
                LittleKiller { start: cell, direction, sum: self.pick_sum(small.into()) }
            }
            31 => EqualSum { segments: (0..small).map(|_| self.pick_line(1, 3)).collect() },
            32 => RegionSumLine { cells: line },
            33 => Zipper { cells: self.pick_line(1, 5) },
            34 => Thermometer { cells: line },
            35 => SlowThermometer { cells: line },
            36 => Whisper { cells: line, difference: digit - 1 },
            37 => Renban { cells: set },
            38 => Nabner { cells: set },
            39 => Palindrome { cells: line },
            40 => Between { cells: self.pick_line(2, 4) },
            41 => Lockout { cells: self.pick_line(2, 4), difference: small },
            42 => Entropic { cells: line },
            43 => Modular { cells: line, modulus: small },
            44 => Sandwich { edge, index, sum: self.pick_sum(usize::from(small - 1)) },
            45 => XSum { edge, index, sum: self.pick_sum(small.into()) },
            46 => Skyscraper { edge, index, count: small },
            47 => NumberedRoom { edge, index, digit },
            48 => CountingCircles { cells: set },
            49 if small == 1 => CountDistinct { control: set[0], cells: set },
            49 => CountDistinct { control: cell, cells: set },
            50 if small == 1 => ContainsAtLeast { digits: self.pick_digits(set.len()), cells: set },
            50 => ContainsExactly { digits: self.pick_digits(2), cells: self.pick_set(2, side) },
            51 if small == 1 => Pair { name, table: self.pick_table(), cells: line },
            51 => AllPairs { name, table: self.pick_table(), cells: line },
            52 => {
                let segments = (0..small).map(|_| self.pick_line(0, 3)).collect();
                Automaton { name, automaton: self.pick_automaton(), segments }
            }
            53 => Or(self.pick_members()),
            54 => And(self.pick_members()),
            _ => Custom(Arc::new(Divisible(self.pick_set(1, 3)))),
        }
    }
}
