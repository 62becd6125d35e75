use std::path::Path;

use anyhow::{Context, ensure};
use rl_puzzles::cube::{Cube, Record};

use crate::note;
use crate::source::Source;

/// The cubes of `file`, of standard input for `-`, or of the text `built_in` if there is no file.
/// A record that is unreadable or impossible is `None`, and is reported on standard error with its
/// line. [`rl_puzzles::cube::read_cubes`] lists the formats.
///
/// # Errors
/// If `file` cannot be read, is larger than 1 GiB, or has no record.
pub fn read_cubes(
    file: Option<&Path>,
    built_in: &'static str,
) -> anyhow::Result<Vec<Option<Cube>>> {
    let Source { name, bytes, .. } = Source::open(file, built_in)?;
    let records =
        rl_puzzles::cube::read_cubes(bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(!records.is_empty(), "{name}: no cube found");
    let report_error = |Record { line, cube, .. }| {
        cube.map_err(|error| {
            note(format_args!("{name}: line {line}: {:#}", anyhow::Error::from(error)))
        })
        .ok()
    };
    Ok(records.into_iter().map(report_error).collect())
}
