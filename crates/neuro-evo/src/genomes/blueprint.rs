use std::cmp::Ordering;

use experiment_kit::SeededRng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::genes::choose_gene;
use crate::error::{Error, check_condition};
use crate::evolution::{genome::Genome, score::impl_ord};
use crate::kernels::activation::Activation;
use crate::network::architecture::Architecture;
use crate::stack::optimizer::Optimizer;

/// A network's hidden layers, output activation and training rates, as a genome. The data determines
/// the numbers of inputs and outputs. A mutation resamples one gene.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blueprint {
    /// Each hidden layer's width and activation. A width of 0 omits the layer.
    pub hidden: Vec<(usize, Activation)>,
    /// The last layer's activation.
    pub output: Activation,
    /// The optimizer's learning rate.
    pub learning_rate: f32,
    /// The optimizer's weight decay.
    pub weight_decay: f32,
}

/// The values that each gene of a [`Blueprint`] may take. The default suits classifying tables of
/// a few thousand rows.
// Checkpoints store the `Debug` text of this type and of `LayerChoices`.
#[derive(Clone, Debug, PartialEq)]
pub struct BlueprintSpace {
    /// The choices for each hidden layer.
    pub hidden: Vec<LayerChoices>,
    /// The last layer's activations.
    pub outputs: Vec<Activation>,
    /// The learning rates.
    pub learning_rates: Vec<f32>,
    /// The weight decays.
    pub weight_decays: Vec<f32>,
}

/// The choices for one hidden layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerChoices {
    /// Its widths, where 0 omits it.
    pub widths: Vec<usize>,
    /// Its activations.
    pub activations: Vec<Activation>,
}

impl LayerChoices {
    /// These widths, with any of [`Activation::ELEMENTWISE`].
    pub fn new(widths: impl IntoIterator<Item = usize>) -> Self {
        Self { widths: widths.into_iter().collect(), activations: Activation::ELEMENTWISE.into() }
    }
}

impl Default for BlueprintSpace {
    fn default() -> Self {
        Self {
            hidden: vec![
                LayerChoices::new([8, 16, 32, 48, 64]),
                LayerChoices::new([0, 8, 16, 32, 64]),
                LayerChoices::new([0, 0, 16, 32]),
            ],
            outputs: vec![Activation::Softmax],
            learning_rates: vec![0.001, 0.003, 0.01, 0.03],
            weight_decays: vec![0.0, 0.01, 0.1, 0.3, 1.0],
        }
    }
}

impl BlueprintSpace {
    /// Mullin's six genes and 8,503,056 designs: an input layer of 36 nodes and two layers of 1
    /// to 36, with one of nine activations for each of them and for the output.
    #[must_use]
    pub fn paper() -> Self {
        Self {
            hidden: [36..=36, 1..=36, 1..=36].map(LayerChoices::new).into(),
            outputs: Activation::ELEMENTWISE.into(),
            learning_rates: vec![0.001],
            weight_decays: vec![0.0],
        }
    }

    /// Each gene with its number of choices.
    fn list_genes(&self) -> Vec<(Gene, usize)> {
        let layers = self.hidden.iter().enumerate().flat_map(|(layer, choices)| {
            let activations = (Gene::Activation(layer), choices.activations.len());
            [(Gene::Width(layer), choices.widths.len()), activations]
        });
        let rest = [
            (Gene::Output, self.outputs.len()),
            (Gene::LearningRate, self.learning_rates.len()),
            (Gene::WeightDecay, self.weight_decays.len()),
        ];
        layers.chain(rest).collect()
    }
}

#[derive(Clone, Copy, Debug)]
enum Gene {
    Width(usize),
    Activation(usize),
    Output,
    LearningRate,
    WeightDecay,
}

impl Blueprint {
    /// The network that this describes, for data of the given size.
    pub fn architecture(&self, inputs: usize, outputs: usize) -> Architecture {
        let layers = self.iter_layers().chain([(outputs, self.output)]);
        layers.fold(Architecture::new(inputs), |layers, (width, f)| layers.dense(width, f))
    }

