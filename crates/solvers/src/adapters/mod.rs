//! Adapters for third-party solvers: libraries, and installed programs.

#[cfg(all(feature = "external", not(target_family = "wasm")))]
pub(crate) mod external;
#[cfg(feature = "lcg")]
pub(crate) mod lcg;
pub(crate) mod sat;
