use experiment_kit::{Budget, Seed, SeededRng, Stop};

use super::Board;
use super::attacks::Attacks;
use experiment_kit::BatchedMeter;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A complete board that keeps the given queens.
    Solved(Board),
    /// It is proved that there is no solution.
    Unsolvable,
    /// The budget ended first.
    GaveUp(Stop),
}

/// What a search found, and its cost in both of the paper's units.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// How it ended.
    pub outcome: Outcome,
    /// Queens put on the board, with those taken off again. These are the steps of the budget.
    pub placements: u64,
    /// Tests of a square, to see whether it is safe or to score it. A method that does 64 at once
    /// is charged for each.
    pub squares_tested: u64,
    /// How often the search began afresh from the given board, after its first start.
    pub restarts: u64,
}

impl Attempt {
    /// The solution, if one was found.
    #[must_use]
    pub fn solution(&self) -> Option<&Board> {
        match &self.outcome {
            Outcome::Solved(board) => Some(board),
            _ => None,
        }
    }
}

/// A row for each open column, or `None` if it is proved that there is no solution.
pub(super) type SearchResult = Result<Option<Vec<u32>>, Stop>;

/// The columns, rows and diagonals that the given queens leave open.
pub(super) struct Instance {
    pub(super) n: usize,
    /// The columns without a queen, ascending.
    pub(super) columns: Vec<u32>,
    pub(super) attacks: Attacks,
}

impl Instance {
    pub(super) fn new(board: &Board) -> Self {
        let n = board.side();
        let mut instance = Self { n, columns: Vec::new(), attacks: Attacks::new(n) };
        for column in 0..n {
            match board.row(column) {
                Some(row) => instance.attacks.toggle(column, row),
                None => instance.columns.push(column as u32),
            }
        }
        instance
    }

    /// Whether the board is complete, or is empty and not of side 2 or 3.
    pub(super) fn is_known_feasible(&self) -> bool {
        self.columns.is_empty() || (self.columns.len() == self.n && !matches!(self.n, 2 | 3))
    }

    /// The rows without a queen, ascending.
    pub(super) fn list_open_rows(&self) -> Vec<u32> {
        let mut rows = Vec::with_capacity(self.columns.len());
        rows.extend((0..self.n as u32).filter(|&row| !self.attacks.is_row_attacked(row as usize)));
        rows
    }

    /// Runs a search, and makes an attempt of what it finds.
    pub(super) fn run_search(
        &self,
        board: &Board,
        mut context: SearchContext,
        search: impl FnOnce(&mut SearchContext) -> SearchResult,
    ) -> Attempt {
        let result =
            if self.columns.is_empty() { Ok(Some(Vec::new())) } else { search(&mut context) };
        let outcome = match result {
            Ok(Some(rows)) => Outcome::Solved(board.fill_columns(rows)),
            Ok(None) => Outcome::Unsolvable,
            Err(stop) => Outcome::GaveUp(stop),
        };
        let SearchContext { tested, restarts, meter, .. } = context;
        Attempt { outcome, placements: meter.steps(), squares_tested: tested, restarts }
    }
}

/// A search's counts, budget and random stream.
pub(super) struct SearchContext {
    pub(super) rng: SeededRng,
    /// A step is a placement.
    pub(super) meter: BatchedMeter,
    pub(super) tested: u64,
    pub(super) restarts: u64,
}

impl SearchContext {
    pub(super) fn new(seed: Seed, budget: &Budget) -> Self {
        Self { rng: seed.rng(), meter: BatchedMeter::new(budget, 4096), tested: 0, restarts: 0 }
    }
}
