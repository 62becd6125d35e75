use crate::{Candidates, Cell, Digit, DigitSet, Grid, Shape, Unit};

/// Two cells of one unit that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("digit {digit} is in both {first} and {second}, in the same {}", unit.kind())]
pub struct Clash {
    /// The repeated digit.
    pub digit: Digit,
    /// The cell that is read first.
    pub first: Cell,
    /// The cell that is read later.
    pub second: Cell,
    /// A unit that holds both.
    pub unit: Unit,
}

/// A violation that is found without search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// A digit is repeated in a unit.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// A cell can hold no digit.
    #[error("{0} has no candidates")]
    NoCandidates(Cell),
    /// A solution is of another shape than its puzzle.
    #[error("the solution is {solution}, but the puzzle is {puzzle}")]
    OtherShape {
        /// The puzzle's shape.
        puzzle: Shape,
        /// The solution's shape.
        solution: Shape,
    },
    /// A solution has a blank.
    #[error("the solution is blank at {0}")]
    Blank(Cell),
    /// A solution has a digit that the puzzle rules out.
    #[error("the solution contradicts the clue at {0}")]
    Contradicts(Cell),
}

impl Grid {
    /// Checks that no unit repeats a digit. A grid that passes may still have no solution.
    ///
    /// # Errors
    /// The first clash in reading order.
    #[inline]
    pub fn validate(&self) -> Result<(), Clash> {
        let is_valid = match self.as_nine() {
            Some(values) => is_valid_9x9(values),
            None => is_valid_any_shape(self),
        };
        if is_valid { Ok(()) } else { self.clashes().next().map_or(Ok(()), Err) }
    }

    /// Each clue that repeats an earlier one in a unit, paired with the first such clue. Between
    /// them the pairs name every cell that is in a clash.
    pub fn clashes(&self) -> impl Iterator<Item = Clash> {
        let shape = self.shape();
        let mut seen = vec![DigitSet::EMPTY; 3 * shape.side()];
        let entries = self
            .clues()
            .flat_map(move |(cell, digit)| shape.units_of(cell).map(|unit| (cell, digit, unit)));
        entries.filter_map(move |(second, digit, unit)| {
            if seen[shape.unit_index(unit)].insert(digit) {
                return None;
            }
            let first = shape.cells_of(unit).find(|&cell| self.get(cell) == Some(digit))?;
            Some(Clash { digit, first, second, unit })
        })
    }

    /// Checks that `solution` is full, keeps every clue of this grid, and has no clash.
    ///
    /// # Errors
    /// The first violation in `solution`.
    pub fn check_solution(&self, solution: &Grid) -> Result<(), Invalid> {
        let pairs = self.values().iter().zip(solution.values());
        let keeps_clues =
            |all, (&clue, &value)| all & (value != 0) & ((clue == 0) | (clue == value));
        if self.shape() == solution.shape() && pairs.fold(true, keeps_clues) {
            return Ok(solution.validate()?);
        }
        check_solution_with(self.shape(), solution, |cell, digit| {
            self.get(cell).is_none_or(|clue| clue == digit)
        })
    }
}

impl Candidates {
    /// Checks that each cell has a candidate, and that no two filled cells clash.
    ///
    /// # Errors
    /// The first cell without candidates, or else the first clash.
    pub fn validate(&self) -> Result<(), Invalid> {
        match self.shape().cells().find(|&cell| self.get(cell).is_empty()) {
            Some(cell) => Err(Invalid::NoCandidates(cell)),
            None => Ok(self.to_grid().validate()?),
        }
    }

    /// Checks that `solution` is full, uses only these candidates, and has no clash.
    ///
    /// # Errors
    /// The first violation in `solution`.
    pub fn check_solution(&self, solution: &Grid) -> Result<(), Invalid> {
        check_solution_with(self.shape(), solution, |cell, digit| self.get(cell).contains(digit))
    }
}

/// Whether no unit of a 9×9 grid repeats a digit.
///
/// Each digit has a four-bit counter in a word, so a unit's word is the sum of its cells' words,
/// and a counter past 1 is a repeat. Three cells of a row in one box are summed once for both.
fn is_valid_9x9(values: &[u8; 81]) -> bool {
    const REPEATS: u64 = 0xe_eeee_eeee;
    const COUNTERS: [u64; 256] = {
        let (mut counters, mut digit) = ([0; 256], 1);
        while digit <= 9 {
            counters[digit] = 1 << (4 * (digit - 1));
            digit += 1;
        }
        counters
    };
    let (mut columns, mut sums) = ([0; 9], 0);
    for band in values.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut triads = [0; 3];
            for column in 0..9 {
                let counter = COUNTERS[usize::from(row[column])];
                columns[column] += counter;
                triads[column / 3] += counter;
            }
            sums |= triads[0] + triads[1] + triads[2];
            boxes = [0, 1, 2].map(|stack| boxes[stack] + triads[stack]);
        }
        sums |= boxes[0] | boxes[1] | boxes[2];
    }
    columns.iter().fold(sums, |sums, column| sums | column) & REPEATS == 0
}

/// Whether no unit repeats a digit, at any shape.
fn is_valid_any_shape(grid: &Grid) -> bool {
    let (shape, mut repeats) = (grid.shape(), 0);
    let mut columns = [0; Shape::MAX_SIDE];
    for band in grid.values().chunks(shape.side() * shape.box_rows()) {
        let boxes = &mut [0; Shape::MAX_SIDE / 2][..shape.box_rows()];
        for values in band.chunks(shape.side()) {
            let mut row = 0;
            let runs = values.chunks(shape.box_columns());
            let stacks = columns.chunks_mut(shape.box_columns()).zip(&mut *boxes);
            for (run, (columns, block)) in runs.zip(stacks) {
                for (&value, column) in run.iter().zip(columns) {
                    let bit = u128::from(value != 0) << (value.wrapping_sub(1) % 128);
                    repeats |= bit & (row | *column | *block);
                    (row, *column, *block) = (row | bit, *column | bit, *block | bit);
                }
            }
        }
    }
    repeats == 0
}

fn check_solution_with(
    puzzle: Shape,
    solution: &Grid,
    allows: impl Fn(Cell, Digit) -> bool,
) -> Result<(), Invalid> {
    if solution.shape() != puzzle {
        return Err(Invalid::OtherShape { puzzle, solution: solution.shape() });
    }
    for cell in puzzle.cells() {
        if !allows(cell, solution.get(cell).ok_or(Invalid::Blank(cell))?) {
            return Err(Invalid::Contradicts(cell));
        }
    }
    Ok(solution.validate()?)
}
