//! The transforms that [`transforms`](crate::transforms) exports. They do not depend on models.

mod mutual_information;
mod outliers;
mod step;
mod transform;

pub use mutual_information::{mutual_information, rank_features};
pub use outliers::{isolation_scores, local_outlier_factors};
pub use step::{FittedStep, Step};
pub(crate) use transform::fit_transform;
pub use transform::{Mapping, Transform};