    /// The same network and rates, without the omitted layers.
    pub(crate) fn remove_omitted_layers(&self) -> Self {
        Self { hidden: self.iter_layers().collect(), ..*self }
    }

    fn iter_layers(&self) -> impl Iterator<Item = (usize, Activation)> {
        self.hidden.iter().copied().filter(|&(width, _)| width > 0)
    }

    fn resample_gene(&mut self, gene: Gene, space: &BlueprintSpace, rng: &mut SeededRng) {
        fn sample<T: Copy>(gene: &mut T, choices: &[T], rng: &mut SeededRng) {
            *gene = choices.choose(rng).copied().unwrap_or(*gene);
        }
        self.hidden.resize(space.hidden.len(), (0, Activation::Linear));
        match gene {
            Gene::Width(i) => sample(&mut self.hidden[i].0, &space.hidden[i].widths, rng),
            Gene::Activation(i) => sample(&mut self.hidden[i].1, &space.hidden[i].activations, rng),
            Gene::Output => sample(&mut self.output, &space.outputs, rng),
            Gene::LearningRate => sample(&mut self.learning_rate, &space.learning_rates, rng),
            Gene::WeightDecay => sample(&mut self.weight_decay, &space.weight_decays, rng),
        }
    }

    fn compare(&self, other: &Self) -> Ordering {
        let key = |b: &Self| (b.output, b.learning_rate.to_bits(), b.weight_decay.to_bits());
        self.hidden.cmp(&other.hidden).then(key(self).cmp(&key(other)))
    }
}

impl_ord!(Blueprint);

impl Genome for Blueprint {
    type Space = BlueprintSpace;

    fn random(space: &BlueprintSpace, rng: &mut SeededRng) -> Self {
        let (hidden, output) = (Vec::new(), Activation::Linear);
        let mut blueprint = Self { hidden, output, learning_rate: 0.0, weight_decay: 0.0 };
        for (gene, _) in space.list_genes() {
            blueprint.resample_gene(gene, space, rng);
        }
        blueprint
    }

    fn cross(&self, other: &Self, rng: &mut SeededRng) -> Self {
        let layers = self.hidden.iter().zip(&other.hidden);
        let layers = layers.map(|(a, b)| (choose_gene(a.0, b.0, rng), choose_gene(a.1, b.1, rng)));
        Self {
            hidden: layers.collect(),
            output: choose_gene(self.output, other.output, rng),
            learning_rate: choose_gene(self.learning_rate, other.learning_rate, rng),
            weight_decay: choose_gene(self.weight_decay, other.weight_decay, rng),
        }
    }

    fn mutate(&mut self, space: &BlueprintSpace, rng: &mut SeededRng) {
        let mut variable = space.list_genes();
        variable.retain(|&(_, choices)| choices > 1);
        if let Some(&(gene, _)) = variable.choose(rng) {
            self.resample_gene(gene, space, rng);
        }
    }

    fn check_space(space: &BlueprintSpace) -> Result<(), Error> {
        for (gene, count) in space.list_genes() {
            let name = format_args!("space.choices({gene:?}).len()");
            check_condition(count > 0, &name, &count, &"at least 1")?;
        }
        let rates = space.learning_rates.iter().map(|&rate| Optimizer::adam(rate));
        let decays =
            space.weight_decays.iter().map(|&decay| Optimizer::default().weight_decay(decay));
        rates.chain(decays).try_for_each(|optimizer| optimizer.check())
    }

    fn is_in(&self, space: &BlueprintSpace) -> bool {
        let is_allowed = |((width, activation), choices): (&(usize, Activation), &LayerChoices)| {
            choices.widths.contains(width) && choices.activations.contains(activation)
        };
        self.hidden.len() == space.hidden.len()
            && self.hidden.iter().zip(&space.hidden).all(is_allowed)
            && space.outputs.contains(&self.output)
            && space.learning_rates.contains(&self.learning_rate)
            && space.weight_decays.contains(&self.weight_decay)
    }
}
