//! The minimal lexicographic form of a 9×9 grid.
//!
//! The form is built a row at a time, keeping every arrangement that ties for the minimal rows so
//! far. Columns are not ordered until a clue tells them apart:
//!
//! ```text
//! . . . | . . . | . . 1      A stack with no clue yet may still be swapped with another,
//! . . . | . . 2 | . 3 .      and so may the clueless columns of a stack. Blanks sort first,
//! └─┴─┘   └─┘                so both are always at the front.
//! ```
//!
//! The minimal order of a new row is then a small sort, and the search branches only where digits
//! that have no label yet tie. A full first row would tie 1,296 ways, so `full` starts those grids.

mod full;

use crate::{Clash, Grid, Shape, Symmetry};

/// Why a grid has no canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanonicalError {
    /// The grid is not 9×9.
    #[error("the canonical form requires a 9x9 grid, got {0}")]
    NotNine(Shape),
    /// Two clues clash.
    #[error(transparent)]
    Clash(#[from] Clash),
}

impl Grid {
    /// The minimum of all 9×9 grids that a [`Symmetry`] turns this one into, comparing cells in
    /// reading order with blanks first. Two puzzles are equivalent exactly when their
    /// forms are equal. The puzzle may have any number of solutions.
    ///
    /// ```
    /// use sudoku_core::Grid;
    ///
    /// let puzzle: Grid = format!("7{}4{}", ".".repeat(9), ".".repeat(70)).parse()?;
    /// assert_eq!(puzzle.canonical()?.to_string(), format!("{}1.......2.", ".".repeat(71)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the grid is not 9×9, or its clues clash.
    pub fn canonical(&self) -> Result<Self, CanonicalError> {
        let (orientations, minimum) = find_minimal_arrangement(self)?;
        let mut form = Self::empty(Shape::NINE);
        for (values, &row) in form.values_mut().as_chunks_mut::<9>().0.iter_mut().zip(&minimum.rows)
        {
            let row = minimum.get_row(&orientations, row);
            for (value, &column) in values.iter_mut().zip(&minimum.columns) {
                *value = minimum.get_label(row[usize::from(column)]);
            }
        }
        Ok(form)
    }

    /// A symmetry that turns this grid into its [`canonical`](Self::canonical) form, so that its
    /// solution can follow.
    ///
    /// # Errors
    /// If the grid is not 9×9, or its clues clash.
    pub fn canonical_symmetry(&self) -> Result<Symmetry, CanonicalError> {
        let (_, mut minimum) = find_minimal_arrangement(self)?;
        let mut digits = [0; 9];
        for digit in 1..=9 {
            minimum.assign_label(digit);
            digits[usize::from(minimum.get_label(digit)) - 1] = digit - 1;
        }
        Ok(Symmetry::from_sources(
            Shape::NINE,
            minimum.transposed,
            [&minimum.rows, &minimum.columns, &digits],
        ))
    }
}

/// The rows of a grid and of its transpose, padded so that a four-bit index needs no check.
type Orientations = [[[u8; 16]; 9]; 2];

/// For each position in a row, the position or column that it is filled from.
type Permutation = [u8; 9];

const IDENTITY: Permutation = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// Stands in for a digit's label until it is assigned. It sorts last, as the label to come would.
const UNLABELLED: u8 = 15;

/// The first rows of an image of the grid, and the choices that gave them.
#[derive(Clone, Copy)]
struct Arrangement {
    transposed: bool,
    rows: Permutation,
    /// One bit for each row that has been used.
    used_rows: u16,
    columns: Permutation,
    /// What each digit becomes. Blanks stay 0.
    labels: [u8; 16],
    label_count: u8,
}

impl Arrangement {
    fn new(transposed: bool) -> Self {
        let mut labels = [UNLABELLED; 16];
        labels[0] = 0;
        Self { transposed, rows: IDENTITY, used_rows: 0, columns: IDENTITY, labels, label_count: 0 }
    }

    #[inline]
    fn get_row<'a>(&self, orientations: &'a Orientations, row: u8) -> &'a [u8; 16] {
        &orientations[usize::from(self.transposed)][usize::from(row)]
    }

    #[inline]
    fn get_label(&self, digit: u8) -> u8 {
        self.labels[usize::from(digit & 15)]
    }

    /// Gives `digit` the next label, if it has none.
    #[inline]
    fn assign_label(&mut self, digit: u8) {
        let label = self.get_label(digit);
        self.label_count += u8::from(label == UNLABELLED);
        self.labels[usize::from(digit & 15)] =
            if label == UNLABELLED { self.label_count } else { label };
    }

    /// The rows that may come at `depth`: the rest of the band, or any of another band.
    #[inline]
    fn get_row_choices(&self, depth: usize) -> u16 {
        let band =
            if depth.is_multiple_of(3) { 0o777 } else { 7 << (self.rows[depth - 1] / 3 * 3) };
        band & !self.used_rows
    }

    /// This arrangement with `row` at `depth`, under a new order of the columns.
    #[inline]
    fn with_row(
        mut self,
        orientations: &Orientations,
        depth: usize,
        row: u8,
        columns: Permutation,
    ) -> Self {
        (self.rows[depth], self.columns) = (row, columns);
        self.used_rows |= 1 << row;
        if self.label_count < 9 {
            let values = self.get_row(orientations, row);
            columns.iter().for_each(|&column| self.assign_label(values[usize::from(column & 15)]));
        }
        self
    }
}

/// A row's labels, four bits each with the first highest, above the columns that they came from.
///
/// ```text
/// one cell   0000 0000 label 0000 0000 column     24 bits
/// one stack  label label label column column column
/// ```
#[derive(Clone, Copy)]
struct Stacks([u32; 3]);

