//! The layers, passes, weight tying and optimizers behind every public network and trainer.
//!
//! A feed-forward network is a stack with no recurrent stage. Dense or one-hot inputs, tied or
//! untied parameters and the loss function are independent choices of each training step.

pub(crate) mod descent;
pub(crate) mod layers;
pub(crate) mod optimizer;
pub(crate) mod passes;
pub(crate) mod recurrence;
pub(crate) mod tying;
