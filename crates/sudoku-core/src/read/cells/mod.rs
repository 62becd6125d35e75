//! From text to cell values, for every layout.

pub(super) mod cell_list;
pub(super) mod fast_path;
pub(super) mod inference;
pub(super) mod normalization;
pub(super) mod notation;
pub(super) mod tokenizer;
