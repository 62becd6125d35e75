//! Small neural networks, island genetic algorithms, and the search of one by the other.
//!
//! ```
//! use neuro_evo::{Activation, Architecture, Budget, Dataset, Training};
//!
//! let rows = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
//! let xor = Dataset::classes(&rows, &[0, 1, 1, 0])?;
//! let layers = Architecture::new(2).dense(16, Activation::Relu).dense(2, Activation::Softmax);
//! let trained = Training::new().epochs(500).fit(&layers, &xor, None, &Budget::unlimited())?;
//! assert_eq!(trained.network.classify(xor.inputs())?, [0, 1, 1, 0]);
//! # Ok::<(), neuro_evo::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | train a network | [`Training`], or [`Trainer`] for a custom loop |
//! | use ndarray's arrays or linfa's data sets | [`Dataset::from_arrays`], [`Dataset::try_from`](Dataset#trait-implementations), [`AsMatrix`] |
//! | keep copies of an example on one side of a split | [`Dataset::grouped`] |
//! | train on [`OneHot`] inputs, with weights tied by the problem's symmetries | [`Ties`], [`TiedTrainer`] |
//! | predict in 8-bit integers, for millions of evaluations | [`Quantized`] |
//! | classify each step of a sequence, with an RNN or LSTM | [`SequenceNetwork`], [`SequenceTrainer`] |
//! | optimize any function by a genetic algorithm | [`Evolution`], [`Genome`], [`Fitness`] |
//! | search for an architecture and hyperparameters | [`NetworkSearch`] |
//! | save a model | [`Saved`], [`LabelledNetwork`] |
//!
//! One seed gives one result at any thread count. Evolution also repeats across platforms;
//! training repeats on one machine, because it uses fused multiply-add where the CPU has it.
//!
//! # Features
//!
//! `linfa` (default) adds the conversions from linfa's data sets, and compiles linfa. Use the
//! re-exports `neuro_evo::ndarray` (0.16) and `neuro_evo::linfa` (0.8), whose versions match.
//!
//! # The paper
//!
//! [`NetworkSearch::paper`] follows appendix A of Ashby Mullin, *Using Deep Learning to Examine
//! the Classification of Historical Data Through Neural Networks: The Sudoku Puzzle*, and lists
//! what the paper leaves open. The default search departs from it in having a softmax output,
//! scaled inputs, fitness on validation data, and far more mutation.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod data;
mod error;
mod evolution;
mod genomes;
mod kernels;
mod network;
mod search;
mod sequence;
mod stack;

pub use data::arrays::{AsMatrix, TargetElement};
pub use data::dataset::Dataset;
pub use error::Error;
pub use evolution::algorithm::{Ending, Evolution, Outcome};
pub use evolution::genome::{Fitness, Genome};
pub use evolution::mullin::{PairWinners, WorstQuarterMigrates};
pub use evolution::operators::{
    BestSurvive, Crossover, Elitism, Migration, Mutation, MutationChance, Origin, Ring, Selection,
    Tournament, UniformCrossover,
};
pub use evolution::run::{IslandRecord, Member, Run};
pub use evolution::{score::Score, scoring::random_search};
pub use experiment_kit::saved::{Saved, SavedError};
pub use experiment_kit::{Budget, Meter, Progress, Seed, SeededRng, Stop, statistics};
pub use genomes::blueprint::{Blueprint, BlueprintSpace, LayerChoices};
pub use genomes::{bit_string::BitString, real_vector::RealVector};
pub use kernels::activation::{Activation, UnknownActivation};
pub use kernels::one_hot::OneHot;
#[cfg(feature = "linfa")]
pub use linfa;
pub use network::architecture::{Architecture, Layer};
pub use network::tied::{TiedTrainer, Ties};
pub use network::training::{Epoch, Trained, Training, TrainingEnd};
pub use network::{labelled::LabelledNetwork, loss::Loss, model::Network};
pub use network::{quantized::Quantized, trainer::Trainer};
pub use search::fitness::{Measure, NetworkFitness};
pub use search::network_search::{Found, NetworkSearch};
pub use sequence::architecture::SequenceArchitecture;
pub use sequence::batch::{Sequences, Target};
pub use sequence::{model::SequenceNetwork, trainer::SequenceTrainer};
pub use stack::{layers::Cell, optimizer::Optimizer, recurrence::Memory};
pub use {ndarray, rand};
