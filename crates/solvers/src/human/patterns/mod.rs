//! How each technique is found. Every search reports steps in an order that depends only on the
//! position.

pub(super) mod almost_locked;
pub(super) mod chains;
pub(super) mod colouring;
pub(super) mod fish;
pub(super) mod forcing;
mod links;
pub(super) mod locked;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod uniqueness;
mod weak_links;
pub(super) mod wings;
