use linfa::dataset::{AsTargets, DatasetBase, Records};
use ndarray::ArrayView2;

use super::arrays::{AsMatrix, TargetElement};
use super::dataset::Dataset;
use crate::error::Error;

/// The data set's records.
impl<R: Records + AsMatrix, T> AsMatrix for DatasetBase<R, T> {
    type Element = R::Element;

    fn as_matrix(&self) -> ArrayView2<'_, R::Element> {
        self.records.as_matrix()
    }
}

/// Copies the records, targets and weights, with the errors of [`Dataset::from_arrays`] and
/// [`Dataset::weighted`].
///
/// ```
/// use neuro_evo::linfa::{self, prelude::ToConfusionMatrix};
/// use neuro_evo::ndarray::{Array1, array};
/// use neuro_evo::{Activation, Architecture, Budget, Dataset, Training};
///
/// let records = array![[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
/// let xor = linfa::Dataset::new(records, array![0_usize, 1, 1, 0]);
/// let architecture = Architecture::new(2).dense(16, Activation::Relu).dense(2, Activation::Softmax);
/// let (training, data) = (Training::new().epochs(500), Dataset::try_from(&xor)?);
/// let network = training.fit(&architecture, &data, None, &Budget::unlimited())?.network;
/// let predicted = Array1::from(network.classify(&xor)?);
/// assert_eq!(predicted.confusion_matrix(&xor)?.accuracy(), 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<R: Records + AsMatrix, T: AsTargets<Elem: TargetElement>> TryFrom<&DatasetBase<R, T>>
    for Dataset
{
    type Error = Error;

    fn try_from(source: &DatasetBase<R, T>) -> Result<Self, Error> {
        let data = Self::from_arrays(source, source.targets.as_targets())?;
        if source.weights.is_empty() { Ok(data) } else { data.weighted(&source.weights.to_vec()) }
    }
}
