use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{Board, QueensError};
use crate::{Environment, SeededRng};

const MAX_SIDE: usize = u128::BITS as usize;

/// n-Queens as the paper plays it. An episode starts on the empty board, an action is the row of
/// the next column's queen, and each queen earns 1.
///
/// ```
/// use rl_puzzles::queens::{Placed, Queens};
/// use rl_puzzles::{Budget, Environment, Greedy, QLearning};
///
/// let (queens, budget) = (Queens::new(8)?, Budget::unlimited());
/// let table = QLearning::new().exploration(0.5).fit(&queens, &budget)?.table;
/// let rows = Greedy::new().solve(&queens, &table, &Placed::NONE, &budget).actions?;
/// assert!(queens.board(&queens.replay(&Placed::NONE, &rows)?)?.is_complete());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queens {
    n: usize,
}

/// The state of [`Queens`]: a queen in each of the first columns. Serde writes it as their rows.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct Placed {
    rows: [u8; MAX_SIDE],
    count: u8,
    /// The rows of the next column that are attacked along a row, and along each diagonal.
    attacked: [u128; 3],
}

impl Placed {
    /// The empty board.
    pub const NONE: Self = Self { rows: [0; MAX_SIDE], count: 0, attacked: [0; 3] };

    /// The row of each queen, from left to right.
    #[must_use]
    pub fn rows(&self) -> &[u8] {
        &self.rows[..self.count.into()]
    }

    fn safe_rows(&self, n: usize) -> u128 {
        let [horizontal, rising, falling] = self.attacked;
        !(horizontal | rising | falling) & u128::MAX.unbounded_shr((MAX_SIDE - n) as u32)
    }

    fn is_safe(&self, n: usize, row: usize) -> bool {
        row < n && self.safe_rows(n) >> row & 1 == 1
    }

    fn add_queen(mut self, row: usize) -> Self {
        let [horizontal, rising, falling] = self.attacked.map(|rows| rows | 1 << row);
        self.attacked = [horizontal, rising << 1, falling >> 1];
        self.rows[usize::from(self.count)] = row as u8;
        self.count += 1;
        self
    }
}

impl Hash for Placed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rows().hash(hasher);
    }
}

impl std::fmt::Debug for Placed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Placed").field(&self.rows()).finish()
    }
}

impl From<Placed> for Vec<u8> {
    fn from(placed: Placed) -> Self {
        placed.rows().to_vec()
    }
}

impl TryFrom<Vec<u8>> for Placed {
    type Error = QueensError;

    fn try_from(rows: Vec<u8>) -> Result<Self, QueensError> {
        let rows = rows.into_iter().map(usize::from);
        Board::with_queens(MAX_SIDE, rows.clone().enumerate())?;
        Ok(rows.fold(Self::NONE, Self::add_queen))
    }
}

impl Queens {
    /// The puzzle of side `n`.
    ///
    /// # Errors
    /// If `n` is above 128.
    pub fn new(n: usize) -> Result<Self, QueensError> {
        QueensError::check_limit("the environment", "columns", MAX_SIDE, n).map(|()| Self { n })
    }

    /// A state as a board.
    ///
    /// # Errors
    /// If `placed` has a column or row that is not below `n`.
    pub fn board(&self, placed: &Placed) -> Result<Board, QueensError> {
        Board::with_queens(self.n, placed.rows().iter().map(|&row| row.into()).enumerate())
    }
}

impl Environment for Queens {
    type State = Placed;

    fn action_count(&self) -> usize {
        self.n
    }

    fn start(&self, _: &mut SeededRng) -> Placed {
        Placed::NONE
    }

    #[inline]
    fn is_legal(&self, placed: &Placed, row: usize) -> bool {
        placed.is_safe(self.n, row)
    }

    /// A row that is not legal changes nothing.
    #[inline]
    fn apply(&self, placed: &Placed, row: usize) -> Placed {
        if self.is_legal(placed, row) { placed.add_queen(row) } else { *placed }
    }

    #[inline]
    fn is_goal(&self, placed: &Placed) -> bool {
        usize::from(placed.count) == self.n && placed.attacked[0].unbounded_shr(self.n as u32) == 0
    }

    fn reward(&self, _: &Placed, _: usize, _: &Placed) -> f32 {
        1.0
    }

    #[inline]
    fn legal_actions(&self, placed: &Placed) -> impl Iterator<Item = usize> {
        let mut safe = placed.safe_rows(self.n);
        std::iter::from_fn(move || {
            let row = (safe != 0).then(|| safe.trailing_zeros() as usize)?;
            safe &= safe - 1;
            Some(row)
        })
    }
}
