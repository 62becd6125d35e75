use std::fmt;

use experiment_kit::check_range;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::kernels::activation::Activation;
use crate::stack::layers::{Cell, Stage, build_stages, count_parameters};

/// The layers of a [`SequenceNetwork`](crate::SequenceNetwork): one-hot inputs, hidden layers in
/// order, and a softmax over the classes.
///
/// ```
/// use neuro_evo::{Activation, Cell, SequenceArchitecture};
///
/// let lstm = SequenceArchitecture::new(324, 12).layer(Cell::Lstm, 100);
/// assert_eq!(lstm.parameter_count()?, 171_212);
/// let deeper = lstm.layer(Cell::Dense(Activation::Relu), 50);
/// assert_eq!(deeper.to_string(), "324 → 100 lstm → 50 relu → 12 softmax");
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct SequenceArchitecture {
    inputs: usize,
    hidden: Vec<(Cell, usize)>,
    classes: usize,
}

impl SequenceArchitecture {
    /// The maximum number of inputs, which are indexed by `u16`.
    pub const MAX_INPUTS: usize = 1 << 16;

    /// An architecture with no hidden layers.
    pub fn new(inputs: usize, classes: usize) -> Self {
        Self { inputs, hidden: Vec::new(), classes }
    }

    /// Adds a hidden layer with `units` outputs.
    pub fn layer(mut self, cell: Cell, units: usize) -> Self {
        self.hidden.push((cell, units));
        self
    }

    /// The number of inputs, of which a few are 1 at each step.
    #[must_use]
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// Each hidden layer, with its number of units.
    #[must_use]
    pub fn layers(&self) -> &[(Cell, usize)] {
        &self.hidden
    }

    /// The number of classes.
    #[must_use]
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// The number of weights and biases.
    ///
    /// # Errors
    /// `inputs` is not in `1..=MAX_INPUTS`, `classes` or a layer's `units` is 0, or the count
    /// exceeds [`Architecture::MAX_PARAMETERS`](crate::Architecture::MAX_PARAMETERS).
    pub fn parameter_count(&self) -> Result<usize, Error> {
        Ok(count_parameters(&self.build_stages()?))
    }

    pub(super) fn build_stages(&self) -> Result<Vec<Stage>, Error> {
        check_range("inputs", self.inputs, 1..=Self::MAX_INPUTS)?;
        check_range("classes", self.classes, 1..)?;
        let hidden = self.hidden.iter().map(|&(cell, units)| (cell, units, false));
        let output = (Cell::Dense(Activation::Softmax), self.classes, false);
        build_stages(self.inputs, &Vec::from_iter(hidden.chain([output])))
    }
}

impl fmt::Display for SequenceArchitecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.inputs)?;
        self.hidden.iter().try_for_each(|(cell, units)| match cell {
            Cell::Dense(activation) => write!(f, " → {units} {activation}"),
            Cell::Rnn => write!(f, " → {units} rnn"),
            Cell::Lstm => write!(f, " → {units} lstm"),
        })?;
        write!(f, " → {} softmax", self.classes)
    }
}
