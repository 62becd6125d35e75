use std::path::Path;
use std::time::Duration;

use experiment_kit::Budget;
use experiment_kit::saved::{Saved, SavedError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_time::Instant;

use super::algorithm::{Evolution, Outcome};
use super::genome::{Fitness, Genome};
use super::run::Run;
use crate::error::Error;

/// The minimum interval between saves, as a multiple of the last save's duration.
const SAVE_INTERVAL_FACTOR: u32 = 20;

impl<G: Genome + Serialize + DeserializeOwned> Evolution<G> {
    /// Like [`resume`](Self::resume), with a checkpoint at `path`. If the file exists, the run
    /// resumes from it, with the same result as an uninterrupted run.
    ///
    /// The file is replaced after each generation, or less often if that would take more than 5% of
    /// the time, and at the end.
    ///
    /// # Errors
    /// As for `resume`, or `path` cannot be read or written. A file that is corrupt or belongs
    /// to another run is not modified.
    pub fn run_with_checkpoint(
        &self,
        path: impl AsRef<Path>,
        fitness: &(impl Fitness<G> + ?Sized),
        budget: &Budget,
        mut observe: impl FnMut(&Run<G>),
    ) -> Result<Outcome<G>, Error> {
        let path = path.as_ref();
        let exists = path.try_exists().map_err(SavedError::from)?;
        let mut run = if exists { Run::load(path)? } else { Run::new() };
        self.check_settings(&mut run, fitness.identity())?;
        let (mut saved_at, mut interval) = (Instant::now(), Duration::ZERO);
        let ending = self.run_generations(&mut run, &|g| fitness.score(g), budget, &mut |run| {
            if saved_at.elapsed() >= interval {
                let started = Instant::now();
                run.save(path)?;
                (saved_at, interval) = (Instant::now(), started.elapsed() * SAVE_INTERVAL_FACTOR);
            }
            observe(run);
            Ok(())
        })?;
        run.save(path)?;
        Self::build_outcome(run, ending)
    }
}
