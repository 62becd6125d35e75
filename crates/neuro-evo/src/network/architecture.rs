use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::kernels::activation::Activation;
use crate::stack::layers::{Cell, MAX_PARAMETERS, Stage, build_stages};

/// One layer of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layer {
    /// f(W x + b)
    Dense {
        /// The number of outputs.
        units: usize,
        /// f
        activation: Activation,
    },
    /// f(x + W₂ f(W₁ x + b₁) + b₂), which has as many outputs as inputs.
    Residual {
        /// The number of outputs of W₁.
        hidden: usize,
        /// f
        activation: Activation,
    },
}

/// A network's number of inputs, and its layers in order. The last is the output.
///
/// ```
/// use neuro_evo::Activation::{Relu, Softmax};
/// use neuro_evo::Architecture;
///
/// let layers = Architecture::new(36).dense(64, Relu).residual(32, Relu).dense(4, Softmax);
/// assert_eq!(layers.to_string(), "36 → 64 relu → residual 32 relu → 4 softmax");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[must_use]
pub struct Architecture {
    inputs: usize,
    layers: Vec<Layer>,
}

impl Architecture {
    /// The maximum number of weights and biases: 2²⁸, which take 1 GiB.
    pub const MAX_PARAMETERS: usize = MAX_PARAMETERS;

    /// An architecture with no layers.
    pub fn new(inputs: usize) -> Self {
        Self { inputs, layers: Vec::new() }
    }

    /// Adds a [`Layer::Dense`].
    pub fn dense(mut self, units: usize, activation: Activation) -> Self {
        self.layers.push(Layer::Dense { units, activation });
        self
    }

    /// Adds a [`Layer::Residual`].
    pub fn residual(mut self, hidden: usize, activation: Activation) -> Self {
        self.layers.push(Layer::Residual { hidden, activation });
        self
    }

    /// The number of inputs.
    #[must_use]
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// The layers, from input to output.
    #[must_use]
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(super) fn build_stages(&self) -> Result<Vec<Stage>, Error> {
        let describe_layer = |layer: &Layer| match *layer {
            Layer::Dense { units, activation } => (Cell::Dense(activation), units, false),
            Layer::Residual { hidden, activation } => (Cell::Dense(activation), hidden, true),
        };
        build_stages(self.inputs, &Vec::from_iter(self.layers.iter().map(describe_layer)))
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.inputs)?;
        self.layers.iter().try_for_each(|layer| match layer {
            Layer::Dense { units, activation } => write!(f, " → {units} {activation}"),
            Layer::Residual { hidden, activation } => {
                write!(f, " → residual {hidden} {activation}")
            }
        })
    }
}
