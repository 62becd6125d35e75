use std::path::PathBuf;

use neuro_evo::{NetworkSearch, Seed};
use puzzlekit::{Input, Threads};

use crate::labels::LabelArgs;

const DEFAULT_INPUTS: &str = "singles+refutation+techniques";

/// Evolves neural networks that predict a puzzle's grade, or any other label.
///
/// With no file, it generates equal numbers of puzzles of each of QQWing's grades. A `split` column
/// assigns puzzles to train, validation and test. Without one, they are split 60:20:20, with all
/// symmetric copies of a puzzle in the same split.
#[derive(clap::Parser)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(crate) input: Input,
    #[command(flatten)]
    pub(crate) labels: LabelArgs,
    /// How many puzzles to generate when there is no file
    #[arg(long, value_name = "N", default_value_t = 4000, conflicts_with = "file")]
    #[arg(value_parser = clap::value_parser!(u32).range(20..=1_000_000))]
    pub(crate) count: u32,
    /// The feature sets to learn from, joined by + [default: singles+refutation+techniques, or
    /// mullin with --paper]
    #[arg(long, value_name = "NAME")]
    pub(crate) inputs: Option<String>,
    /// Follow Mullin's paper, and print its tables 2 and 3
    #[arg(long)]
    pub(crate) paper: bool,
    /// The seed of the search. The puzzles and their split do not depend on it
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Run many searches and compare them
    #[arg(long, conflicts_with_all = ["plots", "save", "checkpoint"])]
    pub(crate) study: Option<Study>,
    /// Write fitness.svg and confusion.svg to this directory
    #[arg(long, value_name = "DIR")]
    pub(crate) plots: Option<PathBuf>,
    /// Save the best network
    #[arg(long, value_name = "MODEL")]
    pub(crate) save: Option<PathBuf>,
    /// Label the file's puzzles with a network from --save; with --csv, as index,label
    #[arg(long, value_name = "MODEL", requires = "file")]
    #[arg(conflicts_with_all = ["study", "plots", "save", "checkpoint", "column", "human", "seed"])]
    pub(crate) load: Option<PathBuf>,
    /// Save the run in this file, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub(crate) checkpoint: Option<PathBuf>,
    /// Write CSV to standard output, and all else to standard error
    #[arg(long)]
    pub(crate) csv: bool,
    #[command(flatten)]
    pub(crate) threads: Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Study {
    /// The same search with each of six feature sets
    Inputs,
    /// Evolution against random search with as many trainings, over ten seeds
    Random,
}

impl Args {
    pub(crate) fn build_search(&self, seed: u64) -> NetworkSearch {
        let preset = if self.paper { NetworkSearch::paper() } else { NetworkSearch::classifier() };
        let mut search = preset.seed(Seed(seed));
        search.checkpoint.clone_from(&self.checkpoint);
        search
    }

    pub(crate) fn get_inputs(&self) -> &str {
        self.inputs.as_deref().unwrap_or(if self.paper { "mullin" } else { DEFAULT_INPUTS })
    }
}
