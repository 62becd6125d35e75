//! Feed-forward networks with weights tied by symmetries.

use experiment_kit::Seed;
use experiment_kit::saved::Saved;
use serde::{Deserialize, Serialize};

use super::architecture::Architecture;
use super::model::Network;
use crate::error::{Error, check_equal};
use crate::kernels::one_hot::OneHot;
use crate::stack::descent::GradientDescent;
use crate::stack::optimizer::Optimizer;
use crate::stack::passes::Inputs;
use crate::stack::tying::Tying;

/// Which of a network's parameters are shared.
///
/// If a problem has symmetries, such as the reflections of a board, a network with these ties is
/// equivariant: a permuted input gives the permuted output. Each example then trains all its
/// images, and there are fewer parameters to save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ties {
    architecture: Architecture,
    tying: Tying,
}

impl Ties {
    /// Ties the parameters that `symmetries` exchange. Each symmetry is a permutation of the inputs,
    /// then of the outputs of each matrix. A residual layer has two matrices, and the second must
    /// be permuted as the layer's inputs are. Generators of the group are sufficient.
    ///
    /// # Errors
    /// `symmetries[i][j]` is not a permutation of its layer, or as for [`Network::new`].
    pub fn new(architecture: &Architecture, symmetries: &[Vec<Vec<usize>>]) -> Result<Self, Error> {
        let tying = Tying::new(&architecture.build_stages()?, symmetries)?;
        Ok(Self { architecture: architecture.clone(), tying })
    }

    /// The number of independent parameters.
    #[must_use]
    pub fn free_parameters(&self) -> usize {
        self.tying.free_count
    }

    /// The full network with the `free` parameters.
    ///
    /// # Errors
    /// `free` has the wrong length, or a value that is not finite.
    pub fn network(&self, free: &[f32]) -> Result<Network, Error> {
        check_equal("`free` parameters", self.tying.free_count, free.len())?;
        let mut parameters = Vec::new();
        self.tying.expand_free(free, &mut parameters);
        Network::from_parameters(self.architecture.clone(), parameters)
    }
}

/// Trains a network with [`Ties`] on [`OneHot`] inputs, with a custom loss.
///
/// It is [`Saved`] with the optimizer's state, so a loaded trainer resumes exactly. The ties
/// are not saved: pass the same ones to each step.
///
/// ```
/// use neuro_evo::{Activation, Architecture, OneHot, Optimizer, Seed, TiedTrainer, Ties};
///
/// // Exchanging the two inputs exchanges the two outputs.
/// let layers = Architecture::new(2).dense(2, Activation::Linear);
/// let ties = Ties::new(&layers, &[vec![vec![1, 0], vec![1, 0]]])?;
/// let mut trainer = TiedTrainer::new(&ties, Seed(0))?;
/// for _ in 0..300 {
///     trainer.step(&ties, Optimizer::sgd(0.1, 0.0), OneHot::new(&[0], 1)?, |outputs, gradient| {
///         gradient.copy_from_slice(&[outputs[0] - 3.0, outputs[1] - 7.0]);
///     })?;
/// }
/// let unseen = ties.network(trainer.free_parameters())?.predict_row(&[0.0, 1.0])?;
/// assert!((unseen[0] - 7.0).abs() < 0.01 && (unseen[1] - 3.0).abs() < 0.01);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TiedTrainer {
    free: Vec<f32>,
    #[serde(rename = "moments")]
    descent: GradientDescent,
    #[serde(skip)]
    network: Option<Network>,
}

impl TiedTrainer {
    /// Initializes the weights as [`Network::new`] does.
    ///
    /// # Errors
    /// As for [`Network::new`].
    pub fn new(Ties { architecture, tying }: &Ties, seed: Seed) -> Result<Self, Error> {
        let (network, mut free) = (Network::new(architecture, seed)?, vec![0.0; tying.free_count]);
        let pairs = tying.free_indices.iter().zip(network.parameters());
        pairs.for_each(|(&index, &value)| free[index as usize] = value);
        Ok(Self { free, descent: GradientDescent::new(tying.free_count), network: None })
    }

    /// Applies one step, and returns the result of `loss`. It receives the row-major outputs, and
    /// writes the loss's gradient with respect to them.
    ///
    /// # Errors
    /// `ties` has another number of free parameters, or an index in `inputs` or a setting of
    /// `optimizer` is out of range; or [`Error::Diverged`], after which the trainer is invalid.
    pub fn step<T>(
        &mut self,
        ties: &Ties,
        optimizer: Optimizer,
        inputs: OneHot,
        loss: impl FnOnce(&[f32], &mut [f32]) -> T,
    ) -> Result<T, Error> {
        check_equal("free parameters in `ties`", self.free.len(), ties.free_parameters())?;
        let network = match &mut self.network {
            Some(network) if *network.architecture() == ties.architecture => network,
            slot => slot.insert(ties.network(&self.free)?),
        };
        network.check_one_hot(inputs)?;
        let (stack, mut result) = (&mut network.stack, None);
        let last = stack.get_last_stage().clone();
        ties.tying.expand_free(&self.free, &mut stack.parameters);
        let (tied, batch) = (Some((&ties.tying, &mut *self.free)), Inputs::OneHot(inputs).into());
        self.descent.step(stack, tied, optimizer, batch, |outputs, gradient| {
            gradient.fill(0.0);
            result = Some(loss(outputs, gradient));
            last.get_activation().backpropagate(outputs, gradient, last.unit_count);
            0.0
        })?;
        Ok(result.expect("a successful step evaluates the loss"))
    }

    /// The number of steps taken.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.descent.moments.steps
    }

    /// The parameters after the steps so far, for [`Ties::network`].
    #[must_use]
    pub fn free_parameters(&self) -> &[f32] {
        &self.free
    }
}

impl Saved for TiedTrainer {
    const KIND: &'static str = "tied trainer";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        self.descent.moments.check(self.free.len()).map_err(|error| error.to_string())
    }
}
