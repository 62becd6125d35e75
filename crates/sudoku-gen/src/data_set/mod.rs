//! Labelled puzzles for machine learning.

mod csv;
mod error;
mod npy;
mod row;

use std::collections::HashSet;
use std::ops::Range;

use experiment_kit::{Budget, Seed, Shard, Stop};
use sudoku_core::{Grid, Symmetry};
use sudoku_features::{FeatureSet, Grade, Rater};

use crate::batch::{map_blocks, stop_if_unreachable};
use crate::symmetry_hash::symmetry_hash;
use crate::{BuildError, Builder, Generator, Puzzle};
pub use error::DataSetError;
pub use row::{Row, Split, Summary, UnknownSplit};

/// The number of errors that [`DataSetError::Incomplete`] keeps.
const MAX_REPORTED_ERRORS: usize = 100;

/// A specification of labelled puzzles, which are generated as they are read or written.
///
/// ```
/// use sudoku_features::Qqwing;
/// use sudoku_gen::{DataSet, UniquePuzzles};
///
/// let data = DataSet::by_grade(UniquePuzzles::builder(), 8)?.label(Qqwing).variants(2);
/// let rows: Vec<_> = data.rows()?.collect::<Result<_, _>>()?;
/// assert_eq!(rows.len(), 16);
/// assert_eq!(rows.iter().filter(|row| row.labels == [3.0]).count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct DataSet {
    sources: Vec<Box<dyn Generator>>,
    count: u64,
    seed: Seed,
    shard: Shard,
    budget: Budget,
    labels: Vec<Box<dyn Rater>>,
    features: Vec<Box<dyn FeatureSet>>,
    distinct: bool,
    variants: u32,
    /// The shares for validation and for testing.
    held_out_fractions: (f64, f64),
    progress: Option<Box<dyn Fn(u64) + Send + Sync>>,
}

/// The key of an equivalence class under symmetry: the hash and, at 9×9, the canonical form.
type ClassKey = (u64, Option<Grid>);

/// A puzzle's rows.
struct PuzzleRows {
    class: Option<ClassKey>,
    rows: Vec<Row>,
}

impl DataSet {
    /// The most variants of one puzzle.
    pub const MAX_VARIANTS: u32 = error::MAX_VARIANTS;

    /// The first `count` puzzles of a generator.
    pub fn new(generator: impl Generator + 'static, count: u64) -> Self {
        Self::balanced(vec![Box::new(generator)], count)
    }

    /// `count` puzzles, from each generator in turn.
    pub fn balanced(generators: Vec<Box<dyn Generator>>, count: u64) -> Self {
        Self {
            sources: generators,
            count,
            seed: Seed(0),
            shard: Shard::WHOLE,
            budget: Budget::unlimited(),
            labels: Vec::new(),
            features: Vec::new(),
            distinct: false,
            variants: 1,
            held_out_fractions: (0.0, 0.0),
            progress: None,
        }
    }

    /// `count` puzzles that meet `request`, of each of QQWing's grades in turn.
    ///
    /// # Errors
    /// As for [`Builder::build`].
    pub fn by_grade(request: Builder, count: u64) -> Result<Self, BuildError> {
        let graded =
            |grade| Ok(Box::new(request.clone().grade(grade).build()?) as Box<dyn Generator>);
        Ok(Self::balanced(Grade::ALL.into_iter().map(graded).collect::<Result<_, _>>()?, count))
    }

    /// Sets the seed, which is 0 by default.
    pub fn seed(mut self, seed: Seed) -> Self {
        self.seed = seed;
        self
    }

