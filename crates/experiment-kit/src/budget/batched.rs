use super::meter::{Budget, Meter, Stop};

/// A [`Meter`] for tight loops. The step limit is exact, but the clock and the cancel flag are
/// polled only on the first step and after each `interval` further steps.
#[derive(Clone, Debug)]
pub struct BatchedMeter {
    meter: Meter,
    interval: u64,
    steps: u64,
    /// The value of `steps` at which `meter` is polled next.
    next_poll: u64,
}

impl BatchedMeter {
    /// Starts a run under `budget`.
    #[must_use]
    pub fn new(budget: &Budget, interval: u64) -> Self {
        Self { meter: budget.start(), interval, steps: 0, next_poll: 0 }
    }

    /// The number of calls to [`step`](Self::step) that succeeded.
    #[inline]
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Records one step.
    ///
    /// # Errors
    /// The limit that the step would exceed.
    #[inline]
    pub fn step(&mut self) -> Result<(), Stop> {
        if self.steps == self.next_poll {
            self.meter.spend(self.steps + 1 - self.meter.spent())?;
            let batch_size = self.meter.steps_left().unwrap_or(u64::MAX).min(self.interval);
            self.next_poll = (self.steps + 1).saturating_add(batch_size);
        }
        self.steps += 1;
        Ok(())
    }

    /// Polls the clock and the cancel flag now, for long work between steps.
    ///
    /// # Errors
    /// The limit that is exceeded.
    pub fn check(&mut self) -> Result<(), Stop> {
        self.meter.spend(self.steps.saturating_sub(self.meter.spent()))
    }
}
