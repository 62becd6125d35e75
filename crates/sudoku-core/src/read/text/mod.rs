//! The layouts of plain text: one grid a line, and one row a line.

mod ambiguous_rows;
pub(super) mod block;
pub(super) mod classification;
pub(super) mod labels;
pub(super) mod layout;
pub(super) mod line;
pub(super) mod multiline;
pub(super) mod rows;
mod segmentation;
mod span;
pub(super) mod titles;
pub(super) mod unsupported_rows;
