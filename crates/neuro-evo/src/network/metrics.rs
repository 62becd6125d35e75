//! A network's predicted classes, and their comparison with the labels.

use experiment_kit::statistics::{ConfusionMatrix, find_argmax};
use ndarray::ArrayView1;

use super::model::Network;
use crate::data::arrays::AsMatrix;
use crate::data::dataset::{Dataset, Targets};
use crate::error::{Error, check_condition};
use crate::kernels::activation::Activation;

fn find_max_index(values: ArrayView1<f32>) -> usize {
    find_argmax(values.iter().map(|&value| value.into())).unwrap_or(0)
}

impl Network {
    /// For each row of `inputs`, the index of its largest output; the first, on a tie.
    ///
    /// # Errors
    /// As for [`predict`](Self::predict).
    pub fn classify(&self, inputs: impl AsMatrix) -> Result<Vec<usize>, Error> {
        Ok(self.predict(inputs)?.outer_iter().map(find_max_index).collect())
    }

    /// The unweighted fraction of correct rows: the largest output is the row's class or, after a
    /// softmax, has the largest target. For other target values, as in Keras, every output must
    /// round to its target.
    ///
    /// # Errors
    /// The columns or labels of `data` do not match the network, or an output is not finite.
    pub fn accuracy(&self, data: &Dataset) -> Result<f64, Error> {
        self.check_data(data)?;
        let is_softmax = self.get_output_activation() == Activation::Softmax;
        let is_correct = |&(row, outputs): &(usize, ArrayView1<f32>)| match &data.targets {
            Targets::Classes(labels) => find_max_index(outputs) == labels[row],
            Targets::Values(values) => {
                let targets = &values[row * outputs.len()..][..outputs.len()];
                if is_softmax {
                    targets.iter().all(|&target| target <= targets[find_max_index(outputs)])
                } else {
                    outputs.iter().zip(targets).all(|(y, &target)| y.round_ties_even() == target)
                }
            }
        };
        let outputs = self.predict(data.inputs())?;
        Ok(outputs.outer_iter().enumerate().filter(is_correct).count() as f64 / data.rows() as f64)
    }

    /// True against predicted classes. A [single output](crate::NetworkSearch::single_output) is
    /// rounded to a class number counted from 1. The matrix then has an extra last class, for
    /// outputs that round to no class.
    ///
    /// ```
    /// use neuro_evo::{Activation, Architecture, Dataset, Network, Seed};
    ///
    /// let mut network = Network::new(&Architecture::new(1).dense(2, Activation::Softmax), Seed(0))?;
    /// network.set_parameters(&[-1.0, 1.0, 0.0, 0.0])?;
    /// let data = Dataset::classes(&[[-2.0], [1.0], [3.0]], &[0, 0, 1])?;
    /// assert_eq!(network.confusion(&data)?.rows(), [[1, 1], [0, 1]]);
    /// # Ok::<(), neuro_evo::Error>(())
    /// ```
    ///
    /// # Errors
    /// `data` has no labels, or its columns or labels do not match the network.
    pub fn confusion(&self, data: &Dataset) -> Result<ConfusionMatrix, Error> {
        self.compute_confusion(data, data.outputs())
    }

    /// `class_count` applies only to a single output.
    pub(crate) fn compute_confusion(
        &self,
        data: &Dataset,
        class_count: usize,
    ) -> Result<ConfusionMatrix, Error> {
        check_condition(data.labels().is_some(), &"data", &"target values", &"labelled by class")?;
        let last = if self.outputs() == 1 { class_count } else { self.outputs() - 1 };
        let classes = self.predict_classes(data.inputs())?.into_iter();
        let predicted = Vec::from_iter(classes.map(|class| class.map_or(last, |c| c.min(last))));
        Ok(ConfusionMatrix::new(last + 1, data.labels().unwrap_or_default(), &predicted)?)
    }

    /// Each row's class, or `None` where a single output rounds to less than 1.
    pub(super) fn predict_classes(
        &self,
        inputs: impl AsMatrix,
    ) -> Result<Vec<Option<usize>>, Error> {
        let get_class = |outputs: ArrayView1<f32>| match outputs.len() {
            1 => (outputs[0].round_ties_even() as usize).checked_sub(1),
            _ => Some(find_max_index(outputs)),
        };
        Ok(self.predict(inputs)?.outer_iter().map(get_class).collect())
    }
}
