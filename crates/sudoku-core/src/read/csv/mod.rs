//! CSV with one record a row.

mod columns;
mod header;
mod sample;
mod table;

pub(super) use table::TableParser;