    /// Makes only one part of the puzzles. The parts in order are the whole set, except that
    /// [`distinct`](Self::distinct) cannot see into other parts.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = shard;
        self
    }

    /// Sets the budget for generating each puzzle. Its labels and features then get the same time
    /// limit and cancel flag.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Adds a label. Its column is named for the rater and its version, as in `difficulty_v1`.
    /// Raters are told the solution, so the generator's puzzles must have only one.
    pub fn label(mut self, rater: impl Rater + 'static) -> Self {
        self.labels.push(Box::new(rater));
        self
    }

    /// Adds a set of features.
    pub fn features(mut self, set: Box<dyn FeatureSet>) -> Self {
        self.features.push(set);
        self
    }

    /// If `true`, drops each puzzle that a symmetry turns into an earlier one, which takes memory
    /// for every puzzle kept. At 9×9 the canonical form decides. At other shapes a hash does, which
    /// lets no duplicate through but may rarely drop a puzzle that is new.
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.distinct = distinct;
        self
    }

    /// Gives each puzzle this many rows: itself, then its images under random symmetries, each
    /// with labels and features of its own.
    pub fn variants(mut self, variants: u32) -> Self {
        self.variants = variants;
        self
    }

    /// Holds out about these shares of the puzzles. The side that a puzzle falls on depends only on
    /// a hash that no symmetry changes, so its variants and duplicates fall with it, in every
    /// shard and under every seed.
    pub fn split(mut self, validation: f64, test: f64) -> Self {
        self.held_out_fractions = (validation, test);
        self
    }

    /// Calls `report` after each puzzle with how many of this shard's are done.
    pub fn progress(mut self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Box::new(report));
        self
    }

    /// The names of the labels, in the order of [`Row::labels`].
    #[must_use]
    pub fn label_names(&self) -> Vec<String> {
        self.labels.iter().map(|rater| format!("{}_v{}", rater.name(), rater.version())).collect()
    }

    /// The names of the features, in the order of [`Row::features`].
    #[must_use]
    pub fn feature_names(&self) -> Vec<String> {
        self.features.names()
    }

    /// The rows in order, made on the current rayon pool if the `parallel` feature is on.
    ///
    /// # Errors
    /// If there is no generator, or `variants` or `split` is out of range. An item is an error if
    /// its puzzle could not be generated or labelled; later items still follow.
    pub fn rows(&self) -> Result<impl Iterator<Item = Result<Row, DataSetError>>, DataSetError> {
        self.validate()?;
        let sources = self.sources.len() as u64;
        let max_block_size =
            self.sources.iter().map(|source| source.block_size()).max().unwrap_or(1);
        let block = (sources * max_block_size / u64::from(self.variants)).max(1);
        let items =
            map_blocks(self.shard.range(self.count), block, |block| self.generate_block(block));
        let mut seen = HashSet::new();
        Ok(items.zip(1..).flat_map(move |(item, done)| {
            self.progress.iter().for_each(|report| report(done));
            let (rows, error) = match item {
                Ok(PuzzleRows { class, rows }) => {
                    (class.is_none_or(|class| seen.insert(class)).then_some(rows), None)
                }
                Err(error) => (None, Some(error)),
            };
            rows.into_iter().flatten().map(Ok).chain(error.map(Err))
        }))
    }

    fn validate(&self) -> Result<(), DataSetError> {
        let (validation, test) = self.held_out_fractions;
        if self.sources.is_empty() {
            Err(DataSetError::NoGenerator)
        } else if !(1..=Self::MAX_VARIANTS).contains(&self.variants) {
            Err(DataSetError::Variants(self.variants))
        } else if !(validation >= 0.0 && test >= 0.0 && validation + test <= 1.0) {
            Err(DataSetError::Shares { validation, test })
        } else {
            Ok(())
        }
    }

    /// Puzzle `i` is item `i / n` of source `i % n`. Several sources get seeds of their own, or
    /// they would share solution grids.
    fn generate_block(&self, indices: Range<u64>) -> Vec<Result<PuzzleRows, DataSetError>> {
        let n = self.sources.len() as u64;
        let block = |(source, k): (&dyn Generator, u64)| {
            let seed = if n == 1 { self.seed } else { self.seed.child(k) };
            let from = |index: u64| index.saturating_sub(k).div_ceil(n);
            source
                .generate_block(seed, from(indices.start)..from(indices.end), &self.budget)
                .into_iter()
        };
        let mut blocks: Vec<_> = self.sources.iter().map(Box::as_ref).zip(0..).map(block).collect();
        let item = |index: u64| {
            let result = blocks[(index % n) as usize].next()?;
            Some(
                result
                    .map_err(|source| DataSetError::Generate { index, source })
                    .and_then(|puzzle| self.create_rows(index, &puzzle)),
            )
        };
        indices.filter_map(item).collect()
    }

    fn create_rows(&self, index: u64, puzzle: &Puzzle) -> Result<PuzzleRows, DataSetError> {
        let needs_hash = self.distinct || self.held_out_fractions != (0.0, 0.0);
        let hash = if needs_hash { symmetry_hash(&puzzle.clues) } else { 0 };
        let split = Split::from_fraction(
            (hash >> 11) as f64 / (1u64 << 53) as f64,
            self.held_out_fractions,
        );
        let mut rng = self.seed.child(index).child(u64::MAX).rng();
        let meter = self.budget.start();
        let row = |variant| -> Result<Row, DataSetError> {
            let mut puzzle = puzzle.clone();
            if variant > 0 {
                let symmetry = Symmetry::random(puzzle.clues.shape(), &mut rng);
                for grid in [&mut puzzle.clues, &mut puzzle.solution] {
                    *grid =
                        symmetry.apply(grid).map_err(|_| DataSetError::MixedShapes { index })?;
                }
            }
            let labels = self.labels.iter().map(|rater| {
                rater.rate_with_solution_within(&puzzle.clues, &puzzle.solution, &meter.nested())
            });
            let labels = labels
                .collect::<Result<_, _>>()
                .map_err(|source| DataSetError::Label { index, source })?;
            let features = self
                .features
                .extract_within(&puzzle.clues, &meter.nested())
                .map_err(|source| DataSetError::Features { index, source })?;
            Ok(Row { index, variant, split, puzzle, labels, features })
        };
        Ok(PuzzleRows {
            class: self.distinct.then(|| (hash, puzzle.clues.canonical().ok())),
            rows: (0..self.variants).map(row).collect::<Result<_, _>>()?,
        })
    }

    /// Passes each row to `write`, and skips the puzzles that fail. The outer error means that the
    /// output is to be discarded; the inner one is [`DataSetError::Incomplete`].
    fn write_rows(
        &self,
        write: &mut dyn FnMut(&Row) -> Result<(), DataSetError>,
    ) -> Result<Result<Summary, DataSetError>, DataSetError> {
        let (mut summary, expected) = (Summary::default(), self.feature_names().len());
        let mut errors = Vec::new();
        for row in stop_if_unreachable(self.rows()?) {
            match row {
                Ok(Row { index, features, .. }) if features.len() != expected => {
                    return Err(DataSetError::FeatureCount {
                        index,
                        found: features.len(),
                        expected,
                    });
                }
                Ok(row) => {
                    write(&row)?;
                    summary.rows += 1;
                }
                Err(error) if self.is_cancelled() => return Err(error),
                Err(error) => {
                    summary.failures += 1;
                    errors.extend((errors.len() < MAX_REPORTED_ERRORS).then_some(error));
                }
            }
        }
        if summary.rows == 0 && !errors.is_empty() {
            return Err(errors.swap_remove(0));
        }
        let range = self.shard.range(self.count);
        let written_count = summary.rows / u64::from(self.variants);
        summary.duplicates = range.end - range.start - written_count - summary.failures;
        Ok(if errors.is_empty() {
            Ok(summary)
        } else {
            Err(DataSetError::Incomplete { summary, errors })
        })
    }

    fn is_cancelled(&self) -> bool {
        self.budget.start().spend(0) == Err(Stop::Cancelled)
    }
}
