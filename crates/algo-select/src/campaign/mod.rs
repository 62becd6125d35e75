//! Runs solvers over instances under a time limit, and makes a [`Scenario`](crate::Scenario) of it.
//!
//! Solvers run in a worker process, so one that crashes or hangs costs only its own run. Each run is
//! verified and appended to a log, from which a campaign resumes after any interruption.
//!
//! ```
//! use std::time::Duration;
//!
//! use algo_select::campaign::{Campaign, Claim, Portfolio, Verdict};
//!
//! // The problem: find a factor of a number.
//! let is_factor = |n: &u64, f: &u64| (1 < *f && f < n && n % f == 0).then_some(());
//! let portfolio = Portfolio::new(move |n, f| is_factor(n, f).ok_or("not a factor".into()))
//!     .solver("trial", |&n| (2..n).find(|f| n % f == 0).map_or(Claim::Unsolvable, Claim::Solution))
//!     .solver("guess", |_| Claim::Solution(7))
//!     .features("size", ["bits"], |n| Ok(vec![n.ilog2().into()]));
//! portfolio.serve_if_worker();
//!
//! let directory = tempfile::tempdir()?;
//! let instances = [91, 97, 221].map(|n| (n.to_string(), n));
//! let results = Campaign::new(&portfolio, instances, Duration::from_secs(1))?.run(&directory)?;
//! assert_eq!(results.count("trial", Verdict::Solved), 2);
//! assert_eq!(results.count("guess", Verdict::Wrong), 2);
//! let scenario = results.scenario("factoring")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cpu_time;
mod error;
mod fingerprint;
mod history;
mod log;
mod plan;
mod portfolio;
mod program;
mod record;
mod results;
mod runner;
mod slurm;
mod worker;
mod worker_process;

pub use error::CampaignError;
pub use portfolio::Portfolio;
pub use record::{Claim, Measurement, Verdict};
pub use results::Results;
pub use runner::Campaign;
pub use slurm::slurm_shard;
