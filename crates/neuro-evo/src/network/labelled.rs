use experiment_kit::saved::Saved;
use serde::{Deserialize, Serialize};

use super::model::Network;
use crate::data::arrays::AsMatrix;
use crate::data::dataset::Dataset;
use crate::error::Error;

/// A classifier with the names of its inputs and classes.
///
/// Its file is a [`Network`]'s with two more fields, so either type loads the files of the other.
///
/// ```
/// use neuro_evo::{Activation, Architecture, LabelledNetwork, Network, Saved, Seed};
///
/// let mut network = Network::new(&Architecture::new(1).dense(2, Activation::Softmax), Seed(0))?;
/// network.set_parameters(&[-1.0, 1.0, 0.0, 0.0])?;
/// let classes = vec!["frost".into(), "thaw".into()];
/// let text = LabelledNetwork { network, inputs: "celsius".into(), classes }.to_saved_string()?;
///
/// let model = LabelledNetwork::from_saved_str(&text)?;
/// assert_eq!(model.label_row(&[-4.0])?, Some("frost".into()));
/// assert_eq!(Network::from_saved_str(&text)?, model.network);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelledNetwork {
    /// It has an output for each class, or [one for all](crate::NetworkSearch::single_output).
    #[serde(flatten)]
    pub network: Network,
    /// The application's description of the inputs; empty if unknown.
    #[serde(default)]
    pub inputs: String,
    /// The name of each class. If empty, a class's name is its index.
    #[serde(default)]
    pub classes: Vec<String>,
}

impl LabelledNetwork {
    /// The name of each row's class, or `None` where a single output rounds to no class.
    ///
    /// # Errors
    /// As for [`Network::predict`].
    pub fn labels(&self, inputs: impl AsMatrix) -> Result<Vec<Option<String>>, Error> {
        let get_name = |class: usize| match self.classes.is_empty() {
            true => Some(class.to_string()),
            false => self.classes.get(class).cloned(),
        };
        Ok(self
            .network
            .predict_classes(inputs)?
            .into_iter()
            .map(|class| get_name(class?))
            .collect())
    }

    /// [`labels`](Self::labels) for one row.
    ///
    /// # Errors
    /// As for [`Network::predict`].
    pub fn label_row<T: Copy + Into<f64>>(&self, row: &[T]) -> Result<Option<String>, Error> {
        Ok(self.labels(Dataset::matrix(&[row])?)?.pop().flatten())
    }
}

impl Saved for LabelledNetwork {
    const KIND: &'static str = Network::KIND;
    const VERSION: u32 = Network::VERSION;

    fn check(&self) -> Result<(), String> {
        match (self.classes.len(), self.network.outputs()) {
            (names @ 1.., outputs @ 2..) if names < outputs => {
                Err(format!("`classes` has {names} names, but `network` has {outputs} outputs"))
            }
            _ => Ok(()),
        }
    }
}
