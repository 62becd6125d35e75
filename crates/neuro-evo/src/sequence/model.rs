use experiment_kit::Seed;
use experiment_kit::saved::Saved;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::architecture::SequenceArchitecture;
use super::batch::{Sequences, check_inputs};
use super::packing::PackedSequences;
use crate::error::{Error, check_equal};
use crate::kernels::one_hot::OneHot;
use crate::stack::layers::Stack;
use crate::stack::passes::{Batch, CHUNK_ROWS, Inputs, Passes};
use crate::stack::recurrence::Memory;

/// A network that gives the probability of each class at each step of a sequence. Its layers are
/// fully connected, plain recurrent or LSTM: see [`Cell`](crate::Cell). [`Saved`] stores it in a file.
///
/// This one learns to output the previous step's input:
///
/// ```
/// use neuro_evo::{Cell, Optimizer, Seed, Target};
/// use neuro_evo::{SequenceArchitecture, SequenceNetwork, SequenceTrainer, Sequences};
///
/// let layers = SequenceArchitecture::new(2, 2).layer(Cell::Lstm, 8);
/// let mut batch = Sequences::new(&layers);
/// for (first, second) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
///     batch.push(&[first], Target::Class(0), 0.0)?;
///     batch.push(&[second], Target::Class(first.into()), 1.0)?;
///     batch.end_sequence();
/// }
/// let network = SequenceNetwork::new(&layers, Seed(0))?;
/// let mut trainer = SequenceTrainer::new(network, Optimizer::adam(0.05))?;
/// for _ in 0..100 {
///     trainer.step(&batch)?;
/// }
///
/// let network = trainer.network();
/// let mut memory = [network.memory()];
/// network.advance(&[[1]], &mut memory)?;
/// assert!(network.advance(&[[0]], &mut memory)?[(0, 1)] > 0.9);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SequenceNetworkFile")]
pub struct SequenceNetwork {
    architecture: SequenceArchitecture,
    #[serde(rename = "parameters")]
    pub(super) stack: Stack,
}

impl SequenceNetwork {
    /// An untrained network. Weights are Glorot-uniform. Biases are 0, or 1 for forget gates.
    ///
    /// # Errors
    /// As for [`SequenceArchitecture::parameter_count`].
    pub fn new(architecture: &SequenceArchitecture, seed: Seed) -> Result<Self, Error> {
        let stack = Stack::initialize(architecture.build_stages()?, seed);
        Ok(Self { architecture: architecture.clone(), stack })
    }

    /// The layers and their widths.
    pub fn architecture(&self) -> &SequenceArchitecture {
        &self.architecture
    }

    /// All weights and biases. Each layer has a row per input, a row of biases, then a row per
    /// recurrent output. An LSTM's rows hold its input, forget and output gates, then its candidates.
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

    /// A row of probabilities for each step of `batch`, in the order in which they were pushed.
    /// Targets and weights are ignored.
    ///
    /// # Errors
    /// As for [`loss`](Self::loss), or an output is not finite.
    pub fn predict(&self, batch: &Sequences) -> Result<Array2<f32>, Error> {
        batch.check(&self.architecture)?;
        let (mut passes, mut packed) = (Passes::default(), PackedSequences::default());
        let width = self.architecture.classes();
        let mut outputs = vec![0.0; batch.steps() * width];
        // Enough sequences for efficient recurrent products, and few enough rows for the cache.
        for spans in batch.spans.chunks((CHUNK_ROWS * batch.sequences() / batch.steps()).max(32)) {
            packed.pack(batch, spans);
            let rows = passes.forward(&self.stack, packed.as_batch(), &mut []);
            for (row, step) in rows.chunks_exact(width).zip(&packed.step_indices) {
                outputs[step * width..][..width].copy_from_slice(row);
            }
        }
        self.stack.to_output_matrix(outputs)
    }

    /// The state of a sequence before its first step.
    #[must_use]
    pub fn memory(&self) -> Memory {
        Memory(vec![0.0; self.stack.get_last_stage().state.end])
    }

    /// Runs one step in each of several sequences, for when the next input depends on this output.
    /// `inputs[i]` lists the inputs that are 1 in the sequence of `memories[i]`. Returns a row of
    /// probabilities for each.
    ///
    /// # Errors
    /// `inputs` is ragged or has an index out of range, `memories` is not one state of this network
    /// per row, or an output is not finite.
    pub fn advance(
        &self,
        inputs: &[impl AsRef<[u16]>],
        memories: &mut [Memory],
    ) -> Result<Array2<f32>, Error> {
        check_equal("`memories`", inputs.len(), memories.len())?;
        let per_row = inputs.first().map_or(1, |row| row.as_ref().len());
        let (state_size, mut ones) = (self.stack.get_last_stage().state.end, Vec::new());
        for (index, (row, memory)) in inputs.iter().zip(&*memories).enumerate() {
            check_inputs(row.as_ref(), per_row, self.architecture.inputs(), index)?;
            check_equal("values in each of `memories`", state_size, memory.0.len())?;
            ones.extend_from_slice(row.as_ref());
        }
        let (mut passes, mut outputs) = (Passes::default(), Vec::new());
        let chunks = OneHot::new(&ones, per_row)?.chunks(CHUNK_ROWS);
        for (chunk, memories) in chunks.zip(memories.chunks_mut(CHUNK_ROWS)) {
            let rows = 0..chunk.rows();
            let batch = Batch { inputs: Inputs::OneHot(chunk), time_steps: &[rows] };
            outputs.extend_from_slice(passes.forward(&self.stack, batch, memories));
        }
        self.stack.to_output_matrix(outputs)
    }

    /// The weighted loss of each step's [`Target`](crate::Target), summed over the steps of a
    /// sequence and averaged over the sequences.
    ///
    /// # Errors
    /// `batch` is empty, or was made for another number of inputs or classes.
    pub fn loss(&self, batch: &Sequences) -> Result<f64, Error> {
        let (mut passes, mut packed) = (Passes::default(), PackedSequences::default());
        batch.check(&self.architecture).map(|()| packed.pack(batch, &batch.spans))?;
        let outputs = passes.forward(&self.stack, packed.as_batch(), &mut []);
        Ok(packed.bind_loss(batch)(outputs, &mut outputs.to_vec()))
    }

    /// The gradient of the [`loss`](Self::loss) with respect to the [`parameters`](Self::parameters).
    ///
    /// # Errors
    /// As for [`loss`](Self::loss).
    pub fn gradient(&self, batch: &Sequences) -> Result<Vec<f32>, Error> {
        let (mut passes, mut packed) = (Passes::default(), PackedSequences::default());
        batch.check(&self.architecture).map(|()| packed.pack(batch, &batch.spans))?;
        passes.compute_gradient(&self.stack, packed.as_batch(), packed.bind_loss(batch));
        Ok(passes.gradient)
    }
}

impl Saved for SequenceNetwork {
    const KIND: &'static str = "sequence network";
    const VERSION: u32 = 1;
}

#[derive(Deserialize)]
struct SequenceNetworkFile {
    architecture: SequenceArchitecture,
    parameters: Vec<f32>,
}

impl TryFrom<SequenceNetworkFile> for SequenceNetwork {
    type Error = Error;

    fn try_from(file: SequenceNetworkFile) -> Result<Self, Error> {
        let stack = Stack::new(file.architecture.build_stages()?, file.parameters)?;
        Ok(Self { architecture: file.architecture, stack })
    }
}
