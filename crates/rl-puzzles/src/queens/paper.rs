use std::hash::BuildHasher;

use experiment_kit::{Budget, Seed};
use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::attacks::{iterate_rows, sample_row};
use super::search::{Instance, SearchContext, SearchResult};
use super::{Board, QueensError, restarts};

const DISCOUNT: f64 = 0.9;
/// Figure 1 is cycling after this many consecutive episodes, for each row, without a new dead end.
const MAX_REPEATS_PER_ROW: usize = 100;
/// Bounds the memory for cycle detection. Further dead ends count as repeats.
const MAX_DEAD_ENDS: usize = 1 << 22;

/// The algorithm of Lim and Son's figure 1, an episode at a time, with the Q table of their
/// table 2. [`Method::Paper`](super::Method::Paper) plays it from random starts.
///
/// Each start, the row of the first queen, has its own tables. Every later column takes the safe
/// square visited least, the lowest on a tie, and a dead end ends the episode. Each square of the
/// episode then gets the value 1 + 0.9 + 0.9² + …, a term for each queen placed after it.
///
/// ```
/// use rl_puzzles::queens::PaperLearner;
///
/// let learner = PaperLearner::table_2();
/// assert_eq!(format!("{:.3}", learner.q_table()[0][6]), "6.126");
///
/// let mut learner = PaperLearner::new(4)?;
/// assert_eq!(learner.play(0)?.to_string(), "0 2 . .");
/// assert_eq!(learner.play(0)?.to_string(), "0 3 1 .");
/// assert!(learner.play(1)?.is_complete());
/// # Ok::<(), rl_puzzles::queens::QueensError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PaperLearner {
    visits: TablesByStart<u32>,
    /// How many queens followed each square, when it was last visited.
    successor_counts: TablesByStart<u16>,
}

impl PaperLearner {
    /// The largest side. Memory grows with its cube, to 160 MB.
    pub const MAX_SIDE: usize = 300;

    /// Empty tables for a board of side `n`.
    ///
    /// # Errors
    /// If `n` is above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(n: usize) -> Result<Self, QueensError> {
        QueensError::check_limit("the paper's learner", "columns", Self::MAX_SIDE, n)?;
        Ok(Self { visits: TablesByStart::new(n), successor_counts: TablesByStart::new(n) })
    }

    /// The learner whose Q table is the paper's table 2. The paper does not give its random
    /// starts: the numbers of episodes from each were fitted to the table.
    #[must_use]
    pub fn table_2() -> Self {
        let mut learner =
            Self { visits: TablesByStart::new(10), successor_counts: TablesByStart::new(10) };
        for (start, episodes) in [1, 6, 1, 1, 3, 4, 5, 7, 1, 1].into_iter().enumerate() {
            for _ in 0..episodes {
                learner.play(start).expect("the start is on the board");
            }
        }
        learner
    }

    /// Plays an episode with the first queen in row `start`, and returns its last board.
    ///
    /// # Errors
    /// If `start` is not below `n`.
    pub fn play(&mut self, start: usize) -> Result<Board, QueensError> {
        let n = self.visits.n;
        if start >= n {
            return Err(QueensError::OffBoard { square: (0, start), n });
        }
        let instance = Instance::new(&Board::empty(n)?);
        let mut context = SearchContext::new(Seed(0), &Budget::unlimited());
        let rows = restarts::run_episode(&instance, &mut context, |rows, safe, _| {
            if rows.is_empty() { Some(start) } else { self.visits.select_least_visited(rows, safe) }
        })?;
        for (column, &row) in rows.iter().enumerate() {
            self.successor_counts.get_column_mut(start, column)[row as usize] =
                (rows.len() - 1 - column) as u16;
        }
        Board::with_queens(n, rows.into_iter().map(|row| row as usize).enumerate())
    }

    /// The highest Q value of each square over all starts, as `table[column][row]`.
    #[must_use]
    pub fn q_table(&self) -> Vec<Vec<f64>> {
        let TablesByStart { n, starts } = &self.successor_counts;
        let value = |square: usize| {
            let max_count = starts.iter().filter_map(|table| table.get(square)).max().unwrap_or(&0);
            (1.0 - libm::pow(DISCOUNT, f64::from(*max_count))) / (1.0 - DISCOUNT)
        };
        (0..*n).map(|column| (0..*n).map(|row| value(column * n + row)).collect()).collect()
    }
}

/// Figure 1 from random starts. It keeps no Q table, since nothing would read it.
///
/// The least-visited rule can cycle through the same dead ends and never reach a solution. Once it
/// only repeats itself, the search continues with random restarts, which can reach every solution.
pub(super) fn search(instance: &Instance, context: &mut SearchContext) -> SearchResult {
    let (mut visits, mut dead_ends, mut repeat_count) =
        (TablesByStart::new(instance.n), HashSet::default(), 0);
    while repeat_count < MAX_REPEATS_PER_ROW * instance.n {
        let rows = restarts::run_episode(instance, context, |rows, safe, rng| {
            if rows.is_empty() {
                sample_row(safe, rng)
            } else {
                visits.select_least_visited(rows, safe)
            }
        })?;
        if rows.len() == instance.columns.len() {
            return Ok(Some(rows));
        }
        context.restarts += 1;
        let is_new = dead_ends.len() < MAX_DEAD_ENDS
            && dead_ends.insert(FixedState::default().hash_one(rows));
        repeat_count = if is_new { 0 } else { repeat_count + 1 };
    }
    restarts::search(instance, context)
}

/// An n × n table for each start, made when it is first used.
#[derive(Clone, Debug)]
struct TablesByStart<T> {
    n: usize,
    starts: Vec<Vec<T>>,
}

impl<T: Clone + Default> TablesByStart<T> {
    fn new(n: usize) -> Self {
        Self { n, starts: vec![Vec::new(); n] }
    }

    fn get_column_mut(&mut self, start: usize, column: usize) -> &mut [T] {
        self.starts[start].resize(self.n * self.n, T::default());
        &mut self.starts[start][column * self.n..][..self.n]
    }
}

impl TablesByStart<u32> {
    fn select_least_visited(&mut self, rows: &[u32], safe: &[u64]) -> Option<usize> {
        let visits = self.get_column_mut(rows[0] as usize, rows.len());
        let row = iterate_rows(safe).min_by_key(|&row| visits[row])?;
        visits[row] = visits[row].saturating_add(1);
        Some(row)
    }
}
