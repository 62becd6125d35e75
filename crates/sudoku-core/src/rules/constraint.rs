use std::sync::Arc;

use super::{Automaton, CustomConstraint, PairTable};
use crate::{Cell, DigitSet};

/// One rule of a variant, under the name that setters use for it.
///
/// `N` is the side of the grid. Two cells are *adjacent* if they share an edge. A list of cells
/// may repeat a cell, as a closed loop does, unless its description says *distinct*.
/// [`RulesBuilder::build`](crate::RulesBuilder::build) checks every requirement stated here.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the description of each variant defines its fields")]
pub enum Constraint {
    /// No digit repeats on the diagonal from the top left to the bottom right.
    Diagonal,
    /// No digit repeats on the diagonal from the bottom left to the top right.
    AntiDiagonal,
    /// No digit repeats in any of the [windoku regions](crate::Rules::windoku_regions). The side
    /// must not be prime.
    Windoku,
    /// No digit repeats in any of the [disjoint groups](crate::Rules::disjoint_groups). The side
    /// must not be prime.
    DisjointGroups,
    /// No digit repeats in `cells`, which are distinct and at most `N`.
    ExtraRegion { cells: Vec<Cell> },

    /// Cells a chess knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// Adjacent cells do not differ by 1, with or without a dot between them.
    NonConsecutive,

    /// `cell` holds one of `digits`. This is a clue for use inside [`Or`](Self::Or); the other
    /// clues of a puzzle belong to its [`Variant`](crate::Variant).
    Given { cell: Cell, digits: DigitSet },
    /// `cell` holds an odd digit.
    Odd { cell: Cell },
    /// `cell` holds an even digit.
    Even { cell: Cell },
    /// Each of the distinct `cells` is less than every adjacent cell that is not in `cells`.
    Minimum { cells: Vec<Cell> },
    /// Each of the distinct `cells` is greater than every adjacent cell that is not in `cells`.
    Maximum { cells: Vec<Cell> },

    /// The two distinct `cells` differ by `difference`, which is 1 for a Kropki dot.
    WhiteDot { cells: [Cell; 2], difference: u8 },
    /// One of the two distinct `cells` is `ratio` times the other, 2 for a Kropki dot.
    BlackDot { cells: [Cell; 2], ratio: u8 },
    /// The two distinct `cells` add up to `sum`: 10 for an X and 5 for a V.
    Xv { cells: [Cell; 2], sum: u8 },
    /// The first of the two distinct `cells` is greater than the second.
    GreaterThan { cells: [Cell; 2] },
    /// Adjacent cells with no dot of either colour have none of `differences` and none of
    /// `ratios`. "All dots are given" is `[1]` and `[2]`.
    NegativeKropki { differences: Vec<u8>, ratios: Vec<u8> },
    /// Adjacent cells with no [`Xv`](Self::Xv) add up to none of `sums`. "All Xs and Vs are given"
    /// is `[5, 10]`.
    NegativeXv { sums: Vec<u8> },

    /// The 2×2 block at `top_left` holds each of the one to four `digits` at least as often as it
    /// is listed.
    Quadruple { top_left: Cell, digits: Vec<u8> },
    /// `cells` and `clone_cells` have the same length and are equal index by index.
    Clone { cells: Vec<Cell>, clone_cells: Vec<Cell> },
    /// The two or more `sets`, each of equally many distinct cells, hold the same multiset.
    SameValues { sets: Vec<Vec<Cell>> },
    /// The digit in each of the distinct `cells` is an index: see [`IndexingKind`].
    Indexing { kind: IndexingKind, cells: Vec<Cell> },

    /// A killer cage: no digit repeats in `cells`, which are distinct and at most `N`, and they
    /// add up to `sum` if there is one.
    Cage { cells: Vec<Cell>, sum: Option<u16> },
    /// The digits of `terms`, each multiplied by its coefficient, add up to `total`. A
    /// coefficient may be 0 or negative.
    Sum { terms: Vec<(Cell, i32)>, total: i32 },
    /// `cells` add up to the digit in `circle`.
    Arrow { circle: Cell, cells: Vec<Cell> },
    /// `cells` add up to the decimal number in the two to four distinct cells of `pill`, most
    /// significant first. Each cell of `pill` after the first is at most 9.
    PillArrow { pill: Vec<Cell>, cells: Vec<Cell> },
    /// The two ends of the three or more `cells` have the same sum as the cells between them.
    DoubleArrow { cells: Vec<Cell> },
    /// The [diagonal](crate::Rules::diagonal_cells) that enters the grid at `start` and runs in
    /// `direction` adds up to `sum`.
    LittleKiller { start: Cell, direction: Direction, sum: u16 },
    /// All `segments`, none of them empty, have the same sum.
    EqualSum { segments: Vec<Vec<Cell>> },
    /// All [segments](crate::Rules::split_by_region) into which the regions cut `cells` have the
    /// same sum.
    RegionSumLine { cells: Vec<Cell> },
    /// All pairs of `cells` equally far from the middle have the same sum, which is the middle
    /// digit if the length is odd.
    Zipper { cells: Vec<Cell> },

