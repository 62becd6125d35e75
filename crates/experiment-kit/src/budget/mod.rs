//! Limits on a run, and the counters that enforce them.

mod batched;
mod meter;
mod shared;

pub use batched::BatchedMeter;
pub use meter::{Budget, Meter, Progress, Stop};
pub use shared::SharedMeter;
