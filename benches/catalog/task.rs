//! One size of a job, and the routines that time it.

use std::fs::File;
use std::hint::black_box;
use std::path::PathBuf;

use anyhow::Result;
use experiment_kit::Seed;
use sudoku_core::{Grid, Reader};

/// The timed part of a job. It can be called repeatedly.
pub(crate) type Routine = Box<dyn FnMut() -> Result<()>>;

#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) file: PathBuf,
    pub(crate) count: usize,
    pub(crate) seed: Seed,
}

impl Task {
    pub(crate) fn read_grids(&self) -> Result<Vec<Grid>> {
        Reader::new(File::open(&self.file)?).map(|record| Ok(record?.into_grid())).collect()
    }

    /// A routine that calls `work` on each puzzle of `file`. Reading the file is not timed.
    pub(crate) fn for_each_grid<T>(
        &self,
        work: impl FnMut(&Grid) -> Result<T> + 'static,
    ) -> Result<Routine> {
        for_each_item(self.read_grids()?, work)
    }

    /// A routine that calls `work` with `seed` and each index below `count`.
    pub(crate) fn for_each_index<T>(
        &self,
        mut work: impl FnMut(Seed, u64) -> Result<T> + 'static,
    ) -> Result<Routine> {
        let Self { count, seed, .. } = *self;
        create_routine(move || drain_results((0..count as u64).map(|index| work(seed, index))))
    }
}

/// A routine that calls `work` once.
pub(crate) fn create_routine<T>(mut work: impl FnMut() -> Result<T> + 'static) -> Result<Routine> {
    Ok(Box::new(move || work().map(|output| drop(black_box(output)))))
}

/// A routine that calls `work` on each of `items`.
pub(crate) fn for_each_item<I: 'static, T>(
    items: Vec<I>,
    mut work: impl FnMut(&I) -> Result<T> + 'static,
) -> Result<Routine> {
    create_routine(move || drain_results(items.iter().map(&mut work)))
}

/// Consumes `results` up to the first error, without letting the compiler discard them.
pub(crate) fn drain_results<T, E: Into<anyhow::Error>>(
    results: impl IntoIterator<Item = Result<T, E>>,
) -> Result<()> {
    let mut results = results.into_iter();
    results.try_for_each(|result| result.map(|item| drop(black_box(item))).map_err(Into::into))
}
