//! A puzzle seen from its solution.
//!
//! Each blank's right digit meets four requirements: that its cell has a digit, and that its row,
//! its column and its box have that digit. Every open requirement is met by exactly one blank, so
//! a blank and a kind name it. A wrong candidate competes in four requirements, and is eliminated
//! as soon as any of their four blanks is filled:
//!
//! ```text
//!          . . . . . . . . .
//!          . r . . . . R . .      r is a wrong 5, in a cell that is itself a blank.
//!          B . . . . . . . .      R, C and B are where the 5s of its row, column and box belong.
//!          . C . . . . . . .
//! ```
//!
//! A blank is a single when one of its requirements has no wrong candidate left. So the whole state
//! of a player is one bit for each blank.

use std::ops::Range;

use sudoku_core::{Grid, Invalid};

use super::Lanes;

/// The kinds of requirement, as indices.
pub(super) const CELL: usize = 0;
pub(super) const ROW: usize = 1;
pub(super) const COLUMN: usize = 2;
pub(super) const BOX: usize = 3;

/// A candidate, as the blank that owns each of its four requirements.
pub(super) type Owners = [u16; 4];

const NO_BLANK: u16 = u16::MAX;

/// Where a blank is. Its box is `band + stack`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Location {
    pub(super) cell: u16,
    pub(super) row: u8,
    pub(super) column: u8,
    band: u8,
    stack: u8,
}

impl Location {
    pub(super) fn box_index(self) -> usize {
        usize::from(self.band + self.stack)
    }
}

/// The blanks and wrong candidates of one digit.
#[derive(Clone, Debug)]
pub(super) struct DigitRanges {
    pub(super) blanks: Range<usize>,
    pub(super) wrong_candidates: Range<usize>,
}

/// The blanks and their wrong candidates, both in order of digit.
#[derive(Clone, Debug)]
pub(crate) struct Blanks<'a> {
    pub(super) solution: &'a Grid,
    pub(super) locations: Vec<Location>,
    pub(super) wrong_candidates: Vec<Owners>,
    pub(super) digits: Vec<DigitRanges>,
}

impl<'a> Blanks<'a> {
    /// Checks that the solution is full and keeps the clues, but may overlook a clash in it.
    pub(crate) fn new(puzzle: &Grid, solution: &'a Grid) -> Result<Self, Invalid> {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let pairs = || puzzle.values().iter().zip(solution.values());
        let fits = pairs()
            .fold(true, |all, (&clue, &value)| all & (value != 0) & (clue == 0 || clue == value));
        if !fits || solution.shape() != shape {
            puzzle.check_solution(solution)?;
        }

        let mut digits = vec![DigitRanges { blanks: 0..0, wrong_candidates: 0..0 }; side];
        for (&clue, &value) in pairs() {
            digits[usize::from(value) - 1].blanks.end += usize::from(clue == 0);
        }
        if digits.iter().any(|ranges| ranges.blanks.end > side) {
            puzzle.check_solution(solution)?;
        }
        let mut total = 0;
        for ranges in &mut digits {
            let count = ranges.blanks.end;
            ranges.blanks = total..total;
            total += count;
        }

        let mut locations = vec![Location::default(); total];
        let mut blank_at = vec![NO_BLANK; shape.cell_count()];
        let (height, width) = (shape.box_rows() as u8, shape.box_columns() as u8);
        for (cell, (_, &value)) in pairs().enumerate().filter(|(_, (clue, _))| **clue == 0) {
            let at = shape.cell(cell);
            let (row, column) = (at.row() as u8, at.column() as u8);
            let blank = &mut digits[usize::from(value) - 1].blanks.end;
            let (band, stack) = (row / height * height, column / width);
            locations[*blank] = Location { cell: cell as u16, row, column, band, stack };
            blank_at[cell] = *blank as u16;
            *blank += 1;
        }
        let mut blanks = Self { solution, locations, wrong_candidates: Vec::new(), digits };
        blanks.find_wrong_candidates(&blank_at);
        Ok(blanks)
    }

    /// A wrong candidate lies in the row of one of its digit's blanks and the column of another.
    fn find_wrong_candidates(&mut self, blank_at: &[u16]) {
        let side = self.digits.len();
        let crossings = self.digits.iter().map(|ranges| ranges.blanks.len().pow(2)).sum();
        self.wrong_candidates = vec![[0; 4]; crossings];
        let mut count = 0;
        for ranges in &mut self.digits {
            let locations =
                || (ranges.blanks.start as u16..).zip(&self.locations[ranges.blanks.clone()]);
            let mut blank_in_box = [NO_BLANK; sudoku_core::Shape::MAX_SIDE];
            locations().for_each(|(blank, location)| blank_in_box[location.box_index()] = blank);
            let first = count;
            for (in_row, across) in locations() {
                let row = &blank_at[usize::from(across.row) * side..];
                for (in_column, down) in locations() {
                    let in_cell = row[usize::from(down.column)];
                    let in_box = blank_in_box[usize::from(across.band + down.stack)];
                    self.wrong_candidates[count] = [in_cell, in_row, in_column, in_box];
                    count += usize::from(
                        (in_cell != NO_BLANK) & (in_box != NO_BLANK) & (in_row != in_column),
                    );
                }
            }
            ranges.wrong_candidates = first..count;
        }
        self.wrong_candidates.truncate(count);
    }

    pub(crate) fn len(&self) -> usize {
        self.locations.len()
    }

    /// Fills every blank but those to keep, and numbers the rest anew.
    pub(super) fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let mut renumbered = vec![NO_BLANK; self.len()];
        let (mut blanks, mut wrong_candidates) = (0, 0);
        for ranges in &mut self.digits {
            let first = blanks;
            for blank in ranges.blanks.clone() {
                renumbered[blank] = if keep(blank) { blanks as u16 } else { NO_BLANK };
                self.locations[blanks] = self.locations[blank];
                blanks += usize::from(renumbered[blank] != NO_BLANK);
            }
            ranges.blanks = first..blanks;
        }
        for ranges in &mut self.digits {
            let first = wrong_candidates;
            for wrong in ranges.wrong_candidates.clone() {
                let owners =
                    self.wrong_candidates[wrong].map(|blank| renumbered[usize::from(blank)]);
                self.wrong_candidates[wrong_candidates] = owners;
                wrong_candidates +=
                    usize::from(owners.iter().fold(true, |all, &blank| all & (blank != NO_BLANK)));
            }
            ranges.wrong_candidates = first..wrong_candidates;
        }
        self.locations.truncate(blanks);
        self.wrong_candidates.truncate(wrong_candidates);
    }

    /// The solution, with these cells blank.
    pub(super) fn to_grid(&self) -> Grid {
        let mut values = self.solution.values().to_vec();
        self.locations.iter().for_each(|location| values[usize::from(location.cell)] = 0);
        Grid::from_values(self.solution.shape(), &values).expect("cells were only blanked")
    }
}

/// The players for whom a wrong candidate is still a candidate.
#[inline]
pub(super) fn get_alive_lanes(wrong: Owners, empty: &[Lanes]) -> Lanes {
    wrong.iter().fold(Lanes::MAX, |all, &blank| all & empty[usize::from(blank)])
}
