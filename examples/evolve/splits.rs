//! The training, validation and test sets of every search.

use std::collections::HashMap;

use anyhow::{Context, ensure};
use neuro_evo::{Budget, Dataset, Found, NetworkSearch, Seed};
use puzzlekit::progress_bar;
use rayon::prelude::*;
use sudoku_core::Grid;
use sudoku_features::feature_set_for;
use sudoku_gen::{Split, symmetry_hash};

use crate::labelled::{LabelledPuzzles, Puzzle};

const MIN_PUZZLES: usize = 10;

/// Equal for all symmetric copies of a puzzle: the canonical form at 9×9, and otherwise a hash.
type GroupKey = Result<Grid, u64>;

pub(crate) struct Splits {
    pub(crate) train: Dataset,
    pub(crate) validation: Dataset,
    pub(crate) test: Dataset,
}

impl Splits {
    /// Follows the `split` column. A split that it does not assign is held out from the training
    /// set, by canonical form.
    pub(crate) fn new(labelled: &mut LabelledPuzzles, inputs: &str) -> anyhow::Result<Self> {
        let data = extract_features(labelled, inputs)?;
        let compute_key =
            |Puzzle { grid, .. }: &Puzzle| grid.canonical().map_err(|_| symmetry_hash(grid));
        let keys: Vec<GroupKey> = labelled.puzzles.par_iter().map(compute_key).collect();
        report_overlap(labelled, &keys);
        let data = data.grouped(&keys)?;

        let select_split = |split| {
            let is_selected =
                |&row: &usize| labelled.puzzles[row].split.unwrap_or(Split::Train) == split;
            data.subset(&Vec::from_iter((0..data.rows()).filter(is_selected))).ok()
        };
        let hold_out = |train: Dataset, split: Split, share, seed| {
            if let Some(assigned) = select_split(split) {
                return Ok((train, assigned));
            }
            let name = split.name();
            if labelled.puzzles[0].split.is_some() {
                labelled.print_note(format_args!(
                    "no row has `split` {name}; holding out training puzzles for it"
                ));
            }
            let count = train.count_groups();
            train.split(share, seed).with_context(|| {
                format!("cannot hold out a {name} set from {count} puzzles that are distinct up to symmetry")
            })
        };
        let train = select_split(Split::Train).context("no valid row has `split` train")?;
        let (train, test) = hold_out(train, Split::Test, 0.2, Seed(0))?;
        let (train, validation) = hold_out(train, Split::Validation, 0.25, Seed(1))?;
        Ok(Self { train, validation, test })
    }

    pub(crate) fn run_search(&self, search: &NetworkSearch) -> anyhow::Result<Found> {
        Ok(search.run(&self.train, &self.validation, &create_spinner_budget("evolving"))?)
    }
}

/// An unlimited budget that shows a spinner until it is dropped.
pub(crate) fn create_spinner_budget(task: &'static str) -> Budget {
    let bar = progress_bar(None);
    Budget::unlimited()
        .progress(move |progress| bar.set_message(format!("{task}: {} networks", progress.steps)))
}

/// Reports and removes each puzzle for which the features are undefined.
fn extract_features(labelled: &mut LabelledPuzzles, inputs: &str) -> anyhow::Result<Dataset> {
    let shape = labelled.puzzles.first().context("no valid puzzle")?.grid.shape();
    let features = feature_set_for(inputs, shape)?;
    let bar = progress_bar(Some(labelled.puzzles.len() as u64)).with_message("extracting features");
    let results = labelled.puzzles.par_iter().map(|puzzle| features.extract(&puzzle.grid));
    let results: Vec<_> = results.inspect(|_| bar.inc(1)).collect();
    drop(bar);

    let (mut rows, mut labels) = (Vec::new(), Vec::new());
    for (puzzle, result) in std::mem::take(&mut labelled.puzzles).into_iter().zip(results) {
        match result {
            Ok(row) => {
                rows.push(row);
                labels.extend(labelled.classes.iter().position(|class| *class == puzzle.label));
                labelled.puzzles.push(puzzle);
            }
            Err(error) => labelled.report_error(puzzle.line, error),
        }
    }
    let count = rows.len();
    ensure!(
        count >= MIN_PUZZLES,
        "training needs at least {MIN_PUZZLES} valid puzzles, got {count}"
    );
    Ok(Dataset::classes(&rows, &labels)?)
}

/// Prints the first pair of symmetric copies that the `split` column separates.
fn report_overlap(labelled: &LabelledPuzzles, keys: &[GroupKey]) {
    let mut first_members = HashMap::new();
    let pairs = labelled.puzzles.iter().zip(keys);
    let mut pairs =
        pairs.map(|(puzzle, key)| (*first_members.entry(key).or_insert(puzzle), puzzle));
    if let Some((first, copy)) = pairs.find(|(first, copy)| first.split != copy.split) {
        labelled.print_note(format_args!(
            "`split` separates symmetric copies, such as lines {} and {}, which inflates accuracy; \
             remove the column to split by canonical form",
            first.line, copy.line
        ));
    }
}
