//! The state of the search: a solution, and the subset of its cells that are clues.

use experiment_kit::SeededRng;
use rand::seq::SliceRandom;
use solvers::Problem;
use sudoku_core::{Cell, Digit, Grid};

use crate::generator::Puzzle;

/// The singles that justify a removal without a uniqueness search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Singles {
    None,
    Naked,
    NakedAndHidden,
}

/// Bits for one row, column or digit. They cover every side that a builder accepts.
type Mask = u64;

#[derive(Clone, Copy, Debug, Default)]
struct Masks {
    /// Digits given in the row, column and box of this index.
    in_row: Mask,
    in_column: Mask,
    in_box: Mask,
    /// Columns in which the digit of this index is given.
    columns_with: Mask,
    /// Blank columns of the row of this index.
    blanks: Mask,
    /// The band of the row, and the stack of the column, of this index: a division is slow.
    band: u8,
    stack: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct SearchState {
    pub(crate) puzzle: Puzzle,
    pub(crate) clue_count: usize,
    masks: Vec<Masks>,
}

impl SearchState {
    /// The state in which every cell is a clue.
    pub(crate) fn from_solution(solution: Grid) -> Self {
        let shape = solution.shape();
        let all = shape.digits().bits() as Mask;
        let masks = |line| Masks {
            in_row: all,
            in_column: all,
            in_box: all,
            columns_with: all,
            blanks: 0,
            band: (line / shape.box_rows()) as u8,
            stack: (line / shape.box_columns()) as u8,
        };
        Self {
            puzzle: Puzzle { clues: solution.clone(), solution },
            clue_count: shape.cell_count(),
            masks: (0..shape.side()).map(masks).collect(),
        }
    }

    #[inline]
    pub(crate) fn is_given(&self, cell: Cell) -> bool {
        self.masks[cell.row()].blanks >> cell.column() & 1 == 0
    }

    #[inline]
    pub(crate) fn solution_digit(&self, cell: Cell) -> Digit {
        self.puzzle.solution.get(cell).expect("a solution is full")
    }

    #[inline]
    fn box_index(&self, cell: Cell) -> usize {
        let (band, stack) = (self.masks[cell.row()].band, self.masks[cell.column()].stack);
        usize::from(band) * self.puzzle.clues.shape().box_rows() + usize::from(stack)
    }

    /// Removes the clue in `cell`, or adds it.
    #[inline]
    pub(crate) fn toggle_cell(&mut self, cell: Cell) {
        let (digit, given) = (self.solution_digit(cell), self.is_given(cell));
        let (bit, column) = (1 << digit.index(), 1 << cell.column());
        self.masks[cell.row()].in_row ^= bit;
        self.masks[cell.column()].in_column ^= bit;
        let box_index = self.box_index(cell);
        self.masks[box_index].in_box ^= bit;
        self.masks[digit.index()].columns_with ^= column;
        self.masks[cell.row()].blanks ^= column;
        self.clue_count = if given { self.clue_count - 1 } else { self.clue_count + 1 };
        self.puzzle.clues.set(cell, (!given).then_some(digit)).expect("a cell of the solution");
    }

    #[inline]
    pub(crate) fn toggle_cells<'c>(&mut self, cells: impl IntoIterator<Item = &'c Cell>) {
        cells.into_iter().for_each(|&cell| self.toggle_cell(cell));
    }

    /// Whether the blank `cell` is one of `singles`, so that removing its clue kept uniqueness.
    #[inline]
    pub(crate) fn is_single(&self, cell: Cell, singles: Singles) -> bool {
        let shape = self.puzzle.clues.shape();
        let digit = self.solution_digit(cell).index();
        let peer_digits = self.masks[cell.row()].in_row
            | self.masks[cell.column()].in_column
            | self.masks[self.box_index(cell)].in_box;
        let naked = peer_digits | 1 << digit == shape.digits().bits() as Mask;

        let (height, width) = (shape.box_rows(), shape.box_columns());
        let stack = ((1 << width) - 1) << (usize::from(self.masks[cell.column()].stack) * width);
        let columns = stack & !self.masks[digit].columns_with;
        let band = &self.masks[usize::from(self.masks[cell.row()].band) * height..][..height];
        let positions =
            |row: &Masks| row.blanks & columns & (row.in_row >> digit & 1).wrapping_sub(1);
        let (any, twice) = band
            .iter()
            .map(positions)
            .fold((0, 0), |(any, twice), row| (any | row, twice | (any & row)));
        let hidden = any == 1 << cell.column() && twice == 0;
        (naked & (singles >= Singles::Naked)) | (hidden & (singles == Singles::NakedAndHidden))
    }

    /// The problem that has a solution exactly if removing the clue in `cell` admitted a second
    /// one.
    pub(crate) fn exclude_solution_digit(&self, cell: Cell) -> Problem<'_> {
        Problem::Excluding(&self.puzzle.clues, cell, self.solution_digit(cell))
    }

    /// The shuffled indices of the `orbits` that are clues if `is_given`, and blank otherwise.
    pub(crate) fn shuffle_orbits(
        &self,
        orbits: &[Vec<Cell>],
        is_given: bool,
        rng: &mut SeededRng,
    ) -> Vec<usize> {
        let mut indices = Vec::with_capacity(orbits.len());
        indices
            .extend((0..orbits.len()).filter(|&orbit| self.is_given(orbits[orbit][0]) == is_given));
        indices.shuffle(rng);
        indices
    }
}
