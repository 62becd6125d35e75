//! Layers and their parameters. All parameters are in one flat vector, so optimizers, weight tying
//! and saved files do not depend on the kinds of layer.

use std::ops::Range;

use experiment_kit::{Seed, check_range};
use ndarray::Array2;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::error::{Error, check_condition, check_equal, check_finite};
use crate::kernels::activation::Activation;
use crate::kernels::lstm;

pub(crate) const MAX_PARAMETERS: usize = 1 << 28;

/// What a layer of a sequence network computes from its input x and its previous output h.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cell {
    /// f(W x + b): fully connected, with no state.
    Dense(Activation),
    /// tanh(W x + U h + b): Elman's recurrent layer.
    Rnn,
    /// Long short-term memory, with a forget gate and without peepholes.
    Lstm,
}

/// One weight matrix and its cell: a layer, or half of a residual layer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stage {
    pub(crate) cell: Cell,
    pub(crate) input_count: usize,
    pub(crate) unit_count: usize,
    /// Pre-activations per row: one per unit, or four for an LSTM.
    pub(crate) width: usize,
    /// Whether the inputs of the previous stage are added to the pre-activations.
    pub(crate) has_shortcut: bool,
    /// This and the next two ranges are consecutive parameters, in rows of `width`.
    pub(crate) weights: Range<usize>,
    pub(crate) bias: Range<usize>,
    /// Empty for a dense cell.
    pub(crate) recurrent_weights: Range<usize>,
    /// Its range in a sequence's state: the previous output, then an LSTM's cell state.
    pub(crate) state: Range<usize>,
}

impl Stage {
    pub(crate) fn get_activation(&self) -> Activation {
        if let Cell::Dense(activation) = self.cell { activation } else { Activation::Tanh }
    }
}

/// Validates `layers`, each `(cell, unit_count, is_residual)`, and assigns their parameter ranges.
/// The result is never empty.
pub(crate) fn build_stages(
    mut input_count: usize,
    layers: &[(Cell, usize, bool)],
) -> Result<Vec<Stage>, Error> {
    fn allocate(offset: &mut usize, row_count: usize, width: usize) -> Range<usize> {
        let start = *offset;
        *offset = start.saturating_add(row_count.saturating_mul(width));
        start..*offset
    }
    check_range("inputs", input_count, 1..)?;
    check_range("layers.len()", layers.len(), 1..)?;
    let (mut stages, mut parameter_count, mut state_size) = (Vec::new(), 0, 0);
    for (index, &(cell, unit_count, is_residual)) in layers.iter().enumerate() {
        check_condition(unit_count > 0, &format_args!("layers[{index}].units"), &0, &"at least 1")?;
        let second_half = is_residual.then_some((input_count, true));
        for (unit_count, has_shortcut) in [(unit_count, false)].into_iter().chain(second_half) {
            let (gate_count, recurrent_rows, state_rows) = match cell {
                Cell::Dense(_) => (1, 0, 0),
                Cell::Rnn => (1, unit_count, 1),
                Cell::Lstm => (4, unit_count, 2),
            };
            let width = unit_count.saturating_mul(gate_count);
            stages.push(Stage {
                cell,
                input_count,
                unit_count,
                width,
                has_shortcut,
                weights: allocate(&mut parameter_count, input_count, width),
                bias: allocate(&mut parameter_count, 1, width),
                recurrent_weights: allocate(&mut parameter_count, recurrent_rows, width),
                state: allocate(&mut state_size, state_rows, unit_count),
            });
            check_range("parameter_count", parameter_count, 1..=MAX_PARAMETERS)?;
            input_count = unit_count;
        }
    }
    Ok(stages)
}

pub(crate) fn count_parameters(stages: &[Stage]) -> usize {
    stages.last().map_or(0, |stage| stage.recurrent_weights.end)
}

/// Stages with their parameters. It serializes as the parameters alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Stack {
    #[serde(skip)]
    pub(crate) stages: Vec<Stage>,
    pub(crate) parameters: Vec<f32>,
}

impl Stack {
    pub(crate) fn new(stages: Vec<Stage>, parameters: Vec<f32>) -> Result<Self, Error> {
        check_equal("`parameters`", count_parameters(&stages), parameters.len())?;
        check_finite("parameter", &parameters, 0, 1)?;
        Ok(Self { stages, parameters })
    }

    /// Glorot-uniform weights, with the variance before each shortcut divided by the number of
    /// shortcuts. Biases are 0, or 1 for forget gates.
    pub(crate) fn initialize(stages: Vec<Stage>, seed: Seed) -> Self {
        let shortcut_count = stages.iter().filter(|stage| stage.has_shortcut).count();
        let (mut rng, mut parameters) = (seed.rng(), vec![0.0; count_parameters(&stages)]);
        for stage @ &Stage { input_count, unit_count, width, .. } in &stages {
            let divisor = if stage.has_shortcut { shortcut_count } else { 1 };
            for (range, fan_in) in
                [(&stage.weights, input_count), (&stage.recurrent_weights, unit_count)]
            {
                let limit = (6.0 / (fan_in + width) as f32 / divisor as f32).sqrt();
                parameters[range.clone()].fill_with(|| rng.random_range(-limit..limit));
            }
            if stage.cell == Cell::Lstm {
                let start = stage.bias.start + lstm::FORGET_GATE * unit_count;
                parameters[start..][..unit_count].fill(1.0);
            }
        }
        Self { stages, parameters }
    }

    pub(crate) fn set_parameters(&mut self, parameters: &[f32]) -> Result<(), Error> {
        Self::new(self.stages.clone(), parameters.to_vec()).map(|stack| *self = stack)
    }

    #[inline]
    pub(crate) fn get_parameters(&self, range: &Range<usize>) -> &[f32] {
        &self.parameters[range.clone()]
    }

    pub(crate) fn get_last_stage(&self) -> &Stage {
        self.stages.last().expect("`build_stages` returns at least one stage")
    }

    /// Checks that the row-major `outputs` are finite.
    pub(crate) fn to_output_matrix(&self, outputs: Vec<f32>) -> Result<Array2<f32>, Error> {
        let width = self.get_last_stage().unit_count;
        check_finite("output", &outputs, 0, width)?;
        Ok(Array2::from_shape_vec((outputs.len() / width, width), outputs).expect("whole rows"))
    }
}
