//! SIMD kernels on flat, row-major slices. They know nothing of layers.

pub(crate) mod activation;
pub(crate) mod integer_product;
pub(crate) mod lstm;
pub(crate) mod matrix_product;
pub(crate) mod one_hot;
pub(crate) mod transcendental;
