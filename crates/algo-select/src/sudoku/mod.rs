//! Campaigns and selection for Sudoku.
//!
//! [`Portfolio::sudoku`](crate::campaign::Portfolio::sudoku) starts a campaign's portfolio, which
//! takes any [`Solver`](solvers::Solver) and any [`FeatureSet`](sudoku_features::FeatureSet).
//! [`Scheduled`] makes a solver of the selector that you train on the results. [`Learned`] is one
//! that comes trained.
//!
//! ```
//! # #[cfg(feature = "campaign")] {
//! use std::time::Duration;
//!
//! use algo_select::campaign::{Campaign, Portfolio};
//! use algo_select::selectors::{Combined, Selector};
//! use algo_select::sudoku::Scheduled;
//! use solvers::{Budget, ClauseLearning, Search, Solver};
//! use sudoku_core::{Grid, Shape};
//! use sudoku_features::Probing;
//!
//! let solvers = || -> Vec<Box<dyn Solver>> { vec![Box::new(Search), Box::new(ClauseLearning)] };
//! let portfolio = solvers().into_iter().fold(Portfolio::sudoku(), Portfolio::sudoku_solver);
//! let portfolio = portfolio.sudoku_features("probing", Box::new(Probing));
//! portfolio.serve_if_worker();
//!
//! let mut boards = Vec::new();
//! for side in [4, 6, 9, 12] {
//!     boards.push((format!("empty {side}"), Grid::empty(Shape::from_side(side)?)));
//! }
//! let directory = tempfile::tempdir()?;
//! let results = Campaign::new(&portfolio, boards, Duration::from_secs(1))?.run(&directory)?;
//! let selector = Combined::default().fit(&results.scenario("empty boards")?)?;
//!
//! let solver = Scheduled::new(selector, solvers(), Box::new(Probing))?;
//! let puzzle: Grid = "1.3..4.22.4..3.1".parse()?;
//! puzzle.check_solution(&solver.solve(&puzzle, &Budget::unlimited()).outcome.solution().unwrap())?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod learned;
mod outline;
#[cfg(feature = "campaign")]
mod portfolio;
mod scheduled;

pub use learned::Learned;
pub use outline::Outline;
pub use scheduled::Scheduled;