    /// `cells` increase strictly from the bulb, which is the first.
    Thermometer { cells: Vec<Cell> },
    /// `cells` never decrease from the bulb, which is the first.
    SlowThermometer { cells: Vec<Cell> },
    /// Successive `cells` differ by at least `difference`: at 9×9, 5 for a German whisper and 4
    /// for a Dutch one.
    Whisper { cells: Vec<Cell>, difference: u8 },
    /// `cells`, which are distinct and at most `N`, hold consecutive digits in any order.
    Renban { cells: Vec<Cell> },
    /// No two of the distinct `cells` are equal or consecutive.
    Nabner { cells: Vec<Cell> },
    /// `cells` read the same in reverse.
    Palindrome { cells: Vec<Cell> },
    /// Of two or more `cells`, the inner ones are strictly between the two ends.
    Between { cells: Vec<Cell> },
    /// Of two or more `cells`, the ends differ by at least `difference`, which is at least 1, and
    /// the inner ones are less than both ends or greater than both.
    Lockout { cells: Vec<Cell>, difference: u8 },
    /// `cells` fewer than three steps apart are in different thirds of the digits (123, 456 and
    /// 789 at 9×9). The side must be a multiple of 3.
    Entropic { cells: Vec<Cell> },
    /// `cells` fewer than `modulus` steps apart differ modulo `modulus`, which is in `1..=N`.
    Modular { cells: Vec<Cell>, modulus: u8 },

    /// In the [row or column](crate::Rules::cells_from_edge) `index` at `edge`, the digits
    /// between 1 and `N` add up to `sum`.
    Sandwich { edge: Edge, index: u8, sum: u16 },
    /// Seen from `edge`, the first X digits of row or column `index` add up to `sum`, where X is
    /// the first digit.
    XSum { edge: Edge, index: u8, sum: u16 },
    /// Seen from `edge`, `count` digits of row or column `index` exceed all digits before them.
    /// `count` is in `1..=N`.
    Skyscraper { edge: Edge, index: u8, count: u8 },
    /// Seen from `edge`, the Xth digit of row or column `index` is `digit`, where X is the first
    /// digit.
    NumberedRoom { edge: Edge, index: u8, digit: u8 },

    /// A digit `d` that occurs in the distinct `cells` occurs there exactly `d` times.
    CountingCircles { cells: Vec<Cell> },
    /// `control` holds the number of different digits in the distinct `cells`, which may include
    /// `control`.
    CountDistinct { control: Cell, cells: Vec<Cell> },
    /// The distinct `cells` hold each of `digits` at least as often as it is listed.
    ContainsAtLeast { cells: Vec<Cell>, digits: Vec<u8> },
    /// The distinct `cells` hold each of `digits` exactly as often as it is listed. Digits that
    /// are not listed are free.
    ContainsExactly { cells: Vec<Cell>, digits: Vec<u8> },

    /// `table` allows each of `cells` with the next one. `name` is a label, and may be empty.
    Pair { name: String, table: PairTable, cells: Vec<Cell> },
    /// `table` allows each of `cells` with every later one. `name` is a label, and may be empty.
    AllPairs { name: String, table: PairTable, cells: Vec<Cell> },
    /// `automaton` accepts the digits of `segments`, with its [separator](Automaton::SEPARATOR)
    /// between each segment and the next. A segment may be empty. `name` is a label, and may be
    /// empty.
    Automaton { name: String, automaton: Automaton, segments: Vec<Vec<Cell>> },

    /// At least one of the constraints holds, so an empty list never holds.
    Or(Vec<Constraint>),
    /// All of the constraints hold.
    And(Vec<Constraint>),

    /// A constraint defined outside this crate. Serializing it is an error.
    #[cfg_attr(feature = "serde", serde(skip))]
    Custom(Arc<dyn CustomConstraint>),
}

/// The edge of the grid at which an outside clue stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Edge {
    /// The clue applies to a row, read from left to right.
    Left,
    /// The clue applies to a row, read from right to left.
    Right,
    /// The clue applies to a column, read downwards.
    Top,
    /// The clue applies to a column, read upwards.
    Bottom,
}

/// The direction of a little killer's diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Direction {
    /// ↖
    UpLeft,
    /// ↗
    UpRight,
    /// ↙
    DownLeft,
    /// ↘
    DownRight,
}

impl Direction {
    /// The change of row and of column in one step.
    #[must_use]
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::UpLeft => (-1, -1),
            Self::UpRight => (-1, 1),
            Self::DownLeft => (1, -1),
            Self::DownRight => (1, 1),
        }
    }
}

