//! Validation and lookup of the names of solvers, features and columns.

use std::collections::{HashMap, HashSet};

use crate::Error;

/// Checks that none of `names` is empty or repeated. `kind` says what they name.
pub(crate) fn check_names<'a>(
    kind: &'static str,
    names: impl IntoIterator<Item = &'a String>,
) -> Result<(), Error> {
    let mut seen = HashSet::new();
    match names.into_iter().find(|name| name.is_empty() || !seen.insert(*name)) {
        Some(name) => Err(Error::Name { what: kind, name: name.clone() }),
        None => Ok(()),
    }
}

/// The first index in `known` of each of `names`. `kind` says what they name.
pub(crate) fn find_indices(
    kind: &'static str,
    known: &[impl AsRef<str>],
    names: &[impl AsRef<str>],
) -> Result<Vec<usize>, Error> {
    let indices: HashMap<&str, usize> =
        known.iter().enumerate().rev().map(|(index, name)| (name.as_ref(), index)).collect();
    let find = |name| indices.get(name).copied().ok_or_else(|| Error::unknown(kind, name, known));
    names.iter().map(AsRef::as_ref).map(find).collect()
}

/// The error for `columns` that differ from the expected `features`.
pub(crate) fn build_columns_error(columns: &[String], features: &[String]) -> Error {
    let subtract = |names: &[String], others: &[String]| {
        names.iter().filter(|name| !others.contains(name)).cloned().collect()
    };
    Error::Columns { missing: subtract(features, columns), unknown: subtract(columns, features) }
}
