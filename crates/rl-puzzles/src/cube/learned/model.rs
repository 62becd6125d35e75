use std::sync::Arc;

use experiment_kit::check_range;
use experiment_kit::saved::Saved;
use neuro_evo::Activation::{Linear, Relu};
use neuro_evo::{Architecture, Quantized, Ties};
use serde::{Deserialize, Serialize};

use super::bidirectional::ACTION_COUNT;
use super::features::FEATURES;
use crate::Error;
use crate::cube::symmetry::{Symmetry, compute_orbit, permute_units};

/// A logit for each action, then the scramble's length.
pub(super) const OUTPUT_COUNT: usize = ACTION_COUNT + 1;
/// Few actions shorten a scramble. This offset gives an untrained network that prior.
pub(super) const LOGIT_OFFSET: f32 = -2.0;
/// Hidden units come in channels, with one unit for each symmetry.
const UNITS_PER_CHANNEL: usize = 96;

/// The size of the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Size {
    pub(super) channels: usize,
    pub(super) blocks: usize,
}

impl Size {
    pub(super) fn check(self) -> Result<(), Error> {
        check_range("channels", self.channels, 1..=16)?;
        Ok(check_range("blocks", self.blocks, 0..=8)?)
    }

    /// The network's shape, with weights tied so that it treats all 96 images of a cube alike.
    pub(super) fn build_ties(self) -> Ties {
        let width = self.channels * UNITS_PER_CHANNEL;
        let first = Architecture::new(FEATURES.count_inputs()).dense(width, Relu);
        let shape = (0..self.blocks).fold(first, |shape, _| shape.residual(width, Relu));

        // U, R and F have a different image under each symmetry, so their images name the units.
        let generators = Symmetry::list_generators();
        let image =
            |symmetry: &Symmetry, unit: &[usize; 3]| unit.map(|action| symmetry.map_action(action));
        let units = compute_orbit([0, 2, 4], &generators, image);
        let permutations = generators.map(|symmetry| {
            let hidden = permute_units(&units, |unit| image(&symmetry, unit), width);
            let outputs =
                (0..ACTION_COUNT).map(|action| symmetry.map_action(action)).chain([ACTION_COUNT]);
            let mut layers = vec![FEATURES.permute_inputs(&symmetry)];
            layers.resize(2 + 2 * self.blocks, hidden);
            layers.push(outputs.collect());
            layers
        });
        Ties::new(&shape.dense(OUTPUT_COUNT, Linear), &permutations).expect("a checked size")
    }
}

/// A trained network for [`NetworkSolver`](super::NetworkSolver), which [`Saved`] keeps in a file.
/// The default is the shipped one, and [`CubeTraining`](super::CubeTraining) makes others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Weights")]
pub struct CubeModel {
    #[serde(flatten)]
    weights: Weights,
    #[serde(skip)]
    pub(super) network: Arc<Quantized>,
}

/// The serialized form of a model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Weights {
    pub(super) size: Size,
    pub(super) examples: u64,
    pub(super) free_parameters: Vec<f32>,
    /// Kept, because measuring them again would give other bits on other CPUs.
    pub(super) peaks: Vec<f32>,
}

impl CubeModel {
    pub(super) fn from_weights(ties: &Ties, weights: Weights) -> Result<Self, neuro_evo::Error> {
        let network = ties.network(&weights.free_parameters)?;
        Ok(Self { network: Quantized::new(&network, &weights.peaks)?.into(), weights })
    }

    /// The number of scrambles that it was trained on.
    #[must_use]
    pub fn examples(&self) -> u64 {
        self.weights.examples
    }

    /// The number of weights that it learned. The symmetries repeat each up to 96 times.
    #[must_use]
    pub fn free_parameters(&self) -> usize {
        self.weights.free_parameters.len()
    }
}

impl TryFrom<Weights> for CubeModel {
    /// Serde keeps only the message, so it includes the cause.
    type Error = String;

    fn try_from(weights: Weights) -> Result<Self, String> {
        weights.size.check().map_err(|error| error.to_string())?;
        Self::from_weights(&weights.size.build_ties(), weights).map_err(|error| error.to_string())
    }
}

impl Default for CubeModel {
    fn default() -> Self {
        Self::from_saved_str(include_str!("../../../models/cube.json")).expect("the shipped model")
    }
}

impl Saved for CubeModel {
    const KIND: &'static str = "cube model";
    const VERSION: u32 = 1;
}
