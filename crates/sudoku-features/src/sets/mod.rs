//! The built-in feature sets.

mod candidate_statistics;
mod closures;
mod human_solving;
mod kumar;
mod mullin;
mod probing;

use std::fmt;

use experiment_kit::{Budget, format_unknown_name};
use sudoku_core::{Grid, Shape};

pub use closures::{QqwingClosure, SinglesClosure, StallTechniques};
pub use human_solving::{HumanSolving, Refutations};
pub use kumar::Kumar;
pub use mullin::Mullin;
pub use probing::{Probing, StartingCandidates};

use crate::{FeatureError, FeatureSet};

/// The names that [`feature_set`] knows.
pub const FEATURE_SETS: [&str; 9] = [
    "mullin",
    "kumar",
    "probing",
    "human",
    "candidates",
    "singles",
    "refutation",
    "techniques",
    "closure",
];

/// A name that is not among [`FEATURE_SETS`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name("feature set", .0, FEATURE_SETS))]
pub struct UnknownFeatureSet(pub String);

/// The built-in set with this name, or several joined by `+` or `,`. Mullin's counts are made for
/// 9×9 grids; [`feature_set_for`] takes a shape.
///
/// ```
/// let set = sudoku_features::feature_set("mullin+kumar")?;
/// assert_eq!(set.names().len(), 36 + 70);
/// # Ok::<(), sudoku_features::UnknownFeatureSet>(())
/// ```
///
/// # Errors
/// If one of `names` is not in [`FEATURE_SETS`].
pub fn feature_set(names: &str) -> Result<Box<dyn FeatureSet>, UnknownFeatureSet> {
    feature_set_for(names, Shape::NINE)
}

/// [`feature_set`] for puzzles of another shape.
///
/// # Errors
/// If one of `names` is not in [`FEATURE_SETS`].
pub fn feature_set_for(
    names: &str,
    shape: Shape,
) -> Result<Box<dyn FeatureSet>, UnknownFeatureSet> {
    let (mut seen, mut sets) = (Vec::new(), Vec::<Box<dyn FeatureSet>>::new());
    for name in names.split(['+', ',']).map(|name| name.trim().to_ascii_lowercase()) {
        if seen.contains(&name) {
            continue;
        }
        sets.push(match name.as_str() {
            "mullin" => Box::new(Mullin::new(shape)),
            "kumar" => Box::new(Kumar),
            "probing" => Box::new(Probing),
            "human" => Box::new(HumanSolving),
            "candidates" => Box::new(StartingCandidates),
            "singles" => Box::new(SinglesClosure),
            "refutation" => Box::new(Refutations),
            "techniques" => Box::new(StallTechniques),
            "closure" => Box::new(QqwingClosure),
            _ => return Err(UnknownFeatureSet(name)),
        });
        seen.push(name);
    }
    Ok(Box::new(sets))
}

/// Where a set writes each name beside its value, so that the two cannot fall out of step. Only
/// one of them is kept, and a name that is not kept is never formatted.
enum ColumnSink {
    Names(Vec<String>),
    Values(Vec<f64>),
}

impl ColumnSink {
    fn push_value(&mut self, name: impl fmt::Display, value: f64) {
        match self {
            Self::Names(names) => names.push(name.to_string()),
            Self::Values(values) => values.push(value),
        }
    }

    fn push_count(&mut self, name: impl fmt::Display, value: usize) {
        self.push_value(name, value as f64);
    }
}

/// A set's definition. It writes the same columns for every puzzle that it accepts.
type Definition = fn(&Grid, &Budget, &mut ColumnSink) -> Result<(), FeatureError>;

fn collect_names(definition: Definition) -> Vec<String> {
    let solved: Grid = "1234341221434321".parse().expect("this is a grid");
    let mut columns = ColumnSink::Names(Vec::new());
    definition(&solved, &Budget::unlimited(), &mut columns)
        .expect("every set accepts a solved grid");
    let ColumnSink::Names(names) = columns else { unreachable!() };
    names
}

fn collect_values(
    definition: Definition,
    puzzle: &Grid,
    budget: &Budget,
) -> Result<Vec<f64>, FeatureError> {
    let mut columns = ColumnSink::Values(Vec::with_capacity(80));
    definition(puzzle, budget, &mut columns)?;
    let ColumnSink::Values(values) = columns else { unreachable!() };
    Ok(values)
}

/// Makes a unit struct a [`FeatureSet`] with a [`Definition`].
macro_rules! impl_feature_set {
    ($set:ty, $definition:expr) => {
        impl $crate::FeatureSet for $set {
            fn names(&self) -> Vec<String> {
                super::collect_names($definition)
            }

            fn extract(&self, puzzle: &Grid) -> Result<Vec<f64>, FeatureError> {
                self.extract_within(puzzle, &$crate::Budget::unlimited())
            }

            fn extract_within(
                &self,
                puzzle: &Grid,
                budget: &$crate::Budget,
            ) -> Result<Vec<f64>, FeatureError> {
                super::collect_values($definition, puzzle, budget)
            }
        }
    };
}
use impl_feature_set;

/// `part / whole`, or 0 where there is no whole.
fn divide_or_zero(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}
