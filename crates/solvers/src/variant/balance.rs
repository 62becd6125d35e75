//! Equations with the coefficients 1 and -1, as sets of cells, so that adding two is cheap.

use super::board::Board;
use super::cell_set::CellSet;
use super::mask::min_digit;
use super::propagators::Equation;

/// The sum of `cells[0]` minus the sum of `cells[1]` is `total`. The two sets are disjoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Balance {
    pub(super) cells: [CellSet; 2],
    pub(super) total: i64,
}

impl Balance {
    /// `None` if `equation` has another coefficient.
    pub(super) fn from_equation(equation: &Equation) -> Option<Self> {
        let mut balance = Self { cells: [CellSet::EMPTY; 2], total: equation.total };
        for &(cell, coefficient) in &equation.terms {
            balance.cells[[1, -1].iter().position(|&sign| sign == coefficient)?].insert(cell);
        }
        Some(balance.normalize())
    }

    #[inline]
    pub(super) fn scope(&self) -> CellSet {
        self.cells[0] | self.cells[1]
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.scope().len()
    }

    #[inline]
    pub(super) fn negate(self) -> Self {
        Self { cells: [self.cells[1], self.cells[0]], total: -self.total }
    }

    /// One of this equation and its negation, the same for both. An empty set comes second.
    pub(super) fn normalize(self) -> Self {
        self.max(self.negate())
    }

    /// The sum of both equations, or `None` if it has a coefficient of 2 or -2.
    #[inline]
    pub(super) fn add(self, other: Self) -> Option<Self> {
        let [a, b] = [self.cells, other.cells];
        let cells = [(a[0] - b[1]) | (b[0] - a[1]), (a[1] - b[0]) | (b[1] - a[0])];
        let total = self.total + other.total;
        ((a[0] & b[0]) | (a[1] & b[1])).is_empty().then_some(Self { cells, total })
    }

    /// Moves the digits of the `placed` cells into the total.
    pub(super) fn substitute(mut self, board: &Board, placed: CellSet) -> Self {
        for (cells, sign) in self.cells.iter_mut().zip([1, -1]) {
            (*cells & placed)
                .for_each(|cell| self.total -= sign * i64::from(min_digit(board[cell])));
            *cells = *cells - placed;
        }
        self
    }
}