impl Stacks {
    #[inline]
    fn compute_key(self) -> u64 {
        self.0.iter().fold(0, |key, &stack| key << 12 | u64::from(stack >> 12))
    }

    #[inline]
    fn columns(self) -> Permutation {
        std::array::from_fn(|position| (self.0[position / 3] >> (8 - position % 3 * 4)) as u8 & 15)
    }
}

/// How many columns at the front of each stack have had no clue. All arrangements that tie agree.
#[derive(Clone, Copy)]
struct FreeColumns([usize; 3]);

impl FreeColumns {
    fn count_free_stacks(self) -> usize {
        self.0.iter().filter(|&&columns| columns == 3).count()
    }

    /// `row` in its minimal order.
    #[inline]
    fn minimize_row(self, arrangement: &Arrangement, row: &[u8; 16]) -> Stacks {
        let stacks = std::array::from_fn(|stack| {
            let cells = std::array::from_fn(|position| {
                let column = arrangement.columns[3 * stack + position] & 15;
                u32::from(arrangement.get_label(row[usize::from(column)])) << 12 | u32::from(column)
            });
            let [a, b, c] = sort_front(cells, self.0[stack]);
            a << 8 | b << 4 | c
        });
        Stacks(sort_front(stacks, self.count_free_stacks()))
    }

    /// Lists the reorderings that leave the row `key` as it is but label its digits differently,
    /// and fixes the columns that it has clues in.
    fn fix_columns(&mut self, key: u64, ties: &mut Vec<Permutation>) {
        ties.clear();
        ties.push(IDENTITY);
        if self.0.iter().all(|&columns| columns < 2) {
            return;
        }
        let stacks = [24, 12, 0].map(|shift| key >> shift & 0xfff);
        let free = &stacks[..self.count_free_stacks()];
        if let Some(&middle) = free.get(1).filter(|&&stack| stack != 0) {
            let first = usize::from(free[0] != middle);
            permute(ties, 3 * first, free.iter().filter(|&&stack| stack == middle).count(), 3);
        }
        for (index, (free, stack)) in self.0.iter_mut().zip(stacks).enumerate() {
            let labels = &[8, 4, 0].map(|shift| (stack >> shift & 15) as u8)[..*free];
            let unlabelled_count = labels.iter().filter(|&&label| label == UNLABELLED).count();
            permute(ties, 3 * index + *free - unlabelled_count, unlabelled_count, 1);
            *free = labels.iter().filter(|&&label| label == 0).count();
        }
    }
}

/// Sorts the first `count` of three.
#[inline]
fn sort_front([a, b, c]: [u32; 3], count: usize) -> [u32; 3] {
    let (low, high) = (a.min(b), a.max(b));
    match count {
        3 => [low.min(c), low.max(high.min(c)), high.max(c)],
        2 => [low, high, c],
        _ => [a, b, c],
    }
}

/// Multiplies `orders` by every order of `count` blocks of `width` positions, from `start` on.
#[inline]
fn permute(orders: &mut Vec<Permutation>, start: usize, count: usize, width: usize) {
    for last in 1..count {
        for index in 0..orders.len() {
            for other in 0..last {
                let mut order = orders[index];
                (start..start + width)
                    .for_each(|index| order.swap(index + other * width, index + last * width));
                orders.push(order);
            }
        }
    }
}

fn find_minimal_arrangement(grid: &Grid) -> Result<(Orientations, Arrangement), CanonicalError> {
    let values = grid.as_nine().ok_or(CanonicalError::NotNine(grid.shape()))?;
    grid.validate()?;
    let mut orientations: Orientations = [[[0; 16]; 9]; 2];
    for (row, values) in values.as_chunks::<9>().0.iter().enumerate() {
        orientations[0][row][..9].copy_from_slice(values);
        (0..9).for_each(|column| orientations[1][column][row] = values[column]);
    }

    let mut tied = Vec::with_capacity(32);
    let (depth, mut free_columns) = if grid.is_full() {
        full::arrange_first_two_rows(&orientations, &mut tied);
        (2, FreeColumns([0; 3]))
    } else {
        tied.extend([false, true].map(Arrangement::new));
        (0, FreeColumns([3; 3]))
    };
    let (mut best_rows, mut ties) = (Vec::with_capacity(32), Vec::with_capacity(12));
    for depth in depth..9 {
        let mut minimum = u64::MAX;
        for arrangement in &tied {
            let (mut choices, mut blank_bands) = (arrangement.get_row_choices(depth), 0_u8);
            while choices != 0 {
                let row = choices.trailing_zeros() as u8;
                choices &= choices - 1;
                let stacks =
                    free_columns.minimize_row(arrangement, arrangement.get_row(&orientations, row));
                let key = stacks.compute_key();
                // One blank row of a band is as good as another.
                if key > minimum || key == 0 && blank_bands >> (row / 3) & 1 == 1 {
                    continue;
                }
                blank_bands |= u8::from(key == 0) << (row / 3);
                if key < minimum {
                    minimum = key;
                    best_rows.clear();
                }
                best_rows.push((*arrangement, row, stacks));
            }
        }
        free_columns.fix_columns(minimum, &mut ties);
        tied.clear();
        for (arrangement, row, stacks) in best_rows.drain(..) {
            let columns = stacks.columns();
            let orders = ties.iter().map(|tie| tie.map(|position| columns[usize::from(position)]));
            tied.extend(orders.map(|order| arrangement.with_row(&orientations, depth, row, order)));
        }
    }
    Ok((orientations, tied[0]))
}
