use std::ops::Range;

use experiment_kit::saved::Saved;
use experiment_kit::{Seed, check_range};
use ndarray::{Array2, ArrayView1, Axis};
use serde::{Deserialize, Serialize};

use super::architecture::Architecture;
use super::scaling::Scaling;
use crate::data::arrays::{AsMatrix, append_rows};
use crate::data::dataset::{Dataset, Targets};
use crate::error::{Error, check_condition, check_equal, check_finite};
use crate::kernels::{activation::Activation, one_hot::OneHot};
use crate::stack::layers::Stack;
use crate::stack::passes::{CHUNK_ROWS, Inputs, Passes};

/// A network with its weights and the scaling of its inputs. [`Training`](crate::Training) makes a
/// trained one, and [`Saved`] stores it in a file.
///
/// ```
/// use neuro_evo::ndarray::array;
/// use neuro_evo::{Activation, Architecture, Network, Saved, Seed};
///
/// let mut line = Network::new(&Architecture::new(1).dense(1, Activation::Linear), Seed(0))?;
/// line.set_parameters(&[2.0, 1.0])?;
/// let loaded = Network::from_saved_str(&line.to_saved_string()?)?;
/// assert_eq!(loaded.predict(array![[0.0], [3.0]].view())?, array![[1.0], [7.0]]);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "NetworkFile")]
pub struct Network {
    architecture: Architecture,
    scaling: Option<Scaling>,
    #[serde(rename = "parameters")]
    pub(super) stack: Stack,
}

impl Network {
    /// An untrained network. As in Keras, weights are Glorot-uniform and biases are 0. The second
    /// half of each residual layer starts smaller, so that deep stacks preserve their inputs' scale.
    ///
    /// # Errors
    /// `architecture` has no layer, a width of 0, or more than [`Architecture::MAX_PARAMETERS`].
    pub fn new(architecture: &Architecture, seed: Seed) -> Result<Self, Error> {
        let stack = Stack::initialize(architecture.build_stages()?, seed);
        Ok(Self { architecture: architecture.clone(), scaling: None, stack })
    }

    pub(super) fn from_parameters(
        architecture: Architecture,
        parameters: Vec<f32>,
    ) -> Result<Self, Error> {
        let stack = Stack::new(architecture.build_stages()?, parameters)?;
        Ok(Self { architecture, scaling: None, stack })
    }

    /// Standardizes all later inputs by each column's mean and standard deviation in `data`.
    ///
    /// # Errors
    /// `data.columns()` is not [`inputs`](Self::inputs).
    pub fn scale_inputs(&mut self, data: &Dataset) -> Result<(), Error> {
        check_equal("input columns", self.inputs(), data.columns())?;
        self.scaling = Some(Scaling::fit(data)?);
        Ok(())
    }

    /// The layers and their widths.
    pub fn architecture(&self) -> &Architecture {
        &self.architecture
    }

    /// The number of inputs.
    #[must_use]
    pub fn inputs(&self) -> usize {
        self.architecture.inputs()
    }

    /// The number of outputs.
    #[must_use]
    pub fn outputs(&self) -> usize {
        self.stack.get_last_stage().unit_count
    }

    /// All weights and biases. Each matrix has a row of weights per input, then a row of biases.
    #[must_use]
    pub fn parameters(&self) -> &[f32] {
        &self.stack.parameters
    }

    /// Replaces the [`parameters`](Self::parameters).
    ///
    /// # Errors
    /// `parameters` has the wrong length, or a value that is not finite.
    pub fn set_parameters(&mut self, parameters: &[f32]) -> Result<(), Error> {
        self.stack.set_parameters(parameters)
    }

    /// A row of outputs for each row of `inputs`. [`Dataset::matrix`] makes a matrix from slices.
    ///
    /// # Errors
    /// `inputs` does not have [`inputs()`](Self::inputs) columns, or an input or output is not finite.
    pub fn predict(&self, inputs: impl AsMatrix) -> Result<Array2<f32>, Error> {
        let inputs = inputs.as_matrix();
        self.predict_chunks(inputs.dim(), &|rows, chunk| {
            append_rows(inputs.slice_axis(Axis(0), rows.into()), chunk);
        })
    }

    /// The outputs for one row.
    ///
    /// # Errors
    /// As for [`predict`](Self::predict).
    pub fn predict_row<T: Copy + Into<f64>>(&self, row: &[T]) -> Result<Vec<f32>, Error> {
        Ok(self.predict(ArrayView1::from(row).insert_axis(Axis(0)))?.into_raw_vec_and_offset().0)
    }

    fn predict_chunks(
        &self,
        (row_count, column_count): (usize, usize),
        read_rows: &dyn Fn(Range<usize>, &mut Vec<f32>),
    ) -> Result<Array2<f32>, Error> {
        check_equal("input columns", self.inputs(), column_count)?;
        let (mut passes, mut chunk, mut outputs) = (Passes::default(), Vec::new(), Vec::new());
        for start in (0..row_count).step_by(CHUNK_ROWS) {
            chunk.clear();
            read_rows(start..row_count.min(start + CHUNK_ROWS), &mut chunk);
            check_finite("input", &chunk, start, column_count)?;
            self.apply_scaling(&mut chunk);
            let batch = Inputs::Dense(&chunk).into();
            outputs.extend_from_slice(passes.forward(&self.stack, batch, &mut []));
        }
        self.stack.to_output_matrix(outputs)
    }

    pub(super) fn get_output_activation(&self) -> Activation {
        self.stack.get_last_stage().get_activation()
    }

    pub(super) fn apply_scaling(&self, rows: &mut [f32]) {
        self.scaling.iter().for_each(|scaling| scaling.apply(rows));
    }

    /// A sum of weight rows can replace the first product only if nothing else reads the inputs.
    pub(super) fn check_one_hot(&self, inputs: OneHot) -> Result<(), Error> {
        let is_residual = self.stack.stages.get(1).is_some_and(|stage| stage.has_shortcut);
        let (name, expected) = (&"layers[0]", &"dense and unscaled for one-hot inputs");
        check_condition(!is_residual, name, &"a residual layer", expected)?;
        check_condition(self.scaling.is_none(), name, &"scaled inputs", expected)?;
        inputs.check(self.inputs())
    }

    pub(super) fn check_data(&self, data: &Dataset) -> Result<(), Error> {
        check_equal("input columns", self.inputs(), data.columns())?;
        match data.targets {
            Targets::Classes(_) => {
                Ok(check_range("max(labels)", data.outputs() - 1, 0..self.outputs())?)
            }
            Targets::Values(_) => check_equal("target columns", self.outputs(), data.outputs()),
        }
    }
}

impl Saved for Network {
    const KIND: &'static str = "network";
    const VERSION: u32 = 1;
}

/// Validation during deserialization covers every type that contains a network.
#[derive(Deserialize)]
struct NetworkFile {
    architecture: Architecture,
    scaling: Option<Scaling>,
    parameters: Vec<f32>,
}

impl TryFrom<NetworkFile> for Network {
    type Error = Error;

    fn try_from(file: NetworkFile) -> Result<Self, Error> {
        file.scaling.iter().try_for_each(|scaling| scaling.check(file.architecture.inputs()))?;
        Ok(Self {
            scaling: file.scaling,
            ..Self::from_parameters(file.architecture, file.parameters)?
        })
    }
}
