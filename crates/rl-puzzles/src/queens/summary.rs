use experiment_kit::statistics::{mean, quantile};

use super::Attempt;

/// The cost of several attempts, such as one method's on one board from many seeds.
///
/// An attempt that gave up counts with what it had spent. The means are then too low, and so are
/// the medians once half have given up.
///
/// ```
/// use rl_puzzles::queens::{Board, Method, Summary};
/// use rl_puzzles::{Budget, Seed};
///
/// let (board, budget) = (Board::empty(10)?, Budget::unlimited());
/// let attempts = (0..200).map(|seed| Method::Paper.solve(&board, Seed(seed), &budget));
/// let summary: Summary = attempts.collect::<Result<_, _>>()?;
/// assert_eq!(summary.gave_up, 0);
/// assert!((120.0..190.0).contains(&summary.mean_placements));
/// # Ok::<(), rl_puzzles::queens::QueensError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many attempts there were. With none, the means and medians are NaN.
    pub attempts: usize,
    /// How many of them ran out of budget.
    pub gave_up: usize,
    /// The median of the placements.
    pub median_placements: f64,
    /// The median of the squares tested.
    pub median_squares_tested: f64,
    /// The mean of the placements.
    pub mean_placements: f64,
    /// The mean of the squares tested.
    pub mean_squares_tested: f64,
    /// The mean number of starts, which the paper calls episodes.
    pub mean_episodes: f64,
}

impl FromIterator<Attempt> for Summary {
    fn from_iter<I: IntoIterator<Item = Attempt>>(attempts: I) -> Self {
        let (mut placements, mut tested, mut episodes, mut gave_up) = (vec![], vec![], vec![], 0);
        for attempt in attempts {
            placements.push(attempt.placements as f64);
            tested.push(attempt.squares_tested as f64);
            episodes.push(attempt.restarts as f64 + 1.0);
            gave_up += usize::from(matches!(attempt.outcome, super::Outcome::GaveUp(_)));
        }
        let median = |values: &[f64]| quantile(values, 0.5).unwrap_or(f64::NAN);
        let mean = |values: &[f64]| mean(values).unwrap_or(f64::NAN);
        Self {
            attempts: placements.len(),
            gave_up,
            median_placements: median(&placements),
            median_squares_tested: median(&tested),
            mean_placements: mean(&placements),
            mean_squares_tested: mean(&tested),
            mean_episodes: mean(&episodes),
        }
    }
}
