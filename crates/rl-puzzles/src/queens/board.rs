use std::fmt;

use super::QueensError;
use super::attacks::Attacks;

const EMPTY: u32 = u32::MAX;

/// A board with some or all of its queens, of which none attacks another.
///
/// It is displayed as the row of each column, with `.` for a column that has no queen. The
/// alternate form, `{:#}`, draws it with row 0 on top.
///
/// ```
/// use rl_puzzles::queens::Board;
///
/// let board = Board::with_queens(3, [(0, 0), (2, 1)])?;
/// assert_eq!(board.to_string(), "0 . 1");
/// assert_eq!(format!("{board:#}"), "Q . .\n. . Q\n. . .\n");
/// assert!(Board::with_queens(3, [(0, 0), (2, 2)]).is_err());
/// # Ok::<(), rl_puzzles::queens::QueensError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: Vec<u32>,
}

impl Board {
    /// The largest side. Solving needs about 17 bytes a queen.
    pub const MAX_SIDE: usize = 200_000_000;

    /// A board of side `n` with no queen.
    ///
    /// # Errors
    /// If `n` is above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn empty(n: usize) -> Result<Self, QueensError> {
        QueensError::check_limit("a board", "columns", Self::MAX_SIDE, n)?;
        Ok(Self { rows: vec![EMPTY; n] })
    }

    /// A board of side `n` with a queen at each (column, row). A square given twice is one queen.
    ///
    /// # Errors
    /// If `n` is above [`MAX_SIDE`](Self::MAX_SIDE), a column or row in `queens` is not below `n`, or
    /// two of `queens` attack each other.
    pub fn with_queens(
        n: usize,
        queens: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, QueensError> {
        let mut board = Self::empty(n)?;
        let mut attacks = Attacks::new(n);
        for second @ (column, row) in queens {
            if column >= n || row >= n {
                return Err(QueensError::OffBoard { square: second, n });
            }
            if board.row(column) == Some(row) {
                continue;
            }
            let attacks_it = |&(c, r): &(usize, usize)| {
                c == column || r == row || c.abs_diff(column) == r.abs_diff(row)
            };
            let held = attacks.is_row_attacked(row) || attacks.is_diagonal_attacked(column, row);
            if (held || board.row(column).is_some())
                && let Some(first) = board.queens().find(attacks_it)
            {
                return Err(QueensError::Attack { first, second });
            }
            attacks.toggle(column, row);
            board.rows[column] = row as u32;
        }
        Ok(board)
    }

    /// The side.
    #[must_use]
    pub fn side(&self) -> usize {
        self.rows.len()
    }

    /// The row of the queen in `column`, if it has one.
    #[inline]
    #[must_use]
    pub fn row(&self, column: usize) -> Option<usize> {
        self.rows.get(column).filter(|&&row| row != EMPTY).map(|&row| row as usize)
    }

    /// The (column, row) of each queen, from left to right.
    pub fn queens(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.side()).filter_map(|column| Some((column, self.row(column)?)))
    }

    /// Whether every column has a queen, which makes the board a solution.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        !self.rows.contains(&EMPTY)
    }

    pub(super) fn count_missing_queens(&self) -> usize {
        self.rows.iter().filter(|&&row| row == EMPTY).count()
    }

    /// This board with `rows` in its empty columns, from left to right.
    pub(super) fn fill_columns(&self, mut rows: Vec<u32>) -> Self {
        if rows.len() < self.side() {
            let mut found = rows.into_iter();
            let fill = |&row: &u32| if row == EMPTY { found.next().unwrap_or(EMPTY) } else { row };
            rows = self.rows.iter().map(fill).collect();
        }
        let board = Self { rows };
        debug_assert!(
            board.is_complete() && Self::with_queens(self.side(), board.queens()).is_ok()
        );
        board
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            for row in 0..self.side() as u32 {
                let squares: Vec<_> =
                    self.rows.iter().map(|&held| if held == row { "Q" } else { "." }).collect();
                writeln!(f, "{}", squares.join(" "))?;
            }
            return Ok(());
        }
        for column in 0..self.side() {
            f.write_str(if column == 0 { "" } else { " " })?;
            match self.row(column) {
                Some(row) => write!(f, "{row}")?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}
