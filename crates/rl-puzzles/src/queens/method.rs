/// A way to complete a board. It parses from its [`name`](Self::name).
///
/// A complete method ends on every board, given time. An incomplete search never concludes that
/// there is no solution. So before any method completes a board, [`Auto`](Self::Auto) checks it, at
/// no charge to the [`Attempt`](super::Attempt), and [`Outcome::Unsolvable`](super::Outcome::Unsolvable) is always
/// the result of an exhaustive search or of a column or row without a safe square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest: min-conflicts, in ever longer turns with most-constrained-first if it fails.
    /// Complete when at most 2,000 queens are missing.
    #[default]
    Auto,
    /// Columns from left to right, rows in ascending order: the paper's Backtracking-1. Complete.
    Backtracking,
    /// A random first queen, then backtracking: the paper's Backtracking-2. Complete.
    MonteCarlo,
    /// The paper's figure 1, which [`PaperLearner`](super::PaperLearner) describes. It is deterministic after the first
    /// queen, so it can cycle; it then continues as [`RandomRestarts`](Self::RandomRestarts).
    Paper,
    /// A random safe row for each column, and a new start at a dead end.
    RandomRestarts,
    /// Backtracking with the rows of every column in random order. Complete.
    RandomOrder,
    /// The search of [`Learned`](Self::Learned) before any training. Complete.
    Untrained,
    /// The search that the shipped [`SquareValues`](super::SquareValues) guide. Complete.
    Learned,
    /// The same search, on a random square of the column or row with the fewest. Complete.
    MostConstrained,
    /// Sosič and Gu's local search, whose time is linear in the size of the board. Around given
    /// queens it gives up after 2²² / (missing queens) restarts, and at least 8.
    MinConflicts,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 10] = [
        Self::Auto,
        Self::Backtracking,
        Self::MonteCarlo,
        Self::Paper,
        Self::RandomRestarts,
        Self::RandomOrder,
        Self::Untrained,
        Self::Learned,
        Self::MostConstrained,
        Self::MinConflicts,
    ];

    /// The name, such as `min-conflicts`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Backtracking => "backtracking",
            Self::MonteCarlo => "monte-carlo",
            Self::Paper => "paper",
            Self::RandomRestarts => "random-restarts",
            Self::RandomOrder => "random-order",
            Self::Untrained => "untrained",
            Self::Learned => "learned",
            Self::MostConstrained => "most-constrained",
            Self::MinConflicts => "min-conflicts",
        }
    }
}