/// What the digit `v` in an indexing cell at row `r` and column `c` selects. All count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum IndexingKind {
    /// A row: the cell at row `v` and column `c` holds `r`.
    Row,
    /// A column: the cell at row `r` and column `v` holds `c`, as in a 159 puzzle.
    Column,
    /// A cell of its box: if the indexing cell is the `i`th of the box, the `v`th holds `i`. The
    /// regions must be boxes.
    Box,
}

impl Constraint {
    /// The name of the rule in lower case, such as `killer cage`.
    #[must_use]
    pub fn name(&self) -> &str {
        match self {
            Self::Diagonal => "diagonal",
            Self::AntiDiagonal => "anti-diagonal",
            Self::Windoku => "windoku",
            Self::DisjointGroups => "disjoint groups",
            Self::ExtraRegion { .. } => "extra region",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::Given { .. } => "given",
            Self::Odd { .. } => "odd",
            Self::Even { .. } => "even",
            Self::Minimum { .. } => "minimum",
            Self::Maximum { .. } => "maximum",
            Self::WhiteDot { .. } => "white dot",
            Self::BlackDot { .. } => "black dot",
            Self::Xv { .. } => "XV",
            Self::GreaterThan { .. } => "greater-than",
            Self::NegativeKropki { .. } => "negative Kropki",
            Self::NegativeXv { .. } => "negative XV",
            Self::Quadruple { .. } => "quadruple",
            Self::Clone { .. } => "clone",
            Self::SameValues { .. } => "same values",
            Self::Indexing { kind: IndexingKind::Row, .. } => "row indexing",
            Self::Indexing { kind: IndexingKind::Column, .. } => "column indexing",
            Self::Indexing { kind: IndexingKind::Box, .. } => "box indexing",
            Self::Cage { .. } => "killer cage",
            Self::Sum { .. } => "sum",
            Self::Arrow { .. } => "arrow",
            Self::PillArrow { .. } => "pill arrow",
            Self::DoubleArrow { .. } => "double arrow",
            Self::LittleKiller { .. } => "little killer",
            Self::EqualSum { .. } => "equal sum",
            Self::RegionSumLine { .. } => "region sum line",
            Self::Zipper { .. } => "zipper",
            Self::Thermometer { .. } => "thermometer",
            Self::SlowThermometer { .. } => "slow thermometer",
            Self::Whisper { .. } => "whisper",
            Self::Renban { .. } => "renban",
            Self::Nabner { .. } => "nabner",
            Self::Palindrome { .. } => "palindrome",
            Self::Between { .. } => "between line",
            Self::Lockout { .. } => "lockout line",
            Self::Entropic { .. } => "entropic line",
            Self::Modular { .. } => "modular line",
            Self::Sandwich { .. } => "sandwich",
            Self::XSum { .. } => "X-sum",
            Self::Skyscraper { .. } => "skyscraper",
            Self::NumberedRoom { .. } => "numbered room",
            Self::CountingCircles { .. } => "counting circles",
            Self::CountDistinct { .. } => "count distinct",
            Self::ContainsAtLeast { .. } => "contains at least",
            Self::ContainsExactly { .. } => "contains exactly",
            Self::Pair { .. } => "pair table",
            Self::AllPairs { .. } => "all-pairs table",
            Self::Automaton { .. } => "automaton",
            Self::Or(_) => "or",
            Self::And(_) => "and",
            Self::Custom(custom) => custom.name(),
        }
    }

    /// The list of cells of a constraint that has no other cell.
    pub(crate) fn as_cell_list(&self) -> Option<&[Cell]> {
        match self {
            Self::Given { cell, .. } | Self::Odd { cell } | Self::Even { cell } => {
                Some(std::slice::from_ref(cell))
            }
            Self::WhiteDot { cells, .. }
            | Self::BlackDot { cells, .. }
            | Self::Xv { cells, .. }
            | Self::GreaterThan { cells } => Some(cells),
            Self::ExtraRegion { cells }
            | Self::Minimum { cells }
            | Self::Maximum { cells }
            | Self::Indexing { cells, .. }
            | Self::Cage { cells, .. }
            | Self::DoubleArrow { cells }
            | Self::RegionSumLine { cells }
            | Self::Zipper { cells }
            | Self::Thermometer { cells }
            | Self::SlowThermometer { cells }
            | Self::Whisper { cells, .. }
            | Self::Renban { cells }
            | Self::Nabner { cells }
            | Self::Palindrome { cells }
            | Self::Between { cells }
            | Self::Lockout { cells, .. }
            | Self::Entropic { cells }
            | Self::Modular { cells, .. }
            | Self::CountingCircles { cells }
            | Self::ContainsAtLeast { cells, .. }
            | Self::ContainsExactly { cells, .. }
            | Self::Pair { cells, .. }
            | Self::AllPairs { cells, .. } => Some(cells),
            Self::Custom(custom) => Some(custom.cells()),
            _ => None,
        }
    }
}
