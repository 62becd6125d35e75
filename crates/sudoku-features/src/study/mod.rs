//! People's times: measuring difficulty from a play log, and scoring raters against it.

mod columns;
mod data;
mod error;
mod play_log;
mod simulated_players;
mod wang;

pub use data::{Agreement, HumanData, Metric};
pub use error::StudyError;
pub use play_log::{PlayLog, PlayRecord};
pub use simulated_players::SimulatedPlayers;
pub use wang::{PlayerCheck, PuzzleMetrics, Study, Wang};
