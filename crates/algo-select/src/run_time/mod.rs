//! Run-time prediction from censored runs.

mod accuracy;
mod forest;
mod model;

pub use accuracy::TimeAccuracy;
pub use forest::RunTimeForest;
pub use model::{RunTimeModel, TimeEstimate};
