//! SIMD kernels for classic puzzles up to 16×16.
//!
//! `dispatch!` compiles its body once for each SIMD level, and the baseline level's copy is inlined
//! into the enclosing function. So each function that dispatches is `#[inline(never)]`: otherwise
//! every caller would compile that copy again.

#[cfg(test)]
pub(crate) mod levels;
pub(crate) mod simd_16x16;
pub(crate) mod simd_9x9;
