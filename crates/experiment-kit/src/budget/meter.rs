use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// Why a run ended before its work was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// It used all its steps.
    #[error("the step limit was reached")]
    Steps,
    /// It used all its time.
    #[error("the time limit was reached")]
    Time,
    /// The cancel flag was raised.
    #[error("cancelled")]
    Cancelled,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Steps spent so far.
    pub steps: u64,
    /// Time since the run started.
    pub elapsed: Duration,
}

/// Limits on one run: steps, time and a cancel flag. Each method says what its step is.
///
/// A budget is a description, so one value serves many runs, each with the full limits. A run
/// limited only by steps never reads the clock, and repeats exactly.
#[derive(Clone, Default)]
pub struct Budget {
    steps: Option<u64>,
    time: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Budget {
    /// A budget with no limit.
    #[must_use]
    pub const fn unlimited() -> Self {
        Self { steps: None, time: None, cancel: None, progress: None }
    }

    /// Allows at most `steps` steps.
    #[must_use]
    pub fn steps(mut self, steps: u64) -> Self {
        self.steps = Some(steps);
        self
    }

    /// Allows at most `time` of wall-clock time.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Ends the run once any thread sets `flag`.
    #[must_use]
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Calls `report` on the first step, then about twenty times a second.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// The step limit, if there is one.
    #[must_use]
    pub fn step_limit(&self) -> Option<u64> {
        self.steps
    }

    /// The time limit, if there is one.
    #[must_use]
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// Starts a run.
    #[inline]
    #[must_use]
    pub fn start(&self) -> Meter {
        let needs_clock = self.time.is_some() || self.progress.is_some();
        Meter {
            budget: self.clone(),
            spent: 0,
            started: needs_clock.then(Instant::now),
            next_report: Duration::ZERO,
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("steps", &self.steps)
            .field("time", &self.time)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// The counters of one run under its [`Budget`]. A clone keeps the same deadline and counts its
/// further steps apart.
#[derive(Clone, Debug)]
pub struct Meter {
    budget: Budget,
    spent: u64,
    started: Option<Instant>,
    next_report: Duration,
}

impl Meter {
    /// Records `steps` more steps; `spend(0)` only checks. With a time limit this reads the
    /// clock, so a tight loop should spend many steps at a time.
    ///
    /// # Errors
    /// The limit that is exceeded once `steps` are added.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.spent = self.spent.saturating_add(steps);
        if self.budget.steps.is_some_and(|limit| self.spent > limit) {
            return Err(Stop::Steps);
        }
        if self.budget.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stop::Cancelled);
        }
        match self.started {
            Some(started) => self.check_clock(started.elapsed()),
            None => Ok(()),
        }
    }

    /// A budget for a run inside this one whose steps are of another kind: the same deadline and
    /// cancel flag, and no other limit.
    #[inline]
    #[must_use]
    pub fn nested(&self) -> Budget {
        Budget { time: self.time_left(), cancel: self.budget.cancel.clone(), ..Budget::unlimited() }
    }

    /// The budget of this run with only the time that is left, for one of several consecutive
    /// parts that each have the whole step limit.
    #[must_use]
    pub fn remaining_time_budget(&self) -> Budget {
        Budget { time: self.time_left(), ..self.budget.clone() }
    }

    /// The budget of this run with only the time and the steps that are left.
    #[must_use]
    pub fn remaining_budget(&self) -> Budget {
        Budget { steps: self.steps_left(), ..self.remaining_time_budget() }
    }

    /// Steps recorded so far.
    #[inline]
    #[must_use]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Steps that may still be spent, if they are limited.
    #[inline]
    #[must_use]
    pub fn steps_left(&self) -> Option<u64> {
        Some(self.budget.steps?.saturating_sub(self.spent))
    }

    /// Time until the deadline, if there is one.
    #[must_use]
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.budget.time?.saturating_sub(self.started?.elapsed()))
    }

    fn check_clock(&mut self, elapsed: Duration) -> Result<(), Stop> {
        if let Some(report) = &self.budget.progress
            && elapsed >= self.next_report
        {
            self.next_report = elapsed + PROGRESS_INTERVAL;
            report(Progress { steps: self.spent, elapsed });
        }
        if self.budget.time.is_some_and(|limit| elapsed >= limit) {
            return Err(Stop::Time);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    #[test]
    fn each_limit_has_own_stop_reason() {
        assert_eq!(Budget::unlimited().start().spend(u64::MAX), Ok(()));
        assert_eq!(Budget::unlimited().steps(1).start().spend(2), Err(Stop::Steps));
        assert_eq!(Budget::unlimited().time(Duration::ZERO).start().spend(0), Err(Stop::Time));

        let flag = Arc::new(AtomicBool::new(false));
        let mut meter = Budget::unlimited().cancel(flag.clone()).start();
        assert_eq!(meter.spend(1), Ok(()));
        flag.store(true, Ordering::Relaxed);
        assert_eq!(meter.spend(1), Err(Stop::Cancelled));
    }

    #[test]
    fn max_time_limit_does_not_overflow() {
        assert_eq!(Budget::unlimited().time(Duration::MAX).start().spend(1), Ok(()));
    }

    #[test]
    fn progress_is_reported_at_first_step() {
        let seen = Arc::new(AtomicU64::new(0));
        let sink = seen.clone();
        let budget = Budget::unlimited().progress(move |p| sink.store(p.steps, Ordering::Relaxed));
        assert_eq!(budget.start().spend(5), Ok(()));
        assert_eq!(seen.load(Ordering::Relaxed), 5);
    }
}
