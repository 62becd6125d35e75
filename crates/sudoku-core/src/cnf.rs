use std::convert::Infallible;
use std::io::{self, Write};

use crate::{Candidates, Cell, Digit, Grid, Shape};

/// A puzzle as a formula in conjunctive normal form, whose models are its solutions.
///
/// [`variable`](Self::variable) `(row * side + column) * side + digit` is true when that cell
/// holds that digit; rows and columns count from 0 and digits from 1. Each cell has exactly one
/// digit and each unit has each digit exactly once, by pairwise clauses. A candidate that is
/// ruled out gets a unit clause and appears in no other, which keeps large puzzles small.
///
/// ```
/// use sudoku_core::{Cell, Cnf, Digit, Grid};
///
/// let puzzle: Grid = "..3..2.44...21..".parse()?;
/// let cnf = Cnf::from(&puzzle);
/// let clue = (Cell::new(0, 2), Digit::new(3).unwrap());
/// assert_eq!(cnf.variable(clue.0, clue.1), Some(11));
/// assert_eq!(cnf.decode([-10, 11]).clues().collect::<Vec<_>>(), [clue]);
/// # Ok::<(), sudoku_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cnf {
    candidates: Candidates,
}

impl From<&Grid> for Cnf {
    fn from(puzzle: &Grid) -> Self {
        Self { candidates: Candidates::from_grid(puzzle) }
    }
}

impl From<&Candidates> for Cnf {
    fn from(candidates: &Candidates) -> Self {
        Self { candidates: candidates.clone() }
    }
}

impl Cnf {
    fn shape(&self) -> Shape {
        self.candidates.shape()
    }

    /// The side, cubed.
    #[must_use]
    pub fn variable_count(&self) -> usize {
        self.shape().side().pow(3)
    }

    /// The variable that says `cell` holds `digit`, or `None` if either is off the grid.
    #[must_use]
    pub fn variable(&self, cell: Cell, digit: Digit) -> Option<i32> {
        let shape = self.shape();
        (shape.contains(cell) && shape.digits().contains(digit))
            .then(|| self.encode_variable(cell, digit))
    }

    fn encode_variable(&self, cell: Cell, digit: Digit) -> i32 {
        (self.shape().index(cell) * self.shape().side() + digit.index() + 1) as i32
    }

    /// The inverse of [`variable`](Self::variable).
    #[must_use]
    pub fn placement(&self, variable: i32) -> Option<(Cell, Digit)> {
        let index = usize::try_from(variable).ok()?.checked_sub(1)?;
        let (shape, side) = (self.shape(), self.shape().side());
        let digit = Digit::from_index(index % side).filter(|_| index < self.variable_count())?;
        Some((shape.cell(index / side), digit))
    }

    /// The grid of a model's true literals. Check it with [`Grid::check_solution`], since a
    /// solver's output is not proof.
    #[must_use]
    pub fn decode(&self, literals: impl IntoIterator<Item = i32>) -> Grid {
        let mut grid = Grid::empty(self.shape());
        for (cell, digit) in literals.into_iter().filter_map(|literal| self.placement(literal)) {
            grid.values_mut()[self.shape().index(cell)] = digit.get();
        }
        grid
    }

    /// Passes each clause to `visit`, as literals that are negative when negated.
    ///
    /// # Errors
    /// The first error of `visit`.
    pub fn try_for_each_clause<E>(
        &self,
        mut visit: impl FnMut(&[i32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (shape, candidates) = (self.shape(), &self.candidates);
        for cell in shape.cells() {
            for digit in shape.digits() - candidates.get(cell) {
                visit(&[-self.encode_variable(cell, digit)])?;
            }
        }
        let mut group = Vec::with_capacity(shape.side());
        let mut exactly_one = |options: &mut dyn Iterator<Item = (Cell, Digit)>| {
            let mut options = options.peekable();
            let first = options.peek().map(|&(cell, digit)| self.encode_variable(cell, digit));
            let open = options.filter(|&(cell, digit)| candidates.get(cell).contains(digit));
            group.clear();
            group.extend(open.map(|(cell, digit)| self.encode_variable(cell, digit)));
            // Not every solver reads an empty clause, so assert what has just been denied.
            visit(if group.is_empty() { first.as_slice() } else { &group })?;
            for (index, a) in group.iter().enumerate() {
                group[index + 1..].iter().try_for_each(|b| visit(&[-a, -b]))?;
            }
            Ok(())
        };
        for cell in shape.cells() {
            exactly_one(&mut shape.digits().iter().map(|digit| (cell, digit)))?;
        }
        for unit in shape.units() {
            for digit in shape.digits() {
                exactly_one(&mut shape.cells_of(unit).map(|cell| (cell, digit)))?;
            }
        }
        Ok(())
    }

    /// How many clauses there are.
    #[must_use]
    pub fn clause_count(&self) -> u64 {
        let mut count = 0;
        let Ok(()) = self.try_for_each_clause::<Infallible>(|_| {
            count += 1;
            Ok(())
        });
        count
    }

    /// Writes the formula in the DIMACS format, in large pieces.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn write_dimacs(&self, output: impl Write) -> io::Result<()> {
        let (mut output, side) =
            (io::BufWriter::with_capacity(1 << 16, output), self.shape().side());
        writeln!(output, "c Sudoku, {}", self.shape())?;
        writeln!(
            output,
            "c variable = (row * {side} + column) * {side} + digit; r1c1 is row 0, column 0"
        )?;
        writeln!(output, "p cnf {} {}", self.variable_count(), self.clause_count())?;
        self.try_for_each_clause(|clause| {
            clause.iter().try_for_each(|literal| write!(output, "{literal} "))?;
            output.write_all(b"0\n")
        })?;
        output.flush()
    }
}
