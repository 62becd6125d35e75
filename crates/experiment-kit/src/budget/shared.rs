use std::sync::{Mutex, MutexGuard, PoisonError};

use super::meter::{Budget, Meter, Stop};

/// A [`Meter`] that several threads spend.
#[derive(Debug)]
pub struct SharedMeter(Mutex<Meter>);

impl SharedMeter {
    /// Starts a run under `budget`.
    #[must_use]
    pub fn new(budget: &Budget) -> Self {
        Self(Mutex::new(budget.start()))
    }

    /// Records `steps` that are about to run, and returns the [`nested`](Meter::nested) budget
    /// for the work in them.
    ///
    /// # Errors
    /// The limit that is exceeded once `steps` are added.
    pub fn spend(&self, steps: u64) -> Result<Budget, Stop> {
        let mut meter = self.lock();
        meter.spend(steps).map(|()| meter.nested())
    }

    /// As [`Meter::remaining_time_budget`].
    ///
    /// # Errors
    /// The limit that is already exceeded.
    pub fn remaining_time_budget(&self) -> Result<Budget, Stop> {
        let mut meter = self.lock();
        meter.spend(0).map(|()| meter.remaining_time_budget())
    }

    fn lock(&self) -> MutexGuard<'_, Meter> {
        // A panic in the progress callback leaves the counters consistent.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
